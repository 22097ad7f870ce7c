"""Columns that can be read as dates and are none: fractions, instalments, months and outlines."""

from __future__ import annotations

import datetime as dt
import re
from itertools import pairwise

from crossfoot.model import DateOrder
from crossfoot.values import dates, periods, vocabulary
from crossfoot.values.column_types import MOSTLY, SAMPLE, Texts
from crossfoot.values.date_columns import DateColumn
from crossfoot.values.vocabulary import ColumnMeaning
from crossfoot.values.years import LATE, YEAR, Calendar

BESIDE = 10  # days between two dates of one record, as from purchase to posting
SEASON = dt.timedelta(days=100)
NEAR_YEARS = 2
DENOMINATORS = frozenset({2, 3, 4, 8, 16, 32})

_PAIR = re.compile(r"99?/99?")
_OUTLINE = re.compile(r"99?\.99?\.99")


def only_look_like_dates(columns: list[Texts], calendar: Calendar) -> list[Texts]:
    """Those of a table's date columns that have no date's heading and do not behave as dates."""
    pairs = [texts for texts in columns if _is_weak(texts, _PAIR)]
    outlines = [texts for texts in columns if _is_weak(texts, _OUTLINE)]
    false = [texts for texts in outlines if not _are_dotted_dates(texts, calendar)]
    sure = [texts for texts in columns if texts not in pairs and texts not in false]
    for texts in pairs:
        if _are_days(texts, sure, calendar):
            sure.append(texts)
        else:
            false.append(texts)
    return false


def _is_weak(texts: Texts, pattern: re.Pattern[str]) -> bool:
    masks = [mask for mask in texts.by_mask if dates.forms(mask)]
    return texts.heading is not ColumnMeaning.DATE and all(map(pattern.fullmatch, masks))


def _are_dotted_dates(texts: Texts, calendar: Calendar) -> bool:
    """The years of "1.2.10" must lie close together, and near any that the report states."""
    if vocabulary.says("no_date_heading", texts.column.name):
        return False
    if all(mask == "99.99.99" for mask in texts.by_mask if dates.forms(mask)):
        return True
    column = DateColumn(texts)
    years = sorted(day.year for day in column.with_years(column.orders[0]))
    stated = [day.year for day in periods.stated_days(calendar.lines, "DMY")]
    if not years or not stated:
        return bool(years) and years[-1] - years[0] < NEAR_YEARS
    return any(abs(year - years[len(years) // 2]) <= NEAR_YEARS for year in stated)


def _are_days(texts: Texts, sure: list[Texts], calendar: Calendar) -> bool:
    """Whether "01/12" keeps close to other dates, lies in the period, or is in order."""
    column = DateColumn(texts)
    printed = column.days[column.orders[0]]
    numbers = [tuple(map(int, re.findall(r"\d+", text)[-2:])) for text in printed]
    numbers = [pair for pair in numbers if len(pair) == 2]
    is_padded = any(re.search(r"\b0", text) for text in printed)
    are_fractions = not is_padded and all(a < b and b in DENOMINATORS for a, b in numbers)
    if vocabulary.says("no_date_heading", texts.column.name) or (are_fractions and texts.index):
        return False
    if any(_keeps_beside(column, DateColumn(other)) for other in sure):
        return True
    # "01/26, 02/26, 03/26" are months.
    if len(numbers) > 2 and len({second for _, second in numbers}) == 1 and numbers[0][1] > 12:
        return False
    if sure and all(a <= b for a, b in numbers):
        return False
    for order in column.orders:
        stated = calendar.stated(order, column)
        if stated and stated.kind is not periods.Kind.DAY:
            start, end = stated.period
            if column.within((start - LATE, end + LATE), order) >= MOSTLY * len(printed):
                return True
    return not sure and any(_are_in_order(column, order) for order in column.orders)


def _keeps_beside(column: DateColumn, other: DateColumn) -> bool:
    rows = column.texts.table.rows[:SAMPLE]
    texts = [(r.cells[column.texts.index].text, r.cells[other.texts.index].text) for r in rows]
    for order in column.orders:
        own, others = (
            column.days[order],
            other.days[order if order in other.orders else other.orders[0]],
        )
        apart = [_days_apart(own[a], others[b]) for a, b in texts if a in own and b in others]
        if apart and sum(days <= BESIDE for days in apart) >= MOSTLY * len(apart):
            return True
    return False


def _are_in_order(column: DateColumn, order: DateOrder) -> bool:
    """Or else within one season, as in a list that is sorted by something else."""
    days = [day for cell in column.texts.cells if (day := column.days[order].get(cell.text))]
    steps = [(second - first) % YEAR for first, second in pairwise(days) if first != second]
    rising = sum(step < YEAR / 2 for step in steps)
    in_season = all(_days_apart(day, days[0]) <= SEASON.days for day in days)
    return in_season or max(rising, len(steps) - rising) >= 0.8 * len(steps)


def _days_apart(one: dt.date, other: dt.date) -> int:
    """Whatever their years."""
    apart = abs(one.timetuple().tm_yday - other.timetuple().tm_yday)
    return min(apart, YEAR.days - apart)
