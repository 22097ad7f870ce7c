"""Anyone's report fills a template without a question, or is plainly refused."""

import shutil

import openpyxl
import pytest
from click.testing import CliRunner

from crossfoot.cli import main
from crossfoot_addin.templates import templates
from tests.pdfs import Pdf, table_pdf

BANK, AGED, MONTHLY = templates()
SIGNED = ["Date", "Details", "Amount"]


@pytest.fixture
def fill(tmp_path):
    def run(template, content):
        book, pdf = tmp_path / "book.xlsx", tmp_path / "report.pdf"
        if not book.exists():
            shutil.copy(template.workbook, book)
        pdf.write_bytes(content)
        result = CliRunner().invoke(main, ["refresh", str(book), str(pdf)])
        if result.exit_code:
            return result.stderr
        sheet = openpyxl.load_workbook(book)[
            {BANK: "Statement", AGED: "Balances"}.get(template, "Report")
        ]
        headings, *rows = sheet[next(iter(sheet.tables.values())).ref]
        return {cell.value: [row[at].value for row in rows] for at, cell in enumerate(headings)}

    return run


def entries(*amounts, month=3):
    names = ["Payment, thank you", "Oakhanger Timber", "Ridgeway Fuel"]
    pairs = enumerate(zip(names, amounts, strict=True), 14)
    return [SIGNED, *([f"{day}/0{month}/2026", name, amount] for day, (name, amount) in pairs)]


@pytest.mark.parametrize(
    ("title", "amounts"),
    [
        ("Checking account", ("300.00", "-40.00", "-25.00")),
        ("Credit limit and minimum payment", ("-300.00", "40.00", "25.00")),
        ("Credit limit and minimum payment", ("300.00", "-40.00", "-25.00")),
        ("Activity", ("-300.00", "40.00", "25.00")),
    ],
)
def test_one_signed_amount_is_split_into_money_in_and_out_every_month(fill, title, amounts):
    for month in (3, 4):
        columns = fill(BANK, table_pdf(entries(*amounts, month=month), title=title))

        assert (columns["Paid in"], columns["Paid out"]) == ([300, None, None], [None, 40, 25])
        assert columns["Description"][1] == "Oakhanger Timber"


def test_amounts_whose_side_nothing_tells_are_not_guessed(fill):
    said = fill(BANK, table_pdf(entries("300.00", "40.00", "25.00"), title="Checking account"))

    assert '--map "Paid in=?"' in said


def test_once_the_sides_are_known_a_month_of_deposits_is_money_in(fill):
    fill(BANK, table_pdf(entries("300.00", "-40.00", "-25.00"), title="Activity"))

    columns = fill(BANK, table_pdf(entries("1.00", "2.00", "3.00", month=4), title="Activity"))

    assert columns["Paid in"] == [1, 2, 3]


def test_a_part_of_an_account_is_refused(fill):
    pdf = Pdf()
    pdf.table(entries("300.00", "-40.00", "-25.00"))
    pdf.new_page()
    pdf.table([["Card", "Shop", "Used on", "Spent"], *[["Blue", "Elm", "20/03/2026", "9.00"]] * 3])

    assert "only a part of the account" in fill(BANK, pdf.content())


def test_narrower_buckets_are_added_into_the_templates(fill):
    headings = ["Name", "Not due", "1-30", "31 - 60", "61-90", "91-120", "Older", "Total"]
    rows = [[name, *(f"{n}.00" for n in range(1, 7)), "21.00"] for name in ("Cobden", "Dunmere")]

    for _ in range(2):
        columns = fill(AGED, table_pdf([headings, *rows]))
        filled = [columns[heading][0] for heading in ("Customer", "Current", "Over 90", "Total")]
        assert filled == ["Cobden", 1, 11, 21]


def test_a_bucket_that_straddles_two_is_asked_about(fill):
    rows = [["Name", "Current", "1-45", "Over 45"], *[["Cobden", "1.00", "2.00", "3.00"]] * 2]

    assert "--map" in fill(AGED, table_pdf(rows))


def test_this_month_is_the_later_one(fill):
    rows = [["Cost", "Dec 2026", "Jan 2027"], ["Rent", "800", "900"], ["Heat", "40", "50"]]

    assert fill(MONTHLY, table_pdf(rows))["This month"] == [900, 50]
