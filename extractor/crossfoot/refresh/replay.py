"""Reads a new report the way that an import's recipe read the last one."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from crossfoot.choices import NoMatchError
from crossfoot.errors import CrossfootError
from crossfoot.model import Column, Progress, Table
from crossfoot.pipeline import find_tables
from crossfoot.reading import Document
from crossfoot.recipe import ColumnChoice, Recipe, Region, encode_recipe
from crossfoot.refresh.candidates import Candidate, stray_choices
from crossfoot.refresh.column_matching import (
    Answers,
    Guidance,
    Proposal,
    misfit_opening,
    named,
)
from crossfoot.refresh.matching.differences import (
    out_of_step,
    same_title,
    words_above,
)
from crossfoot.refresh.matching.likely_tables import LikelyTables
from crossfoot.refresh.matching.other_extent import other_extent
from crossfoot.refresh.matching.repointing import column_key, with_headings_rolled
from crossfoot.refresh.purposes import check_suits
from crossfoot.refresh.rows.conforming import settled
from crossfoot.refresh.template_filling.money_sides import account_kind
from crossfoot.refresh.template_filling.whole_account import (
    is_statement_template,
    lists_entries,
    review_statement,
)
from crossfoot.sheets.content.sheet_content import Field
from crossfoot.sheets.store.hidden_sheet import Import, Source
from crossfoot.values.heading_periods import wording_of

MOST_RUNNERS_UP = 3
TELLING_PAGES = 2  # the first ones, which say what kind of account a statement is for


def propose(
    imports: Sequence[Import],
    pdf: Path,
    *,
    guidance: Mapping[str, Guidance] | None = None,
    password: str | None = None,
    progress: Progress | None = None,
) -> list[Proposal]:
    """What each import would become. No workbook is touched. `guidance` goes by its name."""
    for target in imports:
        check_suits(target, "refresh")
    with Document(pdf, password) as document:
        replay = _Replay(document, Source.of(pdf), progress)
        proposals = [
            replay.reading(target, (guidance or {}).get(target.name, Guidance())).proposal
            for target in imports
        ]
    for proposal in proposals:
        proposal.notes[:0] = out_of_step(proposal.target, proposal.table, proposal.source)
        if (count := len(proposal.target.reports)) > 1:
            proposal.faults.append(
                f"it would replace all {count} reports that the Table holds (Append adds to them)"
            )
    return proposals


def replayed(
    target: Import,
    document: Document,
    source: Source,
    progress: Progress | None = None,
    guidance: Guidance | None = None,
) -> tuple[Recipe, Table]:
    """The import's table in an open PDF, and a recipe that gives just that table there."""
    reading = _Replay(document, source, progress).reading(target, guidance or Guidance())
    candidate = reading.candidate
    return replace(candidate.recipe, area=_place_of(candidate.found)), reading.proposal.table


def propose_addition(
    target: Import, pdf: Path, guidance: Guidance, password: str | None, progress: Progress | None
) -> Proposal:
    """The answers are for a whole batch, so each counts only in a file that has the columns which
    it names. One that leaves a column empty counts only where that is missing."""
    with Document(pdf, password) as document:
        replay = _Replay(document, Source.of(pdf), progress)
        proposal = replay.reading(target, replace(guidance, answers={})).proposal
        if answers := dict(_applying(guidance.answers, proposal)):
            proposal = replay.reading(target, replace(guidance, answers=answers)).proposal
        return proposal


def _applying(answers: Answers, proposal: Proposal) -> Iterator[tuple[str, list[str]]]:
    def in_this_report(typed: str) -> str:
        family = wording_of(typed).family
        alike = [name for name in proposal.headings if wording_of(name).family == family]
        return alike[0] if len(alike) == 1 else named(typed, proposal.headings)

    given = {named(typed, proposal.target.headings): names for typed, names in answers.items()}
    for heading, names in given.items():
        if names or heading in proposal.missing or proposal.target.sample:
            with suppress(NoMatchError):
                yield heading, list(map(in_this_report, names))


class _Reading(NamedTuple):
    candidate: Candidate
    proposal: Proposal


