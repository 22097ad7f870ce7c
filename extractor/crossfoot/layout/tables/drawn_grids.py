"""A second opinion on a ruled box: the table that pdfplumber makes of the same rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from crossfoot.boxes import box_around, holds, touch
from crossfoot.layout.decisions import LayoutQuestion
from crossfoot.layout.distances import SAME_PLACE
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.text.lines import Line
from crossfoot.layout.text.ruling import Frame, Ruling
from crossfoot.model import Box, Rule

FEWEST_WALLS = 2
FEWEST_LEVELS = 4  # rules across, for a header and two rows
MOST_CROSSINGS = 4000  # the time that pdfplumber takes grows with their square
MOST_UNRULED = 1.5  # times as many columns as walls make; with more, the walls only group them
COLUMN_SHARE = 0.5  # a wall between columns is the side of this share of the commonest's cells

AS_DRAWN = LayoutQuestion(
    "grid",
    'Read the grid at "{0}" by its rules alone',
    'Read the grid at "{0}" by its text as well as its rules',
)


class DrawnGrid(Struct):
    box: Box
    cuts: list[float]


def drawn_grid(part: Part, frame: Frame, pieces: list[list[Line]]) -> DrawnGrid | None:
    """The grid that the part lies in, if it is to be read as drawn.

    That is a question only where text and rules disagree: the frame's lines fall into several
    `pieces`, or white space makes a few more columns than the walls do.
    """
    ruling, box = part.canvas.ruling, frame.box
    walls = _walls(frame.walls)
    levels = len(ruling.across.between(box.top - SAME_PLACE, box.bottom + SAME_PLACE))
    if len(walls) < FEWEST_WALLS or not FEWEST_LEVELS <= levels <= MOST_CROSSINGS / len(walls):
        return None
    columns = len(walls) + 1
    if len(pieces) == 1 and not columns < len(part.tracks) <= MOST_UNRULED * columns:
        return None
    top = pieces[0][0]
    all_at_top = _walls(w for w in frame.walls if w.start < top.middle < w.end) == walls
    headed_again = any(_is_header(piece[0], piece[-1]) for piece in pieces[1:])
    evidence = {
        "many grids hold several tables, or leave some columns unruled": -0.9,
        "merged cells break its walls, which all start at the top": 1.25
        * (len(pieces) > 1 and all_at_top),
        "a lower piece of it has a header": -1.0 * headed_again,
    }
    if not part.canvas.decide(AS_DRAWN, [top], [box], evidence):
        return None
    return next((grid for grid in _grids(frame, ruling) if holds(grid.box, part.lines[0])), None)


def _walls(rules: Iterable[Rule]) -> set[int]:
    return {round(rule.at / SAME_PLACE) for rule in rules}


def _is_header(first: Line, last: Line) -> bool:
    return not first.has_figure and (last.has_figure or first.bold > last.bold)


def _grids(frame: Frame, ruling: Ruling) -> list[DrawnGrid]:
    from pdfplumber import table  # as slow to import as a short report is to read

    edges = table.merge_edges(_edges(frame.box, ruling), *[SAME_PLACE] * 4)
    crossings = table.edges_to_intersections(edges, SAME_PLACE, SAME_PLACE)
    grids = []
    for corners in table.cells_to_tables(table.intersections_to_cells(crossings)):
        cells = [Box(*map(float, each)) for each in corners]
        box = box_around(cells)
        sides = Counter(cell.x0 for cell in cells if cell.x0 > box.x0)
        needed = COLUMN_SHARE * max(sides.values(), default=0)
        grids.append(DrawnGrid(box, sorted(x for x, count in sides.items() if count >= needed)))
    return grids


def _edges(box: Box, ruling: Ruling) -> list[dict[str, Any]]:
    """The frame's rules, with its own outline to close a grid that is open at the sides."""
    reach = Box(
        box.x0 - SAME_PLACE, box.top - SAME_PLACE, box.x1 + SAME_PLACE, box.bottom + SAME_PLACE
    )
    lines = [
        *(Box(rule.start, rule.at, rule.end, rule.at) for rule in ruling.across.all),
        *(Box(rule.at, rule.start, rule.at, rule.end) for rule in ruling.down.all),
        *(Box(x, box.top, x, box.bottom) for x in (box.x0, box.x1)),
        *(Box(box.x0, y, box.x1, y) for y in (box.top, box.bottom)),
    ]
    return [
        {
            "orientation": "h" if line.top == line.bottom else "v",
            "x0": line.x0,
            "x1": line.x1,
            "top": line.top,
            "bottom": line.bottom,
            "width": line.x1 - line.x0,
            "height": line.bottom - line.top,
        }
        for line in lines
        if touch(line, reach)
    ]
