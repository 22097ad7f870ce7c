"""What Crossfoot asks of a workbook, whether it is a file or open in Excel.

Rows and columns count from 1.
"""

from __future__ import annotations

import datetime as dt
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import AbstractContextManager
from itertools import accumulate
from typing import Literal, Protocol

from msgspec import Struct

from crossfoot.errors import CrossfootError

LAST_ROW = 1_048_576
LAST_COLUMN = 16_384
LONGEST_CELL = 32_767
TABLE_STYLE = "TableStyleLight1"


class Formula(Struct, frozen=True, gc=False):
    """The only kind of value that a workbook computes. A `str` is always text."""

    text: str  # in English, with its "="
    result: float | str | None = None  # where known, for viewers that do not calculate


Value = str | float | bool | dt.date | dt.time | dt.timedelta | Formula | None
Block = Sequence[Sequence[Value]]


def column_letters(column: int) -> str:
    rest, last = divmod(column - 1, 26)
    return (column_letters(rest) if rest else "") + chr(ord("A") + last)


class Spot(Struct, frozen=True):
    sheet: str
    row: int
    column: int

    def __str__(self) -> str:
        return f"{self.sheet}!{column_letters(self.column)}{self.row}"


class Rect(Struct, frozen=True):
    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def of(cls, top: int, left: int, block: Block) -> Rect:
        return cls(top, left, top + len(block) - 1, left + len(block[0]) - 1)

    @classmethod
    def cell(cls, row: int, column: int) -> Rect:
        return cls(row, column, row, column)

    @property
    def rows(self) -> range:
        return range(self.top, self.bottom + 1)

    @property
    def columns(self) -> range:
        return range(self.left, self.right + 1)

    def meets(self, other: Rect) -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.top <= other.bottom and other.top <= self.bottom

    def __str__(self) -> str:
        first = f"{column_letters(self.left)}{self.top}"
        last = f"{column_letters(self.right)}{self.bottom}"
        return first if first == last else f"{first}:{last}"


class Style(Struct, frozen=True, omit_defaults=True, gc=False):
    """Formatting to apply. None leaves that part of a cell's formatting as it is."""

    number_format: str | None = None
    bold: bool | None = None
    italic: bool | None = None
    size: float | None = None
    color: str | None = None  # "RRGGBB"
    fill: str | None = None  # "RRGGBB", or "" for none
    align: Literal["left", "right"] | None = None
    indent: int | None = None
    wrap: bool | None = None
    top_aligned: bool | None = None
    ruled_above: bool | None = None
    struck: bool | None = None
    underlined: bool | None = None


class Attached(Struct, frozen=True, omit_defaults=True):
    """What hangs on a cell, and would stay there when its value moves."""

    comment: str | None = None
    link: str | None = None  # an address, then "#" and a place in it, if any


def join_link(address: str | None, place: str | None) -> str:
    return (address or "") + (f"#{place}" if place else "")


class TableInfo(Struct, frozen=True):
    name: str
    sheet: str
    area: Rect  # the heading row and the rows, without Excel's own totals row
    has_headings: bool = True
    has_totals: bool = False


class Shift:
    """Rows, or columns, inserted or deleted within a band of the other axis."""

    def __init__(
        self,
        runs: Sequence[tuple[int, int]],
        band: range | None = None,
        *,
        delete: bool = False,
        vertical: bool = True,
    ) -> None:
        self.runs = sorted(runs)  # (start, count), as numbered before the shift
        self.band = band or range(1, (LAST_COLUMN if vertical else LAST_ROW) + 1)
        self.whole = band is None
        self.delete = delete
        self.vertical = vertical
        self._starts = [start for start, _ in self.runs]
        self._totals = [0, *accumulate(count for _, count in self.runs)]

    def moved(self, first: int, last: int) -> tuple[int, int] | None:
        """Where a stretch of rows or columns ends up; None if all of it is deleted."""
        if self.delete:
            first, last = first - self._deleted_to(first - 1), last - self._deleted_to(last)
            return (first, last) if first <= last else None
        limit = LAST_ROW if self.vertical else LAST_COLUMN
        first, last = (
            min(end + self._totals[bisect_right(self._starts, end)], limit) for end in (first, last)
        )
        return first, last

    def moved_area(self, area: Rect) -> Rect | None:
        """As in Excel, an area that reaches outside the band stays as it is."""
        along, across = (area.rows, area.columns) if self.vertical else (area.columns, area.rows)
        if across[0] not in self.band or across[-1] not in self.band:
            return area
        ends = self.moved(along[0], along[-1])
        if ends is None:
            return None
        if self.vertical:
            return Rect(ends[0], area.left, ends[1], area.right)
        return Rect(area.top, ends[0], area.bottom, ends[1])

    def inverse(self) -> Shift:
        sign = -1 if self.delete else 1
        runs = [(at + sign * self._totals[i], count) for i, (at, count) in enumerate(self.runs)]
        band = None if self.whole else self.band
        return Shift(runs, band, delete=not self.delete, vertical=self.vertical)

    def _deleted_to(self, position: int) -> int:
        passed = bisect_right(self._starts, position)
        if not passed:
            return 0
        start, count = self.runs[passed - 1]
        return self._totals[passed - 1] + min(count, position - start + 1)


