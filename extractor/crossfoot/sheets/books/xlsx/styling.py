"""Formats of cells and columns."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from copy import copy
from functools import partial
from itertools import product
from typing import Any

from openpyxl.cell.cell import Cell
from openpyxl.styles import PatternFill, Side
from openpyxl.styles.cell_style import StyleArray

from crossfoot.sheets.books.book import Rect, Style, column_letters

# StyleArray's own constructor takes three times as long.
_copied = partial(array.__new__, StyleArray, "i")


def paint(ws: Any, areas: Sequence[Rect], style: Style) -> None:
    cells, restyle = ws._cells, once_for_each_style(partial(_apply, style=style))
    for area in areas:
        for at in product(area.rows, area.columns):
            cell = cells.get(at)
            if cell is None:
                cell = cells[at] = Cell(ws, *at)
            restyle(cell)


def once_for_each_style(change: Callable[[Any], None]) -> Callable[[Any], None]:
    """openpyxl takes long to change a cell's style, so alike cells copy the first one's."""
    changed: dict[bytes, Any] = {}

    def restyle(cell: Any) -> None:
        before = cell._style.tobytes() if cell._style else b""
        if before in changed:
            cell._style = _copied(changed[before])
        else:
            change(cell)
            changed[before] = _copied(cell._style or StyleArray())

    return restyle


def copy_style(source: Any, target: Any) -> None:
    target._style = copy(source._style)


def single_columns(ws: Any) -> Any:
    """The column settings, one to a column: a file gives neighbours of equal width one entry."""
    dimensions = ws.column_dimensions
    for group in [group for group in dimensions.values() if (group.max or 0) > (group.min or 0)]:
        columns, group.max = range(group.min + 1, group.max + 1), group.min
        for column in columns:
            place_column(dimensions, copy(group), column)
    return dimensions


def place_column(dimensions: Any, settings: Any, column: int) -> None:
    settings.index, settings.min, settings.max = column_letters(column), column, column
    dimensions[settings.index] = settings


def _apply(cell: Any, style: Style) -> None:
    if style.number_format is not None:
        # Workbooks of format 1 ask for dollars in a way that Excel shows as the reader's currency.
        cell.number_format = style.number_format.replace('"$"', "\\$")
    if style.fill is not None:
        cell.fill = PatternFill("solid", f"FF{style.fill}") if style.fill else PatternFill()
    parts: dict[str, dict[str, object]] = {
        "font": {
            "bold": style.bold,
            "italic": style.italic,
            "strike": style.struck,
            "underline": {True: "single", False: "none", None: None}[style.underlined],
            "size": style.size,
            "color": style.color and f"FF{style.color}",
        },
        "alignment": {
            "horizontal": "left" if style.indent and not style.align else style.align,
            "vertical": "top" if style.top_aligned else None,
            "indent": style.indent,
            "wrap_text": style.wrap,
        },
        "border": {
            "top": None
            if style.ruled_above is None
            else Side("thin" if style.ruled_above else None)
        },
    }
    for name, wanted in parts.items():
        if changes := {key: value for key, value in wanted.items() if value is not None}:
            part = copy(getattr(cell, name))
            for key, value in changes.items():
                setattr(part, key, value)
            setattr(cell, name, part)
