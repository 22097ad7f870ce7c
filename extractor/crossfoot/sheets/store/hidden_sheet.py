"""What a workbook remembers of its imports, on a hidden sheet. See docs/stored-format.md."""

from __future__ import annotations

import base64
import datetime as dt
import hashlib
import zlib
from collections import defaultdict
from decimal import Decimal
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from crossfoot.errors import CrossfootError
from crossfoot.model import Status, Table
from crossfoot.recipe import Recipe, validated
from crossfoot.sheets.books.book import Attached, Book, Rect, Spot, Value
from crossfoot.sheets.books.transaction import Transaction
from crossfoot.sheets.content.excel_names import sheet_name, writable
from crossfoot.sheets.content.sheet_content import Content, Field, Layout
from crossfoot.sheets.store import packing

VERSION = 1
MARKER = "Crossfoot recipes"
NOTICE = "Refresh and Undo read this sheet. It holds a copy of the imported rows. Do not edit it."
CHUNK = 8_000  # characters; older Excels refuse longer texts in a block of cells
MOST_UNPACKED = 1 << 30  # bytes

_T = TypeVar("_T")
_Count = Annotated[int, msgspec.Meta(ge=0)]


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

    @classmethod
    def of(cls, table: Table, source: Source) -> Report:
        texts = "\x1f".join(cell.text for row in table.rows for cell in row.cells)
        printed = f"{table.title}{table.period}{texts}".encode(errors="replace")
        dated = next((i for i, c in enumerate(table.columns) if c.type == "date"), 0)
        days = [day for row in table.rows if isinstance(day := row.cells[dated].value, dt.date)]
        return cls(
            source,
            hashlib.sha256(printed).hexdigest(),
            table.status,
            writable(table.verdict),
            sum(row.kind == "data" for row in table.rows),
            table.pages,
            table.period or ((min(days), max(days)) if days else None),
            table.opening,
            table.closing,
        )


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
    fills: dict[int, str] = {}  # likewise; those that are the record's and not the column's


class Earlier(Struct):
    """An import as it stood before the last refresh."""

    entry: Import
    content: Content
    rows: list[Typed]
    broken: list[tuple[Spot, str]]  # formulas that pointed at rows which then went
    time: str  # as written on the lines that were set aside
    aside: list[tuple[str, str]]  # the record and the column of each that undoing puts back
    reach: tuple[int, int]  # the columns left and right of the Table that held notes


