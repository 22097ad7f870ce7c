from decimal import Decimal

import pytest

from crossfoot.layout import find_grids
from crossfoot.layout.context.facts import document_facts
from crossfoot.recipe import Recipe
from crossfoot.reports.list_signs import sign_lists
from crossfoot.values import type_grids
from tests.layout.sketch import names, pages, rows, tables

STATEMENT = """
    Statement for March 1, 2026 to March 31, 2026 #bt
    Beginning balance            {opening}
    Ending balance               {closing}


    {first} #b
    Date        Description                    Amount #b
    03/02/2026  Payroll                        500.00
    03/16/2026  Refund                          20.00


    {second} #b
    Date        Amount    Transaction description #b
    03/05/2026   90.00    Grocer
    03/19/2026   30.00    Fuel
"""


def statement(first="Deposits", second="Withdrawals", opening="1,000.00", closing="1,400.00"):
    return STATEMENT.format(first=first, second=second, opening=opening, closing=closing)


def signed(sketch):
    """The amounts of the longest table, and the note on their signs."""
    read = pages(sketch)
    grids = find_grids(read, Recipe())
    type_grids(grids, Recipe())
    pairs = zip(grids, document_facts(grids, read), strict=True)
    grid, facts = max(pairs, key=lambda pair: len(pair[0].table.rows))
    note = sign_lists(grid, facts)
    cells = (cell for row in grid.table.rows for cell in row.cells)
    return [cell.value for cell in cells if isinstance(cell.value, Decimal)], note


def test_lists_with_their_columns_in_another_order_are_one_table():
    found = tables(statement())[-1]
    assert names(found) == ["Date", "Description", "Amount"]
    assert rows(found)[3:5] == ["[Withdrawals]", "03/05/2026 | Grocer | 90.00"]


def test_lists_stay_apart_on_request():
    assert [len(found.rows) for found in tables(statement(), join_lists=False)[-2:]] == [2, 2]


def test_the_signs_carry_the_opening_balance_to_the_closing_one():
    amounts, note = signed(statement())
    assert amounts == [500, 20, -90, -30]
    assert note.passed


def test_on_a_card_it_is_the_payments_that_are_negative():
    amounts, _ = signed(statement("Payments and credits", "Purchases", closing="600.00"))
    assert amounts == [-500, -20, 90, 30]


@pytest.mark.parametrize(
    ("first", "second", "closing", "expected"),
    [
        ("Deposits", "Withdrawals", "1,399.00", [500, 20, -90, -30]),
        ("Payments", "Purchases", "601.00", [-500, -20, 90, 30]),
    ],
)
def test_where_the_balances_do_not_agree_the_names_decide_and_that_is_said(
    first, second, closing, expected
):
    amounts, note = signed(statement(first, second, closing=closing))
    assert amounts == expected
    assert not note.passed
    assert "do not confirm" in note.detail


@pytest.mark.parametrize("name", ["Pending withdrawals", "Outstanding checks"])
def test_a_list_that_does_not_move_the_balance_stays_apart(name):
    assert len(tables(statement(second=name))[-1].rows) == 2


def test_another_account_is_another_table():
    savings = statement(opening="7,000.00", closing="7,400.00").replace("Grocer", "Broker")
    found = [each for each in tables(f"{statement()}    ={savings}") if each.header]
    assert [(each.pages, len(each.rows)) for each in found if len(each.columns) == 3] == [
        ([1], 6),
        ([2], 6),
    ]


def test_cheques_that_are_listed_again_are_not_counted_twice():
    found = tables("""
        Beginning balance            1,000.00


        Account activity #b
        Date        Description                    Amount #b
        03/02/2026  Payroll                        500.00
        03/05/2026  Check 101                      -90.00
        03/19/2026  Check 102                      -30.00


        Checks #b
        Number    Date paid      Amount #b
        101       03/05/2026      90.00
        102       03/19/2026      30.00
    """)
    assert [len(each.rows) for each in found[-2:]] == [3, 2]


@pytest.mark.parametrize("numbers", [(101, 103, 102, 104), (101, 102, 103, 104)])
def test_a_folded_list_is_read_in_the_order_of_its_numbers(numbers):
    (found,) = tables(
        """
        Number   Paid        Amount    Number   Paid        Amount #b
        {}      03/05/2026   90.00    {}      03/07/2026   15.00
        {}      03/06/2026   30.00    {}      03/09/2026   25.00
        Total checks                                        160.00
        """.format(*numbers)
    )
    assert names(found) == ["Number", "Paid", "Amount"]
    assert [row.cells[0].text for row in found.rows] == ["101", "102", "103", "104", "Total checks"]
    assert found.rows[-1].cells[2].text == "160.00"


@pytest.mark.parametrize(
    ("first", "second"), [("Receipts", "Payments"), ("Outstanding deposits", "Outstanding checks")]
)
def test_lists_that_lead_to_no_stated_balance_are_left_as_printed(first, second):
    amounts, note = signed(f"""
        Balance at the bank is under review


        {first} #b
        Date        Description          Amount #b
        03/02/2026  Precept              500.00
        03/16/2026  Grant                 20.00


        {second} #b
        Date        Description          Amount #b
        03/05/2026  Clerk                 90.00
        03/19/2026  Hall                  30.00
    """)
    assert (amounts, note) == ([500, 20, 90, 30], None)
