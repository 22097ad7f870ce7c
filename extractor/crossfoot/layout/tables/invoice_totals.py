"""The totals under an invoice, which often have a note or bank details to their left."""

from __future__ import annotations

from crossfoot.layout.distances import WIDE_GUTTER
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.text.chunks import WORDS
from crossfoot.layout.text.lines import Line, line_of
from crossfoot.values import vocabulary

MOST_LINES = 14


def drop_notes(part: Part) -> None:
    """Takes out of the part the text that stands beside its closing totals."""
    start = len(part.body)
    for index in range(len(part.body) - 1, max(len(part.body) - MOST_LINES, 1) - 1, -1):
        line = part.body[index]
        if _is_total(line):
            start = index
        elif line.has_figure:
            break
    totals = [line for line in part.body[start:] if _is_total(line)]
    if len(totals) < 2:
        return
    edge = min(line.chunks[-2].x0 for line in totals)
    if edge < (part.tracks.starts[0] + part.tracks.ends[-1]) / 2:
        return
    notes, kept = [], []
    for line in part.body[start:]:
        left = [chunk for chunk in line.chunks if chunk.x1 < edge - WIDE_GUTTER * line.size]
        notes += [line_of(left)] if left else []
        if len(left) < len(line.chunks):
            kept.append(line_of(line.chunks[len(left) :]) if left else line)
    if notes:
        part.canvas.replace(part.body[start:], notes + kept)
        part.body = part.body[:start] + kept


def _is_total(line: Line) -> bool:
    """A label straight before the line's only figure."""
    *others, label, figure = line.chunks if len(line.chunks) > 1 else line.chunks * 2
    return (
        figure.figure
        and label.shape is WORDS
        and all(chunk.shape is WORDS for chunk in others)
        and vocabulary.role(label.text) is not None
    )
