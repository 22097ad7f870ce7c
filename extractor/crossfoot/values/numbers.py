"""A number column's convention, and the values of its cells."""

from __future__ import annotations

import re
from collections import Counter
from decimal import Decimal
from typing import Literal

from crossfoot.model import Cell, DecimalMark, NumberStyle, Row
from crossfoot.values import figures, vocabulary
from crossfoot.values.column_types import Texts, is_code
from crossfoot.values.vocabulary import ColumnMeaning, Role

Signs = dict[str, Literal[1, -1]]

BALANCE_ROLES = frozenset({Role.OPENING, Role.CLOSING, Role.FORWARD, Role.BALANCE})
KEPT_AS_TEXT = "so it was kept as text."
FEW_BARE = 0.2  # an opening balance or two without a mark set no convention
SCALES = frozenset("KMB")  # after a figure below a thousand, these may multiply it

# No sign, bracket or debit mark is ever left out.
_OTHER_TEXT = rf"(?:(?!\b(?:{figures.MARK})\b)[^{figures.DASHES}{figures.TRIANGLES}9()])*?"
_FIGURE_IN_TEXT = re.compile(
    rf"{_OTHER_TEXT}([{figures.DASHES}(]?[.,]?9(?:[9.,'’ ]*9)?[%)]*){_OTHER_TEXT}"
)


def decimal_votes(texts: Texts) -> Counter[DecimalMark]:
    """How many cells can be read with only one of the two decimal marks."""
    votes: Counter[DecimalMark] = Counter()
    for mask, cells in texts.by_mask.items():
        found = figures.readings(mask)
        if len(found) == 1:
            votes[next(iter(found))] += len(cells)
        elif mark := _two_ways(mask):
            start = found[mark].start
            votes[mark] += sum(cell.text[start] == "0" for cell in cells)  # "0.125"
    return +votes


def implied_decimal_mark(texts: Texts) -> DecimalMark | None:
    """Beside whole numbers, the three digits after a mark are thousands: 696 and 1.098."""
    printed = next(filter(None, map(_two_ways, texts.by_mask)), None)
    if printed and any(_is_whole(mask) for mask in _nonzero_masks(texts)):
        return "," if printed == "." else "."
    return None


def decimal_doubt(texts: Texts, decimal_mark: DecimalMark) -> str:
    """What to say of a column whose decimal mark is a guess, if the guess matters."""
    for mask, cells in texts.by_mask.items():
        if printed := _two_ways(mask):
            reading = "starting the decimals" if printed == decimal_mark else "parting thousands"
            doubt = f'The "{printed}" in {cells[0].text} could be read two ways'
            return f"{doubt}; it was taken as {reading}."
    return ""


def read_numbers(texts: Texts, decimal_mark: DecimalMark, insisted: bool) -> None:
    """Give each cell its value. One that is no number stays text, with a doubt.

    Where the user has `insisted` on numbers, codes become numbers too, and so does any text with
    one figure in it.
    """
    forms = {mask: figures.readings(mask).get(decimal_mark) for mask in texts.by_mask}
    are_scaled = all(f.flag in SCALES and not f.gap for f in forms.values() if f and f.flag)
    for mask, cells in texts.by_mask.items():
        reading = forms[mask]
        if reading and not (reading.flag and are_scaled):
            style, bare = reading.style, not insisted and mask.isdecimal()
            for cell, value in zip(cells, reading.values([c.text for c in cells]), strict=True):
                if bare and is_code(cell.text):
                    keep_as_text(cell, "looks like a code, in a column of numbers")
                else:
                    cell.type, cell.value, cell.style = "number", value, style
            for cell in cells if reading.flag else ():
                cell.doubt = cell.doubt or f'This is printed with "{reading.flag}" after it.'
        elif figures.is_nil(mask):
            style = NumberStyle(dash=True, percent="%" in mask, currency=figures.currency_in(mask))
            for cell in cells:
                cell.type, cell.value, cell.style = "number", Decimal(0), style
        else:
            is_figure = figures.readings(mask) and not reading
            reason = "has another decimal mark than its column" if is_figure else "is not a number"
            for cell in cells:
                if not (insisted and _read_figure_in(cell, mask, decimal_mark)):
                    keep_as_text(cell, reason)


