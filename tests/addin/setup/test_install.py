import contextlib
import os
import re
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest
from click.testing import CliRunner

from crossfoot_addin import cli
from crossfoot_addin.resources import bundled
from crossfoot_addin.setup import install, xlam
from crossfoot_addin.verbs import Verb


class Registry(dict):
    """As much of winreg as the add-in uses."""

    HKEY_CURRENT_USER, REG_SZ = "HKCU", 1

    def CreateKey(self, root, path):
        return contextlib.nullcontext(self.setdefault((root, path), {}))

    def OpenKey(self, root, path):
        if (root, path) not in self:
            raise FileNotFoundError
        return self.CreateKey(root, path)

    def DeleteKey(self, root, path):
        self.OpenKey(root, path)
        del self[root, path]

    def SetValueEx(self, key, name, _reserved, kind, value):
        key[name] = value, kind

    def QueryValueEx(self, key, name):
        return key[name]


class Shortcut(mock.Mock):
    """Saves itself as its command line."""

    def QueryInterface(self, _interface):
        return self

    def Save(self, path, _remember):
        Path(path).write_text(f"{self.SetPath.call_args[0][0]} {self.SetArguments.call_args[0][0]}")


@pytest.fixture
def home(tmp_path, monkeypatch):
    home = tmp_path / "Zoë O'Brien & $(Co)"
    for variable in ("HOME", "USERPROFILE", "APPDATA"):
        monkeypatch.setenv(variable, str(home))
    return home


@pytest.fixture
def windows(home, monkeypatch):
    pythoncom = mock.Mock(CoCreateInstance=lambda *_: Shortcut())
    stand_ins = {"winreg": Registry(), "pythoncom": pythoncom, "win32com.shell": mock.Mock()}
    for name, module in stand_ins.items():
        monkeypatch.setitem(sys.modules, name, module)
    return install.WindowsHost()


@pytest.fixture
def mac(home):
    return install.MacHost()


@pytest.fixture(params=["windows", "mac"])
def host(request, monkeypatch):
    host = request.getfixturevalue(request.param)
    monkeypatch.setattr(install, "this_host", lambda: host)
    return host


def command(name):
    return CliRunner().invoke(cli.main, [name], catch_exceptions=False)


def test_install_places_the_add_in_and_links_it_to_this_python(host):
    assert command("install").exit_code == 0
    assert xlam.is_current(host.addin)
    assert host.linked_python().parent == Path(sys.executable).parent


def test_uninstall_leaves_nothing_but_the_users_workbooks(host, home):
    command("install")
    workbook = host.addin.with_name("PERSONAL.XLSB")
    workbook.write_text("mine")
    assert [command("uninstall").exit_code, command("uninstall").exit_code] == [0, 0]
    assert [path for path in home.rglob("*") if path.is_file()] == [workbook]
    assert host.linked_python() is None


def test_an_older_add_in_is_replaced_and_a_current_one_is_kept(host):
    host.addin.parent.mkdir(parents=True)
    host.addin.write_text("older")
    command("install")
    signed = host.addin.read_bytes() + b"signed"
    host.addin.write_bytes(signed)
    command("install")
    assert host.addin.read_bytes() == signed


def test_an_add_in_that_excel_holds_gives_a_plain_message(host):
    host.addin.mkdir(parents=True)  # Unwritable, even for root.
    result = command("install")
    assert result.exit_code == 1
    assert "close Excel" in result.stderr


def test_the_start_menu_has_every_button(windows, home):
    install.install(windows)
    entries = {path.stem: path.read_text() for path in home.rglob("*.lnk")}
    assert len(entries) == len(Verb)
    assert entries["Refresh all (Crossfoot)"] == (
        f"{windows.linked_python()} -E -P -m crossfoot_addin run refresh-all"
    )


def test_python_from_the_microsoft_store_is_refused(windows, home, monkeypatch):
    monkeypatch.setattr(install, "this_host", lambda: windows)
    monkeypatch.setattr(sys, "base_prefix", "C:/Program Files/WindowsApps/Python")
    assert "Microsoft Store" in command("install").stderr
    assert not home.exists()


def test_a_system_without_excel_is_told_what_works_there(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    result = command("install")
    assert result.exit_code == 1
    assert "crossfoot-addin window" in result.stderr


def run_mac_helper(request):
    """Run the helper's shell line, put together as AppleScript would, and wait for its job."""
    source = bundled("addin/vba/Crossfoot.applescript").read_text()
    before, after = re.search(r'script "(.*)" & quoted form of request & "(.*)"', source).groups()
    line = f"{before}'{request}'{after} wait".replace('\\"', '"')
    return subprocess.run(["sh", "-c", line], capture_output=True).returncode


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
def test_the_mac_helper_starts_the_linked_python_and_evaluates_nothing(mac, home, monkeypatch):
    python = home / "bin/python"
    python.parent.mkdir(parents=True)
    python.write_text('#!/bin/sh\nprintf "%s\\n" "$@" > "$0.arguments"')
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    install.install(mac)

    assert run_mac_helper("import --book=0041 $(date) *") == 0
    assert python.with_suffix(".arguments").read_text().splitlines() == [
        *("-E", "-P", "-m", "crossfoot_addin", "run"),
        *("import", "--book=0041", "$(date)", "*"),
    ]
    python.unlink()
    assert run_mac_helper("import") == 1
