"""The writer for a workbook that is open in Excel."""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial, wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import xlwings as xw
from msgspec.structs import replace

from crossfoot.errors import CrossfootError
from crossfoot.sheets.books.book import (
    TABLE_STYLE,
    Attached,
    Block,
    Rect,
    Shift,
    Spot,
    Style,
    TableInfo,
    Value,
    column_letters,
    protected_sheet,
    protected_workbook,
)
from crossfoot_addin.excel import live_cells
from crossfoot_addin.excel.platform_calls import (
    CLOSED,
    Calls,
    MacCalls,
    WindowsCalls,
    explained,
    lift_filters,
)

_P = ParamSpec("_P")
_R = TypeVar("_R")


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
            return LiveBook(app.books.active, calls)
        # Asked for by name, xlwings reports a busy Excel as a missing workbook.
        apps = [app] if hwnd else xw.apps
        found = next((book for app in apps for book in app.books if book.name == name), None)
        if found is None:
            raise CrossfootError(CLOSED)
        return LiveBook(found, calls)


def new_workbook(hwnd: int | None = None) -> LiveBook:
    calls, app = _excel(hwnd)
    with explained(calls):
        return LiveBook(app.books.add(), calls)


def open_workbook(path: Path, hwnd: int | None = None) -> LiveBook:
    calls, app = _excel(hwnd)
    with explained(calls):
        if any(book.name.casefold() == path.name.casefold() for book in app.books):
            raise CrossfootError(f"Excel already has a workbook named {path.name} open; close it.")
        return LiveBook(app.books.open(path), calls)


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


def _explained(
    method: Callable[Concatenate[LiveBook, _P], _R],
) -> Callable[Concatenate[LiveBook, _P], _R]:
    @wraps(method)
    def explaining(self: LiveBook, /, *args: _P.args, **kwargs: _P.kwargs) -> _R:
        with explained(self._calls):
            return method(self, *args, **kwargs)

    return explaining


