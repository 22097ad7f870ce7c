"""Finds the tables on a page: each grows up and down from a ruled core or a typical line."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise

from crossfoot.layout.canvas import Canvas
from crossfoot.layout.chunks import INTEGER
from crossfoot.layout.distances import (
    BLANK_LINE,
    FAR,
    LARGER_PRINT,
    SAME_PLACE,
    SAME_STEP,
    SMALL_PRINT,
    TOO_FAR,
)
from crossfoot.layout.heads import head_above, head_within, starts_table
from crossfoot.layout.lines import Line, step
from crossfoot.layout.parts import Part
from crossfoot.layout.ruling import Frame
from crossfoot.layout.tracks import SETTLED, Tracks, Verdict
from crossfoot.layout.wording import caption_number, is_note, is_sentence

MOST_LINES_BETWEEN_RECORDS = 30
MOST_UNWALLED_LINES = 4  # in a row, within one ruled table
NEAR_HEADER = 10  # lines, among which a header's first record is looked for
MOST_SEEDS = 60  # on a page, which bounds the time that a page of scattered text can take


def find_parts(canvas: Canvas, zones: list[list[Line]]) -> list[Part]:
    """Everything on the page that may be a table or part of one, in reading order."""
    parts: list[Part] = []
    stretches = list(zones)
    while stretches and len(parts) < MOST_SEEDS:
        lines = stretches.pop()
        part = _grow_from_core(lines, canvas) or _grow_from_line(lines, canvas)
        if part:
            own = part.lines
            stretches += [lines[: lines.index(own[0])], lines[lines.index(own[-1]) + 1 :]]
            parts.append(part)
    taken = {line for part in parts for line in part.lines} if len(parts) > 1 else set()
    for part in parts:
        part.lead = [line for line in part.lead if line not in taken]
        part.tail = [line for line in part.tail if line not in taken]
    return sorted(parts, key=lambda part: (round(part.top / (2 * SAME_PLACE)), part.lines[0].x0))


def part_of(lines: list[Line], canvas: Canvas, frame: Frame | None = None) -> Part:
    """The lines read as a table, whatever they look like."""
    several = [line for line in lines if len(line.chunks) > 1] or lines
    with_figures = [line for line in several if any(c.figure for c in line.chunks[1:])]
    records = with_figures if 3 * len(with_figures) >= len(several) else several
    records = records[:: len(records) // (2 * SETTLED) + 1]
    tracks = Tracks(sorted(records, key=lambda line: -len(line.chunks)))
    count = head_within(lines, tracks, canvas.ruling)
    return Part(canvas, lines[:count], lines[count:], tracks, frame)


def part_under(head: list[Line], lines: list[Line], canvas: Canvas) -> Part | None:
    """The table that follows a header."""
    part = _grow_from_line(lines, canvas, NEAR_HEADER)
    return part and _headed(part, head, lines)


def _headed(part: Part, head: list[Line], below: list[Line]) -> Part:
    part.head, part.body, part.lead = head, below[: below.index(part.lines[-1]) + 1], []
    return part


def _grow_from_core(lines: list[Line], canvas: Canvas) -> Part | None:
    cores = [(c, frame) for frame in canvas.ruling.frames for c in _cores(lines, frame)]
    if not cores:
        return None
    core, frame = max(cores, key=lambda found: len(found[0]))
    framed, below = lines[core.start : core.stop], lines[core.stop :]
    part = part_of(framed, canvas, frame)
    has_records = any(x.has_figure and x.x0 < part.tracks.label_end for x in part.body)
    if len(framed) < NEAR_HEADER and below and not has_records:
        # Perhaps only the header is framed.
        unframed = _grow_from_line(below, canvas, NEAR_HEADER)
        if unframed and unframed.tracks.numeric and not unframed.head:
            first = (unframed.lead or unframed.body)[0]
            if first in below[:2] and step(framed[-1], below[0]) < TOO_FAR:
                return _headed(unframed, framed, below)
    return _grown(part, lines, core)


def _cores(lines: list[Line], frame: Frame) -> list[range]:
    """The stretches of lines through which the same upright rules run."""
    if not frame.walls:
        return []
    box = frame.box
    cores: list[range] = []
    changes = {y for wall in frame.walls for y in (wall.start, wall.end)}
    next_change = box.top
    known: set[int] = set()
    walls: set[int] = set()
    for index, line in enumerate(lines):
        middle = line.middle
        if not box.top < middle < box.bottom or line.x1 < box.x0 or line.x0 > box.x1:
            continue
        if middle > next_change:
            walls = {round(w.at / SAME_PLACE) for w in frame.walls if w.start < middle < w.end}
            next_change = min((y for y in changes if y > middle), default=box.bottom)
        if not walls:
            continue
        shared = len(walls) if walls <= known else _shared(walls, known)
        if (
            cores
            and 2 * shared >= min(len(walls), len(known))
            and _only_sections(lines[cores[-1].stop : index])
        ):
            cores[-1] = range(cores[-1].start, index + 1)
            known |= walls
        else:
            cores.append(range(index, index + 1))
            known = walls
    return [core for core in cores if any(len(lines[i].chunks) > 1 for i in core)]


def _shared(walls: set[int], known: set[int]) -> int:
    return sum(not known.isdisjoint((wall - 1, wall, wall + 1)) for wall in walls)


def _only_sections(lines: list[Line]) -> bool:
    return len(lines) <= MOST_UNWALLED_LINES and not any(map(caption_number, lines))


def _grow_from_line(lines: list[Line], canvas: Canvas, within: int | None = None) -> Part | None:
    seed = _seed(lines[:within])
    if seed is None:
        return None
    index = lines.index(seed)
    return _grown(Part(canvas, [], [seed], Tracks([seed])), lines, range(index, index + 1))


def _seed(lines: list[Line]) -> Line | None:
    """A line like many others: one whose last figure ends where most do, in the commonest form."""
    several = [line for line in lines if len(line.chunks) > 1]
    edges = {
        line: round(figures[-1].x1 / line.size)
        for line in several
        if (figures := [chunk for chunk in line.chunks[1:] if chunk.figure])
    } or {line: round(line.chunks[-1].x0 / line.size) for line in several}
    if not edges:
        return None
    forms: Counter[tuple[int, int]] = Counter()
    for line, edge in edges.items():
        forms[edge, len(line.chunks)] += len(line.chunks) ** 2
    form = max(forms, key=forms.__getitem__)
    alike = [line for line, edge in edges.items() if (edge, len(line.chunks)) == form]
    return alike[len(alike) // 2]


def _grown(part: Part, lines: list[Line], core: range) -> Part:
    stop = _reach(part, lines, core.stop - 1, 1) + 1
    start = core.start if part.head else _reach(part, lines, core.start, -1)
    part.body = lines[start + len(part.head) : stop]
    if not part.head:
        part.head, part.body = head_above(lines[:start], part)
    if not part.body:
        return part
    part.body += _wrapped_lines(part, lines[stop : stop + MOST_LINES_BETWEEN_RECORDS])
    after = lines.index(part.body[-1], stop - 1) + 1
    part.tail = _labels(part, part.body[-1], lines[after:])
    if not part.head:
        part.lead = _labels(part, part.body[0], lines[:start][::-1])[::-1]
    return part


def _reach(part: Part, lines: list[Line], last: int, direction: int) -> int:
    """The index of the farthest record that can be reached from `last` without leaving the table."""
    tracks = part.tracks
    box = part.frame.box if part.frame else None
    crossings, wary = 0, False
    for index in range(last + direction, len(lines) if direction > 0 else -1, direction):
        line = lines[index]
        distance = step(lines[index - direction], line)
        if distance < BLANK_LINE and not box and tracks.is_usual(line):
            last, crossings, wary = index, 0, False
            continue
        framed = box is not None and not (tracks.numeric and box.top < line.middle < box.bottom)
        if distance > (TOO_FAR if tracks.numeric and not framed else FAR):
            break
        wary = wary or framed or distance > FAR
        verdict = tracks.judge(line)
        if (
            verdict is Verdict.RECORD
            and (wary or distance > BLANK_LINE)
            and _is_stray(line, tracks)
        ):
            break
        if verdict is Verdict.RECORD:
            if (wary and not tracks.fits_exactly(line)) or (framed and not tracks.numeric):
                break
            tracks.add(line)
            last, crossings, wary = index, 0, False
            continue
        crossings += verdict is Verdict.CROSSING
        wary = wary or verdict is not Verdict.LABEL
        if (
            crossings > (1 if tracks.numeric else 0)
            or abs(index - last) > (MOST_UNWALLED_LINES if framed else MOST_LINES_BETWEEN_RECORDS)
            or (framed and verdict is not Verdict.LABEL)
            or (verdict is Verdict.HEADING and starts_table(lines, index, tracks))
            or (verdict is Verdict.CROSSING and line.size > LARGER_PRINT * lines[last].size)
            or caption_number(line)
        ):
            break
    return last


def _is_stray(line: Line, tracks: Tracks) -> bool:
    """A page number under a column of amounts, alone or after a note."""
    last = line.chunks[-1]
    under = [tracks.tracks[index] for index in tracks.under(last)]
    among_amounts = all(2 * track.amounts > track.entries for track in under)
    alone = len(line.chunks) == 1 or (len(line.chunks) == 2 and is_sentence(line))
    return last.shape is INTEGER and last.text != "0" and among_amounts and alone


def _labels(part: Part, edge: Line, beyond: list[Line]) -> list[Line]:
    """The lines of plain text that follow closely on the first or last record."""
    found: list[Line] = []
    for last, line in pairwise([edge, *beyond[:MOST_LINES_BETWEEN_RECORDS]]):
        if (
            step(last, line) > FAR
            or not SMALL_PRINT < line.size / edge.size < LARGER_PRINT
            or part.tracks.judge(line) is not Verdict.LABEL
            or is_note(line)
            or (line.running and step(last, line) > BLANK_LINE)
        ):
            break
        found.append(line)
    return found


def _wrapped_lines(part: Part, below: list[Line]) -> list[Line]:
    """The rest of the last record. A note under the table is set off, or ignores the columns."""
    tracks, dividers = part.tracks, part.canvas.ruling.dividers
    recent = part.body[-MOST_LINES_BETWEEN_RECORDS:]
    steps = sorted(step(upper, lower) for upper, lower in pairwise(recent))
    sizes = {line.size for line in recent}
    widest = steps[len(steps) // 2] + 2 * SAME_STEP if steps else BLANK_LINE
    found: list[Line] = []
    for last, line in pairwise([part.body[-1], *below]):
        first = line.chunks[0]
        under = tracks.under(first)
        in_labels = first.x0 < tracks.ends[0] and tracks.ends[0] == tracks.label_end
        if (
            step(last, line) > min(widest, BLANK_LINE)
            or tracks.judge(line) is not Verdict.LABEL
            or len(under) > 1
            or dividers.part(last.middle, line.middle, first.centre)
            or is_note(line)
            or (line.bold and not last.bold)
            or (in_labels and (line.size not in sizes or is_sentence(line)))
        ):
            break
        found.append(line)
    return found
