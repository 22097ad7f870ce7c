"""Carries a recipe's choices of columns over to a report in which those columns have moved."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from crossfoot.choices import NoMatchError, column_indices, find_column
from crossfoot.model import Origin, Table
from crossfoot.recipe import ColumnChoice, Recipe
from crossfoot.refresh.matching.evidence import ColumnMatch
from crossfoot.refresh.matching.profiles import Profile, profiles_of
from crossfoot.sheets.content.sheet_content import Field

_STAND_IN = re.compile(r"Column \d+")  # the sheet's heading for a column that has none


def printed_origin(field: Field, index: int) -> Origin:
    name = field.printed or field.heading
    return Origin("" if _STAND_IN.fullmatch(name) else name, index)


def origins_of(fields: Sequence[Field], recipe: Recipe, names: Sequence[str]) -> list[Origin]:
    """Where the fields stood in their report. Format 1 did not store it, so the recipe must tell.

    A column that was renamed by its number is taken to have the heading that `names` has there.
    """
    places: Sequence[int] = range(len(fields))
    if recipe.columns and not re.search(r"[^\d\s,;:]", recipe.columns):
        with suppress(NoMatchError):
            numbered = column_indices(recipe.columns, [""] * max(len(names), len(fields)))
            places = [*numbered, *[-1] * len(fields)]
    elif recipe.columns:
        places = [-1] * len(fields)
    renamed = {choice.name: choice.column for choice in recipe.column_choices if choice.name}
    found = []
    for field, place in zip(fields, places, strict=False):
        origin = field.origin or printed_origin(field, place)
        if not field.origin and (column := renamed.get(field.printed or "")):
            is_number = column.isdigit() and int(column) <= len(names)
            origin = replace(origin, name=names[int(column) - 1] if is_number else column)
        found.append(origin)
    return found


def repointed(
    recipe: Recipe,
    origins: Sequence[Origin],
    columns: Mapping[int, Sequence[int]],
    names: Sequence[str],
) -> Recipe:
    """`columns` gives, for each of the origins that has any, its columns among `names`.

    A choice for a column that is absent waits under its heading, never under a number.
    """
    choices: list[ColumnChoice] = []
    for choice in recipe.column_choices:
        number = _meant(choice.column, origins, recipe)
        if number is None:
            is_left_out = choice.column.isdigit() and all(o.index != -1 for o in origins)
            choices += [] if is_left_out else [choice]
        elif not columns.get(number):
            choices += [replace(choice, column=f'"{origins[number].name}"')]
        else:
            choices += (_pointed(choice, index, names, recipe) for index in columns[number])
    return replace(recipe, column_choices=tuple(choices))


def negated(recipe: Recipe, origins: Sequence[Origin]) -> set[int | None]:
    """The origins whose signs are turned; None for a choice that cannot be traced to one."""
    return {_meant(c.column, origins, recipe) for c in recipe.column_choices if c.negate}


def with_headings_rolled(recipe: Recipe, tables: Sequence[Table]) -> Iterator[Recipe]:
    """For each table that has the headings to find, in another period or spelling."""
    old = [Profile(heading, "number", -1) for heading in recipe.headers]
    for table in tables:
        names = [column.name for column in table.columns]
        pairs = ColumnMatch(old, profiles_of(table, names), {}, chosen=True).pairs
        found = [names[new] for _, new in sorted(pairs.items()) if new is not None]
        if len(found) == len(old):
            yield replace(recipe, headers=tuple(found))


def column_key(index: int, names: Sequence[str], recipe: Recipe) -> str:
    """With headings to find, the other columns are still there when types are chosen."""
    return names[index] if recipe.headings() else str(index + 1)


def _pointed(
    choice: ColumnChoice, index: int, names: Sequence[str], recipe: Recipe
) -> ColumnChoice:
    with suppress(NoMatchError):
        if find_column(choice.column, names) == index:
            return choice
    return replace(choice, column=column_key(index, names, recipe))


def _meant(column: str, origins: Sequence[Origin], recipe: Recipe) -> int | None:
    """A number from the end can be traced only if no column was left out."""
    places = [origin.index for origin in origins]
    with suppress(NoMatchError, ValueError):
        if column.isdigit() or not recipe.columns:
            return places.index(find_column(column, [""] * (max(places) + 1)))
    with suppress(NoMatchError):
        return find_column(f'"{column}"', [origin.name for origin in origins])
    return None
