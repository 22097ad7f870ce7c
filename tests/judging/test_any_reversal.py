"""Whichever decisions go the other way, layout gives sound tables, and the same ones again."""

import random

import pytest

from crossfoot.layout import Layout
from crossfoot.reading import Document
from crossfoot.recipe import Recipe
from tests.generator import publish, sample


@pytest.mark.parametrize("seed", range(6))
def test_any_reversals_give_sound_tables_and_leave_no_trace(seed):
    with Document(publish(*sample(seed))[0]) as document:
        layout = Layout(document.pages([1], Recipe()), Recipe())
    first = layout.propose(())
    chance = random.Random(seed)
    for _ in range(4):
        chosen = chance.sample(first.decisions, min(3, len(first.decisions)))
        for grid in layout.propose(each.reversal for each in chosen).grids:
            assert {len(row.cells) for row in grid.table.rows} <= {len(grid.table.columns)}
    assert layout.propose(()).grids == first.grids
