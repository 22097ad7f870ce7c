import datetime as dt
import random

import pytest
from msgspec.structs import replace

from crossfoot.model import Convention, Origin
from crossfoot.refresh.column_matching import compare
from crossfoot.refresh.matching.differences import same_title
from crossfoot.sheets.content.undated import undated
from tests.sheets.reports import row, source, statement, table


def problem(desk, old, new, **more):
    def report(headings, **more):
        return table(["Item", *headings], [row("Rent", *[1] * len(headings))], **more)

    entry = desk.bring(report(old, title="Statement 45 for May 2026"))
    return compare(entry, report(new, **more), source("next.pdf"))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (["May 2023", "May 2022"], ["June 2023", "June 2022"]),
        (["2023", "2022"], ["2024", "2023"]),
        (["Q4 FY23 Actual", "Q4 FY23 Budget"], ["Q1 FY24 Actual", "Q1 FY24 Budget"]),
        (["Stand 31.01.2026"], ["Stand 28.02.2026"]),
        (["Month of May 2023"], ["Month of June - Prelim 2023"]),
        (["Paid in", "Paid out"], ["PAID  IN", "Paid out"]),
        (["PERÍODO", "VALOR (R$)"], ["Periodo", "VALOR"]),
        (["Jan 2021", "Jan 2020"], ["Mar-21", "Mar-20"]),
        (["Año 2019", "Año 2018"], ["2019", "2018"]),
        (["31 mars 2026 (provisoire)", "31 déc. 2025"], ["31 déc. 2026", "31 déc. 2025"]),
        (["Jan 2026", "Jan 2025"], ["Jan - Feb 2026", "Jan - Feb 2025"]),
        (["13 Weeks Ended May 2, 2026"], ["26 Weeks Ended August 1, 2026"]),
        (["Budget estimate", "Actual *1"], ["Budget estimates", "Actual"]),
        (["Foundatio", "Total"], ["Foundation", "Total"]),
        (["Increase", "Needed to meet budget"], ["Needed Increase", "to meet budget"]),
        (["Growth 2026", "2025"], ["Growth 2026", "Growth 2025"]),
    ],
)
def test_headings_that_carry_the_period_still_match(file_desk, old, new):
    proposal = problem(file_desk, old, new, title="Statement 46 for June 2026 (draft)")

    assert proposal.problem == ""
    assert [proposal.mapping[heading] for heading in old] == proposal.headings[1:]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Amount", "Net amount"),
        ("1 - 30", "1 - 45"),
        ("May Actual", "June Budget"),
        ("Amount (USD)", "Amount (EUR)"),
        ("Amount", "Amount (£000)"),
        ("Actual sales and other income MTD", "Actual sales and other income YTD"),
    ],
)
def test_a_heading_that_means_something_else_does_not(file_desk, old, new):
    proposal = problem(file_desk, [old], [new])

    assert (proposal.missing, proposal.mapping[old]) == ([old], new)


@pytest.mark.parametrize(
    ("old", "new"), [("Paid in", "Amount"), ("Paid in", "Paid out"), ("Amount", "Balance")]
)
def test_no_guess_is_of_another_side(file_desk, old, new):
    proposal = problem(file_desk, [old], [new])

    assert (proposal.missing, proposal.mapping[old]) == ([old], None)


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("Informe del primer trimestre 2026", "Informe del segundo trimestre 2026", True),
        ("Sales, three months to March 2026", "Sales, six months to June 2026", True),
        ("North region, March 2026", "South region, April 2026", False),
    ],
)
def test_a_title_is_the_same_but_for_its_period(old, new, is_same):
    assert same_title(old, new) == is_same


@pytest.mark.parametrize(
    ("mark", "is_format_1", "stops"),
    [("unsigned", False, True), ("red", True, True), ("red", False, False)],
)
def test_signs_that_are_not_written_never_come_in_unannounced(file_desk, mark, is_format_1, stops):
    entry = file_desk.bring(table(["Item", "Amount"], [row("Rent", 1)]))
    origin = None if is_format_1 else Origin("Amount", 1)
    entry = replace(entry, fields=[replace(field, origin=origin) for field in entry.fields])
    report = table(["Item", "Amount"], [row("Rent", -1)])
    report.columns[1].convention = Convention(mark_signs={mark: -1})

    assert ("count as negative" in compare(entry, report, source("next.pdf")).problem) == stops


def test_a_series_that_shrinks_or_grows_goes_by_period(file_desk):
    old, new = ["Jun 2026", "Jul 2026", "Aug 2026"], ["Jul-26", "Aug-26"]

    proposal = problem(file_desk, old, new)

    assert proposal.problem == ""
    assert [proposal.mapping[heading] for heading in old] == [None, *new]


def test_a_new_year_takes_over_the_columns_of_the_old(file_desk):
    def report(*months):
        return table(["Item", *months], [row("Rent", *range(1, len(months) + 1))])

    file_desk.bring(report("Nov 2025", "Dec 2025"))
    file_desk.refresh(report("Jan 2026"))
    file_desk.refresh(report("Jan 2026", "Feb 2026"), file="feb.pdf")

    assert file_desk.records() == [{"Item": "Rent", "Jan 2026": 1, "Feb 2026": 2, "Page": 1}]


@pytest.mark.parametrize("seed", range(20))
def test_this_year_is_never_taken_for_last_year(file_desk, seed):
    chance = random.Random(seed)
    spellings = ["%b %Y", "%B %Y", "%b-%y", "%m/%Y", "%Y-%m", "%B %Y (unaudited)"]

    def headings(month):
        spelling, order = chance.choice(spellings), chance.sample(range(4), 4)
        days = dt.date(2026, month, 1), dt.date(2025, month, 1)
        names = [f"{word} {day:{spelling}}" for word in ("Actual", "Budget") for day in days]
        return names, [names[index] for index in order]

    (old, printed), (new, reprinted) = headings(3), headings(chance.randint(4, 11))
    mapping = problem(file_desk, printed, reprinted).mapping

    assert [mapping[heading] for heading in old] == new


def test_the_guesses_go_by_spelling_and_meaning(file_desk):
    old = ["1-30", "31-60", "Paid out", "Paid in"]
    new = ["Deposits", "Withdrawals", "Days past due 31 - 60", "Days past due 1 - 30"]

    mapping = problem(file_desk, old, new).mapping

    assert [mapping[heading] for heading in old] == new[::-1]


def test_another_statement_under_the_same_headings_is_the_wrong_report(file_desk):
    entry = file_desk.bring(
        statement({f"Sales {letter}": 1 for letter in "ABCDEFGHIJKLMN"}, {"Rent": 1})
    )

    proposal = compare(entry, statement({"Cash": 1}, {"Loans": 1}), source("next.pdf"))

    assert "hardly any of its lines are the same" in proposal.problem


@pytest.mark.parametrize(
    ("title", "lasting"),
    [
        ("Aged debtors as at 31 October 2026", "Aged debtors"),
        ("Kontoauszug März 2026", "Kontoauszug"),
        ("Budget (FY2026)", "Budget"),
        ("Cash out", "Cash out"),
    ],
)
def test_a_title_loses_its_period(title, lasting):
    assert undated(title) == lasting
