import datetime as dt
from decimal import Decimal

import pytest

from crossfoot.errors import CrossfootError
from crossfoot.model import ReportField
from crossfoot.recipe import Recipe
from crossfoot.refresh.appending import Batch, append
from crossfoot.refresh.column_matching import compare
from crossfoot.refresh.replacing import replace_import, undo_refresh
from crossfoot.sheets.catalog import read_log
from tests.sheets.reports import register, row, source, table


def add(desk, **reports):
    entry = desk.entry
    proposals = [compare(entry, table, source(f"{name}.pdf")) for name, table in reports.items()]
    outcome = append(desk.book, Batch(entry, proposals, []))
    desk.reopen()
    return outcome


def test_reports_go_in_date_order_around_the_rows_that_are_there(desk):
    desk.bring(register([1, 2], 10), file="oct.pdf")
    desk.add_column("Double", "=D6*2", "=D7*2")
    desk.add_column("Note", None, "chase")
    desk.type("D6", 9.0)
    desk.type("A1", "=SUM(Payments!D6:D7)", "=Payments!D9", sheet="Summary")

    outcome = add(desk, dec=register([4], 12), sep=register([5], 9), nov=register([3], 11))

    assert desk.column("Source") == ["sep.pdf", "oct.pdf", "oct.pdf", "nov.pdf", "dec.pdf"]
    assert desk.column("Amount") == [45, 9, 20, 33, 48]
    assert desk.column("Note") == [None, None, "chase", None, None]
    assert desk.column("Double") == [f"=D{at}*2" for at in range(6, 11)]
    assert desk.get("A1:A2", "Summary") == [["=SUM(Payments!D6:D10)"], ["=Payments!D12"]]
    assert desk.get("C12:D12") == [["Printed totals", 156]]
    assert desk.get("A2") == "5 rows from 4 reports. Each ties to its printed figures."
    assert (outcome.added, outcome.rows, outcome.notices) == (3, 5, [])
    assert [entry.file for entry in read_log(desk.book)][1:] == ["sep.pdf", "nov.pdf", "dec.pdf"]
    assert [line[1] for line in desk.lines("Checks")][::2] == [
        *dict.fromkeys(desk.column("Source"))
    ]


def test_the_same_report_is_never_added_twice(desk):
    desk.bring(register([1], 10), file="oct.pdf")
    assert add(desk, nov=register([2], 11), copy=register([2], 11)).added == 1
    before = desk.everything()

    outcome = add(desk, download=register([1], 10))

    assert outcome.added == 0
    assert outcome.notices == [
        "download.pdf is in the Table already, as oct.pdf, and was left out."
    ]
    assert desk.everything() == before


def test_overlaps_and_breaks_in_the_balance_are_reported(file_desk):
    file_desk.bring(register([1], closing=Decimal("1200.50")), file="oct.pdf")
    period = (dt.date(2026, 10, 20), dt.date(2026, 11, 19))

    outcome = add(file_desk, nov=register([2], 11, period=period, opening=Decimal("1100.50")))

    assert outcome.notices == [
        "oct.pdf and nov.pdf overlap (20 Oct 2026 to 28 Oct 2026), so rows may be there twice.",
        "nov.pdf opens at 1,100.50, but oct.pdf closes at 1,200.50.",
    ]


def test_a_missing_month_is_named(file_desk):
    file_desk.bring(register([1], 8), file="aug.pdf")

    outcome = add(file_desk, nov=register([2], 11))

    assert outcome.notices == [
        "There is no report for Sep 2026 or Oct 2026, between aug.pdf and nov.pdf."
    ]


def test_a_stale_cheque_does_not_put_its_report_first(file_desk):
    def cheques(*days):
        return table(["Date", "Amount"], [row(dt.date(2026, *day), day[0]) for day in days])

    file_desk.bring(cheques((3, 2), (3, 30)))

    outcome = add(file_desk, april=cheques((1, 5), (4, 2), (4, 9), (4, 16), (4, 29)))

    assert (file_desk.column("Amount"), outcome.notices) == ([3, 3, 1, 4, 4, 4, 4], [])


def stating(**fields):
    return [
        ReportField(name, str(value), "text", value, 1, meaning=name)
        for name, value in fields.items()
    ]


@pytest.mark.parametrize("is_sent", [False, True])
def test_a_recurring_invoice_is_another_report_and_its_copy_is_not(file_desk, elsewhere, is_sent):
    def invoice(number, month):
        fields = stating(number=number, date=dt.date(2026, month, 1))
        return table(["Item", "Amount"], [row("Rent", 2000)], fields=fields)

    file_desk.bring(invoice("4411", 3))
    if is_sent:
        elsewhere()

    outcome = add(
        file_desk, may=invoice("4633", 5), april=invoice("4502", 4), copy=invoice("4411", 3)
    )

    assert outcome.added == 2
    assert [day.month for day in file_desk.column("Period end")] == [3, 4, 5]


def test_another_account_is_left_out_and_logged(file_desk):
    file_desk.bring(register([1], fields=stating(account="1111 2222")))

    outcome = add(
        file_desk,
        masked=register([2], 11, fields=stating(account="XXXX 2222")),
        other=register([3], 12, fields=stating(account="9999 8888")),
    )

    assert outcome.added == 1
    assert "account 9999 8888, not 1111 2222" in outcome.failures[0]
    assert ["left out", "Payments", "other.pdf"] in [
        line[1:4] for line in file_desk.lines("Import log")
    ]


def test_one_report_that_differs_makes_the_whole_table_differ(file_desk):
    file_desk.bring(register([1]))

    outcome = add(file_desk, nov=register([2], 11, status="differs", verdict="Off by 1."))

    assert (outcome.status, file_desk.get("A2")) == (
        "differs",
        "2 rows from 2 reports. A printed figure differs. See the Checks sheet.",
    )


def test_a_column_that_only_later_reports_have_is_added_once(desk):
    desk.bring(register([1]))
    wider = {"headings": ("No", "Date", "Payee", "Amount", "Unit"), "extra": ["HQ"]}

    add(desk, a=register([2], 11, **wider), b=register([3], 12, **wider), c=register([4], 9))
    assert desk.column("Unit") == [None, None, "HQ", "HQ"]


def test_appending_to_a_template_replaces_its_invented_rows(file_desk):
    file_desk.bring(register([1, 2, 3]), template=True)

    add(file_desk, a=register([7], 11, title="Ours"), b=register([8], 12, title="Ours"))

    assert (file_desk.column("Amount"), file_desk.get("A1")) == ([77, 96], "Ours")


def test_a_heading_that_names_one_period_does_not_stand_over_others(file_desk):
    file_desk.bring(register([1], headings=("No", "Date", "Payee", "Paid in October")))

    outcome = add(
        file_desk, nov=register([2], 11, headings=("No", "Date", "Payee", "Paid in November"))
    )

    assert file_desk.column("Paid in") == [10, 22]
    assert '"Paid in October" holds several periods' in outcome.notices[0]


def test_editing_never_throws_appended_reports_away(file_desk):
    file_desk.bring(register([1]))
    add(file_desk, nov=register([2], 11))

    with pytest.raises(CrossfootError, match="holds 2 reports"):
        replace_import(file_desk.book, file_desk.entry, register([1]), Recipe(), source("a.pdf"))


def test_an_append_can_be_undone(desk):
    desk.bring(register([1, 2]))
    desk.add_column("Note", None, "chase")
    before = desk.get("A1:H14")
    add(desk, nov=register([1, 2], 11))

    undo_refresh(desk.book)

    assert desk.get("A1:H14") == before
