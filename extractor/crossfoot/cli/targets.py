"""The files that a verb is told to write."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from crossfoot.cli.console import printable
from crossfoot.errors import CrossfootError

if TYPE_CHECKING:
    from crossfoot.sheets.books.file_book import FileBook


def suffix(target: Path, *allowed: str) -> str:
    found = target.suffix.lower()
    if found in allowed:
        return found
    if found in (".xls", ".xlsb", ".xlsm") and target.exists():
        raise CrossfootError(
            f"{target.name} would lose its macros or other parts, as only .xlsx files can be "
            "changed here; open it in Excel and use the Crossfoot ribbon."
        )
    endings = " or ".join(allowed)
    raise click.UsageError(printable(f'The name of the output, "{target}", must end in {endings}.'))


def open_book(path: Path, *, or_start: bool = False) -> FileBook:
    # openpyxl would load numpy, for a third of its time, only to accept numpy's numbers in cells.
    is_kept_out = sys.modules.setdefault("numpy", None) is None  # type: ignore[arg-type]
    try:
        from crossfoot.sheets.books.file_book import FileBook
    finally:
        if is_kept_out:
            del sys.modules["numpy"]
    return FileBook.starting(path) if or_start and not holds_something(path) else FileBook(path)


def holds_something(path: Path) -> bool:
    """An empty file, such as a script makes to reserve a name, has nothing to lose."""
    return path.exists() and path.stat().st_size > 0


def require_free(path: Path, overwrite: bool) -> None:
    if holds_something(path) and not overwrite:
        raise CrossfootError(f"{path} already exists; choose another name, or add --overwrite.")
