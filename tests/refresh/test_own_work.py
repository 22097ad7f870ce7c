"""What a user builds around a Table, beyond columns of notes and formulas."""

import random

import pytest
from openpyxl.styles import Color, PatternFill

from crossfoot.errors import CrossfootError
from crossfoot.model import Check, Place
from crossfoot.refresh.replacing import undo_refresh
from crossfoot.sheets.books.book import Rect, Style
from crossfoot.sheets.catalog import list_imports
from crossfoot.sheets.content import formats
from tests.sheets.reports import register, row, statement, table

GREEN, BLUE = "C6EFCE", "DDEBF7"
WIDER = {"headings": ("No", "Date", "Payee", "Amount", "Unit"), "extra": ["HQ"]}


def fill(desk, area, color):
    desk.book.paint(desk.sheet, [area], Style(fill=color))


def fills(desk, cells):
    found = [cell.fill for [cell] in desk.saved()[desk.sheet][cells]]
    return [one.fill_type and one.fgColor.rgb[-6:] for one in found]


def type_beside(desk, address, *values):
    table = desk.table
    desk.type(address, *values)
    desk.book.resize_table(table)


def test_a_fill_follows_its_record_and_undo_brings_it_back(desk):
    desk.bring(register([1, 2, 3, 4]))
    fill(desk, Rect(7, 1, 8, 4), GREEN)
    fill(desk, Rect(6, 5, 9, 5), BLUE)
    wrong = Check("Balance", False, "Off.", "balance", Place(0, 3), 1)

    desk.refresh(register([2, 1, 5, 6, 7, 4], 11, checks=[wrong], status="differs"))

    assert fills(desk, "A6:A11") == [GREEN, *[None] * 5]
    assert fills(desk, "D6:D11") == [formats.WRONG, *[None] * 5]
    assert fills(desk, "E6:E11") == [BLUE] * 6
    assert [(line[2][:5], *line[3:]) for line in desk.lines("Set aside")] == [
        ("00002", "Fill", f"#{GREEN}", "A mark of ours took its place"),
        ("00003", "Fill", f"#{GREEN}", "Its record is gone"),
    ]
    undo_refresh(desk.book)
    assert fills(desk, "A6:A9") == [None, GREEN, GREEN, None]
    assert [line[2][:5] for line in desk.lines("Set aside")] == ["00002"]


def test_a_new_line_of_a_statement_does_not_take_the_fill_above_it(desk):
    desk.bring(statement({"Sales": 5}, {"Rent": 2}))
    fill(desk, Rect.cell(7, 2), GREEN)

    desk.refresh(statement({"Sales": 5, "Fees": 1}, {"Rent": 2}))

    assert fills(desk, "B6:B9") == [None, GREEN, None, None]


