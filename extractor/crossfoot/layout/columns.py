"""The columns of parts that lie alike, from their white corridors, rules and headings."""

from __future__ import annotations

import re
from bisect import bisect
from collections import Counter
from itertools import pairwise

from msgspec import Struct

from crossfoot.layout.chunks import WORDS
from crossfoot.layout.distances import ALIGNED, FLUSH, SAME_PLACE, WIDE_GUTTER, WIDE_SPACE
from crossfoot.layout.gutters import split_at_gutters
from crossfoot.layout.headings import Heading, attach_headings
from crossfoot.layout.lines import Line
from crossfoot.layout.parts import Part
from crossfoot.layout.strips import (
    Place,
    Shifted,
    Strip,
    corridors,
    divide,
    few_chunks,
    merged,
    overlapped,
    places_of,
    strip_of,
)
from crossfoot.values import Shape

FLUSH_SHARE = 0.8

_BULLET = re.compile(r"[^\w\s]|o|\(?(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)]|\([*\w]{1,3}\)|\*+")


class Columns(Struct):
    """As they lie in a pool's first part."""

    strips: list[Strip]
    cuts: list[float]
    headings: list[Heading]
    walls: list[float] = []


def find_columns(pool: list[Part], cuts: list[float] | None = None) -> Columns:
    """`cuts` are the user's own column lines, if there are any."""
    model = pool[0]
    records = [([x for x in part.body if len(x.chunks) > 1], part.shift) for part in pool]
    places, other_places = _places(pool)
    if not places:
        places, other_places = other_places, Counter()
    walls = _walls(model)
    if cuts is not None:
        strips = _within(places + other_places, cuts, model)
        return Columns(strips, cuts, attach_headings(model, strips, cuts, fixed=True), walls)

    strips = [
        strip
        for ruled in divide(places, walls, WIDE_SPACE * model.size)
        for strip in divide(ruled.places or Counter(), corridors(ruled.places or Counter()))
    ] or [strip_of(places)]
    strips = _with_lone_text(strips, other_places, walls)
    strips = split_at_gutters(strips, records, model.head)
    attach_headings(model, strips, walls)
    strips = _Merger(model, records, walls).merge(strips)
    headings = attach_headings(model, strips, walls)
    return Columns(strips, [_cut(*pair, walls) for pair in pairwise(strips)], headings, walls)


def _places(pool: list[Part]) -> tuple[Counter[Place], Counter[Place]]:
    """Where the records' cells lie, and apart from them the text that need not keep to columns:
    sections, wrapped lines and the labels of totals."""
    few = few_chunks(pool[0].body)
    firm, loose = [], []
    for part in pool:
        sparse = [line.chunks for line in part.body if len(line.chunks) <= few]
        cells = [chunk for line in part.body if len(line.chunks) > few for chunk in line.chunks]
        cells += [c for chunks in sparse if len(chunks) > 1 for c in chunks if c.shape is not WORDS]
        firm.append((cells, part.shift))
        texts = [c for chunks in sparse for c in chunks if len(chunks) == 1 or c.shape is WORDS]
        loose.append((texts, part.shift))
    return places_of(firm), places_of(loose)


def _within(places: Counter[Place], cuts: list[float], part: Part) -> list[Strip]:
    found = {bisect(cuts, strip.x0): strip for strip in divide(places, cuts)}
    edges = pairwise(
        [min(part.box.x0, *cuts[:1]), *cuts, max(part.box.x1, *cuts[-1:])]
        if cuts
        else [part.box.x0, part.box.x1]
    )
    return [found.get(i) or Strip(x0=x0, x1=x1) for i, (x0, x1) in enumerate(edges)]


def _walls(part: Part) -> list[float]:
    """The upright rules that run through most of a part's records, or else through its header."""
    framed = [x for x in part.body if not part.frame or x.middle < part.frame.box.bottom]
    records = [line for line in framed if len(line.chunks) > 1] or part.body
    box = part.box
    passed: Counter[float] = Counter()
    places: list[float] = []
    for rule in part.canvas.ruling.down.between(box.x0 + 1, box.x1 - 1):
        if not places or rule.at - places[-1] > SAME_PLACE:
            places.append(rule.at)
        passed[places[-1]] += sum(rule.start < line.middle < rule.end for line in records)
        if part.head and rule.start < part.head[-1].middle < rule.end:
            crossed = sum(c.x0 < rule.at < c.x1 for line in records for c in line.chunks)
            passed[places[-1]] += 0 if crossed else len(records)
    return [x for x in places if 2 * passed[x] >= len(records) and passed[x]]


