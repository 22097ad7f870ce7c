"""Runs the stages, from a PDF to its checked tables."""

from __future__ import annotations

import gc
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from msgspec.structs import replace

from crossfoot.choices import NoMatchError, page_numbers
from crossfoot.fields import add_fields
from crossfoot.finishing import finished_tables
from crossfoot.judging import SearchResult, best_reading, note_close_calls
from crossfoot.layout import Layout, headed_columns
from crossfoot.model import Box, Page, Progress, Table
from crossfoot.reading import Document
from crossfoot.recipe import Recipe, validated
from crossfoot.selection import select, select_all

_Table = TypeVar("_Table", bound=Table)


def read_tables(
    document: Document, recipe: Recipe, progress: Progress | None = None
) -> list[Table]:
    return select_all(find_tables(document, recipe, progress), validated(recipe))


def find_tables(
    document: Document, recipe: Recipe, progress: Progress | None = None
) -> list[Table]:
    """The tables that the recipe picks, before it chooses among their rows and columns."""
    recipe = validated(recipe)
    tables, _ = _read(document, recipe, progress)
    tables = [_with_headings_only(table, recipe) for table in tables]
    pages = document.pages(page_numbers(recipe.pages, document.page_count), recipe)
    add_fields(tables, pages, recipe)
    return tables


def judged_reading(
    document: Document, recipe: Recipe, page: int, progress: Progress | None = None
) -> tuple[list[Table], SearchResult]:
    """The tables, if there are any, and how the reading of one page was arrived at."""
    recipe = validated(recipe)
    if page not in page_numbers(recipe.pages, document.page_count):
        raise NoMatchError(f"Page {page} is not among the pages read, which are {recipe.pages}.")
    return _read(document, recipe, progress, needs_table=False)


def _read(
    document: Document, recipe: Recipe, progress: Progress | None, *, needs_table: bool = True
) -> tuple[list[Table], SearchResult]:
    numbers = page_numbers(recipe.pages, document.page_count)
    pages: list[Page] = []

    def read() -> Iterator[Page]:
        for page in document.iter_pages(numbers, recipe, progress):
            pages.append(page)
            yield page

    with _collector_paused():
        layout = Layout(read(), recipe)
        first = layout.propose(recipe.reversals)
        judged = _for_whole_report(recipe) if any(d.is_open for d in first.decisions) else recipe
        result = best_reading(
            layout, first, lambda grids: finished_tables(grids, pages, document, judged)
        )
        tables, reversals = result.best.tables, result.best.reversals
        if (judged != recipe) if tables else needs_table:
            tables = finished_tables(layout.propose(reversals).grids, pages, document, recipe)
        if closer := _looked_at_again(tables, pages, document, recipe):
            grids = Layout(closer, recipe).propose(reversals).grids
            second = finished_tables(grids, closer, document, recipe)
            tables = min(tables, second, key=_faults) if len(second) == len(tables) else tables
    note_close_calls(tables, result)
    return tables, result


def _for_whole_report(recipe: Recipe) -> Recipe:
    """The judge sees every table as printed, so that choosing one cannot change how it is read."""
    return replace(
        recipe,
        table=None,
        area=None,
        key_column=None,
        headers=(),
        header_patterns=(),
        corrections=(),
    )


def main_table(tables: Sequence[_Table]) -> _Table:
    """The one that a plain import takes; failing that, the one with the most data."""

    def cells(table: Table) -> int:
        return sum(c.type != "empty" for row in table.rows if row.kind == "data" for c in row.cells)

    return next((table for table in tables if table.main), None) or max(tables, key=cells)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A long report makes millions of objects and no cycles; searching them costs a third more."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _looked_at_again(
    tables: list[Table], pages: list[Page], document: Document, recipe: Recipe
) -> list[Page] | None:
    """The pages, with the doubtful cells of scanned tables that fail a check read at a finer grain.

    The reader is not told what the totals want, so it cannot bend a digit to suit them.
    """
    boxes: dict[int, list[Box]] = defaultdict(list)
    scanned = {page.number for page in pages if page.scanned}
    for table in tables if scanned else ():
        for row in table.rows if _faults([table]) else ():
            if row.page in scanned:
                boxes[row.page] += [cell.box for cell in row.cells if cell.doubt and cell.box]
    if not any(boxes.values()):
        return None
    return [
        document.look_again(page.number, boxes[page.number], recipe) if boxes[page.number] else page
        for page in pages
    ]


def _faults(tables: list[Table]) -> int:
    return sum(not check.passed and check.kind != "note" for t in tables for check in t.checks)


def _with_headings_only(table: Table, recipe: Recipe) -> Table:
    """The other columns go only now, as the checks need them."""
    columns = headed_columns(table, recipe.headings())
    if not columns:
        return table
    return select(table, Recipe(columns=",".join(str(index + 1) for index in columns)))
