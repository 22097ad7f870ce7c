"""Tables that the user says are one. They are known by their wording, wherever they lie."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from crossfoot.choices import fold, words_of
from crossfoot.digests import digest
from crossfoot.model import Cell, Column, Grid, Row, Table
from crossfoot.recipe import Recipe
from crossfoot.values.dates import month_number


def columns_key(table: Table) -> str:
    """The same for all tables with these headings, in any month."""
    return digest("|".join(_lasting(column.name) for column in table.columns))


def table_key(table: Table) -> str:
    """The same for all tables with these headings and this title, in any month."""
    return digest(f"{columns_key(table)}|{_lasting(table.title or '')}")


def join_tables(grids: Sequence[Grid], recipe: Recipe) -> list[Grid]:
    """Before typing. A joined table stands where its first part did; titles become sections."""
    joined = list(grids)
    for keys in recipe.joined:
        parts = [g for g in joined if columns_key(g.table) in keys or table_key(g.table) in keys]
        if len(parts) > 1:
            whole, gone = _as_one(parts), set(map(id, parts[1:]))
            joined = [
                whole if grid is parts[0] else grid for grid in joined if id(grid) not in gone
            ]
    return joined


def _lasting(text: str) -> str:
    return " ".join(word for word in words_of(text) if word.isalpha() and not month_number(word))


def _as_one(grids: list[Grid]) -> Grid:
    tables = [grid.table for grid in grids]
    columns = list(tables[0].columns)
    places = [_places(table.columns, columns) for table in tables]
    has_sections = len({table.title for table in tables}) > 1
    rows = []
    for table, own in zip(tables, places, strict=True):
        if has_sections and table.title:
            cells = _spread([Cell(table.title)], [0], len(columns))
            rows.append(Row(cells, table.areas[0].page, "section", bold=True, level=1))
        for row in table.rows:
            level = row.level + has_sections if row.level else 0
            rows.append(replace(row, cells=_spread(row.cells, own, len(columns)), level=level))
    whole = replace(
        tables[0],
        columns=columns,
        header=[_spread(cells, places[0], len(columns)) for cells in tables[0].header],
        rows=rows,
        areas=[area for table in tables for area in table.areas],
        dropped=[line for table in tables for line in table.dropped],
        left_over=[figure for table in tables for figure in table.left_over],
    )
    around = dict.fromkeys(phrase for grid in grids for phrase in grid.around)
    return replace(grids[0], table=whole, around=list(around))


def _places(own: list[Column], columns: list[Column]) -> list[int]:
    """By heading; a column with none keeps its place, and a new heading is added to `columns`."""
    places: list[int] = []
    for index, column in enumerate(own):
        free = [at for at in range(len(columns)) if at not in places]
        same = [at for at in free if fold(columns[at].name) == fold(column.name)]
        if index in free and (index in same or not (same or (column.name and columns[index].name))):
            same = [index]
        if not same:
            same = [len(columns)]
            columns.append(column)
        places.append(same[0])
    return places


def _spread(cells: list[Cell], places: list[int], count: int) -> list[Cell]:
    by_place = dict(zip(places, cells, strict=True))
    return [by_place.get(index) or Cell() for index in range(count)]
