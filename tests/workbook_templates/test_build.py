"""The shipped templates, as LibreOffice works them out before and after a refresh."""

import datetime as dt
import subprocess

import openpyxl
import pytest
from click.testing import CliRunner
from pytest import approx

from crossfoot import extract
from crossfoot.cli import main
from crossfoot.pipeline import main_table
from crossfoot_addin.templates import templates
from tests.pdfs import table_pdf
from workbook_templates.build import build

# openpyxl cannot read the date axis as LibreOffice saves it.
pytestmark = pytest.mark.filterwarnings("ignore:Unable to read chart")

BANK, AGED, MONTHLY = templates()
OWN_REPORTS = {
    "signed": (
        BANK,
        [
            ["Booked", "Details", "Amount", "Balance"],
            ["13/02/2027", "Ridgeway fuel", "-40.00", "1,210.00"],
            ["13/02/2027", "Refund", "50.00", "1,250.00"],
            ["20/01/2027", "Card takings", "300.00", "1,200.00"],
            ["14/01/2027", "Oakhanger Timber", "-100.00", "900.00"],
        ],
        ["Date=Booked", "Description=Details", "Paid in=Amount", "Paid out="],
    ),
    "minus signs": (
        BANK,
        [
            ["Date", "Description", "Debit", "Credit"],
            ["14/01/2027", "Oakhanger Timber", "-100.00", ""],
            ["20/01/2027", "Card takings", "", "300.00"],
            ["21/01/2027", "Ridgeway fuel", "-40.00", ""],
        ],
        ["Paid out=Debit", "Paid in=Credit", "Balance="],
    ),
    "invoices": (
        AGED,
        [
            ["Invoice", "Due", "Not due", "Up to 30", "Older"],
            ["Cobden Timber"],
            ["B-1001", "14/01/2027", "100.00", "0.00", "0.00"],
            ["B-1002", "15/11/2026", "0.00", "0.00", "50.00"],
            ["Dunmere Fuel"],
            ["B-1003", "16/12/2026", "0.00", "150.00", "0.00"],
            ["Elmstead Print"],
            ["B-1004", "17/01/2027", "400.00", "0.00", "0.00"],
        ],
        [
            *("Account=Invoice", "Current=Not due", "1-30=Up to 30", "Over 90=Older"),
            *("Customer=", "31-60=", "61-90=", "Total="),
        ],
    ),
    "short": (
        MONTHLY,
        [
            ["Cost", "May 2027", "April 2027"],
            ["Rent", "900", "800"],
            ["Heat", "50", "0"],
            ["Travel", "n/a", "700"],
            ["Post", "10", "110"],
        ],
        ["Line=Cost", "This month=May 2027", "Last month=April 2027"],
    ),
}


@pytest.fixture(scope="module")
def books(tmp_path_factory, libreoffice):
    """Every workbook that the tests look at, by name, with the values of its formulas."""
    folder = tmp_path_factory.mktemp("templates")

    def refresh(name, workbook, *arguments):
        words = ["refresh", workbook, *arguments, "-o", folder / f"{name}.xlsx"]
        result = CliRunner().invoke(main, list(map(str, words)))
        assert result.exit_code == 0, result.output

    for template in templates():
        (folder / f"{template.key} 0.xlsx").write_bytes(template.workbook.read_bytes())
        refresh(f"{template.key} 1", template.workbook, template.samples[1])
    refresh("appended", BANK.workbook, *BANK.samples, "--append")
    for name, (template, rows, mapping) in OWN_REPORTS.items():
        pdf = folder / f"{name}.pdf"
        pdf.write_bytes(table_pdf(rows))
        refresh(name, template.workbook, pdf, *(f"--map={pair}" for pair in mapping))
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    convert = [libreoffice, profile, "--headless", "--convert-to", "xlsx", "--outdir", "worked"]
    subprocess.run([*convert, *folder.glob("*.xlsx")], cwd=folder, check=True, capture_output=True)
    worked = (folder / "worked").iterdir()
    return {path.stem: openpyxl.load_workbook(path, data_only=True) for path in worked}


def listed(book, title, sheet="Summary"):
    """The filled lines of the list with this title, each by its first cell."""
    rows = list(book[sheet].iter_rows(max_col=5, values_only=True))
    lines = {}
    for label, *figures in rows[[row[0] for row in rows].index(title) + 2 :]:
        if label in (None, ""):
            break
        lines[label] = figures
    return lines


def records(pdf):
    return main_table(extract(pdf)).to_dataframe()


def balances(book):
    return [line[1] for line in listed(book, "Points of the balance chart", "Workings").values()]


