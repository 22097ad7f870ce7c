"""Types the values of fields as a table's own columns are typed."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from crossfoot.model import Cell, Column, Convention, Grid, Phrase, Row, Table
from crossfoot.recipe import ColumnChoice, Recipe
from crossfoot.values import type_grids


def typed_columns(
    columns: Sequence[Column],
    cells: Sequence[Sequence[Cell]],
    table: Table,
    around: list[Phrase],
    recipe: Recipe,
) -> None:
    """Fills in `columns` and their `cells`, by the conventions that `table` is known to follow."""
    known = [column.convention for column in table.columns if not column.doubt]
    usual = Convention(
        next(filter(None, (convention.decimal_mark for convention in known)), None),
        next(filter(None, (convention.date_order for convention in known)), None),
    )
    by_name = tuple(one for one in recipe.column_choices if not one.column.lstrip("-").isdigit())
    chosen = replace(recipe, column_choices=by_name).choices_for([c.name for c in columns])
    choices = (ColumnChoice(str(n + 1), convention=usual) for n in range(len(columns)))
    choices = (
        replace(chosen[index].over(choice), column=choice.column) if index in chosen else choice
        for index, choice in enumerate(choices)
    )
    rows = [Row(list(row), table.pages[0]) for row in zip(*cells, strict=True)]
    grid = Grid(Table(list(columns), [], rows, table.areas[:1]), around)
    type_grids([grid], Recipe(locale=recipe.locale, column_choices=tuple(choices)))
