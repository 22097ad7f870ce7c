"""From PDF to PDF: the stored recipe reads next month's report."""

import datetime as dt

import pytest
from msgspec.structs import replace

import crossfoot
from crossfoot.model import Box
from crossfoot.recipe import ColumnChoice, Recipe, Region
from crossfoot.refresh.appending import append, read_batch
from crossfoot.refresh.column_matching import Guidance
from crossfoot.refresh.matching.profiles import held_values
from crossfoot.refresh.replacing import refresh
from crossfoot.refresh.replay import propose
from crossfoot.sheets.store.hidden_sheet import Source
from tests.pdfs import Pdf, table_pdf

HEADINGS = ["Date", "Payee", "Amount"]
RATES = [["Currency", "Buy", "Sell"], ["Euro", "1.10", "1.20"], ["Yen", "1.30", "1.40"]]


def payments(days, pattern="{:02}/03/2026", order=(0, 1, 2)):
    rows = [[pattern.format(day), f"Payee {chr(65 + day % 26)}", f"{day}.50"] for day in days]
    return [[row[index] for index in order] for row in (HEADINGS, *rows)]


@pytest.fixture
def month(file_desk, tmp_path):
    """Imports the first PDF that it is given, and proposes each later one."""

    def bring(content, recipe=None, **answers):
        if not file_desk.book.sheets():
            return file_desk.bring(crossfoot.extract(content, recipe)[0], recipe)
        (tmp_path / "next.pdf").write_bytes(content)
        entry = file_desk.entry
        guidance = {entry.name: Guidance(held_values(file_desk.book, entry), answers)}
        return propose([entry], tmp_path / "next.pdf", guidance=guidance)[0]

    return bring


def test_pages_and_areas_are_only_hints(file_desk, month):
    area = Region(1, Box(40, 90, 400, 160))
    month(table_pdf(payments([13, 14, 15])), Recipe(pages="1", area=area))
    pdf = Pdf()
    pdf.table(RATES)
    for days in (range(1, 15), range(15, 29)):
        pdf.new_page()
        pdf.table(payments(days))

    refresh(file_desk.book, [month(pdf.content())])

    assert file_desk.column("Amount") == [day + 0.5 for day in range(1, 29)]


@pytest.mark.parametrize("pattern", ["{:02}/03/2026", "03/{:02}/2026"])
def test_a_month_of_days_below_13_does_not_flip(file_desk, month, pattern):
    month(table_pdf(payments([5, 14, 25], pattern)))

    refresh(file_desk.book, [month(table_pdf(payments([1, 2, 4], pattern)))])

    assert file_desk.column("Date") == [dt.date(2026, 3, day) for day in (1, 2, 4)]


def test_dates_that_are_plainly_written_the_other_way_stop_it(month):
    month(table_pdf(payments([5, 14, 25])))

    proposal = month(table_pdf(payments([5, 14, 25], "03/{:02}/2026")))

    assert 'the dates in "Date" are written differently' in proposal.problem


def test_codes_stay_text_in_a_month_when_they_look_like_numbers(file_desk, month):
    month(table_pdf([["Lot", "Amount"], ["A12", "1.00"], ["007", "2.00"], ["B3", "3.00"]]))

    proposal = month(table_pdf([["Lot", "Amount"], ["12", "1.00"], ["7", "2.00"], ["3", "3.00"]]))
    refresh(file_desk.book, [proposal])

    assert file_desk.column("Lot") == ["12", "7", "3"]


@pytest.mark.parametrize("column", ["3", "-1", "amount"])
def test_choices_follow_their_columns_when_those_move(file_desk, month, column):
    month(
        table_pdf(payments([13, 14])), Recipe(column_choices=(ColumnChoice(column, negate=True),))
    )

    refresh(file_desk.book, [month(table_pdf(payments([15, 16], order=(0, 2, 1))))])

    assert file_desk.column("Amount") == [-15.5, -16.5]


