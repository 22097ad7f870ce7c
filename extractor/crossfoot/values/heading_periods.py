"""A column's heading, taken apart into its wording and the period that it names."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from crossfoot.model import Origin
from crossfoot.values import dates, vocabulary
from crossfoot.values.month_names import month_among

Grain = Literal["", "day", "month", "quarter", "half", "numbered", "year", "range"]

_FOOTNOTE = re.compile(r"[*†‡]+\d?(?!\d)|(?<=\S)\s*\((?:\d|[a-jl-z])\)\s*$")
_WORD = re.compile(r"[^\W\d_]+|\d+|[%#<>+$£€¥₹]")
_YEAR = r"(?:19|20)\d\d"
_EASTERN = re.compile(rf"({_YEAR})\s?年度?(?:\s?(\d\d?)\s?月(?:\s?(\d\d?)\s?日)?)?")
_BEFORE_YEAR = re.compile(rf"\b[^\W\d_]{{4,}}(?=\.? {_YEAR})")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


class Moment(NamedTuple):
    """Each part is 0 where the heading leaves it out. A quarter goes by its last month."""

    year: int = 0
    month: int = 0
    day: int = 0


class HeadingWording(NamedTuple):
    """Two headings that are equal in this differ only in spelling: "Mar-21" and "March 2021"."""

    words: tuple[str, ...]
    grain: Grain = ""  # blank where it names no period
    start: Moment = Moment()
    end: Moment = Moment()

    @property
    def family(self) -> tuple[str, Grain]:
        """What the columns "Sales 2026" and "Sales 2025" have in common."""
        return "".join(word if word.isalpha() else f" {word} " for word in self.words), self.grain


@lru_cache(maxsize=4096)
def wording_of(heading: str) -> HeadingWording:
    text = _respelt(_FOOTNOTE.sub(" ", vocabulary.folded(heading)))
    named = [_moment(match) for match in _period().finditer(text)]
    words = _WORD.findall(_period().sub(" ", text))
    if not named:
        return HeadingWording(tuple(words))
    years = [moment.year for _, moment in named if moment.year]
    fine = [(grain, moment) for grain, moment in named if grain != "year"] or named[-1:]
    start, end = (m._replace(year=m.year or [0, *years][-1]) for m in (fine[0][1], fine[-1][1]))
    kept = tuple(word for word in words if word not in _passing_words())
    return HeadingWording(kept, "range" if len(fine) > 1 else fine[0][0], start, end)


def latest_first(wordings: Sequence[HeadingWording]) -> list[int]:
    """Their indices. Without years, months are in the order printed, as December may be either."""
    indices = range(len(wordings))
    if all(one.end.year for one in wordings):
        return sorted(indices, key=lambda i: (wordings[i].end, wordings[i].start), reverse=True)
    rising = len(wordings) > 1 and 0 < (wordings[1].end.month - wordings[0].end.month) % 12 <= 6
    return list(reversed(indices) if rising else indices)


def origins(names: Sequence[str]) -> list[Origin]:
    families = defaultdict(list)
    for index, name in enumerate(names):
        families[wording_of(name).family].append(index)
    found = {}
    for indices in families.values():
        for rank, at in enumerate(latest_first([wording_of(names[index]) for index in indices])):
            found[indices[at]] = Origin(names[indices[at]], indices[at], rank, len(indices))
    return [found[index] for index in range(len(names))]


def _respelt(text: str) -> str:
    """With "segundo trimestre" as "q2", "2026年3月" as "3/2026" and "marzec" as "mar"."""

    def nth(match: re.Match[str]) -> str:
        number = match["digit"] or _ordinals()[match["word"]]
        return f"q{number}" if match["quarter"] else f"h{number}"

    def eastern(match: re.Match[str]) -> str:
        year, month, day = match.groups()
        return f" {year}-{month}-{day} " if day else f" {month}/{year} " if month else f" {year} "

    def named(match: re.Match[str]) -> str:
        found = None if dates.month_number(match[0]) else month_among([match[0]])
        return _MONTHS[found.meanings[0][0] - 1] if found and found.widespread else match[0]

    text = _EASTERN.sub(eastern, _nth_part().sub(nth, text))
    return _BEFORE_YEAR.sub(named, text)


def _moment(match: re.Match[str]) -> tuple[Grain, Moment]:
    year = _year(match["year"] or match["named_year"] or match["part_year"] or match["fiscal"])
    if match["gap"]:
        first, second, third = map(int, match[0].split(match["gap"]))
        if first > 31:
            return "day", Moment(first, second, third)
        day_first = first > 12 or (match["gap"] != "/" and second <= 12)
        month, day = (second, first) if day_first else (first, second)
        return "day", Moment(_year(str(third)), month, day)
    if match["name"]:
        return _named_month(match, year)
    if month_digits := match["month"] or match["packed_month"]:
        return "month", Moment(int(match["month_year"] or match["packed_year"]), int(month_digits))
    if match["last_day"]:
        return "day", Moment(0, int(match["of_month"]), int(match["last_day"]))
    if quarter := match["quarter"] or match["nth_quarter"]:
        return "quarter", Moment(year, 3 * int(quarter))
    if match["half"]:
        return "half", Moment(year, 6 * int(match["half"]))
    if match["number"]:
        return "numbered", Moment(year, int(match["number"]))
    tail = match["tail"]
    if tail and int(tail) <= 12 and _year(tail) != year + 1:
        return "month", Moment(year, int(tail))
    return "year", Moment(_year(tail) or year)


def _named_month(match: re.Match[str], year: int) -> tuple[Grain, Moment]:
    """Two digits after the month are its day if a year follows, and otherwise its year."""
    day, after = match["day"], match["after"]
    if after and (year or len(after) == 1):
        day = after
    elif after:
        year = _year(after)
    month = dates.month_number(match["name"]) or 0
    return "day" if day else "month", Moment(year, month, int(day or 0))


def _year(digits: str | None) -> int:
    return int(digits) + (2000 if len(digits) <= 2 else 0) if digits else 0


@cache
def _passing_words() -> frozenset[str]:
    """They come and go with the period: "as at", "to", "unaudited"."""
    topics = ("period_link", "through", "provisional")
    return frozenset(word for topic in topics for word in vocabulary.phrases(topic))


@cache
def _ordinals() -> dict[str, int]:
    return {word: nth for nth in range(1, 5) for word in vocabulary.phrases(f"nth_{nth}")}


@cache
def _nth_part() -> re.Pattern[str]:
    quarter, half = ("|".join(vocabulary.phrases(t)) for t in ("quarter_name", "half_name"))
    nth = rf"(?P<digit>[1-4])[a-z.°]{{0,4}}|(?P<word>{'|'.join(_ordinals())})"
    return re.compile(rf"\b(?:{nth})[ -](?:(?P<quarter>{quarter})|{half})\b")


@cache
def _period() -> re.Pattern[str]:
    doubtful = vocabulary.phrases("doubtful_month")
    sure = sorted(dates.calendar_names()["months"].keys() - doubtful, key=len, reverse=True)
    # "Out 2026" and "31 out 2026" are in October, but not "Paid out 2026".
    months = rf"{'|'.join(sure)}|(?<![a-z]\s)(?:{'|'.join(doubtful)})(?=\W*\d)"
    numbered = "|".join(vocabulary.phrases("numbered_period"))
    ordinal = r"(?:st|nd|rd|th|er|\.)?"
    return re.compile(
        rf"""(?<![^\W_])(?:
            \d{{1,4}}(?P<gap>[./-])\d\d?(?P=gap)\d{{1,4}}
          | (?:(?P<day>\d\d?){ordinal}[\s-]*(?:de\s|of\s)?)? (?P<name>{months})\.?
            (?:[\s'’/-]*(?P<after>\d\d?){ordinal}(?:\s?[-–]\s?\d\d(?!\d))?(?!\d))?
            (?:[\s,/-]*(?P<named_year>{_YEAR}))?
          | (?P<month>0?[1-9]|1[012])[./-](?P<month_year>{_YEAR})
          | (?: [qt](?P<quarter>[1-4]) | (?P<nth_quarter>[1-4])[qt]
              | [hs](?P<half>[12]) | (?:{numbered})\s?(?P<number>\d\d?)(?!\d) )
            (?:[\s'’/-]*(?P<part_year>{_YEAR}|\d\d))?
          | (?:(?:fy|cy|gj)\s?)? (?P<year>{_YEAR}) (?:[./–-](?P<tail>{_YEAR}|\d\d))?
          | (?:fy|cy|gj)\s?'?(?:\d\d[/–-])?(?P<fiscal>\d\d)
          | (?P<packed_year>20\d\d)(?P<packed_month>0[1-9]|1[012])
          | (?P<last_day>2[89]|3[01])[./](?P<of_month>0[1-9]|1[012])\.?
        )(?![^\W_])""",
        re.VERBOSE,
    )
