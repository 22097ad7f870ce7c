import datetime as dt

import pytest

from crossfoot.sheets.content.arranging import lay_out
from tests.sheets.reports import row, table


def added(*headings):
    rows = []
    for group in headings:
        for level, heading in enumerate(group, 1):
            rows.append(row(heading, None, kind="section"))
            rows[-1].level = level
        rows.append(row("Seed", 1))
    content = lay_out(table(["Item", "Cost"], rows), "records")
    return {
        field.heading: [line.values[index] for line in content.lines]
        for index, field in enumerate(content.fields)
        if field.role == "section_part"
    }


def test_each_level_is_a_column():
    assert added(["General", "Parks"], ["Water", "Mains"]) == {
        "Section 1": ["General", "Water"],
        "Section 2": ["Parks", "Mains"],
    }


def test_a_headings_number_date_and_name_are_columns():
    assert added(["Journal 0041 - 03/02/2026 - Rent"], ["Journal 0042 - 25/02/2026 - Fuel"]) == {
        "Journal number": ["0041", "0042"],
        "Journal date": [dt.date(2026, 2, 3), dt.date(2026, 2, 25)],
        "Journal name": ["Rent", "Fuel"],
    }


def test_what_all_headings_open_with_is_no_part():
    assert added(["2026 plan - Ward: 01"], ["2026 plan - Ward: 02"]) == {
        "Ward number": ["01", "02"]
    }


@pytest.mark.parametrize("headings", [[["Parks"], ["Water"]], [["Current assets"], ["Top 10"]]])
def test_plain_headings_add_nothing(headings):
    assert added(*headings) == {}
