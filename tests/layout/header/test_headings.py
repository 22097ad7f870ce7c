import random

import pytest

from tests.layout.sketch import names, rows, table

RECORDS = """
Sales              1,200       1,000       2,400       2,100
Costs                700         800       1,500       1,650
Tax                  100          40         180          90
"""


def test_a_date_that_wraps_after_its_comma_keeps_its_space():
    found = table("""
                       June 30,   December 31, #b
                           2026           2025 #b
        Cash              1,200          1,000
        Stock               700            800
    """)
    assert names(found)[1:] == ["June 30, 2026", "December 31, 2025"]


def test_a_period_that_is_set_to_the_right_spans_its_years():
    found = table(f"""
                  Three Months Ended        Six Months Ended #b
                            June 30,                June 30, #b
                    2026        2025        2026        2025 #b{RECORDS}""")
    assert names(found)[1:] == [
        f"{months} Months Ended June 30, {year}"
        for months in ("Three", "Six")
        for year in (2026, 2025)
    ]


def test_a_line_of_units_names_no_column_and_spoils_none():
    found = table(f"""
                    2026        2025        2024        2023 #b
                    (in millions, except per share data) #b{RECORDS}""")
    assert names(found)[1:] == ["2026", "2025", "2024", "2023"]
    assert "(in millions, except per share data)" in [cell.text for cell in found.header[-1]]


def test_units_under_the_header_s_rule_are_no_section():
    found = table(f"""
                    2026        2025        2024        2023 #b
------------------------------------------------------------
(In millions){RECORDS}""")
    assert len(found.rows) == 3


def test_one_year_heads_an_amount_and_its_share():
    found = table("""
                           2026                    2025 #b
                    ------------------      ------------------
        Federal       6,114      21.0%        5,532      21.0%
        State           567       2.0%          621       2.4%
        Other           174       0.6%          150       0.6%
    """)
    assert names(found)[1:] == ["2026", "2026", "2025", "2025"]


def test_the_middle_one_of_three_wrapped_headings_spans_nothing():
    found = table("""
                                 Rigid #b
                  Flexibles  Packaging      Other #b
        Sales         1,200      1,000        900
        Costs           700        800        850
    """)
    assert names(found)[1:] == ["Flexibles", "Rigid Packaging", "Other"]


def test_labelled_values_above_the_headings_are_not_part_of_them():
    found = table("""
        Vendor: 12222    Taxonomy: 123A #b
        Name             Service        Charges     Allowed #b
        Alder            H2012         1,500.00       41.73
        Birch            H2014           700.00       80.00
    """)
    assert names(found) == ["Name", "Service", "Charges", "Allowed"]


def test_a_sentence_between_the_header_and_the_first_item():
    found = table("""
        Item     Description                       Qty      Price      Amount #b
        we are pleased to charge you for the goods that we sent on the first of May
        A-100    Green turf                          3       4.00       12.00
        A-200    Pork chops                          1       5.50        5.50
        A-300    Mineral water                      20       5.49      109.80
    """)
    assert names(found) == ["Item", "Description", "Qty", "Price", "Amount"]


def test_a_centred_record_under_a_header_in_a_grid_is_not_part_of_it():
    found = table("""
        --------------------------------------------
        |Date        |Payee              |   Amount| #b
        --------------------------------------------
        |            |Cedar Bakery       |         |
        |13/11/2026  |                   | 1,025.64| #h
        |            |of Leeds           |         | #h
        --------------------------------------------
        |            |Alder Garage       |         |
        |14/11/2026  |                   |    25.00| #h
        |            |of York            |         | #h
        --------------------------------------------
    """)
    assert names(found) == ["Date", "Payee", "Amount"]
    assert rows(found)[0] == "13/11/2026 | Cedar Bakery of Leeds | 1,025.64"


@pytest.mark.parametrize("seed", range(40))
def test_any_tier_of_spanning_headings_is_read_out_before_the_headings_under_it(seed):
    chance = random.Random(seed)
    leaves = chance.choice([["2026", "2025"], ["Plan", "Actual", "Change"], ["Debit", "Credit"]])
    groups = chance.sample(["Group", "Parent", "North", "Opening"], chance.randint(2, 3))
    width = chance.randint(10, 14)
    span = width * len(leaves)
    underlined = chance.random() < 0.5
    align = chance.choice("^>") if underlined else "^"
    lines = [" " * 12 + "".join(f"   {group:{align}{span - 3}}" for group in groups) + " #b"]
    lines += [" " * 12 + f"   {'-' * (span - 3)}" * len(groups)] * underlined
    lines.append(" " * 12 + "".join(f"{leaf:>{width}}" for leaf in leaves) * len(groups) + " #b")
    if chance.random() < 0.5:
        lines.append(" " * 12 + f"{'(in thousands)':^{span * len(groups)}}".rstrip() + " #b")
    for label in ("Sales", "Costs", "Wages", "Rent"):
        figures = (chance.randint(1000, 99999) for _ in range(len(leaves) * len(groups)))
        lines.append(f"{label:<12}" + "".join(f"{figure:>{width},}" for figure in figures))
    found = table("\n".join(lines))
    assert names(found)[1:] == [f"{group} {leaf}" for group in groups for leaf in leaves]


def test_the_last_band_of_an_ageing_header_is_no_figure():
    found = table("""
        Name        Not due      1-30     31 - 60       120+      Total #b
        Alder        100.00     20.00       30.00       5.00     155.00
        Birch        200.00     10.00       40.00       7.00     257.00
    """)
    assert names(found) == ["Name", "Not due", "1-30", "31 - 60", "120+", "Total"]


def test_spans_of_years_that_wrap_after_their_dash_are_headings():
    found = table(f"""
                                           Totals      Totals #b
                    2025        2026       2027–       2027– #b
                                            2031        2036 #b{RECORDS}""")
    assert names(found)[1:3] == ["2025", "2026"]
    assert rows(found)[0].startswith("Sales")


def test_one_amount_with_a_trailing_dash_is_no_year():
    found = table("""
        Date         Payee        Amount
        01/03/2026   Rent           900
        02/03/2026   Refund        2000–
        03/03/2026   Water           40
    """)
    assert rows(found)[1] == "02/03/2026 | Refund | 2000–"


def test_a_first_record_with_a_misprinted_amount_is_no_heading():
    found = table("""
        Cheque      Paid to             Amount
        XXX         Acme             $2.471.99
        --------------------------------------
        XXXX        Brook             1,697.05
        XXXX        Cole                120.00
    """)
    assert names(found) == ["Cheque", "Paid to", "Amount"]
    assert rows(found)[0] == "XXX | Acme | $2.471.99"
