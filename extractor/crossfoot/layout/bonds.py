"""How strongly two neighbouring lines belong to one row. Above zero, they do."""

from __future__ import annotations

import re
from collections import Counter
from enum import Enum, auto
from itertools import pairwise
from math import inf
from statistics import median

from crossfoot.layout.cells import completes
from crossfoot.layout.chunks import WORDS, Chunk
from crossfoot.layout.distances import (
    BLANK_LINE,
    HALF_LINE,
    INDENT,
    MONOSPACE,
    PROSE_WIDTH,
    SAME_STEP,
    SMALL_PRINT,
)
from crossfoot.layout.lines import step
from crossfoot.layout.placing import Placed
from crossfoot.values import Shape, vocabulary

DECISIVE, STRONG, FAIR, SLIGHT = 8.0, 3.5, 2.0, 1.0
SAMPLE = 400  # lines from which a table's habits are learnt
MOST = 0.7

_OPEN_END = re.compile(
    r"(?:[,&/(+]|\w-|\b(?:and|or|of|for|to|in|on|from|the|by|with|before|after|und|der|des|für|aus"
    r"|et|de|du|sur|y|del|e|di|en|van))$",
    re.IGNORECASE,
)
_ENUMERATOR = re.compile(r"\(?(?:[a-z]|[ivx]{2,4})[.)]\s")


class Wrap(Enum):
    """Where a record's other lines stand, seen from the one with its figures."""

    DOWN = auto()
    UP = auto()
    AROUND = auto()


