"""Checks the runtime, the add-in and the link to Excel, and reports on each step.

The steps import what they need, so that a broken library fails one step and not the report.
"""

from __future__ import annotations

import datetime as dt
import platform
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from importlib.metadata import version
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from crossfoot.errors import CrossfootError
from crossfoot_addin.resources import bundled
from crossfoot_addin.verbs import Target

if TYPE_CHECKING:
    from crossfoot.model import Table
    from crossfoot.sheets.books.book import Block, Book
    from crossfoot_addin.excel.live_book import LiveBook
    from crossfoot_addin.setup.install import Host

_SAMPLES = bundled("workbook_templates/samples")
FIRST_MONTH = _SAMPLES / "bank-statement-2026-03.pdf"
NEXT_MONTH = _SAMPLES / "bank-statement-2026-04.pdf"
SCAN = _SAMPLES / "scanned-statement.pdf"

_LIBRARIES = ("pypdfium2", "onnxruntime", "openpyxl", "xlwings", "pyside6-essentials")
_BRIDGES = {"win32": "win32com.client", "darwin": "appscript"}


class SetUpStep(NamedTuple):
    result: Literal["PASS", "FAIL", "SKIP"]
    name: str
    detail: str


class SetUpReport:
    """It says nothing of the user's workbooks or PDFs, so it can be pasted into a bug report."""

    def __init__(self) -> None:
        self.steps: list[SetUpStep] = []

    @property
    def passed(self) -> bool:
        return all(step.result != "FAIL" for step in self.steps)

    @property
    def summary(self) -> str:
        if not self.passed:
            return "A step failed. Send this report to whoever looks after this computer."
        if any(step.result == "SKIP" for step in self.steps):
            return "No step failed, but those marked SKIP could not be tried."
        return "Every step passed."

    @property
    def text(self) -> str:
        lines = [
            f"Crossfoot {version('crossfoot')} on {platform.platform()}",
            f"Python {platform.python_version()} at {sys.executable}",
            "",
            *(f"{step.result}  {step.name}: {step.detail}" for step in self.steps),
            "",
            self.summary,
        ]
        return "\n".join(lines).replace(str(Path.home()), "~")

    def attempt(self, name: str, action: Callable[[], str]) -> bool:
        """Record what `action` says, or why it failed. Returns whether it passed."""
        try:
            step = SetUpStep("PASS", name, action())
        except _NotHereError as reason:
            step = SetUpStep("SKIP", name, str(reason))
        except Exception as error:
            expected = isinstance(error, CrossfootError)
            step = SetUpStep(
                "FAIL", name, str(error) if expected else f"{type(error).__name__}: {error}"
            )
        self.steps.append(step)
        return step.result == "PASS"


class _NotHereError(Exception):
    """Why a step cannot be tried on this computer now."""


def examine(target: Target) -> SetUpReport:
    report = SetUpReport()
    report.attempt("Libraries", _libraries)
    report.attempt("Read a PDF", lambda: _read(FIRST_MONTH).verdict)
    report.attempt("Read a scan", lambda: _read(SCAN).verdict)
    report.attempt("Save a workbook", _save_workbook)
    report.attempt("Add-in file", _addin_file)
    report.attempt("Add-in's Python", _addin_python)
    _try_excel(report, target)
    return report


def _libraries() -> str:
    # No other step loads Qt, and xlwings passes over a bridge to Excel that does not load.
    import_module("PySide6.QtWidgets")
    import_module("crossfoot_addin.excel.xlwings_loading")
    if sys.platform in _BRIDGES:
        import_module(_BRIDGES[sys.platform])
    return ", ".join(f"{name} {version(name)}" for name in _LIBRARIES)


def _read(pdf: Path) -> Table:
    from crossfoot import extract
    from crossfoot.pipeline import main_table

    table = main_table(extract(pdf))
    if table.status != "tied":
        raise CrossfootError(f"The sample should tie, but: {table.verdict}")
    return table


def _save_workbook() -> str:
    from crossfoot.sheets.books.file_book import FileBook

    book = FileBook()
    _import(book)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sample.xlsx")
        book.save(path)
        return _read_back(FileBook(path), FIRST_MONTH)


def _host() -> Host:
    from crossfoot_addin.setup.install import this_host

    host = this_host()
    if host is None:
        raise _NotHereError("Excel does not run on this system.")
    return host


