"""Runs a draft through the extractor. Slow to import and to call, so only other threads do."""

from __future__ import annotations

from collections import defaultdict

from msgspec.structs import replace

from crossfoot.errors import CancelledError, CrossfootError
from crossfoot.layout import phrases_in
from crossfoot.model import Place, Progress, Table
from crossfoot.pipeline import find_tables, main_table
from crossfoot.reading import Document
from crossfoot.recipe import Recipe, Region, encode_recipe, validated
from crossfoot.selection import select
from crossfoot.sheets.content.arranging import default_layout, lay_out
from crossfoot.sheets.content.sheet_content import Content
from crossfoot_addin.window.common.look import Tone
from crossfoot_addin.window.state.draft import Draft, Mending, Places, places_of, same_table
from crossfoot_addin.window.state.result import Entry, Finding, Marks, Result, region_of

_NO_TABLE = Table([], [], [], [])
_TONES: dict[str, Tone] = {"Differs": "bad", "Doubtful": "doubt", "Ties": "good", "Note": "plain"}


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
            result.findings = _findings(result.content)
        except CrossfootError as error:
            current.problem = str(error)
    result.problem = current.problem
    result.marks = _marks(result.entries, current, result.findings)


def _findings(content: Content) -> list[Finding]:
    """Those of the checks sheet, but for the lines that were left out: the page shows these."""
    return [
        Finding(
            tone,
            line.detail if tone in ("bad", "good") else f"{line.subject} – {line.detail}",
            Place(line.row, line.field),
            line.page,
        )
        for line in content.findings
        if (tone := _TONES.get(line.result))
    ]


def _marks(entries: list[Entry], current: Entry, findings: list[Finding]) -> dict[int, Marks]:
    marks: dict[int, Marks] = defaultdict(Marks)
    for number, entry in enumerate(entries, 1):
        for area in entry.whole.areas:
            if entry is current:
                marks[area.page].current.append(area)
            else:
                marks[area.page].others.append((number, area))
    for line in current.table.dropped:
        marks[line.page].dropped.append(line)
    for finding in findings:
        if finding.is_marked and (region := region_of(current.table, finding.place)):
            marks[region.page].findings.append((region.box, finding))
    return dict(marks)
