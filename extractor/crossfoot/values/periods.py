"""The dates and periods that a document states in the text around its tables."""

from __future__ import annotations

import calendar
import datetime as dt
import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from msgspec import Struct

from crossfoot.model import DateOrder, Period, Phrase
from crossfoot.values import dates, figures, vocabulary

LONGEST_CAPTION = 60  # characters; a month named in a longer line is prose, not a period

_THROUGH = r"[\s.,]*(?:[-–—~]|{through})[\s:]*"
_DAY_THROUGH = rf"(?<![\d.,/])(\d\d?)(?:st|nd|rd|th|er)?{_THROUGH}$"  # "1 to" 31 March 2026
_YEAR = r"(?:19|20)\d\d(?!\d)"


class Mention(Struct, frozen=True):
    """A date or a whole month in a line of text, under each order in which it can be read."""

    start: int
    end: int
    days: dict[DateOrder, Period]
    has_year: bool = True

    def under(self, order: DateOrder | None) -> Period | None:
        """None where it can be read in several ways and `order` does not choose."""
        if order and order in self.days:
            return self.days[order]
        spans = {span for key, span in self.days.items() if key != "YMD"} or set(self.days.values())
        return spans.pop() if len(spans) == 1 else None


def lines_of(phrases: Sequence[Phrase]) -> list[str]:
    """The distinct lines that hold a digit, with the phrases of each line put together."""
    lines: list[str] = []
    for before, phrase in zip([None, *phrases], phrases, strict=False):
        if before and before.page == phrase.page and abs(before.box.top - phrase.box.top) < 2:
            lines[-1] += f"  {phrase.text}"
        else:
            lines.append(phrase.text)
    return [vocabulary.folded(line) for line in dict.fromkeys(lines) if re.search(r"\d", line)]


@lru_cache(maxsize=4096)
def mentions(line: str) -> list[Mention]:
    found = []
    for match in _finder().finditer(line):
        if match["month"]:
            year, month = int(match["year"]), dates.month_number(match["month"]) or 1
            last = calendar.monthrange(year, month)[1]
            whole = dt.date(year, month, 1), dt.date(year, month, last)
            found.append(Mention(*match.span(), dict.fromkeys(dates.ORDERS, whole)))
            continue
        forms = dates.forms(figures.mask_of(match[0]))
        days = {order: (day, day) for order, form in forms.items() if (day := form.read(match[0]))}
        if days:
            found.append(Mention(*match.span(), days, any(form.year for form in forms.values())))
    return found


def stated_period(lines: Sequence[str], order: DateOrder | None) -> Period | None:
    """The first range of dates in the lines or, failing that, the first month in a caption."""
    for line in lines:
        for period in _ranges(line, order):
            return period
    for line in lines:
        for mention in mentions(line):
            span = mention.under(order)
            caption = line[: mention.end].rpartition("  ")[2]
            if span and span[0] < span[1] and len(caption) <= LONGEST_CAPTION:
                return span
    return None


def stated_days(lines: Sequence[str], order: DateOrder | None) -> list[dt.date]:
    spans = (m.under(order) for line in lines for m in mentions(line) if m.has_year)
    return [span[1] for span in spans if span]


def _ranges(line: str, order: DateOrder | None) -> Iterator[Period]:
    found = mentions(line)
    for before, mention in zip([None, *found], found, strict=False):
        if not (mention.has_year and (last := mention.under(order))):
            continue
        end = last[1]
        lead = line[before.end if before else 0 : mention.start]
        if before and vocabulary.pattern(_THROUGH).fullmatch(lead):
            first = before.under(order)
            start = first[0] if first else None
            if start and not before.has_year:
                start = dates.nearest_year(start, (end - dt.timedelta(days=364), end))
            if start and start <= end:
                yield start, end
        elif last[0] == end:
            day = vocabulary.pattern(_DAY_THROUGH).search(lead)
            if day and 0 < int(day[1]) < end.day:
                yield end.replace(day=int(day[1])), end


@cache
def _finder() -> re.Pattern[str]:
    month = rf"(?:{'|'.join(dates.calendar_names()['months'])})(?![a-z])"
    day = r"\d\d?(?:st|nd|rd|th|er)?"
    return re.compile(
        r"(?<![\w.,/])(?:\d{1,4}(?P<gap>[./-])\d\d?(?P=gap)(?:\d{4}|\d\d)(?![\d/])"
        r"|\d\d/\d\d(?![\d/])|\d\d\.\d\d\.(?!\d)"
        rf"|{day}[ ./-]{{0,2}}(?:de |of )?{month}"
        rf"(?:\.?,?[ /-]?(?:del? )?{_YEAR}|[ /-]?\d\d\b(?![.,:]\d))?"
        rf"|(?P<month>{month})[.,]? (?:del? )?(?P<year>{_YEAR})"
        rf"|{month}\.? {day}\b(?:,? ?{_YEAR})?)"
    )
