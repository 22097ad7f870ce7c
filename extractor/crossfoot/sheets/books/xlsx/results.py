"""The results of formulas, which Protected View, previews and pandas show without calculating."""

from __future__ import annotations

import html
import re
from collections import defaultdict
from collections.abc import Collection, Sequence, Set
from typing import Any, Self

from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

from crossfoot.sheets.books.book import Formula
from crossfoot.sheets.books.formulas import areas_in

_RESULT = re.compile(rb'<c r="([A-Z]+\d+)"([^>]*)><f\b(?:[^>]*/>|[^>]*>[^<]*</f>)<v>([^<]+)</v>')
_TEXT = re.compile(r'"[^"]*"|\[[^\[\]]*\]')
_NAME = re.compile(r"[\w.]+\b(?!\()")
_VOLATILE = re.compile(r"\b(?:TODAY|NOW|RAND\w*|INDIRECT|OFFSET)\(", re.IGNORECASE)


class Computed(str):
    """A formula with its result."""

    result: float | str | None

    @classmethod
    def of(cls, formula: Formula) -> Self:
        computed = cls(formula.text)
        computed.result = formula.result
        return computed


class Remembered(Computed):
    """Its result is the one that the file held, which openpyxl would drop."""


def remember_results(ws: Any, markup: bytes) -> None:
    for address, settings, text in _RESULT.findall(markup):
        cell = ws._cells.get(coordinate_to_tuple(address.decode()))
        is_text = b't="str"' in settings
        if (
            cell
            and isinstance(cell._value, str)
            and (is_text or not re.search(b't="[^n]', settings))
        ):
            result = html.unescape(text.decode()) if is_text else float(text)
            cell._value = Remembered.of(Formula(cell._value, result))


def forget_outdated_results(workbook: Any, changed: Collection[str]) -> None:
    """They hold only on an unchanged sheet, in formulas that draw on nothing outside it."""
    names = {name.casefold() for owner in (workbook, *workbook) for name in owner.defined_names}
    names |= {name.casefold() for ws in workbook for name in ws.tables}
    for ws in workbook:
        cells = [cell for cell in ws._cells.values() if cell.data_type == "f"]
        if any(isinstance(cell._value, Remembered) for cell in cells):
            for cell in cells if ws.title in changed else _reading_outside(ws, cells, names):
                if isinstance(cell._value, Remembered):
                    cell._value = str(cell._value)


def _reading_outside(ws: Any, cells: Sequence[Any], names: Set[str]) -> list[Any]:
    """Directly, or by way of a column that has such a formula."""
    tables = {name.casefold(): range_boundaries(area) for name, area in ws.tables.items()}
    outside, readers = [], defaultdict(list)
    for cell in cells:
        text = _TEXT.sub(" ", str(getattr(cell._value, "text", cell._value)))
        named = names & {*_NAME.findall(text.casefold())}
        if "!" in text or _VOLATILE.search(text) or not named <= tables.keys():
            outside.append(cell)
            continue
        spans = [area.columns for area in areas_in(text, ws.title, ws.title)]
        spans += (range(tables[name][0] or 1, (tables[name][2] or 1) + 1) for name in named)
        for span in set(spans):
            readers[span].append(cell)
    columns: set[int] = set()
    while reached := {cell.column for cell in outside} - columns:
        columns |= reached
        for span in [span for span in readers if any(column in span for column in reached)]:
            outside += readers.pop(span)
    return outside
