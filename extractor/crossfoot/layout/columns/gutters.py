"""Columns that are only a space apart, and so share their chunks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from statistics import median

from msgspec.structs import replace

from crossfoot.layout.columns.strips import Place, Shifted, Strip, corridors, few_chunks, strip_of
from crossfoot.layout.distances import FLUSH, WIDE_GUTTER
from crossfoot.layout.text.chunks import AMOUNT, DATE, WORDS, Chunk, chunk_of
from crossfoot.layout.text.lines import Line
from crossfoot.layout.text.wording import is_total

SAMPLE = 120  # lines
FEW = 12
NEARLY_ALL = 0.8


def split_at_gutters(strips: list[Strip], records: Shifted, head: list[Line]) -> list[Strip]:
    """`head` lies where the strips do."""
    every = [(line, shift) for lines, shift in records for line in lines]
    sample = every[:: max(len(every) // SAMPLE, 1)]
    # Short lines are totals and remarks, which do not keep to the columns.
    few = few_chunks([line for line, _ in sample])
    chunks = [
        _moved(c, -shift) for line, shift in sample if len(line.chunks) > few for c in line.chunks
    ]
    headings = [chunk for line in head for chunk in line.chunks]
    result: list[Strip] = []
    for strip in strips:
        inside = (
            c for c in chunks if strip.wordy and strip.x0 - 1 <= c.x0 and c.x1 <= strip.x1 + 1
        )
        pieces = _split(
            [c for c in inside if c.shape is not WORDS or not is_total(c.text)], headings
        )
        places = (Counter((c.x0, c.x1, c.shape) for c in piece) for piece in pieces)
        result += [strip] if len(pieces) == 1 else map(strip_of, places)
    return result


def _moved(chunk: Chunk, by: float) -> Chunk:
    if not by:
        return chunk
    return chunk_of([replace(w, x0=w.x0 + by, x1=w.x1 + by) for w in chunk.words], chunk.text)


def _split(chunks: list[Chunk], headings: list[Chunk]) -> list[list[Chunk]]:
    places: Counter[Place] = Counter((w.x0, w.x1, WORDS) for c in chunks for w in c.words)
    for x in corridors(places):
        gap = _Gap(chunks, x)
        if gap.is_gutter(headings):
            return [gap.lefts, *_split(gap.rights, headings)]
    return [chunks]


class _Gap:
    """A corridor that runs between the words of a strip's chunks."""

    def __init__(self, chunks: list[Chunk], x: float) -> None:
        self.size = chunks[0].words[0].size
        self.lefts: list[Chunk] = []
        self.rights: list[Chunk] = []
        self.pairs: list[tuple[Chunk, Chunk]] = []  # the chunks with words on both sides
        self.crossing = 0
        for chunk in chunks:
            left = [word for word in chunk.words if word.x1 <= x]
            right = [word for word in chunk.words if word.x0 >= x]
            if len(left) + len(right) < len(chunk.words):
                self.crossing += 1
                continue
            self.lefts += [chunk_of(left)] if left else []
            self.rights += [chunk_of(right)] if right else []
            if left and right:
                self.pairs.append((self.lefts[-1], self.rights[-1]))

    def is_gutter(self, headings: list[Chunk]) -> bool:
        """Whether what stands on either side is two cells, and not two words."""
        pairs = self.pairs
        if len(pairs) < 2 or 2 * len(pairs) <= min(len(self.lefts), len(self.rights)):
            return False
        if self.crossing > (1 - NEARLY_ALL) * len(pairs) or any(map(_is_one_value, pairs[:FEW])):
            return False
        start, end = self._flush_edges()
        if start is None and end is None:
            return False
        if self._needs_no_heading(start):
            return not self.crossing
        if not headings:
            return self._is_plain_to_see() and not self.crossing
        return self._is_headed(headings, start, end)

    def _flush_edges(self) -> tuple[float | None, float | None]:
        """Where the text on the right starts, and where its figures end, if each lines up."""
        own = [right.x0 for _, right in self.pairs]
        reach = median(own) + WIDE_GUTTER * self.size
        every = [right.x0 for right in self.rights if right.x0 < reach]
        start = _common(every if len(every) > 2 * len(own) else own, FLUSH * self.size)
        firsts = [_first_word(right) for _, right in self.pairs]
        figures = _usual(first.figure for first in firsts)
        return start, _common([first.x1 for first in firsts], self.size) if figures else None

    def _needs_no_heading(self, start: float | None) -> bool:
        """Quantities set to the right with text flush after them, or a flag after some dates."""
        lefts = [left for left, _ in self.pairs]
        ragged = _common([left.x0 for left in lefts], FLUSH * self.size) is None
        quantities = start is not None and ragged and all(left.figure for left in lefts)
        rare = 2 * len(self.rights) < len(self.lefts)
        return quantities or (rare and all(left.shape is DATE for left in lefts))

    def _is_plain_to_see(self) -> bool:
        pairs = self.pairs
        # Some PDFs draw each word as a string of its own, and then strings tell nothing.
        by_strings = any(len({w.run for w in c.words}) < len(c.words) for p in pairs for c in p)
        return (
            (by_strings and _usual(a.words[-1].run != b.words[0].run for a, b in pairs))
            or _usual(left.shape is DATE for left, _ in pairs)
            or _usual(a.shape is AMOUNT and _first_word(b).figure for a, b in pairs)
        )

    def _is_headed(self, headings: list[Chunk], start: float | None, end: float | None) -> bool:
        lefts, rights = zip(*self.pairs, strict=True)
        slack = FLUSH * self.size
        x0, middle = min(c.x0 for c in lefts), min(c.x0 for c in rights)
        words = [word for chunk in headings for word in chunk.words]
        on_right = [word for word in words if middle - slack < word.x0 < max(c.x1 for c in rights)]
        if not on_right or not any(x0 - self.size < word.x1 <= middle + slack for word in words):
            return False
        if self._is_plain_to_see() or any(chunk.words[0] in on_right for chunk in headings):
            return True
        # A word within a heading must line up exactly, over something that is more than a prefix.
        lined_up = any(
            (start is not None and abs(word.x0 - start) < slack)
            or (end is not None and abs(word.x1 - end) < slack)
            for word in on_right
        )
        return lined_up and (
            len({left.text for left in lefts}) > 2
            or _usual(left.shape is not WORDS for left in lefts)
            or _usual(_first_word(right).shape is not WORDS for right in rights)
        )


def _first_word(chunk: Chunk) -> Chunk:
    return chunk_of(chunk.words[:1])


def _is_one_value(pair: tuple[Chunk, Chunk]) -> bool:
    """As "2 Mar" and "2026" are, or "1" and "234,56"."""
    left, right = pair
    wholes = (chunk_of(left.words + right.words[:count]) for count in (1, 2))
    return any(whole.shape in (DATE, AMOUNT) for whole in wholes)


def _usual(found: Iterable[bool]) -> bool:
    every = list(found)
    return sum(every) >= NEARLY_ALL * len(every)


def _common(edges: list[float], slack: float) -> float | None:
    """Where nearly all the edges lie, if they lie together."""
    middle = median(edges)
    return middle if _usual(abs(edge - middle) < slack for edge in edges) else None
