"""The writer for .xlsx files."""

from __future__ import annotations

import datetime as dt
import hashlib
import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from itertools import chain, product
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from openpyxl import Workbook
from openpyxl.cell.cell import Cell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.comments import Comment
from openpyxl.drawing.image import Image
from openpyxl.styles.numbers import is_date_format, is_timedelta_format
from openpyxl.utils.cell import quote_sheetname
from openpyxl.utils.datetime import from_excel
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.properties import PageSetupProperties

from crossfoot.errors import CrossfootError
from crossfoot.sheets.books.book import (
    Attached,
    Block,
    Formula,
    Rect,
    Shift,
    Spot,
    Style,
    TableInfo,
    Value,
    column_letters,
    join_link,
    protected_sheet,
    protected_workbook,
)
from crossfoot.sheets.books.formulas import spelled_out
from crossfoot.sheets.books.saving import replacing
from crossfoot.sheets.books.xlsx import colors, heights, moving, styling, tables
from crossfoot.sheets.books.xlsx.kept_drawings import Drawing
from crossfoot.sheets.books.xlsx.loading import load, read_file, refusal
from crossfoot.sheets.books.xlsx.results import Computed, Remembered, forget_outdated_results
from crossfoot.sheets.books.xlsx.slots import FormulaSlots
from crossfoot.sheets.books.xlsx.writing import save

PIXELS_PER_POINT = 96 / 72

_UNWRITABLE = (ArrayFormula, CellRichText)
_is_date_format = cache(is_date_format)


