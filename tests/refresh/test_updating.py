"""Whatever the months hold, nothing typed is lost or misplaced, and Undo gives it all back."""

from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from crossfoot.refresh.replacing import undo_refresh
from tests.sheets.desk import Desk
from tests.sheets.reports import register, statement

months = st.lists(st.integers(1, 12), min_size=1, max_size=8, unique=True)


def lines(numbers, month):
    return statement({f"Payee {n}": n * month for n in numbers}, {"Rent": month})


@settings(max_examples=60)
@given(st.sampled_from([(register, "Payee"), (lines, "Description")]), months, months, months)
def test_notes_stay_with_their_records(kind, first, second, third):
    (report, label), desk = kind, Desk(Path())
    desk.reopen = lambda: desk
    desk.bring(report(first, 10))
    notes = [f"About {name}" for name in desk.column(label)]
    desk.add_column("Note", *notes)
    desk.add_column("Row", *(f"=ROW(A{at})" for at in desk.table.area.rows[1:]))

    for month, numbers in ((11, second), (12, third)):
        before = desk.get("A1:H30")
        desk.refresh(report(numbers, month), {})

        assert [name for name in desk.column(label) if "Payee" in name] == [
            f"Payee {n}" for n in numbers
        ]
        kept = [record for record in desk.records() if record["Note"]]
        aside = [line[4] for line in desk.lines("Set aside")] if len(kept) < len(notes) else []
        assert all(record["Note"] == f"About {record[label]}" for record in kept)
        assert sorted([record["Note"] for record in kept] + aside) == sorted(notes)
        assert desk.column("Row") == [f"=ROW(A{at})" for at in desk.table.area.rows[1:]]

    undo_refresh(desk.book)
    assert desk.get("A1:H30") == before
