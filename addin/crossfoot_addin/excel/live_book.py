"""The writer for a workbook that is open in Excel.

Each call to Excel is a round trip while the user waits. While it is editing, the user is kept out,
so nothing is asked twice, and formatting waits until the rows have been read back.
"""

from __future__ import annotations

import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial, wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from crossfoot.errors import CrossfootError
from crossfoot.sheets.books.book import (
    Attached,
    Block,
    Rect,
    Shift,
    Spot,
    Style,
    TableInfo,
    Value,
    protected_workbook,
)
from crossfoot.sheets.books.transaction import HalfDoneError
from crossfoot.sheets.painting import runs_of
from crossfoot_addin.excel import live_cells
from crossfoot_addin.excel.finishing_touches import FinishingTouches
from crossfoot_addin.excel.live_sheet import LiveSheet
from crossfoot_addin.excel.looks import looks
from crossfoot_addin.excel.patience import PatientObject
from crossfoot_addin.excel.platform_calls import Calls, explained
from crossfoot_addin.excel.read_back import DAY_ZERO, DAY_ZERO_OF_1904

VISIBLE = (True, -1)  # a very hidden sheet gives 2

_P = ParamSpec("_P")
_R = TypeVar("_R")


def _explained(
    method: Callable[Concatenate[LiveBook, _P], _R],
) -> Callable[Concatenate[LiveBook, _P], _R]:
    @wraps(method)
    def explaining(self: LiveBook, /, *args: _P.args, **kwargs: _P.kwargs) -> _R:
        if not (self._editing or self._has_looked):
            self._forget()
            self._has_looked = self._looking
        try:
            with explained(self.calls):
                return method(self, *args, **kwargs)
        except CrossfootError:
            for sheet in self._sheets.values():
                sheet.strokes.drop()  # they were for rows that will now be taken back
            raise

    return explaining


