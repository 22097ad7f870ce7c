"""However a report is cut into boxes, a plain import gives the one table that a reader sees."""

import pytest

from crossfoot import extract
from tests.generator.boxed import account_in_lists, nested_groups, wide_sheet


def main_of(pdf):
    (table,) = [table for table in extract(pdf) if table.main]
    return table


def records(table):
    return [[cell.value for cell in row.cells] for row in table.rows if row.kind == "data"]


def sections(table):
    rows = (row for row in table.rows if row.kind == "section")
    return [(row.level, "".join(cell.text for cell in row.cells)) for row in rows]


def column(table, name):
    (index,) = [i for i, each in enumerate(table.columns) if each.name == name]
    return [values[index] for values in records(table)]


@pytest.mark.parametrize("seed", range(16))
def test_an_accounts_lists_are_one_table_with_signs(seed):
    pdf, answer = account_in_lists(seed)
    table = main_of(pdf)
    (dates,) = [i for i, each in enumerate(table.columns) if each.type == "date"]
    amounts = max(
        i
        for i, each in enumerate(table.columns)
        if each.type == "number" and all(r[i] for r in records(table))
    )
    assert sorted((row[dates], row[amounts]) for row in records(table)) == answer.records
    assert [text for _, text in sections(table)] == [text for _, text in answer.sections]


@pytest.mark.parametrize("seed", range(12))
def test_groups_that_repeat_the_header_are_nested_sections(seed):
    pdf, answer = nested_groups(seed)
    table = main_of(pdf)
    assert column(table, "Amount") == [amount for (amount,) in answer.records]
    assert sections(table) == answer.sections


@pytest.mark.parametrize("seed", range(12))
def test_columns_that_go_on_overleaf_make_one_wide_table(seed):
    pdf, answer = wide_sheet(seed)
    assert records(main_of(pdf)) == [list(record) for record in answer.records]
