"""Stands in for pywin32, and passes its calls to the model."""

import ctypes
import datetime as dt
import decimal
import sys
import types
from unittest import mock

from pyopenvba.exceptions import VBARuntimeError
from pyopenvba.interpreter import _values as vba
from pyopenvba.interpreter._objects import VBAObject

from crossfoot_addin.excel import patience

APPS = {}  # by window handle
WAITS = 10  # for a busy Excel

ENGLISH = 0x409
LOCAL_PROPERTIES = ("NumberFormat", "Formula", "Formula2")
EXCEPTION_OCCURRED, CALL_REJECTED, DISCONNECTED = -2147352567, -2147418111, -2147417848
VBA_ERROR_BASE = -2146828288
UNKNOWN_NAME = -2147352570
USER_IS_CLICKING = 50290  # 0x800AC472
PROPERTY_PUT = 4


class ComError(Exception):
    def __init__(self, hresult, strerror=None, excepinfo=None, argerror=None):
        super().__init__(hresult, strerror, excepinfo, argerror)
        self.hresult, self.strerror, self.excepinfo = hresult, strerror, excepinfo


class NotModelledError(Exception):
    """Not an AttributeError, which xlwings takes for a busy Excel."""


def refusal(description, number=1004):
    details = (0, "Microsoft Excel", description, None, 0, VBA_ERROR_BASE + number)
    return ComError(EXCEPTION_OCCURRED, "Exception occurred.", details)


def to_vba(value):
    if type(value).__name__ in ("COMRetryObjectWrapper", "PatientObject"):
        value = value._inner
    if isinstance(value, Dispatch):
        return value._target
    if value is None:
        return vba.EMPTY
    if isinstance(value, (bool, str, float)):
        return value
    if isinstance(value, int):
        return vba.VBAInt(value)
    if isinstance(value, dt.datetime):
        return vba.VBADate.from_datetime(value.replace(tzinfo=None))
    if isinstance(value, (list, tuple)) and isinstance(value[0], (list, tuple)):
        items = [to_vba(cell) for column in zip(*value, strict=True) for cell in column]
        return vba.VBAArray([(0, len(value) - 1), (0, len(value[0]) - 1)], items=items)
    if isinstance(value, (list, tuple)):
        return vba.VBAArray([(0, len(value) - 1)], items=[to_vba(item) for item in value])
    raise TypeError(f"A {type(value).__name__} must not be sent to Excel")


def to_python(value, excel):
    if isinstance(value, VBAObject):
        return Dispatch(value, excel)
    if any(value is nothing for nothing in (vba.EMPTY, vba.NOTHING, vba.NULL, vba.MISSING)):
        return None
    if isinstance(value, vba.VBAInt):
        return int(value)
    if isinstance(value, vba.VBACurrency):
        return decimal.Decimal(value)
    if isinstance(value, vba.VBADate):
        return value.to_datetime().replace(tzinfo=dt.UTC)
    if isinstance(value, vba.VBAErrorValue):
        return VBA_ERROR_BASE + value.number
    if isinstance(value, vba.VBAArray):
        items = tuple(to_python(item, excel) for item in value.items)
        height = value.bounds[0][1] - value.bounds[0][0] + 1
        return items if value.dimensions == 1 else tuple(items[i::height] for i in range(height))
    return value


