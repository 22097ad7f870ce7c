"""The strings that a page draws: where each starts, and in what font, size and colour."""

from __future__ import annotations

import math
import re
from ctypes import byref, cast, create_string_buffer
from struct import Struct as Layout

import pypdfium2_raw as raw
from msgspec import Struct

from crossfoot.reading import pdfium
from crossfoot.reading.colours import Colour, colour_of
from crossfoot.reading.frame import Matrix, Rect, multiply
from crossfoot.reading.objects import Container, Objects, matrix_of
from crossfoot.reading.pdfium import Handle

MAX_TILT = 6.0  # degrees; text further from a quarter turn is slanted
BOLD_WEIGHT = 600

_BOLD_NAME = re.compile(r"bold|black|heavy|demi|[-,]bd|cmbx", re.IGNORECASE)
_PLAIN_NAME = re.compile(r"regular|roman|light|book|medium|arial|helvetica|times|courier", re.I)
_FORCE_BOLD = 1 << 18  # ISO 32000, 9.8.2
_UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_OUTLINED = (raw.FPDF_TEXTRENDERMODE_STROKE, raw.FPDF_TEXTRENDERMODE_STROKE_CLIP)
_THICKENED = (raw.FPDF_TEXTRENDERMODE_FILL_STROKE, raw.FPDF_TEXTRENDERMODE_FILL_STROKE_CLIP)


class Font(Struct, frozen=True, gc=False):
    address: int
    name: str
    bold: bool
    embedded: bool


class Style(Struct, gc=False, eq=False):
    font: Font
    size: float  # as it appears on the page
    turns: int  # clockwise quarter turns that stand it upright...
    tilt: float  # ...and the degrees that are left over
    colour: Colour  # wholly transparent where the text is not painted
    bold: bool

    @property
    def slanted(self) -> bool:
        return abs(self.tilt) > MAX_TILT


class String(Struct, gc=False):
    order: int
    handle: Handle
    container: Container
    style: Style
    x: float
    y: float
    clip: Rect


_state = create_string_buffer(44)  # colour, size and matrix: all but the last 8 bytes are style
_RED, _GREEN, _BLUE, _OPACITY, _SIZE, _MATRIX = (byref(_state, at) for at in range(0, 24, 4))
_unpack_state = Layout("36s2f").unpack_from
_unpack_size = Layout("16xf").unpack_from


class Strings:
    def __init__(self, objects: Objects) -> None:
        self.fonts: dict[int, Font] = {}
        self.by_address: dict[int | None, String] = {}  # in drawing order
        styles: dict[tuple[bytes, int, int, int], Style] = {}
        colour, size, matrix = pdfium.fill_colour, pdfium.text_size, pdfium.object_matrix
        font_of, mode_of = pdfium.text_font, pdfium.text_mode
        clip_of, clip_paths = pdfium.object_clip, pdfium.clip_paths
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
            clipped = clip_paths(clip_of(handle)) > 0
            clip = objects.clip(handle, container) if clipped else container.clip
            strings[handle.value] = String(order, handle, container, style, x, y, clip)
        self.styles = list(styles.values())

    def _style(self, handle: Handle, container: Container) -> Style:
        address = pdfium.text_font(handle)
        if address not in self.fonts:
            self.fonts[address] = _font(address)
        font = self.fonts[address]
        (nominal,) = _unpack_size(_state)
        size, angle = _size_and_angle(nominal, multiply(matrix_of(handle), container.matrix))
        turns = round(angle / 90)
        mode = pdfium.text_mode(handle)
        colour = colour_of(pdfium.stroke_colour if mode in _OUTLINED else pdfium.fill_colour, handle)
        if mode in _UNPAINTED:
            colour = (0, 0, 0, 0)
        bold = font.bold or mode in _THICKENED
        return Style(font, size, turns % 4, angle - 90 * turns, colour, bold)


def _size_and_angle(nominal: float, matrix: Matrix) -> tuple[float, float]:
    """The height of the em square at right angles to the baseline, and the baseline's angle."""
    a, b, c, d = (nominal * entry for entry in matrix[:4])
    width = math.hypot(a, b)
    if not 0 < width < math.inf:
        return 0.0, 0.0
    return round(abs(a * d - b * c) / width, 3), math.degrees(math.atan2(b, a))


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
    return Font(address, name, bold, raw.FPDFFont_GetIsEmbedded(font) == 1)
