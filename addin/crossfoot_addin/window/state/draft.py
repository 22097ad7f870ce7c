"""The user's choices so far. A draft never changes: each edit gives a new one, for Undo."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from crossfoot.boxes import shared_area
from crossfoot.model import Box, Table
from crossfoot.recipe import Recipe, Region

# The choices that decide which tables there are. The others belong to one table.
SHARED_FIELDS = (
    "pages",
    "merge",
    "word_spacing",
    "line_spacing",
    "paragraph_spacing",
    "tolerance",
    "locale",
    "ocr",
    "column_lines",
    "joins",
    "partings",
    "joined",
    "join_lists",
    "reversals",
)

# A table is known by where it lies, since its number changes as others are joined or parted.
Places = tuple[Region, ...]


class Mending(Struct, frozen=True):
    """The choices made for one table."""

    places: Places
    recipe: Recipe = Recipe()
    added: bool = False  # the user pointed it out where no table had been found


class Draft(Struct, frozen=True):
    shared: Recipe = Recipe()
    mendings: tuple[Mending, ...] = ()  # newest first
    current: Places | None = None  # the table on show; None is the main one
    ticked: tuple[Places, ...] = ()  # the tables to import; none means the one on show

    def mending_of(self, places: Places) -> Mending:
        """The choices for the table that now lies at `places`."""
        made = (mending for mending in self.mendings if same_table(mending.places, places))
        return Mending(places, next(made, Mending(places)).recipe)

    def recipe_of(self, mending: Mending) -> Recipe:
        return replace(mending.recipe, **_shared_fields(self.shared))

    def with_shared(self, **changes: object) -> Draft:
        """Any table may change with it, so none stays reviewed."""
        mendings = tuple(replace(m, recipe=replace(m.recipe, review=None)) for m in self.mendings)
        return replace(self, shared=replace(self.shared, **changes), mendings=mendings)

    def with_mending(self, mending: Mending, **changes: object) -> Draft:
        """Change one table's choices, and show that table."""
        others = (other for other in self.mendings if other.places != mending.places)
        changed = replace(mending, recipe=replace(mending.recipe, **changes))
        return replace(self, mendings=(changed, *others), current=mending.places)


def draft_of(recipe: Recipe, table: Table) -> Draft:
    """The draft behind an earlier import."""
    own = replace(recipe, table=None, area=None, **_shared_fields(Recipe()))
    places = places_of(table)
    shared = replace(Recipe(), **_shared_fields(recipe))
    return Draft(shared, (Mending(places, own, added=True),), places)


def _shared_fields(recipe: Recipe) -> dict[str, object]:
    return {field: getattr(recipe, field) for field in SHARED_FIELDS}


def places_of(table: Table) -> Places:
    return tuple(Region(area.page, area.box) for area in table.areas)


def same_table(some: Places, others: Places) -> bool:
    """Whether, on some page, most of the one lies within the other."""
    on_page: dict[int, list[Box]] = {}
    for place in others:
        on_page.setdefault(place.page, []).append(place.box)
    return some == others or any(
        _mostly_shared(place.box, box) for place in some for box in on_page.get(place.page, ())
    )


def _mostly_shared(one: Box, other: Box) -> bool:
    smaller = min((box.x1 - box.x0) * (box.bottom - box.top) for box in (one, other))
    return shared_area(one, other) > smaller / 2


def touching(region: Region, places: Iterable[Region]) -> float:
    return sum(shared_area(region.box, place.box) for place in places if place.page == region.page)
