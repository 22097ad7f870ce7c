"""Reverses the closest decisions near a reading's faults, a bounded few, and keeps the best."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from operator import itemgetter

from msgspec import Struct

from crossfoot.boxes import touch
from crossfoot.errors import CrossfootError
from crossfoot.judging.merit import Merit, merit_of
from crossfoot.layout.decisions import Decision
from crossfoot.layout.grids import Layout, ProposedGrids
from crossfoot.model import Box, Grid, Table

MOST_TRIALS = 4
# Laying out and checking this many words takes about as long as the program takes to start. One
# more trial takes less time than the first reading did, so the search at most doubles the whole.
SPARE_WORDS = 4_000
# A short report with many totals spends its time on the checks. It still gets two trials.
SPARE_CHECKS = 100
LEAST_GAIN = 2.0  # a reversal must gain this, and as much again for each unit of its margin
WORDS_FOR_A_GAIN = 2_000  # a long report is laid out again only where much is at stake
REACH = 40.0  # points; a decision that lies farther from a table does not bear on it

Finish = Callable[[list[Grid]], list[Table]]


class Attempt(Struct, dict=True):
    reversals: tuple[str, ...]
    decisions: list[Decision]
    tables: list[Table]

    @cached_property
    def merit(self) -> Merit:
        return merit_of(self.tables)


class TriedReversal(Struct):
    """What came of reversing one decision."""

    decision: Decision
    gain: float
    kept: bool
    changed: bool  # whether any table came out otherwise


class SearchResult(Struct):
    first: Attempt
    best: Attempt
    trials: list[TriedReversal]


def best_reading(layout: Layout, proposal: ProposedGrids, finish: Finish) -> SearchResult:
    """A reading without faults is kept as it is. The user's own reversals are never undone."""
    first = best = _attempt(proposal, finish)
    trials: list[TriedReversal] = []
    settled = set(map(_subject, proposal.reversals))
    checks = sum(len(table.checks) for table in first.tables)
    while len(trials) < most_trials(layout.word_count, checks):
        decision = _most_promising(best, settled, layout.word_count / WORDS_FOR_A_GAIN)
        if decision is None:
            break
        settled.add(_subject(decision.reversal))
        other = _attempt(layout.propose((*best.reversals, decision.reversal)), finish)
        gain = other.merit.gain_over(best.merit)
        kept = bool(other.tables) and gain > _needed(decision)
        trials.append(
            TriedReversal(decision, gain, kept, _texts(other.tables) != _texts(best.tables))
        )
        best = other if kept else best
    return SearchResult(first, best, trials)


def most_trials(words: int, checks: int) -> int:
    """By counted work and not by the clock, so that every machine gives the same reading."""
    return min(MOST_TRIALS, 1 + SPARE_WORDS // max(words, 1), 2 + SPARE_CHECKS // max(checks, 1))


def _attempt(proposal: ProposedGrids, finish: Finish) -> Attempt:
    tables: list[Table] = []
    with suppress(CrossfootError):  # there is no table
        tables = finish(proposal.grids)
    return Attempt(proposal.reversals, proposal.decisions, tables)


def _most_promising(attempt: Attempt, settled: set[str], least: float) -> Decision | None:
    """The close call beside the costliest faults, if mending those could be worth its reversal."""
    calls = [d for d in attempt.decisions if d.is_open and _subject(d.reversal) not in settled]
    if not calls:
        return None
    stakes: dict[int, list[tuple[list[Box], float]]] = defaultdict(list)
    for table, fault in attempt.merit.faults:
        boxes = defaultdict(list)
        for area in table.areas:
            boxes[area.page].append(area.box)
        for page in fault.pages:
            stakes[page].append((boxes[page], fault.cost + fault.at_stake))

    def at_stake(decision: Decision) -> float:
        near = surroundings(decision)
        return sum(
            stake
            for boxes, stake in stakes[decision.page]
            if not boxes or any(touch(near, each) for each in boxes)
        )

    promising = [
        (stake / _needed(each), each)
        for each in calls
        if each.page in stakes
        if (stake := at_stake(each)) > max(_needed(each), least)
    ]
    return max(promising, key=itemgetter(0))[1] if promising else None


def surroundings(decision: Decision) -> Box:
    box = decision.box
    return Box(box.x0 - REACH, box.top - REACH, box.x1 + REACH, box.bottom + REACH)


def _needed(decision: Decision) -> float:
    return LEAST_GAIN * (1 + decision.margin)


def _subject(reversal: str) -> str:
    return reversal.rpartition("/")[0]


def _texts(tables: Iterable[Table]) -> list[list[list[str]]]:
    return [[[cell.text for cell in row.cells] for row in table.rows] for table in tables]
