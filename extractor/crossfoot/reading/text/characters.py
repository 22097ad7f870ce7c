"""A page's characters, cut into pieces: stretches of one string with no space or gap in them."""

from __future__ import annotations

import math
import re
import sys
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from ctypes import byref, c_double, c_float, c_ushort
from itertools import groupby, pairwise, repeat
from operator import attrgetter
from typing import Any

import pypdfium2_raw as raw
from msgspec import Struct

from crossfoot.reading import limits, pdfium
from crossfoot.reading.page_frame import PageFrame, Point, Rect
from crossfoot.reading.pdfium import PageError
from crossfoot.reading.text.right_to_left import LEFTWARDS, as_it_stands
from crossfoot.reading.text.strings import MAX_OVERSTRIKE, String, Strings, TextStyle

# In font sizes. A word's box runs this far above and below its baseline.
ASCENT, DESCENT = 0.8, 0.2
# PDFium marks the gaps in a string unless all its glyphs are spread alike (the Tc operator).
USUAL_GLYPH = 0.62  # pieces that are wider than this for each letter are searched for such gaps
WIDE_GLYPH = 0.8  # or, if wider still, for a gap anywhere
NARROW_GLYPH = 0.34  # and those that are narrower, for a place where the pen goes back
MIN_GAP = 0.2  # between two or three glyphs...
MAX_LETTER_SPACING = 0.6  # ...and between more, which are a s p a c e d word up to here
MAX_OVERHANG = 0.5  # how far the ink of two italic letters reaches into the space between them
LEAST_SPACE = 0.1
MAX_STEP = 1.6  # from the start of a glyph to the start of the next, a space included
TALLEST_GLYPH = (0.4, 1.5)

SAMPLE = 30  # pieces

UNKNOWN = "\ufffd"
# Not \S: Python takes some control characters for white space, and here they are damaged glyphs.
SPACES = " \xa0\u1680\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000"
_SPACE = re.compile(f"[{SPACES[1:]}]")
_HYPHEN_MARKS = re.compile("[\x02\ufffe]")

_cell = array("f", [0.0] * 4)  # left, top, right, bottom
_CELL = byref(c_float.from_buffer(_cell))
_doubles = (c_double * 4)()
_DOUBLES = [byref(_doubles, 8 * index) for index in range(4)]

Span = tuple[int, int, String]  # from one character up to another


class Piece(Struct, gc=False, eq=False):
    """Measured in the frame in which its string stands upright."""

    text: str
    x0: float
    x1: float
    baseline: float
    string: String
    start: int  # its characters, by PDFium's index
    end: int
    doubt: str = ""
    cut: bool = False  # the rest of it is hidden
    spaced: bool = False  # a space is printed before it, however narrow kerning has left it

    @property
    def rect(self) -> Rect:
        size = self.string.style.size
        return (self.x0, self.baseline - ASCENT * size, self.x1, self.baseline + DESCENT * size)


