"""The text of a cell, from the lines that it wraps over."""

from __future__ import annotations

import re
from itertools import pairwise

from crossfoot.layout.distances import CHARACTER_HEIGHT
from crossfoot.layout.text.chunks import AMOUNT, DATE, INTEGER, NIL, Chunk
from crossfoot.model import Box, Cell
from crossfoot.recipe import Recipe
from crossfoot.values import Shape, shape
from crossfoot.values.shapes import LONGEST_VALUE
from crossfoot.values.vocabulary import phrases

_BROKEN_WORD = re.compile(r"\w-$")
_BEFORE_SPACE = re.compile(r"(?:[^\W\d]\.|,)$")  # "Sept." and "June 30,"
# Thai, Lao, Japanese and Chinese have no spaces, and wrap anywhere. Korean has spaces.
_UNSPACED = r"[\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uff00-\uff9f]{2}"
_CONJUNCTION = re.compile(rf"(?:{'|'.join(phrases('conjunction'))})\b")
# One decimal short, or a group of thousands that the next line finishes.
_BROKEN_FIGURE = re.compile(
    r".*\d[.,](?:\d\|\d|\|\d\d)[-)]?|.*\d,\d\d?\|\d\d?(?:,\d{3})*\.\d\d[-)]?"
)


def completes(start: str, rest: str) -> bool:
    """Whether two lines are one date or figure, which the first does not finish."""
    return _one_value(start, rest) is not None


def _one_value(start: str, rest: str) -> str | None:
    kind, close_up = shape(start), start + rest
    rest_kind = shape(rest)
    if kind is NIL or rest_kind is NIL or len(close_up) > LONGEST_VALUE:
        return None
    if kind is AMOUNT and (rest in (")", "%") or rest_kind is Shape.MARK):
        return f"{start} {rest}" if rest.isalpha() else close_up
    if kind is not INTEGER and shape(close_up) is AMOUNT:
        # Two figures that are each whole are never made one.
        unfinished = kind is not AMOUNT or _BROKEN_FIGURE.fullmatch(f"{start}|{rest}")
        return close_up if unfinished else None
    if rest_kind is AMOUNT:
        return None
    at_separator = not (start[-1] + rest[0]).isalnum() and not _BEFORE_SPACE.search(start)
    inside_year = rest.isdigit() and len(rest) < len("2026") and kind is not INTEGER
    readings = [close_up] * at_separator + [f"{start} {rest}"] + [close_up] * inside_year
    return next((text for text in readings if shape(text) is DATE), None)


def join_wrapped(texts: list[str]) -> str:
    text = texts[0]
    for rest in texts[1:]:
        if value := _one_value(text, rest):
            text = value
        elif _runs_on(text, rest):
            text += rest
        else:
            text += f" {rest}"
    return text


def _runs_on(text: str, rest: str) -> bool:
    if text[-1] == "-":
        is_broken = _BROKEN_WORD.search(text) is not None
        return is_broken and rest[0].isalnum() and not _CONJUNCTION.match(rest)
    return not text[-1].isascii() and re.match(_UNSPACED, text[-1] + rest[0]) is not None


def cell_of(chunk: Chunk) -> Cell:
    return Cell(chunk.text, Box(chunk.x0, chunk.top, chunk.x1, chunk.bottom), red=chunk.red)


def wrapped_cell(chunks: list[Chunk], on_first_page: int, recipe: Recipe) -> Cell:
    """Only the first `on_first_page` chunks give the cell its box."""
    if len(chunks) == on_first_page == 1:
        return cell_of(chunks[0])
    paragraph = CHARACTER_HEIGHT * recipe.paragraph_spacing / recipe.tolerance
    paragraphs = [[chunks[0].text]]
    for index, (upper, lower) in enumerate(pairwise(chunks), 1):
        if index != on_first_page and lower.bottom - upper.bottom > paragraph * upper.words[0].size:
            paragraphs.append([])
        paragraphs[-1].append(lower.text)
    here = chunks[:on_first_page]
    box = None
    if here:
        x0, x1 = min([chunk.x0 for chunk in here]), max([chunk.x1 for chunk in here])
        box = Box(x0, here[0].top, x1, here[-1].bottom)
    return Cell("\n".join(map(join_wrapped, paragraphs)), box, red=chunks[0].red)
