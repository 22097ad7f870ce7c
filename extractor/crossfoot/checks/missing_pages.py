"""Signs that a table has more pages, or wider ones, than were read."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import pairwise

from msgspec import Struct

from crossfoot.checks.audit import Audit
from crossfoot.checks.comparisons import gap, named
from crossfoot.checks.table_body import TableBody
from crossfoot.model import Check, CheckKind, Facts
from crossfoot.values import vocabulary
from crossfoot.values.vocabulary import Role

ROOM_FOR_A_GROUP = 36  # points: a heading, a row and their total


class PagesRead(Struct, frozen=True):
    """Of a PDF's `count` pages, `unread` could not be read and `skipped` were not asked for."""

    count: int | None
    unread: Collection[int]
    skipped: Collection[int]

    def cuts(self, pages: list[int]) -> bool:
        """Whether a page among or next to these was not asked for."""
        nearby = range(pages[0] - 1, pages[-1] + 2) if pages else ()
        return any(page in self.skipped for page in nearby)


def missing_pages(body: TableBody, facts: Facts, read: PagesRead, audit: Audit) -> Iterator[Check]:
    """A page missing from an end is only a note if the table's own figures would show the loss."""
    pages = body.table.pages
    for page in sorted(read.unread):
        if pages and pages[0] - 1 <= page <= pages[-1] + 1:
            detail = f"Page {page} could not be read, and may hold some of the rows."
            yield Check("Missing page", False, detail, "gap", page=page)
    if wide := facts.overflowing_page:
        detail = f"Page {wide}: the rows run past the edge of the page, so columns are missing."
        yield Check("Missing columns", False, detail, "gap", page=wide)
    numbered = sorted((page, n) for page, n in facts.page_numbers.items() if page in pages)
    for (page, (first_n, of)), (next_page, (next_n, next_of)) in pairwise(numbered):
        n = facts.second_numbers.get(page, first_n)
        if of == next_of and next_n - n > next_page - page:
            detail = f"The report's page {n} is followed by its page {next_n}"
            yield _missing(detail, n + 1, next_n - 1, is_harmless=False, page=next_page)
    if not (numbered and read.count):
        return
    (first, (start, _)), (last, (end, of)) = numbered[0], numbered[-1]
    end = facts.second_numbers.get(last, end)
    if pages[0] == 1 and start > first:
        start -= first - 1
        yield _missing(f"The PDF starts at its page {start}", 1, start - 1, audit.has_start)
    if of and pages[-1] == read.count and (end := end + read.count - last) < of:
        yield _missing(f"The PDF ends at its page {end} of {of}", end + 1, of, audit.has_end)


def _missing(sign: str, first: int, last: int, is_harmless: bool, page: int | None = None) -> Check:
    lost = f"page {first} is" if first == last else f"pages {first} to {last} are"
    kind: CheckKind = "note" if is_harmless else "gap"
    return Check("Missing page", False, f"{sign}, so {lost} missing.", kind, page=page)


def loose_ends(body: TableBody, facts: Facts, read: PagesRead, audit: Audit) -> Iterator[Check]:
    """A table that is carried to or from another page, or a listing that may run on overleaf."""
    if not body.lines:
        return
    pages = body.table.pages
    ends = (
        (body.lines[0], Role.OPENING, "from an earlier"),
        (body.lines[-1], Role.CLOSING, "to a later"),
    )
    has_end = audit.has_end
    for row, end, direction in ends if read.count else ():
        if body.roles.get(row) is not Role.FORWARD or body.rows[row].kind == "data":
            continue
        if _is_a_true_end(body, facts, read, row, end, audit.has_balances):
            has_end |= end is Role.CLOSING
        else:
            sentence = f"{named(body, row)} shows that the table runs on {direction} page."
            yield gap(body, row, "Table continues", sentence)
    may_run_on = facts.fills_last_page and (
        pages[-1] < (read.count or 0) or _stops_short(body, facts)
    )
    is_open = ((may_run_on and bool(read.count)) or read.cuts(pages)) and not has_end
    if body.is_listing and is_open and audit.has_proofs:
        detail = "No closing balance or total shows that the table does not run on to another page."
        yield Check("Table continues", False, detail, "gap")


def _stops_short(body: TableBody, facts: Facts) -> bool:
    """Whether the last page is as full as the others, and no "n of n" says that it is the last."""
    last = body.table.areas[-1]
    earlier = [area for area in body.table.areas if area.page < last.page]
    if not earlier or facts.page_numbers.get(last.page, (0, None))[1]:
        return False
    return last.box.bottom >= max(area.box.bottom for area in earlier) - ROOM_FOR_A_GROUP


def _is_a_true_end(
    body: TableBody, facts: Facts, read: PagesRead, row: int, end: Role, is_balance: bool
) -> bool:
    """Banks also say "brought forward" and "carried forward" of a statement's own two ends.

    So it is one if a summary gives the same figure for that end. Otherwise no other page may carry
    the figure, and either the report is known to be whole or a balance ends it in mid-page.
    """
    mark, page = body.series[-1].decimal_mark, body.rows[row].page
    figures = {abs(value) for value in body.figures(row).values()}
    same = [s for s in (*facts.figures, *facts.elsewhere) if abs(s.value(mark)) in figures]
    if any(vocabulary.role(stated.label) is end for stated in same):
        return True
    if end is Role.OPENING and page == 1:
        return True
    neighbour = page + (1 if end is Role.CLOSING else -1)
    number, of = facts.page_numbers.get(page, (0, None))
    is_whole = of is not None and (number == of or (number, of) == (page, read.count))
    is_whole |= end is Role.CLOSING and not facts.fills_last_page and is_balance
    if not is_whole or neighbour in (*read.skipped, *read.unread):
        return False
    return all(stated.page != neighbour for stated in same)