class Characters:
    """`frames` holds the page after none to three quarter turns."""

    def __init__(self, text_page: Any, strings: Strings, frames: list[PageFrame]) -> None:
        self.handle = text_page
        self.strings = strings.by_address
        self.frames = frames
        self.text = _text(text_page)  # one character for each of PDFium's
        self._spellings: dict[int, str] = {}

    @property
    def _has_leftwards(self) -> bool:
        return not self.text.isascii() and LEFTWARDS.search(self.text) is not None

    def string_at(self, index: int) -> String | None:
        return self.strings.get(pdfium.char_object(self.handle, index))

    def style_at(self, index: int) -> TextStyle:
        return self.strings[pdfium.char_object(self.handle, index)].style

    def is_generated(self, index: int) -> bool:
        """Whether it is a space or line end that PDFium has put in."""
        return bool(pdfium.char_generated(self.handle, index) == 1)

    def ink(self, index: int) -> Rect:
        pdfium.char_ink(self.handle, index, *_DOUBLES)
        left, right, bottom, top = _doubles
        return (left, bottom, right, top)

    def origin(self, index: int) -> Point:
        pdfium.char_origin(self.handle, index, _DOUBLES[0], _DOUBLES[1])
        return (_doubles[0], _doubles[1])

    def respell(self, spellings: dict[int, str]) -> None:
        """Put other text in place of some characters: a letter, a ligature's letters or a space."""
        self._spellings.update(spellings)
        self.text = "".join(spellings.get(at, old)[0] for at, old in enumerate(self.text))

    def pieces(self) -> list[Piece]:
        pieces = self._measure(self._spans())
        if self._has_leftwards:
            for piece in pieces:
                if len(piece.text) == piece.end - piece.start > 1 and LEFTWARDS.search(piece.text):
                    self._put_in_place(piece)
        return pieces

    def glyphs(self, piece: Piece) -> list[Piece]:
        """A piece for each glyph; a ligature's letters stay together."""
        indices = range(piece.start, piece.end)
        singles = self._measure((index, index + 1, piece.string) for index in indices)
        glyphs = singles[:1]
        for single in singles[1:]:
            if (single.x0, single.x1) == (glyphs[-1].x0, glyphs[-1].x1):
                glyphs[-1].text += single.text
                glyphs[-1].end = single.end
            else:
                glyphs.append(single)
        return glyphs

    def mend_sizes(self, groups: dict[TextStyle, list[Piece]]) -> None:
        """A Type 3 font, which has no program, may draw its glyphs at any scale."""
        for style, pieces in groups.items():
            if style.font.length or style.slanted or len(pieces) < 3:
                continue
            frame = self.frames[style.turns]
            inks = [frame.place(self.ink(piece.start)) for piece in pieces[:SAMPLE]]
            height = max(bottom - top for _, top, _, bottom in inks)
            if height and not TALLEST_GLYPH[0] < height / (style.size or 1.0) < TALLEST_GLYPH[1]:
                style.size = round(height / ASCENT, 1)

    def follows(self, before: Piece, piece: Piece) -> bool:
        """Whether the piece goes on where the other ends, at whatever angle."""
        apart = math.dist(self.origin(before.end - 1), self.origin(piece.start))
        return apart < MAX_STEP * piece.string.style.size

    def _plainly_spaced(self) -> str:
        return self.text if self.text.isascii() else _SPACE.sub(" ", self.text)

    def _spans(self) -> Iterator[Span]:
        handle, strings, char_object = self.handle, self.strings, pdfium.char_object
        # A string's characters follow one another, unless PDFium has put them in reading order.
        are_in_turn = not self._has_leftwards
        end, before = -1, 0
        for length in map(len, self._plainly_spaced().split(" ")):
            start = end + 1
            end = start + length
            if not length:
                continue
            address = char_object(handle, end - 1)
            if (address == before and are_in_turn) or address == char_object(handle, start):
                if string := strings.get(address):
                    yield start, end, string
            else:
                for own, group in groupby(map(char_object, repeat(handle), range(start, end))):
                    stop = start + len(list(group))
                    if own in strings:
                        yield start, stop, strings[own]
                    start = stop
            before = address

    def _measure(self, spans: Iterable[Span]) -> list[Piece]:
        handle, text, char_cell, cell = self.handle, self.text, pdfium.char_cell, _cell
        pieces: list[Piece] = []
        style, last = None, None
        for start, end, string in spans:
            if string.style is not style:
                style = string.style
                a, b, c, d, e, f = self.frames[style.turns].matrix
                sign, near, far = a + c, -style.turns % 4, (2 - style.turns) % 4
                usual, narrow = USUAL_GLYPH * style.size, NARROW_GLYPH * style.width
                close = MIN_GAP * style.size
            char_cell(handle, start, _CELL)
            x0 = cell[near] * sign + e
            x1 = first_end = cell[far] * sign + e
            if (count := end - start) > 1:
                char_cell(handle, end - 1, _CELL)
                x1 = cell[far] * sign + e
                if x1 - x0 < count * narrow and (returns := self._returns(start, end, style)):
                    edges = pairwise([start, *returns, end])
                    pieces += self._measure((first, stop, string) for first, stop in edges)
                    continue
                if x1 - x0 > count * usual:
                    char_cell(handle, start + 1, _CELL)
                    widest = MIN_GAP if count <= 3 else MAX_LETTER_SPACING
                    if cell[near] * sign + e - first_end > widest * style.size or (
                        x1 - x0 > (count + 1) * WIDE_GLYPH * style.size
                        and self._has_gap(start, end, style)
                    ):
                        pieces += self._measure((at, at + 1, string) for at in range(start, end))
                        continue
            baseline = b * string.x + d * string.y + f
            piece = Piece(text[start:end], x0, x1, baseline, string, start, end)
            if last and baseline == last.baseline and x0 - last.x1 < close:
                self._trim_overhang(last, piece)
                piece.spaced = start == last.end + 1 and self._is_spaced(last, piece)
            pieces.append(last := piece)
        if spellings := self._spellings:
            for piece in pieces:
                indices = range(piece.start, piece.end)
                piece.text = "".join(spellings.get(index, text[index]) for index in indices)
        return pieces

    def _put_in_place(self, piece: Piece) -> None:
        glyphs = self.glyphs(piece)
        piece.x0, piece.x1 = min(one.x0 for one in glyphs), max(one.x1 for one in glyphs)
        places = self._places(piece.start, piece.end, piece.string.style)
        piece.text = as_it_stands(piece.text, places)

    def _is_spaced(self, left: Piece, right: Piece) -> bool:
        """Whether a real space parts two words. In a figure it may be only a thin one."""
        if self.is_generated(left.end) or not right.text[0].isalpha():
            return False
        space, start = self._places(left.end, right.start + 1, right.string.style)
        return (
            start - space > LEAST_SPACE and right.x0 - left.x1 > -MIN_GAP * right.string.style.size
        )

    def _returns(self, start: int, end: int, style: TextStyle) -> list[int]:
        """Where one string goes back over itself, as it does to print a text twice for bold."""
        text = self.text
        if text.endswith("...", start, end):
            return []  # a leader, which is narrow by nature
        if LEFTWARDS.search(text, start, end):
            return []
        return [
            index
            for index, (before, here) in enumerate(
                pairwise(self._places(start, end, style)), start + 1
            )
            if here < before - MIN_GAP
            or (text[index] == text[index - 1] and 0 < abs(here - before) < MAX_OVERSTRIKE)
        ]

    def _has_gap(self, start: int, end: int, style: TextStyle) -> bool:
        return any(b - a > MAX_STEP for a, b in pairwise(self._places(start, end, style)))

    def _places(self, start: int, end: int, style: TextStyle) -> list[float]:
        """Where each glyph starts along its line, in font sizes."""
        a, _, c, _, _, _ = self.frames[style.turns].matrix
        size = style.size or 1.0
        return [(a * x + c * y) / size for x, y in map(self.origin, range(start, end))]

    def _trim_overhang(self, left: Piece, right: Piece) -> None:
        """PDFium's boxes take in all the ink, which in italics can fill the space between words."""
        style, overlap = right.string.style, left.x1 - right.x0
        most = MAX_OVERHANG * style.size
        if overlap > most or (left.end == right.start and overlap < MIN_GAP * style.size):
            return
        a, _, c, _, e, _ = self.frames[style.turns].matrix
        pen, start = (a * x + c * y + e for x, y in map(self.origin, (left.end - 1, right.start)))
        end = pen + left.string.advance(left.text[-1])
        if max(pen, left.x1 - most) < end < left.x1:
            left.x1 = end
        if right.x0 < start < min(right.x0 + most, right.x1):
            right.x0 = start