class FileBook:
    """A workbook file, held in memory until it is saved. With no path, a new workbook."""

    def __init__(self, path: Path | None = None) -> None:
        self.name = path.name if path else "The workbook"
        self._drawings: dict[str, Drawing] = {}
        self._notices: list[str] = []
        self._slots: FormulaSlots | None = None  # kept only while nothing else edits the workbook
        self._changed: set[str] = set()
        self._sheets: dict[str, Any] = {}
        self._loaded: dict[Path, bytes] = {}  # the digest of each file as it was read or saved
        self.workbook: Any  # openpyxl's, whose private parts the stubs do not describe
        if path:
            data = read_file(path)
            self._loaded[path.resolve()] = hashlib.sha256(data).digest()
            self.workbook, self._drawings = load(data, path.name)
        else:
            self.workbook = Workbook()
            self.workbook.remove(self.workbook.active)
            self.workbook.properties.creator = None

    @classmethod
    def starting(cls, path: Path) -> FileBook:
        """A new workbook, to be saved at a path that holds nothing yet."""
        book = cls()
        book._loaded[path.resolve()] = hashlib.sha256().digest()
        return book

    def save(self, path: Path) -> None:
        """Fails if another run has saved that file since it was opened here."""
        self.workbook.template = path.suffix.lower() == ".xltx"
        forget_outdated_results(self.workbook, self._changed)
        data = io.BytesIO()
        save(self.workbook, self._drawings, data)
        with replacing(path, unless_changed_from=self._loaded.get(path.resolve())) as file:
            file.write(data.getvalue())
        self._loaded[path.resolve()] = hashlib.sha256(data.getvalue()).digest()

    def add_formula_column(
        self, table: str, heading: str, formula: str, number_format: str | None = None
    ) -> None:
        """Adds a calculated column to a Table, as a user would."""
        info = next(info for info in self.tables() if info.name == table)
        top, bottom, column = info.area.top, info.area.bottom, info.area.right + 1
        ws = self._sheet(info.sheet)
        self.write(info.sheet, top, column, [[heading], *[[Formula(formula)]] * (bottom - top)])
        styling.copy_style(ws.cell(top, column - 1), ws.cell(top, column))
        self.paint(info.sheet, [Rect(top + 1, column, bottom, column)], Style(number_format))
        tables.resize(ws, table, Rect(top, info.area.left, bottom, column))
        tables.note_calculated_columns(ws, table)

    @contextmanager
    def editing(self) -> Iterator[list[str]]:
        self._notices, self._sheets, self._slots = [], {}, FormulaSlots(self.workbook)
        try:
            yield self._notices
        finally:
            self._slots = None

    def sheets(self) -> list[str]:
        return list(self.workbook.sheetnames)

    def names(self) -> list[str]:
        return [name for owner in (self.workbook, *self.workbook) for name in owner.defined_names]

    def definitions(self) -> dict[str, str]:
        return {name: f"={one.attr_text}" for name, one in self._defined().items()}

    def define(self, name: str, formula: str) -> None:
        self._defined()[name].attr_text = formula[1:]

    def tables(self, sheet: str | None = None) -> list[TableInfo]:
        sheets = self.workbook if sheet is None else [self._sheet(sheet)]
        return [tables.describe(ws, table) for ws in sheets for table in ws.tables.values()]

    def used_area(self, sheet: str) -> Rect:
        filled = [at for at, cell in self._cells(sheet).items() if cell._value is not None]
        rows, columns = zip(*filled or [(1, 1)], strict=True)
        return Rect(min(rows), min(columns), max(rows), max(columns))

    def read(self, sheet: str, area: Rect) -> list[list[Value]]:
        find, columns = self._cells(sheet).get, area.columns
        return [
            [_value(cell) if (cell := find((row, column))) else None for column in columns]
            for row in area.rows
        ]

    def formulas(self, sheet: str) -> dict[Spot, str]:
        return {
            Spot(sheet, *at): getattr(cell._value, "text", cell._value)
            for at, cell in self._cells(sheet).items()
            if cell.data_type == "f"
        }

    def attachments(self, sheet: str) -> dict[Spot, Attached]:
        return {
            Spot(sheet, *at): Attached(cell._comment and cell._comment.text, _link(cell))
            for at, cell in self._cells(sheet).items()
            if cell._comment or cell.hyperlink
        }

    def number_format(self, spot: Spot) -> str:
        return str(self._sheet(spot.sheet).cell(spot.row, spot.column).number_format)

    def looks(self, sheet: str, area: Rect) -> dict[tuple[int, int], Style]:
        return colors.looks(self._sheet(sheet), area)

    def hidden_rows(self, sheet: str, rows: range) -> set[int]:
        ws = self._sheet(sheet)
        hidden = {row for row in ws.row_dimensions.keys() & rows if ws.row_dimensions[row].hidden}
        return hidden - tables.filtered_rows(ws)

    def hide_rows(self, sheet: str, rows: Sequence[range], *, hidden: bool) -> None:
        dimensions = self._sheet(sheet).row_dimensions
        for row in chain(*rows):
            dimensions[row].hidden = hidden

    def outline(self, sheet: str, levels: dict[int, int]) -> None:
        ws = self._sheet(sheet)
        for row, level in levels.items():
            ws.row_dimensions[row].outlineLevel = level
            ws.row_dimensions[row].collapsed = False
        deepest = max((row.outlineLevel for row in ws.row_dimensions.values()), default=0)
        ws.sheet_format.outlineLevelRow = deepest or None

    def confirm(self) -> None:
        """What is in memory is what was written."""

    def add_sheet(self, name: str, *, hidden: bool = False) -> None:
        if self.workbook.security and self.workbook.security.lockStructure:
            raise protected_workbook(self.name)
        self.workbook.create_sheet(name).sheet_state = "hidden" if hidden else "visible"

    def remove_sheet(self, name: str) -> None:
        del self.workbook[name]
        self._sheets.pop(name, None)

    def has_merged_cells(self, sheet: str) -> bool:
        return bool(self._sheet(sheet).merged_cells.ranges)

    def check_writable(self, sheet: str, area: Rect) -> None:
        ws = self._sheet(sheet)
        if ws.protection.sheet:
            raise protected_sheet(sheet)
        for merged in ws.merged_cells.ranges:
            whole = tables.parse_area(merged.coord)
            # The first of the merged cells holds their value, so it alone may be written.
            others = (replace(whole, left=whole.left + 1), replace(whole, top=whole.top + 1))
            if any(part.rows and part.columns and part.meets(area) for part in others):
                raise CrossfootError(f"The cells {sheet}!{merged} are merged; unmerge them first.")
        for at in product(area.rows, area.columns):
            if (cell := ws._cells.get(at)) and isinstance(cell._value, _UNWRITABLE):
                raise refusal(
                    self.name, f"the array formula or formatted text in {Spot(sheet, *at)}"
                )

    def write(self, sheet: str, top: int, left: int, block: Block) -> None:
        ws = self._sheet(sheet)
        cells = ws._cells
        self._changed.add(sheet)
        self._formula_slots().forget(ws)
        heights.forget_fitted(ws, range(top, top + len(block)))
        show_as_date = styling.once_for_each_style(lambda cell: setattr(cell, "value", cell._value))
        for row, values in enumerate(block, top):
            for column, value in enumerate(values, left):
                cell = cells.get((row, column))
                if cell is None:
                    if value is None:
                        continue
                    cell = cells[row, column] = Cell(ws, row, column)
                # Set directly: openpyxl would take text such as "=1+1" or "#N/A" for more.
                if isinstance(value, str):
                    cell._value, cell.data_type = value, "s"
                elif isinstance(value, float) or value is None:
                    cell._value, cell.data_type = value, "n"
                elif isinstance(value, Formula):
                    if "[@" in value.text:  # stored for Undo as Excel showed it
                        value = Formula(spelled_out(value.text, tables.name_at(ws, row, column)))
                    cell._value, cell.data_type = Computed.of(value), "f"
                elif type(value) is dt.date:
                    cell._value, cell.data_type = value, "d"
                    show_as_date(cell)
                else:
                    cell.value = value

    def paint(self, sheet: str, areas: Sequence[Rect], style: Style) -> None:
        styling.paint(self._sheet(sheet), areas, style)

    def attach(self, spot: Spot, attached: Attached) -> None:
        cell = self._sheet(spot.sheet).cell(spot.row, spot.column)
        cell.comment = Comment(attached.comment, "") if attached.comment else None
        address, _, place = (attached.link or "").partition("#")
        link = Hyperlink(cell.coordinate, location=place or None, target=address or None)
        cell._hyperlink = link if attached.link else None

    def widen(self, sheet: str, widths: dict[int, float]) -> None:
        dimensions = styling.single_columns(self._sheet(sheet))
        for column, width in widths.items():
            letters = column_letters(column)
            present = dimensions[letters].width if letters in dimensions else heights.DEFAULT_WIDTH
            if width > present:
                dimensions[letters].width = width

    def present(self, sheet: str, heading_row: int, *, landscape: bool) -> None:
        ws = self._sheet(sheet)
        ws.freeze_panes = f"A{heading_row + 1}"
        ws.print_title_rows = f"{heading_row}:{heading_row}"
        ws.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
        ws.page_setup.fitToHeight = 0
        ws.page_setup.orientation = "landscape" if landscape else "portrait"

    def shift(self, sheet: str, shift: Shift) -> None:
        self._changed.add(sheet)
        slots = self._formula_slots().mentioning(f"{sheet}!", self._sheet(sheet))
        move = moving.Move(self._sheet(sheet), self._drawings, shift, slots)
        if move.broken:
            raise refusal(self.name, move.broken[0])
        move.apply()

    def add_table(self, table: TableInfo) -> None:
        tables.add(self._sheet(table.sheet), table.name, table.area)

    def remove_table(self, table: TableInfo) -> None:
        self._sheet(table.sheet).tables.pop(table.name, None)

    def resize_table(self, table: TableInfo) -> None:
        tables.resize(self._sheet(table.sheet), table.name, table.area)

    def rename_columns(self, table: TableInfo, headings: dict[int, str]) -> None:
        slots = self._formula_slots().mentioning(f"{table.name}[", self._sheet(table.sheet))
        tables.rename_columns(self._sheet(table.sheet), table, headings, slots)

    def update_dependents(self, table: TableInfo) -> None:
        ws = self._sheet(table.sheet)
        tables.note_calculated_columns(ws, table.name)
        tables.show_filtered_rows(ws, ws.tables[table.name])
        if not tables.filter_again(ws, table.name):
            self._notices.append(
                f'"{table.name}" shows all its rows; Data > Reapply in Excel filters it again.'
            )

    def add_picture(self, spot: Spot, png: bytes, width: float) -> None:
        if spot.sheet in self._drawings:
            raise refusal(self.name, f'the charts or pictures on "{spot.sheet}"')
        image = Image(io.BytesIO(png))
        scale = width * PIXELS_PER_POINT / image.width
        image.width, image.height = round(image.width * scale), round(image.height * scale)
        self._sheet(spot.sheet).add_image(image, str(Rect.cell(spot.row, spot.column)))

    def show(self, spot: Spot) -> None:
        self.workbook.active = self._sheet(spot.sheet)
        for ws in self.workbook:
            ws.sheet_view.tabSelected = ws.title == spot.sheet

    def _formula_slots(self) -> FormulaSlots:
        return self._slots or FormulaSlots(self.workbook)

    def _sheet(self, name: str) -> Any:
        """openpyxl goes through all the sheets to find one."""
        if self._slots is None:
            return self.workbook[name]
        if name not in self._sheets:
            self._sheets[name] = self.workbook[name]
        return self._sheets[name]

    def _defined(self) -> dict[str, Any]:
        local = {
            f"{quote_sheetname(ws.title)}!{name}": one
            for ws in self.workbook
            for name, one in ws.defined_names.items()
        }
        return {**self.workbook.defined_names, **local}

    def _cells(self, sheet: str) -> dict[tuple[int, int], Any]:
        return self._sheet(sheet)._cells  # type: ignore[no-any-return]


def _link(cell: Any) -> str | None:
    link = cell.hyperlink
    return link and join_link(link.target, link.location)


@lru_cache(maxsize=4096)
def _moment(serial: float, number_format: str, epoch: dt.datetime) -> Any:
    return from_excel(serial, epoch, timedelta=is_timedelta_format(number_format))


def _dated(cell: Any) -> Any:
    """A number stays one in the file, so that it is saved as it was whatever its format."""
    number_format = cell.number_format
    if _is_date_format(number_format):
        with suppress(OverflowError, ValueError):
            return _moment(cell._value, number_format, cell.parent.parent.epoch)
    return float(cell._value)


def _value(cell: Any) -> Value:
    value = cell._value
    if cell.data_type == "f":
        result = None if isinstance(value, Remembered) else getattr(value, "result", None)
        return Formula(str(getattr(value, "text", value)), result)
    if cell.data_type == "s":
        return str(value or "") or None
    if cell.data_type == "n" and value is not None:
        value = _dated(cell) if cell._style and cell._style.numFmtId else float(value)
    if isinstance(value, dt.datetime) and value.time() == dt.time.min:
        return value.date()
    return Formula(f"={value}") if cell.data_type == "e" else value
