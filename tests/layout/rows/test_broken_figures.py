from decimal import Decimal

import pytest

import crossfoot
from tests.layout.sketch import rows, table
from tests.pdfs import Pdf

LEADING, PADDING = 11, 5


def listing(path, halves, *, ruled=False, left_rule=355, padding=PADDING):
    """Eight records, of which the third and the last have an amount on two lines."""
    pdf = Pdf()
    pdf.text(50, 80, "Date", bold=True)
    pdf.text(130, 80, "Payee", bold=True)
    pdf.text(418, 80, "Amount", bold=True, align="right")
    baseline = 80 + LEADING + padding
    levels = [68, baseline - 12]
    for index in range(8):
        pdf.text(50, baseline, f"{index + 13}/03/2026")
        pdf.text(130, baseline, "Harbour Supplies")
        for text in halves if index in (2, 7) else [f"{index + 40}.25"]:
            pdf.text(418, baseline, text, align="right")
            baseline += LEADING
        baseline += padding
        levels.append(baseline - 12)
    if ruled:
        pdf.canvas.grid([45, 125, left_rule, 420], [pdf.height - level for level in levels])
    pdf.save(path / "listing.pdf")
    (found,) = crossfoot.extract(path / "listing.pdf")
    return [row.cells[2].value for row in found.rows]


@pytest.mark.parametrize("ruled", [False, True])
@pytest.mark.parametrize(
    "halves",
    [
        ("-", "1,234,567.80"),
        ("-$", "1,234,567.80"),
        ("1,234,567.80", "-"),
        ("1,234,567.80", "CR"),
        ("(1,234,567.80", ")"),
        ("-1 234", "567.80"),
    ],
)
def test_an_amount_on_two_lines_keeps_its_sign(tmp_path, halves, ruled):
    amounts = listing(tmp_path, halves, ruled=ruled)
    assert len(amounts) == 8
    assert amounts[2] == amounts[7] == Decimal("-1234567.80")


def test_a_minus_that_wraps_at_the_step_of_the_rows_is_still_a_sign(tmp_path):
    amounts = listing(tmp_path, ("-", "1,234,567.80"), padding=0)
    assert amounts[2::5] == 2 * [Decimal("-1234567.80")]


def test_a_dash_that_had_room_beside_the_figure_is_a_nil(tmp_path):
    amounts = listing(tmp_path, ("-", "1,234,567.80"), ruled=True, left_rule=300)
    assert amounts[2:4] == [0, Decimal("1234567.80")]


def test_a_nil_above_an_unlabelled_total_is_not_its_sign():
    found = table("""
        Item                 2026 #b
        Rent               900.00
        Power              300.00
        Water               34.00
        Post                 6.00
        Other                   -
                         1,240.00
    """)
    assert rows(found)[-2:] == ["Other | -", "| 1,240.00"]
