"""Every choice behind an import. It is stored in the workbook and replayed by refresh."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from crossfoot.model import Box, ColumnType, Convention


class Region(Struct, frozen=True, forbid_unknown_fields=True):
    page: int
    box: Box


class ColumnChoice(Struct, frozen=True, forbid_unknown_fields=True):
    """What is settled for one column, in place of the automatic reading."""

    column: str  # its number, from 1, or its heading
    name: str | None = None
    type: ColumnType | None = None
    convention: Convention = Convention()
    negate: bool = False


class ColumnLines(Struct, frozen=True, forbid_unknown_fields=True):
    """The lines between the columns of the table that `region` touches, as they lie on its page."""

    region: Region
    lines: tuple[float, ...]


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
    layout: Literal["records", "printed"] | None = None
    column_choices: tuple[ColumnChoice, ...] = ()
    column_lines: tuple[ColumnLines, ...] = ()
    joins: tuple[Region, ...] = ()  # the table that each touches continues the one before it
    partings: tuple[Region, ...] = ()  # a new table starts at the top of each
