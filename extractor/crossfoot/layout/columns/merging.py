"""Joins the strips that are no columns of their own: signs, bullets, text parted by chance."""

from __future__ import annotations

import re
from bisect import bisect
from functools import cached_property
from operator import itemgetter

from crossfoot.layout.columns.strips import Shifted, Strip, merged
from crossfoot.layout.decisions import Evidence, LayoutQuestion
from crossfoot.layout.distances import (
    ALIGNED,
    FLUSH,
    HANGING,
    PLAIN_SPACE,
    PROSE_WIDTH,
    WIDE_GUTTER,
)
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.text.chunks import MINUS
from crossfoot.layout.text.lines import Line
from crossfoot.model import Box
from crossfoot.values import Shape, shape

FLUSH_SHARE = 0.8
FEW = 2  # entries

ONE_COLUMN = LayoutQuestion(
    "column", "Read {0} and {1} as one column", "Read {0} and {1} as two columns"
)

_centre = itemgetter(0)
_BULLET = re.compile(r"[^\w\s]|o|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)]|\([*\w]{1,3}\)|\*+")


class Merger:
    def __init__(self, model: Part, records: Shifted, walls: list[float]) -> None:
        self.model, self.records, self.walls = model, records, walls
        self.size = model.size
        self.has_head = bool(model.head)
        self.ruled = model.frame is not None and 2 * len(walls) >= max(model.tracks.numeric, 1)

    def merge(self, strips: list[Strip]) -> list[Strip]:
        for rule in (self._heading_of_neighbour, self._belongs_to_neighbour):
            index = 0
            while index < len(strips):
                side = rule(strips, index)
                if side:
                    index = min(index, index + side)
                    strips[index : index + 2] = [merged(*strips[index : index + 2])]
                else:
                    index += 1
        return strips

    def _neighbour(self, strips: list[Strip], index: int, side: int) -> Strip | None:
        """The next strip, unless a rule parts them."""
        if not 0 <= index + side < len(strips):
            return None
        one, other = strips[index], strips[index + side]
        cells = {bisect(self.walls, (strip.x0 + strip.x1) / 2) for strip in (one, other)}
        return other if len(cells) == 1 else None

    def _heading_of_neighbour(self, strips: list[Strip], index: int) -> int:
        """A heading over nothing may be set left of its figures, or centred beyond short text."""
        strip = strips[index]
        if strip.entries:
            return 0
        sides = {
            side: other
            for side in (1, -1)
            if (other := self._neighbour(strips, index, side))
            and (self.ruled or not other.headings)
        }
        if 1 in sides and sides[1].holds_figures:
            return 1
        return min(sides, key=lambda side: _gap(strip, sides[side]), default=0)

    def _belongs_to_neighbour(self, strips: list[Strip], index: int) -> int:
        strip = strips[index]
        left, right = (self._neighbour(strips, index, side) for side in (-1, 1))
        if not strip.entries:
            return 0
        figures = {
            side: other
            for side, other in ((1, right), (-1, left))
            if other and other.holds_figures and not _own_headings(strip, other)
        }
        if -1 in figures and (strip.shape is Shape.MARK or self._holds_signs(strip, figures[-1])):
            return -1
        if figures and (strip.shape is Shape.CURRENCY or self._holds_letter_signs(strip)):
            return min(figures, key=lambda side: _gap(strip, figures[side]) - side * self.size)
        before_text = (
            right and not right.holds_figures and (self.ruled or not _own_headings(strip, right))
        )
        if before_text and self._holds_bullets(strip):
            return 1
        return -1 if left and left.entries and self._one_column(left, strip) else 0

    def _one_column(self, left: Strip, right: Strip) -> bool:
        if right.after_gutter:
            return False
        if self._is_mixed_column(left, right):
            return True
        if _own_headings(left, right) and not self.ruled:
            return False
        together = self._together(left, right) / min(left.entries, right.entries)
        together += left.after_gutter  # its text is counted with that of the strip before
        gap = _gap(left, right) / self.size
        if left.holds_figures and right.holds_figures:
            evidence = self._of_figures(left, right, together, gap)
        elif self.ruled:
            evidence = self._of_one_ruled_cell(left, right, together)
        elif right.holds_figures:
            evidence = self._of_figures_after_text(right)
        elif left.holds_figures or left.shape is Shape.DATE:
            return self._holds_bullets(right) and gap < WIDE_GUTTER
        else:
            evidence = self._of_texts(left, right, together, gap)
        box = self.model.box
        where = Box(left.x0, box.top, right.x1, box.bottom)
        return self.model.canvas.decide(ONE_COLUMN, [left.name, right.name], [where], evidence)

    def _of_figures(self, left: Strip, right: Strip, together: float, gap: float) -> Evidence:
        return {
            "both hold figures": -0.9,
            "most lines have a figure in each": -5.0 * (together >= 0.5),
            "each has a heading": -5.0 * _own_headings(left, right),
            "they lie between the same two rules": 2.0 * self.ruled,
            "they have one heading": 1.5 * _share_heading(left, right),
            "they nearly touch": 1.5 * (gap < ALIGNED),
        }

    def _of_one_ruled_cell(self, left: Strip, right: Strip, together: float) -> Evidence:
        """Between two rules, gaps are mostly those of justified text."""
        headed = _own_headings(left, right)
        edges = (False, True) if headed else (right.holds_figures,)
        flush = any(self._is_flush(right, right=edge) for edge in edges)
        typed = Shape.WORDS not in (left.shape, right.shape)
        on_most_rows = right.holds_figures and 2 * right.entries > left.entries
        return {
            "they lie between the same two rules": 2.0,
            "the second lines up, beside the first": -1.5 * (flush and together >= 0.5),
            "each has a heading": -1.0 * (headed and (typed or right.entries > FEW)),
            "the second has figures on most rows": -0.75 * (on_most_rows and right.entries > FEW),
        }

    def _of_figures_after_text(self, figures: Strip) -> Evidence:
        """A number in a description may stand apart from its words."""
        return {
            "figures are seldom part of a text": -3.0,
            "they have no heading": 1.25 * (self.has_head and not figures.headings),
            "they do not line up": 1.0 * (not self._is_flush(figures, right=True)),
            "there are only one or two": 1.0 * (figures.entries <= FEW),
        }

    def _of_texts(self, left: Strip, right: Strip, together: float, gap: float) -> Evidence:
        shared = _share_heading(left, right)
        prefix = left.shape is Shape.WORDS and left.x1 - left.x0 < WIDE_GUTTER * self.size
        sparse = 4 * right.entries < left.entries
        flush = self._is_flush(right, right=False)
        return {
            "white space runs between them": -1.25,
            "no line has text in both": 3.0 * (not together),
            "the second does not line up": 1.0 * (not flush),
            "they have one heading": (1.5 if prefix else 0.5) * shared,
            "the second has no heading": 0.5 * (not right.headings),
            "the second is on few lines": sparse
            * (1.0 if right.entries <= FEW and gap < WIDE_GUTTER else 0.25),
            "the second lines up on most rows": -0.5 * (flush and not sparse and not prefix),
        }

    def _is_flush(self, strip: Strip, *, right: bool) -> bool:
        return strip.flush_share(2 * FLUSH * self.size, right=right) >= FLUSH_SHARE

    def _is_mixed_column(self, left: Strip, right: Strip) -> bool:
        """A spreadsheet sets a column's text to the left and its numbers to the right."""
        if left.holds_figures or left.shape is Shape.DATE or not right.holds_figures:
            return False
        if left.headings and right.headings:
            one, other = left.headings[0].words[-1], right.headings[0].words[0]
            cut = one.run == other.run and 0 < other.x0 - one.x1 < PLAIN_SPACE * self.size
            one_heading = cut or _share_heading(left, right)
        else:
            one_heading = bool(left.headings or right.headings) and not right.amounts
        narrow = right.x1 - left.x0 < PROSE_WIDTH * self.size
        return one_heading and narrow and not self._together(left, right)

    @cached_property
    def _cells(self) -> list[tuple[float, Line, str]]:
        """From left to right, so that those of a strip are found without a look at the others."""
        cells = [
            (chunk.centre - shift, line, chunk.text)
            for lines, shift in self.records
            for line in lines
            for chunk in line.chunks
        ]
        return sorted(cells, key=_centre)

    def _lines_in(self, strip: Strip) -> dict[Line, str]:
        start, stop = (bisect(self._cells, x, key=_centre) for x in (strip.x0, strip.x1))
        return {line: text for _, line, text in self._cells[start:stop]}

    def _together(self, left: Strip, right: Strip) -> int:
        return len(self._lines_in(left).keys() & self._lines_in(right).keys())

    def _holds_signs(self, strip: Strip, left: Strip) -> bool:
        """Plus and minus signs that hang behind figures, under no heading of their own."""
        if strip.headings or _gap(left, strip) > HANGING * self.size:
            return False
        signs, figures = self._lines_in(strip), self._lines_in(left)
        # A dash on every line is rather a column of nils.
        varies = len(signs) < len(figures) or "+" in signs.values()
        return varies and set(signs.values()) <= MINUS | {"+"} and signs.keys() <= figures.keys()

    def _holds_letter_signs(self, strip: Strip) -> bool:
        """A currency's letter, as the rand's, is a word until it is seen on every figure."""
        texts = set(self._lines_in(strip).values()) if strip.x1 - strip.x0 < self.size else set()
        return (
            len(texts) == 1 and not strip.figures and shape(f"{texts.pop()} 1.00") is Shape.AMOUNT
        )

    def _holds_bullets(self, strip: Strip) -> bool:
        narrow = strip.x1 - strip.x0 < WIDE_GUTTER * self.size
        return narrow and all(map(_BULLET.fullmatch, self._lines_in(strip).values()))


def _gap(one: Strip, other: Strip) -> float:
    return max(one.x0 - other.x1, other.x0 - one.x1)


def _own_headings(one: Strip, other: Strip) -> bool:
    return bool(one.headings and other.headings) and not _share_heading(one, other)


def _share_heading(left: Strip, right: Strip) -> bool:
    return any(chunk in right.headings for chunk in left.headings[:1])
