from decimal import Decimal

import pytest

from crossfoot.model import Box, LeftOver, Term
from tests.checks.samples import BALANCES, TOTALS
from tests.checks.tables import check, checked, grid

SAMPLES = TOTALS | BALANCES


def added(table, terms):
    return sum(
        term.sign * value
        for term in terms
        for row in table.rows[term.rows[0] : term.rows[1] + 1]
        if isinstance(value := row.cells[term.column].value, Decimal)
    )


@pytest.mark.parametrize("name", SAMPLES)
def test_the_terms_of_a_check_add_up_to_its_cell(name):
    table = checked(SAMPLES[name])
    for found in table.checks:
        if found.terms and found.place.row is not None:
            printed = table.rows[found.place.row].cells[found.place.column].value
            assert added(table, found.terms) == printed, found.detail


def test_a_difference_has_signed_terms():
    table = checked(TOTALS["differences"])
    assert table.checks[0].terms == (Term((0, 0), 1, 1), Term((1, 1), 1, -1))


def test_terms_close_up_over_dropped_rows():
    table = checked(TOTALS["sums carried forward"])
    [total] = [c for c in table.checks if c.place.row == 4 and c.place.column == 2]
    assert total.terms == (Term((0, 3), 2),)


def test_a_closing_balance_adds_the_opening_one_and_the_movements():
    table = checked(BALANCES["a running balance"])
    assert table.checks[0].terms == (Term((0, 0), 4), Term((1, 4), 2, -1), Term((1, 4), 3))


@pytest.mark.parametrize(
    ("label", "kind", "kinds", "status"),
    [
        ("Total", "data", ["data"] * 3, "unchecked"),
        ("Cedar", "total", ["data", "data", "total"], "tied"),
    ],
)
def test_a_row_keeps_the_kind_that_the_user_gave_it(label, kind, kinds, status):
    found = grid(f"Name|Amount\nAlder|10.00\nBirch|20.00\n{label}|30.00")
    found.table.rows[-1].kind, found.table.rows[-1].overruled = kind, True
    table = check(found)
    assert ([row.kind for row in table.rows], table.status) == (kinds, status)


def test_figures_left_over_bar_a_tie():
    found = grid(TOTALS["nested subtotals"])
    found.table.left_over = [LeftOver(1, "12.50", Box(0, 0, 1, 1))]
    table = check(found)
    assert table.status == "unchecked"
    assert '"12.50" may belong to the table' in table.verdict
