"""Types every cell of a document. Conventions are decided per column, then per document."""

from __future__ import annotations

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

from msgspec.structs import replace

from crossfoot.model import Convention, DateOrder, DecimalMark, Grid, Period
from crossfoot.recipe import ColumnChoice, Recipe
from crossfoot.values import figures, locales, numbers, periods, vocabulary
from crossfoot.values.column_types import Texts, are_like_dates, are_serials, column_type
from crossfoot.values.date_columns import ORDER_NAMES, DateColumn
from crossfoot.values.shapes import Shape, shape

# Without a period, a date that lacks its year is put near a date that the document does print.
BEFORE_STATED_DAY = dt.timedelta(days=300)
AFTER_STATED_DAY = dt.timedelta(days=60)
YEAR = dt.timedelta(days=366)
LANGUAGE_SAMPLE = 20  # rows at each end of a table
CAPTIONS = 20  # the first phrases on a page, which say what the document is

_Choice = TypeVar("_Choice")


def type_grids(grids: Sequence[Grid], recipe: Recipe, chosen: Grid | None = None) -> None:
    """Set each cell's type and value, each column's convention, and each table's period.

    The recipe's column choices apply to `chosen` or, without it, wherever they name a column.
    """
    tables = [
        _Table(grid, recipe if chosen is None or grid is chosen else Recipe()) for grid in grids
    ]
    document = _Document(tables, recipe.locale)
    for table in tables:
        for texts in table.number_columns:
            document.read_numbers(table, texts)
        document.read_dates(table)


class _Table:
    """A grid's columns sorted by type, with what they say of conventions."""

    def __init__(self, grid: Grid, recipe: Recipe) -> None:
        self.grid = grid
        table = grid.table
        self._choices = recipe.choices_for([column.name for column in table.columns])
        columns = [Texts(table, index) for index in range(len(table.columns))]
        for texts in columns:
            texts.column.type = self.choice(texts).type or column_type(texts)
        for left, texts in pairwise(columns):
            if are_like_dates(texts, left):
                texts.column.type = self.choice(texts).type or "date"
        if any(texts.are_grouped() for texts in columns if texts.column.type == "number"):
            for texts in filter(are_serials, columns[:-1]):
                texts.column.type = self.choice(texts).type or "text"
        for texts in columns:
            if texts.column.type == "text":
                for cell in texts.cells:
                    cell.type, cell.value = "text", cell.text
            else:
                texts.group()
        for row in table.rows:
            if row.kind == "section":
                for cell in row.cells:
                    if cell.text:
                        cell.type, cell.value = "text", cell.text
        self.number_columns = [texts for texts in columns if texts.column.type == "number"]
        self.date_columns = [DateColumn(texts) for texts in columns if texts.column.type == "date"]
        self.decimal_votes = {t.index: numbers.decimal_votes(t) for t in self.number_columns}

    def choice(self, texts: Texts) -> ColumnChoice:
        return self._choices.get(texts.index) or ColumnChoice("")

    @cached_property
    def lines(self) -> list[str]:
        """The lines with digits around the table's start."""
        table = self.grid.table
        first_page = min(table.pages, default=0)
        phrases = [phrase for phrase in self.grid.around if phrase.page <= first_page]
        return [*periods.lines_of(phrases), vocabulary.folded(table.title or "")]

    @cached_property
    def date_order(self) -> DateOrder | None:
        """The order that the table's own dates, or those printed around it, leave no doubt of."""
        sure = [column.orders[0] for column in self.date_columns if len(column.orders) == 1]
        for line in self.lines:
            for mention in periods.mentions(line):
                orders = mention.days.keys() - {"YMD"}
                if len(orders) == 1 and mention.has_year:
                    sure += orders
        return _commonest(Counter(sure))

    @cached_property
    def language(self) -> str:
        table = self.grid.table
        ends = table.rows[:LANGUAGE_SAMPLE] + table.rows[-LANGUAGE_SAMPLE:]
        texts = [cell.text for cells in (*table.header, *(r.cells for r in ends)) for cell in cells]
        return vocabulary.language(" ".join([table.title or "", *texts]))

    @cached_property
    def is_ledger(self) -> bool:
        """By its title or, unless a bank is named, by its accounts one after another."""
        table = self.grid.table
        captions = [table.title or "", *(phrase.text for phrase in self.grid.around[:CAPTIONS])]
        if any(vocabulary.says("ledger", text) for text in captions):
            return True
        accounts = [
            cell.text
            for row in table.rows
            for cell in (row.cells if row.kind == "section" else ())
            if cell.text and shape(cell.text) is not Shape.DATE
        ]
        return (
            bool(accounts)
            and any(vocabulary.says("double_entry", column.name) for column in table.columns)
            and not any(vocabulary.says("bank", text) for text in captions)
        )


