"""Holds a new report against an import: which column is which, and what should stop a refresh."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from crossfoot.choices import NoMatchError, find_column, fold, listed
from crossfoot.model import Column, Table
from crossfoot.recipe import Recipe
from crossfoot.refresh.matching.differences import differences
from crossfoot.refresh.matching.evidence import ColumnMatch
from crossfoot.refresh.matching.families import newer_periods
from crossfoot.refresh.matching.profiles import Held, Profile, profiles_of
from crossfoot.refresh.matching.repointing import negated, origins_of, printed_origin, repointed
from crossfoot.refresh.matching.suggestions import suggested
from crossfoot.refresh.matching.sums import with_sum
from crossfoot.refresh.purposes import Purpose
from crossfoot.refresh.template_filling.meanings import by_meaning, money_fields
from crossfoot.refresh.template_filling.money_sides import (
    SIGNS_APART,
    AccountKind,
    with_signs_apart,
)
from crossfoot.selection import select
from crossfoot.sheets.content.arranging import printed_names
from crossfoot.sheets.content.sheet_content import Field
from crossfoot.sheets.store.hidden_sheet import Import, Source
from crossfoot.values import vocabulary
from crossfoot.values.heading_periods import wording_of

Answers = Mapping[str, Sequence[str]]  # for a heading of the sheet, the report's that fill it


class Consent(Enum):
    DIFFERENCES = auto()  # another account, title, units or currency
    UNTIED = auto()  # the Table ties and the report does not; a script learns it from the status


class Guidance(Struct, frozen=True):
    """What is known of an import beyond what is stored with it."""

    held: Held = {}
    answers: Answers = {}
    purpose: Purpose = "refresh"
    account: AccountKind = ""  # for a statement's template


class Proposal(Struct):
    target: Import
    table: Table  # while a column is missing, it has even those that the user had left out
    source: Source
    headings: list[str]  # the table's
    mapping: dict[str, str | None]  # from each of the target's; a guess for those in `missing`
    missing: list[str]
    faults: list[str]  # what the user must see, and agree to, before the refresh goes on
    recipe: Recipe  # the target's, with its choices of columns pointed at this report's
    notes: list[str] = []  # what the user is told afterwards

    @property
    def added(self) -> list[str]:
        return [heading for heading in self.headings if heading not in self.mapping.values()]

    @property
    def problem(self) -> str:
        if not self.faults:
            return ""
        return f"{misfit_opening(self.source, self.target)}: {'; '.join(self.faults)}."

    @property
    def misfit(self) -> tuple[int, int]:
        """Smallest for the report, or the table in it, that fits the import best."""
        return len(self.missing), len(self.faults)

    def questions(self) -> list[Consent]:
        """What the user must agree to, besides matching the columns that are missing."""
        stops_tying = self.target.status == "tied" != self.table.status and not self.target.sample
        needed = {
            Consent.DIFFERENCES: len(self.faults) > bool(self.missing),
            Consent.UNTIED: stops_tying,
        }
        return [consent for consent in Consent if needed[consent]]


def misfit_opening(source: Source, target: Import) -> str:
    return f'{source.name} does not fit "{target.name}"'


def named(typed: str, names: Sequence[str]) -> str:
    return typed if typed in names else names[find_column(typed, names)]


def compare(target: Import, table: Table, source: Source) -> Proposal:
    """For a table from which the rows and columns have been chosen already."""
    return Fit(target, table, None, Guidance()).proposal(source)


def _with_money_sides(
    target: Import, fields: Sequence[Field], table: Table, guidance: Guidance
) -> Table:
    """A statement's template splits a signed amount, unless the user has mapped it otherwise."""
    sides = [fields[number] for number in money_fields(fields)] if target.template else []
    answers = {named(typed, target.headings): names for typed, names in guidance.answers.items()}
    wanted = [name for side in sides for name in answers.get(side.heading, [side.printed or ""])]
    is_open = target.sample and bool(sides) and not any(side.heading in answers for side in sides)
    is_asked_for = any(fold(name) in map(fold, SIGNS_APART) for name in wanted)
    return with_signs_apart(table) if is_open or is_asked_for else table


