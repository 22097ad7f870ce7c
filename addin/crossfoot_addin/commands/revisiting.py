"""Edit import and Show in PDF: both go back to the PDF that a table came from."""

from __future__ import annotations

from pathlib import Path

from crossfoot.errors import CrossfootError
from crossfoot.refresh.replacing import check_editable, replace_import
from crossfoot.refresh.replay import replayed
from crossfoot.sheets.catalog import PdfPlace, place_in_pdf
from crossfoot.sheets.store.hidden_sheet import Source
from crossfoot_addin.commands.chosen_imports import chosen_imports, tell_outcomes
from crossfoot_addin.excel.live_book import LiveBook
from crossfoot_addin.window.common import dialogs, memory
from crossfoot_addin.window.import_window import ImportWindow
from crossfoot_addin.window.state.draft import draft_of
from crossfoot_addin.window.state.result import Entry
from crossfoot_addin.window.state.session import open_document
from crossfoot_addin.window.viewers import PlaceWindow


def edit_import(book: LiveBook) -> None:
    with book.one_look():
        (one,) = chosen_imports(book)
    check_editable(one)
    (source,) = one.sources
    pdf = _locate(source)

    def apply(_: Path, entries: list[Entry]) -> None:
        (entry,) = entries
        outcome = dialogs.wait_for_workbook(
            f"Changing {one.name}",
            lambda: replace_import(book, one, entry.table, entry.recipe, source),
        )
        tell_outcomes(f"Changed {one.name}", [outcome])

    with open_document(pdf) as document:
        recipe, table = dialogs.wait_for(
            f"Reading {pdf.name}", lambda progress: replayed(one, document, source, progress)
        )
        window = ImportWindow(apply)
        window.show_document(pdf, document, draft_of(recipe, table))
        dialogs.run(window)


def show_in_pdf(book: LiveBook) -> None:
    def look() -> PdfPlace:
        spot = book.selection()
        if not spot:
            raise CrossfootError("Select a cell of an imported table, and click again.")
        return place_in_pdf(book, spot)

    with book.one_look():
        place = dialogs.wait_for_workbook("Reading the workbook", look)
    with open_document(_locate(place.source)) as document:
        dialogs.run(PlaceWindow(document, place.page, place.box))


def _locate(source: Source) -> Path:
    """A workbook names no path to open: the file is one that the user chose on this computer."""

    def is_it(pdf: Path) -> bool:
        return dialogs.wait_for(
            f"Looking at {pdf.name}",
            lambda _: pdf.is_file() and Source.of(pdf).digest == source.digest,
        )

    remembered = memory.pdf_with(source.digest)
    if remembered and is_it(remembered):
        return remembered
    while not is_it(pdf := dialogs.choose_pdf(f"Where is {source.name}?")):
        advice = f"The table came from {source.name}, and {pdf.name} has other contents."
        dialogs.ask("That is another PDF", [advice], ["Choose again…", dialogs.CANCEL])
    memory.remember_pdf(source.digest, pdf)
    return pdf
