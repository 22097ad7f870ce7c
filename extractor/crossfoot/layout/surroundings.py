"""The text on a table's pages that is not in it."""

from __future__ import annotations

from itertools import groupby

from crossfoot.boxes import box_around, touch
from crossfoot.layout.columns.header import turned_in_header
from crossfoot.layout.regions.parts import Part
from crossfoot.layout.text.canvas import Canvas
from crossfoot.layout.text.lines import Line
from crossfoot.model import Dropped, Grid, Phrase, Table


def with_surroundings(table: Table, parts: list[Part], cover: Canvas | None) -> Grid:
    """Lists as dropped what lay in the table's way, and gathers the phrases around it."""
    around: list[Phrase] = []
    if cover:
        around += [
            p for line in cover.lines_outside(set()) for p in _phrases(line, cover.page.number)
        ]
    headings = turned_in_header(parts[0])
    for canvas, same_page in groupby(parts, key=lambda part: part.canvas):
        here = list(same_page)
        page = canvas.page
        own = {line for part in here for line in (*part.head, *part.body)}
        labels = {line.top for part in here for line in part.label}
        top = 0.0 if here[0] is not parts[0] else here[0].top
        bottom = page.height if here[-1] is not parts[-1] else here[-1].bottom
        for line in canvas.lines_outside(own):
            around += _phrases(line, page.number)
            if line in canvas.furniture or (top < line.middle < bottom and line.top not in labels):
                reason = _reason(line, here)
                table.dropped.append(Dropped(page.number, line.text, reason, box_around([line])))
        boxes = (
            [area.box for area in table.areas if area.page == page.number] if canvas.dropped else []
        )
        table.dropped += page.dropped
        table.dropped += [
            d for d in canvas.dropped if d.box and any(touch(b, d.box) for b in boxes)
        ]
        table.dropped += [
            Dropped(page.number, word.text, "sideways text", box_around([word]))
            for word in page.turned
            if word not in headings
        ]
    table.dropped.sort(key=lambda dropped: dropped.page)
    return Grid(table, around)


def _phrases(line: Line, page: int) -> list[Phrase]:
    return [
        Phrase(page, chunk.text, box_around(chunk.words), chunk.words[0].size, chunk.words[0].bold)
        for chunk in line.chunks
    ]


def _reason(line: Line, parts: list[Part]) -> str:
    if line.middle < parts[0].top:
        return "page header"
    return "page footer" if line.middle > parts[-1].bottom else "outside the table"
