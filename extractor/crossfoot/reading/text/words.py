"""Pieces of text into words, whatever the order in which they were drawn."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter

from msgspec.structs import replace

from crossfoot.model import Word
from crossfoot.reading.page_frame import Rect
from crossfoot.reading.text.characters import ASCENT, DESCENT, MAX_OVERHANG, UNKNOWN, Piece
from crossfoot.reading.text.right_to_left import LEFTWARDS, as_it_reads
from crossfoot.reading.text.strings import MAX_OVERSTRIKE

# In font sizes.
CHARACTER_WIDTH = 0.5
SAME_BASELINE = 0.12
MAX_KERN = 0.25  # pieces that overlap by more are different words
FLUSH = 0.02
SMALL_DIGITS = 0.8
MAX_PHRASE_GAP = 0.8

LETTER_SPACED = 1.8  # text set one glyph at a time may have gaps this many times the usual

UNREADABLE = "The PDF's font does not say which character this is."

_PLAIN = str.maketrans(
    {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
    # Many fonts give a Chinese character the code of the radical that looks the same.
    | {chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6)}
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
    | {"\xad": "-", "\u2010": "-", "\u2011": "-"}
)
_MARKED = re.compile(r"(.*(?:[\d)%]|\w{3}))([¹²³⁰⁴-⁹⁽⁾]+)")
_x0 = attrgetter("x0")


def make_words(pieces: list[Piece], word_gap: float) -> list[Word]:
    """From the top down and from left to right. `word_gap` is in average character widths."""
    gap = word_gap * CHARACTER_WIDTH
    words = []
    for line in _lines(_join_in_order(pieces, gap)):
        for piece in _join_by_place(line, gap):
            string, baseline = piece.string, piece.baseline
            size = string.style.size
            bold = string.bold if string.copies else string.style.bold
            word = Word(
                piece.text, piece.x0, baseline - ASCENT * size, piece.x1, baseline + DESCENT * size,
                size, bold, string.order,
                string.tag_row, string.tag_cell, piece.doubt, string.style.red,
            )  # fmt: skip
            if piece.text.isascii():
                words.append(word)
            else:
                words += _tidied(word)
    return words


def make_phrases(words: list[Word]) -> list[Word]:
    """Join the words, as `make_words` gives them, that follow one another on a line."""
    phrases: list[Word] = []
    for word in words:
        last = phrases[-1] if phrases else None
        if (
            last
            and abs(word.bottom - last.bottom) < DESCENT * word.size
            and last.x0 < word.x0 < last.x1 + MAX_PHRASE_GAP * word.size
        ):
            phrases[-1] = replace(last, text=f"{last.text} {word.text}", x1=word.x1)
        else:
            phrases.append(word)
    return phrases


def rect_of(word: Word) -> Rect:
    return (word.x0, word.top, word.x1, word.bottom)


def moved(word: Word, rect: Rect) -> Word:
    return replace(word, x0=rect[0], top=rect[1], x1=rect[2], bottom=rect[3])


def _join_in_order(pieces: list[Piece], gap: float) -> list[Piece]:
    """The drawing order comes first, as it keeps apart two texts that run into each other."""
    joined = pieces[:1]
    was_wide, widest = False, LETTER_SPACED * gap
    for before, piece in pairwise(pieces):
        last = joined[-1]
        size, apart = piece.string.style.size, piece.x0 - last.x1
        if (
            apart < widest * size
            and apart > -MAX_KERN * size
            and (apart < gap * size or _are_spread(before, piece, was_wide))
            and abs(piece.baseline - last.baseline) <= SAME_BASELINE * size
            and (piece.string is before.string or not (before.cut or piece.cut))
            and not _are_apart(before, piece)
        ):
            joined[-1] = _joined(last, piece)
        else:
            joined.append(piece)
        was_wide = apart >= gap * size
    return joined


def _are_spread(before: Piece, piece: Piece, was_wide: bool) -> bool:
    """Single glyphs in turn, unless a string comes between them after a letter set close.

    That string is a space, for which PDFium gives no text.
    """
    is_next = piece.string.order - before.string.order <= 1 + len(before.string.copies)
    return piece.end - before.start == 2 and (is_next or was_wide)


def _lines(pieces: list[Piece]) -> list[list[Piece]]:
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
    return lines


def _join_by_place(line: list[Piece], gap: float) -> Iterator[Piece]:
    line.sort(key=_x0)
    last = line[0]
    for piece in line[1:]:
        size = piece.string.style.size
        apart = piece.x0 - last.x1
        if apart < gap * size:
            if piece.text == last.text and piece.x0 - last.x0 < MAX_OVERSTRIKE * size:
                copy = replace(piece.string, x=last.string.x + piece.x0 - last.x0)
                last = replace(last, string=replace(last.string, copies=(copy,)))
                continue
            if _belong_together(last, piece, apart / (size or 1.0)):
                last = _joined(last, piece)
                continue
        yield last
        last = piece
    yield last


def _belong_together(left: Piece, right: Piece, apart: float) -> bool:
    """Of two pieces that were not drawn in turn: one may have run over into the other's cell."""
    if left.cut or right.cut or _are_apart(left, right):
        return False
    if LEFTWARDS.match(left.text[-1]) and LEFTWARDS.match(right.text):
        return apart > -MAX_OVERHANG  # Arabic letters join, and their tails reach under others
    is_letter = len(left.text) == 1 or len(right.text) == 1
    return abs(apart) < FLUSH or (is_letter and apart > -MAX_KERN)


def _are_apart(left: Piece, right: Piece) -> bool:
    """However close: after a space, or where digits go on in small print, as cents do."""
    return right.spaced or (
        right.string.style.size < SMALL_DIGITS * left.string.style.size
        and (left.text[-1] + right.text[0]).isdecimal()
    )


def _joined(left: Piece, right: Piece) -> Piece:
    return Piece(
        left.text + right.text, left.x0, max(left.x1, right.x1), left.baseline, left.string,
        left.start, right.end, left.doubt or right.doubt, left.cut or right.cut, left.spaced,
    )  # fmt: skip


def _tidied(word: Word) -> list[Word]:
    """Ligatures become letters, and a mark typed as a superscript digit a word of its own."""
    if LEFTWARDS.search(word.text):
        word.text = as_it_reads(word.text)
    word.text = unicodedata.normalize("NFC", word.text.translate(_PLAIN))
    if UNKNOWN in word.text:
        word.doubt = UNREADABLE
    if marked := _MARKED.fullmatch(word.text):
        x = max(word.x1 - len(marked[2]) * word.size / 3, (word.x0 + word.x1) / 2)
        size = word.size * 0.6
        text = unicodedata.normalize("NFKC", marked[2])
        mark = replace(word, text=text, x0=x, bottom=word.top + size, size=size)
        return [replace(word, text=marked[1], x1=x), mark]
    return [word] if word.text else []
