"""Frames that have other things beside them."""

from __future__ import annotations

from crossfoot.boxes import box_around, holds, shared_area
from crossfoot.layout.decisions import LayoutQuestion
from crossfoot.layout.distances import BLANK_LINE, FLUSH, NOTE_OVERHANG
from crossfoot.layout.text.canvas import Canvas
from crossfoot.layout.text.chunks import AMOUNT, Chunk
from crossfoot.layout.text.lines import Line
from crossfoot.layout.text.ruling import Frame
from crossfoot.model import Box

SHARED_LINES = 0.7  # of the text beside a frame, if it is a column of the same table

APART = LayoutQuestion(
    "box", 'Read the box beside "{0}" apart', 'Read "{0}" and the box beside it together'
)


def islands(frame: Frame, canvas: Canvas) -> list[Box]:
    """Where other things than its own unframed columns stand beside a frame, what to set apart."""
    box, zone = frame.box, canvas.zones[0]
    lines = [line for line in zone if box.top < line.middle < box.bottom]
    if len(lines) < 2 or all(box.x0 <= line.x0 and line.x1 <= box.x1 for line in lines):
        return []
    within = [[c for c in line.chunks if box.x0 < c.centre < box.x1] for line in lines]
    without = [[c for c in line.chunks if not box.x0 < c.centre < box.x1] for line in lines]
    beside = [chunk for chunks in without for chunk in chunks]
    if not beside or not any(within):
        return []
    on_its_lines = sum(
        any(abs(a.words[0].bottom - b.words[0].bottom) < FLUSH * line.size for b in inner)
        for line, inner, outer in zip(lines, within, without, strict=True)
        for a in outer
    )
    in_step = on_its_lines >= SHARED_LINES * len(beside)
    others = [other.box for other in canvas.ruling.frames if other is not frame]
    boxed = 2 * sum(any(holds(b, chunk.words[0]) for b in others) for chunk in beside) > len(beside)
    whole = _has_labelled_figures(within) and (not frame.walls or _has_labelled_figures(without))
    amounts = sum(chunk.shape is AMOUNT for chunk in beside)
    unlabelled = _lacks_labels(within) or 2 * amounts > max(len(beside), len(lines))
    evidence = {
        "the box has labels and figures of its own": 3.0 * whole,
        "the text beside it is in a box too": 2.0 * boxed,
        "their lines are out of step": 0.75 * (not in_step),
        "their lines are level": -1.5 * in_step,
        "one of them has figures without labels": -4.0 * (in_step and unlabelled),
    }
    if not canvas.decide(APART, beside[:1], [box], evidence):
        return []
    if whole or boxed:
        return [box]
    # A frame may be one piece of a longer table, so a note beside it is what goes.
    words = [word for chunk in beside for word in chunk.words]
    note = _block_around(box_around(words), zone)
    height = box.bottom - box.top
    if (
        not shared_area(note, box)
        and note.bottom - note.top < height + NOTE_OVERHANG * words[0].size
    ):
        return [note]
    return [box]


def _lacks_labels(lines: list[list[Chunk]]) -> bool:
    filled = [chunks for chunks in lines if chunks]
    return 2 * sum(chunks[0].figure for chunks in filled) > len(filled)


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
