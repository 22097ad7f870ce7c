"""The ways in which a date is printed. Like figures, dates are parsed by their masks."""

from __future__ import annotations

import datetime as dt
import re
from functools import cache, lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct

from crossfoot.model import DateOrder, Period
from crossfoot.values.vocabulary import plain

ORDERS: tuple[DateOrder, ...] = ("DMY", "MDY", "YMD")

LAST_TWO_DIGIT_YEAR = 2079  # bonds mature decades ahead, and few records predate 1980
YEARS = range(1900, 2200)
LEAP_YEAR = 2000  # stands in for a year that is not printed

_GAP = r"[\s./,'’‐‑–-]"
_DAY = r"(?P<day>99?)(?:st|nd|rd|th|er|º|°)?"
_MONTH = r"(?P<month>[^\W\d_]{3,10})"
_YEAR = r"(?P<year>9999|99)"
_WEEKDAY = r"(?:(?P<weekday>[^\W\d_]{2,10})[.,]*\s)??"
_NAMED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_WEEKDAY}{_DAY}{_GAP}*(?:de |of )?{_MONTH}\.?(?:{_GAP}*(?:del? )?{_YEAR})?",
        rf"{_WEEKDAY}{_MONTH}{_GAP}*{_DAY}(?:{_GAP}+{_YEAR})?",
        rf"(?P<year>9999){_GAP}*{_MONTH}{_GAP}*{_DAY}",
    )
]
_THREE_NUMBERS = re.compile(r"(9999|99?) ?([./‐‑–-]) ?(99?) ?\2 ?(9999|99?)\.?")
_TWO_NUMBERS = re.compile(r"(99?)(?:/(99?)|\. ?(99?)\.)")
# These are as often amounts, ranges or codes, and count as dates only under a date's heading.
_FAINT = re.compile(r"(99?)[. -](99?)|(99) (99) (9999|99)|(99)(99)(99)|(9999)(99)(99)")

Span = tuple[int, int]


class Form(Struct, frozen=True, gc=False):
    """Where the day, month and year stand in the texts that share a mask."""

    day: Span
    month: Span | int
    year: Span | None

    def read(self, text: str) -> dt.date | None:
        """The date, if there is such a day. A year that is not printed is `LEAP_YEAR`."""
        month = self.month if isinstance(self.month, int) else int(text[slice(*self.month)])
        year = LEAP_YEAR
        if self.year:
            year = int(text[slice(*self.year)])
            if self.year[1] - self.year[0] == 2:
                year = LAST_TWO_DIGIT_YEAR - (LAST_TWO_DIGIT_YEAR - year) % 100
        try:
            return dt.date(year, month, int(text[slice(*self.day)])) if year in YEARS else None
        except ValueError:
            return None


@lru_cache(maxsize=8192)
def forms(mask: str, faint: bool = False) -> dict[DateOrder, Form]:
    """The form under each order that fits. A date that names its month reads alike in all."""
    match = _THREE_NUMBERS.fullmatch(mask) or _TWO_NUMBERS.fullmatch(mask)
    if match := match or (_FAINT.fullmatch(mask) if faint else None):
        groups = enumerate(match.groups(), 1)
        return _numeric_forms([match.span(n) for n, text in groups if text and text[0] == "9"])
    for pattern in _NAMED:
        match = pattern.fullmatch(mask)
        if not match or not (month := month_number(match["month"])):
            continue
        weekday = match.groupdict().get("weekday")
        if not weekday or plain(weekday) in calendar_names()["days"]:
            year = match.span("year") if match["year"] else None
            return dict.fromkeys(ORDERS, Form(match.span("day"), month, year))
    return {}


def _numeric_forms(spans: list[Span]) -> dict[DateOrder, Form]:
    if len(spans) == 2:
        first, second = spans
        return {"DMY": Form(first, second, None), "MDY": Form(second, first, None)}
    first, second, third = spans
    widths = [end - start for start, end in spans]
    if widths[0] == 4:
        return dict.fromkeys(ORDERS, Form(third, second, first)) if widths[2] < 4 else {}
    found: dict[DateOrder, Form] = {}
    if widths[2] > 1:
        found = {"DMY": Form(first, second, third), "MDY": Form(second, first, third)}
    if widths == [2, 2, 2]:
        found["YMD"] = Form(third, second, first)
    return found


def day_of(value: dt.date) -> dt.date:
    """A cell's date without any time of day, as Python does not compare the two kinds."""
    return value.date() if isinstance(value, dt.datetime) else value


def nearest_year(day: dt.date, period: Period) -> dt.date | None:
    """The day and month of `day` in the year that puts it within the period, or nearest to it."""
    start, end = period
    candidates = []
    for year in range(end.year + 1, start.year - 2, -1):
        try:
            candidates.append(day.replace(year=year))
        except ValueError:  # 29 February
            continue
    return min(candidates, key=lambda d: max(start - d, d - end, dt.timedelta()), default=None)


def month_number(name: str) -> int | None:
    return calendar_names()["months"].get(plain(name))


@cache
def calendar_names() -> dict[str, dict[str, int]]:
    """The names of "months" and "days", whole and cut short, with their numbers.

    They are Babel's, copied by tests/values/calendar_names.py, as Babel takes 45 ms to load.
    """
    path = Path(__file__).with_name("calendar_names.json")
    return msgspec.json.decode(path.read_bytes(), type=dict[str, dict[str, int]])