class _Document:
    def __init__(self, tables: list[_Table], locale: str | None) -> None:
        self._tables = tables
        self._locale = locale
        self._period: Period | None = None  # the last one stated, for the tables that follow

    def read_numbers(self, table: _Table, texts: Texts) -> None:
        chosen = table.choice(texts).convention
        mark = (
            chosen.decimal_mark
            or _commonest(table.decimal_votes[texts.index])
            or (locales.decimal_mark(self._locale) if self._locale else None)
            or _commonest(*table.decimal_votes.values())
            or self._decimal_mark
        )
        if not mark:
            mark = "." if vocabulary.has_decimal_point(table.language) else ","
            texts.column.doubt = numbers.decimal_doubt(texts, mark)
        numbers.read_numbers(texts, mark, keep_codes=not table.choice(texts).type)
        signs = numbers.usual_signs(texts, table.is_ledger)
        if chosen.mark_signs:
            signs = numbers.completed_signs(chosen.mark_signs, signs)
            texts.column.signs_chosen = True
        if signs:
            numbers.apply_signs(texts, signs)
        texts.column.convention = Convention(decimal_mark=mark, mark_signs=signs)

    def read_dates(self, table: _Table) -> None:
        chosen = [table.choice(c.texts).convention.date_order for c in table.date_columns]
        known = (
            next(filter(None, chosen), None)
            or (locales.date_order(self._locale) if self._locale else None)
            or table.date_order
            or self._date_order
        )
        period = periods.stated_period(table.lines, known)
        orders = [
            choice or self._order_of(column, known, period or self._period)
            for column, choice in zip(table.date_columns, chosen, strict=True)
        ]
        if orders and not known:
            known = orders[0]
            period = periods.stated_period(table.lines, known)
        table.grid.table.period = period
        self._period = period or self._period
        for column, order in zip(table.date_columns, orders, strict=True):
            column.read(order, self._years_for(table, column, known) if column.yearless else None)
            own = column.texts.column
            if column.is_ambiguous or len(column.orders) < len(ORDER_NAMES):
                own.convention = replace(own.convention, date_order=order)

    def _order_of(
        self, column: DateColumn, known: DateOrder | None, period: Period | None
    ) -> DateOrder:
        orders = column.orders
        if known and known in orders:
            return known
        if not column.is_ambiguous:
            return orders[0]
        if period:
            inside = {order: column.within(period, order) for order in orders}
            best, second, *_ = sorted(orders, key=inside.__getitem__, reverse=True)
            if inside[best] > inside[second]:
                return best
        name = locales.user_locale()
        usual = locales.date_order(name) if name else None
        order = usual if usual and usual in orders else min(orders, key=column.spread)
        why = "as on this computer" if order == usual else "which keeps them closest together"
        column.texts.column.doubt = (
            f"The dates could be day first or month first; they were read {ORDER_NAMES[order]}, "
            f"{why}."
        )
        return order

    def _years_for(
        self, table: _Table, column: DateColumn, order: DateOrder | None
    ) -> Period | None:
        """The stretch of time in which dates without a year are taken to lie."""
        own = column.texts.column
        if period := self._period:
            if period[1] - period[0] > YEAR:
                own.doubt = (
                    own.doubt or "The dates have no year, and the period is over a year long."
                )
            return period
        stated = [
            day
            for other in table.date_columns
            for day in other.dated(order or other.orders[0], None).values()
        ] or periods.stated_days(table.lines, order)
        stated = stated or periods.stated_days(self._tables[0].lines, order)
        if not stated:
            own.doubt = "The dates have no year and the PDF states none, so they were kept as text."
            return None
        day = sorted(stated)[len(stated) // 2]
        own.doubt = own.doubt or f"The dates have no year; it was taken from {day:%d %b %Y}."
        return day - BEFORE_STATED_DAY, day + AFTER_STATED_DAY

    @cached_property
    def _decimal_mark(self) -> DecimalMark | None:
        in_tables = (votes for table in self._tables for votes in table.decimal_votes.values())
        columns = (texts for table in self._tables for texts in table.number_columns)
        return (
            _commonest(*in_tables)
            or _commonest(Counter(filter(None, map(numbers.implied_decimal_mark, columns))))
            or _commonest(Counter(self._marks_in_text()))
        )

    def _marks_in_text(self) -> Iterable[DecimalMark]:
        for table in self._tables:
            for word in " ".join(table.lines).split():
                found = figures.readings(figures.mask_of(word.rstrip(".,;:")))
                # Without thousands or a currency, "3.12" is as likely a section's number.
                for mark, reading in found.items():
                    if len(found) == 1 and (reading.gap or reading.style.currency):
                        yield mark

    @cached_property
    def _date_order(self) -> DateOrder | None:
        return _commonest(Counter(t.date_order for t in self._tables if t.date_order))


def _commonest(*counts: Counter[_Choice]) -> _Choice | None:
    """The choice with the most votes, unless another has as many."""
    ranked = sum(counts, Counter[_Choice]()).most_common(2)
    if not ranked or (len(ranked) > 1 and ranked[0][1] == ranked[1][1]):
        return None
    return ranked[0][0]
