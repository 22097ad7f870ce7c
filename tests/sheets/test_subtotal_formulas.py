"""Subtotals are formulas, sections fold, and corrections and the sign-off show."""

import datetime as dt

import openpyxl
import pytest
from msgspec.structs import replace

from crossfoot.model import Cell, Check, Place, ReportField
from crossfoot.recipe import Recipe
from crossfoot.sheets.books.book import Attached, Formula, Shift, Spot
from crossfoot.sheets.content import formats
from tests.sheets.reports import register, row, statement, table, total_of

REVENUES, COSTS = {"Sales": 50, "Fees": 30}, {"Rent": 20, "Wages": 10}


def income(revenues=REVENUES, costs=COSTS, **more):
    return statement(revenues, costs, net=True, **more)


def formulas(desk):
    return [cell for cell in desk.column("May 2026") if isinstance(cell, str)]


def levels(desk):
    rows = desk.saved()[desk.sheet].row_dimensions
    return [rows[at].outlineLevel for at in range(6, 17)]


def test_proved_subtotals_are_formulas_and_sections_fold(desk):
    desk.bring(income())

    assert formulas(desk) == ["=SUM(B7:B8)", "=SUM(B11:B12)", "=B9-B13"]
    assert levels(desk) == [0, 1, 1, 0, 0, 1, 1, 0, 0, 0, 0]


def test_results_are_stored_and_outlast_the_refresh_of_another_table(file_desk):
    file_desk.book.add_sheet("Income statement")
    theirs = [Formula("=Payments!D6", 10.0), Formula("=H1", 10.0)]
    file_desk.book.write("Income statement", 1, 8, [theirs])
    file_desk.bring(income(), at=Spot("Income statement", 1, 1))
    file_desk.bring(register([1]))
    file_desk.refresh(register([2]))

    values = openpyxl.load_workbook(file_desk.path, data_only=True)
    assert [values["Income statement"][at].value for at in ("B9", "B14")] == [80, 50]
    assert [values["Income statement"][at].value for at in ("H1", "I1")] == [None, None]


def test_a_changed_line_moves_net_income(file_desk, libreoffice):
    file_desk.bring(income())
    file_desk.type("B11", 25.0)

    assert file_desk.calculated(libreoffice)["Income statement"]["B14"].value == 45


@pytest.mark.parametrize("there", [False, True], ids=["here", "on another computer"])
def test_formulas_and_outlines_follow_through_refresh_and_undo(desk, elsewhere, there):
    desk.bring(income())
    before = desk.get("A1:E16")
    if there:
        elsewhere()

    outcome = desk.refresh(income({**REVENUES, "Grants": 1, "Other": 2}, {"Wages": 11}))

    assert (formulas(desk), outcome.notices) == (["=SUM(B7:B10)", "=B13", "=B11-B14"], [])
    assert levels(desk) == [0, 1, 1, 1, 1, 0, 0, 1, 0, 0, 0]
    desk.undo()
    assert (desk.get("A1:E16"), levels(desk)) == (before, [0, 1, 1, 0, 0, 1, 1, 0, 0, 0, 0])


def test_values_only_keeps_constants_month_after_month(desk):
    desk.bring(income(), Recipe(values_only=True))
    desk.refresh(income({"Sales": 7}))

    assert desk.column("May 2026") == [None, 7, 7, None, 20, 10, 30, -23]


def test_a_total_that_its_lines_do_not_give_exactly_stays_as_printed(file_desk):
    rounded = income()
    rounded.rows[3] = row("Total revenues", 81, 78, kind="subtotal")
    rounded.rows[8] = row("Net income", 51, 50, kind="total")
    file_desk.bring(rounded)

    assert file_desk.get("B9:C9") == [[81, "=SUM(C7:C8)"]]
    assert file_desk.get("B14") == "=B9-B13"


def test_totals_that_prove_each_other_make_no_circle(file_desk):
    rows = [row("Assets", 5, kind="subtotal"), row("Cash", 5), row("Equity", 5, kind="total")]
    checks = [total_of(0, 1, (2, 2)), total_of(2, 1, (0, 0))]
    file_desk.bring(table(["Line", "Amount"], rows, checks=checks))

    assert file_desk.column("Amount") == [5, 5, "=B6"]


