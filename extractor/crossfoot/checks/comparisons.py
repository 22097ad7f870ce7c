"""Printed figures set against recomputed ones, and how they are told to the user."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from decimal import Decimal

from msgspec import Struct

from crossfoot.checks.addends import Addends, terms_of
from crossfoot.checks.causes import likely_cause
from crossfoot.checks.figure_columns import ZERO, FigureColumn
from crossfoot.checks.table_body import TableBody
from crossfoot.model import Check, CheckKind, Place

UNCLEAR = "Total not recomputed"
LONGEST_LABEL = 60
RECALLED = 50  # earlier differences among which a later one's cause is sought


class Comparison(Struct):
    kind: CheckKind
    series: FigureColumn
    row: int | None  # where the figure is printed; None outside the table
    rows: Sequence[int]  # the rows that it vouches for, in order
    printed: Decimal
    computed: Decimal
    passed: bool
    addends: Sequence[tuple[FigureColumn, Addends]]
    label: str = ""  # for a figure outside the table
    page: int | None = None  # likewise
    formula: str = ""  # how it was computed, unless by adding up the column
    across: Sequence[FigureColumn] = ()  # the columns in a formula across the row
    marked: FigureColumn | None = None  # the column whose cell to point at, if not `series`

    def added_rows(self) -> Iterable[int]:
        if not self.addends:
            return self.rows
        _, addends = self.addends[0]
        return [row for row in (*addends.plus, *addends.minus) if row >= 0]

    @property
    def difference(self) -> Decimal:
        return self.printed - self.computed


def gap(body: TableBody, row: int, name: str, sentence: str, column: int | None = None) -> Check:
    """Something that is neither proved nor shown to be wrong."""
    page = body.rows[row].page
    return Check(name, False, f"Page {page}: {sentence}", "gap", Place(row, column), page)


def named(body: TableBody, row: int) -> str:
    """A row as the user would look for it on the page."""
    cells = body.rows[row].cells
    text = " ".join(cell.text for cell in cells if cell.text and cell.type != "number")
    return f'"{shortened(text, LONGEST_LABEL)}"' if text else "the unlabelled row"


def _numbered(body: TableBody, row: int) -> str:
    """A row by its place, since the workbook must not quote a record that the user may delete."""
    page = body.rows[row].page
    number = sum(body.rows[line].page == page for line in body.lines if line <= row)
    return f"line {number} of the figures on page {page}"


def shortened(text: str, length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else f"{text[: length - 1]}…"


def without_echoes(findings: list[Comparison]) -> list[Comparison]:
    """One wrong figure upsets every total and balance above it. Keep the nearest of them."""
    failed = sorted((f for f in findings if not f.passed), key=_reach)
    causes: list[Comparison] = []
    for finding in failed:
        within = [cause for cause in causes[-RECALLED:] if _touches(finding, cause)]
        same_column = [cause.difference for cause in within if cause.series is finding.series]
        size = abs(finding.difference)
        echoed = [cause for cause in within if _echoes(finding, cause)]
        if not echoed and not (same_column and size == abs(sum(same_column, ZERO))):
            causes.append(finding)
        elif echoed and finding.series in echoed[0].across:
            echoed[0].marked = finding.series  # where a failed row and a failed column cross
    causes.sort(key=lambda f: f.row if f.row is not None else float("inf"))
    return [*causes, *(finding for finding in findings if finding.passed)]


def to_check(body: TableBody, finding: Comparison, data: list[int]) -> Check:
    series, row = finding.series, finding.row
    page = finding.page if row is None else body.rows[row].page
    where = f'"{finding.label}"' if row is None else named(body, row)
    printed, computed = series.show(finding.printed), series.show(finding.computed)
    claim = f"{finding.formula} comes to" if finding.formula else f"{series.name} adds up to"
    if not finding.passed:
        difference = series.show(abs(finding.difference))
        outcome = f" but the report prints {printed} at {where}, a difference of {difference}"
    elif finding.difference:
        outcome = f"; the report prints {printed} at {where}, which differs only by rounding"
    else:
        outcome = f", as printed at {where}"
    marked = finding.marked or series
    cause = None if finding.passed else likely_cause(finding.addends, finding.difference)
    because = (
        f" {cause[0].format(_numbered(body, cause[1]))}"
        if cause and finding.kind != "across"
        else ""
    )
    turn = series.cell_sign(row) if series.is_resigned and row is not None else 1
    names = {"total": f"Total of {series.name}", "balance": "Balance", "across": "Across the row"}
    return Check(
        name=names[finding.kind],
        passed=finding.passed,
        detail=f"Page {page}: {claim} {computed}{outcome}.{because}",
        kind=finding.kind,
        place=Place(row, series.columns[-1] if row is None else marked.column_at(row)),
        page=page,
        sums_all_data=row is not None and _sums_all_data(body, finding, data),
        terms=tuple(
            term
            for each, addends in finding.addends
            for term in terms_of(body.rows, each, addends.signed(turn))
        ),
    )


def _sums_all_data(body: TableBody, finding: Comparison, data: list[int]) -> bool:
    rows, series = finding.rows, finding.series
    if finding.kind != "total" or not (data and rows) or len(series.columns) > 1 or finding.marked:
        return False
    if rows[0] > data[0] or rows[-1] < data[-1]:
        return False
    # The cells, not the series, since the sheet's formula knows of no column of marks.
    cells = (body.rows[row].cells[series.columns[0]] for row in data)
    total = sum((cell.value for cell in cells if isinstance(cell.value, Decimal)), ZERO)
    return abs(total - finding.computed) <= series.slack(len(data))


def _reach(finding: Comparison) -> tuple[int, int]:
    """An order in which a finding comes after those that lie within it."""
    rows = finding.rows
    last = max(rows[-1] if rows else 0, finding.row or 0)
    return last, len(rows)


def _touches(finding: Comparison, cause: Comparison) -> bool:
    rows = finding.rows
    for row in (cause.row, *cause.rows[-1:]):
        position = bisect_left(rows, row) if row is not None else len(rows)
        if position < len(rows) and rows[position] == row:
            return True
    return False


def _echoes(finding: Comparison, cause: Comparison) -> bool:
    # A wrong figure upsets its row's product and its column's total by different sums.
    return cause.kind == "across" or abs(finding.difference) == abs(cause.difference)
