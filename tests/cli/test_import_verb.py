import csv
import datetime as dt
import subprocess
import sys

import openpyxl
import pytest

from crossfoot.sheets.books.file_book import FileBook
from crossfoot.sheets.catalog import list_imports
from tests.cli.reports import PAYMENTS, fees_then_payments, payments
from tests.pdfs import Pdf


@pytest.fixture(autouse=True)
def reports(tmp_path):
    (tmp_path / "march.pdf").write_bytes(payments())
    (tmp_path / "two.pdf").write_bytes(fees_then_payments())


def records(path, sheet):
    cells = openpyxl.load_workbook(path)[sheet]
    (table,) = cells.tables.values()
    return [[cell.value for cell in row] for row in cells[table.ref]]


def test_a_workbook_is_opened_without_numpy_which_can_still_be_loaded(tmp_path):
    script = """
import pathlib, sys
from crossfoot.cli.targets import open_book
open_book(pathlib.Path("new.xlsx"), or_start=True)
assert "numpy" not in sys.modules
import numpy
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)


def test_by_default_a_workbook_is_written_beside_the_pdf(crossfoot):
    result = crossfoot("import", "march.pdf")
    assert result.exit_code == 0
    assert result.stdout.splitlines() == [
        'Table 1 "Payments", page 1: written to sheet "Payments" of march.xlsx.',
        "4 rows. Ties to 1 printed total.",
    ]
    first = records("march.xlsx", "Payments")[1]
    assert first == [dt.datetime(2026, 3, 13), "Ashgrove Homes", "00123", 1200, 1]


def test_a_table_that_differs_is_written_and_exits_with_three(crossfoot, tmp_path):
    (tmp_path / "wrong.pdf").write_bytes(payments("1,733.57"))
    result = crossfoot("import", "wrong.pdf")
    assert result.exit_code == 3
    assert "1,733.57" in result.stdout
    assert len(records("wrong.xlsx", "Payments")) == 5


def test_doubts_are_said_aloud_since_a_csv_file_cannot_mark_them(crossfoot, tmp_path):
    rows = [*PAYMENTS * 4, *[["21/03/2026", "Foxlow Hire", "00127", "n/a"]] * 7]
    (tmp_path / "doubts.pdf").write_bytes(payments("6,935.00", rows=rows))
    shown = crossfoot("import", "doubts.pdf", "-o", "out.csv").stdout.splitlines()
    assert any(line.startswith("  Doubtful") and "n/a" in line for line in shown)
    assert shown[-1].endswith("more, which `crossfoot tables --full` shows")


def test_the_main_table_is_taken_and_the_others_are_named(crossfoot):
    shown = crossfoot("import", "two.pdf").stdout.splitlines()
    assert shown[0].startswith('Table 2 "Payments"')
    assert shown[-1] == '  Table 1 "Fees", page 1: 3 rows by 2 columns'


def test_the_main_table_is_picked_before_the_choices_shrink_it(crossfoot):
    result = crossfoot("import", "two.pdf", "--rows", "2", "--columns", "1")
    assert result.stdout.startswith("Table 2")


def test_all_gives_each_table_a_sheet_and_a_recipe_of_its_own(crossfoot, tmp_path):
    assert crossfoot("import", "two.pdf", "--all").exit_code == 0
    fees, paid = list_imports(FileBook(tmp_path / "two.xlsx"))
    assert (fees.sheet, paid.sheet) == ("Fees", "Payments")
    assert fees.recipe != paid.recipe


def test_an_existing_workbook_gains_a_sheet_and_loses_nothing(crossfoot):
    mine = openpyxl.Workbook()
    mine.active.title, mine.active["A1"] = "Paid", "mine"
    mine.save("book.xlsx")
    result = crossfoot("import", "march.pdf", "-o", "book.xlsx", "--sheet", "Paid")
    assert 'sheet "Paid (2)"' in result.stdout
    assert openpyxl.load_workbook("book.xlsx")["Paid"]["A1"].value == "mine"


def test_the_layout_decides_whether_the_total_is_in_the_table(crossfoot):
    crossfoot("import", "march.pdf", "--layout", "printed")
    assert records("march.xlsx", "Payments")[-1][1] == "Total"


def test_a_csv_file_is_replaced_only_when_asked(crossfoot, tmp_path):
    target = tmp_path / "OUT.CSV"
    target.write_text("mine")
    assert crossfoot("import", "march.pdf", "-o", target).exit_code == 1
    assert target.read_text() == "mine"
    assert crossfoot("import", "march.pdf", "-o", target, "--overwrite").exit_code == 0
    assert len(list(csv.reader(target.read_text("utf-8-sig").splitlines()))) == 5


def test_all_gives_each_table_a_csv_file(crossfoot, tmp_path):
    crossfoot("import", "two.pdf", "--all", "-o", "out.csv")
    assert sorted(path.name for path in tmp_path.glob("*.csv")) == ["out-1.csv", "out-2.csv"]


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["gone.pdf"], 1, "gone.pdf"),
        (["letter.pdf"], 1, "No table"),
        (["."], 1, "folder"),
        (["march.pdf", "-o", "nowhere/book.xlsx"], 1, "no folder"),
        (["march.pdf", "-o", "damaged.xlsx"], 1, "damaged.xlsx"),
        (["march.pdf", "-o", "macros.xlsm"], 1, "ribbon"),
        (["march.pdf", "-o", "march.pdf"], 2, "must end in .xlsx or .csv"),
        (["march.pdf", "--all", "--table", "1"], 2, "--all"),
    ],
)
def test_a_refusal_names_the_cause_and_writes_nothing(crossfoot, tmp_path, arguments, code, cause):
    letter = Pdf()
    letter.text(50, 80, "Thank you for your order.")
    letter.save(tmp_path / "letter.pdf")
    for name in ("damaged.xlsx", "macros.xlsm"):
        (tmp_path / name).write_text("mine")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = crossfoot("import", *arguments)
    assert (result.exit_code, result.stdout) == (code, "")
    assert cause in result.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
