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
