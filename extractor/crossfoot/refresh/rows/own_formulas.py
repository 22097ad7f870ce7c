"""The user's formulas in and beside a Table, and how they read once its rows have changed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from crossfoot.sheets.books.book import Formula, Shift, Spot, TableInfo, Value
from crossfoot.sheets.books.formulas import (
    BROKEN,
    Corner,
    filled,
    is_sheet,
    move_references,
    shifted,
    shifted_corners,
)
from crossfoot.sheets.books.transaction import Transaction
from crossfoot.sheets.import_on_sheet import ImportOnSheet

# Formulas are compared as they would read in this row, far from both ends of the sheet.
COMMON_ROW = 500_000


class ColumnFormula(Struct, frozen=True):
    """What most rows of a column hold, and so what new rows get."""

    text: str  # as in COMMON_ROW
    kinds: frozenset[str]  # of the lines that have it
    seed: Value  # what the first row holds instead, where each row builds on the one above


def take_column_formulas(standing: ImportOnSheet) -> dict[str, ColumnFormula]:
    """Leaves in the rows only what departs from their column's formula, an emptied cell too."""
    kinds = [line.kind if (line := standing.line_of(row)) else "data" for row in standing.rows]
    sizes = Counter(kinds)
    found = {}
    for heading in standing.own_columns:
        texts = [
            filled(cell.text, COMMON_ROW - at) if isinstance(cell, Formula) else None
            for at, row in enumerate(standing.rows, standing.top)
            for cell in [row.beside.get(heading)]
        ]
        if not (formulas := Counter(filter(None, texts))):
            continue
        usual = formulas.most_common(1)[0][0]
        having = Counter(kind for kind, text in zip(kinds, texts, strict=True) if text == usual)
        common = frozenset(kind for kind in having if 2 * having[kind] > sizes[kind])
        if "data" not in common:
            continue
        seeded = texts[0] != usual and _looks_up(usual)
        seed = standing.rows[0].beside.pop(heading, None) if seeded else None
        for row, kind, text in list(zip(standing.rows, kinds, texts, strict=True))[seeded:]:
            if kind in common and text == usual:
                del row.beside[heading]
            elif kind in common:
                row.beside.setdefault(heading, None)
        found[heading] = ColumnFormula(usual, common, seed)
    return found


class Relocation:
    """Where cells have gone: by the sheet's shifts, and in the Table with their records."""

    def __init__(
        self, standing: ImportOnSheet, shifts: Sequence[Shift], rows: Mapping[int, int]
    ) -> None:
        self._sheet, self._span = standing.table.sheet, standing.span
        self._body = standing.table.area.rows[1:]
        self._shifts, self._rows = shifts, rows

    def of_cell(self, value: Value) -> Value:
        if not isinstance(value, Formula):
            return value
        return Formula(move_references(value.text, self._with_records))

    def of_column(self, text: str) -> str:
        """Only the rows that a column's formula pins with "$" move; the others are filled down."""
        return move_references(text, self._pinned)

    def of_first_row(self, text: str) -> str:
        def moved(sheet: str | None, corners: list[Corner]) -> list[Corner] | None:
            own_row = all(c.row == self._body[0] and c.column in self._span for c in corners)
            return self._shifted(corners) if self._is_here(sheet) and not own_row else corners

        return move_references(text, moved)

    def _with_records(self, sheet: str | None, corners: list[Corner]) -> list[Corner] | None:
        first = corners[0]
        in_table = first.row in self._body and first.column in self._span
        if self._is_here(sheet) and in_table and first.row == corners[-1].row:
            row = self._rows.get(first.row)
            return [replace(corner, row=row) for corner in corners] if row else None
        return self._shifted(corners) if self._is_here(sheet) else corners

    def _pinned(self, sheet: str | None, corners: list[Corner]) -> list[Corner] | None:
        if not self._is_here(sheet):
            return corners
        if all(corner.fixed_row for corner in corners):
            return self._shifted(corners)
        return [(self._shifted([c]) or [c])[0] if c.fixed_row else c for c in corners]

    def _shifted(self, corners: list[Corner]) -> list[Corner] | None:
        moved: list[Corner] | None = corners
        for shift in self._shifts:
            moved = moved and shifted_corners(moved, shift)
        return moved

    def _is_here(self, sheet: str | None) -> bool:
        return sheet is None or is_sheet(sheet, self._sheet)


class Dependents:
    """The workbook's formulas that the shifts alone would leave wrong. Made before the shifts."""

    def __init__(self, changes: Transaction, table: TableInfo, shifts: Sequence[Shift]) -> None:
        self._changes, self._table = changes, table
        self.broken: list[tuple[Spot, str]] = []  # they point at rows that are deleted
        if not any(shift.delete for shift in shifts):
            return
        back = [shift.inverse() for shift in reversed(shifts)]
        for spot, text in self._formulas():
            after = self._shifted(text, spot.sheet, shifts)
            if is_newly_broken(text, after):
                self.broken.append((spot, text))
            if self._shifted(after, spot.sheet, back) != text:
                cell = [[Formula(text)]]
                changes.on_failure(changes.book.write, spot.sheet, spot.row, spot.column, cell)

    def stretch(self, bottom: int) -> None:
        """No insertion widens D6:D6, which is what a range over a Table of one row has become."""
        area, sheet = self._table.area, self._table.sheet
        if len(area.rows) > 2 or bottom == area.bottom:
            return

        def stretched(home: str, named: str | None, corners: list[Corner]) -> list[Corner]:
            first, last = corners[0], corners[-1]
            whole = (
                first.row in area.rows and last.row == area.bottom and first.column == last.column
            )
            if (
                len(corners) == 2
                and whole
                and last.column in area.columns
                and is_sheet(named or home, sheet)
            ):
                return [first, replace(last, row=bottom)]
            return corners

        for spot, text in self._formulas():
            if (new := move_references(text, partial(stretched, spot.sheet))) != text:
                self._changes.write(spot.sheet, spot.row, spot.column, [[Formula(new)]])

    def _formulas(self) -> list[tuple[Spot, str]]:
        book = self._changes.book
        found = (item for sheet in book.sheets() for item in book.formulas(sheet).items())
        return [(at, text) for at, text in found if at.sheet == self._table.sheet or "!" in text]

    def _shifted(self, text: str, home: str, shifts: Sequence[Shift]) -> str:
        for shift in shifts:
            text = shifted(text, home, self._table.sheet, shift)
        return text


def is_newly_broken(before: str, after: str) -> bool:
    return after.count(BROKEN) > before.count(BROKEN)


def _looks_up(text: str) -> bool:
    rows: list[int] = []

    def note(_sheet: str | None, corners: list[Corner]) -> list[Corner]:
        rows.extend(corner.row for corner in corners if not corner.fixed_row)
        return corners

    move_references(text, note)
    return COMMON_ROW - 1 in rows
