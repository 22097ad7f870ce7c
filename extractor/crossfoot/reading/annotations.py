"""What has been laid over a page since it was printed (ISO 32000, 12.5)."""

from __future__ import annotations

from typing import Any

import pypdfium2_raw as raw
from msgspec import Struct

from crossfoot.reading.page_frame import Rect, area, around

LARGEST_STAMP = 60_000  # square points; a larger one may be a whole sheet laid over the page

# These add nothing to what the page says.
_NOTES = {raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_TEXT, raw.FPDF_ANNOT_HIGHLIGHT}


class Annotations(Struct):
    highlights: list[Rect] = []  # a dark one hides the text under it
    stamps: list[Rect] = []
    typed: list[Rect] = []  # boxes of free text: an entry, a correction or a home-made stamp
    are_content: bool = False  # some fill in, cover or cross out a part of the page


def annotations_of(page: Any) -> Annotations:
    found = Annotations()
    places = {
        raw.FPDF_ANNOT_HIGHLIGHT: found.highlights,
        raw.FPDF_ANNOT_STAMP: found.stamps,
        raw.FPDF_ANNOT_FREETEXT: found.typed,
    }
    box = raw.FS_RECTF()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        found.are_content |= kind not in _NOTES
        if kind in places and raw.FPDFAnnot_GetRect(annotation, box):
            rect = around([(box.left, box.bottom), (box.right, box.top)])
            if kind == raw.FPDF_ANNOT_HIGHLIGHT or area(rect) < LARGEST_STAMP:
                places[kind].append(rect)
        raw.FPDFPage_CloseAnnot(annotation)
    return found
