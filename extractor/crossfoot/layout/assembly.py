"""One table from its parts."""

from __future__ import annotations

from contextlib import suppress
from functools import cache
from itertools import pairwise

from msgspec.structs import replace

from crossfoot.boxes import box_around, touch
from crossfoot.choices import NoMatchError, find_column
from crossfoot.layout.columns.finder import Columns, find_columns
from crossfoot.layout.columns.header import column_names, read_header
from crossfoot.layout.columns.strips import Strip
from crossfoot.layout.distances import FLUSH
from crossfoot.layout.regions.closing_block import drop_notes
from crossfoot.layout.regions.parts import Part
from crossfoot.layout.regions.pools import pool_parts
from crossfoot.layout.rows.body import Body
from crossfoot.layout.rows.placing import Placed, Slots, place
from crossfoot.layout.text.lines import Line
from crossfoot.model import Area, Box, Column, Dropped, Table
from crossfoot.recipe import Recipe
from crossfoot.values import vocabulary


def assemble(parts: list[Part], recipe: Recipe) -> Table:
    for upper, lower in pairwise(parts):
        _close_up(upper, lower)
    drop_notes(parts[-1])
    lender = parts[0].header_from
    pools = pool_parts([replace(lender, body=[]), *parts] if lender and lender.head else parts)
    found = _columns_of_pools(pools, recipe)
    model = max(found, key=lambda columns: len(columns.strips))
    count = len(model.strips)
    numbers = [_numbering(columns, model) for columns in found]
    slots = {
        part: _slots(part, columns, numbering, count)
        for pool, columns, numbering in zip(pools, found, numbers, strict=True)
        for part in pool
    }
    header = read_header(pools[0][0], found[0], numbers[0], count)
    names = column_names(header, count)
    key_column = None
    with suppress(NoMatchError):  # it may be meant for another table
        key_column = find_column(recipe.key_column, names) if recipe.key_column else None
    table = Table([Column(name) for name in names], header, [], [])
    lines: list[Placed] = []
    for part in parts:
        lines += [place(line, slots[part]) for line in _without_repeats(part, parts[0], table)]
        table.areas.append(Area(part.number, _extent(part), tuple(slots[part].cuts)))
    table.rows = Body(model.strips, names, recipe, key_column).rows(lines)
    return table


def _close_up(upper: Part, lower: Part) -> None:
    """Takes in the text at a page break, which may be the rest of a record or a section."""
    if upper.number != lower.number:
        upper.body = upper.body + [line for line in upper.tail if not line.running]
        lower.body = [x for x in lower.lead if not x.running and x not in lower.label] + lower.body
    elif not lower.head and lower.top > upper.bottom:
        between = upper.canvas.lines_between(upper.bottom, lower.top)
        upper.body = upper.body + [line for line in between if touch(line, _between(upper, lower))]
    upper.tail = lower.lead = []


def _between(upper: Part, lower: Part) -> Box:
    return box_around([upper.box, lower.box])


def _without_repeats(part: Part, first: Part, table: Table) -> list[Line]:
    """The body, less the header where it comes again and the sections that are "continued"."""
    headings = {line.text for line in first.head if len(line.chunks) > 1}
    kept = []
    repeats = [] if part is first else [(line, "repeated header") for line in part.head]
    opening = part is not first
    for line in part.body:
        opening = opening and not line.has_figure
        if len(line.chunks) > 1 and not line.chunks[-1].figure and line.text in headings:
            repeats.append((line, "repeated header"))
        elif (opening or line is part.body[-1]) and _is_continued(line):
            repeats.append((line, "continuation heading"))
        else:
            kept.append(line)
    table.dropped += [Dropped(part.number, x.text, why, box_around([x])) for x, why in repeats]
    return kept


def _is_continued(line: Line) -> bool:
    return not line.has_figure and vocabulary.is_continued(line.text)


def _extent(part: Part) -> Box:
    box, margin = part.box, 2 * FLUSH * part.size
    return Box(box.x0 - margin, box.top - margin, box.x1 + margin, box.bottom + margin)


def _columns_of_pools(pools: list[list[Part]], recipe: Recipe) -> list[Columns]:
    """The user's column lines hold for their own pool, and the others take them over by column."""
    for choice in reversed(recipe.column_lines):
        for pool in pools:
            for part in pool:
                if part.number == choice.region.page and touch(part.box, choice.region.box):
                    cuts = [x - part.shift for x in choice.lines]
                    return [
                        find_columns(other, _carried_over(cuts, pool, other)) for other in pools
                    ]
    return [find_columns(pool) for pool in pools]


def _carried_over(cuts: list[float], source: list[Part], pool: list[Part]) -> list[float]:
    """Each line goes where the same gap, or the same spot within a column, lies in another pool."""
    if pool is source:
        return cuts
    old, new = find_columns(source), find_columns(pool)
    if len(old.strips) != len(new.strips):
        return [x + pool[0].box.x0 - source[0].box.x0 for x in cuts]
    marks = [
        *zip(old.cuts, new.cuts, strict=True),
        *((a.x0, b.x0) for a, b in zip(old.strips, new.strips, strict=True)),
    ]
    nearest = [min(marks, key=lambda mark: abs(mark[0] - x)) for x in cuts]
    return sorted(x + after - before for x, (before, after) in zip(cuts, nearest, strict=True))


def _numbering(columns: Columns, model: Columns) -> list[int]:
    """For each of a pool's columns the model's that it is, in order, where it lacks some."""
    ours, theirs = columns.strips, model.strips
    if len(ours) == len(theirs):
        return list(range(len(ours)))

    def unlike(index: int, number: int) -> float:
        one, other = ours[index], theirs[number]
        texts = [[chunk.text for chunk in strip.headings] for strip in (one, other)]
        named = 0 if not all(texts) else -2 if texts[0] == texts[1] else 2
        places = [
            (strip.x1 if one.holds_figures else strip.x0) - strips[-1].x1
            for strip, strips in ((one, ours), (other, theirs))
        ]
        apart = abs(places[0] - places[1]) / (theirs[-1].x1 - theirs[0].x0)
        return (
            named
            + (one.holds_figures != other.holds_figures)
            + (one.shape != other.shape) / 4
            + apart
        )

    @cache
    def best(index: int, number: int) -> tuple[float, tuple[int, ...]]:
        if index == len(ours):
            return 0.0, ()
        cost, rest = best(index + 1, number + 1)
        taken = (cost + unlike(index, number), (number, *rest))
        spare = len(theirs) - number > len(ours) - index
        return min(taken, best(index, number + 1)) if spare else taken

    return list(best(0, 0)[1])


def _slots(part: Part, columns: Columns, numbers: list[int], count: int) -> Slots:
    edges = [columns.strips[0].left - 1, *columns.cuts, columns.strips[-1].right + 1]
    strips, cuts = [], []
    for number in range(count):
        passed = sum(each <= number for each in numbers)
        edge = edges[passed]
        own = number in numbers
        strips.append(columns.strips[passed - 1] if own else Strip(x0=edge, x1=edge))
        cuts.append(edge + part.shift)
    walled = part.frame is not None and 2 * len(columns.walls) >= count - 1
    return Slots(part, cuts[:-1], strips, walled)
