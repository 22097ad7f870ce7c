import openpyxl
import pytest

from crossfoot.sheets.books.file_book import FileBook
from crossfoot.sheets.catalog import list_imports
from tests.cli.reports import FEES, fees_then_payments, payments
from tests.pdfs import table_pdf

APRIL = [
    ["14/04/2026", "Foxlow Hire", "00127", "60.00"],
    ["21/04/2026", "Glenholt Glass", "00128", "15.25"],
    ["28/04/2026", "Hartwick Tools", "00129", "24.75"],
]
RENAMED = ["Date", "Paid to", "Reference", "Amount"]


@pytest.fixture(autouse=True)
def march(crossfoot, tmp_path):
    (tmp_path / "march.pdf").write_bytes(payments())
    (tmp_path / "april.pdf").write_bytes(payments("100.00", rows=APRIL))
    crossfoot("import", "march.pdf", "-o", "book.xlsx")


@pytest.fixture
def sources(tmp_path):
    def of(name="book.xlsx"):
        imports = list_imports(FileBook(tmp_path / name))
        return [source.name for one in imports for source in one.sources]

    return of


def test_refresh_and_undo(crossfoot, sources):
    result = crossfoot("refresh", "book.xlsx", "april.pdf")
    assert result.exit_code == 0
    assert result.stdout.splitlines() == [
        '"Payments" on sheet "Payments" of book.xlsx: refreshed.',
        "3 rows. Ties to 1 printed total.",
    ]
    assert openpyxl.load_workbook("book.xlsx")["Payments"]["B6"].value == "Foxlow Hire"
    assert crossfoot("undo", "book.xlsx").exit_code == 0
    assert sources() == ["march.pdf"]
    assert crossfoot("undo", "book.xlsx").exit_code == 1


@pytest.mark.parametrize(
    "choices",
    [
        ["--pages", "1", "--table", "1"],
        ["--area", "1:55,120,70,130"],
        ["--rows", "3:-2", "--columns", "2:-1"],
        ["--header", "payee", "--header-regex", "^am"],
        ["--key-column", "Amount", "--identify-by", "Reference"],
        ["--as", "lines"],
        ["--no-merge", "--layout", "printed", "--skip-unparseable"],
        ["--rename", "Amount=Paid", "--negate", "Amount", "--type", "Date=text"],
    ],
    ids=" ".join,
)
def test_a_refresh_gives_what_an_import_with_the_same_choices_would(crossfoot, choices):
    def cells(name):
        return list(openpyxl.load_workbook(name)["Payments"].values)

    crossfoot("import", "march.pdf", *choices)
    crossfoot("import", "april.pdf", *choices)
    assert crossfoot("refresh", "march.xlsx", "april.pdf").exit_code == 0
    assert cells("march.xlsx") == cells("april.xlsx")


def test_a_report_that_differs_is_written_and_exits_with_three(crossfoot, tmp_path, sources):
    (tmp_path / "wrong.pdf").write_bytes(payments("190.00", rows=APRIL))
    assert crossfoot("refresh", "book.xlsx", "wrong.pdf").exit_code == 3
    assert sources() == ["wrong.pdf"]


def test_a_copy_leaves_the_workbook_and_other_files_alone(crossfoot, sources):
    assert crossfoot("refresh", "book.xlsx", "april.pdf", "-o", "new.xlsx").exit_code == 0
    assert (sources(), sources("new.xlsx")) == (["march.pdf"], ["april.pdf"])
    assert crossfoot("refresh", "book.xlsx", "march.pdf", "-o", "new.xlsx").exit_code == 1
    assert sources("new.xlsx") == ["april.pdf"]
    assert crossfoot("refresh", "new.xlsx", "march.pdf", "-o", "./new.xlsx").exit_code == 0


def test_a_renamed_column_stops_it_until_the_suggested_mapping_is_given(
    crossfoot, tmp_path, sources
):
    (tmp_path / "new.pdf").write_bytes(payments("100.00", rows=APRIL, headings=RENAMED))
    result = crossfoot("refresh", "book.xlsx", "new.pdf")
    assert (result.exit_code, result.stderr.count("\n"), sources()) == (1, 1, ["march.pdf"])
    assert '--map "Payee=Paid to"' in result.stderr
    assert crossfoot("refresh", "book.xlsx", "new.pdf", "--accept").exit_code == 1
    assert crossfoot("refresh", "book.xlsx", "new.pdf", "--map", "payee = paid to").exit_code == 0
    assert openpyxl.load_workbook("book.xlsx")["Payments"]["B6"].value == "Foxlow Hire"


def test_a_heading_that_a_shell_would_run_is_suggested_by_its_number(crossfoot, tmp_path):
    headings = ["Date", "Payee $(id)", "Reference", "Amount"]
    (tmp_path / "new.pdf").write_bytes(payments("100.00", rows=APRIL, headings=headings))
    assert '--map "Payee=2"' in crossfoot("refresh", "book.xlsx", "new.pdf").stderr
    assert crossfoot("refresh", "book.xlsx", "new.pdf", "--map", "Payee=2").exit_code == 0


def test_a_mapping_does_not_agree_to_another_report(crossfoot, tmp_path):
    other = payments("100.00", rows=APRIL, headings=RENAMED, title="Receipts")
    (tmp_path / "other.pdf").write_bytes(other)
    mapped = ["refresh", "book.xlsx", "other.pdf", "--map", "Payee=Paid to"]
    result = crossfoot(*mapped)
    assert result.exit_code == 1
    assert "Receipts" in result.stderr
    assert crossfoot(*mapped, "--accept").exit_code == 0


