"""The columns of a whole table, whose pages may lie differently or lack some of them."""

from __future__ import annotations

from functools import cache

from crossfoot.boxes import touch
from crossfoot.layout.columns.finder import Columns, find_columns
from crossfoot.layout.tables.parts import Part
from crossfoot.recipe import Recipe

# What speaks against two strips being one column; their distance counts in widths of the table.
OTHER_HEADING, OTHER_KIND, OTHER_SHAPE = 2.0, 1.0, 0.25


def columns_of_pools(pools: list[list[Part]], recipe: Recipe) -> list[Columns]:
    """The user's column lines hold for their own pool, and the others take them over by column."""
    chosen = (
        ([x - part.shift for x in choice.lines], pool)
        for choice in reversed(recipe.column_lines)
        for pool in pools
        for part in pool
        if part.number == choice.region.page and touch(part.box, choice.region.box)
    )
    cuts, source = next(chosen, ([], []))
    return [find_columns(p, _carried_over(cuts, source, p) if source else None) for p in pools]


def _carried_over(cuts: list[float], source: list[Part], pool: list[Part]) -> list[float]:
    """Each line goes where the same gap, or the same spot within a column, lies in another pool."""
    if pool is source:
        return cuts
    old, new = find_columns(source), find_columns(pool)
    if len(old.strips) != len(new.strips):
        return [x + pool[0].box.x0 - source[0].box.x0 for x in cuts]
    marks = [
        *zip(old.cuts, new.cuts, strict=True),
        *((a.x0, b.x0) for a, b in zip(old.strips, new.strips, strict=True)),
    ]
    nearest = [min(marks, key=lambda mark: abs(mark[0] - x)) for x in cuts]
    return sorted(x + after - before for x, (before, after) in zip(cuts, nearest, strict=True))


def numbering(columns: Columns, model: Columns) -> list[int]:
    """For each of a pool's columns the model's that it is, in order, where it lacks some."""
    ours, theirs = columns.strips, model.strips
    if len(ours) == len(theirs):
        return list(range(len(ours)))

    def unlike(index: int, number: int) -> float:
        one, other = ours[index], theirs[number]
        texts = [[chunk.text for chunk in strip.headings] for strip in (one, other)]
        named = 0 if not all(texts) else -OTHER_HEADING if texts[0] == texts[1] else OTHER_HEADING
        places = [
            (strip.x1 if one.holds_figures else strip.x0) - strips[-1].x1
            for strip, strips in ((one, ours), (other, theirs))
        ]
        apart = abs(places[0] - places[1]) / (theirs[-1].x1 - theirs[0].x0)
        return (
            named
            + OTHER_KIND * (one.holds_figures != other.holds_figures)
            + OTHER_SHAPE * (one.shape != other.shape)
            + apart
        )

    @cache
    def best(index: int, number: int) -> tuple[float, tuple[int, ...]]:
        if index == len(ours):
            return 0.0, ()
        cost, rest = best(index + 1, number + 1)
        taken = (cost + unlike(index, number), (number, *rest))
        spare = len(theirs) - number > len(ours) - index
        return min(taken, best(index, number + 1)) if spare else taken

    return list(best(0, 0)[1])
