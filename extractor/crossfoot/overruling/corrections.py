"""Puts what the user typed in the place of a misread or misprinted cell."""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from collections.abc import Sequence

from crossfoot.boxes import box_of_cells, holds
from crossfoot.model import Grid, Row, Table
from crossfoot.recipe import Correction, Recipe
from crossfoot.values import figures

_OTHER_MARK = str.maketrans(".,", ",.")


def correct_cells(grids: Sequence[Grid], recipe: Recipe) -> None:
    """Before typing and the checks, so that the totals are set against the corrected figure."""
    for correction in recipe.corrections:
        for grid in grids:
            if found := _cell_at(grid.table, correction):
                row, column = found
                cell = row.cells[column]
                if cell.corrected_from is None:
                    cell.corrected_from = cell.text
                cell.text = _as_column_prints(correction.text.strip(), grid.table, column)
                cell.box, cell.doubt, cell.red = cell.box or correction.place.box, "", False


def _cell_at(table: Table, correction: Correction) -> tuple[Row, int] | None:
    page, box = correction.place.page, correction.place.box
    rows = [row for row in table.rows if row.page == page]
    for row in rows:
        for column, cell in enumerate(row.cells):
            if cell.box and holds(cell.box, box):
                return row, column
    # An empty cell has no box of its own.
    for area in (area for area in table.areas if area.page == page and holds(area.box, box)):
        for row in rows:
            line = box_of_cells(row.cells)
            if (
                line
                and holds(area.box, line)
                and line.top <= (box.top + box.bottom) / 2 <= line.bottom
            ):
                return row, min(
                    bisect(area.column_lines, (box.x0 + box.x1) / 2), len(row.cells) - 1
                )
    return None


def _as_column_prints(text: str, table: Table, column: int) -> str:
    """People type 1234.50 although the report prints 1.234,50."""
    forms = (figures.readings(figures.mask_of(row.cells[column].text)) for row in table.rows)
    marks = Counter(mark for found in forms if len(found) == 1 for mark in found)
    typed = figures.readings(figures.mask_of(text))
    if marks and typed and marks.most_common(1)[0][0] not in typed:
        return text.translate(_OTHER_MARK)
    return text
