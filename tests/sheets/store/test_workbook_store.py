"""A workbook holds nothing that its visible sheets do not show, and works on any computer."""

import datetime as dt
import os
import re
import stat
import sys
import time
from decimal import Decimal

import pytest
from msgspec.structs import replace

from crossfoot.errors import CrossfootError
from crossfoot.model import Box, Check, Dropped, Place, ReportField
from crossfoot.pipeline import find_tables
from crossfoot.reading import Document
from crossfoot.recipe import Correction, Recipe, Region, Treatment
from crossfoot.refresh.replacing import can_undo
from crossfoot.selection import select
from crossfoot.sheets.books.book import Rect, Shift, Spot, Style
from crossfoot.sheets.catalog import place_in_pdf
from crossfoot.sheets.content import formats
from crossfoot.sheets.store import private_copies
from crossfoot.sheets.store.skeleton import digests
from tests.pdfs import table_pdf
from tests.sheets.reports import register, row, statement, table

STAFF = [
    ["Alder", "900-55-1000", "3,017.25", "10.00"],
    ["Birch", "900-55-1001", "3,123.45", "17.77"],
    ["Cedar", "900-55-1002", "3,246.90", "25.54"],
    ["Dunmore", "900-55-1003", "3,370.35", "33.31"],
]
PAY = ("900-55", "3017", "3,017", "3370", "3,370", "12757", "12,757", "12,758", "12758")


def payroll(tmp_path, total="12,757.95"):
    rows = [["Employee", "SSN", "Salary", "Expenses"], *STAFF, ["Total", "", total, "86.62"]]
    (tmp_path / "pay.pdf").write_bytes(table_pdf(rows, title="Payroll"))
    with Document(tmp_path / "pay.pdf") as document:
        return find_tables(document, Recipe())[0]


def cited(words, text):
    """Digests and tokens are random digits, in which a figure may stand by chance."""
    return [word for word in words if word in re.sub(r"[0-9a-f]{16,}", "", text)]


@pytest.mark.parametrize("total", ["12,757.95", "12,758.95"], ids=["tied", "differs"])
def test_nothing_of_a_left_out_column_is_in_the_workbook(desk, tmp_path, total):
    recipe = Recipe(columns="Employee,Expenses")
    desk.bring(select(payroll(tmp_path, total), recipe), recipe)

    assert cited((*PAY, "SSN", "Salary"), desk.all_text()) == []
    assert ("differs" in desk.get("A2")) == (total != "12,757.95")


def test_nothing_of_a_left_out_row_is_in_the_workbook(desk, tmp_path):
    recipe = Recipe(rows="1:4", treatments=(Treatment("Dunmore", "drop"),))
    desk.bring(select(payroll(tmp_path), recipe), recipe)

    assert cited(("Dunmore", "dunmore", "1003", "3370", "3,370"), desk.all_text()) == []


def test_what_is_deleted_is_gone_at_once(desk, tmp_path):
    desk.bring(payroll(tmp_path))
    desk.delete_column("SSN")
    desk.delete_column("Salary")
    desk.book.shift(desk.sheet, Shift([(6, 1)], delete=True))

    assert cited((*PAY, "Alder"), desk.all_text()) == []


def test_the_hidden_sheet_holds_no_label_balance_field_or_verdict(desk):
    account = ReportField("Account", "40-1234-77", "text", "40-1234-77", 1, meaning="account")
    wrong = Check("Total", False, 'It prints 777.77 at "Fees".', "total", Place(2, 1), 1)
    report = statement({"Sales": 50, "Fees": 30}, {"Rent": 20}, fields=[account], checks=[wrong])
    report = replace(report, opening=Decimal("555.55"), closing=Decimal("666.66"))
    report = replace(report, verdict=wrong.detail, dropped=[Dropped(1, "J. Smith", "page header")])
    fix = Correction(Region(1, Box(0, 0, 1, 1)), "888.88")
    desk.bring(report, Recipe(corrections=(fix,)))

    words = ("sales", "Fees", "Revenues", "1234-77", "555.", "666.", "777.", "888.", "Smith")
    assert cited(words, desk.hidden_text()) == []
    assert desk.entry.recipe.corrections == (fix,)


