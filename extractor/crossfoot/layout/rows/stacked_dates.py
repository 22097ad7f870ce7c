"""Dates that are set as a calendar leaf: day, month and year each on a line of its own."""

from __future__ import annotations

from itertools import islice

from msgspec.structs import replace

from crossfoot.layout.rows.placed_lines import Placed
from crossfoot.layout.text.cell_text import join_wrapped
from crossfoot.layout.text.chunks import DATE, Chunk, chunk_of
from crossfoot.values import shape

MOST_LINES = 4  # with the weekday
SAMPLE = 24  # entries
LONGEST_PIECE = len("September,")
NEARLY_ALL = 0.7

Entry = tuple[int, Chunk]  # with the number of its line


def mend_stacked_dates(lines: list[Placed], column: int) -> bool:
    """Where a column holds little else, puts each such date in one cell. Says if it does."""
    every = ((at, cell) for at, placed in enumerate(lines) if (cell := placed.cells[column]))
    entries = list(islice(every, SAMPLE))
    if not any(cell.text[0].isalpha() and len(cell.text) <= LONGEST_PIECE for _, cell in entries):
        return False
    covered, count = max((n * len(_dates(entries, n)), n) for n in range(2, MOST_LINES + 1))
    if covered <= count or covered < NEARLY_ALL * len(entries):
        return False
    for pieces in _dates([*entries, *every], count):
        beside = lines[pieces[0][0] : pieces[-1][0] + 1]
        for placed in beside:
            placed.cells[column] = None
        first, *others = [placed for placed in beside if any(placed.cells)] or beside[:1]
        cells = [cell for _, cell in pieces]
        words = [word for cell in cells for word in cell.words]
        x0, x1 = min(cell.x0 for cell in cells), max(cell.x1 for cell in cells)
        first.cells[column] = replace(
            chunk_of(words, _text(pieces)), x0=x0, x1=x1, shape=DATE, figure=False
        )
        for placed in others:
            placed.goes_on = True
    return True


def _dates(entries: list[Entry], count: int) -> list[list[Entry]]:
    """The runs of `count` entries that make a date, with its parts in the order of the first."""
    found: list[list[Entry]] = []
    start = 0
    while len(pieces := entries[start : start + count]) == count:
        if _is_date(pieces) and _order(pieces) == _order(found[0] if found else pieces):
            found.append(pieces)
            start += count - 1
        start += 1
    return found


def _is_date(pieces: list[Entry]) -> bool:
    short = all(len(cell.text) <= LONGEST_PIECE and cell.shape is not DATE for _, cell in pieces)
    named = short and any(cell.text[0].isalpha() for _, cell in pieces)
    return named and pieces[-1][0] - pieces[0][0] < 2 * MOST_LINES and shape(_text(pieces)) is DATE


def _order(pieces: list[Entry]) -> list[bool]:
    return [cell.text[0].isalpha() for _, cell in pieces]


def _text(pieces: list[Entry]) -> str:
    return join_wrapped([cell.text for _, cell in pieces])
