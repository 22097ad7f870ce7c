"""The signs that a line above a table's headings is more of its header, or else a title."""

from __future__ import annotations

import re
from math import inf

from crossfoot.layout.distances import (
    ALIGNED,
    BLANK_LINE,
    CLOSE_STEP,
    FAR,
    FLUSH,
    HALF_LINE,
    HEADING_STEP,
    LARGER_PRINT,
    SAME_STEP,
    WIDE_GUTTER,
)
from crossfoot.layout.header.coverage import misalignment
from crossfoot.layout.header.height import is_dated_like, is_ruled_off
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.text.chunks import Chunk
from crossfoot.layout.text.lines import Line, step
from crossfoot.layout.text.wording import is_aside, is_sentence, opens_period
from crossfoot.values.vocabulary import page_number

FEWEST_IN_TIER = 4  # headings on a line that is ruled off from the rest of the header

_FIELD = re.compile(r"[:：]\s*\S*\d|#\s*\d{3}")  # "Account: 4711"


class UpperLine:
    """`over` is the line's text over the columns, which leaves out that of the first."""

    def __init__(self, line: Line, head: list[Line], part: Part) -> None:
        self.line, self.head, self.below, self.part = line, head, head[0], part
        self.tracks, self.ruling = part.tracks, part.canvas.ruling
        self.edge = self.tracks.ends[0]
        self.over = [chunk for chunk in line.chunks if self._is_over(chunk)]
        self.headings = [chunk for other in head for chunk in other.chunks]
        self.distance = step(line, self.below)
        self.ruled_off = is_ruled_off(line, self.below, self.tracks, self.ruling)

    def evidence(self) -> dict[str, float]:
        line, distance = self.line, self.distance
        size = max(chunk.words[0].size for chunk in self.over or line.chunks)
        usual = max(self.part.size, *(chunk.words[0].size for chunk in self.below.chunks))
        fields = sum(bool(_FIELD.search(c.text) or c.text.endswith(":")) for c in line.chunks)
        fields += page_number(line.text) is not None
        counts = [chunk.figure for chunk in line.chunks] == [False, True]
        return {
            "most lines above a header are titles": -1.0,
            "it stands level with the headings": 4.0 * (distance <= HALF_LINE),
            "it stands well clear": -2.5 * (distance > HEADING_STEP) - 0.75 * (distance > FAR),
            "its type is larger": -6.0 * (size > LARGER_PRINT * usual),
            "it starts with a date, as the records do": -6.0 * is_dated_like(line, self.part.body),
            "it is a label with a number": -4.0 * counts,
            "it is a sentence": -6.0 * is_sentence(line),
            "it has a page number or a labelled value": -2.5 * min(fields, 2),
            **(self._over_columns() if self.over else self._over_labels()),
        }

    def spans_columns(self) -> bool:
        return self.distance < HEADING_STEP and any(map(self._is_underlined, self.over))

    def _over_columns(self) -> dict[str, float]:
        line, over, first = self.line, self.over, self.line.chunks[0]
        lone = len(line.chunks) == 1
        word = over[0].words[0]
        alike = any(
            other.bold == word.bold and abs(other.size - word.size) < SAME_STEP * word.size
            for other in (chunk.words[0] for chunk in self.headings)
        )
        enclosed = self.ruling.dividers.part(line.top - line.size, line.middle, over[0].centre)
        names_all = len(line.chunks) >= max(len(self.below.chunks), FEWEST_IN_TIER)
        underlined = any(map(self._is_underlined, over))
        remark = lone and is_aside(first.text) and not self._is_stacked(first)
        crosses = first not in over and len(self.tracks.under(first)) > 1
        return {
            "it has words over several columns": 1.25 * (len(over) > 1),
            "it names most columns": 1.5 * (names_all and not line.has_figure),
            "its words stand over headings": 1.0 * all(map(self._is_stacked, over)),
            "a rule under it shows the columns that it spans": 4.5 * underlined,
            "it is set like the headings": alike * (1.25 if word.bold else 0.75),
            "it wraps into a heading": 1.5 * any(map(self._wraps, over)),
            "it follows closely": 0.5 * (self.distance < BLANK_LINE - SAME_STEP),
            "it shares a box with the headings": 2.0 * self._shares_box(over[0]),
            "it waits for a year or a date": 1.5 * any(opens_period(chunk.text) for chunk in over),
            "a rule parts it from the headings": -self.ruled_off * (0.5 if enclosed else 1.5),
            "it is centred on the table": -2.0 * (lone and self._is_centred()),
            "it is a remark on the whole table": -2.0 * remark,
            "it runs from the labels into the columns": -3.0 * crosses,
        }

    def _over_labels(self) -> dict[str, float]:
        """A short phrase may be the start of the first column's heading."""
        line, own, under = self.line, self.line.chunks[0], self.below.chunks[0]
        stacked = under.x0 < self.edge and abs(own.centre - under.centre) < under.x1 - under.x0
        narrow = line.x1 < max(self.edge, under.x1) + line.size and not own.text[0].isdigit()
        alike = self.distance < CLOSE_STEP and line.bold == self.below.bold
        far_end = self.tracks.ends[-1] - 1
        boxed = self.ruling.dividers.part(line.top - line.size, line.middle, far_end)
        weight = 1.5 if boxed or len(own.words) <= 2 else 0.5
        return {
            "it wraps into the first heading": weight * (stacked and narrow and alike),
            "a rule parts it from the headings": -2.0 * self.ruled_off,
        }

    def _is_over(self, chunk: Chunk) -> bool:
        return (
            chunk.x0 >= self.edge
            or self._is_underlined(chunk)
            or (chunk.x1 > self.edge and chunk is not self.line.chunks[0])
        )

    def _is_stacked(self, chunk: Chunk) -> bool:
        """Whether it lines up with a heading below, or with two that stand side by side."""
        slack = ALIGNED * self.line.size
        within = (c for c in self.headings if c.x0 - slack < chunk.x0 and chunk.x1 < c.x1 + slack)
        return next(within, None) is not None or any(
            misalignment(chunk, other) < slack / 2 for other in self.headings
        )

    def _wraps(self, chunk: Chunk) -> bool:
        near = (x for x in self.head if step(self.line, x) < CLOSE_STEP and not self.ruled_off)
        return any(misalignment(chunk, c) < FLUSH * self.line.size for x in near for c in x.chunks)

    def _is_underlined(self, chunk: Chunk) -> bool:
        """By a rule that is wider than the text, but not as wide as the table."""
        under = (x.middle for x in self.head if any(map(chunk.is_in_line_with, x.chunks)))
        lowest = min(self.line.bottom + self.line.size, next(under, inf))
        slack = ALIGNED * self.line.size
        return any(
            rule.start < chunk.x0
            and chunk.x1 < rule.end
            and rule.end - rule.start > chunk.x1 - chunk.x0 + slack
            and (
                rule.start > self.edge - slack
                or (
                    rule.end < self.tracks.starts[-1]
                    and abs(rule.start + rule.end - 2 * chunk.centre) < slack
                )
            )
            for rule in self.ruling.across.between(self.line.middle, lowest)
        )

    def _shares_box(self, chunk: Chunk) -> bool:
        return any(
            box.top < self.line.middle
            and self.below.middle < box.bottom < self.part.bottom
            and box.x0 < chunk.centre < box.x1
            for box in self.part.canvas.page.shades
        )

    def _is_centred(self) -> bool:
        left, right = (
            min(self.tracks.starts[0], self.below.x0),
            max(self.tracks.ends[-1], self.below.x1),
        )
        return abs(self.over[0].centre - (left + right) / 2) < WIDE_GUTTER * self.line.size
