"""Filled rectangles, kept and joined so that each edge is one that a reader sees."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct

from crossfoot.reading.graphics.colours import LEAST_CONTRAST, WHITE, Colour, contrast, over
from crossfoot.reading.graphics.rules import MAX_RULE_THICKNESS, is_thin
from crossfoot.reading.page_frame import Rect, contains, union

# In points.
BAND = 16.0  # shades are indexed by the bands of the page that they reach into
SAME_EDGE = 0.8
MAX_SEAM = 0.3  # a wider gap between two fills shows as a line


class _Shade(Struct, gc=False):
    rect: Rect
    colour: Colour  # as it appears
    has_edges: bool  # which the colour of the whole page has not


class Shades:
    """Takes a page's fills in drawing order."""

    def __init__(self, page: Rect) -> None:
        self._page = page
        self._shades: list[_Shade] = []
        self._colours: set[Colour] = set()
        self._bands: dict[float, list[_Shade]] = defaultdict(list)
        self._band = max(BAND, (page[3] - page[1]) / 100)

    def add(self, rect: Rect, colour: Colour) -> None:
        ground = self._ground(rect)
        colour = over(colour, ground)
        if contrast(colour, ground) >= LEAST_CONTRAST / 2:
            self._colours.add(colour)
            shade = _Shade(rect, colour, not contains(rect, self._page, MAX_RULE_THICKNESS))
            self._shades.append(shade)
            for band in range(int(rect[1] // self._band), int(rect[3] // self._band) + 1):
                self._bands[band].append(shade)

    def shows_line(self, rect: Rect, colour: Colour) -> bool:
        """Whether a thin patch stands out. If it only widens a shade, it becomes part of it."""
        if contrast(colour) < LEAST_CONTRAST:
            x, y = (rect[0] + rect[2]) / 2, (rect[1] + rect[3]) / 2
            return any(
                contrast(colour, shade.colour) >= LEAST_CONTRAST
                for shade in self._around((x, y, x, y), MAX_RULE_THICKNESS)
            )
        if colour in self._colours:
            beside = self._around(rect, MAX_RULE_THICKNESS + MAX_SEAM)
            if any(shade.colour == colour for shade in beside):
                self._shades.append(_Shade(rect, colour, True))
                return False
        return True

    def rects(self) -> list[Rect]:
        by_colour = defaultdict(list)
        for shade in self._shades:
            if shade.has_edges and not self._painted_over(shade):
                by_colour[shade.colour].append(shade.rect)
        joined = (_join(_join(_join(rects, 1), 0), 1) for rects in by_colour.values())
        return [rect for rects in joined for rect in _outermost(rects) if not is_thin(rect)]

    def _ground(self, rect: Rect) -> Colour:
        for shade in self._latest_first(rect):
            if contains(shade.rect, rect, SAME_EDGE):
                return shade.colour
        return WHITE

    def _painted_over(self, shade: _Shade) -> bool:
        later = takewhile(lambda other: other is not shade, self._latest_first(shade.rect))
        return any(contains(one.rect, shade.rect) for one in later if one.colour != shade.colour)

    def _latest_first(self, rect: Rect) -> Iterator[_Shade]:
        return reversed(self._bands.get((rect[1] + rect[3]) / 2 // self._band, ()))

    def _around(self, rect: Rect, slack: float) -> list[_Shade]:
        bands = {(rect[1] - slack) // self._band, (rect[3] + slack) // self._band}
        near = (shade for band in bands for shade in self._bands.get(band, ()))
        return [shade for shade in near if contains(shade.rect, rect, slack)]


def _join(rects: list[Rect], axis: int) -> list[Rect]:
    """Join the rectangles that touch along an axis and match across it."""
    low, high = 1 - axis, 3 - axis
    tracks: list[list[Rect]] = []
    for rect in sorted(rects, key=lambda rect: (round(rect[low]), rect[high])):
        first = tracks[-1][0] if tracks else None
        if first and max(abs(rect[low] - first[low]), abs(rect[high] - first[high])) < SAME_EDGE:
            tracks[-1].append(rect)
        else:
            tracks.append([rect])
    joined = []
    for track in tracks:
        last, *others = sorted(track, key=lambda rect: rect[axis])
        for rect in others:
            if rect[axis] > last[axis + 2] + MAX_SEAM:
                joined.append(last)
                last = rect
            else:
                last = union((last, rect))
        joined.append(last)
    return joined


def _outermost(rects: list[Rect]) -> list[Rect]:
    kept: list[Rect] = []
    reaching: list[Rect] = []
    for rect in sorted(rects, key=lambda rect: (rect[1], -rect[3], rect[0] - rect[2])):
        reaching = [other for other in reaching if other[3] > rect[1]]
        if not any(contains(other, rect, SAME_EDGE) for other in reaching):
            kept.append(rect)
            reaching.append(rect)
    return kept
