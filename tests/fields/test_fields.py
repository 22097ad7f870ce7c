import datetime as dt
from decimal import Decimal

import pytest

from crossfoot import CrossfootError, Recipe, extract
from tests.pdfs import Pdf

HEADINGS = ["Date", "Details", "Amount"]
ROWS = [
    ["13/03/2026", "Ashgrove Homes", "1,200.00"],
    ["14/03/2026", "Transfer to fund", "35.50"],
    ["17/03/2026", "Dunmere Fuel", "410.25"],
]
TOTAL = ["", "Total", "1,645.75"]
EDGES = [50, 130, 300, 380]


def report(*texts):
    pdf = Pdf()
    for x, y, text in texts:
        pdf.text(x, y, text)
    pdf.table([HEADINGS, *ROWS, TOTAL], top=200, edges=EDGES)
    return pdf.content()


def meanings(table):
    return {field.meaning: field.value for field in table.fields if field.meaning}


def values(table, column=-1):
    return [row.cells[column].value for row in table.rows if row.kind == "data"]


@pytest.mark.parametrize(
    "texts",
    [
        [(50, 80, "Account number 0012 3456")],
        [(50, 80, "Account No.: 0012 3456"), (300, 80, "Branch: Leeds")],
        [(50, 80, "ACCOUNT #"), (200, 80, "0012 3456")],
        [(50, 80, "Account Number"), (200, 80, "Branch"), (50, 93, "0012 3456"), (200, 93, "York")],
        [(50, 80, "Kontonummer"), (200, 80, ": 0012 3456")],
    ],
)
def test_an_account_is_found_after_or_under_its_label(texts):
    (table,) = extract(report((50, 50, "Account summary"), *texts))
    assert meanings(table) == {"account": "0012 3456"}


def test_fields_are_typed_as_the_table_is():
    (table,) = extract(
        report(
            (50, 60, "Invoice no 4633"),
            (50, 75, "Invoice date: 04/03/2026"),
            (50, 90, "Due date: 03/04/2026"),
            (50, 105, "Credit limit: 2,500.00"),
        )
    )
    assert meanings(table) == {"number": "4633", "date": dt.date(2026, 3, 4)}
    others = {field.name: field.value for field in table.fields if not field.meaning}
    assert others == {"Due date": dt.date(2026, 4, 3), "Credit limit": Decimal("2500.00")}


@pytest.mark.parametrize("typed", ["Pay date", "PAY  DATE:", "paydate"])
@pytest.mark.parametrize("place", [(50, 60), (380, 150), (50, 500)])
def test_a_field_becomes_a_typed_column_wherever_it_is(typed, place):
    content = report((*place, "Pay date: 02/04/2026"))
    (table,) = extract(content, Recipe(fields=(typed,), columns="Details:Amount"))
    assert [column.type for column in table.columns] == ["text", "number", "date"]
    assert values(table) == [dt.date(2026, 4, 2)] * 3
    assert table.status == "tied"


def test_a_field_changes_from_group_to_group():
    pdf = Pdf()
    pdf.text(50, 50, "Fund report", size=14, bold=True)
    rows = [HEADINGS, ["Fund: Parks"], *ROWS, ["Fund: Water"], *ROWS[:2]]
    pdf.table(rows, edges=EDGES)
    (table,) = extract(pdf.content(), Recipe(fields=("fund",)))
    assert values(table) == ["Parks"] * 3 + ["Water"] * 2


@pytest.mark.parametrize("baseline", [70, 780])
def test_a_field_changes_from_page_to_page(baseline):
    pdf = Pdf()
    for number, batch in enumerate(["B-17", "B-18"]):
        if number:
            pdf.new_page()
        pdf.text(50, baseline, f"Batch {batch}")
        pdf.table(
            [HEADINGS, *([day, f"{who} {number}", sum] for day, who, sum in ROWS)], edges=EDGES
        )
    tables = extract(pdf.content(), Recipe(fields=("Batch",)))
    assert [one for table in tables for one in values(table)] == ["B-17"] * 3 + ["B-18"] * 3


def test_a_label_that_is_not_there_is_named_with_those_that_are():
    with pytest.raises(CrossfootError, match=r'labelled "Ward".*"Branch"'):
        extract(report((50, 80, "Branch: Leeds")), Recipe(fields=("Ward",)))
