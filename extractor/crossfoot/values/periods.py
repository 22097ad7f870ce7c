"""The periods that a report states: a range, a month or quarter, a year ended, a day as at."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from functools import lru_cache

from msgspec import Struct

from crossfoot.model import DateOrder, Period, Phrase
from crossfoot.values import dates, figures, vocabulary
from crossfoot.values.mentions import Mention, mentions, month_of

LONGEST_CAPTION = 60  # characters; a month named in a longer line is prose, not a period
LABEL_WORDS = 4  # before a date, which say what it is the date of
SAME_LINE = 2.0  # points

_THROUGH = r"[\s.,]*(?:[-–—~]|{through})[\s:]*"
_DAY_THROUGH = rf"(?<![\d.,/])(\d\d?)(?:st|nd|rd|th|er)?{_THROUGH}$"  # "1 to" 31 March 2026
_MONTH_THROUGH = rf"\b([^\W\d]+){_THROUGH}$"  # "January to" March 2026
_DAYS_END = re.compile(r" ?[-–—] ?(\d\d?),? (20\d\d)\b")
_ENDED = (
    r"\b(?:(?P<digits>\d\d?)\W*|(?P<word>[a-z]+)\W+)?"
    r"(?:(?P<half>{half_year})|(?P<year>{year})|(?P<quarter>{quarter})|(?P<month>{months})"
    r"|(?P<week>{weeks}))\W+(?:{ended})\W*$"
)
_QUARTER = re.compile(
    r"\b(?:q([1-4])|([1-4])(?:st|nd|rd|th|\.)? ?(?:quarter|quartal|kvartal))[ ,/]{1,2}(20\d\d)\b"
)
_MONTHS_IN = {"year": 12, "half": 6, "quarter": 3, "month": 1}
_DAY = dt.timedelta(days=1)


class Kind(IntEnum):
    """The surest first."""

    RANGE = auto()  # both ends are stated, or one and the length
    CAPTION = auto()  # a month or quarter
    DAY = auto()  # as at, or the date of the statement


class StatedPeriod(Struct, frozen=True):
    kind: Kind
    period: Period
    label: str  # the words before it, which stay the same from one statement to the next


class DatedLine(Struct, frozen=True):
    page: int
    top: float
    text: str  # in small letters, with two spaces between its phrases


def lines_of(phrases: Sequence[Phrase]) -> list[DatedLine]:
    """The lines that hold a digit, with the phrases of each put together."""
    groups: list[list[Phrase]] = []
    for phrase in phrases:
        last = groups[-1][-1] if groups else None
        if last and last.page == phrase.page and abs(last.box.top - phrase.box.top) < SAME_LINE:
            groups[-1].append(phrase)
        else:
            groups.append([phrase])
    texts = ((group[0], "  ".join([phrase.text for phrase in group])) for group in groups)
    return [
        DatedLine(first.page, first.box.top, searchable(text))
        for first, text in texts
        if re.search(r"\d", text)
    ]


def searchable(text: str) -> str:
    return figures.western(vocabulary.folded(text))


@lru_cache(maxsize=4096)
def stated_in(line: str, order: DateOrder | None) -> list[StatedPeriod]:
    """The periods in a line, but for those that its words give to something else."""
    found = []
    before, lead_before = None, ""
    for mention in mentions(line):
        lead = line[before.end if before else 0 : mention.start]
        if mention.has_year and (span := mention.under(order)):
            if before and vocabulary.pattern(_THROUGH).fullmatch(lead):
                lead = lead_before
                if start := _start(before, order, span[1]):
                    found.append(StatedPeriod(Kind.RANGE, (start, span[1]), _label(lead)))
            elif stated := _alone(lead, span, line[mention.end :]):
                found.append(stated)
        elif rest := _DAYS_END.match(line, mention.end):
            found += _days_of_month(mention, int(rest[1]), int(rest[2]), _label(lead))
        before, lead_before = mention, lead
    for match in _QUARTER.finditer(line):
        lead = line[: match.start()]
        if not vocabulary.says("fiscal", lead):
            end = month_of(int(match[3]), 3 * int(match[1] or match[2]))[1]
            found.append(StatedPeriod(Kind.CAPTION, _months_to(end, 3), _label(lead)))
    return [stated for stated in found if not vocabulary.says("other_date", stated.label)]


def stated_days(lines: Sequence[str], order: DateOrder | None) -> Iterator[dt.date]:
    """Every date with a year, but for those that the words give to something else."""
    for line in lines:
        for mention in mentions(line):
            is_other = vocabulary.says("other_date", _label(line[: mention.start]))
            if mention.has_year and not is_other and (span := mention.under(order)):
                yield span[1]


def _start(first: Mention, order: DateOrder | None, end: dt.date) -> dt.date | None:
    span = first.under(order)
    start = span[0] if span else None
    if start and not first.has_year:
        start = dates.nearest_year(start, (end - 364 * _DAY, end))
    return start if start and start <= end else None


def _days_of_month(first: Mention, last_day: int, year: int, label: str) -> list[StatedPeriod]:
    """The period of "January 1-31, 2026"."""
    span = first.under(None)
    start, end = month_of(year, span[0].month if span else 1)
    if not span or not span[0].day < last_day <= end.day:
        return []
    return [
        StatedPeriod(Kind.RANGE, (start.replace(day=span[0].day), end.replace(day=last_day)), label)
    ]


def _alone(lead: str, span: Period, rest: str) -> StatedPeriod | None:
    """What one date or month states, with the words around it."""
    start, end = span
    if period := _ended(lead, end):
        return StatedPeriod(Kind.RANGE, period, _label(lead))
    if start == end:
        day = vocabulary.pattern(_DAY_THROUGH).search(lead)
        if day and 0 < int(day[1]) < end.day:
            return StatedPeriod(Kind.RANGE, (end.replace(day=int(day[1])), end), _label(lead))
        label = _label(lead)
        is_as_at = vocabulary.says("as_at", label) or vocabulary.says("as_at_after", rest)
        return StatedPeriod(Kind.DAY, span, label) if is_as_at else None
    named = vocabulary.pattern(_MONTH_THROUGH).search(lead)
    if named and (month := dates.month_number(named[1])):
        period = _months_to(end, (end.month - month) % 12 + 1)
        return StatedPeriod(Kind.RANGE, period, _label(lead[: named.start()]))
    is_caption = len(lead.rpartition("  ")[2]) + len("September 2026") <= LONGEST_CAPTION
    return StatedPeriod(Kind.CAPTION, span, _label(lead)) if is_caption else None


def _ended(lead: str, end: dt.date) -> Period | None:
    """The period of "Year to", "Three months ended" or "Week ending"."""
    match = vocabulary.pattern(_ENDED).search(lead)
    if not match:
        return None
    counts = dict(entry.split() for entry in vocabulary.phrases("counted"))
    count = int(match["digits"] or counts.get(match["word"], 1)) or 1
    if match["week"]:
        return end - (7 * count - 1) * _DAY, end
    unit = next(unit for unit in _MONTHS_IN if match[unit])
    return _months_to(end, count if unit == "month" else _MONTHS_IN[unit])


def _months_to(end: dt.date, count: int) -> Period:
    after = end + _DAY
    year, month = divmod(12 * after.year + after.month - 1 - count, 12)
    first, last = month_of(year, month + 1)
    return min(first + (after.day - 1) * _DAY, last), end


def _label(lead: str) -> str:
    words = re.findall(r"[^\W\d]+", lead.rstrip(" :").rpartition("  ")[2])
    return " ".join(words[-LABEL_WORDS:])
