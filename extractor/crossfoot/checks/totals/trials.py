"""Finds a table's totals under a few readings, and keeps the one that explains most."""

from __future__ import annotations

from collections.abc import Iterator
from hashlib import blake2b

from msgspec import Struct, msgpack

from crossfoot.checks.figure_columns import TOTAL_ROLES
from crossfoot.checks.kinds.memo_rows import afterwords, per_share_rows
from crossfoot.checks.table_body import SUMMING_ROLES
from crossfoot.checks.totals.claims import Strength
from crossfoot.checks.totals.distant_totals import distant_totals
from crossfoot.checks.totals.found_totals import Suspect, Total
from crossfoot.checks.totals.grounds import Grounds
from crossfoot.checks.totals.totals_above import Head, outlines_of
from crossfoot.checks.totals.walk import Given, Walk
from crossfoot.values.numbers import BALANCE_ROLES
from crossfoot.values.vocabulary import Role

# Second thoughts each cost a pass over the table, so they are few, and fewer for a long one.
MOST_LINES = 500
MOST_DEMOTED = 4
MOST_GRANTED = 3
MOST_SPANS = 4
FEW_FAULTS = 2  # in a long table
MOST_FAULTS = 6  # a table with more is not one row away from being understood
MOST_REMEMBERED = 1000  # tables


class Guess(Struct, frozen=True):
    """What a reading takes for given."""

    memos: frozenset[int] = frozenset()
    heads: tuple[Head, ...] = ()
    records: frozenset[int] = frozenset()  # rows that are no totals, though they add up
    granted: tuple[int, int] | None = None  # see `Walk`


class Trial(Struct):
    guess: Guess
    totals: list[Total]  # in the order of their rows
    unsettled: list[Total]  # rows that look like totals, match nothing, and stay records
    memos: list[int]
    breakdowns: list[Head]  # rows whose indented parts do not add up to them
    repeats: list[int]  # records that restate a figure which is proved
    open_rows: list[int]  # records that no total adds
    faults: list[int]  # rows that look like totals and do not add up, in any column that counts

    @property
    def ties(self) -> int:
        return sum(bool(total.tied) for total in self.totals)

    @property
    def merit(self) -> int:
        return 2 * self.ties - len(self.totals) - len(self.unsettled)

    @property
    def is_whole(self) -> bool:
        return not (self.faults or self.open_rows or self.breakdowns)

    def is_better_than(self, other: Trial) -> bool:
        """Setting aside lines that do not add up must be earned, by more totals that do."""
        if self.is_whole and self.ties and not other.is_whole:
            return True
        loses_nothing = not self.breakdowns and len(self.open_rows) <= len(other.open_rows)
        return self.merit >= other.merit and (self.ties > other.ties or loses_nothing)


_recent: dict[bytes, Trial] = {}


def best_trial(given: Given) -> Trial:
    """Another reading of the pages leaves most tables as they were, so short ones are remembered.

    The trial is therefore shared, and must not be changed.
    """
    if len(given.lines) > MOST_LINES:
        return _Trials(given).best()
    body = given.body
    known = (given.lines, given.claims, given.optional, given.adjustments, given.ignored)
    rounded = [series.is_rounded for series in body.series]
    key = blake2b(msgpack.encode((body.table.columns, body.rows, rounded, known))).digest()
    if len(_recent) > MOST_REMEMBERED:
        _recent.clear()
    return _recent.get(key) or _recent.setdefault(key, _Trials(given).best())


