"""Where the spaces fall in a strip, from the gaps in its ink."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from crossfoot.reading.ocr.ink_strips import InkStrip

# In letter heights.
SPACE = 0.3
UNCLEAR = 0.05  # a gap this near to a space is left to the recogniser
LEAST_SPACE = 0.15  # where the recogniser sees one
WIDE_SPACE = 0.55
TYPED_SPACE = 0.75  # where all characters have one width
NARROW = 0.45  # a glyph that may have much room at its sides
SIDE_ROOM = 0.17  # that of a 1, or of a mark within a figure

SHORTEST_RUN = 3  # glyphs; the recogniser does badly with fewer
TYPED = 0.8  # the share of glyphs at one pitch on a typed page...
SAME_PITCH = 0.15  # ...give or take this much of it


class Spacing:
    def __init__(self, strips: list[InkStrip]) -> None:
        pitches = np.array([
            (right[0] + right[1] - left[0] - left[1]) / 2
            for strip in strips
            for left, right in pairwise(strip.glyphs())
            if right[0] - left[1] < TYPED_SPACE * strip.height
        ])  # fmt: skip
        self._typed = len(pitches) > 0 and bool(
            (abs(pitches / np.median(pitches) - 1) < SAME_PITCH).mean() > TYPED
        )

    def runs(self, strip: InkStrip) -> list[InkStrip]:
        """The strip, cut at the gaps that are spaces whatever the glyphs turn out to be."""
        glyphs = strip.glyphs()
        starts = [0]
        for at, (left, right) in enumerate(pairwise(glyphs), 1):
            narrowest = min(left[1] - left[0], right[1] - right[0]) / strip.height
            least = WIDE_SPACE if narrowest < NARROW else SPACE + UNCLEAR
            if self._typed or min(at - starts[-1], len(glyphs) - at) < SHORTEST_RUN:
                least = TYPED_SPACE
            if right[0] - left[1] >= least * strip.height:
                starts.append(at)
        edges = [*(glyphs[at][0] for at in starts), strip.x1]
        return [strip.part(x0, x1) for x0, x1 in pairwise(edges)]

    def is_space(self, left: str, right: str, gap: float, odds: float | None) -> bool | None:
        """`odds` are the recogniser's, where it has been asked. None means that it should be."""
        if odds is not None and odds > 0.5:
            return gap >= LEAST_SPACE or (gap > 0 and left.islower() and right.isupper())
        pair = left[-1] + right[0]
        in_figure = all(one in "0123456789.,:" for one in pair)
        room = SIDE_ROOM * (
            sum(one in "1.,:" for one in pair) if in_figure else pair.count("1") / 2
        )
        excess = gap - room - (TYPED_SPACE if self._typed else SPACE)
        if odds is None and excess < 0 and pair[0].isalpha() and pair[1].isdigit():
            return None if gap >= LEAST_SPACE and not self._typed else False
        if abs(excess) < UNCLEAR:
            return None if odds is None else odds > 0.02
        return excess > 0
