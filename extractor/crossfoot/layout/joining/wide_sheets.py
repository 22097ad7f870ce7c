"""A table too wide for the paper, whose columns go on over later pages."""

from __future__ import annotations

from bisect import bisect

from msgspec.structs import replace

from crossfoot.layout.decisions import LayoutQuestion
from crossfoot.layout.distances import TITLE_REACH
from crossfoot.layout.joining.uniting import tracks_of, united
from crossfoot.layout.tables.part_labels import fresh_lines
from crossfoot.layout.tables.parts import Chain, Part
from crossfoot.layout.tables.rough_columns import RoughColumns
from crossfoot.layout.text.canvas import Canvas
from crossfoot.layout.text.cell_text import join_wrapped
from crossfoot.layout.text.chunks import AMOUNT, INTEGER, NIL
from crossfoot.model import Box, Cell, Row, Table
from crossfoot.values import shape

MOST_TABLES_BETWEEN = 2
FEWEST_ROWS = 3
MOST_ROWS = 0.7  # a row whose cells overleaf are all empty is not printed there

SIDEWAYS = LayoutQuestion(
    "sideways",
    yes='Put the columns from "{0}" beside those of the table before',
    no='Start a new table at "{0}"',
)

_FIGURES = (AMOUNT, INTEGER, NIL)

Found = list[tuple[Chain, Table]]


def with_columns_joined(found: Found) -> Found:
    whole: Found = []
    lasts: list[Chain] = []  # of each whole table, the parts with its rightmost columns
    for chain, table in found:
        for index in range(len(whole) - 1, -1, -1)[: MOST_TABLES_BETWEEN + 1]:
            left_chain, left = whole[index]
            if wide := _widened(left_chain, left, lasts[index], chain, table):
                whole[index], lasts[index] = (left_chain + chain, wide), chain
                break
        else:
            whole.append((chain, table))
            lasts.append(chain)
    return _stacked(whole, lasts)


def lone_columns(canvases: list[Canvas]) -> list[Chain]:
    """The last column may have pages to itself, on which no table was found."""
    chains: list[Chain] = []
    for canvas in canvases:
        lines = [line for line in canvas.zones[0] if len(line.chunks) == 1]
        figures = [line for line in lines if line.has_figure]
        if len(figures) < max(FEWEST_ROWS, len(canvas.zones[0]) / 2 - 1):
            continue
        above = lines[: lines.index(figures[0])][-1:]
        head = [line for line in above if line.chunks[0].is_in_line_with(figures[0].chunks[0])]
        body = lines[lines.index(figures[0]) : lines.index(figures[-1]) + 1]
        part = Part(canvas, head, body, RoughColumns(figures))
        if (
            chains
            and chains[-1][-1].number + 1 == part.number
            and [x.text for x in head] in ([], [x.text for x in chains[-1][0].head])
        ):
            chains[-1].append(part)
        else:
            chains.append([part])
    return chains


def _stacked(whole: Found, lasts: list[Chain]) -> Found:
    """A sheet that is printed across and then down gives a wide table for each band of rows."""
    found: Found = []
    names_before = None
    for (chain, table), last in zip(whole, lasts, strict=True):
        names = [column.name for column in table.columns] if last is not chain else None
        if names and names == names_before and not fresh_lines(found[-1][0][0], chain[0]):
            tables = [found[-1][1], table]
            found[-1] = found[-1][0] + chain, united(tables, list(map(tracks_of, tables)))
        else:
            found.append((chain, table))
        names_before = names
    return found