def _with_lone_text(strips: list[Strip], places: Counter[Place], walls: list[float]) -> list[Strip]:
    """Adds the lines of one chunk, such as wrapped text, where they keep to one column."""
    added: list[Counter[Place]] = [Counter() for _ in strips]
    clear: Counter[Place] = Counter()
    for place, count in places.items():
        under = overlapped(strips, *place[:2])
        if bisect(walls, place[0] + 1) != bisect(walls, place[1] - 1):
            continue
        if not under:
            clear[place] = count
        elif len(under) == 1 and not strips[under[0]].holds_figures:
            added[under[0]][place] = count
    grown = [
        _widened(strip, extra) if extra else strip
        for strip, extra in zip(strips, added, strict=True)
    ]
    fresh = [s for s in divide(clear, corridors(clear)) if not overlapped(grown, s.x0, s.x1)]
    return sorted(grown + fresh, key=lambda strip: strip.x0)


def _widened(strip: Strip, places: Counter[Place]) -> Strip:
    same_kind = strip.shape is Shape.WORDS
    return merged(strip, strip_of(places)) if same_kind else strip


def _cut(left: Strip, right: Strip, walls: list[float]) -> float:
    start, end = (left.right, right.left) if left.right <= right.left else (left.x1, right.x0)
    middle = (start + end) / 2
    between = [x for x in walls if left.x0 + left.x1 < 2 * x < right.x0 + right.x1]
    return min(between, key=lambda x: abs(x - middle), default=middle)


class _Merger:
    """Joins the strips that are no columns of their own."""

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
        if strip.shape is Shape.MARK and -1 in figures:
            return -1
        if strip.shape is Shape.CURRENCY and figures:
            return min(figures, key=lambda side: _gap(strip, figures[side]) - side * self.size)
        if right and not right.holds_figures and (self.ruled or not _own_headings(strip, right)):
            if self._holds_bullets(strip):
                return 1
        return -1 if left and left.entries and self._one_column(left, strip) else 0

    def _one_column(self, left: Strip, right: Strip) -> bool:
        shared = _share_heading(left, right)
        both_headed = _own_headings(left, right)
        if both_headed and not self.ruled:
            return False
        together = self._together(left, right) / min(left.entries, right.entries)
        gap = _gap(left, right) / self.size
        if left.holds_figures and right.holds_figures:
            return together < 0.5 and not both_headed and (self.ruled or shared or gap < ALIGNED)
        flush = right.flush_share(2 * FLUSH * self.size) >= FLUSH_SHARE
        if self.ruled:
            typed = Shape.WORDS not in (left.shape, right.shape)
            filled = right.entries > 2 and (
                both_headed or 2 * right.entries > left.entries and right.holds_figures
            )
            return not (flush and together >= 0.5 and (filled or (typed and both_headed)))
        if right.holds_figures:
            return self.has_head and not flush and not right.headings and right.entries < 3
        if left.holds_figures or left.shape is Shape.DATE:
            return self._holds_bullets(right) and gap < WIDE_GUTTER
        if not together or (shared and not flush):
            return True
        rare = right.entries < 3 and 4 * right.entries < left.entries
        return not right.headings and (not flush or (rare and gap < WIDE_GUTTER))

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

    def _holds_bullets(self, strip: Strip) -> bool:
        narrow = strip.x1 - strip.x0 < WIDE_GUTTER * self.size
        return narrow and all(map(_BULLET.fullmatch, self._lines_in(strip).values()))


def _gap(one: Strip, other: Strip) -> float:
    return max(one.x0 - other.x1, other.x0 - one.x1)


def _own_headings(one: Strip, other: Strip) -> bool:
    return bool(one.headings and other.headings) and not _share_heading(one, other)


def _share_heading(left: Strip, right: Strip) -> bool:
    return any(chunk in right.headings for chunk in left.headings[:1])
