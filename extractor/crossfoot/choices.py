"""Pages, rows, columns and headings, as people type them."""

from __future__ import annotations

import math
import re
import time
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress

from crossfoot.errors import CrossfootError

PATTERN_SECONDS = 2.0  # for all the matching that one heading pattern does
MOST_REPEATS = 10_000  # `regex` unrolls counted repeats as it compiles, where no timeout applies
MOST_LISTED = 30

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_QUOTES = "\"'“”„‘’"
_WORD_ENDS = {"first": 1, "start": 1, "last": -1, "end": -1}
_END = r"-?\d{1,9}|first|start|last|end"
_THROUGH = r":|\.\.+|\bto\b|-"
_SPAN = re.compile(rf"({_END})?\s*(?:({_THROUGH})\s*({_END})?)?", re.IGNORECASE)


class NoMatchError(CrossfootError):
    """A well-formed choice names something that is not there."""


def fold(text: str) -> str:
    """A heading without its case, spacing and style of dash."""
    return "".join(_plain(text).casefold().split())


def words_of(text: str) -> list[str]:
    """Its words and numbers in small letters. Chinese and Japanese go by single characters."""
    return re.findall(r"\d+|[\u2e80-\u9fff]|[^\W\d_\u2e80-\u9fff]+", _plain(text).casefold())


def listed(names: Sequence[str]) -> str:
    """Headings for a message. A blank one goes by its number."""
    shown = [f'"{name}"' if name.strip() else f"column {n}" for n, name in enumerate(names, 1)]
    if len(shown) > MOST_LISTED:
        shown[MOST_LISTED:] = [f"{len(shown) - MOST_LISTED} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def page_numbers(text: str | None, page_count: int) -> list[int]:
    """The pages that "1-3,7" names, from 1. A range may run past the last page."""
    if text is None or fold(text) in ("", "all"):
        return list(range(1, page_count + 1))
    lacking = f"the PDF has {page_count:,} page{'' if page_count == 1 else 's'}"
    return [index + 1 for index in _indices(text, page_count, "page", "1-3,7", lacking)]


def row_indices(text: str, count: int) -> list[int]:
    """The rows that "2:-2" names among `count`, from 0."""
    lacking = f"the table's rows run from 1 to {count:,}"
    return _indices(text, count, "row", "2:-2", lacking)


def find_column(text: str, names: Sequence[str]) -> int:
    """The index of a column given by number or heading.

    A number is a position where the table has one, so a heading such as 1 is typed in quotes.
    """
    typed = _plain(text)
    position = _position(typed) if re.fullmatch(_END, typed, re.IGNORECASE) else 0
    if typed.isalpha() and fold(typed) in map(fold, names):
        position = 0  # a column headed "End"
    if 0 < abs(position) <= len(names):
        return position - 1 if position > 0 else len(names) + position
    wanted = typed.strip(_QUOTES)
    for key in (fold, _letters_and_digits):
        found = [i for i, name in enumerate(names) if key(name) and key(name) == key(wanted)]
        if len(found) == 1:
            return found[0]
        if found:
            numbers = " or ".join(str(i + 1) for i in found)
            raise NoMatchError(f'Several columns are headed "{wanted}"; choose {numbers}.')
    raise NoMatchError(f'There is no column "{wanted}"; the columns are {listed(names)}.')


def column_indices(text: str, names: Sequence[str]) -> list[int]:
    """The columns that "Date:Amount" or "1,3:-1" names, from 0 and in the table's order."""
    # Headings hold commas, colons and dashes of their own, so the longest reading comes first.
    with suppress(NoMatchError):
        return list(_column_span(text, names))
    pieces = [piece for piece in re.split("[,;]", text) if piece.strip()] or [text]
    return sorted({index for piece in pieces for index in _column_span(piece, names)})


class WantedHeading:
    """A heading to look for, typed out or given as a regular expression."""

    def __init__(self, typed: str, *, is_pattern: bool = False) -> None:
        self.typed = typed
        self.is_pattern = is_pattern
        self._folded = fold(typed)
        self._seconds_left = PATTERN_SECONDS
        if is_pattern:
            self._compile()

    def matches(self, text: str) -> bool:
        """Whether the whole of `text` is this heading."""
        return self._run(text, whole=True) if self.is_pattern else fold(text) == self._folded

    def occurs_in(self, text: str) -> bool:
        """Like `matches`, but a pattern may match any part of `text`."""
        return self._run(text, whole=False) if self.is_pattern else self.matches(text)

    def _compile(self) -> None:
        import regex

        counts = re.findall(r"\{\s*(\d+)", self.typed)
        if math.prod(max(int(count), 1) for count in counts) > MOST_REPEATS:
            raise self._too_slow()
        try:
            self._pattern = regex.compile(self.typed, regex.IGNORECASE)
        except (regex.error, RecursionError, ValueError, KeyError) as error:
            raise CrossfootError(
                f'The heading pattern "{self.typed}" is not a regular expression: {error}.'
            ) from error

    def _run(self, text: str, *, whole: bool) -> bool:
        find = self._pattern.fullmatch if whole else self._pattern.search
        started = time.process_time()
        try:
            found = find(" ".join(text.split()), timeout=self._seconds_left)
        except (TimeoutError, MemoryError) as error:
            raise self._too_slow() from error
        self._seconds_left -= time.process_time() - started
        if self._seconds_left <= 0:
            raise self._too_slow()
        return found is not None

    def _too_slow(self) -> CrossfootError:
        return CrossfootError(
            f'The heading pattern "{self.typed}" takes too long to match; use a simpler one.'
        )


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_DASHES).strip()


