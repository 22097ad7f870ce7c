"""The rows and cells of tagged tables, from the structure tree (ISO 32000, 14.8.4.3.4)."""

from __future__ import annotations

from collections.abc import Iterable
from ctypes import create_string_buffer
from itertools import count, repeat
from typing import Any

import pypdfium2_raw as raw

from crossfoot.reading import pdfium
from crossfoot.reading.text.strings import String

# For every page PDFium goes through all the rows of a table, so the work on a long one would grow
# with the square of its length. So long a table has ample other evidence of its rows and columns.
MAX_CHILDREN = 1000

_ROW, _HEADING_CELL, _CELL = (f"{name}\0".encode("utf-16-le") for name in ("TR", "TH", "TD"))


class Tags:
    def __init__(self, document: Any) -> None:
        self._wanted = bool(raw.FPDFCatalog_IsTagged(document))

    def put_on(self, strings: Iterable[String], page: Any) -> None:
        if self._wanted and (places := self._places(page)):
            for string in strings:
                place = places.get(pdfium.content_id(string.handle), (-1, -1))
                string.tag_row, string.tag_cell = place

    def _places(self, page: Any) -> dict[int, tuple[int, int]]:
        """The row and cell of each piece of marked content that has them."""
        tree = pdfium.tag_tree(page)
        roots = map(pdfium.tag_root, repeat(tree), range(pdfium.tag_roots(tree)))
        stack = [(root, -1, -1) for root in roots if root][::-1]
        rows, cells, places = count(), count(), {}
        while stack and self._wanted:
            element, row, cell = stack.pop()
            kind = create_string_buffer(len(_ROW))
            pdfium.tag_type(element, kind, len(kind))
            if kind.raw == _ROW:
                row, cell = next(rows), -1
            elif kind.raw in (_CELL, _HEADING_CELL) and row >= 0:
                cell = next(cells)
            size = pdfium.tag_size(element)
            self._wanted = size <= MAX_CHILDREN
            for index in reversed(range(size)):
                if child := pdfium.tag_child(element, index):
                    stack.append((child, row, cell))
                elif cell >= 0 and (content := pdfium.tag_content(element, index)) >= 0:
                    places[content] = (row, cell)
        pdfium.close_tag_tree(tree)
        return places if self._wanted else {}
