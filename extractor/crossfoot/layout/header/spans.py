"""Which columns each heading spans, by its frame, its underline, its place and what is under it."""

from __future__ import annotations

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from math import inf

from crossfoot.layout.columns.finder import Columns
from crossfoot.layout.distances import (
    ALIGNED,
    BLANK_LINE,
    FLUSH,
    HALF_LINE,
    SAME_PLACE,
    WIDE_SPACE,
)
from crossfoot.layout.header.coverage import HeaderPiece, misalignment
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.text.chunks import Chunk
from crossfoot.layout.text.lines import step
from crossfoot.layout.text.wording import is_aside, numbers_columns, opens_period
from crossfoot.model import Box, Rule

WIDEST = 16  # columns; a wider span must be drawn, or cover all the figures
SPARSE = 10  # a column with this many times fewer entries than its neighbour holds marks or strays

_DIGITS = re.compile(r"\d+")

Ends = tuple[float, float]
Span = tuple[int, int]  # the first column and the last


class Spans:
    """Settles the lines of a header from the lowest up, each as a whole."""

    def __init__(self, part: Part, columns: Columns) -> None:
        self.part, self.ruling, self.walls = part, part.canvas.ruling, columns.walls
        self.strips = columns.strips
        # Each column with the headings that are known to be its own.
        self.lefts = [strip.x0 for strip in self.strips]
        self.rights = [strip.x1 for strip in self.strips]
        self.centres = [(strip.x0 + strip.x1) / 2 for strip in self.strips]
        self.under: list[list[HeaderPiece]] = [[] for _ in self.strips]  # from the lowest up
        self.named = [False] * len(self.strips)  # by a piece that stands over it, on any line
        self.groups: set[Span] = set()
        self.first_figures = next(
            (i for i, x in enumerate(self.strips) if i and x.holds_figures), 1
        )

    def widen(self, pieces: list[HeaderPiece]) -> None:
        worded = [piece for piece in pieces if not numbers_columns(piece.line)]
        for piece in worded:
            self.named[piece.first] |= piece.first == piece.last
        worded.sort(key=lambda piece: (-piece.line.middle, piece.chunk.x0))
        for _, same_line in groupby(worded, key=lambda piece: piece.line):
            row = list(same_line)
            self.groups = self._repeating()
            for piece, (first, last) in zip(row, self._best(row), strict=True):
                piece.first, piece.last = first, last
                if first < last and is_aside(piece.chunk.text):
                    continue  # it names nothing, and may be centred anywhere
                for column in range(first, last + 1):
                    self.under[column].append(piece)
                if first == last:
                    self._stretch(first, piece.chunk)

    def _stretch(self, column: int, heading: Chunk) -> None:
        low = self.strips[column - 1].x1 if column else -inf
        high = self.strips[column + 1].x0 if self.strips[column + 1 :] else inf
        self.lefts[column] = min(self.lefts[column], max(heading.x0, low))
        self.rights[column] = max(self.rights[column], min(heading.x1, high))

    def _best(self, row: list[HeaderPiece]) -> list[Span]:
        """The spans that score most together."""
        paths: list[tuple[float, list[Span]]] = [(0.0, [])]
        for index, piece in enumerate(row):
            low = row[index - 1].first + 1 if index else 0
            high = row[index + 1].last - 1 if row[index + 1 :] else len(self.strips) - 1
            began = [(x.first, x.last) for x in row[max(index - 1, 0) : index + 1]]
            paths = [
                max(
                    (total + score - _clash([*spans[-1:], span], began), [*spans, span])
                    for total, spans in paths
                )
                for span, score in self._options(piece, row, low, high).items()
            ]
        return max(paths)[1]

    def _options(
        self, piece: HeaderPiece, row: list[HeaderPiece], low: int, high: int
    ) -> dict[Span, float]:
        own = piece.first, piece.last
        spans = {
            (first, last)
            for first in range(max(low, piece.first - WIDEST), piece.last + 1)
            for last in range(max(first, piece.first), min(high + 1, first + WIDEST))
        }
        if spans <= {own} and not self.walls:
            return {own: 0.0}
        drawn = self._drawn(piece, row)
        spans |= set(drawn)
        if piece.first and all(other is piece or not other.last for other in row):
            every = self.first_figures, len(self.strips) - 1
            drawn[every] = drawn.get(every, 0.0) + 0.5
            spans |= {every} if every[0] <= piece.first else set()
        recurs = sum(other.chunk.text == piece.chunk.text for other in row) > 1
        groups = self.groups if opens_period(piece.chunk.text) or not recurs else set()
        return {
            span: drawn.get(span, 0.0)
            + self._by_place(piece, span)
            + self._by_headings(piece, span, groups, ruled=drawn.get(span, 0.0) > 1)
            for span in spans | {own}
        }

    # --- what is drawn ---------------------------------------------------------------------

    def _drawn(self, piece: HeaderPiece, row: list[HeaderPiece]) -> dict[Span, float]:
        """The spans of the piece's cell in a grid, or of a shade or rule that it has to itself."""
        found: defaultdict[Span, float] = defaultdict(float)
        walls = self._walls_around(piece)
        if walls and 2 * len(self.walls) >= len(self.strips) - 1:
            span = self._between(*walls)
            if span and (
                span[0] == span[1] or sum(walls[0] < x.chunk.centre < walls[1] for x in row) == 1
            ):
                found[span] = 8.0
            return found
        over, under = self._rules_around(piece)
        for ends, weight in (
            (walls, 1.0),
            (self._shade_around(piece), 2.5),
            (over, 1.5),
            (under, 4.0),
        ):
            span = ends and self._between(*ends)
            if not ends or not span or span == (0, len(self.strips) - 1) or span[1] < piece.first:
                continue
            first, last = (
                max(span[0], min(piece.first, 1)),
                span[1],
            )  # a rule may run on under the labels
            if (
                sum(ends[0] < other.chunk.centre < ends[1] and other.last >= first for other in row)
                == 1
            ):
                miss = misalignment(piece.chunk, Box(ends[0], 0, ends[1], 0))
                miss = (
                    min(miss, self._off_centre(piece.chunk, (first, last)))
                    if first < last
                    else miss
                )
                found[first, last] += weight * (1 if miss < ALIGNED * piece.line.size else 0.5)
        return found

    def _between(self, x0: float, x1: float) -> Span | None:
        first, stop = bisect(self.centres, x0), bisect(self.centres, x1)
        return (first, stop - 1) if first < stop else None

    def _walls_around(self, piece: HeaderPiece) -> Ends | None:
        middle, centre = piece.line.middle, piece.chunk.centre
        walls = (
            [r.at for r in self.ruling.down.all if r.start < middle < r.end] if self.walls else []
        )
        left = max((x for x in walls if x < centre), default=-inf)
        return (left, min((x for x in walls if x > centre), default=inf)) if walls else None

    def _shade_around(self, piece: HeaderPiece) -> Ends | None:
        around = [
            (box.x0, box.x1)
            for box in self.part.canvas.page.shades
            if box.top < piece.line.middle < box.bottom and box.x0 < piece.chunk.centre < box.x1
        ]
        return min(around, key=lambda ends: ends[1] - ends[0], default=None)

    def _rules_around(self, piece: HeaderPiece) -> tuple[Ends | None, Ends | None]:
        """The rule just over the piece, and the first below it that comes before any heading."""
        chunk, line = piece.chunk, piece.line
        below = [x.line for c in range(piece.first, piece.last + 1) for x in self.under[c]]
        lowest = min(x.middle for x in below or [*self.part.body[:1], line][:1])

        def first(rules: Iterable[Rule]) -> Ends | None:
            passing = (rule for rule in rules if rule.start < chunk.centre < rule.end)
            return next(((r.start, r.end) for r in passing if not _only_stresses(r, chunk)), None)

        between = self.ruling.across.between
        # A rule over a heading that has one other above it is rather the underline of that.
        above = [c for x in self.part.head if x.middle < line.top for c in x.chunks]
        is_own = sum(map(chunk.is_in_line_with, above)) != 1
        over = between(line.top - line.size, line.middle) if is_own else []
        return first(reversed(over)), first(between(line.middle, lowest + SAME_PLACE / 3))

    # --- where the piece stands --------------------------------------------------------------

    def _by_place(self, piece: HeaderPiece, span: Span) -> float:
        (first, last), chunk, size = span, piece.chunk, piece.line.size
        left, right = self.lefts[first], self.rights[last]
        over_others = max(self.rights[first - 1] - chunk.x0, 0) if first else 0.0
        over_others += max(chunk.x1 - self.lefts[last + 1], 0) if self.lefts[last + 1 :] else 0.0
        score = -min(over_others / size, 3.0) + 0.25 * (span == (piece.first, piece.last))
        below = self.under[first][-1:]
        wraps = [x for x in below if (x.first, x.last) == span and self._wraps(piece, x)]
        if first == last:
            models: list[Box | Chunk] = [
                Box(left, 0, right, 0),
                *(x.chunk for x in self.under[first]),
            ]
            in_line = any(misalignment(chunk, model) < WIDE_SPACE * size for model in models)
            # Figures stop short of the column's edge, to leave room for a closing bracket.
            in_line |= (
                self.strips[first].holds_figures
                and 0 < chunk.x1 - self.strips[first].x1 < ALIGNED * size
            )
            return score + 1.25 * in_line + 1.0 * bool(wraps)
        off = self._off_centre(chunk, span) / max(size, (right - left) / 25)
        flush = min(abs(chunk.x0 - left), abs(chunk.x1 - right)) < 2 * FLUSH * size
        placed = max(1.25 - 0.6 * max(off - WIDE_SPACE, 0), -0.75 if flush else -4.0)
        takes_labels = not first and piece.first > 0
        return score + placed + 4.0 * bool(wraps) - 2.0 * takes_labels

    def _wraps(self, piece: HeaderPiece, lower: HeaderPiece) -> bool:
        return (
            step(piece.line, lower.line) < BLANK_LINE
            and misalignment(piece.chunk, lower.chunk) < WIDE_SPACE * piece.line.size
            and not self.ruling.across.part(
                piece.line.middle, lower.line.middle, lower.chunk.centre
            )
        )

    def _off_centre(self, chunk: Chunk, span: Span) -> float:
        """Figures are set to the right, so their columns may start well before they do."""
        first, last = span
        inner, right = self.lefts[first], self.rights[last]
        pitch = (right - self.rights[first]) / (last - first)
        outer = max(self.rights[first - 1], self.rights[first] - pitch) if first else inner
        low, high = (min(outer, inner) + right) / 2, (inner + right) / 2
        return max(low - chunk.centre, chunk.centre - high, 0)

    # --- the headings under it ---------------------------------------------------------------

    def _by_headings(
        self, piece: HeaderPiece, span: Span, groups: set[Span], *, ruled: bool
    ) -> float:
        first, last = span
        if first == last:
            return 0.0
        stacks = self.under[first : last + 1]
        ends = self.under[first] + self.under[last]
        crosses = any((x.first < first) != (x.last > last) and not _holds(x, span) for x in ends)
        level = any(step(piece.line, x[-1].line) < HALF_LINE for x in stacks if x)
        score = -4.0 * crosses - 2.0 * level
        if not any(stacks):
            return score + self._as_lowest(piece, span, ruled=ruled)
        names = [" ".join(x.chunk.text for x in stack) for stack in stacks]
        return (
            score
            - 1.5 * (not (stacks[0] and stacks[-1]))
            - 2.0 * (piece.first == piece.last and not self.under[piece.first])
            + 2.0 * (span in groups)
            - 0.5 * (1 < len(set(names)) < len(names))
            + self._as_period(piece, span)
        )

    def _as_lowest(self, piece: HeaderPiece, span: Span, *, ruled: bool) -> float:
        """It may be the only heading of a pair of columns, as of an amount and its share."""
        columns = range(span[0], span[1] + 1)
        gained = [column for column in columns if not piece.first <= column <= piece.last]
        figures = all(self.strips[column].holds_figures for column in columns)
        unnamed = figures and not all(self.named[column] for column in columns)
        most = max(self.strips[column].entries for column in columns)
        only_marks = any(SPARSE * self.strips[column].entries < most for column in gained)
        taken = any(self.named[column] for column in gained)
        is_tier = ruled and self._stands_across(piece)
        return (
            0.75 * unnamed
            - 0.75
            - 4.0 * (only_marks and not taken)
            - taken * (0.5 if is_tier else 4.0)
        )

    def _as_period(self, piece: HeaderPiece, span: Span) -> float:
        """A phrase over years or dates heads them all, above all one such as "Years ended"."""
        first, last = span
        tops = [stack[-1].chunk for stack in self.under[first : last + 1] if stack]
        dated = len(tops) > last - first and all(_DIGITS.search(top.text) for top in tops)
        if not dated or len({top.shape for top in tops}) > 1 or piece.chunk.text.isdecimal():
            return 0.0
        beside = [self.under[c] for c in (first - 1, last + 1) if 0 < c < len(self.under)]
        whole = all(_form(stack[0]) != _form(self.under[first][0]) for stack in beside if stack)
        lone = len(piece.line.chunks) == 1 and last - first > 1
        return 0.25 + whole * (1.25 if lone else 0.25) + 2.5 * opens_period(piece.chunk.text)

    def _stands_across(self, piece: HeaderPiece) -> bool:
        """Whether it lines up with no heading above it, as the last line of one would."""
        above = (c for x in self.part.head if x.middle < piece.line.top for c in x.chunks)
        near = (c for c in above if piece.line.top - c.words[0].top < BLANK_LINE * piece.line.size)
        return all(misalignment(piece.chunk, c) > WIDE_SPACE * piece.line.size for c in near)

    def _repeating(self) -> set[Span]:
        """The groups in which the headings so far repeat, as "2026, 2025, 2026, 2025" do."""
        names = [[piece.chunk.text for piece in stack] for stack in self.under]
        found = set()
        start = 0
        while start < len(names):
            widths = range(2, min((len(names) - start) // 2, WIDEST) + 1) if names[start] else ()
            width = next((w for w in widths if _repeats(names, start, w)), 0)
            group = names[start : start + width]
            while width and names[start : start + width] == group:
                found.add((start, start + width - 1))
                start += width
            start += not width
        return found


def _clash(neighbours: list[Span], began: list[Span]) -> float:
    """The cost of an overlap. Pieces of justified text may share a cell."""
    if len(neighbours) < 2 or neighbours[0][1] < neighbours[1][0] or neighbours == began:
        return 0.0
    return 3.0 if len({*neighbours[0], *neighbours[1]}) == 1 else inf


def _repeats(names: list[list[str]], start: int, width: int) -> bool:
    group = names[start : start + width]
    return group == names[start + width : start + 2 * width] and group != group[:1] * width


def _holds(piece: HeaderPiece, span: Span) -> bool:
    return piece.first <= span[0] and span[1] <= piece.last


def _form(piece: HeaderPiece) -> str:
    return _DIGITS.sub("9", piece.chunk.text)


def _only_stresses(rule: Rule, chunk: Chunk) -> bool:
    return abs(rule.start - chunk.x0) + abs(rule.end - chunk.x1) < WIDE_SPACE * chunk.words[0].size
