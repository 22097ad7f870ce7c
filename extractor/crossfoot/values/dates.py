"""The ways in which a date is printed. Like figures, dates are parsed by their masks."""

from __future__ import annotations

import datetime as dt
import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from crossfoot.model import DateOrder, Period
from crossfoot.values import month_names
from crossfoot.values.month_names import calendar_names, month_number
from crossfoot.values.vocabulary import plain

__all__ = [
    "ERA",
    "ORDERS",
    "Form",
    "calendar_names",
    "day_of",
    "forms",
    "month_number",
    "nearest_year",
]

ORDERS: tuple[DateOrder, ...] = ("DMY", "MDY", "YMD")

LAST_TWO_DIGIT_YEAR = 2079  # bonds mature decades ahead, and few records predate 1980
YEARS = range(1900, 2200)
LEAP_YEAR = 2000  # stands in for a year that is not printed

# The western year before the first of each era: Japan's, then Taiwan's.
TAIWAN = 1911
BUDDHIST = -543
_ERAS = {
    **dict.fromkeys(("令和", "r"), 2018),
    **dict.fromkeys(("平成", "h"), 1988),
    **dict.fromkeys(("昭和", "s"), 1925),
    **dict.fromkeys(("民國", "民国", "中華民國"), TAIWAN),
}
_BUDDHIST_YEARS = range(2480, 2640)
_BUDDHIST_CENTURY = 2500 + BUDDHIST
ERA = "|".join(_ERAS)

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
_THREE_NUMBERS = re.compile(r"(9999|99?) ?([./‐‑–-]) ?(99?) ?\2 ?(9999|99?)(?:\.|\s?[rг]\.?)?")
_TWO_NUMBERS = re.compile(r"(99?)(?:/(99?)|\. ?(99?)\.)")
# These are as often amounts, ranges or codes, and count as dates only under a date's heading.
_FAINT = re.compile(
    r"(99?)[. -](99?)|(99) (99) (9999|99)|(99)(99)(99)|(9999?)(99)(99)|(999)[./-](99?)[./-](99?)"
)
_ERA_YEAR = rf"(?:(?P<era>{ERA})\.? ?)"
_YEAR_FIRST = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:{_ERA_YEAR}?(?P<year>9{{1,4}}|元) ?[年년] ?)?"
        r"(?P<month>99?) ?[月월] ?(?P<day>99?) ?[日일号]"
        r"(?: ?\(\w{1,3}\)| ?星期\w| ?\w[曜요][日일])?",
        rf"{_ERA_YEAR}(?P<year>9{{1,3}})[./] ?(?P<month>99?)[./] ?(?P<day>99?)",
    )
]
_VIETNAMESE = re.compile(
    r"(?:ngày )?(?P<day>99?) (?:tháng|thg) (?P<month>99?),? (?:năm )?(?P<year>9999)", re.IGNORECASE
)
_CLOCK = (
    r"(?P<time>99?(?::99(?::99(?:[.,]9+)?)?|h99)(?: ?[AaPp]\.? ?[Mm]\.?)?)"
    r"(?: ?(?:Z|[+-]99:?99|UTC|GMT|[A-Z]{1,3}T|Uhr|uur|hrs?|h))?"
)
_TIME_LAST = re.compile(rf"(?:T|[\s,]+(?:(?:at|um|à|om|kl\.?|-|·|\|) )?){_CLOCK}$")
_TIME_FIRST = re.compile(rf"{_CLOCK}[\s,]+")
_DIGITS = re.compile("9+")

Span = tuple[int, int]


class Form(Struct, frozen=True, gc=False):
    """Where the day, month and year stand in the texts that share a mask."""

    day: Span
    month: Span | int
    year: Span | None
    era: int = 0  # what is added to the year as printed
    time: Span | None = None
    meanings: tuple[tuple[int, str], ...] = ()  # of its month's name, where that is not western

    @property
    def is_short(self) -> bool:
        """Whether it leaves out the century."""
        return bool(self.year and self.year[1] - self.year[0] <= 2 and not self.era)

    def read(self, text: str, era: int = 0) -> dt.date | None:
        """The day, if there is one such. A year that is not printed is `LEAP_YEAR`.

        `era` is added to a short year in place of the century.
        """
        month = self.month if isinstance(self.month, int) else int(text[slice(*self.month)])
        year = self._printed_year(text)
        if self.is_short:
            year = year + era if era else LAST_TWO_DIGIT_YEAR - (LAST_TWO_DIGIT_YEAR - year) % 100
        else:
            year += BUDDHIST if year in _BUDDHIST_YEARS else self.era
        try:
            return dt.date(year, month, int(text[slice(*self.day)])) if year in YEARS else None
        except ValueError:
            return None

    def era_of(self, text: str) -> int:
        """What the text's calendar adds to a short year; 0 for the western one."""
        return _BUDDHIST_CENTURY if self._printed_year(text) in _BUDDHIST_YEARS else self.era

    def time_of(self, text: str) -> dt.time | None:
        """The time as the clock showed it, whatever its zone, if there is such a time."""
        printed = text[slice(*self.time)].lower() if self.time else "0:00"
        hour, minute, second, *_ = map(int, [*re.findall(r"\d+", printed), "0"])
        if "m" in printed and hour <= 12:
            hour = hour % 12 + 12 * ("p" in printed)
        return dt.time(hour, minute, second) if hour < 24 and max(minute, second) < 60 else None

    def _printed_year(self, text: str) -> int:
        printed = text[slice(*self.year)] if self.year else LEAP_YEAR
        return 1 if printed == "元" else int(printed)


