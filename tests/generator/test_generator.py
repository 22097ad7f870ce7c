"""A generated report is only a fair test if it is legible and its answer is what it prints."""

from itertools import combinations

import pytest

from tests.generator import MIX, invent, publish, sample
from tests.generator.figures import Figures
from tests.generator.marks import Text
from tests.generator.typesetting import typeset

SEEDS = range(2 * len(MIX))


@pytest.mark.parametrize(
    ("figures", "number", "text", "answer"),
    [
        (Figures(lakhs=True), 12345678, "1,23,45,678.00", "n:12345678"),
        (Figures(".", ",", negative="{}-"), -1234.5, "1.234,50-", "n:-1234.5"),
        (Figures(before="$"), -12, "-$12.00", "n:-12"),
        (Figures(places=1, negative="({})", after="%"), -3.1, "(3.1)%", "n:-0.031"),
        (Figures(nil="-"), 0, "-", "n:0"),
    ],
)
def test_a_figure_is_printed_with_its_value(figures, number, text, answer):
    cell = figures(number)
    assert (cell.text, cell.answers[0]) == (text, answer)


def test_a_seed_gives_the_same_file_each_time():
    assert publish(*sample(7)) == publish(*sample(7))


def test_next_month_has_the_same_columns_and_other_records():
    _, first = publish(invent("bank_statement", 3))
    _, second = publish(invent("bank_statement", 3, month=1))
    assert first["columns"] == second["columns"]
    assert first["rows"] != second["rows"]


@pytest.mark.parametrize("seed", SEEDS)
def test_no_text_touches_another_or_leaves_the_page(seed):
    report, style, _ = sample(seed)
    pages, _, style = typeset(report, style)
    for page in pages:
        texts = [m for m in page.marks if isinstance(m, Text) and not m.angle and m.size < 20]
        ends = {id(t): t.x + style.width(t.text, t.bold) * t.size / style.size for t in texts}
        for text in texts:
            assert 0 < text.x < ends[id(text)] < page.width
            assert 0 < text.y < page.height
        for one, other in combinations(texts, 2):
            if abs(one.y - other.y) < 0.8 * min(one.size, other.size):
                assert ends[id(one)] < other.x or ends[id(other)] < one.x, (one, other)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_pages_print_every_cell_of_the_answer_in_order(seed):
    report, style, _ = sample(seed)
    pages, rows, _ = typeset(report, style)
    texts = [m for page in pages for m in page.marks if isinstance(m, Text) and m.cell]
    for column in range(len(report.columns)):
        printed = "".join("".join(t.text.split()) for t in texts if t.cell[1] == column)
        letters = iter(printed)
        wanted = "".join(report.cells(row)[column].text for row in rows if row.kind == "data")
        assert all(letter in letters for letter in "".join(wanted.split()))
