"""What a line is by its wording: a caption, a note, a sentence or a total."""

from __future__ import annotations

import re
from collections.abc import Iterable

from crossfoot.layout.distances import PROSE_WIDTH
from crossfoot.layout.text.lines import Line
from crossfoot.values.vocabulary import Role, pattern, phrases, role, says, without_continued

SENTENCE_WORDS = 10
FEWEST_NUMBERED = 4
LONGEST_OPEN_END = max(map(len, phrases("open_end")))

_TOTALS = (Role.TOTAL, Role.SUBTOTAL, Role.GRAND_TOTAL, Role.PAGE_TOTAL, Role.FORWARD)
_SUMMARIES = (*_TOTALS, Role.OPENING, Role.CLOSING, Role.BALANCE)
_CAPTION = pattern(r"(?:{caption})\s+((?:[A-Z]{{1,3}}[-–. ]?)?\d[\w.–-]*|[IVX]+\b)")
_COLUMN_NUMBER = re.compile(r"[(\[]?(\d\d?)[)\]]?(?:$| ?=)")
_ENUMERATOR = re.compile(r"\d{1,2}\.?|\(?(?:[A-Z]|[IVX]{1,4})[.)]|[IVX]{1,4}")
_LIST_MARK = re.compile(r"\(?(?:[a-z]|[ivx]{2,4})[.)]\s")
_OPEN_END = pattern(r"(?:[,&/(+]|\w-|\b(?:{open_end}))$")
_WAITS_FOR_YEAR = re.compile(r"[^\W\d]{3}\.? [0-3]\d?,?$")
_YEAR = re.compile(r"\d{4}")
_DIGITS = re.compile(r"\d+")
_NOTE = pattern(r"(?:{note})\s*[:.]")


def caption_number(line: Line) -> str | None:
    """The "3.1" of "Table 3.1"."""
    found = _CAPTION.match(line.text)
    return found[1].rstrip(".") if found else None


def numbers_columns(line: Line) -> bool:
    """The "(1) (2) (3)" by which a report refers to its columns."""
    if len(line.chunks) < FEWEST_NUMBERED:
        return False
    found = [int(number[1]) for c in line.chunks if (number := _COLUMN_NUMBER.match(c.text))]
    counted = len(found) >= FEWEST_NUMBERED and found == list(range(found[0], found[-1] + 1))
    return counted and found[0] <= 2 and len(found) + found[0] > len(line.chunks)


def is_enumerator(text: str) -> bool:
    return _ENUMERATOR.fullmatch(text) is not None


def wording(line: Line) -> str:
    """What stays the same from page to page."""
    return _DIGITS.sub("9", " ".join(without_continued(c.text) for c in line.chunks))


def is_note(line: Line) -> bool:
    return _NOTE.match(line.text) is not None


def is_total(label: str) -> bool:
    return role(label) in _TOTALS


def is_summary(label: str) -> bool:
    """A total or a balance."""
    return role(label) in _SUMMARIES


def opens_period(text: str) -> bool:
    """Whether a heading waits for a year or a date: "Years ended", "June 30,"."""
    return _WAITS_FOR_YEAR.search(text) is not None or (
        says("period_opening", text) and not _YEAR.search(text)
    )


def is_aside(text: str) -> bool:
    return text[0] == "(" and text[-1] == ")"


def in_title_case(labels: Iterable[str]) -> bool:
    """Whether many of the longer words have a capital, not counting each label's first."""
    words = [word for label in labels for word in label.split()[1:] if word[3:]]
    return 3 * sum(word[0].isupper() for word in words) > len(words)


def starts_small(text: str) -> bool:
    return text[0].islower() and not _LIST_MARK.match(text)


def ends_open(text: str) -> bool:
    ending = max(len(text) - LONGEST_OPEN_END, 0)
    return bool(_OPEN_END.search(text, ending)) or text.count("(") > text.count(")")


def is_sentence(line: Line) -> bool:
    """A long stretch of words, mostly in small letters."""
    return any(
        len(chunk.words) >= SENTENCE_WORDS
        and chunk.x1 - chunk.x0 > 2 * PROSE_WIDTH * line.size
        and 2 * sum(word.text[0].islower() for word in chunk.words) > len(chunk.words)
        for chunk in line.chunks
    )
