"""The header as printed, with its spans and tiers, and the name that each column takes from it."""

from __future__ import annotations

from bisect import bisect

from msgspec import Struct
from msgspec.structs import replace

from crossfoot.boxes import box_around
from crossfoot.layout.columns.finder import Columns
from crossfoot.layout.header.coverage import HeaderPiece
from crossfoot.layout.header.spans import Spans
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.text.cell_text import join_wrapped
from crossfoot.layout.text.chunks import chunk_of
from crossfoot.layout.text.lines import line_of
from crossfoot.model import Cell


class _Block(Struct, eq=False):
    """Lines that make one heading."""

    lines: list[HeaderPiece]
    first: int
    last: int
    tier: int = 0

    def overlaps(self, other: _Block) -> bool:
        return self.first <= other.last and other.first <= self.last


def header_pieces(part: Part, columns: Columns, numbers: list[int]) -> list[HeaderPiece]:
    """From the top down, each with its span. `numbers` has the table's column for the part's."""
    pieces = columns.headings + _turned_headings(part, columns)
    Spans(part, columns, pieces).widen()
    pieces.sort(key=lambda piece: (piece.line.middle, piece.chunk.x0))
    return [replace(x, first=numbers[x.first], last=numbers[x.last]) for x in pieces]


def header_rows(pieces: list[HeaderPiece], part: Part, count: int) -> list[list[Cell]]:
    blocks = _stack(pieces, part)
    tiers = 1 + max((block.tier for block in blocks), default=-1)
    rows = [[Cell() for _ in range(count)] for _ in range(tiers)]
    for block in blocks:
        below = [b.tier for b in blocks if b.tier > block.tier and b.overlaps(block)]
        texts = [heading.chunk.text for heading in block.lines]
        cell = rows[block.tier][block.first]
        cell.text = join_wrapped([cell.text, *texts] if cell.text else texts)
        cell.box = box_around(word for heading in block.lines for word in heading.chunk.words)
        cell.colspan = block.last - block.first + 1
        cell.rowspan = min(below, default=tiers) - block.tier
    return rows


def column_names(header: list[list[Cell]], count: int) -> list[str]:
    """A spanning heading is put before each heading under it."""
    names: list[list[str]] = [[] for _ in range(count)]
    for row in header:
        for first, cell in enumerate(row):
            for index in range(first, first + cell.colspan) if cell.text else ():
                names[index].append(cell.text)
    return [" ".join(texts) for texts in names]


def _turned_headings(part: Part, columns: Columns) -> list[HeaderPiece]:
    found = []
    for word in sorted(part.turned_headings, key=lambda word: word.x0):
        chunk = chunk_of([word])
        line = line_of([chunk])
        line.middle = part.body[0].top - part.size / 2
        index = bisect(columns.cuts, chunk.centre)
        found.append(HeaderPiece(chunk, line, index, index))
    return found


def _stack(headings: list[HeaderPiece], part: Part) -> list[_Block]:
    blocks: list[_Block] = []
    for heading in headings:
        block = _Block([heading], heading.first, heading.last)
        above = [other for other in blocks if other.overlaps(block)]
        if above and _same_heading(above[-1], heading, part):
            above[-1].lines.append(heading)
        else:
            block.tier = 1 + max((other.tier for other in above), default=-1)
            blocks.append(block)
    return blocks


def _same_heading(block: _Block, heading: HeaderPiece, part: Part) -> bool:
    if (block.first, block.last) != (heading.first, heading.last):
        return False
    upper, lower = block.lines[-1].line, heading.line
    return not part.canvas.ruling.across.part(upper.middle, lower.middle, heading.chunk.centre)
