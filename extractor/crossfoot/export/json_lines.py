"""Tables as JSON, one line for each PDF."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Sequence
from decimal import Decimal

import msgspec

from crossfoot.model import Box, Row, Table

# JSON allows these, but terminals obey C1 controls and some readers end a line at U+2028.
_UNSAFE = re.compile(rb"\xc2[\x80-\x9f]|\xe2\x80[\xa8\xa9]")
_encode = msgspec.json.Encoder().encode


class _Cell(msgspec.Struct, omit_defaults=True, gc=False):
    text: str
    type: str
    value: str | dt.date | None
    colspan: int = 1
    rowspan: int = 1
    doubt: str = ""


class _Heading(msgspec.Struct, omit_defaults=True, gc=False):
    text: str
    colspan: int = 1
    rowspan: int = 1


class _Row(msgspec.Struct, omit_defaults=True, gc=False):
    kind: str
    page: int
    cells: list[_Cell]
    indent: int = 0


def tables_line(file: str, tables: Sequence[Table]) -> bytes:
    return _line({"file": file, "tables": [_table(table) for table in tables]})


def error_line(file: str, message: str) -> bytes:
    return _line({"file": file, "error": message})


def _line(document: dict[str, object]) -> bytes:
    line = _encode(document) + b"\n"
    if line.isascii():
        return line
    return _UNSAFE.sub(lambda found: b"\\u%04x" % ord(found[0].decode()), line)


def _table(table: Table) -> dict[str, object]:
    return {
        "title": table.title,
        "main": table.main,
        "units": table.units,
        "pages": table.pages,
        "status": table.status,
        "verdict": table.verdict,
        "period": table.period,
        "opening": _value(table.opening),
        "closing": _value(table.closing),
        "areas": [{"page": area.page, "box": _rounded(area.box)} for area in table.areas],
        "columns": [
            {"name": column.name, "type": column.type}
            | ({"doubt": column.doubt} if column.doubt else {})
            for column in table.columns
        ],
        "header": [
            [_Heading(cell.text, cell.colspan, cell.rowspan) for cell in cells]
            for cells in table.header
        ],
        "rows": [_row(row) for row in table.rows],
        "checks": [
            {
                "name": check.name,
                "passed": check.passed,
                "detail": check.detail,
                "kind": check.kind,
                "page": check.page,
                "row": check.place.row,
                "column": check.place.column,
            }
            for check in table.checks
        ],
        "fields": [
            {
                "name": field.name,
                "text": field.text,
                "type": field.type,
                "value": _value(field.value),
                "page": field.page,
            }
            for field in table.fields
        ],
        "left_over": [
            {"page": figure.page, "text": figure.text, "box": _rounded(figure.box)}
            for figure in table.left_over
        ],
        "dropped": [
            {"page": line.page, "text": line.text, "reason": line.reason} for line in table.dropped
        ],
    }


def _row(row: Row) -> msgspec.Raw:
    """Encoded at once, since a long table's cells would take twice the memory as objects."""
    cells = [
        _Cell(cell.text, cell.type, _value(cell.value), cell.colspan, cell.rowspan, cell.doubt)
        for cell in row.cells
    ]
    return msgspec.Raw(_encode(_Row(row.kind, row.page, cells, row.indent)))


def _value(value: Decimal | dt.date | str | None) -> str | dt.date | None:
    if not isinstance(value, Decimal):
        return value
    text = str(value)  # quicker than format, but a small Decimal prints as 1E-7
    return format(value, "f") if "E" in text else text


def _rounded(box: Box) -> list[float]:
    return [round(side, 1) for side in msgspec.structs.astuple(box)]
