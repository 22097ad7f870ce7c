"""A table with one row for each figure, ready for a pivot table."""

from __future__ import annotations

from msgspec.structs import replace

from crossfoot.choices import NoMatchError
from crossfoot.model import Cell, Check, Column, Place, Row, Table
from crossfoot.values import vocabulary

HEADING, VALUE = "Column", "Value"


def in_long_layout(table: Table) -> Table:
    """Each figure of a data row, with the row's labels and its column's heading.

    Totals are left out, so that the values can be summed. Their checks stay, without a place.
    """
    figures = [index for index, column in enumerate(table.columns) if _holds_figures(column)]
    if not figures:
        raise NoMatchError("The long layout needs a column of figures, and this table has none.")
    labels = [index for index in range(len(table.columns)) if index not in figures]
    names = {index: table.columns[index].name or f"Column {index + 1}" for index in figures}
    rows: list[Row] = []
    places: dict[Place, Place] = {}
    for number, (row, own) in enumerate(zip(table.rows, _labels(table, labels), strict=True)):
        if row.kind == "section":
            text = " ".join(cell.text for cell in row.cells if cell.text)
            empty = [Cell() for _ in range(len(labels) + 1)]
            rows.append(replace(row, cells=[Cell(text, type="text", value=text), *empty]))
        for index in figures if row.kind == "data" else ():
            if row.cells[index].text:
                places[Place(number, index)] = Place(len(rows), len(labels) + 1)
                heading = Cell(names[index], type="text", value=names[index])
                value = replace(row.cells[index], colspan=1, rowspan=1)
                rows.append(replace(row, cells=[*own, heading, value]))
    columns = [
        *(table.columns[index] for index in labels),
        Column(HEADING),
        replace(table.columns[figures[0]], name=VALUE),
    ]
    return replace(
        table,
        columns=columns,
        header=[[Cell(column.name) for column in columns]],
        rows=rows,
        checks=[_moved(check, places) for check in table.checks],
        opening=None,
        closing=None,
    )


def _holds_figures(column: Column) -> bool:
    is_code = vocabulary.heading(column.name) is vocabulary.ColumnMeaning.CODE
    return column.type == "number" and not column.label and not is_code


def _labels(table: Table, columns: list[int]) -> list[list[Cell]]:
    """For each row. A cell that spans down labels every row that it covers."""
    labels = [[row.cells[index] for index in columns] for row in table.rows]
    for number, cells in enumerate(labels):
        for at, cell in enumerate(cells):
            for covered in labels[number : number + cell.rowspan]:
                covered[at] = replace(cell, colspan=1, rowspan=1)
    return labels


def _moved(check: Check, places: dict[Place, Place]) -> Check:
    return replace(check, place=places.get(check.place, Place()), sums_all_data=False, terms=())
