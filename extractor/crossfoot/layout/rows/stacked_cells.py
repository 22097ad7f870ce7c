"""Columns whose cells hold a field on each line, and so become a column for each heading."""

from __future__ import annotations

from collections import Counter
from decimal import Decimal
from functools import cache
from itertools import accumulate, pairwise

from msgspec import Struct
from msgspec.structs import replace

from crossfoot.layout.decisions import LayoutQuestion
from crossfoot.layout.distances import MONOSPACE
from crossfoot.layout.header.stacks import Stack, at_slashes, ends_in_its_noun, reads_as_one
from crossfoot.layout.rows.grouping import Group
from crossfoot.layout.rows.placed_lines import Placed, Slots
from crossfoot.layout.rows.stacked_records import REGULAR, SAMPLE, entries, is_entry, kind_of
from crossfoot.layout.text.cell_text import completes
from crossfoot.layout.text.chunks import AMOUNT, WORDS, Chunk
from crossfoot.layout.text.wording import ends_open, starts_small
from crossfoot.values import Shape
from crossfoot.values.figures import mask_of, readings

FIELDS = LayoutQuestion(
    "stacked-column",
    yes='Make a column each of "{0}" and "{1}"',
    no='Read "{0} {1}" as one column',
)


class StackedColumn(Struct):
    """`kinds` and `lines` say of each heading what its entries are, and where in a record."""

    column: int
    headings: Stack
    kinds: list[Shape | None]
    lines: list[int]
    expected: list[list[Decimal]] = []  # for each heading: the figures that a total may print

    def fields(self, record: Group) -> list[list[Chunk]]:
        """The record's entries in this column, under each heading."""
        found: list[list[Chunk]] = [[] for _ in self.headings]
        cells = [(at, cell) for at, x in enumerate(record) if (cell := x.cells[self.column])]
        if len(cells) == 1 and cells[0][1].figure and record[0].anchor and not is_entry(record):
            found[self._totalled(cells[0][1])].append(cells[0][1])
            return found
        if len(record) == 1 and not record[0].anchor:
            return [[cell for _, cell in cells], *found[1:]]  # a section
        level = 0
        for index, (line, cell) in enumerate(cells):
            later = range(level + bool(index), len(found))
            fitting = [at for at in later if self.kinds[at] is kind_of(cell)]
            if len(cells) == len(found):
                level = index
            elif fitting:
                level = min(fitting, key=lambda at: abs(self.lines[at] - line))
            elif self.kinds[level] is not kind_of(cell):
                level = next((at for at in later if self.kinds[at] is WORDS), level)
            found[level].append(cell)
        return found

    def _totalled(self, figure: Chunk) -> int:
        """A total or balance prints one line: its figure goes under the heading that it is near."""
        size = abs(_number(figure))
        misses = [min((abs(abs(x) - size) for x in each), default=size) for each in self.expected]
        return misses.index(min(misses))


def stacked_columns(groups: list[Group], stacks: list[Stack]) -> list[StackedColumn]:
    """Those in which most records have an entry for each of several headings."""
    records = list(filter(is_entry, groups[:SAMPLE]))
    if len(records) < 2 or all(len(record) == 1 for record in records):
        return []
    candidates = [
        candidate
        for column, stack in enumerate(stacks)
        if (candidate := _candidate(records, column, stack))
    ]
    valued = [each for each in candidates if WORDS not in each.kinds]
    found = []
    for each in candidates:
        evidence = _evidence(each, records, stacks, others=any(x is not each for x in valued))
        pieces = [piece.chunk for piece in each.headings]
        canvas = records[0][0].slots.part.canvas
        # A cell cannot hold two figures, so their column is split whatever its headings say.
        doubled = (entries([x for x in record if x.anchor], each.column)[1:] for record in records)
        if any(doubled) or canvas.decide(
            FIELDS, pieces, [piece.line for piece in each.headings], evidence
        ):
            each.expected = _expected(each, groups)
            found.append(each)
    return found


def spread(groups: list[Group], stacked: list[StackedColumn]) -> list[range]:
    """Moves each entry under its own heading. Returns the columns that each has become."""
    widths = [1] * len(groups[0][0].cells)
    for each in stacked:
        widths[each.column] = len(each.headings)
    places = [range(*ends) for ends in pairwise(accumulate(widths, initial=0))]
    sources = [column for column, place in enumerate(places) for _ in place]

    @cache
    def widened(slots: Slots) -> Slots:
        edges = [slots.part.box.x0, *slots.cuts]
        cuts = [edges[column] for column in sources[1:]]
        return replace(slots, cuts=cuts, strips=[slots.strips[column] for column in sources])

    for group in groups:
        levels = {
            cell: level
            for each in stacked
            for level, cells in enumerate(each.fields(group))
            for cell in cells
        }
        for placed in group:
            cells: list[Chunk | None] = [None] * len(sources)
            for place, cell in zip(places, placed.cells, strict=True):
                cells[place[levels.get(cell, 0) if cell else 0]] = cell
            spans = {places[a][0]: places[b][-1] for a, b in (placed.spans or {}).items()}
            placed.cells, placed.slots, placed.spans = cells, widened(placed.slots), spans or None
    return places


