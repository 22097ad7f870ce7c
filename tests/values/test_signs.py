import pytest

from crossfoot import extract
from crossfoot.model import Convention
from crossfoot.recipe import ColumnChoice, Recipe
from crossfoot.values import type_grids
from tests.checks.tables import grid
from tests.pdfs import Pdf
from tests.values.test_cell_typing import column, numbers


def read(text, index, around=(), **choices):
    """A column's values and doubts. A "!" before a figure makes it red."""
    found = grid(text.replace(";", "\n"), around)
    for cell in (cell for row in found.table.rows for cell in row.cells):
        cell.red, cell.text = cell.text.startswith("!"), cell.text.lstrip("!")
    type_grids([found], Recipe(**choices))
    cells = [row.cells[index] for row in found.table.rows]
    doubted = bool(found.table.columns[index].doubt or any(cell.doubt for cell in cells))
    return " ".join(str(cell.value) for cell in cells if cell.text), doubted


@pytest.mark.parametrize(
    ("text", "index", "values"),
    [
        ("|Amount|Balance;a||50;b|!7|43;c|9|52", 1, "-7 9"),
        ("|Amount|Balance;c|9|52;b|!7|43;a|1|50", 1, "9 -7 1"),
        ("|Amount|Balance;a||5;b|!7|!2;c|9|7", 1, "-7 9"),
        ("|Amount|Balance;a||5;b|!7|!2;c|9|7", 2, "5 -2 7"),
        ("|Out|In|Balance;a|||5;b|7||!2;c||9|7;d|1||6;e||2|8", 3, "5 -2 7 6 8"),
        ("|Plan|Actual|Variance;a|90|20|70;b|3|8|!5", 3, "70 -5"),
        ("|Amount;a|20;b|!7;c|4;Total|17", 1, "20 -7 4 17"),
        ("|Amount;a|20;b|!7;c|4;Total|31", 1, "20 7 4 31"),
        ("|Paid out;a|!20;b|!7", 1, "20 7"),
        ("|Amount;a|-20;b|!7", 1, "-20 7"),
        ("|Amount|Balance;a||50;b|7|43;c|+9|52", 1, "-7 9"),
        ("|Amount;Opening balance|50;b|7;c|+9;Closing balance|52", 1, "50 -7 9 52"),
        ("|Amount;a|+20;b|7;Total|27", 1, "20 7 27"),
        ("科目|金額;a|▲20;b|△ 7", 1, "-20 -7"),
        ("|Change;a|▲2.5;b|▼7.0", 1, "2.5 -7.0"),
        ("|Amount;a|30;b|▲7;Total|23", 1, "30 -7 23"),
    ],
)
def test_signs_that_the_table_proves(text, index, values):
    assert read(text, index) == (values, False)


def test_a_legend_or_a_summary_makes_red_negative():
    table = "|Amount;a|20.00;b|!7.00"
    assert read(table, 1, ["Debits are shown in red."]) == ("20.00 -7.00", False)
    assert read(table, 1, ["Opening|100.00", "Closing|113.00"]) == ("20.00 -7.00", False)
    assert read(table, 1, ["Overdue bills are in red."]) == ("20.00 7.00", True)


def test_what_is_not_proved_is_doubted():
    assert read("Date|Amount;3 May 2026|+20;4 May 2026|7", 1) == ("20 -7", True)
    assert read("|Change;a|▲2.5%;b|▲1.0%", 1) == ("0.025 0.010", True)


def test_the_recipe_keeps_bare_debits_negative_in_a_month_without_credits():
    choice = ColumnChoice("Amount", convention=Convention(mark_signs={"unsigned": -1}))
    assert read("|Amount;a|20;b|7", 1, column_choices=(choice,)) == ("-20 -7", False)


def test_a_letter_after_a_figure():
    assert read("|Amount;a|1,200.50 E;b|7.00*;c|3.00", 1) == ("1200.50 7.00 3.00", True)
    assert read("|Amount;a|1.25 M;b|7.00;c|3.00", 1) == ("1.25 M 7.00 3.00", True)
    assert read("|Tutar|Bakiye;a||50.00;b|7.00 B|43.00;c|9.00 A|52.00", 1)[0] == "-7.00 9.00"


def test_a_column_that_the_user_calls_numbers_gives_its_figures():
    choice = ColumnChoice("2", type="number")
    texts = ["12 kg", "about (1,200.50)", "USD7", "1.234,50", "3.50", "5 - 7", "CR 5 net"]
    values = column("", *texts, column_choices=(choice,))[1]
    assert values == [*numbers("12", "-1200.5", "7", "1234.5", "3.5"), *texts[-2:]]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("|£|p;a|1,200|50;b||75;c|3|-", "1200.50 0.75 3.00"),
        ("|Betrag €|Ct;a|1.200|50;b|3|75", "1200.50 3.75"),
        ("|Sum|;a|12|50;b|3|75;Total|16|25", "12.50 3.75 16.25"),
        ("|Amount;a|1,200 05;b|3 75", "1200.05 3.75"),
        ("|Amount|Qty;a|12|50;b|3|05", "12 3"),
        ("|Time;a|12 05;b|13 30", "12 05 13 30"),
    ],
)
def test_cents_that_stand_apart(text, values):
    assert read(text, 1)[0] == values


@pytest.mark.parametrize(
    ("rise", "wholes", "smalls", "values"),
    [
        (3, ["$1,200", "$3", "$45"], ["05", "75", "00"], ["1200.05", "3.75", "45"]),
        (0, ["1.200", "3", "45"], ["12", "11", "10"], ["1200.12", "3.11", "45.10"]),
        (3, ["1,200", "3", "45"], ["10", "11", "12"], ["1200", "3", "45"]),
    ],
)
def test_small_digits_are_cents_unless_they_number_footnotes(rise, wholes, smalls, values):
    pdf = Pdf()
    pdf.table([["Item", "Amount"], ["Rent", ""], ["Gas", ""], ["Fees", ""]], edges=[50, 170, 230])
    for row, (whole, small) in enumerate(zip(wholes, smalls, strict=True)):
        pdf.text(200, 126.7 + 16 * row, whole, size=9, align="right")
        pdf.text(200, 126.7 + 16 * row - rise, small, size=5.5)
    assert [row.cells[1].value for row in extract(pdf.content())[0].rows] == numbers(*values)
