"""Walks down a table, settling which rows are totals and of what."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Hashable, Mapping, Sequence, Set
from operator import add

from msgspec import Struct

from crossfoot.checks.addends import Addends
from crossfoot.checks.figure_columns import TOTAL_ROLES
from crossfoot.checks.table_body import TableBody
from crossfoot.checks.totals.chance import compare
from crossfoot.checks.totals.claims import Claim, Strength
from crossfoot.checks.totals.distant_totals import restated
from crossfoot.checks.totals.found_totals import Suspect, Total
from crossfoot.checks.totals.stack import Option, Stack, Sum, Vector
from crossfoot.checks.totals.sum_search import Match, Search, may_match
from crossfoot.values import vocabulary

MOST_SUSPECTS = 60  # beyond so many the table will not tie, and cleverness only costs time


class Given(Struct, frozen=True):
    """What is known of a table before its totals are sought."""

    body: TableBody
    lines: list[int]
    claims: Mapping[int, Claim]
    optional: Mapping[int, Vector]  # balances that a total may include; row -1 is above the table
    adjustments: Collection[int]
    ignored: int | None  # the series of the running balance
    matches: dict[Hashable, Match | None] = {}  # as earlier walks found them


class Walk:
    """One pass over the lines. It changes nothing, so that another reading can be tried."""

    def __init__(
        self,
        given: Given,
        *,
        hidden: Set[int],
        records: Set[int],
        proved: Set[int],
        granted: tuple[int, int] | None,
    ) -> None:
        """The `hidden` rows are passed over, `records` are no totals, and the `proved` are totals
        of rows below them. `granted` is a row to take for a total although it matches nothing, and
        which of its likely spans to give it.
        """
        self.body = body = given.body
        self.totals: list[Total] = []
        self.suspects: dict[int, Suspect] = {}
        self._stack = stack = Stack(body.series)
        self._ignored, self._proved, self._granted = given.ignored, proved, granted
        self._matches = given.matches
        # Two walks that assume the same of the rows above one find the same sum for it.
        assumed = {"hidden": hidden, "record": records, "proved": proved}
        assumed |= {f"span {granted[1]}": {granted[0]}} if granted else {}
        self._assumed = tuple(sorted((row, what) for what, rows in assumed.items() for row in rows))
        lines = [line for line in given.lines if line not in hidden] if hidden else given.lines
        claims = {row: claim for row, claim in given.claims.items() if row not in records}
        optional, adjustments = given.optional, set(given.adjustments) - hidden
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

    def _settle(self, row: int, claim: Claim) -> bool:
        """Deal with a row that may be a total. False if it is an ordinary one."""
        body, stack = self.body, self._stack
        if self._granted and self._granted[0] == row:
            return self._grant(row, claim, self._granted[1])
        if claim.strength is Strength.FAINT and not may_match(body, stack, row):
            return False
        is_brief = len(self.suspects) > MOST_SUSPECTS
        search = Search(body, stack, row, claim, self._ignored, is_brief)
        is_proved = row in self._proved
        if not search.target or (is_proved and claim.strength < Strength.WORDED):
            return False
        is_worded = claim.strength >= Strength.WORDED
        if is_worded and not any(search.target.values()) and self._has_no_rows(search):
            self.totals.append(Total(row, range(row, row), stack.between(len(stack)), [], []))
            stack.collapse(len(stack), row, stack.between(len(stack)))
            return True
        names_an_empty_section = claim.section is not None and stack.position(claim.section) == len(
            stack
        )
        match = None if names_an_empty_section and claim.is_of_a_group else self._best(search)
        if match and search.is_whole(match):
            self._accept(search, match)
        elif is_proved or (not self._open_rows(row) and self._restates(row)):
            return False
        elif match:
            self._accept(search, match)
        elif is_worded and (displaced := search.displaced()):
            self._accept_displaced(search, *displaced)
        elif is_worded and row not in stack.either_sign:
            self._suspect(search)
        else:
            return False
        return True

    def _best(self, search: Search) -> Match | None:
        key = search.row, self._assumed[: bisect_left(self._assumed, (search.row,))]
        if key not in self._matches:
            self._matches[key] = search.best()
        return self._matches[key]

    def _has_no_rows(self, search: Search) -> bool:
        """Whether a total stands right under a heading, and is not the table's own."""
        body, row = self.body, search.row
        return search.claim.is_of_a_group and body.are_parted(body.before(row), row)

    def _open_rows(self, row: int) -> bool:
        """Whether the line above is a record of the same section that no total has taken."""
        stack = self._stack
        above = self.body.before(row)
        return (
            bool(stack)
            and stack.rows[-1] == above
            and not stack.heights[-1]
            and above not in self.suspects
            and not self.body.are_parted(above, row)
        )

    def _restates(self, row: int) -> bool:
        """Whether the row carries an earlier figure into a new part, as "Net income" often does."""
        return self.body.twin(row) is not None and restated(self.body, row, self.totals)

    def _grant(self, row: int, claim: Claim, choice: int) -> bool:
        search = Search(self.body, self._stack, row, claim, self._ignored, is_brief=False)
        spans = search.spans() if search.target else []
        if choice >= len(spans):
            return False
        suspect = self._suspect_of(search, spans[choice])
        suspect.is_granted = True
        self._accept(search, Match(spans[choice], [], suspect.total.off))
        suspect.total = self.totals.pop()
        self.suspects[row] = suspect
        return True

    def _accept(self, search: Search, match: Match) -> None:
        stack, row, found = self._stack, search.row, match.sum
        total = self._total(row, found, match.tied, match.off)
        self.totals.append(total)
        self._review_suspects(total, found)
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

    def _review_suspects(self, later: Total, found: Sum) -> None:
        """Learn what a later total says of the suspects within it."""
        taken = {option.row for option in found.options}
        for row in [row for row in self.suspects if row in later.rows]:
            suspect = self.suspects[row]
            suspect.is_left_out |= row in taken
            suspect.is_counted = True
            if not (suspect.is_left_out or suspect.is_granted) and self._is_a_record(
                suspect, later
            ):
                del self.suspects[row]

    def _is_a_record(self, suspect: Suspect, later: Total) -> bool:
        """Whether a later total counted the row among its fellows, and so showed it to be one."""
        body, row = self.body, suspect.total.row
        above = body.before(row)
        if suspect.claim.strength is Strength.FIRM:
            return False
        if suspect.claim.role in TOTAL_ROLES and any(
            body.label(total.row) == body.label(row) for total in self.totals[-MOST_SUSPECTS:]
        ):
            return False
        if above is None or body.are_parted(above, row):
            if above is not None and suspect.claim.is_of_a_group and body.rows[row].ruled_above:
                return False
            # "Total revenue" may open a summary. "Total for Cash" has lost its rows.
            return bool(vocabulary.subject(" ".join(body.label(row).split()[:2]))) or (
                above is None and not (body.label(row) or body.is_styled(row))
            )
        return above in later.rows

    def _suspect(self, search: Search) -> None:
        row, stack = search.row, self._stack
        meant = search.nearest()
        suspect = self.suspects[row] = self._suspect_of(search, meant)
        self._push_in_doubt(
            row, [option for option in meant.options if option.meaning == "include"]
        )
        change = [-value for value in meant.values]
        stack.options.append(Option("replace", row, meant.start, change, -suspect.total.addends))
        stack.anchor()

    def _suspect_of(self, search: Search, meant: Sum) -> Suspect:
        stack = self._stack
        _, off = compare(self.body.series, search.target, meant.values, len(stack) - meant.start)
        return Suspect(
            self._total(search.row, meant, [], off or list(search.target)),
            search.claim,
            is_close=search.is_close(meant),
            is_a_slip=search.is_a_slip(meant),
            follows_total=bool(stack)
            and (stack.heights[-1] > 0 or stack.rows[-1] in self.suspects),
            agrees=not off,
        )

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
