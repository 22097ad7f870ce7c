"""Signs that a total which does not add up is right, and was set against the wrong rows."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Container
from itertools import accumulate, takewhile

from crossfoot.checks.figure_columns import TOTAL_ROLES, FigureColumn, total_of
from crossfoot.checks.table_body import TableBody
from crossfoot.checks.totals.found_totals import Total
from crossfoot.values.vocabulary import Role

FURTHEST = 60  # lines beyond a parent's rows among which more of them are sought


def has_a_rival(body: TableBody, total: Total, index: int, totals: Container[int]) -> bool:
    """Whether other figures explain the total in this series. `totals` are the rows of all.

    In a table that starts and ends with percentages, the figures between are points, and no sums.
    """
    series = body.series[index]
    rows = [row for row in total.addends.plus if row >= 0 and series.printed[row]]
    return (
        _fits_its_neighbours(body, total, series, totals)
        or _counts_part_of_a_subtotal(body, total)
        or _has_strayed(body, total, index)
        or _fits_its_own_column(total, series, rows)
        or _lacks_its_start(body, total)
        or (not total.tied and body.series[0].is_percent and body.series[-1].is_percent)
        or _may_have_the_other_sign(body, total, index, totals)
        or (bool(rows) and _is_of_another_kind(body, total, series, rows, totals))
    )


def _fits_its_neighbours(
    body: TableBody, total: Total, series: FigureColumn, totals: Container[int]
) -> bool:
    """The lines under its heading add up to it, or for a parent, its rows and the next few."""
    printed = series.values[total.row]
    if total.rows.start > total.row:
        start = bisect_right(body.lines, total.rows.stop - 1)
        below = takewhile(lambda row: row not in totals, body.lines[start : start + FURTHEST])
        missing = printed - total_of(series.values, total.addends.plus)
        return missing in accumulate(series.values[row] for row in below)
    above = takewhile(lambda row: body.rows[row].kind != "section", reversed(total.rows))
    lines = [row for row in above if series.values[row] and row not in totals]
    return len(lines) > 1 and total_of(series.values, lines) == printed


def _counts_part_of_a_subtotal(body: TableBody, total: Total) -> bool:
    """In several columns it is off by just one line, which lies within a lower total."""
    columns = [(body.series[index].values, total.computed[index]) for index in total.off]
    added = {*total.addends.plus, *total.addends.minus}
    return len(columns) > 1 and any(
        all(abs(values[row]) == abs(values[total.row] - computed) for values, computed in columns)
        for row in total.rows
        if row not in added
    )


def _may_have_the_other_sign(
    body: TableBody, total: Total, index: int, totals: Container[int]
) -> bool:
    """A lower total, or a line of a difference, is nil wherever the sum agrees."""
    values = body.series[index].values
    missing = values[total.row] - total.computed[index]
    return bool(total.tied) and any(
        missing == -2 * sign * values[row]
        and not any(body.series[each].values[row] for each in total.tied)
        for sign, rows in ((1, total.addends.plus), (-1, total.addends.minus))
        for row in rows
        if row in totals or total.addends.minus
    )


def _fits_its_own_column(total: Total, series: FigureColumn, rows: list[int]) -> bool:
    """Groups stand in the total's column and their details in an inner one."""
    outer = [row for row in rows if series.column_at(row) == series.column_at(total.row)]
    return len(outer) > 1 and total_of(series.values, outer) == series.values[total.row]


def _lacks_its_start(body: TableBody, total: Total) -> bool:
    """A result takes away even its first line, so what it starts from is not in the table."""
    is_result = body.roles.get(total.row) is Role.RESULT
    return is_result and bool(total.tied) and total.rows.start in total.addends.minus


def _has_strayed(body: TableBody, total: Total, index: int) -> bool:
    """The missing amounts stand one column over, on rows that leave this column empty."""
    series = body.series[index]
    empty = [row for row in total.addends.plus if row >= 0 and not series.printed[row]]
    missing = series.values[total.row] - total.computed[index]
    return any(
        total_of(other.values, empty) == missing
        for other in body.series[max(index - 1, 0) : index + 2]
        if other.is_percent
    )


def _is_of_another_kind(
    body: TableBody, total: Total, series: FigureColumn, rows: list[int], totals: Container[int]
) -> bool:
    """Whether the layout denies that the figure is the foot of a list of these rows."""
    if total.tied:  # it is money under a heading of its own, and they are not
        own, theirs = series.column_at(total.row), series.column_at(rows[0])
        one, other = body.rows[total.row].cells[own].style, body.rows[rows[0]].cells[theirs].style
        return own != theirs and bool(one and other and one.currency and not other.currency)
    records = [row for row in rows if row not in totals and row not in body.keyed]
    if not body.label(total.row):  # the lack of a label does not set it apart
        return body.has_labels and not all(map(body.label, records))
    if len(rows) > 1 or not records:
        return False
    role = body.roles.get(rows[0])
    if role is Role.RESULT:  # selected results, without the lines between them
        return body.roles.get(total.row) is Role.RESULT
    # A subtotal is all that it has above it, and the charges stand beside that.
    is_beside = body.figures(rows[0]).keys() > body.figures(total.row).keys()
    return role in TOTAL_ROLES and is_beside
