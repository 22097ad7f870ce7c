"""The imports that a workbook holds."""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from crossfoot.choices import fold, listed
from crossfoot.errors import CrossfootError
from crossfoot.model import Box
from crossfoot.sheets.books.book import Book, Rect, Spot
from crossfoot.sheets.content.margins import HEAD_LINES
from crossfoot.sheets.import_on_sheet import survey
from crossfoot.sheets.side_sheets import LOG
from crossfoot.sheets.store.hidden_sheet import Import, Source
from crossfoot.sheets.store.workbook_store import Store


class PdfPlace(Struct, frozen=True):
    source: Source
    page: int
    box: Box | None


class LogEntry(Struct, frozen=True):
    time: dt.date
    action: str
    table: str
    file: str
    rows: int
    status: str
    digest: str


def open_store(book: Book) -> Store:
    return Store(book)


def list_imports(book: Book) -> list[Import]:
    store = Store(book)
    return [store.entry(name) for name in store.names()]


def import_at(book: Book, spot: Spot, imports: Sequence[Import]) -> Import | None:
    """The import that the cell belongs to, or else the only one on its sheet or in the workbook."""
    areas = {table.name: table.area for table in book.tables()}
    on_sheet = [entry for entry in imports if entry.sheet == spot.sheet]
    around = [
        entry
        for entry in on_sheet
        if areas[entry.name].meets(Rect(spot.row, spot.column, spot.row + HEAD_LINES, spot.column))
    ]
    return next((found[0] for found in (around, on_sheet, imports) if len(found) == 1), None)


def find_import(book: Book, name: str | None) -> Import:
    """By the name of its Table or sheet; with no name, the only one."""
    imports = list_imports(book)
    if not imports:
        raise CrossfootError(f"{book.name} holds no Table imported by Crossfoot; import one first.")
    found = imports
    if name is not None:
        found = [entry for entry in imports if fold(entry.name) == fold(name)]
        found = found or [entry for entry in imports if fold(entry.sheet) == fold(name)]
    if len(found) == 1:
        return found[0]
    fault = "several imports" if found else f'no import named "{name}"'
    names = listed([entry.name for entry in found or imports])
    raise CrossfootError(f"{book.name} holds {fault}; name one of {names}.")


def same_report(imports: Sequence[Import], one: Import) -> list[Import]:
    return [entry for entry in imports if entry.sources[-1].digest == one.sources[-1].digest]


def place_in_pdf(book: Book, spot: Spot) -> PdfPlace:
    entry = import_at(book, spot, list_imports(book))
    if entry and entry.sheet == spot.sheet:
        standing = survey(book, entry, Store(book).content(entry.name))
        line = standing.line_at(spot.row)
        if line and line.page:
            edges = line.edges
            sides = [side for side in edges[2:] if side]
            if spot.column in standing.columns:
                field = standing.columns.index(spot.column)
                for report in entry.reports[1:]:
                    if report.source.digest == entry.fields[field].period_of:
                        return PdfPlace(report.source, report.pages[0], None)
                sides = [side for side in edges[2 + 2 * field : 4 + 2 * field] if side] or sides
            box = Box(min(sides), edges[0], max(sides), edges[1]) if sides else None
            return PdfPlace(entry.reports[line.report].source, line.page, box)
    raise CrossfootError("This cell did not come from a PDF; select a cell in an imported row.")


def read_log(book: Book) -> list[LogEntry]:
    return [
        LogEntry(time, str(action), str(table), str(file), int(rows), str(status), str(digest))
        for time, action, table, file, rows, status, digest, *_ in LOG.rows(book)
        if isinstance(time, dt.date) and isinstance(rows, float)
    ]


def newest_pdf(book: Book, folder: Path) -> Path | None:
    """The newest PDF in the folder that this workbook has not had yet."""
    had = {entry.digest for entry in read_log(book)}
    try:
        pdfs = sorted(pdfs_in(folder), key=lambda pdf: pdf.stat().st_mtime, reverse=True)
        return next((pdf for pdf in pdfs if Source.of(pdf).digest not in had), None)
    except (OSError, CrossfootError):
        return None  # only a suggestion: the chooser opens without one


def pdfs_in(folder: Path) -> list[Path]:
    # Names that start with a dot are other programs' litter, such as macOS's "._march.pdf".
    return sorted(path for path in folder.glob("[!.]*.[pP][dD][fF]") if path.is_file())