def _addin_file() -> str:
    from crossfoot_addin.setup.xlam import is_current

    addin = _host().addin
    if not is_current(addin):
        fault = "is damaged, or of another version" if addin.exists() else "is missing"
        raise CrossfootError(f"{addin} {fault}; install Crossfoot again.")
    return str(addin)


def _addin_python() -> str:
    python = _host().linked_python()
    if python is None or not python.exists():
        raise CrossfootError("The add-in has no Python to start; install Crossfoot again.")
    if not python.parent.samefile(Path(sys.executable).parent):
        raise CrossfootError(
            f"The add-in starts another Python, {python}; "
            "run `crossfoot-addin install` to have it start this one."
        )
    return str(python)


def _try_excel(report: SetUpReport, target: Target) -> None:
    """Works in a new workbook, which is closed unsaved whatever happens."""
    opened = ExitStack()
    books: list[LiveBook] = []

    def connect() -> str:
        from crossfoot_addin.excel.workbooks import NoExcelError, scratch_book

        try:
            books.append(opened.enter_context(scratch_book(target.hwnd)))
        except NoExcelError as error:
            if target != Target():  # The click came from Excel, so it is there.
                raise
            raise _NotHereError(f"{error} Importing into Excel was not tried.") from error
        return "opened a scratch workbook"

    def close() -> str:
        opened.close()
        return "nothing was saved"

    if not report.attempt("Link to Excel", connect):
        return
    (book,) = books
    report.attempt("Write and read each kind of cell", partial(_round_trip, book))
    if report.attempt("Import into Excel", partial(_import, book)):
        report.attempt("Read the import back", partial(_read_back, book, FIRST_MONTH))
        if report.attempt("Refresh in Excel", partial(_refresh, book)):
            report.attempt("Read the refresh back", partial(_read_back, book, NEXT_MONTH))
    from crossfoot_addin.setup.excel_trials import TRIALS, run_trial

    for number, (name, trial) in enumerate(TRIALS.items(), 1):
        report.attempt(name, partial(run_trial, book, f"Trial {number}", trial))
    report.attempt("Close the scratch workbook", close)


def _round_trip(book: Book) -> str:
    """What Excel's language, separators or date system are most likely to change."""
    from crossfoot.sheets.books.book import Formula, Rect, Spot, Style

    sheet, number_format = book.sheets()[0], "#,##0.00;(#,##0.00)"
    cells: Block = [
        [1234.56789, dt.date(2026, 3, 2), Formula("=SUM(A1,0.5)")],
        ["00123", "1-2", "=1+1"],
        ["'März €", "12E3", "TRUE"],
    ]
    with book.editing():
        book.write(sheet, 1, 1, cells)
        book.paint(sheet, [Rect.cell(1, 1)], Style(number_format=number_format))
    _compare(cells, book.read(sheet, Rect.of(1, 1, cells)))
    _compare([[number_format]], [[book.number_format(Spot(sheet, 1, 1))]])
    return "a number and its format, a date, a formula and text are unchanged"


def _import(book: Book) -> str:
    from crossfoot.recipe import Recipe
    from crossfoot.sheets.first_import import import_tables
    from crossfoot.sheets.store.hidden_sheet import Source

    table = _read(FIRST_MONTH)
    import_tables(book, [(table, Recipe())], Source.of(FIRST_MONTH))
    return table.verdict


def _refresh(book: Book) -> str:
    from crossfoot.refresh.replacing import refresh
    from crossfoot.refresh.replay import propose
    from crossfoot.sheets.catalog import list_imports

    (outcome,) = refresh(book, propose(list_imports(book), NEXT_MONTH))
    return outcome.verdict


def _read_back(book: Book, pdf: Path) -> str:
    from crossfoot.sheets.catalog import list_imports
    from crossfoot.sheets.content.arranging import lay_out

    content = lay_out(_read(pdf), None)
    (imported,) = list_imports(book)
    table = next(table for table in book.tables() if table.name == imported.name)
    wanted: Block = [content.headings, *(line.values for line in content.lines)]
    _compare(wanted, book.read(table.sheet, table.area))
    return f"{len(content.lines)} rows, every cell as in the PDF"


def _compare(wanted: Block, found: Block) -> None:
    for number, (written, read) in enumerate(zip_longest(wanted, found), 1):
        if written != read:
            raise CrossfootError(f"Row {number} should be {written}, but is {read}.")
