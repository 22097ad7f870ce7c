"""Signs that something was lost or misread, where no total would show it."""

from __future__ import annotations

import datetime as dt
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from crossfoot.checks.comparisons import gap, named, shortened
from crossfoot.checks.figure_columns import TOTAL_ROLES, FigureColumn, total_of
from crossfoot.checks.status import counted
from crossfoot.checks.table_body import TableBody
from crossfoot.checks.totals.found_totals import Total
from crossfoot.checks.totals.subsets import Groups
from crossfoot.model import Check, Facts, Place, Table
from crossfoot.values import Shape, day_of, shape, vocabulary
from crossfoot.values.column_types import is_placeholder
from crossfoot.values.counts import printed_count

LONGEST_ROW = 120  # characters
ALMOST_ALWAYS = 0.95  # a column so often filled should be filled in every record
MOSTLY_INSIDE = 0.8  # dates of maturity or of old invoices are not meant to lie in the period
RARELY = 0.02  # so few rows with both a debit and a credit are suspect
COUNT_CLOSE = 0.2  # a count further from the number of rows is a count of something else


def overview(table: Table) -> Iterator[Check]:
    """What to compare with the PDF by eye."""
    data = [index for index, row in enumerate(table.rows) if row.kind == "data"]
    if not data:
        return
    per_page = Counter(table.rows[index].page for index in data)
    listed = ", ".join(f"page {page}: {per_page[page]:,}" for page in table.pages)
    yield Check("Rows per page", True, f"{counted(len(data), 'row')}; {listed}.")
    for name, index in (("First row", data[0]), ("Last row", data[-1])):
        row = table.rows[index]
        text = shortened(" | ".join(cell.text for cell in row.cells if cell.text), LONGEST_ROW)
        yield Check(name, True, f"Page {row.page}: {text}", place=Place(index), page=row.page)


def odd_cells(body: TableBody) -> Iterator[Check]:
    """Empty cells where the other records have a value, stray text, and dates out of the period."""
    table = body.table
    data = [(index, row.cells) for index, row in enumerate(body.rows) if row.kind == "data"]
    for index, column in enumerate(table.columns):
        name = " ".join(column.name.split()) or f"Column {index + 1}"
        kind = column.type
        odd = [(row, cells[index]) for row, cells in data if cells[index].type != kind]
        empty = [row for row, cell in odd if not cell.text]
        if len(empty) <= (1 - ALMOST_ALWAYS) * len(data):
            yield from _notes(body, "Empty cell", index, empty, f"{name} is empty")
        texts = [row for row, cell in odd if cell.text and not is_placeholder(cell.text)]
        if column.type != "text":
            yield from _notes(body, "Text among figures", index, texts, f"{name} holds text")
        if table.period and index in body.date_columns[:1]:
            start, end = table.period
            days = [(r, day) for r, cells in data if isinstance(day := cells[index].value, dt.date)]
            outside = [row for row, day in days if not start <= day_of(day) <= end]
            if len(outside) <= (1 - MOSTLY_INSIDE) * len(days):
                fault = f"{name} lies outside {start:%d %b %Y} to {end:%d %b %Y}"
                yield from _notes(body, "Date outside the period", index, outside, fault)
        if column.doubt:
            yield Check(f"Reading of {name}", False, column.doubt, place=Place(None, index))


def unread_figures(body: TableBody, summed: Collection[FigureColumn]) -> Iterator[Check]:
    """Figures that no sum took in: those left as text, and a record's only amount gone astray."""
    places = [
        (row, series.column_at(row))
        for series in summed
        for row in series.garbled
        if body.rows[row].kind != "section"
    ]
    places += [
        (row, index)
        for row in body.keyed.difference(body.lines)
        for index, cell in enumerate(body.rows[row].cells)
        if cell.type == "text"
        and index not in body.code_columns
        and shape(cell.text) is Shape.AMOUNT
    ]
    for row, index in sorted(places):
        sentence = f'"{body.rows[row].cells[index].text}" was not read as an amount.'
        yield gap(body, row, "Figure not read", sentence, index)


def merged_rows(body: TableBody, data: Sequence[int]) -> Iterator[Check]:
    """Two rows run together may leave every total right, so they are sought by their looks."""
    columns = [*body.date_columns, *(index for series in body.series for index in series.columns)]
    suspects = [
        row
        for column in columns
        for row in data
        if (cell := body.rows[row].cells[column]).type == "text" and _holds_two_values(cell.text)
    ]
    if len(body.amounts) > 1:
        debits, credits = (series.values for series in body.amounts)
        both = [row for row in data if debits[row] and credits[row]]
        if len(both) < len(data) and len(both) <= max(RARELY * len(data), 1):
            suspects += both
    for row in sorted(set(suspects)):
        yield gap(body, row, "Rows run together", f"{named(body, row)} looks like two rows in one.")


