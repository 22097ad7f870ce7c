"""Puts the add-in where Excel loads it, points it at this Python, and takes both away again."""

import contextlib
import importlib
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

from crossfoot.errors import CrossfootError
from crossfoot_addin.resources import bundled
from crossfoot_addin.setup import xlam

ADDIN_NAME = "Crossfoot.xlam"


class Host(Protocol):
    """Where one operating system keeps the add-in, and how its launcher finds Python."""

    @property
    def addin(self) -> Path: ...

    def link(self) -> None:
        """Make the launcher start the Python that is running now."""

    def unlink(self) -> None: ...

    def linked_python(self) -> Path | None: ...


class WindowsHost:
    """The launcher reads Python's path from the registry; the Start menu mirrors the ribbon."""

    _KEY, _VALUE = r"Software\Crossfoot", "Python"

    def __init__(self) -> None:
        self._registry = importlib.import_module("winreg")
        microsoft = Path(os.environ["APPDATA"], "Microsoft")
        self.addin = microsoft / "Excel/XLSTART" / ADDIN_NAME
        self._menu = microsoft / "Windows/Start Menu/Programs/Crossfoot"

    def link(self) -> None:
        if "WindowsApps" in Path(sys.base_prefix).parts:
            raise CrossfootError(
                "Python from the Microsoft Store keeps what it installs hidden from Excel; "
                "use Crossfoot's installer, or Python from python.org."
            )
        python = Path(sys.executable).with_name("pythonw.exe")
        registry = self._registry
        with registry.CreateKey(registry.HKEY_CURRENT_USER, self._KEY) as key:
            registry.SetValueEx(key, self._VALUE, 0, registry.REG_SZ, str(python))
        self._fill_start_menu(python)

    def unlink(self) -> None:
        with contextlib.suppress(FileNotFoundError):
            self._registry.DeleteKey(self._registry.HKEY_CURRENT_USER, self._KEY)
        for entry in self._menu.glob("*.lnk"):
            entry.unlink()
        with contextlib.suppress(OSError):  # It is gone already, or holds something of the user's.
            self._menu.rmdir()

    def linked_python(self) -> Path | None:
        try:
            with self._registry.OpenKey(self._registry.HKEY_CURRENT_USER, self._KEY) as key:
                return Path(self._registry.QueryValueEx(key, self._VALUE)[0])
        except FileNotFoundError:
            return None

    def _fill_start_menu(self, python: Path) -> None:
        # WScript.Shell's shortcuts cannot spell a path outside the system's code page.
        import pythoncom
        from win32com.shell import shell

        self._menu.mkdir(parents=True, exist_ok=True)
        for verb, label in xlam.button_labels().items():
            entry = pythoncom.CoCreateInstance(
                shell.CLSID_ShellLink, None, pythoncom.CLSCTX_INPROC_SERVER, shell.IID_IShellLink
            )
            entry.SetPath(str(python))
            entry.SetArguments(f"-E -P -m crossfoot_addin run {verb}")
            entry.SetIconLocation(str(bundled("addin/icon.ico")), 0)
            path = self._menu / f"{label} (Crossfoot).lnk"
            entry.QueryInterface(pythoncom.IID_IPersistFile).Save(str(path), True)


class MacHost:
    """The launcher calls an AppleScript helper, which reads Python's path from a file beside it."""

    def __init__(self) -> None:
        library = Path.home() / "Library"
        content = library / "Group Containers/UBF8T346G9.Office/User Content.localized"
        self.addin = content / "Startup.localized/Excel" / ADDIN_NAME
        self._helper = library / "Application Scripts/com.microsoft.Excel/Crossfoot.applescript"
        self._pointer = self._helper.with_suffix(".python")

    def link(self) -> None:
        self._helper.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(bundled("addin/vba") / self._helper.name, self._helper)
        self._pointer.write_text(sys.executable, "utf-8")

    def unlink(self) -> None:
        self._helper.unlink(missing_ok=True)
        self._pointer.unlink(missing_ok=True)

    def linked_python(self) -> Path | None:
        if self._helper.exists() and self._pointer.exists():
            return Path(self._pointer.read_text("utf-8"))
        return None


def this_host() -> Host | None:
    """None on a system that Excel does not run on."""
    hosts: dict[str, type[Host]] = {"win32": WindowsHost, "darwin": MacHost}
    return hosts[sys.platform]() if sys.platform in hosts else None


def install(host: Host) -> None:
    with _plain_errors():
        host.link()
        # A current add-in is left alone: Excel may have it open, and IT may have signed it.
        if not xlam.is_current(host.addin):
            host.addin.parent.mkdir(parents=True, exist_ok=True)
            host.addin.write_bytes(xlam.build_xlam())


def uninstall(host: Host) -> None:
    with _plain_errors():
        host.addin.unlink(missing_ok=True)
        host.unlink()


@contextlib.contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CrossfootError(
            f"{error.filename or 'The registry'} could not be changed ({error.strerror}); "
            "close Excel if it is open, and try again."
        ) from error
