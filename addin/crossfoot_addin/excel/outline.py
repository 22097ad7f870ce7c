"""The levels of a sheet's rows, put off so that each row is set once, with its neighbours."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from crossfoot.sheets.painting import runs_of
from crossfoot_addin.excel.platform_calls import Calls


class Outline:
    def __init__(self, calls: Calls, rows_at: Callable[[range], Any], *, is_flat: bool) -> None:
        self._calls, self._rows_at, self._is_flat = calls, rows_at, is_flat
        self.waiting: dict[int, int] = {}  # by row

    def apply(self) -> None:
        """A group is set whole, and then the groups within it."""
        levels, self.waiting = self.waiting, {}
        with suppress(*self._calls.errors):
            for level in sorted(set(levels.values()) - ({0} if self._is_flat else set())):
                self._is_flat = False
                for run in runs_of(sorted(row for row in levels if levels[row] >= level)):
                    if own := [row for row in run if levels[row] == level]:
                        rows = self._rows_at(range(own[0], own[-1] + 1))
                        self._calls.put(rows.api, "OutlineLevel", level + 1)
