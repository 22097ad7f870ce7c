"""The things drawn on a page, sorted by kind, with form XObjects opened up."""

from __future__ import annotations

from collections.abc import Iterator
from ctypes import byref, c_float
from itertools import repeat
from struct import Struct as Layout
from typing import Any

import pypdfium2_raw as raw
from msgspec import Struct

from crossfoot.reading import limits, pdfium
from crossfoot.reading.frame import IDENTITY, Matrix, Rect, intersect, multiply, transform
from crossfoot.reading.pdfium import Handle, PageError

_floats = (c_float * 6)()
_FLOATS = [byref(_floats, 4 * index) for index in range(6)]
_unpack_matrix = Layout("6f").unpack_from
_unpack_rect = Layout("4f").unpack_from
_unpack_point = Layout("2f").unpack_from


class Container(Struct, frozen=True):
    """The page, or a form on it: what its objects inherit."""

    matrix: Matrix
    clip: Rect
    translucent: bool = False


Drawn = tuple[int, Handle, Container]  # first its place in the drawing order


class Objects:
    def __init__(self, page: Any, rect: Rect) -> None:
        self.texts: list[Drawn] = []
        self.paths: list[Drawn] = []
        self.images: list[Drawn] = []
        self.gradients: list[Drawn] = []
        self._count = 0
        self._order = 0
        self._clips: dict[int | None, Rect] = {}
        size = raw.FPDFPage_CountObjects(page)
        self.page = Container(IDENTITY, rect)
        self._sort(self._list(pdfium.page_object, page, size), self.page)

    def clip(self, handle: Handle, container: Container) -> Rect:
        """The rectangle outside which nothing of the object shows."""
        clip = pdfium.object_clip(handle)
        rect = container.clip
        for path in range(pdfium.clip_paths(clip)):
            # Objects under one clip share its points, so the first one's address names it.
            key = pdfium.clip_segment(clip, path, 0).value
            if key is None:
                continue
            if key not in self._clips:
                size = pdfium.clip_size(clip, path)
                segments = map(pdfium.clip_segment, repeat(clip), repeat(path), range(size))
                xs, ys = zip(*map(point_of, segments), strict=True)
                self._clips[key] = (min(xs), min(ys), max(xs), max(ys))
            rect = intersect(rect, transform(self._clips[key], container.matrix))
        return rect

    def _list(self, get: Any, parent: Any, size: int) -> Iterator[Handle]:
        self._count += size
        if self._count > limits.MAX_OBJECTS_PER_PAGE:
            raise PageError(f"it holds more than {limits.MAX_OBJECTS_PER_PAGE:,} objects")
        return map(get, repeat(parent), range(size))

    def _sort(self, handles: Iterator[Handle], container: Container) -> None:
        lists = {
            raw.FPDF_PAGEOBJ_TEXT: self.texts,
            raw.FPDF_PAGEOBJ_PATH: self.paths,
            raw.FPDF_PAGEOBJ_IMAGE: self.images,
            raw.FPDF_PAGEOBJ_SHADING: self.gradients,
        }
        object_type, order = pdfium.object_type, self._order
        for handle in handles:
            order += 1
            if (kind := object_type(handle)) in lists:
                lists[kind].append((order, handle, container))
                continue
            form = Container(
                multiply(matrix_of(handle), container.matrix),
                self.clip(handle, container),
                container.translucent or bool(pdfium.has_transparency(handle)),
            )
            self._order = order
            self._sort(self._list(pdfium.form_object, handle, pdfium.form_size(handle)), form)
            order = self._order
        self._order = order


def matrix_of(handle: Handle) -> Matrix:
    pdfium.object_matrix(handle, _FLOATS[0])
    return _unpack_matrix(_floats)


def bounds_of(handle: Handle, container: Container) -> Rect:
    pdfium.object_bounds(handle, *_FLOATS[:4])
    return transform(_unpack_rect(_floats), container.matrix)


def point_of(segment: Handle) -> tuple[float, float]:
    pdfium.segment_point(segment, _FLOATS[0], _FLOATS[1])
    return _unpack_point(_floats)
