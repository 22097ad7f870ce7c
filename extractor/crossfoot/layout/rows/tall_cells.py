"""Cells of a ruled grid that are merged down over several rows."""

from __future__ import annotations

from bisect import bisect
from itertools import groupby, pairwise

from msgspec import Struct

from crossfoot.layout.distances import BLANK_LINE
from crossfoot.layout.rows.grouping import Group
from crossfoot.layout.rows.placed_lines import Placed, Slots
from crossfoot.layout.text.cell_text import wrapped_cell
from crossfoot.layout.text.chunks import Chunk
from crossfoot.model import Row, Rule
from crossfoot.recipe import Recipe


class TallCell(Struct):
    column: int
    chunks: list[Chunk]
    lines: list[Placed]  # all that stand beside it


def put_back(cells: list[TallCell], rows: list[Row], groups: list[Group], recipe: Recipe) -> None:
    row_of = (
        {placed: index for index, group in enumerate(groups) for placed in group} if cells else {}
    )
    for tall in cells:
        covered = sorted({row_of[placed] for placed in tall.lines if placed in row_of})
        row = rows[covered[0] if covered else -1]
        cell = wrapped_cell(tall.chunks, len(tall.chunks), recipe)
        cell.text = f"{row.cells[tall.column].text} {cell.text}".strip()
        cell.rowspan = max(len(covered), 1)
        row.cells[tall.column] = cell
        row.kind = "data"


def lift_tall_cells(lines: list[Placed], numeric: list[int]) -> list[TallCell]:
    """Takes such cells' text out of the lines, so that it has no say in what makes a row."""
    found = []
    for slots, same_part in groupby(lines, key=lambda placed: placed.slots):
        if slots.walled:
            found += _in_part(list(same_part), slots, numeric)
    return found


def _in_part(lines: list[Placed], slots: Slots, numeric: list[int]) -> list[TallCell]:
    rules = slots.part.canvas.ruling.across.between(lines[0].line.middle, lines[-1].line.middle)
    centres = [(strip.x0 + strip.x1) / 2 + slots.part.shift for strip in slots.strips]
    if all(rule.start < centres[0] and centres[-1] < rule.end for rule in rules):
        return []
    # A line over a total's figures alone does not make a grid.
    labelled = [
        x for x, strip in zip(centres, slots.strips, strict=True) if not strip.holds_figures
    ]
    rules = [
        rule
        for rule in rules
        if any(rule.start < x < rule.end for x in labelled)
        or 2 * sum(rule.start < x < rule.end for x in centres) >= len(centres)
    ]
    found = []
    for column, centre in enumerate(centres):
        own = [rule.at for rule in rules if rule.start < centre < rule.end]
        others = [rule for rule in rules if not rule.start < centre < rule.end]
        for _, same_cell in groupby(lines, key=lambda placed: bisect(own, placed.line.middle)):
            beside = list(same_cell)
            chunks = [chunk for placed in beside if (chunk := placed.cells[column])]
            if chunks and _is_tall(chunks, beside, column, others, figures=column in numeric):
                found.append(TallCell(column, chunks, beside))
                for placed in beside:
                    placed.cells[column] = None
    return found


def _is_tall(
    chunks: list[Chunk], beside: list[Placed], column: int, rules: list[Rule], *, figures: bool
) -> bool:
    """One paragraph, beside which rules part rows that have other cells."""
    rest = [p for p in beside if any(c for i, c in enumerate(p.cells) if i != column)]
    levels = sorted(rule.at for rule in rules)
    bands = {bisect(levels, placed.line.middle) for placed in rest}
    words = [chunk.words[0] for chunk in chunks]
    if len(bands) < 2 or (figures and len(chunks) > 1):
        return False
    one_paragraph = all(b.top - a.top < BLANK_LINE * a.size for a, b in pairwise(words))
    anchors = sum(placed.anchor for placed in beside)
    labels = sum(p.anchor and p.cells[column] is not None for p in beside)
    few_labels = labels < len(bands) and (labels <= 2 or 2 * labels <= len(bands))
    reads_on = all(chunk.text[0].islower() for chunk in chunks[1:])
    return one_paragraph and anchors <= len(bands) and (reads_on or few_labels)
