"""What is left when any one call to Excel goes wrong."""

from collections import Counter

import pytest
from pyopenvba.interpreter._values import EMPTY

from crossfoot.errors import CrossfootError
from crossfoot.recipe import Recipe
from crossfoot.refresh.column_matching import compare
from crossfoot.refresh.replacing import refresh
from crossfoot.sheets.books.book import Spot
from crossfoot.sheets.books.transaction import HalfDoneError
from crossfoot.sheets.first_import import import_tables
from tests.excel_shim import new_excel
from tests.sheets.desk import Desk
from tests.sheets.reports import register, source

SETTINGS = ("ScreenUpdating", "EnableEvents", "Interactive", "Calculation", "PrintCommunication")


def importing(desk):
    return lambda: import_tables(desk.book, [(register([1, 2]), Recipe())], source("first.pdf"))


def importing_over_cells(desk):
    desk.type("B7", "mine", "=1+1", sheet="Sheet1")
    tables, at = [(register([1, 2]), Recipe())], Spot("Sheet1", 2, 2)
    return lambda: import_tables(desk.book, tables, source("first.pdf"), at=at, overwrite=True)


def refreshing(desk):
    desk.bring(register([1, 2, 3, 4]))
    desk.add_column("Note", "one", "two")
    desk.type("A1", "=SUM(Payments!D6:D9)", sheet="Summary")
    proposals = [compare(desk.entry, register([2, 5], 11), source("next.pdf"))]
    return lambda: refresh(desk.book, proposals)


def state(excel, *, exactly=True):
    """From the model itself, which is quick. The times and salts of two runs differ."""
    api, book = excel.book.app.api, excel.app.application.workbooks_.books[0]
    sheets = {
        sheet.name: (
            [(table.name, table.area) for table in sheet.tables],
            {
                at: cell.formula or cell.value
                for at, cell in sheet.cells_.items()
                if (cell.formula or cell.value not in (EMPTY, "")) and (exactly or sheet.tables)
            },
        )
        for sheet in book.sheets_
    }
    return sheets, [getattr(api, name) for name in SETTINGS], excel.book.api.AutoSaveOn


@pytest.fixture(params=[importing, importing_over_cells, refreshing])
def prepared(request, excel, tmp_path):
    def prepare():
        desk = Desk(tmp_path, new_excel())
        desk.excel.book.api.AutoSaveOn = True
        return desk.excel, request.param(desk)

    return prepare


def undisturbed(prepared):
    excel, job = prepared()
    excel.log.clear()
    job()
    return list(excel.log), state(excel, exactly=False)


def test_a_user_who_clicks_at_every_call_only_slows_the_job(prepared):
    members, done = undisturbed(prepared)
    excel, job = prepared()
    start, needed = excel.calls, len(members)
    excel.busy_at = {start + n for n in range(1, 4 * needed) if n % 3}

    job()

    assert excel.calls - start >= 3 * needed
    excel.busy_at = ()
    assert state(excel, exactly=False) == done


def test_whichever_call_is_refused_the_job_is_done_or_nothing_is(prepared):
    members, done = undisturbed(prepared)
    excel, job = prepared()
    before, ends = state(excel), Counter()
    # Every call up to the last reading back; of the formatting after it, one to each member.
    confirmed = len(members) - members[::-1].index("Value2")
    afterwards = {name: call for call, name in enumerate(members, 1) if call > confirmed}

    for call in [*range(1, confirmed + 1), *afterwards.values()]:
        excel.fail_at = excel.calls + call
        try:
            job()
        except CrossfootError:
            excel.fail_at = None
            assert state(excel) == before, call
            ends["taken back"] += 1
        else:  # a call that we can do without
            excel.fail_at = None
            assert state(excel, exactly=False) == done, call
            ends["done"] += 1
            excel, job = prepared()
            before = state(excel)

    assert min(ends["taken back"], ends["done"]) > 20


def test_autosave_stays_off_while_half_an_import_stands(excel, tmp_path, monkeypatch):
    def fail(*_):
        excel.refuses = ("Delete",)
        raise CrossfootError("No.")

    excel.book.api.AutoSaveOn = True
    monkeypatch.setattr("crossfoot.sheets.store.workbook_store.Store.save", fail)

    with pytest.raises(HalfDoneError, match="without saving"):
        Desk(tmp_path, excel).bring(register([1]))

    assert (excel.book.api.AutoSaveOn, excel.book.app.api.Interactive) == (False, True)
