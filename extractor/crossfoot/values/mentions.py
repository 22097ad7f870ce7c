"""The dates and months that stand in a line of text."""

from __future__ import annotations

import calendar
import datetime as dt
import re
from functools import cache, lru_cache

from msgspec import Struct

from crossfoot.model import DateOrder, Period
from crossfoot.values import dates, figures, month_names

_YEAR = r"(?:19|20|25)\d\d(?!\d)"
_WORD = r"[^\W\d_][^\s\d,/:()-]{1,14}"


class Mention(Struct, frozen=True):
    """A date or a whole month, under each order in which it can be read."""

    start: int
    end: int
    days: dict[DateOrder, Period]
    has_year: bool = True
    era: int = 0  # what its calendar adds to a year of two digits, if it is not the western one

    def under(self, order: DateOrder | None) -> Period | None:
        """None where it can be read in several ways and `order` does not choose."""
        if order and order in self.days:
            return self.days[order]
        spans = {span for key, span in self.days.items() if key != "YMD"} or set(self.days.values())
        return spans.pop() if len(spans) == 1 else None


@lru_cache(maxsize=4096)
def mentions(line: str) -> list[Mention]:
    """The line is in small letters, without accents."""
    found, position = [], 0
    while match := _finder().search(line, position):
        mention = _month(match) if match["month"] or match["counted"] else _day(match)
        found += [mention] if mention else []
        position = match.end() if mention else match.start() + 1
    return found


def month_of(year: int, month: int) -> Period:
    return dt.date(year, month, 1), dt.date(year, month, calendar.monthrange(year, month)[1])


def _day(match: re.Match[str]) -> Mention | None:
    text = match[0]
    forms = dates.forms(figures.mask_of(text), faint=bool(match["taiwanese"]))
    days = {order: (day, day) for order, form in forms.items() if (day := form.read(text))}
    if not days:
        return None
    form = forms[next(iter(days))]
    return Mention(*match.span(), days, bool(form.year), form.era_of(text))


def _month(match: re.Match[str]) -> Mention | None:
    if match["counted"]:
        first = f"{match[0]}1日"
    elif dates.month_number(match["month"]) or _is_widespread(match["month"]):
        first = f"1 {match['month']} {match['year']}"
    else:
        return None
    form = dates.forms(figures.mask_of(first)).get("DMY")
    if not form or not (day := form.read(first)):
        return None
    days = dict.fromkeys(dates.ORDERS, month_of(day.year, day.month))
    return Mention(*match.span(), days, era=form.era_of(first))


def _is_widespread(word: str) -> bool:
    name = month_names.month_among(month_names.words_in(word))
    return bool(name and name.widespread and len(word) > len("pro"))


@cache
def _finder() -> re.Pattern[str]:
    month = rf"(?:{'|'.join(month_names.calendar_names()['months'])})(?![a-z])"
    day = r"\d\d?(?:st|nd|rd|th|er)?"
    era = rf"(?:{dates.ERA}) ?"
    counted_year = rf"(?:{era})?(?:\d{{1,4}}|元) ?[年년] ?"
    return re.compile(
        # Chinese and Japanese set a date close up to the words before it.
        rf"(?<![\d.,/])(?:(?:{counted_year})?\d\d? ?[月월] ?\d\d? ?[日일]"
        rf"|(?P<counted>{counted_year}\d\d? ?[月월])"
        r"|(?<![a-z])(?:"
        rf"(?:{era}\d{{1,3}}|\d{{4}}|\d\d?)(?P<gap>[./-])\d\d?(?P=gap)(?:\d{{4}}|\d\d?)(?![\d/])"
        r"|(?P<taiwanese>1[0-2]\d/\d\d/\d\d)(?![\d/])"
        r"|\d\d/\d\d(?![\d/])|\d\d\.\d\d\.(?!\d)"
        rf"|{day}[ ./-]{{0,2}}(?:de |of )?{month}"
        rf"(?:\.?,?[ /-]?(?:del? )?{_YEAR}|[ /-]?\d\d\b(?![.,:]\d))?"
        rf"|\d\d?\.? {_WORD} {_YEAR}"
        rf"|(?<!\w)(?P<month>{_WORD}),?(?: | ?/ ?)(?:del? )?(?P<year>{_YEAR})"
        rf"|{month}\.? {day}\b(?:,? ?{_YEAR})?))"
    )
