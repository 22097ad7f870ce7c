"""Clicks a button of the built add-in in the in-memory Excel.

The add-in's own VBA runs. The command line that it would start then runs in this process.
"""

import functools
import io
import shlex
import tempfile
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

import pytest
from pyopenvba.exceptions import VBARuntimeError
from pyopenvba.interpreter import _intrinsics, _preprocess
from pyopenvba.interpreter._objects import VBAObject, member, method
from pyopenvba.interpreter._values import VBAInt

from crossfoot_addin import cli
from crossfoot_addin.setup import xlam

PYTHON = r"C:\Users\Zoë O'Brien & Co\AppData\Local\Programs\Crossfoot\runtime\pythonw.exe"
_MAC = {"Mac": True, "Win32": False, "Win64": False}


@dataclass
class Click:
    command: list[str] = field(default_factory=list)  # On a Mac, what the helper is asked.
    messages: list[str] = field(default_factory=list)
    exit_code: int | None = None


@functools.cache
def built_addin():
    return xlam.build_xlam()


def buttons():
    with zipfile.ZipFile(io.BytesIO(built_addin())) as package:
        ribbon = ElementTree.fromstring(package.read(xlam.RIBBON_PART))
    return {button.get("label"): button for button in ribbon.iterfind(".//{*}button")}


def click(label, excel, *, mac=False, refusal=None):
    """`refusal` is the number of the VBA error with which the system refuses to start Python."""
    result = Click()

    def start(command):
        if refusal:
            raise VBARuntimeError(refusal, "Refused")
        result.command = command

    def apple_script_task(_interpreter, arguments, _named):
        script, handler, request = arguments
        start([script, handler, "run", *request.split()])
        return ""

    button = buttons()[label]
    module, procedure = button.get("onAction").split(".")
    interpreter = excel.app.interpreter
    interpreter.dialogs.clear()
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(_preprocess.DEFAULT_CONSTANTS, _MAC if mac else {}),
        mock.patch.dict(_intrinsics.INTRINSICS, applescripttask=apple_script_task),
        mock.patch.object(interpreter.host, "create", {"WScript.Shell": _Shell(start)}.get),
    ):
        addin = Path(folder, "Crossfoot.xlam")
        addin.write_bytes(built_addin())
        excel.app.load_vba(addin)
        interpreter.run(procedure, [_Control(button.get("tag"))], module=module)

    result.messages = [prompt for _, prompt, *_ in interpreter.dialogs]
    if result.command:
        with pytest.raises(SystemExit) as stopped:
            cli.main(result.command[result.command.index("run") :])
        result.exit_code = stopped.value.code
    return result


class _Control(VBAObject):
    vba_type_name = "IRibbonControl"

    def __init__(self, tag):
        self.tag = tag

    @member
    def Tag(self):
        return self.tag


class _Shell(VBAObject):
    def __init__(self, start):
        self.start = start

    @method
    def RegRead(self, Name):
        return {r"HKCU\Software\Crossfoot\Python": PYTHON}[Name]

    @method
    def Run(self, Command, WindowStyle, WaitOnReturn):
        assert not WaitOnReturn, "Excel cannot answer Python while it waits for it"
        self.start([word.strip('"') for word in shlex.split(Command, posix=False)])
        return VBAInt(0)
