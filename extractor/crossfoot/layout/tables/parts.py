"""The part of a table that lies on one page."""

from __future__ import annotations

from msgspec import Struct

from crossfoot.boxes import box_around, holds
from crossfoot.layout.distances import BLANK_LINE
from crossfoot.layout.tables.rough_columns import RoughColumns
from crossfoot.layout.text.canvas import Canvas
from crossfoot.layout.text.lines import Line
from crossfoot.layout.text.ruling import Frame
from crossfoot.model import Box, Word

NEAR_MIDDLE = 4  # lines, among which one of a record is looked for


class Part(Struct, eq=False):
    canvas: Canvas
    head: list[Line]
    body: list[Line]
    tracks: RoughColumns
    frame: Frame | None = None
    # Lines just outside it that are its own if the table runs on from, or to, another page.
    lead: list[Line] = []
    tail: list[Line] = []
    label: list[Line] = []  # names the part among its fellows, and so becomes a section
    chosen: bool = False  # the user has said that this is a table
    parted: bool = False  # and that it starts one
    header_from: Part | None = None  # which then borrows the headings of the one before
    cuts: list[float] | None = None  # between its columns, where rules alone settle them
    shift: float = 0.0  # how far to the right of those it is pooled with

    @property
    def number(self) -> int:
        return self.canvas.page.number

    @property
    def lines(self) -> list[Line]:
        return self.head + self.body

    @property
    def box(self) -> Box:
        return box_around(self.lines)

    @property
    def top(self) -> float:
        return (self.head or self.body)[0].top

    @property
    def bottom(self) -> float:
        return (self.body or self.head)[-1].bottom

    @property
    def size(self) -> float:
        lines = self.body or self.head
        near_middle = lines[len(lines) // 2 :][:NEAR_MIDDLE]
        return next((line for line in near_middle if line.has_figure), near_middle[0]).size

    @property
    def turned_headings(self) -> list[Word]:
        """Those that are set on end, just above the records."""
        if not (turned := self.canvas.page.turned):
            return []
        box, body_top = self.box, (self.body or self.head)[0].top
        return [
            word
            for word in turned
            if holds(Box(box.x0, word.top, box.x1, word.bottom), word)
            and min(box.top, body_top - BLANK_LINE * self.size) <= word.bottom <= body_top
        ]


Chain = list[Part]  # those of one table
