import datetime as dt
from decimal import Decimal

import pytest

from crossfoot.errors import CrossfootError
from crossfoot.model import Check, Place
from crossfoot.recipe import ColumnChoice, Recipe
from crossfoot.refresh.column_matching import compare
from crossfoot.refresh.replacing import can_undo, refresh, replace_import, undo_refresh
from crossfoot.selection import select
from crossfoot.sheets.books.book import Attached, Rect, Shift, Spot, Style
from crossfoot.sheets.catalog import list_imports, read_log
from crossfoot.sheets.content import formats
from tests.sheets.reports import register, row, source, statement, table

REVENUES, COSTS = {"Sales": 50, "Fees": 30}, {"Rent": 20, "Wages": 10}


@pytest.mark.parametrize("count", [1, 2, 4, 9])
def test_the_table_grows_or_shrinks_and_what_points_at_it_follows(desk, count):
    desk.bring(register(range(1, 5)))
    desk.type("A15", "Signed off by")
    desk.type("H6", "beside", "=SUM(D6:D9)")
    desk.type("A1", "=SUM(Payments!D6:D9)", "=Payments!D11", "=Payments!A15", sheet="Summary")

    outcome = desk.refresh(register(range(1, count + 1), 11))

    last = 5 + count
    assert (outcome.rows, outcome.notices) == (count, [])
    assert desk.column("Amount") == [11 * n for n in range(1, count + 1)]
    assert desk.get(f"D{last + 2}") == 11 * sum(range(count + 1))
    assert desk.get(f"D{last + 4}") == f"=ROUND(D{last + 3}-D{last + 2},6)"
    assert desk.get(f"A{last + 6}") == "Signed off by"
    assert desk.get("H6:H7") == [["beside"], [f"=SUM(D6:D{last})"]]
    assert desk.get("A1:A3", "Summary") == [
        [f"=SUM(Payments!D6:D{last})"],
        [f"=Payments!D{last + 2}"],
        [f"=Payments!A{last + 6}"],
    ]
    assert "next.pdf" in desk.get("A3")
    assert [entry.action for entry in read_log(desk.book)] == ["import", "refresh"]


def test_a_range_over_the_table_survives_a_month_of_one_row(desk):
    desk.bring(register([1, 2, 3]))
    desk.type("A1", "=SUM(Payments!D6:D8)", sheet="Summary")

    desk.refresh(register([1]))
    desk.refresh(register([1, 2, 3, 4]))

    assert desk.get("A1", "Summary") == "=SUM(Payments!D6:D9)"


def test_a_block_wider_than_the_table_moves_down_in_one_piece(desk):
    desk.bring(register([1, 2]))
    desk.type("A14", "Label")
    desk.type("H14", "=D9")

    desk.refresh(register([1, 2, 3], 11))

    assert (desk.get("A15"), desk.get("H15")) == ("Label", "=D10")


@pytest.mark.parametrize("count", [3, 6])
def test_formula_columns_fill_down(desk, count):
    desk.bring(register(range(1, 5)))
    desk.add_column("Share", *(f"=D{at}/D$11" for at in range(6, 10)))
    desk.add_column("Running", "=D6", *(f"=G{at - 1}+D{at}" for at in range(7, 10)))

    outcome = desk.refresh(register(range(11, 11 + count), 11))

    rows = range(6, 6 + count)
    assert desk.column("Share") == [f"=D{at}/D${count + 7}" for at in rows]
    assert desk.column("Running") == ["=D6", *(f"=G{at - 1}+D{at}" for at in rows[1:])]
    assert outcome.notices == []


def test_notes_follow_their_records_or_are_set_aside(desk):
    desk.bring(register([1, 2, 3, 4]))
    desk.add_column("Note", "chase", "paid twice?", None, "=D9*2")
    desk.book.attach(Spot(desk.sheet, 6, 6), Attached("ask Kim", "invoices/1.pdf"))
    desk.type("F6", "chase")
    desk.book.attach(Spot(desk.sheet, 7, 3), Attached("left"))
    desk.type("D8", 99.5)

    outcome = desk.refresh(register([4, 5, 3, 1, 6], 11))

    assert desk.column("Note") == ["=D6*2", None, None, "chase", None]
    assert desk.column("Amount") == [44, 55, 33, 11, 66]
    assert desk.book.attachments(desk.sheet) == {
        Spot(desk.sheet, 9, 6): Attached("ask Kim", "invoices/1.pdf")
    }
    assert [line[2:5] for line in desk.lines("Set aside")] == [
        ["00002  |  2026-09-03  |  Payee 2", "Note", "paid twice?"],
        ["00002  |  2026-09-03  |  Payee 2", "Comment", "left"],
        ["00003  |  2026-09-04  |  Payee 3", "Amount", 99.5],
    ]
    assert outcome.notices == ['3 things that you typed are now on the sheet "Set aside".']


