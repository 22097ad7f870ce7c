"""A page, or one column of it, made ready for finding tables: its lines, sorted into zones."""

from __future__ import annotations

from operator import attrgetter

from msgspec import Struct

from crossfoot.boxes import box_around, holds, shared_area
from crossfoot.layout.distances import BLANK_LINE, FLUSH, NOTE_OVERHANG
from crossfoot.layout.text.chunks import Chunk
from crossfoot.layout.text.footnotes import without_footnote_marks
from crossfoot.layout.text.lines import Line, gather, make_line
from crossfoot.layout.text.page_columns import sidebars, split_at_columns
from crossfoot.layout.text.prose import prose_columns
from crossfoot.layout.text.ruling import Frame, Ruling
from crossfoot.layout.text.typed_marks import TypedMarks, may_hold_marks
from crossfoot.model import Box, Dropped, Page, Word
from crossfoot.recipe import Recipe

SHARED_LINES = 0.7  # of the text beside a frame, if it is a column of the same table


class Canvas(Struct, eq=False):
    page: Page
    ruling: Ruling
    zones: list[list[Line]]
    dropped: list[Dropped]
    doubtful: bool  # some of its words may be misread
    furniture: list[Line] = []

    def replace(self, old: list[Line], new: list[Line]) -> None:
        """Where lines have been cut in pieces, so that each word is still in one line."""
        zone = next(zone for zone in self.zones if old[0] in zone)
        zone[:] = sorted([x for x in zone if x not in old] + new, key=lambda line: line.middle)

    def lines_outside(self, own: set[Line]) -> list[Line]:
        found = [line for zone in (*self.zones, self.furniture) for line in zone if line not in own]
        return sorted(found, key=lambda line: (line.top, line.x0))

    def lines_between(self, top: float, bottom: float) -> list[Line]:
        zones = (*self.zones, self.furniture)
        found = [line for zone in zones for line in zone if top < line.middle < bottom]
        return sorted(found, key=lambda line: (line.top, line.x0))


def prepare(page: Page, recipe: Recipe) -> list[Canvas]:
    """One canvas, or for a page that is set in columns, one for each."""
    canvas = canvas_of(page, recipe)
    if columns := split_at_columns(page, canvas.zones[0], canvas.ruling):
        return [each for column in columns for each in prepare(column, recipe)]
    frames = canvas.ruling.frames
    for frame in frames:
        for box in _islands(frame, canvas):
            set_apart(canvas, box, recipe)
    for box in sidebars(canvas.zones[0], canvas.ruling):
        set_apart(canvas, box, recipe)
    for box in prose_columns(canvas.zones[0]):
        if not any(frame.walls and holds(frame.box, box) for frame in frames):
            set_apart(canvas, box, recipe)
    return [canvas]


def canvas_of(page: Page, recipe: Recipe) -> Canvas:
    """With all its lines in one zone."""
    marks = TypedMarks(page)
    words = without_footnote_marks(page.words, page.number, marks.dropped)
    text = " ".join([word.text for word in words])
    rows = gather(marks.without_bars(words) if "|" in text or "│" in text else words, recipe)
    if may_hold_marks(text):
        rows = list(filter(None, map(marks.without_marks, rows)))
    ruling = Ruling(page.across + marks.across, page.down + marks.down, page.shades)
    lines = [make_line(row, ruling.down) for row in rows]
    return Canvas(page, ruling, [lines], marks.dropped, any(map(attrgetter("doubt"), words)))


def set_apart(canvas: Canvas, box: Box, recipe: Recipe, zone: int = 0) -> list[Line]:
    """Moves the text in a box to a zone of its own, which it returns."""
    untouched: list[Line] = []
    inside: list[Word] = []
    outside: list[Word] = []
    for line in canvas.zones[zone]:
        if line.bottom + line.size < box.top or line.top - line.size > box.bottom:
            untouched.append(line)
        else:
            for word in line.words:
                (inside if holds(box, word) else outside).append(word)
    apart, rest = (
        [make_line(row, canvas.ruling.down) for row in gather(words, recipe)]
        for words in (inside, outside)
    )
    canvas.zones[zone] = sorted(untouched + rest, key=lambda line: line.middle)
    canvas.zones.append(apart)
    return apart


def _islands(frame: Frame, canvas: Canvas) -> list[Box]:
    """Where other things than its own unframed columns stand beside a frame, what to set apart."""
    box = frame.box
    lines = [line for line in canvas.zones[0] if box.top < line.middle < box.bottom]
    beside = [
        (line, chunk)
        for line in lines
        if line.x0 < box.x0 or line.x1 > box.x1
        for chunk in line.chunks
        if not box.x0 < chunk.centre < box.x1
    ]
    if not beside or len(lines) < 2:
        return []
    others = [other.box for other in canvas.ruling.frames if other is not frame]
    boxed = sum(any(holds(other, chunk.words[0]) for other in others) for _, chunk in beside)
    if 2 * boxed > len(beside):
        return [box]
    within = [[c for c in line.chunks if box.x0 < c.centre < box.x1] for line in lines]
    without = [[c for c in line.chunks if not box.x0 < c.centre < box.x1] for line in lines]
    if _has_labelled_figures(within) and (not frame.walls or _has_labelled_figures(without)):
        return [box]
    level = sum(
        any(
            box.x0 < inner.centre < box.x1
            and abs(inner.words[0].bottom - chunk.words[0].bottom) < FLUSH * line.size
            for inner in line.chunks
        )
        for line, chunk in beside
    )
    if level >= SHARED_LINES * len(beside):
        return []
    # A frame may be one piece of a longer table, so a note beside it is what goes.
    words = [word for _, chunk in beside for word in chunk.words]
    note = _block_around(box_around(words), canvas.zones[0])
    height = box.bottom - box.top
    if (
        not shared_area(note, box)
        and note.bottom - note.top < height + NOTE_OVERHANG * words[0].size
    ):
        return [note]
    return [box]


def _has_labelled_figures(lines: list[list[Chunk]]) -> bool:
    filled = [chunks for chunks in lines if chunks]
    return 2 * sum(not chunks[0].figure and chunks[-1].figure for chunks in filled) >= max(
        len(filled), 1
    )


def _block_around(box: Box, lines: list[Line]) -> Box:
    """The box, grown over the text that carries on closely above and below it."""
    for line in [*lines, *reversed(lines)]:
        if box.top - BLANK_LINE * line.size < line.middle < box.bottom + BLANK_LINE * line.size:
            chunks = [chunk for chunk in line.chunks if chunk.x0 < box.x1 and box.x0 < chunk.x1]
            box = box_around([box, *(word for chunk in chunks for word in chunk.words)])
    return box
