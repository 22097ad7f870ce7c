"""Whether a page is text, a picture of text, or a mixture."""

from __future__ import annotations

from itertools import groupby
from typing import Any

from crossfoot.model import Word
from crossfoot.reading.drawings import Drawings
from crossfoot.reading.frame import Frame, Rect, area, contains, union
from crossfoot.reading.render import render
from crossfoot.reading.words import rect_of

# Shares of the page.
SCAN = 0.4
INSET = 0.05

STAMP = 50  # words: as many as a scanner or an archive adds to a page
OUTLINED_LETTERS = 60  # so many curved shapes, and few words, are text that was made into outlines

GLANCE_SCALE = 1.5  # pixels to a point
LEAST_PAPER = 0.6  # the light share of a picture of print
LEAST_LINES = 4
LEAST_STROKES = 12  # that a row of pixels crosses in a line of print

_DARK = bytes(level < 150 for level in range(256))


def is_scan(drawings: Drawings, frame: Frame, words: list[Word]) -> bool:
    """Whether what the page says is, but for a stamp, not in its text."""
    pictured = sum(map(area, drawings.pictures)) / area(frame.rect) if drawings.pictures else 0.0
    if len(words) <= STAMP and pictured >= (SCAN if words else INSET):
        return True
    return len(words) <= STAMP and drawings.curved_fills >= OUTLINED_LETTERS


def printed_insets(page: Any, drawings: Drawings, frame: Frame, words: list[Word]) -> list[Rect]:
    """The pictures among the text that may be of a table, and not a photo, logo or background."""
    rects = [frame.place(rect) for rect in _pasted_together(drawings.pictures)]
    return [
        rect
        for rect in rects
        if area(rect) >= INSET * area(frame.rect)
        and sum(contains(rect, rect_of(word)) for word in words) < LEAST_LINES
        and _looks_printed(page, frame, rect)
    ]


def _pasted_together(pictures: list[Rect]) -> list[Rect]:
    """Printer drivers cut a picture into bands."""
    whole = pictures[:1]
    for rect in pictures[1:]:
        both = union((whole[-1], rect))
        if area(both) <= 1.02 * (area(whole[-1]) + area(rect)):
            whole[-1] = both
        else:
            whole.append(rect)
    return whole


def _looks_printed(page: Any, frame: Frame, rect: Rect) -> bool:
    picture = render(page, frame, GLANCE_SCALE, rect, grey=True)
    dark = picture.pixels.translate(_DARK)
    if dark.count(0) < LEAST_PAPER * len(dark):
        return False
    rows = range(0, len(dark), picture.width)
    strokes = [dark.count(b"\0\1", start, start + picture.width) for start in rows]
    least = max(LEAST_STROKES, max(strokes) / 3)
    runs = (list(run) for busy, run in groupby(strokes, lambda count: count >= least) if busy)
    return sum(len(run) > 2 for run in runs) >= LEAST_LINES