def test_a_failed_refresh_leaves_the_fills_as_they_were(desk, monkeypatch):
    desk.bring(register([1, 2, 3, 4]))
    fill(desk, Rect.cell(8, 1), GREEN)
    monkeypatch.setattr("crossfoot.sheets.store.workbook_store.Store.save", lambda *_: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        desk.refresh(register([3, 5], 11))

    assert fills(desk, "A6:A9") == [None, None, GREEN, None]


@pytest.mark.parametrize(
    ("color", "shown"), [(Color(theme=0, tint=-0.15), "D9D9D9"), (Color(indexed=13), "FFFF00")]
)
def test_a_colour_of_the_theme_or_palette_follows_too(file_desk, color, shown):
    file_desk.bring(register([1, 2]))
    file_desk.book.workbook["Payments"]["A6"].fill = PatternFill("solid", color)

    file_desk.refresh(register([2, 1], 11))

    assert fills(file_desk, "A6:A7") == [None, shown]


def test_notes_beyond_an_empty_column_follow_their_records(desk):
    desk.bring(register([1, 2, 3, 4]))
    desk.type("H6", "chase", None, "paid twice?")
    desk.type("J6", "=SUM(D6:D9)")
    desk.type("A1", '=COUNTIF(Payments!H:H,"chase")', sheet="Summary")

    desk.refresh(register([2, 4, 5, 6, 1], 11))

    assert desk.get("H6:H10") == [[None]] * 4 + [["chase"]]
    assert desk.get("J6") == "=SUM(D6:D10)"
    assert [line[3:5] for line in desk.lines("Set aside")] == [["Column H", "paid twice?"]]


@pytest.mark.parametrize(
    ("cells", "formula"),
    [
        (("Rent", "Fuel", "Wages", "Rates", "Tax"), "=1"),
        (("Rate", 0.2), "=1"),
        (("Payee 1",), "=Payments!H6"),
    ],
    ids=["longer list", "figure", "pointed at"],
)
def test_other_things_beyond_an_empty_column_stay(desk, cells, formula):
    desk.bring(register([1, 2, 3, 4]))
    desk.type("H6", *cells)
    desk.type("A1", formula, sheet="Summary")
    before = desk.get("H6:H9")

    desk.refresh(register([5, 4, 3, 2, 1], 11))

    assert desk.get("H6:H9") == before


@pytest.mark.parametrize(
    ("column", "changed", "after"), [("F", {}, "F"), ("H", {}, "H"), ("F", WIDER, "F")]
)
def test_undo_brings_notes_back_to_a_column_that_the_refresh_emptied(desk, column, changed, after):
    desk.bring(register([1, 2]))
    type_beside(desk, f"{column}7", "chase")
    desk.refresh(register([3, 4, 5], 11, **changed))

    undo_refresh(desk.book)

    assert (desk.get(f"{after}7"), desk.lines("Set aside")) == ("chase", [])


@pytest.mark.parametrize("seed", range(3))
def test_month_after_month_no_note_or_fill_is_lost_or_beside_another_record(desk, seed):
    dice = random.Random(seed)
    desk.bring(register([1, 2, 3, 9]))  # 9 is never filled, so no fill is the whole column's
    desk.add_column("Note")
    typed = set()

    for month in range(1, 6):
        at, number = dice.choice(list(enumerate(desk.column("No")[:-1], 6)))
        desk.type(f"F{at}", number)
        fill(desk, Rect.cell(at, 1), f"0{number}")
        typed.add(number)
        desk.refresh(register([*dice.choices(range(1, 7), k=dice.randint(1, 8)), 9], month))
        if dice.random() < 0.3:
            undo_refresh(desk.book)

        numbers, notes = desk.column("No"), desk.column("Note")
        assert all(note in (None, number) for number, note in zip(numbers, notes, strict=True))
        assert fills(desk, f"A6:A{5 + len(notes)}") == [note and f"0{note}" for note in notes]
        aside = desk.lines("Set aside") if "Set aside" in desk.book.sheets() else []
        assert typed <= {*notes, *(line[4] for line in aside)}


def test_the_start_of_a_running_total_follows_what_it_points_at(desk):
    desk.bring(register([1, 2, 3]))
    desk.type("A15", 100.0)
    desk.add_column("Running", "=A15+D6", "=F6+D7", "=F7+D8")

    desk.refresh(register([4, 3, 2, 1], 11))

    assert desk.column("Running")[:2] == ["=A16+D6", "=F6+D7"]


def test_a_column_that_was_renamed_and_typed_over_still_takes_its_figures(desk):
    desk.bring(register([1, 2]))
    desk.book.rename_columns(desk.table, {4: "Out"})
    desk.type("D6", -10.0, -20.0)

    desk.refresh(register([2, 3], 11))

    assert desk.column("Out") == [22, 33]
    assert [line[4] for line in desk.lines("Set aside")] == [-10, -20]


def test_a_table_is_found_after_both_it_and_a_heading_were_renamed(file_desk):
    file_desk.bring(register([1, 2]))
    file_desk.book.rename_columns(file_desk.table, {3: "Supplier"})
    file_desk.rename_table("Paid")

    file_desk.refresh(register([3], 11))
    assert file_desk.column("Supplier") == ["Payee 3"]


def test_a_table_of_the_users_own_is_not_taken_for_a_deleted_import(file_desk):
    file_desk.bring(register([1, 2]))
    table = file_desk.table
    file_desk.book.remove_table(table)
    rows = [["No", "Date", "Payee", "Amount", "Mine"], *[list("abcde")] * 2]
    file_desk.book.write("Payments", 5, 1, rows)
    file_desk.book.add_table(type(table)("Mine", "Payments", table.area))

    assert list_imports(file_desk.book) == []


def test_a_closing_label_may_be_merged_up_to_its_figure(desk):
    def report(amount):
        rows = [row("Rent", "May", amount), row("Total", None, amount, kind="total")]
        return table(["Item", "Month", "Amount"], rows, title="Costs")

    desk.bring(report(1))
    if desk.excel:
        desk.excel.book.sheets["Costs"]["A8:B8"].merge()
    else:
        desk.book.workbook["Costs"].merge_cells("A8:B8")
    desk.refresh(report(2))

    assert desk.get("A8:C8") == [["Total", None, 2]]


def test_lines_above_the_table_may_be_merged_across_it(file_desk):
    file_desk.bring(register([1]))
    file_desk.book.workbook["Payments"].merge_cells("A2:E2")
    file_desk.refresh(register([1, 2], 11))
    assert file_desk.get("A2") == "2 rows."

    file_desk.book.workbook["Payments"].merge_cells("C9:D9")
    with pytest.raises(CrossfootError, match="C9:D9 are merged"):
        file_desk.refresh(register([1, 2], 12))
