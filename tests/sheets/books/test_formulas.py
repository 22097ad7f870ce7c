import pytest
from hypothesis import given
from hypothesis import strategies as st

from crossfoot.sheets.books.book import Shift
from crossfoot.sheets.books.formulas import filled, renamed, shifted, spelled_out


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("=B4+B5+$B$5", "=B4+B7+$B$7"),
        ("=SUM(B2:C9,B:B,5:6)", "=SUM(B2:C11,B:B,5:6)"),
        ("=SUM(B9:B2)", "=SUM(B11:B2)"),
        ("=E9+SUM(A9:E9)", "=E9+SUM(A9:E9)"),
        ("='P&L O''Brien'!B9+Other!B9", "='P&L O''Brien'!B11+Other!B9"),
        ('=IF(B9="B9",LOG10(B9),"say ""B9""")', '=IF(B11="B9",LOG10(B11),"say ""B9""")'),
        ("=T[[#This Row],[B9]]+T[B9]+YTD2026+1E9", "=T[[#This Row],[B9]]+T[B9]+YTD2026+1E9"),
        ("=[Old.xlsx]Sheet1!B9", "=[Old.xlsx]Sheet1!B9"),
    ],
)
def test_references_follow_inserted_cells(before, after):
    assert shifted(before, "P&L O'Brien", "p&l o'brien", Shift([(5, 2)], range(1, 4))) == after


def test_a_deletion_shortens_ranges_and_breaks_references_to_its_cells():
    deletion = Shift([(5, 2), (9, 1)], delete=True)

    assert shifted("=SUM(S!A4:A9)+S!A6+S!A10", None, "S", deletion) == "=SUM(S!A4:A6)+S!#REF!+S!A7"


def test_filling_down_leaves_pinned_rows():
    assert filled("=SUM(D$6:D7)/$D9+Rates!B2", 3) == "=SUM(D$6:D10)/$D12+Rates!B5"


def test_renamed_columns_are_renamed_only_in_their_table():
    names = {"2026": "2027", "2025": "2026", "No #": "Ref"}

    assert (
        renamed('=T[2026]-T[[#All],[2025]]+U[2026]&T[[No \'#]]&"T[2026]"', "T", names, inside=False)
        == '=T[2027]-T[[#All],[2026]]+U[2026]&T[[Ref]]&"T[2026]"'
    )


def test_this_row_is_spelled_out_for_a_file():
    assert spelled_out("=[@Net]*U[@[VAT %]]", "T") == "=T[[#This Row],[Net]]*U[[#This Row],[VAT %]]"


@given(st.dictionaries(st.integers(1, 30), st.integers(1, 3), min_size=1))
def test_a_shift_does_what_a_list_does_and_its_inverse_undoes_it(runs):
    rows = list(range(41))
    for start, count in sorted(runs.items(), reverse=True):
        rows[start:start] = [None] * count
    shift = Shift(list(runs.items()))

    for now, was in enumerate(rows[1:], 1):
        assert shift.inverse().moved(now, now) == (was and (was, was))
        assert was is None or shift.moved(was, was) == (now, now)
