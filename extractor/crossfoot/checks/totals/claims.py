"""How strongly a row's wording and looks say that it is a total, before any adding is done."""

from __future__ import annotations

from enum import IntEnum
from itertools import takewhile

from msgspec import Struct

from crossfoot.checks.figure_columns import TOTAL_ROLES
from crossfoot.checks.table_body import SUMMING_ROLES, TableBody
from crossfoot.values import vocabulary
from crossfoot.values.vocabulary import Role

LONGEST_CLOSING_BLOCK = 12


class Strength(IntEnum):
    FAINT = 0  # a line of a statement, which only a sum beyond coincidence makes a total
    STYLED = 1  # bold, ruled, or named after its section
    WORDED = 2  # "Total Energy", "Net income", or no label at all
    FIRM = 3  # a total even if it does not add up


class Claim(Struct, frozen=True):
    strength: Strength
    role: Role | None = None
    section: int | None = None  # the row of the heading that the label repeats
    is_of_a_group: bool = False  # it is called a total, and not the whole table's


def claims_of(body: TableBody, lines: list[int]) -> dict[int, Claim]:
    headings: dict[str, int] = {}
    sections = set(body.sections)
    rows, keyed = body.rows, body.keyed
    considered = {
        line
        for line in lines
        if line not in keyed
        or body.roles.get(line) in SUMMING_ROLES
        or (line not in body.dated and (rows[line].bold or rows[line].ruled_above))
    }
    has_named_totals = any(
        role in TOTAL_ROLES and row not in keyed and not _is_bare(body.label(row))
        for row, role in body.roles.items()
    )
    found = {}
    for row in sorted(considered | sections):
        label = body.label(row)
        if row in sections:
            headings[vocabulary.subject(vocabulary.without_continued(label))] = row
            continue
        subject = vocabulary.subject(label) if headings or has_named_totals else ""
        section = headings.get(subject) if subject else None
        role = body.roles.get(row)
        if role not in TOTAL_ROLES and section not in sections:
            section = None
        if row in keyed or _has_a_records_fields(body, row):
            strength = _beside_a_key(body, row, section is not None)
        else:
            strength = _without_a_key(body, row, section is not None)
        if role is None and row not in keyed and has_named_totals and section not in sections:
            headings[subject] = row  # an account may have a figure of its own, and sub-accounts
        if strength is not None:
            is_of_a_group = role in TOTAL_ROLES and (section is not None or not _is_bare(label))
            found[row] = Claim(strength, role, section, is_of_a_group)
    return found


def closing_block(body: TableBody, lines: list[int]) -> list[int]:
    """The tax, discount and freight lines among the totals at an invoice's foot."""
    foot: list[int] = []
    for line in reversed(lines[-LONGEST_CLOSING_BLOCK:]):
        if line in body.keyed or (foot and body.are_parted(line, foot[0])):
            break
        foot.insert(0, line)
    totals = [line for line in foot if body.roles.get(line) in TOTAL_ROLES]
    if not totals:
        return []

    starts_bare = len(body.series) == 1 and not vocabulary.subject(body.label(totals[0]))
    is_itemised = (
        body.is_priced
        or body.is_listing
        or len(body.series) == 1
        or len(body.figures(totals[0])) == 1
    )
    between = [
        line
        for line in foot
        if (line not in totals or (line > totals[0] and _names_only_a_tax(body, line)))
        and body.roles.get(line) is not Role.RESULT
        and (starts_bare or (is_itemised and body.is_sparse(line)))
    ]
    below = [line for line in between if line > totals[0]]
    if any(_adjusts(body, line) for line in below):
        return below
    # With no subtotal, only a line that lacks the quantity and price stands apart from the items.
    # Where earlier items have such lines too, the last belongs to its item like them.
    earlier = (line for line in lines[: -len(foot)] if line not in body.keyed)
    per_item = any(
        body.roles.get(line) is Role.ADJUSTMENT and body.is_sparse(line) for line in earlier
    )
    is_only_total = len(totals) == 1 and body.roles[totals[0]] is not Role.SUBTOTAL
    if body.is_priced and is_only_total and not per_item:
        above = reversed(foot[: foot.index(totals[0])])
        return list(takewhile(lambda line: line in between and _says_so(body, line), above))
    return []


def _without_a_key(body: TableBody, row: int, names_section: bool) -> Strength | None:
    role, label = body.roles.get(row), body.label(row)
    if not (label or body.has_labels or body.is_styled(row)):
        return None
    if role in TOTAL_ROLES:
        is_firm = names_section or body.is_well_keyed or _is_bare(label)
        return Strength.FIRM if is_firm else Strength.WORDED
    above = body.before(row)
    # Of two balances in a row, the second opens another period.
    closes = above is not None and body.roles.get(above) not in (Role.BALANCE, Role.CLOSING)
    is_balance = role is Role.BALANCE and vocabulary.says_only_balance(label)
    if is_balance and not closes:
        return None
    if role is Role.CLOSING and body.is_listing and not vocabulary.says_only_balance(label):
        return Strength.STYLED
    if is_balance or role in (Role.RESULT, Role.CLOSING):
        if body.is_well_keyed or not body.is_listing or body.is_styled(row):
            return Strength.WORDED
    elif body.is_well_keyed or (not label and body.is_sparse(row)):
        return Strength.WORDED
    if names_section and body.closes_a_list(row):
        return Strength.FIRM
    if names_section or body.is_styled(row):
        return Strength.STYLED
    return None if body.is_listing else Strength.FAINT


def _beside_a_key(body: TableBody, row: int, names_section: bool) -> Strength | None:
    """Adding up never by itself makes a total of a row with its own date or code."""
    role, styled = body.roles.get(row), body.is_styled(row)
    if role in TOTAL_ROLES:
        label = body.label(row)
        ends_in_total = vocabulary.role(label.rstrip(" :").rpartition(" ")[2]) in TOTAL_ROLES
        if ends_in_total or names_section or styled or _is_bare(label):
            return Strength.WORDED
    if row in body.dated:
        return None
    if role in SUMMING_ROLES:
        return Strength.STYLED if styled else Strength.FAINT
    return Strength.FAINT if styled else None


def _is_bare(label: str) -> bool:
    """As "Grand total" and "Total for 03/2026" are."""
    return not any(map(str.isalpha, vocabulary.subject(label)))


def _has_a_records_fields(body: TableBody, row: int) -> bool:
    """A holding named TOTAL has a currency and a quantity, as the other holdings do."""
    texts = [index for index in body.usual_columns if body.table.columns[index].type == "text"]
    return len(texts) > 1 and row in body.roles and not body.is_sparse(row)


def _adjusts(body: TableBody, row: int) -> bool:
    in_number_column = any(series.texts.get(row) == body.label(row) for series in body.series)
    return in_number_column or _says_so(body, row)


def _says_so(body: TableBody, row: int) -> bool:
    return any(vocabulary.says(topic, body.label(row)) for topic in ("adjustment", "deduction"))


def _names_only_a_tax(body: TableBody, row: int) -> bool:
    """As "Total VAT" does, and "Total with VAT" does not."""
    words = [word for word in vocabulary.subject(body.label(row)).split() if word.isalpha()]
    return bool(words) and all(vocabulary.says("adjustment", word) for word in words)