def test_among_several_imports_the_one_that_fits_is_refreshed(crossfoot, tmp_path, sources):
    (tmp_path / "fees.pdf").write_bytes(table_pdf(FEES, title="Fees"))
    crossfoot("import", "fees.pdf", "-o", "book.xlsx")
    assert crossfoot("refresh", "book.xlsx", "april.pdf").exit_code == 0
    assert sorted(sources()) == ["april.pdf", "fees.pdf"]


def test_two_imports_that_both_fit_need_a_name(crossfoot, tmp_path, sources):
    crossfoot("import", "april.pdf", "-o", "book.xlsx", "--sheet", "Savings")
    result = crossfoot("refresh", "book.xlsx", "march.pdf")
    assert result.exit_code == 1
    assert "--name" in result.stderr
    assert crossfoot("refresh", "book.xlsx", "march.pdf", "--name", "savings").exit_code == 0
    assert sources() == ["march.pdf", "march.pdf"]


def test_the_tables_of_one_report_are_refreshed_together(crossfoot, tmp_path, sources):
    for name in ("first.pdf", "second.pdf"):
        (tmp_path / name).write_bytes(fees_then_payments())
    crossfoot("import", "first.pdf", "--all")
    assert crossfoot("refresh", "first.xlsx", "second.pdf").exit_code == 0
    assert sources("first.xlsx") == ["second.pdf", "second.pdf"]


def test_append_takes_a_folder_and_names_its_bad_file(crossfoot, tmp_path, sources):
    (tmp_path / "bad.pdf").write_text("<html>")
    result = crossfoot("refresh", "book.xlsx", ".", "--append")
    assert (result.exit_code, sources()) == (3, ["march.pdf", "april.pdf"])
    assert "bad.pdf" in result.stderr
    lines = {line.split()[0]: " ".join(line.split()) for line in result.stdout.splitlines()}
    assert lines["april.pdf"].endswith("2026 3 100.00 tied add")
    assert lines["bad.pdf"] == "bad.pdf left out"
    assert any(
        "bad.pdf" in line for line in openpyxl.load_workbook("book.xlsx")["Import log"].values
    )


def test_one_answer_serves_every_file_that_needs_it(crossfoot, tmp_path, sources):
    may = [[day.replace("/04/", "/05/"), *rest] for day, *rest in APRIL]
    (tmp_path / "may.pdf").write_bytes(payments("100.00", rows=may, headings=RENAMED))
    trial = crossfoot("refresh", "book.xlsx", ".", "--append", "--dry-run")
    assert '--map "Payee=Paid to"' in trial.stderr
    assert sources() == ["march.pdf"]
    result = crossfoot("refresh", "book.xlsx", ".", "--append", "--map", "Payee=Paid to")
    assert (result.exit_code, sources()) == (0, ["march.pdf", "april.pdf", "may.pdf"])


def test_a_column_that_an_append_left_empty_is_not_asked_about_again(crossfoot, tmp_path):
    for month in ("05", "06"):
        rows = [[day.replace("/04/", f"/{month}/"), *rest] for day, *rest in APRIL]
        (tmp_path / f"{month}.pdf").write_bytes(payments("100.00", rows=rows, headings=RENAMED))
    assert crossfoot("refresh", "book.xlsx", "05.pdf", "--append", "--map", "Payee=").exit_code == 0
    assert crossfoot("refresh", "book.xlsx", "06.pdf", "--append").exit_code == 0


def test_a_table_of_periods_takes_only_more_periods(crossfoot, sources):
    assert crossfoot("refresh", "book.xlsx", "april.pdf", "--beside").exit_code == 0
    assert sources() == ["march.pdf", "april.pdf"]
    for more in ([], ["--append"]):
        assert "--beside" in crossfoot("refresh", "book.xlsx", "april.pdf", *more).stderr


@pytest.mark.parametrize(("pdf", "code"), [("march.pdf", 0), ("gone.pdf", 1)])
def test_with_nothing_to_append_the_workbook_is_not_written(crossfoot, tmp_path, pdf, code):
    before = (tmp_path / "book.xlsx").read_bytes()
    result = crossfoot("refresh", "book.xlsx", pdf, "--append")
    assert (result.exit_code, (tmp_path / "book.xlsx").read_bytes()) == (code, before)
    assert pdf in result.output


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["gone.xlsx", "april.pdf"], 1, "gone.xlsx"),
        (["april.pdf", "book.xlsx"], 1, "april.pdf"),
        (["book.xlsx", "april.pdf", "--name", "Other"], 1, '"Payments"'),
        (["book.xlsx", "april.pdf", "--map", "Payee=Nobody"], 1, '"Reference"'),
        (["book.xlsx", "april.pdf", "march.pdf"], 2, "--append"),
        (["book.xlsx", "april.pdf", "-o", "new.csv"], 2, ".xlsx"),
    ],
)
def test_a_refusal_names_the_cause(crossfoot, sources, arguments, code, cause):
    result = crossfoot("refresh", *arguments)
    assert (result.exit_code, sources()) == (code, ["march.pdf"])
    assert cause in result.stderr
