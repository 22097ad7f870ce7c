"""The outlines of a font's glyphs."""

from __future__ import annotations

import math
from ctypes import c_float, cast
from itertools import pairwise

import pypdfium2_raw as raw

from crossfoot.reading import pdfium
from crossfoot.reading.page_frame import Point
from crossfoot.reading.text.strings import String


def has_hole(string: String, character: str) -> bool:
    """Whether the glyph that the string's font gives for a character has a hole, as a 6 has."""
    font = cast(pdfium.text_font(string.handle), raw.FPDF_FONT)
    path = raw.FPDFFont_GetGlyphPath(font, ord(character), 1.0)
    contours: list[list[Point]] = []
    x, y = c_float(), c_float()
    for index in range(raw.FPDFGlyphPath_CountGlyphSegments(path)):
        segment = raw.FPDFGlyphPath_GetGlyphPathSegment(path, index)
        if raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_MOVETO or not contours:
            contours.append([])
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        contours[-1].append((x.value, y.value))
    # A hole runs the other way round, unlike a stroke that overlaps another.
    return len({math.copysign(1, area) for area in map(_signed_area, contours) if area}) > 1


def _signed_area(points: list[Point]) -> float:
    return sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in pairwise([*points, points[0]])) / 2
