"""What tells one report of a series from another: its period, its stated fields and its total."""

from __future__ import annotations

import calendar
import datetime as dt
import hashlib
from collections.abc import Mapping
from decimal import Decimal
from itertools import pairwise
from pathlib import PurePath

from crossfoot.model import Period, Table
from crossfoot.sheets.content.excel_names import writable
from crossfoot.sheets.content.margins import period_text
from crossfoot.values import day_of, vocabulary
from crossfoot.values.heading_periods import HeadingWording, wording_of

DAY = dt.timedelta(days=1)
NEARLY_ALL = 0.9
STRAY = dt.timedelta(days=20)

_NOT_ADDED = (vocabulary.ColumnMeaning.CODE, vocabulary.ColumnMeaning.RATE)


def stated(table: Table) -> dict[str, str]:
    """The first field of each meaning, but for the period."""
    found: dict[str, str] = {}
    for field in table.fields:
        if field.meaning and field.meaning != "period":
            found.setdefault(field.meaning, writable(field.text))
    return found


def described(fields: Mapping[str, str]) -> str:
    return "; ".join(f"{meaning.capitalize()} {text}" for meaning, text in fields.items())


def fingerprint(table: Table, *, with_fields: bool = True) -> str:
    """The same for a second download of a report, and not for another invoice with its lines.

    Where the report has a period or dated rows, a further date may be that of the download.
    """
    texts = "\x1f".join(cell.text for row in table.rows for cell in row.cells)
    telling = ("account", "number", *(() if table.period or _row_days(table) else ("date",)))
    fields = stated(table) if with_fields else {}
    marks = "".join(fields.get(meaning, "") for meaning in telling)
    printed = f"{table.title}{table.period}{texts}{marks}"
    return hashlib.sha256(printed.encode(errors="replace")).hexdigest()


def period_of(table: Table, file: str = "") -> Period | None:
    """As stated; or else by the title, the rows, the latest heading, the report's date or the
    file's name."""
    headed = [span for column in table.columns if (span := _span(wording_of(column.name)))]
    is_run = len(headed) > 2 and all(b[0] - a[1] == DAY for a, b in pairwise(headed))
    title = _span(wording_of(table.title or ""))
    if is_run and table.period == headed[-1]:  # a row of months or quarters covers them all
        return title or (headed[0][0], headed[-1][1])
    days = _row_days(table)
    issued = (f.value for f in table.fields if f.meaning == "date" and isinstance(f.value, dt.date))
    return (
        table.period
        or title
        or (_bulk_of(days) if days else None)
        or max(headed, key=lambda span: span[::-1], default=None)
        or next(((day_of(day), day_of(day)) for day in issued), None)
        or _span(wording_of(PurePath(file).stem.replace("_", " ")))
    )


def period_name(period: Period) -> str:
    """Whole months go without their days: "Mar 2026", "Jan to Mar 2026"."""
    start, end = period
    if start.day != 1 or (end + DAY).day != 1:
        return period_text(period)
    first = f"{start:%b}" if start.year == end.year else f"{start:%b %Y}"
    return f"{end:%b %Y}" if (end - start).days < 31 else f"{first} to {end:%b %Y}"


def total_of(table: Table) -> Decimal | None:
    """The last figure of the printed grand total, or else the sum of the only column of amounts."""
    places = [(c.place.row, c.place.column) for c in table.checks if c.sums_all_data]
    cells = (
        table.rows[r].cells[c] for r, c in sorted(places)[::-1] if r is not None and c is not None
    )
    for cell in cells:
        if isinstance(cell.value, Decimal):
            return cell.value
    amounts = [
        index
        for index, column in enumerate(table.columns)
        if column.type == "number" and vocabulary.heading(column.name) not in _NOT_ADDED
    ]
    if len(amounts) != 1 or not _row_days(table):
        return None  # the lines of a statement do not add up to anything
    values = (row.cells[amounts[0]].value for row in table.rows if row.kind == "data")
    return sum((value for value in values if isinstance(value, Decimal)), Decimal())


def _row_days(table: Table) -> list[dt.date]:
    dated = next((i for i, column in enumerate(table.columns) if column.type == "date"), None)
    values = (row.cells[dated].value for row in table.rows) if dated is not None else ()
    return [day_of(day) for day in values if isinstance(day, dt.date)]


def _bulk_of(days: list[dt.date]) -> Period:
    """Without the stale cheque or post-dated entry that lies far from the middle half, or outside
    the month that nearly all are in."""
    days = sorted(days)
    middle = days[len(days) // 2].replace(day=1)
    in_month = [day for day in days if day.replace(day=1) == middle]
    if len(in_month) >= NEARLY_ALL * len(days):
        return in_month[0], in_month[-1]
    low, high = days[len(days) // 4], days[-1 - len(days) // 4]
    reach = max(high - low, STRAY)
    near = [day for day in days if low - reach <= day <= high + reach]
    return near[0], near[-1]


def _span(wording: HeadingWording) -> Period | None:
    start, end = wording.start, wording.end
    if wording.grain in ("", "year", "numbered") or not end.year:
        return None
    months_before = {"quarter": 2, "half": 5}.get(wording.grain, 0)
    try:
        last = dt.date(end.year, end.month, end.day or calendar.monthrange(end.year, end.month)[1])
        first = dt.date(start.year, start.month - months_before, start.day or 1)
        return first if first <= last else first.replace(year=first.year - 1), last
    except ValueError:
        return None
