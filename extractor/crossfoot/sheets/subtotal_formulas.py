"""Subtotals as formulas over the rows in which their lines stand."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from crossfoot.sheets.books.book import Formula, Rect
from crossfoot.sheets.books.formulas import BROKEN, areas_in
from crossfoot.sheets.content.sheet_content import SheetRow
from crossfoot.sheets.painting import runs_of

LONGEST_FORMULA = 2_000  # characters; a longer one helps no reader

_ADDEND = re.compile(rf"([=+]|=?-)(?:SUM\(([A-Z\d:]+|{BROKEN})\)|([A-Z]+\d+|{BROKEN}))")

Cell = tuple[int, int]  # a sheet row, and a field
Addend = tuple[int, range, int]  # a sign, sheet rows, and a field


class Subtotals:
    """`lines` are in the report's order, and `placed` are those on the sheet, with their rows.

    `columns` holds each field's, or None if it is gone.
    """

    def __init__(
        self,
        lines: Sequence[SheetRow],
        placed: Sequence[tuple[int, SheetRow]],
        columns: Sequence[int | None],
    ) -> None:
        self._lines, self._columns = dict(placed), columns
        self._order = {(line.report, line.row): index for index, line in enumerate(lines)}
        rows = {(line.report, line.row): at for at, line in placed}
        self._rows = [rows.get((line.report, line.row)) for line in lines]

    def formulas(self) -> dict[Cell, Formula]:
        """Only those that give exactly the printed figure, and that do not lead in a circle."""
        found = {}
        for at, line in self._lines.items():
            for field in line.sums:
                printed = line.values[field]
                if isinstance(printed, float) and self._sum((at, field)) == Decimal(repr(printed)):
                    text = "".join(map(self._text, self.addends((at, field))))
                    if 0 < len(text) < LONGEST_FORMULA and not self._is_circular((at, field)):
                        found[at, field] = Formula("=" + text.removeprefix("+"), printed)
        return found

    def is_ours(self, cell: Cell, formula: Formula, filled: Sequence[int]) -> bool:
        """Whether it adds what ours would, however Excel has moved its references since.

        `filled` are the rows that the user added and that hold something in that column.
        """
        parts = list(_ADDEND.finditer(formula.text))
        if "".join(part[0] for part in parts) != formula.text:
            return False
        fields = {column: field for field, column in enumerate(self._columns)}
        added = [
            (-1 if "-" in part[1] else 1, area.rows, fields.get(column, -1))
            for part in parts
            for area in areas_in(part[2] or part[3], "", "")
            for column in area.columns
        ]
        if any(field < 0 or any(at in rows for at in filled) for _, rows, field in added):
            return False
        return sorted(self.figures(added)) == sorted(self.figures(self.addends(cell)))

    def addends(self, cell: Cell) -> list[Addend]:
        line, addends = self._lines[cell[0]], []
        for term in line.sums.get(cell[1], ()):
            first, last = (self._order.get((line.report, row)) for row in term.rows)
            if self._columns[term.column] and first is not None and last is not None:
                rows = sorted(at for at in self._rows[first : last + 1] if at is not None)
                addends += [(int(term.sign), run, term.column) for run in runs_of(rows)]
        return [addend for addend in addends if any(self.figures([addend]))]

    def figures(self, addends: Sequence[Addend]) -> Iterator[tuple[int, int, int]]:
        """The sign, row and field of each cell that counts. In Excel a date is a figure too."""
        for sign, rows, field in addends:
            for at in rows:
                line = self._lines.get(at)
                if line and isinstance(line.values[field], (float, dt.date)):
                    yield sign, at, field

    def _sum(self, cell: Cell) -> Decimal | None:
        total = Decimal()
        for sign, at, field in self.figures(self.addends(cell)):
            if not isinstance(value := self._lines[at].values[field], float):
                return None
            total += sign * Decimal(repr(value))
        return total

    def _text(self, addend: Addend) -> str:
        sign, rows, field = addend
        column = self._columns[field] or 0
        area = Rect(rows[0], column, rows[-1], column)
        return ("+" if sign > 0 else "-") + (f"SUM({area})" if len(rows) > 1 else str(area))

    def _is_circular(self, cell: Cell) -> bool:
        """A circle has a sum that does not only look upwards, and is broken there."""
        if all(rows[-1] < cell[0] for _, rows, _ in self.addends(cell)):
            return False
        waiting, seen = [cell], set[Cell]()
        while waiting:
            reached = {(at, field) for _, at, field in self.figures(self.addends(waiting.pop()))}
            waiting += reached - seen
            seen |= reached
        return cell in seen
