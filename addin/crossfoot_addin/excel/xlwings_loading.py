"""The one place where xlwings is imported, since importing it does things that we must undo."""

import atexit
import importlib
import os
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

_ENGINES = ("xlwings._xlwindows", "xlwings._xlmac")


def _keep_to_our_own() -> None:
    """Left alone, xlwings opens a socket for its server, and runs code that it keeps in %TEMP%."""
    server: Any = ModuleType("xlwings.com_server")
    server.serve = None
    sys.modules[server.__name__] = server

    win32com: Any = importlib.import_module("win32com")
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    folder = Path(os.environ["LOCALAPPDATA"], "Crossfoot", "gen_py", python)
    folder.mkdir(parents=True, exist_ok=True)
    win32com.__gen_path__ = str(folder)
    sys.modules["win32com.gen_py"].__path__ = [str(folder)]


if sys.platform == "win32":
    _keep_to_our_own()

xw: Any = importlib.import_module("xlwings")

# As Python exits, these would kill each Excel that shows no workbook, or run a macro in each.
for _engine in filter(None, map(sys.modules.get, _ENGINES)):
    atexit.unregister(_engine.cleanup)
