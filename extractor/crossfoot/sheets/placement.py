"""An import's content at its place on a sheet: what import and refresh both write."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from crossfoot.sheets.books.book import Formula, Rect, Spot, TableInfo, Value, column_letters
from crossfoot.sheets.books.formulas import BROKEN, column_reference
from crossfoot.sheets.content.margins import EXACT_DECIMALS, HEAD_LINES
from crossfoot.sheets.content.sheet_content import CheckLine, Content, SheetRow
from crossfoot.sheets.subtotal_formulas import Cell, Subtotals

LIVE_KINDS = ("sum", "difference")
# What the lines of those kinds hold, after whatever Excel has made of the references.
TYING_FORMULA = re.compile(
    rf'=SUM\((?:[\w.]+\[.*\]|{BROKEN})\)|=SUMIFS\(.*,"data"\)'
    rf"|=ROUND\([\w#!]+-[\w#!.+-]+,{EXACT_DECIMALS}\)"
)


class Placement(Struct, dict=True):
    table: TableInfo
    content: Content
    columns: Sequence[int | None]  # each field's; None if the user deleted it
    headings: Sequence[str]  # each field's, as it reads on the sheet
    lines: Sequence[tuple[int, SheetRow]]  # with their sheet rows
    closing: Sequence[tuple[int, SheetRow]]
    values_only: bool

    @classmethod
    def at(cls, name: str, content: Content, corner: Spot, *, values_only: bool) -> Placement:
        """As it is first written, with the title in `corner`."""
        top, left = corner.row + HEAD_LINES, corner.column
        area = Rect(top, left, top + len(content.lines), left + len(content.fields) - 1)
        return cls(
            TableInfo(name, corner.sheet, area),
            content,
            area.columns,
            content.headings,
            list(enumerate(content.lines, top + 1)),
            list(enumerate(content.closing, area.bottom + 2)),
            values_only,
        )

    @cached_property
    def subtotals(self) -> dict[Cell, Formula]:
        wanted = not self.values_only and any(line.sums for _, line in self.lines)
        return Subtotals(self.content.lines, self.lines, self.columns).formulas() if wanted else {}

    def values(self, row: int, line: SheetRow) -> list[Value]:
        """A line's cells, with formulas for subtotals and in the lines that tie the total."""
        if line.kind in LIVE_KINDS:
            return [
                self._tying(row, line, field, value) if isinstance(value, float) else value
                for field, value in enumerate(line.values)
            ]
        if not line.sums:
            return line.values
        return [self.subtotals.get((row, field), value) for field, value in enumerate(line.values)]

    def linked_findings(self) -> Iterator[tuple[CheckLine, tuple[int, int] | None]]:
        """Each with its cell, counted from the Table's first cell of data."""
        placed = defaultdict(list)
        for row, line in (*self.lines, *self.closing):
            if line.kind not in LIVE_KINDS:
                placed[line.report].append((line.row, row))
        for rows in placed.values():
            rows.sort()
        area = self.table.area
        for finding in self.content.findings:
            column = (self.columns[finding.field or 0] or area.left) - area.left
            rows = placed[finding.report] or placed[0]  # side by side, the lines are the first's
            if finding.row is None or not rows:
                yield finding, (-1, column) if finding.row is None and finding.field else None
            else:
                # A subtotal that is not on the sheet leads to the last of its rows.
                nearest = max(bisect_left(rows, (finding.row + 1, 0)) - 1, 0)
                yield finding, (rows[nearest][1] - area.top - 1, column)

    def _tying(self, row: int, line: SheetRow, field: int, result: float) -> Value:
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
        totals = (
            at
            for at, other in (*self.closing, *reversed(self.lines))
            if (other.report, other.row) == (line.report, line.row) and other.kind not in LIVE_KINDS
        )
        total, letters = next(totals, row - 2), column_letters(column)
        summed = next((at for at, other in self.closing if other.kind == "sum"), row - 1)
        # A total that is a formula moves with its rows, so they are held to what was printed.
        live = self.subtotals.get((total, field))
        printed = f"{live.result:.15g}" if live else f"{letters}{total}"
        return Formula(f"=ROUND({letters}{summed}-{printed},{EXACT_DECIMALS})", result)
