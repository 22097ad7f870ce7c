"""Which columns beside a Table belong to its records, and which are things of their own."""

from __future__ import annotations

from collections.abc import Set
from functools import partial
from itertools import takewhile

from crossfoot.sheets.books.book import Block, Book, Formula, Rect, TableInfo
from crossfoot.sheets.books.formulas import Corner, area_of, is_sheet, move_references
from crossfoot.sheets.painting import runs_of

SHORTEST_LIST = 3  # cells one under another


def filled_columns(rows: Block) -> set[int]:
    return {
        column
        for column, cells in enumerate(zip(*rows, strict=True), 1)
        if any(value is not None for value in cells)
    }


def record_columns(
    book: Book, table: TableInfo, rows: Block, foreign: Set[int], known: range
) -> range:
    """The Table's columns, the filled ones that touch them, and notes that stand further off.

    `rows` are the sheet's, from the Table's headings to its last row. The `foreign` columns are
    other Tables', and the `known` ones have held notes before.
    """
    filled = filled_columns(rows) | set(known)
    runs = list(runs_of(sorted((filled - foreign) | set(table.area.columns))))
    home = next(index for index, run in enumerate(runs) if table.area.left in run)

    def belongs(run: range) -> bool:
        between = range(min(run.stop, runs[home].stop), max(run.start, runs[home].start))
        return foreign.isdisjoint(between) and _are_notes(book, table, rows, run)

    first = [runs[home], *takewhile(belongs, runs[:home][::-1])][-1]
    last = [runs[home], *takewhile(belongs, runs[home + 1 :])][-1]
    return range(first.start, last.stop)


def _are_notes(book: Book, table: TableInfo, rows: Block, columns: range) -> bool:
    """Notes are scattered words. A summary has labels and figures, and a list has no gaps."""
    headings, *body = [row[columns[0] - 1 : columns[-1]] for row in rows]
    cells = [value for row in body for value in row if value is not None]
    used = [at for at, row in enumerate(body) if any(value is not None for value in row)]
    return (
        (len(columns) == 1 or None not in headings)
        and 2 * sum(isinstance(value, str) for value in cells) > len(cells)
        and not any(isinstance(value, Formula) for value in cells)
        and not (SHORTEST_LIST <= len(used) < len(body) and len(list(runs_of(used))) == 1)
        and not _is_pointed_at(book, table, columns)
    )


def _is_pointed_at(book: Book, table: TableInfo, columns: range) -> bool:
    """A formula over all the rows, such as one that counts the notes, does not mind their order."""
    cells = Rect(table.area.top + 1, columns[0], table.area.bottom, columns[-1])
    areas: list[Rect] = []

    def note(home: str, sheet: str | None, corners: list[Corner]) -> list[Corner]:
        if is_sheet(sheet or home, table.sheet):
            areas.append(area_of(corners))
        return corners

    for sheet in book.sheets():
        for text in set(book.formulas(sheet).values()):
            move_references(text, partial(note, sheet))
    return any(
        area.meets(cells) and (area.top > cells.top or area.bottom < cells.bottom) for area in areas
    )
