import datetime as dt
import random

import pytest

from crossfoot.errors import CrossfootError
from crossfoot.refresh.appending import Batch, append
from crossfoot.refresh.column_matching import compare
from crossfoot.refresh.purposes import check_suits, first_period
from crossfoot.refresh.replacing import undo_refresh
from tests.sheets.reports import register, row, source, statement, table


def add(desk, **reports):
    entry = first_period(desk.entry)
    proposals = [compare(entry, report, source(f"{name}.pdf")) for name, report in reports.items()]
    outcome = append(desk.book, Batch(entry, proposals, [], beside=True))
    desk.reopen()
    return outcome


def month(name, revenues, costs):
    return statement(revenues, costs, ("", f"{name} 2026", "Budget"))


def test_statements_stand_side_by_side_in_order_with_new_lines_in_their_place(desk):
    desk.bring(month("May", {"Sales": 10, "Other": 1}, {"Rent": 5}))
    desk.add_column("Note", None, None, "one-off")

    add(
        desk,
        june=month("June", {"SALES": 20, "Fees": 2}, {"Rent": 6, "Other": 3}),
        april=month("April", {"Sales": 30}, {"Rent": 7}),
    )

    assert list(desk.records()[0])[:7] == [
        *("Description", "April 2026", "Budget (Apr 2026)", "May 2026", "Budget (May 2026)"),
        *("June 2026", "Budget (Jun 2026)"),
    ]
    lines = [(r["Description"], r["May 2026"], r["June 2026"], r["Note"]) for r in desk.records()]
    assert lines == [
        ("Revenues", None, None, None),
        ("Sales", 10, 20, None),
        ("Other", 1, None, "one-off"),
        ("Fees", None, 2, None),
        ("Total revenues", 11, 22, None),
        ("Costs", None, None, None),
        ("Rent", 5, 6, None),
        ("Other", None, 3, None),
        ("Total costs", 5, 9, None),
    ]


def test_each_period_of_a_listing_is_tied_to_its_own_total(desk):
    desk.bring(register([1, 2], 10))

    add(desk, nov=register([2, 3], 11))
    outcome = add(desk, dec=register([1, 3], 12))

    assert desk.column("Amount (01 Nov 2026 to 28 Nov 2026)") == [None, 22, 33]
    assert desk.get("C10:F10") == [["Total", 30, 55, 48]]
    assert desk.get("F12") == "=ROUND(F11-F10,6)"
    assert outcome.verdict == "3 rows for 3 periods. Each ties to its printed figures."


def test_a_comparative_is_not_repeated_unless_it_was_restated(file_desk):
    def report(now, before, *figures):
        return table(["Item", f"{now} 2026", f"{before} 2026"], [row("Rent", *figures)])

    file_desk.bring(report("Feb", "Jan", 2, 1))
    add(file_desk, a=report("Mar", "Feb", 3, 2), b=report("Apr", "Mar", 4, 3.5))

    assert file_desk.records()[0] == {
        "Item": "Rent",
        "Feb 2026": 2,
        "Jan 2026": 1,
        "Mar 2026": 3,
        "Apr 2026": 4,
        "Mar 2026 (Apr 2026)": 3.5,
        "Page": 1,
    }


def test_a_label_that_was_cut_short_is_the_same_line_and_a_longer_one_is_not(file_desk):
    file_desk.bring(month("May", {"Consulting fe": 1, "Rent received": 2}, {}))

    add(file_desk, june=month("June", {"Consulting fees": 3, "Rent received late": 4}, {}))

    assert file_desk.column("June 2026")[1:4] == [3, None, 4]


def test_a_new_project_does_not_take_the_lines_of_one_that_has_ended(file_desk):
    def projects(name, *titles):
        rows = []
        for title in titles:
            rows += [row(title, None, kind="section"), row("Pay", 1), row(f"{title} hire", 2)]
            rows += [row("Total", 3, kind="subtotal")]
        return table(["", f"{name} 2026"], rows)

    file_desk.bring(projects("May", "Bridge", "Canal"))
    add(file_desk, june=projects("June", "Bridge", "Dock"))

    assert file_desk.column("June 2026") == [None, 1, 2, 3, None, 1, 2, 3, *[None] * 4]
    assert file_desk.column("Description")[::4] == ["Bridge", "Dock", "Canal"]


def test_adding_periods_can_be_undone(desk):
    desk.bring(month("May", {"Sales": 10}, {"Rent": 5}))
    desk.add_column("Note", None, "chase")
    before = desk.get("A1:J14")
    add(desk, june=month("June", {"Fees": 1, "Sales": 20}, {"Rent": 6}))

    undo_refresh(desk.book)

    assert desk.get("A1:J14") == before


def test_a_template_takes_no_periods(file_desk):
    with pytest.raises(CrossfootError, match="use Append"):
        check_suits(file_desk.bring(register([1]), template=True), "beside")


@pytest.mark.parametrize("seed", range(8))
def test_every_figure_lands_on_its_own_line_and_in_its_own_period(file_desk, elsewhere, seed):
    chance = random.Random(seed)
    labels = ["Rent", "Heat", "Post", "Other", "Fees"]
    months = {
        f"{dt.date(2026, number, 1):%B}": [
            {label: chance.randint(1, 999) for label in labels if chance.random() < 0.8}
            for _ in range(2)
        ]
        for number in chance.sample(range(1, 13), 5)
    }
    first, *later = months
    file_desk.bring(month(first, *months[first]))
    for batch in (later[:2], later[2:]):
        if seed % 2:
            elsewhere()
        add(file_desk, **{name: month(name, *months[name]) for name in batch})

    for name, sections in months.items():
        found = []
        for record in file_desk.records():
            if record["Row type"] == "section":
                found.append({})
            elif record["Row type"] == "data" and record[f"{name} 2026"]:
                found[-1][record["Description"]] = record[f"{name} 2026"]
        assert found == sections
