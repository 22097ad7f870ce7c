"""Opens a workbook file, unless saving it again would lose something."""

from __future__ import annotations

import io
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile

from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape
from openpyxl.workbook.properties import CalcProperties

from crossfoot.choices import listed
from crossfoot.errors import CrossfootError
from crossfoot.sheets.books.xlsx.heights import note_fitted_rows
from crossfoot.sheets.books.xlsx.kept_drawings import Drawing
from crossfoot.sheets.books.xlsx.results import remember_results

# Any other part is refused. Those that openpyxl drops here are caches and printer drivers' notes.
_KEPT = re.compile(
    r"""\[Content_Types\]\.xml | (.*/)?_rels/.* | .*/ | docProps/.* | \[trash\]/.*
    | xl/(workbook|styles|sharedStrings|calcChain)\.xml | xl/(comments|comments/comment)\d*\.xml
    | xl/(worksheets|tables|theme|drawings|charts|media|diagrams|printerSettings|persons)/[^/]*""",
    re.VERBOSE | re.IGNORECASE,
)
_PARTS = {
    "vbaProject": "macros",
    "pivot": "pivot tables",
    "slicer": "slicers",
    "timeline": "timelines",
    "chartsheets": "chart sheets",
    "externalLinks": "links to other workbooks",
    "threadedComments": "threaded comments",
    "connections|queryTables|xl/model": "data connections",
    "ctrlProps|activeX": "form controls",
    "embeddings": "embedded files",
    "richData": "pictures in cells or linked data types",
    "xl/metadata": "dynamic array formulas",
    "customXml": "Power Query or document-library data",
    "LabelInfo": "sensitivity label",
    "_xmlsignatures": "digital signature",
    "featurePropertyBag": "check boxes",
}
_SHEET_MARKUP = {
    rb"sparklineGroup\b": "sparklines",
    rb"x14:conditionalFormatting\b": "extended conditional formats",
    rb"x14:dataValidation\b": "extended validation lists",
    rb"(?:controls|oleObjects)\b": "form controls",
    rb"(?:picture|legacyDrawingHF)\b": "background or header pictures",
    rb"(?:protectedRanges|customSheetViews)\b": "editable ranges or custom views",
    rb'f [^>]*t="dataTable"': "what-if data tables",
}
_SHEET_PART = re.compile(r"xl/worksheets/[^/]*\.xml")
_PLAIN_TEXT = re.compile(rb't="inlineStr"><is><t xml:space="preserve">([^<]+)</t></is>')
_CONTROL_CODE = re.compile(r"_x00[01][0-9A-F]_")  # which openpyxl leaves as it is
_SHEET_PATTERN = re.compile(  # most tags are those of cells, and are passed over at once
    rb"<(?!/|[cvt][ >]|is>)(?:\w+:)?(?:%b)" % b"|".join(b"(%b)" % tag for tag in _SHEET_MARKUP)
)


def refusal(book: str, what: str) -> CrossfootError:
    return CrossfootError(
        f"Changing the file {book} would lose or break {what}; open it in Excel and use the "
        "Crossfoot ribbon."
    )


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise CrossfootError(f"{path.name} cannot be opened: {error.strerror}.") from error


def load(file: bytes, name: str) -> tuple[Any, dict[str, Drawing]]:
    """The openpyxl workbook, and each sheet's drawing."""
    data = io.BytesIO(file)
    try:
        with ZipFile(data) as archive, warnings.catch_warnings(action="ignore"):
            if lost := list(dict.fromkeys(_losses(archive))):
                raise refusal(name, "its " + listed(lost).replace('"', ""))
            return _read(data, archive)
    except CrossfootError:
        raise
    except Exception as error:  # openpyxl fails on a damaged file in any number of ways
        raise CrossfootError(
            f"{name} is not an .xlsx workbook, or is damaged or locked with a password; "
            "open it in Excel and use the Crossfoot ribbon."
        ) from error


class _Parts(ZipFile):
    """Gives a cell's plain text in the form of a formula's result, which openpyxl reads sooner."""

    def open(self, name: Any, *arguments: Any, **options: Any) -> IO[bytes]:
        with super().open(name, *arguments, **options) as part:
            markup = part.read()
        # Only inline text has an escaped underscore restored.
        if _SHEET_PART.fullmatch(str(name)) and b"x005F_" not in markup:
            markup = _PLAIN_TEXT.sub(lambda text: b't="str"><v>%b</v>' % text[1], markup)
        return io.BytesIO(markup)


class _NumberKeepingReader(ExcelReader):
    """openpyxl turns a number in a date's format into a date, or into an error if it is none."""

    def read_worksheets(self) -> None:
        self.wb._date_formats, self.wb._timedelta_formats = set(), set()  # type: ignore[attr-defined]
        super().read_worksheets()


def _read(data: io.BytesIO, archive: ZipFile) -> tuple[Any, dict[str, Drawing]]:
    reader: Any = _NumberKeepingReader(data, rich_text=True)
    reader.archive = _Parts(data)
    reader.read()
    drawings = {}
    for ws, (_, part) in zip(reader.wb, reader.parser.find_sheets(), strict=True):
        markup = archive.read(part.target)
        note_fitted_rows(ws, markup)
        remember_results(ws, markup)
        for link in ws._rels.find(SpreadsheetDrawing._rel_type):  # type: ignore[attr-defined]
            drawings[ws.title] = Drawing(archive, reader.package, link.Target)
        ws._charts, ws._images = [], []
        ws.page_setup.id = None  # it pointed at the printer's settings
        for cell in ws._cells.values():
            if cell.data_type == "s" and isinstance(cell._value, str) and "_x" in cell._value:
                cell._value = _CONTROL_CODE.sub(lambda code: unescape(code[0]), cell._value)
    reader.wb.calculation = reader.wb.calculation or CalcProperties()
    reader.wb.calculation.fullCalcOnLoad = True
    return reader.wb, drawings


def _losses(archive: ZipFile) -> Iterator[str]:
    if "[Content_Types].xml" not in archive.namelist():
        raise ValueError
    for part in archive.namelist():
        if not _KEPT.fullmatch(part):
            known = (what for pattern, what in _PARTS.items() if re.search(pattern, part))
            yield next(known, f"part {part}")
        elif _SHEET_PART.fullmatch(part):
            for match in _SHEET_PATTERN.finditer(archive.read(part)):
                yield list(_SHEET_MARKUP.values())[(match.lastindex or 1) - 1]