class Store:
    """The hidden sheet: a heading row, then rows of (kind, name, a piece of the text)."""

    def __init__(self, book: Book) -> None:
        self.sheet = find_sheet(book, MARKER)
        self._texts: dict[tuple[str, str], str] = {}
        self._former_names: dict[str, str] = {}
        self._height = 0
        if self.sheet is None:
            return
        self._height = book.used_area(self.sheet).bottom
        heading, *rows = book.read(self.sheet, Rect(1, 1, self._height, 3))
        if not isinstance(heading[1], float):
            raise _damaged("its version is missing")
        if heading[1] > VERSION:
            raise CrossfootError(
                f"{book.name} was saved by a newer version of Crossfoot; update Crossfoot."
            )
        pieces = defaultdict(list)
        for kind, name, text in rows:
            if kind:
                pieces[str(kind), str(name)].append(str(text))
        self._texts = {key: "".join(texts) for key, texts in pieces.items()}

    def names(self, kind: str = "import") -> list[str]:
        return [name for stored, name in self._texts if stored == kind]

    def entry(self, name: str) -> Import:
        return _checked(_decode(self._texts["import", name].encode(), Import))

    def content(self, name: str) -> Content:
        stored = _decode(self._unpacked("cells", name), packing.StoredContent)
        entry = self.entry(name)
        try:
            return packing.unpack_content(stored, entry.fields, len(entry.reports))
        except ValueError as error:
            raise _damaged(str(error)) from error

    def earlier(self, name: str) -> Earlier:
        stored = _decode(self._unpacked("undo", name), _StoredEarlier)
        try:
            content = packing.unpack_content(
                stored.content, stored.entry.fields, len(stored.entry.reports)
            )
            rows = [
                Typed(
                    row.line,
                    packing.unpack_map(row.over),
                    packing.unpack_map(row.beside),
                    row.attached,
                    row.fills,
                )
                for row in stored.rows
            ]
            if not all(0 <= (row.line or 0) < len(content.lines) for row in rows):
                raise ValueError("a row is missing")
        except ValueError as error:
            raise _damaged(str(error)) from error
        return Earlier(
            _checked(stored.entry),
            content,
            rows,
            stored.broken,
            stored.time,
            stored.aside,
            stored.reach,
        )

    def put(self, entry: Import, content: Content) -> None:
        self._texts["import", entry.name] = msgspec.json.encode(replace(entry, sheet="")).decode()
        self._texts["cells", entry.name] = _packed(packing.pack_content(content))

    def put_earlier(self, name: str, earlier: Earlier) -> None:
        rows = [
            _StoredTyped(
                row.line,
                packing.pack_map(row.over),
                packing.pack_map(row.beside),
                row.attached,
                row.fills,
            )
            for row in earlier.rows
        ]
        entry, content = replace(earlier.entry, sheet=""), packing.pack_content(earlier.content)
        stored = _StoredEarlier(
            entry, content, rows, earlier.broken, earlier.time, earlier.aside, earlier.reach
        )
        self._texts["undo", name] = _packed(stored)

    def forget(self, *, name: str | None = None, kind: str | None = None) -> None:
        self._texts = {k: text for k, text in self._texts.items() if kind != k[0] and name != k[1]}

    def rename(self, old: str, new: str) -> None:
        entry, self._former_names[new] = replace(self.entry(old), name=new), old
        self._texts = {(k, new if n == old else n): text for (k, n), text in self._texts.items()}
        self._texts["import", new] = msgspec.json.encode(entry).decode()

    def former_name(self, name: str) -> str:
        return self._former_names.get(name, name)

    def save(self, changes: Transaction) -> None:
        if self.sheet is None:
            self.sheet = sheet_name("Crossfoot", changes.book.sheets())
            changes.add_sheet(self.sheet, hidden=True)
        rows: list[list[Value]] = [[MARKER, float(VERSION), NOTICE]]
        for (kind, name), text in self._texts.items():
            rows += ([kind, name, text[at : at + CHUNK]] for at in range(0, len(text), CHUNK))
        changes.write(self.sheet, 1, 1, rows + [[None] * 3] * (self._height - len(rows)))

    def _unpacked(self, kind: str, name: str) -> bytes:
        try:
            packed = base64.b64decode(self._texts.get((kind, name), ""))
            return zlib.decompressobj().decompress(packed, MOST_UNPACKED)
        except (ValueError, zlib.error) as error:
            raise _damaged(f'the rows of "{name}" cannot be unpacked') from error


def find_sheet(book: Book, title: str) -> str | None:
    """Our own sheets are known by their first cell, so that the user may rename them."""
    first = Rect.cell(1, 1)
    return next((s for s in reversed(book.sheets()) if book.read(s, first) == [[title]]), None)


class _StoredTyped(Struct, omit_defaults=True):
    line: int | None
    over: dict[int, packing.StoredValue] = {}
    beside: dict[str, packing.StoredValue] = {}
    attached: dict[int, Attached] = {}
    fills: dict[int, Annotated[str, msgspec.Meta(pattern=r"^[0-9A-F]{6}\Z")]] = {}


class _StoredEarlier(Struct):
    entry: Import
    content: packing.StoredContent
    rows: list[_StoredTyped]
    broken: list[tuple[Spot, str]]
    time: str
    aside: list[tuple[str, str]]
    reach: tuple[_Count, _Count] = (0, 0)


def _packed(stored: Struct) -> str:
    return base64.b64encode(zlib.compress(msgspec.json.encode(stored), 1)).decode()


def _decode(data: bytes, kind: type[_T]) -> _T:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        raise _damaged(str(error).replace("`", '"').replace("$.", "")) from error


def _checked(entry: Import) -> Import:
    if not entry.fields or not entry.reports:
        raise _damaged(f'"{entry.name}" has no columns or no source')
    return replace(entry, recipe=validated(entry.recipe))


def _damaged(cause: str) -> CrossfootError:
    return CrossfootError(
        f"The recipes stored in this workbook are damaged ({cause}); use an earlier copy of it, "
        'or unhide and delete the sheet "Crossfoot" and import the PDF again.'
    )
