"""Tables that the user points out, by an area or by their headings."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from crossfoot.boxes import holds
from crossfoot.choices import WantedHeading
from crossfoot.layout.distances import HEADING_STEP, WIDE_GUTTER
from crossfoot.layout.tables.page_search import find_parts, part_of, part_under
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.text.canvas import Canvas, canvas_of, set_apart
from crossfoot.layout.text.chunks import chunk_of
from crossfoot.layout.text.lines import Line, line_of, step
from crossfoot.model import Box, Page, Table, Word
from crossfoot.recipe import Recipe

HEADER_LINES = 4
HEADING_WORDS = 8  # on one line


def headed_columns(table: Table, headings: Sequence[WantedHeading]) -> list[int] | None:
    """The column of each heading, if the table has them all. A spanning heading may be left out."""
    names = [
        [column.name, *(row[index].text for row in table.header if row[index].colspan == 1)]
        for index, column in enumerate(table.columns)
    ]
    found: list[int] = []
    for heading in headings:
        start = found[-1] + 1 if found else 0
        order = [i for i in (*range(start, len(names)), *range(start)) if i not in found]
        tests = (heading.matches, heading.occurs_in)
        matching = (i for test in tests for i in order if any(test(t) for t in names[i] if t))
        if (index := next(matching, None)) is None:
            return None
        found.append(index)
    return found


def phrases_in(page: Page, box: Box) -> list[str]:
    """The headings in a box, from left to right, each with its lines joined."""
    words = [word for word in page.words if holds(box, word)]
    canvas = canvas_of(Page(page.number, page.width, page.height, words, down=page.down), Recipe())
    chunks = [chunk for line in canvas.lines_outside(set()) for chunk in line.chunks]
    stacks: list[list[int]] = []
    for index, chunk in reversed(list(enumerate(chunks))):
        under = [s for s in stacks if chunks[s[0]].x0 < chunk.x1 and chunk.x0 < chunks[s[0]].x1]
        for stack in under:
            stack.append(index)
        if not under:
            stacks.append([index])
    stacks.sort(key=lambda stack: chunks[stack[0]].x0)
    return [" ".join(chunks[index].text for index in sorted(stack)) for stack in stacks]


def parts_with_area(canvas: Canvas, box: Box, recipe: Recipe) -> list[Part]:
    """The page's parts, one of which is whatever lies in the box."""
    canvas.zones = [canvas.lines_outside(set())]
    canvas.furniture = []
    lines = set_apart(canvas, box, recipe)
    others = find_parts(canvas, canvas.zones[:1])
    if not lines:
        return others
    frames = (frame for frame in canvas.ruling.frames if holds(frame.box, box) and frame.walls)
    part = part_of(lines, canvas, next(frames, None))
    part.chosen = True
    return sorted([*others, part], key=lambda each: each.top)


def parts_with_headings(canvas: Canvas, headings: Sequence[WantedHeading]) -> list[Part]:
    """The parts under the headings; on a page that lacks them, those that may carry one on."""
    parts = []
    for lines in canvas.zones:
        heads = list(_heads(lines, headings))
        for index, (start, stop, head) in enumerate(heads):
            lines[start:stop] = head
            end = heads[index + 1][0] if index + 1 < len(heads) else len(lines)
            if part := part_under(head, lines[stop:end], canvas):
                part.chosen = True
                parts.append(part)
    return parts or find_parts(canvas, canvas.zones)


def _heads(
    lines: list[Line], headings: Sequence[WantedHeading]
) -> Iterator[tuple[int, int, list[Line]]]:
    """Each band of lines that holds all the headings, with each of them made a chunk."""
    start = 0
    while start < len(lines):
        band = _band(lines, start)
        owners: dict[int, int] = {}
        for number, heading in enumerate(headings):
            words = _find(heading, band, owners)
            if not words:
                break
            owners |= dict.fromkeys(map(id, words), number)
        else:
            used = [i for i, line in enumerate(band) if any(id(w) in owners for w in line.words)]
            head = [_recut(line, owners) for line in band[used[0] : used[-1] + 1]]
            yield start + used[0], start + used[-1] + 1, head
            start += used[-1]
        start += 1


def _band(lines: list[Line], start: int) -> list[Line]:
    band: list[Line] = []
    for line in lines[start : start + HEADER_LINES]:
        if line.has_amount or (band and step(band[-1], line) > HEADING_STEP):
            break
        band.append(line)
    return band


def _find(heading: WantedHeading, band: list[Line], taken: dict[int, int]) -> list[Word] | None:
    rows = [[word for word in line.words if id(word) not in taken] for line in band]
    for words in _stacks(rows):
        if heading.matches(" ".join(word.text for word in words)):
            return words
    chunks = (chunk for line in band for chunk in line.chunks if id(chunk.words[0]) not in taken)
    return next((chunk.words for chunk in chunks if heading.occurs_in(chunk.text)), None)


def _stacks(rows: list[list[Word]]) -> Iterator[list[Word]]:
    """Each run of words on a line, alone and with the words under it, the longest first."""
    for level, row in enumerate(rows):
        for first in range(len(row)):
            last = first
            while last + 1 < min(len(row), first + HEADING_WORDS) and (
                row[last + 1].x0 - row[last].x1 < WIDE_GUTTER * row[last].size / 2
            ):
                last += 1
            for stop in range(last + 1, first, -1):
                words = row[first:stop]
                slack = words[0].size / 2
                x0, x1 = words[0].x0 - slack, words[-1].x1 + slack
                stacks = [words]
                for lower in rows[level + 1 :]:
                    stacks.append(stacks[-1] + [w for w in lower if x0 < w.x1 and w.x0 < x1])
                yield from reversed(stacks)


def _recut(line: Line, owners: dict[int, int]) -> Line:
    chunk_at = {id(word): -1 - i for i, chunk in enumerate(line.chunks) for word in chunk.words}
    groups = groupby(line.words, key=lambda word: owners.get(id(word), chunk_at[id(word)]))
    return line_of([chunk_of(list(words)) for _, words in groups])
