from decimal import Decimal

import pytest

import crossfoot
from tests.layout.sketch import rows, table
from tests.pdfs import Pdf

EDGES = [200, 290, 380, 470]
AMOUNTS = [
    [Decimal(text) for text in line.split()]
    for line in (
        "-777.78 -9605.37 3.15",
        "-43513.38 940.98 -66629.12",
        "0 -12.50 -480.00",
        "-250.00 0 -1.99",
        "18.00 -7000.10 -52.40",
    )
]


def spreadsheet(path, *, before="", after="", ruled=False, amounts=AMOUNTS):
    """An accounting format as Excel draws it: the figure, then what stands at the cell's left."""
    pdf = Pdf()
    pdf.text(50, 80, "Account", bold=True)
    for right, heading in zip(EDGES[1:], ["Actual", "Budget", "Prior year"], strict=True):
        pdf.text(right - 4, 80, heading, bold=True, align="right")
    for line, values in enumerate(amounts, 1):
        baseline = 80 + 15 * line
        pdf.text(50, baseline, "Rates - north")
        for left, right, value in zip(EDGES, EDGES[1:], values, strict=False):
            figure = f"{abs(value):,.2f}" if value else "-  "
            pdf.text(right - 4, baseline, figure + after, align="right")
            if value < 0:
                pdf.text(left + 2, baseline, f"-{before}")
            elif before:
                pdf.text(left + 5, baseline, before)
    if ruled:
        levels = [pdf.height - 69 - 15 * line for line in range(len(amounts) + 2)]
        pdf.canvas.grid([45, *EDGES], levels)
    pdf.save(path / "sheet.pdf")
    (found,) = crossfoot.extract(path / "sheet.pdf")
    assert [column.name for column in found.columns][1:] == ["Actual", "Budget", "Prior year"]
    return [[cell.value for cell in row.cells[1:]] for row in found.rows]


@pytest.mark.parametrize("ruled", [False, True])
@pytest.mark.parametrize(
    ("before", "after"), [("", ""), ("£", ""), ("€", ""), ("CHF", ""), ("R", ""), ("", " €")]
)
def test_a_minus_at_the_left_of_the_cell_is_the_figures_sign(tmp_path, before, after, ruled):
    assert spreadsheet(tmp_path, before=before, after=after, ruled=ruled) == AMOUNTS


def test_a_column_of_nils_beside_such_signs_stays_one(tmp_path):
    amounts = [[first, 0, last] for first, _, last in AMOUNTS]
    assert spreadsheet(tmp_path, amounts=amounts) == amounts


def test_nils_on_a_page_with_no_header_are_not_signs():
    found = table("""
        Date        Details             Debit     Credit      Balance #b
        01/03/2026  Rent               900.00          -     4,100.00
        02/03/2026  Fees                    -      50.00     4,150.00
        03/03/2026  Post                10.00          -     4,140.00
        =
                    Brought forward                          4,140.00
        04/03/2026  Power               40.00          -     4,100.00
        05/03/2026  Water               25.00          -     4,075.00
    """)
    assert rows(found)[-1] == "05/03/2026 | Water | 25.00 | - | 4,075.00"


def test_signs_that_hang_behind_most_figures():
    found = table("""
        Item         Actual        Budget #b
        Rent         900.00  -     950.00  -
        Fees          50.00         40.00
        Post          10.00  -      12.00  -
        Power         40.00  -      45.00  -
    """)
    assert rows(found)[:2] == ["Rent | 900.00 - | 950.00 -", "Fees | 50.00 | 40.00"]


@pytest.mark.parametrize("ruled", [False, True])
@pytest.mark.parametrize("header", [False, True])
@pytest.mark.parametrize("sign", ["-", "(", "$("])
def test_a_sign_that_is_drawn_before_its_figure(sign, header, ruled):
    amounts = [[value or Decimal(5) for value in values] for values in AMOUNTS]
    amounts[3][0] = -amounts[3][0]
    pdf = Pdf()
    for right, heading in zip(EDGES[1:], ["Actual", "Budget", "Prior"] * header, strict=False):
        pdf.text(right - 4, 80, heading, bold=True, align="right")
    for line, values in enumerate(amounts, 1):
        pdf.text(50, 80 + 15 * line, "Rates north")
        for left, right, value in zip(EDGES, EDGES[1:], values, strict=False):
            pdf.text(left + 2, 80 + 15 * line, sign * (value < 0))
            close = ")" * (value < 0 and "(" in sign)
            text, end = f"{abs(value):,.2f}{close}", right - 5 + 3.3 * len(close)
            pdf.text(end, 80 + 15 * line, text, align="right")
    if ruled:
        pdf.canvas.grid([45, *EDGES], [pdf.height - 69 - 15 * n for n in range(1 - header, 7)])
    (found,) = crossfoot.extract(pdf.content())
    assert [[cell.value for cell in row.cells[1:]] for row in found.rows] == amounts


def test_a_nil_under_other_figures_is_no_minus_of_the_next_column():
    pdf = Pdf()
    lines = [
        ["Creditors", "2018", "2017"],
        ["Taxes", "-", "428"],
        ["Suppliers", "2,000", "2,000"],
        ["Accruals", "-", "90"],
        ["Loans", "11,000", "11,000"],
    ]
    for number, (label, now, before) in enumerate(lines):
        baseline = 80 + 15 * number
        pdf.text(50, baseline, label, bold=not number)
        pdf.text({0: 385, 1: 402.7}.get(number, 400), baseline, now, align="right", bold=not number)
        pdf.text(480, baseline, before, align="right", bold=not number)
    (found,) = crossfoot.extract(pdf.content())
    assert [row.cells[-1].value for row in found.rows] == [428, 2000, 90, 11000]
