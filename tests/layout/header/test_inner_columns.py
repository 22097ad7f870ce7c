import crossfoot
from tests.pdfs import Pdf

LINES = [
    ("Plant", None, "16,237", None, "21,450"),
    ("Debtors", "64,746", None, "24,586", None),
    ("Cash", "1,636", None, "48,362", None),
    ("Creditors", "49,412", None, "49,331", None),
    ("Loans", None, "16,970", None, "23,617"),
    ("Reserves", None, "33,107", None, "44,967"),
]


def test_a_year_set_just_right_of_its_figures_does_not_head_the_next_years():
    pdf = Pdf()
    for right, year in ((387, "2017"), (541, "2016")):
        pdf.text(right, 68, year, align="right", bold=True)
        pdf.text(right, 80, "£", align="right", bold=True)
    for number, (label, *figures) in enumerate(LINES, 1):
        pdf.text(50, 80 + 15 * number, label)
        for right, figure in zip((300, 380, 460, 540), figures, strict=True):
            pdf.text(right, 80 + 15 * number, figure or "", align="right")
    (table,) = crossfoot.extract(pdf.content())
    debtors = {
        cell.text: column.name
        for cell, column in zip(table.rows[1].cells, table.columns, strict=True)
    }
    assert "2017" not in debtors["24,586"]
