"""What every command's windows have in common."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from crossfoot_addin.resources import bundled
from crossfoot_addin.window.common.dialogs import tell_failure

# Each call from Qt into Python waits this long for a busy thread to let go of the interpreter.
SWITCH_SECONDS = 0.0005


@contextmanager
def application() -> Iterator[None]:
    if not QApplication.instance():
        QApplication(["Crossfoot"])
    if sys.platform != "darwin":
        QApplication.setStyle("Fusion")  # Windows 10's own style has no dark mode
    QApplication.setWindowIcon(QIcon(str(bundled("addin/icon.ico"))))
    QApplication.setQuitOnLastWindowClosed(False)
    hook, interval = sys.excepthook, sys.getswitchinterval()
    sys.excepthook = lambda _kind, error, _traceback: tell_failure(error)
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        yield
    finally:
        sys.excepthook = hook
        sys.setswitchinterval(interval)