class _Trials:
    def __init__(self, given: Given) -> None:
        self._given, self._body, self._lines = given, given.body, given.lines
        self._is_short = len(given.lines) <= MOST_LINES

    def best(self) -> Trial:
        body = self._body
        best = self._read(Guess())
        if memos := per_share_rows(body, self._lines):
            other = self._read(Guess(frozenset(memos)))
            if other.ties and len(other.faults) <= len(best.faults):
                best = other
        flat = best
        if self._lines and not _is_plain_and_whole(best, self._lines):
            best = self._with_outline(best)
        if not self._is_short:
            return self._with_fewer_guesses(best) if len(best.faults) <= FEW_FAULTS else best
        best = self._with_fewer_guesses(best)
        # A running balance places a fault better than a total can.
        if best.is_whole or self._given.ignored is not None:
            return best
        trials = (best, flat) if best.guess.heads else (best,)
        return next(filter(None, map(self._with_one_fault, trials)), best)

    def _with_outline(self, best: Trial) -> Trial:
        """Totals may stand above their rows."""
        memos = best.guess.memos
        lines = [line for line in self._lines if line not in memos]
        for heads in outlines_of(self._body, lines, self._given.ignored, best.is_whole):
            if any(head.total.is_wrong or head.is_emptied for head in best.guess.heads):
                break  # another outline would only hide it
            other = self._read(Guess(memos, tuple(heads)))
            if other.is_better_than(best):
                best = other
        return best

    def _with_fewer_guesses(self, best: Trial) -> Trial:
        """A line may be a sum or difference of others and yet be a record, as equity is."""
        while 0 < len(self._unexplained(best)) <= MOST_FAULTS:
            for rows in self._guessed(best):
                guess = best.guess
                other = self._read(Guess(guess.memos, guess.heads, guess.records | rows))
                if len(self._unexplained(other)) < len(self._unexplained(best)) and (
                    len(other.open_rows) <= len(best.open_rows)
                ):
                    best = other
                    break
            else:
                break
        return best

    def _unexplained(self, trial: Trial) -> list[int]:
        """The faults, and the rows that are called totals and were only found to repeat one."""
        called = [
            row
            for row in trial.repeats
            if self._body.roles.get(row) in SUMMING_ROLES | BALANCE_ROLES
        ]
        return sorted([*trial.faults, *called])

    def _guessed(self, trial: Trial) -> Iterator[set[int]]:
        """The rows that only arithmetic made totals: those nearest above a fault, then all."""
        guessed = [
            total.row
            for total in trial.totals
            if total.tied
            and (total.is_difference or len(total.addends.plus) < 2 or self._body.label(total.row))
            and (
                total.is_difference
                or (role := self._body.roles.get(total.row)) in (None, Role.ADJUSTMENT)
                or (role not in TOTAL_ROLES and total.row in trial.faults)
            )
        ]
        near = [[row for row in guessed if row <= fault][-2:] for fault in self._unexplained(trial)]
        for row in list(dict.fromkeys(row for rows in near for row in rows[::-1]))[:MOST_DEMOTED]:
            yield {row}
        if len(guessed) > 1:
            yield set(guessed)

    def _with_one_fault(self, best: Trial) -> Trial | None:
        """If taking one row for a wrong total explains all else, the table differs there."""
        guess = best.guess
        for row in self._likely_faults(best) if len(best.faults) <= MOST_FAULTS else ():
            for span in range(MOST_SPANS):
                other = self._read(Guess(guess.memos, guess.heads, guess.records, (row, span)))
                granted = next((total for total in other.totals if total.row == row), None)
                if granted is None and span:
                    break
                if (
                    granted
                    and granted.is_understood
                    and not other.open_rows
                    and not other.breakdowns
                    and {*other.faults} <= {row}
                ):
                    return other
        return None

    def _likely_faults(self, trial: Trial) -> list[int]:
        """Totals that tie nowhere, and rows that end a run of records which no total adds."""
        body, open_rows = self._body, set(trial.open_rows)
        totals = {total.row for total in trial.totals if total.tied or not total.off}
        ends = [
            row
            for row, claim in self._given.claims.items()
            if body.before(row) in open_rows
            and (row not in open_rows or claim.strength > Strength.FAINT)
        ]
        return sorted({*trial.faults[:2], *ends[:2], *ends[-1:]} - totals)[:MOST_GRANTED]

    def _read(self, guess: Guess) -> Trial:
        heads = guess.heads
        hidden = {row for head in heads for row in head.children} | guess.memos
        proved = {head.total.row: head for head in heads if head.is_total}
        walk = Walk(
            self._given,
            hidden=hidden,
            records=guess.records,
            proved=proved.keys(),
            granted=guess.granted,
        )
        # A row that adds up both what is above and what is below is a total with a breakdown.
        twice = [proved.pop(total.row) for total in walk.totals if total.row in proved]
        breakdowns = [head for head in heads if not head.is_total]
        memos = [*guess.memos, *(row for head in (*twice, *breakdowns) for row in head.total.rows)]
        totals = [*walk.totals, *(head.total for head in (*proved.values(), *twice))]
        trial = Trial(guess, totals, [], memos, breakdowns, [], [], [])
        self._explain_the_rest(trial, walk.suspects)
        return trial

    def _explain_the_rest(self, trial: Trial, suspects: dict[int, Suspect]) -> None:
        """Settle the suspects, and the rows that no total near them adds."""
        body, totals = self._body, trial.totals
        if self._is_short and not body.is_listing:
            rest = self._open_rows(trial, totals)
            doubted = [row for row, suspect in suspects.items() if not suspect.is_granted]
            distant, trial.repeats = distant_totals(body, totals, sorted({*rest, *doubted}), rest)
            totals += distant
            for row in (*trial.repeats, *(total.row for total in distant)):
                suspects.pop(row, None)
        grounds = Grounds(body, totals, suspects.values())
        last_wrong = -1
        for suspect in suspects.values():
            total = suspect.total
            if grounds.is_borne_out(suspect):
                total.tied, total.off = total.off, []
            elif suspect.is_granted:
                total.is_wrong = grounds.is_the_one_fault(suspect)
            # Above a wrong total, no more can be said than that the next does not follow.
            elif last_wrong not in total.rows and grounds.is_wrong(suspect):
                total.is_wrong, last_wrong = True, total.row
            is_total = total.is_understood or grounds.is_a_total(suspect)
            (totals if is_total else trial.unsettled).append(total)
        totals.sort(key=lambda total: total.row)
        trial.open_rows = self._open_rows(trial, [t for t in totals if t.is_understood])
        after = afterwords(body, totals, self._lines, trial.open_rows)
        trial.memos += after
        trial.open_rows = sorted(set(trial.open_rows).difference(after))
        trial.totals = [total for total in totals if total.row not in after]
        trial.unsettled = [total for total in trial.unsettled if total.row not in after]
        trial.faults = sorted(
            total.row
            for total in (*trial.totals, *trial.unsettled)
            if any(not body.series[index].is_rate for index in total.off)
        )

    def _open_rows(self, trial: Trial, totals: list[Total]) -> list[int]:
        body = self._body
        closed = {*trial.memos, *trial.repeats, *self._given.adjustments, *self._given.optional}
        closed.update(total.row for total in (*trial.totals, *totals))
        for total in totals:
            closed.update(total.addends.plus, total.addends.minus)
        if not totals and not self._is_short:
            return self._lines
        columns = [series.values for series in body.series]
        rest = (line for line in self._lines if line not in closed)
        return [line for line in rest if any(values[line] for values in columns)]


def _is_plain_and_whole(trial: Trial, lines: list[int]) -> bool:
    totals = trial.totals
    return (
        trial.is_whole
        and bool(totals)
        and not any(total.is_difference for total in totals)
        and totals[-1].rows.start <= lines[0]
    )
