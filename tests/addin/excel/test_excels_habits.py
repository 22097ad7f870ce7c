"""What Excel and xlwings are known, or suspected, to do to a program that drives them."""

import datetime as dt
import re
import subprocess
import sys
from pathlib import Path

import pytest

import crossfoot_addin
from crossfoot.errors import CrossfootError
from crossfoot.sheets.books.book import Attached, Formula, Rect, Shift, Spot, Style
from crossfoot_addin.excel import live_cells, live_sheet
from crossfoot_addin.excel.platform_calls import WindowsCalls
from crossfoot_addin.excel.workbooks import attach
from tests.excel_shim import new_excel
from tests.sheets.desk import Desk
from tests.sheets.reports import register

LEAVING = """
import subprocess
from tests.excel_shim import new_excel

excel = new_excel()
subprocess.CREATE_NO_WINDOW, subprocess.run = 0, lambda command, **_: print(*command)
"""


@pytest.fixture
def desk(excel, tmp_path):
    return Desk(tmp_path, excel)


def cells(desk, address, sheet="Payments"):
    return desk.excel.book.sheets[sheet][address].api


def test_leaving_without_having_touched_excel_ends_no_excel():
    def commands_at_exit(script):
        run = [sys.executable, "-c", LEAVING + script]
        root = Path(__file__).parents[3]
        return subprocess.run(run, cwd=root, check=True, capture_output=True, text=True).stdout

    assert "tasklist" in commands_at_exit("")
    assert commands_at_exit("import crossfoot_addin.excel.workbooks") == ""


def test_xlwings_is_imported_in_one_place():
    files = Path(crossfoot_addin.__file__).parent.rglob("*.py")
    importing = re.compile(r'(import|from) xlwings|import_module\("xlwings"')
    assert [file.name for file in files if importing.search(file.read_text())] == [
        "xlwings_loading.py"
    ]


@pytest.mark.parametrize("member", ["FreezePanes", "PageSetup", "Activate", "ColumnWidth", "Font"])
def test_no_cosmetic_step_fails_an_import(desk, member):
    desk.excel.refuses = (member,)
    desk.bring(register([1, 2]))

    assert desk.column("Amount") == [10, 20]
    assert bool(desk.book.notices) == (member in ("ColumnWidth", "Font"))


def test_the_printer_is_asked_once_and_the_window_is_arranged_last(desk):
    desk.bring(register([1]))
    log = desk.excel.log

    _, off, on = (at for at, name in enumerate(log) if name == "PrintCommunication")
    assert all(off < at < on for at, name in enumerate(log) if name == "PageSetup")
    assert "ScreenUpdating" not in log[log.index("Activate") :]
    assert desk.saved()["Payments"].freeze_panes == "A6"


def test_an_older_excel_is_not_asked_for_what_it_lacks(excel, tmp_path):
    excel.lacks = ("Formula2", "HasSpill", "AutoSaveOn", "CommentsThreaded")
    desk = Desk(tmp_path, excel)
    desk.bring(register([1]))
    desk.refresh(register([1, 2], 11))

    assert desk.column("Amount") == [11, 22]


def test_a_localised_excel_is_painted_as_quickly_and_as_well(excel, tmp_path):
    def imported(localised):
        desk = Desk(tmp_path, new_excel())
        desk.excel.localised = localised
        desk.bring(register([1]))
        return desk.excel.calls, desk.book.looks("Payments", Rect(1, 1, 10, 5))

    (calls, looks), (local_calls, local_looks) = imported(False), imported(True)
    assert local_looks == looks
    assert local_calls <= calls + 2


