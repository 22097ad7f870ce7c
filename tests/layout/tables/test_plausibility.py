import pytest

import crossfoot
from tests.pdfs import Pdf

COSTS = [["Item", "Amount"], ["Rent", "1,200.00"], ["Fuel", "80.50"], ["Post", "9.00"]]
RATES = [["Discount rate", "5.61%"], ["Wage growth", "3.20%"], ["Return on assets", "5.25%"]]


@pytest.mark.parametrize(
    ("above", "count"),
    [("The rates that we have assumed are as follows:", 2), ("Contact:", 1)],
)
def test_a_short_list_is_a_table_if_a_sentence_introduces_it(above, count):
    pdf = Pdf()
    pdf.table(COSTS, ruled=True)
    pdf.text(50, 390, above)
    pdf.table(RATES, top=400, edges=[50, 400, 500], header=False)
    assert len(crossfoot.extract(pdf.content())) == count


def test_an_accounts_summary_is_no_table_of_its_own():
    summary = [
        ["Opening balance", "100.00"],
        ["Paid in", "1,300.00"],
        ["Paid out", "1,289.50"],
        ["Closing balance", "110.50"],
    ]
    pdf = Pdf()
    pdf.table(summary, top=60, edges=[300, 420, 500], header=False)
    pdf.table(COSTS, top=300, ruled=True)
    assert [table.columns[0].name for table in crossfoot.extract(pdf.content())] == ["Item"]
