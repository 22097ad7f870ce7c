"""The one mechanism behind totals.

Going down a table, each row is put on a stack. A total is sought among the sums of the stack's top
items, and takes their place. Subtotals at any depth then need no rule of their own, since a higher
total finds the lower ones on the stack. A difference is the same with some signs turned.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import pairwise, product
from operator import add, mul, sub
from typing import Literal

from msgspec import Struct

from crossfoot.checks.addends import Addends
from crossfoot.checks.figure_columns import ZERO, FigureColumn

# These bound the search for one total, which keeps the whole in proportion to the rows.
MOST_ANCHORS = 40
MOST_OPTIONS = 6

Vector = Sequence[Decimal]  # a figure for each series
Near = Callable[[Vector, int], bool]  # whether a sum of so many items is worth a closer look
Slack = Callable[[int], Decimal]  # how far off a sum of so many items may be


class Option(Struct, frozen=True):
    """Another way to count the item at `row`, which a later total may turn out to have taken."""

    meaning: Literal["skip", "replace", "include"]
    row: int
    position: int  # a sum must start at or below this item to be touched
    change: Vector
    addends: Addends  # the rows that make the change


class Sum(Struct):
    """A candidate for what a total adds up."""

    start: int  # the position of its first item
    values: Vector
    anchored: bool  # it starts where a total would: at a heading, or after another total
    options: Sequence[Option] = ()
    signed_terms: int = 0  # how many runs of items were given a sign of their own
    subtracted: Sequence[range] = ()
    is_negated: bool = False


class Stack:
    def __init__(self, series: list[FigureColumn]) -> None:
        self.rows: list[int] = []
        self.firsts: list[int] = []  # the first row that each item stands for
        self.heights: list[int] = []  # 0 for a plain row, 1 for a total of such rows, and so on
        self.options: list[Option] = []
        self.either_sign: set[int] = set()  # rows that a total may add or take away
        self._series = series
        self._running = [[ZERO] for _ in series]
        self._anchors = [0]
        self._tallest: list[int] = []  # positions of the totals that none above them equals

    def __len__(self) -> int:
        return len(self.rows)

    def push(self, rows: Sequence[int]) -> None:
        if not rows:
            return
        self.rows += rows
        self.firsts += rows
        self.heights += [0] * len(rows)
        for index, running in enumerate(self._running):
            values, total = self._series[index].values, running[-1]
            for row in rows:
                total += values[row]
                running.append(total)

    def anchor(self) -> None:
        if self._anchors[-1] < len(self):
            self._anchors.append(len(self))

    def collapse(self, start: int, row: int, values: Vector) -> None:
        """Put the total at `row` in place of the items from `start`."""
        first = self.firsts[start] if start < len(self) else row
        height = max(self.heights[start:], default=0) + 1
        self.rows[start:], self.firsts[start:], self.heights[start:] = [row], [first], [height]
        for running, value in zip(self._running, values, strict=True):
            running[start + 1 :] = [running[start] + value]
        while self._anchors and self._anchors[-1] >= start:
            self._anchors.pop()
        self._anchors += [start, start + 1]
        while self.options and self.options[-1].row >= first:
            self.options.pop()
        while self._tallest and (
            self._tallest[-1] >= start or self.heights[self._tallest[-1]] <= height
        ):
            self._tallest.pop()
        self._tallest.append(start)

    def position(self, row: int) -> int:
        """Where the items that come after `row` start."""
        return bisect_left(self.rows, row)

    def between(self, start: int, end: int = -1) -> list[Decimal]:
        return [running[end] - running[start] for running in self._running]

    def addends(self, found: Sum) -> Addends:
        minus = sorted(self.rows[position] for run in found.subtracted for position in run)
        plus = self.rows[found.start :]
        addends = Addends(sorted(set(plus).difference(minus)) if minus else plus, minus)
        for option in found.options:
            addends += option.addends
        return -addends if found.is_negated else addends

    def natural_start(self) -> int:
        """Where a total starts unless arithmetic says otherwise: below its like, on top."""
        if self.heights and self.heights[-1]:
            return self._tallest[-2] + 1 if len(self._tallest) > 1 else 0
        return next((anchor for anchor in reversed(self._anchors) if anchor < len(self)), 0)

    def anchors(self, also: int | None = None) -> list[int]:
        """The places where a total is likely to start, nearest first."""
        found = {0, *self._anchors[-MOST_ANCHORS:], *[position + 1 for position in self._tallest]}
        if also is not None:
            found.add(also)
        return sorted(found - {len(self)}, reverse=True)

    def has_sum(self, index: int, value: Decimal, reach: int) -> bool:
        """A quick test for a sum near the value, from an anchor or of the top items."""
        running = self._running[index]
        wanted = running[-1] - value
        bases = [*running[-reach - 1 : -2], *map(running.__getitem__, self.anchors())]
        slack = self._series[index].slack(len(self))
        low, high = wanted - slack, wanted + slack
        return bool([base for base in bases if low <= base <= high])

    def has_difference(self, index: int, value: Decimal) -> bool:
        """A quick test for a total less the one or two items that follow it."""
        running, slack = self._running[index], self._series[index].slack(3)
        for count in (2, 3):
            if len(self) >= count and self.heights[-count]:
                first, *rest = (b - a for a, b in pairwise(running[-count - 1 :]))
                for signs in product((1, -1), repeat=count - 1):
                    if abs(first + sum(map(mul, signs, rest)) - value) <= slack:
                        return True
        return False

    def differences(self, start: int) -> Iterator[Sum]:
        """The items from `start`, with those after one of the first few or the last taken away."""
        size = len(self)
        for cut in {start + 1, start + 2, size - 1, *self._anchors[-2:]}:
            if start < cut < size:
                yield self._signed((start, cut, size), 1)

    def plain_sums(self, anchors: list[int], reach: int, near: Near) -> Iterator[Sum]:
        """The sums from each anchor, then from each of the top `reach` items."""
        size = len(self)
        loose = (s for s in range(size - 1, max(size - reach, 0), -1) if s not in anchors)
        for starts, anchored in ((anchors, True), (loose, False)):
            for start in starts:
                if near(values := self.between(start), size - start):
                    yield Sum(start, values, anchored)

    def optional_sums(self, anchors: list[int], near: Near) -> Iterator[Sum]:
        """The sums from each anchor, with one option taken, or all that mean the same."""
        recent = self.options[-MOST_ANCHORS:]
        for start in anchors if recent else ():
            touched = [option for option in recent if option.position >= start]
            choices = [[option] for option in touched[-MOST_OPTIONS:]]
            for meaning in ("skip", "replace", "include"):
                if len(alike := [option for option in touched if option.meaning == meaning]) > 1:
                    choices.append(alike)
            plain = self.between(start)
            for options in choices:
                values = plain
                for option in options:
                    values = list(map(add, values, option.change))
                if near(values, len(self) - start):
                    yield Sum(start, values, True, options)

    def signed_sums(
        self, most_terms: int, pilot: int, target: Decimal, slack: Slack
    ) -> Iterator[Sum]:
        """Sums in which some runs of items are taken away, with the fewest runs first.

        Only those that come within `slack` of the target in the `pilot` series are worked out.
        """
        size, running = len(self), self._running[pilot]
        blocks = [anchor for anchor in self._anchors[-most_terms - 1 :] if anchor < size]
        singles = list(range(max(size - most_terms, 0), size))
        headed = sorted({*blocks, *(start + 1 for start in blocks), *singles[-1:]} - {size})
        found: dict[tuple[tuple[int, ...], int], None] = {}
        for cuts in {tuple(cuts[-most_terms:]): None for cuts in (singles, blocks, headed)}:
            edges = (*cuts, size)
            parts = [running[end] - running[start] for start, end in pairwise(edges)][::-1]
            slacks = [slack(size - start) for start in reversed(cuts)]
            for count, bits in _signings(parts, target, slacks):
                found[edges[-count - 1 :], bits] = None
        for edges, bits in sorted(found, key=lambda hit: len(hit[0])):
            yield self._signed(edges, bits)

    def negated(self, start: int) -> Sum:
        values = [-value for value in self.between(start)]
        return Sum(start, values, True, signed_terms=1, is_negated=True)

    def _signed(self, edges: Sequence[int], bits: int) -> Sum:
        runs = [range(start, end) for start, end in pairwise(edges)]
        subtracted = [run for bit, run in enumerate(reversed(runs)) if bits >> bit & 1]
        values = self.between(edges[0])
        for run in subtracted:
            taken = self.between(run.start, run.stop)
            values = list(map(sub, map(sub, values, taken), taken))
        return Sum(edges[0], values, True, signed_terms=len(runs), subtracted=subtracted)


def _signings(
    parts: list[Decimal], target: Decimal, slacks: list[Decimal]
) -> Iterator[tuple[int, int]]:
    """Each way to bring the first so many parts to the target, taking away some but not all.

    The bits say which, the lowest bit the first part. The sums of the first half are looked up
    from those of the second, so twelve parts cost what seven would.
    """
    firsts, seconds = [ZERO], [ZERO]  # a sum's index has the bits of its half
    half = len(parts) // 2 + 1
    for count, part in enumerate(parts, 1):
        growing = firsts if count <= half else seconds
        growing[:] = [value + part for value in growing] + [value - part for value in growing]
        if count <= half:
            ordered = sorted(firsts)
        least, most = target - slacks[count - 1], target + slacks[count - 1]
        for second, value in enumerate(seconds):
            low, high = least - value, most - value
            if bisect_left(ordered, low) < bisect_right(ordered, high):
                hits = (second << half | at for at, one in enumerate(firsts) if low <= one <= high)
                yield from ((count, bits) for bits in hits if 0 < bits < (1 << count) - 1)
