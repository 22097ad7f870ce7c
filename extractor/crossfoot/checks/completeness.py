"""Signs that something was lost or misread, where no total would show it."""

from __future__ import annotations

import datetime as dt
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from crossfoot.checks.comparisons import gap, named, shortened
from crossfoot.checks.figure_columns import FigureColumn, total_of
from crossfoot.checks.status import counted
from crossfoot.checks.table_body import TableBody
from crossfoot.checks.totals.subsets import Groups
from crossfoot.model import Check, Facts, Place, Table
from crossfoot.values import Shape, shape, vocabulary
from crossfoot.values.column_types import is_placeholder
from crossfoot.values.counts import printed_count
from crossfoot.values.vocabulary import Role

MOST_LISTED = 20  # notes of one kind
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
            outside = [row for row, day in days if not start <= day <= end]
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
    for row, index in sorted(places)[:MOST_LISTED]:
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
    for row in sorted(set(suspects))[:MOST_LISTED]:
        yield gap(body, row, "Rows run together", f"{named(body, row)} looks like two rows in one.")


def _holds_two_values(text: str) -> bool:
    words = text.split()
    halves = (" ".join(words[: len(words) // 2]), " ".join(words[len(words) // 2 :]))
    return all(shape(half) in (Shape.DATE, Shape.AMOUNT) for half in halves)


def _notes(body: TableBody, name: str, column: int, rows: list[int], fault: str) -> Iterator[Check]:
    for position, row in enumerate(rows[:MOST_LISTED], 1):
        more = len(rows) - MOST_LISTED if position == MOST_LISTED else 0
        others = f", and in {counted(more, 'more row')}" if more > 0 else ""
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


def missing_pages(
    table: Table, facts: Facts, unread: Collection[int], page_count: int | None, is_closed: bool
) -> Iterator[Check]:
    """`is_closed` says that the table's own figures would show a loss at either end."""
    pages = table.pages
    for page in sorted(unread):
        if pages and pages[0] - 1 <= page <= pages[-1] + 1:
            detail = f"Page {page} could not be read, and may hold some of the rows."
            yield Check("Missing page", False, detail, "gap", page=page)
    numbered = sorted((page, n) for page, n in facts.page_numbers.items() if page in pages)
    for (page, (first_n, of)), (next_page, (next_n, next_of)) in pairwise(numbered):
        n = facts.second_numbers.get(page, first_n)
        if of == next_of and next_n - n > next_page - page:
            detail = (
                f"The report's page {n} is followed by its page {next_n}, so a page is missing."
            )
            yield Check("Missing page", False, detail, "gap", page=next_page)
    if numbered and page_count:
        (first, (start, _)), (last, (end, of)) = numbered[0], numbered[-1]
        end = facts.second_numbers.get(last, end)
        lacks = [f"starts at its page {start}"] if of and first == 1 < start else []
        lacks += (
            [f"ends at its page {end} of {of}"] if of and last == page_count and end < of else []
        )
        for lack in lacks:
            detail = f"The PDF {lack}, so a page is missing."
            yield Check("Missing page", False, detail, "note" if is_closed else "gap")


def left_over(table: Table) -> Iterator[Check]:
    for first in table.left_over[:1]:
        more = len(table.left_over) - 1
        figures = f'"{first.text}"' + (f" and {counted(more, 'more figure')}" if more else "")
        detail = f"Page {first.page}: {figures} may belong to the table but went into no cell."
        yield Check("Figures left over", False, detail, "gap", page=first.page)


def loose_ends(body: TableBody, facts: Facts, page_count: int) -> Iterator[Check]:
    """A line carried to or from a page outside the table, unless a box shows it to be the end."""
    ends = (
        (body.lines[0], 1, Role.OPENING, "from an earlier"),
        (body.lines[-1], page_count, Role.CLOSING, "to a later"),
    )
    for row, outermost, role, direction in ends:
        if body.roles.get(row) is not Role.FORWARD or body.rows[row].kind == "data":
            continue
        mark = body.series[-1].decimal_mark
        stated = {abs(s.value(mark)) for s in facts.figures if vocabulary.role(s.label) is role}
        if body.rows[row].page != outermost and stated.isdisjoint(
            map(abs, body.figures(row).values())
        ):
            sentence = f"{named(body, row)} shows that the table runs on {direction} page."
            yield gap(body, row, "Table continues", sentence)


def open_end(checks: Sequence[Check]) -> list[Check]:
    """For a listing that other pages may continue. Its proofs then hold only as far as it goes."""
    is_proved = any(check.passed and check.kind in ("total", "balance") for check in checks)
    detail = "No closing balance or total shows that the table does not run on to another page."
    return [Check("Table continues", False, detail, "gap")] if is_proved else []


def unproved_rows(body: TableBody, rows: Sequence[int]) -> Iterator[Check]:
    if rows:
        more = f" or {counted(len(rows) - 1, 'more row')}" if len(rows) > 1 else ""
        sentence = f"no printed total or balance covers {named(body, rows[0])}{more}."
        yield gap(body, rows[0], "Rows not covered", sentence)


def double_entry(body: TableBody, data: Sequence[int]) -> Iterator[Check]:
    """Books should balance, but the status says only whether we read what is printed."""
    if len(body.amounts) == 2 and vocabulary.says("double_entry", body.amounts[0].name):
        debit, credit = body.amounts
        left, right = (abs(total_of(s.values, data)) for s in body.amounts)
        detail = (
            f"{debit.name} adds up to {debit.show(left)} and {credit.name} to {credit.show(right)}."
        )
        yield Check("Debits equal credits", left == right, detail)
