"""Frames that have other things beside them."""

from __future__ import annotations

from crossfoot.boxes import box_around, holds, shared_area
from crossfoot.layout.distances import BLANK_LINE, FLUSH, NOTE_OVERHANG
from crossfoot.layout.text.chunks import Chunk
from crossfoot.layout.text.lines import Line
from crossfoot.layout.text.ruling import Frame
from crossfoot.model import Box

SHARED_LINES = 0.7  # of the text beside a frame, if it is a column of the same table


def islands(frame: Frame, frames: list[Frame], zone: list[Line]) -> list[Box]:
    """Where other things than its own unframed columns stand beside a frame, what to set apart."""
    box = frame.box
    lines = [line for line in zone if box.top < line.middle < box.bottom]
    beside = [
        (line, chunk)
        for line in lines
        if line.x0 < box.x0 or line.x1 > box.x1
        for chunk in line.chunks
        if not box.x0 < chunk.centre < box.x1
    ]
    if not beside or len(lines) < 2:
        return []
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
    in_step = level >= SHARED_LINES * len(beside)
    others = [other.box for other in frames if other is not frame]
    boxed = sum(any(holds(other, chunk.words[0]) for other in others) for _, chunk in beside)
    # Boxes that hold only figures are groups of one table's columns.
    only_figures = 2 * sum(chunks[0].figure for chunks in within if chunks) > len(within)
    if 2 * boxed > len(beside) and not (in_step and only_figures):
        return [box]
    if in_step:
        return []
    # A frame may be one piece of a longer table, so a note beside it is what goes.
    words = [word for _, chunk in beside for word in chunk.words]
    note = _block_around(box_around(words), zone)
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
            chunks = [chunk for chunk in line.chunks if chunk.is_in_line_with(box)]
            box = box_around([box, *(word for chunk in chunks for word in chunk.words)])
    return box
