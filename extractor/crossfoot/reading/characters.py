"""A page's characters, cut into pieces: stretches of one string with no space or gap in them."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Iterator
from ctypes import byref, c_double, c_float, c_ushort
from itertools import groupby, repeat
from typing import Any

import pypdfium2_raw as raw
from msgspec import Struct

from crossfoot.reading import limits, pdfium
from crossfoot.reading.frame import Frame, Rect
from crossfoot.reading.pdfium import PageError
from crossfoot.reading.strings import String, Strings

# In font sizes. PDFium marks the gaps in a string unless all its glyphs are spread alike.
WIDEST_PLAIN_GLYPH = 0.8

UNKNOWN = "\ufffd"
# Not \S: Python takes some control characters for white space, and here they are damaged glyphs.
_SPACES = " \t\r\n\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000"
_TOKEN = re.compile(f"[^{_SPACES}]+")
_HYPHEN_MARKS = re.compile("[\x02\ufffe]")

_cell = (c_float * 4)()  # left, top, right, bottom
_CELL = byref(_cell)
_doubles = (c_double * 4)()
_DOUBLES = [byref(_doubles, 8 * index) for index in range(4)]


class Piece(Struct, gc=False):
    """Measured in the frame in which its string stands upright."""

    text: str
    x0: float
    x1: float
    baseline: float
    string: String
    index: int  # of its first character


class Characters:
    def __init__(self, text_page: Any, strings: Strings) -> None:
        self.handle = text_page
        self.strings = strings.by_address
        self.text = _text(text_page)  # one character for each of PDFium's

    def string_at(self, index: int) -> String | None:
        return self.strings.get(pdfium.char_object(self.handle, index))

    def ink(self, index: int) -> Rect:
        pdfium.char_ink(self.handle, index, *_DOUBLES)
        left, right, bottom, top = _doubles
        return (left, bottom, right, top)

    def origin(self, index: int) -> tuple[float, float]:
        pdfium.char_origin(self.handle, index, _DOUBLES[0], _DOUBLES[1])
        return (_doubles[0], _doubles[1])

    def pieces(self, frames: list[Frame]) -> list[Piece]:
        """All of the text. `frames` holds the page after none to three quarter turns."""
        return self._measure(self._spans(), frames)

    def glyphs(self, piece: Piece, frames: list[Frame]) -> list[Piece]:
        """A piece for each glyph; a ligature's letters stay together."""
        string = piece.string
        indices = range(piece.index, piece.index + len(piece.text))
        singles = self._measure(((index, index + 1, string) for index in indices), frames)
        glyphs = singles[:1]
        for single in singles[1:]:
            if (single.x0, single.x1) == (glyphs[-1].x0, glyphs[-1].x1):
                glyphs[-1].text += single.text
            else:
                glyphs.append(single)
        return glyphs

    def _spans(self) -> Iterator[tuple[int, int, String]]:
        handle, strings, char_object = self.handle, self.strings, pdfium.char_object
        for token in _TOKEN.finditer(self.text):
            start, end = token.span()
            address = char_object(handle, start)
            if address == char_object(handle, end - 1):
                if address in strings:
                    yield start, end, strings[address]
                continue
            for address, group in groupby(map(char_object, repeat(handle), range(start, end))):
                end = start + len(list(group))
                if address in strings:
                    yield start, end, strings[address]
                start = end

    def _measure(self, spans: Iterable[tuple[int, int, String]], frames: list[Frame]) -> list[Piece]:
        handle, text, char_cell, cell = self.handle, self.text, pdfium.char_cell, _cell
        pieces = []
        turns = -1
        for start, end, string in spans:
            if string.style.turns != turns:
                turns = string.style.turns
                a, b, c, d, e, f = frames[turns].matrix
                sign, near, far = a + c, -turns % 4, (2 - turns) % 4
            char_cell(handle, start, _CELL)
            x0 = cell[near] * sign + e
            char_cell(handle, end - 1, _CELL)
            baseline = b * string.x + d * string.y + f
            pieces.append(Piece(text[start:end], x0, cell[far] * sign + e, baseline, string, start))
        return pieces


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
        text = "".join(chr(code) if code <= sys.maxunicode else UNKNOWN for code in codes)
    # PDFium puts a mark in place of a hyphen that ends a line.
    return _HYPHEN_MARKS.sub(
        lambda mark: "-" if pdfium.char_is_hyphen(text_page, mark.start()) == 1 else mark[0], text
    )
