"""Refresh, Refresh all, Append and Undo last refresh."""

from __future__ import annotations

from pathlib import Path

from crossfoot.sheets.appending import append, read_batch
from crossfoot.sheets.matching import Proposal
from crossfoot.sheets.refresh import can_undo, refresh, undo_refresh
from crossfoot.sheets.replay import propose
from PySide6.QtWidgets import QFileDialog

from crossfoot.errors import CrossfootError
from crossfoot.sheets.book import Book
from crossfoot.sheets.stored import Import
from crossfoot_addin.commands.imports import chosen_imports, next_report, tell_outcomes
from crossfoot_addin.window import dialogs, memory
from crossfoot_addin.window.dialogs import CANCEL, Question
from crossfoot_addin.window.look import STATUS_TONES, Banner, counted, label
from crossfoot_addin.window.mapping import MappingQuestion
from crossfoot_addin.window.result import findings_in

GO_ON = "Refresh anyway"
FILES, FOLDER = "Choose PDFs…", "Choose a folder…"


def refresh_one(book: Book, pdf: Path | None = None) -> None:
    _refresh(book, chosen_imports(book), pdf)


def refresh_all(book: Book) -> None:
    _refresh(book, chosen_imports(book, whole_report=True), None)


def _refresh(book: Book, imports: list[Import], given: Path | None) -> None:
    what = imports[0].name if len(imports) == 1 else counted(len(imports), "table")
    pdf = given or dialogs.choose_pdf(f"Refresh {what} from", next_report(book, imports[0]))

    def read(password: str | None) -> list[Proposal]:
        return dialogs.wait_for(
            f"Reading {pdf.name}",
            lambda progress: propose(imports, pdf, password=password, progress=progress),
        )

    proposals = dialogs.with_password(read, pdf)
    mappings = {}
    for proposal in proposals:
        if proposal.problem:
            mappings[proposal.target.name] = _settle(proposal)
        if proposal.stops_tying:
            _confirm_untied(proposal)
    outcomes = dialogs.wait_for_workbook(
        f"Refreshing {what}", lambda: refresh(book, proposals, mappings)
    )
    memory.remember_pdf(proposals[0].source.digest, pdf)
    tell_outcomes(f"Refreshed {what} from {pdf.name}", outcomes)


def _settle(proposal: Proposal) -> dict[str, str | None]:
    """The mapping with which the user goes on in spite of the problem."""
    if proposal.missing:
        return MappingQuestion(proposal).mapping()
    parts = [Banner(proposal.problem, "doubt"), label("Nothing has been changed yet.")]
    Question(f"Refresh {proposal.target.name} from this report?", parts, [CANCEL, GO_ON]).ask()
    return {}


def _confirm_untied(proposal: Proposal) -> None:
    table = proposal.table
    failures = [finding.text for finding in findings_in(table) if finding.tone == "bad"]
    parts = [
        Banner(table.verdict, STATUS_TONES[table.status]),
        *dialogs.paragraphs(failures),
        label(f"The rows now in {proposal.target.name} do tie. Nothing has been changed yet."),
    ]
    Question(f"{proposal.source.name} does not tie", parts, [CANCEL, GO_ON]).ask()


def append_reports(book: Book) -> None:
    (one,) = chosen_imports(book)
    advice = "The new rows go under those that are there. No report is added twice."
    answer = dialogs.ask(f"Append to {one.name}", [advice], [FILES, FOLDER, CANCEL])
    start, modes = next_report(book, one), QFileDialog.FileMode
    if answer == FOLDER:
        folder = start if start.is_dir() else start.parent
        paths = dialogs.choose_pdfs("Append every PDF in", folder, modes.Directory)
    else:
        paths = dialogs.choose_pdfs(f"Append to {one.name}", start, modes.ExistingFiles)
    batch = dialogs.wait_for(
        "Reading the PDFs", lambda progress: read_batch(one, paths, progress=progress)
    )
    outcome = dialogs.wait_for_workbook(f"Appending to {one.name}", lambda: append(book, batch))
    if outcome.added:
        title = f"Added {counted(outcome.added, 'report')} to {one.name}"
        tell_outcomes(title, [outcome], *outcome.failures)
    else:
        reasons = dialogs.paragraphs([*outcome.notices, *outcome.failures])
        dialogs.tell("Nothing was added", *reasons)


def undo_last(book: Book) -> None:
    if not dialogs.wait_for_workbook("Reading the workbook", lambda: can_undo(book)):
        raise CrossfootError("This workbook has no refresh to undo.")
    outcomes = dialogs.wait_for_workbook("Undoing the last refresh", lambda: undo_refresh(book))
    tell_outcomes("The earlier rows are back", outcomes)
