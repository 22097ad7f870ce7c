"""Page headers, footers and numbers."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise, product, takewhile
from math import inf

from crossfoot.layout.distances import (
    BLANK_LINE,
    FAR,
    FLUSH,
    LARGER_PRINT,
    LOOSE_STEP,
    SAME_PLACE,
    SMALL_PRINT,
)
from crossfoot.layout.text.canvas import Canvas
from crossfoot.layout.text.chunks import WORDS, Chunk, is_year
from crossfoot.layout.text.lines import Line, line_of, step
from crossfoot.layout.text.wording import wording
from crossfoot.values import vocabulary

HEADER_LINES = 12
FOOTER_LINES = 6
PAGES_COMPARED = 2  # facing pages differ, so the next but one counts too
MARGIN = 0.12  # of the page's height

_NUMBER = re.compile(r"\d{1,9}")
_TIME = re.compile(r"\d:\d\d")
_MOMENT = re.compile(r"\d{1,4}[./-]\d\d?[./-]\d{2,4},? \d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?")
_BARE_NUMBER = re.compile(r"(?:p\.|[-–—\s])*\d{1,4}(?:\s*(?:/|of)\s*\d{1,4})?[-–—\s]*")


def without_furniture(canvases: Iterable[Canvas]) -> Iterator[Canvas]:
    """Marks the lines that recur from page to page, and takes out those that cannot be rows.

    Each canvas is passed on as soon as it has been compared with its neighbours.
    """
    steady: set[Line] = set()  # the same to the digit, but for a count of pages
    recent: deque[dict[str, list[Line]]] = deque(maxlen=PAGES_COMPARED)
    waiting: deque[Canvas] = deque()
    for canvas in canvases:
        waiting.append(canvas)
        if not any(canvas.zones):
            continue
        outer = _outer_lines(canvas.zones[0])
        for apart, earlier in enumerate(recent, 1):
            for shared in earlier.keys() & outer.keys():
                for line, other in product(earlier[shared], outer[shared]):
                    if abs(line.top - other.top) < SAME_PLACE:
                        line.running = other.running = True
                        steady.update((line, other) if _is_steady(line, other, apart) else ())
        recent.appendleft(outer)
        if sum(any(each.zones) for each in waiting) > PAGES_COMPARED:
            yield _cleared(waiting.popleft(), steady)
        while not any(waiting[0].zones):
            yield waiting.popleft()
    yield from (_cleared(canvas, steady) for canvas in waiting)


def _cleared(canvas: Canvas, steady: set[Line]) -> Canvas:
    lines = canvas.zones[0]
    for inwards in (lines[:HEADER_LINES], lines[: -FOOTER_LINES - 1 : -1]):
        _keep_tables_own(inwards, steady)
    ends = lines[:HEADER_LINES] + lines[HEADER_LINES:][-FOOTER_LINES:]
    found = {
        *_masthead(lines, canvas),
        *_footer(canvas),
        *(line for line in ends if _stamps_page(line, canvas)),
    }
    if found:
        canvas.furniture = [line for line in lines if line in found]
        canvas.zones[0] = [line for line in lines if line not in found]
    return canvas


class PageHeaders:
    """Learns from each page which recurring lines stand above its table, so that on a later page
    with no header of its own they are not taken for one."""

    def __init__(self) -> None:
        self._places: dict[str, float] = {}

    def learn(self, canvas: Canvas, top: float) -> None:
        for line in canvas.zones[0][:HEADER_LINES]:
            if line.running and line.middle < top:
                self._places[wording(line)] = line.top

    def set_aside(self, canvas: Canvas) -> None:
        lines = canvas.zones[0]
        known = [
            line
            for line in takewhile(lambda line: not line.has_amount, lines[:HEADER_LINES])
            if line.running and abs(self._places.get(wording(line), -inf) - line.top) < SAME_PLACE
        ]
        if known:
            canvas.furniture = known + canvas.furniture
            canvas.zones[0] = [line for line in lines if line not in known]


def is_stamp(chunk: Chunk) -> bool:
    """A page number or a time, which changes from page to page and labels nothing."""
    return _is_stamp(chunk.text)


@lru_cache(maxsize=4096)
def _is_stamp(text: str) -> bool:
    # The words for "page number" may stand apart from the number.
    numbered = f"{text} 1" if text.count(" ") < 2 else text
    return bool(
        _TIME.search(text) or _BARE_NUMBER.fullmatch(text) or vocabulary.page_number(numbered)
    )


def without_stamps(line: Line) -> Line | None:
    """A number that a label leads up to is the label's, as in "Account:  1200"."""
    chunks = line.chunks[:1] if not is_stamp(line.chunks[0]) else []
    for before, chunk in pairwise(line.chunks):
        led_up_to = chunk.figure and chunks[-1:] == [before]
        near = before.text.endswith(":") or chunk.x0 - before.x1 < FAR * line.size
        if (led_up_to and near) or not is_stamp(chunk):
            chunks.append(chunk)
    return line if chunks == line.chunks else line_of(chunks) if chunks else None