def _read_figure_in(cell: Cell, mask: str, decimal_mark: DecimalMark) -> bool:
    """The one figure in "12 kg" or "approx. (1,200)", under either decimal mark."""
    found = _FIGURE_IN_TEXT.fullmatch(mask)
    forms = figures.readings(found[1]) if found else {}
    if not found or not (form := forms.get(decimal_mark) or next(iter(forms.values()), None)):
        return False
    cell.type, cell.style = "number", form.style
    cell.value = form.value(cell.text[slice(*found.span(1))])
    cell.doubt = cell.doubt or f'This is printed as "{cell.text}".'
    return True


def keep_as_text(cell: Cell, reason: str) -> None:
    cell.type, cell.value, cell.style = "text", cell.text, None
    cell.doubt = cell.doubt or f"This {reason}, {KEPT_AS_TEXT}"


def usual_signs(texts: Texts, in_ledger: bool) -> Signs:
    """The sign of each debit or credit mark in the column. Arithmetic may yet turn them round."""
    counts: Counter[str] = Counter()
    for cells in texts.by_mask.values():
        if (style := cells[0].style) and not style.dash:
            counts[style.mark] += len(cells) if style.mark else sum(bool(c.value) for c in cells)
    bare = counts.pop("", 0)
    if not counts:
        return {}
    are_balances = texts.heading is ColumnMeaning.BALANCE
    one_side = counts.keys() <= figures.DEBIT_MARKS or counts.keys() <= figures.CREDIT_MARKS
    if one_side and bare > (FEW_BARE * counts.total() if are_balances else _bare_balances(texts)):
        return {mark: -1 if mark else 1 for mark in ("", *counts)}
    positive = figures.DEBIT_MARKS if are_balances and in_ledger else figures.CREDIT_MARKS
    signs: Signs = {mark: 1 if mark in positive else -1 for mark in counts}
    return {"": 1, **signs} if bare else signs


def completed_signs(chosen: Signs, usual: Signs) -> Signs:
    """The chosen signs, with marks that the recipe has not met put in line with them."""
    signs = dict(chosen)
    for mark in usual.keys() - chosen.keys():
        known = next(filter(None, chosen), None)
        if not mark:
            signs[mark] = 1
        elif known:
            alike = (mark in figures.DEBIT_MARKS) == (known in figures.DEBIT_MARKS)
            signs[mark] = 1 if alike == (chosen[known] > 0) else -1
        else:
            signs[mark] = -1 if chosen[""] > 0 else 1
    return signs


def apply_signs(texts: Texts, signs: Signs) -> None:
    for row in texts.table.rows:
        cell = row.cells[texts.index]
        if not (cell.style and isinstance(cell.value, Decimal)):
            continue
        # Bare payments may be negative; the bare balance printed among them is not.
        if signs.get(cell.style.mark, 1) < 0 and (cell.style.mark or not is_balance(row)):
            cell.value = -cell.value


def _bare_balances(texts: Texts) -> int:
    rows = texts.table.rows
    return sum(
        is_balance(row)
        for row in rows[:2] + rows[2:][-2:]
        if (style := row.cells[texts.index].style) and not style.mark
    )


def is_balance(row: Row) -> bool:
    return any(vocabulary.role(cell.text) in BALANCE_ROLES for cell in row.cells if not cell.style)


def _two_ways(mask: str) -> DecimalMark | None:
    """The mark in a figure such as "1,234", which may part thousands or start the decimals."""
    found = figures.readings(mask)
    if len(found) == 2:
        return next((mark for mark, reading in found.items() if reading.style.decimals), None)
    return None


def _nonzero_masks(texts: Texts) -> list[str]:
    return [mask for mask, cells in texts.by_mask.items() if any(c.text != "0" for c in cells)]


def _is_whole(mask: str) -> bool:
    found = figures.readings(mask).values()
    return bool(found) and not any(reading.style.decimals for reading in found)
