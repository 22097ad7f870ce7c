"""The sheets that all of a workbook's imports share: checks, log, and what was set aside."""

from __future__ import annotations

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from crossfoot.sheets.books.book import (
    LONGEST_CELL,
    Book,
    Formula,
    Rect,
    Style,
    Value,
    column_letters,
)
from crossfoot.sheets.books.transaction import Transaction
from crossfoot.sheets.content import formats
from crossfoot.sheets.content.excel_names import sheet_name, writable
from crossfoot.sheets.content.sheet_content import CheckLine
from crossfoot.sheets.painting import areas_of
from crossfoot.sheets.store.hidden_sheet import Import, Report, find_sheet

HEADING_ROW = 3
RESULT_COLORS = {
    "Ties": formats.STATUS_COLORS["tied"],
    "Differs": formats.STATUS_COLORS["differs"],
    "Doubtful": formats.STATUS_COLORS["unchecked"],
}
_WRAPPED, _LEFT = Style(wrap=True), Style(align="left")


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

    def rows(self, book: Book) -> list[list[Value]]:
        """With whatever the user has typed to their right."""
        sheet = find_sheet(book, self.title)
        return self._read(book, sheet)[1] if sheet else []

    def update(
        self,
        changes: Transaction,
        added: Sequence[Sequence[Value]],
        outdated: Callable[[Sequence[Value]], bool] = lambda row: False,
    ) -> tuple[str, int, list[list[Value]]]:
        """Puts `added` under the rows that stay. Gives the sheet, its first row and its rows."""
        book = changes.book
        sheet = find_sheet(book, self.title) or self._create(changes)
        top, old = self._read(book, sheet)
        width = len(old[0]) if old else len(self.columns)
        rows = [row for row in old if not outdated(row)]
        # Rows above the first change are left alone, with any formulas that the user put there.
        same = next((i for i, row in enumerate(old) if outdated(row)), len(old))
        rows += ([*row, *[None] * (width - len(row))] for row in added)
        if block := rows[same:] + [[None] * width] * (len(old) - len(rows)):
            changes.write(sheet, top + same, 1, block)
        if len(rows) > len(old):
            fresh = Rect(top + len(old), 1, top + len(rows) - 1, len(self.columns))
            book.paint(sheet, [fresh], Style(top_aligned=True))
            for column, (_, style) in enumerate(self.columns.values(), 1):
                if style:
                    book.paint(sheet, [Rect(fresh.top, column, fresh.bottom, column)], style)
        return sheet, top, rows

    def _read(self, book: Book, sheet: str) -> tuple[int, list[list[Value]]]:
        used = book.used_area(sheet)
        rows = book.read(sheet, Rect(1, 1, used.bottom, max(used.right, len(self.columns))))
        while rows and all(value is None for value in rows[-1]):
            rows.pop()
        first = next(iter(self.columns))
        heading = next((i for i, row in enumerate(rows, 1) if row[0] == first), HEADING_ROW)
        return heading + 1, rows[heading:]

    def _create(self, changes: Transaction) -> str:
        book = changes.book
        sheet = sheet_name(self.name, book.sheets())
        changes.add_sheet(sheet)
        changes.write(sheet, 1, 1, [[self.title], [self.about]])
        changes.write(sheet, HEADING_ROW, 1, [list(self.columns)])
        book.paint(sheet, [Rect.cell(1, 1)], formats.TITLE)
        book.paint(sheet, [Rect.cell(2, 1)], formats.REMARK)
        book.paint(sheet, [Rect(HEADING_ROW, 1, HEADING_ROW, len(self.columns))], formats.HEADING)
        book.widen(sheet, {i: width for i, (width, _) in enumerate(self.columns.values(), 1)})
        book.present(sheet, HEADING_ROW, landscape=True)
        return sheet


CHECKS = SideSheet(
    "Checks",
    "Crossfoot checks",
    "What was recomputed for each import, and the lines of the PDF that are not in its Table.",
    {
        "Table": (30, None),
        "File": (28, None),
        "Result": (16, None),
        "Subject": (32, _WRAPPED),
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
        "Table": (30, None),
        "File": (36, None),
        "Rows": (9, Style(number_format="#,##0", align="left")),
        "Status": (11, None),
        "SHA-256 of the file": (68, None),
    },
)
SET_ASIDE = SideSheet(
    "Set aside",
    "Set aside by Crossfoot",
    "What you typed that no longer has a place in its Table. Delete these lines when you are done.",
    {
        "Time": (20, None),
        "Table": (30, None),
        "Record": (64, _WRAPPED),
        "Column": (20, _WRAPPED),
        "You typed": (36, Style(wrap=True, align="left")),
        "Why it is here": (38, _WRAPPED),
    },
)