class _Replay:
    def __init__(self, document: Document, source: Source, progress: Progress | None) -> None:
        self._document, self._source, self._progress = document, source, progress
        self._found: dict[str, LikelyTables] = {}

    def reading(self, target: Import, guidance: Guidance) -> _Reading:
        is_same = self._source.digest == target.sources[-1].digest
        stored = target.recipe if is_same else target.recipe.for_next_report()
        if target.sample:  # there are no rows yet whose meaning joining could change
            stored = replace(stored, join_lists=True)
        if is_statement_template(target):
            numbers = range(1, min(self._document.page_count, TELLING_PAGES) + 1)
            kind = account_kind(self._document.iter_pages(numbers, stored))
            guidance = replace(guidance, account=kind)
        first = self._best_attempt(target, guidance, stored)
        best = first if target.sample else self._read_as_before(first, guidance)
        recipe, proposal = first.candidate.recipe, best.proposal
        proposal.recipe = replace(
            stored,
            headers=recipe.headers,
            columns=recipe.columns,
            column_choices=recipe.column_choices,
        )
        proposal.faults += stray_choices(first.candidate, guidance.held)
        found, others = first.candidate.found, self._tables(first.candidate.attempt)
        proposal.faults += other_extent(
            target, guidance.held, proposal.table, others, found, is_same_file=is_same
        )
        if is_statement_template(target):
            review_statement(proposal, found, others, guidance.account)
        placed = recipe.pages or recipe.area or recipe.partings
        if placed and proposal.table.status != "tied" and self._source not in target.sources:
            proposal.faults.append(
                "it was cut out at last time's place and does not tie, so rows may be missing"
            )
        return best

    def _best_attempt(self, target: Import, guidance: Guidance, stored: Recipe) -> _Reading:
        """If no reading has all the columns, those that the judge nearly took are tried too."""
        readings: list[_Reading] = []
        failures = []
        attempts = _attempts(stored)
        for number, recipe in enumerate(attempts):
            try:
                reading = self._best(target, guidance, recipe)
            except NoMatchError as error:
                failures.append(error)
                if number == 0 and recipe.headers:
                    tables = self._tables(replace(recipe, headers=(), header_patterns=()))
                    attempts[1:1] = with_headings_rolled(recipe, tables)
                continue
            readings.append(reading)
            if not reading.proposal.missing:
                break
            if number == 0 and not target.sample:
                attempts += (
                    replace(recipe, reversals=(*recipe.reversals, *other.reversals))
                    for other in reading.candidate.found.runners_up[:MOST_RUNNERS_UP]
                )
        if not readings:
            raise CrossfootError(f"{misfit_opening(self._source, target)}. {failures[0]}")
        first = readings[0].proposal
        sound = (r for r in readings if _is_as_sound(r, first, stored))
        return min(sound, key=lambda reading: reading.proposal.misfit)

    def _tables(self, recipe: Recipe) -> Sequence[Table]:
        return self._likely(recipe).tables

    def _likely(self, recipe: Recipe) -> LikelyTables:
        """Imports from one report mostly differ only in which table they take."""
        recipe = recipe.for_finding()
        key = encode_recipe(recipe)
        if key not in self._found:
            tables = find_tables(self._document, recipe, self._progress)
            self._found[key] = LikelyTables(tables, self._source)
        return self._found[key]

    def _best(self, target: Import, guidance: Guidance, recipe: Recipe) -> _Reading:
        readings, failures = [], []
        for table in self._likely(recipe).for_import(target):
            try:
                readings.append(self._proposed(Candidate(target, guidance, recipe, table)))
            except NoMatchError as error:
                failures.append(error)
            else:
                if not any(_misfit(readings[-1].proposal)):
                    break
        if not readings:
            raise failures[0]
        return min(readings, key=lambda reading: _misfit(reading.proposal))

    def _proposed(self, candidate: Candidate) -> _Reading:
        above: frozenset[str] = frozenset()
        target, found = candidate.fit.target, candidate.found
        if not same_title(target.title, found.title) or target.units != found.units:
            page = next(self._document.iter_pages(found.pages[:1], candidate.attempt))
            above = words_above(found, page, self._tables(candidate.attempt))
        return _Reading(candidate, candidate.fit.proposal(self._source, above))

    def _read_as_before(self, reading: _Reading, guidance: Guidance) -> _Reading:
        """Reads again with last time's types and conventions, if this month's evidence differs."""
        candidate, found = reading.candidate, reading.candidate.found
        recipe, names = candidate.recipe, [column.name for column in found.columns]
        choices = recipe.choices_for(names)
        unsettled = {
            origin.index: field
            for field, origin in candidate.columns()
            if _differs(field, found.columns[origin.index])
        }
        if not unsettled and recipe.for_finding() == candidate.attempt.for_finding():
            return reading
        for index, field in unsettled.items():
            chosen = choices.get(index) or ColumnChoice(column_key(index, names, recipe))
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
        again = Candidate(reading.proposal.target, guidance, candidate.attempt, table)
        again.recipe = recipe
        return self._proposed(again)


def _is_as_sound(reading: _Reading, first: Proposal, stored: Recipe) -> bool:
    """A reading that the judge passed over must have every column, and tie if the first does."""
    proposal = reading.proposal
    keeps_tie = proposal.table.status == "tied" or first.table.status != "tied"
    is_runner_up = len(reading.candidate.attempt.reversals) > len(stored.reversals)
    return not is_runner_up or (keeps_tie and not proposal.missing)


def _place_of(table: Table) -> Region:
    return Region(table.areas[0].page, table.areas[0].box)


def _attempts(recipe: Recipe) -> list[Recipe]:
    """Places and mends are hints. The whole report is read; then without mends; then by place."""
    anywhere = replace(recipe, pages=None, table=None, area=None)
    unplaced = replace(anywhere, column_lines=(), joins=(), partings=())
    attempts = [
        anywhere,
        unplaced,
        replace(unplaced, reversals=()),
        replace(recipe, pages=None, table=None),
        recipe,
    ]
    return [attempt for i, attempt in enumerate(attempts) if attempt not in attempts[:i]]


def _misfit(proposal: Proposal) -> tuple[int, ...]:
    """A statement's template takes a list of entries and, the first time, the main one."""
    target, table = proposal.target, proposal.table
    is_statement = is_statement_template(target)
    unguessed = sum(proposal.mapping[heading] is None for heading in proposal.missing)
    return (
        is_statement and not lists_entries(table),
        is_statement and target.sample and not table.main,
        unguessed * target.sample,
        *proposal.misfit,
    )


def _differs(field: Field, column: Column) -> bool:
    if field.type is None:
        return False
    if field.type != column.type:
        return True
    before, now = field.convention, column.convention
    signs = any(
        now.mark_signs.get(mark, sign if mark.isupper() else 1) != sign
        for mark, sign in before.mark_signs.items()
    )
    readings = ((before.decimal_mark, now.decimal_mark), (before.date_order, now.date_order))
    return signs or any(old and (old != new or column.doubt) for old, new in readings)


def _unread(table: Table, column: int) -> int:
    return sum(row.cells[column].type == "text" for row in table.rows if row.kind == "data")