class Habits:
    """How one table sets its rows."""

    def __init__(self, lines: list[Placed], label: int, key: int | None) -> None:
        self.label, self.key = label, key
        self._limits: dict[int, float] = {}
        self._lines = sample = lines[:SAMPLE]
        anchors = [placed for placed in sample if placed.anchor]
        self.key_shapes = {
            cell.shape for placed in anchors if key is not None and (cell := placed.cells[key])
        } - {WORDS}
        pairs = [(a, b) for a, b in pairwise(anchors) if a.slots is b.slots]
        self.row_ruled = bool(pairs) and sum(divided(*pair) for pair in pairs) >= MOST * len(pairs)
        self.tagged = bool(pairs) and all(0 <= _tag(a) != _tag(b) >= 0 for a, b in pairs)
        steps = [
            step(a.line, b.line)
            for a, b in pairwise(sample)
            if a.anchor and b.anchor and a.slots is b.slots
        ]
        self.row_step = median(steps) if steps else None
        self.least_step = sorted(steps)[len(steps) // 10] if steps else 0.0
        self._row_insets = {self._inset(b) for a, b in pairwise(sample) if a.anchor and b.anchor}
        starts = [_small_start(placed.cells[label]) for placed in anchors]
        self.wrap = self._wrap(sample)
        self.small_starts = self.wrap is Wrap.DOWN and 2 * sum(starts) > len(starts)

    def _wrap(self, lines: list[Placed]) -> Wrap:
        votes: Counter[Wrap] = Counter()
        indices = [index for index, placed in enumerate(lines) if placed.anchor]
        for start, end in pairwise(indices):
            if end - start == 1 or lines[start].slots is not lines[end].slots:
                continue
            upper, first, last, lower = (lines[i] for i in (start, start + 1, end - 1, end))
            out, back = step(upper.line, first.line), step(last.line, lower.line)
            down, up = self._signs_of_wrap(upper, first), self._signs_of_wrap(last, lower)
            if not all(self._signs_of_wrap(*pair) for pair in pairwise(lines[start + 1 : end + 1])):
                up = 0  # lines that are broken on purpose stand under their record
                down = down or first.cells[self.label] is not None and self.key is not None
            if self.key is not None or max(out, back) < BLANK_LINE:
                down += 2 * (out < back - SAME_STEP)
                up += 2 * (back < out - SAME_STEP)
            if self.row_ruled:
                down, up = not divided(upper, first), not divided(last, lower)
            if min(out, back) < HALF_LINE:
                votes[Wrap.AROUND] += 3
            elif any(map(self.opens_record, lines[start + 1 : end])) and not self.opens_record(
                lower
            ):
                votes[Wrap.UP] += 3
            elif first.line.bold and not last.line.bold and last.cells[self.label]:
                votes[Wrap.UP] += 2  # a section is followed by a line without figures
            elif down != up and not first.line.bold:
                votes[Wrap.DOWN if down > up else Wrap.UP] += 1
        if 3 * votes[Wrap.AROUND] > votes.total():
            return Wrap.AROUND
        return Wrap.UP if votes[Wrap.UP] > 2 * votes[Wrap.DOWN] else Wrap.DOWN

    def _signs_of_wrap(self, upper: Placed, lower: Placed) -> int:
        above, below = upper.cells[self.label], lower.cells[self.label]
        open_end = above is not None and _OPEN_END.search(above.text) is not None
        return _small_start(below) + open_end + self._full(upper, lower)

    def opens_record(self, placed: Placed) -> bool:
        cell = None if self.key is None else placed.cells[self.key]
        return cell is not None and (cell.shape in self.key_shapes or cell.shape is Shape.DATE)

    def _inset(self, placed: Placed) -> int | None:
        cell = placed.cells[self.label]
        return cell and round(cell.x0 - _start(placed, self.label))

    def _is_longest(self, label: Chunk, lower: Placed) -> bool:
        """Longer than any record's label, and followed by one that starts where records do."""
        widths = (
            cell.x1 - cell.x0 for p in self._lines if p.anchor and (cell := p.cells[self.label])
        )
        return self._inset(lower) in self._row_insets and label.x1 - label.x0 > max(
            widths, default=0
        )

    def _limit(self, column: int) -> float:
        """How wide the column's text runs."""
        if column not in self._limits:
            self._limits[column] = (
                max(
                    cell.x1 - _start(placed, column)
                    for placed in self._lines
                    if (cell := placed.cells[column]) and not placed.spans
                )
                if any(p.cells[column] and not p.spans for p in self._lines)
                else 0.0
            )
        return self._limits[column]

    def _full(self, upper: Placed, lower: Placed) -> bool:
        """Whether the lower line's first word would not have fitted on the upper."""
        for column, (above, below) in enumerate(zip(upper.cells, lower.cells, strict=True)):
            if above and below and not above.figure and not below.figure:
                word = below.words[0]
                needed = above.x1 - _start(upper, column) + word.x1 - word.x0
                if needed + MONOSPACE * word.size > self._limit(column):
                    return True
        return False

    def _is_tight(self, placed: Placed) -> bool:
        """Whether the labels come so near the next column that long ones have to wrap."""
        strips, limit = placed.slots.strips, self._limit(self.label)
        room = strips[min(self.label + 1, len(strips) - 1)].left - strips[self.label].x0
        return limit > MOST * room or limit > 2 * PROSE_WIDTH * placed.line.size

    def bond(self, upper: Placed, lower: Placed) -> float:
        """All the evidence but the lines' order between the anchors."""
        return self._drawn(upper, lower) + self._worded(upper, lower)

    def _drawn(self, upper: Placed, lower: Placed) -> float:
        if upper.slots is not lower.slots:
            return 0.0
        distance = step(upper.line, lower.line)
        # A total's label may wrap through the rule under its figures.
        squeezed = upper.anchor and not self.row_ruled and distance < MOST * (self.row_step or 0)
        if divided(upper, lower) and not (squeezed and upper.line.bold and lower.line.bold):
            return -2 * DECISIVE
        score = 0.0
        if self.tagged and _tag(upper) >= 0:
            score += STRONG if _tag(upper) == _tag(lower) else -SLIGHT / 2
        if distance < HALF_LINE or (self.row_ruled and upper.slots.walled):
            return score + DECISIVE + STRONG
        if self.row_ruled:
            return score + STRONG
        if distance > BLANK_LINE:
            return score - STRONG
        if distance < max(self.least_step - SAME_STEP, MOST * (self.row_step or 0)):
            return score + FAIR
        return score - FAIR if distance > (self.row_step or inf) + 1.5 * SAME_STEP else score

    def _worded(self, upper: Placed, lower: Placed) -> float:
        pairs = zip(upper.cells, lower.cells, strict=True)
        if any(a and b and b.shape is not WORDS and completes(a.text, b.text) for a, b in pairs):
            return STRONG + FAIR
        score = self._keyed(upper, lower)
        if upper.line.bold != lower.line.bold:
            # A record may open in bold, but nothing else changes weight as it wraps.
            first = next(filter(None, upper.cells))
            opens = upper.anchor and not lower.line.bold
            same = first.words[-1].bold == next(filter(None, lower.cells)).words[0].bold
            score -= 0 if same else SLIGHT / 2 if opens else STRONG
        above, below = upper.cells[self.label], lower.cells[self.label]
        if above and below:
            return score + self._reads_on(upper, lower, above, below)
        if above and lower.anchor and not upper.anchor and self.key is None:
            return score + (0 if any(c and not c.figure for c in lower.cells) else FAIR)
        return score + (
            FAIR if not lower.anchor and lower.cells[0] is None and self.key is None else 0
        )

    def _keyed(self, upper: Placed, lower: Placed) -> float:
        if self.key is None:
            return 0.0
        above, below = upper.cells[self.key], lower.cells[self.key]
        if above and below and completes(above.text, below.text):
            return STRONG + FAIR
        if above and below and above.shape is WORDS and _small_start(below):
            return FAIR
        if self.opens_record(lower) and (self.opens_record(upper) or not lower.anchor):
            return -STRONG - SLIGHT
        if self.opens_record(upper) and not upper.anchor:
            return STRONG
        return -STRONG - SLIGHT if self._is_section(upper) or self._is_section(lower) else 0.0

    def _is_section(self, placed: Placed) -> bool:
        """In a listing, words that start where the dates or codes do."""
        first = next(index for index, cell in enumerate(placed.cells) if cell)
        cell = placed.cells[first]
        in_key = self.key is not None and first <= self.key
        return in_key and not placed.anchor and cell is not None and cell.shape is WORDS

    def _reads_on(self, upper: Placed, lower: Placed, above: Chunk, below: Chunk) -> float:
        if above.text.endswith(":") and self.key is None:
            return -STRONG
        score = 0.0
        if _small_start(below) and not self.small_starts:
            score += FAIR + SLIGHT / 2
        if _OPEN_END.search(above.text) or above.text.count("(") > above.text.count(")"):
            score += STRONG
        if self.key is not None:
            return score / 2 + (SLIGHT / 2 if self._full(upper, lower) else 0)
        if below.text.endswith(":") and not score:
            return -STRONG
        if upper.anchor and below.x1 - below.x0 > MOST * self._limit(self.label):
            return score  # as long as a label of its own
        if self._full(upper, lower) and not upper.spans:
            score += 1.5 * SLIGHT if self._is_tight(upper) else SLIGHT / 2
        elif not upper.anchor and not score:
            score -= FAIR
        indent = below.x0 - lower.slots.part.shift - above.x0 + upper.slots.part.shift
        if indent < -INDENT * lower.line.size and abs(below.centre - above.centre) > INDENT:
            score -= FAIR
        elif indent > INDENT * lower.line.size and self._is_longest(above, lower):
            score -= SLIGHT
        if not lower.anchor and lower.line.size < SMALL_PRINT * upper.line.size:
            score += FAIR
        if lower.anchor and vocabulary.role(below.text) is vocabulary.Role.OF_WHICH:
            score -= FAIR
        return score


def divided(upper: Placed, lower: Placed) -> bool:
    """Whether a rule or the edge of a shade parts the lines where their first cells stand."""
    dividers = upper.slots.part.canvas.ruling.dividers
    rules = dividers.between(upper.line.middle, lower.line.middle)
    if not rules:
        return False
    shared = [(a, b) for a, b in zip(upper.cells, lower.cells, strict=True) if a and b]
    chunks = shared[0] if shared else (upper.line.chunks[0], lower.line.chunks[0])
    # The underline of a word is no wider than the word.
    x0, x1 = min(chunk.x0 for chunk in chunks), max(chunk.x1 for chunk in chunks)
    return any(
        all(rule.start <= chunk.centre <= rule.end for chunk in chunks)
        and (rule.end - rule.start > x1 - x0 + upper.line.size or upper.line.bold > lower.line.bold)
        for rule in rules
    )


def _start(placed: Placed, column: int) -> float:
    return placed.slots.strips[column].x0 + placed.slots.part.shift


def _tag(placed: Placed) -> int:
    return placed.line.chunks[0].words[0].tag_row


def _small_start(cell: Chunk | None) -> bool:
    return cell is not None and cell.text[0].islower() and not _ENUMERATOR.match(cell.text)