class Fit:
    """A table as found, with each of an import's columns and choices put to one of its own.

    Without a recipe, the table is compared as it is, by the names that the sheet gives.
    """

    def __init__(
        self, target: Import, found: Table, recipe: Recipe | None, guidance: Guidance
    ) -> None:
        self.fields = [field for field in target.fields if field.role == "printed"]
        found = _with_money_sides(target, self.fields, found, guidance)
        self.target, self.found, self._guidance = target, found, guidance
        self._is_final, self._shown = recipe is None, printed_names(found)
        self.recipe = recipe or Recipe()
        names = [column.name for column in found.columns]
        if recipe:
            self._origins = origins_of(self.fields, recipe, names)
        else:
            self._origins = [printed_origin(field, i) for i, field in enumerate(self.fields)]
        self._new = profiles_of(found, names)
        self._is_unheaded = "description" not in map(fold, names)
        answered = dict(self._remembered_sums()) | self._answered()
        self._old = [self._profile(number, field) for number, field in enumerate(self.fields)]
        # The columns that go into a sum may each fill one of their own as well.
        given = {n: indices[0] if len(indices) == 1 else None for n, indices in answered.items()}
        self._match = ColumnMatch(
            self._old,
            self._new,
            given,
            chosen=bool(self.recipe.columns),
            appending=guidance.purpose == "append",
        )
        has_choices = self.recipe.columns or self.recipe.column_choices
        if guidance.purpose != "refresh" and not (has_choices or target.template):
            self._match.excuse_figures(dated_only=guidance.purpose == "append")
        self._unmatched = {n: p for n, p in enumerate(self._old) if n not in self._match.pairs}
        found_at = {old: [new] for old, new in self._match.pairs.items() if new is not None}
        self.columns = found_at | answered  # each field's, by their places as found
        self.recipe = self._with_chosen(repointed(self.recipe, self._origins, self.columns, names))

    def proposal(self, source: Source, printed_above: frozenset[str] = frozenset()) -> Proposal:
        target = self.target
        table, places = self._selected()
        names = printed_names(table)
        mapping: dict[str, str | None] = dict.fromkeys(target.headings)
        mapping |= {heading: names[index] for heading, index in places.items()}
        guesses = suggested(self._unmatched, {p.index: p for p in self._spare()})
        mapping |= {self._heading(old): names[new] for old, new in guesses.items()}
        missing = list(map(self._heading, self._unmatched))
        faults = list(self._lacking(list(guesses.values())))
        if not target.sample:
            faults += [*differences(target, table, places, printed_above), *self._turned()]
        notes = [
            f'"{self._heading(old)}" is now headed "{self._shown[new]}"; it was known by {reason}.'
            for old, reason in self._match.reasons.items()
            if (new := self._match.pairs[old]) is not None and not self._new[new].is_blank
            if self._old[old].holds_figures or not self._old[old].is_blank
        ]
        recipe = target.recipe if self._is_final else self.recipe
        return Proposal(target, table, source, names, mapping, missing, faults, recipe, notes)

    def _heading(self, old: int) -> str:
        return self.fields[old].heading

    def _answered(self) -> dict[int, list[int]]:
        def index(typed: str, names: list[str]) -> int:
            return names.index(named(typed, names))

        answered = {
            index(heading, self.target.headings): [index(name, self._shown) for name in names]
            for heading, names in self._guidance.answers.items()
        }
        used = [index for indices in answered.values() for index in indices]
        if twice := [self._shown[index] for index in set(used) if used.count(index) > 1]:
            raise NoMatchError(f"{listed(twice)} can fill only one column.")
        if not self.target.sample:
            return answered
        meant = by_meaning(self.fields, self.found, self._guidance.account)
        return {n: found for n, found in meant.items() if set(found).isdisjoint(used)} | answered

    def _remembered_sums(self) -> Iterator[tuple[int, list[int]]]:
        families = [one.wording.family for one in self._new]
        for number, field in enumerate(self.fields):
            parts = [wording_of(part).family for part in field.parts]
            if parts and all(families.count(part) == 1 for part in parts):
                yield number, list(map(families.index, parts))

    def _profile(self, number: int, field: Field) -> Profile:
        origin = self._origins[number]
        # Format 1 did not store whether "Description" was printed, or stood in for no heading.
        is_stand_in = (
            (self._is_final or not field.origin) and number == 0 and field.printed == "Description"
        )
        return Profile(
            "" if is_stand_in and self._is_unheaded else origin.name,
            field.type,
            origin.index,
            self._held(number),
            field.aliases,
            present=bool(field.printed),
            rank=(origin.rank, origin.alike) if field.origin else None,
        )

    def _held(self, number: int) -> Sequence[object] | None:
        """With the signs that the report printed."""
        cells = self._guidance.held.get(self.fields[number].heading)
        turned = negated(self.recipe, self._origins)
        if cells and number in turned:
            return [-cell if isinstance(cell, float) else cell for cell in cells]
        return None if None in turned else cells

    def _spare(self) -> list[Profile]:
        taken = {index for indices in self.columns.values() for index in indices}
        return [one for one in self._new if one.index not in taken]

    def _with_chosen(self, recipe: Recipe) -> Recipe:
        if not recipe.columns or self._unmatched:
            return recipe
        kept = {index for indices in self.columns.values() for index in indices}
        if not kept:
            raise NoMatchError("None of the chosen columns would be filled.")
        kept.update(newer_periods(self._old, self._spare()))
        return replace(recipe, columns=",".join(str(index + 1) for index in sorted(kept)))

    def _selected(self) -> tuple[Table, dict[str, int]]:
        """The table that the recipe gives, and the column in it of each heading that has one."""
        recipe = self.recipe
        if self._unmatched:  # the user will answer with the headings that the report prints
            choices = tuple(replace(choice, name=None) for choice in recipe.column_choices)
            recipe = replace(recipe, columns=None, column_choices=choices)
        table = self.found if self._is_final else select(self.found, recipe)
        kept = {old: new for new, old in enumerate(recipe.kept_columns(self.found))}
        places = {}
        for number, indices in self.columns.items():
            if len(indices) > 1 and not self._unmatched:
                table = with_sum(table, [kept[index] for index in indices])
                places[self.fields[number].heading] = len(table.columns) - 1
            elif indices:
                places[self.fields[number].heading] = kept[indices[0]]
        return table, places

    def _lacking(self, guessed: list[int]) -> Iterator[str]:
        """The headings of columns that the user left out stay unsaid, as this may be logged."""
        names = [self.fields[old].printed or self._heading(old) for old in self._unmatched]
        spare = guessed if self.recipe.columns else [one.index for one in self._spare()]
        instead = f", and has {listed([self._shown[i] for i in spare])} instead" if spare else ""
        if names:
            yield f"it has no column{'s' * (len(names) > 1)} {listed(names)}{instead}"

    def _turned(self) -> Iterator[str]:
        """A balance may change sides; a column of amounts does so only if it is printed anew."""
        for old, new in self._match.pairs.items():
            if new is None:
                continue
            one, field = self._old[old], self.fields[old]
            is_balance = vocabulary.heading(one.name) is vocabulary.ColumnMeaning.BALANCE
            if not is_balance and one.sign * self._new[new].sign < 0:
                yield f'the figures in "{field.heading}" have the opposite sign'
            elif _gains_unwritten_signs(field, self.found.columns[new]):
                yield f'figures in "{field.heading}" that have no minus sign now count as negative'


def _gains_unwritten_signs(field: Field, column: Column) -> bool:
    """Format 1 took red figures as positive; any later import may simply have had none."""
    gained = column.convention.mark_signs.items() - field.convention.mark_signs.items()
    marks = {mark for mark, sign in gained if mark.islower() and sign < 0}
    if field.origin:  # the convention of a doubtful column is not stored
        marks = set() if column.doubt else marks - {"red"}
    return field.type == "number" and bool(marks)
