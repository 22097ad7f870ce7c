"""Each choice, from the command line to the JSON."""

import pytest

from tests.cli.reports import FEES, HEADINGS, PAYMENTS, fees_then_payments, payments
from tests.pdfs import Pdf, scan, table_pdf


def names(table):
    return [column["name"] for column in table["columns"]]


def texts(table):
    return [[cell["text"] for cell in row["cells"]] for row in table["rows"]]


def values(table, column):
    return [row["cells"][column]["value"] for row in table["rows"] if row["kind"] == "data"]


def test_pages(read):
    (table,) = read(payments(rows_per_page=2), "--pages", "2")
    assert table["pages"] == [2]
    assert texts(table) == PAYMENTS[2:]


def test_table(read):
    assert [names(table) for table in read(fees_then_payments(), "--table", "2")] == [HEADINGS]


def test_an_area_picks_the_whole_table_that_it_touches(read):
    (table,) = read(fees_then_payments(), "--area", "1:55,120,70,130")
    assert texts(table) == FEES[1:]
    (table,) = read(payments(rows_per_page=3), "--area", "2:55,118,90,130")
    assert table["pages"] == [1, 2]


def test_an_area_where_no_table_was_found_is_read_as_one(read):
    pdf = Pdf()
    pdf.table([["Deposit", "250.00"]], top=200, header=False)
    (table,) = read(pdf.content(), "--area", "1:40,190,300,230")
    assert texts(table) == [["Deposit", "250.00"]]


def test_rows_count_through_the_merged_table(read):
    (table,) = read(payments(rows_per_page=3), "--rows", "2:-2")
    assert (names(table), table["header"], texts(table)) == (HEADINGS, [], PAYMENTS)
    assert table["status"] == "tied"
    (table,) = read(payments(rows_per_page=3), "--rows", "-2")
    assert (texts(table), table["status"]) == (PAYMENTS[-1:], "unchecked")


@pytest.mark.parametrize("typed", ["2:-2", "payee:REFERENCE", "Reference,2"])
def test_columns(read, typed):
    (table,) = read(payments(), "--columns", typed)
    assert names(table) == ["Payee", "Reference"]
    assert texts(table)[0] == ["Ashgrove Homes", "00123"]


@pytest.mark.parametrize("typed", ["Total", "3", "-1"])
def test_each_cell_of_the_key_column_makes_one_row(read, typed):
    rows = [
        ["Item", "Hours", "Total"],
        ["Survey", "2", "180.00"],
        ["Travel", "1", ""],
        ["Drawings", "6", "540.00"],
        ["Printing", "3", ""],
        ["Meeting", "1", "90.00"],
    ]
    (table,) = read(table_pdf(rows), "--key-column", typed)
    assert [(" ".join(row[0].split()), row[2]) for row in texts(table)] == [
        ("Survey Travel", "180.00"),
        ("Drawings Printing", "540.00"),
        ("Meeting", "90.00"),
    ]


@pytest.mark.parametrize(
    "choices",
    [
        ["--header", " date", "--header", "AMOUNT"],
        ["--header-regex", "^d", "--header-regex", r"Am\w+"],
        ["--header", "Date", "--header-regex", "mount"],
    ],
)
def test_headings_pick_the_table_and_its_columns(read, choices):
    (table,) = read(fees_then_payments(), *choices)
    assert names(table) == ["Date", "Amount"]
    assert texts(table)[:4] == [[row[0], row[3]] for row in PAYMENTS]


def test_a_heading_of_two_lines_is_typed_with_a_space(read):
    pdf = Pdf()
    edges = [50, 130, 260, 340, 420]
    pdf.table([["", "", "Cheque", ""]], top=90, edges=edges)
    pdf.table([["Date", "Payee", "number", "Amount"], *PAYMENTS], edges=edges)
    (table,) = read(pdf.content(), "--header", "Payee", "--header", "cheque number")
    assert texts(table) == [row[1:3] for row in PAYMENTS]


def test_as_lines(read):
    (table,) = read(payments(), "--as", "lines")
    assert texts(table) == [*([" ".join(row)] for row in PAYMENTS), ["Total 1,733.75"]]


def test_skip_unparseable(read):
    rows = [*PAYMENTS, ["21/03/2026", "Foxlow Hire", "00127", "void"]]
    (table,) = read(payments(rows=rows), "--skip-unparseable")
    assert texts(table)[:-1] == PAYMENTS
    assert "21/03/2026 Foxlow Hire 00127 void" in [gone["text"] for gone in table["dropped"]]


def test_no_merge(read):
    tables = read(payments(rows_per_page=3), "--no-merge")
    assert [(table["pages"], len(table["rows"])) for table in tables] == [([1], 3), ([2], 2)]


