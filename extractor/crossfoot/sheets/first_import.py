"""Puts tables into a workbook for the first time."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import PurePath

from msgspec.structs import replace

from crossfoot.errors import CrossfootError
from crossfoot.model import Table
from crossfoot.recipe import Recipe
from crossfoot.sheets.books.book import Attached, Block, Book, Rect, Spot, Style
from crossfoot.sheets.books.transaction import Transaction, changing, check_fits
from crossfoot.sheets.catalog import open_store
from crossfoot.sheets.content.arranging import default_layout, first_labels, lay_out
from crossfoot.sheets.content.excel_names import sheet_name, table_name, writable
from crossfoot.sheets.content.formats import GENERAL
from crossfoot.sheets.content.margins import HEAD_LINES
from crossfoot.sheets.content.sheet_content import Content
from crossfoot.sheets.content.undated import undated
from crossfoot.sheets.painting import paint_columns, paint_lines
from crossfoot.sheets.placement import Placement
from crossfoot.sheets.store.hidden_sheet import Import, Report, Source

ROWS_BETWEEN = 2  # empty ones, between imports that share a sheet
WIDEST_PORTRAIT = 100  # characters


def import_tables(
    book: Book,
    tables: Sequence[tuple[Table, Recipe]],
    source: Source,
    *,
    sheet: str | None = None,
    at: Spot | None = None,
    overwrite: bool = False,
    name: str | None = None,
    template: bool = False,
) -> list[Import]:
    """Each table, with the recipe that gave it, on a new sheet or one under another from `at`."""
    contents = [lay_out(t, recipe.layout, source.name, recipe.identify_by) for t, recipe in tables]
    entries, corners = [], []
    with changing(book) as changes:
        if at and (filled := _in_the_way(book, contents, at)) and not overwrite:
            raise CrossfootError(f"The cells {filled} are not empty; choose another place.")
        store = open_store(book)
        taken = [*book.names(), *(other.name for other in book.tables())]
        for (table, recipe), content in zip(tables, contents, strict=True):
            # Next month's report goes under the same names, so they leave the period out.
            title = undated(table.title or "") or undated(PurePath(source.name).stem)
            corner = at or Spot(sheet_name(sheet or title, book.sheets()), 1, 1)
            entry = new_import(
                table_name(name or sheet or title, taken), table, recipe, source, content
            )
            entry = replace(entry, template=template, sample=template, sheet=corner.sheet)
            taken.append(entry.name)
            if not at:
                changes.add_sheet(corner.sheet)
            entries.append((entry, _write(changes, entry, content, corner, own_sheet=not at)))
            corners.append(corner)
            at = at and replace(at, row=at.row + _height(content) + ROWS_BETWEEN)
        for entry, placement in entries:
            store.forget(entry.name)  # left by a Table of that name that was deleted
            store.put(entry, placement)
            store.shared.log(changes.time, "import", entry.name, entry.reports)
        store.save(changes)
        book.show(corners[0])
    return [entry for entry, _ in entries]


def new_import(name: str, table: Table, recipe: Recipe, source: Source, content: Content) -> Import:
    layout = recipe.layout or default_layout(table)
    return Import(
        name,
        recipe,
        layout,
        content.fields,
        [Report.of(table, source)],
        table.title and writable(table.title),
        table.units and writable(table.units),
        first_labels(table) if layout == default_layout(table) == "printed" else [],
    )


def would_overwrite(book: Book, tables: Sequence[tuple[Table, Recipe]], at: Spot) -> str | None:
    """The cells that an import at `at` would take, if any of them is filled."""
    return _in_the_way(book, [lay_out(table, recipe.layout) for table, recipe in tables], at)


def insert_picture(book: Book, png: bytes, width_points: float, at: Spot | None = None) -> None:
    with changing(book) as changes:
        if at is None:
            at = Spot(sheet_name("Picture", book.sheets()), 1, 1)
            changes.add_sheet(at.sheet)
        book.add_picture(at, png, width_points)
        book.show(at)


def _height(content: Content) -> int:
    return HEAD_LINES + 1 + len(content.lines) + len(content.closing) + bool(content.closing)


def _in_the_way(book: Book, contents: Sequence[Content], at: Spot) -> str | None:
    height = sum(_height(content) + ROWS_BETWEEN for content in contents) - ROWS_BETWEEN
    width = max(len(content.fields) for content in contents)
    area = Rect(at.row, at.column, at.row + height - 1, at.column + width - 1)
    check_fits(area)
    for table in book.tables():
        if table.sheet == at.sheet and table.area.meets(area):
            raise CrossfootError(
                f'The import would cover the Table "{table.name}"; choose another cell or a new '
                "sheet, or use Refresh to bring that Table up to date."
            )
    filled = any(value is not None for row in book.read(at.sheet, area) for value in row)
    return str(area) if filled else None


def _write(
    changes: Transaction, entry: Import, content: Content, corner: Spot, *, own_sheet: bool
) -> Placement:
    book, sheet, fields = changes.book, corner.sheet, content.fields
    placement = Placement.at(entry.name, content, corner, values_only=entry.recipe.values_only)
    area = placement.table.area
    block: Block = [
        *(line.values for line in content.head),
        content.headings,
        *(placement.values(row, line) for row, line in placement.lines),
        *[[None] * len(fields)] * bool(content.closing),
    ]
    if not own_sheet:  # in cells formatted as Text, dates and formulas would become text
        whole = replace(area, top=corner.row, bottom=corner.row + _height(content) - 1)
        book.check_writable(sheet, whole)
        book.paint(sheet, [whole], Style(number_format=GENERAL))
    changes.write(sheet, corner.row, area.left, block)
    changes.add_table(placement.table)
    if content.closing:
        # They name the Table, so they follow it; the empty row keeps it from growing over them.
        closing = [placement.values(row, line) for row, line in placement.closing]
        changes.write(sheet, area.bottom + 2, area.left, closing)

    paint_columns(book, sheet, area, fields, wrapped=any(field.wrap for field in fields))
    lines = (*enumerate(content.head, corner.row), *placement.lines, *placement.closing)
    paint_lines(book, sheet, ((row, None, line) for row, line in lines), area.columns)
    for row, line in (*placement.lines, *placement.closing):
        for field, text in line.comments.items():
            changes.attach(Spot(sheet, row, area.left + field), Attached(text), over=Attached())
    if levels := {row: line.level for row, line in placement.lines if line.level}:
        changes.on_failure(book.outline, sheet, dict.fromkeys(levels, 0))
        book.outline(sheet, levels)
    book.widen(sheet, {at: field.width for at, field in zip(area.columns, fields, strict=True)})
    if own_sheet:
        book.present(
            sheet, area.top, landscape=sum(field.width for field in fields) > WIDEST_PORTRAIT
        )
    book.resize_table(placement.table)
    return placement
