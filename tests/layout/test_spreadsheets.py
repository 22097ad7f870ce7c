"""The habits of a printed spreadsheet."""

from decimal import Decimal

import pytest

import crossfoot
from tests.layout.sketch import names, rows, table
from tests.pdfs import Pdf

NOTES = ["", "", "", "Paid", "Under review", "Under review", "Paid", "Under review", "", ""]


def read(pdf, path):
    pdf.save(path / "sheet.pdf")
    (found,) = crossfoot.extract(path / "sheet.pdf")
    return found


@pytest.mark.parametrize("currency", ["", " $", " kr"])
def test_text_set_to_the_left_right_after_values_set_to_the_right(tmp_path, currency):
    pdf = Pdf()
    for x, heading in [(50, "Date"), (202, "Reference"), (300, "Amount"), (402, "Comment")]:
        pdf.text(x, 80, heading, bold=True)
    for index, note in enumerate(NOTES):
        baseline = 95 + 15 * index
        pdf.text(200, baseline, f"January {index + 13}, 2026", align="right")
        pdf.text(202, baseline, f"INV-{4410 + index}")
        pdf.text(400, baseline, f"{index + 1},200.50{currency}", align="right")
        pdf.text(402, baseline, note)
    found = read(pdf, tmp_path)
    assert [column.type for column in found.columns] == ["date", "text", "number", "text"]
    assert [row.cells[3].text for row in found.rows] == NOTES
    assert found.rows[4].cells[2].value == Decimal("5200.50")


def test_titles_and_notes_within_printed_grid_lines_stay_out(tmp_path):
    pdf = Pdf()
    pdf.text(52, 80, "Harbour Trading", bold=True)
    pdf.text(52, 95, "Spending in 2026")
    lines = [("Item", "Amount"), ("Rent", "900.00"), ("Power", "85.10"), ("Post", "12.40")]
    for index, (item, amount) in enumerate(lines):
        pdf.text(52, 125 + 15 * index, item, bold=not index)
        pdf.text(298, 125 + 15 * index, amount, bold=not index, align="right")
    pdf.text(52, 200, "Approved by the board")
    pdf.canvas.grid([50, 200, 300], [pdf.height - 69 - 15 * line for line in range(10)])
    found = read(pdf, tmp_path)
    assert [column.name for column in found.columns] == ["Item", "Amount"]
    assert len(found.rows) == 3


def test_a_section_that_its_total_names_is_no_wrapped_label():
    found = table("""
        Code    Description                    2026
                Income
        4010      Membership fees               640
        4020      Grants                        160
                Total income                    800

                Premises
        4050      Rent and rates                700
        4060      Cleaning                       50
                Total premises                  750
    """)
    assert [row for row in rows(found) if row[0] == "["] == ["[Income]", "[Premises]"]


def test_months_that_head_the_gaps_between_the_figures():
    found = table("""
                      Apr-26       May-26       Jun-26 #b
        Grants               3,327        6,891        7,592
        Precept                 90        9,607           12
        Hall hire            2,733        1,361          873
    """)
    assert names(found) == ["", "Apr-26", "May-26", "Jun-26"]


def test_text_on_the_left_and_numbers_on_the_right_of_one_column():
    found = table("""
        Date          Cheque no      Payee              Amount #b
        13/04/2026    DD             Water               82.10
        14/04/2026         100201    Printer            140.00
        15/04/2026    DD             Power               65.96
        16/04/2026         100202    Cleaner             70.58
        17/04/2026         100203    Hall                16.30
    """)
    assert names(found) == ["Date", "Cheque no", "Payee", "Amount"]
    assert [row.cells[1].text for row in found.rows[:2]] == ["DD", "100201"]


def draw_with_headings_on_end(pdf, headings):
    pdf.text(50, 100, "Payee")
    pdf.text(150, 100, "Method")
    for x, heading in zip([290, 350], headings, strict=True):
        pdf.text(x, 101, heading, angle=90)
    for index, payee in enumerate(["Water", "Printer", "Power", "Hall"]):
        baseline = 115 + 15 * index
        pdf.text(50, baseline, payee)
        pdf.text(150, baseline, "Card")
        pdf.text(295, baseline, f"{index + 1}{len(headings[0])}.00", align="right")
        pdf.text(355, baseline, f"{2 * index + 2}.00", align="right")


def test_headings_on_end_name_their_columns(tmp_path):
    pdf = Pdf()
    draw_with_headings_on_end(pdf, ["Net", "VAT"])
    pdf.new_page()
    draw_with_headings_on_end(pdf, ["Admin", "Parks"])
    pdf.save(tmp_path / "sheet.pdf")
    assert [names(found) for found in crossfoot.extract(tmp_path / "sheet.pdf")] == [
        ["Payee", "Method", "Net", "VAT", "Admin", "Parks"]
    ]


def test_such_a_column_in_front_is_no_table_of_its_own():
    found = table("""
        Cheque no      Payee              Amount #b
        DD             Water               82.10
             100201    Printer            140.00
        DD             Power               65.96
             100202    Cleaner             70.58
        DD             Hall                16.30
        DD             Phone               11.00
    """)
    assert rows(found)[:2] == ["DD | Water | 82.10", "100201 | Printer | 140.00"]
