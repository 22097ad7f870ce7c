"""From the parts on each page to the tables that a reader sees."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby, tee

from crossfoot.layout.joining.account_lists import with_accounts_joined
from crossfoot.layout.joining.folded_lists import unfolded_table
from crossfoot.layout.joining.groups import grouped_table
from crossfoot.layout.joining.wide_sheets import lone_columns, with_columns_joined
from crossfoot.layout.tables.list_breaks import cut_at_lists
from crossfoot.layout.tables.parts import Chain, Part
from crossfoot.layout.tables.plausibility import may_be_table
from crossfoot.layout.tables.stitching import stitch
from crossfoot.layout.text.canvas import Canvas
from crossfoot.model import Table
from crossfoot.recipe import Recipe

Searched = tuple[Canvas, list[Part]]


def whole_tables(searched: Iterable[Searched], recipe: Recipe) -> list[tuple[Chain, Table]]:
    """In reading order. Each table has one area for each part of its chain."""
    joins_lists = recipe.merge and recipe.join_lists
    searched, kept = tee(searched)
    chains = list(filter(may_be_table, stitch(_by_page(searched, cut=joins_lists), recipe)))
    canvases = [canvas for canvas, _ in kept]
    if joins_lists:
        used = {part.canvas for chain in chains for part in chain}
        chains += lone_columns([canvas for canvas in canvases if canvas not in used])
        chains.sort(key=lambda chain: chain[0].number)
    table_of = unfolded_table if recipe.merge else grouped_table
    found = [(chain, table_of(chain, recipe)) for chain in chains]
    return with_accounts_joined(with_columns_joined(found), canvases) if joins_lists else found


def _by_page(searched: Iterable[Searched], *, cut: bool) -> Iterator[list[Part]]:
    """The parts on each page that is not blank, `cut` where one holds several lists."""
    for _, group in groupby(searched, key=lambda pair: pair[0].page.number):
        sides = dict(group)
        if any(any(canvas.zones) for canvas in sides):
            parts = [part for own in sides.values() for part in own]
            yield [piece for whole in parts for piece in cut_at_lists(whole)] if cut else parts
