"""Excel Tables in a file, where nothing keeps their parts in step but us."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import count
from typing import Any

from msgspec.structs import replace
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.filters import AutoFilter
from openpyxl.worksheet.table import Table, TableColumn, TableFormula, TableStyleInfo

from crossfoot.sheets.books.book import LAST_COLUMN, LAST_ROW, TABLE_STYLE, Rect, Shift, TableInfo
from crossfoot.sheets.books.formulas import renamed
from crossfoot.sheets.books.xlsx.slots import Slot
from crossfoot.sheets.books.xlsx.writing import escape_codes


@lru_cache(maxsize=4096)
def parse_area(text: str) -> Rect:
    left, top, right, bottom = range_boundaries(text)
    return Rect(top or 1, left or 1, bottom or LAST_ROW, right or LAST_COLUMN)


def describe(ws: Any, table: Any) -> TableInfo:
    area = parse_area(table.ref)
    area = replace(area, bottom=area.bottom - (table.totalsRowCount or 0))
    return TableInfo(
        table.name, ws.title, area, table.headerRowCount != 0, bool(table.totalsRowCount)
    )


def name_at(ws: Any, row: int, column: int) -> str:
    cell = Rect.cell(row, column)
    return next((name for name, area in ws.tables.items() if parse_area(area).meets(cell)), "")


def add(ws: Any, name: str, area: Rect) -> None:
    table = Table(displayName=name, ref=str(area), autoFilter=AutoFilter(ref=str(area)))
    table.tableStyleInfo = TableStyleInfo(name=TABLE_STYLE, showRowStripes=True)
    ws.add_table(table)
    resize(ws, name, area)


def resize(ws: Any, name: str, area: Rect) -> None:
    table = ws.tables[name]
    table.ref = str(replace(area, bottom=area.bottom + (table.totalsRowCount or 0)))
    if table.autoFilter:
        table.autoFilter.ref = str(area)
    columns = list(table.tableColumns)[: len(area.columns)]
    for column in area.columns[len(columns) :]:
        number = max((other.id for other in columns), default=0) + 1
        columns.append(TableColumn(id=number, name=escape_codes(ws.cell(area.top, column).value)))
    table.tableColumns = columns


def shift_columns(ws: Any, table: Any, shift: Shift) -> None:
    """Columns that are put in within a Table are its own, under names such as Excel gives them."""
    area = parse_area(table.ref)
    old = zip(area.columns, table.tableColumns, strict=True)
    places = {column: ends[0] for column in area.columns if (ends := shift.moved(column, column))}
    kept = {places[column]: settings for column, settings in old if column in places}
    if not kept:
        return
    taken = {settings.name.casefold() for settings in kept.values()}
    names = (name for number in count(1) if (name := f"Column{number}").casefold() not in taken)
    ids = count(max(settings.id for settings in kept.values()) + 1)
    for column in sorted({*range(min(kept), max(kept))} - kept.keys()):
        kept[column] = TableColumn(id=next(ids), name=next(names))
        ws.cell(area.top, column).value = kept[column].name
    table.tableColumns = [kept[column] for column in sorted(kept)]
    if table.autoFilter:
        filters = [one for one in table.autoFilter.filterColumn if area.left + one.colId in places]
        for one in filters:
            one.colId = places[area.left + one.colId] - min(kept)
        table.autoFilter.filterColumn = filters


def rename_columns(
    ws: Any, info: TableInfo, headings: dict[int, str], slots: Iterable[Slot]
) -> None:
    columns = ws.tables[info.name].tableColumns
    names = {}
    for column, heading in headings.items():
        settings, cell = columns[column - info.area.left], ws.cell(info.area.top, column)
        names[unescape(settings.name)], settings.name = heading, escape_codes(heading)
        cell._value, cell.data_type = heading, "s"
    for slot in slots:
        inside = slot.sheet == info.sheet and slot.area is not None and slot.area.meets(info.area)
        slot.change(partial(renamed, table=info.name, headings=names, inside=inside))


def note_calculated_columns(ws: Any, name: str) -> None:
    """Tells Excel the formula that each column gives a row added by hand."""
    table = ws.tables[name]
    area = describe(ws, table).area
    for settings, column in zip(table.tableColumns, area.columns, strict=False):
        first = ws.cell(area.top + 1, column)
        if first.data_type == "f" and isinstance(first.value, str):
            uniform = all(cell.value == first.value for cell in _cells(ws, area, column))
            if uniform or settings.calculatedColumnFormula:
                settings.calculatedColumnFormula = TableFormula(attr_text=first.value[1:])


def filter_again(ws: Any, name: str) -> bool:
    """A file stores which rows a filter hid. Shows them all if the filter needs Excel to run it."""
    table = ws.tables[name]
    table.sortState = None
    hidden = _failing_rows(ws, table)
    for row in hidden or ():
        ws.row_dimensions[row].hidden = True
    return hidden is not None


def filtered_rows(ws: Any) -> set[int]:
    """The rows that a Table's filter may have hidden: all of them, if it needs Excel to run it."""
    rows: set[int] = set()
    for table in ws.tables.values():
        failing = _failing_rows(ws, table)
        rows.update(parse_area(table.ref).rows if failing is None else failing)
    return rows


def _failing_rows(ws: Any, table: Any) -> set[int] | None:
    area, failing = describe(ws, table).area, set()
    for criteria in table.autoFilter.filterColumn if table.autoFilter else ():
        cells, ticked = list(_cells(ws, area, area.left + criteria.colId)), criteria.filters
        if ticked is None or any(c.value is not None and c.data_type != "s" for c in cells):
            return None
        shown = {text.casefold() for text in ticked.filter} | ({""} if ticked.blank else set())
        failing |= {cell.row for cell in cells if str(cell.value or "").casefold() not in shown}
    return failing


def show_filtered_rows(ws: Any, table: Any) -> bool:
    """Whether the Table is filtered."""
    if not table.autoFilter or not table.autoFilter.filterColumn:
        return False
    for row in ws.row_dimensions.keys() & parse_area(table.ref).rows:
        ws.row_dimensions[row].hidden = False
    return True


def _cells(ws: Any, area: Rect, column: int) -> Iterator[Any]:
    return (ws.cell(row, column) for row in area.rows[1:])
