"""The files that a verb is told to write."""

from __future__ import annotations

from pathlib import Path

import click

from crossfoot.cli.console import printable
from crossfoot.errors import CrossfootError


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


def holds_something(path: Path) -> bool:
    """An empty file, such as a script makes to reserve a name, has nothing to lose."""
    return path.exists() and path.stat().st_size > 0


def require_free(path: Path, overwrite: bool) -> None:
    if holds_something(path) and not overwrite:
        raise CrossfootError(f"{path} already exists; choose another name, or add --overwrite.")
