"""Gathers the licence of everything that the installer bundles into one folder."""

import re
import shutil
import sys
from importlib.metadata import distributions
from pathlib import Path

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_STANDARD_TEXTS = Path("/usr/share/common-licenses")

# Qt's wheels hold only the commercial terms; Crossfoot takes them under the LGPL.
_UNDER_LGPL = {"pyside6_essentials", "shiboken6"}
_QT_NOTICE = """\
Qt and Qt for Python {version}, copyright The Qt Company Ltd and other contributors, are used
unchanged under the GNU Lesser General Public License, version 3. You may replace their DLLs,
which are in runtime\\Lib\\site-packages. Their source code, with the notices of the third-party
code in it, is at https://code.qt.io (qt/qtbase and pyside/pyside-setup).
"""


def gather(stage: Path, conda_packages: list[Path]) -> None:
    """Write stage/licences, with a folder for each package. Stops at one that has no licence."""
    licences = stage / "licences"
    for package in conda_packages:
        shutil.copytree(package / "info/licenses", licences / package.name)

    site_packages = stage / "runtime/Lib/site-packages"
    for library in distributions(path=[str(site_packages)]):
        folder = licences / f"{library.name}-{library.version}"
        folder.mkdir(parents=True)
        if library.name.lower().replace("-", "_") in _UNDER_LGPL:
            (folder / "NOTICE.txt").write_text(_QT_NOTICE.format(version=library.version))
            for name in ("LGPL-3", "GPL-3"):
                shutil.copy(_STANDARD_TEXTS / name, folder / f"{name}.txt")
            continue
        for file in library.files or []:
            source = site_packages / file
            if _LICENCE_FILE.search(str(file)) and file.suffix != ".py" and source.is_file():
                copy = folder.joinpath(*file.parts[1:])
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(source, copy)
        if not any(folder.iterdir()):
            sys.exit(f"{library.name} comes with no licence text, so it cannot be bundled.")
