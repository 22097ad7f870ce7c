import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from crossfoot_addin.resources import bundled

SHIPPED = [
    "addin/icon.ico",
    "addin/ribbon.xml",
    "addin/vba/*",
    "docs/**/*.*",
    "workbook_templates/*.xlsx",
    "workbook_templates/samples/*",
]


def test_a_wheel_holds_every_bundled_file_and_builds_the_add_in(tmp_path):
    checkout = bundled("")
    (wheel,) = WheelBuilder(str(checkout)).build(directory=str(tmp_path), versions=["standard"])
    unpacked = tmp_path / "unpacked"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(unpacked)

    def shipped(root):
        return {path.relative_to(root) for pattern in SHIPPED for path in root.glob(pattern)}

    packages = [path.name for path in unpacked.iterdir() if path.suffix != ".dist-info"]
    assert sorted(packages) == ["crossfoot", "crossfoot_addin"]
    assert shipped(unpacked / "crossfoot_addin/bundled") == shipped(checkout)
    assert Path("addin/vba/Launcher.bas") in shipped(checkout)

    build = [sys.executable, "-m", "crossfoot_addin", "build", "Crossfoot.xlam"]
    subprocess.run(build, cwd=unpacked, check=True)
    assert zipfile.is_zipfile(unpacked / "Crossfoot.xlam")
