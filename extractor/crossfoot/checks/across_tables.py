"""What a document's tables show of one another: that they are parts of one, or that they agree."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise

from crossfoot.checks.comparisons import named
from crossfoot.checks.figure_columns import TOTAL_ROLES, ZERO, is_rare, total_of
from crossfoot.checks.table_body import TableBody
from crossfoot.model import Check, Facts, Place, Stated
from crossfoot.values import vocabulary
from crossfoot.values.vocabulary import Role

FEWEST_SHARED_ROWS = 4
LONGEST_STATEMENT = 200  # lines

Finding = tuple[TableBody, Check]


def fragments(bodies: Sequence[TableBody], facts: Sequence[Facts]) -> Iterator[Finding]:
    """A part of a report is never tied, however well it adds up."""
    for upper, lower in pairwise(bodies):
        if _continues_sideways(upper, lower):
            yield from _parts((upper, lower), "holds more columns of the same rows")
        elif _is_the_same_list(upper, lower):
            yield from _parts((upper, lower), "looks like another part of the same list")
    lists = [body for body in bodies if body.dated and body.amounts and body.table.closing is None]
    if len(lists) > 1:
        # Each table's facts lack its own rows, so two of them have those of every table.
        figures = [*facts[0].elsewhere, *facts[-1].elsewhere]
        figures += [stated for each in facts for stated in each.figures]
        for parts in _lists_of_one_account(lists, figures):
            yield from _parts(parts, "lists other movements of the same account")


def _parts(parts: Sequence[TableBody], relation: str) -> Iterator[Finding]:
    for body in parts:
        other = next(part for part in parts if part is not body)
        page = other.table.pages[0]
        detail = f"This is only a part of the report: a table on page {page} {relation}."
        yield body, Check("Part of a report", False, detail, "gap", page=page)


def _continues_sideways(left: TableBody, right: TableBody) -> bool:
    """The next page has as many lines, with no labels or the same ones under other headings."""
    one, other = left.table, right.table
    if len(left.lines) != len(right.lines) or len(left.lines) < FEWEST_SHARED_ROWS:
        return False
    labels = [[body.label(line) for line in body.lines] for body in (left, right)]
    is_relabelled = (
        labels[0] == labels[1]
        and other.title in (None, one.title)
        and not _heading_words(left)
        & _heading_words(right)  # as the same form for another period has
    )
    return other.pages[0] == one.pages[-1] + 1 and (is_relabelled or not any(labels[1]))


def _heading_words(body: TableBody) -> set[str]:
    return {
        word for s in body.series for word in vocabulary.plain(s.name).split() if word.isalpha()
    }


def _is_the_same_list(upper: TableBody, lower: TableBody) -> bool:
    """Dated records under the same headings, of no other account and with no balances."""
    one, other = upper.table, lower.table
    names = [[vocabulary.plain(column.name) for column in t.columns] for t in (one, other)]
    keys = [
        {(f.meaning, f.value) for f in table.fields if f.meaning in ("account", "number")}
        for table in (one, other)
    ]
    return (
        names[0] == names[1]
        and sum(map(bool, names[0])) > 2
        and all(body.is_listing and body.dated and not body.is_priced for body in (upper, lower))
        and (one.closing, other.opening) == (None, None)
        and one.period == other.period
        and not (all(keys) and keys[0] != keys[1])
        and not any(
            role is Role.GRAND_TOTAL for row, role in upper.roles.items() if row not in upper.keyed
        )
    )


def _lists_of_one_account(
    lists: Sequence[TableBody], figures: Sequence[Stated]
) -> Iterator[list[TableBody]]:
    """The lists whose sums are lines of one summary, between its opening and closing balances."""
    by_sum: dict[Decimal, TableBody] = {}
    for body in lists:
        by_sum[abs(total_of(body.amounts[-1].values, body.data_lines()))] = body
    by_sum.pop(ZERO, None)
    mark = lists[0].amounts[-1].decimal_mark
    by_page: dict[int, set[Stated]] = defaultdict(set)
    for stated in figures:
        by_page[stated.page].add(stated)
    for summary in by_page.values():
        roles = {vocabulary.role(stated.label) for stated in summary}
        if Role.OPENING in roles and Role.CLOSING in roles:
            lines = (s for s in summary if not _is_a_lists_total(s, lists))
            found = {by_sum[size] for s in lines if (size := abs(s.value(mark))) in by_sum}
            if len(found) > 1:
                yield sorted(found, key=lambda body: body.table.pages)


def _is_a_lists_total(stated: Stated, lists: Sequence[TableBody]) -> bool:
    """A list's own total on the summary's page is no line of the summary."""
    return vocabulary.role(stated.label) in TOTAL_ROLES and any(
        stated.page in body.table.pages for body in lists
    )


def agreements(bodies: Sequence[TableBody]) -> Iterator[Finding]:
    """Net income and closing cash, where another statement prints the same figure.

    Statements rightly differ in these, as by restricted cash or minority interests. So agreement is
    noted, and disagreement is not.
    """
    printed: dict[Decimal, list[tuple[TableBody, int, int]]] = defaultdict(list)
    statements = [b for b in bodies if not b.is_listing and len(b.lines) <= LONGEST_STATEMENT]
    for body in statements if len(statements) > 1 else ():
        for row in body.lines:
            if _is_carried_between_statements(body, row):
                for index, value in body.figures(row).items():
                    if is_rare(value):
                        printed[value].append((body, row, index))
    told: set[tuple[int, int]] = set()
    for value, places in printed.items():
        for body, row, index in places:
            other, other_row, _ = next((p for p in places if p[0] is not body), places[0])
            if other is body or (id(body), row) in told:
                continue
            told.add((id(body), row))
            series, page = body.series[index], body.rows[row].page
            detail = (
                f"Page {page}: {series.show(value)} at {named(body, row)} agrees with "
                f"{named(other, other_row)} on page {other.rows[other_row].page}."
            )
            place = Place(row, series.column_at(row))
            yield body, Check("Against another statement", True, detail, "across", place, page)


def _is_carried_between_statements(body: TableBody, row: int) -> bool:
    label = body.label(row)
    return vocabulary.says("bottom_line", label) or (
        vocabulary.says("cash", label) and body.roles.get(row) in (None, Role.CLOSING)
    )
