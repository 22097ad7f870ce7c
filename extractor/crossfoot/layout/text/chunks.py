"""Words that stand close together on a line: a cell's text, or part of it."""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import groupby, islice

from msgspec import Struct
from msgspec.structs import replace

from crossfoot.layout.distances import (
    HANGING,
    MONOSPACE,
    OVERLAP,
    PLAIN_SPACE,
    STRETCHED_SPACE,
    WIDE_SPACE,
)
from crossfoot.layout.text.ruling import Rules
from crossfoot.model import Box, Word
from crossfoot.values import Shape, shape
from crossfoot.values.figures import CURRENCY_WORDS
from crossfoot.values.vocabulary import phrases

AMOUNT, INTEGER, NIL, WORDS = Shape.AMOUNT, Shape.INTEGER, Shape.NIL, Shape.WORDS
DATE = Shape.DATE
SIGNS = frozenset({"$", "£", "€", "¥", "₹", "₩", "₪", "₦", "₱", "R$", "US$", "A$", "C$", "S$"})
MINUS = frozenset("-−")
OPENERS = frozenset({"(", "$(", "($", "£(", "(£", "€(", "(€", "△", "▲"})
CLOSERS = frozenset({")", "%", ")%", "%)"})
LOOSE_SIGNS = SIGNS | OPENERS | CLOSERS | CURRENCY_WORDS

WORDS_IN_AMOUNT = 4  # "- 1 234,56 EUR"
MOST_AMOUNT_WORDS = 16

# Printed in a figure's place, and so laid out as one.
_STAND_INS = frozenset(
    spelling for text in phrases("no_figure") for spelling in (text, text.upper(), text.title())
)
_FIGURES = (AMOUNT, INTEGER, NIL)
_TWO_VALUES = {(AMOUNT, AMOUNT), (DATE, AMOUNT), (DATE, DATE)}
_NAME = re.compile(r"[A-Z][^\W\d]{3}")  # unlike the "to" or "bis" of a period
_CENTS = re.compile(r"[.,]\d\d$")
YEAR = re.compile(r"(?:19|20)\d\d")
_RUN_OF_FIGURES = re.compile(r"\d[.,]\d\d\D{1,9}\d.*[.,]\d\d|^[\d ]{3,} \d+[.,]\d")
_LEFTWARDS = re.compile("[\u05d0-\u05ea\u0621-\u064a\u066e-\u06d3]")
_MIRRORED = str.maketrans("()", ")(")
_MONOSPACE_SLACK = 0.015


class Chunk(Struct, gc=False, eq=False):
    words: list[Word]
    text: str
    x0: float
    x1: float
    shape: Shape
    figure: bool  # an amount, a whole number or a nil dash
    top: float
    bottom: float
    red: bool

    @property
    def centre(self) -> float:
        return (self.x0 + self.x1) / 2

    def is_in_line_with(self, other: Chunk | Box) -> bool:
        """Whether one stands over or under the other, at least in part."""
        return self.x0 < other.x1 and other.x0 < self.x1


def chunk_of(words: list[Word], text: str | None = None) -> Chunk:
    first, last = words[0], words[-1]
    if text is None:
        text = first.text if first is last else " ".join([word.text for word in words])
        if first is not last and not text.isascii() and _LEFTWARDS.search(text):
            text = _read_leftwards([word.text for word in words])
    kind = NIL if text in _STAND_INS else shape(text)
    if kind is AMOUNT and first is not last:
        text = text.replace("( ", "(").replace(" )", ")")
    figure = kind is AMOUNT or kind is INTEGER or (kind is NIL and text != ".")
    return Chunk(words, text, first.x0, last.x1, kind, figure, first.top, first.bottom, last.red)


def _read_leftwards(texts: list[str]) -> str:
    """Hebrew or Arabic words from right to left. A Latin name or spaced figure keeps its order."""
    ordered: list[str] = []
    for leftwards, group in groupby(texts, key=lambda text: bool(_LEFTWARDS.search(text))):
        run = list(group)
        whole = " ".join(run)
        is_one = not leftwards and (any(map(str.isalpha, whole)) or shape(whole) is AMOUNT)
        ordered += [whole] if is_one else run
    text = " ".join(reversed(ordered))
    # Some producers store a bracket as it looks, and others as it is meant.
    return text.translate(_MIRRORED) if -1 < text.find(")") < text.find("(") else text


