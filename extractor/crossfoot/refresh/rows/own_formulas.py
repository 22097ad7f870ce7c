"""The user's formulas in and beside a Table, and how they read once its rows have changed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from crossfoot.sheets.books.book import Formula, Shift, Value
from crossfoot.sheets.books.formulas import (
    BROKEN,
    Corner,
    filled,
    is_sheet,
    move_references,
    shifted_corners,
)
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


def is_newly_broken(before: str, after: str) -> bool:
    return after.count(BROKEN) > before.count(BROKEN)


def _looks_up(text: str) -> bool:
    rows: list[int] = []

    def note(_sheet: str | None, corners: list[Corner]) -> list[Corner]:
        rows.extend(corner.row for corner in corners if not corner.fixed_row)
        return corners

    move_references(text, note)
    return COMMON_ROW - 1 in rows
