"""Runs the stages, from a PDF to its checked tables."""

from __future__ import annotations

import gc
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from crossfoot.choices import page_numbers
from crossfoot.finishing import finished_tables
from crossfoot.layout import find_grids, headed_columns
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
    numbers = page_numbers(recipe.pages, document.page_count)
    pages: list[Page] = []

    def read() -> Iterator[Page]:
        for page in document.iter_pages(numbers, recipe, progress):
            pages.append(page)
            yield page

    with _collector_paused():
        tables = finished_tables(find_grids(read(), recipe), pages, document, recipe)
        if closer := _looked_at_again(tables, pages, document, recipe):
            second = finished_tables(find_grids(closer, recipe), closer, document, recipe)
            tables = min(tables, second, key=_faults) if len(second) == len(tables) else tables
    return [_with_headings_only(table, recipe) for table in tables]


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
    """The pages, with the doubtful cells of scanned tables that differ read at a finer grain.

    The reader is not told what the totals want, so it cannot bend a digit to suit them.
    """
    boxes: dict[int, list[Box]] = defaultdict(list)
    scanned = {page.number for page in pages if page.scanned}
    for table in tables if scanned else ():
        for row in table.rows if table.status == "differs" else ():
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
