"""What a sheet's cells are known to hold, so that Excel is not asked for them again."""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain
from typing import Any

from msgspec import Struct

from crossfoot.sheets.books.book import LAST_COLUMN, LAST_ROW, Block, Formula, Rect, Value

WHOLE_SHEET = Rect(1, 1, LAST_ROW, LAST_COLUMN)
_UNKNOWN = object()


class _Layer(Struct):
    area: Rect
    rows: Block | None = None  # None for cells that are all empty, or all in doubt
    holds: Callable[[Value], bool] | None = None  # which of its values are sure; None for all

    def part(self, area: Rect) -> list[list[Any]]:
        if self.rows is None:
            rows: list[list[Any]] = [[None] * len(area.columns) for _ in area.rows]
        else:
            down, across = area.top - self.area.top, area.left - self.area.left
            cut = slice(across, across + len(area.columns))
            rows = [list(row[cut]) for row in self.rows[down : down + len(area.rows)]]
        if holds := self.holds:
            return [[value if holds(value) else _UNKNOWN for value in row] for row in rows]
        return rows


class KnownCells:
    """Each layer lies over the earlier ones."""

    def __init__(self) -> None:
        self._layers: list[_Layer] = []

    def __bool__(self) -> bool:
        return bool(self._layers)

    def get(self, area: Rect) -> list[list[Value]] | None:
        """None unless every cell is known."""
        layers = []
        for layer in reversed(self._layers):
            if layer.area.meets(area):
                layers.append(layer)
                if _common(layer.area, area) == area:
                    break
        else:
            return None
        rows = layers[-1].part(area)
        for layer in layers[-2::-1]:
            common = _common(layer.area, area)
            across = slice(common.left - area.left, common.right - area.left + 1)
            for row, values in zip(common.rows, layer.part(common), strict=True):
                rows[row - area.top][across] = values
        in_doubt = any(layer.holds for layer in layers) and _UNKNOWN in chain.from_iterable(rows)
        return None if in_doubt else rows

    def note_empty_sheet(self) -> None:
        self._layers = [_Layer(WHOLE_SHEET)]

    def note_read(self, area: Rect, rows: Block) -> None:
        self._layers.append(_Layer(area, rows))

    def note_written(self, area: Rect, rows: Block) -> None:
        """What Excel makes of a figure or a date depends on the cell's format."""
        self._layers.append(_Layer(area, rows, _is_empty_or_text))

    def forget(self, area: Rect) -> None:
        self._layers.append(_Layer(area, None, lambda _: False))

    def forget_formulas(self) -> None:
        for layer in self._layers:
            if layer.rows and not layer.holds:
                layer.holds = lambda value: not isinstance(value, Formula)


def _is_empty_or_text(value: Value) -> bool:
    return value is None or (isinstance(value, str) and value != "")


def _common(a: Rect, b: Rect) -> Rect:
    return Rect(
        max(a.top, b.top), max(a.left, b.left), min(a.bottom, b.bottom), min(a.right, b.right)
    )