def protected_sheet(sheet: str) -> CrossfootError:
    return CrossfootError(
        f'The sheet "{sheet}" is protected; choose Review > Unprotect Sheet first.'
    )


def protected_workbook(name: str) -> CrossfootError:
    return CrossfootError(
        f"{name} is protected against new sheets; turn off Review > Protect Workbook first."
    )


class Book(Protocol):
    """A writer only carries out what it is told. It fails with a CrossfootError."""

    @property
    def name(self) -> str: ...

    def editing(self) -> AbstractContextManager[list[str]]:
        """Surrounds every change, and collects sentences for the user as it ends."""

    def confirm(self) -> None:
        """Reads back what was written since the editing began, and fails unless it is so."""

    def sheets(self) -> list[str]: ...

    def names(self) -> list[str]:
        """The defined names, which a Table may not share."""

    def definitions(self) -> dict[str, str]:
        """The formula of each defined name, in English and with its "="."""

    def define(self, name: str, formula: str) -> None:
        """Gives a name that exists another formula."""

    def tables(self, sheet: str | None = None) -> list[TableInfo]: ...

    def used_area(self, sheet: str) -> Rect: ...

    def read(self, sheet: str, area: Rect) -> list[list[Value]]: ...

    def formulas(self, sheet: str) -> dict[Spot, str]: ...

    def attachments(self, sheet: str) -> dict[Spot, Attached]: ...

    def number_format(self, spot: Spot) -> str: ...

    def looks(self, sheet: str, area: Rect) -> dict[tuple[int, int], Style]:
        """The fill and the font of each cell that is not plain, by row and column."""

    def hidden_rows(self, sheet: str, rows: range) -> set[int]:
        """Those hidden by hand or by an outline, and not by a filter."""

    def hide_rows(self, sheet: str, rows: Sequence[range], *, hidden: bool) -> None: ...

    def outline(self, sheet: str, levels: dict[int, int]) -> None:
        """By row. Level 0 is in no group."""

    def add_sheet(self, name: str, *, hidden: bool = False) -> None: ...

    def remove_sheet(self, name: str) -> None: ...

    def has_merged_cells(self, sheet: str) -> bool: ...

    def check_writable(self, sheet: str, area: Rect) -> None: ...

    def write(self, sheet: str, top: int, left: int, block: Block) -> None: ...

    def paint(self, sheet: str, areas: Sequence[Rect], style: Style) -> None: ...

    def attach(self, spot: Spot, attached: Attached) -> None:
        """In place of what the cell has. Its value stays."""

    def widen(self, sheet: str, widths: dict[int, float]) -> None:
        """Makes each column at least so many characters wide, unless it is hidden."""

    def present(self, sheet: str, heading_row: int, *, landscape: bool) -> None:
        """Freezes the headings, and sets the sheet up for printing."""

    def shift(self, sheet: str, shift: Shift) -> None:
        """References follow the cells, and a Table grows or shrinks around them."""

    def add_table(self, table: TableInfo) -> None:
        """Makes a Table of cells that are already written."""

    def remove_table(self, table: TableInfo) -> None:
        """If it is there."""

    def resize_table(self, table: TableInfo) -> None:
        """Lays the Table of that name over `table.area`, from the same top left cell."""

    def rename_columns(self, table: TableInfo, headings: dict[int, str]) -> None:
        """By sheet column. Formulas that name the columns follow."""

    def update_dependents(self, table: TableInfo) -> None:
        """Brings what is built on a Table, such as pivot tables, up to date with its rows."""

    def add_picture(self, spot: Spot, png: bytes, width: float) -> None: ...

    def show(self, spot: Spot) -> None: ...
