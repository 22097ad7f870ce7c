"""Refresh, Refresh all, Append and Undo last refresh."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from crossfoot.errors import CrossfootError, PasswordNeededError
from crossfoot.model import Progress
from crossfoot.reading import Document
from crossfoot.refresh.appending import append, read_batch
from crossfoot.refresh.column_matching import Consent, Proposal
from crossfoot.refresh.replacing import can_undo, refresh, undo_refresh
from crossfoot.refresh.replay import propose
from crossfoot.sheets.catalog import pdfs_in
from crossfoot.sheets.store.hidden_sheet import Import
from crossfoot_addin.commands.chosen_imports import chosen_imports, next_report, tell_outcomes
from crossfoot_addin.excel.live_book import LiveBook
from crossfoot_addin.window.common import dialogs, memory
from crossfoot_addin.window.common.dialogs import CANCEL, Question
from crossfoot_addin.window.common.look import STATUS_TONES, Banner, counted, label
from crossfoot_addin.window.mapping import MappingQuestion

GO_ON = "Refresh anyway"
FILES, FOLDER = "Choose PDFs…", "Choose a folder…"


def refresh_one(book: LiveBook, pdf: Path | None = None) -> None:
    _refresh(book, chosen_imports(book), pdf)


def refresh_all(book: LiveBook) -> None:
    _refresh(book, chosen_imports(book, whole_report=True), None)


def _refresh(book: LiveBook, imports: list[Import], given: Path | None) -> None:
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
        questions = proposal.questions()
        if Consent.COLUMNS in questions:  # its banner tells of any other difference too
            mappings[proposal.target.name] = MappingQuestion(proposal).mapping()
        elif Consent.DIFFERENCES in questions:
            _confirm_differences(proposal)
            mappings[proposal.target.name] = {}
        if Consent.UNTIED in questions:
            _confirm_untied(proposal)
    outcomes = dialogs.wait_for_workbook(
        f"Refreshing {what}", lambda: refresh(book, proposals, mappings)
    )
    memory.remember_pdf(proposals[0].source.digest, pdf)
    tell_outcomes(f"Refreshed {what} from {pdf.name}", outcomes)


def _confirm_differences(proposal: Proposal) -> None:
    parts = [Banner(proposal.problem, "doubt"), label("Nothing has been changed yet.")]
    Question(f"Refresh {proposal.target.name} from this report?", parts, [CANCEL, GO_ON]).ask()


def _confirm_untied(proposal: Proposal) -> None:
    table = proposal.table
    failures = [c.detail for c in table.checks if c.differs and c.detail not in table.verdict]
    fault = "does not tie" if table.status == "differs" else "cannot be checked"
    parts = [
        Banner(table.verdict, STATUS_TONES[table.status]),
        *dialogs.paragraphs(failures),
        label(f"The rows now in {proposal.target.name} do tie. Nothing has been changed yet."),
    ]
    Question(f"{proposal.source.name} {fault}", parts, [CANCEL, GO_ON]).ask()


def append_reports(book: LiveBook) -> None:
    (one,) = chosen_imports(book)
    advice = "The new rows join those that are there, in date order. No report is added twice."
    answer = dialogs.ask(f"Append to {one.name}", [advice], [FILES, FOLDER, CANCEL])
    start, modes = next_report(book, one), QFileDialog.FileMode
    if answer == FOLDER:
        folder = start if start.is_dir() else start.parent
        (folder,) = dialogs.choose_pdfs("Append every PDF in", folder, modes.Directory)
        paths, pdfs = [folder], pdfs_in(folder)
    else:
        paths = pdfs = dialogs.choose_pdfs(f"Append to {one.name}", start, modes.ExistingFiles)
    password = _password_for(pdfs)
    batch = dialogs.wait_for(
        "Reading the PDFs",
        lambda progress: read_batch(one, paths, password=password, progress=progress),
    )
    for proposal in batch.proposals:
        memory.remember_pdf(proposal.source.digest, pdfs[0].parent / proposal.source.name)
    outcome = dialogs.wait_for_workbook(f"Appending to {one.name}", lambda: append(book, batch))
    if outcome.added:
        title = f"Added {counted(outcome.added, 'report')} to {one.name}"
        tell_outcomes(title, [outcome], *outcome.failures)
    else:
        reasons = dialogs.paragraphs([*outcome.notices, *outcome.failures])
        dialogs.tell("Nothing was added", *reasons)


def _password_for(pdfs: list[Path]) -> str | None:
    """That of the first locked one: the reports of a series share theirs."""

    def first_locked(progress: Progress) -> Path | None:
        for done, pdf in enumerate(pdfs):
            progress(done, len(pdfs))
            try:
                Document(pdf).close()
            except PasswordNeededError:
                return pdf
            except CrossfootError:
                continue  # it is named when the batch is read
        return None

    locked = dialogs.wait_for("Opening the PDFs", first_locked)
    if not locked:
        return None

    def attempt(password: str | None) -> str | None:
        dialogs.wait_for(f"Opening {locked.name}", lambda _: Document(locked, password).close())
        return password

    return dialogs.with_password(attempt, locked)


def undo_last(book: LiveBook) -> None:
    if not dialogs.wait_for_workbook("Reading the workbook", lambda: can_undo(book)):
        raise CrossfootError("This workbook has no refresh to undo.")
    outcomes = dialogs.wait_for_workbook("Undoing the last refresh", lambda: undo_refresh(book))
    tell_outcomes("The earlier rows are back", outcomes)