def test_notes_next_to_the_table_follow_though_they_are_not_part_of_it(desk):
    desk.bring(register([1, 2]))
    table_itself = desk.table
    desk.type("F7", "chase")
    desk.book.resize_table(table_itself)

    desk.refresh(register([2, 3, 4], 11))

    assert desk.get("F6:F8") == [["chase"], [None], [None]]
    assert str(desk.table.area) == "A5:E8"


def test_a_note_is_never_left_beside_a_record_that_merely_looks_alike(desk):
    def fees(*amounts):
        return table(["Payee", "Amount"], [row("Bank fee", amount) for amount in amounts])

    desk.bring(fees(5, 7))
    desk.add_column("Note", "five", "seven")
    desk.refresh(fees(9, 5))

    assert desk.column("Note") == [None, "five"]
    assert [line[4] for line in desk.lines("Set aside")] == ["seven"]


def test_the_recipe_says_what_identifies_a_record(desk):
    desk.bring(register([1, 2]), Recipe(identify_by=("No",)))
    desk.add_column("Note", None, "chase")
    renamed = register([2], 11)
    renamed.rows[0].cells[2].value = "Payee Two Ltd"

    desk.refresh(renamed)

    assert desk.column("Note") == ["chase"]


def test_a_sorted_table_with_rows_added_and_deleted_loses_nothing(desk):
    desk.bring(register([1, 2, 3]))
    desk.add_column("Note", "one", "two", "three")
    third, _, first = desk.get("A6:F8")[::-1]
    desk.book.write(desk.sheet, 6, 1, [third, [None, None, "Accrual", 5.0, None, None], first])

    desk.refresh(register([1, 2, 3], 11))

    assert desk.column("Note") == ["one", None, "three"]
    assert [line[3:] for line in desk.lines("Set aside")] == [
        ["Payee", "Accrual", "You added the row"],
        ["Amount", 5, "You added the row"],
    ]


def test_renamed_sheets_headings_and_moved_tables_keep_working(desk):
    desk.bring(register([1, 2]))
    desk.rename_sheet("O'Brien & Co")
    desk.book.rename_columns(desk.table, {3: "Supplier"})
    desk.book.shift(desk.sheet, Shift([(3, 2)]))
    desk.type("A1", "My own title")

    desk.refresh(register([3, 4, 5], 11))

    assert desk.column("Supplier") == ["Payee 3", "Payee 4", "Payee 5"]
    assert [desk.get(at) for at in ("A1", "A2")] == ["My own title", "3 rows."]
    assert "next.pdf" in desk.get("A5")


def test_the_users_formats_stay_and_last_months_marks_go(desk):
    wrong = Check("Balance", False, "Off.", "balance", Place(1, 3), 1)
    desk.bring(register([1, 2, 3], checks=[wrong], status="differs"))
    desk.book.paint(desk.sheet, [Rect(6, 4, 8, 4)], Style(number_format="0.0", italic=True))

    desk.refresh(register(range(1, 7), 11))

    cells = [cell for [cell] in desk.saved()[desk.sheet]["D6:D11"]]
    assert {(c.number_format, c.font.italic, c.fill.fill_type) for c in cells} == {
        ("0.0", True, None)
    }
    assert desk.get("C13:D14") == [["Total", 231], ["Sum of the rows", "=SUM(Payments[Amount])"]]
    assert desk.saved()[desk.sheet]["A2"].font.color.rgb.endswith(formats.STATUS_COLORS["tied"])


