"""Finds Excel, and a workbook in it: one that is open, a new one, or a file's."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from crossfoot.errors import CrossfootError
from crossfoot_addin.excel.live_book import LiveBook
from crossfoot_addin.excel.platform_calls import CLOSED, Calls, MacCalls, WindowsCalls, explained
from crossfoot_addin.excel.xlwings_loading import xw


class NoExcelError(CrossfootError):
    """Excel is not running. On Windows, an Excel without any workbook cannot be seen either."""


class NoWorkbookError(NoExcelError):
    """Excel is running, and has no workbook open."""


def attach(hwnd: int | None = None, name: str | None = None) -> LiveBook:
    """A workbook by its name, in the Excel that owns the window; by default the active ones."""
    calls, app = _excel(hwnd)
    with explained(calls):
        if name is None:
            if not len(app.books):
                raise NoWorkbookError("Excel has no workbook open.")
            return LiveBook(app, app.books.active, calls)
        # Asked for by name, xlwings reports a busy Excel as a missing workbook.
        apps = [app] if hwnd else xw.apps
        found = next(((app, one) for app in apps for one in app.books if one.name == name), None)
        if found is None:
            raise CrossfootError(CLOSED)
        return LiveBook(*found, calls)


def new_workbook(hwnd: int | None = None) -> LiveBook:
    calls, app = _excel(hwnd)
    with explained(calls):
        return LiveBook(app, app.books.add(), calls)


def open_workbook(path: Path, hwnd: int | None = None) -> LiveBook:
    calls, app = _excel(hwnd)
    with explained(calls):
        if any(book.name.casefold() == path.name.casefold() for book in app.books):
            raise CrossfootError(f"Excel already has a workbook named {path.name} open; close it.")
        return LiveBook(app, app.books.open(path), calls)


@contextmanager
def scratch_book(hwnd: int | None = None) -> Iterator[LiveBook]:
    book = new_workbook(hwnd)
    try:
        yield book
    finally:
        book.discard()


def _excel(hwnd: int | None) -> tuple[Calls, Any]:
    if xw.engines.active is None or xw.engines.active.name != "excel":
        raise NoExcelError("Excel is not available on this computer.")
    calls: Calls = MacCalls() if sys.platform == "darwin" else WindowsCalls()
    with explained(calls):
        app = calls.app(hwnd) if hwnd else xw.apps.active
    if app is None:
        raise NoExcelError("Excel is not running, or has no workbook open.")
    return calls, app
