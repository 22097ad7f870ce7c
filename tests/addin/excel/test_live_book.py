"""What only the writer for an open workbook has to deal with. The rest is in tests/sheets."""

import io
import re
from decimal import Decimal
from pathlib import Path

import pytest
from PIL import Image
from xlwings import mac_dict

import crossfoot_addin
from crossfoot.errors import CrossfootError
from crossfoot.recipe import Recipe
from crossfoot.refresh.column_matching import compare
from crossfoot.refresh.replacing import refresh, undo_refresh
from crossfoot.sheets.books.book import Rect, Spot, Style
from crossfoot.sheets.first_import import insert_picture
from crossfoot_addin.excel.platform_calls import MacCalls
from crossfoot_addin.excel.workbooks import NoExcelError, attach, scratch_book
from tests.excel_shim import new_excel
from tests.excel_shim.extensions import Pivot
from tests.sheets.desk import Desk
from tests.sheets.reports import register, source, statement


@pytest.fixture
def desk(excel, tmp_path):
    return Desk(tmp_path, excel)


def settings(excel):
    app = excel.book.app
    return app.screen_updating, app.calculation, app.enable_events


def listing(rows, month):
    payments = register(range(1, rows + 1), month)
    for line in payments.rows[:30:2] if month != 11 else ():
        line.cells[3].doubt = "faint print"
    return payments


def ledger(rows, month):
    return statement({f"Line {n}": n * month for n in range(rows + month)}, {"Rent": month})


@pytest.mark.parametrize("report", [listing, ledger])
def test_the_calls_to_excel_do_not_grow_with_the_rows(excel, tmp_path, report):
    def calls(rows):
        desk = Desk(tmp_path, new_excel())
        desk.bring(report(rows, 10))
        imported = desk.excel.calls
        desk.add_column("Double", *(f"=D{at}*2" for at in desk.table.area.rows[1:]))
        desk.refresh(report(rows, 11))  # fills that are there take calls to find
        desk.excel.calls = 0
        desk.refresh(report(2 * rows, 12))
        return imported, desk.excel.calls

    assert calls(90) == pytest.approx(calls(30), abs=5)


def test_scattered_cells_are_marked_without_harm_to_the_others(desk):
    desk.bring(listing(30, 10))

    assert desk.column("Amount") == [10 * n for n in range(1, 31)]
    marked = [bool(cell.fill.fill_type) for [cell] in desk.saved()["Payments"]["D6:D35"]]
    assert marked == [True, False] * 15


def test_a_sheet_that_cannot_be_named_is_not_left_behind(desk):
    before, start = desk.book.sheets(), desk.excel.calls
    desk.book.add_sheet("New")
    needed = desk.excel.calls - start
    desk.book.remove_sheet("New")

    desk.excel.fail_at = desk.excel.calls + needed
    with pytest.raises(CrossfootError):
        desk.book.add_sheet("New")

    assert desk.book.sheets() == before