def test_printed_lines_are_matched_in_place(desk):
    desk.bring(statement(REVENUES, COSTS))
    desk.add_column("Note", None, None, "query")
    desk.type("A1", "='Income statement'!B9", "='Income statement'!B12", sheet="Summary")

    desk.refresh(statement({"Grants": 1, **REVENUES, "Other": 2}, {"Wages": 11}))

    assert desk.get("A1:A2", "Summary") == [
        ["='Income statement'!B11"],
        ["='Income statement'!B13"],
    ]
    assert desk.get("A11:B11") == [["Total revenues", 83]]
    assert desk.get("A13:B13") == [["Wages", 11]]
    assert desk.records()[3] | {"Description": "Fees", "Note": "query"} == desk.records()[3]
    sheet = desk.saved()[desk.sheet]
    bold = [bool(cell.font.bold) for [cell] in sheet["A6:A14"]]
    assert bold == [kind != "data" for kind in desk.column("Row type")]


def test_a_new_first_line_does_not_look_like_the_headings(desk):
    desk.bring(statement(REVENUES, COSTS))
    longer = statement(REVENUES, COSTS)
    longer.rows.insert(0, row("Brought forward", 1, 2))

    desk.refresh(longer)

    cell = desk.saved()[desk.sheet]["B6"]
    assert (cell.value, cell.number_format, cell.fill.fill_type) == (1, "#,##0.00", None)
    assert not cell.font.bold


def test_a_line_that_the_user_added_to_a_statement_stays_in_its_place(desk):
    desk.bring(statement(REVENUES, COSTS))
    desk.book.shift(desk.sheet, Shift([(10, 1)]))
    desk.type("A10", "Share of fees")
    desk.type("B10", "=B8/B9")
    before = desk.get("A1:E15")

    outcome = desk.refresh(statement({"Grants": 1, **REVENUES}, COSTS))
    assert (desk.get("A11:B11"), outcome.notices) == ([["Share of fees", "=B9/B10"]], [])
    undo_refresh(desk.book)

    assert desk.get("A1:E15") == before


def test_headings_take_the_new_period_and_formulas_follow_them(desk):
    desk.bring(statement(REVENUES, COSTS, ("", "2026", "2025")))
    desk.type("A1", "=SUM(Income_statement[2026])", sheet="Summary")

    desk.refresh(statement({"Sales": 7}, COSTS, ("", "2027", "2026")))

    assert desk.get("A5:C7")[::2] == [["Description", "2027", "2026"], ["Sales", 7, 6]]
    assert desk.get("A1", "Summary") == "=SUM(Income_statement[2027])"


def test_reordered_columns_follow_their_names_and_a_new_one_is_added(desk):
    desk.bring(register([1]))
    desk.add_column("Note", "chase")
    desk.type("H5", "beside")
    desk.type("A1", "=Payments!H5", sheet="Summary")
    day = dt.date(2026, 9, 2)
    headings = ["Amount", "Entity", "payee", "Date", "No"]

    outcome = desk.refresh(table(headings, [row(7, "HQ", "Payee 1", day, "00001")]))

    assert desk.get("A5:I6") == [
        ["No", "Date", "Payee", "Amount", "Page", "Note", "Entity", None, "beside"],
        ["00001", day, "Payee 1", 7, 1, "chase", "HQ", None, None],
    ]
    assert desk.get("A1", "Summary") == "=Payments!I5"
    assert outcome.notices == ['New column "Entity", added on the right.']


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ({"headings": ("No", "Date", "Payee", "Net")}, 'no column "Amount", and has "Net" instead'),
        ({"units": "in thousands"}, 'units are "in thousands", and they were not stated'),
        ({"title": "Receipts"}, 'title is "Receipts", not "Payments"'),
    ],
)
def test_a_report_that_differs_stops_with_nothing_changed(desk, changed, said):
    desk.bring(register([1]))
    before = desk.everything()

    with pytest.raises(CrossfootError, match=said):
        desk.refresh(register([2], 11, **changed))

    assert desk.everything() == before


def test_a_mapping_lets_it_go_on_and_is_remembered(desk):
    desk.bring(register([1]))
    renamed = {"headings": ("No", "Date", "Payee", "Net")}
    assert compare(desk.entry, register([2], **renamed), source("b")).mapping["Amount"] == "Net"
    with pytest.raises(CrossfootError, match='no match for "Amount"'):
        desk.refresh(register([2], 11, **renamed), {})

    desk.refresh(register([2], 11, **renamed), {"amount": "net"})
    desk.refresh(register([3], 12, **renamed))

    assert desk.column("Amount") == [36]


