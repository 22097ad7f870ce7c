"""Reads, writes and formats whole blocks of cells in Excel."""

from __future__ import annotations

import datetime as dt
from decimal import Decimal
from typing import Any

from crossfoot.sheets.book import Block, Formula, Rect, Style, Value
from crossfoot_addin.excel_calls import Calls


def area_of(cells: Any) -> Rect:
    rows, columns = cells.shape
    return Rect(cells.row, cells.column, cells.row + rows - 1, cells.column + columns - 1)


def read(calls: Calls, sheet: Any, area: Rect) -> list[list[Value]]:
    cells = sheet.range(str(area))
    shown = cells.options(ndim=2).value
    if any(isinstance(value, Decimal) for row in shown for value in row):
        # A cell with a currency format comes cut to four places, unless read as Value2.
        exact = _as_block(calls.get(cells.api, "Value2"))
        shown = [
            [full if isinstance(cut, Decimal) else cut for cut, full in zip(*rows, strict=True)]
            for rows in zip(shown, exact, strict=True)
        ]
    values = [[_from_excel(value) for value in row] for row in shown]
    for (row, column), text in formulas(calls, cells).items():
        if text != values[row][column]:  # or else it is text that starts with "="
            values[row][column] = Formula(text)
    return values


def formulas(calls: Calls, cells: Any) -> dict[tuple[int, int], str]:
    """By row and column within the range, from 0."""
    if calls.get(cells.api, "HasFormula") is False:
        return {}
    block = _as_block(calls.get_english(cells.api, calls.formula_property(cells.api)))
    return {
        (row, column): text
        for row, texts in enumerate(block)
        for column, text in enumerate(texts)
        if isinstance(text, str) and text.startswith("=")
    }


def write(calls: Calls, sheet: Any, top: int, left: int, block: Block) -> None:
    prepare = sheet.book.app.engine.impl.prepare_xl_data_element

    def to_excel(value: Value) -> object:
        if isinstance(value, str):
            return "'" + value  # or Excel makes a number of 00123, a date of 1-2, 2 of =1+1
        if isinstance(value, dt.date):
            return prepare(value if isinstance(value, dt.datetime) else _midnight(value), {})
        return "" if value is None or isinstance(value, Formula) else value

    constants = [[to_excel(value) for value in row] for row in block]
    sheet.range(str(Rect.of(top, left, block))).raw_value = constants
    for index, column in enumerate(zip(*block, strict=True)):
        count = sum(isinstance(value, Formula) for value in column)
        if not count:
            continue
        cells = sheet.range(str(Rect(top, left + index, top + len(block) - 1, left + index)))
        texts = [
            [value.text if isinstance(value, Formula) else row[index]]
            for value, row in zip(column, constants, strict=True)
        ]
        calls.put_english(cells.api, calls.formula_property(cells.api), texts)
        if count == 1:
            _undo_autofill(sheet, top, left + index, column)


def paint(calls: Calls, cells: Any, style: Style) -> None:
    if style.number_format is not None:
        calls.put_english(cells.api, "NumberFormat", style.number_format)
    color = style.color and f"#{style.color}"
    font = {"bold": style.bold, "italic": style.italic, "size": style.size, "color": color}
    for name, value in font.items():
        if value is not None:
            setattr(cells.font, name, value)
    if style.fill is not None:
        cells.color = f"#{style.fill}" if style.fill else None
    if style.align or style.indent:
        cells.horizontal_alignment = style.align or "left"
    if style.indent is not None:
        calls.put(cells.api, "IndentLevel", style.indent)
    if style.wrap is not None:
        cells.wrap_text = style.wrap
    if style.top_aligned:
        cells.vertical_alignment = "top"
    if style.ruled_above is not None:
        for side in ("edge_top", "inside_horizontal"):
            cells.borders[side].line_style = "continuous" if style.ruled_above else None


def _undo_autofill(sheet: Any, top: int, column: int, values: tuple[Value, ...]) -> None:
    """Excel copies a lone formula down an otherwise empty column of a Table."""
    filled = [row for row, value in enumerate(values, top) if value is not None]
    if len(filled) == 1:
        for first, last in ((top, filled[0] - 1), (filled[0] + 1, top + len(values) - 1)):
            if first <= last:
                sheet.range(str(Rect(first, column, last, column))).clear_contents()


def _as_block(raw: Any) -> Any:
    """One cell comes bare, and on macOS one row comes flat."""
    if not isinstance(raw, (list, tuple)):
        return [[raw]]
    return raw if isinstance(raw[0], (list, tuple)) else [raw]


def _from_excel(value: Any) -> Value:
    if isinstance(value, dt.datetime) and value.time() == dt.time.min:
        return value.date()
    return float(value) if type(value) is int else value


def _midnight(day: dt.date) -> dt.datetime:
    return dt.datetime.combine(day, dt.time.min)
