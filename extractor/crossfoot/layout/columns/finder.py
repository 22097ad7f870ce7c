"""The columns of parts that lie alike, from their white corridors, rules and headings."""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from itertools import chain, pairwise
from math import inf

from msgspec import Struct

from crossfoot.layout.columns.gutters import split_at_gutters
from crossfoot.layout.columns.merging import Merger
from crossfoot.layout.columns.strips import (
    Place,
    Strip,
    corridors,
    divide,
    few_chunks,
    merged,
    overlapped,
    places_of,
    strip_of,
)
from crossfoot.layout.distances import SAME_PLACE, WIDE_SPACE
from crossfoot.layout.header.coverage import HeaderPiece, attach_headings
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.text.chunks import AMOUNT, WORDS, Chunk, cut_at
from crossfoot.values import Shape, shape
from crossfoot.values.vocabulary import role


class Columns(Struct):
    """As they lie in a pool's first part."""

    strips: list[Strip]
    cuts: list[float]
    headings: list[HeaderPiece]
    walls: list[float] = []


def find_columns(pool: list[Part], cuts: list[float] | None = None) -> Columns:
    """`cuts` are the user's own column lines, if there are any."""
    cuts = pool[0].cuts if cuts is None else cuts
    if cuts is not None:
        return _at_lines(pool, cuts)
    model = pool[0]
    _cut_at_underlines(model)
    records = [([x for x in part.body if len(x.chunks) > 1], part.shift) for part in pool]
    places, other_places = _places(pool)
    if not places:
        places, other_places = other_places, Counter()
    walls = _walls(model)
    strips = [
        strip
        for ruled in divide(places, walls, WIDE_SPACE * model.size)
        for strip in divide(ruled.places, corridors(ruled.places))
    ] or [strip_of(places) if places else Strip(x0=model.box.x0, x1=model.box.x1)]
    strips = _with_lone_text(strips, other_places, walls)
    strips = split_at_gutters(strips, records, model)
    attach_headings(model, strips, walls)
    strips = Merger(model, records, walls).merge(strips)
    headings = attach_headings(model, strips, walls)
    return Columns(strips, [_cut(*pair, walls) for pair in pairwise(strips)], headings, walls)


def _cut_at_underlines(part: Part) -> None:
    """Where each heading has its own underline, the gaps between those part the headings."""
    if not part.head or not part.body:
        return
    lowest = part.head[-1]
    rules = part.canvas.ruling.across.between(lowest.middle, part.body[0].middle)
    ends = sorted((rule.start, rule.end) for rule in rules)
    cuts = [(end + start) / 2 for (_, end), (start, _) in pairwise(ends) if end < start]
    if len(cuts) >= len(lowest.chunks) - 1:
        lowest.chunks = [piece for chunk in lowest.chunks for piece in cut_at(chunk, cuts)]


def _places(pool: list[Part]) -> tuple[Counter[Place], Counter[Place]]:
    """Where the records' cells lie, and apart from them the text that need not keep to columns:
    sections, wrapped lines and the labels of totals."""
    few = few_chunks(pool[0].body)
    fullest = max((line.chunks for line in pool[0].body), key=len, default=[])
    usual = len(fullest)
    firm, loose = [], []
    for part in pool:
        sparse = [line.chunks for line in part.body if len(line.chunks) <= few]
        full = [line.chunks for line in part.body if len(line.chunks) > few]
        labels = {chunks[0] for chunks in full if len(chunks) < usual and _is_labelled(chunks)}
        cells = list(chain.from_iterable(c[1:] if c[0] in labels else c for c in full))
        values = (c for chunks in sparse if len(chunks) > 1 for c in chunks if c.shape is not WORDS)
        cells += [chunk for chunk in values if not _bridges(chunk, part.shift, fullest)]
        firm.append((cells, part.shift))
        texts = [c for chunks in sparse for c in chunks if len(chunks) == 1 or c.shape is WORDS]
        loose.append(([*texts, *labels], part.shift))
    return places_of(firm), places_of(loose)


