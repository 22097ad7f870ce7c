"""A narrow list, as of cheques, that is folded to stand several times abreast under its header."""

from __future__ import annotations

from itertools import groupby, pairwise

from msgspec.structs import replace

from crossfoot.boxes import box_around
from crossfoot.layout.joining.groups import grouped_table
from crossfoot.layout.joining.uniting import tracks_of
from crossfoot.layout.tables.continuation import is_named_list
from crossfoot.layout.tables.parts import Chain
from crossfoot.layout.text.cell_text import cell_of
from crossfoot.layout.text.chunks import AMOUNT, WORDS
from crossfoot.layout.text.wording import is_total
from crossfoot.model import Cell, Column, Row, Table
from crossfoot.recipe import Recipe
from crossfoot.values import shape


def unfolded_table(chain: Chain, recipe: Recipe) -> Table:
    """The chain's table, unfolded if its headings come round again and again from the first."""
    if not _has_loose_total(chain):
        return _unfolded(grouped_table(chain, recipe))
    last, line = chain[-1], chain[-1].body[-1]
    last.body.pop()
    if not last.lines:
        chain.pop()
    table = _unfolded(grouped_table(chain, recipe))
    cells = [Cell() for _ in table.columns]
    cells[0], cells[_amount_column(table)] = map(cell_of, line.chunks)
    table.rows.append(Row(cells, last.number, bold=line.bold, side=last.canvas.side))
    chain[-1].body.append(line)
    table.areas[-1] = replace(table.areas[-1], box=box_around([table.areas[-1].box, line]))
    return table


def _has_loose_total(chain: Chain) -> bool:
    """The total of a folded list is in the columns of no stretch. That of a list of cheques may
    stand at the right margin too, though the amounts do not."""
    last = chain[-1]
    line = last.lines[-1]
    is_alone = len(last.body) < 2 and (len(chain) < 2 or chain[-2].canvas is not last.canvas)
    if is_alone or len(line.chunks) != 2 or not is_total(line.text):
        return False
    if _period([chunk.text for head in chain[0].head[-1:] for chunk in head.chunks]):
        return True
    above = (chunk for part in chain[-2:] for other in part.body for chunk in other.chunks)
    figure = line.chunks[-1]
    is_astray = not any(
        c is not figure and c.shape is AMOUNT and c.is_in_line_with(figure) for c in above
    )
    return is_astray and figure.shape is AMOUNT and is_named_list(chain[0])


def _period(names: list[str]) -> int:
    """After how many headings the same ones come again; 0 if they do not."""
    widths = range(2, len(names) // 2 + 1)
    width = next((n for n in widths if names == names[:n] * (len(names) // n)), 0)
    return width if len(set(names)) == width else 0


def _amount_column(table: Table) -> int:
    shapes = [track.shape for track in tracks_of(table)]
    return max(
        (i for i, each in enumerate(shapes) if each is AMOUNT and i), default=len(shapes) - 1
    )


def _unfolded(table: Table) -> Table:
    """What has no heading, as the star after a cheque's number, is kept in one last column."""
    named = [index for index, column in enumerate(table.columns) if column.name]
    names = [table.columns[index].name for index in named]
    width = _period(names)
    if not width or named[0] or tracks_of(table)[0].shape is AMOUNT:
        return table
    starts = [*named[::width], len(table.columns)]
    stretches = [range(start, stop) for start, stop in pairwise(starts)]
    rows: list[Row] = []
    for _, run in groupby(table.rows, lambda row: (row.leaf, row.level)):
        rows += _in_order([[_cut(row, own, named) for own in stretches] for row in run])
    count = width + any(row.cells[-1].text for row in rows)
    headings = [*names[:width], ""][:count]
    return replace(
        table,
        columns=[Column(name) for name in headings],
        header=[[Cell(name) for name in headings]],
        rows=[replace(row, cells=row.cells[:count]) for row in rows],
    )


def _cut(row: Row, stretch: range, named: list[int]) -> Row:
    cells = [replace(row.cells[index], colspan=1) for index in stretch if index in named]
    marks = [row.cells[i] for i in stretch if i not in named and row.cells[i].text]
    last = replace(marks[0], text=" ".join(cell.text for cell in marks)) if marks else Cell()
    is_heading = row.level or (
        not any(cell.text for cell in cells[1:]) and shape(cells[0].text) is WORDS
    )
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