def _outer_lines(lines: list[Line]) -> dict[str, list[Line]]:
    found: dict[str, list[Line]] = {}
    for line in lines[:HEADER_LINES] + lines[HEADER_LINES:][-FOOTER_LINES:]:
        if not line.has_amount:
            found.setdefault(wording(line), []).append(line)
    return found


def _is_steady(line: Line, later: Line, apart: int) -> bool:
    text, later_text = line.text, later.text
    if text == later_text:
        return True
    numbers = zip(_NUMBER.findall(text), _NUMBER.findall(later_text), strict=False)
    return bool(_TIME.search(text)) or all(int(b) - int(a) in (0, apart) for a, b in numbers)


def _keep_tables_own(inwards: list[Line], steady: set[Line]) -> None:
    """Furniture is outside the table. A recurring phrase that stands close to the outermost record
    is the table's own if it is in line with that record's text, or if its number changes."""
    index = next((index for index, line in enumerate(inwards) if line.has_amount), 0)
    record = inwards[index] if inwards else None
    for inner, line in pairwise(inwards[: index + 1][::-1]):
        if record is None or len(line.chunks) > 2 or step(inner, line) > LOOSE_STEP:
            break
        texts = (chunk for chunk in record.chunks[1:] if chunk.shape is WORDS)
        wraps = not line.bold and any(abs(c.x0 - line.x0) < FLUSH * line.size for c in texts)
        if line in steady and not wraps:
            break
        line.running = False


def _in_margin(line: Line, canvas: Canvas) -> bool:
    return not MARGIN < line.middle / canvas.page.height < 1 - MARGIN


def _masthead(lines: list[Line], canvas: Canvas) -> list[Line]:
    """The recurring lines at the top of the page, as far down as a title among them."""
    recurring = list(takewhile(lambda line: line.running and _in_margin(line, canvas), lines))
    usual = lines[len(lines) // 2].size if lines else 0.0
    titles = [
        n
        for n, line in enumerate(recurring, 1)
        if line.size > LARGER_PRINT * usual and len(line.chunks) == 1
    ]
    return recurring[: max(titles, default=0)]


def _footer(canvas: Canvas) -> list[Line]:
    """The recurring lines at the foot of the page, as far up as the last gap among them."""
    lines = canvas.zones[0][-FOOTER_LINES - 1 :]
    start = len(lines)
    for index, (above, line) in reversed(list(enumerate(pairwise(lines), 1))):
        if not line.running or sum(chunk.figure for chunk in line.chunks) > 1:
            break
        if step(above, line) > BLANK_LINE and _in_margin(line, canvas):
            start = index
    return lines[start:]


def _stamps_page(line: Line, canvas: Canvas) -> bool:
    """Whether the line has the page's number, or the time at which it was printed."""
    if line.has_amount:
        return False
    lines = canvas.zones[0]
    neighbours = lines[1:2] if line is lines[0] else lines[-2:-1] if line is lines[-1] else []
    in_margin = _in_margin(line, canvas)
    for other in neighbours if in_margin else ():
        numbered = _BARE_NUMBER.fullmatch(line.text) or _ends_in_folio(line, other)
        printed = line.size < other.size and any(_MOMENT.fullmatch(c.text) for c in line.chunks)
        if (numbered or printed) and step(other, line) > BLANK_LINE:
            return True
    if _BARE_NUMBER.fullmatch(line.text):
        return False
    return (line.running or in_margin) and vocabulary.page_number(line.text) is not None


def _ends_in_folio(line: Line, neighbour: Line) -> bool:
    """A running title with a bare number at one end, in other type than the page's text."""
    numbers = [chunk for chunk in line.chunks if chunk.figure or is_year(chunk)]
    if len(numbers) != 1 or numbers[0] not in (line.chunks[0], line.chunks[-1]):
        return False
    (number,) = numbers
    ratio = number.words[0].size / neighbour.size
    return (
        number.text.isdecimal() and not is_year(number) and not SMALL_PRINT < ratio < LARGER_PRINT
    )
