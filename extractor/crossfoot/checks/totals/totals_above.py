"""Totals that stand above their rows, and the breakdowns that are indented under a figure."""

from __future__ import annotations

from msgspec import Struct

from crossfoot.checks.addends import Addends
from crossfoot.checks.figure_columns import TOTAL_ROLES, total_of
from crossfoot.checks.table_body import SUMMING_ROLES, TableBody
from crossfoot.checks.totals.sum_search import compare, odds
from crossfoot.checks.totals.walk import Total
from crossfoot.values import vocabulary

PARTIAL_ODDS = 1000  # against chance, where only some of a head's columns add up

_TOP, _TOP_OF_SECTION = -2, -1  # indents that outrank any that is printed

Rank = tuple[int, bool]  # the lower, the higher in the outline


class Head(Struct):
    total: Total
    children: list[int]

    @property
    def is_total(self) -> bool:
        return bool(self.total.tied) or self.total.is_wrong


def heads_of(body: TableBody, lines: list[int], ignored: int | None) -> list[Head]:
    """Every line with lower-ranking lines right under it, whether or not they add up to it."""
    children: dict[int, list[int]] = {}
    ends: dict[int, int] = {}
    path: list[tuple[Rank, int]] = []
    sections = set(body.sections)
    for row in sorted([*lines, *sections]):
        rank = (body.rows[row].indent, False) if row in sections else _rank(body, row)
        while path and _closes(path[-1][0], rank, row in sections):
            ends[path.pop()[1]] = row
        if row in sections:
            continue
        if path:
            (indent, _), head = path[-1]
            children.setdefault(head, []).append(row)
            if 0 <= indent < rank[0]:  # where indents mark the parts, bold type does not
                path[-1] = (indent, True), head
        if row not in body.dated:
            path.append((rank, row))
    heads = [
        _head(body, row, below, ends.get(row, len(body.rows)), ignored)
        for row, below in children.items()
        if _may_be_details(body, below) and not body.is_ruled_data(row)
    ]
    _accuse_the_odd_one(body, heads)
    return heads


def _rank(body: TableBody, row: int) -> Rank:
    """A total with nothing above it to add must be of what follows, however it is indented."""
    if body.roles.get(row) in TOTAL_ROLES and row not in body.keyed:
        above = body.before(row)
        if above is None:
            return _TOP, False
        if body.are_parted(above, row):
            return _TOP_OF_SECTION, False
    return body.rows[row].indent, not body.rows[row].bold


def _closes(head: Rank, rank: Rank, is_section: bool) -> bool:
    if is_section:
        return head[0] >= rank[0] or head[0] == _TOP_OF_SECTION
    return head >= rank


def _may_be_details(body: TableBody, rows: list[int]) -> bool:
    """An indented total belongs to the rows above it, unless it is one of several such parts."""
    closers = [body.roles.get(row) in SUMMING_ROLES for row in rows]
    if all(closers):
        return len(rows) > 1
    return body.roles.get(rows[-1]) not in TOTAL_ROLES


def _head(body: TableBody, row: int, children: list[int], end: int, ignored: int | None) -> Head:
    series = body.series
    target = {index: value for index, value in body.figures(row).items() if index != ignored}
    computed = [total_of(each.values, children) for each in series]
    tied, off = compare(series, target, computed, len(children))
    wrong = [index for index in off if not series[index].is_rate]
    chance = 1.0
    for index in tied:
        chance *= odds(series[index], target[index], computed[index], len(children))
    proves = any(target[i] and not series[i].is_rate for i in tied) or not any(
        each.values[line] for each in series for line in (row, *children)
    )
    if not proves or len(wrong) > 1 or (wrong and chance < PARTIAL_ODDS):
        tied, off = [], list(target)
    total = Total(row, range(row + 1, end), computed, tied, off, Addends(children))
    is_bare_total = _rank(body, row)[0] < 0 and not vocabulary.subject(body.label(row))
    total.is_wrong = is_bare_total and not tied
    return Head(total, children)


def _accuse_the_odd_one(body: TableBody, heads: list[Head]) -> None:
    """Where several heads add up and just one does not, that one is wrong."""
    failed = [head for head in heads if not head.total.tied]
    proved = [head for head in heads if head.total.tied and len(head.children) > 1]
    if len(failed) == 1 and len(proved) > 1 and len(body.series) == 1:
        failed[0].total.is_wrong = True