def test_a_deleted_sheet_leaves_the_shared_sheets_at_the_next_write(desk, tmp_path):
    desk.bring(payroll(tmp_path))
    desk.add_column("Note", "chase")
    next_month = payroll(tmp_path)
    del next_month.rows[0]
    desk.refresh(replace(next_month, checks=[]))
    desk.book.remove_sheet(desk.sheet)
    desk.bring(register([1]))

    assert cited((*PAY, "Alder", "Salary"), desk.all_text()) == []
    assert not can_undo(desk.book)
    assert [line[4] for line in desk.lines("Set aside")] == ["chase"]


def test_a_deleted_column_comes_back_neither_by_refresh_nor_by_undo(desk, tmp_path):
    desk.bring(payroll(tmp_path, "12,758.95"))
    desk.add_column("Note", "chase")
    desk.type("C7", 3017.0)
    next_month = payroll(tmp_path)
    next_month.rows[0] = row("Elm", "900-55-1009", 3017.25, 10)
    desk.refresh(next_month)
    desk.undo()
    desk.delete_column("SSN")
    desk.delete_column("Salary")

    desk.refresh(next_month)
    assert cited(PAY, desk.all_text()) == []
    desk.undo()
    assert cited(PAY, desk.all_text()) == []


def test_a_digest_fits_too_many_guesses_to_give_a_value_back():
    def seal(number):
        return digests([["Alder", f"900-55-{number:05}"], ["Birch", "900-55-00001"]], "salt")

    assert sum(seal(guess) == seal(1000) for guess in range(40_000)) > 3


def test_undo_goes_back_twelve_steps_and_no_further(file_desk):
    file_desk.bring(register([1, 2]))
    file_desk.add_column("Note", None, "chase")
    for step in range(3, 16):
        file_desk.refresh(register([2, step]))

    for step in range(14, 2, -1):
        file_desk.undo()
        assert (file_desk.column("Amount"), file_desk.column("Note")) == (
            [20, step * 10],
            ["chase", None],
        )
    with pytest.raises(CrossfootError, match="no refresh to undo"):
        file_desk.undo()


def test_undo_follows_a_renamed_table_and_each_copy_of_a_workbook(file_desk):
    file_desk.bring(register([1]))
    file_desk.refresh(register([2]))
    file_desk.rename_table("Paid")
    file_desk.refresh(register([3]))
    copy = file_desk.path.read_bytes()

    for _ in range(2):
        file_desk.path.write_bytes(copy)
        file_desk.book = type(file_desk.book)(file_desk.path)
        file_desk.undo(), file_desk.undo()
        assert file_desk.column("Amount") == [10]
        assert {line[0] for line in file_desk.lines("Checks")} == {"Paid"}


def test_another_computer_cannot_undo_and_says_why(desk, elsewhere):
    desk.bring(register([1]))
    desk.refresh(register([2]))
    before = desk.everything()
    elsewhere()

    with pytest.raises(CrossfootError, match="cannot be undone here"):
        desk.undo()
    assert desk.everything() == before


def test_another_computer_refreshes_a_sorted_table_with_its_notes_and_marks(desk, elsewhere):
    wrong = Check("Balance", False, "Off.", "balance", Place(0, 3), 1)
    desk.bring(register([1, 2, 3], checks=[*register([1, 2, 3]).checks, wrong], status="differs"))
    desk.add_column("Note", "one", None, "three")
    desk.book.rename_columns(desk.table, {3: "Supplier"})
    desk.book.write(desk.sheet, 6, 1, desk.get("A6:F8")[::-1])
    desk.book.paint(desk.sheet, [Rect.cell(6, 4)], Style(fill=""))
    desk.book.paint(desk.sheet, [Rect.cell(8, 4)], Style(fill=formats.WRONG))
    elsewhere()

    outcome = desk.refresh(register([1, 3, 4, 5], 11))

    assert (outcome.notices, desk.column("Note")) == ([], ["one", "three", None, None])
    assert desk.column("Supplier")[0] == "Payee 1"
    assert (desk.get("A2"), desk.get("C11:D11")) == ("4 rows.", [["Total", 143]])
    assert desk.book.looks(desk.sheet, Rect(6, 1, 9, 6)) == {}
    desk.undo()
    assert (desk.column("Amount"), desk.get("D10")) == ([30, 20, 10], 60)