def test_columns_chosen_by_number_are_found_by_name(file_desk, month):
    month(table_pdf(payments([13, 14])), Recipe(columns="1,3"))

    refresh(file_desk.book, [month(table_pdf(payments([15, 16], order=(0, 2, 1))))])

    assert list(file_desk.records()[0].items())[1] == ("Amount", 15.5)


def collections(*headings, base=0):
    """The figures of a column depend on its heading's place alone."""
    rows = [
        [tax, *(f"{base + 100 * column + line}.50" for column in range(1, len(headings) + 1))]
        for line, tax in enumerate(["Wage", "Sales", "Hotel", "Parking"])
    ]
    return table_pdf([["Tax", *headings], *rows], title="Collections")


@pytest.mark.parametrize("columns", ["1,3", "Tax, Jul 2026"])
def test_a_chosen_column_is_this_years_wherever_that_now_stands(file_desk, month, columns):
    turned = (ColumnChoice("3", negate=True),)
    month(
        collections("Plan", "Jul 2026", "Jul 2025"), Recipe(columns=columns, column_choices=turned)
    )

    refresh(file_desk.book, [month(collections("Jun 2027", "Jun 2026"))])
    assert file_desk.records()[0] == {"Tax": "Wage", "Jun 2027": -100.5, "Page": 1}
    refresh(file_desk.book, [month(collections("Jul 2026", "Plan", "Jul 2027"))])
    assert file_desk.records()[0] == {"Tax": "Wage", "Jul 2027": -300.5, "Page": 1}


@pytest.mark.parametrize(
    ("headings", "taken"),
    [
        (["Aug 2026", "Aug 2025"], "Aug 2026"),
        (["Jun 2026", "Jun 2025"], "Jun 2026"),
        (["Apr 2027", "Apr 2026"], None),
    ],
)
def test_a_column_that_format_1_chose_by_number_is_never_last_years(
    tmp_path, month, headings, taken
):
    entry = month(collections("Plan", "Jul 2026", "Jul 2025"), Recipe(columns="1,3"))
    entry = replace(entry, fields=[replace(field, origin=None) for field in entry.fields])
    (tmp_path / "next.pdf").write_bytes(collections(*headings))

    [proposal] = propose([entry], tmp_path / "next.pdf")

    assert (None if proposal.missing else proposal.mapping["Jul 2026"]) == taken


def test_a_file_that_format_1_read_otherwise_stops_it(tmp_path, month):
    pdf = tmp_path / "march.pdf"
    pdf.write_bytes(table_pdf(payments(range(13, 18))))
    entry = month(pdf.read_bytes())
    fields = [replace(field, origin=None) for field in entry.fields]
    for rows, faults in ((5, []), (4, ["the same file now gives 5 rows, where it gave 4"])):
        report = replace(entry.reports[0], source=Source.of(pdf), rows=rows)
        [proposal] = propose([replace(entry, fields=fields, reports=[report])], pdf)
        assert proposal.faults == faults


def test_the_long_layout_does_not_take_another_column_by_its_number(month):
    month(collections("Plan", "Jul 2026", "Jul 2025"), Recipe(columns="1:3", layout="long"))

    assert month(collections("Plan", "Aug 2026", "Aug 2025")).problem == ""
    assert "have moved" in month(collections("Plan", "Aug 2025", "Aug 2026")).problem


def test_a_record_with_no_figure_this_month_is_not_taken_for_a_heading(file_desk, month):
    def spend(*amounts):
        media = ["Press", "Outdoor", "Radio", "Television", "Online"]
        return table_pdf([["Medium", "Amount"], *map(list, zip(media, amounts, strict=True))])

    month(spend("1.00", "2.00", "3.00", "4.00", "5.00"))
    refresh(file_desk.book, [month(spend("6.00", "", "7.00", "8.00", "9.00"))])

    assert file_desk.column("Amount") == [6, None, 7, 8, 9]
    assert "Section" not in file_desk.records()[0]


