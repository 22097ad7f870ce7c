import openpyxl
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest

from crossfoot_addin import commands
from crossfoot_addin.commands import delivery
from crossfoot_addin.commands.importing import Destination
from crossfoot_addin.verbs import Target, Verb
from crossfoot_addin.window.common.failures import log_file
from tests.addin.reports import MARCH, imports, landed, payments, records
from tests.addin.user import answer, choose, press, select, settled
from tests.ribbon import click


@pytest.fixture
def march(tmp_path):
    return payments(tmp_path / "march.pdf")


def test_two_clicks_put_the_table_on_a_new_sheet(play, excel, march):
    def script():
        yield from choose(march)
        press((yield settled), "Import")

    assert play(script, lambda: click("Import PDF table", excel)).exit_code == 0
    assert landed(excel) == records(MARCH)
    assert [(one.sheet, one.status) for one in imports(excel)] == [("Payments", "tied")]


def test_filled_cells_are_overwritten_only_when_the_user_says_so(play, excel, march):
    sheet = excel.book.sheets[0]
    sheet["C8"].value = "mine"
    sheet["B2"].select()

    def script():
        yield from choose(march)
        window = yield settled
        select(window.findChild(Destination).place, "The selected cell")
        press(window, "Import")
        assert "B2:" in (yield from answer("Overwrite these cells?", "Cancel"))
        press((yield settled), "Import")
        assert sheet["C8"].value == "mine"
        yield from answer("Overwrite these cells?", "Overwrite")

    play(script, lambda: click("Import PDF table", excel))
    assert sheet["B6:C6"].value == ["Date", "Payee"]


@pytest.mark.parametrize(("state", "said"), [("busy", "busy"), ("read_only", "read-only")])
def test_the_window_stays_open_until_excel_can_be_written_to(play, excel, march, state, said):
    def script():
        yield from choose(march)
        window = yield settled
        setattr(excel, state, True)
        press(window, "Import")
        yield from answer(said, "Cancel")
        setattr(excel, state, False)
        press((yield settled), "Import")

    play(script, lambda: click("Import PDF table", excel))
    assert landed(excel) == records(MARCH)


def test_a_table_that_excel_refuses_opens_as_a_new_workbook(play, excel, march, monkeypatch):
    opened = []
    monkeypatch.setattr(delivery.QDesktopServices, "openUrl", lambda url: not opened.append(url))
    excel.refuses = ("Value2",)

    def script():
        yield from choose(march)
        press((yield settled), "Import")
        yield from answer("Excel refused", delivery.AS_NEW_WORKBOOK)
        yield from choose()

    assert play(script, lambda: click("Import PDF table", excel)).exit_code == 0
    assert [url.toLocalFile() for url in opened] == [str(march.with_suffix(".xlsx"))]
    assert openpyxl.load_workbook(march.with_suffix(".xlsx"))["Payments"].tables
    assert len(excel.book.sheets) == 1


def test_in_protected_view_the_user_is_told_to_enable_editing(excel):
    excel.protected_view = True
    clicked = click("Import PDF table", excel)

    assert not clicked.command
    assert "Enable Editing" in clicked.messages[0]


def test_when_the_workbook_has_been_closed_the_table_can_still_go_to_a_file(play, excel, march):
    def script():
        yield from choose(march)
        window = yield settled
        excel.book.close()
        press(window, "Import")
        yield from answer("closed", "Cancel")
        select(window.findChild(Destination).place, "A file")
        press((yield settled), "Import")
        yield from choose(march.with_suffix(".csv"))
        yield from answer("Saved march.csv")

    play(script, lambda: click("Import PDF table", excel))
    assert "Alder Supplies" in march.with_suffix(".csv").read_text()


def test_with_no_excel_enter_saves_a_workbook_and_a_second_import_adds_to_it(play, march):
    def script(exists):
        window = yield settled
        QTimer.singleShot(0, lambda: QTest.keyClick(window, Qt.Key.Key_Return))
        yield from choose()
        if exists:
            yield from answer("Add to march.xlsx?", "Add")
        assert "Ties" in (yield from answer("Saved march.xlsx"))

    for exists in (False, True):
        play(
            lambda exists=exists: script(exists), lambda: commands.run(Verb.IMPORT, Target(), march)
        )
    sheets = openpyxl.load_workbook(march.with_suffix(".xlsx")).worksheets
    assert sum(len(sheet.tables) for sheet in sheets) == 2


def test_a_fault_of_ours_is_a_sentence_and_the_log_holds_no_cells(play, excel, march, monkeypatch):
    def fail(_book, tables, *_, **__):
        raise KeyError(tables[0][0].rows[0].cells[1].text)

    monkeypatch.setattr(delivery, "import_tables", fail)

    def script():
        yield from choose(march)
        press((yield settled), "Import")
        said = yield from answer("did not expect", "Cancel")
        assert str(log_file()) in said and "KeyError" not in said
        press((yield settled), "Close")

    play(script, lambda: click("Import PDF table", excel))
    log = log_file().read_text()
    assert "KeyError" in log and "delivery.py" in log and "Alder" not in log