def test_word_spacing_and_tolerance(read):
    pdf = Pdf()
    pdf.table([HEADINGS, *PAYMENTS, ["21/03/2026", "", "00127", "5.00"]])
    pdf.text(124, 190.7, "FOX", size=9)
    pdf.text(145, 190.7, "LOW", size=9)

    def payee(*choices):
        return texts(read(pdf.content(), *choices)[0])[-1][1]

    assert payee() == "FOX LOW"
    assert payee("--word-spacing", "1") == "FOXLOW"
    assert payee("--word-spacing", "1", "--tolerance", "0.2") == "FOX LOW"


def test_line_spacing(read):
    pdf = Pdf()
    edges = [50, 130, 260, 340, 420]
    pdf.table([HEADINGS, *(row[:3] for row in PAYMENTS)], edges=edges, pitch=30)
    for number, row in enumerate(PAYMENTS, 1):
        pdf.text(416, 127.7 + 30 * number, row[3], size=9, align="right")  # 10 points too low
    assert texts(read(pdf.content(), "--line-spacing", "2")[0]) == PAYMENTS


def test_paragraph_spacing(read):
    pdf = Pdf()
    rows = [["Item", "Terms", "Amount"], ["Rent", "", "900.00"], ["Heat", "Monthly", "80.00"]]
    pdf.table(rows, edges=[50, 130, 300, 380], pitch=60, ruled=True)
    for baseline, line in ((174, "Paid each quarter"), (184, "in advance"), (208, "Reviewed")):
        pdf.text(134, baseline, line, size=9)

    def terms(*choices):
        return texts(read(pdf.content(), *choices)[0])[0][1]

    assert terms() == "Paid each quarter in advance\nReviewed"
    assert terms("--paragraph-spacing", "6") == "Paid each quarter in advance Reviewed"


@pytest.mark.parametrize(
    ("locale", "date", "amount"),
    [("de_DE", "2026-02-01", "1234"), ("en-us", "2026-01-02", "1.234")],
)
def test_locale(read, locale, date, amount):
    rows = [["Date", "Item", "Amount"], *([f"0{n}/02/2026", "Rent", f"{n}.234"] for n in (1, 3, 7))]
    (table,) = read(table_pdf(rows), "--locale", locale)
    assert (values(table, 0)[0], values(table, 2)[0]) == (date, amount)


def test_ocr_never_leaves_a_scan_unread(crossfoot, tmp_path):
    (tmp_path / "scan.pdf").write_bytes(scan(payments(), dpi=72))
    result = crossfoot("tables", "scan.pdf", "--ocr", "never")
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)


def test_a_column_can_be_renamed_retyped_and_negated(read):
    choices = ["--rename", "amount=Paid", "--negate", "4", "--type", "Date=Text"]
    (table,) = read(payments(), *choices)
    assert names(table)[-1] == "Paid"
    assert (values(table, 0)[0], values(table, 3)[0]) == ("13/03/2026", "-1200.00")


def test_date_order(read):
    rows = [["Date", "Item", "Amount"], *([f"0{n}/02/2026", "Rent", "5.00"] for n in (1, 3, 7))]
    assert values(read(table_pdf(rows), "--date-order", "Date=mdy")[0], 0)[0] == "2026-01-02"
    assert values(read(table_pdf(rows), "--date-order", "Date=dmy")[0], 0)[0] == "2026-02-01"


@pytest.mark.parametrize(
    ("choice", "there"),
    [
        (["--pages", "4"], "has 1 page"),
        (["--table", "3"], '"Reference"'),
        (["--area", "1:400,700,500,800"], '"Reference"'),
        (["--rows", "40"], "from 1 to 6"),
        (["--columns", "Debit"], '"Reference"'),
        (["--key-column", "Debit"], '"Reference"'),
        (["--header", "Debit"], '"Reference"'),
        (["--header-regex", "De.it"], '"Reference"'),
        (["--negate", "Debit"], '"Reference"'),
    ],
)
def test_a_choice_that_matches_nothing_says_what_is_there(crossfoot, tmp_path, choice, there):
    (tmp_path / "report.pdf").write_bytes(fees_then_payments())
    result = crossfoot("import", "report.pdf", *choice)
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert there in result.stderr
    assert not (tmp_path / "report.xlsx").exists()


@pytest.mark.parametrize(
    "choice",
    [
        ["--pages", "some"],
        ["--area", "1,2"],
        ["--tolerance", "nan"],
        ["--locale", "xx_YY"],
        ["--rename", "Amount"],
        ["--type", "Amount=money"],
        ["--password", "secret"],
    ],
)
def test_a_malformed_choice_is_wrong_usage(crossfoot, choice):
    assert crossfoot("tables", "report.pdf", *choice).exit_code == 2
