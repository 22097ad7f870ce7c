"""Which columns each piece of a header stands over."""

from __future__ import annotations

from bisect import bisect
from functools import cache
from itertools import pairwise, takewhile
from math import inf

from msgspec import Struct

from crossfoot.layout.columns.strips import Strip, overlapped
from crossfoot.layout.distances import ALIGNED, FLUSH, PLAIN_SPACE, WIDE_SPACE
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.text.chunks import Chunk, chunk_of, joined
from crossfoot.layout.text.lines import Line
from crossfoot.layout.text.wording import is_aside, is_enumerator, numbers_columns
from crossfoot.model import Box, Word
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
    shared: set[Chunk] = set()  # over several strips, and so no sign of where any of them ends
    # A row of column numbers is too narrow to show where the headings over it belong.
    worded = list(takewhile(lambda line: not numbers_columns(line), part.head)) or part.head
    # Nor does a remark such as "(in millions)", which is centred on all the figures.
    worded = [line for line in worded if not _is_remark(line, strips)] or worded
    for line in [*reversed(worded), *(line for line in part.head if line not in worded)]:
        under = {
            chunk: [strips[bisect(walls, chunk.centre)]]
            if fixed
            else _under(chunk, strips, kept, shared)
            for chunk in _with_number_joined(_with_units_joined(line.chunks, walls), strips)
        }
        taken = [each[0] for each in under.values() if len(each) == 1]
        pieces = []
        for chunk, over in under.items():
            if len(over) > 1:
                over = [strip for strip in over if not any(strip is t for t in taken)] or over
            # A chunk stops at a rule, so one that passes a column's rule is a merged cell.
            merged = bisect(walls, chunk.x0) != bisect(walls, chunk.x1)
            splits = (
                len(over) > 1
                and not (merged or is_aside(chunk.text))
                and over[0].shape is not Shape.CURRENCY
            )
            pieces += _split(chunk, over, line.size) if splits else [(chunk, over)]
        is_lowest = line is worded[-1] or any(
            len(over) == 1 and not over[0].headings and over[0] is not strips[0]
            for _, over in pieces
        )
        for chunk, over in pieces:
            if not over and line not in worded:
                over = [min(strips, key=lambda strip: misalignment(chunk, strip))]
            elif not over:
                over = (
                    _figures_just_before(chunk, strips, walls)
                    or _figures_after(chunk, strips, walls, part.head)
                    or _place_orphan(chunk, strips, walls, is_lowest=is_lowest)
                )
            if line in worded and (len(over) == 1 or not any(strip.headings for strip in over)):
                for strip in over:
                    strip.headings.append(chunk)
            if len(over) > 1:
                shared.add(chunk)
            found.append((chunk, line, over))
    index = {id(strip): number for number, strip in enumerate(strips)}
    return [
        HeaderPiece(c, line, index[id(over[0])], index[id(over[-1])]) for c, line, over in found
    ]


def _is_remark(line: Line, strips: list[Strip]) -> bool:
    chunk = line.chunks[0]
    lone = len(line.chunks) == 1 and chunk.x0 > strips[0].x1 and is_aside(chunk.text)
    return lone and len(overlapped(strips, chunk.x0, chunk.x1)) != 1


def _with_units_joined(chunks: list[Chunk], walls: list[float]) -> list[Chunk]:
    """A date ends its chunk, but "(USD)" one space after it is the same heading."""
    found = chunks[:1]
    for chunk in chunks[1:]:
        last = found[-1]
        is_near = chunk.x0 - last.x1 < WIDE_SPACE * chunk.words[0].size
        same_cell = bisect(walls, last.centre) == bisect(walls, chunk.centre)
        if last.shape is Shape.DATE and is_aside(chunk.text) and is_near and same_cell:
            found[-1] = joined(last, chunk)
        else:
            found.append(chunk)
    return found


def _with_number_joined(chunks: list[Chunk], strips: list[Strip]) -> list[Chunk]:
    """The "4" of "4  Debtors", which stands in the margin and heads nothing."""
    if chunks[1:] and is_enumerator(chunks[0].text) and chunks[0].x1 < strips[0].x0:
        return [joined(chunks[0], chunks[1]), *chunks[2:]]
    return chunks


def _under(
    chunk: Chunk, strips: list[Strip], earlier: dict[float, list[Chunk]], shared: set[Chunk]
) -> list[Strip]:
    """The strips that a chunk overlaps by more than a sliver, each with its own headings."""
    sliver = min(WIDE_SPACE * chunk.words[0].size, (chunk.x1 - chunk.x0) / 3)
    found = []
    # A heading does not widen its strip beyond the next.
    first = bisect(strips, chunk.x0, key=lambda strip: strip.x1)
    stop = bisect(strips, chunk.x1, key=lambda strip: strip.x0)
    for strip in strips[max(first - 2, 0) : stop + 2]:
        left, right = strip.x0, strip.x1
        for heading in strip.headings:
            if heading not in shared:
                left, right = min(left, heading.x0), max(right, heading.x1)
        if min(right, chunk.x1) - max(left, chunk.x0) > min(sliver, (strip.x1 - strip.x0) / 2):
            found.append(strip)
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
        if not spaced and all(strip.holds_figures for strip in over):
            # A phrase that spans two columns may well line up with the second by chance.
            apart = all(_heads_figures(*pair, size * (1 + drawn_apart)) for pair in pairs)
        else:
            apart = drawn_apart or typed or all(misalignment(*pair) < slack for pair in pairs[1:])
    return [(piece, [strip]) for piece, strip in pairs] if apart else [(chunk, over)]


def _heads_figures(piece: Chunk, strip: Strip, size: float) -> bool:
    """Whether it is set to the right as they are, or centred on them."""
    left, right = piece.x0 - strip.x0, piece.x1 - strip.x1
    return min(abs(right), abs(left + right) / 2) < WIDE_SPACE * size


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


def misalignment(chunk: Chunk, model: Chunk | Strip | Box) -> float:
    return _miss(chunk.x0 - model.x0, chunk.x1 - model.x1)


def _miss(left: float, right: float) -> float:
    """How far two spans are from sharing an edge or their centre, given their ends' offsets."""
    return min(abs(left), abs(right), abs(left + right) / 2)


def _figures_just_before(chunk: Chunk, strips: list[Strip], walls: list[float]) -> list[Strip]:
    """Figures leave room for a closing bracket, so a short heading may start where they end."""
    reach = WIDE_SPACE * chunk.words[0].size
    return [
        strip
        for strip in strips
        if strip.holds_figures
        and not strip.headings
        and abs(chunk.x0 - strip.x1) < reach
        and bisect(walls, strip.x0) == bisect(walls, chunk.centre)
    ][:1]


def _figures_after(
    chunk: Chunk, strips: list[Strip], walls: list[float], head: list[Line]
) -> list[Strip]:
    """A heading may be centred in a wide column whose figures are set right, and so miss them."""
    strip = next((strip for strip in strips if strip.x0 > chunk.centre), None)
    if (
        not strip
        or strip.headings
        or not strip.holds_figures
        or bisect(walls, strip.x0) != bisect(walls, chunk.x0)
    ):
        return []
    claimed = any(
        other.x0 < strip.x1
        and other.x1 > chunk.x1
        and (chunk in line.chunks or misalignment(other, strip) < FLUSH * line.size)
        for line in head
        for other in line.chunks
    )
    return [] if claimed else [strip]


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
