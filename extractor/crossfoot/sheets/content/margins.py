"""The lines above and under an Excel Table."""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence
from decimal import Decimal

from crossfoot.checks.status import counted
from crossfoot.model import Status, Table
from crossfoot.selection import COLUMN_NOT_CHOSEN
from crossfoot.sheets.books.book import Style, Value
from crossfoot.sheets.content import formats
from crossfoot.sheets.content.discretion import SEE_CHECKS, page_ranges, status_line
from crossfoot.sheets.content.excel_names import writable
from crossfoot.sheets.content.sheet_content import Field, LineKind, SheetRow
from crossfoot.sheets.content.undated import undated
from crossfoot.values import vocabulary

HEAD_LINES = 4
TITLE_LINE, STATUS_LINE, ABOUT_LINE = 0, 1, 2
EXACT_DECIMALS = 6  # finer than any printed amount, and coarser than the noise of a float sum
SEPARATOR = "  ·  "


def last_data_row(table: Table) -> int:
    return max((i for i, row in enumerate(table.rows) if row.kind == "data"), default=0)


def closing_rows(table: Table) -> list[int]:
    """The rows that close the whole table, and not merely its last section."""
    end = last_data_row(table)
    earlier = {row.kind for row in table.rows[1:end]}
    kinds = {"total", "subtotal", "balance"} - (earlier & {"subtotal"})
    if sum(row.kind == "section" for row in table.rows) > 1:
        kinds &= {"total"}
    grand = {check.place.row for check in table.checks if check.sums_all_data}
    return [
        index
        for index, row in enumerate(table.rows)
        if index in grand or (index > end and row.kind in kinds)
    ]


def head_lines(table: Table, fields: Sequence[Field], source: str) -> list[SheetRow]:
    period = period_text(table.period) if table.period else _dated_header(table)
    origin = f"Source: {source}, {page_ranges(table.pages)}"
    about = [*_telling_fields(table), table.units, period, origin, _sign_convention(table)]
    status = " ".join(filter(None, (_short_verdict(table), table.review)))
    return [
        remark(table.title or source.removesuffix(".pdf"), fields, formats.TITLE),
        _status(status, table.status, fields),
        remark(SEPARATOR.join(filter(None, about)), fields, formats.REMARK),
        _opening_line(table, fields),
    ]


def remark(text: str, fields: Sequence[Field], style: Style) -> SheetRow:
    values: list[Value] = [writable(" ".join(text.splitlines())) or None]
    return SheetRow(values + [None] * (len(fields) - 1), "remark", cell_styles={0: style})


def verdict_line(verdict: str, status: Status, fields: Sequence[Field]) -> SheetRow:
    return _status(status_line(verdict, status), status, fields)


def live_sums(table: Table, fields: Sequence[Field]) -> list[SheetRow]:
    """Two lines that hold the rows to the printed grand total, with the results they will show."""
    places = [(c.place.row, c.place.column) for c in table.checks if c.sums_all_data]
    total = max((row for row, _ in places if row is not None), default=None)
    if total is None:
        return []
    printed = table.rows[total].cells
    data = [row.cells for row in table.rows if row.kind == "data"]
    sums: dict[int, float] = {}
    differences: dict[int, float] = {}
    for row, column in places:
        if (
            row == total
            and column is not None
            and isinstance(figure := printed[column].value, Decimal)
        ):
            added = sum(v for cells in data if isinstance(v := cells[column].value, Decimal))
            sums[column], differences[column] = float(added), float(added - figure)
    label = next((i for i, cell in enumerate(printed) if cell.type == "text"), 0)
    return tying_lines(label, sums, differences, fields, total)


def tying_lines(
    at: int,
    sums: dict[int, float],
    differences: dict[int, float],
    fields: Sequence[Field],
    row: int,
) -> list[SheetRow]:
    """`at` is the field for the labels, and `row` that of the printed total."""
    return [
        figures_line("sum", "Sum of the rows", at, sums, fields, row),
        figures_line("difference", "Difference", at, differences, fields, row),
    ]


