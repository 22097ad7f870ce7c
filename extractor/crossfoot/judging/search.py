"""Reverses the closest decisions near a reading's faults, a bounded few, and keeps the best."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress

from msgspec import Struct

from crossfoot.errors import CrossfootError
from crossfoot.judging.merit import Merit, merit_of
from crossfoot.layout.decisions import CLOSE, Decision
from crossfoot.layout.grids import Layout, Proposal
from crossfoot.model import Grid, Table

MOST_TRIALS = 8
# Laying out and checking this many words takes about as long as the program takes to start. One
# more trial takes less time than the first reading did, so the search at most doubles the whole.
SPARE_WORDS = 12_000
LEAST_GAIN = 2.0  # a reversal must gain this, and as much again for each unit of its margin

Finish = Callable[[list[Grid]], list[Table]]


class Attempt(Struct):
    reversals: tuple[str, ...]
    decisions: list[Decision]
    tables: list[Table]
    merit: Merit


class Trial(Struct):
    """What came of reversing one decision."""

    decision: Decision
    gain: float
    kept: bool
    changed: bool  # whether any table came out otherwise


class SearchResult(Struct):
    first: Attempt
    best: Attempt
    trials: list[Trial]


def best_reading(layout: Layout, proposal: Proposal, finish: Finish) -> SearchResult:
    """A reading without faults is kept as it is. The user's own reversals are never undone."""
    first = best = _attempt(proposal, finish)
    trials: list[Trial] = []
    settled = set(map(_subject, proposal.reversals))
    while len(trials) < min(MOST_TRIALS, 1 + SPARE_WORDS // max(layout.word_count, 1)):
        decision = _closest(best, settled)
        if decision is None:
            break
        settled.add(_subject(decision.reversal))
        other = _attempt(layout.propose((*best.reversals, decision.reversal)), finish)
        gain = other.merit.gain_over(best.merit)
        kept = bool(other.tables) and gain > LEAST_GAIN * (1 + decision.margin)
        trials.append(Trial(decision, gain, kept, _texts(other.tables) != _texts(best.tables)))
        best = other if kept else best
    return SearchResult(first, best, trials)


def _attempt(proposal: Proposal, finish: Finish) -> Attempt:
    tables: list[Table] = []
    with suppress(CrossfootError):  # there is no table
        tables = finish(proposal.grids)
    return Attempt(proposal.reversals, proposal.decisions, tables, merit_of(tables))


def _closest(attempt: Attempt, settled: set[str]) -> Decision | None:
    pages = {page for fault in attempt.merit.faults for page in fault.pages}
    close = [
        each
        for each in attempt.decisions
        if each.page in pages and each.margin < CLOSE and each.question.retried
    ]
    close.sort(key=lambda each: each.margin)
    return next((each for each in close if _subject(each.reversal) not in settled), None)


def _subject(reversal: str) -> str:
    return reversal.rpartition("/")[0]


def _texts(tables: Iterable[Table]) -> list[list[list[str]]]:
    return [[[cell.text for cell in row.cells] for row in table.rows] for table in tables]
