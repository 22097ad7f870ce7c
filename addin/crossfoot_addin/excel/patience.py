"""Waits for a busy Excel on Windows, whichever call finds it so."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import MethodType
from typing import Any, ClassVar

# The call was rejected; try later; the user is clicking or typing. None of them has run.
BUSY_CODES = frozenset({0x80010001, 0x8001010A, 0x800AC472})


def codes_of(error: BaseException) -> set[int]:
    """COM's code for an error, and Excel's own."""
    details = getattr(error, "excepinfo", None) or (None,) * 6
    return {code & 0xFFFFFFFF for code in (getattr(error, "hresult", None), details[5]) if code}


class Patience:
    SECONDS = 3.0  # before anything is changed, the user had better hear of it
    SECONDS_WHILE_EDITING = 20.0
    PAUSE = 0.05
    MOST_WAITS_IN_VAIN = 2  # in a row; or each step of a rollback would wait all over again

    def __init__(self) -> None:
        self._editing = False
        self._in_vain = 0

    @contextmanager
    def editing(self) -> Iterator[None]:
        self._editing, self._in_vain = True, 0
        try:
            yield
        finally:
            self._editing = False

    def attempt(self, call: Callable[[], Any]) -> Any:
        seconds = self.SECONDS_WHILE_EDITING if self._editing else self.SECONDS
        given_up = self._editing and self._in_vain >= self.MOST_WAITS_IN_VAIN
        deadline = time.monotonic() + (0 if given_up else seconds)
        while True:
            try:
                result = call()
            except Exception as error:
                if not codes_of(error) & BUSY_CODES:
                    raise
                if time.monotonic() >= deadline:
                    self._in_vain += 1
                    raise
                time.sleep(self.PAUSE)
            else:
                self._in_vain = 0
                return result


class PatientObject:
    """One of Excel's objects. It takes the place of xlwings' wrapper, which never pauses."""

    patience: ClassVar[Patience] = Patience()
    _inner: Any

    def __init__(self, inner: Any) -> None:
        vars(self)["_inner"] = inner

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            return getattr(self._inner, name)
        found = self._use(name, lambda: getattr(self._inner, name))
        return _patient_method(found) if isinstance(found, MethodType) else _wrapped(found)

    def __setattr__(self, name: str, value: object) -> None:
        self._use(name, lambda: setattr(self._inner, name, _bare(value)))

    def __call__(self, *args: object, **named: object) -> Any:
        return _patient_method(self._inner)(*args, **named)

    def __iter__(self) -> Iterator[Any]:
        # Asked to iterate, pywin32 reports a busy Excel as a TypeError.
        return (self.Item(number) for number in range(1, self.Count + 1))

    def _use(self, name: str, use: Callable[[], Any]) -> Any:
        def telling_why() -> Any:
            try:
                return use()
            except AttributeError:  # pywin32's word both for a busy Excel and for an older one
                self._inner._oleobj_.GetIDsOfNames(name)
                return use()

        return self.patience.attempt(telling_why)


def _patient_method(method: Callable[..., Any]) -> Callable[..., Any]:
    def call(*args: object, **named: object) -> Any:
        bare = {key: _bare(value) for key, value in named.items()}
        return _wrapped(PatientObject.patience.attempt(lambda: method(*map(_bare, args), **bare)))

    return call


def _wrapped(value: object) -> Any:
    return PatientObject(value) if hasattr(value, "_oleobj_") else value


def _bare(value: object) -> object:
    return value._inner if isinstance(value, PatientObject) else value
