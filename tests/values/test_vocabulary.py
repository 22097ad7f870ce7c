import pytest

from crossfoot.values import Shape, month_names, shape, vocabulary
from crossfoot.values.vocabulary import ColumnMeaning, Role
from tests.values.calendar_names import from_babel


@pytest.mark.parametrize(
    ("label", "role"),
    [
        ("Balance carried forward", Role.FORWARD),
        ("Übertrag", Role.FORWARD),
        ("À reporter", Role.FORWARD),
        ("Suma y sigue", Role.FORWARD),
        ("Saldo iniziale", Role.OPENING),
        ("Subtotaal:", Role.SUBTOTAL),
        ("Total geral", Role.GRAND_TOTAL),
        ("Umsatztotal", Role.TOTAL),
        ("Totally Bikes", None),
    ],
)
def test_roles(label, role):
    assert vocabulary.role(label) is role


def test_an_amount_outranks_a_code_in_a_heading():
    assert vocabulary.heading("Check No") is ColumnMeaning.CODE
    assert vocabulary.heading("Check Amount") is ColumnMeaning.AMOUNT


def test_a_dated_balance_sheet_is_no_page_number():
    assert vocabulary.page_number("Balance Sheet 31 December 2026") is None
    assert vocabulary.page_number("Time sheet 12/31/26") is None


def test_page_numbers_and_continuations():
    assert vocabulary.page_number("Seite 2 von 5") == (2, 5)
    assert vocabulary.page_number("PAGE NUMBER: 3") == (3, None)
    assert vocabulary.without_continued("Activity (cont'd)") == "Activity"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 234,56 €", Shape.AMOUNT),
        ("2026", Shape.INTEGER),
        ("3 Mrz 26", Shape.DATE),
        ("$ -", Shape.NIL),
        ("kr.", Shape.CURRENCY),
        ("CR", Shape.MARK),
        ("R104", Shape.CODE),
        ("Suite 12", Shape.WORDS),
    ],
)
def test_shapes(text, expected):
    assert shape(text) is expected


def test_the_copied_month_names_are_babels():
    copied, current = month_names.calendar_names()["months"], from_babel()["months"]
    shared = copied.keys() & current.keys()
    assert len(shared) > 0.9 * len(current)  # Babel's abbreviations change a little over time
    assert all(copied[name] == current[name] for name in shared)
