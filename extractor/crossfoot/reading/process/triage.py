"""Whether a page is text, a picture of text, or a mixture."""

from __future__ import annotations

import re
from collections import Counter
from typing import Any

from crossfoot.model import Word
from crossfoot.reading.graphics.drawings import Drawings
from crossfoot.reading.graphics.render import render
from crossfoot.reading.page_frame import PageFrame, Rect, area, contains, union
from crossfoot.reading.process.messages import Picture, Pose
from crossfoot.reading.text.characters import UNKNOWN
from crossfoot.reading.text.words import rect_of

# Shares of the page.
WHOLE = 0.7
INSET = 0.05
MARGIN = 0.16  # at its head and foot, where a picture is stationery

ILLEGIBLE = 0.03  # the share of words with an unknown character
STAMP = 50  # words: as many as a scanner or an archive adds to a page
CAPTION = 3  # words on a picture; with more it is a background
OUTLINED_LETTERS = 100  # so many curved shapes, and hardly any words, are text made into outlines

# A glance cuts a picture into upright slices, and counts the lines of print that cross each.
GLANCE_SCALE = 1.5  # pixels to a point
SLICE = 50  # pixels; so narrow that a skewed line stays clear of the next
LEAST_STROKES = 3  # that a row of pixels crosses in a line
LEAST_LINES = 20
LEAST_ABREAST = 3  # slices that one row of a table reaches into
IN_ROWS = 0.7  # the share of a table's lines that stand in such rows...
LEAST_ROWS = 0.15  # ...and of its height that they take up
MOST_INK = 0.5
FIGURE_WIDTH = range(4, 130)  # pixels
WITH_FIGURES = 0.45  # the share of a table's lines

LETTERED = (0.02, 0.75)  # the dark share of a word's box

_DARK = bytes(level < 170 for level in range(256))
_PRINT = re.compile(b"(?:\1{1,7}\0{1,9}){3,}")  # strokes and the gaps between them
_GAP = re.compile(b"\0{10,}")
_LINE = re.compile(b"(?<=\0\0)\1{3,16}(?=\0\0)")


def is_scan(page: Any, drawings: Drawings, frame: PageFrame, words: list[Word]) -> bool:
    """Whether what the page says is, but for a stamp, not in its text."""
    if len(words) > STAMP:
        return False
    if drawings.curved_fills >= OUTLINED_LETTERS * (1 + len(words) / CAPTION):
        return True
    pictured = sum(map(area, drawings.pictures)) / area(frame.rect)
    if not words or pictured < WHOLE:
        return not words and pictured >= INSET
    sideways = PageFrame(frame.rect, Pose((frame.pose.turns + 1) % 4))
    return any(len(_lines(glance(page, one))) >= LEAST_LINES for one in (frame, sideways))


def is_illegible(words: list[Word]) -> bool:
    """Whether damaged fonts have left so much unknown that the picture is the better source."""
    unknown = (word.text for word in words if UNKNOWN in word.text)
    return sum(len(text) > 1 for text in unknown) >= max(ILLEGIBLE * len(words), 2)


def insets(page: Any, drawings: Drawings, frame: PageFrame, words: list[Word]) -> list[Rect]:
    """The pictures among the text that are of print, and not a photo, chart or background."""
    return [
        rect
        for rect in map(frame.place, _pasted_together(drawings.pictures))
        if area(rect) >= INSET * area(frame.rect)
        and rect[3] > MARGIN * frame.height
        and rect[1] < (1 - MARGIN) * frame.height
        and sum(contains(rect, rect_of(word)) for word in words) <= CAPTION
        and _is_set_in_rows(dark := glance(page, frame, rect))
        and _has_short_entries(dark)
    ]


def has_headings(dark: Picture) -> bool:
    """Whether a band holds a line of print in several places, on light ground or dark."""
    starts = range(0, len(dark.pixels), dark.width)
    rows = (dark.pixels[start : start + dark.width] for start in starts)
    return sum(len(_PRINT.findall(row)) > 1 for row in rows) >= LEAST_STROKES


def over_print(page: Any, frame: PageFrame, layer: list[Word]) -> list[Word]:
    """The words of a scan's OCR layer that have print under them, not paper or a black box."""
    dark = glance(page, frame)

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


def glance(page: Any, frame: PageFrame, part: Rect | None = None) -> Picture:
    """A coarse picture with 1 for dark and 0 for light."""
    picture = render(page, frame, GLANCE_SCALE, part, grey=True)
    picture.pixels = picture.pixels.translate(_DARK)
    return picture


def _lines(dark: Picture) -> list[range]:
    """The rows of pixels that each line of print takes up in each slice."""
    pixels = dark.pixels
    lines: list[range] = []
    if pixels.count(1) < MOST_INK * len(pixels):
        for left in range(0, dark.width - SLICE, SLICE):
            starts = range(left, len(pixels), dark.width)
            busy = bytes(pixels.count(b"\0\1", at, at + SLICE) >= LEAST_STROKES for at in starts)
            lines += (range(*line.span()) for line in _LINE.finditer(busy))
    return lines


def _is_set_in_rows(dark: Picture) -> bool:
    """Unlike the labels and hatching of a chart."""
    lines = _lines(dark)
    crossing = Counter(row for line in lines for row in line)
    least = max(LEAST_ABREAST, dark.width / SLICE / 4)
    abreast = [line for line in lines if crossing[line[len(line) // 2]] >= least]
    rows = {row for line in abreast for row in line}
    return (
        len(abreast) >= max(LEAST_LINES, IN_ROWS * len(lines))
        and len(rows) >= LEAST_ROWS * dark.height
    )


def _has_short_entries(dark: Picture) -> bool:
    """Whether many lines have something as short as a figure set apart, as prose has not."""
    crossing = Counter(row for line in _lines(dark) for row in line)
    bands = _LINE.finditer(bytes(crossing[row] > 1 for row in range(dark.height)))
    tabular = []
    for band in bands:
        ink = 0
        for start in range(band.start() * dark.width, band.end() * dark.width, dark.width):
            ink |= int.from_bytes(dark.pixels[start : start + dark.width])
        entries = [len(entry) for entry in _GAP.split(ink.to_bytes(dark.width).strip(b"\0"))]
        tabular.append(any(width in FIGURE_WIDTH for width in entries[1:]))
    return sum(tabular) >= WITH_FIGURES * len(tabular)
