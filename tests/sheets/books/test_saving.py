import datetime as dt
import os
from zipfile import ZipFile

import openpyxl
import pytest

from crossfoot.errors import CrossfootError
from crossfoot.sheets.books.book import Rect
from crossfoot.sheets.books.file_book import FileBook
from crossfoot.sheets.books.saving import replacing
from tests.sheets.excel_rules import check_against_excels_rules


@pytest.fixture
def path(tmp_path):
    openpyxl.Workbook().save(tmp_path / "book.xlsx")
    return tmp_path / "book.xlsx"


@pytest.mark.parametrize("number", [20260331, -5, 60, 0.123456789012, 46000.999999999])
@pytest.mark.parametrize("number_format", ["yyyy-mm-dd", "[h]:mm"])
def test_a_number_in_a_dates_format_is_saved_as_it_was(path, number, number_format):
    workbook = openpyxl.load_workbook(path)
    workbook.active["A1"], workbook.active["A2"] = number, dt.date(2026, 3, 31)
    workbook.active["A1"].number_format = number_format
    workbook.save(path)

    book = FileBook(path)
    assert book.read("Sheet", Rect(1, 1, 2, 1))[1] == [dt.date(2026, 3, 31)]
    book.save(path)

    assert f"<v>{number}</v>".encode() in ZipFile(path).read("xl/worksheets/sheet1.xml")


def test_a_template_saved_as_a_workbook_is_one(tmp_path):
    template = openpyxl.Workbook()
    template.template = True
    template.save(tmp_path / "model.xltx")

    FileBook(tmp_path / "model.xltx").save(tmp_path / "new.xlsx")

    check_against_excels_rules(tmp_path / "new.xlsx")


def test_of_two_runs_that_opened_one_file_the_second_to_save_is_refused(path):
    first, second = FileBook(path), FileBook(path)
    first.write("Sheet", 1, 1, [["first"]])
    first.save(path)

    with pytest.raises(CrossfootError, match="saved by another run"):
        second.save(path)
    first.save(path)
    assert FileBook(path).read("Sheet", Rect.cell(1, 1)) == [["first"]]


def test_of_two_runs_that_save_at_once_only_one_does(path):
    def save_while_another_does():
        with replacing(path) as earlier:
            earlier.write(b"earlier")
            with replacing(path) as later:
                later.write(b"later")

    with pytest.raises(CrossfootError):
        save_while_another_does()
    assert path.read_bytes() != b"earlier"


def test_drafts_that_a_killed_run_left_are_tidied_away(path):
    killed = replacing(path)
    killed.__enter__().close()
    old, fresh = path.with_name(".crossfoot-0123456789ab.tmp"), path.with_name(".crossfoot-1-2.tmp")
    old.touch(), fresh.touch()
    os.utime(old, (0, 0))

    FileBook(path).save(path)

    assert {one.name for one in path.parent.iterdir()} == {"book.xlsx", fresh.name}


def test_of_two_runs_that_start_one_file_the_second_to_save_is_refused(tmp_path):
    path = tmp_path / "new.xlsx"
    first, second = FileBook.starting(path), FileBook.starting(path)
    first.add_sheet("First")
    second.add_sheet("Second")
    first.save(path)

    with pytest.raises(CrossfootError, match="another run"):
        second.save(path)
    assert FileBook(path).sheets() == ["First"]
