"""Choosing, among the sums that a stack offers, the one that a printed total means.

Many sums are tried, so some agree by chance. A match counts only if its figures are rare enough
for the number of tries and the weakness of the row's claim.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from operator import attrgetter

from msgspec import Struct

from crossfoot.checks.causes import is_a_slip
from crossfoot.checks.figure_columns import TOTAL_ROLES, ZERO
from crossfoot.checks.table_body import TableBody
from crossfoot.checks.totals.chance import compare, odds_of
from crossfoot.checks.totals.claims import Claim, Strength
from crossfoot.checks.totals.stack import Stack, Sum, Vector
from crossfoot.model import Row
from crossfoot.values import vocabulary
from crossfoot.values.vocabulary import ColumnMeaning, Role

# The odds against chance that a match needs, if it starts at an anchor and if it does not.
ODDS = {
    Strength.FIRM: (0, 3),
    Strength.WORDED: (1, 100),
    Strength.STYLED: (30, 1e3),
    Strength.FAINT: (1e4, 1e6),
}
REACH = {Strength.FIRM: 60, Strength.WORDED: 60, Strength.STYLED: 40, Strength.FAINT: 12}
SIGNED_TERMS = {Strength.FIRM: 7, Strength.WORDED: 7, Strength.STYLED: 5, Strength.FAINT: 3}
MOST_SIGNED_TERMS = 12  # for a result that nothing simpler explains, in several columns
LIKELIEST = 4  # anchors from which the costlier guesses are tried
FEW_TERMS = 3  # a difference of so few is a natural guess
STRETCH = 10  # the odds grow by this for each thing that a match has to explain away
CLOSE = Decimal("0.1")  # a sum within this share of a total is taken to be the one meant


class Match(Struct):
    sum: Sum
    tied: list[int]  # indices of series
    off: list[int]


def may_match(body: TableBody, stack: Stack, row: int) -> bool:
    """Spares most lines of a long statement the full search. One of two figures must be a sum."""
    figures = [
        (i, s.values[row]) for i, s in enumerate(body.series) if s.values[row] and not s.is_rate
    ]
    return any(
        stack.has_sum(i, value, REACH[Strength.FAINT]) or stack.has_difference(i, value)
        for i, value in figures[:2]
    )


class Search:
    """The search for what one row adds up. A brief one tries only the plainest sums."""

    def __init__(
        self,
        body: TableBody,
        stack: Stack,
        row: int,
        claim: Claim,
        ignored: int | None,
        is_brief: bool,
    ) -> None:
        self.body, self.stack, self.row, self.claim = body, stack, row, claim
        self.target = {i: value for i, value in body.figures(row).items() if i != ignored}
        # Rates in a total row are seldom sums, so they decide only where nothing else can.
        self.decisive = [i for i in self.target if not body.series[i].is_rate] or list(self.target)
        self._named = None if claim.section is None else stack.position(claim.section)
        self._anchors = anchors = stack.anchors(self._named)
        outer = {0, self._named, stack.natural_start()}
        self._likeliest = anchors[:LIKELIEST] + [a for a in anchors[LIKELIEST:] if a in outer]
        self._is_brief = is_brief
        self._may_be_a_result = claim.role not in TOTAL_ROLES or vocabulary.says(
            "result", body.label(row)
        )

    def best(self) -> Match | None:
        """The best match, which may hold in only some of the columns."""
        best, best_rank = None, None
        for candidates in self._candidates():
            for candidate in candidates:
                if not (match := self._match(candidate)):
                    continue
                rank = self._rank(match)
                if not any(rank):
                    return match
                if best_rank is None or rank < best_rank:
                    best, best_rank = match, rank
            if best and best_rank and not best_rank[0] and best.sum.anchored:
                break
        return best

    def is_whole(self, match: Match) -> bool:
        return not any(index in self.decisive for index in match.off)

    def is_close(self, candidate: Sum) -> bool:
        return self._error(candidate) <= CLOSE

    def _rank(self, match: Match) -> tuple[int, int, bool, int, Decimal]:
        """What speaks against a match, the weightiest first."""
        return (
            sum(index in self.decisive for index in match.off),
            match.sum.signed_terms,
            not match.sum.anchored,
            sum(option.meaning != "include" for option in match.sum.options),
            self._error(match.sum),
        )

    def displaced(self) -> tuple[Sum, int] | None:
        """The sum of another column, as when an invoice's net total stands under its gross."""
        if len(self.target) != 1:
            return None
        [(own, value)] = self.target.items()
        if len(self.body.amounts) > 1 and self.stack.between(0)[own]:
            return None  # the credits of a journal add up to its debits
        for found in self.stack.plain_sums(self._likeliest, 0, lambda values, _: value in values):
            source = found.values.index(value)
            if (
                value
                and not self.body.series[source].is_rate
                and self._are_unlike(source, own, found)
            ):
                return found, source
        return None

    def _are_unlike(self, one: int, other: int, found: Sum) -> bool:
        """A column that mostly repeats this one would hide a misread figure in it."""
        left, right = self.body.series[one].values, self.body.series[other].values
        rows = self.stack.rows[found.start :]
        return sum(left[row] not in (0, right[row]) for row in rows) > max(len(rows) / 2, 1)

    def spans(self) -> list[Sum]:
        """For each place where the row's sum may start, the nearest way to add up from there."""
        stack, found = self.stack, []
        for start in {*self._likeliest, *self._group_starts()}:
            ways = [Sum(start, stack.between(start), True)]
            ways += [
                way
                for way in stack.optional_sums([start], _anything)
                if all(option.meaning == "include" for option in way.options)
            ]
            if self._may_be_a_result or stack.either_sign or stack.heights[-1]:
                ways += filter(self._may_subtract, stack.differences(start))
            found.append(min(ways, key=self._misfit))
        found.sort(key=self._misfit)
        return [span for span in found if not self._error(span)] or found

    def _misfit(self, candidate: Sum) -> tuple[bool, Decimal]:
        error = self._error(candidate)
        return bool(error) and not self.is_a_slip(candidate), error

    def _group_starts(self) -> list[int]:
        """Where the records start that share the last one's code or its indent.

        A cheque's lines repeat its number, and the cheque before it may have had no total.
        """
        body, stack = self.body, self.stack
        if len(stack) < 2 or stack.heights[-1]:
            return []
        rows = body.rows
        keys: list[Callable[[Row], object]] = [attrgetter("indent")]
        if body.is_listing:
            keys = [partial(_text_in, column) for column in body.code_columns]
        starts = set()
        for key in keys:
            start, last = len(stack), key(rows[stack.rows[-1]])
            while last and start and not stack.heights[start - 1]:
                if key(rows[stack.rows[start - 1]]) != last:
                    break
                start -= 1
            starts.add(start)
        return sorted(start for start in starts if start < len(stack) - 1)

    def nearest(self) -> Sum:
        """What a total that matches nothing was most likely meant to add."""
        stack = self.stack
        is_last = self.body.after(self.row) is None
        start = stack.natural_start() if self._named is None else self._named
        natural = [Sum(s, stack.between(s), True) for s in {start, 0 if is_last else start}]
        if self._is_brief:
            return natural[0]
        natural += [Sum(s, stack.between(s), True) for s in self._group_starts()]
        anchors = self._likeliest if self._named is None else [start]
        others = [
            *stack.plain_sums(anchors, 0, _anything),
            *stack.optional_sums(anchors, _anything),
        ]
        if self.claim.role in (Role.RESULT, Role.CLOSING):
            others = [other for other in others if len(stack) - other.start > 1]
            pilot = self.decisive[0]
            value = self.target[pilot]
            signed = stack.signed_sums(FEW_TERMS, pilot, value, lambda _: abs(value) * CLOSE)
            others += filter(self._may_subtract, signed)
        closest = min(others, key=self._error, default=None)
        return min(
            [*natural, closest] if closest and self.is_close(closest) else natural, key=self._error
        )

    def _candidates(self) -> Iterator[Iterator[Sum]]:
        stack, strength = self.stack, self.claim.strength
        figures = [(i, self.target[i], self.body.series[i]) for i in self.decisive]
        figures = [figure for figure in figures if figure[1]] or figures

        def near(values: Vector, terms: int) -> bool:
            for index, value, series in figures:
                if abs(values[index] - value) <= series.slack(terms):
                    return True
            return False

        if self._is_brief:
            yield stack.plain_sums(self._likeliest, 0, near)
            return
        yield stack.plain_sums(self._anchors, REACH[strength], near)
        yield stack.plain_sums(self._group_starts(), 0, near)
        yield stack.optional_sums(self._likeliest, near)
        if strength >= Strength.WORDED and names_a_side(self.body.label(self.row)):
            yield map(stack.negated, self._likeliest)
        elif self.claim.role in TOTAL_ROLES:  # costs listed bare, and their total in brackets
            yield (stack.negated(s) for s in self._likeliest if self._are_all_positive(s))
        elif self.claim.role is Role.RESULT and stack.heights[-1:] > [0]:
            yield map(stack.negated, [len(stack) - 1])  # "Net other income", of expenses alone
        # In double entry, any line is the difference of the others.
        if not SIGNED_TERMS[strength] or (
            strength < Strength.WORDED and len(self.body.amounts) > 1
        ):
            return
        # With one figure wrong, one of any two columns still leads to the right signs.
        for pilot, value, series in figures[:2]:
            yield stack.signed_sums(SIGNED_TERMS[strength], pilot, value, series.slack)
        if self.claim.role is Role.RESULT and len(figures) > 1 and not self.body.is_listing:
            for pilot, value, series in figures[:2] if len(stack) > SIGNED_TERMS[strength] else ():
                yield stack.signed_sums(MOST_SIGNED_TERMS, pilot, value, series.slack)

    def _are_all_positive(self, start: int) -> bool:
        rows = self.stack.rows[start:]
        columns = ([self.body.series[index].values[row] for row in rows] for index in self.decisive)
        return all(min(values) >= 0 and sum(map(bool, values)) > 1 for values in columns)

    def _match(self, candidate: Sum) -> Match | None:
        series = self.body.series
        terms = len(self.stack) - candidate.start
        tied, off = compare(series, self.target, candidate.values, terms)
        right = [index for index in tied if index in self.decisive]
        wrong = len(self.decisive) - len(right)
        if not right or not self._may_miss(candidate, right, wrong):
            return None
        if not self._adds_enough(candidate, right) or not self._may_subtract(candidate, right):
            return None
        found = odds_of(series, self.target, candidate.values, right, terms)
        return Match(candidate, tied, off) if found >= self._odds_needed(candidate, wrong) else None

    def _may_miss(self, candidate: Sum, right: list[int], wrong: int) -> bool:
        """Whether the columns that agree outweigh the `wrong` ones."""
        strength = self.claim.strength
        telling = sum(bool(self.target[index]) for index in right)
        if wrong and candidate.subtracted and telling < 2:
            return self._error(candidate) <= CLOSE
        if strength is Strength.FIRM:
            return True
        if strength is Strength.WORDED or wrong != telling:
            return wrong <= telling
        return self.body.closes_a_list(self.row) or self.is_a_slip(candidate)

    def is_a_slip(self, candidate: Sum) -> bool:
        """Whether the sum misses in one column only, and by what looks like a slip of the pen."""
        series, terms = self.body.series, len(self.stack) - candidate.start
        _, off = compare(series, self.target, candidate.values, terms)
        wrong = [index for index in off if index in self.decisive]
        return len(wrong) == 1 and is_a_slip(
            series[wrong[0]],
            self.stack.addends(candidate),
            self.target[wrong[0]],
            candidate.values[wrong[0]],
        )

    def _odds_needed(self, candidate: Sum, wrong: int) -> float:
        strength, runs = self.claim.strength, candidate.signed_terms
        is_loose = not candidate.anchored or (runs > 1 and strength < Strength.WORDED)
        stretch = STRETCH ** (wrong + (runs > FEW_TERMS)) * 2 ** max(runs - 1, 0)
        stretch *= 2 if candidate.options else 1
        needed = ODDS[strength][is_loose]
        return float(needed if stretch == 1 else max(needed, 1) * stretch)

    def _adds_enough(self, candidate: Sum, columns: list[int]) -> bool:
        """A row that merely repeats another is a total only if its wording and place say so."""
        stack, strength = self.stack, self.claim.strength
        is_result = self.claim.role in (Role.RESULT, Role.CLOSING)
        repeats_a_record = candidate.start == len(stack) - 1 and not stack.heights[-1]
        if strength is Strength.FIRM:
            return True
        if strength is Strength.WORDED and candidate.anchored:
            return not (is_result and repeats_a_record) or self._closes_its_section(candidate)
        if strength is Strength.STYLED and candidate.start == len(stack) - 1 and stack.heights[-1]:
            return not self.body.are_parted(stack.rows[-1], self.row)  # it restates a total
        if strength is Strength.STYLED and self._closes_its_section(candidate):
            return self.body.are_parted(self.row, self.body.after(self.row)) or self._adds_two(
                candidate, columns
            )
        return self._adds_two(candidate, columns)

    def _adds_two(self, candidate: Sum, columns: list[int]) -> bool:
        stack = self.stack
        terms = 0
        for position in range(len(stack) - 1, candidate.start - 1, -1):
            values = stack.between(position, position + 1)
            terms += any(values[index] for index in columns)
            if terms > 1:
                return True
        return False

    def _closes_its_section(self, candidate: Sum) -> bool:
        """Whether the row is ruled off from all the lines under a heading, however few."""
        body, first = self.body, self.stack.firsts[candidate.start]
        return body.closes_a_list(self.row) and body.are_parted(body.before(first), first)

    def _may_subtract(self, candidate: Sum, tied: Sequence[int] = ()) -> bool:
        """Taking a row away must not hide a lost minus sign, so it needs a reason."""
        if not candidate.subtracted:
            return True
        stack, body = self.stack, self.body
        # A result may take away its unsigned costs, if it does not also add costs with a sign.
        is_result = self._may_be_a_result and not self._adds_a_negative(candidate)
        columns = [body.series[index].values for index in self.decisive]
        for run in candidate.subtracted:
            rows = stack.rows[run.start : run.stop]
            sums = stack.between(run.start, run.stop)
            values = [sums[index] for index in tied or self.decisive]
            if sum(map(bool, values)) > 1:  # one lost sign cannot turn two columns
                continue
            filled = sum([any(map(column.__getitem__, rows)) for column in columns])
            has_reason = (
                not filled
                or (is_result and filled > 1 and any(values) and tied)  # another would fail
                or all(stack.heights[run.start : run.stop])
                or stack.either_sign.issuperset(rows)
                or (min(values) >= 0 and (is_result or _is_deducted(body, rows[0])))
                or (len(columns) > 1 and vocabulary.says("less", body.label(rows[0])))
            )
            if not has_reason:
                return False
        return True

    def _adds_a_negative(self, candidate: Sum) -> bool:
        """Whether a line after the first is added with a minus sign, so that costs are signed."""
        stack, columns = self.stack, [self.body.series[index].values for index in self.decisive]
        taken = {position for run in candidate.subtracted for position in run}
        for position in range(candidate.start + 1, len(stack)):
            if not stack.heights[position] and position not in taken:
                row = stack.rows[position]
                if any(figures := [values[row] for values in columns]) and max(figures) <= 0:
                    return True
        return False

    def _error(self, candidate: Sum) -> Decimal:
        """How far the sum is from the total, as a share of their size."""
        error = size = ZERO
        for index in self.decisive:
            printed, computed = self.target[index], candidate.values[index]
            error += abs(printed - computed)
            printed, computed = abs(printed), abs(computed)
            size += printed if printed > computed else computed
        return error / (size or 1)


def _text_in(column: int, row: Row) -> str:
    return row.cells[column].text


def _anything(values: Vector, terms: int) -> bool:
    return True


def names_a_side(label: str) -> bool:
    """A total of withdrawals may have a minus sign that its rows lack, or the reverse."""
    side = vocabulary.heading(vocabulary.subject(label))
    return side in (ColumnMeaning.DEBIT, ColumnMeaning.CREDIT) or vocabulary.says(
        "deduction", label
    )


def _is_deducted(body: TableBody, row: int) -> bool:
    above = row - 1 if row and body.rows[row - 1].kind == "section" else row
    return any(vocabulary.says("deduction", body.label(each)) for each in (row, above))
