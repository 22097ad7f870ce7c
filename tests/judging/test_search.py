from decimal import Decimal

from msgspec.structs import replace

import crossfoot
from crossfoot.judging import SearchResult, note_close_calls
from crossfoot.judging.merit import merit_of
from crossfoot.judging.search import TriedReversal, most_trials
from crossfoot.pipeline import judged_reading
from crossfoot.reading import Document
from crossfoot.recipe import Recipe
from tests.judging.reports import AMOUNTS, amounts_a_space_after_text
from tests.pdfs import Pdf, table_pdf


def searched(content):
    with Document(content) as document:
        return judged_reading(document, Recipe(), 1)


def costs(*amounts):
    rows = [["Item", "Amount"], *zip(["Rent", "Water", "Total"], amounts, strict=True)]
    pdf = Pdf()
    pdf.table(rows, edges=[50, 250, 350])
    return crossfoot.extract(pdf.content())[0]


def test_a_reading_without_faults_is_not_tried_again():
    _, result = searched(table_pdf([["Item", "Amount"], ["Rent", "900.00"], ["Water", "40.00"]]))
    assert result.trials == []


def test_many_words_or_many_checks_allow_fewer_trials():
    assert most_trials(words=700, checks=0) == 4
    assert most_trials(words=700, checks=140) == 2
    assert most_trials(words=80_000, checks=5) == 1


def test_a_close_call_is_reversed_where_that_mends_a_fault():
    (table,), result = searched(amounts_a_space_after_text())
    assert len(result.first.tables[0].columns) == 3
    assert [row.cells[3].value for row in table.rows] == list(map(Decimal, AMOUNTS))


def test_choosing_the_table_does_not_change_how_it_is_read():
    (table,) = crossfoot.extract(amounts_a_space_after_text(), Recipe(table=1))
    assert len(table.columns) == 4


def test_the_user_can_have_the_runner_up_and_the_judge_leaves_it():
    content = amounts_a_space_after_text()
    (other,) = crossfoot.extract(content)[0].runners_up
    assert other.description.startswith('Do not cut "Job"')
    (table,) = crossfoot.extract(content, Recipe(reversals=other.reversals))
    assert table.rows[0].cells[2].text == "Job no 1a 100.25"


def test_a_reading_that_is_about_as_good_is_a_doubt():
    _, result = searched(amounts_a_space_after_text())
    table = costs("900.00", "40.00", "940.00")
    near = TriedReversal(result.trials[0].decision, gain=3, kept=False, changed=True)
    note_close_calls([table], SearchResult(result.first, result.first, [near]))
    assert len(table.runners_up) == 1
    assert "Close call" in [check.name for check in table.checks if not check.passed]


def test_a_reversal_that_names_nothing_is_passed_over():
    recipe = Recipe(reversals=("gutter/00000000/yes", "nonsense"))
    assert len(crossfoot.extract(amounts_a_space_after_text(), recipe)[0].columns) == 4


def test_no_reading_gains_by_hiding_a_difference_or_by_cutting_off_what_ties():
    differing, tied = costs("900.00", "40.00", "950.00"), costs("900.00", "40.00", "940.00")
    unchecked = replace(differing, rows=differing.rows[:2], checks=[], status="unchecked")
    assert merit_of([unchecked]).gain_over(merit_of([differing])) < 0
    assert merit_of([tied, unchecked]).gain_over(merit_of([differing])) < 0
    assert merit_of([tied]).gain_over(merit_of([differing])) > 0


def test_a_tie_that_a_search_finds_must_be_too_long_for_chance():
    _, result = searched(amounts_a_space_after_text())
    kept = TriedReversal(result.trials[0].decision, gain=9, kept=True, changed=True)
    short, long = costs("3.00", "4.00", "7.00"), costs("912.37", "41.20", "953.57")
    for table in (short, long):
        note_close_calls([table], SearchResult(result.first, result.best, [kept]))
    assert (short.status, long.status) == ("unchecked", "tied")


def test_a_column_of_flags_needs_no_heading():
    rows = [["Payee", "", "Amount"], *([f"Firm {name}", "X", "10.00"] for name in "ABCDEF")]
    (table,) = crossfoot.extract(table_pdf(rows))
    assert (len(table.columns), merit_of([table]).faults) == (3, [])
