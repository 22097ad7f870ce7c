"""Amounts that wrap into halves which would each pass for an entry, as "-" over "12.00" does."""

from __future__ import annotations

import re
from itertools import groupby, pairwise

from msgspec.structs import replace

from crossfoot.layout.distances import BLANK_LINE, PLAIN_SPACE, SAME_STEP
from crossfoot.layout.rows.placed_lines import Placed
from crossfoot.layout.text.cell_text import completes
from crossfoot.layout.text.chunks import AMOUNT, DATE, MINUS, SIGNS, Chunk, chunk_of
from crossfoot.layout.text.lines import step

FEWEST_STEPS = 3  # between records, to know how close they stand

_NEVER_NIL = frozenset(minus + sign for minus in MINUS for sign in SIGNS)
_OPENINGS = MINUS | SIGNS | _NEVER_NIL | {f"{minus} {sign}" for minus in MINUS for sign in SIGNS}
_THOUSANDS = re.compile(r"[-−(]?\d{1,3}(?: \d{3})*")

Entry = tuple[Placed, Chunk]


def mend_broken_figures(lines: list[Placed], numeric: list[int]) -> None:
    """Puts each such amount into one cell, which may leave a line empty."""
    for _, same_part in groupby(lines, key=lambda placed: placed.slots):
        part = list(same_part)
        for column in numeric:
            entries = [(placed, cell) for placed in part if (cell := placed.cells[column])]
            if all(cell.shape is AMOUNT and len(cell.words) == 1 for _, cell in entries):
                continue
            for upper, lower, whole in _broken(entries, column):
                covered = part[part.index(upper) : part.index(lower) + 1]
                upper.cells[column] = lower.cells[column] = None
                max(covered, key=lambda placed: sum(map(bool, placed.cells))).cells[column] = whole


def _broken(entries: list[Entry], column: int) -> list[tuple[Placed, Placed, Chunk]]:
    """A dash is mostly a nil, so the halves must stand closer than any two records do."""
    pairs = list(pairwise(entries))
    widest = max(cell.x1 - cell.x0 for _, cell in entries)
    wholes = {
        index: whole
        for index, ((upper, start), (lower, rest)) in enumerate(pairs)
        if (whole := _whole(start, rest))
        and _width(start, rest, whole) > max(widest, _room(lower, whole, column))
        and not _are_two_records(upper, lower, column)
    }
    if not wholes:
        return []
    steps = [
        _distance(upper, lower, rest)
        for index, ((upper, start), (lower, rest)) in enumerate(pairs)
        if index not in wholes and not completes(start.text, rest.text)
    ]
    row_step = min(steps) if len(steps) >= FEWEST_STEPS else 0.0
    found = []
    for index, whole in wholes.items():
        (upper, start), (lower, rest) = pairs[index]
        limit = BLANK_LINE if start.text in _NEVER_NIL or _is_no_nil(upper, lower) else row_step
        is_close = _distance(upper, lower, rest) < limit - SAME_STEP
        if is_close and not _is_ruled_off(upper, lower, rest) and index - 1 not in wholes:
            found.append((upper, lower, whole))
    return found


def _is_no_nil(upper: Placed, lower: Placed) -> bool:
    """A dash alone on its line, or in a dated record above a line that has only the figure."""
    alone = [sum(map(bool, placed.cells)) == 1 for placed in (upper, lower)]
    return alone[0] or (alone[1] and any(cell and cell.shape is DATE for cell in upper.cells))


def _whole(start: Chunk, rest: Chunk) -> Chunk | None:
    if (start.text in _OPENINGS and rest.text[0].isdigit()) or rest.text in MINUS:
        text = start.text + rest.text
    elif rest.shape is AMOUNT and _THOUSANDS.fullmatch(start.text):
        text = f"{start.text} {rest.text}"
    else:
        return None
    main, other = (start, rest) if len(start.text) > len(rest.text) else (rest, start)
    whole = replace(chunk_of(main.words + other.words, text), x0=main.x0, x1=main.x1)
    return whole if whole.shape is AMOUNT else None


def _width(start: Chunk, rest: Chunk, whole: Chunk) -> float:
    spaces = len(whole.text) - len(start.text) - len(rest.text)
    return start.x1 - start.x0 + spaces * PLAIN_SPACE * rest.words[0].size + rest.x1 - rest.x0


def _are_two_records(upper: Placed, lower: Placed, column: int) -> bool:
    """Each has an amount in another column or, outside a grid, a label."""
    beside = (
        pair for at, pair in enumerate(zip(upper.cells, lower.cells, strict=True)) if at != column
    )
    labelled = bool(upper.cells[0] and lower.cells[0]) and not upper.slots.walled
    return labelled or any(a and b and a.shape is AMOUNT is b.shape for a, b in beside)


def _distance(upper: Placed, lower: Placed, below: Chunk) -> float:
    """In a grid a rule parts two rows as well as a blank line would."""
    if upper.slots.walled and _is_ruled_off(upper, lower, below):
        return BLANK_LINE
    return min(step(upper.line, lower.line), BLANK_LINE)


def _is_ruled_off(upper: Placed, lower: Placed, below: Chunk) -> bool:
    dividers = upper.slots.part.canvas.ruling.dividers
    return dividers.part(upper.line.middle, lower.line.middle, below.centre)


def _room(placed: Placed, figure: Chunk, column: int) -> float:
    """The width between a cell's upright rules, less its margins; without such rules, nothing."""
    slots = placed.slots
    if not slots.walled or not (frame := slots.part.frame):
        return 0.0
    left, right = [frame.box.x0, *slots.cuts, frame.box.x1][column : column + 2]
    return right - left - 2 * min(figure.x0 - left, right - figure.x1)
