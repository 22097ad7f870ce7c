"""A date column's order of day and month, and the values of its cells."""

from __future__ import annotations

import datetime as dt
from collections import Counter

from crossfoot.model import Cell, DateOrder, Period
from crossfoot.values import dates
from crossfoot.values.column_types import Texts
from crossfoot.values.numbers import keep_as_text

ORDER_NAMES: dict[DateOrder, str] = {"DMY": "day first", "MDY": "month first", "YMD": "year first"}

Days = dict[str, dt.date]


class DateColumn:
    """A column's distinct texts, read under every order."""

    def __init__(self, texts: Texts) -> None:
        self.texts = texts
        self.days: dict[DateOrder, Days] = {order: {} for order in dates.ORDERS}
        self.yearless: set[str] = set()
        self._dotted = False
        for mask, cells in texts.by_mask.items():
            printed = {cell.text for cell in cells}
            for order, form in dates.forms(mask, faint=True).items():
                self.days[order].update({t: day for t in printed if (day := form.read(t))})
                self._dotted |= "9.9" in mask
                if not form.year:
                    self.yearless |= printed
        self.orders = self._best_orders()

    def _best_orders(self) -> list[DateOrder]:
        """The orders that read most of the column."""
        counts = Counter({order: len(days) for order, days in self.days.items()})
        best = [order for order in dates.ORDERS if counts[order] == max(counts.values())]
        # Nearly any date can be read year first, so that must also bring the days closer together.
        if "YMD" in best and len(best) > 1 and self.days["YMD"] != self.days[best[0]]:
            others = best[:-1]
            best = ["YMD"] if self.spread("YMD") * 10 < min(map(self.spread, others)) else others
        if self._dotted and best == ["DMY", "MDY"]:
            return ["DMY"]  # no country writes the month first with dots
        return best

    @property
    def is_ambiguous(self) -> bool:
        return any(self.days[order] != self.days[self.orders[0]] for order in self.orders)

    def spread(self, order: DateOrder) -> dt.timedelta:
        days = self.days[order].values()
        return max(days) - min(days) if days else dt.timedelta()

    def within(self, period: Period, order: DateOrder) -> int:
        """How many of the distinct dates fall in the period."""
        days = self.dated(order, period).values()
        return sum(period[0] <= day <= period[1] for day in days)

    def dated(self, order: DateOrder, period: Period | None) -> Days:
        """The dates, a missing year taken from the period. With no period they are left out."""
        found = {}
        for text, day in self.days[order].items():
            if text not in self.yearless:
                found[text] = day
            elif period and (placed := dates.nearest_year(day, period)):
                found[text] = placed
        return found

    def read(self, order: DateOrder, period: Period | None) -> None:
        days = self.dated(order, period)
        for cell in self.texts.cells:
            if day := days.get(cell.text):
                cell.type, cell.value = "date", day
            else:
                self._keep(cell, order)

    def _keep(self, cell: Cell, order: DateOrder) -> None:
        lacks_year = cell.text in self.days[order]
        keep_as_text(cell, "has no year" if lacks_year else "is not a date")
