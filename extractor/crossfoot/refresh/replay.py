"""Reads a new report the way that an import's recipe read the last one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from crossfoot.choices import NoMatchError, column_indices
from crossfoot.errors import CrossfootError
from crossfoot.model import Column, Progress, Table
from crossfoot.pipeline import find_tables
from crossfoot.reading import Document
from crossfoot.recipe import ColumnChoice, Recipe, Region
from crossfoot.refresh.column_matching import Proposal, compare, misfit_opening, shared_labels
from crossfoot.refresh.rows.conforming import settled
from crossfoot.selection import select
from crossfoot.sheets.content.sheet_content import Field
from crossfoot.sheets.content.undated import lasting_words
from crossfoot.sheets.store.hidden_sheet import Import, Source


def propose(
    imports: Sequence[Import],
    pdf: Path,
    *,
    password: str | None = None,
    progress: Progress | None = None,
) -> list[Proposal]:
    """What each import would become. No workbook is touched."""
    with Document(pdf, password) as document:
        replay = _Replay(document, Source.of(pdf), progress)
        proposals = [replay.reading(target).proposal for target in imports]
    for proposal in proposals:
        if (count := len(proposal.target.reports)) > 1:
            proposal.faults.append(
                f"it would replace all {count} reports that the Table holds (Append adds to them)"
            )
    return proposals


def replayed(
    target: Import, document: Document, source: Source, progress: Progress | None = None
) -> tuple[Recipe, Table]:
    """The import's table in an open PDF, and a recipe that gives just that table there."""
    reading = _Replay(document, source, progress).reading(target)
    return replace(reading.recipe, area=_place_of(reading.found)), reading.proposal.table


def propose_addition(
    target: Import, pdf: Path, password: str | None, progress: Progress
) -> Proposal:
    with Document(pdf, password) as document:
        return _Replay(document, Source.of(pdf), progress).reading(target).proposal


class _Candidate:
    """A table as found, and what the recipe's choice of rows and columns makes of it."""

    def __init__(self, target: Import, recipe: Recipe, found: Table, source: Source) -> None:
        self.recipe, self.found = recipe, found
        self.names = [column.name for column in found.columns]
        self.proposal = compare(target, select(found, recipe), source)

    def columns(self) -> Iterator[tuple[Field, int]]:
        """Each field that has a column in the report, with that column's index as found."""
        recipe, proposal = self.recipe, self.proposal
        kept = (
            column_indices(recipe.columns, self.names) if recipe.columns else range(len(self.names))
        )
        for field in proposal.target.fields if recipe.output == "tables" else ():
            if name := proposal.mapping.get(field.heading):
                yield field, kept[proposal.headings.index(name)]


class _Replay:
    def __init__(self, document: Document, source: Source, progress: Progress | None) -> None:
        self._document, self._source, self._progress = document, source, progress
        self._found: list[tuple[Recipe, list[Table]]] = []

    def reading(self, target: Import) -> _Candidate:
        best: _Candidate | None = None
        failures = []
        for recipe in _attempts(target.recipe):
            try:
                reading = self._best(target, recipe)
            except NoMatchError as error:
                failures.append(error)
                continue
            if best is None or reading.proposal.misfit < best.proposal.misfit:
                best = reading
            if not best.proposal.missing:
                break
        if best is None:
            raise CrossfootError(f"{misfit_opening(self._source, target)}. {failures[0]}")
        best = best if target.sample else self._read_as_before(best)
        best.proposal.faults += _stray_choices(best)
        placed = best.recipe.pages or best.recipe.area or best.recipe.partings
        if placed and best.proposal.table.status != "tied" and self._source not in target.sources:
            best.proposal.faults.append(
                "it was cut out at last time's place and does not tie, so rows may be missing"
            )
        return best

    def _tables(self, recipe: Recipe) -> list[Table]:
        """Imports from one report mostly differ only in which table they take."""
        recipe = recipe.for_finding()
        for known, tables in self._found:
            if known == recipe:
                return tables
        self._found.append((recipe, find_tables(self._document, recipe, self._progress)))
        return self._found[-1][1]

    def _best(self, target: Import, recipe: Recipe) -> _Candidate:
        ranked, failure = [], None
        for number, table in enumerate(self._tables(recipe), 1):
            try:
                reading = self._with_same_columns(target, recipe, table)
            except NoMatchError as error:
                failure = error
            else:
                ranked.append((_rank(reading.proposal, number), number, reading))
        if failure and not ranked:
            raise failure
        return min(ranked)[2]

    def _with_same_columns(self, target: Import, recipe: Recipe, table: Table) -> _Candidate:
        """Columns that were chosen by number are the same ones when others come between them."""
        if recipe.columns:
            whole = _Candidate(target, replace(recipe, columns=None), table, self._source)
            same = sorted(index for _, index in whole.columns())
            if same and not whole.proposal.missing:
                recipe = replace(recipe, columns=",".join(str(index + 1) for index in same))
        return _Candidate(target, recipe, table, self._source)

    def _read_as_before(self, reading: _Candidate) -> _Candidate:
        """Reads again with last time's types and conventions, if this month's evidence differs."""
        recipe, found = reading.recipe, reading.found
        choices = recipe.choices_for(reading.names)
        unsettled = {
            index: field
            for field, index in reading.columns()
            if field.heading not in reading.proposal.missing
            and _differs(field, found.columns[index])
        }
        if not unsettled:
            return reading
        for index, field in unsettled.items():
            name = reading.names[index]
            chosen = choices.get(index) or ColumnChoice(
                name if recipe.headings() else str(index + 1)
            )
            convention = settled(field.convention, found.columns[index].convention)
            choices[index] = replace(chosen, type=field.type, convention=convention)
        recipe = replace(recipe, column_choices=tuple(choices.values()))
        table = self._tables(replace(recipe, area=_place_of(found)))[0]
        if len(table.columns) != len(found.columns):
            return reading
        for index, field in unsettled.items():
            same_type = found.columns[index].type == field.type
            if same_type and _unread(table, index) > _unread(found, index):
                noun = "dates" if field.type == "date" else "figures"
                reading.proposal.faults.append(
                    f'the {noun} in "{field.printed}" are written differently'
                )
                return reading
        return _Candidate(reading.proposal.target, recipe, table, self._source)


