"""Columns that are only a space apart, and so share their chunks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from statistics import median

from crossfoot.layout.columns.strips import Place, Shifted, Strip, corridors, few_chunks, strip_of
from crossfoot.layout.distances import FLUSH, WIDE_GUTTER
from crossfoot.layout.text.chunks import AMOUNT, WORDS, Chunk, chunk_of
from crossfoot.layout.text.lines import Line
from crossfoot.layout.text.wording import is_total
from crossfoot.values import Shape

SAMPLE = 120  # lines
FEW = 12
NEARLY_ALL = 0.8

Entries = list[tuple[Chunk, float]]  # each with the shift of its part
Pairs = list[tuple[Chunk, Chunk, float]]


def split_at_gutters(strips: list[Strip], records: Shifted, head: list[Line]) -> list[Strip]:
    """`head` lies where the strips do."""
    every = [(line, shift) for lines, shift in records for line in lines]
    sample = every[:: max(len(every) // SAMPLE, 1)]
    # Short lines are totals and remarks, which do not keep to the columns.
    few = few_chunks([line for line, _ in sample])
    sample = [(line, shift) for line, shift in sample if len(line.chunks) > few]
    headings = [chunk for line in head for chunk in line.chunks]
    result: list[Strip] = []
    for strip in strips:
        entries = [
            (chunk, shift)
            for line, shift in sample
            for chunk in line.chunks
            if strip.x0 - 1 <= chunk.x0 - shift and chunk.x1 - shift <= strip.x1 + 1
            if chunk.shape is not WORDS or not is_total(chunk.text)
        ]
        pieces = _split(entries, headings) if strip.wordy else [entries]
        result += [strip] if len(pieces) == 1 else map(_strip, pieces)
    return result


def _strip(entries: Entries) -> Strip:
    return strip_of(Counter((c.x0 - shift, c.x1 - shift, c.shape) for c, shift in entries))


def _split(entries: Entries, head: list[Chunk]) -> list[Entries]:
    places: Counter[Place] = Counter(
        (word.x0 - shift, word.x1 - shift, WORDS)
        for chunk, shift in entries
        for word in chunk.words
    )
    for cut in corridors(places) if len(entries) > 1 else ():
        parted = [
            (pair, shift) for chunk, shift in entries if (pair := _halves(chunk, cut + shift))
        ]
        lefts = [(left, shift) for (left, _), shift in parted if left]
        rights = [(right, shift) for (_, right), shift in parted if right]
        both = [(left, right, shift) for (left, right), shift in parted if left and right]
        if (
            len(both) > 1
            and 2 * len(both) > min(len(lefts), len(rights))
            and _is_gutter(both, len(lefts), rights, len(entries) - len(parted), head)
        ):
            return [lefts, *_split(rights, head)]
    return [entries]


def _halves(chunk: Chunk, x: float) -> tuple[Chunk | None, Chunk | None] | None:
    """The words on either side of `x`, unless one lies across it."""
    left = [word for word in chunk.words if word.x1 <= x]
    right = [word for word in chunk.words if word.x0 >= x]
    if len(left) + len(right) < len(chunk.words):
        return None
    return (chunk_of(left) if left else None), (chunk_of(right) if right else None)


def _is_gutter(
    pairs: Pairs, lefts_in_all: int, rights: Entries, crossing: int, head: list[Chunk]
) -> bool:
    """Whether what stands on either side of a corridor is two cells, and not two words."""
    size = pairs[0][0].words[0].size
    firsts = [chunk_of(right.words[:1]) for _, right, _ in pairs]
    reach = median(right.x0 - shift for _, right, shift in pairs) + WIDE_GUTTER * size
    starts = [x for right, shift in rights if (x := right.x0 - shift) < reach]
    own = [right.x0 - shift for _, right, shift in pairs]
    start = _common(starts if len(starts) > 2 * len(own) else own, FLUSH * size)
    ends = [first.x1 - shift for first, (*_, shift) in zip(firsts, pairs, strict=True)]
    end = _common(ends, size) if _usual(first.figure for first in firsts) else None
    if (start is None and end is None) or crossing > (1 - NEARLY_ALL) * len(pairs):
        return False
    if any(_is_one_value(left, right) for left, right, _ in pairs[:FEW]):
        return False

    lefts = [left for left, _, _ in pairs]
    by_strings = any(len({w.run for w in c.words}) < len(c.words) for p in pairs for c in p[:2])
    plain_to_see = (
        (
            by_strings
            and _usual(left.words[-1].run != right.words[0].run for left, right, _ in pairs)
        )
        or _usual(left.shape is Shape.DATE for left in lefts)
        or _usual(a.shape is AMOUNT and b.figure for a, b in zip(lefts, firsts, strict=True))
    )
    # Quantities set to the right, with text flush after them, need no heading for the text.
    ragged = _common([left.x0 - shift for left, _, shift in pairs], FLUSH * size) is None
    if start is not None and ragged and all(left.figure for left in lefts):
        return not crossing
    if len(rights) < lefts_in_all / 2 and all(left.shape is Shape.DATE for left in lefts):
        return not crossing  # a flag after some of the dates
    if not head:
        return plain_to_see and not crossing

    x0 = min(left.x0 - shift for left, _, shift in pairs)
    middle = min(right.x0 - shift for _, right, shift in pairs) + FLUSH * size
    x1 = max(right.x1 - shift for _, right, shift in pairs)
    words = [word for chunk in head for word in chunk.words]
    if not any(x0 - size < word.x1 <= middle for word in words):
        return False
    on_right = [word for word in words if middle - 2 * FLUSH * size < word.x0 < x1]
    # A heading that starts a chunk needs no more; a word within one must line up exactly.
    own_heading = any(chunk.words[0] in on_right for chunk in head)
    if own_heading or any(
        (start is not None and abs(word.x0 - start) < FLUSH * size)
        or (end is not None and abs(word.x1 - end) < FLUSH * size)
        for word in on_right
    ):
        kinds_differ = _usual(c.shape is not WORDS for c in lefts) or _usual(
            c.shape is not WORDS for c in firsts
        )
        return plain_to_see or kinds_differ or own_heading or len({c.text for c in lefts}) > 2
    return plain_to_see and bool(on_right)


def _is_one_value(left: Chunk, right: Chunk) -> bool:
    """As "2 Mar" and "2026" are, or "1" and "234,56"."""
    wholes = (chunk_of(left.words + right.words[:count]) for count in (1, 2))
    return any(whole.shape in (Shape.DATE, AMOUNT) for whole in wholes)


def _usual(found: Iterable[bool]) -> bool:
    every = list(found)
    return sum(every) >= NEARLY_ALL * len(every)


def _common(edges: list[float], slack: float) -> float | None:
    """Where nearly all the edges lie, if they lie together."""
    middle = median(edges)
    return middle if _usual(abs(edge - middle) < slack for edge in edges) else None