def by_style(pieces: list[Piece]) -> dict[TextStyle, list[Piece]]:
    groups: dict[TextStyle, list[Piece]] = defaultdict(list)
    for style, run in groupby(pieces, attrgetter("string.style")):
        groups[style] += run
    return groups


def _text(text_page: Any) -> str:
    count = raw.FPDFText_CountChars(text_page)
    if count > limits.MAX_CHARACTERS_PER_PAGE:
        raise PageError(f"it holds more than {limits.MAX_CHARACTERS_PER_PAGE:,} characters")
    if count <= 0:
        return ""
    buffer = (c_ushort * (2 * count + 1))()
    length = raw.FPDFText_GetText(text_page, 0, count, buffer) - 1
    text = bytes(buffer)[: 2 * max(length, 0)].decode("utf-16-le", "replace")
    if len(text) != count:  # PDFium left out control characters, which may be damaged digits
        codes = map(pdfium.char_unicode, repeat(text_page), range(count))
        text = "".join(map(_character, codes))
    # PDFium ends each line with these two, and puts a mark in place of a hyphen that ends one.
    return _HYPHEN_MARKS.sub(
        lambda mark: "-" if pdfium.char_is_hyphen(text_page, mark.start()) == 1 else mark[0],
        text.replace("\r\n", "  "),
    )


def _character(code: int) -> str:
    is_half = 0xD800 <= code <= 0xDFFF  # of an emoji or the like, which no pipe could carry
    return " " if is_half else chr(code) if code <= sys.maxunicode else UNKNOWN