class LiveBook:
    """It belongs to the thread that made it."""

    def __init__(self, app: Any, book: Any, calls: Calls) -> None:
        self.name: str = book.name  # never `fullname`, which is a URL on OneDrive
        self.xw, self.calls = book, calls
        self.notices: list[str] = []  # of the last editing
        self._app, self._worksheets = app, book.sheets
        self._editing = self._looking = self._has_looked = False
        self._touches = FinishingTouches(calls, book, self._app, self.notices)
        self._names: list[str] | None = None
        self._listed: dict[str, Any] = {}  # xlwings' sheets, which came with the names
        self._sheets: dict[str, LiveSheet] = {}

    @contextmanager
    def one_look(self) -> Iterator[None]:
        """Nothing is asked twice, so the user's changes meanwhile may be missed.

        Only for choosing what to do: editing starts afresh. Any thread may begin and end it.
        """
        self._looking = True
        try:
            yield
        finally:
            self._looking = self._has_looked = False

    @contextmanager
    def editing(self) -> Iterator[list[str]]:
        calls, book, app = self.calls, self.xw.api, self._app
        self.notices = []
        self._touches = touches = FinishingTouches(calls, self.xw, app, self.notices)
        self._forget()
        with explained(calls), ExitStack() as last, ExitStack() as saving:
            if calls.get(book, "ReadOnly"):
                raise CrossfootError(f"{self.name} is read-only; save a copy and work in that.")
            last.enter_context(PatientObject.patience.editing())
            in_front = calls.get(calls.child(book, "ActiveSheet"), "Name")
            # What each stack is given runs last to first.
            self._turn_off(last, app.api, "Interactive")  # a click would make Excel busy
            self._turn_off(saving, book, "AutoSaveOn")  # it would save half of the changes
            try:
                with ExitStack() as restore:
                    self._turn_off(restore, app.api, "EnableEvents")
                    restore.callback(lambda: touches.arrange_window(self._sheets, in_front))
                    self._turn_off(restore, app.api, "ScreenUpdating")
                    restore.callback(lambda: touches.set_up_pages(self._sheets))
                    restore.callback(touches.refresh_pivots)
                    restore.callback(lambda: touches.restore_filters(list(self._sheets.values())))
                    calculation = partial(setattr, app, "calculation", app.calculation)
                    restore.callback(self._set_back, calculation)
                    app.calculation = "manual"
                    app.cut_copy_mode = False  # or inserting cells would paste what is copied
                    restore.callback(lambda: touches.paint(list(self._sheets.values())))
                    restore.callback(setattr, self, "_editing", False)
                    self._editing = True
                    yield self.notices
            except HalfDoneError:
                saving.pop_all()  # so that closing without saving is still a way back
                raise

    @_explained
    def confirm(self) -> None:
        day_zero = DAY_ZERO_OF_1904 if self.calls.get(self.xw.api, "Date1904") else DAY_ZERO
        for sheet in self._sheets.values():
            sheet.confirm(day_zero)

    @_explained
    def selection(self) -> Spot | None:
        active = self.calls.child(self._app.api, "ActiveWorkbook")
        found = self.calls.get(active, "Name") == self.name and self.calls.selection(self._app)
        if not found:
            return None
        area = live_cells.area_at(re.split("[,;]", found[1])[0])
        return Spot(found[0], area.top, area.left)

    @_explained
    def discard(self) -> None:
        self.xw.close()

    @_explained
    def sheets(self) -> list[str]:
        return list(self._sheet_names())

    @_explained
    def names(self) -> list[str]:
        return [name.name.rpartition("!")[2] for name in self.xw.names]

    @_explained
    def definitions(self) -> dict[str, str]:
        return {one.name: self.calls.get_english(one.api, "RefersTo") for one in self.xw.names}

    @_explained
    def define(self, name: str, formula: str) -> None:
        found = next(one for one in self.xw.names if one.name == name)
        self.calls.put_english(found.api, "RefersTo", formula)

    @_explained
    def tables(self, sheet: str | None = None) -> list[TableInfo]:
        names = self._sheet_names() if sheet is None else [sheet]
        return [table for name in names for table in self._sheet(name).tables()]

    @_explained
    def used_area(self, sheet: str) -> Rect:
        return self._sheet(sheet).used_area()

    @_explained
    def read(self, sheet: str, area: Rect) -> list[list[Value]]:
        return self._sheet(sheet).read(area, ahead=self._editing or self._looking)

    @_explained
    def formulas(self, sheet: str) -> dict[Spot, str]:
        return self._sheet(sheet).formulas()

    @_explained
    def attachments(self, sheet: str) -> dict[Spot, Attached]:
        found = live_cells.attachments(self.calls, self._sheet(sheet).xw)
        return {Spot(sheet, *at): attached for at, attached in found.items()}

    @_explained
    def number_format(self, spot: Spot) -> str:
        self._sheet(spot.sheet).strokes.apply()
        return str(self.calls.get_english(self._cell(spot).api, "NumberFormat"))

    @_explained
    def looks(self, sheet: str, area: Rect) -> dict[tuple[int, int], Style]:
        found = self._sheet(sheet)
        found.show_all_rows()
        found.strokes.apply()
        return looks(self.calls, found.cells, area, found.read(area, ahead=False))

    @_explained
    def hidden_rows(self, sheet: str, rows: range) -> set[int]:
        return self._sheet(sheet).hidden_rows(rows)

    @_explained
    def hide_rows(self, sheet: str, rows: Sequence[range], *, hidden: bool) -> None:
        for run in rows:
            self._sheet(sheet).hide_rows(run, hidden=hidden)

    @_explained
    def outline(self, sheet: str, levels: dict[int, int]) -> None:
        outline = self._sheet(sheet).outline
        outline.waiting |= levels
        if not self._editing:
            outline.apply()

    @_explained
    def add_sheet(self, name: str, *, hidden: bool = False) -> None:
        names = self._sheet_names()
        last = self._sheet(names[-1])
        if not last.new and self.calls.get(self.xw.api, "ProtectStructure"):
            raise protected_workbook(self.name)
        after = last.xw.visible in VISIBLE  # Excel will not be told to go after a hidden sheet
        try:
            added = self.calls.add_sheet(self._worksheets, name, last.xw, after=after)
        except self.calls.errors:
            self._names = None
            for unnamed in set(self._sheet_names()) - set(names):
                self.remove_sheet(unnamed)
            raise
        names.insert(len(names) - (not after), name)
        self._sheets[name] = LiveSheet(self.calls, name, added, new=True)
        if hidden:
            added.visible = False

    @_explained
    def remove_sheet(self, name: str) -> None:
        sheet = self._sheet(name)
        self._names = None
        del self._sheets[name]
        self._listed.pop(name, None)
        self._touches.presented.pop(name, None)
        if self._touches.shown and self._touches.shown.sheet == name:
            self._touches.shown = None
        self._forget_formulas()
        sheet.xw.delete()

    @_explained
    def has_merged_cells(self, sheet: str) -> bool:
        return self._sheet(sheet).has_merged_cells()

    @_explained
    def check_writable(self, sheet: str, area: Rect) -> None:
        self._sheet(sheet).check_writable(area)

    @_explained
    def write(self, sheet: str, top: int, left: int, block: Block) -> None:
        self._sheet(sheet).write(top, left, block)

    @_explained
    def paint(self, sheet: str, areas: Sequence[Rect], style: Style) -> None:
        found = self._sheet(sheet)
        found.show_all_rows()
        found.strokes.add(areas, style)
        if not self._editing:
            found.strokes.apply()

    @_explained
    def attach(self, spot: Spot, attached: Attached) -> None:
        sheet, cell = self._sheet(spot.sheet), Rect.cell(spot.row, spot.column)
        if attached.link:  # which an empty cell then shows
            sheet.note_change(cell)
            sheet.plan.excuse(cell)
        live_cells.attach(self.calls, sheet.cells(cell), attached)

    @_explained
    def widen(self, sheet: str, widths: dict[int, float]) -> None:
        self._sheet(sheet).widen(widths)

    @_explained
    def present(self, sheet: str, heading_row: int, *, landscape: bool) -> None:
        self._touches.presented[self._sheet(sheet).name] = heading_row, landscape

    @_explained
    def shift(self, sheet: str, shift: Shift) -> None:
        self._forget_formulas()
        self._sheet(sheet).shift(shift)

    @_explained
    def add_table(self, table: TableInfo) -> None:
        self._sheet(table.sheet).add_table(table)

    @_explained
    def remove_table(self, table: TableInfo) -> None:
        self._forget_formulas()
        self._sheet(table.sheet).remove_table(table)

    @_explained
    def resize_table(self, table: TableInfo) -> None:
        if self._sheet(table.sheet).resize_table(table):
            self._forget_formulas()

    @_explained
    def rename_columns(self, table: TableInfo, headings: dict[int, str]) -> None:
        self._forget_formulas()
        # Excel numbers a heading that another column still has, so each steps aside first.
        for names in ({column: f"Crossfoot {column}" for column in headings}, headings):
            for run in runs_of(sorted(names)):
                self.write(table.sheet, table.area.top, run[0], [[names[at] for at in run]])

    def update_dependents(self, table: TableInfo) -> None:
        self._touches.refreshed.append(table)

    @_explained
    def add_picture(self, spot: Spot, png: bytes, width: float) -> None:
        self.check_writable(spot.sheet, Rect.cell(spot.row, spot.column))
        across, down = int.from_bytes(png[16:20]), int.from_bytes(png[20:24])
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "table.png")
            path.write_bytes(png)
            pictures = self._sheet(spot.sheet).xw.pictures
            pictures.add(path, anchor=self._cell(spot), width=width, height=width * down / across)

    @_explained
    def show(self, spot: Spot) -> None:
        self._sheet(spot.sheet)
        self._touches.shown = spot
        if not self._editing:
            self._touches.presented.clear()
            self._touches.arrange_window(self._sheets, spot.sheet)

    def _forget(self) -> None:
        self._names, self._listed, self._sheets = None, {}, {}

    def _forget_formulas(self) -> None:
        for sheet in self._sheets.values():
            sheet.forget_formulas()

    def _sheet_names(self) -> list[str]:
        if self._names is None:
            self._listed = self.calls.by_name(self._worksheets)
            self._names = list(self._listed)
        return self._names

    def _sheet(self, name: str) -> LiveSheet:
        if name not in self._sheets:
            sheet = self._listed[name] if name in self._listed else self._worksheets[name]
            self._sheets[name] = LiveSheet(self.calls, name, sheet)
        return self._sheets[name]

    def _cell(self, spot: Spot) -> Any:
        return self._sheet(spot.sheet).cells(Rect.cell(spot.row, spot.column))

    def _turn_off(self, restore: ExitStack, api: Any, setting: str) -> None:
        if self.calls.get_if_known(api, setting):
            restore.callback(self._set_back, partial(self.calls.put, api, setting, True))
            self.calls.put(api, setting, False)

    def _set_back(self, setting: Callable[[], None]) -> None:
        """The changes stand by now, so a refusal here must not say that nothing was done."""
        for _ in range(2):
            with suppress(*self.calls.errors):
                setting()
                return
        self.notices.append(
            "Excel's settings could not be put back; save your work and restart Excel."
        )
