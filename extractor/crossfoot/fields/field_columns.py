"""A labelled value as a column: for each row, the one printed nearest above it."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from crossfoot.boxes import box_of_cells, holds
from crossfoot.choices import NoMatchError, listed
from crossfoot.fields.field_typing import typed_columns
from crossfoot.fields.page_labels import Labelled, Labels
from crossfoot.fields.report_fields import surrounding_phrases
from crossfoot.model import Box, Cell, Column, Table
from crossfoot.recipe import Recipe


def add_field_columns(tables: Sequence[Table], labels: Labels, recipe: Recipe) -> None:
    """They go on the right, after the checks: no printed total is about them."""
    for label in recipe.fields:
        found = labels.values_of(label)
        if not found:
            known = list(dict.fromkeys(field.name for table in tables for field in table.fields))
            others = f"; the report's fields are {listed(known)}" if known else ""
            raise NoMatchError(f'No value is labelled "{label}"{others}.')
        for table in tables:
            _add_column(table, label, _values_by_row(table, found), labels, recipe)


def _add_column(
    table: Table, label: str, values: list[Labelled | None], labels: Labels, recipe: Recipe
) -> None:
    # The name is as typed, so that it stays the same however next month's report spells it.
    column = Column(" ".join(label.split()).rstrip(" :"), label=label)
    cells = {one.text: Cell(one.text) for one in values if one}
    if cells:
        around = surrounding_phrases(table, labels)
        typed_columns([column], [list(cells.values())], table, around, recipe)
    table.columns.append(column)
    for number, heading in enumerate(table.header, 1):
        heading.append(Cell(column.name if number == len(table.header) else ""))
    for row, one in zip(table.rows, values, strict=True):
        row.cells.append(replace(cells[one.text]) if one and row.kind != "section" else Cell())


def _values_by_row(table: Table, found: list[Labelled]) -> list[Labelled | None]:
    """The same words in a heading, a total or a record are no label, if they are one elsewhere."""
    boxes = [box_of_cells(row.cells) for row in table.rows]
    on_page: dict[int, list[tuple[int, Box]]] = defaultdict(list)
    for index, (row, box) in enumerate(zip(table.rows, boxes, strict=True)):
        if box and row.kind not in ("section", "memo"):
            on_page[row.page].append((index, box))
    headings = {cell.text for cells in table.header for cell in cells}
    outside, within = [], {}
    for one in found:
        holders = (index for index, box in on_page[one.page] if holds(box, one.label_box))
        if (holder := next(holders, None)) is not None:
            within[holder] = one
        elif one.has_colon or not _heads_column(one, headings, table):
            outside.append(one)
    least = min((one.doubt for one in outside), default=None)
    in_records = [one for index, one in within.items() if table.rows[index].kind == "data"]
    if least is None or any(one.doubt[:2] < least[:2] for one in in_records):
        return [within.get(index) for index in range(len(boxes))]
    return _nearest_above(table, boxes, [one for one in outside if one.doubt == least])


def _heads_column(one: Labelled, headings: set[str], table: Table) -> bool:
    areas = (area.box for area in table.areas if area.page == one.page)
    return any(text.startswith(one.label) for text in headings) and any(
        holds(box, one.label_box) for box in areas
    )


def _nearest_above(
    table: Table, boxes: list[Box | None], found: list[Labelled]
) -> list[Labelled | None]:
    """If the first value stands under all the rows of its page, each closes the rows above it."""
    places = [(one.page, one.label_box.top) for one in found]
    rows = [
        (row.page, box.bottom if box else 0.0) for row, box in zip(table.rows, boxes, strict=True)
    ]
    first_page = [place for place in rows if place[0] == rows[0][0]]
    in_footer = bool(rows) and places[0][0] == rows[0][0] and places[0] > max(first_page)
    indices = (bisect_right(places, place) - (not in_footer) for place in rows)
    return [found[min(index, len(found) - 1)] if index >= 0 else None for index in indices]
