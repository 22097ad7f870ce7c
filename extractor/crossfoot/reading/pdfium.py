"""PDFium's C functions, and the lifetime of its documents and pages.

The getters below run for every word and path. Bound without argument checks they take a third
of the time, so each must be given a `Handle` or `byref(...)` for a pointer and an int for an int.
"""

from __future__ import annotations

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_int, c_void_p
from typing import Any, Literal

import pypdfium2_raw as raw

from crossfoot.reading.annotations import Annotations, annotations_of
from crossfoot.reading.page_frame import Rect, area
from crossfoot.reading.process.messages import Open


class Handle(c_void_p):
    """A pointer that ctypes hands back as it is, where it would turn a c_void_p into an int."""


def _unchecked(function: Any, result: type = c_int) -> Any:
    bare = ctypes.PYFUNCTYPE(result)(ctypes.cast(function, c_void_p).value or 0)
    bare.argtypes = None  # type: ignore[assignment]
    return bare


page_object = _unchecked(raw.FPDFPage_GetObject, Handle)
form_size = _unchecked(raw.FPDFFormObj_CountObjects)
form_object = _unchecked(raw.FPDFFormObj_GetObject, Handle)
object_type = _unchecked(raw.FPDFPageObj_GetType)
object_matrix = _unchecked(raw.FPDFPageObj_GetMatrix)
object_bounds = _unchecked(raw.FPDFPageObj_GetBounds)
fill_colour = _unchecked(raw.FPDFPageObj_GetFillColor)
stroke_colour = _unchecked(raw.FPDFPageObj_GetStrokeColor)
stroke_width = _unchecked(raw.FPDFPageObj_GetStrokeWidth)
has_transparency = _unchecked(raw.FPDFPageObj_HasTransparency)
set_active = _unchecked(raw.FPDFPageObj_SetIsActive)
content_id = _unchecked(raw.FPDFPageObj_GetMarkedContentID)
mark_count = _unchecked(raw.FPDFPageObj_CountMarks)
object_mark = _unchecked(raw.FPDFPageObj_GetMark, Handle)
mark_name = _unchecked(raw.FPDFPageObjMark_GetName)

object_clip = _unchecked(raw.FPDFPageObj_GetClipPath, Handle)
clip_paths = _unchecked(raw.FPDFClipPath_CountPaths)
clip_size = _unchecked(raw.FPDFClipPath_CountPathSegments)
clip_segment = _unchecked(raw.FPDFClipPath_GetPathSegment, Handle)

path_mode = _unchecked(raw.FPDFPath_GetDrawMode)
path_size = _unchecked(raw.FPDFPath_CountSegments)
path_segment = _unchecked(raw.FPDFPath_GetPathSegment, Handle)
segment_point = _unchecked(raw.FPDFPathSegment_GetPoint)
segment_type = _unchecked(raw.FPDFPathSegment_GetType)

text_font = _unchecked(raw.FPDFTextObj_GetFont, c_void_p)
text_size = _unchecked(raw.FPDFTextObj_GetFontSize)
text_mode = _unchecked(raw.FPDFTextObj_GetTextRenderMode)

char_object = _unchecked(raw.FPDFText_GetTextObject, c_void_p)
char_unicode = _unchecked(raw.FPDFText_GetUnicode, ctypes.c_uint)
char_unmapped = _unchecked(raw.FPDFText_HasUnicodeMapError)
char_generated = _unchecked(raw.FPDFText_IsGenerated)
char_is_hyphen = _unchecked(raw.FPDFText_IsHyphen)
char_cell = _unchecked(raw.FPDFText_GetLooseCharBox)
char_ink = _unchecked(raw.FPDFText_GetCharBox)
char_origin = _unchecked(raw.FPDFText_GetCharOrigin)

tag_tree = _unchecked(raw.FPDF_StructTree_GetForPage, Handle)
close_tag_tree = _unchecked(raw.FPDF_StructTree_Close)
tag_roots = _unchecked(raw.FPDF_StructTree_CountChildren)
tag_root = _unchecked(raw.FPDF_StructTree_GetChildAtIndex, Handle)
tag_type = _unchecked(raw.FPDF_StructElement_GetType)
tag_size = _unchecked(raw.FPDF_StructElement_CountChildren)
tag_child = _unchecked(raw.FPDF_StructElement_GetChildAtIndex, Handle)
tag_content = _unchecked(raw.FPDF_StructElement_GetChildMarkedContentID)

raw.FPDF_InitLibraryWithConfig(raw.FPDF_LIBRARY_CONFIG(version=2))


class OpenError(Exception):
    def __init__(self, cause: Literal["password", "encryption", "damaged"]) -> None:
        self.cause = cause


class PageError(Exception):
    """The page cannot be read. The message says why, as the end of a sentence."""


def open_document(request: Open) -> Any:
    """PDFium goes on reading from `request.content`, so the caller keeps that alive."""
    for password in dict.fromkeys([request.password or "", ""]):  # one may be set, and not needed
        if request.source is None:
            content = request.content
            document = raw.FPDF_LoadMemDocument64(content, len(content), password.encode())
        else:
            document = raw.FPDF_LoadDocument(request.source, password.encode())
        if document:
            return document
    match raw.FPDF_GetLastError():
        case raw.FPDF_ERR_PASSWORD:
            raise OpenError("password")
        case raw.FPDF_ERR_SECURITY:
            raise OpenError("encryption")
    raise OpenError("damaged")


@contextmanager
def open_page(document: Any, number: int, seen: dict[int, Annotations]) -> Iterator[Any]:
    """`seen` gains the page's annotations, as flattening leaves no trace of them."""
    page = raw.FPDF_LoadPage(document, number - 1)
    is_new = page and number not in seen
    if is_new:
        seen[number] = annotations_of(page)
    if is_new and seen[number].are_content and _flatten(page):
        raw.FPDF_ClosePage(page)
        page = raw.FPDF_LoadPage(document, number - 1)
    if not page:
        raise PageError("it is damaged")
    try:
        if not area(page_rect(page)):
            raise PageError("it has no size")
        yield page
    finally:
        raw.FPDF_ClosePage(page)


def _flatten(page: Any) -> bool:
    """Make filled-in fields, stamps and boxes drawn over the page a part of it, in memory."""
    # Drawing gives an appearance to the annotations that lack one.
    bitmap = raw.FPDFBitmap_Create(1, 1, 0)
    raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, 1, 1, 0, raw.FPDF_ANNOT)
    raw.FPDFBitmap_Destroy(bitmap)
    # Flattening overlooks boxes that the page inherits.
    rect = page_rect(page)
    raw.FPDFPage_SetMediaBox(page, *rect)
    raw.FPDFPage_SetCropBox(page, *rect)
    return bool(raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY) == raw.FLATTEN_SUCCESS)


def page_rect(page: Any) -> Rect:
    """What shows of the page: its crop box within its media box."""
    box = raw.FS_RECTF()
    raw.FPDF_GetPageBoundingBox(page, box)
    return (box.left, box.bottom, box.right, box.top)


@contextmanager
def open_text(page: Any) -> Iterator[Any]:
    text_page = raw.FPDFText_LoadPage(page)
    try:
        yield text_page
    finally:
        raw.FPDFText_ClosePage(text_page)
