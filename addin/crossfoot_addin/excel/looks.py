"""Finds how each cell of an area is coloured and set, by asking about as many as agree."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import groupby, product
from typing import Any

from msgspec.structs import replace

from crossfoot.sheets.books.book import Block, Rect, Style
from crossfoot_addin.excel.alike_cells import Cell, alike_cells
from crossfoot_addin.excel.live_cells import MANY_CELLS, CellsAt, size
from crossfoot_addin.excel.platform_calls import Calls

BLACK = "000000"
MOST_STRETCHES = 200
FEW_WORDS = 6  # as in the column that says whether a row is data, a subtotal or a section
_MIXED = None
_PLAIN = False

Cells = Iterable[Cell]


def looks(calls: Calls, cells_at: CellsAt, area: Rect, rows: Block) -> dict[Cell, Style]:
    """`rows` are what the area holds, which hints at where a statement's bold lines are."""
    font = cache(lambda part: cells_at(part).font)

    def fill(part: Rect) -> object:
        color = _color_of(cells_at(part))  # Excel says black for several
        return _MIXED if color == BLACK and part != Rect.cell(part.top, part.left) else color

    def color(part: Rect) -> object:
        found = _color_of(font(part))
        return _PLAIN if found == BLACK else found

    def underlined(part: Rect) -> object:
        line = calls.get(font(part).api, "Underline")
        return _MIXED if line is None else line != calls.UNDERLINES[False]

    questions: dict[str, Callable[[Rect], object]] = {
        "fill": fill,
        "color": color,
        "bold": lambda part: calls.get(font(part).api, "Bold"),
        "italic": lambda part: calls.get(font(part).api, "Italic"),
        "struck": lambda part: calls.get(font(part).api, "Strikethrough"),
        "underlined": underlined,
    }

    @cache
    def groups() -> list[list[Cell]] | None:
        markup = calls.as_xml(cells_at(area).api) if size(area) <= MANY_CELLS else None
        return alike_cells(markup, area) if markup else None

    def answers(ask: Callable[[Rect], object], hinted: bool) -> Iterable[tuple[Cells, object]]:
        # The markup only says whom to ask: it may show more than the cells' own formats.
        if ask(area) is _MIXED and (alike := groups()):
            return ((cells, ask(Rect.cell(*cells[0]))) for cells in alike)
        parts = _kinds_of_row(area, rows) if hinted and ask(area) is _MIXED else [area]
        return ((product(part.rows, part.columns), said) for part, said in _agreeing(parts, ask))

    found: dict[Cell, dict[str, Any]] = defaultdict(dict)
    for name, ask in questions.items():
        for cells, answer in answers(cache(ask), hinted=name == "bold"):
            for at in cells if answer else ():
                found[at][name] = answer
    return {at: Style(**parts) for at, parts in found.items()}


def _kinds_of_row(area: Rect, rows: Block) -> list[Rect]:
    """Stretches of rows with the same types, and the same word in a column of few words."""
    words = [{v for v in column if isinstance(v, str)} for column in zip(*rows, strict=True)]

    def kind(row: int) -> list[object]:
        cells = zip(rows[row - area.top], words, strict=True)
        return [v if v in found and len(found) <= FEW_WORDS else type(v) for v, found in cells]

    runs = [list(run) for _, run in groupby(area.rows, kind)]
    parts = [replace(area, top=run[0], bottom=run[-1]) for run in runs]
    return parts if len(parts) <= MOST_STRETCHES else [area]


def _agreeing(parts: list[Rect], ask: Callable[[Rect], object]) -> Iterator[tuple[Rect, object]]:
    """A look goes by rows or by columns, and the first column shows which."""
    waiting = list(parts)
    while waiting:
        part = waiting.pop()
        first = replace(part, right=part.left)
        if (answer := ask(part)) is not _MIXED:
            yield part, answer
        elif len(part.rows) > 1 and ask(first) is _MIXED:
            middle = part.rows[len(part.rows) // 2]
            waiting += [replace(part, bottom=middle - 1), replace(part, top=middle)]
        elif len(part.columns) > 1:
            waiting += [first, replace(part, left=part.left + 1)]


def _color_of(owner: Any) -> object:
    try:
        color = owner.color
        return _PLAIN if color is None else bytes(color).hex().upper()
    except TypeError:  # xlwings was given no colour at all
        return _MIXED
