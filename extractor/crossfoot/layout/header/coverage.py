"""Which columns each piece of a header stands over."""

from __future__ import annotations

from bisect import bisect
from functools import cache
from itertools import pairwise, takewhile
from math import inf

from msgspec import Struct

from crossfoot.layout.columns.strips import Strip
from crossfoot.layout.distances import ALIGNED, FLUSH, PLAIN_SPACE, WIDE_SPACE
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.text.chunks import Chunk, chunk_of
from crossfoot.layout.text.lines import Line
from crossfoot.layout.text.wording import numbers_columns
from crossfoot.model import Word
from crossfoot.values import Shape

LONGEST_HEADING = 12  # words on one line


class HeaderPiece(Struct, eq=False):
    chunk: Chunk
    line: Line
    first: int
    last: int


def attach_headings(
    part: Part, strips: list[Strip], walls: list[float], *, fixed: bool = False
) -> list[HeaderPiece]:
    """Gives each strip its own headings, from the lowest up; one over nothing gets a new strip.

    Where the columns are `fixed`, `walls` has the line between each two of them.
    """
    kept = {strip.x0: strip.headings for strip in strips}
    for strip in strips:
        strip.headings = []
    found: list[tuple[Chunk, Line, list[Strip]]] = []
    # A row of column numbers is too narrow to show where the headings over it belong.
    worded = list(takewhile(lambda line: not numbers_columns(line), part.head)) or part.head
    for line in [*reversed(worded), *part.head[len(worded) :]]:
        under = {
            chunk: [strips[bisect(walls, chunk.centre)]] if fixed else _under(chunk, strips, kept)
            for chunk in line.chunks
        }
        taken = [each[0] for each in under.values() if len(each) == 1]
        pieces = []
        for chunk, over in under.items():
            if len(over) > 1:
                over = [strip for strip in over if not any(strip is t for t in taken)] or over
            # A chunk stops at a rule, so one that passes a column's rule is a merged cell.
            merged = bisect(walls, chunk.x0) != bisect(walls, chunk.x1)
            splits = len(over) > 1 and not merged and over[0].shape is not Shape.CURRENCY
            pieces += _split(chunk, over, line.size) if splits else [(chunk, over)]
        is_lowest = line is worded[-1] or any(
            len(over) == 1 and not over[0].headings for _, over in pieces
        )
        for chunk, over in pieces:
            if not over and line not in worded:
                over = [min(strips, key=lambda strip: misalignment(chunk, strip))]
            elif not over:
                over = _place_orphan(chunk, strips, walls, is_lowest=is_lowest)
            if line in worded and (len(over) == 1 or not any(strip.headings for strip in over)):
                for strip in over:
                    strip.headings.append(chunk)
            found.append((chunk, line, over))
    index = {id(strip): number for number, strip in enumerate(strips)}
    return [
        HeaderPiece(c, line, index[id(over[0])], index[id(over[-1])]) for c, line, over in found
    ]


def _under(chunk: Chunk, strips: list[Strip], earlier: dict[float, list[Chunk]]) -> list[Strip]:
    """The strips that a chunk overlaps by more than a sliver."""
    sliver = min(WIDE_SPACE * chunk.words[0].size, (chunk.x1 - chunk.x0) / 3)
    found = [
        strip
        for strip in strips
        if min(strip.right, chunk.x1) - max(strip.left, chunk.x0)
        > min(sliver, (strip.x1 - strip.x0) / 2)
    ]
    return found or [strip for strip in strips if chunk in earlier.get(strip.x0, ())]


def _split(chunk: Chunk, over: list[Strip], size: float) -> list[tuple[Chunk, list[Strip]]]:
    """Headings that are only a space apart, if each then lines up with its column."""
    if len(chunk.words) < len(over):
        return [(chunk, over)]
    chunks = _best_pieces(chunk.words, over)
    pairs = list(zip(chunks, over, strict=True))
    spaced = all(b.x0 - a.x1 > PLAIN_SPACE * size for a, b in pairwise(chunks))
    if any(strip.headings for strip in over):
        one_string_each = len({word.run for word in chunk.words}) == len(over) < len(chunk.words)
        flush = all(
            misalignment(piece, strip.headings[-1] if strip.headings else strip) < FLUSH * size
            for piece, strip in pairs
        )
        apart = len({piece.text for piece in chunks}) == 1 or (
            flush and (spaced or one_string_each)
        )
    else:
        drawn_apart = all(a.words[-1].run != b.words[0].run for a, b in pairwise(chunks))
        # Some PDFs draw each word as a string of its own, and then strings tell nothing.
        drawn_apart &= len({word.run for word in chunk.words}) == len(over)
        slack = (ALIGNED if all(strip.holds_figures for strip in over) else 2 * FLUSH) * size
        # A line printer sets a word space and a gutter alike.
        typed = spaced and sum(strip.shape is Shape.WORDS for strip in over) < 2
        typed &= all(strip.x0 - size < piece.centre < strip.x1 + size for piece, strip in pairs)
        apart = drawn_apart or typed or all(misalignment(*pair) < slack for pair in pairs[1:])
    return [(piece, [strip]) for piece, strip in pairs] if apart else [(chunk, over)]


def _best_pieces(words: list[Word], strips: list[Strip]) -> list[Chunk]:
    """One piece for each strip, cut so that they line up best and the PDF's strings stay whole."""

    @cache
    def best(start: int, index: int) -> tuple[float, tuple[int, ...]]:
        if index == len(strips):
            return (0.0 if start == len(words) else inf), ()
        options = []
        for stop in range(start + 1, min(len(words), start + LONGEST_HEADING) + 1):
            x0, x1 = words[start].x0, words[stop - 1].x1
            left, right = x0 - strips[index].x0, x1 - strips[index].x1
            miss = _miss(left, right) + (max(-left, 0) + max(right, 0)) / 10
            if start and words[start - 1].run == words[start].run:
                miss += 2 * words[start].size
            cost, stops = best(stop, index + 1)
            options.append((cost + miss, (stop, *stops)))
        return min(options, default=(inf, ()))

    cost, stops = best(0, 0)
    stops = stops if cost < inf else (*range(1, len(strips)), len(words))
    return [chunk_of(words[start:stop]) for start, stop in pairwise((0, *stops))]


def misalignment(chunk: Chunk, model: Chunk | Strip) -> float:
    return _miss(chunk.x0 - model.x0, chunk.x1 - model.x1)


def _miss(left: float, right: float) -> float:
    """How far two spans are from sharing an edge or their centre, given their ends' offsets."""
    return min(abs(left), abs(right), abs(left + right) / 2)


def _place_orphan(
    chunk: Chunk, strips: list[Strip], walls: list[float], *, is_lowest: bool
) -> list[Strip]:
    cell = bisect(walls, chunk.centre)
    index = bisect(strips, chunk.centre, key=lambda strip: (strip.x0 + strip.x1) / 2)
    around = strips[max(index - 1, 0) : index + 1]
    alone = bool(walls) and all(bisect(walls, (s.x0 + s.x1) / 2) != cell for s in around)
    on_wall = bisect(walls, chunk.x0) != bisect(walls, chunk.x1)
    if (
        len(around) == 2
        and all(s.headings for s in around)
        and (on_wall or not (is_lowest or alone))
    ):
        return around
    strips.insert(index, Strip(x0=chunk.x0, x1=chunk.x1))
    return [strips[index]]
