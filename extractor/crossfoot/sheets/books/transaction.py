"""All or nothing: each change to a workbook is made together with the way back."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from crossfoot.errors import CrossfootError
from crossfoot.sheets.books.book import (
    LAST_COLUMN,
    LAST_ROW,
    Attached,
    Block,
    Book,
    Rect,
    Shift,
    Spot,
    TableInfo,
)


class HalfDoneError(CrossfootError):
    """The changes failed, and so did taking them back."""


class Transaction:
    def __init__(self, book: Book, way_back: ExitStack, notices: list[str]) -> None:
        self.book = book
        self.on_failure = way_back.callback
        self.notices = notices  # the writer's own; complete once the changes have ended
        self.time = dt.datetime.now().replace(microsecond=0)
        self._new_sheets: set[str] = set()

    def add_sheet(self, name: str, *, hidden: bool = False) -> None:
        self.on_failure(self._remove_sheet, name)
        self.book.add_sheet(name, hidden=hidden)
        self._new_sheets.add(name)

    def write(
        self, sheet: str, top: int, left: int, block: Block, over: Block | None = None
    ) -> None:
        """`over` is what the cells hold now, where the caller has read it already."""
        area = Rect.of(top, left, block)
        check_fits(area)
        if sheet not in self._new_sheets:
            self.book.check_writable(sheet, area)
            self.on_failure(self.book.write, sheet, top, left, over or self.book.read(sheet, area))
        self.book.write(sheet, top, left, block)

    def attach(self, spot: Spot, attached: Attached, over: Attached) -> None:
        self.on_failure(self.book.attach, spot, over)
        self.book.attach(spot, attached)

    def shift(self, sheet: str, shift: Shift) -> None:
        self.book.shift(sheet, shift)
        self.on_failure(self.book.shift, sheet, shift.inverse())

    def add_table(self, table: TableInfo) -> None:
        self.on_failure(self.book.remove_table, table)
        self.book.add_table(table)

    def resize_table(self, before: TableInfo, after: TableInfo) -> None:
        if before != after:
            self.on_failure(self.book.resize_table, before)
            self.book.resize_table(after)

    def rename_columns(self, table: TableInfo, names: dict[int, tuple[str, str]]) -> None:
        """`names` holds each sheet column's old and new heading."""
        self.on_failure(self.book.rename_columns, table, {c: old for c, (old, _) in names.items()})
        self.book.rename_columns(table, {column: new for column, (_, new) in names.items()})

    def _remove_sheet(self, name: str) -> None:
        if name in self.book.sheets():
            self.book.remove_sheet(name)


@contextmanager
def changing(book: Book) -> Iterator[Transaction]:
    with book.editing() as notices:
        way_back = ExitStack()
        try:
            yield Transaction(book, way_back, notices)
            book.confirm()
        except BaseException as failure:
            try:
                way_back.close()
            except CrossfootError as error:
                raise HalfDoneError(
                    f"{failure} The changes made so far could not all be taken back, so close "
                    f"{book.name} without saving."
                ) from error
            raise


def check_fits(area: Rect) -> None:
    if area.bottom > LAST_ROW or area.right > LAST_COLUMN:
        raise CrossfootError(
            f"The table does not fit in Excel's {LAST_ROW:,} rows and {LAST_COLUMN:,} columns; "
            "import fewer pages at a time, or save it as CSV."
        )