def _bridges(chunk: Chunk, shift: float, record: list[Chunk]) -> bool:
    """Whether a total's figure lies under several of a record's cells, as a wide one may."""
    return sum(c.x0 < chunk.x1 - shift and chunk.x0 - shift < c.x1 for c in record) > 1


def _is_labelled(chunks: list[Chunk]) -> bool:
    """Whether a total's or a balance's label is the line's only text."""
    return chunks[0].shape is WORDS and chunks[1].figure and role(chunks[0].text) is not None


def _at_lines(pool: list[Part], cuts: list[float]) -> Columns:
    for part in pool:
        for line in part.lines:
            if len(line.chunks) > 1 or line in part.head or shape(line.words[-1].text) is AMOUNT:
                shifted = [x + part.shift for x in cuts]
                line.chunks = [piece for chunk in line.chunks for piece in cut_at(chunk, shifted)]
    places, others = _places(pool)
    found = {bisect(cuts, (s.x0 + s.x1) / 2): s for s in divide(places or others, cuts, inf)}
    box = pool[0].box
    edges = pairwise([min([box.x0, *cuts]), *cuts, max([box.x1, *cuts])])
    strips = [found.get(index) or Strip(x0=x0, x1=x1) for index, (x0, x1) in enumerate(edges)]
    return Columns(
        strips, cuts, attach_headings(pool[0], strips, cuts, fixed=True), _walls(pool[0])
    )


def _walls(part: Part) -> list[float]:
    """The upright rules that run through most of a part's records, or else through its header."""
    framed = [x for x in part.body if not part.frame or x.middle < part.frame.box.bottom]
    records = [line for line in framed if len(line.chunks) > 1] or part.body
    box = part.box
    passed: Counter[float] = Counter()
    places: list[float] = []
    for rule in part.canvas.ruling.down.between(box.x0 + 1, box.x1 - 1):
        if not places or rule.at - places[-1] > SAME_PLACE:
            places.append(rule.at)
        passed[places[-1]] += sum(rule.start < line.middle < rule.end for line in records)
        if part.head and rule.start < part.head[-1].middle < rule.end:
            crossed = sum(c.x0 < rule.at < c.x1 for line in records for c in line.chunks)
            passed[places[-1]] += 0 if crossed else len(records)
    return [x for x in places if 2 * passed[x] >= len(records) and passed[x]]


def _with_lone_text(strips: list[Strip], places: Counter[Place], walls: list[float]) -> list[Strip]:
    """Adds the lines of one chunk, such as wrapped text, where they keep to one column."""
    added: list[Counter[Place]] = [Counter() for _ in strips]
    clear: Counter[Place] = Counter()
    for place, count in places.items():
        under = overlapped(strips, *place[:2])
        if bisect(walls, place[0] + 1) != bisect(walls, place[1] - 1):
            continue
        if not under:
            clear[place] = count
        elif len(under) == 1 and not strips[under[0]].holds_figures:
            added[under[0]][place] = count
    grown = [
        _widened(strip, extra) if extra else strip
        for strip, extra in zip(strips, added, strict=True)
    ]
    fresh = [s for s in divide(clear, corridors(clear)) if not overlapped(grown, s.x0, s.x1)]
    return sorted(grown + fresh, key=lambda strip: strip.x0)


def _widened(strip: Strip, places: Counter[Place]) -> Strip:
    same_kind = strip.shape is Shape.WORDS
    return merged(strip, strip_of(places)) if same_kind else strip


def _cut(left: Strip, right: Strip, walls: list[float]) -> float:
    start, end = (left.right, right.left) if left.right <= right.left else (left.x1, right.x0)
    middle = (start + end) / 2
    between = [x for x in walls if left.x0 + left.x1 < 2 * x < right.x0 + right.x1]
    return min(between, key=lambda x: abs(x - middle), default=middle)
