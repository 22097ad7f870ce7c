"""The rows that are neither records nor totals of the table: balances, page lines and memos."""

from __future__ import annotations

from enum import Enum, auto
from itertools import groupby, pairwise

from crossfoot.checks.balances.movements import Account
from crossfoot.checks.figure_columns import TOTAL_ROLES
from crossfoot.checks.table_body import SUMMING_ROLES, TableBody
from crossfoot.values import vocabulary
from crossfoot.values.numbers import BALANCE_ROLES
from crossfoot.values.vocabulary import ColumnMeaning, Role

LONGEST_AVERAGE_LABEL = 3  # words; "Average number of shares in issue" is a line like any other
MOST_LABELLED_IN_A_ROW = 6


class SpecialRow(Enum):
    OPENING = auto()  # a balance that starts afresh
    BALANCE = auto()  # one that the rows before it lead to
    CARRIED = auto()  # carried or brought forward between pages
    PAGE_TOTAL = auto()
    SUBTOTAL_OF_PAGE = auto()  # one that does not say so, and was found as any other total
    FOOTER = auto()  # the table's last row, repeated on an earlier page
    NET = auto()  # debits less credits, printed on one side
    AVERAGE = auto()
    MEMO = auto()


def parts_of(body: TableBody, account: Account | None) -> dict[int, SpecialRow]:
    parts = dict.fromkeys(_repeated_footers(body), SpecialRow.FOOTER)
    candidates = {
        row for row, role in body.roles.items() if role in BALANCE_ROLES or row not in body.keyed
    }
    candidates.update(
        row + 1
        for row, role in body.roles.items()
        if role in SUMMING_ROLES and row not in body.keyed
    )
    candidates.intersection_update(body.lines)
    if account and account.balance:
        printed = account.balance.printed
        candidates.update(
            row for row in body.lines if printed[row] and not _has_amounts(account, row)
        )
    for row in sorted(candidates.difference(parts)):
        if part := _part(body, account, row):
            parts[row] = part
    for upper, lower in pairwise(body.lines):
        if body.rows[upper].leaf != body.rows[lower].leaf and _are_carried(
            body, parts, upper, lower
        ):
            parts[upper] = parts[lower] = SpecialRow.CARRIED
    return parts | dict.fromkeys(_listed_memos(body), SpecialRow.MEMO)


def _part(body: TableBody, account: Account | None, row: int) -> SpecialRow | None:
    role = body.roles.get(row)
    if row not in body.keyed:
        if (role is Role.OF_WHICH and body.before(row) is not None) or _is_ratio(body, row):
            return SpecialRow.MEMO
        if role is Role.PAGE_TOTAL:
            return SpecialRow.PAGE_TOTAL
        if role is Role.AVERAGE and _is_average(body, row):
            return SpecialRow.AVERAGE
        if role is Role.RESULT and body.is_well_keyed and len(body.amounts) > 1:
            return SpecialRow.NET
    if not _is_balance(body, account, row):
        return None
    above, below = _neighbour(body, row, -1), _neighbour(body, row, 1)
    starts, ends = body.are_parted(above, row), body.are_parted(row, below)
    if role is Role.FORWARD and _between_pages(body, row):
        return SpecialRow.CARRIED
    if role is Role.OPENING and _repeats_overleaf(body, row):
        return SpecialRow.CARRIED
    if not account:  # a statement's balances are lines and totals like its others
        return SpecialRow.OPENING if role is Role.FORWARD and above is None else None
    if account.newest_first:
        starts, ends = ends, starts
    if role is Role.OPENING or (starts and not ends and role is not Role.CLOSING):
        return SpecialRow.OPENING
    follows_total = body.roles.get(body.before(row) or 0) in (*TOTAL_ROLES, Role.CLOSING)
    return (
        SpecialRow.OPENING
        if role is Role.FORWARD and follows_total and not ends
        else SpecialRow.BALANCE
    )


def _is_balance(body: TableBody, account: Account | None, row: int) -> bool:
    role, label = body.roles.get(row), body.label(row)
    if role in TOTAL_ROLES:
        return False
    if account and account.balance and account.balance.printed[row]:
        if not _has_amounts(account, row):
            is_first = body.are_parted(body.before(row), row)
            return (
                role in BALANCE_ROLES
                or row not in body.keyed
                or (is_first and not account.newest_first)
            )
        if role is Role.BALANCE or len(body.figures(row)) == 2:  # as any record has
            is_bare = role in BALANCE_ROLES and vocabulary.says_only_balance(label)
            return is_bare and (role is Role.BALANCE or _is_at_edge(body, row))
    is_bare = role in BALANCE_ROLES and vocabulary.says_only_balance(label)
    if role not in BALANCE_ROLES or (row in body.keyed and not is_bare):
        return False
    at_edge = _is_at_edge(body, row)
    if row in body.keyed:
        return at_edge or role is Role.BALANCE
    if body.is_well_keyed:
        return True
    if role is Role.FORWARD and len(label.split()) == 1 and not body.is_listing:
        # "Transport" and "Report" are also things that money is spent on.
        return any(body.roles.get(o or -1) is role for o in (body.before(row), body.after(row)))
    return is_bare or (at_edge and role is not Role.BALANCE)


