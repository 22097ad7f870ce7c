"""A narrow list, as of cheques, that is folded to stand several times abreast under its header."""

from __future__ import annotations

from itertools import groupby

from msgspec.structs import replace

from crossfoot.layout.joining.uniting import tracks_of
from crossfoot.layout.text.chunks import AMOUNT, WORDS
from crossfoot.layout.text.wording import is_total
from crossfoot.model import Cell, Column, Row, Table
from crossfoot.values import shape


def unfolded(table: Table) -> Table:
    """The table itself, unless its headings come round again and again from the first.

    What stands in a column without a heading, as the star after a cheque's number does, is kept in
    one last column.
    """
    named = [index for index, column in enumerate(table.columns) if column.name]
    names = [table.columns[index].name for index in named]
    width = next(
        (n for n in range(2, len(names) // 2 + 1) if names == names[:n] * (len(names) // n)), 0
    )
    if not width or named[0] or len(set(names)) < width:
        return table
    shapes = [track.shape for track in tracks_of(table)]
    if shapes[0] is AMOUNT:
        return table
    amounts = max(
        (slot for slot in range(width) if shapes[named[slot]] is AMOUNT), default=width - 1
    )
    starts = [*named[::width], len(table.columns)]
    stretches = [range(start, stop) for start, stop in zip(starts, starts[1:], strict=False)]
    rows: list[Row] = []
    for (_, is_whole), run in groupby(table.rows, lambda row: (row.leaf, _is_whole(row))):
        if is_whole:
            rows += [_narrowed(row, width, amounts) for row in run]
        else:
            rows += _in_order([[_cut(row, own, named) for own in stretches] for row in run])
    count = width + any(row.cells[-1].text for row in rows)
    headings = [*names[:width], ""][:count]
    return replace(
        table,
        columns=[Column(name) for name in headings],
        header=[[Cell(name) for name in headings]],
        rows=[replace(row, cells=row.cells[:count]) for row in rows],
    )


def _is_whole(row: Row) -> bool:
    """A section or a total belongs to the whole list."""
    filled = [cell.text for cell in row.cells if cell.text]
    return (len(filled) == 1 and row.kind == "section") or (
        len(filled) <= 3 and is_total(filled[0])
    )


def _narrowed(row: Row, width: int, amounts: int) -> Row:
    filled = [replace(cell, colspan=1) for cell in row.cells if cell.text]
    cells = [Cell() for _ in range(width + 1)]
    if filled[1:]:
        cells[amounts] = filled.pop()
    cells[0] = replace(filled[0], text=" ".join(cell.text for cell in filled))
    return replace(row, cells=cells)


def _cut(row: Row, stretch: range, named: list[int]) -> Row:
    cells = [replace(row.cells[index], colspan=1) for index in stretch if index in named]
    marks = [row.cells[i] for i in stretch if i not in named and row.cells[i].text]
    last = replace(marks[0], text=" ".join(cell.text for cell in marks)) if marks else Cell()
    is_heading = not any(cell.text for cell in cells[1:]) and shape(cells[0].text) is WORDS
    return replace(row, cells=[*cells, last], kind="section" if is_heading else "data")


def _in_order(lines: list[list[Row]]) -> list[Row]:
    """Down each stretch in turn, unless the first column only rises when it is read across."""
    down, across = (
        [row for rows in order for row in rows if any(cell.text for cell in row.cells)]
        for order in (zip(*lines, strict=True), lines)
    )
    return across if _rises(across) and not _rises(down) else down


def _rises(rows: list[Row]) -> bool:
    keys = [(len(row.cells[0].text), row.cells[0].text) for row in rows]
    return keys == sorted(keys)
