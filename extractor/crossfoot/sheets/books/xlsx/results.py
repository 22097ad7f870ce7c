"""The results of formulas, which Protected View, previews and pandas show without calculating."""

from __future__ import annotations

import html
import re
from collections.abc import Collection
from typing import Any, Self

from openpyxl.utils.cell import coordinate_to_tuple

from crossfoot.sheets.books.book import Formula

_RESULT = re.compile(rb'<c r="([A-Z]+\d+)"([^>]*)><f\b(?:[^>]*/>|[^>]*>[^<]*</f>)<v>([^<]+)</v>')
_TEXT = re.compile(r'"[^"]*"|\[[^\[\]]*\]')
_NAME = re.compile(r"[\w.]+\b(?!\()")
_VOLATILE = re.compile(r"\b(?:TODAY|NOW|RAND\w*|INDIRECT)\(", re.IGNORECASE)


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
    """They hold only on a sheet that is unchanged, and whose formulas read no other."""
    names = {name.casefold() for owner in (workbook, *workbook) for name in owner.defined_names}
    names |= {name.casefold() for ws in workbook for name in ws.tables}
    for ws in workbook:
        cells = [cell for cell in ws._cells.values() if cell.data_type == "f"]
        if not any(isinstance(cell._value, Remembered) for cell in cells):
            continue
        text = _TEXT.sub("", "\n".join({str(getattr(c._value, "text", c._value)) for c in cells}))
        foreign = {*_NAME.findall(text.casefold())} & names - {
            name.casefold() for name in ws.tables
        }
        if ws.title in changed or foreign or "!" in text or _VOLATILE.search(text):
            for cell in cells:
                if isinstance(cell._value, Remembered):
                    cell._value = str(cell._value)
