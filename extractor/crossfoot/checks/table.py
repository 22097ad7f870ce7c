"""Runs every check on one table."""

from __future__ import annotations

from collections.abc import Collection

from crossfoot.checks.status import restate
from crossfoot.layout.facts import Facts
from crossfoot.model import Table


def check_table(
    table: Table,
    facts: Facts,
    *,
    merge: bool = True,
    unread_pages: Collection[int] = (),
    skipped_pages: Collection[int] = (),
    page_count: int | None = None,
) -> None:
    restate(table)
