"""The amounts that line up with a table and are in none: a lost column, or lost rows."""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from crossfoot.boxes import box_around
from crossfoot.layout.distances import ALIGNED, FLUSH, LARGER_PRINT, SMALL_PRINT
from crossfoot.layout.tables.parts import Chain, Part
from crossfoot.layout.text.canvas import Canvas
from crossfoot.layout.text.chunks import AMOUNT, WORDS, Chunk
from crossfoot.layout.text.lines import Line
from crossfoot.model import LeftOver, Table
from crossfoot.values import Shape
from crossfoot.values.vocabulary import role

FEWEST_IN_COLUMN = 2
LEVEL_SHARE = 0.8  # of a lost column's amounts stand on the table's lines
MOST_DIGITS = 20
FEWEST_CELLS = 3  # a label with one figure is more likely a line of a summary

_Form = tuple[tuple[int, Shape], ...]


def account_for_figures(
    found: list[tuple[Chain, Table]], parts: list[Part], canvases: list[Canvas]
) -> None:
    """Fills each table's `left_over`. Among `parts` are those that were taken for no table."""
    placed = {line for chain, _ in found for part in chain for line in part.lines}
    strays: dict[int, list[Line]] = defaultdict(list)
    for canvas in canvases:
        lines = (line for zone in canvas.zones for line in zone if line not in placed)
        strays[canvas.page.number] += [line for line in lines if line.has_amount]
    used = {part.number for chain, _ in found for part in chain}
    headers = {
        line: _header(part)
        for part in parts
        if _is_headed(part)
        for line in part.body
        if line not in placed
    }
    for chain, table in found:
        own = _header(chain[0])
        lost: dict[Chunk, int] = {}
        for part in chain:
            lost |= dict.fromkeys(_lost_column(part, strays[part.number]), part.number)
            # A page of its own rows may have been missed whole.
            beside = [page for page in (part.number - 1, part.number + 1) if page not in used]
            for page in (part.number, *beside):
                rows = [line for line in strays[page] if headers.get(line, own) == own]
                lost |= dict.fromkeys(_lost_rows(part, rows), page)
        table.left_over = sorted(
            (LeftOver(page, chunk.text, box_around(chunk.words)) for chunk, page in lost.items()),
            key=lambda each: (each.page, each.box.top, each.box.x0),
        )


def _is_headed(part: Part) -> bool:
    """By a heading over its last column, which a line of wrapped text does not reach."""
    return any(line.x1 > part.tracks.starts[-1] for line in part.head)


def _header(part: Part) -> list[str]:
    return [line.text for line in part.head[-1:]]


def _lost_column(part: Part, strays: list[Line]) -> list[Chunk]:
    """Amounts without a label of their own that stand under one another, on the table's lines."""
    if not strays or not part.body:
        return []
    top, bottom, slack = part.body[0].top, part.bottom, FLUSH * part.size
    levels = sorted(line.bottom for line in part.body)
    bare = [
        (chunk, bisect(levels, line.bottom - slack) != bisect(levels, line.bottom + slack))
        for line in strays
        if top < line.middle < bottom and all(c.shape is not WORDS for c in line.chunks)
        for chunk in _amounts(line)
    ]
    columns: list[list[tuple[Chunk, bool]]] = []
    for chunk, level in sorted(bare, key=lambda pair: pair[0].x1):
        if not columns or chunk.x1 - columns[-1][-1][0].x1 > ALIGNED * part.size:
            columns.append([])
        columns[-1].append((chunk, level))
    return [
        chunk
        for column in columns
        if sum(level for _, level in column) >= max(FEWEST_IN_COLUMN, LEVEL_SHARE * len(column))
        if not _is_scale([chunk for chunk, _ in column])
        for chunk, _ in column
    ]


def _is_scale(chunks: list[Chunk]) -> bool:
    """The figures on a chart's axis, which rise by equal steps."""
    values = sorted(int("0" + "".join(filter(str.isdecimal, c.text))[:MOST_DIGITS]) for c in chunks)
    steps = {higher - lower for lower, higher in pairwise(values)}
    return len(values) > FEWEST_IN_COLUMN and len(steps) == 1 and steps != {0}


def _lost_rows(part: Part, strays: list[Line]) -> Iterator[Chunk]:
    """Lines that have the same kinds of cell as one of the table's records, in the same columns."""

    @cache
    def forms() -> set[_Form]:
        return {_form(line, part) for line in part.body}

    for line in strays:
        first = line.chunks[0]
        telling = len(line.chunks) >= FEWEST_CELLS or first.shape is Shape.DATE
        if (
            telling
            and SMALL_PRINT < line.size / part.size < LARGER_PRINT
            and all(map(part.tracks.is_flush, line.chunks))
            and _form(line, part) in forms()
            and not any(role(chunk.text) for chunk in line.chunks if chunk.shape is WORDS)
        ):
            yield from _amounts(line)


def _form(line: Line, part: Part) -> _Form:
    return tuple((part.tracks.under(chunk).start, chunk.shape) for chunk in line.chunks)


def _amounts(line: Line) -> list[Chunk]:
    return [chunk for chunk in line.chunks if chunk.shape is AMOUNT]
