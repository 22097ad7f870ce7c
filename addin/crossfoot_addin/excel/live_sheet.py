"""One sheet in Excel, and what is known of it for as long as the user cannot change it."""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from msgspec.structs import replace

from crossfoot.errors import CrossfootError
from crossfoot.sheets.books.book import (
    LAST_COLUMN,
    LAST_ROW,
    TABLE_STYLE,
    Block,
    Formula,
    Rect,
    Shift,
    Spot,
    Style,
    TableInfo,
    Value,
    column_letters,
    protected_sheet,
)
from crossfoot_addin.excel import live_cells
from crossfoot_addin.excel.filters import lift_filters
from crossfoot_addin.excel.known_cells import WHOLE_SHEET, KnownCells
from crossfoot_addin.excel.live_cells import MANY_CELLS, size
from crossfoot_addin.excel.outline import Outline
from crossfoot_addin.excel.platform_calls import Calls
from crossfoot_addin.excel.read_back import Plan
from crossfoot_addin.excel.strokes import Strokes, around

FEW_CELLS = 2_000  # up to which a sheet is read whole, once, and not in parts
NEARBY = 10  # rows and columns that come along with a small block, at no more calls
STANDARD_WIDTH = 8.43
_UNDER_A_HEADING = Style(bold=False, color="000000", fill="", indent=0, wrap=False)
_IN_THE_WAY = {
    "MergeCells": "are merged; unmerge them first",
    "HasArray": "hold an array formula, which would be lost; move it to another place first",
    "HasSpill": "hold a formula that spills, which would be lost; move it to another place first",
}


