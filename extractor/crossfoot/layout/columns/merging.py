"""Joins the strips that are no columns of their own: signs, bullets, text parted by chance."""

from __future__ import annotations

import re
from bisect import bisect

from crossfoot.layout.columns.strips import Shifted, Strip, merged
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
from crossfoot.values import Shape, shape

FLUSH_SHARE = 0.8
_BULLET = re.compile(r"[^\w\s]|o|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)]|\([*\w]{1,3}\)|\*+")


class Merger:
    def __init__(self, model: Part, records: Shifted, walls: list[float]) -> None:
        self.records, self.walls = records, walls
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
        if self._is_mixed_column(left, right):
            return True
        shared = _share_heading(left, right)
        both_headed = _own_headings(left, right)
        if both_headed and not self.ruled:
            return False
        together = self._together(left, right) / min(left.entries, right.entries)
        gap = _gap(left, right) / self.size
        if left.holds_figures and right.holds_figures:
            return together < 0.5 and not both_headed and (self.ruled or shared or gap < ALIGNED)
        edges = (False, True) if both_headed else (right.holds_figures,)
        flush = any(right.flush_share(2 * FLUSH * self.size, right=e) >= FLUSH_SHARE for e in edges)
        if self.ruled:
            # Between two rules, gaps are mostly those of justified text.
            typed = Shape.WORDS not in (left.shape, right.shape)
            on_most_rows = right.holds_figures and 2 * right.entries > left.entries
            filled = right.entries > 2 and (both_headed or on_most_rows)
            return not (flush and together >= 0.5 and (filled or (typed and both_headed)))
        if right.holds_figures:
            return self.has_head and not flush and not right.headings and right.entries < 3
        if left.holds_figures or left.shape is Shape.DATE:
            return self._holds_bullets(right) and gap < WIDE_GUTTER
        prefix = left.shape is Shape.WORDS and left.x1 - left.x0 < WIDE_GUTTER * self.size
        if not together or (shared and (prefix or not flush)):
            return True
        rare = right.entries < 3 and 4 * right.entries < left.entries
        return not right.headings and (not flush or (rare and gap < WIDE_GUTTER))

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

    def _lines_in(self, strip: Strip) -> dict[Line, str]:
        return {
            line: chunk.text
            for lines, shift in self.records
            for line in lines
            for chunk in line.chunks
            if strip.x0 < chunk.centre - shift < strip.x1
        }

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
