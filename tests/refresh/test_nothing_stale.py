"""Whatever the user does, nothing of theirs changes record and nothing goes stale."""

import random
from decimal import Decimal

import pytest
from msgspec.structs import replace
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.filters import FilterColumn, Filters

from crossfoot.model import Cell, NumberStyle
from crossfoot.refresh.replacing import can_undo
from crossfoot.sheets.books.book import Attached, Rect, Shift, Spot, Style, TableInfo
from tests.sheets.reports import register, row, statement, table


def define(desk, name, formula):
    if desk.excel:
        desk.excel.book.names.add(name, formula)
    else:
        desk.book.workbook.defined_names[name] = DefinedName(name, attr_text=formula[1:])


def test_the_total_row_is_the_users_and_the_printed_total_is_this_months(desk):
    desk.bring(register([1, 2]))
    desk.type("A1", "=Payments!D9", sheet="Summary")
    desk.show_total_row()
    total = desk.get("A1", "Summary")

    outcome = desk.refresh(register([1, 2, 3], 11))

    assert (desk.get("A9"), desk.get("D9")[:13]) == ("Total", "=SUBTOTAL(109")
    assert desk.get(f"D{int(total.rpartition('D')[2]) + 1}") == 66
    assert ([30] in desk.get("D6:D20"), outcome.notices) == (False, [])


@pytest.mark.parametrize("there", [False, True], ids=["here", "on another computer"])
@pytest.mark.parametrize(
    "edits",
    [
        {"A2": "2 rows. JS 3/11"},
        {"A2": "Checked by JS", "A3": "From the ledger"},
        {"C9": "October"},
        {"E2": "Reviewed", "A9": "Agreed to the ledger"},
        {"C9": "October", "D9": 31.0, "C10": "Ours"},
    ],
    ids=str,
)
def test_edited_lines_around_the_table_are_renewed_and_the_words_kept(
    desk, elsewhere, edits, there
):
    desk.bring(register([1, 2]))
    desk.type("C14", "Total")
    desk.type("D14", 5.0)
    for address, value in edits.items():
        desk.type(address, value)
    if there:
        elsewhere()

    desk.refresh(register([1, 2, 3], 11, verdict="3 rows. Not checked."))

    assert (desk.get("A2"), "next.pdf" in desk.get("A3")) == ("3 rows. Not checked.", True)
    assert [label for [label] in desk.get("C9:C15")] == [
        *(None, "Total", "Sum of the rows", "Difference", None, None, "Total")
    ]
    assert (desk.get("D10"), desk.get("D15")) == (66, 5)
    assert {line[4] for line in desk.lines("Set aside")} == set(edits.values())


def test_a_total_or_status_that_was_moved_away_shows_each_new_one(desk):
    desk.bring(register([1, 2]))
    desk.type("H1", "2 rows.", "Total")
    desk.type("I2", 30.0)
    desk.type("A2", None)
    desk.book.write(desk.sheet, 9, 3, [[None, None]] * 3)

    desk.refresh(register([1, 2, 3], 11))
    desk.refresh(register([1, 2, 3, 4], 12))

    assert desk.get("H1:I2") == [["=A2", None], ["Total", "=D11"]]
    assert (desk.get("A2"), desk.get("D11")) == ("4 rows.", 120)


def test_a_title_with_the_users_words_stays_until_it_is_out_of_date(desk):
    desk.bring(register([1], title="Payments in October"))
    desk.type("A1", "Payments in October (draft)")
    desk.refresh(register([2], title="Payments in October"))
    assert desk.get("A1") == "Payments in October (draft)"

    desk.refresh(register([2], 11, title="Payments in November"))
    assert desk.get("A1") == "Payments in November"
    assert [line[4] for line in desk.lines("Set aside")] == ["Payments in October (draft)"]


def test_a_total_that_stayed_behind_when_the_table_lost_a_column_is_cleared(file_desk):
    file_desk.bring(register([1, 2]))
    rows = [[a, *rest, None] for a, _, *rest in file_desk.get("A5:E7")]
    file_desk.book.remove_table(file_desk.table)
    file_desk.book.write("Payments", 5, 1, rows)
    file_desk.book.add_table(TableInfo("Payments", "Payments", Rect(5, 1, 7, 4)))

    assert file_desk.refresh(register([1, 2], 11)).notices == []
    assert file_desk.get("A9:E9") == [[None, "Total", 33, None, None]]


