from decimal import Decimal

from crossfoot.model import Cell, NumberStyle
from tests.sheets.reports import register, row, statement, table


def bills(**amounts):
    return table(["Supplier", "Amount"], [row(name, amount) for name, amount in amounts.items()])


def test_new_gone_and_altered_records_bridge_the_old_total_to_the_new(desk):
    desk.bring(bills(Alder=100, Birch=200, Cedar=55))
    assert "Changes" not in desk.book.sheets()

    desk.refresh(bills(Birch=210, Cedar=55, Elm=7))

    assert [line[1:] for line in desk.lines("Changes")] == [
        ["Bridge", "Sum of the rows, before", "Amount", 355, None, None],
        ["Bridge", "New: 1 record", "Amount", None, None, 7],
        ["Bridge", "Gone: 1 record", "Amount", None, None, -100],
        ["Bridge", "Altered: 1 record", "Amount", None, None, 10],
        ["Bridge", "Sum of the rows, now", "Amount", None, 272, -83],
        ["Altered", "Birch", "Amount", 200, 210, 10],
        ["New", "Elm", "Amount", None, 7, 7],
        ["Gone", "Alder", "Amount", 100, None, -100],
    ]


def test_a_statement_is_bridged_to_its_last_total_with_costs_counting_against_it(file_desk):
    file_desk.bring(statement({"Sales": 50}, {"Rent": 20, "Wages": 10}, net=True))

    file_desk.refresh(statement({"Sales": 55, "Fees": 4}, {"Rent": 22}, net=True))

    lines = [
        line for line in file_desk.lines("Changes") if line[1::2][:2] == ["Bridge", "May 2026"]
    ]
    assert [(line[2], line[6]) for line in lines] == [
        ("Net income, before", None),
        ("New: 1 record", 4),
        ("Gone: 1 record", 10),
        ("Altered: 2 records", 3),
        ("Net income, now", 17),
    ]


def test_it_shows_the_last_refresh_only_and_no_column_that_was_deleted(desk):
    desk.bring(register([1, 2]))
    desk.refresh(register([2, 3], 11))
    desk.delete_column("Payee")
    desk.type("H4", "explained", sheet="Changes")

    desk.refresh(register([3, 4], 12))

    text = str(desk.lines("Changes"))
    assert ("00001" in text, "00004" in text, "Payee" in text) == (False, True, False)
    assert [line[4] for line in desk.lines("Set aside")] == ["explained"]
    desk.undo()
    assert desk.lines("Changes") == []


def test_a_long_list_is_cut_short_but_the_bridge_counts_it_all(file_desk, monkeypatch):
    monkeypatch.setattr("crossfoot.refresh.changes.change_lines.MOST_LISTED", 1)
    file_desk.bring(bills(Alder=1))

    file_desk.refresh(bills(Alder=1, Birch=2, Cedar=3, Elm=4))

    lines = file_desk.lines("Changes")
    assert (lines[1][6], lines[-1][2]) == (9, "2 more records, counted above")


def test_whole_numbers_under_an_amounts_heading_are_amounts(file_desk):
    def budget(*amounts):
        cells = (
            Cell(str(n), type="number", value=Decimal(n), style=NumberStyle()) for n in amounts
        )
        return table(["Item", "Amount"], list(map(row, ("Ink", "Paper"), cells)))

    file_desk.bring(budget(120, 250))
    file_desk.refresh(budget(120, 300))

    assert file_desk.lines("Changes")[-1][1:] == ["Altered", "Paper", "Amount", 250, 300, 50]
