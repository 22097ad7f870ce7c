"""What a workbook remembers of its imports, on a hidden sheet. See docs/stored-format.md."""

from __future__ import annotations

import datetime as dt
import hashlib
from collections import defaultdict
from decimal import Decimal
from pathlib import Path

from msgspec import Struct

from crossfoot.errors import CrossfootError
from crossfoot.model import Status, Table
from crossfoot.recipe import Recipe
from crossfoot.sheets.books.book import Attached, Book, Rect, Spot, Style, Value
from crossfoot.sheets.books.transaction import Transaction
from crossfoot.sheets.content import report_facts
from crossfoot.sheets.content.excel_names import sheet_name, writable
from crossfoot.sheets.content.sheet_content import Content, Field, Layout

VERSION = 2
MARKER = "Crossfoot recipes"
NOTICE = "Refresh reads this sheet. It holds your choices, and none of the rows. Do not edit it."
CHUNK = 8_000  # characters; older Excels refuse longer texts in a block of cells
SHORT_FINGERPRINT = 4  # hexadecimal digits


class Source(Struct, frozen=True):
    """A PDF's name and the SHA-256 of its bytes. A workbook never learns where the file is."""

    name: str
    digest: str

    @classmethod
    def of(cls, pdf: Path) -> Source:
        try:
            with pdf.open("rb") as file:
                return cls(writable(pdf.name), hashlib.file_digest(file, "sha256").hexdigest())
        except OSError as error:
            raise CrossfootError(f"{pdf.name} cannot be read: {error.strerror}.") from error


class Report(Struct, frozen=True, omit_defaults=True):
    """One PDF's share of an import."""

    source: Source
    fingerprint: str  # of the printed cells, so that a second download is known again
    status: Status
    verdict: str
    rows: int
    pages: list[int]
    period: tuple[dt.date, dt.date] | None = None  # as stated, or else as the rows are dated
    opening: Decimal | None = None
    closing: Decimal | None = None
    stated: dict[str, str] = {}  # its account, number, date, currency and party, by meaning
    total: Decimal | None = None
    sign_off: str = ""  # who reviewed it, and why its differences were accepted

    @classmethod
    def of(cls, table: Table, source: Source) -> Report:
        return cls(
            source,
            report_facts.fingerprint(table),
            table.status,
            writable(table.verdict),
            sum(row.kind == "data" for row in table.rows),
            table.pages,
            report_facts.period_of(table, source.name),
            table.opening,
            table.closing,
            report_facts.stated(table),
            report_facts.total_of(table),
            " ".join(filter(None, map(writable, (table.review, *_acceptances(table))))),
        )

    def shortened(self, fingerprint: str) -> str:
        """As a workbook keeps it: too short to test guesses by, and so with the rows and period."""
        days = "/".join(map(str, self.period or ()))
        return f"{fingerprint[:SHORT_FINGERPRINT]} {self.rows} {days}"

    def prints_the_same(self, other: Report) -> bool:
        short = {report.shortened(report.fingerprint) for report in (self, other)}
        either_short = self.fingerprint in short or other.fingerprint in short
        return len(short) == 1 if either_short else self.fingerprint == other.fingerprint


def _acceptances(table: Table) -> list[str]:
    reasons = dict.fromkeys(check.accepted.rstrip(".") for check in table.checks if check.accepted)
    return [f"Difference accepted: {reason}." for reason in reasons]


class Import(Struct, frozen=True, omit_defaults=True):
    name: str  # the Excel Table's
    recipe: Recipe
    layout: Layout
    fields: list[Field]
    reports: list[Report]
    title: str | None = None
    units: str | None = None
    labels: list[str] = []  # of a statement's first lines, which tell it from its neighbours
    template: bool = False  # formulas rely on its headings, so they never change
    sample: bool = False  # it still holds a template's invented rows
    sheet: str = ""  # looked up, not stored

    @property
    def headings(self) -> list[str]:
        return [field.heading for field in self.fields if field.role == "printed"]

    @property
    def sources(self) -> list[Source]:
        return [report.source for report in self.reports]

    @property
    def rows(self) -> int:
        return sum(report.rows for report in self.reports)

    @property
    def status(self) -> Status:
        worst_first: tuple[Status, ...] = ("differs", "unchecked", "tied")
        return min((report.status for report in self.reports), key=worst_first.index)

    @property
    def verdict(self) -> str:
        if len(self.reports) == 1:
            return self.reports[0].verdict
        count = f"{self.rows:,} rows from {len(self.reports)} reports."
        if self.status == "tied":
            return f"{count} Each ties to its printed figures."
        first, *others = (report for report in self.reports if report.status == self.status)
        more = f" (and {len(others)} more)" if others else ""
        return f"{count} {first.source.name}{more}: {first.verdict}"


class Typed(Struct, omit_defaults=True):
    """A row of the Table, and what the user has put in it."""

    line: int | None  # which of the content's lines it shows; None if the user added it
    over: dict[int, Value] = {}  # typed over the import's own cells, by field
    beside: dict[str, Value] = {}  # in the user's columns, by heading
    attached: dict[int, Attached] = {}  # by column, counted from the Table's first
    looks: dict[int, Style] = {}  # likewise; the formats that are the record's, not the column's
    hidden: bool = False


class Earlier(Struct):
    """An import as it stood before a refresh."""

    entry: Import
    content: Content
    rows: list[Typed]
    broken: list[tuple[Spot, str]]  # formulas that pointed at rows which then went
    time: str  # as written on the lines that were set aside
    aside: list[tuple[str, str]]  # the record and the column of each that undoing puts back
    reach: tuple[int, int]  # the columns left and right of the Table that held notes


class HiddenSheet:
    """A heading row, then rows of (kind, name, a piece of the record's text)."""

    def __init__(self, book: Book) -> None:
        self.version: float = VERSION
        self.texts: dict[tuple[str, str], str] = {}
        self._sheet, self._height = find_sheet(book, MARKER), 0
        if self._sheet is None:
            return
        self._height = book.used_area(self._sheet).bottom
        heading, *rows = book.read(self._sheet, Rect(1, 1, self._height, 3))
        if not isinstance(heading[1], float):
            raise damaged("its version is missing")
        if heading[1] > VERSION:
            raise CrossfootError(
                f"{book.name} was saved by a newer version of Crossfoot; update Crossfoot."
            )
        pieces = defaultdict(list)
        for kind, name, text in rows:
            if kind:
                pieces[str(kind), str(name)].append(str(text))
        self.version = heading[1]
        self.texts = {key: "".join(texts) for key, texts in pieces.items()}

    def save(self, changes: Transaction) -> None:
        if self._sheet is None:
            self._sheet = sheet_name("Crossfoot", changes.book.sheets())
            changes.add_sheet(self._sheet, hidden=True)
        rows: list[list[Value]] = [[MARKER, float(VERSION), NOTICE]]
        for (kind, name), text in self.texts.items():
            rows += ([kind, name, text[at : at + CHUNK]] for at in range(0, len(text), CHUNK))
        changes.write(self._sheet, 1, 1, rows + [[None] * 3] * (self._height - len(rows)))


def find_sheet(book: Book, title: str) -> str | None:
    """Our own sheets are known by their first cell, so that the user may rename them."""
    first = Rect.cell(1, 1)
    return next((s for s in reversed(book.sheets()) if book.read(s, first) == [[title]]), None)


def damaged(cause: str) -> CrossfootError:
    return CrossfootError(
        f"The recipes stored in this workbook are damaged ({cause}); use an earlier copy of it, "
        'or unhide and delete the sheet "Crossfoot" and import the PDF again.'
    )
