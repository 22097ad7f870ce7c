"""The acceptance reports, where they lie beside the project, through both writers."""

import datetime as dt
import json
from pathlib import Path

import pytest

import crossfoot
from crossfoot.pipeline import main_table
from crossfoot.recipe import Recipe
from crossfoot.refresh.replacing import refresh
from crossfoot.refresh.replay import propose
from crossfoot.sheets.books.book import Rect, column_letters

SETS = Path(__file__).parents[3] / "shared" / "acceptance"

pytestmark = pytest.mark.skipif(not SETS.is_dir(), reason="the acceptance sets are not here")


def bring(desk, name, recipe=None):
    desk.bring(main_table(crossfoot.extract(SETS / f"{name}.pdf", recipe)), recipe)


def refresh_from(desk, name):
    proposals = propose([desk.reopen().entry], SETS / f"{name}.pdf")
    [outcome] = refresh(desk.book, proposals)
    desk.reopen()
    return outcome


def parsed(answer):
    kind, _, text = answer.partition(":")
    return {"": lambda _: None, "n": float, "d": dt.date.fromisoformat, "t": str}[kind](text)


def assert_every_record_right(desk, name):
    answer = json.loads((SETS / f"{name}.json").read_text())
    rows = [row["cells"] for row in answer["rows"] if row["kind"] == "data"]
    for record, cells in zip(desk.records(), rows, strict=True):
        for heading, right in zip(answer["columns"], cells, strict=True):
            choices = [parsed(one) for one in ([right] if isinstance(right, str) else right)]
            filled_down = choices == [None] and isinstance(record[heading], dt.date)
            assert record[heading] in choices or filled_down, (heading, record)


@pytest.mark.parametrize(
    ("series", "amount"),
    [("aging", "Total Due"), ("bank_uk", "Paid out"), ("check_register", "CHECK AMOUNT")],
)
def test_october_to_december_with_the_users_work_in_place(desk, series, amount):
    bring(desk, f"months/{series}-2026-10")
    letter = column_letters(list(desk.records()[0]).index(amount) + 1)
    identity = [field.heading for field in desk.entry.fields if field.key]

    def rows():
        return desk.table.area.rows[1:]

    desk.add_column("Double", *(f"={letter}{at}*2" for at in rows()))
    notes = {
        f"note {n}": [record[h] for h in identity] for n, record in enumerate(desk.records()[:9])
    }
    desk.add_column("Note", *notes)
    by_name = f"=SUM({desk.name}[{amount}])"
    by_cells = f"=SUM('{desk.sheet}'!{letter}6:{letter}{rows()[-1]})"
    desk.type("A1", by_name, by_cells, sheet="Summary")

    for month in ("11", "12"):
        outcome = refresh_from(desk, f"months/{series}-2026-{month}")

        assert outcome.status == "tied"
        assert_every_record_right(desk, f"months/{series}-2026-{month}")
        assert desk.column("Double") == [f"={letter}{at}*2" for at in rows()]
        kept = {r["Note"]: [r[h] for h in identity] for r in desk.records() if r["Note"]}
        aside = [line[4] for line in desk.lines("Set aside")] if len(kept) < len(notes) else []
        assert kept.items() <= notes.items()
        assert sorted([*kept, *aside]) == sorted(notes)
        assert desk.get("A1", "Summary") == by_name
        assert desk.get("A2", "Summary").endswith(f"!{letter}6:{letter}{rows()[-1]})")


def test_january_brings_a_new_column(desk):
    bring(desk, "months/check_register-2026-12")

    outcome = refresh_from(desk, "months/check_register-2027-01")

    assert outcome.notices == ['New column "Entity", added on the right.']
    assert_every_record_right(desk, "months/check_register-2027-01")


def test_a_published_statement_goes_from_may_to_june(desk):
    bring(desk, "real/phila-city-collections-2023-05")
    row = desk.column("Description").index("HOTEL TAX") + desk.table.area.top + 1
    desk.type("A1", f"='{desk.sheet}'!{Rect.cell(row, 4)}", sheet="Summary")

    refresh_from(desk, "real/phila-city-collections-2023-06")

    assert "JUNE" in desk.get("D5")
    assert desk.get(desk.get("A1", "Summary").rpartition("!")[2]) == 8_053_529


def test_references_that_excel_would_convert_stay_text(desk):
    bring(desk, "awkward/text-that-excel-converts")

    assert_every_record_right(desk, "awkward/text-that-excel-converts")


def test_a_published_portfolio_is_one_table_of_its_holdings(file_desk):
    bring(file_desk, "real/sf-pooled-investment-2025-11", Recipe(pages="6-14"))

    types = {tuple(type(value) for value in record.values()) for record in file_desk.records()}
    assert len(file_desk.records()) == 425
    assert all(dt.date in row or float in row for row in types)
