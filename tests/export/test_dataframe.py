import pandas as pd
import pytest

from crossfoot import Recipe, extract
from tests.pdfs import table_pdf

ROWS = [
    ["Date", "Reference", "Amount", "Amount"],
    ["13/03/2026", "00123", "1,200.00", "5.00"],
    ["", "00124", "(35.50)", ""],
    ["15/03/2026", "00125", "10.00", "2.00"],
    ["16/03/2026", "00126", "20.00", "1.00"],
]
DTYPES = ["datetime64[s]", "string", "float64", "float64", "int64"]


def test_the_data_rows_come_with_real_dtypes():
    (table,) = extract(table_pdf([*ROWS, ["Total", "", "1,194.50", "8.00"]]))
    frame = table.to_dataframe()
    assert list(frame) == ["Date", "Reference", "Amount", "Amount (2)", "Page"]
    assert list(map(str, frame.dtypes)) == DTYPES
    assert frame.iloc[1].tolist()[:3] == [pd.Timestamp("2026-03-13"), "00124", -35.5]
    assert frame["Amount"].sum() == 1194.5
    assert frame.attrs["status"] == "tied"


def test_text_among_figures_is_missing_and_said_so():
    (table,) = extract(table_pdf([*ROWS, ["17/03/2026", "00127", "void", "1.00"]]))
    with pytest.warns(UserWarning, match="\"Amount\" is missing 1 .* 'void'"):
        frame = table.to_dataframe()
    assert frame["Amount"].isna().tolist() == [False] * 4 + [True]


def test_a_table_without_rows_keeps_its_dtypes():
    frame = extract(table_pdf(ROWS), Recipe(rows="1"))[0].to_dataframe()
    assert (len(frame), list(map(str, frame.dtypes))) == (0, DTYPES)


def test_a_date_in_a_sections_heading_is_a_date():
    rows = [["Item", "Amount"]]
    for day in ("13/03/2026", "14/03/2026"):
        rows += [[f"Batch 7 of {day}"], ["Rent", "1.00"], ["Fuel", "2.50"], ["Total", "3.50"]]
    frame = extract(table_pdf(rows))[0].to_dataframe()
    assert list(frame["Batch date"].dt.day) == [13, 13, 14, 14]
