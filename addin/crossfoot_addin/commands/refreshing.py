"""Refresh, Refresh all, Append, Add as new period and Undo last refresh."""

from __future__ import annotations

from pathlib import Path

from msgspec.structs import replace

from crossfoot.errors import CrossfootError
from crossfoot.refresh.column_matching import Consent, Proposal
from crossfoot.refresh.purposes import check_suits
from crossfoot.refresh.replacing import can_undo, refresh, undo_refresh
from crossfoot.refresh.replay import propose
from crossfoot_addin.commands.adding_reports import add_reports
from crossfoot_addin.commands.chosen_imports import (
    chosen_imports,
    guidance_for,
    next_report,
    tell_outcomes,
)
from crossfoot_addin.excel.live_book import LiveBook
from crossfoot_addin.window.common import dialogs, memory
from crossfoot_addin.window.common.dialogs import CANCEL, Question
from crossfoot_addin.window.common.look import STATUS_TONES, Banner, counted, label
from crossfoot_addin.window.mapping import MappingQuestion

GO_ON = "Refresh anyway"


def refresh_one(book: LiveBook, pdf: Path | None = None) -> None:
    _refresh(book, pdf, whole_report=False)


def refresh_all(book: LiveBook) -> None:
    _refresh(book, None, whole_report=True)


def _refresh(book: LiveBook, given: Path | None, *, whole_report: bool) -> None:
    with book.one_look():
        imports = chosen_imports(book, whole_report=whole_report)
        for one in imports:
            check_suits(one, "refresh")
        guidance, suggested = guidance_for(book, imports), given or next_report(book, imports[0])
    what = imports[0].name if len(imports) == 1 else counted(len(imports), "table")
    pdf = given or dialogs.choose_pdf(f"Refresh {what} from", suggested)

    def read(password: str | None) -> tuple[list[Proposal], str | None]:
        return dialogs.wait_for(
            f"Reading {pdf.name}",
            lambda progress: propose(
                imports, pdf, guidance=guidance, password=password, progress=progress
            ),
        ), password

    proposals, password = dialogs.with_password(read, pdf)
    seen: set[tuple[str, str]] = set()  # the mapping's banner tells of any other difference too
    while lacking := [proposal for proposal in proposals if proposal.missing]:
        for proposal in lacking:
            name, answers = proposal.target.name, MappingQuestion(proposal).answers()
            guidance[name] = replace(guidance[name], answers={**guidance[name].answers, **answers})
            seen.update((name, fault) for fault in proposal.faults)
        proposals, _ = read(password)
    for proposal in proposals:
        questions = proposal.questions()
        if any((proposal.target.name, fault) not in seen for fault in proposal.faults):
            _confirm_differences(proposal)
        if Consent.UNTIED in questions:
            _confirm_untied(proposal)
    outcomes = dialogs.wait_for_workbook(
        f"Refreshing {what}", lambda: refresh(book, proposals, {one.name: {} for one in imports})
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
    add_reports(book, beside=False)


def add_periods(book: LiveBook) -> None:
    add_reports(book, beside=True)


def undo_last(book: LiveBook) -> None:
    with book.one_look():
        if not dialogs.wait_for_workbook("Reading the workbook", lambda: can_undo(book)):
            raise CrossfootError("This workbook has no refresh to undo.")
    outcomes = dialogs.wait_for_workbook("Undoing the last refresh", lambda: undo_refresh(book))
    tell_outcomes("The earlier rows are back", outcomes)
