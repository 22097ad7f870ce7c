"""Reads and writes whole blocks of cells in Excel."""

from __future__ import annotations

import datetime as dt
from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any

from msgspec.structs import replace
from openpyxl.utils import range_boundaries

from crossfoot.sheets.books.book import (
    LAST_COLUMN,
    LAST_ROW,
    Attached,
    Block,
    Formula,
    Rect,
    Value,
    join_link,
)
from crossfoot.sheets.books.formulas import filled
from crossfoot.sheets.painting import runs_of
from crossfoot_addin.excel.platform_calls import Calls

MANY_CELLS = 200_000  # up to which reading them all is quicker than finding the filled ones

CellsAt = Callable[[Rect], Any]  # gives xlwings' range for an area of one sheet


def size(area: Rect) -> int:
    return len(area.rows) * len(area.columns)


def area_of(calls: Calls, cells: Any) -> Rect:
    return area_at(calls.address(cells))


def area_at(address: str) -> Rect:
    left, top, right, bottom = range_boundaries(address)
    return Rect(top or 1, left or 1, bottom or LAST_ROW, right or LAST_COLUMN)


def trimmed(area: Rect, holds: Callable[[Rect], bool]) -> Rect:
    """The least part of the area that has all of what `holds` finds in it, which must be some."""

    def edge(lines: range, part: Callable[[int], Rect]) -> int:
        if len(lines) == 1 or holds(part(lines[0])):
            return lines[0]
        return lines[bisect_left(lines, True, 1, len(lines) - 1, key=lambda at: holds(part(at)))]

    area = replace(area, bottom=edge(area.rows[::-1], lambda at: replace(area, top=at)))
    area = replace(area, right=edge(area.columns[::-1], lambda at: replace(area, left=at)))
    area = replace(area, top=edge(area.rows, lambda at: replace(area, bottom=at)))
    return replace(area, left=edge(area.columns, lambda at: replace(area, right=at)))


def read(calls: Calls, cells: Any) -> list[list[Value]]:
    shown = as_block(calls.values(cells))
    if any(isinstance(value, Decimal) for row in shown for value in row):
        # A cell with a currency format comes cut to four places, unless read as Value2.
        exact = as_block(calls.get(cells, "Value2"))
        shown = [
            [full if isinstance(cut, Decimal) else cut for cut, full in zip(*rows, strict=True)]
            for rows in zip(shown, exact, strict=True)
        ]
    cleaned = calls.engine.engine.clean_value_data(shown, dt.datetime, None, None, False)
    values = [[_from_excel(value) for value in row] for row in cleaned]
    has_errors = any(calls.is_error_value(value) for row in shown for value in row)
    if has_errors or calls.get(cells, "HasFormula") is not False:
        for row, texts in enumerate(_as_typed(calls, cells)):
            for column, text in enumerate(texts):
                if calls.is_error_value(shown[row][column]):  # pasted ones too, as in a file
                    values[row][column] = Formula("=" + text.removeprefix("="))
                elif _is_formula(text) and text != values[row][column]:  # or else it is text
                    values[row][column] = Formula(text)
    return values


def formulas(calls: Calls, cells: Any) -> dict[tuple[int, int], str]:
    """By row and column within the range, from 0."""
    return {
        (row, column): text
        for row, texts in enumerate(_as_typed(calls, cells))
        for column, text in enumerate(texts)
        if _is_formula(text)
    }


def write(
    calls: Calls, cells_at: CellsAt, top: int, left: int, block: Block, *, in_table: bool
) -> None:
    prepare = calls.engine.engine.prepare_xl_data_element

    def to_excel(value: Value) -> object:
        if isinstance(value, str):
            return "'" + value  # or Excel makes a number of 00123, a date of 1-2, 2 of =1+1
        if isinstance(value, dt.date):
            return prepare(value if isinstance(value, dt.datetime) else _midnight(value), {})
        return "" if value is None or isinstance(value, Formula) else value

    def as_typed(value: Value) -> object:
        return value.text if isinstance(value, Formula) else to_excel(value)

    def enter(area: Rect, texts: object) -> None:
        cells = cells_at(area).api
        calls.put_english(cells, calls.formula_property(cells), texts)

    area = Rect.of(top, left, block)
    kinds = {type(value) for value in block[0]}
    if len(block) == 1 and Formula in kinds and not kinds & {dt.date, dt.datetime}:
        enter(area, [[as_typed(value) for value in block[0]]])
        return
    cells_at(area).raw_value = [[to_excel(value) for value in row] for row in block]
    columns = dict(enumerate(zip(*block, strict=True), left))
    counts = {at: sum(isinstance(v, Formula) for v in column) for at, column in columns.items()}
    uniform = [at for at, count in counts.items() if count == len(block) and _is_one(columns[at])]
    for at in uniform:
        # Given one formula for a whole column, a Table also gives it to rows added by hand.
        enter(replace(area, left=at, right=at), as_typed(columns[at][0]))
    for run in runs_of(at for at, count in counts.items() if count and at not in uniform):
        across = slice(run.start - left, run.stop - left)
        texts = [[as_typed(value) for value in row[across]] for row in block]
        enter(replace(area, left=run[0], right=run[-1]), texts)
    for at in (at for at, count in counts.items() if count == 1 and in_table):
        _undo_autofill(cells_at, top, at, columns[at])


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
    calls.call(cell.api, "ClearHyperlinks")  # deleting a link would take the cell's format too
    if attached.link:
        calls.add_link(cell, attached.link)


def _as_typed(calls: Calls, cells: Any) -> Any:
    return as_block(calls.get_english(cells, calls.formula_property(cells)))


def _is_formula(text: object) -> bool:
    return isinstance(text, str) and text.startswith("=")


def _is_one(formulas: Sequence[Any]) -> bool:
    return all(one.text == filled(formulas[0].text, down) for down, one in enumerate(formulas))


def _undo_autofill(cells_at: CellsAt, top: int, column: int, values: tuple[Value, ...]) -> None:
    """Excel copies a lone formula down an otherwise empty column of a Table."""
    used = [row for row, value in enumerate(values, top) if value is not None]
    if len(used) == 1:
        for first, last in ((top, used[0] - 1), (used[0] + 1, top + len(values) - 1)):
            if first <= last:
                cells_at(Rect(first, column, last, column)).clear_contents()


def as_block(raw: Any) -> Any:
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
