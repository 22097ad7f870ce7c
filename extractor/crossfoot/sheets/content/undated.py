"""Titles, headings and labels without the period that they name."""

from __future__ import annotations

import calendar
import re
from functools import lru_cache

from crossfoot.values.dates import month_number
from crossfoot.values.vocabulary import phrases, plain

_YEAR = r"(?:19|20)\d\d"
_PERIOD = re.compile(
    rf"""(?<![^\W_])(?:
        \d{{1,4}}([./-])\d\d?\1\d{{1,4}}               # 31/05/2023, 2023-05-31
      | \d\d?[./-]{_YEAR} | {_YEAR}(?:[./–-]\d\d(?:\d\d)?)?  # 05/2023, 2023, 2023-24
      | (?:FY|CY|GJ)\s?'?\d\d(?:\d\d)? | [QHT][1-4] | [1-4]Q(?:\d\d)?
      | (?:{"|".join(phrases("numbered_period"))})\s?\d\d?
    )(?![^\W_])""",
    re.VERBOSE | re.IGNORECASE,
)
_DAY = r"\d\d?(?:st|nd|rd|th|er|\.)?"
_WORD_WITH_DAY = re.compile(rf"(?:\b{_DAY}[\s-]*)?([^\W\d_]{{3,}})\.?(?:[\s'-]*{_DAY}\b)?")
_LINKS = frozenset(phrases("period_link"))
_LOOSE_END = re.compile(rf"(?:[\s,:;(/_–—-]|\b(?:{'|'.join(_LINKS)})\b)+$", re.IGNORECASE)


@lru_cache(maxsize=4096)
def undated(text: str) -> str:
    rest = _PERIOD.sub(" ", text)
    dated = any(letter.isdigit() for letter in text)
    rest = _WORD_WITH_DAY.sub(lambda word: " " if _is_month(word[1], dated) else word[0], rest)
    if rest == text:
        return text
    return without_loose_end(" ".join(re.sub(r"\(\W*\)", " ", rest).split())).lstrip(" ,:;_–—-")


def without_loose_end(text: str) -> str:
    """What is left of a title that has been cut may end in "as at" or a comma."""
    return _LOOSE_END.sub("", text)


def _is_month(word: str, beside_digits: bool) -> bool:
    """Alone, "out" and "set" are English words rather than Portuguese months."""
    sure = beside_digits or len(word) > 3 or word.title() in calendar.month_abbr
    return sure and bool(month_number(word))


def lasting_words(text: str) -> frozenset[str]:
    """The words that stay the same from one month to the next."""
    return frozenset(plain(undated(text)).split()) - _LINKS
