"""From the grids that layout found to the typed, checked tables that the recipe picks."""

from __future__ import annotations

from contextlib import suppress

from crossfoot.boxes import shared_area, touch
from crossfoot.checks import check_tables, restate
from crossfoot.checks.status import counted
from crossfoot.choices import NoMatchError, find_column, listed
from crossfoot.errors import CrossfootError
from crossfoot.layout import headed_columns
from crossfoot.layout.context.facts import document_facts
from crossfoot.layout.text.repeated_pages import REPEATED_PAGE
from crossfoot.model import Check, Grid, Page, Table
from crossfoot.overruling import correct_cells, join_tables, treat_lines
from crossfoot.reading import Document
from crossfoot.recipe import Recipe, Region
from crossfoot.reports.list_signs import sign_lists
from crossfoot.reports.main_choice import likeliest_main
from crossfoot.values import type_grids


def finished_tables(
    grids: list[Grid], pages: list[Page], document: Document, recipe: Recipe
) -> list[Table]:
    grids = join_tables(grids, recipe)
    treat_lines(grids, pages, recipe)
    correct_cells(grids, recipe)
    chosen = _choose(grids, pages, document, recipe)
    type_grids(grids, recipe, chosen=chosen[0] if len(chosen) == 1 else None)
    tables, facts = [grid.table for grid in grids], document_facts(grids, pages)
    signed = list(map(sign_lists, grids, facts)) if recipe.join_lists else [None] * len(grids)
    unread = [page.number for page in pages if page.problem]
    skipped = sorted(set(range(1, document.page_count + 1)) - {page.number for page in pages})
    repeated = {
        line.page for table in tables for line in table.dropped if line.reason == REPEATED_PAGE
    }
    check_tables(
        list(zip(tables, facts, strict=True)),
        merge=recipe.merge,
        unread_pages=unread,
        skipped_pages=skipped,
        page_count=max(set(range(1, document.page_count + 1)) - repeated),
    )
    for table, note in zip(tables, signed, strict=True):
        table.checks += filter(None, [note, _repeats_note(table)])
        restate(table)
    if tables:
        likeliest_main(tables).main = True
    return [grid.table for grid in chosen]


def _repeats_note(table: Table) -> Check | None:
    repeats = list(dict.fromkeys(x.text for x in table.dropped if x.reason == REPEATED_PAGE))
    if not repeats:
        return None
    others = f", and {counted(len(repeats) - 1, 'more page')} likewise" if repeats[1:] else ""
    return Check("Repeated pages", False, f"{repeats[0]}{others}. Each was read once only.")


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
