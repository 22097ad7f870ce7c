"""What one path draws: lines, filled areas, or a figure."""

from __future__ import annotations

import math
from ctypes import byref, c_float, c_int
from itertools import pairwise, repeat

import pypdfium2_raw as raw
from msgspec import Struct

from crossfoot.reading import pdfium
from crossfoot.reading.graphics.colours import LEAST_CONTRAST, OPAQUE, Colour, colour_of, contrast
from crossfoot.reading.graphics.objects import Container, matrix_of, point_of
from crossfoot.reading.graphics.rules import MAX_RULE_THICKNESS, is_thin
from crossfoot.reading.page_frame import Matrix, Point, Rect, around, multiply
from crossfoot.reading.pdfium import Handle

# In points.
MAX_RULE_SLANT = 0.6  # between its two ends
MAX_CORNER = 12.0  # a box whose curves are all smaller is a rectangle with rounded corners

MAX_BOX_SIDES = 6  # producers often draw a side in two parts


class Patch(Struct, frozen=True, gc=False):
    """A line or an area in one colour. A stroked line has no thickness."""

    rect: Rect
    colour: Colour
    boxlike: bool = True
    solid: bool = False  # it paints all of `rect`, and nothing shows through


class _Outline(Struct, gc=False):
    """One subpath."""

    points: list[Point]
    curved: set[int] = set()  # the points that belong to a curve

    def sides(self) -> tuple[list[Rect], float]:
        """Its level and plumb sides, and the size of the largest other stretch."""
        straight, other = [], 0.0
        for index, ((x0, y0), (x1, y1)) in enumerate(pairwise(self.points), 1):
            wide, tall = abs(x1 - x0), abs(y1 - y0)
            if index in self.curved or (wide > MAX_RULE_SLANT and tall > MAX_RULE_SLANT):
                other = max(other, wide, tall)
            elif wide or tall:
                x, y = min(x0, x1), min(y0, y1)
                straight.append((x, y, x + wide, y + tall))
        return straight, other


def draws(handle: Handle, container: Container) -> tuple[list[Patch], bool]:
    """The patches that a path paints, and whether any of it is a figure."""
    filled, stroked = c_int(), c_int()
    pdfium.path_mode(handle, byref(filled), byref(stroked))
    matrix = multiply(matrix_of(handle), container.matrix)
    outlines = _outlines(handle, matrix)
    patches: list[Patch] = []
    is_figure = False
    if filled.value and (colour := colour_of(pdfium.fill_colour, handle))[3]:
        opaque = colour[3] == OPAQUE and not (
            container.translucent or pdfium.has_transparency(handle)
        )
        patches = _filled(outlines, colour, opaque)
        is_figure = contrast(colour) >= LEAST_CONTRAST and not all(one.boxlike for one in patches)
    if stroked.value and (colour := colour_of(pdfium.stroke_colour, handle))[3]:
        width = c_float()
        pdfium.stroke_width(handle, byref(width))
        scale = math.sqrt(abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]))
        for outline in outlines:
            lines = _stroked(outline, colour, width.value * scale)
            patches += lines or []
            is_figure |= lines is None and contrast(colour) >= LEAST_CONTRAST
    return patches, is_figure


def is_rectangle(handle: Handle) -> bool:
    """Of a closed path of five points: whether it is the upright rectangle that bounds it."""
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = map(
        point_of, map(pdfium.path_segment, repeat(handle), range(4))
    )
    a, b, c, d, _, _ = matrix_of(handle)
    has_square_corners = (ax, by, cx, dy) == (bx, cy, dx, ay) or (ay, bx, cy, dx) == (
        by,
        cx,
        dy,
        ax,
    )
    return has_square_corners and (b == c == 0 or a == d == 0)


def _outlines(handle: Handle, matrix: Matrix) -> list[_Outline]:
    a, b, c, d, e, f = matrix
    outlines: list[_Outline] = []
    for segment in map(pdfium.path_segment, repeat(handle), range(pdfium.path_size(handle))):
        x, y = point_of(segment)
        kind = pdfium.segment_type(segment)
        if kind == raw.FPDF_SEGMENT_MOVETO or not outlines:
            outlines.append(_Outline([]))
        elif kind == raw.FPDF_SEGMENT_BEZIERTO:
            outlines[-1].curved.add(len(outlines[-1].points))
        outlines[-1].points.append((a * x + c * y + e, b * x + d * y + f))
    return [outline for outline in outlines if len(outline.points) > 1]


def _filled(outlines: list[_Outline], colour: Colour, opaque: bool) -> list[Patch]:
    patches, thick = [], []
    for outline in outlines:
        if not is_thin(rect := around(outline.points)):
            thick.append((outline, rect))
        elif not outline.curved:  # else a dot or a letter
            patches.append(Patch(rect, colour))
    if len(thick) == 2 and _is_border(thick[0][1], thick[1][1]):
        return patches + (_stroked(thick[0][0], colour, 0.0) or [])
    for outline, rect in thick:
        straight, other = outline.sides()
        boxlike = len(straight) <= MAX_BOX_SIDES and _is_box(straight, other, rect)
        # Where there are several outlines, one may be a hole in another.
        solid = opaque and boxlike and not other and len(thick) == 1
        patches.append(Patch(rect, colour, boxlike, solid))
    return patches


def _stroked(outline: _Outline, colour: Colour, width: float) -> list[Patch] | None:
    """None where the outline is a figure."""
    straight, other = outline.sides()
    rect = around(outline.points)
    if other and not _is_box(straight, other, rect):
        if width <= 2 * MAX_RULE_THICKNESS:
            return None
        x0, y0, x1, y1 = rect  # a marker pen's stroke, which may hide text
        return [Patch((x0 - width, y0 - width, x1 + width, y1 + width), colour, boxlike=False)]
    if width > 2 * MAX_RULE_THICKNESS and len(outline.points) == 2:  # a bar, as a wide line
        x0, y0, x1, y1 = rect
        dx, dy = (0.0, width / 2) if x1 - x0 > y1 - y0 else (width / 2, 0.0)
        return [Patch((x0 - dx, y0 - dy, x1 + dx, y1 + dy), colour)]
    return [Patch(side, colour) for side in straight]


def _is_box(straight: list[Rect], other: float, rect: Rect) -> bool:
    """Whether straight sides make up the outline, but for small corners."""
    return other < MAX_CORNER and max(map(_length, straight), default=0.0) > _length(rect) / 2


def _length(rect: Rect) -> float:
    return max(rect[2] - rect[0], rect[3] - rect[1])


def _is_border(one: Rect, other: Rect) -> bool:
    """Whether the two are the outer and inner edge of a frame."""
    return all(abs(a - b) <= MAX_RULE_THICKNESS for a, b in zip(one, other, strict=True))
