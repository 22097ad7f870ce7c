"""The signs that a line between the headings and the first record is more of the header."""

from __future__ import annotations

import re
from itertools import pairwise

from crossfoot.layout.distances import BLANK_LINE, CLOSE_STEP, HALF_LINE, INDENT
from crossfoot.layout.tables.rough_columns import RoughColumns
from crossfoot.layout.text.chunks import WORDS, is_year
from crossfoot.layout.text.lines import Line, step
from crossfoot.layout.text.ruling import Ruling
from crossfoot.layout.text.wording import is_aside, is_enumerator, numbers_columns, starts_small
from crossfoot.values import Shape
from crossfoot.values.vocabulary import ColumnMeaning, heading, says

_MISPRINTED = re.compile(r"\W*\d{1,3}(?:[.,]\d{3})+[.,]\d\d\W*")  # "2.471.99"


class LowerLine:
    """The line at `index` of `lines`, which end with the first record.

    `headings` counts the lines down to each one that has words over the figures, and `divided`
    those down to each rule.
    """

    def __init__(
        self,
        lines: list[Line],
        index: int,
        headings: list[int],
        divided: list[int],
        tracks: RoughColumns,
    ) -> None:
        self.lines, self.index, self.tracks = lines, index, tracks
        self.headings, self.divided = headings, divided
        self.upper, self.line, self.below = lines[index - 1 : index + 2]
        self.over = tracks.over_figures(self.line) if index + 1 in headings else []
        self.lone = len(self.line.chunks) == 1
        self.stub_named = any(above.x0 < tracks.ends[0] for above in lines[:index])

    def evidence(self, ruling: Ruling) -> dict[str, float]:
        return {
            "a line under the headings mostly belongs to the body": -1.0,
            **self._by_wording(),
            **self._by_place(),
            **self._by_rules(ruling),
        }

    def _by_wording(self) -> dict[str, float]:
        line, over = self.line, self.over
        years = len(over) > 1 and all(is_year(c) or c.shape is Shape.CURRENCY for c in over)
        units = self.lone and is_aside(line.text) and says("scale", line.text)
        return {
            "it numbers the columns": 9.0 * numbers_columns(line),
            "it has words over the figures": 2.0 * (self.index + 1 in self.headings),
            "it has years or currencies over them": 3.0 * years,
            "it says in what units they are": 4.5 * units,
            "it has a misprinted amount": -6.0 * any(_MISPRINTED.fullmatch(c.text) for c in over),
            "it ends in a colon": -1.0 * line.text.endswith(":"),
        }

    def _by_place(self) -> dict[str, float]:
        line, below = self.line, self.below
        level = step(self.upper, line) < HALF_LINE
        in_record = below is self.lines[-1] and step(line, below) < HALF_LINE and not level
        outdented = line.x0 < min(below.x0 - INDENT * line.size, self.tracks.label_end)
        section = self.lone and outdented and not starts_small(line.text)
        passed = self.index + 1 not in self.headings and self.index + 1 < self.headings[-1]
        return {
            "it stands level with the headings": 5.0 * level,
            "it stands level with a record": -6.0 * in_record,
            "more headings follow": 2.0 * passed,
            "it wraps the headings above": 2.0 * self._wraps(),
            "it names the columns of labels": 2.0 * self._names_stub(),
            "the labels under it are indented": -1.0 * section,
        }

    def _by_rules(self, ruling: Ruling) -> dict[str, float]:
        index, line = self.index, self.line
        rule = next((count for count in self.divided if count > index), 0)
        close = all(step(a, b) < BLANK_LINE for a, b in pairwise(self.lines[index - 1 : rule]))
        underlined = bool(ruling.dividers.between(self.upper.middle, line.middle))
        enclosed = 0 < rule < len(self.lines) and close and not underlined
        tier = rule > 0 and len({chunk.text for chunk in self.over if chunk.text[3:]}) > 1
        closed = any(self.headings[0] <= count <= index for count in self.divided)
        among_labels = closed and self.stub_named and line.x0 < self.tracks.label_end
        last_phrase = self.lone and index + 1 == self.headings[-1] and self.tracks.numeric > 1
        return {
            "the header's rule is below it": 1.5 * enclosed,
            "it names several columns, above a rule": 2.5 * tier,
            "it is under the header's rule, among the labels": -3.0 * among_labels,
            "it is a phrase under the header's rule": -2.0
            * (last_phrase and index in self.divided),
        }

    def _names_stub(self) -> bool:
        """A pivot table names its columns of labels on a line of their own, under the others."""
        line = self.line
        worded = not self.lone and all(chunk.shape is WORDS for chunk in line.chunks)
        unnamed = line.x0 < self.tracks.ends[0] and not self.stub_named
        return worded and unnamed and line.bold and not is_enumerator(line.chunks[0].text)

    def _wraps(self) -> bool:
        """More of the headings of the text columns. A section is one phrase, with a capital."""
        upper, line, edge = self.upper, self.line, self.tracks.ends[0]
        if self.index in self.divided or line.bold != upper.bold or step(upper, line) >= CLOSE_STEP:
            return False
        stacked = all(any(map(c.is_in_line_with, upper.chunks)) for c in line.chunks)
        over_codes = line.x0 < edge < self.tracks.label_end and line.chunks[0].shape is WORDS
        several = not self.lone and not is_enumerator(line.chunks[0].text)
        reads_on = line.text[0].islower() or (is_aside(line.text) and line.x0 > edge)
        names_dates = over_codes and heading(line.text) is ColumnMeaning.DATE
        return stacked and (reads_on or names_dates or (several and (line.bold or over_codes)))
