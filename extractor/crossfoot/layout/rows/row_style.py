"""How one table sets its rows, learnt from its first few hundred lines."""

from __future__ import annotations

from collections import Counter
from enum import Enum, auto
from functools import cached_property
from itertools import groupby, pairwise
from math import inf
from statistics import median

from crossfoot.layout.distances import (
    BLANK_LINE,
    HALF_LINE,
    INDENT,
    MONOSPACE,
    PROSE_WIDTH,
    SAME_STEP,
)
from crossfoot.layout.rows.placed_lines import Placed, divided
from crossfoot.layout.text.chunks import WORDS
from crossfoot.layout.text.lines import step
from crossfoot.layout.text.wording import (
    ends_open,
    in_title_case,
    is_enumerator,
    is_summary,
    is_total,
    starts_small,
)
from crossfoot.values import Shape
from crossfoot.values.vocabulary import subject

SAMPLE = 400  # lines
MOST = 0.7
SURE_VOTE = 3


class Wrap(Enum):
    """Where a record's other lines stand, seen from the one with its figures."""

    DOWN = auto()
    UP = auto()
    AROUND = auto()


class RowStyle:
    """`label` is the column of the records' text, and `key` that of their dates or codes."""

    def __init__(self, lines: list[Placed], label: int, key: int | None) -> None:
        self.label, self.key = label, key
        self._lines = lines[:SAMPLE]
        self._limits: dict[int, float] = {}
        anchors = [placed for placed in self._lines if placed.anchor]
        keys = [] if key is None else [placed.cells[key] for placed in anchors]
        self.has_dates = any(cell and cell.shape is Shape.DATE for cell in keys)
        self._key_shapes = {Shape.DATE, *(cell.shape for cell in keys if cell)} - {WORDS}

        pairs = [(a, b) for a, b in pairwise(anchors) if a.slots is b.slots]
        self.row_ruled = bool(pairs) and sum(divided(*pair) for pair in pairs) >= MOST * len(pairs)
        # A booking date with the value date under it: the second starts no record.
        self._keys_paired = key is not None and self._are_keys_paired(key)
        self.tagged = bool(pairs) and all(0 <= a.tag != b.tag >= 0 for a, b in pairs)

        next_door = [(a, b) for a, b in pairwise(self._lines) if a.anchor and b.anchor]
        steps = sorted(step(a.line, b.line) for a, b in next_door if a.slots is b.slots)
        self.row_step = median(steps) if steps else inf
        # A smaller step than this is one between the lines of a cell.
        self.wrap_step = (
            max(steps[len(steps) // 10] - SAME_STEP, MOST * median(steps)) if steps else 0
        )
        self._row_insets = {round(lower.inset(label)) for _, lower in next_door}

        # In a listing a line without figures is mostly more of a record; in a statement, a section.
        self.listing = key is not None or (
            len(anchors) > 2 and len(next_door) < (1 - MOST) * len(pairs)
        )
        self.sections = self._sections(lines) | self._numbered_sections(lines)
        self.wrap = self._wrap(lines)
        small = sum(starts_small(cell.text) for x in anchors if (cell := x.cells[label]))
        self.small_starts = self.wrap is Wrap.DOWN and 2 * small > len(anchors)

    @cached_property
    def labels_above(self) -> bool:
        """Whether most figures have a line to themselves, under the one line of their label."""
        runs = [list(run) for _, run in groupby(self._lines, key=lambda placed: placed.anchor)]
        under_one = sum(
            len(above) == 1 and run[0].anchor and not run[0].cells[self.label]
            for above, run in pairwise(runs)
        )
        anchors = sum(placed.anchor for placed in self._lines)
        return not self._lines[0].anchor and under_one > max(MOST * anchors, 2)

    @cached_property
    def numbers_items(self) -> bool:
        """Whether the rows count up evenly from the first line, as the items of an invoice do."""
        firsts = [placed.cells[0] for placed in self._lines if placed.anchor]
        numbers = [int(text) for c in firsts if c and (text := c.text.rstrip(".")).isdecimal()]
        counted = len(numbers) > 1 and len({b - a for a, b in pairwise([0, *numbers])}) == 1
        return counted and self.key == 0 and self._lines[0].cells[0] is firsts[0]

    @cached_property
    def whole_labels(self) -> set[str]:
        """Those of the records that plainly have one line."""
        alone = (b for a, b in pairwise(self._lines) if b.anchor and a.anchor)
        return {cell.text for placed in alone if (cell := placed.cells[self.label])}

    @cached_property
    def in_sentence_case(self) -> bool:
        return not in_title_case(self.whole_labels)

    @cached_property
    def first_of_several(self) -> set[Placed]:
        """The anchors whose label starts where that of the next line does, which is one too."""
        return {
            upper
            for upper, lower in pairwise(self._lines)
            if upper.anchor
            and lower.anchor
            and abs(upper.inset(self.label) - lower.inset(self.label)) < INDENT * lower.line.size
        }

    def opens_record(self, placed: Placed) -> bool:
        """Whether the line has a date or code of its own, or a quantity before its text."""
        if self.key is None:
            return any(cell and cell.figure for cell in placed.cells[: self.label])
        cell = placed.cells[self.key] if placed.anchor or not self._keys_paired else None
        return cell is not None and cell.shape in self._key_shapes

    def is_full(self, upper: Placed, lower: Placed) -> bool:
        """Whether the lower line's first word would not have fitted on the upper."""
        for column, (above, below) in enumerate(zip(upper.cells, lower.cells, strict=True)):
            if above and below and not above.figure and not below.figure:
                word = below.words[0]
                needed = upper.inset(column) + above.x1 - above.x0 + word.x1 - word.x0
                if needed + MONOSPACE * word.size > self.limit(column):
                    return True
        return False

    def limit(self, column: int) -> float:
        """How wide the column's text runs."""
        if column not in self._limits:
            cells = ((p, p.cells[column]) for p in self._lines if not p.spans)
            widths = (p.inset(column) + cell.x1 - cell.x0 for p, cell in cells if cell)
            self._limits[column] = max(widths, default=0.0)
        return self._limits[column]

    def is_cramped(self, placed: Placed) -> bool:
        """Whether the labels come so near the next column that long ones have to wrap."""
        strips, limit = placed.slots.strips, self.limit(self.label)
        room = strips[min(self.label + 1, len(strips) - 1)].left - strips[self.label].x0
        return limit > MOST * room or limit > 2 * PROSE_WIDTH * placed.line.size

    def heads_records(self, upper: Placed, lower: Placed) -> bool:
        """Followed by a label that starts where records do, and placed or sized as none is."""
        usual = [round(placed.inset(self.label)) in self._row_insets for placed in (upper, lower)]
        cells = (p.cells[self.label] for p in (upper, *(p for p in self._lines if p.anchor)))
        own, *others = (cell.x1 - cell.x0 for cell in cells if cell)
        return usual[1] and (not usual[0] or own > max(others, default=0.0))

    def _sections(self, lines: list[Placed]) -> set[Placed]:
        """Phrases that come first or after a total, and that the next total names."""
        found = set()
        opening: Placed | None = None
        may_open = True
        for placed, following in zip(lines, lines[1:] + lines[-1:], strict=True):
            chunks = placed.line.chunks
            if not placed.anchor:
                if may_open and len(chunks) == 1:
                    label = following.cells[self.label]
                    opening = placed if label and not starts_small(label.text) else None
                may_open = False
                continue
            may_open = chunks[0].shape is WORDS and is_total(chunks[0].text)
            name = may_open and subject(chunks[0].text)
            if name and opening and name == subject(opening.line.text):
                found.add(opening)
        return found

    def _numbered_sections(self, lines: list[Placed]) -> set[Placed]:
        """Where only lines without figures have a number, and most stand over several records."""
        key = self.key
        if key is None or any(x.anchor and x.cells[key] for x in self._lines):
            return set()
        found = {
            upper
            for upper, lower in pairwise(lines)
            if (number := upper.cells[key])
            and is_enumerator(number.text)
            and upper.cells[self.label]
            and lower.cells[self.label]
        }
        return found if 2 * len(found) <= sum(placed.anchor for placed in lines) else set()

    def _are_keys_paired(self, key: int) -> bool:
        def is_keyed(placed: Placed) -> bool:
            return (cell := placed.cells[key]) is not None and cell.shape is Shape.DATE

        paired = [
            is_keyed(below) and not below.anchor
            for above, below in pairwise(self._lines)
            if above.anchor and is_keyed(above)
        ]
        return sum(paired) > max(MOST * (sum(placed.anchor for placed in self._lines) - 2), 1)

    def _wrap(self, lines: list[Placed]) -> Wrap:
        votes: Counter[Wrap] = Counter()
        indices = [index for index, placed in enumerate(self._lines) if placed.anchor]
        for start, end in pairwise(indices):
            run = self._lines[start : end + 1]
            if end - start > 1 and run[0].slots is run[-1].slots:
                votes.update(self._vote(run))
        if 3 * votes[Wrap.AROUND] > votes.total():
            return Wrap.AROUND
        if self._all_end_at_their_figures(indices, lines[-2:]):
            return Wrap.UP
        return Wrap.UP if votes[Wrap.UP] > 2 * votes[Wrap.DOWN] else Wrap.DOWN

    def _all_end_at_their_figures(self, anchors: list[int], last: list[Placed]) -> bool:
        """Records of one height: the first starts above its figures, and the last ends at them."""
        heights = [end - start for start, end in pairwise([-1, *anchors])]
        if len(heights) <= SURE_VOTE or heights[0] == 1 or self._lines[0].line.bold:
            return False
        ends = last[0].anchor if is_summary(last[-1].line.chunks[0].text) else last[-1].anchor
        return ends and heights.count(heights[0]) > MOST * len(heights)

    def _vote(self, run: list[Placed]) -> dict[Wrap, int]:
        """What the lines from one anchor to the next suggest."""
        upper, first, last, lower = run[0], run[1], run[-2], run[-1]
        out, back = step(upper.line, first.line), step(last.line, lower.line)
        if min(out, back) < HALF_LINE:
            return {Wrap.AROUND: SURE_VOTE}
        if self._starts_early(run[1:-1], lower):
            return {Wrap.UP: SURE_VOTE}
        if first.line.bold:  # a section, after which a record starts
            return {Wrap.UP: 2} if not last.line.bold and last.cells[self.label] else {}
        down, up = self._signs_of_wrap(upper, first), self._signs_of_wrap(last, lower)
        if not all(self._signs_of_wrap(*pair) for pair in pairwise(run[1:])):
            # Lines that are broken on purpose stand under their record.
            down, up = down or (self.listing and first.cells[self.label] is not None), 0
        if self.listing or max(out, back) < BLANK_LINE:
            down += 2 * (out < back - SAME_STEP)
            up += 2 * (back < out - SAME_STEP)
        if self.row_ruled:
            down, up = not divided(upper, first), not divided(last, lower)
        return {} if down == up else {Wrap.DOWN if down > up else Wrap.UP: 1}

    def _starts_early(self, between: list[Placed], anchor: Placed) -> bool:
        """Whether what stands before a record's text is on an earlier line than its figures."""
        if self._keys_paired:
            return False
        led = any(any(p.cells[: self.label]) and p.cells[self.label] for p in between)
        keyed = any(map(self.opens_record, between)) and not self.opens_record(anchor)
        return keyed or (
            led and not any(anchor.cells[: self.label]) and bool(anchor.cells[self.label])
        )

    def _signs_of_wrap(self, upper: Placed, lower: Placed) -> int:
        above, below = upper.cells[self.label], lower.cells[self.label]
        hangs = lower.inset(self.label) - upper.inset(self.label) > INDENT * lower.line.size
        worded = bool(below and starts_small(below.text)) + bool(above and ends_open(above.text))
        return worded + self.is_full(upper, lower) + (self.key is not None and hangs)
