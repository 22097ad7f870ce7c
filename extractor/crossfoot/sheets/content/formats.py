"""Number formats that show what the PDF showed, and the colours of a sheet."""

from __future__ import annotations

import datetime as dt
import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from functools import cache

from crossfoot.model import Cell, NumberStyle
from crossfoot.sheets.books.book import Style

GENERAL = "General"
WHOLE = "0"  # of numbers that are printed bare, as serial numbers are
MOST_DECIMALS = 30  # Excel's own limit

INK, GREY = "1F3864", "595959"
WRONG, DOUBTFUL, CORRECTED, ACCEPTED = "F8CBAD", "FFF2CC", "D6E6F7", "E4DFEC"
STATUS_COLORS = {"tied": "1E6B34", "differs": "C00000", "unchecked": "7F6000"}
PLAIN = Style(
    GENERAL,
    bold=False,
    italic=False,
    color="000000",
    fill="",
    indent=0,
    wrap=False,
    ruled_above=False,
    struck=False,
    underlined=False,
)
TITLE = Style(bold=True, size=14, color=INK)
REMARK = Style(color=GREY)
HEADING = Style(bold=True, color="FFFFFF", fill=INK, wrap=True)
FIGURES_HEADING = Style(align="right", indent=2)  # clear of the filter button

_CLOCK = re.compile(r"T?\d\d?:\d\d.*")


class Figures:
    """The formats of one column's figures. Signs, separators and nil are the column's own."""

    def __init__(self, cells: Sequence[Cell], *, brackets: bool) -> None:
        printed = Counter(
            (cell.style, cell.value < 0)
            for cell in cells
            if cell.style and isinstance(cell.value, Decimal)
        )
        figures = [(style, minus) for (style, minus), _ in printed.most_common() if not style.dash]
        self.usual = figures[0][0] if figures else NumberStyle(decimals=2)
        self.currencies = {style.currency for style, _ in figures} - {""}
        self._brackets = brackets
        self._dash = any(style.dash for style, _ in printed)
        # A column whose amounts all happen to be small will not stay so.
        self._grouped = any(style.grouped or style.decimals == 2 for style, _ in figures)
        self._marks = {minus: style.mark for style, minus in reversed(figures)}
        self._trailing = any(_sign_trails(cell) for cell in cells[:20])
        self.format = cache(self._format)

    def _format(self, style: NumberStyle) -> str:
        if style.dash:
            style = self.usual
        figure = "#,##0" if self._grouped else "0"
        if style.decimals:
            figure += "." + "0" * min(style.decimals, MOST_DECIMALS)
        if style.percent:
            figure += "%"
        if style.currency:
            gap = " " if self._trailing or style.currency[-1].isalpha() else ""
            before, after = (
                ("", gap + style.currency) if self._trailing else (style.currency + gap, "")
            )
            figure = _quoted(before) + figure + _quoted(after)
        plus, minus = (self._marks.get(negative, "") for negative in (False, True))
        room = "_)" if self._brackets and not minus else ""
        if minus and minus != plus:
            sections = [figure + _mark(plus, minus), figure + _mark(minus, plus)]
        else:
            negative = f"({figure})" if room else f"-{figure}"
            sections = [figure + _mark(plus, "") + room, negative + _mark("", plus)]
        if self._dash:
            sections.append(f'"-"{room}')
        return figure if sections == [figure, f"-{figure}"] else ";".join(sections)


def date_format(cells: Sequence[Cell], order: str | None) -> str:
    """The order and the separator as printed, always with the year, and with any time of day."""
    moments = [cell.value for cell in cells if isinstance(cell.value, dt.datetime)]
    clock = " hh:mm:ss" if any(moment.second for moment in moments) else " hh:mm" if moments else ""
    return _day_format(cells, order) + clock


def _day_format(cells: Sequence[Cell], order: str | None) -> str:
    text = next((cell.text for cell in cells if cell.type == "date"), "")
    if re.search(r"[^\W\d]", _CLOCK.sub("", text)):
        return "mmm d, yyyy" if text[0].isalpha() else "dd mmm yyyy"
    mark = next((sign for sign in "/.-" if sign in text), "/")
    if re.match(r"\d{4}\D", text) or order not in ("DMY", "MDY"):
        return "yyyy-mm-dd"
    parts = ("dd", "mm", "yyyy") if order == "DMY" else ("mm", "dd", "yyyy")
    return ("\\." if mark == "." else mark).join(parts)


def text_width(text: str) -> float:
    """In the unit of column widths, a digit, which capitals exceed."""
    longest = max(map(len, text.split("\n"))) if "\n" in text else len(text)
    return longest * (1.2 if text.isupper() else 1.0)


def decimals(number_format: str) -> int:
    found = re.search(r"0\.(0+)", number_format)
    return len(found[1]) if found else 0


def same_format(one: str, other: str) -> bool:
    """Spreadsheets add and drop quotes and backslashes around the literal parts of a format."""
    return re.sub(r'[\\"]', "", one).lower() == re.sub(r'[\\"]', "", other).lower()


def _sign_trails(cell: Cell) -> bool:
    currency = cell.style.currency if cell.style else ""
    return bool(currency) and cell.text.rstrip(")- ").endswith(currency)


def _mark(mark: str, opposite: str) -> str:
    """A debit or credit mark, or blank room for the opposite one so that the figures line up."""
    if mark:
        return _quoted(f" {mark}")
    return "_ " + "_C" * len(opposite) if opposite else ""  # some programs take "_D" for a day


def _quoted(text: str) -> str:
    if text == "$":
        return "\\$"  # in quotes it can make a built-in format, which shows the reader's currency
    return '"{}"'.format(text.replace('"', "")) if text else ""
