"""The calls that xlwings lacks, or makes in the user's language, for Windows and for macOS.

Properties and methods go by their names in Excel's VBA reference. `api` is the native object
behind an xlwings one.
"""

from __future__ import annotations

import importlib
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from crossfoot.errors import CrossfootError
from crossfoot_addin.excel.patience import BUSY_CODES, PatientObject, codes_of
from crossfoot_addin.excel.xlwings_loading import xw

BUSY = "Excel is busy. Finish editing the cell or close any open dialog, then try again."
CLOSED = "The workbook has been closed, or Excel has; open it and try again."


class WindowsCalls:
    ENGLISH = 0x409  # pywin32 passes the user's locale, in which "0.00" or "SUM" may mean nothing
    CLOSED_CODES = frozenset({0x80010108, 0x800401A8, 0x800401FD, 0x800706BA, 0x800706BE})
    UNKNOWN_NAME = 0x80020006
    LANDSCAPE: Any = 2
    UNDERLINES: Any = (-4142, 2)  # none, and single
    FORMATS_FROM_BELOW = True  # inserted cells can take them
    _GET, _PUT, _AS_XML, _VISIBLE_CELLS = 2, 4, 11, 12
    _ERROR_VALUES = range(-0x7FF60000, -0x7FF50000)

    def __init__(self) -> None:
        self.engine = _engine("windows")
        self.engine.COMRetryObjectWrapper = PatientObject
        self.engine.pythoncom.CoInitialize()
        self.errors: tuple[type[Exception], ...] = (self.engine.pywintypes.com_error, OSError)
        self.separators = [",", ";"]  # between the areas of an address, by the user's locale
        self._ids: dict[str, int | None] = {}

    def app(self, hwnd: int) -> Any:
        return xw.App(impl=self.engine.App(xl=hwnd))

    def get(self, api: Any, name: str) -> Any:
        return getattr(api, name)

    def put(self, api: Any, name: str, value: object) -> None:
        setattr(api, name, value)

    def call(self, api: Any, name: str, **arguments: object) -> None:
        getattr(api, name)(**arguments)

    def items(self, api: Any, collection: str) -> list[Any]:
        return list(getattr(api, collection))

    def child(self, api: Any, name: str) -> Any:
        return getattr(api, name)

    def get_if_known(self, api: Any, name: str) -> Any:
        """False from an Excel that is too old to have the property."""
        try:
            return self.get(api, name)
        except self.errors as error:
            if self.UNKNOWN_NAME not in codes_of(error):
                raise
            return False

    def get_english(self, cells: Any, name: str) -> Any:
        return self._invoke(cells, name, self._GET)

    def put_english(self, cells: Any, name: str, value: object) -> None:
        self._invoke(cells, name, self._PUT, value)

    def formula_property(self, cells: Any) -> str:
        """Formula would turn dynamic array formulas into others. Excel 2019 has no Formula2."""
        return "Formula" if self._id(cells, "Formula2") is None else "Formula2"

    def address(self, cells: Any) -> str:
        return str(cells.Address)

    def values(self, cells: Any) -> Any:
        return cells.Value

    def as_xml(self, cells: Any) -> str | None:
        """In the XML Spreadsheet format, if Excel will give it."""
        with suppress(*self.errors):
            return str(self._invoke(cells, "Value", self._GET, self._AS_XML))
        return None

    def selection(self, app: Any) -> tuple[str, str] | None:
        """The name of its sheet, and its address. xlwings takes fourteen calls for them."""
        cells = app.api.Selection
        try:
            return cells.Worksheet.Name, self.address(cells)
        except AttributeError:  # nothing is selected
            return None
        except self.errors as error:  # or a chart or a shape is
            if codes_of(error) & (BUSY_CODES | self.CLOSED_CODES):
                raise
            return None

    def visible_parts(self, cells: Any) -> list[str]:
        visible = cells.SpecialCells(self._VISIBLE_CELLS)
        if re.fullmatch(r"[$:\w]+", address := self.address(visible)):
            return [address]
        return [self.address(part) for part in visible.Areas]  # a long address is cut short

    def is_error_value(self, value: object) -> bool:
        return type(value) is int and value in self._ERROR_VALUES

    def may_hold_values(self, cells: Any) -> bool:
        return bool(cells.Application.WorksheetFunction.CountA(cells))

    def may_have_pivots(self, book: Any) -> bool:
        return bool(book.PivotCaches().Count)

    def by_name(self, sheets: Any) -> dict[str, Any]:
        return {sheet.name: sheet for sheet in sheets}

    def add_sheet(self, sheets: Any, name: str, beside: Any, *, after: bool) -> Any:
        # xlwings takes nine calls for this. With After alone, pywin32 would pass nothing.
        added = sheets.api.Add(None, beside.api) if after else sheets.api.Add(beside.api)
        added.Name = name
        return xw.Sheet(impl=self.engine.Sheet(xl=added))

    def add_link(self, cell: Any, link: str) -> None:
        address, _, place = link.partition("#")
        cell.api.Hyperlinks.Add(cell.api, address, place)

    def explain(self, error: Any) -> str:
        codes = codes_of(error)
        if codes & BUSY_CODES:
            return BUSY
        if isinstance(error, OSError) or codes & self.CLOSED_CODES:  # its window is gone
            return CLOSED
        return _refused((error.excepinfo and error.excepinfo[2]) or error.strerror)

    def _id(self, cells: Any, name: str) -> int | None:
        """A property's number, which is the same for all objects of its kind."""
        if name not in self._ids:
            try:
                ask = cells._oleobj_.GetIDsOfNames
                self._ids[name] = PatientObject.patience.attempt(lambda: ask(name))
            except self.errors as error:
                if self.UNKNOWN_NAME not in codes_of(error):
                    raise
                self._ids[name] = None
        return self._ids[name]

    def _invoke(self, cells: Any, name: str, how: int, *value: object) -> Any:
        arguments = self._id(cells, name), self.ENGLISH, how, how == self._GET, *value
        return PatientObject.patience.attempt(lambda: cells._oleobj_.Invoke(*arguments))


