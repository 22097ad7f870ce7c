"""Every place in a workbook file that holds a formula."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from openpyxl.utils.cell import range_boundaries

from crossfoot.sheets.books.book import Rect
from crossfoot.sheets.books.formulas import searchable


class Slot(NamedTuple):
    what: str  # for a message
    sheet: str | None  # what its references mean when they name no sheet
    area: Rect | None  # the cell that holds it, if one does
    holder: Any
    key: str | int  # of the holder: an attribute, or an index

    @property
    def text(self) -> str:
        key = self.key
        return str(self.holder[key] if isinstance(key, int) else getattr(self.holder, key))

    def change(self, how: Callable[[str], str]) -> None:
        if (text := how(self.text)) == self.text:
            return
        if isinstance(self.key, int):
            self.holder[self.key] = text
        else:
            setattr(self.holder, self.key, text)


class FormulaSlots:
    """Remembers what each sheet's formulas say, to pass over those that cannot matter."""

    def __init__(self, workbook: Any) -> None:
        self._workbook = workbook
        self._texts: dict[Any, str] = {}

    def forget(self, ws: Any) -> None:
        self._texts.pop(ws, None)

    def mentioning(self, word: str, home: Any) -> Iterator[Slot]:
        """The names, all of `home`'s, and those of every sheet that has the word in a formula."""
        word, sheets = searchable([word]), self._workbook._sheets
        for names in filter(None, (owner.defined_names for owner in (self._workbook, *sheets))):
            for name in names.values():
                yield Slot(f'the name "{name.name}"', None, None, name, "attr_text")
        for ws in sheets:
            if ws is not home and ws not in self._texts:
                self._texts[ws] = searchable({slot.text for slot in _sheet_slots(ws)})
            if ws is home or word in self._texts[ws]:
                yield from _sheet_slots(ws)


def _sheet_slots(ws: Any) -> Iterator[Slot]:
    yield from _cell_slots(ws)
    yield from _rule_slots(ws)
    for table in ws.tables.values():
        left, top, _, _ = range_boundaries(table.ref)
        for column in table.tableColumns:
            for formula in filter(None, (column.calculatedColumnFormula, column.totalsRowFormula)):
                yield Slot("", ws.title, Rect.cell(top or 1, left or 1), formula, "attr_text")


def _cell_slots(ws: Any) -> Iterator[Slot]:
    for at, cell in ws._cells.items():
        if cell.data_type == "f":
            holder = (cell, "_value") if isinstance(cell._value, str) else (cell._value, "text")
            what = f"the formula in {ws.title}!{cell.coordinate}"
            yield Slot(what, ws.title, Rect.cell(*at), *holder)
        if cell.hyperlink and cell.hyperlink.location and not cell.hyperlink.target:
            what = f"the link in {ws.title}!{cell.coordinate}"
            yield Slot(what, ws.title, Rect.cell(*at), cell.hyperlink, "location")


def _rule_slots(ws: Any) -> Iterator[Slot]:
    what = f'a formatting or validation rule on "{ws.title}"'
    for formatting in ws.conditional_formatting:
        for rule in formatting.rules:
            for index in range(len(rule.formula)):
                yield Slot(what, ws.title, None, rule.formula, index)
    for validation in ws.data_validations.dataValidation:
        for key in ("formula1", "formula2"):
            if getattr(validation, key):
                yield Slot(what, ws.title, None, validation, key)
