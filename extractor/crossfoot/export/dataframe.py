"""A table's records as a pandas DataFrame."""

from __future__ import annotations

import warnings

import pandas as pd

from crossfoot.model import Table
from crossfoot.sheets.content.arranging import lay_out
from crossfoot.sheets.content.sheet_content import NO_ROW, Field, SheetRow

DTYPES = {"text": "string", "number": "float64", "date": "datetime64[s]"}


def to_dataframe(table: Table) -> pd.DataFrame:
    """The rows and columns of the Records layout, indexed from 0."""
    content = lay_out(table, "records")
    lines = [line for line in content.lines if line.row != NO_ROW]
    frame = pd.DataFrame(index=range(len(lines)))
    for index, field in enumerate(content.fields):
        frame[field.heading] = _series(table, lines, index, field)
    frame.attrs = {"title": table.title, "units": table.units, "status": table.status}
    return frame


def _series(table: Table, lines: list[SheetRow], index: int, field: Field) -> pd.Series:
    values: list[object] = [line.values[index] for line in lines]
    if field.role != "printed":
        return pd.Series(
            values, dtype="int64" if field.role == "page" else DTYPES[field.type or "text"]
        )
    kind = table.columns[index].type
    strays = []
    for at, line in enumerate(lines):
        cell = table.rows[line.row].cells[index]
        if cell.type == kind:
            values[at] = cell.value  # also what Excel could hold only as text
        elif cell.type != "empty" and kind == "text":
            values[at] = cell.text
        elif cell.type != "empty" or (kind != "text" and isinstance(values[at], str)):
            strays.append(values[at])
            values[at] = None
    if strays:
        warnings.warn(
            f'"{field.heading}" is missing {len(strays):,} of its values, where the PDF has no '
            f"{kind} but text such as {strays[0]!r}; Table.rows holds the text.",
            stacklevel=4,
        )
    return pd.Series(values, dtype=DTYPES[kind])