def bills(*rows, heading="Bill"):
    def whole(number):
        return Cell(str(number), type="number", value=Decimal(number), style=NumberStyle())

    return table([heading, "Supplier", "Amount"], [row(whole(n), *rest) for n, *rest in rows])


def test_unique_whole_numbers_identify_a_record_whatever_their_heading(desk):
    desk.bring(bills((4010, "Alder", 100), (4020, "Birch", 200)))
    desk.add_column("Note", "disputed", "paid")

    desk.refresh(bills((4020, "Birch", 150), (4040, "Alder", 777)))

    assert desk.column("Note") == ["paid", None]
    assert [line[2:5:2] for line in desk.lines("Set aside")] == [["4010  |  Alder", "disputed"]]


@pytest.mark.parametrize(("heading", "numbers"), [("Line", (1, 2)), ("Quantity", (70, 12))])
def test_line_numbers_and_quantities_do_not(file_desk, heading, numbers):
    file_desk.bring(bills((1, "Alder", 100), (2, "Birch", 200), heading=heading))
    file_desk.add_column("Note", "disputed", "paid")

    file_desk.refresh(bills((numbers[0], "Birch", 1), (numbers[1], "Alder", 2), heading=heading))

    assert file_desk.column("Note") == ["paid", "disputed"]


def test_fonts_hidden_rows_and_far_notes_follow_their_records(desk):
    desk.bring(register([1, 2, 3, 4, 5]))
    marked = Style(struck=True, bold=True, color="FF0000")
    desk.book.paint(desk.sheet, [Rect(6, 1, 6, 5)], marked)
    desk.book.hide_rows(desk.sheet, [range(7, 8)], hidden=True)
    desk.type("H7", "two", "three", "four")
    desk.type("J8", "=D8*2")

    desk.refresh(register([4, 6, 1, 3, 7, 2], 11))

    assert desk.book.looks(desk.sheet, Rect(6, 1, 11, 5)) == {(8, c): marked for c in range(1, 6)}
    assert desk.book.hidden_rows(desk.sheet, range(1, 20)) == {11}
    assert desk.get("H6:H11") == [["four"], [None], [None], ["three"], [None], ["two"]]
    assert desk.get("J9") == "=D9*2"
    desk.undo()
    assert desk.book.hidden_rows(desk.sheet, range(1, 20)) == {7}


def test_references_stay_with_their_cells_through_an_append_and_its_undo(desk):
    desk.bring(register([1, 2, 3], 10))
    pointers = ["=Payments!D6", "=Payments!$D$8*2", "=SUM(Payments!D7:D8)", "=SUM(Payments!D6:D8)"]
    desk.type("A1", *pointers, sheet="Summary")
    define(desk, "Last", "=Payments!$D$8")

    desk.append(register([4, 5], 11), "nov.pdf")
    desk.append(register([6], 9), "sep.pdf")

    assert [cell for [cell] in desk.get("A1:A4", "Summary")] == [
        *("=Payments!D7", "=Payments!$D$9*2", "=SUM(Payments!D8:D9)", "=SUM(Payments!D6:D11)")
    ]
    assert desk.book.definitions()["Last"] == "=Payments!$D$9"
    desk.undo(), desk.undo()
    assert [cell for [cell] in desk.get("A1:A4", "Summary")] == pointers
    assert desk.book.definitions()["Last"] == "=Payments!$D$8"


def test_a_reference_follows_its_record_through_a_refresh_or_is_named(desk):
    desk.bring(register([1, 2, 3, 4, 5]))
    desk.type("A1", "=Payments!D9", None, "=Payments!D7", sheet="Summary")
    desk.type("C1", "=Payments!D6", "=Payments!D7", sheet="Summary")

    outcome = desk.refresh(register([4, 6, 1], 11))

    assert desk.get("A1:C2", "Summary") == [
        ["=Payments!D6", None, "=Payments!D6"],
        [None, None, "=Payments!D7"],
    ]
    assert "Summary!A3" in outcome.notices[0]