def test_no_formula_fails(books):
    assert len(books) == 7 + len(OWN_REPORTS)
    for name, book in books.items():
        for sheet in book:
            failed = [cell.coordinate for row in sheet for cell in row if cell.data_type == "e"]
            assert not failed, (name, sheet.title)


@pytest.mark.parametrize("month", [0, 1])
@pytest.mark.parametrize("template", templates(), ids=lambda template: template.key)
def test_the_summary_keeps_its_charts_and_says_that_the_report_ties(books, template, month):
    summary = books[f"{template.key} {month}"].active
    assert [summary.cell(row, 1).value[:2] for row in (2, 3, 4)] == ["1.", "2.", "3."]
    assert template.samples[month].name in summary["A6"].value
    assert "Ties to" in summary["A7"].value
    assert summary._charts


def test_appended_statements_add_up_by_month_and_by_category(books):
    book = books["appended"]
    months, categories = listed(book, "By month"), listed(book, "By category")
    fuel_and_couriers = 0
    for month, pdf in enumerate(BANK.samples, 3):
        frame = records(pdf)
        money = [frame["Paid in"].sum(), frame["Paid out"].sum()]
        assert months[dt.datetime(2026, month, 1)][:2] == approx(money)
        fuel_and_couriers += frame["Paid out"][frame.Description.str.contains("Fuel|Cour")].sum()
    assert categories["Transport"][1] == approx(fuel_and_couriers)
    assert categories["In no category below"][:3] == [0, 0, 0]
    assert balances(book)[-1] == frame["Balance"].iloc[-1]


def test_a_statement_with_one_signed_amount_and_the_newest_entry_first(books):
    book = books["signed"]
    assert listed(book, "By month")[dt.datetime(2027, 2, 1)][:3] == [50, 40, 10]
    assert listed(book, "By category")["In no category below"][:3] == [50, 0, 50]
    assert list(dict.fromkeys(balances(book))) == [900, 1200, 1210]


def test_a_statement_with_minus_signs_on_its_debits_and_no_balance(books):
    book = books["minus signs"]
    assert listed(book, "By month")["All entries"][:3] == [300, 140, 160]
    assert list(dict.fromkeys(balances(book))) == [-100, 200, 160]
    assert book.active["F9"].value == "Running total of the entries"


@pytest.mark.parametrize("month", [0, 1])
def test_the_buckets_and_the_largest_balances(books, month):
    book, frame = books[f"{AGED.key} {month}"], records(AGED.samples[month])
    owed = [line[0] for line in listed(book, "By age").values()]
    columns = ["Total", "Current", "1-30", "31-60", "61-90", "Over 90"]
    assert owed == approx([*frame[columns].sum(), 0])
    assert list(listed(book, "The 10 largest")) == list(frame.nlargest(10, "Total").Customer)


def test_invoices_listed_under_names_rank_by_name(books):
    largest = listed(books["invoices"], "The 10 largest")
    assert [(name, line[0], line[2]) for name, line in largest.items()] == [
        ("Elmstead Print", 400, 0),
        ("Cobden Timber", 150, 50),
        ("Dunmere Fuel", 150, 0),
    ]


@pytest.mark.parametrize("month", [0, 1])
def test_the_variances(books, month):
    book, frame = books[f"{MONTHLY.key} {month}"], records(MONTHLY.samples[month])
    change = frame["This month"] - frame["Last month"]
    movements = listed(book, "The 10 largest movements")
    assert list(movements) == list(frame.Line[change.abs().nlargest(10).index])
    by_section = change.groupby(frame.Section).sum()
    profit = by_section["Revenue"] - by_section["Cost of sales"] - by_section["Overheads"]
    assert listed(book, "Totals")["Net profit"][2] == profit


def test_no_variance_is_given_against_a_word_and_no_percentage_against_nil(books):
    movements = listed(books["short"], "The 10 largest movements")
    assert [(name, line[2], line[3] or None) for name, line in movements.items()] == [
        ("Rent", 100, 0.125),
        ("Post", -100, approx(-100 / 110)),
        ("Heat", 50, None),
    ]


def test_the_shipped_templates_are_what_the_script_builds(tmp_path):
    def formulas(path):
        cells = (cell for sheet in openpyxl.load_workbook(path) for row in sheet for cell in row)
        return [getattr(cell.value, "text", cell.value) for cell in cells if cell.data_type == "f"]

    build(tmp_path)
    for template in templates():
        assert formulas(tmp_path / template.workbook.name) == formulas(template.workbook)