def test_a_pasted_error_follows_its_record(desk):
    desk.bring(register([1, 2, 3]))
    desk.add_column("Looked up", "found")
    cells(desk, "F7").Value = "#N/A"

    desk.refresh(register([2, 1, 4], 11))

    assert desk.column("Looked up") == ["=#N/A", "found", None]


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda area: area.Merge(), "B3:B4 are merged"),
        (lambda area: setattr(area, "FormulaArray", "={1;2}"), "B3:B4 hold an array formula"),
        (lambda area: setattr(area.Item(1), "Formula2", "=SEQUENCE(2)"), "that spills"),
    ],
)
def test_cells_that_excel_would_spoil_or_pass_over_are_refused(desk, spoil, said):
    spoil(cells(desk, "B3:B4", "Sheet1"))

    desk.book.check_writable("Sheet1", Rect(5, 1, 9, 9))
    with pytest.raises(CrossfootError, match=said):
        desk.book.check_writable("Sheet1", Rect(1, 1, 9, 9))


def test_cells_formatted_as_text_take_dates_and_sums(desk):
    cells(desk, "A1:H20", "Sheet1").NumberFormat = "@"
    desk.bring(register([1, 2]), at=Spot("Sheet1", 1, 1))

    assert isinstance(desk.column("Date")[0], dt.date)
    assert desk.excel.app.sheet("Sheet1").value("D10") == 30


def test_a_sheet_goes_before_a_very_hidden_one(desk):
    desk.excel.book.sheets.add("Secret", after="Sheet1").api.Visible = 2
    desk.book.add_sheet("New")

    assert desk.book.sheets() == ["Sheet1", "New", "Secret"]


def test_a_link_comes_and_goes_without_the_cells_value_or_format(desk):
    spot = Spot("Sheet1", 1, 1)
    desk.type("A1", 12.5, sheet="Sheet1")
    desk.book.paint("Sheet1", [Rect.cell(1, 1)], Style(number_format="0.000"))

    desk.book.attach(spot, Attached(link="bills.xlsx#March!A1"))
    assert desk.book.attachments("Sheet1") == {spot: Attached(link="bills.xlsx#March!A1")}
    desk.book.attach(spot, Attached())

    assert desk.book.attachments("Sheet1") == {}
    assert (desk.get("A1", "Sheet1"), desk.book.number_format(spot)) == (12.5, "0.000")


def test_cells_that_are_only_formatted_are_not_read(desk, monkeypatch):
    monkeypatch.setattr(live_sheet, "MANY_CELLS", 20)
    monkeypatch.setattr(live_sheet, "FEW_CELLS", 10)
    desk.type("B2", 1.0, "=B2", 2.0, sheet="Sheet1")
    desk.type("M9", "far", sheet="Sheet1")
    cells(desk, "Z90", "Sheet1").NumberFormat = "0.0"

    assert desk.book.used_area("Sheet1") == Rect(2, 2, 9, 13)
    assert desk.book.formulas("Sheet1") == {Spot("Sheet1", 3, 2): "=B2"}


def test_where_new_rows_take_the_headings_look_they_are_repainted(desk, monkeypatch):
    monkeypatch.setattr(WindowsCalls, "FORMATS_FROM_BELOW", False)
    monkeypatch.setattr("tests.excel_shim.extensions.FORMATS_FROM_BELOW", None)
    desk.bring(register([1, 2]))

    with desk.book.editing():
        desk.book.shift("Payments", Shift([(6, 1)], range(1, 6)))

    assert desk.book.looks("Payments", Rect(6, 1, 6, 5)) == {}
    assert len({desk.book.number_format(Spot("Payments", row, 4)) for row in (6, 7)}) == 1


