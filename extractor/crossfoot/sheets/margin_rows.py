"""Finds the lines that were written above and under a Table, though the user has edited them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

from crossfoot.sheets.books.book import Formula, Value
from crossfoot.sheets.content.sheet_content import SheetRow
from crossfoot.sheets.placement import LIVE_KINDS, TYING_FORMULA

ALIKE = 0.6  # the share of a line's words that are still there, for it to be ours but edited

Cells = Mapping[int, Value]  # a row's filled cells, by sheet column


def margin_cells(
    line: SheetRow, columns: Sequence[int | None], values: Sequence[Value]
) -> dict[int, Value]:
    """A line above or under the Table, by sheet column. Words stay when their column is gone."""
    first = min(filter(None, columns))
    return {
        column or first: value
        for column, value in zip(columns, values, strict=True)
        if value is not None and (column or (line.kind == "remark" and isinstance(value, str)))
    }


def is_ours(line: SheetRow, found: Value) -> bool:
    """In any column, as the lines stay behind when the user changes the Table's columns."""
    if isinstance(found, Formula):
        return line.kind in LIVE_KINDS and bool(TYING_FORMULA.fullmatch(found.text))
    return found is not None and found in line.values


def margin_rows(
    lines: Sequence[SheetRow | None], rows: Sequence[Cells], columns: Sequence[int | None]
) -> dict[int, int]:
    """For each line that is still there, its index among `rows`. Both go away from the Table.

    None stands for an empty row that was left there. A line is known by a cell that is as it was
    written, or else by standing in its place with the same kinds of cell.
    """
    found = _best_in_order(lines, rows)
    for index, line in enumerate(lines):
        if line is None or index in found:
            continue
        nearer = max((i for i in found if i < index), default=-1)
        further = min((i for i in found if i > index), default=None)
        start = found.get(nearer, -1)
        gap = range(start + 1, len(rows) if further is None else found[further])
        places = [start - nearer + index]
        if further is not None:  # rows may have been put in on either side
            places = [gap.stop - further + index, *places, *reversed(gap)]
        for place in places:
            if place in gap and _has_form_of(line, rows[place], columns):
                found[index] = place
                break
    return found


def is_edited_copy(written: Value, found: Value) -> bool:
    if not (isinstance(written, str) and isinstance(found, str) and written):
        return False
    words = written.split()
    blocks = SequenceMatcher(None, words, found.split(), autojunk=False).get_matching_blocks()
    return written in found or sum(block.size for block in blocks) >= ALIKE * len(words)


def _best_in_order(lines: Sequence[SheetRow | None], rows: Sequence[Cells]) -> dict[int, int]:
    """The lines in their order, on the rows that together hold most of their cells."""
    chains: list[tuple[float, int, dict[int, int]]] = [(0, -1, {})]  # score, last row, and places
    for index, line in enumerate(lines):
        longer = []
        for place, cells in enumerate(rows if line else ()):
            if line and cells and (evidence := _evidence(line, cells)):
                score, _, places = max((c for c in chains if c[1] < place), key=lambda c: c[0])
                nearness = 1 / (10 + abs(place - index))
                longer.append((score + evidence + nearness, place, places | {index: place}))
        chains += longer
    return max(chains, key=lambda chain: chain[0])[2]


def _evidence(line: SheetRow, cells: Cells) -> float:
    """A sum of the rows may as well be the user's, so only its label tells."""
    kinds = str if line.kind in LIVE_KINDS else object
    same = sum(isinstance(value, kinds) and is_ours(line, value) for value in cells.values())
    edited = line.kind == "remark" and any(is_edited_copy(line.label, v) for v in cells.values())
    return same or edited / 2


def _has_form_of(line: SheetRow, cells: Cells, columns: Sequence[int | None]) -> bool:
    if line.kind in LIVE_KINDS:
        return any(is_ours(line, value) for value in cells.values())
    ours = margin_cells(line, columns, line.values)
    figures = [at for at, value in ours.items() if isinstance(value, float)]
    if figures or line.kind != "remark":
        return any(isinstance(cells.get(at), float) for at in figures or ours)
    return any(at in cells for at in ours)
