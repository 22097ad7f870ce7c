"""A page's words, gathered into lines."""

from __future__ import annotations

import re
from collections import defaultdict
from itertools import pairwise
from operator import attrgetter

from msgspec import Struct

from crossfoot.boxes import box_around
from crossfoot.layout.distances import CHARACTER_HEIGHT, MARK_RISE, SMALL_PRINT, WIDE_SPACE
from crossfoot.layout.text.chunks import AMOUNT, LOOSE_SIGNS, WORDS, YEAR, Chunk, make_chunks
from crossfoot.layout.text.ruling import Rules
from crossfoot.layout.text.spaced_figures import with_figures_whole
from crossfoot.model import Word
from crossfoot.recipe import Recipe

YEARS_APART = 60

_AGE_BAND = re.compile(r"(?:[369][01]|12[01]|18[01]|36[056])\+")
_x0, _figure = attrgetter("x0"), attrgetter("figure")


class Line(Struct, gc=False, eq=False):
    chunks: list[Chunk]
    x0: float
    top: float
    x1: float
    bottom: float
    middle: float
    size: float
    bold: bool
    running: bool = False  # a page nearby has the same line in the same place
    beside_turned: bool = False  # headings that are set on end stand on it

    @property
    def text(self) -> str:
        return " ".join([chunk.text for chunk in self.chunks])

    @property
    def words(self) -> list[Word]:
        return [word for chunk in self.chunks for word in chunk.words]

    @property
    def has_figure(self) -> bool:
        return self.chunks[-1].figure or any(map(_figure, self.chunks))

    @property
    def has_amount(self) -> bool:
        return self.chunks[-1].shape is AMOUNT or AMOUNT in [chunk.shape for chunk in self.chunks]


def line_of(chunks: list[Chunk]) -> Line:
    first, last = chunks[0].words[-1], chunks[-1].words[0]
    main = first if first.size >= last.size else last
    middle = (main.top + main.bottom) / 2
    x0, x1 = chunks[0].x0, chunks[-1].x1
    return Line(chunks, x0, main.top, x1, main.bottom, middle, main.size, first.bold and last.bold)


def make_line(words: list[Word], walls: Rules) -> Line:
    texts = [word.text for word in words]
    loose_signs = not LOOSE_SIGNS.isdisjoint(texts)
    chunks = make_chunks(with_figures_whole(words, walls), walls, loose_signs=loose_signs)
    if "+" in "".join(texts) and _are_age_bands(chunks):
        for chunk in filter(lambda chunk: chunk.figure, chunks):
            chunk.shape, chunk.figure = WORDS, False
    if (chunks[-1].shape is not AMOUNT or chunks[-1].text[-1] == "–") and _are_years(chunks):
        for chunk in chunks:
            chunk.shape, chunk.figure = WORDS if chunk.shape is AMOUNT else chunk.shape, False
    return line_of(chunks)


def _are_age_bands(chunks: list[Chunk]) -> bool:
    """Whether the line's only figures are such as "120+", among other headings."""
    figures = [chunk for chunk in chunks if chunk.figure]
    return len(chunks) > 2 * len(figures) + 1 and all(_AGE_BAND.fullmatch(c.text) for c in figures)


def _are_years(chunks: list[Chunk]) -> bool:
    """Whether the line's only figures are years that head columns. "Rent 2000" is a record."""
    figures = [chunk for chunk in chunks if chunk.figure]
    texts = [chunk.text.removesuffix("–") for chunk in figures]  # a span may wrap after its dash
    if not figures or not all(map(YEAR.fullmatch, texts)):
        return False
    years = list(map(int, texts))
    if len(years) > 1:
        return max(years) - min(years) <= YEARS_APART
    return figures[0].shape is not AMOUNT and (len(chunks) != 2 or figures[0].words[0].bold)


def step(upper: Line, lower: Line) -> float:
    """The distance from one line to another, in font sizes."""
    size = upper.size if upper.size > lower.size else lower.size
    return abs(lower.middle - upper.middle) / size


def split_at_gaps(words: list[Word], gap: float) -> list[list[Word]]:
    """A line's words, parted wherever they stand more than `gap` font sizes apart."""
    groups = [[words[0]]]
    for before, word in pairwise(words):
        if word.x0 - before.x1 > gap * word.size:
            groups.append([])
        groups[-1].append(word)
    return groups


def gather(words: list[Word], recipe: Recipe) -> list[list[Word]]:
    """The words of each line, from the top down and from left to right."""
    levels = defaultdict(list)
    for word in words:
        levels[word.top + word.bottom].append(word)
    reach = 2 * CHARACTER_HEIGHT * recipe.line_spacing * recipe.tolerance
    lines: list[list[Word]] = []
    anchor, size = float("-inf"), 0.0
    for level in sorted(levels):
        found = levels[level]
        near = level - anchor < reach * min(size, found[0].size) or _mark_or_owner(
            level - anchor, size, found[0].size
        )
        if near and (recipe.line_spacing > 1 or not _collide(lines[-1], found)):
            if found[0].size * SMALL_PRINT > size:
                anchor, size = level, found[0].size
            lines[-1] += found
        else:
            lines.append(found)
            anchor, size = level, found[0].size
    if recipe.line_spacing > 1:
        return [_in_reading_order(line) for line in lines]
    for line in lines:
        line.sort(key=_x0)
    return lines


def _mark_or_owner(double_distance: float, one: float, other: float) -> bool:
    """Whether the middle of small print lies within the height of larger text."""
    return double_distance < max(one, other) and min(one, other) < SMALL_PRINT * max(one, other)


def _collide(line: list[Word], others: list[Word]) -> bool:
    """Whether words stand over one another, as those of one line never do."""
    ordered = sorted(line + others, key=_x0)
    return any(
        min(a.x1, b.x1) - b.x0 > WIDE_SPACE * a.size and abs(a.top - b.top) > MARK_RISE * a.size
        for a, b in pairwise(ordered)
    )


def _in_reading_order(words: list[Word]) -> list[Word]:
    """Lines that the user has had joined: words that stand over one another become one."""
    blocks: list[list[Word]] = []
    reach = float("-inf")
    for word in sorted(words, key=_x0):
        if word.x0 - reach > WIDE_SPACE * word.size:
            blocks.append([])
        blocks[-1].append(word)
        reach = max(reach, word.x1)
    return [_as_one_word(block) for block in blocks]


def _as_one_word(words: list[Word]) -> Word:
    words.sort(key=lambda word: (round(word.bottom / word.size), word.x0))
    box, first = box_around(words), words[0]
    text = " ".join(word.text for word in words)
    doubt = next((word.doubt for word in words if word.doubt), "")
    return Word(text, box.x0, first.top, box.x1, first.bottom, first.size, first.bold, doubt=doubt)
