"""Records as compressed JSON, in which text, dates and formulas would all be strings."""

from __future__ import annotations

import datetime as dt
import zlib
from collections.abc import Callable, Mapping
from typing import Annotated, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace

from crossfoot.model import Term
from crossfoot.recipe import validated
from crossfoot.sheets.books.book import Attached, Formula, Spot, Style, Value
from crossfoot.sheets.content.margins import HEAD_LINES
from crossfoot.sheets.content.sheet_content import NO_ROW, CheckLine, Content, LineKind, SheetRow
from crossfoot.sheets.store.hidden_sheet import Earlier, Import, Typed, damaged

MOST_UNPACKED = 1 << 30  # bytes

StoredValue = str | float | bool | tuple[str, str] | None

_Key = TypeVar("_Key")
_T = TypeVar("_T")
_Count = Annotated[int, msgspec.Meta(ge=0)]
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


class StoredTyped(Struct, omit_defaults=True):
    line: int | None
    over: dict[int, StoredValue] = {}
    beside: dict[str, StoredValue] = {}
    attached: dict[int, Attached] = {}
    looks: dict[int, Style] = {}
    hidden: bool = False
    fills: dict[int, Annotated[str, msgspec.Meta(pattern=r"^[0-9A-F]{6}\Z")]] = {}  # in format 1


class StoredEarlier(Struct):
    entry: Import
    content: StoredContent
    rows: list[StoredTyped]
    broken: list[tuple[Spot, str]]
    time: str
    aside: list[tuple[str, str]]
    reach: tuple[_Count, _Count] = (0, 0)


def compressed(record: object) -> bytes:
    return zlib.compress(msgspec.json.encode(record), 1)


def expanded(data: bytes, kind: type[_T]) -> _T:
    try:
        return decoded(zlib.decompressobj().decompress(data, MOST_UNPACKED), kind)
    except zlib.error as error:
        raise damaged("its rows cannot be unpacked") from error


def decoded(data: bytes | str, kind: type[_T]) -> _T:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        raise damaged(str(error).replace("`", '"').replace("$.", "")) from error


def checked(entry: Import) -> Import:
    if not entry.fields or not entry.reports:
        raise damaged(f'"{entry.name}" has no columns or no source')
    return replace(entry, recipe=validated(entry.recipe))


def pack_content(content: Content) -> StoredContent:
    head, lines, closing = (
        [StoredLine([_pack(value) for value in line.values], *astuple(line)[1:]) for line in part]
        for part in (content.head, content.lines, content.closing)
    )
    return StoredContent(head, lines, closing, content.findings)


def unpack_content(stored: StoredContent, entry: Import) -> Content:
    head, lines, closing = (
        [SheetRow([_unpack(value) for value in line.values], *astuple(line)[1:]) for line in part]
        for part in (stored.head, stored.lines, stored.closing)
    )
    return fitting(Content(entry.fields, head, lines, closing, stored.findings), entry)


def fitting(content: Content, entry: Import) -> Content:
    """The content, unless its parts do not fit together."""
    lines, width = [*content.head, *content.lines, *content.closing], len(entry.fields)
    uneven = any(len(line.values) != width for line in lines)
    summed = {
        i
        for line in lines
        for at, terms in line.sums.items()
        for t in terms
        for i in (at, t.column)
    }
    if uneven or not content.lines or len(content.head) != HEAD_LINES or summed - {*range(width)}:
        raise damaged("the rows do not fit the columns")
    named = {line.report for line in lines} | {one.report for one in content.findings}
    if not named <= set(range(len(entry.reports))):
        raise damaged("a report is missing")
    return content


def pack_earlier(earlier: Earlier) -> StoredEarlier:
    rows = [
        StoredTyped(row.line, _packed(row.over), _packed(row.beside), *astuple(row)[3:])
        for row in earlier.rows
    ]
    entry = replace(earlier.entry, sheet="")
    return StoredEarlier(entry, pack_content(earlier.content), rows, *astuple(earlier)[3:])


def unpack_earlier(stored: StoredEarlier) -> Earlier:
    content = unpack_content(stored.content, stored.entry)
    rows = [
        Typed(
            row.line,
            _unpacked(row.over),
            _unpacked(row.beside),
            row.attached,
            row.looks | {column: Style(fill=fill) for column, fill in row.fills.items()},
            row.hidden,
        )
        for row in stored.rows
    ]
    if not all(0 <= (row.line or 0) < len(content.lines) for row in rows):
        raise damaged("a row is missing")
    return Earlier(checked(stored.entry), content, rows, *astuple(stored)[3:])


def _packed(cells: Mapping[_Key, Value]) -> dict[_Key, StoredValue]:
    return {key: _pack(value) for key, value in cells.items()}


def _unpacked(cells: Mapping[_Key, StoredValue]) -> dict[_Key, Value]:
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
    try:
        return _READERS[value[0]](value[1])
    except (KeyError, ValueError) as error:
        raise damaged(f'"{value[1]}" is not a cell of the kind "{value[0]}"') from error
