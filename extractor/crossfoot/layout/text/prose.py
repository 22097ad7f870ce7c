"""Running text that stands beside a table."""

from __future__ import annotations

from itertools import pairwise

from crossfoot.boxes import box_around
from crossfoot.layout.distances import FLUSH, PROSE_WIDTH, WIDE_GUTTER
from crossfoot.layout.text.chunks import Chunk, chunk_of
from crossfoot.layout.text.lines import Line, line_of, step
from crossfoot.model import Box

PROSE_WORDS = 4  # on a line of running text
PROSE_LINES = 4  # in a column of it
JUSTIFIED_WORDS = 7
PROSE_STEP = 1.7
ACCOMPANIED = 0.7  # of a paragraph's lines

Paragraphs = list[tuple[Line, Chunk]]


def with_justified_joined(line: Line) -> Line:
    """Justified text, whose stretched spaces look like gaps between cells, as one chunk."""
    chunks = line.chunks
    if len(chunks) < JUSTIFIED_WORDS or (chunks[-2].figure and chunks[-1].figure):
        return line
    if 2 * sum(chunk.text[0].islower() for chunk in chunks) <= len(chunks):
        return line
    gaps = [right.x0 - left.x1 for left, right in pairwise(chunks)]
    even = max(gaps) - min(gaps) < 2 * FLUSH * line.size and max(gaps) < WIDE_GUTTER * line.size
    return line_of([chunk_of(line.words)]) if even else line


def prose_columns(lines: list[Line]) -> list[Box]:
    """Paragraphs that have other text to one side: the columns of a magazine page."""
    return [
        box_around(word for _, chunk in block for word in chunk.words)
        for side in (0, -1)
        for block in prose_in(lines, side)
        if _has_company(block, lines)
    ]


def prose_in(lines: list[Line], side: int) -> list[Paragraphs]:
    """The running text among the lines' first chunks, or with a `side` of -1 their last."""
    blocks: list[Paragraphs] = []
    for line in lines:
        chunk = line.chunks[side]
        if len(chunk.words) < PROSE_WORDS or chunk.x1 - chunk.x0 < PROSE_WIDTH * line.size:
            continue
        for block in blocks[-2:]:
            above, last = block[-1]
            if abs(last.x0 - chunk.x0) < 2 * line.size and step(above, line) < 2 * PROSE_STEP:
                block.append((line, chunk))
                break
        else:
            blocks.append([(line, chunk)])
    return list(filter(_is_prose, blocks))


def _is_prose(block: Paragraphs) -> bool:
    """Most lines of a paragraph carry on the sentence of the line before."""
    carried_on = sum(
        chunk.text[0].islower() and step(above, line) < PROSE_STEP
        for (above, _), (line, chunk) in pairwise(block)
    )
    return len(block) >= PROSE_LINES and carried_on > 0.55 * len(block)


def _has_company(block: Paragraphs, lines: list[Line]) -> bool:
    """Whether the text beside a block is all on one side, and runs without regard to it."""
    box = box_around(word for _, chunk in block for word in chunk.words)
    level = [line for line in lines if box.top < line.middle < box.bottom]
    left = [line for line in level if line.x0 < box.x0 - line.size]
    right = [line for line in level if line.x1 > box.x1 + line.size]
    beside = left + right
    if len(beside) < PROSE_LINES - 1 or (left and right):
        return False
    # A record's wrapped text has company on one line in two or three at most.
    top, bottom = beside[0].top, beside[-1].bottom
    return len(beside) > ACCOMPANIED * sum(top < line.middle < bottom for line, _ in block)
