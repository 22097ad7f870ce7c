"""Figures with a stray space in them, as "$15 ,120 .00" has where a PDF was edited or reprinted."""

from __future__ import annotations

import re

from msgspec.structs import replace

from crossfoot.layout.distances import OVERLAP, WIDE_SPACE
from crossfoot.layout.text.ruling import Rules
from crossfoot.model import Word
from crossfoot.values import Shape, shape

# "5 12,345.00" is two figures and "30, 26" ends a date, so the left piece must be unfinished or
# the right one unable to begin. A bar marks the space.
_PIECES = re.compile(
    r".*\d\|[.,](?:\d{2,3}\b.*)?"
    r"|.*(?:[$£€]\d+|\d{3})[.,]\|\d\d\W*"
    r"|.*\d[.,]\|\d{3}[.,]\d.*"
    r"|.*\d([.,])\d{1,2}\|\d{1,2}(?:\1\d{3})*(?!\1)[.,]\d\d\W*"
    r"|.*\d([.,])\d{3}(?!\2)[.,]\d\|\d\W*"
)


def with_figures_whole(words: list[Word], walls: Rules) -> list[Word]:
    """The words of a line, from left to right, with the pieces of each such figure as one."""
    last = words[0]
    whole = [last]
    for word in words[1:]:
        if (
            word.x0 - last.x1 < WIDE_SPACE * word.size
            and not (last.text.isalpha() or word.text.isalpha())  # rules out most, and quickly
            and _are_pieces(last, word, walls)
        ):
            text, doubt = last.text + word.text, last.doubt or word.doubt
            whole[-1] = last = replace(last, text=text, x1=word.x1, doubt=doubt)
        else:
            whole.append(last := word)
    return whole


def _are_pieces(left: Word, right: Word, walls: Rules) -> bool:
    text, slack = left.text + right.text, OVERLAP * right.size
    return (
        right.x0 - left.x1 > -slack
        and _PIECES.fullmatch(f"{left.text}|{right.text}") is not None
        and shape(f"{text}00" if text[-1] in ".," else text) is Shape.AMOUNT
        and not walls.part(left.x1 - slack, right.x0 + slack, (right.top + right.bottom) / 2)
    )