def joined(left: Chunk, right: Chunk, between: str = " ") -> Chunk:
    if between and _LEFTWARDS.search(left.text + right.text):
        return chunk_of(left.words + right.words)
    return chunk_of(left.words + right.words, f"{left.text}{between}{right.text}")


def cut_at(chunk: Chunk, cuts: list[float]) -> list[Chunk]:
    """The chunk in pieces, each word going to the side of a cut that holds its centre."""
    groups = groupby(chunk.words, key=lambda word: bisect(cuts, (word.x0 + word.x1) / 2))
    pieces = [list(words) for _, words in groups]
    return [chunk] if len(pieces) == 1 else list(map(chunk_of, pieces))


def is_year(chunk: Chunk) -> bool:
    return YEAR.fullmatch(chunk.text) is not None


def make_chunks(words: list[Word], walls: Rules, *, loose_signs: bool) -> list[Chunk]:
    """The chunks of one line, whose words are given from left to right."""
    chunks = []
    last = words[0]
    group = [last]
    has_mixed_runs = False
    for word in words[1:]:
        gap = (word.x0 - last.x1) / word.size
        if gap < STRETCHED_SPACE and (
            (0 < gap < PLAIN_SPACE and word.run == last.run and not loose_signs)
            or _follows(last, word, gap, walls)
        ):
            group.append(word)
            has_mixed_runs = has_mixed_runs or word.run != last.run
        else:
            chunks.append(chunk_of(group))
            group = [word]
        last = word
    chunks.append(chunk_of(group))
    if has_mixed_runs:
        chunks = [piece for chunk in chunks for piece in _value_and_text(chunk)]
    if chunks[-1].shape is WORDS:
        chunks = [piece for chunk in chunks for piece in _as_amounts(chunk)]
    return _with_signs_joined(chunks, walls) if loose_signs else chunks


def _value_and_text(chunk: Chunk) -> list[Chunk]:
    """A spreadsheet sets a value right and the next cell's text left, so that they meet."""
    words = chunk.words
    if chunk.shape is not WORDS or words[0].run == words[-1].run:
        return [chunk]
    count = next(index for index, word in enumerate(words) if word.run != words[0].run)
    value, rest = chunk_of(words[:count]), words[count:]
    word_by_word = len(rest) > 1 and rest[0].run != rest[1].run
    is_value = value.shape in (AMOUNT, DATE) or value.text in SIGNS
    # "1.5 million", and "1 May 2026 to 31 May 2026".
    reads_on = rest[0].text[0].islower() and (value.shape is AMOUNT or chunk.text[-1].isdigit())
    is_text = not reads_on and shape(rest[0].text) in (WORDS, Shape.CODE)
    return [value, chunk_of(rest)] if is_value and is_text and not word_by_word else [chunk]


def _as_amounts(chunk: Chunk) -> list[Chunk]:
    """Amounts with spaced signs that run together, as "- 1,533.81 + 100,522.77" does."""
    if (
        chunk.shape is not WORDS
        or not _RUN_OF_FIGURES.search(chunk.text)
        or len(chunk.words) > MOST_AMOUNT_WORDS
    ):
        return [chunk]
    readings = list(islice(_partitions(chunk.words), 2))
    # Where a sign could be either neighbour's, the columns will decide.
    chunk.figure = bool(readings)
    return readings[0] if len(readings) == 1 else [chunk]


def _partitions(words: list[Word]) -> Iterator[list[Chunk]]:
    if not words:
        yield []
    for count in range(1, min(len(words), WORDS_IN_AMOUNT) + 1):
        first = chunk_of(words[:count])
        if first.shape is AMOUNT:
            yield from ([first, *rest] for rest in _partitions(words[count:]))


