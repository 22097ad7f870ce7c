import os

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from crossfoot_addin.window.mapping import MappingQuestion
from tests.addin.reports import APRIL, HEADINGS, MARCH, STOCK, imports, landed, payments, records
from tests.addin.user import answer, choose, saying, select, shown, type_into, words
from tests.ribbon import click


@pytest.fixture
def march(import_pdf, tmp_path):
    return import_pdf(payments(tmp_path / "march.pdf"))


def test_refresh_suggests_the_newest_pdf_not_yet_imported_and_can_be_undone(play, excel, march):
    april = payments(march.with_name("april.pdf"), APRIL)
    for age, pdf in enumerate((march, april, payments(march.with_name("old.pdf"), MARCH[1:]))):
        os.utime(pdf, (0, 1e9 - age))

    def refresh():
        assert (yield from choose()) == [april.as_posix()]
        assert "Ties" in (yield from answer("Refreshed Payments from april.pdf"))

    play(refresh, lambda: click("Refresh", excel))
    assert landed(excel) == records(APRIL)
    play(lambda: answer("earlier rows are back"), lambda: click("Undo last refresh", excel))
    assert landed(excel) == records(MARCH)


def test_renamed_columns_are_mapped_by_the_user(play, excel, march):
    rows = [[day, ref, payee, amount] for day, payee, ref, amount in APRIL]
    april = payments(march.with_name("april.pdf"), rows, ["Date", "No", "Supplier", "Amount"])

    def script():
        yield from choose(april)
        question = yield shown(MappingQuestion)
        assert "Payee" in words(question)
        select(question.fields["Ref"], "Supplier")
        select(question.fields["Payee"], "Supplier")
        assert question.fields["Ref"].value is None
        select(question.fields["Ref"], "No")
        yield from answer("Match the columns", "Refresh")
        yield from answer("Refreshed")

    play(script, lambda: click("Refresh", excel))
    assert landed(excel)[1:] == records(APRIL)[1:]


def test_cancelling_the_mapping_changes_nothing(play, excel, march):
    april = payments(march.with_name("april.pdf"), APRIL, [*HEADINGS[:3], "Net"])

    def script():
        yield from choose(april)
        yield from answer("Match the columns", "Cancel")

    assert play(script, lambda: click("Refresh", excel)).exit_code == 0
    assert landed(excel) == records(MARCH)


@pytest.mark.parametrize(("reply", "rows"), [("Cancel", MARCH), ("Refresh anyway", APRIL)])
def test_a_report_that_stops_tying_is_shown_first(play, excel, march, reply, rows):
    april = payments(march.with_name("april.pdf"), [*APRIL[:-1], ["Total", "", "", "53.00"]])

    def script():
        yield from choose(april)
        assert "18.00" in (yield from answer("april.pdf does not tie", reply))
        if reply != "Cancel":
            yield from answer("Refreshed")

    play(script, lambda: click("Refresh", excel))
    assert landed(excel) == records(rows)


def test_refresh_all_takes_every_table_of_the_report(play, excel, import_pdf, tmp_path):
    import_pdf(payments(tmp_path / "march.pdf", stock=STOCK), every_table=True)
    stock = [STOCK[0], ["Bolts", "1"], ["Nuts", "2"], ["Total", "3"]]
    april = payments(tmp_path / "april.pdf", APRIL, stock=stock)

    def script():
        yield from choose(april)
        yield from answer("Refreshed 2 tables")

    play(script, lambda: click("Refresh all", excel))
    assert landed(excel, "Payments") == records(APRIL)
    assert landed(excel, "Stock")[1:] == [["Bolts", 1], ["Nuts", 2]]


def test_away_from_every_import_the_user_picks_one(play, excel, import_pdf, tmp_path):
    import_pdf(payments(tmp_path / "march.pdf", stock=STOCK), every_table=True)
    excel.book.sheets[0].activate()
    april = payments(tmp_path / "april.pdf", APRIL)

    def script():
        yield from answer("Which table?", "Continue")
        yield from choose(april)
        yield from answer("Refreshed Payments")

    play(script, lambda: click("Refresh", excel))
    assert [one.sources[-1].name for one in imports(excel)] == ["april.pdf", "march.pdf"]


@pytest.mark.parametrize("how", ["Choose PDFs…", "Choose a folder…"])
def test_append_adds_new_reports_and_names_a_bad_file(play, excel, march, how):
    april = payments(march.with_name("april.pdf"), APRIL)
    bad = march.with_name("bad.pdf")
    bad.write_text("not a PDF")

    def script():
        yield from answer("Append to Payments", how)
        yield from choose(*([april, bad, march] if "PDFs" in how else [march.parent]))
        yield from answer("1 of 3 files will be added", "Add")
        said = yield from answer("Added 1 report to Payments")
        assert "bad.pdf" in said and "march.pdf" in said

    play(script, lambda: click("Append", excel))
    assert [row[:4] for row in landed(excel)] == records(MARCH) + records(APRIL)[1:]


@pytest.mark.parametrize("label", ["Refresh", "Append"])
def test_a_locked_report_asks_for_its_password(play, excel, march, label):
    def script():
        if label == "Append":
            yield from answer("Append to Payments", "Choose PDFs…")
        yield from choose(payments(march.with_name("april.pdf"), APRIL, password="sesame"))
        type_into((yield saying("april.pdf is locked")).findChild(QLineEdit), "sesame")
        if label == "Append":
            yield from answer("Review the reports", "Add")
        yield from answer("Payments")

    play(script, lambda: click(label, excel))
    assert landed(excel)[-1][:4] == records(APRIL)[-1]


def test_a_protected_sheet_is_named_and_stays_as_it_was(play, excel, march):
    excel.book.sheets["Payments"].api.Protect()

    def script():
        yield from choose(payments(march.with_name("april.pdf"), APRIL))
        yield from answer('"Payments" is protected')

    assert play(script, lambda: click("Refresh", excel)).exit_code == 1
    assert landed(excel) == records(MARCH)


def test_refresh_does_not_replace_appended_reports_unasked(play, excel, march):
    april = payments(march.with_name("april.pdf"), APRIL)

    def append():
        yield from answer("Append to Payments", "Choose PDFs…")
        yield from choose(april)
        yield from answer("Review the reports", "Add")
        yield from answer("Added 1 report")

    def refresh():
        yield from choose(april)
        QTest.keyClick((yield saying("all 2 reports")), Qt.Key.Key_Return)

    play(append, lambda: click("Append", excel))
    play(refresh, lambda: click("Refresh", excel))
    play(
        lambda: answer("holds 2 reports, and editing it would keep only one"),
        lambda: click("Edit import", excel),
    )
    assert len(imports(excel)[0].sources) == 2


@pytest.mark.parametrize(
    ("label", "said"),
    [
        ("Refresh", "use Import PDF table first"),
        ("Append", "use Import PDF table first"),
        ("Edit import", "use Import PDF table first"),
        ("Undo last refresh", "no refresh to undo"),
        ("Show in PDF", "did not come from a PDF"),
    ],
)
def test_a_workbook_without_imports_gets_a_sentence(play, excel, label, said):
    assert play(lambda: answer(said), lambda: click(label, excel)).exit_code == 1
