"""The names of months and days in every language that Babel has.

They are copied out of it by tests/values/calendar_names.py, as Babel takes 45 ms to load for
one language. The western ones are trusted anywhere. Among the rest is a word that looks like
nearly anything, so they are kept apart and asked for only where a date is likely.
"""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from crossfoot.values.vocabulary import folded, plain

_PUNCTUATION = re.compile(r"[\s.,/'’‘׳״،‐‑–\u200f-]+")


class MonthName(Struct, frozen=True, array_like=True):
    meanings: tuple[tuple[int, str], ...]  # each month that it names, and in which languages
    widespread: bool


class WorldNames(Struct):
    months: dict[str, MonthName]
    fillers: set[str]  # weekdays, and the words that date patterns put between the parts


def month_number(name: str) -> int | None:
    """In a western language."""
    return calendar_names()["months"].get(plain(name))


def words_in(text: str) -> list[str]:
    return [word for word in _PUNCTUATION.split(folded(text)) if word]


def month_among(words: list[str]) -> MonthName | None:
    """The month that the words name in any language, if only fillers stand around it."""
    names = world_names()
    for start in range(len(words)):
        for end in range(len(words), start, -1):
            found = names.months.get("".join(words[start:end]))
            if found and names.fillers.issuperset(words[:start] + words[end:]):
                return found
    return None


@cache
def calendar_names() -> dict[str, dict[str, int]]:
    """The western names of "months" and "days", whole and cut short, with their numbers."""
    path = Path(__file__).with_name("calendar_names.json")
    return msgspec.json.decode(path.read_bytes(), type=dict[str, dict[str, int]])


@cache
def world_names() -> WorldNames:
    path = Path(__file__).with_name("world_calendar_names.json")
    return msgspec.json.decode(path.read_bytes(), type=WorldNames)
