"""A sheet's formatting, put off and gathered so that each style takes few calls to Excel."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial, reduce
from typing import Any

from msgspec import Struct

from crossfoot.sheets.books.book import Rect, Style
from crossfoot_addin.excel.platform_calls import Calls

LONGEST_ADDRESS = 255
MOST_COMPARED = 400  # pairs of areas; beyond that, strokes are taken to overlap


def around(areas: Sequence[Rect]) -> Rect:
    return reduce(
        lambda a, b: Rect(
            min(a.top, b.top), min(a.left, b.left), max(a.bottom, b.bottom), max(a.right, b.right)
        ),
        areas,
    )


class _Stroke(Struct):
    style: Style
    areas: list[Rect]

    def may_meet(self, areas: Sequence[Rect]) -> bool:
        if len(areas) * len(self.areas) > MOST_COMPARED:
            return True
        return any(own.meets(area) for own in self.areas for area in areas)


class Strokes:
    def __init__(self, calls: Calls, cells_at: Callable[[Rect | str], Any]) -> None:
        self._calls, self._cells_at = calls, cells_at
        self._waiting: list[_Stroke] = []
        self.refused = False  # some formatting, which must not cost the user the rows

    def add(self, areas: Sequence[Rect], style: Style) -> None:
        """Joins an earlier stroke of the same style, unless one in between meets the areas."""
        for stroke in reversed(self._waiting):
            if stroke.style == style:
                stroke.areas += areas
                return
            if stroke.may_meet(areas):
                break
        self._waiting.append(_Stroke(style, list(areas)))

    def set_number_format_in(self, area: Rect) -> bool:
        return any(one.style.number_format and one.may_meet([area]) for one in self._waiting)

    def drop(self) -> None:
        self._waiting.clear()

    def apply(self) -> None:
        font_of = cache(lambda address: self._cells_at(address).font)
        waiting, self._waiting = self._waiting, []
        for stroke in waiting:
            self._on_each(stroke.areas, partial(self._paint, stroke.style, font_of))

    def set_width(self, columns: Sequence[int], width: float) -> None:
        def widen(address: str) -> None:
            self._cells_at(address).column_width = width

        self._on_each([Rect.cell(1, column) for column in columns], widen)

    def _on_each(self, areas: Sequence[Rect], action: Callable[[str], None]) -> None:
        """On many areas at once where Excel takes that, and otherwise on one after another."""
        for group in _groups(list(dict.fromkeys(map(str, areas)))):
            if not self._on_all(group, action):
                for address in group:
                    try:
                        action(address)
                    except self._calls.errors:
                        self.refused = True

    def _on_all(self, addresses: list[str], action: Callable[[str], None]) -> bool:
        separators = self._calls.separators
        for separator in separators:
            with suppress(*self._calls.errors):
                action(separator.join(addresses))
                if len(addresses) > 1:
                    separators.sort(key=separator.__ne__)
                return True
        return False

    def _paint(self, style: Style, font_of: Callable[[str], Any], address: str) -> None:
        calls, cells = self._calls, self._cells_at(address)
        if style.number_format is not None:
            calls.put_english(cells.api, "NumberFormat", style.number_format)
        color = style.color and f"#{style.color}"
        font = {"bold": style.bold, "italic": style.italic, "size": style.size, "color": color}
        for name, value in font.items():
            if value is not None:
                setattr(font_of(address), name, value)
        if style.struck is not None:
            calls.put(font_of(address).api, "Strikethrough", style.struck)
        if style.underlined is not None:
            calls.put(font_of(address).api, "Underline", calls.UNDERLINES[style.underlined])
        if style.fill is not None:
            cells.color = f"#{style.fill}" if style.fill else None
        if style.align or style.indent:
            cells.horizontal_alignment = style.align or "left"
        if style.indent is not None:
            calls.put(cells.api, "IndentLevel", style.indent)
        if style.wrap is not None:
            cells.wrap_text = style.wrap
        if style.top_aligned:
            cells.vertical_alignment = "top"
        if style.ruled_above is not None:
            line = "continuous" if style.ruled_above else None
            cells.borders["edge_top"].line_style = line
            with suppress(*calls.errors):  # a single row has no inside
                cells.borders["inside_horizontal"].line_style = line


def _groups(addresses: Sequence[str]) -> Iterator[list[str]]:
    group: list[str] = []
    for address in addresses:
        if len(",".join([*group, address])) > LONGEST_ADDRESS:
            yield group
            group = []
        group.append(address)
    if group:
        yield group
