"""Pages that a PDF holds twice, as when a sheet is fed again or two copies are saved as one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby

from crossfoot.layout.decisions import LayoutQuestion
from crossfoot.layout.text.canvas import Canvas
from crossfoot.layout.text.lines import Line
from crossfoot.model import Dropped
from crossfoot.values import vocabulary

REPEATED_PAGE = "repeated page"
ALIKE_RECORDS = 4  # times as many lines with figures as there are different ones
OUTER_LINES = 6

REPEATS = LayoutQuestion("repeat", yes="Leave out {0}", no="Read {0}")


def without_repeats(canvases: Iterable[Canvas]) -> Iterator[Canvas]:
    """Empties each page whose words are those of an earlier one, and says so on that one."""
    originals: dict[int, list[Canvas]] = {}
    for _, group in groupby(canvases, lambda canvas: canvas.page.number):
        sides = list(group)
        lines = [line for canvas in sides for zone in canvas.zones for line in zone]
        original = originals.setdefault(hash(_wording(lines)), sides) if lines else sides
        if original is not sides and _is_repeat(sides[0], lines):
            number, earlier = sides[0].page.number, original[0].page.number
            note = Dropped(number, f"Page {number} repeats page {earlier}", REPEATED_PAGE)
            for canvas in original:
                canvas.dropped.append(note)
            for canvas in sides:
                canvas.zones = [[]]
        yield from sides


def _wording(lines: list[Line]) -> tuple[str, ...]:
    """Without the "Original" or "Copy" at the top or foot."""
    texts = [line.text for line in lines]
    for index in {*range(len(texts))[:OUTER_LINES], *range(len(texts))[-OUTER_LINES:]}:
        if vocabulary.says("copy", texts[index]):
            texts[index] = vocabulary.pattern(r"\W*\b(?:{copy})\b\W*").sub("", texts[index])
    return tuple(filter(None, texts))


def _is_repeat(canvas: Canvas, lines: list[Line]) -> bool:
    records = [line.text for line in lines if line.has_figure]
    numbered = any(vocabulary.page_number(line.text) for line in lines)
    evidence = {
        "its words are those of an earlier page": 1.5,
        "so is its page number": 3.0 * numbered,
        "its records are much alike, and so may the next page's be": -2.0
        * (len(records) >= ALIKE_RECORDS * len(set(records)) > 0),
    }
    return canvas.decide(REPEATS, ["the pages that repeat earlier ones"], lines, evidence)