@lru_cache(maxsize=8192)
def forms(mask: str, faint: bool = False) -> dict[DateOrder, Form]:
    """The form under each order that fits. A date that names its month reads alike in all."""
    clock = ("9:9" in mask or "9h9" in mask) and (
        _TIME_LAST.search(mask) or _TIME_FIRST.match(mask)
    )
    if not clock:
        return _day_forms(mask, 0, len(mask.rstrip("*†‡ ")), faint)  # a footnote's sign may follow
    start, end = (0, clock.start()) if clock.start() else (clock.end(), len(mask))
    found = _day_forms(mask, start, end, faint)
    return {order: replace(form, time=clock.span("time")) for order, form in found.items()}


def _day_forms(mask: str, start: int, end: int, faint: bool) -> dict[DateOrder, Form]:
    for pattern in (_THREE_NUMBERS, _TWO_NUMBERS, *([_FAINT] if faint else [])):
        if match := pattern.fullmatch(mask, start, end):
            groups = enumerate(match.groups(), 1)
            return _numeric_forms([match.span(n) for n, text in groups if text and text[0] == "9"])
    form = (
        _western_form(mask, start, end)
        or _counted_form(mask, start, end)
        or _world_form(mask, start, end, faint)
    )
    return dict.fromkeys(ORDERS, form) if form else {}


def _western_form(mask: str, start: int, end: int) -> Form | None:
    for pattern in _NAMED:
        match = pattern.fullmatch(mask, start, end)
        if not match or not (month := month_number(match["month"])):
            continue
        weekday = match.groupdict().get("weekday")
        if not weekday or plain(weekday) in calendar_names()["days"]:
            return Form(match.span("day"), month, match.span("year") if match["year"] else None)
    return None


def _counted_form(mask: str, start: int, end: int) -> Form | None:
    """A date whose month is a number that is marked as one, or that follows an era's year."""
    for pattern in (*_YEAR_FIRST, _VIETNAMESE):
        if match := pattern.fullmatch(mask, start, end):
            year = match["year"] or ""
            era = _ERAS.get((match.groupdict().get("era") or "").lower(), TAIWAN * (len(year) == 3))
            return Form(
                match.span("day"), match.span("month"), match.span("year") if year else None, era
            )
    return None


def _world_form(mask: str, start: int, end: int, faint: bool) -> Form | None:
    """A day, a month's name in any language, and a year.

    "5 LED" is a date in Czech, so without a date's heading a rare name needs a full year, and a
    short one some year.
    """
    spans = [match.span() for match in _DIGITS.finditer(mask, start, end)]
    spans.sort(key=lambda span: span[1] - span[0] > 2)
    widths = [stop - first for first, stop in spans]
    if not widths or widths[0] > 2 or widths[1:] not in ([], [2], [4]):
        return None
    texts = [words for text in mask[start:end].split("9") if (words := month_names.words_in(text))]
    fillers = month_names.world_names().fillers
    for words in texts:
        name = month_names.month_among(words)
        if name and all(fillers.issuperset(other) for other in texts if other is not words):
            is_plain = len(spans) > 1 or len(words[-1]) > len("list") or not words[-1].isascii()
            if faint or 4 in widths or (name.widespread and is_plain):
                year = spans[1] if len(spans) > 1 else None
                return Form(spans[0], name.meanings[0][0], year, meanings=name.meanings)
    return None


def _numeric_forms(spans: list[Span]) -> dict[DateOrder, Form]:
    if len(spans) == 2:
        first, second = spans
        return {"DMY": Form(first, second, None), "MDY": Form(second, first, None)}
    first, second, third = spans
    widths = [end - start for start, end in spans]
    if widths[0] > 2:
        form = Form(third, second, first, TAIWAN if widths[0] == 3 else 0)
        return dict.fromkeys(ORDERS, form) if widths[2] < 4 else {}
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
