"""A table's columns of figures, laid out for arithmetic."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import compress
from operator import add, and_, or_
from typing import TypeVar

from crossfoot.model import Cell, Stated, Table
from crossfoot.values import figures, vocabulary
from crossfoot.values.vocabulary import ColumnMeaning, Role

ZERO = Decimal(0)
SAMPLE = 200  # cells from which a column's style is judged
MOST_MARKS = 8  # different texts in a column of marks, with the labels of its totals
ROUNDED_FROM = 1000  # whole numbers that all stay below this are counts, and add up exactly
RARE_DIGITS = 4
MOST_STRAY_LETTERS = 3  # in a figure that was misread or carries a footnote mark

_Item = TypeVar("_Item")

TOTAL_ROLES = frozenset({Role.TOTAL, Role.SUBTOTAL, Role.GRAND_TOTAL})


class FigureColumn:
    """One column's figures by row, with zero where none is printed."""

    def __init__(self, table: Table, index: int, in_units: bool) -> None:
        column = table.columns[index]
        cells = [row.cells[index] for row in table.rows]
        self.columns = [index]
        self.name = " ".join(column.name.split()) or f"Column {index + 1}"
        self.heading = vocabulary.heading(column.name)
        self.decimal_mark = column.convention.decimal_mark or "."
        self.values = [c.value if isinstance(c.value, Decimal) else ZERO for c in cells]
        self.printed = [cell.type == "number" for cell in cells]
        self.texts = {row: cell.text for row, cell in enumerate(cells) if cell.type == "text"}
        self.garbled = {row for row, text in self.texts.items() if is_garbled(text)}
        self.unsigned: list[Decimal] | None = None  # as printed, if another column gave the signs
        self.is_resigned = False  # some cells' values have other signs than `values`
        self._table = table
        self._slacks: dict[int, Decimal] = {}

        sample = spread(list(compress(cells, self.printed)), SAMPLE)
        styles = Counter(
            (cell.style.decimals, cell.style.percent)
            for cell in sample
            if cell.style and not cell.style.dash
        )
        self.decimals, self._printed_percent = max(
            styles, key=styles.__getitem__, default=(0, False)
        )
        self.is_grouped = any(cell.style and cell.style.grouped for cell in sample)
        self.step = Decimal(1).scaleb(-self.decimals - 2 * self._printed_percent)
        # Statements print a sign of currency or per cent on the first line and the last.
        ends = [cell.style and cell.style.percent for cell in (*sample[:1], *sample[-1:])]
        says_percent = vocabulary.says("percent", column.name) or (bool(ends) and all(ends))
        self.is_percent = self._printed_percent or says_percent
        self.is_rate = self.is_percent or vocabulary.says("rate_heading", column.name)
        self.is_rounded = self.is_percent or in_units or self._looks_rounded(sample)

    def _looks_rounded(self, sample: list[Cell]) -> bool:
        if self.heading is ColumnMeaning.QUANTITY or self.decimals > 1:
            return False
        if any(cell.style and cell.style.currency for cell in sample):
            return True
        sizes = (abs(cell.value) for cell in sample if isinstance(cell.value, Decimal))
        return self.decimals == 1 or max(sizes, default=ZERO) >= ROUNDED_FROM

    def slack(self, terms: int) -> Decimal:
        """How far rounding can part a printed total from the sum of so many printed figures."""
        if not self.is_rounded or terms < 2:
            return ZERO
        if terms not in self._slacks:
            self._slacks[terms] = _slack(self.step, terms)
        return self._slacks[terms]

    def hidden_rounding(self, total: int, rows: Sequence[int]) -> Decimal:
        """The same for a total of `rows`, if a spreadsheet holds more decimals than it prints."""
        finest = min((self._step_at(row) for row in rows if self.values[row]), default=self.step)
        step = max(self._step_at(total), finest, self.step)
        return _slack(step, len(rows)) if self.decimals and len(rows) > 1 else ZERO

    def _step_at(self, row: int) -> Decimal:
        style = self._table.rows[row].cells[self.column_at(row)].style
        return Decimal(1).scaleb(-style.decimals) if style and not style.dash else self.step

    def is_like(self, stated: Stated) -> bool:
        """A figure without cents is no total of amounts with cents, but a year or a count."""
        return bool(stated.value(self.decimal_mark).as_tuple().exponent) or not self.decimals

    def is_dash(self, row: int) -> bool:
        style = self._table.rows[row].cells[self.column_at(row)].style
        return bool(style and style.dash)

    def cell_sign(self, row: int) -> int:
        """-1 where the cell's value is the opposite of the one that is counted."""
        value = self._table.rows[row].cells[self.column_at(row)].value
        return -1 if value and value == -self.values[row] else 1

    def column_at(self, row: int) -> int:
        if len(self.columns) == 1:
            return self.columns[0]
        cells = self._table.rows[row].cells
        return next((index for index in self.columns if cells[index].text), self.columns[-1])

    def show(self, value: Decimal) -> str:
        """A figure as the report would print it."""
        if self._printed_percent:
            value = value.scaleb(2)
        places = max(self.decimals, min(-int(value.normalize().as_tuple().exponent), 4))
        text = f"{value + ZERO:,.{places}f}{'%' if self._printed_percent else ''}"
        return text if self.decimal_mark == "." else text.translate(str.maketrans(",.", ".,"))

    def absorb(self, other: FigureColumn) -> None:
        self.columns += other.columns
        self.values = list(map(add, self.values, other.values))
        self.printed = list(map(or_, self.printed, other.printed))
        self.texts |= other.texts
        self.garbled |= other.garbled

    def sign_by(self, sides: Sequence[ColumnMeaning | None]) -> None:
        """Take the signs from a column that says of each row whether it is a debit or a credit."""
        minus = ColumnMeaning.DEBIT if ColumnMeaning.DEBIT in sides else ColumnMeaning.CREDIT
        if max(v for v, side in zip(self.values, sides, strict=True) if side is minus) < 0:
            return  # the amounts have their signs already
        self.unsigned, self.is_resigned = self.values, True
        self.values = [-v if s is minus else v for v, s in zip(self.values, sides, strict=True)]


