import datetime as dt
from decimal import Decimal

import openpyxl
import pytest

from crossfoot.errors import CrossfootError
from crossfoot.model import Cell, Check, NumberStyle, Place
from crossfoot.recipe import Recipe
from crossfoot.sheets.books.book import Spot
from crossfoot.sheets.catalog import import_at, list_imports, newest_pdf, place_in_pdf, read_log
from crossfoot.sheets.content import formats
from crossfoot.sheets.first_import import import_tables, would_overwrite
from crossfoot.sheets.store.hidden_sheet import Source
from tests.sheets.reports import MONEY, register, row, source, statement, table


def test_a_listing_becomes_a_table_of_records_with_its_total_underneath(desk):
    desk.bring(register([1, 2], units="in pounds", verdict="2 rows. Ties."))

    assert desk.get("A1:E11") == [
        ["Payments", None, None, None, None],
        ["2 rows. Ties.", None, None, None, None],
        ["in pounds  ·  01 Oct 2026 to 28 Oct 2026  ·  Source: first.pdf, page 1", *[None] * 4],
        [None] * 5,
        ["No", "Date", "Payee", "Amount", "Page"],
        ["00001", dt.date(2026, 9, 2), "Payee 1", 10, 1],
        ["00002", dt.date(2026, 9, 3), "Payee 2", 20, 1],
        [None] * 5,
        [None, None, "Total", 30, None],
        [None, None, "Sum of the rows", "=SUM(Payments[Amount])", None],
        [None, None, "Difference", "=ROUND(D10-D9,6)", None],
    ]
    sheet = desk.saved()["Payments"]
    assert sheet.tables["Payments"].ref == "A5:E7"
    assert sheet.freeze_panes == "A6"
    assert [sheet[at].number_format for at in ("B6", "D6", "D9")] == [
        "dd/mm/yyyy",
        *["#,##0.00"] * 2,
    ]
    assert sheet["D9"].font.bold
    assert not sheet.merged_cells.ranges


def test_a_statement_stays_as_printed(desk):
    desk.bring(statement({"Sales": 5, "Fees": 3}, {"Rent": 2}))

    assert desk.column("Description")[:4] == ["Revenues", "Sales", "Fees", "Total revenues"]
    assert desk.column("Row type")[:4] == ["section", "data", "data", "subtotal"]
    sheet = desk.saved()[desk.sheet]
    assert [bool(sheet.cell(at, 1).font.bold) for at in (6, 7, 9)] == [True, False, True]
    assert [sheet.cell(at, 1).alignment.indent for at in (6, 7)] == [0, 1]


def test_text_stays_text(desk):
    texts = ["=1+1", "00123", "1-2", "12E3", "'quoted", "+44 20", "#N/A", "TRUE", "_x0041_", "<&>"]
    desk.bring(table(["=Ref", "Amount"], [row(text, 1) for text in texts]))

    assert [record["=Ref"] for record in desk.records()] == texts
    cells = desk.saved()[desk.sheet]["A5:A15"]
    assert {cell.data_type for [cell] in cells} == {"s"}


def test_what_excel_cannot_hold_stays_as_printed(desk):
    long = Cell("12,345,678,901,234,567.89", type="number", style=MONEY)
    long.value = Decimal("12345678901234567.89")
    desk.bring(table(["When", "What", "Amount"], [row(dt.date(1901, 2, 3), "a\x02b", long)]))

    assert desk.get("A6:C6") == [["03/02/1901", "a\ufffdb", long.text]]


def test_a_cell_too_long_for_excel_is_refused(desk):
    with pytest.raises(CrossfootError, match="40,000 characters"):
        desk.bring(table(["Text", "Amount"], [row("x" * 40_000, 1)]))


def test_wrong_and_doubtful_cells_are_marked_and_listed_with_links(desk):
    wrong = Check("Total of Amount", False, "Off by 1.", "total", Place(2, 3), 1, True)
    payments = register([1, 2], status="differs", checks=[wrong])
    payments.rows[1].cells[3].doubt = "faint print"
    desk.bring(payments)

    sheet = desk.saved()["Payments"]
    assert sheet["D9"].fill.fgColor.rgb.endswith(formats.WRONG)
    assert sheet["D7"].fill.fgColor.rgb.endswith(formats.DOUBTFUL)
    assert sheet["D6"].fill.fill_type is None
    differs, doubtful, dropped = desk.lines("Checks")
    assert differs[:6] == ["Payments", "first.pdf", "Differs", "Total of Amount", "Off by 1.", 1]
    assert "OFFSET(Payments,3,3,1,1)" in differs[6]
    assert doubtful[2:5] == ["Doubtful", "Amount", "Faint print"]
    assert dropped[2:5] == ["Dropped", "Page footer", "1 line, on page 1."]


