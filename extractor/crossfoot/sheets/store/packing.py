"""Cells as JSON, in which text, dates and formulas would otherwise all be strings."""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable, Mapping
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from crossfoot.model import Term
from crossfoot.sheets.books.book import Formula, Style, Value
from crossfoot.sheets.content.margins import HEAD_LINES
from crossfoot.sheets.content.sheet_content import (
    NO_ROW,
    CheckLine,
    Content,
    Field,
    LineKind,
    SheetRow,
)

StoredValue = str | float | bool | tuple[str, str] | None

_Key = TypeVar("_Key")
_READERS: dict[str, Callable[[str], Value]] = {
    "date": dt.date.fromisoformat,
    "datetime": dt.datetime.fromisoformat,
    "time": dt.time.fromisoformat,
    "seconds": lambda text: dt.timedelta(seconds=float(text)),
    "formula": Formula,
}


class StoredLine(Struct, omit_defaults=True, gc=False):
    """The fields of `SheetRow`, in its order."""

    values: list[StoredValue]
    kind: LineKind = "data"
    report: int = 0
    row: int = NO_ROW
    page: int = 0
    section: str = ""
    edges: list[int] = []
    style: Style | None = None
    cell_styles: dict[int, Style] = {}
    sums: dict[int, tuple[Term, ...]] = {}
    level: int = 0
    comments: dict[int, str] = {}
    unproved: bool = False


class StoredContent(Struct):
    head: list[StoredLine]
    lines: list[StoredLine]
    closing: list[StoredLine]
    findings: list[CheckLine]


def pack_content(content: Content) -> StoredContent:
    head, lines, closing = (
        [StoredLine([_pack(value) for value in line.values], *astuple(line)[1:]) for line in part]
        for part in (content.head, content.lines, content.closing)
    )
    return StoredContent(head, lines, closing, content.findings)


def unpack_content(stored: StoredContent, fields: list[Field], reports: int) -> Content:
    """Raises ValueError where the parts do not fit together."""
    head, lines, closing = (
        [SheetRow([_unpack(value) for value in line.values], *astuple(line)[1:]) for line in part]
        for part in (stored.head, stored.lines, stored.closing)
    )
    uneven = any(len(line.values) != len(fields) for line in (*head, *lines, *closing))
    if uneven or not lines or len(head) != HEAD_LINES:
        raise ValueError("the rows do not fit the columns")
    named = {line.report for line in (*lines, *closing)} | {one.report for one in stored.findings}
    if not named <= set(range(reports)):
        raise ValueError("a report is missing")
    return Content(fields, head, lines, closing, stored.findings)


def pack_map(cells: Mapping[_Key, Value]) -> dict[_Key, StoredValue]:
    return {key: _pack(value) for key, value in cells.items()}


def unpack_map(cells: Mapping[_Key, StoredValue]) -> dict[_Key, Value]:
    return {key: _unpack(value) for key, value in cells.items()}


def _pack(value: Value) -> StoredValue:
    if value is None or isinstance(value, (str, float, bool)):
        return value
    if isinstance(value, Formula):
        return "formula", value.text
    if isinstance(value, dt.timedelta):
        return "seconds", str(value.total_seconds())
    return type(value).__name__, value.isoformat()


def _unpack(value: StoredValue) -> Value:
    if not isinstance(value, tuple):
        return value
    if value[0] not in _READERS:
        raise ValueError(f'"{value[0]}" is not a kind of cell')
    return _READERS[value[0]](value[1])
