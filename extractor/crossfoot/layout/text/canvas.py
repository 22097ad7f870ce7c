"""A page, or one column of it, made ready for finding tables: its lines, sorted into zones."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from operator import attrgetter

from msgspec import Struct, field
from msgspec.structs import replace

from crossfoot.boxes import Boxed, holds
from crossfoot.layout.decisions import Decisions, Evidence, LayoutQuestion, Worded
from crossfoot.layout.distances import CHARACTER_HEIGHT
from crossfoot.layout.text.distant_signs import DISTANT_SIGNS, with_distant_signs
from crossfoot.layout.text.footnotes import without_footnote_marks
from crossfoot.layout.text.lines import Line, gather, make_line
from crossfoot.layout.text.prose import with_justified_joined
from crossfoot.layout.text.ruling import Ruling
from crossfoot.layout.text.typed_marks import TypedMarks, may_hold_bars, may_hold_marks
from crossfoot.model import Box, Dropped, Page, Word
from crossfoot.recipe import Recipe


class Canvas(Struct, eq=False):
    page: Page
    ruling: Ruling
    zones: list[list[Line]]
    dropped: list[Dropped]
    doubtful: bool  # some of its words may be misread
    furniture: list[Line] = []
    side: int = 0  # counts the canvases of its page
    decisions: Decisions = field(default_factory=Decisions)

    def decide(
        self,
        question: LayoutQuestion,
        about: Sequence[Worded | str],
        where: Sequence[Boxed],
        evidence: Evidence,
    ) -> bool:
        return self.decisions.decide(question, about, self.page.number, where, evidence)

    def for_run(self, decisions: Decisions) -> Canvas:
        """A copy whose lines a run of layout may change. Chunks and words are shared."""
        zones = [list(map(replace, zone)) for zone in self.zones]
        return replace(
            self, zones=zones, dropped=list(self.dropped), furniture=[], decisions=decisions
        )

    def replace(self, old: list[Line], new: list[Line]) -> None:
        """Where lines have been cut in pieces, so that each word is still in one line."""
        zone = next(zone for zone in self.zones if old[0] in zone)
        zone[:] = sorted([x for x in zone if x not in old] + new, key=lambda line: line.middle)

    def lines_outside(self, own: set[Line]) -> list[Line]:
        found = [line for zone in (*self.zones, self.furniture) for line in zone if line not in own]
        return sorted(found, key=lambda line: (line.top, line.x0))

    def lines_between(self, top: float, bottom: float) -> list[Line]:
        zones = (*self.zones, self.furniture)
        found = [line for zone in zones for line in zone if top < line.middle < bottom]
        return sorted(found, key=lambda line: (line.top, line.x0))


def canvas_of(page: Page, recipe: Recipe) -> Canvas:
    """With all its lines in one zone."""
    marks = TypedMarks(page)
    words = without_footnote_marks(page.words, page.number, marks.dropped)
    texts = [word.text for word in words]
    text = " ".join(texts)
    rows = gather(marks.without_bars(words) if may_hold_bars(text) else words, recipe)
    if may_hold_marks(text):
        rows = list(filter(None, map(marks.without_marks, rows)))
    # The stem of a letter that is drawn as a shape is no rule.
    shortest = CHARACTER_HEIGHT * min([row[0].size for row in rows], default=0.0)
    down = [rule for rule in page.down if rule.end - rule.start > shortest]
    ruling = Ruling(page.across + marks.across, down + marks.down(), page.shades)
    if not DISTANT_SIGNS.isdisjoint(texts):
        rows = with_distant_signs(rows, ruling.down)
    lines = [with_justified_joined(make_line(row, ruling.down)) for row in rows]
    feet = sorted(word.bottom for word in page.turned)
    for line in lines if len(feet) > 1 else ():
        level = bisect(feet, line.bottom + line.size / 2) - bisect(feet, line.top)
        line.beside_turned = level > 1 and not line.has_figure
    return Canvas(page, ruling, [lines], marks.dropped, any(map(attrgetter("doubt"), words)))


def set_apart(canvas: Canvas, box: Box, recipe: Recipe, zone: int = 0) -> list[Line]:
    """Moves the text in a box to a zone of its own, which it returns."""
    untouched: list[Line] = []
    inside: list[Word] = []
    outside: list[Word] = []
    for line in canvas.zones[zone]:
        if line.bottom + line.size < box.top or line.top - line.size > box.bottom:
            untouched.append(line)
        else:
            for word in line.words:
                (inside if holds(box, word) else outside).append(word)
    apart, rest = (
        [make_line(row, canvas.ruling.down) for row in gather(words, recipe)]
        for words in (inside, outside)
    )
    canvas.zones[zone] = sorted(untouched + rest, key=lambda line: line.middle)
    canvas.zones.append(apart)
    return apart
