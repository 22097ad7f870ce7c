"""The strings that a page draws: where each starts, and in what font, size and colour."""

from __future__ import annotations

import math
import re
from collections import deque
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from ctypes import byref, c_float, c_size_t, c_ulong, cast, create_string_buffer
from struct import Struct as Layout

import pypdfium2_raw as raw
from msgspec import Struct

from crossfoot.reading import pdfium
from crossfoot.reading.graphics.colours import OPAQUE, Colour, colour_of, is_red
from crossfoot.reading.graphics.objects import Container, Objects, bounds_of, matrix_of
from crossfoot.reading.page_frame import IDENTITY, Matrix, Rect, multiply
from crossfoot.reading.pdfium import Handle

MAX_TILT = 6.0  # degrees; text further from a quarter turn is slanted
BOLD_WEIGHT = 600
MAX_OVERSTRIKE = 0.15  # font sizes between a text and the copy that makes it bold
COPY_REACH = 5  # strings, as far as PDFium looks back for a copy

_BOLD_NAME = re.compile(r"bold|black|heavy|demi|[-,]bd|cmbx", re.IGNORECASE)
_PLAIN_NAME = re.compile(r"regular|roman|light|book|medium|arial|helvetica|times|courier", re.I)
_FORCE_BOLD = 1 << 18  # ISO 32000, 9.8.2
_LAYER_MARK = "OC\0".encode("utf-16-le")
_UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_OUTLINED = (raw.FPDF_TEXTRENDERMODE_STROKE, raw.FPDF_TEXTRENDERMODE_STROKE_CLIP)
_THICKENED = (raw.FPDF_TEXTRENDERMODE_FILL_STROKE, raw.FPDF_TEXTRENDERMODE_FILL_STROKE_CLIP)


class Font(Struct, frozen=True, gc=False):
    name: str
    length: int  # of its program, which tells apart two subsets of one name
    bold: bool


class TextStyle(Struct, gc=False, eq=False):
    font: Font
    size: float  # as it appears on the page
    turns: int  # clockwise quarter turns that stand it upright...
    tilt: float  # ...and the degrees that are left over
    colour: Colour  # wholly transparent where the text is not painted
    bold: bool
    translucent: bool
    width: float  # of the em, which differs from the size where text is squeezed
    red: bool

    @property
    def slanted(self) -> bool:
        return abs(self.tilt) > MAX_TILT

    @property
    def painted(self) -> bool:
        return self.colour[3] > 0


class String(Struct, gc=False, eq=False):
    order: int
    handle: Handle
    style: TextStyle
    x: float
    y: float
    clip: Rect
    layered: bool  # it belongs to a layer, which may be switched off
    copies: tuple[String, ...] = ()  # the same text, drawn again in all but the same place
    tag_row: int = -1
    tag_cell: int = -1

    @property
    def bold(self) -> bool:
        return self.style.bold or any((copy.x, copy.y) != (self.x, self.y) for copy in self.copies)

    def advance(self, character: str) -> float:
        """How far the character moves the pen; 0 if the font does not say."""
        width, font = c_float(), cast(pdfium.text_font(self.handle), raw.FPDF_FONT)
        raw.FPDFFont_GetGlyphWidth(font, ord(character), self.style.width, width)
        return width.value


_state = create_string_buffer(44)  # colour, size and matrix: all but the last 8 bytes are style
_RED, _GREEN, _BLUE, _OPACITY, _SIZE, _MATRIX = (byref(_state, at) for at in range(0, 24, 4))
_unpack_state = Layout("36s2f").unpack_from
_unpack_size = Layout("16xf").unpack_from