def series_of(table: Table, indices: Sequence[int], in_units: bool) -> list[FigureColumn]:
    found: list[FigureColumn] = []
    for index in indices:
        series = FigureColumn(table, index, in_units)
        if found and _is_outer_column(table, found[-1], series):
            found[-1].absorb(series)
        else:
            found.append(series)
    _sign_by_marks(table, found)
    return found


def is_garbled(text: str) -> bool:
    """Whether text among figures is a figure that could not be read, and not a label."""
    digits, letters = sum(map(str.isdigit, text)), sum(map(str.isalpha, text))
    return digits > 0 and letters <= MOST_STRAY_LETTERS and not vocabulary.role(text)


def is_rare(value: Decimal, digits: int = RARE_DIGITS) -> bool:
    """Whether the figure has so many digits that it recurs only by design."""
    return len(value.normalize().as_tuple().digits) >= digits


def total_of(values: Sequence[Decimal], rows: Iterable[int]) -> Decimal:
    return sum(map(values.__getitem__, rows), ZERO)


def spread(items: list[_Item], most: int) -> list[_Item]:
    """About `most` items, taken evenly from the whole list."""
    return items[:: max(len(items) // most, 1)]


def _slack(step: Decimal, terms: int) -> Decimal:
    # Errors of up to half a step mostly cancel: the root is 3.5 standard deviations of their sum.
    return step * min((terms + 1) // 2, math.isqrt(terms + 1) + 1)


def _is_outer_column(table: Table, inner: FigureColumn, outer: FigureColumn) -> bool:
    """Accounts set details in one column and their totals in the next, under one heading."""
    names = {table.columns[series.columns[0]].name for series in (inner, outer)} - {""}
    if (
        outer.columns[0] != inner.columns[-1] + 1
        or {inner.heading, outer.heading} & {ColumnMeaning.DEBIT, ColumnMeaning.CREDIT}
        or any(map(and_, inner.printed, outer.printed))
    ):
        return False
    words = sorted((set(name.split()) for name in names), key=len)
    if (len(words) <= 1 or words[0] <= words[1]) and all(
        column.type != "date" for column in table.columns
    ):
        return True
    # In a listing, the outer column must hold nothing but totals.
    return outer.heading is not ColumnMeaning.BALANCE and all(
        any(vocabulary.role(cell.text) in TOTAL_ROLES for cell in row.cells)
        for row in compress(table.rows, outer.printed)
    )


def _sign_by_marks(table: Table, all_series: list[FigureColumn]) -> None:
    by_column = {series.columns[-1]: series for series in all_series}
    for index, column in enumerate(table.columns):
        series = by_column.get(index - 1) or by_column.get(index + 1)
        if column.type != "text" or not series:
            continue
        texts = [row.cells[index].text for row in table.rows]
        printed = set(compress(texts, series.printed)) - {""}
        if len(printed) <= MOST_MARKS:
            printed = {text for text in printed if not vocabulary.role(text)}
        # Marks recur. "Income" and "Expenses", once each, are the labels of two lines.
        if not 0 < len(printed) <= 2 or (index == 0 and all(texts.count(t) == 1 for t in printed)):
            continue
        sides = {text: _side(text) for text in printed}
        if all(sides.values()):
            series.sign_by([sides.get(text) for text in texts])


def _side(text: str) -> ColumnMeaning | None:
    """What "Dr", "H", "Af" or "Credit" says."""
    mark = text.upper().rstrip(".")
    if mark in figures.DEBIT_MARKS | figures.CREDIT_MARKS:
        return ColumnMeaning.DEBIT if mark in figures.DEBIT_MARKS else ColumnMeaning.CREDIT
    side = vocabulary.heading(text) if " " not in text else None
    return side if side in (ColumnMeaning.DEBIT, ColumnMeaning.CREDIT) else None
