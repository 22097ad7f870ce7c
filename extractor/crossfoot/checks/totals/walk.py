"""Walks down a table, settling which rows are totals and of what."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence
from operator import add

from msgspec import Struct

from crossfoot.checks.addends import Addends
from crossfoot.checks.figure_columns import TOTAL_ROLES
from crossfoot.checks.table_body import TableBody
from crossfoot.checks.totals.claims import Claim, Strength
from crossfoot.checks.totals.stack import Option, Stack, Sum, Vector
from crossfoot.checks.totals.sum_search import Match, Search, compare, may_match
from crossfoot.values import vocabulary
from crossfoot.values.vocabulary import Role

MOST_DOUBTS = 60  # beyond so many the table will not tie, and cleverness only costs time


class Total(Struct):
    """A row that is, or says that it is, the sum of others."""

    row: int
    rows: range  # the stretch of the table that it covers
    computed: Vector
    tied: list[int]  # indices of series
    off: list[int]
    addends: Addends
    is_difference: bool = False
    source: int | None = None  # the series that it adds, if it is printed under another
    is_wrong: bool = False  # it ties nowhere, and there is good reason to think that it should


class Doubt(Struct):
    """A row that looks like a total and matches nothing. Later totals may show what it is."""

    total: Total
    claim: Claim
    is_close: bool
    follows_total: bool
    agrees: bool  # with a sum too slight or too round to prove anything
    is_left_out: bool = False  # a later total did not count it as a record


class Walk:
    """One pass over `lines`. It changes nothing, so that another reading can be tried."""

    def __init__(
        self,
        body: TableBody,
        lines: list[int],
        claims: Mapping[int, Claim],
        *,
        optional: Mapping[int, Vector],
        adjustments: Collection[int],
        ignored: int | None,
        proved: Collection[int] = (),
    ) -> None:
        """`optional` has, by row, the balances that a total may include; row -1 is above the table.

        `ignored` is the series of the running balance, and `proved` the totals of rows below them.
        """
        self.body = body
        self.totals: list[Total] = []
        self._doubts: dict[int, Doubt] = {}
        self._stack = stack = Stack(body.series)
        self._ignored, self._proved = ignored, proved
        stack.either_sign.update(adjustments)
        sections = set(body.sections)
        pushed = 0
        for row in sorted({*claims.keys() & lines, *optional, *adjustments, *sections}):
            position = bisect_left(lines, row)
            stack.push(lines[pushed:position])
            is_line = lines[position : position + 1] == [row]
            pushed = position + is_line
            if row in sections:
                stack.anchor()
            elif is_line and row in claims and self._settle(row, claims[row]):
                pass
            elif row in adjustments:
                self._push_in_doubt(row)
            elif row in optional:
                stack.options.append(
                    Option("include", row, len(stack), optional[row], Addends([row]))
                )
            else:
                stack.push([row])
        self.unsettled = self._judge_doubts()
        self.totals.sort(key=lambda total: total.row)

    def _settle(self, row: int, claim: Claim) -> bool:
        """Deal with a row that may be a total. False if it is an ordinary one."""
        if claim.strength is Strength.FAINT and not may_match(self.body, self._stack, row):
            return False
        is_brief = len(self._doubts) > MOST_DOUBTS
        search = Search(self.body, self._stack, row, claim, self._ignored, is_brief)
        is_proved = row in self._proved
        if not search.target or (is_proved and claim.strength < Strength.WORDED):
            return False
        if match := search.best():
            self._accept(search, match)
        elif claim.strength >= Strength.WORDED and (displaced := search.displaced()):
            self._accept_displaced(search, *displaced)
        elif is_proved or row in self._stack.either_sign:
            return False
        elif claim.strength is Strength.FIRM and not any(search.target.values()):
            return self._accept_empty(search)
        elif claim.strength >= Strength.WORDED:
            self._doubt(search)
        else:
            return False
        return True

    def _accept(self, search: Search, match: Match) -> None:
        stack, row, found = self._stack, search.row, match.sum
        total = self._total(row, found, match.tied, match.off)
        self.totals.append(total)
        taken = {option.row for option in found.options}
        for option in reversed(stack.options):
            if option.row < stack.firsts[found.start]:
                break
            if doubt := self._doubts.get(option.row):
                doubt.is_left_out |= option.row in taken
                if option.row not in taken and self._is_a_record(doubt, found):
                    del self._doubts[option.row]
        values = [search.target.get(index, value) for index, value in enumerate(found.values)]
        stack.collapse(found.start, row, values)
        if any(index in search.decisive for index in match.off):
            change = [
                computed - value for computed, value in zip(found.values, values, strict=True)
            ]
            addends = total.addends + Addends(minus=[row])
            stack.options.append(Option("replace", row, found.start, change, addends))

    def _accept_displaced(self, search: Search, found: Sum, source: int) -> None:
        """The rows stay on the stack, since the total of this column may be still to come."""
        total = self._total(search.row, found, list(search.target), [])
        total.source = source
        self.totals.append(total)
        self._stack.anchor()
        self._push_in_doubt(search.row)

    def _is_a_record(self, doubt: Doubt, later: Sum) -> bool:
        """Whether a later total counted the row among its fellows, and so showed it to be one."""
        body, row = self.body, doubt.total.row
        if doubt.claim.strength is Strength.FIRM:
            return False
        if body.are_parted(body.before(row), row):
            # "Total revenue" may open a summary. "Total for Cash" has lost its rows.
            return bool(vocabulary.subject(" ".join(body.label(row).split()[:2])))
        return self._stack.firsts[later.start] < row

    def _accept_empty(self, search: Search) -> bool:
        """A nil total under a heading with no rows."""
        row, stack = search.row, self._stack
        if not self.body.are_parted(self.body.before(row), row):
            self._doubt(search)
        else:
            self.totals.append(
                Total(row, range(row, row), stack.between(len(stack)), [], [], Addends())
            )
            stack.collapse(len(stack), row, stack.between(len(stack)))
        return True

    def _doubt(self, search: Search) -> None:
        row, stack = search.row, self._stack
        meant, is_close = search.nearest()
        _, off = compare(self.body.series, search.target, meant.values, len(stack) - meant.start)
        total = self._total(row, meant, [], off or list(search.target))
        follows_total = bool(stack) and (stack.heights[-1] > 0 or stack.rows[-1] in self._doubts)
        self._doubts[row] = Doubt(total, search.claim, is_close, follows_total, agrees=not off)
        self._push_in_doubt(
            row, [option for option in meant.options if option.meaning == "include"]
        )
        change = [-value for value in meant.values]
        stack.options.append(Option("replace", row, meant.start, change, -total.addends))
        stack.anchor()

    def _push_in_doubt(self, row: int, along: Sequence[Option] = ()) -> None:
        """Count the row as a record for now, and let a later total leave it out."""
        stack = self._stack
        change = [-series.values[row] for series in self.body.series]
        addends = Addends(minus=[row])
        for option in along:
            change = list(map(add, change, option.change))
            addends += option.addends
        stack.options.append(Option("skip", row, len(stack), change, addends))
        stack.push([row])

    def _total(self, row: int, found: Sum, tied: list[int], off: list[int]) -> Total:
        first = self._stack.firsts[found.start] if found.start < len(self._stack) else row
        addends = self._stack.addends(found)
        return Total(
            row, range(first, row), found.values, tied, off, addends, bool(found.subtracted)
        )

    def _is_an_aside(self, doubt: Doubt) -> bool:
        """As "Total voided" is, under another total and naming no heading."""
        body, claim, row = self.body, doubt.claim, doubt.total.row
        return (
            claim.role is Role.TOTAL
            and claim.section is None
            and doubt.follows_total
            and not body.are_parted(body.before(row), row)
            and bool(vocabulary.subject(body.label(row)))
        )

    def _judge_doubts(self) -> list[Total]:
        """Add those that are surely totals to `totals`, and return the ones that stay open."""
        body = self.body
        labels = {vocabulary.plain(body.label(t.row)) for t in self.totals if self._doubts}
        unsettled, last_wrong = [], -1
        for doubt in self._doubts.values():
            total = doubt.total
            # Above a wrong total, no more can be said than that the next does not follow.
            if last_wrong not in total.rows and self._is_wrong(doubt, labels):
                total.is_wrong, last_wrong = True, total.row
            if total.is_wrong or self._is_a_total(doubt):
                self.totals.append(total)
            else:
                unsettled.append(total)
        return unsettled

    def _is_wrong(self, doubt: Doubt, labels: set[str]) -> bool:
        """`labels` are those of the totals that do add up."""
        claim, is_aside = doubt.claim, self._is_an_aside(doubt)
        if doubt.agrees:
            return False
        if claim.strength is Strength.FIRM and not is_aside:
            return True
        if doubt.is_close and self._stands_out(doubt):
            return not is_aside or len(doubt.total.off) == 1
        label = vocabulary.plain(self.body.label(doubt.total.row))
        return claim.role is not Role.RESULT and label in labels

    def _is_a_total(self, doubt: Doubt) -> bool:
        """Whether the row is no record, though what it adds is not known."""
        body, row, role = self.body, doubt.total.row, doubt.claim.role
        if doubt.claim.strength is Strength.FIRM:
            return True
        if role in (None, Role.ADJUSTMENT) or row in body.keyed or not self._stands_out(doubt):
            return False
        return role in TOTAL_ROLES or not body.are_parted(body.before(row), row)

    def _stands_out(self, doubt: Doubt) -> bool:
        body, row = self.body, doubt.total.row
        return doubt.is_left_out or body.is_styled(row) or body.are_parted(row, body.after(row))
