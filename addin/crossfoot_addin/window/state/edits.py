"""Each gesture as a change of the draft. Nothing here knows of Qt."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import groupby

from msgspec.structs import replace

from crossfoot.boxes import holds
from crossfoot.choices import NoMatchError, column_indices, find_column, row_indices
from crossfoot.model import Area, Box, Place
from crossfoot.recipe import ColumnChoice, ColumnLines, Recipe, Region
from crossfoot_addin.window.state.draft import Draft, Mending, touching
from crossfoot_addin.window.state.result import Entry, Result, region_of


def show_table(draft: Draft, entry: Entry) -> Draft:
    """A single tick follows the table on show, so that Import takes what the user sees."""
    ticked = draft.ticked if len(draft.ticked) > 1 else ()
    return replace(draft, current=entry.mending.places, ticked=ticked)


def tick_tables(draft: Draft, entries: Sequence[Entry]) -> Draft:
    ticked = tuple(entry.mending.places for entry in entries)
    if len(ticked) == 1:
        return replace(draft, current=ticked[0], ticked=())
    return replace(draft, ticked=ticked)


def drag_area(draft: Draft, result: Result, region: Region, **changes: object) -> Draft:
    """Choose the table that the region touches, or else read the region as one."""
    entry = result.entry_at(region)
    if entry and not changes:
        return show_table(draft, entry)
    return draft.with_mending(entry.mending if entry else Mending((region,), added=True), **changes)


def set_column_lines(draft: Draft, entry: Entry, area: Area, lines: Iterable[float]) -> Draft:
    places = entry.mending.places
    others = (old for old in draft.shared.column_lines if not touching(old.region, places))
    new = ColumnLines(Region(area.page, area.box), tuple(sorted(round(x, 1) for x in lines)))
    return replace(draft, current=places).with_shared(column_lines=(*others, new))


def join_to_previous(draft: Draft, entry: Entry) -> Draft:
    first = entry.mending.places[0]
    draft = replace(draft, current=entry.mending.places)
    partings = tuple(parting for parting in draft.shared.partings if not touching(parting, [first]))
    if partings != draft.shared.partings:
        return draft.with_shared(partings=partings)
    return draft.with_shared(joins=(*draft.shared.joins, first))


def part_at(draft: Draft, entry: Entry, row: int) -> Draft:
    """Start a new table at this row of the result, and stay with the upper one."""
    region = region_of(entry.table, Place(row))
    if not region:
        return draft
    joins = tuple(join for join in draft.shared.joins if not _starts_at(entry, join, row))
    draft = replace(draft, current=entry.mending.places[:1])
    if joins != draft.shared.joins:
        return draft.with_shared(joins=joins)
    return draft.with_shared(partings=(*draft.shared.partings, region))


def _starts_at(entry: Entry, join: Region, row: int) -> bool:
    """Whether this is the first row of the table that was joined on."""
    before, here = (region_of(entry.table, Place(index)) for index in (row - 1, row))
    return bool(here and touching(here, [join]) and not (before and touching(before, [join])))


def column_key(entry: Entry, index: int) -> str:
    """How a recipe names a column: by its heading if that is enough, since columns may move."""
    with suppress(NoMatchError):
        if find_column(entry.names[index], entry.names) == index:
            return entry.names[index]
    return str(index + 1)


def column_choice(entry: Entry, index: int) -> ColumnChoice:
    made = entry.recipe.choices_for(entry.names)
    return made.get(index) or ColumnChoice(column_key(entry, index))


def set_column(draft: Draft, entry: Entry, index: int, **changes: object) -> Draft:
    # The draft may be ahead of the result that `entry` is from.
    mending = _latest(draft, entry)
    made = mending.recipe.choices_for(entry.names)
    made[index] = replace(made.get(index) or ColumnChoice(column_key(entry, index)), **changes)
    kept = tuple(choice for choice in made.values() if choice != ColumnChoice(choice.column))
    return set_choices(draft, entry, column_choices=kept)


def set_choices(draft: Draft, entry: Entry | None, **changes: object) -> Draft:
    """With no table to apply to, the choices are to find one. Any change takes a review back."""
    changes = {"review": None} | changes
    mending = _latest(draft, entry) if entry else Mending((), added=True)
    return draft.with_mending(mending, **changes)


def own_choices(draft: Draft, entry: Entry) -> Recipe:
    return draft.mending_of(entry.mending.places).recipe


def _latest(draft: Draft, entry: Entry) -> Mending:
    return replace(entry.mending, recipe=own_choices(draft, entry))


def kept_columns(entry: Entry) -> list[int]:
    with suppress(NoMatchError):
        return entry.recipe.kept_columns(entry.whole)
    return list(range(len(entry.names)))


def keep_columns(draft: Draft, entry: Entry, kept: list[int]) -> Draft:
    if len(kept) == len(entry.names):
        return set_choices(draft, entry, columns=None)
    with suppress(NoMatchError):
        by_heading = ", ".join(column_key(entry, index) for index in kept)
        if column_indices(by_heading, entry.names) == kept:
            return set_choices(draft, entry, columns=by_heading)
    return set_choices(draft, entry, columns=", ".join(str(index + 1) for index in kept))


def leave_out_rows(draft: Draft, entry: Entry, rows: Collection[int]) -> Draft:
    """`rows` index the result, which may lack some already, so they are found by their place."""
    unwanted: dict[int, list[Box]] = defaultdict(list)
    for row in rows:
        if region := region_of(entry.table, Place(row)):
            unwanted[region.page].append(region.box)
    above = 1 if entry.whole.header else 0
    count = above + len(entry.whole.rows)
    kept = set(row_indices(entry.recipe.rows, count) if entry.recipe.rows else range(count))
    for index, whole_row in enumerate(entry.whole.rows):
        region = region_of(entry.whole, Place(index)) if whole_row.page in unwanted else None
        if region and any(holds(region.box, box) for box in unwanted[region.page]):
            kept.discard(above + index)
    return set_choices(draft, entry, rows=_spans(sorted(kept), count)) if kept else draft


def _spans(indices: list[int], count: int) -> str:
    """Rows in the lower half count from the end, so that they mean the same next month."""

    def position(index: int) -> int:
        return index + 1 if index < count / 2 else index - count

    runs = (
        [index for _, index in run]
        for _, run in groupby(enumerate(indices), lambda pair: pair[1] - pair[0])
    )
    return ", ".join(f"{position(run[0])}:{position(run[-1])}" for run in runs)
