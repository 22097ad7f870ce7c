import copy
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crossfoot.choices import NoMatchError
from crossfoot.model import Area, Box, Cell, Check, Column, Place, Row, Table
from crossfoot.recipe import ColumnChoice, Recipe
from crossfoot.selection import select, select_by_index


def cell(text, **spans):
    if text[-1:].isdigit():
        return Cell(text, type="number", value=Decimal(text), **spans)
    return Cell(text, type="text", value=text, **spans) if text else Cell()


def row(*texts, kind="data"):
    return Row([text if isinstance(text, Cell) else cell(text) for text in texts], 1, kind)


def costs():
    return Table(
        columns=[Column("Item"), Column("Cost Net", "number"), Column("Cost Tax", "number")],
        header=[
            [Cell("Item", rowspan=2), Cell("Cost", colspan=2), Cell()],
            [Cell(), Cell("Net"), Cell("Tax")],
        ],
        rows=[
            row("Premises", "", "", kind="section"),
            row("Rent", "900", "0"),
            row("Heat\nand light", "100", "n/a"),
            row("Total", "1000", "none", kind="total"),
        ],
        areas=[Area(1, Box(0, 0, 9, 9))],
        checks=[Check("Total of Net", True, "", "total", Place(3, 1), 1, sums_all_data=True)],
        status="tied",
    )


def texts(rows):
    return [[cell.text for cell in getattr(row, "cells", row)] for row in rows]


def test_no_choice_gives_the_same_rows():
    table = costs()
    assert select(table, Recipe()).rows is table.rows


def test_the_header_is_row_one_however_many_lines_it_has():
    table = select(costs(), Recipe(rows="1:3"))
    assert len(table.header) == 2
    assert [row[0] for row in texts(table.rows)] == ["Premises", "Rent"]


def test_without_a_header_the_first_row_is_row_one():
    table = costs()
    table.header = []
    assert texts(select(table, Recipe(rows="1")).rows) == [["Premises", "", ""]]


def test_leaving_out_the_header_and_the_total_keeps_the_names_and_the_tie():
    table = select(costs(), Recipe(rows="2:-2"))
    assert table.header == []
    assert [column.name for column in table.columns] == ["Item", "Cost Net", "Cost Tax"]
    assert table.status == "tied"
    assert table.checks[0].place == Place(None, 1)
    assert [(gone.text, gone.reason) for gone in table.dropped] == [
        ("Total 1000 none", "row not chosen")
    ]


def test_leaving_out_a_data_row_unties_the_table():
    table = select(costs(), Recipe(rows="-2:-1"))
    assert table.status == "unchecked"
    assert table.checks[0].place == Place(1, 1)
    assert not table.checks[0].sums_all_data


def test_no_choice_hides_a_difference():
    table = costs()
    table.checks[0].passed, table.status = False, "differs"
    assert select(table, Recipe(rows="3", columns="Item")).status == "differs"


def test_columns_take_their_spanning_heading_and_their_checks_along():
    assert texts(select(costs(), Recipe(columns="-1")).header) == [["Cost"], ["Tax"]]
    table = select(costs(), Recipe(columns="2:3"))
    assert table.header[0][0].colspan == 2
    assert table.checks[0].place == Place(3, 0)
    assert [(gone.text, gone.reason) for gone in table.dropped] == [("Item", "column not chosen")]


def test_a_section_keeps_its_label_when_the_first_column_goes():
    assert texts(select(costs(), Recipe(columns="2:3")).rows)[0] == ["Premises", ""]


def test_a_cell_that_spans_rows_moves_to_the_first_that_is_kept():
    table = costs()
    table.rows[1:3] = [row(cell("Rent", rowspan=2), "900", "0"), row("", "100", "0")]
    assert select(table, Recipe(rows="4")).rows[0].cells[0] == cell("Rent")


def test_only_data_rows_with_text_among_their_figures_are_unparseable():
    table = select(costs(), Recipe(skip_unparseable=True))
    assert [row[0] for row in texts(table.rows)] == ["Premises", "Rent", "Total"]
    assert [gone.text for gone in table.dropped] == ["Heat and light 100 n/a"]
    assert table.status == "unchecked"


def test_a_column_that_is_left_out_makes_no_row_unparseable():
    assert len(select(costs(), Recipe(skip_unparseable=True, columns="1:2")).rows) == 4


def test_lines_are_text_with_single_spaces():
    table = select(costs(), Recipe(output="lines", columns="1:2"))
    assert table.columns == [Column("Item Cost Net")]
    assert [row.cells[0].value for row in table.rows] == [
        "Premises",
        "Rent 900",
        "Heat and light 100",
        "Total 1000",
    ]


def test_a_column_is_chosen_by_its_printed_name_then_renamed_and_negated():
    choices = (ColumnChoice("cost tax", "VAT", negate=True), ColumnChoice("2", negate=True))
    table = select(costs(), Recipe(columns="Cost Net:Cost Tax", column_choices=choices))
    assert [column.name for column in table.columns] == ["Cost Net", "VAT"]
    assert [(cell.text, str(cell.value)) for cell in table.rows[1].cells] == [
        ("900", "-900"),
        ("0", "0"),
    ]


def test_opening_and_closing_follow_a_negated_balance():
    table = costs()
    table.opening, table.closing = Decimal(5), Decimal(-7)
    table.checks.append(Check("Running balance", True, "", "balance", Place(None, 2)))
    for column, balances in (("2", (5, -7)), ("3", (-5, 7))):
        negated = select(table, Recipe(column_choices=(ColumnChoice(column, negate=True),)))
        assert (negated.opening, negated.closing) == balances


def test_tables_without_the_column_are_passed_over_until_none_is_left():
    summary = Table([Column("Name")], [], [row("Rent")], [])
    assert list(select_by_index([summary, costs()], Recipe(columns="Item"))) == [1]
    with pytest.raises(NoMatchError, match='the columns are "Item"'):
        select_by_index([costs(), summary], Recipe(columns="Payee"))


@given(st.sets(st.integers(1, 5), min_size=1), st.sets(st.integers(1, 3), min_size=1), st.data())
def test_any_selection_is_a_whole_table_and_leaves_the_original_alone(rows, columns, data):
    table = costs()
    before = copy.deepcopy(table)
    recipe = Recipe(
        rows=",".join(map(str, rows)),
        columns=",".join(map(str, columns)),
        skip_unparseable=data.draw(st.booleans()),
        output=data.draw(st.sampled_from(["tables", "lines"])),
        column_choices=(ColumnChoice("2", "Net", negate=True),),
    )
    chosen = select(table, recipe)
    assert table == before
    width = len(chosen.columns)
    for cells in [*chosen.header, *(row.cells for row in chosen.rows)]:
        assert len(cells) == width
        assert all(index + cell.colspan <= width for index, cell in enumerate(cells))
    left_out = [gone for gone in chosen.dropped if gone.reason != "column not chosen"]
    assert len(chosen.rows) + len(left_out) == len(table.rows)
    assert (chosen.status == "tied") == (sum(row.kind == "data" for row in chosen.rows) == 2)
