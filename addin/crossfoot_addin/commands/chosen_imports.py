"""Which earlier import a click means, and telling what became of it."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from crossfoot.errors import CrossfootError
from crossfoot.refresh.column_matching import Guidance
from crossfoot.refresh.matching.profiles import held_values
from crossfoot.refresh.updating import Outcome
from crossfoot.sheets.catalog import import_at, list_imports, newest_pdf, same_report
from crossfoot.sheets.store.hidden_sheet import Import
from crossfoot_addin.excel.live_book import LiveBook
from crossfoot_addin.window.common import dialogs, memory
from crossfoot_addin.window.common.look import counted


def chosen_imports(book: LiveBook, *, whole_report: bool = False) -> list[Import]:
    """The import at the selection, or else the one that the user picks.

    With `whole_report`, also the others that came from its PDF.
    """

    def look() -> tuple[list[Import], Import | None]:
        imports = list_imports(book)
        spot = book.selection() if len(imports) > 1 else None
        return imports, import_at(book, spot, imports) if spot else None

    imports, chosen = dialogs.wait_for_workbook("Reading the workbook", look)
    if not imports:
        raise CrossfootError("This workbook holds no table from a PDF; use Import PDF table first.")
    first = same_report(imports, imports[0]) if whole_report else imports[:1]
    if not chosen and len(first) == len(imports):
        return first
    if not chosen:
        options = [
            f"{one.name}\nOn sheet {one.sheet}: {counted(one.rows, 'row')} "
            f"from {one.sources[-1].name}"
            for one in imports
        ]
        chosen = imports[dialogs.pick("Which table?", options, "Continue")]
    return same_report(imports, chosen) if whole_report else [chosen]


def guidance_for(book: LiveBook, imports: Sequence[Import]) -> dict[str, Guidance]:
    return dialogs.wait_for_workbook(
        "Reading the workbook",
        lambda: {one.name: Guidance(held_values(book, one)) for one in imports},
    )


def next_report(book: LiveBook, one: Import) -> Path:
    """The newest PDF not yet imported that lies beside the last one, or else their folder."""
    last = memory.pdf_with(one.sources[-1].digest)
    folder = last.parent if last else memory.last_folder()
    newest = dialogs.wait_for_workbook("Looking for the next PDF", lambda: newest_pdf(book, folder))
    return newest or folder


def tell_outcomes(title: str, outcomes: Sequence[Outcome], *more: str) -> None:
    verdicts = dialogs.verdicts([(one.name, one.verdict, one.status) for one in outcomes])
    notices = [
        f"{one.name}: {notice}" if len(outcomes) > 1 else notice
        for one in outcomes
        for notice in one.notices
    ]
    dialogs.tell(title, *verdicts, *dialogs.paragraphs([*notices, *more]))
