"""Lines that no total could cover: figures per share, and what follows a table's conclusion."""

from __future__ import annotations

import re
from collections.abc import Sequence

from crossfoot.checks.figure_columns import TOTAL_ROLES, total_of
from crossfoot.checks.table_body import TableBody
from crossfoot.checks.totals.chance import odds
from crossfoot.checks.totals.found_totals import Total
from crossfoot.values import vocabulary
from crossfoot.values.vocabulary import Role

MOST_REMARKS = 4  # lines under a list's total that are about it, and not part of it
MOST_AFTERWORDS = 8  # under a statement's last line, where no heading says that they are extra
LONGEST_STATEMENT = 500
RECAP_ODDS = 1e4

_PRICE = re.compile(r"\d[.,]\d|[$€£]\s?\.?\d")


def per_share_rows(body: TableBody, lines: list[int]) -> list[int]:
    """The lines of a statement that give figures per share or numbers of shares.

    They say so themselves, or stand under a heading that does. "Dividends ($0.27 per share)" is an
    amount like any other, and names its price to say how it came about.
    """
    if body.is_listing or len(lines) > LONGEST_STATEMENT:
        return []
    found, sections = [], set(body.sections)
    heading = first = None
    for row in sorted([*lines, *sections]):
        label, indent = body.label(row), body.rows[row].indent
        says_so = vocabulary.says("per_share", label) and not (
            _PRICE.search(label) or vocabulary.says("not_per_share", label)
        )
        if row in sections:
            is_within = heading is not None and indent > body.rows[heading].indent
            heading, first = heading if is_within else row if says_so else None, None
            continue
        if heading is not None and first is not None and _leaves(body, heading, first, row):
            heading = None
        first = row if first is None else first
        if (says_so or heading is not None) and not body.rows[row].overruled:
            found.append(row)
    return found if len(found) < len(lines) else []


def _leaves(body: TableBody, heading: int, first: int, row: int) -> bool:
    """Whether a line is no longer one of those under a heading, of which `first` was the first."""
    outdents = body.rows[row].indent <= body.rows[heading].indent < body.rows[first].indent
    is_labelled_apart = outdents and bool(body.label(row))
    return is_labelled_apart or 2 * len(body.figures(row)) <= len(body.figures(first))


def afterwords(
    body: TableBody, totals: Sequence[Total], lines: list[int], open_rows: Sequence[int]
) -> list[int]:
    """The lines after the total that concludes a table, which are about it and not part of it."""
    understood = [total for total in totals if total.tied or total.is_wrong]
    if not understood:
        return []
    return (
        _recap(body, understood, lines)
        or _remarks(body, totals, lines)
        or _supplement(body, understood, open_rows)
    )


def _recap(body: TableBody, totals: Sequence[Total], lines: list[int]) -> list[int]:
    """A listing's grand total broken down again, as by fund or by class of account."""
    whole = [total for total in totals if total.rows.start <= lines[0] < total.row]
    if not (body.is_listing and whole):
        return []
    grand = whole[-1]
    below = [line for line in lines if line > grand.row]
    parts = [line for line in below if body.roles.get(line) not in TOTAL_ROLES]
    if len(parts) < 2 or not body.dated.isdisjoint(parts):
        return []
    if vocabulary.subject(body.label(grand.row)) and not body.keyed.isdisjoint(parts):
        return []  # the liabilities add up to "Total assets" too
    for series in (body.series[index] for index in grand.tied):
        printed = series.values[grand.row]
        if total_of(series.values, parts) == printed:
            return below if odds(series, printed, printed, 1) >= RECAP_ODDS else []
    return []


def _remarks(body: TableBody, totals: Sequence[Total], lines: list[int]) -> list[int]:
    """Such as the value of one share, under the total of a fund's holdings."""
    last = totals[-1]
    if not (last.tied or last.is_wrong) or last.is_difference or last.rows.start > lines[0]:
        return []
    below = [line for line in lines[-MOST_REMARKS - 1 :] if line > last.row]
    is_of_totals = any(total.row in last.rows for total in totals[:-1])
    stand_apart = all(
        line not in body.keyed
        and body.roles.get(line) not in TOTAL_ROLES
        and not body.are_parted(last.row, line)
        and (body.is_well_keyed or not all(body.series[i].printed[line] for i in last.tied))
        for line in below
    )
    fits = len(below) <= MOST_REMARKS and (is_of_totals or body.is_well_keyed)
    return below if fits and stand_apart else []


def _supplement(body: TableBody, totals: Sequence[Total], open_rows: Sequence[int]) -> list[int]:
    """The lines that no total adds, after a statement's net income or closing balance.

    Those under a heading count only if it calls them supplementary: another heading may open a part
    whose total was lost.
    """
    if body.is_listing or not open_rows:
        return []
    ends = [total.row for total in totals if _concludes(body, total.row)]
    found, unheaded = [], 0
    for row in open_rows if ends else ():
        end = max((end for end in ends if end < row), default=None)
        if end is None or body.roles.get(row) in TOTAL_ROLES:
            continue
        labels = [body.label(each) for each in (*body.sections, row) if end < each <= row]
        if any(vocabulary.says("supplementary", label) for label in labels):
            found.append(row)
        elif body.roles.get(row) is Role.RESULT or vocabulary.says_only_balance(labels[-1]):
            continue
        elif end == totals[-1].row and (_is_unheaded(body, end, row) or _is_a_stray(body, row)):
            found.append(row)
            unheaded += 1
    return found if unheaded <= MOST_AFTERWORDS else []


def _concludes(body: TableBody, row: int) -> bool:
    is_closing = body.roles.get(row) in (Role.CLOSING, Role.BALANCE)
    return is_closing or vocabulary.says("bottom_line", body.label(row))


def _is_a_stray(body: TableBody, row: int) -> bool:
    """A last line with one figure under several columns, as a footer with its page number has."""
    return body.after(row) is None and len(body.figures(row)) == 1 < len(body.series)


def _is_unheaded(body: TableBody, end: int, row: int) -> bool:
    headings = (body.label(section) for section in body.sections if end < section < row)
    return all(vocabulary.says("per_share", heading) for heading in headings)
