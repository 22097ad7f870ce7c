"""The rules and shading of a page, and the frames that rules make where they meet."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter

from msgspec import Struct

from crossfoot.layout.distances import CELL_SPACING, TOUCH
from crossfoot.model import Box, Rule

FEWEST_CELL_BOXES = 6

_at = attrgetter("at")


class Frame(Struct, eq=False):
    """Rules that meet one another."""

    box: Box
    walls: list[Rule]  # the upright ones that lie inside it


class Rules:
    """Rules that run one way, found by where they lie."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self.all = sorted(rules, key=_at)
        self._places = [rule.at for rule in self.all]

    def between(self, low: float, high: float) -> list[Rule]:
        return self.all[bisect_left(self._places, low) : bisect_right(self._places, high)]

    def part(self, low: float, high: float, at: float) -> bool:
        """Whether one of them lies between `low` and `high` where it passes `at`."""
        rules = self.all
        index = bisect_left(self._places, low)
        while index < len(rules) and (rule := rules[index]).at <= high:
            if rule.start <= at <= rule.end:
                return True
            index += 1
        return False

    def share(self, low: float, high: float, start: float, end: float) -> float:
        """How much of the stretch from `start` to `end` those between `low` and `high` cover."""
        covered, reach = 0.0, start
        for rule in sorted(self.between(low, high), key=attrgetter("start")):
            stop = min(rule.end, end)
            if stop > reach:
                covered += stop - max(rule.start, reach) if rule.start < stop else 0
                reach = stop
        return covered / (end - start) if end > start else 0.0


class Ruling:
    def __init__(self, across: list[Rule], down: list[Rule], shades: list[Box]) -> None:
        self.across = Rules(across)
        self.down = Rules(down)
        edges = [Rule(y, box.x0, box.x1) for box in shades for y in (box.top, box.bottom)]
        self.dividers = Rules(across + edges) if edges else self.across
        self.frames = _frames(self.across, self.down.all, TOUCH)
        if sum(not frame.walls for frame in self.frames) >= FEWEST_CELL_BOXES:
            # A web page's table may draw a box for each cell, a little apart from the next.
            self.frames = _frames(self.across, self.down.all, CELL_SPACING)


def _frames(across: Rules, down: list[Rule], reach: float) -> list[Frame]:
    leaders = list(range(len(down)))

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = index = leaders[leaders[index]]
        return index

    first_met: dict[Rule, int] = {}
    for index, upright in enumerate(down):
        left, right = upright.at - reach, upright.at + reach
        for rule in across.between(upright.start - reach, upright.end + reach):
            if rule.start <= right and left <= rule.end:
                other = first_met.setdefault(rule, index)
                if leaders[other] != leaders[index]:
                    leaders[leader(index)] = leader(other)

    uprights, levels = defaultdict(list), defaultdict(list)
    for index, upright in enumerate(down):
        uprights[leader(index)].append(upright)
    for rule, index in first_met.items():
        levels[leader(index)].append(rule)
    frames = [_frame(uprights[key], rules) for key, rules in levels.items()]
    return sorted(frames, key=lambda frame: frame.box.x0)


def _frame(down: list[Rule], across: list[Rule]) -> Frame:
    x0, x1 = min(rule.start for rule in across), max(rule.end for rule in across)
    top, bottom = min(rule.start for rule in down), max(rule.end for rule in down)
    walls = [rule for rule in down if x0 + 2 * TOUCH < rule.at < x1 - 2 * TOUCH]
    return Frame(Box(x0, top, x1, bottom), walls)
