"""Gives a Table the columns that a new report brings, and takes them away again."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from crossfoot.errors import CrossfootError
from crossfoot.refresh.rows.dependents import WorkbookFormulas
from crossfoot.sheets.books.book import Rect, Shift, TableInfo
from crossfoot.sheets.books.formulas import areas_in, column_reference
from crossfoot.sheets.books.transaction import Transaction, check_fits
from crossfoot.sheets.content import formats
from crossfoot.sheets.content.sheet_content import Field, SheetRow
from crossfoot.sheets.import_on_sheet import ImportOnSheet, find_table
from crossfoot.sheets.painting import paint_columns, paint_lines


def add_columns(
    changes: Transaction,
    standing: ImportOnSheet,
    fields: Sequence[Field],
    before: Sequence[int | None],
) -> None:
    """Each goes left of the field that `before` names, or else at the Table's right edge.

    There it disturbs no formula that counts the columns.
    """
    book, table, edge = changes.book, standing.table, standing.table.area.right + 1
    lines, groups = [*standing.lines, *standing.closing_lines], defaultdict(list)
    for field, neighbour in zip(fields, before, strict=True):
        column = edge if neighbour is None else standing.columns[neighbour] or edge
        groups[max(column, table.area.left + 1)].append(field)
    for column, group in sorted(groups.items(), key=lambda item: -item[0]):
        area = table.area
        new = Rect(area.top, column, area.bottom, column + len(group) - 1)
        wider = replace(table, area=replace(area, right=area.right + len(group)))
        check_fits(wider.area)
        book.check_writable(table.sheet, new)
        # An empty column must remain, or what stands further right would be taken for notes.
        room = replace(
            new, right=new.right + 1, bottom=max([area.bottom, *standing.closing.values()])
        )
        if column < edge or _any_filled(changes, table.sheet, room):
            _insert(changes, table, new)
        if column < edge:
            found = book.read(table.sheet, replace(new, bottom=new.top))[0]
            names = zip(new.columns, found, group, strict=True)
            changes.rename_columns(wider, {c: (str(old), field.heading) for c, old, field in names})
        else:
            # Excel may stretch the Table by itself as the headings are written.
            changes.write(table.sheet, new.top, new.left, [[field.heading for field in group]])
            changes.resize_table(table, wider)
        changes.on_failure(book.paint, table.sheet, [new], formats.PLAIN)
        book.paint(table.sheet, [new], formats.PLAIN)
        paint_columns(book, table.sheet, new, group, any(f.wrap for f in standing.content.fields))
        looks = ((at, None, SheetRow([], style=line.style)) for at, line in lines if line.style)
        paint_lines(book, table.sheet, looks, new.columns)
        book.widen(
            table.sheet, {at: field.width for at, field in zip(new.columns, group, strict=True)}
        )
        table = wider


def remove_columns(
    changes: Transaction, formulas: WorkbookFormulas, standing: ImportOnSheet, first_field: int
) -> bool:
    """The emptied columns of the fields from that one on, unless the user has built on them."""
    book, table, area = changes.book, standing.table, standing.table.area
    headings = dict(
        zip(standing.columns[first_field:], standing.headings[first_field:], strict=True)
    )
    columns = sorted(filter(None, headings), reverse=True)
    at_edge = [c for i, c in enumerate(columns) if c == area.right - i == standing.span[-1] - i]
    inner = columns[len(at_edge) :]
    texts = formulas.mentioning(f"{table.name}[", table.sheet) | formulas.mentioning(
        f"{table.sheet}!", table.sheet
    )
    names = ["[" + column_reference("", headings[column]).strip("[]") + "]" for column in columns]
    bottom = book.used_area(table.sheet).bottom + 1
    outside = [
        Rect(*rows)
        for c in inner
        for rows in ((1, c, area.top - 1, c), (area.bottom + 1, c, bottom, c))
    ]
    if (
        any(name in text for text in texts.values() for name in names)
        or any(part.rows and _any_filled(changes, table.sheet, part) for part in outside)
        or any(
            cells.left in inner and cells.right in inner
            for spot, text in texts.items()
            for cells in areas_in(text, spot.sheet, table.sheet)
        )
    ):
        return False
    if at_edge:
        changes.resize_table(table, replace(table, area=replace(area, right=at_edge[-1] - 1)))
        gone = replace(area, left=at_edge[-1])
        changes.write(table.sheet, gone.top, gone.left, [[None] * len(at_edge)])
        book.paint(table.sheet, [gone], formats.PLAIN)
    for column in inner:
        before = find_table(book, table.name, table.sheet)
        changes.on_failure(book.rename_columns, before, {column: headings[column]})
        changes.shift(table.sheet, Shift([(column, 1)], delete=True, vertical=False))
    return True


def _insert(changes: Transaction, table: TableInfo, new: Rect) -> None:
    for other in changes.book.tables(table.sheet):
        if other.name != table.name and other.area.left < new.left <= other.area.right:
            raise CrossfootError(
                f'"{table.name}" needs a new column, and the Table "{other.name}" is in the '
                "way; move one of them to another sheet."
            )
    changes.shift(table.sheet, Shift([(new.left, len(new.columns))], vertical=False))


def _any_filled(changes: Transaction, sheet: str, area: Rect) -> bool:
    return any(value is not None for row in changes.book.read(sheet, area) for value in row)
