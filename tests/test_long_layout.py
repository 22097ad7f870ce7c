from crossfoot import Recipe, extract
from tests.pdfs import table_pdf

ROWS = [
    ["Line", "January", "February"],
    ["Rent", "1,200.00", "1,250.00"],
    ["Fuel", "", "80.50"],
    ["Post", "12.00", "9.00"],
    ["Total", "1,212.00", "1,339.50"],
]


def test_each_figure_of_a_record_gets_a_row_and_totals_get_none():
    (table,) = extract(table_pdf(ROWS), Recipe(layout="long"))
    frame = table.to_dataframe()
    assert frame[["Line", "Column", "Value"]].values.tolist() == [
        ["Rent", "January", 1200],
        ["Rent", "February", 1250],
        ["Fuel", "February", 80.5],
        ["Post", "January", 12],
        ["Post", "February", 9],
    ]
    assert table.status == "tied"