class LiveBook:
    """It belongs to the thread that made it."""

    def __init__(self, book: Any, calls: Calls) -> None:
        self.name: str = book.name  # never `fullname`, which is a URL on OneDrive
        self._book, self._calls = book, calls
        self._unfiltered: dict[str, list[Callable[[], None]]] = {}
        self._refreshed: list[TableInfo] = []
        self._in_front: str | None = None

    @contextmanager
    def editing(self) -> Iterator[list[str]]:
        notices: list[str] = []
        self._unfiltered, self._refreshed = {}, []
        with explained(self._calls), ExitStack() as restore:
            app = self._book.app
            if self._calls.get(self._book.api, "ReadOnly"):
                raise CrossfootError(f"{self.name} is read-only; save a copy and work in that.")
            self._in_front = self._book.sheets.active.name
            for setting in ("screen_updating", "enable_events"):
                restore.callback(self._set_back, setting, getattr(app, setting), notices)
                setattr(app, setting, False)
            # These run last to first: pivots and filters need formulas that are up to date.
            restore.callback(self._finish, notices)
            restore.callback(self._set_back, "calculation", app.calculation, notices)
            app.calculation = "manual"
            app.cut_copy_mode = False  # or inserting cells would paste what the user has copied
            yield notices

    @_explained
    def selection(self) -> Spot | None:
        if self._book.app.books.active.name != self.name:
            return None
        cells = self._book.app.selection
        return None if cells is None else Spot(cells.sheet.name, cells.row, cells.column)

    @_explained
    def discard(self) -> None:
        self._book.close()

    @_explained
    def sheets(self) -> list[str]:
        return [sheet.name for sheet in self._book.sheets]

    @_explained
    def names(self) -> list[str]:
        return [name.name.rpartition("!")[2] for name in self._book.names]

    @_explained
    def tables(self) -> list[TableInfo]:
        found = []
        for sheet in self._book.sheets:
            for table in sheet.tables:
                area = live_cells.area_of(table.range)
                headings, totals = bool(table.show_headers), bool(table.show_totals)
                area = replace(area, bottom=area.bottom - totals)
                found.append(TableInfo(table.name, sheet.name, area, headings, totals))
        return found

    @_explained
    def used_area(self, sheet: str) -> Rect:
        return live_cells.area_of(self._sheet(sheet).used_range)

    @_explained
    def read(self, sheet: str, area: Rect) -> list[list[Value]]:
        return live_cells.read(self._calls, self._sheet(sheet), area)

    @_explained
    def formulas(self, sheet: str) -> dict[Spot, str]:
        area = self.used_area(sheet)
        found = live_cells.formulas(self._calls, self._sheet(sheet).range(str(area)))
        return {Spot(sheet, area.top + r, area.left + c): text for (r, c), text in found.items()}

    @_explained
    def attachments(self, sheet: str) -> dict[Spot, Attached]:
        found = live_cells.attachments(self._calls, self._sheet(sheet))
        return {Spot(sheet, *at): attached for at, attached in found.items()}

    @_explained
    def number_format(self, spot: Spot) -> str:
        return str(self._calls.get_english(self._cell(spot).api, "NumberFormat"))

    @_explained
    def fills(self, sheet: str, area: Rect) -> dict[tuple[int, int], str]:
        return dict(live_cells.fills(self._whole_sheet(sheet), area))

    @_explained
    def add_sheet(self, name: str, *, hidden: bool = False) -> None:
        if self._calls.get(self._book.api, "ProtectStructure"):
            raise protected_workbook(self.name)
        last, before = list(self._book.sheets)[-1], self.sheets()
        # xlwings adds after a sheet by moving that sheet, which Excel refuses for a hidden one.
        try:
            sheet = self._book.sheets.add(name, **{"after" if last.visible else "before": last})
        except self._calls.errors:
            for unnamed in set(self.sheets()) - set(before):
                self.remove_sheet(unnamed)
            raise
        if hidden:
            sheet.visible = False

    @_explained
    def remove_sheet(self, name: str) -> None:
        self._sheet(name).delete()

    @_explained
    def check_writable(self, sheet: str, area: Rect) -> None:
        if self._calls.get(self._sheet(sheet).api, "ProtectContents"):
            raise protected_sheet(sheet)

    @_explained
    def write(self, sheet: str, top: int, left: int, block: Block) -> None:
        live_cells.write(self._calls, self._whole_sheet(sheet), top, left, block)

    @_explained
    def paint(self, sheet: str, areas: Sequence[Rect], style: Style) -> None:
        refill = partial(self._refilling, sheet)
        for cells in self._calls.each_area(self._whole_sheet(sheet), areas, refill):
            live_cells.paint(self._calls, cells, style)

    @_explained
    def attach(self, spot: Spot, attached: Attached) -> None:
        live_cells.attach(self._calls, self._cell(spot), attached)

    @_explained
    def widen(self, sheet: str, widths: dict[int, float]) -> None:
        for column, width in widths.items():
            cell = self._cell(Spot(sheet, 1, column))
            if 0 < cell.column_width < width:
                cell.column_width = width

    @_explained
    def present(self, sheet: str, heading_row: int, *, landscape: bool) -> None:
        put, page = self._calls.put, self._sheet(sheet).page_setup
        self._activate(sheet)  # panes belong to the window, and apply to the sheet that it shows
        window = self._calls.child(self._book.app.api, "ActiveWindow")
        put(window, "SplitColumn", 0)
        put(window, "SplitRow", heading_row)
        put(window, "FreezePanes", True)
        with suppress(*self._calls.errors):  # Excel has no page set-up without a printer
            put(page.api, "PrintTitleRows", f"${heading_row}:${heading_row}")
            put(page.api, "Zoom", False)
            put(page.api, "FitToPagesTall", False)
            if landscape:
                put(page.api, "Orientation", self._calls.LANDSCAPE)

    @_explained
    def shift(self, sheet: str, shift: Shift) -> None:
        cells = self._whole_sheet(sheet)
        headings = {table.range.row for table in cells.tables}
        done: list[tuple[int, int]] = []
        try:
            for start, count in reversed(shift.runs):
                area = cells.range(_address(shift, start, count))
                if shift.delete:
                    area.delete("up" if shift.vertical else "left")
                elif shift.vertical and start - 1 in headings:
                    area.insert("down", "format_from_right_or_below")
                else:
                    area.insert("down" if shift.vertical else "right")
                done.append((start, count))
        except self._calls.errors:
            if done:  # all of a shift or none, so that the caller knows the way back
                band = None if shift.whole else shift.band
                self.shift(sheet, Shift(done, band, delete=shift.delete).inverse())
            raise

    @_explained
    def add_table(self, table: TableInfo) -> None:
        sheet = self._sheet(table.sheet)
        sheet.tables.add(sheet.range(str(table.area)), table.name, table_style_name=TABLE_STYLE)

    @_explained
    def remove_table(self, table: TableInfo) -> None:
        self._calls.call(self._table(table).api, "Unlist")

    @_explained
    def resize_table(self, table: TableInfo) -> None:
        sheet = self._whole_sheet(table.sheet)
        found = self._table(table)
        area = replace(table.area, bottom=table.area.bottom + table.has_totals)
        if live_cells.area_of(found.range) != area:
            found.resize(sheet.range(str(area)))

    @_explained
    def rename_columns(self, table: TableInfo, headings: dict[int, str]) -> None:
        # Excel numbers a heading that another column still has, so each steps aside first.
        for names in ({column: f"Crossfoot {column}" for column in headings}, headings):
            for column, heading in names.items():
                self.write(table.sheet, table.area.top, column, [[heading]])

    def update_dependents(self, table: TableInfo) -> None:
        self._refreshed.append(table)

    @_explained
    def add_picture(self, spot: Spot, png: bytes, width: float) -> None:
        self.check_writable(spot.sheet, Rect.cell(spot.row, spot.column))
        across, down = int.from_bytes(png[16:20]), int.from_bytes(png[20:24])
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "table.png")
            path.write_bytes(png)
            pictures = self._sheet(spot.sheet).pictures
            pictures.add(path, anchor=self._cell(spot), width=width, height=width * down / across)

    @_explained
    def show(self, spot: Spot) -> None:
        self._activate(spot.sheet)
        self._cell(spot).select()
        self._in_front = spot.sheet

    def _sheet(self, name: str) -> Any:
        return self._book.sheets[name]

    def _table(self, table: TableInfo) -> Any:
        # Asked for by name, xlwings turns any failure into a KeyError.
        return next(one for one in self._sheet(table.sheet).tables if one.name == table.name)

    def _cell(self, spot: Spot) -> Any:
        return self._sheet(spot.sheet).range(str(Rect.cell(spot.row, spot.column)))

    def _whole_sheet(self, name: str) -> Any:
        """The sheet with all its rows showing, until the editing ends."""
        sheet = self._sheet(name)
        if name not in self._unfiltered:
            self._unfiltered[name] = lift_filters(self._calls, sheet)
        return sheet

    def _activate(self, sheet: str) -> None:
        self._book.impl.activate()  # xlwings' own would also take the focus from our window
        self._sheet(sheet).impl.activate()

    @contextmanager
    def _refilling(self, sheet: str, area: Rect) -> Iterator[None]:
        cells = self.read(sheet, area)
        try:
            yield
        finally:
            self.write(sheet, area.top, area.left, cells)

    def _set_back(self, setting: str, value: object, notices: list[str]) -> None:
        """The changes stand by now, so a refusal here must not say that nothing was done."""
        for _ in range(2):
            with suppress(*self._calls.errors):
                setattr(self._book.app, setting, value)
                return
        notices.append("Excel's settings could not be put back; save your work and restart Excel.")

    def _finish(self, notices: list[str]) -> None:
        """The rows are in place by now, so a failure here must not say that nothing was done."""
        try:
            self._bring_back_view(notices)
        except (CrossfootError, *self._calls.errors):  # type: ignore[misc]
            notices.append("Pivot tables may still show the old rows; choose Data > Refresh All.")

    def _bring_back_view(self, notices: list[str]) -> None:
        errors: tuple[type[Exception], ...] = (LookupError, *self._calls.errors)
        for sheet, criteria in self._unfiltered.items():
            for restore in criteria:
                try:
                    restore()
                except errors:
                    notices.append(f'A filter on "{sheet}" had to be cleared; set it again.')
        for sheet in self._book.sheets if self._refreshed else ():
            for pivot in sheet.pivot_tables:
                try:
                    if self._feeds(pivot):
                        pivot.refresh()
                except errors:
                    notices.append(f'The pivot table "{pivot.name}" needs Data > Refresh All.')
        if self._in_front in self.sheets() and self._book.sheets.active.name != self._in_front:
            self._activate(str(self._in_front))

    def _feeds(self, pivot: Any) -> bool:
        """Only these are refreshed: another pivot table might go to a server for its data."""
        source = str(self._calls.get(pivot.api, "SourceData"))
        sheet = source.rpartition("!")[0].strip("'").replace("''", "'")
        return any(source == table.name or sheet == table.sheet for table in self._refreshed)


def _address(shift: Shift, start: int, count: int) -> str:
    last = start + count - 1
    if not shift.vertical:
        return f"{column_letters(start)}:{column_letters(last)}"
    return (
        f"{start}:{last}" if shift.whole else str(Rect(start, shift.band[0], last, shift.band[-1]))
    )