class Strings:
    def __init__(self, objects: Objects) -> None:
        self._fonts: dict[int, Font] = {}
        self.by_address: dict[int | None, String] = {}  # in drawing order
        styles: dict[tuple[bytes, int, int, int], TextStyle] = {}
        colour, size, matrix = pdfium.fill_colour, pdfium.text_size, pdfium.object_matrix
        font_of, mode_of, mark_count = pdfium.text_font, pdfium.text_mode, pdfium.mark_count
        page, strings = objects.page, self.by_address
        for order, handle, container in objects.texts:
            colour(handle, _RED, _GREEN, _BLUE, _OPACITY)
            size(handle, _SIZE)
            matrix(handle, _MATRIX)
            look, x, y = _unpack_state(_state)
            key = (look, font_of(handle), mode_of(handle), id(container))
            style = styles.get(key)
            if style is None:
                style = styles[key] = self._style(handle, container)
            if container is not page:
                a, b, c, d, e, f = container.matrix
                x, y = a * x + c * y + e, b * x + d * y + f
            clip = container.clip_of(handle)
            layered = (marks := mark_count(handle)) > 0 and _in_layer(handle, marks)
            strings[handle.value] = String(order, handle, style, x, y, clip, layered)
        self.styles = list(styles.values())

    def find_copies(self, with_text: set[String]) -> None:
        """PDFium gives no text for a string that repeats one just before it, in the same place."""
        if len(with_text) == len(self.by_address):
            return
        recent: deque[String] = deque(maxlen=COPY_REACH)
        for string in self.by_address.values():
            if string in with_text:
                recent.append(string)
                string.copies = ()
                continue
            near = MAX_OVERSTRIKE * string.style.size
            for first in recent:
                apart = max(abs(first.x - string.x), abs(first.y - string.y))
                if apart < near and math.dist(_extent(first), _extent(string)) < near:
                    first.copies += (string,)

    def _style(self, handle: Handle, container: Container) -> TextStyle:
        address = pdfium.text_font(handle)
        if address not in self._fonts:
            self._fonts[address] = _font(address)
        font = self._fonts[address]
        (nominal,) = _unpack_size(_state)
        size, width, angle = _em(nominal, multiply(matrix_of(handle), container.matrix))
        turns = round(angle / 90)
        mode = pdfium.text_mode(handle)
        colour = colour_of(
            pdfium.stroke_colour if mode in _OUTLINED else pdfium.fill_colour, handle
        )
        if mode in _UNPAINTED:
            colour = (0, 0, 0, 0)
        bold = font.bold or mode in _THICKENED
        translucent = container.translucent or colour[3] < OPAQUE
        return TextStyle(
            font,
            size,
            turns % 4,
            angle - 90 * turns,
            colour,
            bold,
            translucent,
            width,
            is_red(colour),
        )


@contextmanager
def undrawn(strings: Collection[String]) -> Iterator[None]:
    """Leave the strings out of the pictures of their page, for a while."""
    for string in strings:
        pdfium.set_active(string.handle, 0)
    yield
    for string in strings:
        pdfium.set_active(string.handle, 1)


def _extent(string: String) -> tuple[float, float]:
    x0, y0, x1, y1 = bounds_of(string.handle, Container(IDENTITY, string.clip))
    return (x1 - x0, y1 - y0)


def _in_layer(handle: Handle, marks: int) -> bool:
    """Whether the object is optional content (ISO 32000, 8.11.3.2)."""
    if marks == 1 and pdfium.content_id(handle) >= 0:
        return False
    name, length = create_string_buffer(len(_LAYER_MARK)), c_ulong()
    for index in range(marks):
        pdfium.mark_name(pdfium.object_mark(handle, index), name, len(name), byref(length))
        if name.raw == _LAYER_MARK:
            return True
    return False


def _em(nominal: float, matrix: Matrix) -> tuple[float, float, float]:
    """The em square's height at right angles to the baseline, its width, and its angle."""
    a, b, c, d = (nominal * entry for entry in matrix[:4])
    width = math.hypot(a, b)
    if not 0 < width < math.inf:
        return 0.0, 0.0, 0.0
    return round(abs(a * d - b * c) / width, 3), width, math.degrees(math.atan2(b, a))


def _font(address: int) -> Font:
    font = cast(address, raw.FPDF_FONT)
    buffer = create_string_buffer(256)
    raw.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
    name = buffer.value.decode("latin-1")
    # PDFium works the weight out from the stem width, which many producers make up.
    bold = bool(_BOLD_NAME.search(name)) or (
        not _PLAIN_NAME.search(name)
        and (
            raw.FPDFFont_GetWeight(font) >= BOLD_WEIGHT
            or max(raw.FPDFFont_GetFlags(font), 0) & _FORCE_BOLD > 0
        )
    )
    length = c_size_t()
    raw.FPDFFont_GetFontData(font, None, 0, length)
    return Font(name, length.value, bold)