def _holds_two_values(text: str) -> bool:
    words = text.split()
    halves = (" ".join(words[: len(words) // 2]), " ".join(words[len(words) // 2 :]))
    return all(shape(half) in (Shape.DATE, Shape.AMOUNT) for half in halves)


def _notes(body: TableBody, name: str, column: int, rows: list[int], fault: str) -> Iterator[Check]:
    for row in rows[:1]:
        others = f", and in {counted(len(rows) - 1, 'more row')}" if rows[1:] else ""
        page = body.rows[row].page
        detail = f"Page {page}: {fault} at {named(body, row)}{others}."
        yield Check(name, False, detail, place=Place(row, column), page=page)


def record_counts(
    body: TableBody, groups: Groups, facts: Facts, is_partial: bool
) -> Iterator[Check]:
    """The counts printed around the table or in its last rows."""
    rows = body.rows
    last = [row for row in range(max(len(rows) - 4, 0), len(rows)) if rows[row].kind == "total"]
    own = (printed_count(body.label(row), rows[row].page) for row in last)
    counts = [*facts.counts, *filter(None, own)]
    records = len(groups.data)
    possible = groups.counts() if counts and body.is_listing else None
    for count in counts if possible else ():
        detail = f'Page {count.page}: the report prints "{count.text}"'
        if possible and count.count in possible:
            yield Check("Count", True, f"{detail}, which agrees.", "count", page=count.page)
        elif (
            not is_partial
            and abs(count.count - records) <= max(COUNT_CLOSE * records, 1)
            and sum(other.count for other in counts) != records
        ):
            detail += f" but the table has {counted(records, 'row')}."
            yield Check("Count", False, detail, "count", page=count.page)


def group_counts(body: TableBody, totals: Sequence[Total]) -> Iterator[Check]:
    """The counts in subtotals such as "11 items totalling", where nearly all the others agree."""
    counts = [
        (total.row, count, sum(body.rows[line].kind == "data" for line in total.rows))
        for total in (totals if body.is_listing else ())
        if total.tied and (row := body.rows[total.row]).kind == "subtotal"
        if (count := printed_count(body.label(total.row), row.page))
    ]
    wrong = [(index, count, rows) for index, count, rows in counts if count.count != rows]
    if len(wrong) <= 1 + RARELY * len(counts) < len(counts) - 1:
        for index, count, rows in wrong:
            detail = f'Page {count.page}: the report prints "{count.text}" but the group has '
            detail += f"{counted(rows, 'row')}."
            yield Check("Count", False, detail, "count", Place(index), count.page)


def left_over(table: Table) -> Iterator[Check]:
    for first in table.left_over[:1]:
        more = len(table.left_over) - 1
        figures = f'"{first.text}"' + (f" and {counted(more, 'more figure')}" if more else "")
        detail = f"Page {first.page}: {figures} may belong to the table but went into no cell."
        yield Check("Figures left over", False, detail, "gap", page=first.page)


def unproved_rows(body: TableBody, rows: Sequence[int]) -> Iterator[Check]:
    if rows:
        more = f" or {counted(len(rows) - 1, 'more row')}" if len(rows) > 1 else ""
        sentence = f"no printed total or balance covers {named(body, rows[0])}{more}."
        yield gap(body, rows[0], "Rows not covered", sentence)


def unproved_line_totals(
    body: TableBody, summed: Collection[FigureColumn], data: Sequence[int]
) -> Iterator[Check]:
    """An invoice's net and tax may add up while the column that the buyer pays does not."""
    for series in body.amounts if body.is_priced and data else ():
        if series not in summed and vocabulary.role(series.name) in TOTAL_ROLES:
            total = total_of(series.values, data)
            below = [row for row in body.lines if row > data[-1]]
            if below and not any(total in body.figures(row).values() for row in below):
                sentence = f"{series.name} adds up to {series.show(total)}, which no total prints."
                yield gap(body, below[-1], "Column not covered", sentence)


def double_entry(body: TableBody, data: Sequence[int]) -> Iterator[Check]:
    """Books should balance, but the status says only whether we read what is printed."""
    if len(body.amounts) == 2 and vocabulary.says("double_entry", body.amounts[0].name):
        debit, credit = body.amounts
        left, right = (abs(total_of(s.values, data)) for s in body.amounts)
        detail = (
            f"{debit.name} adds up to {debit.show(left)} and {credit.name} to {credit.show(right)}."
        )
        yield Check("Debits equal credits", left == right, detail)