def write_checks(
    changes: Transaction,
    entry: Import,
    findings: Iterable[CheckLine],
    offset_of: Callable[[CheckLine], tuple[int, int] | None],
    former_name: str,
) -> None:
    """Replaces an import's lines. `offset_of` counts from the Table's first cell of data."""
    own = len(CHECKS.columns)
    added: list[list[Value]] = []
    for finding in findings:
        offset = offset_of(finding)
        added.append(
            [
                entry.name,
                entry.reports[finding.report].source.name,
                finding.result,
                *(
                    writable(text)[:LONGEST_CELL] or None
                    for text in (finding.subject, _with_reason(finding))
                ),
                finding.page and float(finding.page),
                offset and _link(entry.name, *offset),
            ]
        )

    def outdated(row: Sequence[Value]) -> bool:
        return row[0] in (entry.name, former_name)

    again = {tuple(row[1 : own - 1]): row for row in reversed(added)}
    lost: list[Aside] = []
    for row in filter(outdated, CHECKS.rows(changes.book)):
        typed = {i: value for i, value in enumerate(row[own:], own + 1) if value is not None}
        if typed and (same := again.pop(tuple(row[1 : own - 1]), None)):
            same += row[own:]
        else:
            check = describe(row[1 : own - 1])
            lost += (
                Aside("The check is gone", check, column_letters(i), v) for i, v in typed.items()
            )
    sheet, top, rows = CHECKS.update(changes, added, outdated)
    cells = defaultdict(list)
    for number, row in enumerate(rows, top):
        cells[RESULT_COLORS.get(str(row[2]), formats.GREY)].append((3, number))
    for color, results in cells.items():
        changes.book.paint(sheet, areas_of(results), Style(color=color, bold=color != formats.GREY))
    set_aside(changes, entry.name, lost)


def log(changes: Transaction, action: str, table: str, reports: Iterable[Report]) -> None:
    rows: list[list[Value]] = [
        [changes.time, action, table, r.source.name, float(r.rows), r.status, r.source.digest]
        for r in reports
    ]
    LOG.update(changes, rows)


def set_aside(changes: Transaction, table: str, lost: Sequence[Aside]) -> str | None:
    """Gives the name of the sheet, if anything went to it."""
    rows: list[list[Value]] = [
        [str(changes.time), table, one.record, one.column, _inert(one.typed), one.why]
        for one in lost
    ]
    return SET_ASIDE.update(changes, rows)[0] if rows else None


def take_back(changes: Transaction, time: str, restored: Iterable[tuple[str, str]]) -> None:
    """Removes the lines that a refresh set aside, now that it is undone and they are back."""
    back = {(time, record, column) for record, column in restored}
    own = len(SET_ASIDE.columns)
    if back and find_sheet(changes.book, SET_ASIDE.title):
        SET_ASIDE.update(
            changes, [], lambda row: (row[0], *row[2:4]) in back and not any(row[own:])
        )


def describe(values: Iterable[Value]) -> str:
    texts = (
        f"{v:.15g}" if isinstance(v, float) else str(_inert(v)) for v in values if v is not None
    )
    return "  |  ".join(texts)[:LONGEST_CELL]


def _with_reason(finding: CheckLine) -> str:
    return finding.detail + (f" Accepted: {finding.reason}" if finding.reason else "")


def _inert(value: Value) -> Value:
    """A value that reads rightly whatever the format of its cell, and computes nothing."""
    if isinstance(value, Formula):
        return value.text
    return str(value) if isinstance(value, (dt.date, dt.time, dt.timedelta)) else value


def _link(table: str, down: int, across: int) -> Formula:
    # Counted from the Table, the link survives a renamed sheet and rows inserted above.
    cell = f"OFFSET({table},{down},{across},1,1)"
    return Formula(f'=HYPERLINK("#"&CELL("address",{cell}),"Show")', "Show")
