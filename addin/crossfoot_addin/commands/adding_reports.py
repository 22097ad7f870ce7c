"""Append and Add as new period: choosing the files, reviewing them, and adding them."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from crossfoot.errors import CrossfootError, PasswordNeededError
from crossfoot.model import Progress
from crossfoot.reading import Document
from crossfoot.refresh.appending import append
from crossfoot.refresh.batch import Batch, read_again, read_batch
from crossfoot.refresh.column_matching import Proposal
from crossfoot.refresh.purposes import check_suits
from crossfoot.refresh.replay import replayed
from crossfoot.sheets.catalog import pdfs_in
from crossfoot.sheets.store.hidden_sheet import Import
from crossfoot_addin.commands.chosen_imports import (
    chosen_imports,
    guidance_for,
    next_report,
    tell_outcomes,
)
from crossfoot_addin.excel.live_book import LiveBook
from crossfoot_addin.window.batch_review import ReviewQuestion
from crossfoot_addin.window.common import dialogs, memory
from crossfoot_addin.window.common.dialogs import CANCEL
from crossfoot_addin.window.common.look import counted
from crossfoot_addin.window.mapping import MappingQuestion
from crossfoot_addin.window.state.result import Entry

FILES, FOLDER = "Choose PDFs…", "Choose a folder…"
UNDER = "The new rows join those that are there, in date order. No report is added twice."
BESIDE = "Each report's figures become new columns, named for its period. Lines are matched."


def add_reports(book: LiveBook, *, beside: bool) -> None:
    with book.one_look():
        (one,) = chosen_imports(book)
        check_suits(one, "beside" if beside else "append")
        guidance, suggested = guidance_for(book, [one])[one.name], next_report(book, one)
    paths, pdfs = _choose(one, suggested, beside)
    password = _password_for(pdfs)
    batch = dialogs.wait_for(
        "Reading the PDFs",
        lambda progress: read_batch(
            one, paths, beside=beside, guidance=guidance, password=password, progress=progress
        ),
    )
    ReviewQuestion(batch, partial(_mend, batch, password), partial(_match, batch, password)).ask()
    with book.one_look():
        outcome = dialogs.wait_for_workbook(f"Adding to {one.name}", lambda: append(book, batch))
    for source, pdf in batch.pdfs.items():
        memory.remember_pdf(source.digest, pdf)
    added = counted(outcome.added, "period" if beside else "report")
    tell_outcomes(f"Added {added} to {one.name}", [outcome], *outcome.failures)


def _choose(one: Import, start: Path, beside: bool) -> tuple[list[Path], list[Path]]:
    """The files or the folder, and the PDFs that they come to."""
    title = f"Add periods to {one.name}" if beside else f"Append to {one.name}"
    answer = dialogs.ask(title, [BESIDE if beside else UNDER], [FILES, FOLDER, CANCEL])
    modes = QFileDialog.FileMode
    if answer == FILES:
        pdfs = dialogs.choose_pdfs(title, start, modes.ExistingFiles)
        return pdfs, pdfs
    folder = start if start.is_dir() else start.parent
    (folder,) = dialogs.choose_pdfs("Add every PDF in", folder, modes.Directory)
    return [folder], pdfs_in(folder)


def _match(batch: Batch, password: str | None, proposal: Proposal) -> None:
    """The answer holds for every file that lacks the same column."""
    answers = MappingQuestion(proposal, "Match").answers()
    dialogs.wait_for(
        "Reading the PDFs",
        lambda progress: read_again(batch, proposal.source, answers, password, progress),
    )


def _mend(batch: Batch, password: str | None, proposal: Proposal) -> None:
    from crossfoot_addin.window.import_window import ImportWindow
    from crossfoot_addin.window.state.draft import draft_of

    source = proposal.source
    pdf = batch.pdfs[source]

    def apply(_: Path, entries: list[Entry]) -> None:
        (entry,) = entries
        batch.mend(source, entry.table)

    with dialogs.wait_for(f"Opening {pdf.name}", lambda _: Document(pdf, password)) as document:
        recipe, table = dialogs.wait_for(
            f"Reading {pdf.name}",
            lambda progress: replayed(batch.target, document, source, progress),
        )
        window = ImportWindow(apply)
        window.show_document(pdf, document, draft_of(recipe, table))
        dialogs.run(window)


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