class LiveSheet:
    def __init__(self, calls: Calls, name: str, sheet: Any, *, new: bool = False) -> None:
        self.name, self.xw, self.new = name, sheet, new
        self.strokes = Strokes(calls, self.cells)
        self.outline = Outline(calls, self._rows, is_flat=new)
        self.plan = Plan(name)
        self.lifted_filters: list[Callable[[], None]] = []
        self._calls = calls
        self._unfiltered = new
        self._ranges: dict[str, Any] = {}
        self._known = KnownCells()
        self._formulas: dict[Spot, str] | None = None
        self._used = Rect.cell(1, 1) if new else None
        self._tables: dict[str, Any] | None = {} if new else None
        self._table_infos: dict[str, TableInfo] = {}
        self._table_parts: dict[str, tuple[bool, bool]] = {}  # whether it has headings, and totals
        if new:
            self._known.note_empty_sheet()

    def cells(self, area: Rect | str) -> Any:
        if (address := str(area)) not in self._ranges:
            self._ranges[address] = self.xw.range(address)
        return self._ranges[address]

    def forget_formulas(self) -> None:
        """A change elsewhere may have rewritten them."""
        self._formulas = None if self._formulas else self._formulas
        self._known.forget_formulas()

    def used_area(self) -> Rect:
        if self._used is None:
            used = self._used_range[1]
            if size(used) > MANY_CELLS:  # it counts cells that are only formatted
                filled = self._is_filled(used)
                used = live_cells.trimmed(used, self._is_filled) if filled else Rect.cell(1, 1)
            self._used = used
        return self._used

    def read(self, area: Rect, *, ahead: bool) -> list[list[Value]]:
        """`ahead`, all of a small sheet comes along, or else the cells near a small area."""
        if ahead:
            self._read_if_small()
        if (rows := self._known.get(area)) is None:
            wider = _with_nearby(area) if ahead and len(area.rows) <= NEARBY else area
            self._known.note_read(wider, live_cells.read(self._calls, self.cells(wider).api))
        return rows or self.read(area, ahead=False)

    def formulas(self) -> dict[Spot, str]:
        area, has_formula = self.used_area(), partial(self._has, "HasFormula")
        self._read_if_small()
        if self._known_formulas() is None:
            found = {}
            if has_formula(area):
                area = live_cells.trimmed(area, has_formula) if size(area) > MANY_CELLS else area
                found = live_cells.formulas(self._calls, self.cells(area).api)
            self._formulas = {
                Spot(self.name, area.top + down, area.left + across): text
                for (down, across), text in found.items()
            }
        return dict(self._formulas or {})

    def has_merged_cells(self) -> bool:
        return "MergeCells" in self._obstacles

    def check_writable(self, area: Rect) -> None:
        if self._is_protected:
            raise protected_sheet(self.name)
        for kind in self._obstacles:
            if not self._has(kind, area):
                continue
            found = live_cells.trimmed(area, partial(self._has, kind))
            if kind == "MergeCells":
                first = Rect.cell(found.top, found.left)
                merged = self._calls.child(self.cells(first).api, "MergeArea")
                whole = live_cells.area_of(self._calls, merged)
                if found == Rect.cell(whole.top, whole.left):  # which holds their value
                    continue
                found = found if whole == first else whole
            raise CrossfootError(f"The cells {self.name}!{found} {_IN_THE_WAY[kind]}.")

    def write(self, top: int, left: int, block: Block) -> None:
        area = Rect.of(top, left, block)
        self.show_all_rows()
        if self.strokes.set_number_format_in(area):  # it decides what Excel makes of a value
            self.strokes.apply()
        self.note_change(area)
        self.plan.write(area, block)
        live_cells.write(self._calls, self.cells, top, left, block, in_table=bool(self._by_name()))
        self._known.note_written(area, block)

    def note_change(self, area: Rect) -> None:
        self._formulas = None
        if self._used:
            self._used = around([self._used, area])
        else:
            vars(self).pop("_used_range", None)
        self._known.forget(area)

    def widen(self, widths: dict[int, float]) -> None:
        narrow = []
        for column, width in widths.items():
            with suppress(*self._calls.errors):
                now = STANDARD_WIDTH if self.new else self.cells(Rect.cell(1, column)).column_width
                narrow += [column] if 0 < now < width else []
        for width in dict.fromkeys(widths[column] for column in narrow):
            self.strokes.set_width([column for column in narrow if widths[column] == width], width)

    def hidden_rows(self, rows: range) -> set[int]:
        if self._is_protected:  # Excel would not say
            raise protected_sheet(self.name)
        self.show_all_rows()
        cells = self._rows(rows).api
        try:
            shown = map(live_cells.area_at, self._calls.visible_parts(cells))
        except self._calls.errors:
            if self._calls.get(cells, "Height"):  # or else it raised for finding none
                raise
            return set(rows)
        return set(rows).difference(*(part.rows for part in shown))

    def hide_rows(self, rows: range, *, hidden: bool) -> None:
        self.show_all_rows()
        self._calls.put(self._rows(rows).api, "Hidden", hidden)

    def show_all_rows(self) -> None:
        """Until the editing ends."""
        if not self._unfiltered:
            for restore in lift_filters(self._calls, self.xw, list(self._by_name().values())):
                self.lifted_filters.append(restore)
            self._unfiltered = True

    def shift(self, shift: Shift) -> None:
        self.show_all_rows()
        self.strokes.apply()
        if shift.vertical and shift.whole:  # or else the rows' levels stay where they are
            self.outline.apply()
        headings = {table.area.top for table in self.tables()}
        self._used, self._table_infos = None, {}
        first = {"top" if shift.vertical else "left": shift.runs[0][0] if shift.runs else 1}
        self._known.forget(replace(WHOLE_SHEET, **first))
        self.plan.shift(shift)
        done: list[tuple[int, int]] = []
        try:
            for start, count in reversed(shift.runs):
                self._ranges.clear()  # a range follows its cells
                cells = self.xw.range(_address(shift, start, count))
                if shift.delete:
                    cells.delete("up" if shift.vertical else "left")
                elif shift.vertical and start - 1 in headings:
                    cells.insert("down", "format_from_right_or_below")
                else:
                    cells.insert("down" if shift.vertical else "right")
                done.append((start, count))
        except self._calls.errors:
            if done:  # all of a shift or none, so that the caller knows the way back
                band = None if shift.whole else shift.band
                self.shift(Shift(done, band, delete=shift.delete).inverse())
            raise
        finally:
            vars(self).pop("_used_range", None)
        if shift.vertical and not shift.delete and not self._calls.FORMATS_FROM_BELOW:
            self._repaint_first_rows(shift.inverse())

    def tables(self) -> list[TableInfo]:
        for name, table in self._by_name().items():
            if name not in self._table_parts:
                self._table_parts[name] = bool(table.show_headers), bool(table.show_totals)
            if name not in self._table_infos:
                info = TableInfo(name, self.name, Rect.cell(1, 1), *self._table_parts[name])
                self._table_infos[name] = replace(info, area=self._area_now(info))
        return [self._table_infos[name] for name in self._by_name()]

    def add_table(self, table: TableInfo) -> None:
        before = self._by_name()
        self.note_change(table.area)
        try:
            made = self.xw.tables.add(self.cells(table.area), table_style_name=TABLE_STYLE)
            made.name = table.name
        except self._calls.errors:
            self._forget_tables()
            for unnamed in [one for one in self.xw.tables if one.name not in before]:
                self._calls.call(unnamed.api, "Unlist")
            raise
        self._tables = {**before, table.name: made}
        self.plan.tables[table.name] = table

    def remove_table(self, table: TableInfo) -> None:
        found = self._by_name().get(table.name)
        self._forget_tables()
        self.plan.tables.pop(table.name, None)
        if found is not None:
            self._calls.call(found.api, "Unlist")

    def resize_table(self, table: TableInfo) -> bool:
        """Returns whether it had to."""
        self.show_all_rows()
        self.plan.tables[table.name] = table
        self._table_infos.pop(table.name, None)
        if self._area_now(table) == table.area:
            return False
        area = replace(table.area, bottom=table.area.bottom + table.has_totals)
        self._known.forget(WHOLE_SHEET)  # Excel fills in headings and formulas, and moves totals
        self._by_name()[table.name].resize(self.cells(area))
        return True

    def confirm(self, day_zero: dt.datetime) -> None:
        def read(area: Rect) -> Any:
            return live_cells.as_block(self._calls.get(self.cells(area).api, "Value2"))

        for table in list(self.plan.tables.values()):
            if (found := self._area_now(table)) != table.area:
                self.resize_table(table)  # or what is put back would spread through its columns
                raise CrossfootError(
                    f'Excel laid the Table "{table.name}" over {found} instead of {table.area}, '
                    "so the changes were taken back."
                )
        self.plan.check_cells(read, day_zero)

    @cached_property
    def _used_range(self) -> tuple[Any, Rect]:
        cells = self._calls.child(self.xw.api, "UsedRange")
        return cells, live_cells.area_of(self._calls, cells)

    @cached_property
    def _is_protected(self) -> bool:
        return not self.new and bool(self._calls.get(self.xw.api, "ProtectContents"))

    @cached_property
    def _obstacles(self) -> list[str]:
        """The kinds that the sheet has anywhere. Most have none, and are asked no more."""
        if self.new:
            return []
        kinds = ["MergeCells"] if self._known_formulas() == {} else list(_IN_THE_WAY)
        return [k for k in kinds if self._calls.get_if_known(self._used_range[0], k) is not False]

    def _read_if_small(self) -> None:
        if not self._known and size(self._used_range[1]) <= FEW_CELLS:
            cells, area = self._used_range[0], self.used_area()
            with suppress(*self._calls.errors):  # a protected sheet may hide some formulas
                rows = live_cells.read(self._calls, cells)
                self._known.note_empty_sheet()
                self._known.note_read(area, rows)

    def _known_formulas(self) -> dict[Spot, str] | None:
        if self._formulas is None and (used := self._used) and (rows := self._known.get(used)):
            self._formulas = {
                Spot(self.name, row, column): value.text
                for row, values in enumerate(rows, used.top)
                for column, value in enumerate(values, used.left)
                if isinstance(value, Formula)
            }
        return self._formulas

    def _rows(self, rows: range) -> Any:
        return self.cells(f"{rows[0]}:{rows[-1]}")

    def _has(self, kind: str, area: Rect) -> bool:
        """Excel says True for all of the cells, False for none, and nothing for some."""
        return self._calls.get(self.cells(area).api, kind) is not False

    def _is_filled(self, area: Rect) -> bool:
        return self._calls.may_hold_values(self.cells(area).api)

    def _by_name(self) -> dict[str, Any]:
        if self._tables is None:
            self._tables = {table.name: table for table in self.xw.tables}
        return self._tables

    def _forget_tables(self) -> None:
        self._tables, self._table_infos, self._table_parts = None, {}, {}
        self._known.forget(WHOLE_SHEET)

    def _area_now(self, table: TableInfo) -> Rect:
        """Asked each time, since Excel stretches a Table over what is written next to it."""
        cells = self._calls.child(self._by_name()[table.name].api, "Range")
        area = live_cells.area_of(self._calls, cells)
        return replace(area, bottom=area.bottom - table.has_totals)

    def _repaint_first_rows(self, inserted: Shift) -> None:
        """New rows right under a Table's headings have taken the headings' look."""
        counts = dict(inserted.runs)
        with suppress(*self._calls.errors):
            for table in self.tables():
                top = table.area.top + 1
                columns = [at for at in table.area.columns if at in inserted.band]
                for at in columns if top in counts else ():
                    below = self.cells(Rect.cell(top + counts[top], at))
                    look = replace(
                        _UNDER_A_HEADING,
                        number_format=self._calls.get_english(below.api, "NumberFormat"),
                    )
                    self.strokes.add([Rect(top, at, top + counts[top] - 1, at)], look)


def _with_nearby(area: Rect) -> Rect:
    bottom, right = min(area.bottom + NEARBY, LAST_ROW), min(area.right + NEARBY, LAST_COLUMN)
    return Rect(max(area.top - NEARBY, 1), max(area.left - NEARBY, 1), bottom, right)


def _address(shift: Shift, start: int, count: int) -> str:
    last = start + count - 1
    if not shift.vertical:
        return f"{column_letters(start)}:{column_letters(last)}"
    return (
        f"{start}:{last}" if shift.whole else str(Rect(start, shift.band[0], last, shift.band[-1]))
    )
