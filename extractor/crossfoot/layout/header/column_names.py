"""The header as printed, with its spans and tiers, and the name that each column takes from it."""

from __future__ import annotations

from bisect import bisect
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from crossfoot.boxes import box_around
from crossfoot.layout.columns.finder import Columns
from crossfoot.layout.distances import LARGER_PRINT
from crossfoot.layout.header.coverage import HeaderPiece
from crossfoot.layout.header.spans import Spans
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.text.cell_text import join_wrapped
from crossfoot.layout.text.chunks import chunk_of
from crossfoot.layout.text.lines import line_of
from crossfoot.layout.text.wording import is_aside
from crossfoot.model import Cell
from crossfoot.values.figures import has_digit
from crossfoot.values.vocabulary import says


class _Block(Struct, eq=False):
    """Lines that make one heading."""

    lines: list[HeaderPiece]
    first: int
    last: int
    tier: int
    next_tier: int | None = None  # of the highest heading under it


def header_pieces(part: Part, columns: Columns, numbers: list[int]) -> list[HeaderPiece]:
    """From the top down, each with its span. `numbers` has the table's column for the part's."""
    pieces = columns.headings + _turned_headings(part, columns)
    Spans(part, columns).widen(pieces)
    pieces.sort(key=lambda piece: (piece.line.middle, piece.chunk.x0))
    return [replace(x, first=numbers[x.first], last=numbers[x.last]) for x in pieces]


def read_header(
    pieces: list[HeaderPiece], part: Part, count: int
) -> tuple[list[list[Cell]], list[str]]:
    """The rows of the header, and each column's name: its headings from the top down."""
    blocks = _stack(pieces, part)
    tiers = 1 + max((block.tier for block in blocks), default=-1)
    rows = [[Cell() for _ in range(count)] for _ in range(tiers)]
    names: list[list[str]] = [[] for _ in range(count)]
    for block in sorted(blocks, key=lambda block: block.tier):
        cell = rows[block.tier][block.first]
        cell.text = join_wrapped([piece.chunk.text for piece in block.lines])
        cell.box = box_around(word for piece in block.lines for word in piece.chunk.words)
        cell.colspan = block.last - block.first + 1
        cell.rowspan = (block.next_tier or tiers) - block.tier
        texts = [piece.chunk.text for piece in block.lines if _names(piece, part, count)]
        for name in names[block.first : block.last + 1] if texts else ():
            name.append(join_wrapped(texts))
    stub = " ".join(piece.chunk.text for piece in pieces if not piece.last)
    return rows, [" ".join(names[0]) or stub, *map(" ".join, names[1:])]


def _names(piece: HeaderPiece, part: Part, count: int) -> bool:
    """False for what speaks of the whole table: a title in the header, or "(in millions)"."""
    text, others = piece.chunk.text, piece.line.chunks[1:]
    if not piece.first:
        sizes = (max(part.size, LARGER_PRINT * chunk.words[0].size) for chunk in others)
        larger = piece.chunk.words[0].size > max(sizes, default=inf)
        return not larger and not 1 < piece.last == count - 1
    units = says("scale", text) and (is_aside(text) or not has_digit(text))
    return not (units and count > 2 and not others)


def _turned_headings(part: Part, columns: Columns) -> list[HeaderPiece]:
    found = []
    for word in sorted(part.turned_headings, key=lambda word: word.x0):
        chunk = chunk_of([word])
        line = line_of([chunk])
        line.middle = part.body[0].top - part.size / 2
        index = bisect(columns.cuts, chunk.centre)
        found.append(HeaderPiece(chunk, line, index, index))
    return found


def _stack(pieces: list[HeaderPiece], part: Part) -> list[_Block]:
    blocks: list[_Block] = []
    lowest: dict[int, _Block] = {}  # so far, in each column
    for piece in pieces:
        columns = range(piece.first, piece.last + 1)
        above = {lowest[column] for column in columns if column in lowest}
        if len(above) == 1 and _same_heading(block := next(iter(above)), piece, part):
            block.lines.append(piece)
            continue
        tier = 1 + max((other.tier for other in above), default=-1)
        for other in above:
            other.next_tier = min(other.next_tier or tier, tier)
        blocks.append(_Block([piece], piece.first, piece.last, tier))
        lowest.update(dict.fromkeys(columns, blocks[-1]))
    return blocks


def _same_heading(block: _Block, heading: HeaderPiece, part: Part) -> bool:
    if (block.first, block.last) != (heading.first, heading.last):
        return False
    upper, lower = block.lines[-1].line, heading.line
    return not part.canvas.ruling.across.part(upper.middle, lower.middle, heading.chunk.centre)
