"""Totals that add up, but in a way that a lost row or a lost minus sign would also produce."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from crossfoot.checks.comparisons import gap, named
from crossfoot.checks.figure_columns import TOTAL_ROLES
from crossfoot.checks.table_body import SUMMING_ROLES, TableBody
from crossfoot.checks.totals.found_totals import Total
from crossfoot.model import Check
from crossfoot.values import vocabulary
from crossfoot.values.numbers import BALANCE_ROLES

Tied = dict[int, Total]  # by row


def hollow_ties(body: TableBody, totals: Sequence[Total], data: list[int]) -> Iterator[Check]:
    tied = {total.row: total for total in totals if total.tied}
    if not tied:
        return
    records = [row for row in data if row not in body.dated and not body.is_nil(row)]
    unkeyed = [row for row in records if row not in body.keyed and not body.is_ruled_data(row)]
    hollow = {
        *_totals_over_nothing(body, tied, unkeyed),
        *_results_that_do_not_follow(body, tied, unkeyed),
        *_parents_of_nothing(body, tied, records),
        *(row for row, total in tied.items() if _reaches_over_its_heading(body, total)),
    }
    for row in sorted(hollow):
        sentence = f"{named(body, row)} looks like a total, but rows that it adds may be missing."
        yield gap(body, row, "Total without its rows", sentence)
    for row in _odd_deduction(body, tied):
        sentence = f"{named(body, row)} is taken away, but lacks the minus sign that others have."
        yield gap(body, row, "Sign in doubt", sentence)


def _totals_over_nothing(body: TableBody, tied: Tied, records: list[int]) -> Iterator[int]:
    """Records that are worded as totals, with only a heading or nil lines above them."""
    labels = {body.label(row) for row in tied}
    for row in records:
        above, role, label = body.before(row), body.roles.get(row), body.label(row)
        if body.are_parted(above, row):
            is_a_balance = role in BALANCE_ROLES and body.are_parted(row, body.after(row))
            if row and label in labels and (is_a_balance or (not label and body.has_labels)):
                yield row
        elif role in TOTAL_ROLES or (role in SUMMING_ROLES and body.closes_a_list(row)):
            while above is not None and body.rows[above].kind == "data" and body.is_nil(above):
                above = body.before(above)
                if body.are_parted(above, row):
                    yield row
                    break


def _results_that_do_not_follow(body: TableBody, tied: Tied, records: list[int]) -> Iterator[int]:
    """Records that are set as totals, right under a total that nothing carries on."""
    used = {row for total in tied.values() for row in (*total.addends.plus, *total.addends.minus)}
    for row in records:
        if row - 1 in tied and row - 1 not in used and row in used and body.is_styled(row):
            is_marked = body.roles.get(row) in SUMMING_ROLES or body.rows[row].bold
            if is_marked and body.twin(row) is None and tied[row - 1].rows.start < row:
                yield row


def _parents_of_nothing(body: TableBody, tied: Tied, records: list[int]) -> Iterator[int]:
    """Records that are set like the parents which add up, over rows that are all nil."""
    looks = [(row.indent, not row.bold) for row in body.rows]
    parents = {looks[row] for row, total in tied.items() if total.rows.start > row}
    for row in (row for row in records if looks[row] in parents and not body.is_ruled_data(row)):
        end = row + 1
        while end < len(looks) and looks[end] > looks[row] and body.rows[end].kind == "data":
            end += 1
        if end > row + 2 and all(map(body.is_nil, range(row + 1, end))):
            yield row


def _reaches_over_its_heading(body: TableBody, total: Total) -> bool:
    """Whether a heading has its total right under it, which rows further up happen to match."""
    row = total.row
    if total.rows.start > row or body.rows[row - 1].kind != "section" or body.is_nil(row):
        return False
    subject = vocabulary.subject(body.label(row))
    if subject and subject == vocabulary.subject(body.label(row - 1)):
        return body.roles.get(row) in TOTAL_ROLES
    repeats_one = len(total.addends.plus) == 1 and not total.addends.minus
    return repeats_one and body.after(row) is None and body.roles.get(row) not in BALANCE_ROLES


def _odd_deduction(body: TableBody, tied: Tied) -> list[int]:
    """The one record that is taken away, where others carry a sign and no column bears it out."""
    sums = [total for total in tied.values() if total.addends.plus]
    taken = [(t, row) for t in sums for row in t.addends.minus if row >= 0 and not body.is_nil(row)]
    if len(taken) != 1:
        return []
    [(total, row)] = taken
    columns = [body.series[index].values for index in total.tied if body.series[index].values[row]]
    if row in tied or total.row not in body.roles or len(columns) != 1 or columns[0][row] < 0:
        return []
    fellows = (
        [body.series[index].values[each] for index in other.tied]
        for other in sums
        for each in other.addends.plus[1:]
        if each not in tied
    )
    return [row] if any(any(values) and max(values) <= 0 for values in fellows) else []
