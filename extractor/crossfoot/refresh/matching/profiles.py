"""The evidence by which a column is known: its heading, type, place and values."""

from __future__ import annotations

import datetime as dt
from collections.abc import Hashable, Mapping, Sequence
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from crossfoot.choices import fold
from crossfoot.model import ColumnType, Table
from crossfoot.sheets.books.book import Book, Value
from crossfoot.sheets.store.hidden_sheet import Import
from crossfoot.values import vocabulary
from crossfoot.values.heading_periods import HeadingWording, wording_of

SAMPLE_ROWS = 300
FEWEST_TELLING = 3  # distinct values; fewer may agree by chance
FEWEST_SIGNED = 8
USUAL_SIGN = 0.9

Held = Mapping[str, Sequence[Value]]  # the first cells of a Table's columns, by heading


class Profile(Struct, frozen=True):
    name: str  # as printed; may be blank
    type: ColumnType | None
    index: int  # its place among the report's columns; -1 if that is not known
    cells: Sequence[object] | None = None  # the first ones; None if they are not at hand
    # The rest is said only of the last report's columns.
    aliases: tuple[str, ...] = ()
    present: bool = True  # the last report had it
    rank: tuple[int, int] | None = None  # `Origin.rank` and `Origin.alike`

    @property
    def wording(self) -> HeadingWording:
        return wording_of(self.name)

    @property
    def is_blank(self) -> bool:
        return not self.wording.words and not self.wording.grain

    @property
    def holds_figures(self) -> bool:
        is_code = vocabulary.heading(self.name) is vocabulary.ColumnMeaning.CODE
        return self.type == "number" and not is_code

    @property
    def filled(self) -> float:
        return sum(cell is not None for cell in self.cells) / len(self.cells) if self.cells else 1

    @property
    def sign(self) -> int:
        """That of nearly all its figures, or 0."""
        figures = [cell for cell in self.cells or () if isinstance(cell, (float, Decimal)) and cell]
        if len(figures) < FEWEST_SIGNED:
            return 0
        positive = sum(figure > 0 for figure in figures) / len(figures)
        return (positive >= USUAL_SIGN) - (1 - positive >= USUAL_SIGN)

    def share_in(self, other: Profile) -> float:
        """How many of its distinct values the other holds too."""
        own = self._values()
        return len(own & other._values()) / len(own) if len(own) >= FEWEST_TELLING else 0

    def _values(self) -> set[Hashable]:
        return {_comparable(cell) for cell in self.cells or () if cell}


def profiles_of(table: Table, names: Sequence[str]) -> list[Profile]:
    rows = [row.cells for row in table.rows[:SAMPLE_ROWS]]
    return [
        Profile(name, column.type, index, [cells[index].value for cells in rows])
        for index, (name, column) in enumerate(zip(names, table.columns, strict=True))
    ]


def held_values(book: Book, entry: Import) -> Held:
    """A column that the user has deleted holds nothing; one that may be renamed is not listed."""
    table = next((table for table in book.tables() if table.name == entry.name), None)
    if table is None or entry.sample or not table.has_headings:
        return {}
    area = replace(table.area, bottom=min(table.area.bottom, table.area.top + SAMPLE_ROWS))
    held = {
        str(heading): cells for heading, *cells in zip(*book.read(table.sheet, area), strict=True)
    }
    headings = {field.heading for field in entry.fields}
    return {heading: [] for heading in headings if held.keys() <= headings} | held


def _comparable(value: object) -> Hashable:
    if isinstance(value, (float, Decimal)):
        return float(value)
    return value if isinstance(value, dt.date) else fold(str(value))
