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


def test_units_after_a_date_are_part_of_its_heading():
    pdf = Pdf()
    for right, month in ((333, "Dec-21"), (428, "Dec-20")):
        pdf.text(right - 29, 80, month, align="right", bold=True)
        pdf.text(right, 80, "($US)", align="right", bold=True)
    for number, label in enumerate(["Cash", "Debtors", "Trademarks", "Retainer"], 1):
        pdf.text(74, 80 + 19 * number, label)
        pdf.text(333, 80 + 19 * number, f"{number}2,344", align="right")
        pdf.text(428, 80 + 19 * number, f"{number}2,496", align="right")
    (table,) = crossfoot.extract(pdf.content())
    assert [column.name for column in table.columns] == ["", "Dec-21 ($US)", "Dec-20 ($US)"]
