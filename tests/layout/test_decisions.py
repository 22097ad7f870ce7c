from textwrap import dedent

from crossfoot.layout import grids
from crossfoot.layout.decisions import Decisions, LayoutQuestion
from crossfoot.layout.grids import Layout
from crossfoot.layout.tables.page_search import find_parts
from crossfoot.model import Box
from crossfoot.recipe import Recipe
from tests.layout.sketch import pages

ENDS = LayoutQuestion("end", 'End the table at "{0}"', 'Read on past "{0}"')
WHERE = [Box(0, 0, 10, 10)]


def ask(decisions, text, weight):
    evidence = {"a gap": weight, "the same columns": -1.0, "a rule": 0.0}
    return decisions.decide(ENDS, [text], 1, WHERE, evidence)


def test_a_decision_is_recorded_with_its_margin_and_reasons():
    decisions = Decisions()
    assert ask(decisions, "Fees", 1.5)
    (made,) = decisions.made
    assert (made.margin, made.outcome(made.answer)) == (0.5, 'End the table at "Fees"')
    assert (made.reasons(True), made.reasons(False)) == (["a gap"], ["the same columns"])


def test_a_reversal_holds_for_the_same_words_next_month_and_quotes_none():
    march = Decisions()
    ask(march, "Fees for March 2026  12.50", 1.5)
    reversal = march.made[0].reversal
    april = Decisions([reversal])
    assert not ask(april, "FEES for April 2026  1,907.00", 1.5)
    assert not ask(april, "Fees for April", 0.5)
    assert ask(april, "Interest for April", 1.5)
    assert [each.is_reversed for each in april.made] == [True, False, False]
    assert "fees" not in reversal.lower()


def test_one_proposal_leaves_no_trace_in_the_next():
    page = """
        Acme Ltd supplier payments

        Date         Payee        Amount
        01/03/2026   Rent         900.00
        02/03/2026   Water         40.00

        Page 1 of 2
    """
    layout = Layout(pages(page) + pages(page), Recipe())
    first = layout.propose(()).grids
    assert first
    assert layout.propose(()).grids == first


def test_pages_are_laid_out_while_later_ones_are_still_unread(monkeypatch):
    page = """
        Date         Payee        Amount
        01/03/2026   Rent         90{0}.00
        02/03/2026   Water         4{0}.00
    """
    read, unread_when_searched = [], []
    sheets = pages("\n=\n".join(dedent(page.format(n)) for n in range(9)))

    def reading():
        for sheet in sheets:
            read.append(sheet)
            yield sheet

    def search(canvas, zones):
        unread_when_searched.append(len(sheets) - len(read))
        return find_parts(canvas, zones)

    monkeypatch.setattr(grids, "find_parts", search)
    (grid,) = Layout(reading(), Recipe()).propose(()).grids

    assert len(grid.table.rows) == 18
    assert unread_when_searched == [5, 4, 3, 2, 1, 0, 0, 0, 0]