class MacCalls:
    BUSY_CODES = frozenset({-1712})  # the event timed out
    CLOSED_CODES = frozenset({-600, -609, -1728})
    NOT_ALLOWED = -1743
    FORMATS_FROM_BELOW = False
    LACKS = frozenset({"AutoSaveOn", "HasSpill", "Interactive", "PrintCommunication"})
    TERMS = {  # noqa: RUF012
        "AutoFilter": "autofilter_object",
        "AutoFilterMode": "autofilter_mode",
        "ClearComments": "clear_Excel_comments",
        "Column": "first_column_index",
        "Date1904": "date_1904",
        "RefersTo": "references",
        "Row": "first_row_index",
        "Text": "string_value",
        "On": "filter_on",
        "Orientation": "page_orientation",
        "Range": "range_object",
        "Unlist": "convert_to_range",
    }

    def __init__(self) -> None:
        self.engine = engine = _engine("mac")
        self.separators: list[str] = []  # xlwings cannot hold a range of several areas here
        self.errors: tuple[type[Exception], ...] = (engine.CommandError,)
        self.LANDSCAPE = engine.kw.landscape
        self.UNDERLINES = engine.kw.underline_style_none, engine.kw.underline_style_single
        self._missing = engine.kw.missing_value

    def app(self, hwnd: int) -> Any:
        return xw.apps.active

    def get(self, api: Any, name: str) -> Any:
        value = self.child(api, name).get()
        return None if value == self._missing else value

    def put(self, api: Any, name: str, value: object) -> None:
        self.child(api, name).set(value)

    def call(self, api: Any, name: str, **arguments: object) -> None:
        command = "autofilter_range" if name == "AutoFilter" else self.term(name)
        getattr(api, command)(**{self.term(key): value for key, value in arguments.items()})

    def items(self, api: Any, collection: str) -> list[Any]:
        return list(self.get(api, collection) or ())

    def child(self, api: Any, name: str) -> Any:
        return getattr(api, self.term(name))

    def get_if_known(self, api: Any, name: str) -> Any:
        return False if name in self.LACKS else self.get(api, name)

    get_english, put_english = get, put

    def formula_property(self, cells: Any) -> str:
        return "Formula2"

    def address(self, cells: Any) -> str:
        return str(cells.get_address())

    def values(self, cells: Any) -> Any:
        return cells.value.get()

    def as_xml(self, cells: Any) -> str | None:
        return None

    def selection(self, app: Any) -> tuple[str, str] | None:
        cells = app.selection
        return None if cells is None else (cells.sheet.name, cells.address)

    def visible_parts(self, cells: Any) -> list[str]:
        return self.address(cells.special_cells(type=self.engine.kw.cell_type_visible)).split(",")

    def is_error_value(self, value: object) -> bool:
        return bool(value == self._missing)

    def may_hold_values(self, cells: Any) -> bool:
        return True

    def may_have_pivots(self, book: Any) -> bool:
        return True

    def by_name(self, sheets: Any) -> dict[str, Any]:
        """As listed, each stands for whichever sheet has its place, and a new one may take that."""
        return {name: sheets(name) for name in [sheet.name for sheet in sheets]}

    def add_sheet(self, sheets: Any, name: str, beside: Any, *, after: bool) -> Any:
        return sheets.add(name, **{"after" if after else "before": beside})

    def add_link(self, cell: Any, link: str) -> None:
        shown = self.get(cell.api, "Text")
        cell.impl.add_hyperlink(link, shown or link, "")  # xlwings' own adds "http://"

    def explain(self, error: Any) -> str:
        if error.errornumber == self.NOT_ALLOWED:
            return (
                "macOS has not let Crossfoot control Excel; allow it under System Settings > "
                "Privacy & Security > Automation."
            )
        if error.errornumber in self.BUSY_CODES | self.CLOSED_CODES:
            return BUSY if error.errornumber in self.BUSY_CODES else CLOSED
        return _refused(error.errormessage)

    @classmethod
    def term(cls, name: str) -> str:
        return cls.TERMS.get(name) or re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()


Calls = WindowsCalls | MacCalls


@contextmanager
def explained(calls: Calls) -> Iterator[None]:
    try:
        yield
    except calls.errors as error:
        raise CrossfootError(calls.explain(error)) from error


def _engine(platform: str) -> Any:
    return importlib.import_module(f"xlwings._xl{platform}")


def _refused(cause: object) -> str:
    said = " ".join(str(cause).split()).rstrip(".")
    return f"Excel refused a change ({said}); see whether cells are merged, protected or in use."
