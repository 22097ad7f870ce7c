import pytest

from crossfoot.layout.context.facts import read_facts
from tests.checks.tables import grid

TABLE = "Item|Amount\nRent|5.00"


@pytest.mark.parametrize(
    ("line", "units"),
    [
        ("(in thousands)", "in thousands"),
        ("Income (Dollars in millions, except per share)", "Dollars in millions, except per share"),
        ("[$ millions]", "$ millions"),
        ("£'000", "£'000"),
        ("in TEUR", "in TEUR"),
        ("en milliers d'euros", "en milliers d'euros"),
        ("TOTAL MINIMUM DUE", None),
        ("Sales rose to $4 million", None),
        ("Credit limit $250,000.00", None),
    ],
)
def test_units(line, units):
    found = grid(TABLE, [line])
    assert read_facts(found).rounded == (units is not None)
    assert found.table.units == units


def test_units_in_a_heading():
    found = grid("Item|2026 €m\nRent|5.0")
    read_facts(found)
    assert found.table.units == "€m"


@pytest.mark.parametrize(
    "lines",
    [
        ["Opening balance: 1 234,50 €"],
        ["12 Sample Street|Opening balance|1 234,50 €"],
        ["Account|Opening balance", "Current|1 234,50 €"],
    ],
)
def test_a_figures_label_is_before_it_or_above_it(lines):
    stated = read_facts(grid(TABLE, lines)).figures[-1]
    assert (stated.label, stated.value(",")) == ("Opening balance", 1234.5)


@pytest.mark.parametrize(
    ("line", "counts"),
    [
        ("1,204 transactions", [1204]),
        ("Number of checks|412", [412]),
        ("Anzahl Buchungen: 7", [7]),
        ("Total payments|412.00", []),
        ("Days in cycle|31", []),
    ],
)
def test_counts(line, counts):
    assert [count.count for count in read_facts(grid(TABLE, [line])).counts] == counts
