"""Paths and pictures, as rules, shades and figures."""

from __future__ import annotations

import math
from collections.abc import Iterable
from ctypes import byref, c_float, c_int, create_string_buffer
from itertools import pairwise, repeat

import pypdfium2_raw as raw
from msgspec import Struct

from crossfoot.model import Page, Rule
from crossfoot.reading import pdfium
from crossfoot.reading.colours import LEAST_CONTRAST, OPAQUE, Colour, colour_of, contrast
from crossfoot.reading.frame import Frame, Matrix, Rect, area, intersect, multiply
from crossfoot.reading.objects import Container, Objects, bounds_of, matrix_of, point_of
from crossfoot.reading.pdfium import Handle

# In points.
MAX_RULE_THICKNESS = 3.0
MAX_RULE_SLANT = 0.6  # between its two ends
MIN_RULE_LENGTH = 3.0
SAME_LINE = 0.6  # pieces this near sideways are one rule...
MAX_RULE_BREAK = 1.6  # ...across a break no longer than this
MAX_CORNER = 12.0  # a box whose curves are all smaller is a rectangle with rounded corners

MAX_KNOWN_PATHS = 20_000

Point = tuple[float, float]
Line = tuple[float, float, float]  # a Rule's fields, in the PDF's coordinates


class Fill(Struct, frozen=True, gc=False):
    """Something painted over an area, which may hide text or be its background."""

    order: int
    rect: Rect
    colour: Colour | None  # None for a picture or a gradient
    solid: bool  # it paints all of `rect`, and nothing shows through


class _Shape(Struct, gc=False):
    """What one path draws."""

    level: list[Line] = []
    plumb: list[Line] = []
    areas: list[tuple[Rect, bool]] = []  # filled, and whether as a rectangle
    figure: Rect | None = None
    colour: Colour = (0, 0, 0, 0)  # of the areas
    opaque: bool = False
    white_lines: bool = False
    plain: bool = False  # lines that show on any ground, and nothing else


_state = create_string_buffer(40)
_LEFT, _BOTTOM, _RIGHT, _TOP, _FILLED, _STROKED, *_COLOURS = (
    byref(_state, offset) for offset in range(0, len(_state), 4)
)
# Each page of a report draws much the same lines as the last.
_known: dict[tuple[bytes, int], _Shape] = {}


