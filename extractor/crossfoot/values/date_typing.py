"""Reads a document's date columns, table by table, and gives each table its period."""

from __future__ import annotations

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from crossfoot.model import DateOrder, Period
from crossfoot.values import locales, periods
from crossfoot.values.date_columns import ORDER_NAMES, DateColumn
from crossfoot.values.mentions import mentions
from crossfoot.values.typed_table import TypedTable, commonest


class DateReader:
    def __init__(self, tables: Sequence[TypedTable], locale: str | None) -> None:
        self._tables = tables
        self._locale = locale
        self._columns = {table: self._date_columns(table) for table in tables}
        self._period: Period | None = None  # the last one stated, for the tables that follow

    def read(self, table: TypedTable) -> None:
        columns = self._columns[table]
        chosen = [table.choice(column.texts).convention.date_order for column in columns]
        known = (
            next(filter(None, chosen), None)
            or (locales.date_order(self._locale) if self._locale else None)
            or self._sure_order(table)
        )
        orders: list[DateOrder] = []
        for column, choice in zip(columns, chosen, strict=True):
            orders.append(choice or self._order_of(table, column, known))
        # Days that merely lie closer together year first do not outweigh a column printed alike.
        for at, column in enumerate(columns):
            alike = (
                order
                for other, order in zip(columns, orders, strict=True)
                if order != "YMD" and other.texts.by_mask.keys() & column.texts.by_mask.keys()
            )
            if orders[at] == "YMD" and not chosen[at]:
                orders[at] = next((order for order in alike if order in column.readable), "YMD")
        first = columns[0] if columns else None
        known = known or next(iter(orders), None) or self._usual_order
        period = table.calendar.period(known, first)
        if not period and first and self._period and first.mostly_within(self._period, orders[0]):
            period = self._period if not first.yearless else None
        table.grid.table.period = period
        for column, order in zip(columns, orders, strict=True):
            self._read_column(table, column, order)
        if period and period[0] < period[1]:
            self._period = period

    def _read_column(self, table: TypedTable, column: DateColumn, order: DateOrder) -> None:
        own, stretches = column.texts.column, None
        if column.short_years:
            period = table.grid.table.period or self._period
            days = [period[1]] if period else periods.stated_days(table.calendar.lines, order)
            column.settle_century(order, max(days, default=dt.date.today()).year)
        if column.yearless:
            others = [day for other in self._columns[table] for day in other.with_years(order)]
            others = others or list(periods.stated_days(self._tables[0].calendar.lines, order))
            stretches, doubt = table.calendar.years_for(column, order, self._period, others)
            own.doubt = own.doubt or doubt
        if text := column.unsettled_month:
            month = f"{column.days[order].get(text, dt.date.min):%B}"
            doubt = f'The month in "{text}" differs from language to language; {month} was taken.'
            own.doubt = own.doubt or doubt
        column.read(order, stretches)
        if column.is_ambiguous or len(column.orders) < len(ORDER_NAMES):
            own.convention = replace(own.convention, date_order=order)

    def _date_columns(self, table: TypedTable) -> list[DateColumn]:
        """Years of two digits are counted in the report's era if that puts them in its period."""
        found = []
        for texts in table.date_columns:
            language = (self._locale or table.language).partition("_")[0]
            readings = [DateColumn(texts, language)]
            may_differ = readings[0].short_years and table.calendar.era
            if may_differ and (stated := table.calendar.stated("DMY")):
                readings.append(DateColumn(texts, language, table.calendar.era))
                inside = [
                    max(one.within(stated.period, o) for o in one.readable) for one in readings
                ]
                readings = readings[inside[1] > inside[0] :]
            found.append(readings[0])
        return found

    def _order_of(
        self, table: TypedTable, column: DateColumn, known: DateOrder | None
    ) -> DateOrder:
        orders = column.orders
        if self._locale and known and known in orders:
            return known
        by_period = self._order_by_period(table, column)
        if by_period == "YMD":
            return by_period
        for order in (known, self._usual_order, by_period):
            if order and order in orders:
                return order
        if not column.is_ambiguous:
            return orders[0]
        order, why = self._guessed_order(table, column)
        column.texts.column.doubt = (
            f"The dates could be day first or month first; they were read {ORDER_NAMES[order]}, "
            f"{why}."
        )
        return order

    def _order_by_period(self, table: TypedTable, column: DateColumn) -> DateOrder | None:
        """The order that puts most dates in the period, which is itself read in that order."""
        if all(column.days[order] == column.days[column.readable[0]] for order in column.readable):
            return None
        inside: Counter[DateOrder] = Counter()
        for order in (one for one in column.readable if one in column.orders or one == "YMD"):
            stated = table.calendar.stated(order, column)
            is_span = stated and stated.kind is not periods.Kind.DAY
            if period := stated.period if stated and is_span else self._period:
                inside[order] = column.within(period, order)
        return commonest(+inside)

    def _guessed_order(self, table: TypedTable, column: DateColumn) -> tuple[DateOrder, str]:
        if table.language != "en":
            # Where the year comes first, so does the month.
            usual = locales.date_order(table.language)
            for order in (usual, "MDY") if usual == "YMD" and column.yearless else (usual,):
                if order in column.orders:
                    return order, "as is usual in the report's language"
        name = locales.user_locale()
        if name and (order := locales.date_order(name)) in column.orders:
            return order, "as on this computer"
        return min(column.orders, key=column.spread), "which keeps them closest together"

    def _sure_order(self, table: TypedTable) -> DateOrder | None:
        """The order that the table's own dates, or those printed around it, leave no doubt of."""
        sure = [column.orders[0] for column in self._columns[table] if len(column.orders) == 1]
        for line in table.calendar.lines:
            for mention in mentions(line):
                orders = mention.days.keys() - {"YMD"}
                if len(orders) == 1 and mention.has_year:
                    sure += orders
        return commonest(Counter(sure))

    @cached_property
    def _usual_order(self) -> DateOrder | None:
        return commonest(Counter(filter(None, map(self._sure_order, self._tables))))
