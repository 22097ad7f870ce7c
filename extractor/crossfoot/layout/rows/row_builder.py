"""The rows of a table, from its lines once they are placed in columns."""

from __future__ import annotations

from bisect import bisect
from itertools import pairwise

from crossfoot.boxes import box_around
from crossfoot.layout.columns.strips import Strip
from crossfoot.layout.distances import BLANK_LINE, INDENT, TOUCH
from crossfoot.layout.header.stacks import Stack
from crossfoot.layout.rows.anchors import mark_anchors
from crossfoot.layout.rows.broken_figures import mend_broken_figures
from crossfoot.layout.rows.grouping import Group, group_rows
from crossfoot.layout.rows.placed_lines import Placed
from crossfoot.layout.rows.stacked_cells import StackedColumn, spread, stacked_columns
from crossfoot.layout.rows.stacked_dates import mend_stacked_dates
from crossfoot.layout.rows.stacked_records import with_records_joined
from crossfoot.layout.rows.tall_cells import TallCell, lift_tall_cells, put_back
from crossfoot.layout.tables.rough_columns import sort_kinds
from crossfoot.layout.text.cell_text import cell_of, completes, wrapped_cell
from crossfoot.layout.text.chunks import WORDS, Chunk
from crossfoot.layout.text.lines import Line
from crossfoot.layout.text.wording import is_enumerator
from crossfoot.model import Cell, Row
from crossfoot.recipe import Recipe
from crossfoot.values import Shape, shape, vocabulary
from crossfoot.values.figures import currency_in

DEEPEST_INDENT = 8

_KEY_SHAPES = (Shape.CODE, Shape.INTEGER)


class RowBuilder:
    def __init__(
        self,
        lines: list[Placed],
        strips: list[Strip],
        names: list[str],
        recipe: Recipe,
        key_column: int | None,
    ) -> None:
        self.lines, self.recipe, self.key_column = lines, recipe, key_column
        self.label = sort_kinds(strips, [strip.x1 - strip.x0 for strip in strips])
        # "02.03" is a date only by its heading.
        dated = {
            index
            for index, (strip, name) in enumerate(zip(strips, names, strict=True))
            if strip.shape is Shape.DATE
            or mend_stacked_dates(lines, index)
            or (index < self.label and vocabulary.heading(name) is vocabulary.ColumnMeaning.DATE)
        }
        numeric = [i for i, strip in enumerate(strips) if strip.numeric and i not in dated]
        # Before the text of a listing, even amounts are no sign that a record is complete.
        amounts = [
            i for i in numeric if not strips[i].holds_codes and (i > self.label or not dated)
        ]
        self.numeric = amounts or numeric
        self.values = dated.union(numeric)
        keys = (i for i in range(self.label) if i in dated or strips[i].shape in _KEY_SHAPES)
        self.key = next(keys, None)
        self.stacked: list[StackedColumn] = []  # known once the rows are made

    def rows(self, stacks: list[Stack]) -> list[Row]:
        mend_broken_figures(self.lines, self.numeric)
        lines = [placed for placed in self.lines if any(placed.cells)]
        mark_anchors(lines, self.numeric, self.key_column)
        tall = lift_tall_cells(lines, self.numeric)
        if tall:
            lines = [placed for placed in lines if any(placed.cells)]
        groups = group_rows(lines, self.label, self.key, keyed=self.key_column is not None)
        groups = with_records_joined(groups, stacks, self.numeric)
        self.stacked = stacked_columns(groups, stacks)
        if self.stacked:
            self._unstack(groups, tall)
        rows = [self._row(group) for group in groups]
        put_back(tall, rows, groups, self.recipe)
        self._indent(rows, groups)
        self._mark_ruled(rows, groups)
        return _with_labels(rows, groups)

    def _row(self, group: Group) -> Row:
        first = group[0]
        part = first.slots.part
        if len(group) == 1:
            cells = [cell_of(chunk) if chunk else Cell() for chunk in first.cells]
        else:
            cells = self._wrapped_cells(group)
        if part.canvas.doubtful:
            _mark_doubts(cells, group)
        row = Row(cells, part.number, bold=first.line.bold, side=part.canvas.side)
        if first.spans or (first.slots.walled and None in first.cells):
            _span(row, first)
        if not first.anchor or not self.numeric:
            filled = [index for index, cell in enumerate(cells) if cell.text]
            numbered = filled == [self.key, self.label] and is_enumerator(cells[filled[0]].text)
            has_figures = self.numeric and any(placed.anchor for placed in group)
            lone = (len(filled) == 1 or numbered) and not has_figures
            if lone and (self.numeric or row.bold or cells[filled[0]].colspan > 1):
                row.kind = "section"
        return row

    def _wrapped_cells(self, group: Group) -> list[Cell]:
        columns: list[list[Chunk]] = [[] for _ in group[0].cells]
        here = [0] * len(columns)
        anchor = next((placed for placed in group if placed.anchor), group[0])
        for placed in group:
            for column, chunk in enumerate(placed.cells):
                if chunk is None:
                    continue
                foreign = placed.goes_on and column in self.numeric and currency_in(chunk.text)
                if placed is not anchor and (
                    foreign or self._strays(chunk, column, anchor, columns[column])
                ):
                    column = self.label
                columns[column].append(chunk)
                here[column] += placed.slots is group[0].slots
        return [
            wrapped_cell(chunks, count, self.recipe) if chunks else Cell()
            for chunks, count in zip(columns, here, strict=True)
        ]

    def _unstack(self, groups: list[Group], tall: list[TallCell]) -> None:
        """From here on, a stacked column is a column for each of its headings."""
        places = spread(groups, self.stacked)
        self.label = places[self.label][-1]
        self.key = None if self.key is None else places[self.key][0]
        self.numeric = [at for column in self.numeric for at in places[column]]
        self.values = {at for column in self.values for at in places[column]}
        for cell in tall:
            cell.column = places[cell.column][0]
        for each in self.stacked:
            fields = zip(places[each.column], each.kinds, strict=True)
            self.values -= {at for at, kind in fields if kind is WORDS}

    def _strays(self, chunk: Chunk, column: int, anchor: Placed, before: list[Chunk]) -> bool:
        """A remark under a record's dates and figures is part of its text, and spoils no value."""
        dates = (earlier for earlier in before if earlier.shape is Shape.DATE)
        value = anchor.cells[column] or next(dates, None)
        if column not in self.values or anchor.slots.walled or self.key_column is not None:
            return False
        if value is None:
            return chunk.shape is WORDS and column in self.numeric
        pair = (before[-1], chunk) if before else (chunk, value)
        return value.shape is not WORDS and not completes(pair[0].text, pair[1].text)

    def _indent(self, rows: list[Row], groups: list[Group]) -> None:
        if self.key is not None:
            return
        starts = [
            box.x0 - slots.part.shift - slots.strips[self.label].x0
            if (box := row.cells[self.label].box) and (slots := group[0].slots)
            else None
            for row, group in zip(rows, groups, strict=True)
        ]
        known = sorted({start for start in starts if start is not None})
        gap = INDENT * groups[0][0].line.size if groups else 0
        steps = [(a + b) / 2 for a, b in pairwise(known) if b - a > gap]
        # Labels that are centred or set to the right start anywhere.
        if len(steps) <= DEEPEST_INDENT:
            for row, start in zip(rows, starts, strict=True):
                row.indent = 0 if start is None else bisect(steps, start)

    def _mark_ruled(self, rows: list[Row], groups: list[Group]) -> None:
        ruled = []
        for (upper, lower), row in zip(pairwise(groups), rows[1:], strict=True):
            above, placed = upper[-1], lower[0]
            line = placed.line
            top = above.line.middle if above.slots is placed.slots else line.top
            reach = line.top - BLANK_LINE * line.size
            across = placed.slots.part.canvas.ruling.across
            if across.part(top if top > reach else reach, line.middle, line.chunks[-1].centre):
                ruled.append(row)
                if 2 * len(ruled) >= len(rows):
                    return  # where most rows have a rule, it says nothing of any
        for row in ruled:
            row.ruled_above = True


