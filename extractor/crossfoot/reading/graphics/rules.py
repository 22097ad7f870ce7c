"""Straight lines, and how their pieces join into rules."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import starmap
from operator import itemgetter

from msgspec import Struct

from crossfoot.model import Rule
from crossfoot.reading.page_frame import PageFrame, Rect

# In points.
MAX_RULE_THICKNESS = 3.0
MIN_RULE_LENGTH = 3.0
SAME_LINE = 0.6  # pieces this near sideways are one rule...
MAX_RULE_BREAK = 1.6  # ...across a break no longer than this

Line = tuple[float, float, float]  # a Rule's fields, in the PDF's coordinates


class RulePieces(Struct, gc=False):
    level: list[Line] = []
    plumb: list[Line] = []

    def add(self, rect: Rect) -> None:
        """Add the line down the middle of a thin rectangle."""
        x0, y0, x1, y1 = rect
        if x1 - x0 >= y1 - y0:
            self.level.append(((y0 + y1) / 2, x0, x1))
        else:
            self.plumb.append(((x0 + x1) / 2, y0, y1))

    def rules(self, frame: PageFrame) -> tuple[list[Rule], list[Rule]]:
        """Those that run across the upright page, and those that run down it."""
        a, b, c, d, e, f = frame.matrix
        if frame.pose.turns % 2:
            return _placed(self.plumb, b, f, c, e), _placed(self.level, c, e, b, f)
        return _placed(self.level, d, f, a, e), _placed(self.plumb, a, e, d, f)


def is_thin(rect: Rect) -> bool:
    return rect[2] - rect[0] <= MAX_RULE_THICKNESS or rect[3] - rect[1] <= MAX_RULE_THICKNESS


def _placed(
    lines: list[Line], at_sign: float, at_shift: float, sign: float, shift: float
) -> list[Rule]:
    low, high = (1, 2) if sign > 0 else (2, 1)
    placed = [
        (line[0] * at_sign + at_shift, line[low] * sign + shift, line[high] * sign + shift)
        for line in joined(lines)
    ]
    return list(starmap(Rule, sorted(placed)))


def joined(lines: Iterable[Line]) -> list[Line]:
    """Join the pieces that continue or repeat one another."""
    tracks: list[list[Line]] = []
    reach = -math.inf
    for line in sorted(lines, key=itemgetter(0)):
        if line[0] > reach:
            reach = line[0] + SAME_LINE
            tracks.append([line])
        else:
            tracks[-1].append(line)
    rules = []
    for track in tracks:
        track.sort(key=itemgetter(1))
        at, first, last = track[0]
        for next_at, start, end in track:
            if start > last + MAX_RULE_BREAK:
                rules.append((at, first, last))
                at, first, last = next_at, start, end
            elif end > last:
                last = end
        rules.append((at, first, last))
    return [line for line in rules if line[2] - line[1] >= MIN_RULE_LENGTH]
