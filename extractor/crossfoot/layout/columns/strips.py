"""The upright strips of a page that a table's text fills, with white corridors between them."""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from operator import itemgetter

from msgspec import field

from crossfoot.layout.tables.rough_columns import RoughColumn
from crossfoot.layout.text.chunks import AMOUNT, INTEGER, NIL, WORDS, Chunk
from crossfoot.layout.text.lines import Line
from crossfoot.values import Shape

CORRIDOR = 0.5  # fewer cross a corridor than this share of those on its emptier side
CODE_WIDTH = 20  # points
RESOLUTION = 2  # places to a point

Place = tuple[float, float, Shape]
Shifted = Sequence[tuple[list[Line], float]]


class Strip(RoughColumn, gc=False):
    shape: Shape = WORDS  # of most of its entries
    x0: float = 0.0
    x1: float = 0.0
    after_gutter: bool = False  # it shares its chunks with the strip before
    places: Counter[Place] = field(default_factory=Counter)
    headings: list[Chunk] = field(default_factory=list)

    @property
    def left(self) -> float:
        return min([self.x0, *(chunk.x0 for chunk in self.headings)])

    @property
    def right(self) -> float:
        return max([self.x1, *(chunk.x1 for chunk in self.headings)])

    @property
    def name(self) -> str:
        """What a user would call it."""
        heading = " ".join(dict.fromkeys(chunk.text for chunk in reversed(self.headings)))
        return f'"{heading}"' if heading else f"the {'figures' if self.holds_figures else 'text'}"

    @property
    def holds_figures(self) -> bool:
        return 2 * self.figures > self.entries

    @property
    def holds_codes(self) -> bool:
        """Long whole numbers, all of one length."""
        widths = {round(x1 - x0) for x0, x1, _ in self.places}
        return (
            self.shape is INTEGER
            and not self.amounts
            and max(widths) - min(widths) <= 1 < self.entries
            and max(widths) > CODE_WIDTH
        )

    def flush_share(self, slack: float, *, right: bool) -> float:
        """The share of its entries that start, or on the `right` end, where most do."""
        edges = [(place[right], count) for place, count in self.places.items()]
        usual: Counter[float] = Counter()
        for edge, count in edges:
            usual[edge] += count
        mode = max(usual, key=usual.__getitem__, default=0.0)
        return sum(count for edge, count in edges if abs(edge - mode) <= slack) / (
            self.entries or 1
        )


def strip_of(places: Counter[Place], headings: Iterable[Chunk] = ()) -> Strip:
    shapes: Counter[Shape] = Counter()
    for (_, _, kind), count in places.items():
        shapes[kind] += count
    figures = shapes[AMOUNT] + shapes[INTEGER] + shapes[NIL]
    if figures:
        # Signs and marks that stand apart are parts of its figures.
        del shapes[Shape.CURRENCY], shapes[Shape.MARK]
    return Strip(
        figures=figures,
        amounts=shapes[AMOUNT],
        wordy=shapes[WORDS],
        entries=shapes.total(),
        shape=max(shapes, key=shapes.__getitem__),
        x0=min(place[0] for place in places),
        x1=max(place[1] for place in places),
        places=places,
        headings=list(headings),
    )


def merged(left: Strip, right: Strip) -> Strip:
    places = left.places + right.places
    headings = left.headings + right.headings
    return (
        strip_of(places, headings) if places else Strip(x0=left.x0, x1=right.x1, headings=headings)
    )


def few_chunks(lines: list[Line]) -> int:
    """A line with no more chunks than this is no full record."""
    counts = sorted(len(line.chunks) for line in lines)
    return max(counts[-1 - len(counts) // 10] // 2, 1) if counts else 1


def places_of(shifted: Iterable[tuple[list[Chunk], float]]) -> Counter[Place]:
    """Where the chunks lie. A long table has few distinct places, so the rest is quick."""
    rounded: Counter[tuple[int, int, Shape]] = Counter()
    for shift, group in groupby(shifted, key=itemgetter(1)):
        exact = Counter([(c.x0, c.x1, c.shape) for chunks, _ in group for c in chunks])
        for (x0, x1, kind), count in exact.items():
            rounded[int((x0 - shift) * RESOLUTION), int((x1 - shift) * RESOLUTION), kind] += count
    return Counter(
        {
            ((x0 + 1) / RESOLUTION, max(x1, x0 + 2) / RESOLUTION, kind): count
            for (x0, x1, kind), count in rounded.items()
        }
    )


def corridors(places: Counter[Place]) -> list[float]:
    """The middle of each dip that parts two heaps of text."""
    changes: Counter[float] = Counter()
    for (x0, x1, _), count in places.items():
        changes[x0] += count
        changes[x1] -= count
    found = []
    depth = peak = 0
    dip: tuple[int, float, float] | None = None
    for x, following in pairwise(sorted(changes)):
        depth += changes[x]
        if dip and dip[0] < CORRIDOR * depth:
            found.append((dip[1] + dip[2]) / 2)
            dip, peak = None, depth
        elif depth < CORRIDOR * peak and (dip is None or depth <= dip[0]):
            dip = (depth, x, following)
        peak = max(peak, depth)
    return found


def divide(places: Counter[Place], cuts: list[float], slack: float = 0.0) -> list[Strip]:
    """The strips between the cuts. Text that lies across one belongs to none."""
    groups: list[Counter[Place]] = [Counter() for _ in range(len(cuts) + 1)]
    for place, count in places.items():
        index = bisect(cuts, (place[0] + place[1]) / 2)
        if bisect(cuts, place[0] + slack) >= index >= bisect(cuts, place[1] - slack):
            groups[index][place] = count
    return [strip_of(group) for group in groups if group]


def overlapped(strips: Sequence[Strip], x0: float, x1: float) -> list[int]:
    return [index for index, strip in enumerate(strips) if strip.x0 < x1 and x0 < strip.x1]