class Drawings:
    """In the PDF's coordinates, until `put_on` is told which way up the page stands."""

    def __init__(self, objects: Objects) -> None:
        self.fills: list[Fill] = []  # in drawing order
        self.pictures: list[Fill] = []
        self._level: list[Line] = []
        self._plumb: list[Line] = []
        self._shades: list[Rect] = []
        self._figures: list[Rect] = []
        self._add_paths(objects)
        for drawn in (objects.images, objects.gradients):
            for order, handle, container in drawn:
                rect = intersect(bounds_of(handle, container), objects.clip(handle, container))
                self._add_picture(Fill(order, rect, None, False), drawn is objects.images)
        self.fills.sort(key=lambda fill: fill.order)

    def put_on(self, page: Page, frame: Frame) -> None:
        a, b, c, d, e, f = frame.matrix
        if frame.pose.turns % 2:
            page.across = _placed(self._plumb, b, f, c, e)
            page.down = _placed(self._level, c, e, b, f)
        else:
            page.across = _placed(self._level, d, f, a, e)
            page.down = _placed(self._plumb, a, e, d, f)
        page.shades = [frame.box(rect) for rect in self._shades]
        page.figures = [frame.box(rect) for rect in self._figures]

    def _add_paths(self, objects: Objects) -> None:
        bounds, mode, size = pdfium.object_bounds, pdfium.path_mode, pdfium.path_size
        stroke = pdfium.stroke_colour
        clip_of, clip_paths = pdfium.object_clip, pdfium.clip_paths
        stroke_colour = _COLOURS
        filled = c_int.from_buffer(_state, 16)
        if len(_known) > MAX_KNOWN_PATHS:
            _known.clear()
        for order, handle, container in objects.paths:
            bounds(handle, _LEFT, _BOTTOM, _RIGHT, _TOP)
            mode(handle, _FILLED, _STROKED)
            stroke(handle, *stroke_colour)
            segments = size(handle)
            if segments == 2 and not filled.value and container is objects.page:
                shape = _known.get(key := (_state.raw, segments))
                if shape is None:
                    shape = _known[key] = _shape(handle, container)
            else:
                shape = _shape(handle, container)
            if shape.plain and container is objects.page and clip_paths(clip_of(handle)) < 1:
                self._level += shape.level
                self._plumb += shape.plumb
            else:
                self._add_shape(order, shape, objects.clip(handle, container))

    def _add_shape(self, order: int, shape: _Shape, clip: Rect) -> None:
        left, bottom, right, top = clip
        level = _clipped(shape.level, bottom, top, left, right)
        plumb = _clipped(shape.plumb, left, right, bottom, top)
        if shape.white_lines:
            level = [line for line in level if self._shaded((line[1] + line[2]) / 2, line[0])]
            plumb = [line for line in plumb if self._shaded(line[0], (line[1] + line[2]) / 2)]
        self._level += level
        self._plumb += plumb
        if shape.figure and area(figure := intersect(shape.figure, clip)):
            self._figures.append(figure)
        for whole, rectangular in shape.areas:
            if not area(rect := intersect(whole, clip)):
                continue
            self.fills.append(Fill(order, rect, shape.colour, shape.opaque and rectangular))
            if rectangular and contrast(shape.colour) >= LEAST_CONTRAST / 2:
                if not self._add_if_thin(rect):
                    self._shades.append(rect)

    def _add_picture(self, fill: Fill, is_image: bool) -> None:
        if area(fill.rect) and not self._add_if_thin(fill.rect):
            self.fills.append(fill)
            (self._figures if is_image else self._shades).append(fill.rect)
            if is_image:
                self.pictures.append(fill)

    def _add_if_thin(self, rect: Rect) -> bool:
        return _as_line(rect, self._level, self._plumb)

    def _shaded(self, x: float, y: float) -> bool:
        near = MAX_RULE_THICKNESS
        return any(
            x0 - near < x < x1 + near and y0 - near < y < y1 + near
            for x0, y0, x1, y1 in self._shades[-RECENT_SHADES:]
        )


RECENT_SHADES = 500  # bounds the search on a page with very many


def _shape(handle: Handle, container: Container) -> _Shape:
    filled, stroked = c_int(), c_int()
    pdfium.path_mode(handle, byref(filled), byref(stroked))
    matrix = multiply(matrix_of(handle), container.matrix)
    outlines = _outlines(handle, matrix)
    shape = _Shape()
    is_figure = False
    ink = None
    if filled.value and (colour := colour_of(pdfium.fill_colour, handle))[3]:
        ink = shape.colour = colour
        shape.opaque = colour[3] == OPAQUE and not (
            container.translucent or pdfium.has_transparency(handle)
        )
        is_figure = _fill(shape, outlines) and contrast(colour) >= LEAST_CONTRAST
    if stroked.value and (colour := colour_of(pdfium.stroke_colour, handle))[3]:
        width = c_float()
        pdfium.stroke_width(handle, byref(width))
        scale = math.sqrt(abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]))
        if contrast(colour) >= LEAST_CONTRAST or not shape.areas:
            ink = colour
            is_figure |= _stroke(shape, outlines, width.value * scale, colour)
    if is_figure:
        shape.figure = bounds_of(handle, container)
    shape.white_lines = ink is not None and contrast(ink) < LEAST_CONTRAST
    shape.plain = not (shape.areas or shape.figure or shape.white_lines)
    return shape


class _Outline(Struct, gc=False):
    """One subpath."""

    points: list[Point]
    curved: set[int] = set()  # the points that belong to a curve

    @property
    def rect(self) -> Rect:
        xs, ys = zip(*self.points, strict=True)
        return (min(xs), min(ys), max(xs), max(ys))

    def sides(self) -> tuple[list[Line], list[Line], float]:
        """Its level sides, its plumb sides, and the size of the largest other stretch."""
        level, plumb, other = [], [], 0.0
        for index, ((x0, y0), (x1, y1)) in enumerate(pairwise(self.points), 1):
            wide, tall = abs(x1 - x0), abs(y1 - y0)
            if index in self.curved or min(wide, tall) > MAX_RULE_SLANT:
                other = max(other, wide, tall)
            elif wide > tall:
                level.append(((y0 + y1) / 2, min(x0, x1), max(x0, x1)))
            elif tall:
                plumb.append(((x0 + x1) / 2, min(y0, y1), max(y0, y1)))
        return level, plumb, other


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


