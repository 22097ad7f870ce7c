"""The references inside a formula, and how they move."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from functools import reduce

from msgspec import Struct
from msgspec.structs import replace

from crossfoot.sheets.books.book import LAST_COLUMN, LAST_ROW, Rect, Shift, column_letters

BROKEN = "#REF!"

_TEXT = r'"(?:[^"]|"")*"'
_NAME_IN_BRACKETS = r"\[((?:'.|[^\[\]'])*)\]"
_BRACKETS = r"\[(?:'.|[^\[\]']|\[(?:'.|[^\[\]'])*\])*\]"
_SHEET = r"'(?:[^']|'')+'|(?:\[[^\[\]]+\])?[\w.]+(?::[\w.]+)?"
_COLUMN, _ROW = r"\$?[A-Za-z]{1,3}", r"\$?[0-9]{1,7}"
_CELLS = rf"{_COLUMN}{_ROW}(?::{_COLUMN}{_ROW})?|{_COLUMN}:{_COLUMN}|{_ROW}:{_ROW}"
_REFERENCE = re.compile(
    rf"{_TEXT}|(?<![\w.$])(?:(?P<sheet>{_SHEET})!)?(?P<cells>{_CELLS})(?![\w.(\[!])|{_BRACKETS}"
)
_CORNER = re.compile(r"(?:(\$?)([A-Za-z]+))?(?:(\$?)([0-9]+))?")
_STRUCTURED = re.compile(rf"{_TEXT}|(?P<table>[\w.\\]*)(?P<columns>{_BRACKETS})")


class Corner(Struct, frozen=True, gc=False):
    column: int  # 0 in a reference to whole rows
    row: int  # 0 in a reference to whole columns
    fixed_column: bool
    fixed_row: bool

    def __str__(self) -> str:
        column = "$" * self.fixed_column + column_letters(self.column) if self.column else ""
        return column + ("$" * self.fixed_row + str(self.row) if self.row else "")


Move = Callable[[str | None, list[Corner]], list[Corner] | None]


def move_references(formula: str, move: Move) -> str:
    """`move` is given each reference's sheet and corners; it returns None for one that is lost."""

    def moved(match: re.Match[str]) -> str:
        if not match["cells"]:
            return match[0]
        corners = [_corner(text) for text in match["cells"].split(":")]
        if any(corner.column > LAST_COLUMN for corner in corners):
            return match[0]  # a defined name such as YTD2026
        sheet = match["sheet"]
        if sheet and sheet[0] == "'":
            sheet = sheet[1:-1].replace("''", "'")
        after = move(sheet, corners)
        prefix = match[0][: -len(match["cells"])]
        return prefix + (":".join(map(str, after)) if after else BROKEN)

    return _REFERENCE.sub(moved, formula)


def areas_in(formula: str, home: str | None, sheet: str) -> list[Rect]:
    """The cells of `sheet` at which a formula that stands on `home` points."""
    areas = []

    def note(named: str | None, corners: list[Corner]) -> list[Corner]:
        if is_sheet(named or home, sheet):
            areas.append(area_of(corners))
        return corners

    move_references(formula, note)
    return areas


def shifted(formula: str, home: str | None, sheet: str, shift: Shift) -> str:
    """A formula that stands on `home`, after the cells of `sheet` have shifted."""
    return move_references(
        formula,
        lambda named, corners: (
            shifted_corners(corners, shift) if is_sheet(named or home, sheet) else corners
        ),
    )


def shifted_corners(corners: list[Corner], shift: Shift) -> list[Corner] | None:
    first, last = corners[0], corners[-1]
    if not (first.row if shift.vertical else first.column):
        return corners
    area = shift.moved_area(area_of(corners))
    if area is None:
        return None
    top, bottom = (area.top, area.bottom) if first.row <= last.row else (area.bottom, area.top)
    left, right = (area.left, area.right)[:: 1 if first.column <= last.column else -1]
    return [
        replace(corner, row=corner.row and row, column=corner.column and column)
        for corner, row, column in zip(corners, (top, bottom), (left, right), strict=False)
    ]


def area_of(corners: list[Corner]) -> Rect:
    rows = [corner.row for corner in corners]
    columns = [corner.column for corner in corners]
    return Rect(
        min(rows) or 1, min(columns) or 1, max(rows) or LAST_ROW, max(columns) or LAST_COLUMN
    )


def filled(formula: str, rows: int) -> str:
    """The formula as it reads when copied so many rows down."""

    def copied(_sheet: str | None, corners: list[Corner]) -> list[Corner] | None:
        if any(c.row + rows < 1 for c in corners if c.row and not c.fixed_row):
            return None
        return [c if c.fixed_row or not c.row else replace(c, row=c.row + rows) for c in corners]

    return move_references(formula, copied)


def searchable(texts: Iterable[str]) -> str:
    """Formulas as one text, in which "Sheet!" or "Table[" is found however it was written."""
    return (
        "\n".join(text for text in texts if "!" in text or "[" in text).replace("'", "").casefold()
    )


def is_sheet(named: str | None, sheet: str) -> bool:
    return named is not None and named.casefold() == sheet.casefold()


def column_reference(table: str, heading: str) -> str:
    return f"{table}[[{_escaped(heading)}]]" if re.search(r"\W", heading) else f"{table}[{heading}]"


def renamed(formula: str, table: str, headings: Mapping[str, str], *, inside: bool) -> str:
    """The formula after a Table's columns are renamed. `inside` the Table, it needs no name."""
    new = {_escaped(old).casefold(): _escaped(heading) for old, heading in headings.items()}

    def rename(match: re.Match[str]) -> str:
        if not match["columns"] or not is_sheet(match["table"] or (table if inside else ""), table):
            return match[0]
        return match["table"] + re.sub(
            _NAME_IN_BRACKETS,
            lambda name: f"[{new.get(name[1].casefold(), name[1])}]",
            match["columns"],
        )

    return _STRUCTURED.sub(rename, formula)


def spelled_out(formula: str, table: str) -> str:
    """Excel shows [@Amount] for what a file must hold as Table[[#This Row],[Amount]]."""

    def in_full(match: re.Match[str]) -> str:
        if not (match["columns"] or "").startswith("[@"):
            return match[0]
        name, columns = match["table"] or table, match["columns"][2:-1]
        if not columns:
            return f"{name}[#This Row]"
        return f"{name}[[#This Row],{columns if columns[0] == '[' else f'[{columns}]'}]"

    return _STRUCTURED.sub(in_full, formula)


def _escaped(heading: str) -> str:
    return re.sub(r"[\[\]#'@]", r"'\g<0>", heading)


def _corner(text: str) -> Corner:
    match = _CORNER.fullmatch(text)
    assert match
    column = reduce(lambda total, letter: total * 26 + ord(letter) % 32, match[2] or "", 0)
    return Corner(column, int(match[4] or 0), bool(match[1]), bool(match[3]))
