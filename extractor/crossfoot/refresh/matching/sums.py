"""Columns that a report does not print, worked out from those that it does."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal

from msgspec.structs import replace

from crossfoot.choices import NoMatchError, listed
from crossfoot.model import Cell, Column, Origin, Table
from crossfoot.sheets.content.sheet_content import Field

PLUS = " + "
WORKED_OUT = -2  # the `Origin.index` of such a column


def with_column(table: Table, column: Column, cells: Sequence[Cell]) -> Table:
    rows = zip(table.rows, cells, strict=True)
    return replace(
        table,
        columns=[*table.columns, replace(column, origin=Origin(column.name, WORKED_OUT))],
        header=[[*line, Cell()] for line in table.header],
        rows=[replace(row, cells=[*row.cells, cell]) for row, cell in rows],
    )


def with_sum(table: Table, parts: Sequence[int]) -> Table:
    columns = [table.columns[index] for index in parts]
    names = [column.origin.name if column.origin else column.name for column in columns]
    if any(column.type != "number" for column in columns):
        raise NoMatchError(f"{listed(names)} cannot be added up; map one of them only.")
    cells = [_added([row.cells[index] for index in parts]) for row in table.rows]
    return with_column(table, replace(columns[0], name=PLUS.join(names)), cells)


def parts_of(field: Field) -> tuple[str, ...]:
    """The report's columns that were added up to give it."""
    origin = field.origin
    is_sum = origin and origin.index == WORKED_OUT and PLUS in origin.name
    return tuple(origin.name.split(PLUS)) if origin and is_sum else ()


def _added(cells: Sequence[Cell]) -> Cell:
    """A word among the figures is shown in place of a sum that would lack it."""
    filled = [cell for cell in cells if cell.text]
    values = [cell.value for cell in filled if isinstance(cell.value, Decimal)]
    if not filled or len(values) < len(filled):
        return replace(next((c for c in filled if c.type != "number"), Cell()), colspan=1)
    total = sum(values, Decimal())
    largest = max(filled, key=lambda cell: bool(cell.value))
    doubt = next((cell.doubt for cell in filled if cell.doubt), "")
    return replace(largest, text=str(total), value=total, doubt=doubt, colspan=1)
