"""Saves a workbook through openpyxl, with the kept drawings and a quicker writer of cells."""

from __future__ import annotations

import datetime as dt
import io
import re
from collections.abc import Mapping
from functools import cache, partial
from html import escape
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl.cell._writer import etree_write_cell
from openpyxl.comments.comment_sheet import CommentRecord
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.packaging.relationship import Relationship
from openpyxl.utils.datetime import to_excel
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.worksheet.related import Related
from openpyxl.writer.excel import ExcelWriter
from openpyxl.xml.functions import Element, tostring

from crossfoot.sheets.books.book import column_letters
from crossfoot.sheets.books.xlsx.heights import RowSettings
from crossfoot.sheets.books.xlsx.kept_drawings import Drawing
from crossfoot.sheets.books.xlsx.results import Computed

COMPRESSION = 3  # nearly as small as zlib's default, in half the time

_NEEDS_CODE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)|[\x00-\x08\x0b-\x1f\ufffe\uffff]")


def save(workbook: Any, drawings: Mapping[str, Drawing], file: BinaryIO) -> None:
    workbook.properties.modified = dt.datetime.now(dt.UTC).replace(tzinfo=None)
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=COMPRESSION) as archive:
        _BookWriter(workbook, archive, drawings).write_data()


def escape_codes(text: str) -> str:
    """In a workbook, "_x000D_" stands for a character, so text that reads so must be escaped."""
    if text.isprintable() and "_x" not in text:
        return text
    return _NEEDS_CODE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


class _BookWriter(ExcelWriter):
    def __init__(self, workbook: Any, archive: ZipFile, drawings: Mapping[str, Drawing]) -> None:
        super().__init__(workbook, archive)
        self._zip, self._kept = archive, drawings

    def write_worksheet(self, ws: Any) -> None:
        ws._drawing = SpreadsheetDrawing()
        ws._drawing.charts, ws._drawing.images, ws.legacy_drawing = ws._charts, ws._images, None
        kept = self._kept.get(ws.title)
        writer = _SheetWriter(ws, kept.write(self._zip, self.manifest) if kept else None)
        self._zip.writestr(ws.path[1:], writer.markup())
        ws._rels = writer.links
        self.manifest.append(ws)


class _SheetWriter(WorksheetWriter):
    """openpyxl builds an XML element for each cell, which is most of the time that saving takes."""

    ws: Any
    xf: Any

    def __init__(self, ws: Any, drawing: str | None) -> None:
        super().__init__(ws, io.BytesIO())
        self.links = self._rels  # type: ignore[attr-defined]
        self._drawing = drawing
        self._pieces: list[str] = []
        self._style_ids: dict[bytes, str] = {}
        self._text = cache(lambda text: escape(escape_codes(text), quote=False))
        self._serial = cache(partial(to_excel, epoch=ws.parent.epoch))

    def markup(self) -> bytes:
        super().write()
        cells = f"<sheetData>{''.join(self._pieces)}</sheetData>".encode()
        return re.sub(rb"<sheetData ?/>", lambda _: cells, self.read(), count=1)

    def write_rows(self) -> None:
        ws, add = self.ws, self._pieces.append
        letters = ["", *map(column_letters, range(1, ws.max_column + 1))]
        row_settings = RowSettings(ws)
        rows: list[tuple[int, list[Any]]] = self.rows()
        for number, cells in rows:
            settings = row_settings.of(number, cells).items()
            add(
                f'<row r="{number}"' + "".join(f' {key}="{value}"' for key, value in settings) + ">"
            )
            digits = str(number)
            add("".join([self._cell(cell, letters[cell.column] + digits) for cell in cells]))
            add("</row>")
        self.xf.send(Element("sheetData"))

    def write_drawings(self) -> None:
        if self.ws.tables:
            # Codes such as 00123 are text on purpose, and need no green corner.
            ignored = Element("ignoredErrors")
            areas = " ".join(table.ref for table in self.ws.tables.values())
            ignored.append(Element("ignoredError", sqref=areas, numberStoredAsText="1"))
            self.xf.send(ignored)
        if self._drawing is None:
            super().write_drawings()
        else:
            link = Relationship("", type="drawing", Target=self._drawing)
            self.links.append(link)
            self.xf.send(Related(link.id).to_tree("drawing"))

    def _cell(self, cell: Any, address: str) -> str:
        value, kind = cell._value, cell.data_type
        key = cell._style.tobytes() if cell._style else b""
        if key not in self._style_ids:
            self._style_ids[key] = f' s="{cell.style_id}"' if cell.has_style else ""
        start = f'<c r="{address}"{self._style_ids[key]}'
        if cell._comment:
            self.ws._comments.append(CommentRecord.from_cell(cell))
        if not cell.hyperlink:
            if value is None:
                return f"{start}/>"
            if kind == "n":
                return f"{start}><v>{value}</v></c>"
            if kind == "s" and isinstance(value, str):
                text = self._text(value)
                return f'{start} t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
            if kind == "d":
                return f"{start}><v>{self._serial(value)}</v></c>"
            if isinstance(value, Computed) and value.result is not None:
                result = escape(str(value.result))
                start += ' t="str"' if isinstance(value.result, str) else ""
                return f"{start}><f>{escape(value[1:])}</f><v>{result}</v></c>"
        elements = _Elements()
        etree_write_cell(elements, self.ws, cell, cell.has_style)
        return str(tostring(elements[0]).decode())


class _Elements(list[Any]):
    """Collects what openpyxl would write to its stream."""

    write = list.append
