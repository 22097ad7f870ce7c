"""Finds the tables on a page: each grows up and down from a ruled core or a typical line."""

from __future__ import annotations

from collections import Counter

from crossfoot.layout.distances import SAME_PLACE, TOO_FAR
from crossfoot.layout.header.height import header_height
from crossfoot.layout.tables.drawn_grids import drawn_grid
from crossfoot.layout.tables.growth import grown
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.tables.rough_columns import SETTLED, RoughColumns
from crossfoot.layout.tables.ruled_cores import cores_of, without_captions
from crossfoot.layout.text.canvas import Canvas
from crossfoot.layout.text.lines import Line, step
from crossfoot.layout.text.ruling import Frame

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
    tracks = RoughColumns(sorted(records, key=lambda line: -len(line.chunks)))
    count = header_height(lines, tracks, canvas)
    return Part(canvas, lines[:count], lines[count:], tracks, frame)


def part_under(head: list[Line], lines: list[Line], canvas: Canvas) -> Part | None:
    """The table that follows a header."""
    part = _grow_from_line(lines, canvas, NEAR_HEADER)
    return part and _headed(part, head, lines)


def _headed(part: Part, head: list[Line], below: list[Line]) -> Part:
    part.head, part.body, part.lead = head, below[: below.index(part.lines[-1]) + 1], []
    return part


def _grow_from_core(lines: list[Line], canvas: Canvas) -> Part | None:
    cores = [(c, frame) for frame in canvas.ruling.frames for c in cores_of(lines, frame)]
    if not cores:
        return None
    core, frame = max(cores, key=lambda found: len(found[0]))
    core = without_captions(core, lines, frame, canvas.ruling)
    framed, below = lines[core.start : core.stop], lines[core.stop :]
    part = part_of(framed, canvas, frame)
    pieces = [lines[each.start : each.stop] for each, other in cores if other is frame]
    if grid := drawn_grid(part, frame, pieces):
        part = part_of(
            [x for x in lines if grid.box.top < x.middle < grid.box.bottom], canvas, frame
        )
        part.cuts = grid.cuts
        return part
    has_records = any(x.has_figure and x.x0 < part.tracks.label_end for x in part.body)
    if len(framed) < NEAR_HEADER and below and not has_records:
        # Perhaps only the header is framed.
        unframed = _grow_from_line(below, canvas, NEAR_HEADER)
        if unframed and unframed.tracks.numeric and not unframed.head:
            first = (unframed.lead or unframed.body)[0]
            if first in below[:2] and step(framed[-1], below[0]) < TOO_FAR:
                return _headed(unframed, framed, below)
    return grown(part, lines, core)


def _grow_from_line(lines: list[Line], canvas: Canvas, within: int | None = None) -> Part | None:
    seed = _seed(lines[:within])
    if seed is None:
        return None
    index = lines.index(seed)
    return grown(Part(canvas, [], [seed], RoughColumns([seed])), lines, range(index, index + 1))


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
