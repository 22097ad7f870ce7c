import datetime as dt
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crossfoot import Recipe, extract
from crossfoot.overruling.joins import columns_key, table_key
from crossfoot.recipe import (
    Acceptance,
    Correction,
    Region,
    Review,
    Treatment,
    encode_recipe,
    sealed,
)
from tests.pdfs import Pdf

HEADINGS = ["Date", "Payee", "Amount"]
ROWS = [
    ["13/03/2026", "Ashgrove Homes", "1,200.00"],
    ["14/03/2026", "Current Rent", "35.50"],
    ["17/03/2026", "Dunmere Fuel", "410.25"],
]
EDGES = [50, 130, 300, 380]


def report(rows=ROWS, total="1,645.75", stray=()):
    pdf = Pdf()
    pdf.table([HEADINGS, *rows, ["", "Total", total]], edges=EDGES)
    if stray:
        pdf.table([stray], top=700, edges=EDGES, header=False)
    return pdf.content()


def treated(content, text, kind):
    (table,) = extract(content, Recipe(treatments=(Treatment(text, kind),)))
    return table


def payees(table, kind="data"):
    return [row.cells[1].text for row in table.rows if row.kind == kind]


def test_a_line_is_left_out_and_listed():
    table = treated(report([*ROWS, ["18/03/2026", "Memo only", "9.99"]]), "MEMO  only", "drop")
    assert payees(table) == [row[1] for row in ROWS]
    assert table.status == "tied"
    assert any("Memo only" in line.text for line in table.dropped)


def test_only_whole_words_count():
    assert payees(treated(report(), "rent", "drop")) == ["Ashgrove Homes", "Dunmere Fuel"]
    assert len(payees(treated(report(), "ent", "drop"))) == 3


def test_a_total_becomes_data():
    table = treated(report(), "Total", "data")
    assert payees(table)[-1] == "Total"
    assert table.status == "unchecked"


def test_a_line_outside_the_table_becomes_a_row():
    content = report(stray=["19/03/2026", "Late entry", "12.00"])
    last = treated(content, "late entry", "data").rows[-1]
    assert [cell.value for cell in last.cells] == [dt.date(2026, 3, 19), "Late entry", 12]


@pytest.mark.parametrize("kind", ["section", "drop"])
def test_a_wrapped_line_leaves_its_record(kind):
    table = treated(report([ROWS[0], ["", "northern branch"], *ROWS[1:]]), "northern branch", kind)
    assert payees(table) == [row[1] for row in ROWS]
    assert payees(table, "section") == ["northern branch"] * (kind == "section")


@given(st.lists(st.text("abc12é", min_size=1), min_size=1, max_size=4), st.text("abc12é ,"))
def test_a_sealed_treatment_knows_the_same_lines(words, line):
    plain = Treatment(" ".join(words), "drop")
    (closed,) = sealed(Recipe(treatments=(plain,))).treatments
    assert closed.occurs_in(line) == plain.occurs_in(line)
    assert closed.occurs_in(f"x {plain.text.upper()}, y")


def test_a_sealed_recipe_holds_no_word_of_a_line_left_out():
    assert "Rent" not in encode_recipe(sealed(Recipe(treatments=(Treatment("Rent", "drop"),))))


@pytest.mark.parametrize("typed", ["35.50", "35,50"])
def test_a_correction_is_checked_and_said(typed):
    content = report([ROWS[0], ["14/03/2026", "Current Rent", "85.50"], ROWS[2]])
    (wrong,) = extract(content)
    recipe = Recipe(corrections=(Correction(Region(1, wrong.rows[1].cells[2].box), typed),))
    (table,) = extract(content, recipe)
    cell = table.rows[1].cells[2]
    assert (cell.value, cell.corrected_from) == (Decimal("35.50"), "85.50")
    assert (wrong.status, table.status) == ("differs", "tied")
    assert table.verdict.endswith("after 1 correction.")
    assert recipe.for_next_report() == Recipe()


def test_an_accepted_difference_never_ties():
    content = report(total="1,654.75")
    (check,) = (check for check in extract(content)[0].checks if check.differs)
    recipe = Recipe(
        acceptances=(Acceptance(check.key, "Misprint, agreed with the bank"),),
        review=Review("Controller", dt.date(2026, 4, 2)),
    )
    (table,) = extract(content, recipe)
    assert table.status == "differs"
    assert table.verdict == "3 rows. 1 difference accepted: Misprint, agreed with the bank."
    assert table.review == "Reviewed by Controller on 02 Apr 2026."


def lists(month, first_top):
    pdf = Pdf()
    for number, (title, rows) in enumerate(
        [
            (f"Sales {month}", [HEADINGS, *ROWS]),
            (
                "Rates",
                [["Currency", "Buy", "Sell"], ["EUR", "1.10", "1.20"], ["USD", "1.3", "1.4"]],
            ),
            (f"Refunds {month}", [HEADINGS, *ROWS[:2]]),
        ]
    ):
        top = first_top + 200 * number
        pdf.text(50, top - 15, title, size=14, bold=True)
        pdf.table(rows, top=top, edges=EDGES, ruled=True)
    return pdf.content()


@pytest.mark.parametrize("key", [columns_key, table_key])
def test_joined_tables_are_found_by_their_wording_next_month(key):
    sales, _, refunds = extract(lists("March 2026", 100), Recipe(join_lists=False))
    recipe = Recipe(join_lists=False, joined=((key(sales), key(refunds)),))
    joined, rates = extract(lists("April 2026", 190), recipe)
    assert [row.kind for row in joined.rows] == [
        "section",
        *["data"] * 3,
        "section",
        "data",
        "data",
    ]
    assert rates.title == "Rates"
