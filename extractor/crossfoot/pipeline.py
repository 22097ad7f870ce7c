"""Runs the stages, from a PDF to its checked tables."""

from __future__ import annotations

import gc
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeVar

from crossfoot.boxes import shared_area, touch
from crossfoot.checks import check_table
from crossfoot.choices import NoMatchError, find_column, listed, page_numbers
from crossfoot.errors import CrossfootError
from crossfoot.layout import find_grids, headed_columns
from crossfoot.layout.context.facts import read_facts
from crossfoot.model import Box, Grid, Page, Progress, Table
from crossfoot.reading import Document
from crossfoot.recipe import Recipe, Region, validated
from crossfoot.selection import select, select_all
from crossfoot.values import type_grids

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
        tables = _checked(find_grids(read(), recipe), pages, document, recipe)
        if closer := _looked_at_again(tables, pages, document, recipe):
            second = _checked(find_grids(closer, recipe), closer, document, recipe)
            tables = min(tables, second, key=_faults) if len(second) == len(tables) else tables
    return [_with_headings_only(table, recipe) for table in tables]


def main_table(tables: Sequence[_Table]) -> _Table:
    """The one with the most data."""
    return max(
        tables,
        key=lambda table: sum(
            cell.type != "empty" for row in table.rows if row.kind == "data" for cell in row.cells
        ),
    )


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


def _checked(
    grids: list[Grid], pages: list[Page], document: Document, recipe: Recipe
) -> list[Table]:
    chosen = _choose(grids, pages, document, recipe)
    type_grids(grids, recipe, chosen=chosen[0] if len(chosen) == 1 else None)
    unread = [page.number for page in pages if page.problem]
    skipped = sorted(set(range(1, document.page_count + 1)) - {page.number for page in pages})
    for grid in chosen:
        check_table(
            grid.table,
            read_facts(grid),
            merge=recipe.merge,
            unread_pages=unread,
            skipped_pages=skipped,
            page_count=document.page_count,
        )
    return [grid.table for grid in chosen]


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


def _choose(grids: list[Grid], pages: list[Page], document: Document, recipe: Recipe) -> list[Grid]:
    if not grids and not recipe.area:
        raise _no_table(pages, document, recipe)
    if headings := recipe.headings():
        found = [grid for grid in grids if headed_columns(grid.table, headings)]
        if not found:
            wanted = listed([heading.typed for heading in headings])
            raise NoMatchError(f"No table has the headings {wanted}; {_there_are(grids)}.")
        grids = found
    if recipe.area:
        grids = [_touched(grids, recipe.area, pages)]
    if recipe.table and not recipe.area:
        if recipe.table > len(grids):
            raise NoMatchError(f"There is no table {recipe.table}; {_there_are(grids)}.")
        grids = [grids[recipe.table - 1]]
    return _with_key_column(grids, recipe.key_column) if recipe.key_column else grids


def _touched(grids: list[Grid], region: Region, pages: list[Page]) -> Grid:
    if all(page.number != region.page for page in pages):
        raise NoMatchError(f"The area is on page {region.page}, which is not among the pages read.")
    shares = [
        (shared_area(area.box, region.box), grid)
        for grid in grids
        for area in grid.table.areas
        if area.page == region.page and touch(area.box, region.box)
    ]
    if not shares:
        raise NoMatchError(f"There is no text in the area {region}; {_there_are(grids)}.")
    return max(shares, key=lambda pair: pair[0])[1]


def _with_key_column(grids: list[Grid], key_column: str) -> list[Grid]:
    found = []
    for grid in grids:
        with suppress(NoMatchError):
            find_column(key_column, _names(grid.table))
            found.append(grid)
    if not found:
        find_column(key_column, _names(max(grids, key=lambda grid: len(grid.table.rows)).table))
    return found


def _with_headings_only(table: Table, recipe: Recipe) -> Table:
    """The other columns go only now, as the checks need them."""
    columns = headed_columns(table, recipe.headings())
    if not columns:
        return table
    return select(table, Recipe(columns=",".join(str(index + 1) for index in columns)))


def _names(table: Table) -> list[str]:
    return [column.name for column in table.columns]


def _there_are(grids: list[Grid]) -> str:
    shown = 5
    tables = [
        f"table {number} on page {grid.table.pages[0]} has {listed(_names(grid.table))}"
        for number, grid in enumerate(grids[:shown], 1)
    ]
    more = [f"{len(grids) - shown} more follow"] if len(grids) > shown else []
    return "; ".join(tables + more) or "no table was found"


def _no_table(pages: list[Page], document: Document, recipe: Recipe) -> CrossfootError:
    if problem := next((page.problem for page in pages if page.problem), None):
        return CrossfootError(problem)
    where = f"on pages {recipe.pages} of" if recipe.pages else "in"
    advice = "mark its area or name its headings if there is one"
    if not any(page.words for page in pages):
        advice = "there is no text that can be read there"
    return CrossfootError(f"No table was found {where} {document.name}; {advice}.")