class Dispatch:
    """A COM object as pywin32 presents it."""

    def __init__(self, target, excel):
        self.__dict__.update(_target=target, _excel=excel, _oleobj_=_RawDispatch(self))

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        if name in self._excel.lacks:
            raise AttributeError(name)
        member = self._target.vba_member(name)
        takes_arguments = name in ("Range", "Item", "End")
        if member is None and name.startswith("Get"):  # GetAddress, GetResize
            name, takes_arguments = name[3:], True
            member = self._target.vba_member(name)
        if member and (member.kind == "method" or (member.parameters and takes_arguments)):
            return types.MethodType(lambda _, *args, **named: self._call(name, args, named), self)
        self._refuse_if_local(name)
        return self._trip(self._target.vba_get, name)

    def __setattr__(self, name, value):
        self._refuse_if_local(name)
        self._trip(self._target.vba_set, name, to_vba(value))

    def __call__(self, *args, **named):
        member = self._target.vba_member("Item") or self._target.vba_default_member()
        return self._call(member.name, args, named)

    def __iter__(self):
        try:
            self._trip(lambda: None)
        except ComError:
            raise TypeError("This object does not support enumeration") from None
        return (self._trip(lambda item=item: item) for item in self._target.vba_iterate())

    def __bool__(self):
        return True

    def __eq__(self, other):
        return other is not None and self._target is to_vba(other)

    def _call(self, name, args, named):
        if name == "Range" and self._excel.localised and isinstance(args[0], str):
            args = [args[0].translate({ord(","): "?", ord(";"): ","}), *args[1:]]
        args = [vba.MISSING if value is None else to_vba(value) for value in args]
        named = {key: to_vba(value) for key, value in named.items() if value is not None}
        return self._trip(self._target.vba_get, name, args, named)

    def _refuse_if_local(self, name):
        if self._excel.localised and name in LOCAL_PROPERTIES:
            raise refusal(f"Unable to use the {name} property of the Range class")

    def _trip(self, action, *args):
        excel = self._excel
        excel.calls += 1
        if excel.hwnd not in APPS:
            raise ComError(DISCONNECTED, "The object invoked has disconnected from its clients.")
        if excel.busy:
            raise ComError(CALL_REJECTED, "Call was rejected by callee.")
        if excel.calls in excel.busy_at:
            if excel.calls % 2:
                raise ComError(CALL_REJECTED, "Call was rejected by callee.")
            raise refusal(None, USER_IS_CLICKING)
        if excel.calls == excel.fail_at or (args and args[0] in excel.refuses):
            raise refusal("Application-defined or object-defined error")
        excel.log.append(args[0] if args else None)
        try:
            return to_python(action(*args), excel)
        except VBARuntimeError as error:
            raise refusal(error.description, error.number) from None
        except AttributeError as error:
            raise NotModelledError(str(error)) from error


class _RawDispatch:
    """The IDispatch under a pywin32 object, whose calls name their locale."""

    def __init__(self, owner):
        self._owner = owner

    def GetIDsOfNames(self, *locale_and_name):
        owner, name = self._owner, locale_and_name[-1]
        owner._trip(lambda: None)
        if name in owner._excel.lacks:
            raise ComError(UNKNOWN_NAME, "Unknown name.")
        return name

    def Invoke(self, name, locale, how, _result_wanted, *value):
        owner = self._owner
        if locale != ENGLISH:
            owner._refuse_if_local(name)
        # The model has little of Formula2, which differs from Formula only for dynamic arrays.
        name = name.removesuffix("2")
        if how == PROPERTY_PUT:
            return owner._trip(owner._target.vba_set, name, to_vba(*value))
        return owner._trip(owner._target.vba_get, name, [*map(to_vba, value)])


class _Clock:
    """Only sleeping takes time, so that no test waits or depends on the machine's speed."""

    now = 0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


def install():
    import xlwings

    if "xlwings._xlwindows" in sys.modules:
        return xlwings
    names = "pywintypes pythoncom win32api win32con win32com win32com.client win32gui win32process"
    fakes = {name: mock.MagicMock(name=name) for name in [*names.split(), "win32timezone"]}
    fakes["win32com"].client = fakes["win32com.client"]
    fakes["win32com.client"].CDispatch = fakes["win32com.client"].DispatchBaseClass = Dispatch
    fakes["pywintypes"].com_error = fakes["pywintypes"].error = ComError
    fakes["pywintypes"].TimeType = dt.datetime
    fakes["pythoncom"].ole_error = fakes["pythoncom"].com_error = ComError
    fakes["pythoncom"].__file__ = "pythoncom"
    fakes["pythoncom"].CoInitialize = lambda: None
    fakes["win32timezone"].TimeZoneInfo = types.SimpleNamespace(utc=lambda: dt.UTC)
    fakes["win32process"].GetWindowThreadProcessId = lambda hwnd: (0, hwnd)
    sys.modules.update(fakes)
    libraries = {name: mock.MagicMock() for name in ("oledll", "windll", "PyDLL")}
    with mock.patch.multiple(ctypes, create=True, **libraries):
        from xlwings import _xlwindows as engine

    def application(hwnd):
        if hwnd not in APPS:
            raise OSError("Invalid window handle")
        return engine.COMRetryObjectWrapper(Dispatch(APPS[hwnd].app.application, APPS[hwnd]))

    engine.get_excel_hwnds = lambda: reversed(APPS)
    engine.get_xl_app_from_hwnd = application
    patience.Patience.SECONDS = patience.Patience.SECONDS_WHILE_EDITING = WAITS
    patience.Patience.PAUSE = 1
    patience.time = _Clock()
    xlwings.engines.add(xlwings.Engine(impl=engine.engine))
    xlwings.engines.active = xlwings.engines["excel"]
    return xlwings
