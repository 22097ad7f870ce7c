"""Writes the window's tables into the open workbook or a file, asking before anything is lost."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from crossfoot.errors import CancelledError, CrossfootError
from crossfoot.export.csv_file import write_csv
from crossfoot.sheets.books.book import Book, Spot
from crossfoot.sheets.books.file_book import FileBook
from crossfoot.sheets.first_import import import_tables, would_overwrite
from crossfoot.sheets.store.hidden_sheet import Source
from crossfoot_addin.commands.connecting import connect
from crossfoot_addin.excel.live_book import LiveBook
from crossfoot_addin.verbs import Target
from crossfoot_addin.window.common import dialogs, memory
from crossfoot_addin.window.common.dialogs import CANCEL
from crossfoot_addin.window.common.failures import explain
from crossfoot_addin.window.common.look import counted
from crossfoot_addin.window.state.result import Entry

WORKBOOK = {".xlsx": "Excel workbook"}
AS_NEW_WORKBOOK = "Open as a new workbook…"
CSV = {".csv": "CSV file"}


def into_excel(target: Target, pdf: Path, entries: Sequence[Entry], *, at_selection: bool) -> None:
    try:
        book = connect(target, or_new=True)
        at, overwrite = _selection(book, entries) if at_selection else (None, False)
        dialogs.wait_for_workbook(
            "Writing the table", lambda: _import(book, pdf, entries, at, overwrite=overwrite)
        )
    except CancelledError:
        raise
    except Exception as error:
        _offer_new_workbook(error, pdf, entries)
    else:
        if book.notices:
            dialogs.tell("The table is in place", *book.notices)


def into_file(pdf: Path, entries: Sequence[Entry]) -> None:
    _tell_saved(_save(pdf, entries, WORKBOOK | CSV if len(entries) == 1 else WORKBOOK), entries)


def _offer_new_workbook(error: Exception, pdf: Path, entries: Sequence[Entry]) -> None:
    offer = "Crossfoot can save the table as a workbook of its own instead, and open that."
    dialogs.ask("That did not work", [explain(error), offer], [AS_NEW_WORKBOOK, CANCEL])
    path = _save(pdf, entries, WORKBOOK)
    # As a double click would, since our own link to Excel may be what failed.
    if not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
        _tell_saved(path, entries)


def _save(pdf: Path, entries: Sequence[Entry], kinds: dict[str, str]) -> Path:
    path = dialogs.choose_new_file("Save the table", pdf.with_suffix(".xlsx"), kinds)
    is_csv, exists = path.suffix.lower() in CSV, path.exists()
    if exists and is_csv:
        dialogs.ask(f"Replace {path.name}?", ["What it holds now is lost."], [CANCEL, "Replace"])
    elif exists:
        advice = f"It gains {counted(len(entries), 'sheet')}, and keeps all that it holds now."
        dialogs.ask(f"Add to {path.name}?", [advice], ["Add", CANCEL])

    def save() -> None:
        if is_csv:
            write_csv(entries[0].table, path, entries[0].recipe.layout)
        else:
            book = FileBook(path) if exists else FileBook.starting(path)
            _import(book, pdf, entries)
            book.save(path)

    dialogs.wait_for_workbook(f"Saving {path.name}", save)
    return path


def _tell_saved(path: Path, entries: Sequence[Entry]) -> None:
    tables = [(e.table.title or "Untitled", e.table.verdict, e.table.status) for e in entries]
    dialogs.tell(f"Saved {path.name}", *dialogs.verdicts(tables), f"It is in {path.parent}.")


def _selection(book: LiveBook, entries: Sequence[Entry]) -> tuple[Spot, bool]:
    """The selected cell, and whether the user has agreed to overwrite cells from there on."""

    def look() -> tuple[Spot, str | None]:
        at = book.selection()
        if not at:
            raise CrossfootError("No cell is selected; click one in Excel, or choose a new sheet.")
        return at, would_overwrite(book, [(entry.table, entry.recipe) for entry in entries], at)

    with book.one_look():
        at, filled = dialogs.wait_for_workbook("Reading the workbook", look)
    if filled:
        warning = (
            f'The table takes {filled} on the sheet "{at.sheet}", and some of those cells are '
            "filled. Excel's Undo cannot bring them back."
        )
        dialogs.ask("Overwrite these cells?", [warning], [CANCEL, "Overwrite"])
    return at, bool(filled)


def _import(
    book: Book,
    pdf: Path,
    entries: Sequence[Entry],
    at: Spot | None = None,
    *,
    overwrite: bool = False,
) -> None:
    source = Source.of(pdf)
    tables = [(entry.table, entry.recipe) for entry in entries]
    import_tables(book, tables, source, at=at, overwrite=overwrite)
    memory.remember_pdf(source.digest, pdf)
