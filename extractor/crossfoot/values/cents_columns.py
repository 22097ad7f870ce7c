"""Amounts whose pence or cents stand apart, in a box of their own or after a space."""

from __future__ import annotations

import re

from msgspec.structs import replace

from crossfoot.boxes import box_around
from crossfoot.model import Cell, Table
from crossfoot.values import figures, vocabulary
from crossfoot.values.vocabulary import ColumnMeaning

FEWEST = 2  # amounts

_CENTS = re.compile(rf"(?:\d\d|[{figures.DASHES}]{{1,2}})(?:[-)]| ?[CD][Rr])?")
_WHOLE = re.compile(r"(?:[-−(]|[$£€] ?){0,2}\d{1,3}(?:([,. '])?\d{3})*")

_MONEY = (ColumnMeaning.AMOUNT, ColumnMeaning.BALANCE, ColumnMeaning.DEBIT, ColumnMeaning.CREDIT)

Parts = tuple[str, str]  # the whole units and the cents


def join_cents(table: Table) -> None:
    """Make one amount of each such pair, and one column of two."""
    rows = [row.cells for row in table.rows if row.kind != "section"]
    for index in reversed(range(len(table.columns))):
        name = table.columns[index].name
        if index and _are_cents(rows, index, split=False):
            pairs = [(cells[index - 1].text, cells[index].text) for cells in rows]
            if _are_amounts(pairs, table.columns[index - 1].name, name):
                for cells, text in zip(rows, _amounts(pairs), strict=True):
                    cells[index - 1].text = text
                _merge(table, index)
        elif _are_cents(rows, index, split=True):
            pairs = [cells[index].text.rpartition(" ")[::2] for cells in rows]
            if _are_amounts(pairs, name, name):
                for cells, text in zip(rows, _amounts(pairs), strict=True):
                    cells[index].text = text


def _are_cents(rows: list[list[Cell]], index: int, *, split: bool) -> bool:
    count = 0
    for cells in rows:
        if text := cells[index].text:
            whole, _, cents = text.rpartition(" ") if split else (cells[index - 1].text, "", text)
            if not _CENTS.fullmatch(cents) or not (_WHOLE.fullmatch(whole) or _is_blank(whole)):
                return False
            count += bool(whole or not split) and cents[0].isdigit()
    return count >= FEWEST


def _is_blank(text: str) -> bool:
    return not text.strip(figures.DASHES)


def _are_amounts(pairs: list[Parts], whole_name: str, cents_name: str) -> bool:
    """By the heading of the cents or, where they have none of their own, by how they add up.

    Under an amount's heading, a "05" is enough.
    """
    if vocabulary.says("cents_heading", cents_name):
        return True
    if cents_name and cents_name != whole_name:
        return False
    digits = [
        (int(re.sub(r"\D", "", whole) or 0), int(re.sub(r"\D", "", cents) or 0))
        for whole, cents in pairs
        if cents
    ]
    *items, total = (100 * whole + cents for whole, cents in digits)
    carries = sum(items) == total and sum(cents for _, cents in digits[:-1]) >= 100
    is_money = vocabulary.heading(whole_name) in _MONEY or figures.currency_in(whole_name)
    return carries or bool(is_money and any(cents.startswith("0") for _, cents in pairs))


def _amounts(pairs: list[Parts]) -> list[str]:
    mark = "," if any("." in whole for whole, _ in pairs) else "."

    def amount(whole: str, cents: str) -> str:
        if _is_blank(cents):
            return f"{whole}{mark}00" if _WHOLE.fullmatch(whole) else whole or cents
        return f"{'0' if _is_blank(whole) else whole}{mark}{cents}"

    return [amount(*pair) for pair in pairs]


def _merge(table: Table, index: int) -> None:
    """The column at `index` becomes a part of the one before it."""
    del table.columns[index]
    for cells in (*table.header, *(row.cells for row in table.rows)):
        gone, kept = cells.pop(index), cells[index - 1]
        for at, cell in enumerate(cells[:index]):
            cell.colspan -= at + cell.colspan > index
        boxes = [cell.box for cell in (kept, gone) if cell.box]
        kept.box = box_around(boxes) if boxes else None
        kept.text, kept.doubt = kept.text or gone.text, kept.doubt or gone.doubt
    table.areas = [
        replace(area, column_lines=area.column_lines[: index - 1] + area.column_lines[index:])
        for area in table.areas
    ]
