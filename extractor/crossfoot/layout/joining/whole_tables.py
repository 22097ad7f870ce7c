"""From the parts on each page to the tables that a reader sees."""

from __future__ import annotations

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


def whole_tables(
    canvases: list[Canvas], parts: list[Part], recipe: Recipe
) -> list[tuple[Chain, Table]]:
    """In reading order. Each table has one area for each part of its chain."""
    joins_lists = recipe.merge and recipe.join_lists
    pages: dict[int, list[Part]] = {
        canvas.page.number: [] for canvas in canvases if any(canvas.zones)
    }
    for part in parts:
        pages[part.number] += cut_at_lists(part) if joins_lists else [part]
    chains = list(filter(may_be_table, stitch(list(pages.values()), recipe)))
    if joins_lists:
        used = {part.canvas for chain in chains for part in chain}
        chains += lone_columns([canvas for canvas in canvases if canvas not in used])
        chains.sort(key=lambda chain: chain[0].number)
    table_of = unfolded_table if recipe.merge else grouped_table
    found = [(chain, table_of(chain, recipe)) for chain in chains]
    return with_accounts_joined(with_columns_joined(found), canvases) if joins_lists else found