def _with_labels(rows: list[Row], groups: list[Group]) -> list[Row]:
    """Puts the name of each part that has one before its rows, as a section."""
    result: list[Row] = []
    last = None
    for row, group in zip(rows, groups, strict=True):
        part = group[0].slots.part
        if part is not last:
            result += [_section(line, row) for line in part.label]
        result.append(row)
        last = part
    return result


def _section(line: Line, before: Row) -> Row:
    cells = [Cell(line.text, box_around([line])), *(Cell() for _ in before.cells[1:])]
    return Row(cells, before.page, "section", bold=line.bold, side=before.side)


def _mark_doubts(cells: list[Cell], group: Group) -> None:
    for placed in group:
        for cell, chunk in zip(cells, placed.cells, strict=True):
            for word in chunk.words if chunk else ():
                cell.doubt = cell.doubt or word.doubt


def _span(row: Row, placed: Placed) -> None:
    """A cell covers the empty ones that its text runs into, or that no rule parts it from."""
    cells, slots = row.cells, placed.slots
    for first, last in (placed.spans or {}).items():
        end = next((i for i in range(first + 1, last + 1) if cells[i].text), last + 1)
        cells[first].colspan = end - first
    frame, middle = slots.part.frame, placed.line.middle
    if not slots.walled or not frame or not frame.box.top < middle < frame.box.bottom:
        return
    down = slots.part.canvas.ruling.down
    owner = 0
    for index, cut in enumerate(slots.cuts, 1):
        rules = down.between(cut - TOUCH, cut + TOUCH)
        if not rules or any(rule.start < middle < rule.end for rule in rules):
            owner = index
        elif not cells[index].text and shape(cells[owner].text) is not Shape.AMOUNT:
            cells[owner].colspan = max(cells[owner].colspan, index - owner + 1)
        elif not cells[owner].text and not placed.anchor:
            cells[owner], cells[index] = cells[index], Cell()
            cells[owner].colspan += index - owner
        else:
            owner = index
    for cell in cells:
        cell.colspan = cell.colspan if cell.text else 1
