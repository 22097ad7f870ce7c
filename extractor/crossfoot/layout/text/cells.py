"""The text of a cell, from the lines that it wraps over."""

from __future__ import annotations

import re
from itertools import pairwise

from crossfoot.layout.distances import CHARACTER_HEIGHT
from crossfoot.layout.text.chunks import AMOUNT, Chunk
from crossfoot.model import Box, Cell
from crossfoot.recipe import Recipe
from crossfoot.values import Shape, shape

_BROKEN_WORD = re.compile(r"\w-$")
_CONJUNCTION = re.compile(r"(?:and|or|to|und|oder|bzw|en|of)\b")  # "short- and long-term"
# One decimal short, or a group of thousands that the next line finishes.
_BROKEN_FIGURE = re.compile(
    r".*\d[.,](?:\d\|\d|\|\d\d)[-)]?|.*\d,\d\d?\|\d\d?(?:,\d{3})*\.\d\d[-)]?"
)


def completes(start: str, rest: str) -> bool:
    """Whether two lines are one date or figure, which the first does not finish."""
    return _one_value(start, rest) is not None


def _one_value(start: str, rest: str) -> str | None:
    kind = shape(start)
    if shape(rest) is Shape.NIL:
        return None
    if kind is AMOUNT and (rest in (")", "%") or shape(rest) is Shape.MARK):
        return f"{start} {rest}" if rest.isalpha() else start + rest
    if kind not in (Shape.INTEGER, Shape.NIL) and shape(start + rest) is AMOUNT:
        # Two figures that are each whole are never made one.
        unfinished = kind is not AMOUNT or _BROKEN_FIGURE.fullmatch(f"{start}|{rest}")
        return start + rest if unfinished else None
    for text in (start + rest, f"{start} {rest}")[
        start.rstrip(".")[-1:].isalpha() or (start[-1] + rest[0]).isalnum() :
    ]:
        if shape(text) is Shape.DATE and shape(rest) is not AMOUNT:
            return text
    # A date broken inside its year: "02/11/20" and "26".
    broken_year = rest.isdigit() and len(rest) < 4 and kind is not Shape.INTEGER
    return start + rest if broken_year and shape(start + rest) is Shape.DATE else None


def join_wrapped(texts: list[str]) -> str:
    text = texts[0]
    for rest in texts[1:]:
        if value := _one_value(text, rest):
            text = value
        elif _BROKEN_WORD.search(text) and rest[0].isalnum() and not _CONJUNCTION.match(rest):
            text += rest
        else:
            text += f" {rest}"
    return text


def cell_of(chunk: Chunk) -> Cell:
    word = chunk.words[0]
    return Cell(chunk.text, Box(chunk.x0, word.top, chunk.x1, word.bottom))


def wrapped_cell(chunks: list[Chunk], on_first_page: int, recipe: Recipe) -> Cell:
    """Only the first `on_first_page` chunks give the cell its box."""
    paragraph = CHARACTER_HEIGHT * recipe.paragraph_spacing / recipe.tolerance
    paragraphs = [[chunks[0].text]]
    for index, (upper, lower) in enumerate(pairwise(chunks), 1):
        above, below = upper.words[0], lower.words[0]
        if index != on_first_page and below.bottom - above.bottom > paragraph * above.size:
            paragraphs.append([])
        paragraphs[-1].append(lower.text)
    here = chunks[:on_first_page]
    box = None
    if here:
        x0, x1 = min(chunk.x0 for chunk in here), max(chunk.x1 for chunk in here)
        box = Box(x0, here[0].words[0].top, x1, here[-1].words[0].bottom)
    return Cell("\n".join(map(join_wrapped, paragraphs)), box)
