"""Pictures of a page, or of a part of it."""

from __future__ import annotations

import math
from ctypes import c_char
from typing import Any

import pypdfium2_raw as raw

from crossfoot.reading import limits
from crossfoot.reading.page_frame import PageFrame, Rect, multiply
from crossfoot.reading.process.messages import Picture, Pose

MAX_SIDE = 30_000  # pixels


def render(
    page: Any, frame: PageFrame, scale: float, part: Rect | None = None, *, grey: bool = False
) -> Picture:
    """`part` is in the frame's coordinates. A grey picture has one byte to a pixel."""
    left, top, right, bottom = part or (0.0, 0.0, frame.width, frame.height)
    wide, tall = max(right - left, 1.0), max(bottom - top, 1.0)
    scale = min(scale, math.sqrt(limits.MAX_PIXELS / (wide * tall)), MAX_SIDE / max(wide, tall))
    width, height = max(round(wide * scale), 1), max(round(tall * scale), 1)
    kind, stride = (raw.FPDFBitmap_Gray, width) if grey else (raw.FPDFBitmap_BGR, 3 * width)
    pixels = bytearray(b"\xff") * (stride * height)
    buffer = (c_char * len(pixels)).from_buffer(pixels)
    bitmap = raw.FPDFBitmap_CreateEx(width, height, kind, buffer, stride)
    # PDFium applies the matrix to the page as a viewer shows it.
    shown = PageFrame(frame.rect, Pose(raw.FPDFPage_GetRotation(page)))
    matrix = multiply(shown.to(frame), (scale, 0.0, 0.0, scale, -left * scale, -top * scale))
    flags = raw.FPDF_ANNOT | (0 if grey else raw.FPDF_REVERSE_BYTE_ORDER)
    raw.FPDF_RenderPageBitmapWithMatrix(
        bitmap, page, raw.FS_MATRIX(*matrix), raw.FS_RECTF(0, 0, width, height), flags
    )
    raw.FPDFBitmap_Destroy(bitmap)
    return Picture(width, height, scale, bytes(pixels))
