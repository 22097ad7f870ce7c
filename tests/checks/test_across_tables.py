"""What the other tables and pages of a document show of a table."""

import pytest

from crossfoot.checks import check_tables
from crossfoot.layout.context.facts import document_facts
from crossfoot.model import Area, Box, Dropped, Page
from crossfoot.recipe import Recipe
from crossfoot.values import type_grids
from tests.checks.tables import check, grid, phrase

SUMMARY = """
    |Amount
    Opening balance|1,000.00
    Deposits|1,317.17
    Withdrawals|-197.17
    Closing balance|2,120.00
"""
DEPOSITS = "Date|From|Amount\n14/03/2026|Birch|1,310.25\n16/03/2026|Damson|6.92"
WITHDRAWALS = "Date|To|Amount\n13/03/2026|Alder|-120.10\n15/03/2026|Cedar|-77.07"
MOVEMENTS = DEPOSITS + WITHDRAWALS.removeprefix("Date|To|Amount")
ACCOUNT = """
    Date|Details|Amount|Balance
    |Balance brought forward||1,000.00
    13/03/2026|Alder Ltd|-120.10|879.90
    14/03/2026|Birch Ltd|310.25|1,190.15
"""


def document(*texts, dropped=(), bottom=800):
    """One table on each page."""
    grids = [grid(text) for text in texts]
    for number, found in enumerate(grids, 1):
        found.table.areas = [Area(number, Box(0, 100, 500, bottom))]
        for row in found.table.rows:
            row.page = number
    pages = [Page(number, 600, 840, dropped=list(dropped)) for number in range(1, len(grids) + 1)]
    type_grids(grids, Recipe())
    tables = [found.table for found in grids]
    facts = document_facts(grids, pages)
    check_tables(list(zip(tables, facts, strict=True)), page_count=len(pages))
    return tables


def test_a_summary_on_another_page_ties_a_list_or_shows_it_to_differ():
    assert document(SUMMARY, MOVEMENTS)[1].status == "tied"
    assert document(SUMMARY, MOVEMENTS.replace("77.07", "71.07"))[1].status == "differs"


def test_one_list_of_an_account_is_never_tied():
    lists = DEPOSITS + "\n|Total deposits|1,317.17", WITHDRAWALS + "\n|Total withdrawals|-197.17"
    _, *parts = document(SUMMARY, *lists)
    assert [part.status for part in parts] == ["unchecked"] * 2
    assert "only a part of the report" in parts[0].verdict
    assert document(lists[0])[0].status == "tied"


def test_purchases_that_equal_the_new_balance_do_not_hide_a_lost_payment():
    box = ["Previous balance|500.00", "Purchases|1,317.17", "New balance|1,317.17"]
    assert check(grid(DEPOSITS + "\n17/03/2026|Payment|-500.00", box)).status == "tied"
    assert check(grid(DEPOSITS, box)).status == "unchecked"


def test_columns_that_continue_on_the_next_page_bar_a_tie():
    left = "Account|Jan\nRent|1.10\nPower|2.20\nWater|3.37\nTotal|6.67"
    right = "Account|Feb\nRent|4.10\nPower|5.20\nWater|6.37\nTotal|15.67"
    assert [table.status for table in document(left, right)] == ["unchecked"] * 2
    years = left.replace("Jan", "Cost 2025"), right.replace("Feb", "Cost 2026")
    assert [table.status for table in document(*years)] == ["tied"] * 2


def test_columns_past_the_edge_of_the_page_bar_a_tie():
    lost = [Dropped(1, "", "hidden text", Box(610, top, 650, top + 9)) for top in (110, 120, 130)]
    [table] = document(DEPOSITS + "\n|Total|1,317.17", dropped=lost)
    assert "columns are missing" in table.verdict


def test_net_income_is_noted_to_agree_with_another_statement():
    income = "|2026\nSales|9,412\nCosts|4,170\nNet income|5,242"
    flows = "|2026\nNet income|5,242\nDepreciation|311\nTotal from operations|5,553"
    details = [c.detail for c in document(income, flows)[0].checks if c.kind == "across"]
    assert details == ['Page 1: 5,242 at "Net income" agrees with "Net income" on page 2.']


@pytest.mark.parametrize(("bottom", "status"), [(300, "tied"), (800, "unchecked")])
def test_a_balance_carried_forward_at_the_foot_of_a_full_page_is_no_end(bottom, status):
    [table] = document(ACCOUNT + "    |Balance carried forward||1,190.15", bottom=bottom)
    assert table.status == status


@pytest.mark.parametrize(
    ("footer", "missing"),
    [("1/2", "page 2"), ("1 of 3", "pages 2 to 3"), ("Page 2 of 2", "page 1"), ("1/1", None)],
)
def test_a_page_missing_from_either_end_is_named(footer, missing):
    found = grid(ACCOUNT)
    found.around = [phrase(footer, 0, 820)]
    table = check(found, page_count=1)
    assert table.status == ("unchecked" if missing else "tied")
    assert not missing or f"so {missing} " in table.verdict
