"""The fields of a table, found without being asked for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from crossfoot.boxes import holds
from crossfoot.fields.field_typing import typed_columns
from crossfoot.fields.page_labels import Labelled, Labels
from crossfoot.model import Box, Cell, Column, FieldMeaning, Phrase, ReportField, Table
from crossfoot.recipe import Recipe

MOST_FIELDS = 40
_NAMES = ("account", "number", "party", "currency")  # these are never figures


def find_fields(tables: Sequence[Table], labels: Labels, recipe: Recipe) -> None:
    """Gives each table what is stated on its first page, the one before, and the report's first.

    Of two values with one label, the nearer above the table counts, and only the nearest with a
    meaning keeps it. So each account of a joint statement has its own number.
    """
    areas: dict[int, list[Box]] = defaultdict(list)
    for area in (area for table in tables for area in table.areas):
        areas[area.page].append(area.box)
    for table in tables:
        found: dict[str, tuple[Labelled, FieldMeaning | None]] = {}
        for labelled, meaning in _nearest_first(table, labels):
            if not _heads_column(labelled, areas[labelled.page]):
                found.setdefault(labelled.label.casefold(), (labelled, meaning))
        # Those with a meaning come first, and are never cut off.
        stated = sorted(found.values(), key=lambda pair: pair[1] is None)[:MOST_FIELDS]
        table.fields = _typed(stated, table, labels, recipe) if stated else []
        if table.period and not any(field.meaning == "period" for field in table.fields):
            text = " to ".join(day.isoformat() for day in dict.fromkeys(table.period))
            table.fields.append(
                ReportField("Period", text, "text", text, table.pages[0], None, "period")
            )


def surrounding_phrases(table: Table, labels: Labels) -> list[Phrase]:
    """The text above a table, whose dates tell the order of day and month in its fields."""
    first = table.areas[0]
    return [
        Phrase(first.page, phrase.text, phrase.box, phrase.words[0].size)
        for phrase in labels.on(first.page).phrases
        if phrase.box.top < first.box.top
    ]


def _heads_column(labelled: Labelled, areas: list[Box]) -> bool:
    """As "Date" does over the first record of another table."""
    is_bare = not labelled.has_colon and labelled.label.isalpha()
    return is_bare and any(holds(area, labelled.box) for area in areas)


def _nearest_first(table: Table, labels: Labels) -> Iterator[tuple[Labelled, FieldMeaning | None]]:
    first = table.areas[0]
    own = [area.box for area in table.areas if area.page == first.page]
    here = [
        pair for pair in labels.on(first.page).stated if not any(holds(b, pair[0].box) for b in own)
    ]
    above = [pair for pair in here if pair[0].box.top < first.box.top]
    yield from sorted(above, key=lambda pair: -round(pair[0].box.top))
    yield from (pair for pair in here if pair[1] and pair not in above)
    for number in dict.fromkeys((first.page - 1, next(iter(labels.pages)))):
        if number < first.page and number in labels.pages:
            yield from (pair for pair in labels.on(number).stated if pair[1])


def _typed(
    stated: list[tuple[Labelled, FieldMeaning | None]], table: Table, labels: Labels, recipe: Recipe
) -> list[ReportField]:
    columns = [Column(labelled.label) for labelled, _ in stated]
    cells = [Cell(labelled.text) for labelled, _ in stated]
    around = surrounding_phrases(table, labels)
    typed_columns(columns, [[cell] for cell in cells], table, around, Recipe(locale=recipe.locale))
    fields, meanings = [], set()
    for (labelled, meaning), cell in zip(stated, cells, strict=True):
        field = ReportField(
            labelled.label[:1].upper() + labelled.label[1:],
            labelled.text,
            "text",
            labelled.text,
            labelled.page,
            labelled.box,
            None if meaning in meanings else meaning,
        )
        if cell.type in ("number", "date") and cell.value is not None and meaning not in _NAMES:
            field = replace(field, type=cell.type, value=cell.value)
        fields.append(field)
        meanings.add(meaning)
    return fields