def _place_of(table: Table) -> Region:
    return Region(table.areas[0].page, table.areas[0].box)


def _attempts(recipe: Recipe) -> list[Recipe]:
    """Places are hints: the whole report is read, and they count only if that finds nothing."""
    anywhere = replace(recipe, pages=None, table=None, area=None)
    unplaced = replace(anywhere, column_lines=(), joins=(), partings=())
    attempts = [anywhere, unplaced, replace(recipe, pages=None, table=None), recipe]
    return [attempt for i, attempt in enumerate(attempts) if attempt not in attempts[:i]]


def _rank(proposal: Proposal, number: int) -> tuple[float, ...]:
    """Smallest first: by headings, then by title and lines, and only then by place or size."""
    target, table = proposal.target, proposal.table
    recipe = target.recipe
    if recipe.table and not recipe.pages:
        distance: float = abs(number - recipe.table)
    elif recipe.area:
        first = table.areas[0]
        distance = min(abs(page - recipe.area.page) for page in table.pages)
        distance += abs(first.box.top - recipe.area.box.top) / (
            first.box.top + recipe.area.box.top + 1
        )
    elif recipe.pages:
        distance = len(set(table.pages) ^ set(target.reports[-1].pages))
    else:
        distance = 0
    return (
        sum(name is None for name in proposal.mapping.values()) if target.sample else 0,
        *proposal.misfit,
        len(lasting_words(target.title or "") ^ lasting_words(table.title or ""))
        * (not target.sample),
        -round(shared_labels(target, table), 1),
        distance,
        -len(table.rows),
    )


def _differs(field: Field, column: Column) -> bool:
    if field.type is None:
        return False
    if field.type != column.type:
        return True
    before, now = field.convention, column.convention
    signs = any(now.mark_signs.get(mark, sign) != sign for mark, sign in before.mark_signs.items())
    readings = ((before.decimal_mark, now.decimal_mark), (before.date_order, now.date_order))
    return signs or any(old and (old != new or column.doubt) for old, new in readings)


def _unread(table: Table, column: int) -> int:
    return sum(row.cells[column].type == "text" for row in table.rows if row.kind == "data")


def _stray_choices(reading: _Candidate) -> Iterator[str]:
    """A sign that was turned must never miss its column in silence."""
    recipe = reading.proposal.target.recipe
    applied = recipe.choices_for(reading.names).values()
    indices = [index for _, index in reading.columns()]
    moved = indices != sorted(indices) or (
        not recipe.columns and indices != list(range(len(indices)))
    )
    for choice in recipe.column_choices:
        by_number = choice.column.lstrip("-").isdigit()
        if choice.negate and choice not in applied:
            yield f'the signs of "{choice.column}" were to be turned, and it has no such column'
        elif by_number and moved and (choice.negate or choice.name):
            yield f"its columns have moved, so the choices for column {choice.column} may be amiss"
