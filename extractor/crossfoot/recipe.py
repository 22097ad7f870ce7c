"""Every choice behind an import. It is stored in the workbook and replayed by refresh."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Literal

import msgspec
from msgspec import Struct

from crossfoot.choices import (
    NoMatchError,
    WantedHeading,
    column_indices,
    find_column,
    fold,
    page_numbers,
    row_indices,
    words_of,
)
from crossfoot.digests import digest
from crossfoot.errors import CrossfootError
from crossfoot.model import Box, ColumnType, Convention, Table

LONGEST_TEXT = 2000  # characters in any one typed choice
WIDEST_SPACING = 100.0
FARTHEST_POINT = 1e6

TreatedAs = Literal["data", "total", "section", "drop"]


class Region(Struct, frozen=True, forbid_unknown_fields=True):
    page: int
    box: Box

    def __str__(self) -> str:
        box = self.box
        return f"{self.page}:{box.x0:g},{box.top:g},{box.x1:g},{box.bottom:g}"


class ColumnChoice(Struct, frozen=True, forbid_unknown_fields=True):
    """What is settled for one column, in place of the automatic reading."""

    column: str  # its number, from 1, or its heading
    name: str | None = None
    type: ColumnType | None = None
    convention: Convention = Convention()
    negate: bool = False

    def over(self, earlier: ColumnChoice) -> ColumnChoice:
        """Two choices for one column, say by number and by heading, as one."""
        return ColumnChoice(
            self.column,
            self.name or earlier.name,
            self.type or earlier.type,
            earlier.convention if self.convention == Convention() else self.convention,
            self.negate or earlier.negate,
        )


class ColumnLines(Struct, frozen=True, forbid_unknown_fields=True):
    """The lines between the columns of the table that `region` touches, as they lie on its page."""

    region: Region
    lines: tuple[float, ...]


class Treatment(Struct, frozen=True, forbid_unknown_fields=True):
    """The kind of every line that holds these whole words, in any case and spacing."""

    text: str
    kind: TreatedAs
    sealed_words: int = 0  # if not 0, `text` is only the digest of this many words

    def occurs_in(self, line: str) -> bool:
        words = words_of(line)
        if not (count := self.sealed_words):
            return f" {' '.join(words_of(self.text))} " in f" {' '.join(words)} "
        runs = (words[start : start + count] for start in range(len(words) - count + 1))
        return any(digest(" ".join(run)) == self.text for run in runs)


class Correction(Struct, frozen=True, forbid_unknown_fields=True):
    """What the cell that `place` touches should say."""

    place: Region
    text: str


class Acceptance(Struct, frozen=True, forbid_unknown_fields=True):
    """A difference that the user has looked into."""

    check: str  # the check's `key`
    reason: str


class Review(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    date: dt.date


class Recipe(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pages: str | None = None  # "1-3,7"
    table: int | None = None
    area: Region | None = None
    rows: str | None = None  # "2:-2"
    columns: str | None = None  # "Date:Amount"
    key_column: str | None = None
    headers: tuple[str, ...] = ()
    header_patterns: tuple[str, ...] = ()
    output: Literal["tables", "lines"] = "tables"
    skip_unparseable: bool = False
    merge: bool = True
    word_spacing: float = 0.3
    line_spacing: float = 1.0
    paragraph_spacing: float = 1.5
    tolerance: float = 0.7
    locale: str | None = None
    ocr: Literal["auto", "always", "never"] = "auto"
    layout: Literal["records", "printed", "long"] | None = None
    column_choices: tuple[ColumnChoice, ...] = ()
    column_lines: tuple[ColumnLines, ...] = ()
    joins: tuple[Region, ...] = ()  # the table that each touches continues the one before it
    partings: tuple[Region, ...] = ()  # a new table starts at the top of each
    identify_by: tuple[str, ...] = ()  # columns that tell records apart on refresh
    fields: tuple[str, ...] = ()  # labels whose values become columns
    treatments: tuple[Treatment, ...] = ()
    joined: tuple[tuple[str, ...], ...] = ()  # the tables of each are one; see overruling/joins.py
    reversals: tuple[str, ...] = ()  # decisions of layout that go the other way
    join_lists: bool = True  # an account's lists, or columns that go on overleaf, are one table
    values_only: bool = False  # subtotals as constants, not formulas
    # These hold for one report only.
    corrections: tuple[Correction, ...] = ()
    acceptances: tuple[Acceptance, ...] = ()
    review: Review | None = None

    def headings(self) -> list[WantedHeading]:
        """The headings to find in place of the automatic ones."""
        patterns = (WantedHeading(pattern, is_pattern=True) for pattern in self.header_patterns)
        return [*map(WantedHeading, self.headers), *patterns]

    def for_finding(self) -> Recipe:
        """Without the choices that act on a finished table: those left decide what is found."""
        readings = (
            ColumnChoice(choice.column, type=choice.type, convention=choice.convention)
            for choice in self.column_choices
            if choice.type or choice.convention != Convention()
        )
        return msgspec.structs.replace(
            self,
            rows=None,
            columns=None,
            output="tables",
            skip_unparseable=False,
            layout=None,
            identify_by=(),
            values_only=False,
            acceptances=(),
            review=None,
            column_choices=tuple(readings),
        )

    def for_next_report(self) -> Recipe:
        """Without the corrections and the sign-off, which belong to one report."""
        return msgspec.structs.replace(self, corrections=(), acceptances=(), review=None)

    def kept_columns(self, table: Table) -> list[int]:
        """A field was asked for by name, so it stays whichever columns are chosen."""
        if not self.columns:
            return list(range(len(table.columns)))
        fields = [index for index, column in enumerate(table.columns) if column.label]
        return sorted({*column_indices(self.columns, [c.name for c in table.columns]), *fields})

    def choices_for(self, names: Sequence[str]) -> dict[int, ColumnChoice]:
        """The column choices by index, without those meant for another table's columns."""
        found: dict[int, ColumnChoice] = {}
        for choice in self.column_choices:
            with suppress(NoMatchError):
                index = find_column(choice.column, names)
                found[index] = choice.over(found[index]) if index in found else choice
        return found