def test_a_range_over_a_section_takes_in_a_line_that_is_added_at_its_end(desk):
    desk.bring(statement({"Sales": 5, "Fees": 3}, {"Rent": 2}))
    desk.type("A1", "=SUM('Income statement'!B7:B8)", sheet="Summary")

    desk.refresh(statement({"Grants": 1, "Sales": 5, "Fees": 3, "Other": 1}, {"Rent": 2}))

    assert desk.get("A1", "Summary") == "=SUM('Income statement'!B7:B10)"


class User:
    """Does at random what users do. All that they type names the record that it belongs to."""

    def __init__(self, desk, seed, elsewhere):
        self.desk, self.dice, self.elsewhere = desk, random.Random(seed), elsewhere
        self.typed, self.count, self.month, self.history = set(), 0, 1, []
        self.reports = [self._numbers()]
        desk.bring(self._report(self.reports[0]))
        desk.add_column("Note")

    def _numbers(self):
        return self.month, self.dice.sample(range(1, 9), self.dice.randint(2, 6))

    def _report(self, month_and_numbers):
        month, numbers = month_and_numbers
        return register(numbers, month, verdict=f"{len(numbers)} rows. Month {'I' * month}.")

    def _a_record(self):
        rows = enumerate(self.desk.column("No"), self.desk.table.area.top + 1)
        return self.dice.choice([(at, number) for at, number in rows if number])

    def _words(self, about):
        self.count += 1
        self.typed.add(words := f"{about} typed {self.count}")
        return words

    def _overwrite(self, at, column, value):
        [[old]] = self.desk.book.read(self.desk.sheet, Rect.cell(at, column))
        self.typed.discard(old)
        self.desk.type(str(Rect.cell(at, column)), value)

    def note(self):
        at, number = self._a_record()
        self._overwrite(at, 6, self._words(number))

    def comment(self):
        at, number = self._a_record()
        if (spot := Spot(self.desk.sheet, at, 2)) not in self.desk.book.attachments(spot.sheet):
            self.desk.book.attach(spot, Attached(self._words(number)))

    def type_over(self):
        at, number = self._a_record()
        self._overwrite(at, 4, self._words(number))

    def format(self):
        at, number = self._a_record()
        self.desk.book.paint(
            self.desk.sheet, [Rect.cell(at, 1)], Style(struck=True, color=f"1{number}")
        )

    def sort(self):
        book, sheet, area = self.desk.book, self.desk.sheet, self.desk.table.area
        body = replace(area, top=area.top + 1)
        rows, looks = book.read(sheet, body), book.looks(sheet, body)
        comments = book.attachments(sheet)
        order = self.dice.sample(list(body.rows), len(rows))
        book.write(sheet, body.top, 1, [rows[was - body.top] for was in order])
        book.paint(sheet, [replace(body, right=1)], Style(struck=False, color="000000"))
        for at, was in enumerate(order, body.top):
            book.paint(sheet, [Rect.cell(at, 1)], looks.get((was, 1), Style()))
            book.attach(Spot(sheet, at, 2), comments.get(Spot(sheet, was, 2), Attached()))

    def filter(self):
        if not self.desk.excel:
            table = self.desk.book.workbook[self.desk.sheet].tables[self.desk.name]
            table.autoFilter.filterColumn = [FilterColumn(2, filters=Filters(filter=["Payee 1"]))]
            self.desk.book.update_dependents(self.desk.table)

    def insert_row(self):
        at, _ = self._a_record()
        if at > self.desk.table.area.top + 1:
            self.desk.book.shift(self.desk.sheet, Shift([(at, 1)]))
            self.desk.book.paint(
                self.desk.sheet, [Rect.cell(at, 1)], Style(struck=False, color="000000")
            )
            self.desk.type(f"C{at}", self._words("None"))

    def insert_above(self):
        self.desk.book.shift(self.desk.sheet, Shift([(self.dice.randint(1, 4), 1)]))

    def delete_row(self):
        desk, (at, _) = self.desk, self._a_record()
        if sum(map(bool, desk.column("No"))) > 2:
            comment = desk.book.attachments(desk.sheet).get(Spot(desk.sheet, at, 2), Attached())
            self.typed -= {*desk.get(f"A{at}:F{at}")[0], comment.comment}
            desk.book.shift(desk.sheet, Shift([(at, 1)], delete=True))

    def rename(self):
        self.count += 1
        self.desk.rename_sheet(f"Sheet {self.count}")
        if self.dice.random() < 0.5:
            self.desk.book.rename_columns(self.desk.table, {3: f"Supplier {self.count}"})
        elif not self.desk.excel:
            self.desk.rename_table(f"Paid_{self.count}")

    def total_row(self):
        if not self.desk.table.has_totals:
            self.desk.show_total_row()

    def copy_sheet(self):
        book, table = self.desk.book, self.desk.table
        if "Copy" not in book.sheets():
            book.add_sheet("Copy")
            book.write("Copy", 1, 1, book.read(table.sheet, Rect(1, 1, table.area.bottom, 7)))
            book.add_table(TableInfo("Copied", "Copy", table.area))

    def sign(self):
        above = self.desk.get(f"A1:A{self.desk.table.area.top}")
        for at, [text] in enumerate(above, 1):
            if text and " rows" in text and "typed" not in text:
                self.desk.type(f"A{at}", self._words(text))

    def change_computer(self):
        self.elsewhere()
        self.history.clear()

    def refresh(self):
        self._step([], lambda report: self.desk.refresh(report, {}, f"{self.month}.pdf"))

    def append(self):
        self._step(self.reports, lambda report: self.desk.append(report, f"{self.month}.pdf"))

    def undo(self):
        if self.history:
            assert can_undo(self.desk.book)
            self.desk.undo()
            self.reports = self.history.pop()
            self.check()

    def _step(self, kept, bring):
        if self.month < 12:
            self.month += 1
            self.history.append(self.reports)
            self.reports = [*kept, self._numbers()]
            bring(self._report(self.reports[-1]))
            self.check()
            if not kept:
                assert self.desk.column("Amount") == [n * self.month for n in self.reports[0][1]]

    def check(self):
        desk, area = self.desk, self.desk.table.area
        comments, looks = desk.book.attachments(desk.sheet), desk.book.looks(desk.sheet, area)
        found = [str(cell) for line in desk.lines("Set aside") for cell in line]
        figures = {(f"{n:05}", n * month) for month, numbers in self.reports for n in numbers}
        for at, cells in enumerate(desk.get(str(area))[1:], area.top + 1):
            comment = comments.get(Spot(desk.sheet, at, 2), Attached()).comment
            own = [cell for cell in (*cells, comment) if "typed" in str(cell)]
            assert all(words.startswith(f"{cells[0]} ") for words in own)
            assert (at, 1) not in looks or looks[at, 1].color == f"1{cells[0]}"
            assert not isinstance(cells[3], float) or (cells[0], cells[3]) in figures
            found += own
        assert [words for words in self.typed if not any(words in text for text in found)] == []

        rows = sum(len(numbers) for _, numbers in self.reports)
        [status] = [text for [text] in desk.get(f"A1:A{area.top}") if text and " rows" in text]
        assert status.startswith(f"{rows} rows") and "typed" not in status
        assert len(self.reports) > 1 or status.endswith(f" {'I' * self.reports[0][0]}.")
        under = desk.get(f"D{area.bottom + 1}:D{area.bottom + 20}")
        totals = [cell for [cell] in under if isinstance(cell, float)]
        assert totals == [sum(month * sum(numbers) for month, numbers in self.reports)]
        assert ("SUBTOTAL" in str(under[0])) == desk.table.has_totals


EDITS = [
    *(User.note, User.note, User.comment, User.type_over, User.format, User.sort, User.filter),
    *(User.insert_row, User.insert_above, User.delete_row, User.rename, User.total_row),
    *(User.copy_sheet, User.sign, User.change_computer),
]


@pytest.mark.parametrize("seed", [0, 1, 2, 12, 37])
def test_after_any_run_of_edits_all_that_was_typed_is_on_its_record_or_set_aside(
    desk, elsewhere, seed
):
    user = User(desk, seed, elsewhere)
    for _ in range(6):
        for edit in user.dice.choices(EDITS, k=3):
            edit(user)
        user.dice.choice([user.refresh, user.refresh, user.append, user.undo])()