def _fill(shape: _Shape, outlines: list[_Outline]) -> bool:
    """Add what the filled outlines draw, and say whether any of it is a figure."""
    is_figure = False
    thick = [one for one in outlines if not _as_line(one.rect, shape.level, shape.plumb)]
    if len(thick) == 2 and _is_border(thick[0].rect, thick[1].rect):
        return _stroke(shape, thick[:1], 0.0, shape.colour)
    for outline in thick:
        rect = outline.rect
        level, plumb, other = outline.sides()
        boxlike = len(level) <= 3 and len(plumb) <= 3 and _is_box(level, plumb, other, rect)
        # Where there are several outlines, one may be a hole in another.
        if not boxlike or other or len(thick) > 1:
            shape.opaque = False
        shape.areas.append((rect, boxlike))
        is_figure |= not boxlike
    return is_figure


def _stroke(shape: _Shape, outlines: list[_Outline], width: float, colour: Colour) -> bool:
    """Add what the stroked outlines draw, and say whether any of it is a figure."""
    is_figure = False
    for outline in outlines:
        level, plumb, other = outline.sides()
        if other and not _is_box(level, plumb, other, outline.rect):
            is_figure = True
        elif width > 2 * MAX_RULE_THICKNESS and len(outline.points) == 2:  # a bar, as a wide line
            x0, y0, x1, y1 = outline.rect
            dx, dy = (0.0, width / 2) if level else (width / 2, 0.0)
            shape.areas.append(((x0 - dx, y0 - dy, x1 + dx, y1 + dy), True))
            shape.colour, shape.opaque = colour, False
        else:
            shape.level += level
            shape.plumb += plumb
    return is_figure


def _is_box(level: list[Line], plumb: list[Line], other: float, rect: Rect) -> bool:
    """Whether straight sides make up the outline, but for small corners."""
    longest = max((end - start for _, start, end in level + plumb), default=0.0)
    return other < MAX_CORNER and longest > max(rect[2] - rect[0], rect[3] - rect[1]) / 2


def _is_border(one: Rect, other: Rect) -> bool:
    """Whether the two are the outer and inner edge of a frame."""
    return all(abs(a - b) <= MAX_RULE_THICKNESS for a, b in zip(one, other, strict=True))


def _as_line(rect: Rect, level: list[Line], plumb: list[Line]) -> bool:
    """Add a rectangle to the lines if it is thin enough."""
    x0, y0, x1, y1 = rect
    wide, tall = x1 - x0, y1 - y0
    if min(wide, tall) > MAX_RULE_THICKNESS:
        return False
    if wide >= tall:
        level.append(((y0 + y1) / 2, x0, x1))
    else:
        plumb.append(((x0 + x1) / 2, y0, y1))
    return True


def _clipped(lines: list[Line], low: float, high: float, first: float, last: float) -> list[Line]:
    return [
        (at, max(start, first), min(end, last))
        for at, start, end in lines
        if low - SAME_LINE <= at <= high + SAME_LINE and start < last and end > first
    ]


def _placed(
    lines: list[Line], at_sign: float, at_shift: float, sign: float, shift: float
) -> list[Rule]:
    rules = [
        Rule(at * at_sign + at_shift, *sorted((start * sign + shift, end * sign + shift)))
        for at, start, end in join_lines(lines)
    ]
    return rules if at_sign > 0 else rules[::-1]


def join_lines(lines: Iterable[Line]) -> list[Line]:
    """Join the pieces that continue or repeat one another."""
    tracks: list[list[Line]] = []
    track_at = -math.inf
    for line in sorted(set(lines)):
        if line[0] - track_at > SAME_LINE:
            track_at = line[0]
            tracks.append([])
        tracks[-1].append(line)
    joined = []
    for track in tracks:
        track.sort(key=lambda line: line[1])
        at, first, last = track[0]
        for next_at, start, end in track:
            if start > last + MAX_RULE_BREAK:
                joined.append((at, first, last))
                at, first, last = next_at, start, end
            elif end > last:
                last = end
        joined.append((at, first, last))
    return [line for line in joined if line[2] - line[1] >= MIN_RULE_LENGTH]