def test_headings_to_find_roll_on(file_desk, month):
    month(collections("Plan", "Jul 2026", "Jul 2025"), Recipe(headers=("Tax", "Jul 2026")))

    refresh(file_desk.book, [month(collections("Aug 2025", "Aug 2026"))])

    assert file_desk.records()[0] == {"Tax": "Wage", "Aug 2026": 200.5, "Page": 1}


def test_a_statement_that_is_now_parted_in_two_stops_it(month):
    def lines(*numbers):
        return [["", "Actual"], *([f"Cost {chr(65 + n)}x", f"{n}.50"] for n in numbers)]

    month(table_pdf(lines(*range(8))), Recipe(layout="printed"))
    pdf = Pdf()
    pdf.table(lines(*range(5)))
    pdf.new_page()
    pdf.table([["Notes", "Spent"], *lines(5, 6, 7)[1:]])

    assert "now stand in another table" in month(pdf.content()).problem


def test_a_chosen_column_that_is_renamed_can_be_mapped_and_brings_no_other(file_desk, month):
    month(collections("Salary", "Expenses"), Recipe(columns="Tax,Expenses"))
    renamed = collections("Salary", "Outlay", base=7)

    assert "Salary" not in month(renamed).problem
    refresh(file_desk.book, [month(renamed, Expenses=["Outlay"])])

    assert file_desk.records()[0] == {"Tax": "Wage", "Expenses": 207.5, "Page": 1}
    assert month(collections("Salary", "Outlay")).problem == ""
    assert month(collections("Salary", "Expenses")).problem == ""


def test_renamed_columns_are_known_when_this_months_prior_is_last_months_current(month):
    month(collections("Current", "Prior", base=100))

    proposal = month(collections("Now", "Before"))

    assert (proposal.problem, proposal.mapping["Current"]) == ("", "Now")
    assert "moved on by a column" in proposal.notes[0]


def test_several_columns_go_on_filling_one(file_desk, month):
    month(collections("Late"))
    refresh(
        file_desk.book, [month(collections("Older", "Oldest", base=7), Late=["Older", "Oldest"])]
    )
    refresh(file_desk.book, [month(collections("Older", "Oldest", base=9))])

    assert file_desk.records()[0]["Late"] == 319


def test_amounts_that_all_change_sign_stop_it(month):
    month(table_pdf(payments(range(13, 23))))
    turned = [HEADINGS, *([day, payee, f"-{n}"] for day, payee, n in payments(range(13, 24))[1:])]

    assert "opposite sign" in month(table_pdf(turned)).problem


def test_a_table_parted_at_last_months_place_is_not_cut_short_in_silence(month):
    month(table_pdf(payments(range(13, 23))), Recipe(partings=(Region(1, Box(40, 190, 400, 200)),)))

    assert "rows may be missing" in month(table_pdf(payments(range(13, 29)))).problem


def test_the_wrong_report_says_what_it_lacks(month):
    month(table_pdf(payments([13, 14])))

    assert 'no columns "Date", "Payee" and "Amount"' in month(table_pdf(RATES)).problem


def test_a_bad_file_in_a_folder_is_named_and_the_others_are_added(file_desk, month, tmp_path):
    entry = month(table_pdf(payments([13, 14])))
    folder = tmp_path / "months"
    folder.mkdir()
    (folder / "a.pdf").write_bytes(table_pdf(payments([20, 21])))
    (folder / "b.pdf").write_text("<html>Sign in</html>")
    (folder / "c.PDF").write_bytes(table_pdf(payments([15, 16])))
    (folder / "d.pdf").write_bytes(table_pdf(RATES))

    outcome = append(file_desk.book, read_batch(entry, [folder]))

    assert [day.day for day in file_desk.column("Date")] == [13, 14, 15, 16, 20, 21]
    assert [failure[:5] for failure in outcome.failures] == ["b.pdf", "d.pdf"]
    assert "would replace all 3 reports" in month(table_pdf(payments([22, 23]))).problem
