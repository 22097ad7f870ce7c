"""A table too wide for the paper, whose columns go on over later pages."""

from __future__ import annotations

from msgspec.structs import replace

from crossfoot.layout.decisions import Question
from crossfoot.layout.joining.uniting import tracks_of
from crossfoot.layout.tables.part_labels import fresh_lines
from crossfoot.layout.tables.parts import Chain
from crossfoot.layout.text.chunks import WORDS
from crossfoot.model import Box, Cell, Row, Table

MOST_TABLES_BETWEEN = 2
FEWEST_ROWS = 3
MOST_ROWS = 0.7  # a row whose cells overleaf are all empty is not printed there

SIDEWAYS = Question(
    "sideways",
    yes='Put the columns from "{0}" beside those of the table before',
    no='Start a new table at "{0}"',
)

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
    return whole


def _widened(
    left_chain: Chain, left: Table, last: Chain, chain: Chain, right: Table
) -> Table | None:
    """The later table must start on the next page, or the next after as many as it fills itself,
    have headings of its own, and have the same rows: by their labels, or else by their heights."""
    first = chain[0]
    follows = first.number in (last[0].number + 1, last[-1].number + 1)
    fits = follows and len(chain) == len(last) and not first.chosen
    if not fits or not max(FEWEST_ROWS, MOST_ROWS * len(left.rows) / 2) <= len(right.rows) <= len(
        left.rows
    ):
        return None
    repeated = _repeated_columns(left, right)
    ours, theirs = ([column.name for column in t.columns[repeated:]] for t in (left, right))
    if not any(theirs) or set(filter(None, theirs)) <= set(ours):
        return None
    pairs = _by_label(left, right) if repeated else _by_height(left_chain, left, chain, right)
    if pairs is None:
        return None
    tracks = tracks_of(right)
    evidence = {
        "most tables stand alone": -1.0,
        "its rows have the same labels": 2.0 * bool(repeated),
        "its rows are level with those before": 0.75 * (not repeated),
        "it has no labels of its own": 2.0 * (not repeated and tracks[0].shape is not WORDS),
        "it has a title of its own": -2.0 * bool(fresh_lines(last[0], first)),
    }
    if not first.canvas.decide(SIDEWAYS, first.lines[:1], first.lines[:1], evidence):
        return None
    blank = [Cell()] * (len(right.columns) - repeated)
    rows = [
        replace(
            row, cells=row.cells + _overleaf(pairs[i].cells[repeated:] if i in pairs else blank)
        )
        for i, row in enumerate(left.rows)
    ]
    for index, row in pairs.items():
        if row.kind != "section":
            rows[index].kind = row.kind
    columns = left.columns + right.columns[repeated:]
    header = (
        [a + _overleaf(b[repeated:]) for a, b in zip(left.header, right.header, strict=True)]
        if len(left.header) == len(right.header)
        else [[Cell(column.name) for column in columns]]
    )
    return Table(
        columns, header, rows, left.areas + right.areas, dropped=left.dropped + right.dropped
    )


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


def _by_label(left: Table, right: Table) -> dict[int, Row] | None:
    """The later table's rows by the index of the earlier's, if their labels are all the same."""
    labels = [[row.cells[0].text for row in table.rows] for table in (left, right)]
    return dict(enumerate(right.rows)) if labels[0] == labels[1] else None


def _by_height(left_chain: Chain, left: Table, chain: Chain, right: Table) -> dict[int, Row] | None:
    """Likewise, if each is level with one of the earlier's, and few of those are left alone."""
    pages = {part.number: other.number for part, other in zip(chain, left_chain, strict=False)}
    pairs: dict[int, Row] = {}
    indices = iter(range(len(left.rows)))
    for row in right.rows:
        level = (
            index
            for index in indices
            if left.rows[index].page == pages[row.page] and _are_level(left.rows[index], row)
        )
        if (index := next(level, None)) is None:
            return None
        pairs[index] = row
    records = sum(row.kind != "section" for row in left.rows)
    return pairs if len(pairs) >= MOST_ROWS * records else None


def _are_level(one: Row, other: Row) -> bool:
    (top, bottom), (upper, lower) = _span(one), _span(other)
    return top < (upper + lower) / 2 < bottom or upper < (top + bottom) / 2 < lower


def _span(row: Row) -> tuple[float, float]:
    boxes = [cell.box for cell in row.cells if cell.box] or [Box(0, 0, 0, 0)]
    return min(box.top for box in boxes), max(box.bottom for box in boxes)


def _overleaf(cells: list[Cell]) -> list[Cell]:
    """A cell's box is on the page of its row, so these have none."""
    return [replace(cell, box=None) for cell in cells]
