"""The PDFs inside a PDF: those of a portfolio, and those attached to a covering page."""

from __future__ import annotations

from collections.abc import Iterator
from ctypes import c_ulong, create_string_buffer
from typing import Any

import pypdfium2_raw as raw

from crossfoot.reading import limits

LONGEST_COVER = 3  # pages; a longer file is not searched page by page for paper clips


def attached_pdfs(document: Any) -> list[bytes]:
    """The content of each, once, in the order of their names."""
    return list(dict.fromkeys(filter(None, map(_pdf_in, _attachments(document)))))


def _attachments(document: Any) -> Iterator[Any]:
    for index in range(raw.FPDFDoc_GetAttachmentCount(document)):
        yield raw.FPDFDoc_GetAttachment(document, index)
    page_count = raw.FPDF_GetPageCount(document)
    for number in range(page_count if page_count <= LONGEST_COVER else 0):
        page = raw.FPDF_LoadPage(document, number)
        for index in range(raw.FPDFPage_GetAnnotCount(page)):
            annotation = raw.FPDFPage_GetAnnot(page, index)
            yield raw.FPDFAnnot_GetFileAttachment(annotation)
            raw.FPDFPage_CloseAnnot(annotation)
        raw.FPDF_ClosePage(page)


def _pdf_in(attachment: Any) -> bytes | None:
    size = c_ulong()
    raw.FPDFAttachment_GetFile(attachment, None, 0, size)
    if not 0 < size.value <= limits.MAX_FILE_BYTES:
        return None
    content = create_string_buffer(size.value)
    raw.FPDFAttachment_GetFile(attachment, content, len(content), size)
    return content.raw if b"%PDF-" in content.raw[: limits.HEAD_BYTES] else None
