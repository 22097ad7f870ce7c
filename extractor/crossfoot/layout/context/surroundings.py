"""The text on a table's pages that is not in it."""

from __future__ import annotations

from itertools import groupby, pairwise

from crossfoot.boxes import box_around, touch
from crossfoot.layout.context.titles import give_titles
from crossfoot.layout.joining.account_lists import SUMMARY_LINES, states_opening
from crossfoot.layout.tables.part_labels import names_a_list
from crossfoot.layout.tables.parts import Chain, Part
from crossfoot.layout.text.canvas import Canvas
from crossfoot.layout.text.lines import Line
from crossfoot.model import Box, Dropped, Grid, Phrase, Table

SUMMARY_REACH = 4  # pages


def in_context(found: list[tuple[Chain, Table]], canvases: list[Canvas]) -> list[Grid]:
    """Each table with its title and the text around it."""
    parts = [part for chain, _ in found for part in chain]
    used = {part.canvas for part in parts}
    written = [canvas for canvas in canvases if any(canvas.zones)]
    covers = {canvas: before for before, canvas in pairwise(written) if before not in used}
    give_titles(found)
    grids = [
        _with_surroundings(table, chain, covers.get(chain[0].canvas)) for chain, table in found
    ]
    order = {canvas: index for index, canvas in enumerate(written)}
    for grid, (chain, _) in zip(grids, found, strict=True):
        if any(names_a_list(line.text) for line in chain[0].label):
            earlier = written[: order[chain[0].canvas]][-SUMMARY_REACH:]
            grid.around += [p for p in _summary(chain[0], earlier) if p not in grid.around]
    return grids


def _summary(first: Part, earlier: list[Canvas]) -> list[Phrase]:
    """An account's summary, where it stands on an earlier page than its lists."""
    for canvas in (first.canvas, *earlier[::-1]):
        lines = canvas.lines_between(0, first.top if canvas is first.canvas else canvas.page.height)
        openings = [index for index, line in enumerate(lines) if states_opening(line)]
        if openings:
            summary = lines[openings[-1] :][:SUMMARY_LINES] if canvas is not first.canvas else []
            return _phrases(summary, canvas.page.number)
    return []


def _with_surroundings(table: Table, parts: list[Part], cover: Canvas | None) -> Grid:
    """Lists as dropped what lay in the table's way, and gathers the phrases around it."""
    around = _phrases(cover.lines_outside(set()), cover.page.number) if cover else []
    headings = parts[0].turned_headings
    areas = zip(parts, table.areas, strict=True)
    for canvas, same_page in groupby(areas, key=lambda pair: pair[0].canvas):
        here, boxes = zip(*((part, area.box) for part, area in same_page), strict=True)
        page, extent = canvas.page, box_around(boxes)
        own = {line for part in here for line in (*part.head, *part.body)}
        labels = {line.top for part in here for line in part.label}
        top = extent.top if here[0] is parts[0] else 0.0
        bottom = extent.bottom if here[-1] is parts[-1] else page.height
        others = canvas.lines_outside(own)
        around += _phrases(others, page.number)
        table.dropped += [
            Dropped(page.number, line.text, _reason(line, extent), box_around([line]))
            for line in others
            if line in canvas.furniture or (line.top < bottom and top < line.bottom)
            if line.top not in labels
        ]
        table.dropped += [
            mark for mark in canvas.dropped if not mark.box or touch(extent, mark.box)
        ]
    for page in {part.number: part.canvas.page for part in parts}.values():
        table.dropped += page.dropped
        table.dropped += [
            Dropped(page.number, word.text, "sideways text", box_around([word]))
            for word in page.turned
            if word not in headings
        ]
    table.dropped.sort(key=lambda dropped: dropped.page)
    return Grid(table, around)


def _phrases(lines: list[Line], page: int) -> list[Phrase]:
    return [
        Phrase(page, chunk.text, box_around(chunk.words), chunk.words[0].size, chunk.words[0].bold)
        for line in lines
        for chunk in line.chunks
    ]


def _reason(line: Line, extent: Box) -> str:
    if line.middle < extent.top:
        return "page header"
    return "page footer" if line.middle > extent.bottom else "outside the table"
