"""Runs every check on one table."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from crossfoot.checks import completeness
from crossfoot.checks.audit import Audit
from crossfoot.checks.kinds.row_kinds import Kinds
from crossfoot.checks.status import restate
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
    """Check the tables of one document."""
    for table, facts in tables:
        check_table(
            table,
            facts,
            merge=merge,
            unread_pages=unread_pages,
            skipped_pages=skipped_pages,
            page_count=page_count,
        )


def check_table(
    table: Table,
    facts: Facts,
    *,
    merge: bool = True,
    unread_pages: Collection[int] = (),
    skipped_pages: Collection[int] = (),
    page_count: int | None = None,
) -> None:
    """Settle the rows' kinds, drop the lines that belong to pages, and set checks and status.

    `unread_pages` are those that could not be read, `skipped_pages` those that were not asked for.
    """
    pages = table.pages
    nearby = range(pages[0] - 1, pages[-1] + 2) if pages else ()
    is_cut = any(page in skipped_pages for page in nearby)
    body = TableBody(table, facts.rounded)
    kinds = Kinds(body, facts)
    audit = Audit(body, kinds, facts, is_partial=is_cut or (not merge and page_count != 1))
    table.checks = audit.checks
    if merge and body.lines and page_count:
        table.checks += completeness.loose_ends(body, facts, page_count)
    may_run_on = merge and facts.fills_last_page and bool(pages) and pages[-1] < (page_count or 0)
    if body.is_listing and not audit.is_closed and (is_cut or may_run_on):
        table.checks += completeness.open_end(table.checks)
    table.checks += completeness.missing_pages(
        table, facts, unread_pages, page_count, audit.is_closed
    )
    table.checks += completeness.left_over(table)
    table.checks += completeness.odd_cells(body)
    table.checks += completeness.overview(table)
    if merge:
        drop_rows(table, kinds.parts)
    restate(table)
