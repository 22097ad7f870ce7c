from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crossfoot import choices
from crossfoot.choices import (
    NoMatchError,
    WantedHeading,
    column_indices,
    find_column,
    listed,
    page_numbers,
    row_indices,
)
from crossfoot.errors import CrossfootError

NAMES = ["Date", "Payee, or payer", "", "Days 1 - 30", "Amount: net", "2025", "End"]
RANGE_LIKE = st.text("0123456789-–:.,; &tolastend", max_size=14) | st.text(max_size=8)


@pytest.mark.parametrize(
    ("typed", "pages"),
    [
        ("1-3,7", [1, 2, 3, 7]),
        (" 1 – 3; 7, ", [1, 2, 3, 7]),
        ("7 1 2 and 3", [1, 2, 3, 7]),
        ("3-1", [1, 2, 3]),
        ("7-", [7, 8]),
        ("7 to Last", [7, 8]),
        ("7..99", [7, 8]),
        ("-1", [8]),
        ("２,2", [2]),
        ("ALL", [1, 2, 3, 4, 5, 6, 7, 8]),
    ],
)
def test_pages_as_people_type_them(typed, pages):
    assert page_numbers(typed, 8) == pages


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("9", "There is no page 9; the PDF has 8 pages."),
        ("1,9-12", "There is no page 9-12; the PDF has 8 pages."),
        ("0", "There is no page 0; pages count from 1."),
        ("1.5", '"1.5" is not a choice of pages; type it like 1-3,7.'),
    ],
)
def test_pages_that_cannot_be_had(typed, message):
    with pytest.raises(CrossfootError) as refusal:
        page_numbers(typed, 8)
    assert str(refusal.value) == message


@given(st.data(), st.integers(1, 60), st.sampled_from([":", " : ", "..", " to "]))
def test_a_range_is_inclusive_from_either_end(data, count, through):
    first, last = sorted(data.draw(st.integers(0, count - 1)) for _ in range(2))
    ends = [data.draw(st.sampled_from([index + 1, index - count])) for index in (first, last)]
    assert row_indices(through.join(map(str, ends)), count) == list(range(first, last + 1))
    assert column_indices(through.join(map(str, ends)), [""] * count) == list(
        range(first, last + 1)
    )


@given(st.lists(st.integers(1, 40), min_size=1), st.sampled_from([",", ", ", ";", " "]))
def test_a_list_names_each_page_once_in_order(pages, separator):
    assert page_numbers(separator.join(map(str, pages)), 40) == sorted(set(pages))


@given(RANGE_LIKE, st.integers(0, 20))
def test_any_text_gives_rows_that_exist_or_a_sentence(typed, count):
    with suppress(CrossfootError):
        rows = row_indices(typed, count)
        assert rows
        assert rows == sorted(set(rows) & set(range(count)))


@given(RANGE_LIKE)
def test_any_text_gives_columns_that_exist_or_a_sentence(typed):
    with suppress(NoMatchError):
        columns = column_indices(typed, NAMES)
        assert columns
        assert columns == sorted(set(columns) & set(range(len(NAMES))))


def test_all_but_the_ends_of_two_rows_is_nothing():
    with pytest.raises(NoMatchError, match="rows run from 1 to 2"):
        row_indices("2:-2", 2)


@pytest.mark.parametrize(
    ("typed", "columns"),
    [
        ("2:-2", [1, 2, 3, 4, 5]),
        ("-1", [6]),
        (" dATE ", [0]),
        ("payee,or  payer", [1]),
        ("days 1–30", [3]),
        ("Amount: net", [4]),
        ("amount net", [4]),
        ("Days 1 - 30:Amount: net", [3, 4]),
        ("2025", [5]),
        ("2025:", [5, 6]),
        ("End, 3, Date", [0, 2, 6]),
    ],
)
def test_columns_by_number_or_by_heading_whatever_it_holds(typed, columns):
    assert column_indices(typed, NAMES) == columns


def test_a_heading_that_is_also_a_position_is_typed_in_quotes():
    assert find_column("1", ["Name", "1", "2"]) == 0
    assert find_column('"1"', ["Name", "1", "2"]) == 1


def test_a_missing_column_lists_what_is_there():
    with pytest.raises(NoMatchError) as refusal:
        column_indices("Date:Amuont", ["Date", "", "Amount"])
    assert str(refusal.value) == (
        'There is no column "Amuont"; the columns are "Date", column 2 and "Amount".'
    )


def test_a_repeated_heading_is_not_guessed():
    with pytest.raises(NoMatchError, match="choose 2 or 3"):
        find_column("amount", ["Date", "Amount", "Amount"])


def test_a_long_list_of_headings_is_cut_short():
    assert listed(["x"] * 500).endswith('"x" and 470 more')


def test_headings_match_whatever_their_case_and_spacing():
    assert WantedHeading("paid  OUT").matches("Paid\nout")
    assert not WantedHeading("Paid").occurs_in("Paid out")
    pattern = WantedHeading(r"\w+ 20\d\d", is_pattern=True)
    assert pattern.matches("MAY\n2026")
    assert not pattern.matches("Actual May 2026")
    assert pattern.occurs_in("Actual May 2026")


@pytest.mark.parametrize(
    ("pattern", "fault"),
    [("(", "not a regular expression"), ("((a{999}){999}){999}", "takes too long")],
)
def test_unusable_patterns_are_refused(pattern, fault):
    with pytest.raises(CrossfootError, match=fault):
        WantedHeading(pattern, is_pattern=True)


def test_a_runaway_pattern_ends_as_a_message(monkeypatch):
    monkeypatch.setattr(choices, "PATTERN_SECONDS", 0.05)
    with pytest.raises(CrossfootError, match="takes too long"):
        WantedHeading(r"(a|aa)+\1b", is_pattern=True).matches("a" * 80 + "cb")