def test_the_rows_are_held_to_the_printed_total_though_it_is_a_formula(file_desk):
    rows = [row("Ink", 2), row("Paper", 3.5), row("Total", 5.5, kind="total")]
    check = replace(total_of(2, 1, (0, 1)), sums_all_data=True)
    file_desk.bring(table(["Line", "Amount"], rows, checks=[check]), Recipe(layout="printed"))

    assert (file_desk.get("B8"), file_desk.get("B11")) == ("=SUM(B6:B7)", "=ROUND(B10-5.5,6)")


def test_a_subtotal_that_the_user_changed_is_set_aside_and_their_row_is_not_added(desk):
    desk.bring(income())
    desk.book.shift(desk.sheet, Shift([(8, 1)]))
    desk.type("A8", "Accrual")
    desk.type("B8", 4.0)
    desk.type("C14", "=C12+C13*2")

    desk.refresh(income())

    assert desk.get("B8:B10") == [[4], [30], ["=B7+B9"]]
    assert [line[4] for line in desk.lines("Set aside")] == ["=SUM(B7:B9)", "=C12+C13*2"]


def test_a_corrected_cell_is_marked_and_keeps_what_was_read_for_one_report(desk):
    payments = register([1, 2])
    payments.rows[0].cells[3].corrected_from = "1O.00"
    payments.rows[2].cells[3].corrected_from = "80.00"
    desk.bring(payments)
    first, total = Spot(desk.sheet, 6, 4), Spot(desk.sheet, 9, 4)
    comment = desk.book.attachments(desk.sheet)[first].comment
    assert comment.endswith("1O.00") and total in desk.book.attachments(desk.sheet)
    assert desk.saved()[desk.sheet]["D6"].fill.fgColor.rgb.endswith(formats.CORRECTED)
    desk.book.attach(first, Attached(f"{comment}\nask Kim"))

    assert desk.refresh(register([2, 1], 11)).notices == []
    assert desk.book.attachments(desk.sheet) == {Spot(desk.sheet, 7, 4): Attached("ask Kim")}
    desk.undo()
    assert desk.book.attachments(desk.sheet).keys() == {first, total}
    assert desk.book.attachments(desk.sheet)[first].comment == f"{comment}\nask Kim"


def test_a_sign_off_shows_until_the_next_refresh_and_stays_in_the_log(desk):
    check = Check("Total", False, "Off by 1.00.", "total", Place(2, 3), 1, accepted="A misprint")
    review = "Reviewed by A. Lee on 04 Jan 2027."
    desk.bring(register([1, 2], checks=[check], status="differs", review=review))

    assert desk.get("A2") == f"2 rows. 1 difference accepted. See the Checks sheet. {review}"
    assert desk.lines("Checks")[0][2:5] == [
        "Accepted",
        "Total",
        "Off by 1.00. Accepted: A misprint",
    ]
    desk.refresh(register([1, 2], 11))
    assert desk.get("A2") == "2 rows."
    notes = [line[10] for line in desk.lines("Import log")]
    assert notes == [f"{review} Difference accepted: A misprint.", None]


def test_telling_fields_stand_above_the_table_and_times_keep_their_clock(desk):
    moments = [dt.datetime(2026, 11, 3, 14, 5), dt.datetime(2026, 11, 4)]
    rows = [row(Cell(f"{m:%d/%m/%Y %H:%M}", type="date", value=m), 5) for m in moments]
    fields = [
        ReportField("Account no:", "40-12", "text", "40-12", 1, meaning="account"),
        ReportField("Phone", "555", "text", "555", 1),
    ]
    desk.bring(table(["When", "Amount"], rows, fields=fields))

    assert desk.get("A3") == "Account no: 40-12  ·  Source: first.pdf, page 1"
    assert formats.same_format(desk.saved()[desk.sheet]["A6"].number_format, "dd/mm/yyyy hh:mm")
    desk.add_column("Note", "one", "two")
    assert desk.refresh(table(["When", "Amount"], rows[::-1], fields=fields)).notices == []
    assert desk.column("Note") == ["two", "one"]