def _is_at_edge(body: TableBody, row: int) -> bool:
    """Whether no record parts the row from an end of its page or section."""
    return any(
        other is None or body.are_parted(other, row) or body.rows[other].leaf != body.rows[row].leaf
        for other in (_neighbour(body, row, -1), _neighbour(body, row, 1))
    )


def _between_pages(body: TableBody, row: int) -> bool:
    previous, following = body.before(row), body.after(row)
    if previous is None or following is None:
        return False
    above, below = _neighbour(body, row, -1), _neighbour(body, row, 1)
    first = body.lines[0] if above is None else above
    last = body.lines[-1] if below is None else below
    # Under a new heading, a balance brought forward opens an account, unless one was carried.
    opens = body.are_parted(previous, row) and body.roles.get(previous) is not Role.FORWARD
    return body.rows[first].leaf != body.rows[last].leaf and not opens


def _repeats_overleaf(body: TableBody, row: int) -> bool:
    """Some banks head every page with a "previous balance", though the account runs on."""
    previous = body.before(row)
    return (
        body.is_listing
        and previous is not None
        and body.after(row) is not None
        and body.rows[previous].leaf < body.rows[row].leaf
        and not body.are_parted(previous, row)
        and body.roles.get(previous) not in (*TOTAL_ROLES, Role.CLOSING)
    )


def _neighbour(body: TableBody, row: int, direction: int) -> int | None:
    """The nearest line above or below that is not itself a balance or a total."""
    step = body.after if direction > 0 else body.before
    other = step(row)
    for _ in range(MOST_LABELLED_IN_A_ROW):
        if other is None or not _is_labelled(body, other):
            break
        other = step(other)
    return other


def _is_labelled(body: TableBody, row: int) -> bool:
    role = body.roles.get(row)
    if role in BALANCE_ROLES:
        return role is not Role.BALANCE or vocabulary.says_only_balance(body.label(row))
    return body.is_labelled(row) and (body.is_well_keyed or not vocabulary.subject(body.label(row)))


def _has_amounts(account: Account, row: int) -> bool:
    return any(series.printed[row] or row in series.garbled for series, _ in account.signs)


def _are_carried(body: TableBody, parts: dict[int, SpecialRow], upper: int, lower: int) -> bool:
    """The same figures on both sides of a page break, even where the labels do not say why."""
    pair, following = (upper, lower), body.after(lower)
    if not body.keyed.isdisjoint(pair) or body.figures(upper) != body.figures(lower):
        return False
    if SpecialRow.CARRIED in map(parts.get, pair):
        roles = (*TOTAL_ROLES, *BALANCE_ROLES)
        says_so = all(body.roles.get(row) in roles or not body.label(row) for row in pair)
        is_last = following is None or Role.CLOSING is body.roles.get(lower)
        return says_so and not is_last and not body.are_parted(upper, lower)
    is_amid_records = following in body.keyed and not body.are_parted(upper, following)
    return is_amid_records and (body.is_well_keyed or all(row in parts for row in pair))


def _is_ratio(body: TableBody, row: int) -> bool:
    """Percentages in columns of amounts, as a margin is under a profit."""
    styles = [cell.style for cell in body.rows[row].cells if cell.style and not cell.style.dash]
    among_amounts = any(not body.series[index].is_percent for index in body.figures(row))
    return among_amounts and bool(styles) and all(style.percent for style in styles)


def _is_average(body: TableBody, row: int) -> bool:
    is_short = len(body.label(row).split()) <= LONGEST_AVERAGE_LABEL
    is_short &= vocabulary.heading(body.label(row).rpartition(" ")[2]) is not ColumnMeaning.QUANTITY
    return body.is_well_keyed or (is_short and body.are_parted(row, _neighbour(body, row, 1)))


def _repeated_footers(body: TableBody) -> list[int]:
    """Some producers print a table's total at the foot of every page."""
    feet = [[*lines][-1] for _, lines in groupby(body.lines, lambda row: body.rows[row].leaf)]
    if len(feet) < 2 or not body.is_labelled(feet[-1]):
        return []
    printed = {tuple(cell.text for cell in body.rows[row].cells) for row in feet}
    return feet[:-1] if len(printed) == 1 else []


def _listed_memos(body: TableBody) -> list[int]:
    """The lines under a heading that says only "of which", as far as they are indented."""
    memos = []
    for section in body.sections:
        parent = body.before(section)
        if parent is None or vocabulary.role(body.label(section)) is not Role.OF_WHICH:
            continue
        row = body.after(section)
        while (
            row is not None
            and not body.are_parted(section + 1, row)
            and body.rows[row].indent > body.rows[parent].indent
            and body.roles.get(row) not in TOTAL_ROLES
        ):
            memos.append(row)
            row = body.after(row)
    return memos
