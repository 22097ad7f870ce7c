import copy
import random
import re

import pytest

from crossfoot.model import Cell
from tests.checks.samples import BALANCES, TOTALS
from tests.checks.tables import check, checked, differences, grid

SAMPLES = TOTALS | BALANCES
SHUFFLES = 1500


@pytest.mark.parametrize("name", SAMPLES)
def test_ties_with_each_row_of_the_right_kind(name):
    table = checked(SAMPLES[name])
    assert table.status == "tied", table.verdict


def drop(rows, row, column, rng):
    del rows[row]


def double(rows, row, column, rng):
    rows.insert(row, copy.deepcopy(rows[row]))


def merge(rows, row, column, rng):
    for upper, lower in zip(rows[row - 1].cells, rows.pop(row).cells, strict=True):
        upper.text = f"{upper.text} {lower.text}".strip()


def change_a_digit(rows, row, column, rng):
    cell = rows[row].cells[column]
    digits = [match.start() for match in re.finditer(r"\d", cell.text)]
    # The last digit of a whole number may differ by rounding.
    at = rng.choice(digits if re.search(r"[.,]\d\d\b", cell.text) else digits[:-1])
    digit = rng.choice([digit for digit in "123456789" if digit != cell.text[at]])
    cell.text = cell.text[:at] + digit + cell.text[at + 1 :]


def flip_a_sign(rows, row, column, rng):
    cell = rows[row].cells[column]
    unsigned = cell.text.strip("-()")
    cell.text = f"-{unsigned}" if unsigned == cell.text else unsigned


def move_to_the_next_column(rows, row, column, rng):
    cells = rows[row].cells
    beside = cells[column + 1 if column + 1 < len(cells) else column - 1]
    beside.text = f"{beside.text} {cells[column].text}".strip()
    cells[column] = Cell()


def amounts(text):
    """The row and column of each amount in a record, with rows as layout numbers them."""
    found = grid(text)
    rows = list(found.table.rows)
    table = check(found)
    columns = {c.place.column for c in table.checks if c.kind == "total" and c.passed}
    if any(c.kind == "balance" for c in table.checks):
        columns |= {i for i, column in enumerate(table.columns) if column.type == "number"}
    return [
        (index, column)
        for index, row in enumerate(rows)
        for column in sorted(columns)
        if row.kind == "data"
        and (cell := row.cells[column]).style
        and cell.value
        and not cell.style.percent
    ]


@pytest.mark.parametrize(
    "damage", [drop, double, merge, change_a_digit, flip_a_sign, move_to_the_next_column]
)
@pytest.mark.parametrize("name", SAMPLES)
def test_no_damaged_table_stays_tied(name, damage):
    if damage is move_to_the_next_column and name == "details in one column and totals in the next":
        pytest.skip("the two columns are read as one")
    rng = random.Random(name)
    for row, column in amounts(SAMPLES[name]):
        found = grid(SAMPLES[name])
        rows = found.table.rows
        if damage is merge and (row == 0 or rows[row - 1].kind == "section"):
            continue
        damage(rows, row, column, rng)
        assert check(found).status != "tied", (row, column)


@pytest.mark.parametrize("name", SAMPLES)
def test_one_wrong_figure_gives_one_finding(name):
    rng = random.Random(name)
    for row, column in amounts(SAMPLES[name]):
        found = grid(SAMPLES[name])
        change_a_digit(found.table.rows, row, column, rng)
        table = check(found)
        # Far from every sum, a result such as "Net profit" is said to be unclear, and not wrong.
        is_unclear = any(c.name == "Total not recomputed" for c in table.checks)
        assert len(differences(table)) in ((0, 1) if is_unclear else (1,)), (row, column)


def test_shuffled_rows_are_checked_without_failing_and_none_vanishes():
    rng = random.Random(4)
    labels = [line.split("|")[0].strip() for text in SAMPLES.values() for line in text.split("\n")]
    for _ in range(SHUFFLES):
        found = grid(rng.choice(list(SAMPLES.values())), rng.choice([(), ["Closing balance|5.00"]]))
        table = found.table
        table.rows = [copy.deepcopy(rng.choice(table.rows)) for _ in range(rng.randint(0, 12))]
        table.rows.sort(key=lambda row: row.page)
        for row in table.rows:
            if rng.random() < 0.3:
                rng.choice(row.cells).text = rng.choice(["", "0", "-", "n/a", rng.choice(labels)])
        count = len(table.rows)
        check(found, merge=rng.random() < 0.8, page_count=2)
        assert len(table.rows) + len(table.dropped) == count
        assert all(c.place.row is None or 0 <= c.place.row < len(table.rows) for c in table.checks)
