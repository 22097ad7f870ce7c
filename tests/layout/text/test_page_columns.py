from crossfoot import extract
from tests.pdfs import Pdf

PROSE = [
    "The fund had a quiet year, in which the",
    "managers bought little and sold less, as",
    "prices stayed high and buyers were few,",
    "and they see no reason to change course",
    "until the central bank has made up its mind.",
]


def listing(pdf, x, top, records, heading=None, figures="Value"):
    if heading:
        pdf.text(x, top - 14, heading, size=9, bold=True)
        pdf.text(x + 220, top - 14, figures, size=9, bold=True, align="right")
    for index, (label, figure) in enumerate(records):
        pdf.text(x, top + 12 * index, label, size=9)
        pdf.text(x + 220, top + 12 * index, figure, size=9, align="right")


def records(name, count):
    return [(f"{name} {chr(65 + index % 26)}", f"{100 + 7 * index}.50") for index in range(count)]


def read(pdf):
    return [
        [tuple(cell.text for cell in row.cells) for row in table.rows]
        for table in extract(pdf.content())
    ]


def test_each_column_of_a_page_has_its_own_tables():
    pdf = Pdf()
    listing(pdf, 50, 100, records("Share", 8), "Shares")
    listing(pdf, 310, 140, records("Bond", 9), "Bonds", "Nominal")
    for index, line in enumerate(PROSE):
        pdf.text(50, 225 + 13 * index, line)
        pdf.text(310, 50 + 13 * index, line)
    assert read(pdf) == [records("Share", 8), records("Bond", 9)]


def test_a_table_runs_from_the_foot_of_one_column_to_the_top_of_the_next():
    holdings = records("Share", 70)
    pdf = Pdf()
    listing(pdf, 50, 200, holdings[:48], "Holding")
    listing(pdf, 310, 64, holdings[48:])
    assert read(pdf) == [holdings]


def test_totals_on_the_right_of_a_wide_table_are_no_column_of_the_page():
    pdf = Pdf()
    rows = [["Item", "Count", "Unit", "Amount"]] + [["Paper", "2", "Reams", "10.00"]] * 4
    closing = [["", "", label, "40.00"] for label in ("Subtotal", "Total net", "Total due")]
    pdf.table(rows + closing, edges=[50, 240, 310, 450, 545])
    (found,) = read(pdf)
    assert found == [tuple(row) for row in rows[1:] + closing]


def test_a_chart_beyond_the_ends_of_a_tables_rules_stays_out_of_it():
    pdf = Pdf()
    listing(pdf, 50, 100, records("Share", 8), "Shares")
    for index in range(9):
        pdf.line(48, 91 + 12 * index, 272, 91 + 12 * index)
    for index, tick in enumerate(range(50, 0, -10)):
        pdf.text(320, 103 + 17.5 * index, str(tick), size=7, align="right")
    assert read(pdf)[0] == records("Share", 8)


def test_two_pages_on_a_sheet_carry_their_sums_from_one_to_the_other():
    pdf = Pdf((842, 595))
    halves = [
        [("Rent", "10.00"), ("Water", "20.00"), ("Power", "5.00"), ("Carried forward", "35.00")],
        [("Brought forward", "35.00"), ("Post", "1.00"), ("Fees", "2.00"), ("Total", "38.00")],
    ]
    for index, half in enumerate(halves):
        listing(pdf, 50 + 421 * index, 100, half, "Cost")
        pdf.text(50 + 421 * index, 560, f"Page {index + 1} of 2", size=8)
    (found,) = extract(pdf.content())
    labels = [row.cells[0].text for row in found.rows]
    assert (labels, found.status) == (["Rent", "Water", "Power", "Post", "Fees", "Total"], "tied")
