"""Runs every check on a document's tables."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from crossfoot.checks import completeness
from crossfoot.checks.across_tables import agreements, fragments
from crossfoot.checks.audit import Audit
from crossfoot.checks.kinds.row_kinds import Kinds
from crossfoot.checks.missing_pages import PagesRead, loose_ends, missing_pages
from crossfoot.checks.status import gathered, is_proof, restate
from crossfoot.checks.table_body import TableBody
from crossfoot.checks.totals.page_totals import drop_rows
from crossfoot.model import Facts, Table


def check_tables(
    tables: Sequence[tuple[Table, Facts]],
    *,
    merge: bool = True,
    unread_pages: Collection[int] = (),
    skipped_pages: Collection[int] = (),
    page_count: int | None = None,
) -> None:
    """Settle the rows' kinds, drop the lines that belong to pages, and set checks and status.

    `unread_pages` are those that could not be read, `skipped_pages` those that were not asked for.
    """
    read = PagesRead(page_count, unread_pages, skipped_pages)
    kinds = [_check(table, facts, read, merge) for table, facts in tables]
    bodies = [each.body for each in kinds]
    parts = fragments(bodies, [facts for _, facts in tables]) if merge else ()
    for body, check in (*parts, *agreements(bodies)):
        if check.passed or any(map(is_proof, body.table.checks)):
            body.table.checks.append(check)
    for each in kinds:
        table = each.body.table
        table.checks = [*gathered(table.checks), *completeness.overview(table)]
        if merge:
            drop_rows(table, each.parts)
        restate(table)


def _check(table: Table, facts: Facts, read: PagesRead, merge: bool) -> Kinds:
    body = TableBody(table, facts.rounded)
    kinds = Kinds(body, facts)
    is_partial = read.cuts(table.pages) or (not merge and read.count != 1)
    audit = Audit(body, kinds, facts, is_partial)
    table.checks = [*missing_pages(body, facts, read, audit), *audit.checks]
    if merge or read.cuts(table.pages):
        table.checks += loose_ends(body, facts, read, audit)
    table.checks += completeness.left_over(table)
    table.checks += completeness.odd_cells(body)
    return kinds