def test_looks_hidden_rows_outlines_and_names_are_read_as_they_were_set(desk):
    book, marked = desk.book, Style(color="FF0000", struck=True, underlined=True)
    desk.excel.book.names.add("Rate", "=Sheet1!$A$1")
    book.paint("Sheet1", [Rect(3, 1, 3, 2)], marked)
    book.paint("Sheet1", [Rect.cell(6, 3)], Style(fill="FFFF00", bold=True))
    book.hide_rows("Sheet1", [range(2, 4), range(7, 8)], hidden=True)
    book.outline("Sheet1", {4: 1, 5: 2})
    book.define("Rate", "=Sheet1!$B$2")

    looks = {(3, 1): marked, (3, 2): marked, (6, 3): Style(fill="FFFF00", bold=True)}
    assert book.looks("Sheet1", Rect(1, 1, 9, 4)) == looks
    hidden = [book.hidden_rows("Sheet1", rows) for rows in (range(1, 9), range(2, 4), range(4, 6))]
    assert hidden == [{2, 3, 7}, {2, 3}, set()]
    assert [desk.saved()["Sheet1"].row_dimensions[row].outlineLevel for row in (4, 5)] == [1, 2]
    assert book.definitions() == {"Rate": "=Sheet1!$B$2"}


@pytest.mark.parametrize(
    "change",
    [
        lambda value: value + 0.01 if isinstance(value, float) else value,
        lambda value: str(value) if type(value) is dt.date else value,
        lambda value: value + dt.timedelta(1) if type(value) is dt.date else value,
        lambda value: value.text if isinstance(value, Formula) else value,
        lambda value: "Amount2" if value == "Amount" else value,
        lambda value: None if value == 22.0 else value,
    ],
    ids=["figure", "type", "date", "formula", "heading", "dropped"],
)
def test_an_import_that_excel_changes_is_taken_back(desk, monkeypatch, change):
    def write_once_wrongly(calls, cells_at, top, left, block, write=live_cells.write, **how):
        changed = [[change(value) for value in row] for row in block]
        if changed != block:
            monkeypatch.undo()
        write(calls, cells_at, top, left, changed, **how)

    before = desk.everything()
    monkeypatch.setattr(live_cells, "write", write_once_wrongly)

    with pytest.raises(CrossfootError):
        desk.bring(register([1, 2], 11))
    assert desk.everything() == before


def test_a_table_that_excel_lays_elsewhere_is_taken_back(desk, monkeypatch):
    desk.bring(register([1, 2]))
    before, confirm = desk.everything(), desk.book.confirm

    def stretched():
        desk.excel.book.sheets["Payments"].tables[0].api.Resize(cells(desk, "A5:E11"))
        confirm()

    monkeypatch.setattr(desk.book, "confirm", stretched)
    with pytest.raises(CrossfootError, match="over A5:E11 instead of A5:E7"):
        desk.refresh(register([3, 4], 11))
    assert desk.everything() == before


def test_a_busy_excel_is_not_taken_for_one_without_workbooks(excel):
    excel.busy_at = range(excel.calls + 2, excel.calls + 200, 2)
    assert attach(excel.hwnd, "Book1.xlsx").sheets() == ["Sheet1"]


def test_editing_trusts_nothing_from_an_earlier_look(desk):
    book, first = desk.book, Rect.cell(1, 1)
    with book.one_look():
        assert book.read("Sheet1", first) == [[None]]
        cells(desk, "A1", "Sheet1").Value = "typed meanwhile"
        with book.editing():
            assert book.read("Sheet1", first) == [["typed meanwhile"]]
    cells(desk, "A1", "Sheet1").Value = "typed since"
    assert book.read("Sheet1", first) == [["typed since"]]


def test_what_is_read_while_editing_follows_each_write_and_shift(desk):
    desk.type("A1", "a", 1.0, "=A2", sheet="Sheet1")
    book, area = desk.book, Rect(1, 1, 4, 1)
    with book.editing():
        assert book.read("Sheet1", area) == [["a"], [1], [Formula("=A2")], [None]]
        book.write("Sheet1", 1, 1, [["b"]])
        book.shift("Sheet1", Shift([(2, 1)]))
        assert book.read("Sheet1", area) == [["b"], [None], [1], [Formula("=A3")]]


def test_with_nothing_but_a_shape_selected_there_is_no_selection(desk):
    desk.excel.lacks = ("Worksheet",)
    assert desk.book.selection() is None
