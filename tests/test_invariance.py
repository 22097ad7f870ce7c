"""However a report is turned, moved, sized, paginated or drawn, it holds the same table."""

import json
from dataclasses import replace
from functools import cache

import pytest

import crossfoot
from crossfoot.export.json_lines import tables_line
from crossfoot.pipeline import main_table
from tests.generator import invent, publish
from tests.generator.kinds import KINDS
from tests.generator.scoring import reading, score
from tests.generator.style import Drawing, Style

SEED, RECORDS = 1, 24
SHORT_PAGES = Style(page_length=0.55)
STYLES = [
    SHORT_PAGES,
    replace(SHORT_PAGES, rules="grid", font="serif", above="address"),
    replace(SHORT_PAGES, rules="none", padding=0, wrap_at=18, hanging=True, below="prose"),
    replace(SHORT_PAGES, rules="zebra", font="embedded", stacked_headings=True, wrap="centred"),
]
DRAWINGS = {
    "turned by its flag": Drawing(turn=90),
    "drawn sideways": Drawing(turn=270, turned_by="content"),
    "some pages upside down": Drawing(turn=180, turned_by="mixed"),
    "shifted": Drawing(shift=(61.3, 27.7), origin=(-300, 120)),
    "shrunk": Drawing(scale=0.6),
    "enlarged": Drawing(scale=1.9),
    "drawn by column": Drawing(order="columns"),
    "drawn backwards, word by word": Drawing(order="reversed", strings="words"),
    "drawn in no order, letter by letter": Drawing(order="shuffled", strings="letters"),
}
PAGINATIONS = {
    "full pages": {"page_length": 1},
    "shorter pages": {"page_length": 0.43},
    "carried lines": {"page_length": 0.47, "page_breaks": "carried", "continued": True},
    "headings on the first page only": {"page_length": 0.5, "header_once": True},
    "a last page with one record": {"lonely_last_row": True},
}


def read(kind, drawing=None, **paging):
    """The main table, and the right answer."""
    style = replace(STYLES[list(KINDS).index(kind) % len(STYLES)], **paging)
    pdf, answer = publish(invent(kind, SEED, RECORDS), style, drawing)
    line = tables_line(kind, [main_table(crossfoot.extract(pdf))])
    return json.loads(line)["tables"][0], answer


def contents(table):
    rows = [(row["kind"], *map(reading, row["cells"])) for row in table["rows"]]
    return [table["status"], [(c["name"], c["type"]) for c in table["columns"]], *rows]


plainly_drawn = cache(read)


@pytest.mark.parametrize("kind", KINDS)
def test_the_report_is_read_rightly(kind):
    table, answer = plainly_drawn(kind)
    assert score(answer, [table]).faults == []
    assert table["status"] in answer["status"]


@pytest.mark.parametrize("drawing", DRAWINGS)
@pytest.mark.parametrize("kind", KINDS)
def test_the_drawing_does_not_matter(kind, drawing):
    assert contents(read(kind, DRAWINGS[drawing])[0]) == contents(plainly_drawn(kind)[0])


@pytest.mark.parametrize("pagination", PAGINATIONS)
@pytest.mark.parametrize("kind", KINDS)
def test_the_page_breaks_do_not_matter(kind, pagination):
    assert contents(read(kind, **PAGINATIONS[pagination])[0]) == contents(plainly_drawn(kind)[0])
