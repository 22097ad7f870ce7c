"""One table from several whose columns differ, each under the last."""

from __future__ import annotations

from collections import Counter
from itertools import islice
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from crossfoot.model import Cell, Column, Row, Table
from crossfoot.values import Shape, shape, vocabulary

SAMPLE = 40  # cells


class Track(Struct):
    """What is known of a column before its cells are typed."""

    name: str
    shape: Shape | None
    x0: float
    x1: float
    role: str = ""  # columns with the same role are one, whatever their names


def tracks_of(table: Table) -> list[Track]:
    records = [row for row in table.rows if row.kind != "section"]
    found = []
    for index, column in enumerate(table.columns):
        cells = list(islice((row.cells[index] for row in records if row.cells[index].text), SAMPLE))
        shapes = Counter(shape(cell.text.rstrip("*†") or cell.text) for cell in cells)
        boxes = [cell.box for cell in cells if cell.box]
        x0, x1 = min((b.x0 for b in boxes), default=inf), max((b.x1 for b in boxes), default=-inf)
        found.append(Track(column.name, max(shapes, key=shapes.__getitem__, default=None), x0, x1))
    return found


def united(tables: list[Table], tracks: list[list[Track]]) -> Table:
    """A column that only some of the tables have is blank in the rows of the others."""
    common: list[Track] = []
    matches = [_fit(own, common) for own in tracks]
    numbers = {id(track): number for number, track in enumerate(common)}
    rows = [
        _spread(row, places, len(common))
        for table, match in zip(tables, matches, strict=True)
        for places in [[numbers[id(track)] for track in match]]
        for row in table.rows
    ]
    names = [track.name for track in common]
    is_first = names == [column.name for column in tables[0].columns]
    return Table(
        [Column(name) for name in names],
        tables[0].header if is_first else [[Cell(name) for name in names]],
        rows,
        [area for table in tables for area in table.areas],
        dropped=[dropped for table in tables for dropped in table.dropped],
    )


def _fit(own: list[Track], common: list[Track]) -> list[Track]:
    """The common column for each of a table's. Those that are new are added, in their order."""
    pairs = [
        (likeness, index, number)
        for index, track in enumerate(own)
        for number, other in enumerate(common)
        if (likeness := _likeness(track, other))
    ]
    chosen: dict[int, int] = {}
    for _, index, number in sorted(pairs, key=lambda pair: -pair[0]):
        if index not in chosen and number not in chosen.values():
            chosen[index] = number
    match = [common[chosen[i]] if i in chosen else replace(track) for i, track in enumerate(own)]
    place = len(common)
    for index in reversed(range(len(own))):
        if index in chosen:
            place = next(number for number, each in enumerate(common) if each is match[index])
            match[index].name = match[index].name or own[index].name
        else:
            common.insert(place, match[index])
    return match


def _likeness(one: Track, other: Track) -> int:
    """Columns are one if they have the same role, or the same heading, or stand in the same place
    and hold the same: text, or figures whose headings mean the same."""
    if one.role or other.role:
        return 3 * (one.role == other.role)
    if one.name and vocabulary.plain(one.name) == vocabulary.plain(other.name):
        return 2
    if one.x1 < other.x0 or other.x1 < one.x0:
        return 0
    if Shape.WORDS in (one.shape, other.shape):
        return one.shape is other.shape
    meaning = vocabulary.heading(one.name)
    return one.name == other.name or (bool(meaning) and meaning is vocabulary.heading(other.name))


def _spread(row: Row, places: list[int], count: int) -> Row:
    cells = [Cell() for _ in range(count)]
    for place, cell in zip(places, row.cells, strict=True):
        cells[place] = cell if cell.colspan == 1 else replace(cell, colspan=1)
    return replace(row, cells=cells)
