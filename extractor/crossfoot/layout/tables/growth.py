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
    TOO_FAR,
)
from crossfoot.layout.header.height import names_columns, starts_table
from crossfoot.layout.header.lines_above import head_above, head_over_frame
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.tables.rough_columns import RoughColumns, Verdict
from crossfoot.layout.tables.ruled_cores import MOST_UNWALLED_LINES
from crossfoot.layout.text.cell_text import completes
from crossfoot.layout.text.chunks import INTEGER
from crossfoot.layout.text.lines import Line, step
from crossfoot.layout.text.wording import caption_number, is_note, is_sentence

MOST_LINES_BETWEEN_RECORDS = 30


def grown(part: Part, lines: list[Line], core: range) -> Part:
    stop = _reach(part, lines, core.stop - 1, 1) + 1
    start = core.start if part.head else _reach(part, lines, core.start, -1)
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


def _reach(part: Part, lines: list[Line], last: int, direction: int) -> int:
    """The index of the farthest record that is reached from `last` without leaving the table."""
    tracks = part.tracks
    box = part.frame.box if part.frame else None
    passed: list[Verdict] = []  # of the lines since the last record
    far = False
    for index in range(last + direction, len(lines) if direction > 0 else -1, direction):
        line = lines[index]
        distance = step(lines[index - direction], line)
        if box or distance > BLANK_LINE or not tracks.is_usual(line):
            outside = box is not None and not (
                tracks.numeric and box.top < line.middle < box.bottom
            )
            if distance > (TOO_FAR if tracks.numeric and not outside else FAR):
                break
            far = far or distance > FAR
            verdict = tracks.judge(line)
            if verdict is not Verdict.RECORD:
                passed.append(verdict)
                if _ends_table(lines, index, passed, part, outside_frame=outside):
                    break
                continue
            wary = far or outside or any(each is not Verdict.LABEL for each in passed)
            if (wary and not tracks.fits_exactly(line)) or (outside and not tracks.numeric):
                break
            if (wary or distance > BLANK_LINE) and _is_stray(line, tracks):
                break
            tracks.add(line)
        last, passed, far = index, [], False
    return last


def _ends_table(
    lines: list[Line], index: int, passed: list[Verdict], part: Part, *, outside_frame: bool
) -> bool:
    """Whether a line that is no record shows that no more will come."""
    line, verdict, tracks = lines[index], passed[-1], part.tracks
    if caption_number(line):
        return True
    if outside_frame:
        # In a scan, a dark band breaks the upright rules, which then go on.
        walled = part.canvas.ruling.down.part(tracks.ends[0], tracks.starts[-1], line.middle)
        return verdict is not Verdict.LABEL or (len(passed) > MOST_UNWALLED_LINES and not walled)
    if verdict is Verdict.CROSSING:
        is_prose = passed.count(Verdict.CROSSING) > 1 or not tracks.numeric
        return is_prose or line.size > LARGER_PRINT * part.size
    if verdict is Verdict.HEADING:
        is_header = starts_table(lines, index, tracks)
    else:
        # Another table's header, though it keeps clear of these figures.
        stands_out = line.bold > lines[index - 1].bold and step(lines[index - 1], line) > BLANK_LINE
        is_header = stands_out and len(line.chunks) > 2 and not tracks.fits_exactly(line)
    return is_header or len(passed) > MOST_LINES_BETWEEN_RECORDS


def _is_stray(line: Line, tracks: RoughColumns) -> bool:
    """A page number under a column of amounts, alone or after a note."""
    last = line.chunks[-1]
    under = [tracks.tracks[index] for index in tracks.under(last)]
    among_amounts = all(2 * track.amounts > track.entries for track in under)
    alone = len(line.chunks) == 1 or (len(line.chunks) == 2 and is_sentence(line))
    return last.shape is INTEGER and last.text != "0" and among_amounts and alone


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
