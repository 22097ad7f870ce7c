"""Which period a table covers, and which year each of its dates belongs to."""

from __future__ import annotations

import datetime as dt
import re
from bisect import bisect
from collections.abc import Sequence
from functools import cached_property

from crossfoot.model import DateOrder, Grid, Period, Row
from crossfoot.values import dates, periods, vocabulary
from crossfoot.values.date_columns import DateColumn
from crossfoot.values.mentions import mentions
from crossfoot.values.periods import DatedLine, Kind, StatedPeriod

YEAR = dt.timedelta(days=366)
# Without a period, a date that lacks its year is put near a date that the report does print.
BEFORE_STATED_DAY = dt.timedelta(days=300)
AFTER_STATED_DAY = dt.timedelta(days=60)
LATE = dt.timedelta(days=45)  # how far a record may lie outside its period, or out of order

_BARE_YEAR = re.compile(r"(?<![\w.,/#-])20\d\d(?![\w/-]|[.,]\d)")


class Calendar:
    """What the text around a table says of time."""

    def __init__(self, grid: Grid) -> None:
        self._table = table = grid.table
        self._around = periods.lines_of(grid.around)
        first_page = min(table.pages, default=0)
        at_start = (line.text for line in self._around if line.page <= first_page)
        self.lines = list(dict.fromkeys([*at_start, periods.searchable(table.title or "")]))

    @cached_property
    def era(self) -> int:
        return next((m.era for line in self.lines for m in mentions(line) if m.era), 0)

    def stated(
        self, order: DateOrder | None, column: DateColumn | None = None
    ) -> StatedPeriod | None:
        """The surest of the periods at the table's start; before all, one that holds its dates."""

        def rank(stated: StatedPeriod) -> tuple[bool, Kind, bool]:
            misses = bool(column and order and not column.mostly_within(stated.period, order))
            return misses, stated.kind, not vocabulary.says("own_period", stated.label)

        found = [stated for line in self.lines for stated in periods.stated_in(line, order)]
        return min(found, key=rank, default=None)

    def period(self, order: DateOrder | None, column: DateColumn | None) -> Period | None:
        """From the first to the last of the statements that the table runs through.

        A list of dated records does not cover just the day on which it was drawn up. A table with
        no dates may name its period in its headings, beside earlier ones for comparison.
        """
        stated = self.stated(order, column)
        is_settled = column or (stated and stated.kind is Kind.RANGE)
        if not is_settled and (headed := self._in_headings(order)):
            return headed if not stated or headed[1] >= stated.period[1] else stated.period
        if not stated or (column and stated.kind is Kind.DAY):
            return None
        spans = [span for _, span in self._like(stated, order)]
        return min(start for start, _ in spans), max(end for _, end in spans)

    def years_for(
        self, column: DateColumn, order: DateOrder, earlier: Period | None, others: list[dt.date]
    ) -> tuple[list[Period | None], str]:
        """For each of the column's cells the stretch of time in which it lies, and any doubt.

        `earlier` is the period of a table before this one, and `others` are the dates with a year
        in this table or, failing those, elsewhere in the report.
        """
        stated = self.stated(order, column)
        spans = self._like(stated, order) if stated else []
        stretch, doubt = self._stretch(column, order, stated, earlier, others)
        is_day = bool(stated and stated.kind is Kind.DAY)
        changes = [(at, _around(span[1]) if is_day else span) for at, span in spans[1:]]
        sections = self._sections(order)
        if not changes and not sections and stretch and stretch[1] - stretch[0] >= YEAR:
            return _in_sequence(column, order, stretch)
        found: list[Period | None] = []
        places, passed = [place for place, _ in changes], 0
        for row in self._table.rows:
            if (reached := bisect(places, _place(row))) > passed:
                passed, stretch = reached, changes[reached - 1][1]
            stretch = sections.get(id(row), stretch)
            if row.kind != "section" and row.cells[column.texts.index].text:
                found.append(stretch)
        return found, "" if sections and all(found) and not stated else doubt

    def _stretch(
        self,
        column: DateColumn,
        order: DateOrder,
        stated: StatedPeriod | None,
        earlier: Period | None,
        others: list[dt.date],
    ) -> tuple[Period | None, str]:
        if stated and stated.kind is Kind.RANGE:
            (_, first), *later = self._like(stated, order)
            return first, "" if later or _is_near(column, order, first) else _guess(first[1])
        days = list(periods.stated_days(self.lines, order))
        caption = (
            self._like(stated, order)[0][1] if stated and stated.kind is Kind.CAPTION else None
        )
        if period := caption or earlier:
            rest = [day for day in days if day != period[1]]
            stands_alone = rest and all(abs(day - period[1]) > YEAR for day in rest)
            fits = _is_near(column, order, period)
            fits = fits or bool(stated and len(self._like(stated, order)) > 1)
            if fits or not rest:
                return period, "" if fits and not stands_alone else _guess(period[1])
            days = rest
        found = (s for line in self.lines for s in periods.stated_in(line, order))
        dated = [stated.period[1] for stated in found if stated.kind is Kind.DAY]
        if days := column.with_years(order) or dated[:1] or days or others:
            day = sorted(days)[len(days) // 2]
            return _around(day), _guess(day)
        years = {int(year) for line in self.lines for year in _BARE_YEAR.findall(line)}
        if len(years) == 1:
            return _whole(min(years)), f"The dates have no year; {min(years)} was taken."
        return None, "The dates have no year and the PDF states none, so they were kept as text."

    def _like(
        self, stated: StatedPeriod, order: DateOrder | None
    ) -> list[tuple[tuple[int, float], Period]]:
        """The period at the table's start and each later one that is stated in the same words."""
        areas = self._table.areas
        found = [((0, 0.0), stated.period)]
        for line in self._around if areas else ():
            place = (line.page, line.top)
            if place > (areas[-1].page, areas[-1].box.bottom):
                break
            if span := _restated(line, stated, order):
                if place > (areas[0].page, areas[0].box.top):
                    found += [(place, span)] if span != found[-1][1] else []
                elif stated.label:
                    found = [(place, span)]
        return found

    def _sections(self, order: DateOrder) -> dict[int, Period]:
        """The period that each section's heading states, by the identity of its row."""
        found = {}
        for row in self._table.rows:
            if row.kind == "section":
                text = periods.searchable(" ".join(cell.text for cell in row.cells if cell.text))
                if _BARE_YEAR.fullmatch(text):
                    found[id(row)] = _whole(int(text))
                elif stated := periods.stated_in(text, order):
                    found[id(row)] = stated[0].period
        return found

    def _in_headings(self, order: DateOrder | None) -> Period | None:
        """The latest to end, and of those the shortest. Months side by side run together.

        Among months and other periods, there is no telling which are there for comparison.
        """
        names = [periods.searchable(column.name) for column in self._table.columns]
        found = [stated for name in names for stated in periods.stated_in(name, order)]
        days = [(day, day) for day in periods.stated_days(names, order)]
        spans = [stated.period for stated in found] or days
        if not spans:
            return None
        start, end = max(spans, key=lambda span: (span[1], span[0]))
        kinds = {stated.kind for stated in found}
        if kinds == {Kind.CAPTION}:
            return min(first for first, _ in spans if end - first < YEAR * 365 / 366), end
        return None if Kind.CAPTION in kinds else (start, end)


def _is_near(column: DateColumn, order: DateOrder, period: Period) -> bool:
    return column.mostly_within((period[0] - LATE, period[1] + LATE), order)


def _restated(line: DatedLine, stated: StatedPeriod, order: DateOrder | None) -> Period | None:
    found = periods.stated_in(line.text, order)
    return next((s.period for s in found if (s.kind, s.label) == (stated.kind, stated.label)), None)


def _in_sequence(
    column: DateColumn, order: DateOrder, period: Period
) -> tuple[list[Period | None], str]:
    """In a period of over a year, the year turns wherever the dates start again."""
    days = [column.days[order].get(cell.text) for cell in column.texts.cells]
    for step in (1, -1):
        placed = _rolled(days[::step], period[0])[::step]
        known = [day for day in placed if day]
        if known and max(known) <= period[1] + LATE:
            has_room = period[1] - max(known) >= YEAR - dt.timedelta(days=1)
            doubt = _guess(min(known)) if has_room else ""
            return [(day, day) if day else None for day in placed], doubt
    return [period] * len(days), "The dates have no year, and the period is over a year long."


def _rolled(days: Sequence[dt.date | None], start: dt.date) -> list[dt.date | None]:
    placed = []
    for day in days:
        placed.append(near := day and dates.nearest_year(day, (start, start + YEAR * 364 / 366)))
        start = near - LATE if near else start
    return placed


def _place(row: Row) -> tuple[int, float]:
    return row.page, next((cell.box.top for cell in row.cells if cell.box), float("inf"))


def _around(day: dt.date) -> Period:
    return day - BEFORE_STATED_DAY, day + AFTER_STATED_DAY


def _whole(year: int) -> Period:
    return dt.date(year, 1, 1), dt.date(year, 12, 31)


def _guess(day: dt.date) -> str:
    return f"The dates have no year; it was taken from {day:%d %b %Y}."
