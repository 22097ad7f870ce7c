import pytest

from crossfoot.model import Check, Place
from crossfoot.sheets.content.arranging import lay_out
from crossfoot.sheets.content.discretion import status_line, unquoted
from tests.sheets.reports import register


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('Pay adds up to 45 but prints (1.234,50) at "A "B" C".', "Pay adds up to … but prints …."),
        ('"J. Smith 900-55-1000" looks like two rows.', "this row looks like two rows."),
        ("The PDF ends at its page 2 of 5, so 1,200 rows may not be all.", None),
        ("The year was taken from 30 Jun 2019.", None),
    ],
)
def test_labels_and_figures_go_but_pages_counts_and_years_stay(text, said):
    assert unquoted(text) == (said or text)


@pytest.mark.parametrize(
    ("verdict", "status", "line"),
    [
        ("2 rows. Not fully checked. Page 3 could not be read.", "unchecked", None),
        (
            '2 rows. Ties to 1 total. "Fees. Other" is not covered.',
            "unchecked",
            "2 rows. Ties to 1 total. Not fully checked. See the Checks sheet.",
        ),
        (
            "It adds up to 9.00, not 8.00.",
            "differs",
            "A printed figure differs. See the Checks sheet.",
        ),
    ],
)
def test_the_status_line_is_never_kinder_than_the_verdict(verdict, status, line):
    assert status_line(verdict, status) == (line or verdict)


def test_findings_of_one_kind_are_one_line_with_a_count_but_each_difference_has_its_own():
    checks = [
        Check("Balance", passed, f'It is {n}.00 at "Payee {n}".', "balance", Place(n, 3), 1)
        for n, passed in enumerate((False, True, True, False, True))
    ]

    findings = lay_out(register(range(5), checks=checks, dropped=[]), None).findings

    assert [(one.result, one.detail, one.row) for one in findings] == [
        ("Differs", "It is 0.00.", 0),
        ("Differs", "It is 3.00.", 3),
        ("Ties", "3 printed figures recomputed and found right, on page 1.", 1),
    ]
