"""The stored format. Each fixture was saved in its version, and is never made again."""

import datetime as dt
import json
import shutil
from pathlib import Path

import pytest

from crossfoot.errors import CrossfootError
from crossfoot.refresh.replacing import undo_refresh
from crossfoot.sheets.books.file_book import FileBook
from crossfoot.sheets.catalog import list_imports, read_log
from tests.excel_shim import new_excel
from tests.sheets.desk import Desk
from tests.sheets.reports import register, row, statement, table

FIXTURE = Path(__file__).parent / "fixtures" / "format-1.xlsx"


@pytest.fixture(params=["file", "excel"])
def saved(request, tmp_path, excel):
    """Payments for October, with notes, then refreshed to November; and an income statement."""
    path = shutil.copy(FIXTURE, tmp_path / "book.xlsx")
    desk = Desk(tmp_path, new_excel(path=path) if request.param == "excel" else None)
    if not desk.excel:
        desk.book = FileBook(path)
    desk.name = desk.sheet = "Payments"
    return desk


def test_a_workbook_of_format_1_opens_whole(saved):
    payments, income = list_imports(saved.book)

    assert (payments.recipe.identify_by, payments.status, payments.rows) == (("No",), "tied", 3)
    assert payments.reports[0].period == (dt.date(2026, 11, 1), dt.date(2026, 11, 28))
    assert not payments.recipe.join_lists
    assert (income.layout, income.units) == ("printed", "in thousands")
    assert [entry.action for entry in read_log(saved.book)] == ["import", "import", "refresh"]


def test_a_workbook_of_format_1_refreshes(saved):
    assert saved.refresh(register([3, 5], 12)).notices == []
    assert (saved.column("Note"), saved.column("Double")) == (["chase", None], ["=D6*2", "=D7*2"])

    saved.name = "Income_statement"
    saved.refresh(statement({"Grants": 1, "Sales": 9}, {"Rent": 2}, units="in thousands"))
    assert saved.get("A1", "Summary") == "='Income statement'!B9"


def test_a_workbook_of_format_1_undoes_its_refresh(saved):
    undo_refresh(saved.book)

    assert saved.column("Amount") == [10, 99, 30]
    assert saved.column("Note") == [dt.date(2026, 10, 5), None, "chase"]
    assert saved.lines("Set aside") == []


def test_a_workbook_of_format_1_is_cleaned_when_first_written_and_can_still_be_undone(saved):
    saved.bring(table(["Item", "Cost"], [row("Ink", 3)]))
    saved.name = saved.sheet = "Payments"

    assert saved.get("B1", "Crossfoot") == 2
    assert not any(word in saved.hidden_text() for word in ("Payee 3", "Sales", "chase"))
    assert "Page 1 of 1" not in str(saved.lines("Checks"))
    assert saved.get("G3:K3", "Import log")[0][1:] == ["Period", "Fields", "Total", "Note"]
    undo_refresh(saved.book)
    assert saved.column("Amount") == [10, 99, 30]
    assert not any(entry.recipe.join_lists for entry in list_imports(saved.book)[:2])


def test_a_workbook_of_format_2_refreshes_on_any_computer(tmp_path):
    """Payments for October, with a note, then refreshed to November; and an income statement."""
    desk = Desk(tmp_path)
    desk.book, desk.name = FileBook(FIXTURE.with_name("format-2.xlsx")), "Payments"

    assert desk.refresh(register([3, 5], 12)).notices == []
    assert desk.column("Note") == ["chase", None]
    desk.name = "Income_statement"
    assert desk.refresh(statement({"Grants": 1, "Sales": 9}, {"Rent": 2}, net=True)).notices == []
    assert desk.column("May 2026")[3] == "=SUM(B7:B8)"


def with_recipe(**fields):
    return lambda text: json.dumps(json.loads(text) | {"recipe": fields})


@pytest.mark.parametrize(
    ("cell", "change", "said"),
    [
        ("B1", lambda _: 3.0, "newer version of Crossfoot"),
        ("B1", lambda _: None, "damaged .its version is missing"),
        ("C2", lambda text: text[:40], "damaged"),
        ("C2", with_recipe(tolerance="loose"), "damaged .*tolerance"),
        ("C2", with_recipe(tolerance=7), "tolerance must be"),
        ("C2", with_recipe(run="calc.exe"), 'unknown field "run"'),
        ("C4", lambda text: text[::-1], "damaged"),
        ("C4", lambda text: None, "damaged"),
    ],
)
def test_a_damaged_or_newer_recipe_gets_a_clear_message(file_desk, elsewhere, cell, change, said):
    file_desk.bring(register([1]))
    elsewhere()
    file_desk.type(cell, change(file_desk.get(cell, "Crossfoot")), sheet="Crossfoot")

    with pytest.raises(CrossfootError, match=said):
        file_desk.refresh(register([2]))
