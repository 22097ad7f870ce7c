"""Which lines are sure to be in different rows: as a rule, those that have figures."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from crossfoot.layout.distances import ALIGNED, HALF_LINE
from crossfoot.layout.rows.foreign_amounts import foreign_amounts
from crossfoot.layout.rows.placed_lines import Placed, divided
from crossfoot.layout.text.cell_text import completes
from crossfoot.layout.text.chunks import INTEGER, Chunk


def mark_anchors(lines: list[Placed], numeric: list[int], key_column: int | None) -> None:
    if key_column is not None:
        for placed in lines:
            placed.anchor = placed.cells[key_column] is not None
    elif numeric:
        _mark_figures(lines, numeric)
        for placed in foreign_amounts(lines, numeric):
            placed.anchor, placed.goes_on = False, True
    else:
        _mark_text(lines)


def _mark_figures(lines: list[Placed], numeric: list[int]) -> None:
    above = None
    for placed in lines:
        cells = placed.cells
        for column in numeric:
            cell = cells[column]
            if cell is not None and cell.figure:
                placed.anchor = not (above and _joins(above, placed, cell, column, numeric))
                break
        else:
            # "n/a" and the like, where the figures should be.
            filled = len([column for column in numeric if cells[column]])
            placed.anchor = cells[0] is not None and 2 * filled >= len(numeric) and not placed.spans
        above = placed


def _joins(above: Placed, placed: Placed, figure: Chunk, column: int, numeric: list[int]) -> bool:
    """Whether a line's figure belongs to the record above, and so starts none."""
    start = above.cells[column]
    if above.anchor:
        if (
            start is None
            and 0 < placed.line.middle - above.line.middle < HALF_LINE * above.line.size
        ):
            return not any(map(all, _paired(above, placed)))  # set a little too low
        # Most lines are ruled out before the slower test.
        may_wrap = start and (not start.figure or figure.shape is INTEGER or not placed.cells[0])
        if start and may_wrap and completes(start.text, figure.text):
            return all(
                a and (index not in numeric or completes(a.text, b.text))
                for index, (a, b) in enumerate(_paired(above, placed))
                if b
            )
    return figure.shape is INTEGER and _strays(placed, figure, column)


def _paired(upper: Placed, lower: Placed) -> Iterator[tuple[Chunk | None, Chunk | None]]:
    return zip(upper.cells, lower.cells, strict=True)


def _strays(placed: Placed, figure: Chunk, column: int) -> bool:
    """A small number in a remark may lie anywhere under a column of amounts."""
    strip = placed.slots.strips[column]
    off = abs(figure.x1 - placed.slots.part.shift - strip.x1) > ALIGNED * placed.line.size
    return off and 2 * strip.amounts >= strip.entries and all(c.figure for c in placed.line.chunks)


def _mark_text(lines: list[Placed]) -> None:
    """With no figures, rules tell the rows; with no rules either, the first column does."""

    def opens(placed: Placed) -> bool:
        first = placed.cells[0]
        return first is not None and not first.text[0].islower() and any(placed.cells[1:])

    ruled = [True, *(a.slots is not b.slots or divided(a, b) for a, b in pairwise(lines))]
    opening = [opens(placed) for placed in lines]
    by_rules = sum(ruled) > 1 and 3 * sum(ruled) >= sum(opening)
    for placed, anchor in zip(lines, ruled if by_rules else opening, strict=False):
        placed.anchor = anchor
