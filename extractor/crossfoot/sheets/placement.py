"""An import's content at its place on a sheet: what import and refresh both write."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from crossfoot.sheets import side_sheets
from crossfoot.sheets.books.book import Formula, TableInfo, Value, column_letters
from crossfoot.sheets.books.formulas import column_reference
from crossfoot.sheets.books.transaction import Transaction
from crossfoot.sheets.content.margins import EXACT_DECIMALS
from crossfoot.sheets.content.sheet_content import CheckLine, Content, SheetRow
from crossfoot.sheets.store.hidden_sheet import Import

LIVE_KINDS = ("sum", "difference")


class Placement(Struct):
    table: TableInfo
    content: Content
    columns: Sequence[int | None]  # each field's; None if the user deleted it
    headings: Sequence[str]  # each field's, as it reads on the sheet
    lines: Sequence[tuple[int, SheetRow]]  # with their sheet rows
    closing: Sequence[tuple[int, SheetRow]]

    def closing_values(self, row: int, line: SheetRow) -> list[Value]:
        """A closing line's cells, with formulas in the lines that tie the total."""
        if line.kind not in LIVE_KINDS:
            return line.values
        return [
            self._formula(row, line, field, value) if isinstance(value, float) else value
            for field, value in enumerate(line.values)
        ]

    def write_checks(self, changes: Transaction, entry: Import, former_name: str) -> None:
        placed = defaultdict(list)
        for row, line in (*self.lines, *self.closing):
            if line.kind not in LIVE_KINDS:
                placed[line.report].append((line.row, row))
        for rows in placed.values():
            rows.sort()
        area = self.table.area

        def offset_of(finding: CheckLine) -> tuple[int, int] | None:
            column = (self.columns[finding.field or 0] or area.left) - area.left
            rows = placed[finding.report]
            if finding.row is None or not rows:
                return (-1, column) if finding.row is None and finding.field else None
            # A subtotal that is not on the sheet leads to the last of its rows.
            nearest = max(bisect_left(rows, (finding.row + 1, 0)) - 1, 0)
            return rows[nearest][1] - area.top - 1, column

        side_sheets.write_checks(changes, entry, self.content.findings, offset_of, former_name)

    def _formula(self, row: int, line: SheetRow, field: int, result: float) -> Value:
        column, name = self.columns[field], self.table.name
        if column is None:
            return None
        if line.kind == "sum":
            figures = column_reference(name, self.headings[field])
            kind = self.content.role("kind")
            if kind is None or self.columns[kind] is None:
                return Formula(f"=SUM({figures})", result)
            kinds = column_reference(name, self.headings[kind])
            return Formula(f'=SUMIFS({figures},{kinds},"data")', result)
        printed = (
            at
            for at, other in (*self.closing, *reversed(self.lines))
            if (other.report, other.row) == (line.report, line.row) and other.kind not in LIVE_KINDS
        )
        summed = (at for at, other in self.closing if other.kind == "sum")
        letters = column_letters(column)
        cells = f"{letters}{next(summed, row - 1)}-{letters}{next(printed, row - 2)}"
        return Formula(f"=ROUND({cells},{EXACT_DECIMALS})", result)