def test_the_live_sum_shows_a_later_edit(file_desk, libreoffice):
    headings = ("No", "Date", "Payee", "Net [£] #1, it's")
    file_desk.bring(register([1, 2], headings=headings))
    assert openpyxl.load_workbook(file_desk.path, data_only=True)["Payments"]["D10"].value == 30

    file_desk.type("D6", 11.5)
    values = file_desk.calculated(libreoffice)
    assert [cell.value for [cell] in values["Payments"]["D9:D11"]] == [30, 31.5, 1.5]
    assert values["Checks"]["G4"].value == "Show"


def test_imports_share_one_checks_sheet_and_take_no_name_of_the_users(desk):
    desk.type("A1", "Our cheques", sheet="Checks")
    desk.bring(register([1]))
    desk.bring(register([2]), file="second.pdf")

    assert [(one.name, one.sheet) for one in list_imports(desk.book)] == [
        ("Payments", "Payments"),
        ("Payments_2", "Payments (2)"),
    ]
    assert desk.get("A1:A2", "Checks") == [["Our cheques"], [None]]
    assert {line[0] for line in desk.lines("Checks (2)")} == {"Payments", "Payments_2"}
    assert [(e.action, e.file, e.rows, e.status) for e in read_log(desk.book)] == [
        ("import", "first.pdf", 1, "tied"),
        ("import", "second.pdf", 1, "tied"),
    ]


def test_an_import_at_a_cell_overwrites_only_when_told_to(desk):
    desk.type("D9", "mine", sheet="Work")
    at, tables = Spot("Work", 2, 2), [(register([1, 2]), Recipe())]
    before = desk.everything()

    assert would_overwrite(desk.book, tables, at) == "B2:F12"
    with pytest.raises(CrossfootError, match="B2:F12 are not empty"):
        import_tables(desk.book, tables, source("a.pdf"), at=at)
    assert desk.everything() == before
    import_tables(desk.book, tables * 2, source("a.pdf"), at=at, overwrite=True)
    assert [str(found.area) for found in desk.book.tables()] == ["B6:F8", "B19:F21"]
    assert import_at(desk.book, Spot("Work", 20, 3), list_imports(desk.book)).name == "Payments_2"
    with pytest.raises(CrossfootError, match='cover the Table "Payments"'):
        import_tables(desk.book, tables, source("a.pdf"), at=at, overwrite=True)


def test_a_cell_leads_to_its_place_in_the_pdf_after_sorting(desk):
    desk.bring(register([1, 2, 3]))
    desk.book.write(desk.sheet, 6, 1, desk.get("A6:E8")[::-1])

    place = place_in_pdf(desk.book, Spot(desk.sheet, 6, 4))
    assert (place.source.name, place.page, place.box.x0, place.box.top) == ("first.pdf", 1, 310, 40)
    with pytest.raises(CrossfootError, match="did not come from a PDF"):
        place_in_pdf(desk.book, Spot(desk.sheet, 1, 1))


def test_the_newest_pdf_is_one_not_yet_imported(file_desk, tmp_path):
    for name in ("old.PDF", "new.pdf"):
        (tmp_path / name).write_text(name)
    import_tables(file_desk.book, [(register([1]), Recipe())], Source.of(tmp_path / "new.pdf"))

    assert newest_pdf(file_desk.book, tmp_path) == tmp_path / "old.PDF"


def test_dollars_are_not_saved_in_a_format_that_shows_the_readers_currency(file_desk):
    style = NumberStyle(decimals=2, grouped=True, brackets=True, currency="$")
    owed = Cell("($5.00)", type="number", value=Decimal(-5), style=style)
    file_desk.bring(table(["Item", "Amount"], [row("Refund", owed)]))

    assert file_desk.saved()[file_desk.sheet]["B6"].number_format == r"\$#,##0.00_);(\$#,##0.00)"
