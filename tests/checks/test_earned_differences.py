"""What differs, what is only not understood, and what ties although it looks as if it could not."""

import pytest

from crossfoot.model import Box, LeftOver, Place
from tests.benchmarks.mutations import Subject, trials
from tests.checks.samples import BALANCES, TOTALS
from tests.checks.tables import check, checked, differences, grid, with_facts

INCOME = """
    |2026|2025
    Revenue|12,354|13,388
    Cost of sales|6,965|7,417
    *Gross profit|5,389|5,971 <subtotal
    Marketing|1,122|1,114
    Overhead|2,883|3,032
    *Operating income|1,384|1,825 <subtotal
    Income tax|253|344
    *Net income|1,131|1,481 <total
"""
LIST = """
    Supplier|Amount
    Alder|120.10
    Birch|4,310.25
    Cedar|77.07
    Total|4,507.42 <total
"""
TIES = {
    "figures per share": INCOME
    + """\
    #Earnings per share:
      Basic|1.13|1.48 <memo
      Diluted|1.13|1.47 <memo
    Weighted average shares|1,001|1,001 <memo
    """,
    "lines after the net income": INCOME + "    Depreciation|484|486 <memo",
    "supplementary lines": INCOME + "    #Supplemental information\n    Interest paid|90|66 <memo",
    "a dividend that names its rate": """
        |2026|2025
        Opening balance|9,860|7,441 <balance
        Profit|1,443|2,751
        Dividends ($0.27 per share)|(307)|(332)
        Closing balance|10,996|9,860 <balance
    """,
    "equity that is also the assets less the liabilities": """
        |2026|2025
        Cash|1,089|1,358
        Plant|8,556|9,138
        Total assets|9,645|10,496 <subtotal
        #Liabilities
        Payables|1,752|1,898
        Debt|1,916|1,388
        Total liabilities|3,668|3,286 <subtotal
        Equity|5,977|7,210
        Total liabilities and equity|9,645|10,496 <subtotal
    """,
    "two lines named like the sides of an account": """
        Jahr|2025|2026
        Einnahmen|2010,00|3420,00
        Ausgaben|444,26|2536,27
        Ergebnis|1565,74|883,73 <total
    """,
    "parent accounts": """
        Account|Name|Amount
        1.0.0|Assets|9,150.57 <total
        1.1.0|Cash|8,000.32 <subtotal
        1.1.1|Till|120.07
        1.1.2|Bank|7,880.25
        1.2.0|Stock|1,150.25 <subtotal
        1.2.1|Parts|1,100.20
        1.2.2|Goods|50.05
    """,
    "totals above their rows that only adding up shows": """
        |2026|2025
        Income|9,150.50|8,020.20 <subtotal
        Sales|8,000.25|7,000.10
        Fees|1,150.25|1,020.10
        Costs|4,400.43|3,300.31 <subtotal
        Wages|4,000.12|3,000.11
        Power|400.31|300.20
    """,
    "a net book value": """
        |Vehicles|Fittings
        #Cost
        At 1 September 2025|65,917|6,594 <balance
        Additions|1,200|2,598
        At 31 August 2026|67,117|9,192 <balance
        #Depreciation
        At 1 September 2025|2,905|1,446 <balance
        Charge|9,452|1,162
        At 31 August 2026|12,357|2,608 <balance
        #Net book value
        At 31 August 2026|54,760|6,584 <balance
    """,
    "the nil total of an empty section": """
        Date|Payee|Amount
        #Charges
        13/03/2026|Alder Ltd|120.10
        14/03/2026|Birch Ltd|310.25
        |Total charges|430.35 <total
        #Fees
        |Total fees for this period|0.00 <total
    """,
    "a grand total broken down by fund": """
        Date|Payee|Amount
        13/03/2026|Alder Ltd|1,120.10
        14/03/2026|Birch Ltd|310.25
        15/03/2026|Cedar Ltd|77.07
        |Grand total|1,507.42 <total
        #By fund
        |General|1,197.17 <memo
        |Water|310.25 <memo
    """,
    "a weighted average in a roll-forward": """
        |Units|Weighted-average grant date fair value
        Opening balance|3,706|52.94 <balance
        Granted|1,323|56.63
        Vested|(1,831)|46.65
        Forfeited|(344)|54.65
        Closing balance|2,854|58.48 <balance
    """,
}


@pytest.mark.parametrize("name", TIES)
def test_ties(name):
    table = checked(TIES[name])
    assert table.status == "tied", table.verdict