def parse_area(text: str) -> Region:
    """The region typed as "PAGE:X0,TOP,X1,BOTTOM"."""
    number = r"(-?(?:\d+\.?\d*|\.\d+))"
    corners = r"(?:\s*[,;]\s*|\s+)".join([number] * 4)
    found = re.fullmatch(rf"(\d{{1,9}})\s*[:,;]\s*[(\[]?{corners}[)\]]?", text.strip())
    if not found:
        raise CrossfootError(
            f'"{text}" is not an area; type PAGE:X0,TOP,X1,BOTTOM in points, like 1:36,200,560,700.'
        )
    return _upright(Region(int(found[1]), Box(*map(float, found.groups()[1:]))))


def validated(recipe: Recipe) -> Recipe:
    """The recipe in its tidy form, or a CrossfootError that names the first unusable choice."""
    if recipe == Recipe():
        return recipe
    # Callers in Python can put anything into a Struct; converting checks the types.
    recipe = _convert(msgspec.to_builtins(recipe, enc_hook=repr))
    texts = {
        field: (getattr(recipe, field) or "").strip() or None
        for field in ("pages", "rows", "columns", "key_column", "locale")
    }
    typed = [*texts.values(), *recipe.headers, *recipe.header_patterns, *recipe.identify_by]
    typed += [*recipe.fields, *(one.text for one in recipe.treatments)]
    typed += [*(one.text for one in recipe.corrections), *(a.reason for a in recipe.acceptances)]
    if any(len(text) > LONGEST_TEXT for text in typed if text):
        raise CrossfootError(f"A choice is longer than {LONGEST_TEXT:,} characters; shorten it.")
    recipe = msgspec.structs.replace(
        recipe,
        **texts | {"locale": texts["locale"] and _locale(texts["locale"])},
        headers=tuple(filter(str.strip, recipe.headers)),
        header_patterns=tuple(filter(str.strip, recipe.header_patterns)),
        fields=tuple({fold(label): label for label in recipe.fields if label.strip()}.values()),
        area=recipe.area and _upright(recipe.area),
        joins=tuple(map(_upright, recipe.joins)),
        partings=tuple(map(_upright, recipe.partings)),
        column_lines=tuple(map(_ordered, recipe.column_lines)),
    )
    _check_numbers(recipe)
    for treatment in recipe.treatments:
        if not words_of(treatment.text):
            raise CrossfootError(f'"{treatment.text}" has no word or number to know a line by.')
    recipe.headings()
    # Only the form can be judged here: what there is to match is known once the PDF is read.
    for parse, text in ((page_numbers, recipe.pages), (row_indices, recipe.rows)):
        if text:
            with suppress(NoMatchError):
                parse(text, 1)
    return recipe


