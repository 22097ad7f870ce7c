"""Paths and pictures, as rules, shades and figures."""

from __future__ import annotations

import sys
from ctypes import byref, create_string_buffer
from operator import attrgetter
from struct import Struct as Layout

from msgspec import Struct

from crossfoot.model import Box, Page
from crossfoot.reading import pdfium
from crossfoot.reading.graphics.colours import LEAST_CONTRAST, OPAQUE, PATTERNED, Colour, contrast
from crossfoot.reading.graphics.objects import Drawn, Objects, bounds_of
from crossfoot.reading.graphics.paths import Patch, draws, is_rectangle
from crossfoot.reading.graphics.rules import MAX_RULE_THICKNESS, SAME_LINE, RulePieces, is_thin
from crossfoot.reading.graphics.shades import Shades
from crossfoot.reading.page_frame import PageFrame, Rect, area, contains, intersect, transform

ON_TOP = sys.maxsize  # the place of an annotation in the drawing order
DARK = 160  # a line with no channel above this is taken to show on any ground

_state = create_string_buffer(36)
_LEFT, _BOTTOM, _RIGHT, _TOP, _RED, _GREEN, _BLUE, _OPACITY, _STROKED = (
    byref(_state, offset) for offset in range(0, len(_state), 4)
)
_unpack_state = Layout("4f4I").unpack_from


class Fill(Struct, frozen=True, gc=False):
    """Something painted over an area, which may hide text or be its background."""

    order: int
    rect: Rect
    colour: Colour | None  # None for a picture or a gradient
    solid: bool  # it paints all of `rect`, and nothing shows through


class Drawings:
    """In the PDF's coordinates, until `put_on` is told which way up the page stands."""

    def __init__(self, objects: Objects, highlights: list[Rect]) -> None:
        self.fills: list[Fill] = []  # in drawing order
        self.pictures: list[Rect] = []
        self.curved_fills = 0  # a great many of them are text turned into outlines
        self._lines = RulePieces()
        self._thin: list[Patch] = []  # lines, if they show against the shades
        self._shades = Shades(objects.page.clip)
        self._figures: list[Rect] = []
        self._add_paths(objects)
        for drawn in objects.images:
            if rect := self._add_picture(drawn):
                self.pictures.append(rect)
        for drawn in objects.gradients:
            if rect := self._add_picture(drawn):
                self._shades.add(rect, PATTERNED)
        self.fills.sort(key=attrgetter("order"))
        self.fills += [Fill(ON_TOP, rect, None, False) for rect in highlights]
        for patch in self._thin:
            if self._shades.shows_line(patch.rect, patch.colour):
                self._lines.add(patch.rect)

    def put_on(self, page: Page, frame: PageFrame) -> None:
        across, down = self._lines.rules(frame)
        page.across += across
        page.down += down
        page.shades += [Box(*frame.place(rect)) for rect in self._shades.rects()]
        page.figures = [Box(*rect) for rect in self.artwork(frame)]

    def artwork(self, frame: PageFrame) -> list[Rect]:
        """The pictures and curved shapes, on the upright page."""
        return list(map(frame.place, self._figures + self.pictures))

    def forget_pictures(self, part: Rect, frame: PageFrame) -> None:
        """Those in a part of the upright page, which has been read as print and is no figure."""
        self.pictures = [one for one in self.pictures if not contains(part, frame.place(one))]

    def _add_paths(self, objects: Objects) -> None:
        """Most paths are one thin line, and their bounds say all there is to know of them."""
        bounds, size = pdfium.object_bounds, pdfium.path_size
        stroke_colour, fill_colour = pdfium.stroke_colour, pdfium.fill_colour
        page, level, plumb = objects.page, self._lines.level, self._lines.plumb
        for drawn in objects.paths:
            order, handle, container = drawn
            segments = size(handle)
            if segments == 2:
                has_colour = stroke_colour(handle, _RED, _GREEN, _BLUE, _OPACITY)
            else:
                is_plain_fill = segments == 5 and not _is_stroked(handle)
                has_colour = is_plain_fill and fill_colour(handle, _RED, _GREEN, _BLUE, _OPACITY)
            if not has_colour:
                self._add_path(drawn)
                continue
            bounds(handle, _LEFT, _BOTTOM, _RIGHT, _TOP)
            x0, y0, x1, y1, red, green, blue, opacity = _unpack_state(_state)
            if container is not page:
                x0, y0, x1, y1 = transform((x0, y0, x1, y1), container.matrix)
            is_level = x1 - x0 >= y1 - y0
            thickness = y1 - y0 if is_level else x1 - x0
            clip = container.clip_of(handle)
            if thickness > MAX_RULE_THICKNESS:
                if segments == 5 and opacity == OPAQUE and is_rectangle(handle):
                    solid = not (container.translucent or pdfium.has_transparency(handle))
                    colour = (red, green, blue, opacity)
                    self._add_patch(order, Patch((x0, y0, x1, y1), colour, solid=solid), clip)
                else:
                    self._add_path(drawn)
                continue
            if segments == 2:  # the bounds of a stroke reach as far past its ends as its sides
                half = thickness / 2
                x0, y0, x1, y1 = x0 + half, y0 + half, x1 - half, y1 - half
            if (
                red > DARK or green > DARK or blue > DARK or opacity < OPAQUE
                or not (clip[0] <= x0 and clip[1] <= y0 and x1 <= clip[2] and y1 <= clip[3])
            ):  # fmt: skip
                self._add_thin((x0, y0, x1, y1), (red, green, blue, opacity), clip)
            elif is_level:
                level.append(((y0 + y1) / 2, x0, x1))
            else:
                plumb.append(((x0 + x1) / 2, y0, y1))

    def _add_path(self, drawn: Drawn) -> None:
        order, handle, container = drawn
        clip = container.clip_of(handle)
        patches, is_figure = draws(handle, container)
        if is_figure and area(figure := intersect(bounds_of(handle, container), clip)):
            self._figures.append(figure)
        for patch in patches:
            self._add_patch(order, patch, clip)

    def _add_patch(self, order: int, patch: Patch, clip: Rect) -> None:
        if is_thin(rect := intersect(patch.rect, clip)):
            if patch.boxlike:
                self._add_thin(patch.rect, patch.colour, clip)
            return
        self.fills.append(Fill(order, rect, patch.colour, patch.solid))
        if patch.boxlike:
            self._shades.add(rect, patch.colour)
        else:
            self.curved_fills += contrast(patch.colour) >= LEAST_CONTRAST

    def _add_thin(self, rect: Rect, colour: Colour, clip: Rect) -> None:
        x0, y0, x1, y1 = rect = intersect(rect, clip)
        if colour[3] and is_thin(rect) and x1 - x0 > -SAME_LINE and y1 - y0 > -SAME_LINE:
            self._thin.append(Patch(rect, colour))

    def _add_picture(self, drawn: Drawn) -> Rect | None:
        """Its place, unless it is out of sight or serves as a line."""
        order, handle, container = drawn
        rect = intersect(bounds_of(handle, container), container.clip_of(handle))
        if not area(rect):
            return None
        if is_thin(rect):
            self._lines.add(rect)
            return None
        self.fills.append(Fill(order, rect, None, False))
        return rect


def _is_stroked(handle: pdfium.Handle) -> bool:
    pdfium.path_mode(handle, _RED, _STROKED)  # the fill mode is not wanted
    return _state[32] != b"\0"
