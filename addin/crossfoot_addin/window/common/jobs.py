"""Slow work in other threads. They never touch Qt: the window looks in on them from a timer."""

from __future__ import annotations

import sys
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer

from crossfoot.errors import CancelledError
from crossfoot.model import Progress

POLL_MILLISECONDS = 15

_T = TypeVar("_T")


def _start_com() -> None:
    if sys.platform == "win32":
        import pythoncom

        pythoncom.CoInitialize()


# A COM object belongs to the thread that made it, so all calls to Excel share one.
EXCEL = ThreadPoolExecutor(1, "excel", initializer=_start_com)
BACKGROUND = ThreadPoolExecutor(4, "background")


class Job(Generic[_T]):
    """One piece of work. Once cancelled, it stops when it next reports its progress."""

    def __init__(self, work: Callable[[Progress], _T], threads: Executor = BACKGROUND) -> None:
        self.steps = (0, 0)  # done, and in all
        self.cancelled = False
        self.future = threads.submit(work, self._report)

    def cancel(self) -> None:
        self.cancelled = True
        self.future.cancel()

    def when_done(self, owner: QObject, then: Callable[[Job[_T]], object]) -> None:
        """Call `then` in the window's thread, unless the job is cancelled or `owner` is gone."""
        timer = QTimer(owner)
        timer.setInterval(POLL_MILLISECONDS)

        def look() -> None:
            if self.cancelled or self.future.done():
                timer.stop()
                timer.deleteLater()
                if not self.cancelled:
                    then(self)

        timer.timeout.connect(look)
        timer.start()

    def _report(self, done: int, total: int) -> None:
        if self.cancelled:
            raise CancelledError("Cancelled.")
        self.steps = (done, total)
