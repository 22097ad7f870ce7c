import pytest

from crossfoot import extract
from tests.layout.sketch import table, tables
from tests.pdfs import Pdf

PAGE = """
    Payments                                  {mark}
    Date         Payee                   Amount #b
    0{n}/03/2026   Rent                    90{n}.00
    1{n}/03/2026   Water                    4{n}.00
"""
TERMS = """
    Please check this statement with care and tell us of any errors within thirty days of its date.
"""


def page(n, mark=""):
    return PAGE.format(n=n, mark=mark)


@pytest.mark.parametrize("between", [["\n"], [TERMS], ["\n"] * 5])
def test_a_table_runs_on_past_blank_pages_and_terms(between):
    assert len(table("    =".join([page(1), *between, page(2)])).rows) == 4


@pytest.mark.parametrize(
    ("order", "repeats"),
    [
        ([page(1), page(2), page(2)], ["Page 3 repeats page 2"]),
        ([page(1), page(2)] * 2, ["Page 3 repeats page 1", "Page 4 repeats page 2"]),
        (
            [page(1, "Original"), page(1, "Duplicate"), page(2, "Original")],
            ["Page 2 repeats page 1"],
        ),
    ],
)
def test_a_repeated_page_is_left_out_and_listed(order, repeats):
    found = table("    =".join(order))
    assert len(found.rows) == 4
    assert [line.text for line in found.dropped if line.reason == "repeated page"] == repeats


def test_pages_of_one_record_again_and_again_are_all_read():
    fees = "\n    Date         Payee      Amount #b\n" + "    01/03/2026   Fee          1.00\n" * 8
    assert len(table("    =".join([fees] * 3)).rows) == 24


STATEMENT = """
    Example Holdings, Inc. #bt
    {name}
    For the year ended 31 March 2026 #b

                       2026        2025 #b
    {line}             9,200       8,000
    Other             7,700       6,800
"""


def test_each_statement_is_a_table_under_its_own_name_and_not_the_companys():
    names = {"Consolidated Statements of Income": "Sales", "Statements of Cash Flows": "Loans"}
    sketch = "    =".join(STATEMENT.format(name=name, line=line) for name, line in names.items())
    assert [each.title for each in tables(sketch)] == list(names)


def test_the_main_table_is_the_transactions_though_the_daily_balances_are_longer():
    pdf = Pdf()
    pdf.text(50, 80, "Transactions", bold=True)
    records = [[f"0{n}/03/2026", f"Payee {name}", f"{n}0.00"] for n, name in enumerate("ABC", 1)]
    pdf.table([["Date", "Description", "Amount"], *records], top=100, edges=[50, 150, 350, 450])
    pdf.text(50, 280, "Daily balances", bold=True)
    days = [[f"{n}/03/2026", f"1,0{n}.00"] for n in range(10, 30)]
    pdf.table([["Date", "Balance"], *days], top=300, edges=[50, 150, 250])
    assert [(each.title, each.main) for each in extract(pdf.content())] == [
        ("Transactions", True),
        ("Daily balances", False),
    ]