def _letters_and_digits(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))


def _position(end: str) -> int:
    return _WORD_ENDS.get(end.casefold()) or int(end)


def _spans(text: str, noun: str, example: str) -> Iterator[tuple[str, int, int]]:
    """Each piece of a list of numbers and ranges, with its two ends."""
    spaced_list = re.sub(r"(?<=\d)\s+(?:and\s+|&\s*)?(?=\d)", ",", _plain(text))
    pieces = [piece.strip() for piece in re.split("[,;]", spaced_list) if piece.strip()]
    for piece in pieces or [""]:
        span = _SPAN.fullmatch(piece)
        if not span or not (span[1] or span[3]):
            raise CrossfootError(f'"{text}" is not a choice of {noun}s; type it like {example}.')
        first = _position(span[1] or "first")
        last = _position(span[3] or "last") if span[2] else first
        if not first or not last:
            raise CrossfootError(f"There is no {noun} 0; {noun}s count from 1.")
        yield piece, first, last


def _indices(text: str, count: int, noun: str, example: str, lacking: str) -> list[int]:
    chosen: set[int] = set()
    for piece, *ends in list(_spans(text, noun, example)):
        if ends[0] * ends[1] > 0:
            ends.sort()
        first, last = (end - 1 if end > 0 else count + end for end in ends)
        span = range(max(first, 0), min(last + 1, count))
        if not span:
            raise NoMatchError(f"There is no {noun} {piece}; {lacking}.")
        chosen.update(span)
    return sorted(chosen)


def _column_span(text: str, names: Sequence[str]) -> range:
    """One column or a range of them. Every separator is tried until both ends are columns."""
    text = _plain(text)
    readings = [
        (text[: through.start()].strip() or "1", text[through.end() :].strip() or "-1")
        for through in re.finditer(_THROUGH, text, re.IGNORECASE)
        if through[0] != "-" or through.start()  # a leading dash is a minus sign
    ]
    # "Amount:" is a range, unless a column is headed just so.
    readings.insert(0 if fold(text) in map(fold, names) else len(readings), (text, text))
    failures = []
    for ends in readings:
        try:
            first, last = sorted(find_column(end, names) for end in ends)
        except NoMatchError as error:
            failures.append(error)
        else:
            return range(first, last + 1)
    raise failures[0 if ":" in text else -1]
