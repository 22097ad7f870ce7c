"""A table of the new report that may be an import's, with the import's choices made in it."""

from __future__ import annotations

from collections.abc import Iterator

from crossfoot.long_layout import HEADING
from crossfoot.model import Origin, Table
from crossfoot.recipe import Recipe
from crossfoot.refresh.column_matching import Fit, Guidance
from crossfoot.refresh.matching.known_records import with_known_records
from crossfoot.refresh.matching.profiles import SAMPLE_ROWS, Held
from crossfoot.selection import select
from crossfoot.sheets.content.sheet_content import Field
from crossfoot.sheets.store.hidden_sheet import Import
from crossfoot.values.heading_periods import origins, wording_of


class Candidate:
    """A table as found, and what the import's choices make of it."""

    def __init__(self, target: Import, guidance: Guidance, recipe: Recipe, found: Table) -> None:
        self.attempt, self.found = recipe, found
        self.is_reshaped = recipe.output == "lines" or recipe.layout == "long"
        if self.is_reshaped:  # the sheet's columns are no longer the report's
            self.fit = Fit(target, select(found, recipe), None, guidance)
        else:
            fit = self.fit = Fit(target, found, recipe, guidance)
            places = {fit.fields[n].heading: own[0] for n, own in fit.columns.items() if own}
            table = with_known_records(found, target, guidance.held, places)
            if table is not found:
                self.fit = Fit(target, table, recipe, guidance)
        self.recipe = recipe if self.is_reshaped else self.fit.recipe

    def columns(self) -> Iterator[tuple[Field, Origin]]:
        """Each field that has a column in the report, and where that stands."""
        fit = self.fit
        places = origins([column.name for column in fit.found.columns])
        for number, indices in fit.columns.items():
            for index in indices:
                origin = fit.found.columns[index].origin if self.is_reshaped else places[index]
                if origin and origin.index < len(self.found.columns):
                    yield fit.fields[number], origin


def stray_choices(candidate: Candidate, held: Held) -> Iterator[str]:
    """Choices that could not be carried over by meaning must never miss their column in silence."""
    recipe, names = candidate.recipe, [column.name for column in candidate.found.columns]
    has_moved = any(
        (field.origin.index, field.origin.rank, wording_of(field.origin.name).family)
        != (origin.index, origin.rank, wording_of(origin.name).family)
        for field, origin in candidate.columns()
        if field.origin and field.origin.index >= 0
    )
    has_moved = has_moved or _has_other_figures(candidate, held)
    applied = recipe.choices_for(names).values()
    if candidate.is_reshaped and recipe.columns and has_moved:
        yield "its columns have moved, so others may have been chosen"
    for choice in recipe.column_choices:
        from_end = choice.column.startswith("-") or choice.column.casefold() in ("last", "end")
        by_place = from_end or (candidate.is_reshaped and choice.column.isdigit())
        if candidate.is_reshaped and choice.negate and choice not in applied:
            yield f'the signs of "{choice.column}" were to be turned, and it has no such column'
        elif by_place and has_moved and (choice.negate or choice.name):
            yield f"its columns have moved, so the choices for column {choice.column} may be amiss"


def _has_other_figures(candidate: Candidate, held: Held) -> bool:
    """The long layout lists its figures' headings: none may be new, or for an earlier period."""
    if candidate.recipe.layout != "long" or not held.get(HEADING):
        return False
    before = {wording_of(str(heading)) for heading in held[HEADING] if heading}
    rows = (row for row in candidate.fit.found.rows[:SAMPLE_ROWS] if row.kind == "data")
    return not all(
        any(old.family == new.family and old.end <= new.end for old in before)
        for new in {wording_of(row.cells[-2].text) for row in rows}
    )
