"""Reads, writes and formats whole blocks of cells in Excel."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import product
from typing import Any

from crossfoot.sheets.books.book import Attached, Block, Formula, Rect, Style, Value, join_link
from crossfoot.sheets.books.formulas import filled
from crossfoot_addin.excel.platform_calls import Calls

BLACK = (0, 0, 0)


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
        # Given one formula for a whole column, a Table also gives it to rows added by hand.
        one = count == len(block) and all(
            t == [filled(column[0].text, i)] for i, t in enumerate(texts)
        )
        calls.put_english(
            cells.api, calls.formula_property(cells.api), column[0].text if one else texts
        )
        if count == 1:
            _undo_autofill(sheet, top, left + index, column)


def attachments(calls: Calls, sheet: Any) -> dict[tuple[int, int], Attached]:
    comments = {(note.location.row, note.location.column): note.text for note in sheet.notes}
    with suppress(NotImplementedError, *calls.errors):  # threads need Microsoft 365 on Windows
        for thread in sheet.comments:
            texts = [thread.text, *(reply.text for reply in thread.replies)]
            comments[thread.location.row, thread.location.column] = "\n".join(texts)
    links = {}
    for link in calls.items(sheet.api, "Hyperlinks"):
        with suppress(*calls.errors):  # a link on a shape has no cell
            cell = calls.child(link, "Range")
            address, place = calls.get(link, "Address"), calls.get(link, "SubAddress")
            links[calls.get(cell, "Row"), calls.get(cell, "Column")] = join_link(address, place)
    return {at: Attached(comments.get(at), links.get(at)) for at in {*comments, *links}}


def attach(calls: Calls, cell: Any, attached: Attached) -> None:
    calls.call(cell.api, "ClearComments")
    if attached.comment:
        cell.add_note(attached.comment)
    for link in calls.items(cell.api, "Hyperlinks"):
        calls.call(link, "Delete")
    if attached.link:
        cell.impl.add_hyperlink(attached.link, attached.link, "")  # xlwings' own adds "http://"


def fills(sheet: Any, area: Rect) -> Iterator[tuple[tuple[int, int], str]]:
    """Excel gives one colour for a range, and black if it has several; such a range is halved."""
    rows, columns = area.rows, area.columns
    try:
        color = sheet.range(str(area)).color
    except TypeError:  # xlwings was given no colour at all
        color = BLACK
    if color is None:
        return
    if color != BLACK or len(rows) == len(columns) == 1:
        yield from ((at, bytes(color).hex().upper()) for at in product(rows, columns))
    elif len(columns) > 1:
        for column in columns:
            yield from fills(sheet, Rect(area.top, column, area.bottom, column))
    else:
        middle = rows[len(rows) // 2]
        yield from fills(sheet, Rect(area.top, area.left, middle - 1, area.right))
        yield from fills(sheet, Rect(middle, area.left, area.bottom, area.right))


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
        line = "continuous" if style.ruled_above else None
        cells.borders["edge_top"].line_style = line
        with suppress(*calls.errors):  # a single row has no inside
            cells.borders["inside_horizontal"].line_style = line


def _undo_autofill(sheet: Any, top: int, column: int, values: tuple[Value, ...]) -> None:
    """Excel copies a lone formula down an otherwise empty column of a Table."""
    used = [row for row, value in enumerate(values, top) if value is not None]
    if len(used) == 1:
        for first, last in ((top, used[0] - 1), (used[0] + 1, top + len(values) - 1)):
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
