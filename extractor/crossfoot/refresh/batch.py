"""Reads the reports that are to be appended, several at a time."""

from __future__ import annotations

import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from crossfoot.errors import CancelledError, CrossfootError, PasswordNeededError
from crossfoot.model import Progress
from crossfoot.reading.process.worker_pool import MAX_WORKERS
from crossfoot.refresh.column_matching import Proposal
from crossfoot.refresh.replay import propose_addition
from crossfoot.sheets.catalog import pdfs_in
from crossfoot.sheets.store.hidden_sheet import Import


class Batch(Struct):
    target: Import
    proposals: list[Proposal]
    failures: list[str]


def read_batch(
    target: Import,
    paths: Sequence[Path],
    *,
    password: str | None = None,
    progress: Progress | None = None,
) -> Batch:
    """Files, and the PDFs in folders. A bad file is named and does not stop the others."""
    batch, pdfs = Batch(target, [], []), []
    for path in paths:
        found = pdfs_in(path) if path.is_dir() else [path]
        pdfs += found
        if not found:
            batch.failures.append(f"The folder {path} holds no PDF.")
    pdfs, locked = list(dict.fromkeys(pdfs)), []
    with closing(_read_all(target, pdfs, password)) as results:
        for done, result in enumerate(results, 1):
            if isinstance(result, Proposal):
                batch.proposals.append(result)
            else:
                batch.failures.append(str(result))
                locked += [result] if isinstance(result, PasswordNeededError) else []
            if progress:
                progress(done, len(pdfs))
    if locked and not batch.proposals:
        raise locked[0]  # so that the user is asked
    return batch


def _read_all(
    target: Import, pdfs: list[Path], password: str | None
) -> Generator[Proposal | CrossfootError]:
    """Threads will do, as each document reads its pages in a process of its own."""
    stopped = threading.Event()

    def check_stopped(_done: int, _all: int) -> None:
        if stopped.is_set():
            raise CancelledError

    def read(pdf: Path) -> Proposal | CrossfootError:
        try:
            proposal = propose_addition(target, pdf, password, check_stopped)
        except CrossfootError as error:
            return error if pdf.name in str(error) else type(error)(f"{pdf.name}: {error}")
        return CrossfootError(proposal.problem) if proposal.problem else proposal

    threads = ThreadPoolExecutor(MAX_WORKERS)
    try:
        yield from threads.map(read, pdfs)
    finally:
        stopped.set()
        threads.shutdown(wait=False, cancel_futures=True)
