"""Builds the add-in file from its text sources. It is the same file for every user."""

import io
import re
import tempfile
import zipfile
from pathlib import Path
from xml.etree import ElementTree

from pyopenvba import ExcelFile, PyOpenVBAError

from crossfoot_addin.resources import bundled
from crossfoot_addin.verbs import Verb

LAUNCHER = "Launcher"
RIBBON_PART = "customUI/customUI14.xml"
_RIBBON_LINK = (
    f'<Relationship Id="rIdRibbon" Target="{RIBBON_PART}" '
    'Type="http://schemas.microsoft.com/office/2007/relationships/ui/extensibility"/>'
)


def build_xlam() -> bytes:
    """The launcher's VBA and the ribbon, in pyOpenVBA's blank add-in."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "blank.xlam")
        with ExcelFile.create_new(path) as blank:
            blank.vba_project().add_module(LAUNCHER, _launcher_source())
            blank.vba_project().delete_module("Module1")
            blank.save()
        with zipfile.ZipFile(path) as package:
            parts = {name: package.read(name) for name in package.namelist()}

    parts[RIBBON_PART] = _ribbon_source()
    parts["_rels/.rels"] = parts["_rels/.rels"].replace(
        b"</Relationships>", f"{_RIBBON_LINK}</Relationships>".encode()
    )
    parts["docProps/core.xml"] = re.sub(
        rb"(<dc:creator>|<cp:lastModifiedBy>)[^<]*", rb"\1Crossfoot", parts["docProps/core.xml"]
    )
    built = io.BytesIO()
    with zipfile.ZipFile(built, "w", zipfile.ZIP_DEFLATED) as package:
        for name, data in parts.items():
            package.writestr(name, data)
    return built.getvalue()


def is_current(path: Path) -> bool:
    """Whether `path` is an add-in with this version's ribbon and VBA, signed or not."""
    try:
        with zipfile.ZipFile(path) as package, ExcelFile(path) as addin:
            ribbon, launcher = package.read(RIBBON_PART), addin.get_module(LAUNCHER)
    except (OSError, KeyError, zipfile.BadZipFile, PyOpenVBAError):
        return False
    return ribbon == _ribbon_source() and launcher.endswith(_launcher_source())


def button_labels() -> dict[Verb, str]:
    """What each verb is called on the ribbon."""
    buttons = ElementTree.fromstring(_ribbon_source()).iterfind(".//{*}button")
    return {Verb(button.attrib["tag"]): button.attrib["label"] for button in buttons}


def _ribbon_source() -> bytes:
    return bundled("addin/ribbon.xml").read_text("utf-8").encode()


def _launcher_source() -> str:
    return bundled(f"addin/vba/{LAUNCHER}.bas").read_text("ascii").replace("\n", "\r\n")
