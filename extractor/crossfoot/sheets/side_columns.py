"""Which columns beside a Table belong to its records, and which are things of their own."""

from __future__ import annotations

from itertools import takewhile

from crossfoot.sheets.books.book import Block, Book, Formula, Rect, TableInfo, Value
from crossfoot.sheets.books.formulas import areas_in
from crossfoot.sheets.painting import runs_of
from crossfoot.sheets.table_and_margins import TableAndMargins


def filled_columns(rows: Block) -> set[int]:
    return {
        column
        for column, cells in enumerate(zip(*rows, strict=True), 1)
        if any(value is not None for value in cells)
    }


def record_columns(book: Book, around: TableAndMargins) -> range:
    """The Table's columns, the filled ones that touch them, and notes that stand further off."""
    table, foreign = around.table, around.foreign
    filled = filled_columns([around.heading_row, *around.body]) | set(around.known)
    runs = list(runs_of(sorted((filled - foreign) | set(table.area.columns))))
    home = next(index for index, run in enumerate(runs) if table.area.left in run)

    def belongs(run: range) -> bool:
        between = range(min(run.stop, runs[home].stop), max(run.start, runs[home].start))
        return (
            foreign.isdisjoint(between)
            and _are_notes(around, run)
            and not _is_pointed_at(book, table, run)
        )

    first = [runs[home], *takewhile(belongs, runs[:home][::-1])][-1]
    last = [runs[home], *takewhile(belongs, runs[home + 1 :])][-1]
    return range(first.start, last.stop)


def _are_notes(around: TableAndMargins, columns: range) -> bool:
    """Notes are words, or figures, or formulas that each read their own row of the Table.

    A summary has labels with its figures, and a list may run on past the Table's end.
    """
    table, part = around.table, slice(columns[0] - 1, columns[-1])
    rows = enumerate(around.body, table.area.top + 1)
    cells = [(at, value) for at, row in rows for value in row[part] if value is not None]
    formulas = [(at, value) for at, value in cells if isinstance(value, Formula)]
    words = sum(isinstance(value, str) for _, value in cells)
    figures = sum(isinstance(value, float) for _, value in cells)
    headed = None not in around.heading_row[part]
    labelled = words and figures and not headed and (len(columns) > 1 or words <= figures)
    ends = (around.body[-1][part], around.below[0][part]) if around.below else ([],)
    return (
        bool(cells)
        and not labelled
        and not all(map(_has_words, ends))
        and all(_reads_own_row(formula, at, table) for at, formula in formulas)
    )


def _has_words(values: list[Value]) -> bool:
    return any(isinstance(value, str) for value in values)


def _reads_own_row(formula: Formula, row: int, table: TableInfo) -> bool:
    areas = areas_in(formula.text, table.sheet, table.sheet)
    return any(area.top == area.bottom == row and area.meets(table.area) for area in areas)


def _is_pointed_at(book: Book, table: TableInfo, columns: range) -> bool:
    """A formula over all the rows, such as one that counts the notes, does not mind their order."""
    cells = Rect(table.area.top + 1, columns[0], table.area.bottom, columns[-1])
    formulas = [
        (sheet, text)
        for sheet in book.sheets()
        for spot, text in book.formulas(sheet).items()
        if sheet != table.sheet or not cells.meets(Rect.cell(spot.row, spot.column))
    ]
    return any(
        area.meets(cells) and (area.top > cells.top or area.bottom < cells.bottom)
        for home, text in {*formulas, *((None, text) for text in book.definitions().values())}
        for area in areas_in(text, home, table.sheet)
    )
