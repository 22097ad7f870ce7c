import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crossfoot.sheets.content.excel_names import sheet_name, table_name


@given(st.text())
def test_any_text_gives_a_sheet_name_that_excel_accepts(text):
    first = sheet_name(text, [])

    for name in (first, sheet_name(text, [first.swapcase(), first])):
        assert re.fullmatch(r"(?!')[^\\/?*:\[\]\x00-\x1f]{1,31}(?<!')", name)
    assert name != first


@pytest.mark.parametrize(
    ("wanted", "name"),
    [
        ("P&L März", "P_L_Marz"),
        ("2026 budget", "Table_2026_budget"),
        ("FY26", "Table_FY26"),
        ("R", "Table_R"),
        ("Rent", "Rent"),
        ("売上", "Import"),
        ("taken", "taken_2"),
    ],
)
def test_table_names_are_never_cells_or_taken(wanted, name):
    assert table_name(wanted, ["Taken"]) == name


def test_excel_keeps_the_name_history_for_itself():
    assert sheet_name("History", []) == "History (2)"


def test_long_titles_lose_their_filler_and_stay_apart():
    title = "Condensed Consolidated Statements of Cash Flows (Unaudited)"
    assert sheet_name(title, []) == "Statements of Cash Flows"
    first = sheet_name("Comparison of budget and actual spending, Water fund", [])
    second = sheet_name("Comparison of budget and actual spending, Parks fund", [first])
    assert second == "Comparison…Parks fund"