def figures_line(
    kind: LineKind,
    label: str,
    at: int,
    figures: dict[int, float],
    fields: Sequence[Field],
    row: int,
) -> SheetRow:
    cells: dict[int, Value] = {at: label, **figures}
    return SheetRow(
        [cells.get(index) for index in range(len(fields))],
        kind,
        row=row,
        style=Style(italic=True, color=formats.GREY),
        cell_styles={i: Style(number_format=fields[i].number_format) for i in figures},
    )


def period_text(period: tuple[dt.date, dt.date]) -> str:
    return " to ".join(f"{day:%d %b %Y}" for day in dict.fromkeys(period))


def _status(text: str, status: Status, fields: Sequence[Field]) -> SheetRow:
    return remark(text, fields, Style(bold=True, color=formats.STATUS_COLORS[status]))


def _short_verdict(table: Table) -> str:
    """Differences are counted here, and spelled out under Checks."""
    differences = [check for check in table.checks if check.differs]
    if not differences:
        line = status_line(table.verdict, table.status)
        gap = next((c.name for c in table.checks if c.kind == "gap" and not c.passed), "")
        cause = f": {gap.lower()}" if gap else ""
        return line.replace(f"checked. {SEE_CHECKS}", f"checked{cause}. {SEE_CHECKS}")
    accepted = sum(bool(check.accepted) for check in differences)
    still_open = len(differences) - accepted
    corrected = sum(cell.corrected_from is not None for row in table.rows for cell in row.cells)
    outcomes = {
        f"{counted(still_open, 'printed figure')} differ{'s' * (still_open == 1)}": still_open,
        f"{counted(accepted, 'difference')} accepted": accepted,
        f"after {counted(corrected, 'correction')}": corrected,
    }
    records = counted(sum(row.kind == "data" for row in table.rows), "row")
    return (
        f"{records}. {', '.join(text for text, count in outcomes.items() if count)}. {SEE_CHECKS}"
    )


def _telling_fields(table: Table) -> list[str]:
    """The first of each meaning, under its printed label."""
    first = {one.meaning: one for one in reversed(table.fields)}
    return [
        f"{one.name.rstrip(': ')}: {one.text}" if one.name else one.text
        for one in table.fields
        if one.meaning not in (None, "period") and first[one.meaning] is one
    ]


def _dated_header(table: Table) -> str | None:
    """A report that has no period still says "As of 31 March" in its page header."""
    if table.title and undated(table.title) != table.title:
        return None
    headers = (line.text for line in table.dropped if line.reason == "page header")
    return next((text for text in headers if undated(text) != text), None)


def _opening_line(table: Table, fields: Sequence[Field]) -> SheetRow:
    figures = [i for i, field in enumerate(fields) if field.type == "number" and field.printed]
    balances = [
        i
        for i in figures
        if vocabulary.heading(fields[i].heading) is vocabulary.ColumnMeaning.BALANCE
    ]
    # With columns left out, the balance may be one of theirs.
    cut = any(line.reason == COLUMN_NOT_CHOSEN for line in table.dropped)
    if table.opening is None or (cut and not balances):
        return SheetRow([None] * len(fields), "remark")
    column = (balances or figures or [0])[-1]
    cells: dict[int, Value] = {0: "Opening balance", column: float(table.opening)}
    styles = {
        0: Style(bold=True),
        column: Style(bold=True, number_format=fields[column].number_format),
    }
    return SheetRow([cells.get(i) for i in range(len(fields))], "remark", cell_styles=styles)


def _sign_convention(table: Table) -> str:
    """Such as "Balance: DR is negative", for the marks that the table prints."""
    said = []
    for index, column in enumerate(table.columns):
        signs = {
            cell.style.mark: "negative" if cell.value < 0 else "positive"
            for row in (table.rows if column.convention.mark_signs else ())
            if (cell := row.cells[index]).style and cell.style.mark
            if isinstance(cell.value, Decimal) and cell.value
        }
        signs |= {
            words: "negative"
            for mark, words in (("red", "red"), ("unsigned", "a figure with no +"))
            if column.convention.mark_signs.get(mark) == -1
        }
        if signs:
            marks = ", ".join(f"{mark} is {sign}" for mark, sign in sorted(signs.items()))
            said.append(f"{column.name or f'Column {index + 1}'}: {marks}")
    return "; ".join(said)