def test_a_long_cheque_after_cheques_of_one_line_ties():
    lines = [f"00103|14/03/2026|Cedar|{n}.01" for n in range(100)]
    single = ["00101|13/03/2026|Alder|120.10", "00102|13/03/2026|Birch|310.25"]
    totals = ["||Total check|4,951.00 <subtotal", "||Total fund|5,381.35 <total"]
    assert checked("\n".join(["Check|Date|Name|Amount", *single, *lines, *totals])).status == "tied"


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("120.10", "-120.10", "twice the amount in line 1 of the figures on page 1, whose sign"),
        ("4,310.25", "4,130.25", "digits swapped in line 2 "),
        ("4,507.42", "4,430.35", "line 3 of the figures on page 1, which the printed figure may"),
    ],
)
def test_a_difference_names_its_likely_cause(right, wrong, cause):
    assert cause in check(grid(LIST.replace(right, wrong))).verdict


def test_a_line_lost_above_a_result_differs_there():
    table = check(grid(INCOME.replace("    Marketing|1,122|1,114\n", "")))
    assert [found.place for found in differences(table)] == [Place(4, 2)]
    assert "a difference of 1,114" in table.verdict


@pytest.mark.parametrize(
    "text",
    [
        "|2026|2025\nNet sales|35,383|37,472\nOperating income|13,117|13,914",
        "Field|Value\nOrder number|12345\nDue date|31 January 2026\nTotal due|93.50",
        "Item|Amount\nAlder|120.10\nBirch|31O.25\nCedar|77.07\nTotal|507.42",
        "Region|Sales\nNorth|9,120\nSouth|4,310\nEast|777\nWest|880\nTotal online included|924",
    ],
)
def test_a_total_that_is_not_understood_is_no_difference(text):
    assert check(grid(text)).status == "unchecked"


def test_a_difference_beside_figures_left_over_is_not_held_against_the_report():
    found = grid(LIST.replace("    Cedar|77.07\n", ""))
    found.table.left_over = [LeftOver(1, "77.07", Box(0, 0, 1, 1))]
    table = check(found)
    assert table.status == "unchecked"
    assert "a difference of 77.07" in table.verdict


def test_lines_under_a_new_heading_are_no_afterword():
    table = check(grid(INCOME + "    #Assets\n    Cash|1,089|1,358"))
    assert table.verdict.startswith(
        "6 rows. Agrees with 6 printed totals, but is not fully checked"
    )


def test_columns_are_held_to_a_sum_only_where_their_headings_say_so():
    rows = [f"Row|{a}.10|{b}.20|{a + b}.30" for a, b in ((11, 52), (23, 70), (35, 81), (47, 99))]
    rows.append("Odd|10.00|20.00|77.00")
    assert check(grid("\n".join(["|North|South|Total", *rows]))).status == "differs"
    assert check(grid("\n".join(["|North|South|East", *rows]))).status == "unchecked"


def test_the_count_in_a_subtotal_is_compared():
    group = "13/03/2026|Bolts|120.10\n14/03/2026|Nuts|310.25\n|{} items totalling|430.35"
    text = "\n".join(["Date|Item|Amount", *["#Supplier\n" + group] * 4])
    assert check(grid(text.format(2, 2, 2, 2))).status == "tied"
    assert "the group has 2 rows" in check(grid(text.format(2, 3, 2, 2))).verdict


def test_shares_that_do_not_come_to_a_hundred_bar_a_tie():
    text = "Loan|Amount|%\nHomes|6,001|60.0\nShops|3,002|{}\nFarms|1,003|10.0\nTotal|10,006|100.0"
    assert check(grid(text.format("30.0"))).status == "tied"
    assert check(grid(text.format("38.0"))).status == "unchecked"


def test_gaps_of_one_kind_are_one_finding():
    text = LIST + "".join(f"    #Part {n}\n    Total of part {n}|{n}1.17\n" for n in "123")
    [finding] = [found for found in check(grid(text)).checks if not found.passed]
    assert "more" in finding.detail


def test_random_damage_never_ties_and_is_mostly_located():
    texts = [*TOTALS.values(), *BALANCES.values(), *TIES.values()]
    documents = [[Subject(*with_facts(grid(text)), {})] for text in texts]
    outcomes = [outcome for *_, outcome, _ in trials(documents, 600, seed=1)]
    assert "tied" not in outcomes
    assert outcomes.count("located") > 0.7 * len(outcomes)
