"""Where a table's headings are a picture, a part of the stationery, or letters drawn as shapes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from crossfoot.model import Word
from crossfoot.reading.page_frame import Rect, area, intersect, union
from crossfoot.reading.text.words import make_phrases, rect_of

# In font sizes.
REACH = 6.0  # from a table's first record up to the top of its headings
OVERHANG = 6.0  # of a heading, past the records on either side
LEAST_HEIGHT = 0.5

MARGIN = 3.0  # points
FEWEST_RECORDS = 3
MOST_BETWEEN = 4  # lines with no amount between two records of one table
LEAST_SPAN = 0.6  # of the records' width

_AMOUNT = re.compile(r"\d[.,]\d\d")

Line = list[Word]  # its phrases


def heading_places(words: list[Word], pictures: list[Rect]) -> Iterator[Rect]:
    """The pictured part of the space above each list of records that no text heads."""
    lines = [list(line) for _, line in groupby(make_phrases(words), attrgetter("bottom"))]
    for records in _runs(lines):
        first = lines[records[0]][0]
        x0, _, x1, _ = union(rect_of(phrase) for at in records for phrase in lines[at])
        top, overhang = first.top - REACH * first.size, OVERHANG * first.size
        above = [line for line in lines[: records[0]] if line[0].bottom > top]
        if any(len(line) >= max(len(lines[records[0]]) - 1, 2) for line in above):
            continue
        band = (max(x0 - overhang, 0.0), top, x1 + overhang, first.top)
        parts = [part for picture in pictures if area(part := intersect(picture, band))]
        left, high, right, low = place = union(parts) if parts else (0.0, 0.0, 0.0, 0.0)
        if right - left > LEAST_SPAN * (x1 - x0) and low - high > LEAST_HEIGHT * first.size:
            yield place


def with_margin(place: Rect) -> Rect:
    """With paper around it, by which a dark band is known for one."""
    x0, top, x1, bottom = place
    return (x0 - MARGIN, top - MARGIN, x1 + MARGIN, bottom + MARGIN)


def headings_among(words: list[Word]) -> list[Word]:
    """The words read in such a place, if a line of them is several legible headings."""
    legible = [word for word in words if not word.doubt and sum(map(str.isalpha, word.text)) > 1]
    if 2 * len(legible) <= len(words):
        return []
    lowest = max(word.bottom for word in legible)
    line = [word for word in legible if word.bottom > lowest - word.size]
    return words if len(make_phrases(sorted(line, key=attrgetter("x0")))) > 1 else []


def _runs(lines: list[Line]) -> list[list[int]]:
    """The lines of each list of records, by index."""
    runs: list[list[int]] = []
    for at, line in enumerate(lines):
        if len(line) > 1 and any(_AMOUNT.search(phrase.text) for phrase in line[1:]):
            if not runs or at - runs[-1][-1] > MOST_BETWEEN + 1:
                runs.append([])
            runs[-1].append(at)
    return [run for run in runs if len(run) >= FEWEST_RECORDS]