def sealed(recipe: Recipe) -> Recipe:
    """The recipe as a workbook may keep it: without the words of the lines that it leaves out."""
    treatments = (
        Treatment(digest(" ".join(words)), "drop", len(words))
        if one.kind == "drop" and not one.sealed_words and (words := words_of(one.text))
        else one
        for one in recipe.treatments
    )
    return msgspec.structs.replace(recipe, treatments=tuple(treatments))


def encode_recipe(recipe: Recipe) -> str:
    return msgspec.json.encode(recipe).decode()


def decode_recipe(data: bytes | str | Mapping[str, object]) -> Recipe:
    """A recipe from JSON that anyone may have edited."""
    try:
        fields = data if isinstance(data, Mapping) else msgspec.json.decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise CrossfootError(f"The recipe is damaged ({error}); import the PDF again.") from error
    return validated(_convert(fields))


def _convert(fields: object) -> Recipe:
    try:
        return msgspec.convert(fields, Recipe)
    except msgspec.ValidationError as error:
        fault = str(error).replace("`", '"').replace("$.", "")
        if "unknown field" in fault:
            raise CrossfootError(
                f"The recipe holds a choice that this version of Crossfoot lacks ({fault}); "
                "update Crossfoot, or import the PDF again."
            ) from error
        raise CrossfootError(f"The recipe holds a value that cannot be used ({fault}).") from error


def _check_numbers(recipe: Recipe) -> None:
    if recipe.table is not None and recipe.table < 1:
        raise CrossfootError(f"There is no table {recipe.table}; tables count from 1.")
    spacings = {
        "word": recipe.word_spacing,
        "line": recipe.line_spacing,
        "paragraph": recipe.paragraph_spacing,
    }
    for name, spacing in spacings.items():
        if not 0 < spacing <= WIDEST_SPACING:
            raise CrossfootError(
                f"The {name} spacing must be above 0 and at most {WIDEST_SPACING:g}, "
                f"not {spacing:g}."
            )
    if not 0 < recipe.tolerance <= 1:
        raise CrossfootError(
            f"The tolerance must be above 0 and at most 1, not {recipe.tolerance:g}."
        )


def _upright(region: Region) -> Region:
    """The same region, whichever two opposite corners were given."""
    box = region.box
    if region.page < 1:
        raise CrossfootError(f"There is no page {region.page}; pages count from 1.")
    _check_points((box.x0, box.top, box.x1, box.bottom))
    (x0, x1), (top, bottom) = sorted((box.x0, box.x1)), sorted((box.top, box.bottom))
    return Region(region.page, Box(x0, top, x1, bottom))


def _ordered(choice: ColumnLines) -> ColumnLines:
    _check_points(choice.lines)
    return ColumnLines(_upright(choice.region), tuple(sorted(set(choice.lines))))


def _check_points(points: Sequence[float]) -> None:
    for point in points:
        if not abs(point) < FARTHEST_POINT:
            raise CrossfootError(f"{point:g} is not a place on a page; distances are in points.")


def _locale(typed: str) -> str:
    from babel import Locale, UnknownLocaleError

    try:
        return str(Locale.parse("_".join(typed.replace("-", " ").split())))
    except (UnknownLocaleError, ValueError) as error:
        raise CrossfootError(
            f'"{typed}" is not a known locale; type one like en_US, en_GB or de_DE.'
        ) from error
