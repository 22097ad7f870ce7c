"""The calls that xlwings lacks, or makes in the user's language, for Windows and for macOS.

Properties and methods go by their names in Excel's VBA reference. `api` is the native object
behind an xlwings one.
"""

from __future__ import annotations

import atexit
import importlib
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import xlwings as xw

from crossfoot.errors import CrossfootError
from crossfoot.sheets.books.book import Rect

BUSY = "Excel is busy. Finish editing the cell or close any open dialog, then try again."
CLOSED = "The workbook has been closed, or Excel has; open it and try again."


class WindowsCalls:
    ENGLISH = 0x409  # pywin32 passes the user's locale, in which "0.00" or "SUM" may mean nothing
    BUSY_ATTEMPTS = 2_000  # a few seconds; left alone, xlwings tries a busy Excel for ever
    BUSY_CODES = frozenset({0x80010001, 0x8001010A, 0x800AC472})
    CLOSED_CODES = frozenset({0x80010108, 0x800401A8, 0x800401FD, 0x800706BA, 0x800706BE})
    UNKNOWN_NAME = 0x80020006
    FEW_AREAS = 8
    LANDSCAPE: Any = 2
    _GET, _PUT, _CONSTANT_CELLS = 2, 4, 2

    def __init__(self) -> None:
        self._engine = _engine("windows")
        atexit.unregister(self._engine.cleanup)  # it would kill every Excel that has no workbook
        self._engine.N_COM_ATTEMPTS = self.BUSY_ATTEMPTS
        self._engine.pythoncom.CoInitialize()
        self.errors: tuple[type[Exception], ...] = (
            self._engine.pywintypes.com_error,
            self._engine.ExcelBusyError,
            OSError,
        )

    def app(self, hwnd: int) -> Any:
        return xw.App(impl=self._engine.App(xl=hwnd))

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

    def get_english(self, api: Any, name: str) -> Any:
        return self._invoke(api, name, self._GET)

    def put_english(self, api: Any, name: str, value: object) -> None:
        self._invoke(api, name, self._PUT, value)

    def formula_property(self, api: Any) -> str:
        """Formula would turn dynamic array formulas into others. Excel 2019 has no Formula2."""
        try:
            self._engine.COMRetryMethodWrapper(api._oleobj_.GetIDsOfNames)("Formula2")
        except self._engine.pywintypes.com_error as error:
            if error.hresult & 0xFFFFFFFF != self.UNKNOWN_NAME:
                raise
            return "Formula"
        return "Formula2"

    def each_area(self, sheet: Any, areas: Sequence[Rect], refill: Refill) -> list[Any]:
        """Ranges that cover the areas: one in all, however many the areas are.

        An address holds only some twenty areas, and its separator depends on the locale. So the
        cells are marked for a moment, and Excel is asked for the marked ones.
        """
        if len(areas) <= self.FEW_AREAS:
            return [sheet.range(str(area)) for area in areas]
        tops, lefts, bottoms, rights = zip(
            *((a.top, a.left, a.bottom, a.right) for a in areas), strict=True
        )
        around = Rect(min(tops), min(lefts), max(bottoms), max(rights))
        marks: list[list[Any]] = [[""] * len(around.columns) for _ in around.rows]
        for area in areas:
            for row in area.rows:
                for column in area.columns:
                    marks[row - around.top][column - around.left] = 1.0
        cells = sheet.range(str(around))
        with refill(around):
            cells.raw_value = marks
            marked = cells.api.SpecialCells(self._CONSTANT_CELLS)
        return [xw.Range(impl=self._engine.Range(xl=marked))]

    def explain(self, error: Any) -> str:
        if isinstance(error, self._engine.ExcelBusyError):
            return BUSY
        if isinstance(error, OSError):  # its window is gone
            return CLOSED
        details = error.excepinfo or (None,) * 6
        codes = {code & 0xFFFFFFFF for code in (error.hresult, details[5]) if code}
        if codes & (self.BUSY_CODES | self.CLOSED_CODES):
            return BUSY if codes & self.BUSY_CODES else CLOSED
        return _refused(details[2] or error.strerror)

    def _invoke(self, api: Any, name: str, how: int, *value: object) -> Any:
        target = api._oleobj_

        def invoke() -> Any:
            return target.Invoke(target.GetIDsOfNames(name), self.ENGLISH, how, not value, *value)

        return self._engine.COMRetryMethodWrapper(invoke)()


class MacCalls:
    BUSY_CODES = frozenset({-1712})  # the event timed out
    CLOSED_CODES = frozenset({-600, -609, -1728})
    NOT_ALLOWED = -1743
    TERMS = {  # noqa: RUF012
        "AutoFilter": "autofilter_object",
        "AutoFilterMode": "autofilter_mode",
        "ClearComments": "clear_Excel_comments",
        "Column": "first_column_index",
        "Row": "first_row_index",
        "On": "filter_on",
        "Orientation": "page_orientation",
        "Range": "range_object",
        "Unlist": "convert_to_range",
    }

    def __init__(self) -> None:
        engine = _engine("mac")
        atexit.unregister(engine.cleanup)  # it would run a macro named CleanUp in every Excel
        self.errors: tuple[type[Exception], ...] = (engine.CommandError,)
        self.LANDSCAPE = engine.kw.landscape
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

    get_english, put_english = get, put

    def formula_property(self, api: Any) -> str:
        return "Formula2"

    def each_area(self, sheet: Any, areas: Sequence[Rect], refill: Refill) -> list[Any]:
        # xlwings cannot hold a range of several areas here.
        return [sheet.range(str(area)) for area in areas]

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
Refill = Callable[[Rect], Any]  # a context that puts the area's cells back as it ends


@contextmanager
def explained(calls: Calls) -> Iterator[None]:
    try:
        yield
    except calls.errors as error:
        raise CrossfootError(calls.explain(error)) from error


def lift_filters(calls: Calls, sheet: Any) -> list[Callable[[], None]]:
    """Shows a sheet's filtered rows, and gives a function to restore each criterion.

    While a filter is on, Excel writes only to the rows that show, and will not shift cells.
    """
    owners = [table.api for table in sheet.tables if table.show_autofilter]
    if calls.get(sheet.api, "AutoFilterMode"):
        owners.append(sheet.api)
    return [again for owner in owners for again in _lift(calls, owner)]


def _lift(calls: Calls, owner: Any) -> Iterator[Callable[[], None]]:
    def cells() -> Any:
        return calls.child(calls.child(owner, "AutoFilter"), "Range")

    def restorer(field: int, criteria: dict[str, object]) -> Callable[[], None]:
        def restore() -> None:
            if not criteria.keys() & {"Criteria1", "Criteria2"}:
                raise LookupError
            calls.call(cells(), "AutoFilter", Field=field, **criteria)

        return restore

    for field, one in enumerate(calls.items(calls.child(owner, "AutoFilter"), "Filters"), 1):
        if calls.get(one, "On"):
            criteria = {}
            for name in ("Criteria1", "Operator", "Criteria2"):
                with suppress(*calls.errors):  # Excel raises for a part that is not in use
                    if value := calls.get(one, name):
                        criteria[name] = value
            calls.call(cells(), "AutoFilter", Field=field)
            yield restorer(field, criteria)


def _engine(platform: str) -> Any:
    return importlib.import_module(f"xlwings._xl{platform}")


def _refused(cause: object) -> str:
    said = " ".join(str(cause).split()).rstrip(".")
    return f"Excel refused a change ({said}); see whether cells are merged, protected or in use."
