"""The sheets that a workbook's imports share: checks, changes, log and what was set aside."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable, Sequence

from msgspec import Struct

from crossfoot.sheets.books.book import LONGEST_CELL, Book, Formula, Rect, Shift, Style, Value
from crossfoot.sheets.books.transaction import Transaction
from crossfoot.sheets.content import formats
from crossfoot.sheets.content.excel_names import sheet_name, writable
from crossfoot.sheets.store.hidden_sheet import find_sheet

HEADING_ROW = 3
BRIDGE = "Bridge"
DIGEST = "SHA-256 of the file"
_WRAPPED, _LEFT = Style(wrap=True), Style(align="left")
_FIGURE = Style(number_format="#,##0.00", align="right")

Line = list[Value]


class Aside(Struct, frozen=True):
    """Something that the user typed, and that has no place in the Table any more."""

    why: str
    record: str
    column: str
    typed: Value


class SideSheet(Struct, frozen=True):
    name: str
    title: str  # in A1, by which the sheet is found again
    about: str
    columns: dict[str, tuple[float, Style | None]]  # each heading's width and style
    first_had: int = 0  # how many columns it had in format 1, if it has more now

    def rows(self, book: Book) -> list[Line]:
        """With whatever the user has typed to their right."""
        return OpenSideSheet(self, book).rows


class OpenSideSheet:
    """A side sheet as it stands, or will once it has something to show."""

    def __init__(self, kind: SideSheet, book: Book) -> None:
        self._kind, self._book = kind, book
        self.sheet = find_sheet(book, kind.title)
        self.top, self.rows = HEADING_ROW + 1, list[Line]()
        self._headed = len(kind.columns)  # fewer on a sheet that an earlier version made
        if self.sheet is None:
            return
        used = book.used_area(self.sheet)
        rows = book.read(self.sheet, Rect(1, 1, used.bottom, max(used.right, len(kind.columns))))
        while all(value is None for value in rows[-1]):
            rows.pop()
        headings = list(kind.columns)
        heading = next((i for i, row in enumerate(rows, 1) if row[0] == headings[0]), HEADING_ROW)
        self.top, self.rows = heading + 1, rows[heading:]
        if kind.first_had and not set(headings[kind.first_had :]) & set(
            *rows[heading - 1 : heading]
        ):
            self._headed, room = kind.first_had, [None] * (len(headings) - kind.first_had)
            self.rows = [[*row[: self._headed], *room, *row[self._headed :]] for row in self.rows]

    def rewrite(self, changes: Transaction, rows: Sequence[Line]) -> None:
        """Rows above the first change are left alone, with any formulas that the user put there."""
        old, columns = self.rows, self._kind.columns
        width = max(map(len, [*old, *rows, columns]))
        old, rows = _padded(old, width), _padded(rows, width)
        if rows == old:
            return
        if (sheet := self.sheet) is None:
            sheet = self.sheet = self._create(changes, rows)
        else:
            self._change(changes, sheet, old, rows)
        if len(rows) > len(old):
            fresh = Rect(self.top + len(old), 1, self.top + len(rows) - 1, len(columns))
            self._book.paint(sheet, [fresh], Style(top_aligned=True))
            for column, (_, style) in enumerate(columns.values(), 1):
                if style:
                    self._book.paint(sheet, [Rect(fresh.top, column, fresh.bottom, column)], style)

    def _create(self, changes: Transaction, rows: Sequence[Line]) -> str:
        book, kind = self._book, self._kind
        sheet = sheet_name(kind.name, book.sheets())
        changes.add_sheet(sheet)
        head: list[Line] = [[kind.title], [kind.about], [*kind.columns]]
        changes.write(sheet, 1, 1, _padded([*head, *rows], len(rows[0])))
        book.paint(sheet, [Rect.cell(1, 1)], formats.TITLE)
        book.paint(sheet, [Rect.cell(2, 1)], formats.REMARK)
        self._paint_headings(sheet, 1)
        book.present(sheet, HEADING_ROW, landscape=True)
        return sheet

    def _change(self, changes: Transaction, sheet: str, old: list[Line], rows: list[Line]) -> None:
        if lacking := list[Value](self._kind.columns)[self._headed :]:
            changes.shift(sheet, Shift([(self._headed + 1, len(lacking))], vertical=False))
            changes.write(sheet, self.top - 1, self._headed + 1, [lacking])
            self._paint_headings(sheet, self._headed + 1)
        pairs = enumerate(zip(old, rows, strict=False))
        same = next((i for i, (one, other) in pairs if one != other), min(len(old), len(rows)))
        blank: list[Line] = [[None] * len(line) for line in old[len(rows) :]]
        changes.write(sheet, self.top + same, 1, [*rows[same:], *blank])

    def _paint_headings(self, sheet: str, first: int) -> None:
        columns = list(enumerate(self._kind.columns.items(), 1))[first - 1 :]
        row = self.top - 1
        self._book.paint(sheet, [Rect(row, first, row, columns[-1][0])], formats.HEADING)
        if figures := [Rect.cell(row, at) for at, (_, (_, style)) in columns if style == _FIGURE]:
            self._book.paint(sheet, figures, Style(align="right"))
        self._book.widen(sheet, {at: width for at, (_, (width, _)) in columns})


def _padded(rows: Sequence[Line], width: int) -> list[Line]:
    return [[*row, *[None] * (width - len(row))] for row in rows]


CHECKS = SideSheet(
    "Checks",
    "Crossfoot checks",
    "What was recomputed for each import, and what of the PDF is not in its Table. "
    "The links count rows, so follow them before you sort.",
    {
        "Table": (42, None),
        "File": (30, None),
        "Result": (16, None),
        "Subject": (42, _WRAPPED),
        "Detail": (80, _WRAPPED),
        "Page": (7, _LEFT),
        "Cell": (9, Style(color="0563C1")),
    },
)
LOG = SideSheet(
    "Import log",
    "Crossfoot log",
    "Every report that was brought into this workbook.",
    {
        "Time": (18, Style(number_format="yyyy-mm-dd hh:mm", align="left")),
        "Action": (10, None),
        "Table": (42, None),
        "File": (30, None),
        "Rows": (9, Style(number_format="#,##0", align="left")),
        "Status": (11, None),
        DIGEST: (18, None),
        "Period": (30, None),
        "Fields": (42, _WRAPPED),
        "Total": (18, _FIGURE),
        "Note": (64, Style(wrap=True, indent=1)),
    },
    first_had=7,
)
CHANGES = SideSheet(
    "Changes",
    "Crossfoot changes",
    "What the last refresh of each Table added, removed and altered. "
    "What you delete from a Table stays here until its next refresh.",
    {
        "Table": (42, None),
        "Change": (10, None),
        "Record": (64, None),
        "Column": (30, None),
        "Old": (18, _FIGURE),
        "New": (18, _FIGURE),
        "Difference": (18, _FIGURE),
    },
)
SET_ASIDE = SideSheet(
    "Set aside",
    "Set aside by Crossfoot",
    "What you typed that no longer has a place in its Table. Delete these lines when you are done.",
    {
        "Time": (20, None),
        "Table": (42, None),
        "Record": (64, _WRAPPED),
        "Column": (20, _WRAPPED),
        "You typed": (36, Style(wrap=True, align="left")),
        "Why it is here": (38, _WRAPPED),
    },
)


def log_left_out(changes: Transaction, table: str, files: Iterable[tuple[str, str]]) -> None:
    """Puts on record the name of each file that was not added, and why."""
    log = OpenSideSheet(LOG, changes.book)
    lines: list[Line] = [
        [changes.time, "left out", table, writable(name), *[None] * 6, writable(why)[:LONGEST_CELL]]
        for name, why in files
    ]
    log.rewrite(changes, [*log.rows, *lines])


def describe(values: Iterable[Value]) -> str:
    texts = (
        f"{v:.15g}" if isinstance(v, float) else str(inert(v)) for v in values if v is not None
    )
    return "  |  ".join(texts)[:LONGEST_CELL]


def inert(value: Value) -> Value:
    """A value that reads rightly whatever the format of its cell, and computes nothing."""
    if isinstance(value, Formula):
        return value.text
    return str(value) if isinstance(value, (dt.date, dt.time, dt.timedelta)) else value