def test_a_failed_import_leaves_no_sheet_and_keeps_manual_calculation(desk, monkeypatch):
    desk.excel.book.app.calculation = "manual"
    before = desk.everything()
    monkeypatch.setattr("crossfoot.sheets.store.workbook_store.Store.save", lambda *_: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        desk.bring(register([1]))

    assert (desk.everything(), settings(desk.excel)) == (before, (True, "manual", True))


def test_formats_and_formulas_are_given_in_english_to_a_localised_excel(desk):
    desk.excel.localised = True

    desk.bring(register([1]))
    desk.refresh(register([1, 2], 11))

    assert desk.get("D10") == "=SUM(Payments[Amount])"
    assert desk.excel.app.sheet("Payments").value("D10") == 33


def test_a_filter_hides_no_row_from_the_refresh_and_is_applied_again(desk):
    desk.bring(register([1, 2, 3]))
    sheet = desk.excel.book.sheets["Payments"]
    sheet["A5:E8"].api.AutoFilter(Field=4, Criteria1=">25")

    outcome = desk.refresh(register([1, 3, 2, 4], 11))

    assert desk.column("Amount") == [11, 33, 22, 44]
    assert [at for at in range(6, 10) if sheet[f"A{at}"].api.EntireRow.Hidden] == [6, 8]
    assert outcome.notices == []


def test_a_totals_row_stays_under_the_rows(desk):
    desk.bring(register([1]))
    desk.excel.book.sheets["Payments"].tables["Payments"].show_totals = True

    desk.refresh(register([1, 2, 3], 11))

    assert (str(desk.table.area), desk.table.has_totals, desk.get("A9")) == ("A5:E8", True, "Total")


def test_only_pivot_tables_on_the_import_are_refreshed(desk):
    desk.bring(register([1]))
    sources = ("Payments", "Payments!R5C1:R6C5", "Elsewhere")
    desk.excel.pivots += (Pivot("Sheet1", name) for name in sources)

    desk.refresh(register([2]))

    assert [pivot.refreshes for pivot in desk.excel.pivots] == [1, 1, 0]


def test_a_formula_that_loses_its_line_is_named_and_undo_mends_it(desk):
    desk.bring(statement({"Sales": 5, "Fees": 3}, {"Rent": 2}))
    desk.type("B2", "='Income statement'!B8", sheet="Summary")

    outcome = desk.refresh(statement({"Sales": 5}, {"Rent": 2}))
    assert "Summary!B2" in outcome.notices[0]
    undo_refresh(desk.book)

    assert desk.get("B2", "Summary") == "='Income statement'!B8"


def test_a_figure_in_a_currency_format_is_read_in_full(desk):
    desk.type("A1", 1.234567, sheet="Sheet1")
    desk.book.paint("Sheet1", [Rect.cell(1, 1)], Style("$#,##0.00"))

    assert isinstance(desk.excel.book.sheets[0]["A1"].raw_value, Decimal)
    assert desk.get("A1", "Sheet1") == 1.234567


def test_the_import_is_shown_and_a_refresh_keeps_the_sheet_in_front(desk):
    desk.bring(register([1]), Recipe())
    assert desk.book.selection() == Spot("Payments", 1, 1)
    assert not desk.excel.book.sheets["Crossfoot"].visible

    desk.add_column("Note", "set aside, on a new sheet")
    desk.refresh(register([2]))
    assert desk.book.selection().sheet == "Payments"


@pytest.mark.parametrize(
    ("trouble", "said"),
    [
        (lambda excel: setattr(excel, "busy", True), "Excel is busy"),
        (lambda excel: setattr(excel, "read_only", True), "read-only"),
        (lambda excel: excel.close(), "has been closed"),
        (lambda excel: excel.book.sheets["Payments"].api.Protect(), '"Payments" is protected'),
    ],
)
def test_an_excel_that_cannot_be_written_to_is_said_plainly(desk, trouble, said):
    proposal = compare(desk.bring(register([1])), register([2]), source("next.pdf"))
    trouble(desk.excel)

    with pytest.raises(CrossfootError, match=said):
        refresh(desk.book, [proposal])


def test_the_workbook_is_found_in_the_excel_that_was_clicked(excel):
    name = "P&L O'Brien a=b März.xlsx"
    first, second = new_excel(name), new_excel(name)

    with scratch_book(first.hwnd) as scratch:
        assert scratch.name != name
    with attach(first.hwnd, name).editing():
        assert (settings(first)[0], settings(second)[0]) == (False, True)
    with pytest.raises(CrossfootError, match="has been closed"):
        attach(first.hwnd, "Other.xlsx")
    for each in (excel, first, second):
        each.close()
    with pytest.raises(NoExcelError):
        attach()


def test_a_picture_keeps_its_proportions(desk):
    file = io.BytesIO()
    Image.new("RGB", (40, 20)).save(file, "PNG")

    insert_picture(desk.book, file.getvalue(), 300, Spot("Sheet1", 1, 1))

    assert [(one["width"], one["height"]) for one in desk.excel.pictures] == [(300, 150)]


def test_every_native_name_is_in_excel_for_macs_dictionary():
    folder = Path(crossfoot_addin.__file__).parent
    code = "".join(path.read_text() for path in sorted((folder / "excel").glob("*.py")))
    calls = "get|put|child|call|items|_english|_if_known|_turn_off"
    used = set(re.findall(rf'(?:{calls})\(\s*[^"\n]*"([A-Z]\w+)"', code))
    used = (used | {"MergeCells", "HasArray", "HasFormula"}) - MacCalls.LACKS
    known = {
        entry[0]
        for entries in (mac_dict.properties, mac_dict.elements, mac_dict.commands)
        for entry in entries
    }

    assert len(used) >= 20
    assert {MacCalls.term(name) for name in used | {"Formula2", "Criteria2", "Operator"}} <= known
