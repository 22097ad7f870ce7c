"""Pieces of text into words, whatever the order in which they were drawn."""

from __future__ import annotations

from collections import defaultdict
from operator import attrgetter

from crossfoot.model import Word
from crossfoot.reading.characters import Piece

# In font sizes.
ASCENT, DESCENT = 0.8, 0.2
CHARACTER_WIDTH = 0.5
SAME_BASELINE = 0.12
MAX_KERN = 0.25  # pieces that overlap by more are different words

_x0 = attrgetter("x0")


def lines_of(pieces: list[Piece]) -> list[list[Piece]]:
    """The pieces on each baseline, from the top down and from left to right."""
    by_baseline = defaultdict(list)
    for piece in pieces:
        by_baseline[piece.baseline].append(piece)
    lines: list[list[Piece]] = []
    reach = float("-inf")
    for baseline in sorted(by_baseline):
        line = by_baseline[baseline]
        if baseline <= reach:
            lines[-1] += line
        else:
            lines.append(line)
            reach = baseline + SAME_BASELINE * line[0].string.style.size
    for line in lines:
        line.sort(key=_x0)
    return lines


def make_words(pieces: list[Piece], word_gap: float) -> list[Word]:
    words: list[Word] = []
    for line in lines_of(pieces):
        word = None
        for piece in line:
            string = piece.string
            style = string.style
            size = style.size
            if word and -MAX_KERN * size < piece.x0 - word.x1 < word_gap * CHARACTER_WIDTH * size:
                word.text += piece.text
                word.x1 = piece.x1
                continue
            top, bottom = piece.baseline - ASCENT * size, piece.baseline + DESCENT * size
            word = Word(piece.text, piece.x0, top, piece.x1, bottom, size, style.bold, string.order)
            words.append(word)
    return words
