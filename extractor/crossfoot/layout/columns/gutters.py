"""Columns that are only a space apart, and so share their chunks."""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from collections.abc import Iterable
from math import inf
from operator import attrgetter
from statistics import median

from msgspec.structs import replace

from crossfoot.layout.columns.strips import Place, Shifted, Strip, corridors, few_chunks, strip_of
from crossfoot.layout.decisions import Evidence, LayoutQuestion
from crossfoot.layout.distances import FLUSH, WIDE_GUTTER
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.text.chunks import AMOUNT, DATE, INTEGER, NIL, WORDS, Chunk, chunk_of
from crossfoot.layout.text.wording import is_enumerator, is_total
from crossfoot.model import Box

SAMPLE = 120  # lines
FEW = 12
NEARLY_ALL = 0.8

GUTTER = LayoutQuestion(
    "gutter", "Cut {0} in two, between {1} and {2}", "Do not cut {0} between {1} and {2}"
)

_KINDS = {DATE: "dates", AMOUNT: "amounts", INTEGER: "numbers"}
_x0 = attrgetter("x0")


def split_at_gutters(strips: list[Strip], records: Shifted, model: Part) -> list[Strip]:
    """The `model` lies where the strips do."""
    every = [(line, shift) for lines, shift in records for line in lines]
    sample = every[:: max(len(every) // SAMPLE, 1)]
    # Short lines are totals and remarks, which do not keep to the columns.
    few = few_chunks([line for line, _ in sample])
    chunks = [
        _moved(c, -shift) for line, shift in sample if len(line.chunks) > few for c in line.chunks
    ]
    chunks.sort(key=_x0)
    dated = any(strip.shape is DATE for strip in strips)
    result: list[Strip] = []
    for strip in strips:
        start, stop = (bisect(chunks, x, key=_x0) for x in (strip.x0 - 1.001, strip.x1))
        inside = [c for c in chunks[start:stop] if strip.wordy and c.x1 <= strip.x1 + 1]
        cells = [c for c in inside if c.shape is not WORDS or not is_total(c.text)]
        pieces = _split(cells, model, result[-1].x1 if result else -inf, dated=dated)
        places = (Counter((c.x0, c.x1, c.shape) for c in piece) for piece in pieces)
        first, *others = map(strip_of, places) if len(pieces) > 1 else [strip]
        result += [first, *(replace(other, after_gutter=True) for other in others)]
    return result


def _moved(chunk: Chunk, by: float) -> Chunk:
    if not by:
        return chunk
    return chunk_of([replace(w, x0=w.x0 + by, x1=w.x1 + by) for w in chunk.words], chunk.text)


def _split(chunks: list[Chunk], model: Part, start: float, *, dated: bool) -> list[list[Chunk]]:
    """The column before ends at `start`. `dated` says that the table has a column of dates."""
    places: Counter[Place] = Counter((w.x0, w.x1, WORDS) for c in chunks for w in c.words)
    for x in corridors(places):
        gap = _Gap(chunks, x, start)
        if evidence := gap.evidence(_headings(model), dated=dated):
            box = model.box
            where = [Box(x - 1, box.top, x + 1, box.bottom)]
            if model.canvas.decide(GUTTER, gap.names(model), where, evidence):
                return [gap.lefts, *_split(gap.rights, model, x, dated=dated or gap.follows_dates)]
    return [chunks]


def _headings(part: Part) -> list[Chunk]:
    """Without the number of a note, whose title may share the header's line."""
    return [
        chunk
        for line in part.head
        for chunk in line.chunks[len(line.chunks) > 1 and is_enumerator(line.chunks[0].text) :]
    ]


class _Gap:
    """A corridor that runs between the words of a strip's chunks."""

    def __init__(self, chunks: list[Chunk], x: float, room_from: float) -> None:
        self.room_from = room_from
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

    @property
    def follows_dates(self) -> bool:
        return _usual(left.shape is DATE for left, _ in self.pairs)

    def names(self, part: Part) -> list[str]:
        """The heading over both sides, and the kind of what stands on each."""
        left, right = self.pairs[0]
        both = Box(left.x0, 0, right.x1, 0)
        heading = " ".join(c.text for c in _headings(part) if c.is_in_line_with(both))
        kinds = (_KINDS.get(chunk.shape, "text") for chunk in (left, right))
        return [f'"{heading}"' if heading else "the column", *kinds]

    def evidence(self, headings: list[Chunk], *, dated: bool) -> Evidence:
        """That two cells stand on either side, and not two words. None where it is no question."""
        pairs = self.pairs
        if len(pairs) < 2 or 2 * len(pairs) <= min(len(self.lefts), len(self.rights)):
            return {}
        if self.crossing > (1 - NEARLY_ALL) * len(pairs) or any(map(_is_one_value, pairs[:FEW])):
            return {}
        start, end = self._flush_edges()
        if (start is None and end is None) or _usual(right.shape is NIL for _, right in pairs):
            return {}
        lefts = [left for left, _ in pairs]
        ragged = _common([left.x0 for left in lefts], FLUSH * self.size) is None
        quantities = start is not None and ragged and all(left.figure for left in lefts)
        flags = 2 * len(self.rights) < len(self.lefts) and self.follows_dates
        only_dates = self.follows_dates and not dated and len({c.text for c in lefts}) > 2
        headed = self._heading_weight(headings, start, end)
        return {
            "only a space parts them": -1.75,
            "each side has a heading": headed,
            "one heading is over both": -1.0 * bool(headings and not headed),
            "they differ in kind, or were written apart": 2.0 * self._is_plain_to_see(),
            "quantities end where the text starts": 3.0 * quantities,
            "a mark follows some of the dates": 1.5 * flags,
            "these are the table's only dates": 1.5 * only_dates,
            "some text runs across": -2.0 * bool(self.crossing and not headed),
        }

    def _flush_edges(self) -> tuple[float | None, float | None]:
        """Where the text on the right starts, and where its figures end, if each lines up."""
        own = [right.x0 for _, right in self.pairs]
        reach = median(own) + WIDE_GUTTER * self.size
        every = [right.x0 for right in self.rights if right.x0 < reach]
        start = _common(every if len(every) > 2 * len(own) else own, FLUSH * self.size)
        firsts = [_first_word(right) for _, right in self.pairs]
        figures = _usual(first.figure for first in firsts)
        return start, _common([first.x1 for first in firsts], self.size) if figures else None

    def _is_plain_to_see(self) -> bool:
        pairs = self.pairs
        # Some PDFs draw each word as a string of its own, and then strings tell nothing.
        by_strings = any(len({w.run for w in c.words}) < len(c.words) for p in pairs for c in p)
        return (
            (by_strings and _usual(a.words[-1].run != b.words[0].run for a, b in pairs))
            or self.follows_dates
            or _usual(a.shape is AMOUNT and _first_word(b).figure for a, b in pairs)
        )

    def _heading_weight(
        self, headings: list[Chunk], start: float | None, end: float | None
    ) -> float:
        lefts, rights = zip(*self.pairs, strict=True)
        slack = FLUSH * self.size
        x0, middle = min(c.x0 for c in lefts), min(c.x0 for c in rights)
        words = [word for chunk in headings for word in chunk.words]
        on_right = [word for word in words if middle - slack < word.x0 < max(c.x1 for c in rights)]
        # Numbers and codes may be set to the right, far from a heading that is set to the left.
        coded = _usual(left.shape is not WORDS for left in lefts)
        reach = self.room_from if coded else x0
        on_left = any(x0 - self.size < w.x1 <= middle + slack or reach < w.x0 < x0 for w in words)
        if not on_right or not on_left:
            return 0.0
        if any(chunk.words[0] in on_right for chunk in headings):
            return 3.0
        # A word within a heading must line up exactly, over something that is more than a prefix.
        lined_up = any(
            (start is not None and abs(word.x0 - start) < slack)
            or (end is not None and abs(word.x1 - end) < slack)
            for word in on_right
        )
        telling = lined_up and (
            len({left.text for left in lefts}) > 2
            or coded
            or _usual(_first_word(right).shape is not WORDS for right in rights)
        )
        return 2.25 if telling else 0.25


def _first_word(chunk: Chunk) -> Chunk:
    return chunk_of(chunk.words[:1])


def _is_one_value(pair: tuple[Chunk, Chunk]) -> bool:
    """As "2 Mar" and "2026" are, or "1" and "234,56"."""
    left, right = pair
    if left.shape is DATE and chunk_of(right.words[: len(left.words)]).shape is DATE:
        return False  # "16 Apr." and "16 Apr." are two dates, not the year 2016
    if left.shape is DATE and right.words[1:] and chunk_of(right.words[1:]).shape is DATE:
        return True  # a period, from one date to another
    if right.shape is DATE and len(right.words) > 2:
        return False  # a number before a whole date
    wholes = (chunk_of(left.words + right.words[:count]) for count in (1, 2))
    return any(whole.shape in (DATE, AMOUNT) for whole in wholes)


def _usual(found: Iterable[bool]) -> bool:
    every = list(found)
    return sum(every) >= NEARLY_ALL * len(every)


def _common(edges: list[float], slack: float) -> float | None:
    """Where nearly all the edges lie, if they lie together."""
    middle = median(edges)
    return middle if _usual(abs(edge - middle) < slack for edge in edges) else None
