import pytest

from crossfoot.refresh.column_matching import compare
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
        ("Paid out", "Paid"),
    ],
)
def test_a_heading_that_means_something_else_does_not(file_desk, old, new):
    proposal = problem(file_desk, [old], [new])

    assert (proposal.missing, proposal.mapping[old]) == ([old], new)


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
