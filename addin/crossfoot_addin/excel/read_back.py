"""What a sheet should hold after the changes, and whether Excel agrees."""

from __future__ import annotations

import datetime as dt
import math
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from crossfoot.errors import CrossfootError
from crossfoot.sheets.books.book import Block, Formula, Rect, Shift, Spot, TableInfo, Value
from crossfoot_addin.excel.strokes import around

DAY_ZERO, DAY_ZERO_OF_1904 = dt.datetime(1899, 12, 30), dt.datetime(1904, 1, 1)
FIRST_TRUE_DAY = 61  # Excel counts a 29 February 1900
_ANYTHING = Formula("")


class Plan:
    def __init__(self, sheet: str) -> None:
        self._sheet = sheet
        self._blocks: list[tuple[Rect, Block]] = []
        self.tables: dict[str, TableInfo] = {}

    def write(self, area: Rect, block: Block) -> None:
        self._blocks.append((area, block))

    def excuse(self, cell: Rect) -> None:
        """Excel may put what it likes in the cell."""
        self.write(cell, [[_ANYTHING]])

    def shift(self, shift: Shift) -> None:
        """What the shift cuts through is written, or laid out, again after it."""
        blocks = ((_moved_whole(area, shift), block) for area, block in self._blocks)
        self._blocks = [(area, block) for area, block in blocks if area]
        self.tables = {
            name: replace(table, area=area)
            for name, table in self.tables.items()
            if (area := _moved_whole(table.area, shift))
        }

    def check_cells(
        self, read: Callable[[Rect], Sequence[Sequence[object]]], day_zero: dt.datetime
    ) -> None:
        """Each heading, type and figure, and with them each column's sum. Dates read as numbers."""
        if not self._blocks:
            return
        whole = around([area for area, _ in self._blocks])
        planned: list[list[Value]] = [[_ANYTHING] * len(whole.columns) for _ in whole.rows]
        for area, block in self._blocks:
            across = slice(area.left - whole.left, area.right - whole.left + 1)
            for row, values in zip(area.rows, block, strict=True):
                planned[row - whole.top][across] = values
        for row, values, held in zip(whole.rows, planned, read(whole), strict=True):
            for column, value, found in zip(whole.columns, values, held, strict=True):
                if not _is_kept(value, found, day_zero):
                    raise _not_kept(Spot(self._sheet, row, column), value, found)


def _moved_whole(area: Rect, shift: Shift) -> Rect | None:
    across = area.columns if shift.vertical else area.rows
    moved = shift.moved_area(area)
    within = [end in shift.band for end in (across[0], across[-1])]
    if not moved or (not all(within) and (any(within) or shift.band[0] in across)):
        return None
    same_size = (len(moved.rows), len(moved.columns)) == (len(area.rows), len(area.columns))
    return moved if same_size else None


def _is_kept(value: Value, found: object, day_zero: dt.datetime) -> bool:
    if value is None or value == "":
        return found is None or found == ""
    if isinstance(value, (str, bool)):
        return found == value
    if isinstance(value, Formula):
        return value is _ANYTHING or found != value.text
    if isinstance(found, bool) or not isinstance(found, (int, float)):
        return False
    if isinstance(value, dt.date):
        moment = value if isinstance(value, dt.datetime) else dt.datetime.combine(value, dt.time())
        days = (moment - day_zero) / dt.timedelta(days=1)
        return days < FIRST_TRUE_DAY or math.isclose(days, found, abs_tol=2e-5)
    return not isinstance(value, (int, float)) or math.isclose(value, found, rel_tol=1e-14)


def _not_kept(spot: Spot, value: Value, found: object) -> CrossfootError:
    as_text = isinstance(found, str) and found and not isinstance(value, str) and value is not None
    advice = " If its cells are formatted as Text, make them General." if as_text else ""
    return CrossfootError(
        f"Excel did not keep what was written to {spot}, so the changes were taken back.{advice}"
    )
