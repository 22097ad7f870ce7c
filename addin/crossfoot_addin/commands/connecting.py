"""Reaching Excel from behind a progress bar, since xlwings takes a second to import."""

from __future__ import annotations

from typing import TYPE_CHECKING

from crossfoot_addin.verbs import Target
from crossfoot_addin.window.common import dialogs

if TYPE_CHECKING:
    from crossfoot_addin.excel.live_book import LiveBook


def connect(target: Target, *, or_new: bool = False) -> LiveBook:
    """The workbook of the click. `or_new` starts one if Excel has none open."""

    def find() -> LiveBook:
        from crossfoot_addin.excel.workbooks import NoWorkbookError, attach, new_workbook

        try:
            return attach(target.hwnd, target.book)
        except NoWorkbookError:
            if not or_new or target.book:
                raise
            return new_workbook(target.hwnd)

    return dialogs.wait_for_workbook("Connecting to Excel", find)