def test_a_template_takes_any_report_under_its_own_headings(desk):
    desk.bring(statement(REVENUES, COSTS, units="in thousands"), template=True)
    desk.add_column("Change", *(f"=B{at}-C{at}" for at in range(6, 14)))
    theirs = statement({"Tickets": 9}, {"Fuel": 4}, ("Line", "Actual", "Budget"), title="Ours")

    desk.refresh(theirs, {"Description": "Line", "May 2026": "Actual", "May 2025": None})

    assert desk.get("A5:C7")[::2] == [["Description", "May 2026", "May 2025"], ["Tickets", 9, None]]
    assert desk.column("Change") == [f"=B{at}-C{at}" for at in range(6, 12)]
    assert not desk.entry.sample


def test_the_opening_balance_comes_and_goes(desk):
    desk.bring(register([1]))
    desk.refresh(register([1], opening=Decimal(5)))
    assert desk.get("A4:D4") == [["Opening balance", None, None, 5]]

    desk.type("D4", 6.0)
    desk.refresh(register([1]))
    assert desk.get("A4:D4") == [[None] * 4]
    assert [line[4] for line in desk.lines("Set aside")] == [6]


def test_undo_brings_back_the_rows_with_all_that_was_typed(desk):
    desk.bring(register([1, 2, 3]))
    desk.add_column("Double", "=D6*2", "=D7*2", "=D8*2")
    desk.add_column("Note", "one", "two", None)
    desk.type("D8", 99.0)
    before = desk.get("A1:I14")
    assert not can_undo(desk.book)

    desk.refresh(
        register([2, 7], 11, headings=("No", "Date", "Payee", "Amount", "Unit"), extra=["HQ"])
    )
    desk.type("G7", "typed since")
    [outcome] = undo_refresh(desk.book)

    assert desk.reopen().get("A1:I14") == before
    assert (outcome.rows, desk.entry.sources[0].name) == (3, "first.pdf")
    assert [line[4] for line in desk.lines("Set aside")] == ["typed since"]
    assert {line[1] for line in desk.lines("Checks")} == {"first.pdf"}
    with pytest.raises(CrossfootError, match="no refresh to undo"):
        undo_refresh(desk.book)


def test_several_imports_refresh_and_undo_together(desk):
    desk.type("A1", "Both", sheet="Work")
    desk.bring(register([1, 2]), at=Spot("Work", 2, 1))
    desk.bring(statement(REVENUES, COSTS), at=Spot("Work", 16, 1))
    before = desk.get("A1:F40")
    reports = [register(range(1, 6), 11), statement(REVENUES | {"Grants": 1}, COSTS)]
    imports = list_imports(desk.book)

    refresh(
        desk.book, [compare(*pair, source("b.pdf")) for pair in zip(imports, reports, strict=True)]
    )
    assert [str(found.area) for found in desk.book.tables()] == ["A6:E11", "A23:E32"]
    undo_refresh(desk.book)

    assert desk.get("A1:F40") == before


def test_a_failure_halfway_rolls_back(desk, monkeypatch):
    desk.bring(register([1, 2, 3, 4]))
    desk.add_column("Note", "one", "=D7", "three")
    desk.book.attach(Spot(desk.sheet, 8, 1), Attached("three"))
    desk.type("A1", "=SUM(Payments!D6:D9)", sheet="Summary")
    before = desk.everything()
    wider = register([2], 11, headings=("No", "Date", "Payee", "Amount", "Unit"), extra=["HQ"])

    def fail(*_):
        raise CrossfootError("The disk is on fire.")

    monkeypatch.setattr("crossfoot.sheets.store.workbook_store.Store.save", fail)
    with pytest.raises(CrossfootError, match=r"on fire\.$"):
        desk.refresh(wider)

    assert desk.everything() == before


def test_editing_an_import_renames_its_columns_and_keeps_the_notes(desk):
    entry = desk.bring(register([1, 2]))
    desk.add_column("Note", None, "chase")
    recipe = Recipe(column_choices=(ColumnChoice("4", name="Paid", negate=True),))

    replace_import(desk.book, entry, select(register([1, 2]), recipe), recipe, source("first.pdf"))

    assert (desk.column("Paid"), desk.column("Note")) == ([-10, -20], [None, "chase"])
    assert desk.reopen().entry.recipe == recipe
