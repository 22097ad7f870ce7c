"""Inserts and deletes cells in a file as Excel would, with everything that points at them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from copy import copy
from typing import Any

from openpyxl.cell.cell import Cell
from openpyxl.formatting.formatting import ConditionalFormattingList
from openpyxl.worksheet.cell_range import CellRange, MultiCellRange
from openpyxl.worksheet.formula import ArrayFormula

from crossfoot.sheets.books.book import LAST_ROW, Rect, Shift
from crossfoot.sheets.books.formulas import (
    BROKEN,
    Corner,
    area_of,
    is_sheet,
    move_references,
    shifted_corners,
)
from crossfoot.sheets.books.xlsx import styling, tables
from crossfoot.sheets.books.xlsx.kept_drawings import Drawing
from crossfoot.sheets.books.xlsx.slots import Slot
from crossfoot.sheets.books.xlsx.tables import parse_area


class Move:
    """One shift of one sheet. `broken` says beforehand what would not survive it."""

    def __init__(
        self, ws: Any, drawings: Mapping[str, Drawing], shift: Shift, slots: Iterable[Slot]
    ) -> None:
        self.ws, self.drawings, self.shift = ws, drawings, shift
        self._slots = [
            slot
            for slot in slots
            if slot.sheet != ws.title or not slot.area or shift.moved_area(slot.area)
        ]
        self.broken = [s.what for s in self._slots if s.what and self._breaks(s.text, s.sheet)]
        self.broken += (
            f'a chart on "{sheet}"'
            for sheet, drawing in drawings.items()
            if any(self._breaks(formula, sheet) for formula in drawing.formulas())
        )
        self.broken += (what for what, area in self._blocks() if self._tears(parse_area(area)))

    def apply(self) -> None:
        ws, shift = self.ws, self.shift
        for slot in self._slots:
            slot.change(lambda text: self._formula(text, slot.sheet))  # noqa: B023
        for sheet, drawing in self.drawings.items():
            drawing.change_formulas(lambda text: self._formula(text, sheet))  # noqa: B023
        if ws.title in self.drawings:
            self.drawings[ws.title].shift(shift)
        for table in () if shift.whole else ws.tables.values():
            # Hidden rows would stay behind as the cells in them move.
            if shift.moved_area(area := parse_area(table.ref)) != area:
                tables.show_filtered_rows(ws, table)
        self._move_cells()
        if shift.whole:
            self._move_dimensions()
        for table in ws.tables.values():
            if not shift.vertical:
                tables.shift_columns(ws, table, shift)
            if moved := shift.moved_area(parse_area(table.ref)):
                bottom = moved.bottom - (table.totalsRowCount or 0)
                tables.resize(ws, table.name, Rect(moved.top, moved.left, bottom, moved.right))
        self._move_ranges()

    def _formula(self, formula: str, home: str | None) -> str:
        def moved(sheet: str | None, corners: list[Corner]) -> list[Corner] | None:
            if not is_sheet(sheet or home, self.ws.title):
                return corners
            return None if self._tears(area_of(corners)) else shifted_corners(corners, self.shift)

        return move_references(formula, moved)

    def _breaks(self, formula: str, home: str | None) -> bool:
        return self._formula(formula, home).count(BROKEN) > formula.count(BROKEN)

    def _tears(self, area: Rect) -> bool:
        """Whether the part of the area inside the band would move away from the rest."""
        band = self.shift.band
        inside = band[0] <= area.left and area.right <= band[-1]
        apart = area.right < band[0] or band[-1] < area.left
        return not (self.shift.whole or inside or apart) and area.top >= self.shift.runs[0][0]

    def _blocks(self) -> Iterable[tuple[str, str]]:
        """Cells that can only move as one."""
        for table in self.ws.tables.values():
            yield f'the Table "{table.name}"', table.ref
        for merged in self.ws.merged_cells.ranges:
            yield f"the merged cells {self.ws.title}!{merged.coord}", merged.coord
        for area in self.ws.array_formulae.values():
            yield f"the array formula in {self.ws.title}!{area}", area

    def _move_cells(self) -> None:
        ws, shift = self.ws, self.shift
        axis, start = (0 if shift.vertical else 1), shift.runs[0][0]
        moving = [at for at in ws._cells if at[axis] >= start and at[1 - axis] in shift.band]
        for cell in [ws._cells.pop(at) for at in moving]:
            if area := shift.moved_area(Rect.cell(cell.row, cell.column)):
                cell.row, cell.column = area.top, area.left
                ws._cells[area.top, area.left] = cell
                if cell.hyperlink:
                    cell.hyperlink.ref = cell.coordinate
                if isinstance(cell._value, ArrayFormula):
                    cell._value.ref = self._ranges([cell._value.ref])
        if shift.vertical and not shift.delete:
            self._inherit_styles()

    def _inherit_styles(self) -> None:
        """New cells look like those above them, or like the rows below a Table's headings."""
        ws = self.ws
        headings = {parse_area(table.ref).top for table in ws.tables.values()}
        columns = [column for column in range(1, ws.max_column + 1) if column in self.shift.band]
        for start, count in self.shift.inverse().runs:
            model = start + count if start - 1 in headings else start - 1
            for column in columns:
                if (source := ws._cells.get((model, column))) and source.has_style:
                    for row in range(start, start + count):
                        ws._cells[row, column] = Cell(ws, row, column, style_array=source._style)

    def _move_dimensions(self) -> None:
        ws, shift = self.ws, self.shift
        dimensions = ws.row_dimensions if shift.vertical else styling.single_columns(ws)
        old = list(dimensions.values())
        dimensions.clear()
        for settings in old:
            at = settings.index if shift.vertical else parse_area(f"{settings.index}1").left
            if (ends := shift.moved(at, at)) is None:
                continue
            if shift.vertical:
                settings.index, dimensions[ends[0]] = ends[0], settings
            else:
                styling.place_column(dimensions, copy(settings), ends[0])
        for page_break in (ws.row_breaks if shift.vertical else ws.col_breaks).brk:
            page_break.id = (shift.moved(1, page_break.id) or (0, 1))[1]

    def _move_ranges(self) -> None:
        ws = self.ws
        merged = [self._ranges([area.coord]) for area in ws.merged_cells.ranges]
        ws.merged_cells = MultiCellRange([CellRange(area) for area in merged if area])
        old, ws.conditional_formatting = ws.conditional_formatting, ConditionalFormattingList()
        for formatting in old:
            if cells := self._ranges(formatting.sqref):
                for rule in formatting.rules:
                    ws.conditional_formatting.add(cells, rule)
        for validation in ws.data_validations.dataValidation:
            validation.sqref = self._ranges(validation.sqref)
        if ws.auto_filter.ref:
            ws.auto_filter.ref = self._ranges([ws.auto_filter.ref]) or None
        if ws.print_area:
            ws.print_area = [self._print_area(area) for area in ws._print_area.ranges]

    def _ranges(self, areas: Iterable[object]) -> str:
        """A rule over many columns is cut at the band's edges, and its middle moves."""
        band, pieces = self.shift.band, []
        for area in (parse_area(str(area)) for area in areas):
            cuts = (band[0], band[-1] + 1) if self.shift.vertical and area.bottom < LAST_ROW else ()
            lefts = [area.left, *(cut for cut in cuts if area.left < cut <= area.right)]
            for left, after in zip(lefts, [*lefts[1:], area.right + 1], strict=True):
                piece = Rect(area.top, left, area.bottom, after - 1)
                pieces.append(
                    piece
                    if area.bottom == LAST_ROW and self.shift.vertical
                    else self.shift.moved_area(piece)
                )
        return " ".join(str(piece) for piece in pieces if piece)

    def _print_area(self, cells: CellRange) -> str:
        """It stretches with the Table even when it is wider, or rows would go unprinted."""
        shift, area = self.shift, parse_area(cells.coord)
        whole = Shift(shift.runs, delete=shift.delete, vertical=shift.vertical)
        return str((shift if shift.delete else whole).moved_area(area) or area)
