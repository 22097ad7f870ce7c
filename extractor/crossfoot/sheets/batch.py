"""Reads the reports that are to be appended, several at a time."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from msgspec import Struct

from crossfoot.errors import CrossfootError, PasswordNeededError
from crossfoot.model import Progress
from crossfoot.sheets.catalog import pdfs_in
from crossfoot.sheets.matching import Proposal
from crossfoot.sheets.replay import propose_addition
from crossfoot.sheets.stored import Import

BYTES_PER_PROCESS = 150_000  # of PDFs: less is read sooner than another Python starts
MOST_PROCESSES = 8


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
    for done, result in enumerate(_read_all(target, pdfs, password), 1):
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
) -> Iterator[Proposal | CrossfootError]:
    read = partial(_read, target, password)
    size = sum(pdf.stat().st_size for pdf in pdfs if pdf.is_file())
    processes = min(len(pdfs), size // BYTES_PER_PROCESS, os.cpu_count() or 1, MOST_PROCESSES)
    if processes < 2:
        yield from map(read, pdfs)
        return
    pool = ProcessPoolExecutor(processes, get_context("spawn"))
    try:
        yield from pool.map(read, pdfs)
    except BrokenExecutor as error:
        raise CrossfootError(
            "Reading stopped unexpectedly; append fewer files at a time."
        ) from error
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _read(target: Import, password: str | None, pdf: Path) -> Proposal | CrossfootError:
    try:
        proposal = propose_addition(target, pdf, password)
    except CrossfootError as error:
        return error if pdf.name in str(error) else type(error)(f"{pdf.name}: {error}")
    return CrossfootError(proposal.problem) if proposal.problem else proposal
