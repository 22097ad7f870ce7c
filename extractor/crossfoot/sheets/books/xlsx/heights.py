"""Row heights. Excel fits a row to its wrapped text by itself; other viewers go by the file."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from typing import Any

from crossfoot.sheets.content.formats import text_width

USUAL_SIZE = 11  # points
LEADING = 15 / USUAL_SIZE
TALLEST = 409  # Excel's limit
DEFAULT_WIDTH = 8.43  # characters
INDENT_WIDTH = 1.3

_FITTED_ROW = re.compile(rb'<row r="(\d+)"(?![^>]*customHeight="[1t])[^>]* ht="')


def note_fitted_rows(ws: Any, markup: bytes) -> None:
    """openpyxl would save a height that Excel fitted as one that the user fixed."""
    for match in _FITTED_ROW.finditer(markup):
        ws.row_dimensions[int(match[1])].fitted = True


def forget_fitted(ws: Any, rows: range) -> None:
    for row in ws.row_dimensions.keys() & rows:
        if getattr(ws.row_dimensions[row], "fitted", False):
            ws.row_dimensions[row].height = None


class RowSettings:
    """The attributes of a sheet's rows, with an estimated height for each tall one."""

    def __init__(self, ws: Any) -> None:
        self._ws = ws
        self._looks: dict[bytes, tuple[float, bool, float]] = {}
        self._merged = {(area.min_row, area.min_col) for area in ws.merged_cells.ranges}
        self._widths: dict[int, float] = {}
        for settings in ws.column_dimensions.values():
            settings.reindex()
            self._widths |= dict.fromkeys(range(settings.min, settings.max + 1), settings.width)

    def of(self, number: int, cells: Iterable[Any]) -> dict[str, object]:
        dimension = self._ws.row_dimensions.get(number)
        settings: dict[str, object] = dict(dimension or {})
        if getattr(dimension, "fitted", False):
            settings.pop("customHeight", None)
        if "ht" not in settings:
            texts = (cell for cell in cells if cell.data_type == "s" and cell._style)
            lines = max(map(self._lines, texts), default=1)
            if lines > 1:
                settings["ht"] = min(round(lines * USUAL_SIZE * LEADING), TALLEST)
        return settings

    def _lines(self, cell: Any) -> float:
        key = cell._style.tobytes()
        if key not in self._looks:
            size, alignment = cell.font.size or USUAL_SIZE, cell.alignment
            self._looks[key] = (
                size / USUAL_SIZE,
                alignment.wrap_text,
                alignment.indent * INDENT_WIDTH,
            )
        scale, wraps, indent = self._looks[key]
        if not wraps or (cell.row, cell.column) in self._merged:
            return scale
        room = max((self._widths.get(cell.column) or DEFAULT_WIDTH) - indent, 1) / scale
        return scale * sum(_wrapped(line, room) for line in str(cell._value).split("\n"))


def _wrapped(line: str, room: float) -> int:
    if text_width(line) <= room:
        return 1
    count, used = 0, math.inf
    for word in line.split():
        width = text_width(word)
        if used + 1 + width <= room:
            used += 1 + width
        else:
            count, used = count + math.ceil(width / room), width % room or room
    return max(count, 1)
