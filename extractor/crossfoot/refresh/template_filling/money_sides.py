"""Which of a bank or card statement's amounts are money in, and which are money out."""

from __future__ import annotations

from collections.abc import Iterable
from decimal import Decimal
from typing import Literal

from msgspec.structs import replace

from crossfoot.model import Cell, Page, Table
from crossfoot.refresh.matching.sums import with_column
from crossfoot.values import vocabulary
from crossfoot.values.vocabulary import ColumnMeaning

AccountKind = Literal["", "bank", "card"]

SIGNS_APART = {"Positive amounts": 1, "Negative amounts": -1}
FILLED = 0.8  # of the entries, for a column to hold their amounts
CARD_PHRASES = 2  # the fewest that make a statement a card's


def account_kind(pages: Iterable[Page]) -> AccountKind:
    text = vocabulary.plain(" ".join(word.text for page in pages for word in page.words))
    found = {phrase for phrase in vocabulary.phrases("card_statement") if phrase in text}
    if len(found) >= CARD_PHRASES:
        return "card"
    return "bank" if any(vocabulary.says(t, text) for t in ("bank", "deposit_account")) else ""


def columns_meaning(table: Table, meaning: ColumnMeaning | None) -> list[int]:
    """Those of figures. One that is empty this month has no type to go by."""
    return [
        index
        for index, column in enumerate(table.columns)
        if vocabulary.heading(column.name) is meaning
        and (column.type == "number" or (meaning and _is_empty(table, index)))
    ]


def with_signs_apart(table: Table) -> Table:
    """If it has one column of amounts, with two more for those of each sign."""
    index = None if _printed_sides(table, "") else _amount_column(table)
    if index is None:
        return table
    for name, sign in SIGNS_APART.items():
        cells = [_side(row.cells[index], sign, row.kind == "data") for row in table.rows]
        table = with_column(table, replace(table.columns[index], name=name), cells)
    return table


def money_sides(table: Table, kind: AccountKind) -> tuple[int, int] | None:
    """The columns of money out and in, if there is no doubt."""
    last = len(table.columns) - 1
    if table.columns[last].name not in SIGNS_APART:
        return _printed_sides(table, kind)
    index = _amount_column(replace(table, columns=table.columns[:-2]))
    inwards = 0 if index is None else _sign_of_money_in(table, index, kind)
    return {1: (last, last - 1), -1: (last - 1, last)}.get(inwards)


def _printed_sides(table: Table, kind: AccountKind) -> tuple[int, int] | None:
    """In a cash book the balances show that the debits are money in."""
    debits = columns_meaning(table, ColumnMeaning.DEBIT)
    credits = columns_meaning(table, ColumnMeaning.CREDIT)
    if len(debits) != 1 or len(credits) != 1:
        return None
    out, into = (abs(sum(entry_figures(table, side[0]), Decimal())) for side in (debits, credits))
    is_ledger = not kind and vocabulary.says("double_entry", table.columns[debits[0]].name)
    are_turned = is_ledger and _effect(table, into - out) < 0
    return (credits[0], debits[0]) if are_turned else (debits[0], credits[0])


def _amount_column(table: Table) -> int | None:
    """The only one that nearly every entry fills or, among several, that leads to the balance."""
    entries = [row.cells for row in table.rows if row.kind == "data"]
    for meaning in (ColumnMeaning.AMOUNT, None, ColumnMeaning.DEBIT, ColumnMeaning.CREDIT):
        found = [
            index
            for index in columns_meaning(table, meaning)
            if sum(cells[index].type == "number" for cells in entries) >= FILLED * len(entries)
        ]
        if len(found) > 1:
            proving = [i for i in found if _effect(table, sum(entry_figures(table, i), Decimal()))]
            return proving[0] if len(proving) == 1 else None
        if found:
            return found[0]
    return None


def is_carried(table: Table) -> bool:
    """Whether its entries lead from one printed balance to another."""
    return any(check.kind == "balance" and check.passed for check in table.checks)


def _sign_of_money_in(table: Table, column: int, kind: AccountKind) -> int:
    """0 if nothing tells. A card's balance is a debt, and most of its entries are charges."""
    figures = entry_figures(table, column)
    effect = _effect(table, sum(figures, Decimal()))
    usual = 1 if 2 * sum(figure > 0 for figure in figures) > len(figures) else -1
    repayments = {
        1 if value > 0 else -1
        for row in table.rows
        if row.kind == "data" and isinstance(value := row.cells[column].value, Decimal)
        if any(vocabulary.says("card_repayment", cell.text) for cell in row.cells)
    }
    is_signed = min(figures, default=0) < 0 < max(figures, default=0)
    headings = (cell.text for row in table.rows if row.kind == "section" for cell in row.cells)
    has_credits = repayments or any(map(_names_credits, (table.title or "", *headings)))
    are_charges = kind == "card" and not has_credits
    if not (is_signed or effect or are_charges or is_carried(table)):
        return 0  # its two sides may be printed alike
    if kind == "card":
        if effect and min(table.opening or 0, table.closing or 0) >= 0:
            return -effect
        return repayments.pop() if len(repayments) == 1 and is_signed else -usual
    if kind == "bank" or columns_meaning(table, ColumnMeaning.BALANCE):
        return effect or 1
    return 1 if usual < 0 else -1 if repayments == {-1} else 0


def _names_credits(heading: str) -> bool:
    return vocabulary.says("card_credits", heading)


def _effect(table: Table, net: Decimal) -> int:
    """1 if adding `net` to the opening balance gives the closing one, and -1 if taking it away."""
    if table.opening is None or table.closing is None or not net:
        return 0
    change = table.closing - table.opening
    return (change == net) - (change == -net)


def _is_empty(table: Table, column: int) -> bool:
    return not any(row.cells[column].text for row in table.rows if row.kind == "data")


def entry_figures(table: Table, column: int) -> list[Decimal]:
    values = (row.cells[column].value for row in table.rows if row.kind == "data")
    return [value for value in values if isinstance(value, Decimal) and value]


def _side(cell: Cell, sign: int, is_entry: bool) -> Cell:
    if not is_entry or not isinstance(cell.value, Decimal) or cell.value * sign <= 0:
        return Cell()
    style = cell.style and replace(cell.style, mark="")
    return replace(cell, value=abs(cell.value), style=style, colspan=1, corrected_from=None)
