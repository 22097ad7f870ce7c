"""Columns that are only a space apart, and so share their chunks."""

from __future__ import annotations

from collections import Counter

from crossfoot.layout.chunks import AMOUNT, INTEGER, WORDS, Chunk, chunk_of
from crossfoot.layout.distances import FLUSH
from crossfoot.layout.lines import Line
from crossfoot.layout.strips import Place, Shifted, Strip, corridors, strip_of
from crossfoot.model import Word
from crossfoot.values import Shape

SAMPLE = 120  # lines
NEARLY_ALL = 0.8


def split_at_gutters(strips: list[Strip], records: Shifted, head: list[Line]) -> list[Strip]:
    """`head` lies where the strips do."""
    every = [(line, shift) for lines, shift in records for line in lines]
    sample = every[:: max(len(every) // SAMPLE, 1)]
    head_words = [word for line in head for word in line.words]
    result = []
    for strip in strips:
        entries = [
            (chunk, shift)
            for line, shift in sample
            for chunk in line.chunks
            if strip.x0 - 1 <= chunk.x0 - shift and chunk.x1 - shift <= strip.x1 + 1
        ]
        pieces = _split(entries, head_words) if strip.shape is WORDS else [entries]
        result += [strip] if len(pieces) == 1 else map(_strip, pieces)
    return result


Entries = list[tuple[Chunk, float]]


def _strip(entries: Entries) -> Strip:
    return strip_of(Counter((c.x0 - shift, c.x1 - shift, c.shape) for c, shift in entries))


def _split(entries: Entries, head: list[Word]) -> list[Entries]:
    places: Counter[Place] = Counter(
        (word.x0 - shift, word.x1 - shift, WORDS)
        for chunk, shift in entries
        for word in chunk.words
    )
    for cut in corridors(places) if len(entries) > 1 else ():
        pairs = [(_halves(chunk, cut + shift), shift) for chunk, shift in entries]
        parted = [(pair, shift) for pair, shift in pairs if pair]
        both = [(left, right, shift) for (left, right), shift in parted if left and right]
        if 2 * len(both) > len(entries) and _is_gutter(both, len(entries) - len(parted), head):
            lefts = [(left, shift) for (left, _), shift in parted if left]
            rights = [(right, shift) for (_, right), shift in parted if right]
            return [lefts, *_split(rights, head)]
    return [entries]


def _halves(chunk: Chunk, x: float) -> tuple[Chunk | None, Chunk | None] | None:
    """The words on either side of `x`, unless one lies across it."""
    left = [word for word in chunk.words if word.x1 <= x]
    right = [word for word in chunk.words if word.x0 >= x]
    if len(left) + len(right) < len(chunk.words):
        return None
    return (chunk_of(left) if left else None), (chunk_of(right) if right else None)


def _is_gutter(pairs: list[tuple[Chunk, Chunk, float]], crossing: int, head: list[Word]) -> bool:
    def usual(found: list[bool]) -> bool:
        return sum(found) >= NEARLY_ALL * len(found)

    size = pairs[0][0].words[0].size
    slack = FLUSH * size
    lefts = [left.shape for left, _, _ in pairs]
    firsts = [chunk_of(right.words[:1]) for _, right, _ in pairs]
    # A longer date or amount, such as "2 Mar" + "2026" or "1" + "234,56", is one value.
    if any(
        chunk_of(left.words + right.words[:count]).shape in (Shape.DATE, AMOUNT)
        for left, right, _ in pairs[: SAMPLE // 10]
        for count in (1, 2)
    ):
        return False
    starts = [right.x0 - shift for _, right, shift in pairs]
    ends = [first.x1 - shift for first, (_, _, shift) in zip(firsts, pairs, strict=True)]
    start, end = sorted(starts)[len(starts) // 2], sorted(ends)[len(ends) // 2]
    flush_left = usual([abs(x - start) < slack for x in starts])
    flush_right = usual([first.figure for first in firsts]) and usual(
        [abs(x - end) < size for x in ends]
    )
    if not (flush_left or flush_right):
        return False
    drawn_apart = usual([left.words[-1].run != right.words[0].run for left, right, _ in pairs])
    drawn_apart &= any(len({w.run for w in c.words}) < len(c.words) for p in pairs for c in p[:2])
    figures = usual([kind is AMOUNT for kind in lefts]) and usual([f.figure for f in firsts])
    dated = usual([kind is Shape.DATE for kind in lefts])
    if not head:
        return not crossing and (drawn_apart or figures or dated)
    left_edge = min(left.x0 - shift for left, _, shift in pairs)
    headed_left = any(left_edge - size < word.x1 <= min(starts) + slack for word in head)
    headed_right = any(
        (flush_left and abs(word.x0 - start) < slack)
        or (flush_right and abs(word.x1 - end) < slack)
        for word in head
    )
    both_headed = headed_left and any(
        min(starts) - slack < w.x0 < max(right.x1 - shift for _, right, shift in pairs)
        for w in head
    )
    differ = usual([kind in (INTEGER, AMOUNT, Shape.CODE, Shape.DATE) for kind in lefts]) or usual(
        [first.shape is not WORDS for first in firsts]
    )
    if crossing > (1 - NEARLY_ALL) * len(pairs):
        return False
    if headed_left and headed_right:
        return differ or drawn_apart or len({left.text for left, _, _ in pairs}) > 2
    return both_headed and (drawn_apart or figures or dated)
