"""A date column's order of day and month, and the values of its cells."""

from __future__ import annotations

import datetime as dt
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from crossfoot.model import DateOrder, Period
from crossfoot.values import dates, vocabulary
from crossfoot.values.column_types import Texts
from crossfoot.values.numbers import keep_as_text

ORDER_NAMES: dict[DateOrder, str] = {"DMY": "day first", "MDY": "month first", "YMD": "year first"}
FAR_AHEAD = 15  # years from the report's own

Days = dict[str, dt.date]


class DateColumn:
    """A column's distinct texts, read under every order.

    `era` is added to years of two digits. `language` settles a name that is another month in
    another language, as "listopad" is.
    """

    def __init__(self, texts: Texts, language: str = "", era: int = 0) -> None:
        self.texts = texts
        self.days: dict[DateOrder, Days] = {order: {} for order in dates.ORDERS}
        self.yearless: set[str] = set()
        self.short_years: set[str] = set()
        self.unsettled_month = ""  # a date whose month's name has several meanings
        self._times: dict[str, dt.time | None] = {}
        self._dotted = False
        for mask, cells in texts.by_mask.items():
            printed = {cell.text for cell in cells}
            for order, form in dates.forms(mask, faint=True).items():
                if len(form.meanings) > 1:
                    months = [month for month, codes in form.meanings if language in codes.split()]
                    form = replace(form, month=months[0]) if months else form
                    self.unsettled_month = self.unsettled_month if months else cells[0].text
                self.days[order].update({t: day for t in printed if (day := form.read(t, era))})
                self._dotted |= "9.9" in mask
                if not form.year:
                    self.yearless |= printed
                elif form.is_short and not era:
                    self.short_years |= printed
                if form.time:
                    self._times.update({text: form.time_of(text) for text in printed})
        counts = Counter({order: len(days) for order, days in self.days.items()})
        self.readable = [order for order in dates.ORDERS if counts[order] == max(counts.values())]
        self.orders = self._likely(self.readable)

    def _likely(self, best: list[DateOrder]) -> list[DateOrder]:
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
        days = (self._placed(text, order, period) for text in self.days[order])
        return sum(period[0] <= day <= period[1] for day in days if day)

    def mostly_within(self, period: Period, order: DateOrder) -> bool:
        return 2 * self.within(period, order) >= len(self.days[order])

    def with_years(self, order: DateOrder) -> list[dt.date]:
        return [day for text, day in self.days[order].items() if text not in self.yearless]

    def settle_century(self, order: DateOrder, year: int) -> None:
        """Move back the two-digit years that lie too far ahead of the report's `year`.

        Nobody is born or hired in the future, while a bond may mature decades ahead. Under any
        other heading, such years go with the column's earlier ones if it has any, and are doubted.
        """
        days, column = self.days[order], self.texts.column
        is_past = vocabulary.says("past_date", column.name)
        latest = year if is_past else year + FAR_AHEAD
        ahead = [text for text in self.short_years if text in days and days[text].year > latest]
        if not ahead or (not is_past and vocabulary.says("future_date", column.name)):
            return
        goes_back = is_past or min(days.values()).year < year - FAR_AHEAD
        for text in ahead:
            if goes_back or days[text].year > year + 50:
                back = dt.date(days[text].year - 100, 7, 1)
                days[text] = dates.nearest_year(days[text], (back, back)) or days[text]
        if not is_past:
            text = min(ahead)
            doubt = f"The century is not printed; {text} was taken to be in {days[text].year}."
            column.doubt = column.doubt or doubt

    def read(self, order: DateOrder, stretches: Sequence[Period | None] | None) -> None:
        """`stretches` gives each cell the stretch of time that a missing year is taken from."""
        placed: dict[tuple[str, Period | None], dt.date | None] = {}
        cells = self.texts.cells
        for cell, stretch in zip(cells, stretches or [None] * len(cells), strict=True):
            if (key := (cell.text, stretch)) not in placed:
                placed[key] = self._timed(cell.text, self._placed(cell.text, order, stretch))
            if day := placed[key]:
                cell.type, cell.value = "date", day
            else:
                lacks_year = cell.text in self.days[order]
                keep_as_text(cell, "has no year" if lacks_year else "is not a date")

    def _placed(self, text: str, order: DateOrder, period: Period | None) -> dt.date | None:
        day = self.days[order].get(text)
        if day and text in self.yearless:
            return dates.nearest_year(day, period) if period else None
        return day

    def _timed(self, text: str, day: dt.date | None) -> dt.date | None:
        """Where any date has a time they all get one, so that they can be compared and sorted."""
        if not day or not self._times:
            return day
        time = self._times.get(text, dt.time())
        return None if time is None else dt.datetime.combine(day, time)
