"""One table from its parts."""

from __future__ import annotations

from contextlib import suppress
from itertools import pairwise

from msgspec.structs import replace

from crossfoot.boxes import box_around, touch
from crossfoot.choices import NoMatchError, find_column
from crossfoot.layout.columns.across_pages import columns_of_pools, numbering
from crossfoot.layout.columns.aligned_parts import pool_parts
from crossfoot.layout.columns.finder import Columns
from crossfoot.layout.columns.strips import Strip
from crossfoot.layout.distances import FAR, FLUSH
from crossfoot.layout.header.column_names import header_pieces, read_header
from crossfoot.layout.header.stacks import side_by_side, stacks_of
from crossfoot.layout.rows.placed_lines import Placed, Slots, place
from crossfoot.layout.rows.row_builder import RowBuilder
from crossfoot.layout.tables.invoice_totals import drop_notes
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.text.lines import Line, step
from crossfoot.layout.text.wording import caption_number, is_sentence
from crossfoot.model import Area, Box, Column, Dropped, Table
from crossfoot.recipe import Recipe
from crossfoot.values import vocabulary


def assemble(parts: list[Part], recipe: Recipe) -> Table:
    for upper, lower in pairwise(parts):
        _close_up(upper, lower)
    _take_first_section(parts[0])
    drop_notes(parts[-1])
    lender = parts[0].header_from
    pools = pool_parts([replace(lender, body=[]), *parts] if lender and lender.head else parts)
    found = columns_of_pools(pools, recipe)
    model = max(found, key=lambda columns: len(columns.strips))
    count = len(model.strips)
    numbers = [numbering(columns, model) for columns in found]
    slots = {
        part: _slots(part, columns, own, count)
        for pool, columns, own in zip(pools, found, numbers, strict=True)
        for part in pool
    }
    headed = pools[0][0]
    pieces = header_pieces(headed, found[0], numbers[0])
    header, names = read_header(pieces, headed, count)
    key_column = None
    with suppress(NoMatchError):  # it may be meant for another table
        key_column = find_column(recipe.key_column, names) if recipe.key_column else None
    table = Table([], header, [], [])
    lines: list[Placed] = []
    for part in parts:
        lines += [place(line, slots[part]) for line in _without_repeats(part, parts[0], table)]
        table.areas.append(Area(part.number, _extent(part), tuple(slots[part].cuts)))
    builder = RowBuilder(lines, model.strips, names, recipe, key_column)
    table.rows = builder.rows(stacks_of(pieces, count))
    if split := {stacked.column: stacked.headings for stacked in builder.stacked}:
        count += sum(len(stack) - 1 for stack in split.values())
        table.header, names = read_header(side_by_side(pieces, split), headed, count)
    table.columns = [Column(name) for name in names]
    return table


def _close_up(upper: Part, lower: Part) -> None:
    """Takes in the text at a page break, which may be the rest of a record or a section."""
    if upper.canvas is not lower.canvas:
        upper.body = upper.body + [line for line in upper.tail if not line.running]
        lower.body = [x for x in lower.lead if not x.running and x not in lower.label] + lower.body
    elif not lower.head and lower.top > upper.bottom:
        both = box_around([upper.box, lower.box])
        between = upper.canvas.lines_between(upper.bottom, lower.top)
        upper.body = upper.body + [line for line in between if touch(line, both)]
    upper.tail = lower.lead = []


def _take_first_section(part: Part) -> None:
    """With no header, the first section looks like a title, unless others are set like it."""

    def look(line: Line) -> tuple[int, bool, int, int]:
        return len(line.chunks), line.bold, round(line.size), round(line.x0)

    above = [] if part.head or part.label else part.canvas.lines_between(0, part.top)[-1:]
    for line in above if part.tracks.numeric else ():
        sections = {look(other) for other in part.body if not other.has_figure}
        plain = line.running or line.has_figure or is_sentence(line) or caption_number(line)
        if look(line) in sections and step(line, part.body[0]) < FAR and not plain:
            part.body.insert(0, line)


def _without_repeats(part: Part, first: Part, table: Table) -> list[Line]:
    """The body, less the header where it comes again and the sections that are "continued"."""
    headings = {line.text for line in first.head if len(line.chunks) > 1}
    kept = []
    repeats = [] if part is first else [(line, "repeated header") for line in part.head]
    opening, last = part is not first, part.body[-1] if part.body else None
    for line in part.body:
        opening = opening and not line.has_figure
        if len(line.chunks) > 1 and not line.chunks[-1].figure and line.text in headings:
            repeats.append((line, "repeated header"))
        elif (opening or line is last) and _is_continued(line):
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
