"""Each way of overruling the reading, as a change of the draft. Nothing here knows of Qt."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from crossfoot.choices import fold
from crossfoot.model import Box, Check, Place, RunnerUp
from crossfoot.recipe import Acceptance, Correction, Region, Treatment
from crossfoot_addin.window.state.draft import Draft
from crossfoot_addin.window.state.edits import own_choices, set_choices
from crossfoot_addin.window.state.result import Entry, region_of


def treat(draft: Draft, entry: Entry, treatment: Treatment) -> Draft:
    earlier = own_choices(draft, entry).treatments
    others = (old for old in earlier if fold(old.text) != fold(treatment.text))
    return set_choices(draft, entry, treatments=(*others, treatment))


def correct(draft: Draft, entry: Entry, place: Place, text: str) -> Draft:
    region = _cell_region(entry, place)
    if region is None:
        return draft
    others = (old for old in own_choices(draft, entry).corrections if old.place != region)
    return set_choices(draft, entry, corrections=(*others, Correction(region, text)))


def accept(draft: Draft, entry: Entry, check: Check, reason: str) -> Draft:
    """With no reason, the difference is open again."""
    kept = [old for old in own_choices(draft, entry).acceptances if old.check != check.key]
    kept += [Acceptance(check.key, reason)] if reason else []
    return set_choices(draft, entry, acceptances=tuple(kept))


def set_field(draft: Draft, entry: Entry, label: str, is_wanted: bool) -> Draft:
    others = [old for old in own_choices(draft, entry).fields if fold(old) != fold(label)]
    return set_choices(draft, entry, fields=(*others, label) if is_wanted else tuple(others))


def take_runner_up(draft: Draft, entry: Entry, runner_up: RunnerUp) -> Draft:
    reversals = (*draft.shared.reversals, *runner_up.reversals)
    return replace(draft, current=entry.mending.places).with_shared(reversals=reversals)


def join(draft: Draft, first: Entry, keys: Sequence[str]) -> Draft:
    joined = (*draft.shared.joined, tuple(dict.fromkeys(keys)))
    return replace(draft, current=first.mending.places, ticked=()).with_shared(joined=joined)


def _cell_region(entry: Entry, place: Place) -> Region | None:
    """An empty cell is where its row meets its column."""
    region = region_of(entry.table, place)
    if not region or place.row is None or place.column is None:
        return None
    if entry.table.rows[place.row].cells[place.column].box:
        return region
    origin = entry.table.columns[place.column].origin
    area = next(area for area in entry.table.areas if area.page == region.page)
    edges = (area.box.x0, *area.column_lines, area.box.x1)
    if not origin or origin.index + 1 >= len(edges):
        return None
    x0, x1 = edges[origin.index : origin.index + 2]
    return Region(region.page, Box(x0, region.box.top, x1, region.box.bottom))
