"""Every character inside a table's area ends in one cell or among the dropped lines."""

from collections import Counter
from random import Random

import pytest

from crossfoot.boxes import holds
from crossfoot.layout import find_grids
from crossfoot.recipe import Recipe
from tests.layout.sketch import pages

TEXTS = (
    *(
        "Rent",
        "Power and",
        "light",
        "Total",
        "Carried forward",
        "Sales:",
        "n/a",
        "Table 2",
        "Note:",
    ),
    *("01/03/2026", "2 Mar", "2026", "A-104", "Page 1 of 2", "Date", "Amount", "(continued)"),
    "a long remark that runs on and on over all of the columns of the table, as prose does",
)
FIGURES = ("900.00", "1,234.56", "(40)", "-", "12", "1 234,50", "$", "5%", "CR", ")", "......")


def muddle(seed):
    """A report of a few pages that is mostly in columns."""
    random = Random(seed)
    widths = [random.randint(8, 22) for _ in range(random.randint(2, 6))]
    first_figure = random.randint(1, len(widths))
    bar = random.choice("  |")
    header = bar.join(random.choice(TEXTS[:17]).ljust(width) for width in widths) + " #b"

    def cell(index, width):
        if random.random() < 0.25:
            return " " * width
        is_figure = (index >= first_figure) != (random.random() < 0.1)
        return (
            random.choice(FIGURES).rjust(width) if is_figure else random.choice(TEXTS).ljust(width)
        )

    def line():
        record = bar.join(cell(*pair) for pair in enumerate(widths))
        flag = random.choices(("", " #b", " #s", " #h", " #t"), (20, 3, 1, 1, 1))[0]
        rule = "-" * random.randint(5, sum(widths))
        return random.choices((record + flag, rule, "", "=", header), (30, 5, 3, 1, 1))[0]

    return "\n".join([header, *(line() for _ in range(random.randint(1, 40)))])


def letters(texts):
    return Counter("".join("".join(texts).split()))


@pytest.mark.parametrize("merge", [True, False])
@pytest.mark.parametrize("seeds", [range(start, start + 100) for start in range(0, 400, 100)])
def test_nothing_vanishes(seeds, merge):
    for seed in seeds:
        read = pages(muddle(seed))
        for grid in find_grids(read, Recipe(merge=merge)):
            table = grid.table
            lines = [*table.header, *(row.cells for row in table.rows)]
            assert {len(cells) for cells in lines} == {len(table.columns)}, seed
            in_cells = letters(cell.text for cells in lines for cell in cells)
            printed = letters(
                word.text
                for page in read
                for word in page.words
                if any(a.page == page.number and holds(a.box, word) for a in table.areas)
            )
            assert not printed - in_cells - letters(d.text for d in table.dropped), seed
            on_its_pages = (
                w.text for page in read if page.number in table.pages for w in page.words
            )
            assert not in_cells - letters(on_its_pages), seed