def _widened(
    left_chain: Chain, left: Table, last: Chain, chain: Chain, right: Table
) -> Table | None:
    """The later table must follow the earlier, fill as many pages, have headings of its own, and
    have the same rows: by their labels, or else by their heights."""
    first = chain[0]
    follows = first.number in (last[0].number + 1, last[-1].number + 1)
    if not follows or len(chain) != len(last) or first.chosen or len(left.rows) < FEWEST_ROWS:
        return None
    repeated = _repeated_columns(left, right)
    ours, theirs = ([column.name for column in t.columns[repeated:]] for t in (left, right))
    if not any(theirs) or set(filter(None, theirs)) <= set(ours):
        return None
    added = (
        _by_label(left, right, repeated) if repeated else _by_height(left_chain, left, chain, right)
    )
    if not added:
        return None
    is_full = len(added) >= MOST_ROWS * sum(row.kind != "section" for row in left.rows)
    evidence = {
        "most tables stand alone": -1.0,
        "its rows have the same labels": 2.0 * bool(repeated),
        "its rows are level with those before": 0.75 * (not repeated),
        "it has no labels of its own": 2.0 * (not repeated and _starts_with_figures(right)),
        "it has a title of its own": -2.0 * bool(fresh_lines(last[0], first)),
        "it has no figures": -1.25
        * (not any(part.tracks.numeric for part in chain) and bool(repeated)),
        "it starts at another height": -1.5
        * (abs(first.top - last[0].top) > TITLE_REACH * first.size),
        "it has far fewer rows": -1.25 * (not is_full),
    }
    if not first.canvas.decide(SIDEWAYS, first.lines[:1], first.lines[:1], evidence):
        return None
    rows = []
    for index, row in enumerate(left.rows):
        cells = _overleaf(added.get(index, [Cell()] * len(theirs)))
        has_figure = any(shape(cell.text) in _FIGURES for cell in cells if cell.text)
        rows.append(replace(row, cells=row.cells + cells, kind="data" if has_figure else row.kind))
    columns = left.columns + right.columns[repeated:]
    header = (
        [a + _overleaf(b[repeated:]) for a, b in zip(left.header, right.header, strict=True)]
        if len(left.header) == len(right.header)
        else [[Cell(column.name) for column in columns]]
    )
    return Table(
        columns, header, rows, left.areas + right.areas, dropped=left.dropped + right.dropped
    )


def _starts_with_figures(table: Table) -> bool:
    return tracks_of(table)[0].shape in _FIGURES


def _repeated_columns(left: Table, right: Table) -> int:
    """How many columns at the start say again what the earlier table's do."""
    count = 0
    for index in range(min(len(left.columns), len(right.columns)) - 1):
        ours, theirs = ({row.cells[index].text for row in t.rows} - {""} for t in (left, right))
        if (
            not theirs
            or not theirs <= ours
            or left.columns[index].name != right.columns[index].name
        ):
            break
        count += 1
    return count


def _by_label(left: Table, right: Table, repeated: int) -> dict[int, list[Cell]]:
    """The further cells of each of the earlier table's rows, if the labels are all the same."""
    labels = [[row.cells[0].text for row in table.rows] for table in (left, right)]
    rows = right.rows if labels[0] == labels[1] else []
    return {index: row.cells[repeated:] for index, row in enumerate(rows)}


def _by_height(left_chain: Chain, left: Table, chain: Chain, right: Table) -> dict[int, list[Cell]]:
    """Likewise, if each of the later lines is level with a row. They are taken line by line, since
    without labels nothing on their own page shows where a row starts."""
    spans = [(row.page, *_span(row), index) for index, row in enumerate(left.rows)]
    added: dict[int, list[Cell]] = {}
    for own, part, area in zip(left_chain, chain, right.areas, strict=False):
        here = [span for span in spans if span[0] == own.number]
        for line in part.body:
            index = next((i for _, top, bottom, i in here if top < line.middle < bottom), None)
            if index is None or len(area.column_lines) + 1 != len(right.columns):
                return {}
            cells = added.setdefault(index, [Cell() for _ in right.columns])
            for chunk in line.chunks:
                cell = cells[bisect(area.column_lines, chunk.centre)]
                cell.text = join_wrapped([cell.text, chunk.text]) if cell.text else chunk.text
                cell.doubt = next((word.doubt for word in chunk.words if word.doubt), cell.doubt)
                cell.red = cell.red or any(word.red for word in chunk.words)
    return added


def _span(row: Row) -> tuple[float, float]:
    boxes = [cell.box for cell in row.cells if cell.box] or [Box(0, 0, 0, 0)]
    return min(box.top for box in boxes), max(box.bottom for box in boxes)


def _overleaf(cells: list[Cell]) -> list[Cell]:
    """A cell's box is on the page of its row, so these have none."""
    return [replace(cell, box=None) for cell in cells]
