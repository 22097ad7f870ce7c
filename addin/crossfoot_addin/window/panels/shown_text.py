"""A cell's text as Excel will show it, for the number formats that Crossfoot writes."""

from __future__ import annotations

import datetime as dt
import re

from PySide6.QtCore import QDate, QLocale

from crossfoot.sheets.books.book import Value

_PART = re.compile(
    r'"(?P<words>[^"]*)"|\\(?P<sign>.)|(?P<room>_.)|(?P<figure>[#,]*0(?:\.(?P<places>0+))?%?)'
)
_SECTION = re.compile(r'(?:"[^"]*"|[^;])+')


def shown(value: Value, number_format: str) -> str:
    if isinstance(value, float):
        return _number(value, number_format)
    if isinstance(value, dt.date):
        day = QDate(value.year, value.month, value.day)
        days, timed, clock = number_format.partition(" hh")
        time = value.strftime(" %H:%M:%S" if "s" in clock else " %H:%M") if timed else ""
        return QLocale().toString(day, days.replace("m", "M").replace("\\", "")) + time
    return "" if value is None else str(value).replace("\n", " ↵ ")


def _number(value: float, number_format: str) -> str:
    sections = _SECTION.findall(number_format)  # for positive, negative and nil
    index = 1 if value < 0 else 2 if value == 0 else 0
    sign = "-" if value < 0 and len(sections) == 1 else ""

    def filled(part: re.Match[str]) -> str:
        if not (figure := part["figure"]):
            return " " if part["room"] else part["sign"] or part["words"]
        grouping, kind = "," * ("," in figure), "%" if "%" in figure else "f"
        return _in_local_marks(f"{abs(value):{grouping}.{len(part['places'] or '')}{kind}}")

    if number_format == "General":
        return _in_local_marks(f"{value:.15g}")
    return sign + _PART.sub(filled, sections[index if index < len(sections) else 0])


def _in_local_marks(figure: str) -> str:
    locale = QLocale()
    return figure.translate({ord(","): locale.groupSeparator(), ord("."): locale.decimalPoint()})
