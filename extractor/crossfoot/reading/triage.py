"""Whether a page is text, a picture of text, or a mixture."""

from __future__ import annotations

import re
from typing import Any

from crossfoot.model import Word
from crossfoot.reading.drawings import Drawings
from crossfoot.reading.frame import Frame, Rect, area, contains, union
from crossfoot.reading.messages import Picture, Pose
from crossfoot.reading.render import render
from crossfoot.reading.words import rect_of

# Shares of the page.
WHOLE = 0.7
INSET = 0.05

STAMP = 50  # words: as many as a scanner or an archive adds to a page
CAPTION = 3  # words on a picture; with more it is a background
OUTLINED_LETTERS = 100  # so many curved shapes, and hardly any words, are text made into outlines

# A glance cuts a picture into upright slices, and counts the lines of print that cross each.
GLANCE_SCALE = 1.5  # pixels to a point
SLICE = 50  # pixels; so narrow that a skewed line stays clear of the next
LEAST_STROKES = 3  # that a row of pixels crosses in a line
LEAST_LINES = 20
TILE = 18 * SLICE  # pixels for each line in a picture that is all print...
LEAST_PRINT = 0.15  # ...and the share of that in a table, which a chart's labels stay below

LETTERED = (0.02, 0.75)  # the dark share of a word's box

_DARK = bytes(level < 170 for level in range(256))
_LINE = re.compile(b"(?<=\0\0)\1{3,16}(?=\0\0)")


def is_scan(page: Any, drawings: Drawings, frame: Frame, words: list[Word]) -> bool:
    """Whether what the page says is, but for a stamp, not in its text."""
    if len(words) > STAMP:
        return False
    if drawings.curved_fills >= OUTLINED_LETTERS * (1 + len(words) / CAPTION):
        return True
    pictured = sum(map(area, drawings.pictures)) / area(frame.rect)
    if not words or pictured < WHOLE:
        return not words and pictured >= INSET
    sideways = Frame(frame.rect, Pose((frame.pose.turns + 1) % 4))
    return any(_lines(_glance(page, one)) >= LEAST_LINES for one in (frame, sideways))


def insets(page: Any, drawings: Drawings, frame: Frame, words: list[Word]) -> list[Rect]:
    """The pictures among the text that are of print, and not a photo, chart or background."""
    found = []
    for rect in map(frame.place, _pasted_together(drawings.pictures)):
        if area(rect) < INSET * area(frame.rect):
            continue
        if sum(contains(rect, rect_of(word)) for word in words) <= CAPTION:
            dark = _glance(page, frame, rect)
            if _lines(dark) >= max(LEAST_LINES, LEAST_PRINT * len(dark.pixels) / TILE):
                found.append(rect)
    return found


def over_print(page: Any, frame: Frame, layer: list[Word]) -> list[Word]:
    """The words of a scan's OCR layer that have print under them, not paper or a black box."""
    dark = _glance(page, frame)

    def dark_share(word: Word) -> float:
        x0, top, x1, bottom = (max(int(side * dark.scale), 0) for side in rect_of(word))
        rows = range(top * dark.width, bottom * dark.width, dark.width)
        box = b"".join(dark.pixels[row + x0 : row + x1] for row in rows)
        return box.count(1) / (len(box) or 1)

    return [word for word in layer if LETTERED[0] < dark_share(word) < LETTERED[1]]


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


def _glance(page: Any, frame: Frame, part: Rect | None = None) -> Picture:
    """A coarse picture with 1 for dark and 0 for light."""
    picture = render(page, frame, GLANCE_SCALE, part, grey=True)
    picture.pixels = picture.pixels.translate(_DARK)
    return picture


def _lines(dark: Picture) -> int:
    pixels = dark.pixels
    if 2 * pixels.count(1) > len(pixels):
        return 0
    lines = 0
    for left in range(0, dark.width - SLICE, SLICE):
        starts = range(left, len(pixels), dark.width)
        busy = bytes(pixels.count(b"\0\1", at, at + SLICE) >= LEAST_STROKES for at in starts)
        lines += len(_LINE.findall(busy))
    return lines
