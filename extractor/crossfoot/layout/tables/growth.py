"""Grows a table up and down from some of its lines, as far as lines fit its columns."""

from __future__ import annotations

from itertools import pairwise

from crossfoot.layout.distances import (
    BLANK_LINE,
    FAR,
    HALF_LINE,
    LARGER_PRINT,
    LOOSE_STEP,
    SAME_STEP,
    SMALL_PRINT,
)
from crossfoot.layout.header.height import names_columns
from crossfoot.layout.header.lines_above import head_above, head_over_frame
from crossfoot.layout.tables.extent import MOST_LINES_BETWEEN_RECORDS, reach
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.tables.rough_columns import RoughColumns, Verdict
from crossfoot.layout.text.cell_text import completes
from crossfoot.layout.text.lines import Line, step
from crossfoot.layout.text.wording import is_note, is_sentence


def grown(part: Part, lines: list[Line], core: range) -> Part:
    stop = reach(part, lines, core.stop - 1, 1) + 1
    start = core.start if part.head else reach(part, lines, core.start, -1)
    part.body = lines[start + len(part.head) : stop]
    if part.head:
        part.head = head_over_frame(lines[:start], part)
    else:
        part.head, part.body = head_above(lines[:start], part)
    if not part.body:
        return part
    part.body += _wrapped_lines(part, lines[stop : stop + MOST_LINES_BETWEEN_RECORDS])
    after = lines.index(part.body[-1], stop - 1) + 1
    part.tail = _labels(part, part.body[-1], lines[after:])
    if not part.head:
        # The upper lines of a record whose cells are centred on one another.
        while start and step(lines[start - 1], part.body[0]) < HALF_LINE:
            start -= 1
            part.body.insert(0, lines[start])
        part.lead = _labels(part, part.body[0], lines[:start][::-1])[::-1]
    return part


def _labels(part: Part, edge: Line, beyond: list[Line]) -> list[Line]:
    """The lines of plain text that follow closely on the first or last record."""
    found: list[Line] = []
    details = {
        line.size for line in part.body[:MOST_LINES_BETWEEN_RECORDS] if line.size < edge.size
    }
    for last, line in pairwise([edge, *beyond[:MOST_LINES_BETWEEN_RECORDS]]):
        if (
            step(last, line) > FAR
            or not (SMALL_PRINT < line.size / edge.size < LARGER_PRINT or line.size in details)
            or part.tracks.judge(line) is not Verdict.LABEL
            or is_note(line)
            or (line.running and step(last, line) > BLANK_LINE)
        ):
            break
        found.append(line)
    return found


def _wrapped_lines(part: Part, below: list[Line]) -> list[Line]:
    """The rest of the last records. A note under the table is set off, or ignores the columns."""
    tracks, dividers = part.tracks, part.canvas.ruling.dividers
    recent = part.body[-MOST_LINES_BETWEEN_RECORDS:]
    steps = sorted(step(upper, lower) for upper, lower in pairwise(recent))
    sizes = {line.size for line in recent}
    widest = steps[len(steps) // 2] + 2 * SAME_STEP if steps else BLANK_LINE
    found: list[Line] = []
    for last, line in pairwise([part.body[-1], *below]):
        first = line.chunks[0]
        if step(last, line) < HALF_LINE or _finishes_figures(last, line):
            found.append(line)
            continue
        under = tracks.under(first)
        in_labels = first.x0 < tracks.ends[0] and tracks.ends[0] == tracks.label_end
        if (
            step(last, line) > min(widest, BLANK_LINE)
            or len(under) > 1
            or is_note(line)
            or (line.bold and (not last.bold or line.x0 < last.x0 - line.size))
            or (in_labels and (line.size not in sizes or is_sentence(line)))
        ):
            break
        verdict = tracks.judge(line)
        wraps = verdict is Verdict.LABEL and not dividers.part(
            last.middle, line.middle, first.centre
        )
        if not (wraps or (verdict is Verdict.HEADING and _has_stand_ins(line, tracks))):
            break
        found.append(line)
    return found


def _finishes_figures(last: Line, line: Line) -> bool:
    """A line with nothing but the ends of the figures above it: their "CR", or a bracket."""
    return step(last, line) < LOOSE_STEP and all(
        any(a.is_in_line_with(b) and completes(a.text, b.text) for a in last.chunks)
        for b in line.chunks
    )


def _has_stand_ins(line: Line, tracks: RoughColumns) -> bool:
    """A record with "n/a" or "see note" where its figures should be."""
    in_columns = all(len(tracks.under(chunk)) == 1 for chunk in line.chunks)
    texts = {chunk.text for chunk in tracks.over_figures(line)}
    labelled = line.x0 < tracks.label_end and len(line.chunks) > 1
    return labelled and in_columns and not line.bold and not names_columns(texts)