def _candidate(records: list[Group], column: int, stack: Stack) -> StackedColumn | None:
    filled = [
        found
        for record in records
        if (found := [(at, cell) for at, x in enumerate(record) if (cell := x.cells[column])])
    ]
    several = [
        found
        for found in filled
        if len(found) > 1 and not completes(found[0][1].text, found[1][1].text)
    ]
    if len(several) < max(len(filled) / 2, 2):
        return None
    valued = all(cell.shape is not WORDS for found in several for _, cell in found)
    headings = (at_slashes(stack) if valued else stack)[-max(map(len, several)) :]
    whole = [found for found in several if len(found) == len(headings)]
    if len(headings) < 2 or len(whole) < min(len(several), 2):
        return None
    levels = list(zip(*whole, strict=True))
    kinds = [Counter(kind_of(cell) for _, cell in each).most_common(1)[0][0] for each in levels]
    lines = [Counter(at for at, _ in each).most_common(1)[0][0] for each in levels]
    return StackedColumn(column, headings, kinds, lines)


def _evidence(
    stacked: StackedColumn, records: list[Group], stacks: list[Stack], *, others: bool
) -> dict[str, float]:
    headings, kinds = stacked.headings, stacked.kinds
    cells = [found for record in records if (found := entries(record, stacked.column))]
    regular = sum(1 < len(found) <= len(headings) for found in cells) >= REGULAR * len(cells)
    width = max(cell.x1 - cell.x0 for found in cells for cell in found)
    wraps = sum(_wraps(found[0], found[1], width) for found in cells if found[1:])
    singles = [stack[0].line for stack in stacks if len(stack) == 1]
    looks = {(piece.line.bold, round(piece.line.size)) for piece in headings}
    return {
        "most headings only wrap": -1.5,
        "each line is a value": 3.5 * (WORDS not in kinds),
        "the lines hold different kinds of entry": 1.0 * (len(set(kinds)) > 1),
        "records have as many lines as the heading": 1.0 * regular,
        "another column has a value on each line": 1.0 * others,
        "single headings stand on the first line": 0.5 * (headings[0].line in singles),
        "the heading would fit on one line": 0.75 * _would_fit(stacked, records[0][0]),
        "the heading reads on": -4.0 * reads_as_one(headings),
        "the heading ends in its noun": -1.25 * ends_in_its_noun(headings),
        "its lines are set in different type": -0.5 * (len(looks) > 1),
        "the cells read on": -1.5 * (wraps > REGULAR * len(cells)),
    }


def _wraps(upper: Chunk, lower: Chunk, width: float) -> bool:
    word = lower.words[0]
    full = upper.x1 - upper.x0 + word.x1 - word.x0 > width and len(upper.words) > 2
    return lower.shape is WORDS and (full or starts_small(lower.text) or ends_open(upper.text))


def _would_fit(stacked: StackedColumn, placed: Placed) -> bool:
    strips, column = placed.slots.strips, stacked.column
    room = strips[min(column + 1, len(strips) - 1)].left - strips[column].left
    needed = (x.chunk.x1 - x.chunk.x0 + MONOSPACE * x.line.size for x in stacked.headings)
    return sum(needed) < room


def _expected(stacked: StackedColumn, groups: list[Group]) -> list[list[Decimal]]:
    """Under each heading, the sums of its figures from one total to the next, and the end ones."""
    found: list[list[Decimal]] = [[] for _ in stacked.headings]
    ends = [index for index, group in enumerate(groups) if not is_entry(group)]
    runs = [*pairwise([-1, *ends, len(groups)]), (-1, len(groups))]
    for start, stop in runs if AMOUNT in stacked.kinds else ():
        records = map(stacked.fields, filter(is_entry, groups[start + 1 : stop]))
        for expected, cells in zip(found, zip(*records, strict=True), strict=False):
            numbers = [_number(cell[0]) for cell in cells if cell and cell[0].figure]
            expected += [sum(numbers, Decimal()), *numbers[:1], *numbers[-1:]] if numbers else []
    return found


def _number(figure: Chunk) -> Decimal:
    """Near enough, before the column's decimal mark is known: "1,234" counts as thousands."""
    forms = readings(mask_of(figure.text)).values()
    return max((form.value(figure.text) for form in forms), key=abs, default=Decimal())
