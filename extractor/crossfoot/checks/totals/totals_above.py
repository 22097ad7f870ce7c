"""Totals that stand above their rows, and the breakdowns that are indented under a figure.

Which rows belong to which is told by indents and bold type, by account codes, or by adding up.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal

from msgspec import Struct

from crossfoot.checks.addends import Addends
from crossfoot.checks.figure_columns import TOTAL_ROLES, ZERO, total_of
from crossfoot.checks.table_body import SUMMING_ROLES, TableBody
from crossfoot.checks.totals.chance import compare, odds_of
from crossfoot.checks.totals.found_totals import Total
from crossfoot.values import vocabulary
from crossfoot.values.numbers import BALANCE_ROLES

PARTIAL_ODDS = 1000  # against chance, where only some of a head's columns add up
UNMARKED_ODDS = 1e5  # where nothing but the sum shows a row to be a head
MOSTLY = 0.7  # of the parent accounts must add up, or the codes are no hierarchy
SOME = Decimal("0.2")  # of a head's figure must be in its rows, if they are to be all its parts
NEARLY_TWICE = Decimal("1.9")  # its figure: the rows were counted at two levels
RARELY_WRONG = 10  # heads that add up for each one that may be called wrong

_TOP, _TOP_OF_SECTION = -2, -1  # indents that outrank any that is printed
_CODE = re.compile(r"\W*(\d+(?:[.\-]\d+)*)(?!\w)")

Rank = tuple[int, bool]  # the lower, the higher in the outline


class Head(Struct):
    total: Total
    children: list[int]

    @property
    def is_total(self) -> bool:
        return bool(self.total.tied) or self.total.is_wrong

    @property
    def is_emptied(self) -> bool:
        """Whether it has a figure, while its several rows are all nil."""
        return len(self.children) > 1 and not (self.is_total or any(self.total.computed))


def outlines_of(
    body: TableBody, lines: list[int], ignored: int | None, is_whole: bool
) -> Iterator[list[Head]]:
    """Each way in which the table may be an outline. Only looks count if it `is_whole` without."""
    if body.dated.issuperset(lines):
        return
    heads = _by_looks(body, lines, ignored)
    borne_out = _borne_out(heads)
    ways = [borne_out, heads if len(heads) > len(borne_out) else []]
    if not is_whole:
        ways += [_by_codes(body, lines, ignored), _by_sums(body, lines, ignored)]
    for way in ways:
        heads = [head for head in way if not body.is_ruled_data(head.total.row)]
        # Equal amounts often follow one another, so heads of one row each show nothing.
        if any(len(head.children) > 1 or head.total.row in body.roles for head in heads):
            yield heads


def _borne_out(heads: list[Head]) -> list[Head]:
    """The heads that add up, any others among their rows, and any whose rows are all nil."""
    chosen, end = [], 0
    is_an_outline = sum(head.is_total for head in heads) > len(heads) / 2
    for head in sorted(heads, key=lambda head: head.total.row):
        if head.is_total or head.total.row < end or (is_an_outline and head.is_emptied):
            chosen.append(head)
            end = max(end, head.total.rows.stop)
    return chosen


def _by_looks(body: TableBody, lines: list[int], ignored: int | None) -> list[Head]:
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
        if _may_be_details(body, below)
    ]
    _accuse_the_odd_ones(body, heads)
    return heads


def _rank(body: TableBody, row: int) -> Rank:
    """A total with nothing above it to add must be of what follows, however it is indented."""
    if body.roles.get(row) in TOTAL_ROLES and row not in body.keyed:
        above, below = body.before(row), body.after(row)
        has_parts = below is not None and body.rows[below].indent > body.rows[row].indent
        if above is None and not (has_parts and vocabulary.subject(body.label(row))):
            return _TOP, False
        if above is not None and body.are_parted(above, row):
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


def _by_codes(body: TableBody, lines: list[int], ignored: int | None) -> list[Head]:
    """Parent accounts: 1.2.0 heads 1.2.1 and 1.2.2, and 4100 heads 4110."""
    children: dict[int, list[int]] = {}
    ends: dict[int, int] = {}
    path: list[tuple[list[str], int]] = []
    for row in lines:
        stem = [] if row in body.dated else _stem(body.rows[row].cells[0].text)
        while path and not (len(stem) > len(top := path[-1][0]) and stem[: len(top)] == top):
            ends[path.pop()[1]] = row
        if path:
            children.setdefault(path[-1][1], []).append(row)
        if stem:
            path.append((stem, row))
    heads = [
        _head(body, row, below, ends.get(row, len(body.rows)), ignored)
        for row, below in children.items()
    ]
    proved = [head for head in heads if head.total.tied]
    if len(proved) < MOSTLY * len(heads) or sum(len(head.children) > 1 for head in proved) < 2:
        return []
    _accuse_the_odd_ones(body, heads)
    return [head for head in heads if head.is_total]


def _stem(text: str) -> list[str]:
    """The levels of the code with which a text starts, without the noughts that pad it."""
    found = _CODE.match(text)
    levels = re.split(r"[.\-]", found[1]) if found else []
    levels = list(levels[0]) if len(levels) == 1 else levels
    while levels and not int(levels[-1]):
        levels.pop()
    return levels


def _by_sums(body: TableBody, lines: list[int], ignored: int | None) -> list[Head]:
    """From the foot upwards, each line that is exactly the sum of the lines that follow it."""
    added = [s for index, s in enumerate(body.series) if index != ignored and not s.is_rate]
    heads: list[Head] = []
    items: list[tuple[int, int]] = []  # each row, and the end of the rows that it stands for
    running = [ZERO]
    positions: dict[Decimal, list[int]] = {ZERO: [0]}
    for row in reversed(lines) if added else ():
        value, end = added[-1].values[row], row + 1
        starts = positions.get(running[-1] - value) if value and row not in body.dated else None
        if starts:
            start = starts[-1]
            head = _head(body, row, [r for r, _ in items[start:]][::-1], items[start][1], ignored)
            if _is_beyond_chance(body, head):
                heads.append(head)
                end = head.total.rows.stop
                for passed in running[start + 1 :]:
                    positions[passed].pop()
                del items[start:], running[start + 1 :]
        items.append((row, end))
        running.append(running[-1] + value)
        positions.setdefault(running[-1], []).append(len(items))
    return heads


def _is_beyond_chance(body: TableBody, head: Head) -> bool:
    total, first = head.total, head.children[0]
    if any(not body.series[index].is_rate for index in total.off):
        return False
    blank = (i for i, s in enumerate(body.series) if not (s.printed[total.row] or s.is_rate))
    if any(total.computed[index] for index in blank):
        return False
    amounts = [row for row in head.children if not body.is_nil(row)]
    if len(amounts) == 1 and body.are_parted(total.row, amounts[0]):
        return False  # the same amount under another heading, as with instalments
    is_marked = _rank(body, total.row) < _rank(body, first)
    if not is_marked and (len(head.children) == 1 or total.row in body.roles):
        return False
    if body.roles.get(head.children[-1]) in SUMMING_ROLES | BALANCE_ROLES:
        return False
    chance = odds_of(body.series, body.figures(total.row), total.computed, total.tied, 2)
    return chance >= (PARTIAL_ODDS if is_marked else UNMARKED_ODDS)


def _head(body: TableBody, row: int, children: list[int], end: int, ignored: int | None) -> Head:
    series = body.series
    target = {index: value for index, value in body.figures(row).items() if index != ignored}
    computed = [total_of(each.values, children) for each in series]
    tied, off = compare(series, target, computed, len(children))
    wrong = [index for index in off if not series[index].is_rate]
    telling = [index for index in tied if target[index] and not series[index].is_rate]
    proves = telling or not any(each.values[line] for each in series for line in (row, *children))
    chance = odds_of(series, target, computed, tied, len(children))
    if not proves or len(wrong) > max(len(telling), 1) or (wrong and chance < PARTIAL_ODDS):
        tied, off = [], list(target)
    total = Total(row, range(row + 1, end), computed, tied, off, Addends(children))
    is_bare_total = not tied and _rank(body, row)[0] < 0 and not vocabulary.subject(body.label(row))
    total.is_wrong = is_bare_total
    return Head(total, children)


def _accuse_the_odd_ones(body: TableBody, heads: list[Head]) -> None:
    """Where several heads add up and hardly any do not, those are wrong, if they come near."""
    failed = [head for head in heads if not head.total.tied]
    proved = sum(bool(head.total.tied) and len(head.children) > 1 for head in heads)
    if proved > 1 and len(failed) <= max(proved / RARELY_WRONG, 1):
        for total in (head.total for head in failed):
            pairs = [(total.computed[i], body.series[i].values[total.row]) for i in total.off]
            near = sum(
                SOME * abs(printed) <= abs(computed) < NEARLY_TWICE * abs(printed)
                for computed, printed in pairs
            )
            total.is_wrong |= 2 * near > len(pairs)
