"""A table as a CSV file that this computer's Excel opens with a double click."""

from __future__ import annotations

import csv
import datetime as dt
import io
import re
from decimal import Decimal
from pathlib import Path

from crossfoot.model import Cell, Table
from crossfoot.sheets.books.book import Value
from crossfoot.sheets.books.saving import replacing
from crossfoot.sheets.content.arranging import lay_out
from crossfoot.sheets.content.sheet_content import NO_ROW, Layout
from crossfoot.values import Shape, locales, shape

# Where a formula would start: in the cell, or in what an Excel with another separator cuts from it.
_FORMULA_START = re.compile(r'^(?=[\s"]*[=+\-@＝＋－＠])|(?<=[,;\t\n])(?="*[=+\-@]\S)')
_SHOWN_AS_TYPED = re.compile(r"0|[1-9]\d{0,10}")  # Excel shows longer ones as 1.23457E+11
_CONVERTED_CODE = re.compile(
    r"[\d.,]+e[+-]?\d+|\d\d? ?[-/] ?\d{1,4}|\d{4}[-/]\d\d?|\d+:\d\d?(:\d\d?)?|\d+ \d+/\d+"
    r"|true|false|#(n/a|name\?|\S+!)",
    re.IGNORECASE,
)


def write_csv(
    table: Table, path: Path, layout: Layout | None = None, separator: str | None = None
) -> None:
    """Write what the Excel Table would hold. A semicolon goes with a decimal comma, as in Excel."""
    content = lay_out(table, layout)
    separator = separator or _local_separator()
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(map(as_text, content.headings))
    added = [Cell()] * (len(content.fields) - len(table.columns))
    for line in content.lines:
        if line.row != NO_ROW:
            cells = zip(line.values, table.rows[line.row].cells + added, strict=True)
            writer.writerow(_field(value, cell, separator) for value, cell in cells)
    with replacing(path) as file:
        file.write(text.getvalue().encode("utf-8-sig"))  # without the mark, Excel assumes ANSI


def as_text(text: str) -> str:
    """An apostrophe goes before what Excel would run, or turn into another value.

    CSV has no types, and quotation marks stop neither.
    """
    guarded = _FORMULA_START.sub("'", text)
    converted = not _SHOWN_AS_TYPED.fullmatch(text) and (
        shape(text) in (Shape.AMOUNT, Shape.INTEGER, Shape.DATE) or _CONVERTED_CODE.fullmatch(text)
    )
    return f"'{guarded}" if converted and not guarded.startswith("'") else guarded


def _field(value: Value, cell: Cell, separator: str) -> str:
    if isinstance(value, str):
        return as_text(value)
    if isinstance(value, dt.date):
        return str(value)  # with a space before any time, as Excel does not read a "T"
    if isinstance(value, float):
        digits = format(cell.value, "f") if isinstance(cell.value, Decimal) else f"{value:.15g}"
        return digits.replace(".", ",") if separator == ";" else digits
    return ""


def _local_separator() -> str:
    name = locales.user_locale()
    return ";" if name and locales.decimal_mark(name) == "," else ","
