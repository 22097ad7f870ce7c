"""Which columns a heading spans: those that its frame, its underline or its centring show."""

from __future__ import annotations

from itertools import groupby

from crossfoot.layout.columns.finder import Columns
from crossfoot.layout.distances import ALIGNED, BLANK_LINE, SAME_PLACE, WIDE_SPACE
from crossfoot.layout.header.coverage import HeaderPiece, misalignment
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.text.chunks import Chunk
from crossfoot.layout.text.lines import step
from crossfoot.layout.text.wording import numbers_columns


class Spans:
    def __init__(self, part: Part, columns: Columns, headings: list[HeaderPiece]) -> None:
        self.part, self.columns, self.headings = part, columns, headings
        self._worded = [heading for heading in headings if not numbers_columns(heading.line)]
        self.centres = [(strip.left + strip.right) / 2 for strip in columns.strips]

    def widen(self) -> None:
        upwards = sorted(self.headings, key=lambda h: (-h.line.middle, h.chunk.x0))
        for _, found in groupby(upwards, key=lambda heading: heading.line):
            row = list(found)
            for index, heading in enumerate(row):
                low = row[index - 1].last + 1 if index else 0
                high = row[index + 1].first - 1 if index + 1 < len(row) else len(self.centres) - 1
                room = range(min(low, heading.first), max(high, heading.last) + 1)
                span = (
                    self._framed(heading, room)
                    or self._underlined(heading, room)
                    or self._like_the_line_below(heading, room)
                    or self._centred(heading, room, row)
                )
                if span:
                    heading.first, heading.last = span[0], span[-1]

    def _within(self, x0: float, x1: float, room: range) -> list[int] | None:
        span = [index for index, centre in enumerate(self.centres) if x0 < centre < x1]
        return span if span and span[0] in room and span[-1] in room else None

    def _below(self, heading: HeaderPiece) -> list[HeaderPiece]:
        return [other for other in self._worded if other.line.middle > heading.line.middle]

    def _framed(self, heading: HeaderPiece, room: range) -> list[int] | None:
        if not self.columns.walls:
            return None
        middle, centre = heading.line.middle, heading.chunk.centre
        walls = [r.at for r in self.part.canvas.ruling.down.all if r.start < middle < r.end]
        left = max((x for x in walls if x < centre), default=None)
        right = min((x for x in walls if x > centre), default=None)
        if left is None and right is None:
            return None
        span = self._within(left or float("-inf"), right or float("inf"), room)
        if not span or 2 * len(self.columns.walls) >= len(self.centres) - 1:
            return span
        # Where only groups of columns are ruled, a heading spans one by standing in its middle.
        headed = any(other.first in span for other in self._below(heading))
        miss = self._off_centre(heading.chunk, span[0], span[-1]) if span[1:] else float("inf")
        return span if headed and miss < ALIGNED * heading.line.size else None

    def _underlined(self, heading: HeaderPiece, room: range) -> list[int] | None:
        below = [h.line for h in self._below(heading) if h.first in room]
        if not below:
            return None
        lowest = min(line.middle for line in below)
        rules = self.part.canvas.ruling.across.between(heading.line.middle, lowest + SAME_PLACE / 3)
        for rule in rules:
            if rule.start < heading.chunk.centre < rule.end:
                span = self._within(rule.start, rule.end, room)
                if span and 1 < len(span) < len(self.centres):
                    return span
        return None

    def _like_the_line_below(self, heading: HeaderPiece, room: range) -> list[int] | None:
        """The upper line of a spanning heading that wraps."""
        for other in self._below(heading):
            if (
                other.first <= heading.first <= heading.last <= other.last > other.first
                and other.first in room
                and other.last in room
                and step(heading.line, other.line) < BLANK_LINE
                and abs(heading.chunk.centre - other.chunk.centre) < ALIGNED * heading.line.size
            ):
                return [other.first, other.last]
        return None

    def _centred(
        self, heading: HeaderPiece, room: range, row: list[HeaderPiece]
    ) -> list[int] | None:
        below = self._below(heading)
        headed = {index for other in below for index in range(other.first, other.last + 1)}
        if heading.first not in headed and heading.last not in headed:
            return None
        size = heading.line.size
        under = [other.chunk for other in below if other.first == heading.first == heading.last]
        stacked = any(misalignment(heading.chunk, chunk) < WIDE_SPACE * size for chunk in under)
        recurs = sum(other.chunk.text == heading.chunk.text for other in row) > 1
        repeating = [] if stacked and recurs else self._repeating(heading, below, row)
        if repeating and repeating[0] in room and repeating[-1] in room:
            return repeating
        # No heading parts one that is under it.
        starts = {i for i in headed if not any(h.first < i <= h.last for h in below)}
        ends = {i for i in headed if not any(h.first <= i < h.last for h in below)}
        numbered = [
            any(c.isdigit() for h in below if h.first == index for c in h.chunk.text)
            for index in range(len(self.centres))
        ]
        # A lone phrase over the middle of a row of years heads them all.
        series = (
            len(row) == 1 and numbered[max(heading.first - 1, 0) : heading.last + 2] == [True] * 3
        )
        if stacked and not series:
            return None
        spans = [
            (max(self._off_centre(heading.chunk, first, last) / size, ALIGNED), first, last)
            for first in range(room.start, heading.first + 1)
            for last in range(heading.last, room.stop)
            if first in starts and last in ends and first < last and (first or not heading.first)
        ]
        # Of those that fit, the widest whose headings are of a kind.
        miss, first, last = min(
            spans,
            key=lambda s: (s[0], len(set(numbered[s[1] : s[2] + 1])), s[1] - s[2]),
            default=(float("inf"), 0, 0),
        )
        return [first, last] if miss < (1.5 if under else 3) * ALIGNED else None

    def _off_centre(self, chunk: Chunk, first: int, last: int) -> float:
        """Figures are set to the right, so their columns may start well before they do."""
        strips = self.columns.strips
        inner, right = strips[first].left, strips[last].right
        pitch = (right - strips[first].right) / (last - first)
        outer = max(strips[first - 1].right, strips[first].right - pitch) if first else inner
        low, high = (min(outer, inner) + right) / 2, (inner + right) / 2
        return max(low - chunk.centre, chunk.centre - high, 0)

    def _repeating(
        self, heading: HeaderPiece, below: list[HeaderPiece], row: list[HeaderPiece]
    ) -> list[int]:
        """Where the headings below repeat in groups, there is one group for each on this line."""
        names = [
            [h.chunk.text for h in below if h.first <= index <= h.last]
            for index in range(len(self.centres))
        ]
        for width in range(2, len(names) // 2 + 1):
            repeats = (
                at
                for at in range(len(names))
                if names[at : at + width] == names[at + width : at + 2 * width]
            )
            origin = next((at for at in repeats if names[at] and names[at] != names[at + 1]), None)
            if origin is None or heading.first < origin:
                continue
            start = heading.first - (heading.first - origin) % width
            group = range(start, start + width)
            alone = sum(other.first in group for other in row) == 1
            if (
                alone
                and heading.last in group
                and names[start : group.stop] == names[origin : origin + width]
            ):
                return [start, group[-1]]
        return []
