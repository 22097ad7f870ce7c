"""What we only suspect of Excel, and rely on. Check set-up tries each on a sheet of its own."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from crossfoot.errors import CrossfootError
from crossfoot.sheets.books.book import (
    Attached,
    Formula,
    Rect,
    Shift,
    Spot,
    Style,
    TableInfo,
    Value,
)
from crossfoot.sheets.books.transaction import changing
from crossfoot_addin.excel.live_book import LiveBook

Trial = Callable[[LiveBook, str], str]

_TABLE = Rect(1, 1, 4, 2)
_SUM = Rect.cell(7, 2)
_DOLLARS = "\\$#,##0.00"


def run_trial(book: LiveBook, sheet: str, trial: Trial) -> str:
    """The sheet has a Table of three rows, and under it a sum of their cells."""
    with changing(book) as changes:
        changes.add_sheet(sheet)
        changes.write(sheet, 1, 1, [["Item", "Amount"], ["a", 1.0], ["b", 2.0], ["c", 3.0]])
        changes.write(sheet, _SUM.top, _SUM.left, [[Formula("=SUM(B2:B4)")]])
        changes.add_table(TableInfo(sheet.replace(" ", "_"), sheet, _TABLE))
    return trial(book, sheet)


def _writing_beneath(book: LiveBook, sheet: str) -> str:
    (table,) = book.tables(sheet)
    with changing(book) as changes:
        changes.write(sheet, 5, 1, [[None, None], ["Total", 6.0]])
        book.resize_table(table)
    _expect("The Table", book.tables(sheet), [table])
    return "the Table keeps its range"


def _rows_through_a_table(book: LiveBook, sheet: str) -> str:
    shift = Shift([(3, 2)], _TABLE.columns)
    for step, bottom in ((shift, 6), (shift.inverse(), 4)):
        with changing(book) as changes:
            changes.shift(sheet, step)
        _expect("The Table's last row", book.tables(sheet)[0].area.bottom, bottom)
        _expect("The sum", list(book.formulas(sheet).values()), [f"=SUM(B2:B{bottom})"])
    return "the Table and a sum over it grow and shrink"


def _column_through_a_table(book: LiveBook, sheet: str) -> str:
    with changing(book) as changes:
        changes.shift(sheet, Shift([(2, 1)], vertical=False))
    _expect("The Table", str(book.tables(sheet)[0].area), "A1:C4")
    return "the Table gains the column"


def _new_first_row(book: LiveBook, sheet: str) -> str:
    with changing(book) as changes:
        book.paint(sheet, [Rect(1, 1, 1, 2)], Style(fill="1F3864", bold=True))
        changes.shift(sheet, Shift([(2, 1)], _TABLE.columns))
    _expect("Its look", book.looks(sheet, Rect(2, 1, 2, 2)), {})
    return "it does not take the headings' look"


def _lone_formula(book: LiveBook, sheet: str) -> str:
    cells: list[list[Value]] = [[None], [Formula("=1+1")], [None]]
    with changing(book) as changes:
        changes.write(sheet, 2, 2, cells)
    _expect("The column", book.read(sheet, Rect(2, 2, 4, 2)), cells)
    return "it is not filled down its column"


def _scattered_formats(book: LiveBook, sheet: str) -> str:
    look = Style(bold=True, color="C00000", fill="FFFF00", struck=True, underlined=True)
    with changing(book):
        book.paint(sheet, [Rect.cell(2, 1), Rect.cell(4, 2)], look)
    _expect("The looks", book.looks(sheet, _TABLE), {(2, 1): look, (4, 2): look})
    return "fonts and fills are set at once, and found again"


def _dollars(book: LiveBook, sheet: str) -> str:
    with changing(book):
        book.paint(sheet, [Rect.cell(2, 2)], Style(number_format=_DOLLARS))
    shown = book.calls.get(book.xw.sheets[sheet]["B2"].api, "Text")
    _expect("A dollar sign's being shown", "$" in shown, True)
    return "dollars show as dollars"


def _filter(book: LiveBook, sheet: str) -> str:
    cells = book.xw.sheets[sheet]
    book.calls.call(cells[str(_TABLE)].api, "AutoFilter", Field=2, Criteria1=">1")
    with changing(book) as changes:
        changes.write(sheet, 2, 2, [[5.0], [0.0], [7.0]])
    hidden = [bool(book.calls.get(cells[f"{row}:{row}"].api, "Hidden")) for row in (2, 3, 4)]
    _expect("Which rows are hidden", hidden, [False, True, False])
    return "hidden rows are written, and the filter is applied again"


def _hidden_rows(book: LiveBook, sheet: str) -> str:
    with changing(book):
        book.hide_rows(sheet, [range(3, 4)], hidden=True)
    _expect("The hidden rows", book.hidden_rows(sheet, _TABLE.rows), {3})
    return "they are found"


def _link(book: LiveBook, sheet: str) -> str:
    spot, attached = Spot(sheet, 2, 1), Attached("A note", "bill.pdf")
    for wanted in ({spot: attached}, {}):
        with changing(book):
            book.attach(spot, wanted.get(spot, Attached()))
        _expect("What is attached", book.attachments(sheet), wanted)
        _expect("The cell", book.read(sheet, Rect.cell(2, 1)), [["a"]])
    return "they come and go, and the cell's value stays"


def _pasted_error(book: LiveBook, sheet: str) -> str:
    book.calls.put_english(book.xw.sheets[sheet]["B2"].api, "Formula", "#N/A")
    _expect("The cell", book.read(sheet, Rect.cell(2, 2)), [[Formula("=#N/A")]])
    return "#N/A is not taken for an empty cell"


def _merged_and_array_cells(book: LiveBook, sheet: str) -> str:
    cells = book.xw.sheets[sheet]
    cells["D2:D3"].merge()
    cells["F2:F3"].formula_array = "=B2:B3"
    for area in (Rect(1, 4, 4, 5), Rect(1, 5, 4, 6)):
        try:
            book.check_writable(sheet, area)
        except CrossfootError:
            continue
        raise CrossfootError(f"Crossfoot would have written over {area}.")
    return "they are noticed before anything is written"


def _frozen_headings(book: LiveBook, sheet: str) -> str:
    with changing(book):
        book.present(sheet, 1, landscape=True)
        book.show(Spot(sheet, 2, 1))
    _expect("The selection", book.selection(), Spot(sheet, 2, 1))
    window = book.calls.items(book.xw.api, "Windows")[0]
    _expect("The panes' being frozen", book.calls.get(window, "FreezePanes"), True)
    return "the sheet comes to the front with its headings frozen"


def _taking_back(book: LiveBook, sheet: str) -> str:
    def state() -> object:
        names = ("Interactive", "ScreenUpdating", "EnableEvents", "Calculation")
        settings = [book.calls.get_if_known(book.xw.app.api, name) for name in names]
        return book.sheets(), book.tables(sheet), book.read(sheet, Rect(1, 1, 9, 2)), settings

    before = state()
    with suppress(_InterruptedError), changing(book) as changes:
        changes.add_sheet(f"{sheet} more")
        changes.shift(sheet, Shift([(3, 1)], _TABLE.columns))
        changes.write(sheet, 2, 1, [["x", 8.0], ["y", 9.0]])
        raise _InterruptedError
    _expect("The workbook", state(), before)
    return "the workbook and Excel's settings are as they were"


class _InterruptedError(Exception):
    pass


def _expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        raise CrossfootError(f"{what} should be {wanted}, but is {found}.")


TRIALS: dict[str, Trial] = {
    "Write right under a Table": _writing_beneath,
    "Insert and delete rows in a Table": _rows_through_a_table,
    "Insert a column in a Table": _column_through_a_table,
    "Insert a first row": _new_first_row,
    "Write one formula in a Table": _lone_formula,
    "Format scattered cells": _scattered_formats,
    "Show a currency": _dollars,
    "Write under a filter": _filter,
    "Hide rows": _hidden_rows,
    "Move a comment and a link": _link,
    "Read a pasted error": _pasted_error,
    "Meet merged cells and an array formula": _merged_and_array_cells,
    "Freeze the headings": _frozen_headings,
    "Take back a failed change": _taking_back,
}
