"""Runs a draft through the extractor. Slow to import and to call, so only other threads do."""

from __future__ import annotations

from msgspec.structs import replace

from crossfoot.choices import page_numbers
from crossfoot.errors import CancelledError, CrossfootError
from crossfoot.layout import phrases_in
from crossfoot.model import Progress, Table
from crossfoot.pipeline import find_tables, main_table
from crossfoot.reading import Document
from crossfoot.recipe import Recipe, Region, encode_recipe, validated
from crossfoot.selection import select
from crossfoot.sheets.content.arranging import default_layout, lay_out
from crossfoot_addin.window.state.draft import Draft, Mending, Places, places_of, same_table
from crossfoot_addin.window.state.findings import findings_of, marks_of
from crossfoot_addin.window.state.page_lines import PageLines
from crossfoot_addin.window.state.result import Entry, Result
from crossfoot_addin.window.state.table_groups import describe_tables

_NO_TABLE = Table([], [], [], [])


class Reader:
    """Keeps the tables behind the last result, so that an edit redoes only what it changed."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._kept: dict[str, list[Table]] = {}
        self._used: dict[str, list[Table]] = {}

    def read(self, draft: Draft, progress: Progress) -> Result:
        result = Result()
        self._kept, self._used = self._kept | self._used, {}
        try:
            listed = self._find(draft.shared, progress)
        except CancelledError:
            raise
        except CrossfootError as error:
            listed, result.problem = [], str(error)
        for number, table in enumerate(listed, 1):
            mending = draft.mending_of(places_of(table))
            result.entries.append(self._entry(draft, mending, progress, (number, table)))
        for mending in reversed(draft.mendings):
            if mending.added and not _entry_at(result, mending.places):
                result.entries.append(self._entry(draft, mending, progress))
        self._kept = {}
        if result.entries:
            numbers = page_numbers(draft.shared.pages, self._document.page_count)
            result.lines = PageLines(self._document.pages(numbers, draft.shared, progress))
            describe_tables(result)
            _show_current(result, draft, self._document.name)
        return result

    def read_first_page(self, progress: Progress) -> Result:
        """Something to look at meanwhile. One page proves nothing, so it has no checks."""
        result = self.read(Draft(Recipe(pages="1")), progress)
        marks = {page: replace(marks, findings=[]) for page, marks in result.marks.items()}
        return replace(result, findings=[], marks=marks, is_glimpse=True)

    def phrases(self, region: Region, recipe: Recipe) -> list[str]:
        (page,) = self._document.pages([region.page], recipe)
        return phrases_in(page, region.box)

    def _entry(
        self,
        draft: Draft,
        mending: Mending,
        progress: Progress,
        listed: tuple[int, Table] | None = None,
    ) -> Entry:
        recipe = draft.recipe_of(mending)
        number, whole = listed or (None, _NO_TABLE)
        try:
            if listed and recipe.for_finding() == draft.shared:
                recipe = replace(recipe, table=number)
            else:
                # These choices may change which tables are found, so a number would not do.
                recipe = replace(recipe, area=next(iter(mending.places), None))
                whole = main_table(self._find(recipe.for_finding(), progress))
            recipe = validated(recipe)
            return Entry(mending, recipe, whole, select(whole, recipe))
        except CancelledError:
            raise
        except CrossfootError as error:
            return Entry(mending, recipe, whole, whole, str(error))

    def _find(self, recipe: Recipe, progress: Progress) -> list[Table]:
        key = encode_recipe(recipe)
        self._used[key] = self._kept.get(key) or find_tables(self._document, recipe, progress)
        return self._used[key]


def _entry_at(result: Result, places: Places | None) -> Entry | None:
    if places is None:
        return None
    return next((e for e in result.entries if same_table(e.mending.places, places)), None)


def _show_current(result: Result, draft: Draft, source: str) -> None:
    main = main_table([entry.whole for entry in result.entries])
    current = _entry_at(result, draft.current) or next(
        entry for entry in result.entries if entry.whole is main
    )
    result.current = current
    result.ticked = [
        entry
        for entry in result.entries
        if any(same_table(places, entry.mending.places) for places in draft.ticked)
    ] or [current]
    table, recipe = current.table, current.recipe
    if not current.problem:
        result.layout = recipe.layout or default_layout(table)
        try:
            result.content = lay_out(table, result.layout, source, recipe.identify_by)
            result.findings = findings_of(table)
        except CrossfootError as error:
            current.problem = str(error)
    result.problem = current.problem
    result.marks = marks_of(result.entries, current, result.findings)