def test_another_computer_keeps_whole_the_rows_among_which_something_was_typed(
    file_desk, elsewhere
):
    def ledger(month):
        rows = [row(f"A{n}", n * month, page=1 + n // 70) for n in range(210)]
        return table(["Ref", "Amount"], rows)

    file_desk.bring(ledger(1))
    file_desk.type("B100", 99.5)
    elsewhere()
    file_desk.append(table(["Ref", "Amount"], [row("B1", 5)]), "more.pdf")
    elsewhere()

    outcome = file_desk.refresh(ledger(2), {})

    kept = [line[4] for line in file_desk.lines("Set aside")]
    assert (len(kept), "A94  |  99.5" in kept) == (70, True)
    assert "keeps 70 rows whole" in outcome.notices[0]


def test_another_computer_reads_the_balances_fields_and_lines_from_the_sheet(desk, elsewhere):
    account = ReportField("Account no.", "40-12", "text", "40-12", 1, meaning="account")
    rows = [row(dt.date(2026, 3, day), "Fee", 5, 100 - 5 * day) for day in (1, 2)]
    report = table(["Date", "Text", "Paid", "Balance"], rows, fields=[account])
    here = desk.bring(replace(report, opening=Decimal(100), closing=Decimal(90))).reports[0]
    elsewhere()

    there = desk.entry.reports[0]
    assert (there.opening, there.closing, there.stated) == (100, 90, {"account": "40-12"})
    assert there.prints_the_same(here)
    assert place_in_pdf(desk.book, Spot(desk.sheet, 7, 2)).box.top == 20


def test_another_computer_appends_with_the_totals_and_checks_that_were_there(desk, elsewhere):
    desk.bring(register([1, 2], 10), file="oct.pdf")
    checks = desk.lines("Checks")
    elsewhere()

    desk.append(register([3], 11), "nov.pdf")

    assert desk.get("C10:D10") == [["Printed totals", 63]]
    assert [line[:6] for line in desk.lines("Checks")[:2]] == [line[:6] for line in checks]
    assert desk.lines("Set aside") == []


def test_private_copies_are_bounded_in_age_and_size(elsewhere, monkeypatch):
    elsewhere()
    old, first, second, third = (f"{private_copies.new_token()}.undo" for _ in range(4))
    private_copies.keep({old: b"1", first: b"12345", second: b"12345"})
    for name, days in ((old, private_copies.KEPT_DAYS + 1), (first, 2), (second, 1)):
        os.utime(private_copies.folder() / name, (time.time() - days * 24 * 3600,) * 2)
    assert private_copies.recall(old) is None

    monkeypatch.setattr(private_copies, "MOST_BYTES", 12)
    private_copies.keep({third: b"12345"})

    assert {path.name for path in private_copies.folder().iterdir()} == {second, third, "tally"}


def test_the_copies_are_looked_through_once_a_day_while_there_is_room(elsewhere, monkeypatch):
    elsewhere()
    name = f"{private_copies.new_token()}.undo"
    private_copies.keep({name: b"1"})
    expired = private_copies.folder() / name
    os.utime(expired, (0, 0))

    private_copies.keep({})
    assert expired.exists()

    tomorrow = time.time() + private_copies.DAY
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    private_copies.keep({})
    assert not expired.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="the folder's own access list does this")
def test_private_copies_are_for_their_user_alone(file_desk, elsewhere):
    elsewhere()
    file_desk.bring(register([1]))

    paths = [private_copies.folder(), *private_copies.folder().iterdir()]
    assert [stat.S_IMODE(path.stat().st_mode) for path in paths] == [0o700, *[0o600] * 3]


def test_a_workbook_cannot_name_another_file_as_its_copy(elsewhere):
    elsewhere()
    private_copies.keep({})
    (private_copies.folder().parent / "other.undo").write_text("1")

    assert private_copies.recall("../other.undo") is None


def test_a_data_folder_that_cannot_be_written_costs_only_the_undo(file_desk, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("CROSSFOOT_DATA", str(tmp_path / "file"))
    file_desk.bring(register([1]))

    [notice] = file_desk.refresh(register([2])).notices

    assert ("cannot be undone" in notice, file_desk.column("Amount")) == (True, [20])


def test_the_log_has_the_totals_of_appended_files_until_their_column_is_deleted(file_desk):
    file_desk.bring(register([1], 9))
    assert [line[9] for line in file_desk.lines("Import log")] == [None]
    file_desk.append(register([2], 10), "oct.pdf")
    assert [line[9] for line in file_desk.lines("Import log")] == [9, 20]

    file_desk.delete_column("Amount")
    file_desk.append(register([3], 11), "nov.pdf")
    assert [line[9] for line in file_desk.lines("Import log")] == [None] * 3
