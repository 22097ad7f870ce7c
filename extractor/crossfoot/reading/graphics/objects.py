"""The things drawn on a page, sorted by kind, with form XObjects opened up."""

from __future__ import annotations

from ctypes import byref, c_float
from itertools import count, repeat
from struct import Struct as Layout
from typing import Any

import pypdfium2_raw as raw
from msgspec import Struct

from crossfoot.reading import limits, pdfium
from crossfoot.reading.page_frame import (
    IDENTITY,
    Matrix,
    Point,
    Rect,
    around,
    intersect,
    multiply,
    transform,
)
from crossfoot.reading.pdfium import Handle, PageError, clip_paths, clip_segment, object_clip

_floats = (c_float * 6)()
_A, _B, _C, _D = (byref(_floats, 4 * index) for index in range(4))
_unpack_matrix = Layout("6f").unpack_from
_unpack_rect = Layout("4f").unpack_from
_unpack_point = Layout("2f").unpack_from


class Container(Struct, eq=False):
    """The page, or a form on it: what its objects inherit."""

    matrix: Matrix
    clip: Rect
    translucent: bool = False
    clips: dict[int | None, Rect] = {}  # those of its objects, as far as they have been asked for

    def clip_of(self, handle: Handle) -> Rect:
        """The rectangle outside which nothing of the object shows."""
        clip = object_clip(handle)
        paths = clip_paths(clip)
        if paths < 1:
            return self.clip
        # Objects under one clip share its points, so the address of one names it.
        key = clip_segment(clip, paths - 1, 0).value
        if key not in self.clips:
            rect = self.clip
            for path in range(paths):
                indices = range(pdfium.clip_size(clip, path))
                segments = map(clip_segment, repeat(clip), repeat(path), indices)
                if points := list(map(point_of, segments)):
                    rect = intersect(rect, transform(around(points), self.matrix))
            self.clips[key] = rect
        return self.clips[key]


Drawn = tuple[int, Handle, Container]  # first its place in the drawing order


class Objects:
    def __init__(self, page: Any, rect: Rect) -> None:
        self.texts: list[Drawn] = []
        self.paths: list[Drawn] = []
        self.images: list[Drawn] = []
        self.gradients: list[Drawn] = []
        self.page = Container(IDENTITY, rect)
        self.last_form = 0  # where the page's last form starts in the drawing order
        self._count = 0
        self._order = count()
        self._sort(pdfium.page_object, page, raw.FPDFPage_CountObjects(page), self.page)

    def _sort(self, get: Any, parent: Any, size: int, container: Container) -> None:
        self._count += size
        if self._count > limits.MAX_OBJECTS_PER_PAGE:
            raise PageError(f"it holds more than {limits.MAX_OBJECTS_PER_PAGE:,} objects")
        handles = list(map(get, repeat(parent), range(size)))
        # By PDFium's number for the kind of object, from 1.
        lists = (None, self.texts, self.paths, self.images, self.gradients, None)
        drawn = zip(self._order, handles, repeat(container))
        for kind, entry in zip(map(pdfium.object_type, handles), drawn, strict=False):
            if (same_kind := lists[kind]) is not None:
                same_kind.append(entry)
                continue
            order, handle, _ = entry
            if container is self.page:
                self.last_form = order
            form = Container(
                multiply(matrix_of(handle), container.matrix),
                container.clip_of(handle),
                container.translucent or bool(pdfium.has_transparency(handle)),
            )
            self._sort(pdfium.form_object, handle, pdfium.form_size(handle), form)


def matrix_of(handle: Handle) -> Matrix:
    pdfium.object_matrix(handle, _A)
    return _unpack_matrix(_floats)


def bounds_of(handle: Handle, container: Container) -> Rect:
    pdfium.object_bounds(handle, _A, _B, _C, _D)
    rect: Rect = _unpack_rect(_floats)
    return rect if container.matrix is IDENTITY else transform(rect, container.matrix)


def point_of(segment: Handle) -> Point:
    pdfium.segment_point(segment, _A, _B)
    return _unpack_point(_floats)
