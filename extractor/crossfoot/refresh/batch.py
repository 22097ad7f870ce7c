"""Reads the reports that are to be appended, several at a time."""

from __future__ import annotations

import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from crossfoot.errors import CancelledError, CrossfootError, PasswordNeededError
from crossfoot.model import Progress, Table
from crossfoot.reading.process.worker_pool import MAX_WORKERS
from crossfoot.refresh.column_matching import Answers, Fit, Guidance, Proposal, named
from crossfoot.refresh.purposes import check_suits, first_period
from crossfoot.refresh.replay import propose_addition
from crossfoot.sheets.catalog import pdfs_in
from crossfoot.sheets.store.hidden_sheet import Import, Source


class Batch(Struct):
    target: Import
    proposals: list[Proposal]  # also those that do not fit
    failures: list[tuple[str, str]]  # the name of each file that cannot be read, and why
    beside: bool = False  # the reports become columns, and not rows
    guidance: Guidance = Guidance()
    pdfs: dict[Source, Path] = {}
    accepted: set[Source] = set()  # to be added although they differ, or look like another
    declined: set[Source] = set()
    mended: dict[Source, Table] = {}

    def mend(self, source: Source, table: Table, answers: Answers | None = None) -> None:
        """The table that the user made of one file takes the place of the one that was read."""
        fit = Fit(self.target, table, None, replace(self.guidance, answers=answers or {}))
        self.proposals = [fit.proposal(source) if p.source == source else p for p in self.proposals]
        self.mended[source] = table


def read_batch(
    target: Import,
    paths: Sequence[Path],
    *,
    beside: bool = False,
    guidance: Guidance | None = None,
    password: str | None = None,
    progress: Progress | None = None,
) -> Batch:
    """Files, and the PDFs in folders. A bad file is named and does not stop the others."""
    check_suits(target, "beside" if beside else "append")
    guidance = replace(guidance or Guidance(), purpose="beside" if beside else "append")
    target = first_period(target)
    batch, pdfs = Batch(target, [], [], beside, guidance), []
    for path in paths:
        found = pdfs_in(path) if path.is_dir() else [path]
        pdfs += found
        if not found:
            batch.failures.append((path.name, f"The folder {path.name} holds no PDF."))
    pdfs, locked = list(dict.fromkeys(pdfs)), []
    for heading in guidance.answers:
        named(heading, target.headings)
    with closing(_read_all(target, pdfs, guidance, password)) as results:
        for done, (pdf, result) in enumerate(zip(pdfs, results, strict=True), 1):
            if isinstance(result, Proposal):
                batch.proposals.append(result)
                batch.pdfs[result.source] = pdf
            else:
                batch.failures.append((pdf.name, str(result).replace(str(pdf), pdf.name)))
                locked += [result] if isinstance(result, PasswordNeededError) else []
            if progress:
                progress(done, len(pdfs))
    if locked and not batch.proposals:
        raise locked[0]  # so that the user is asked
    return batch


def read_again(
    batch: Batch, source: Source, answers: Answers, password: str | None, progress: Progress
) -> None:
    """With the answers that the user gave for one file, which hold for all that lack the same."""
    guidance = replace(batch.guidance, answers={**batch.guidance.answers, **answers})
    lacking = [p.source for p in batch.proposals if p.missing and p.source not in batch.mended]
    pdfs = [batch.pdfs[other] for other in lacking]
    fresh = {}
    with closing(_read_all(batch.target, pdfs, guidance, password)) as results:
        for done, result in enumerate(results, 1):
            if isinstance(result, CrossfootError):
                raise result
            fresh[result.source] = result
            progress(done, len(pdfs))
    batch.guidance = guidance
    batch.proposals = [fresh.get(proposal.source, proposal) for proposal in batch.proposals]
    if source in batch.mended:
        batch.mend(source, batch.mended[source], answers)


def _read_all(
    target: Import, pdfs: list[Path], guidance: Guidance, password: str | None
) -> Generator[Proposal | CrossfootError]:
    """Threads will do, as each document reads its pages in a process of its own."""
    stopped = threading.Event()

    def check_stopped(_done: int, _all: int) -> None:
        if stopped.is_set():
            raise CancelledError

    def read(pdf: Path) -> Proposal | CrossfootError:
        try:
            return propose_addition(target, pdf, guidance, password, check_stopped)
        except CrossfootError as error:
            return error if pdf.name in str(error) else type(error)(f"{pdf.name}: {error}")

    threads = ThreadPoolExecutor(MAX_WORKERS)
    try:
        yield from threads.map(read, pdfs)
    finally:
        stopped.set()
        threads.shutdown(wait=False, cancel_futures=True)
