"""What is left to do once the rows stand. None of it may fail an import."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import Any

from crossfoot.sheets.books.book import Rect, Spot, TableInfo
from crossfoot_addin.excel.live_sheet import LiveSheet
from crossfoot_addin.excel.platform_calls import Calls


class FinishingTouches:
    def __init__(self, calls: Calls, book: Any, app: Any, notices: list[str]) -> None:
        self._calls, self._book, self._app, self._notices = calls, book, app, notices
        self.refreshed: list[TableInfo] = []
        self.presented: dict[str, tuple[int, bool]] = {}  # the heading row, and whether landscape
        self.shown: Spot | None = None

    def paint(self, sheets: Sequence[LiveSheet]) -> None:
        for sheet in sheets:
            sheet.outline.apply()
            sheet.strokes.apply()
            if sheet.strokes.refused:
                self._notices.append(
                    f'Excel refused some formatting on "{sheet.name}". The values are right, but '
                    "look over its number formats and colours."
                )

    def restore_filters(self, sheets: Sequence[LiveSheet]) -> None:
        for sheet in sheets:
            for restore in sheet.lifted_filters:
                try:
                    restore()
                except (LookupError, *self._calls.errors):  # type: ignore[misc]
                    self._notices.append(
                        f'A filter on "{sheet.name}" had to be cleared; set it again.'
                    )

    def refresh_pivots(self) -> None:
        try:
            if self.refreshed and self._calls.may_have_pivots(self._book.api):
                for sheet in self._book.sheets:
                    for pivot in sheet.pivot_tables:
                        self._refresh(pivot)
        except self._calls.errors:
            self._notices.append(
                "Pivot tables may still show the old rows; choose Data > Refresh All."
            )

    def set_up_pages(self, sheets: dict[str, LiveSheet]) -> None:
        calls, app = self._calls, self._app.api
        with suppress(*calls.errors), ExitStack() as afterwards:  # there may be no printer
            # Otherwise each setting asks the printer, and waits long for one that is offline.
            if self.presented and calls.get_if_known(app, "PrintCommunication"):
                afterwards.callback(self._talk_to_printer)
                calls.put(app, "PrintCommunication", False)
            for name, (heading_row, landscape) in self.presented.items():
                page = sheets[name].xw.page_setup.api
                calls.put(page, "PrintTitleRows", f"${heading_row}:${heading_row}")
                calls.put(page, "Zoom", False)
                calls.put(page, "FitToPagesTall", False)
                if landscape:
                    calls.put(page, "Orientation", calls.LANDSCAPE)

    def arrange_window(self, sheets: dict[str, LiveSheet], in_front: str) -> None:
        """The screen must be updating again, or Excel brings no workbook forward."""
        calls = self._calls
        if not self.shown and not any(sheet.new for sheet in sheets.values()):
            return
        # xlwings' own ways to activate would also take the focus from our window.
        with suppress(*calls.errors):
            self._book.impl.activate()
            window = calls.items(self._book.api, "Windows")[0] if self.presented else None
            for name, (heading_row, _) in self.presented.items():
                sheets[name].xw.impl.activate()  # panes apply to the sheet that the window shows
                calls.put(window, "SplitRow", heading_row)
                calls.put(window, "FreezePanes", True)
        with suppress(*calls.errors):
            if not self.shown:
                known = sheets.get(in_front)
                (known.xw if known else self._book.sheets[in_front]).impl.activate()
                return
            sheet = sheets[self.shown.sheet]
            sheet.xw.impl.activate()
            sheet.cells(Rect.cell(self.shown.row, self.shown.column)).select()

    def _talk_to_printer(self) -> None:
        try:
            self._calls.put(self._app.api, "PrintCommunication", True)
        except self._calls.errors:  # left off, it would spoil the user's own page set-up
            self._calls.put(self._app.api, "PrintCommunication", True)

    def _refresh(self, pivot: Any) -> None:
        """Only those on the import: another pivot table might go to a server for its data."""
        try:
            source = str(self._calls.get(pivot.api, "SourceData"))
            sheet = source.rpartition("!")[0].strip("'").replace("''", "'")
            if any(source == table.name or sheet == table.sheet for table in self.refreshed):
                pivot.refresh()
        except self._calls.errors:
            self._notices.append(f'The pivot table "{pivot.name}" needs Data > Refresh All.')
