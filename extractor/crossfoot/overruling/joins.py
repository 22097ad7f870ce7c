"""Tables that the user says are one. They are known by their wording, wherever they lie."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from crossfoot.choices import words_of
from crossfoot.digests import digest
from crossfoot.layout.joining.uniting import tracks_of, united
from crossfoot.model import Cell, Grid, Row, Table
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
    parts = list(map(_under_its_title, tables)) if len({t.title for t in tables}) > 1 else tables
    whole = united(parts, list(map(tracks_of, tables)))
    whole.title = tables[0].title
    whole.left_over = [figure for table in tables for figure in table.left_over]
    around = dict.fromkeys(phrase for grid in grids for phrase in grid.around)
    return replace(grids[0], table=whole, around=list(around))


def _under_its_title(table: Table) -> Table:
    if not table.title:
        return table
    cells = [Cell(table.title), *(Cell() for _ in table.columns[1:])]
    heading = Row(cells, table.areas[0].page, "section", bold=True, level=1)
    rows = (replace(row, level=row.level + 1) if row.level else row for row in table.rows)
    return replace(table, rows=[heading, *rows])