def _follows(last: Word, word: Word, gap: float, walls: Rules) -> bool:
    if gap < -OVERLAP or _walled(last, word, walls):
        return False
    kinds = shape(last.text), shape(word.text)
    # A sign between two figures is given to one of them later.
    if (word.text in SIGNS and kinds[0] in _FIGURES) or (
        last.text in ("€", "%") and kinds[1] in _FIGURES
    ):
        return False
    one_string = word.run == last.run >= 0
    if one_string and gap < PLAIN_SPACE:
        return True
    if word.text in OPENERS and (kinds[0] in _FIGURES or last.text[-1] == ")"):
        return False
    if last.text in _STAND_INS and kinds[1] is AMOUNT:
        return False
    if kinds in _TWO_VALUES or (kinds == (AMOUNT, INTEGER) and gap >= PLAIN_SPACE):
        return shape(f"{last.text} {word.text}") is not WORDS
    if is_typed(last) and is_typed(word):
        if kinds == (AMOUNT, NIL) and not one_string:
            return gap < MONOSPACE + _MONOSPACE_SLACK  # any farther, and it is the next cell
        if kinds[0] is AMOUNT and _CENTS.search(last.text):
            return not (kinds[1] is WORDS and word.text[:3].isupper() and len(word.text) > 2)
        return not (kinds[0] is DATE and _NAME.match(word.text) and len(last.text) > len("31/12"))
    both_numbers = last.text[-1].isdigit() and word.text[-1].isdigit()
    return gap < WIDE_SPACE or (one_string and not both_numbers)


def is_typed(word: Word) -> bool:
    pitch = (word.x1 - word.x0) / len(word.text) / word.size
    return abs(pitch - MONOSPACE) < _MONOSPACE_SLACK


def _walled(left: Word, right: Word, walls: Rules) -> bool:
    slack = OVERLAP * left.size
    return walls.part(left.x1 - slack, right.x0 + slack, (left.top + left.bottom) / 2)


def _is_its_currency(chunk: Chunk, nil: Chunk) -> bool:
    """The "kr" of "-   kr", which keeps its place under those of the figures."""
    word = chunk.words[0]
    near = word.x0 - nil.x1 < HANGING * word.size
    return near and chunk.text in CURRENCY_WORDS and word.run == nil.words[0].run


def _with_signs_joined(chunks: list[Chunk], walls: Rules) -> list[Chunk]:
    """Joins currency signs, brackets and percent signs that stand apart to their figures."""

    def reaches(left: Chunk, right: Chunk) -> bool:
        return not _walled(left.words[-1], right.words[0], walls)

    def hangs(left: Chunk, right: Chunk) -> bool:
        return left.figure and right.x0 - left.x1 < HANGING * right.words[0].size

    closed = chunks[:1]
    for chunk in chunks[1:]:
        last = closed[-1]
        close = chunk.text in CLOSERS and chunk.x0 - last.x1 < HANGING * chunk.words[0].size
        if close and (last.figure or last.text[-1].isdigit()):
            closed[-1] = joined(last, chunk, "")
        elif last.text in OPENERS and ("(" in last.text or chunk.figure):
            # At the far left of its cell, it would close the gap to the column before.
            sign = replace(last.words[0], x0=chunk.x0 - (last.x1 - last.x0), x1=chunk.x0)
            closed[-1] = joined(chunk_of([sign]), chunk, "")
        elif last.shape is NIL and _is_its_currency(chunk, last):
            closed[-1] = joined(last, chunk)
        else:
            closed.append(chunk)

    # A sign is often nearer to the column before it, so the whole line decides which way they face.
    signs = [index for index, chunk in enumerate(closed) if chunk.words[0].text in SIGNS]
    trailing = all(index and hangs(closed[index - 1], closed[index]) for index in signs) and any(
        closed[index].text == "€"
        or not any(c.figure and "%" not in c.text for c in closed[index + 1 : index + 2])
        for index in signs
        if len(closed[index].words) == 1
    )
    result: list[Chunk] = []
    for chunk in closed:
        last = result[-1] if result else chunk
        if result and reaches(last, chunk):
            if trailing and chunk.text in SIGNS:
                result[-1] = joined(last, chunk)
                continue
            if not trailing and chunk.figure and last.words[-1].text in SIGNS and not last.figure:
                result[-1:] = [chunk_of(last.words[:-1])] if len(last.words) > 1 else []
                chunk = joined(chunk_of(last.words[-1:]), chunk, "")
        result.append(chunk)
    return result
