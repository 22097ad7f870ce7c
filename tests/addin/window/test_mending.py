"""Each kind of mending: its preview, Undo and Redo, its cells in Excel and its stored recipe."""

import datetime as dt

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import crossfoot
from crossfoot.sheets.content.arranging import lay_out
from crossfoot_addin import commands
from crossfoot_addin.verbs import Target, Verb
from tests.addin.reports import (
    APRIL,
    EDGES,
    HEADINGS,
    MARCH,
    STOCK,
    TOP,
    imports,
    landed,
    payments,
    records,
)
from tests.addin.user import (
    button,
    click_cell,
    drag,
    pick,
    press,
    previewed,
    select,
    settled,
    type_into,
)
from tests.pdfs import Pdf

AS_FOUND = records(MARCH)


@pytest.fixture
def mend(play, excel, tmp_path):
    """Make one change, undo and redo it, and import. Returns the Table's cells in Excel."""

    def run(change, pdf=None):
        pdf = pdf or payments(tmp_path / "march.pdf")

        def script():
            window = yield settled
            before = previewed(window)
            yield from change(window.workbench) or ()
            yield lambda: window.session.earlier and settled()
            after, steps = previewed(window), len(window.session.earlier)
            assert after != before
            for name, expected in (("Undo", before), ("Redo", after)):
                for _ in range(steps):
                    press(window, name)
                    yield settled
                assert previewed(window) == expected
            press(window, "Import")

        assert play(script, lambda: commands.run(Verb.IMPORT, Target(None, excel.hwnd), pdf)) == 0
        (stored,) = imports(excel)
        (table,) = crossfoot.extract(pdf, stored.recipe)
        replayed = lay_out(table, stored.recipe.layout)
        cells = landed(excel)
        assert cells == [
            row[:-1] for row in (replayed.headings, *(x.values for x in replayed.lines))
        ]
        return cells

    return run


def columns(cells, *indices):
    return [[row[index] for index in indices] for row in cells]


def lines_of(bench):
    return bench.page.marks.current[0].column_lines


def use(bench, tool):
    press(bench, tool)
    yield settled


def test_dragging_over_part_of_a_table_takes_all_of_it(mend, tmp_path):
    pdf = payments(tmp_path / "march.pdf", stock=STOCK)
    cells = mend(lambda bench: drag(bench.page, (60, 420), (150, 440)), pdf)
    assert cells == [["Item", "Units"], ["Bolts", 40], ["Nuts", 60]]


def test_dragging_where_no_table_was_found_reads_that_area(mend, tmp_path):
    pdf = Pdf()
    pdf.text(50, 200, "Anna Reyes")
    pdf.text(50, 214, "Ben Okoro")
    cells = mend(
        lambda bench: drag(bench.page, (40, 185), (200, 225)), pdf.save(tmp_path / "a.pdf")
    )
    assert ["Ben Okoro"] in cells


def test_dragging_over_headings_picks_their_columns(mend):
    def change(bench):
        yield from use(bench, "Pick headings")
        drag(bench.page, (EDGES[2], TOP), (EDGES[4], TOP + 14))

    assert mend(change) == columns(AS_FOUND, 2, 3)


def test_typed_headings(mend):
    cells = mend(lambda bench: bench.headings.headers.setPlainText("payee\n\nAmount"))
    assert cells == columns(AS_FOUND, 1, 3)


def test_heading_patterns(mend):
    cells = mend(lambda bench: bench.headings.patterns.setPlainText("Da.e\nAm.*"))
    assert cells == columns(AS_FOUND, 0, 3)


def test_a_click_adds_a_column_line(mend, tmp_path):
    rows = [[day, f"Shop {payee.split()[0]}", *rest] for day, payee, *rest in MARCH[:-1]]

    def change(bench):
        yield from use(bench, "Column lines")
        drag(bench.page, (156, 140), (156, 140))

    cells = mend(change, payments(tmp_path / "march.pdf", rows))
    assert cells[1][1:3] == ["Shop", "Alder"]


def test_dragging_a_column_line_moves_words_to_the_next_column(mend, tmp_path):
    rows = [[day, f"Shop {payee.split()[0]}", *rest] for day, payee, *rest in MARCH[:-1]]
    cells = mend(
        lambda bench: drag(bench.page, (lines_of(bench)[1], 140), (156, 140)),
        payments(tmp_path / "march.pdf", rows),
    )
    assert cells[1][1:3] == ["Shop", "Alder A-101"]


def test_a_click_on_its_knob_removes_a_column_line(mend):
    def change(bench):
        yield from use(bench, "Column lines")
        knob = (lines_of(bench)[1], bench.page.marks.current[0].box.top - 8)
        drag(bench.page, knob, knob)

    assert mend(change)[1][1:] == ["Alder Supplies A-101", 1200]


def test_the_keyboard_removes_a_column_line(mend):
    def change(bench):
        yield from use(bench, "Column lines")
        for key in (Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Delete):
            QTest.keyClick(bench.page, key)

    assert mend(change)[1][1:] == ["Alder Supplies A-101", 1200]


def test_a_column_is_named_and_its_sign_reversed(mend):
    def change(bench):
        bench.preview.horizontalHeader().sectionClicked.emit(3)
        type_into(bench.columns.name, "Paid out")
        bench.columns.negate.click()

    assert columns(mend(change), 3) == [["Paid out"], [-1200], [-80.5], [-19.5]]


def test_a_column_is_read_as_text(mend):
    def change(bench):
        bench.columns.list.setCurrentRow(0)
        select(bench.columns.type, "Text")
        type_into(bench.columns.name, "Day")

    assert columns(mend(change), 0)[:2] == [["Day"], ["13/03/2026"]]


@pytest.mark.parametrize(("order", "day"), [("Day", (3, 2)), ("Month", (2, 3))])
def test_the_order_of_doubtful_dates_is_settled(mend, tmp_path, order, day):
    rows = [["02/03/2026", *row[1:]] for row in MARCH[:-1]]
    pdf = payments(tmp_path / "march.pdf", rows)
    cells = mend(lambda bench: select(bench.columns.date_order, order), pdf)
    assert cells[1][0] == dt.date(2026, *day)


def test_an_unticked_column_is_left_out_and_the_others_keep_their_choices(mend):
    def change(bench):
        bench.columns.list.item(1).setCheckState(Qt.CheckState.Unchecked)
        yield settled
        bench.preview.horizontalHeader().sectionClicked.emit(1)
        type_into(bench.columns.name, "Invoice")

    assert mend(change) == [["Date", "Invoice", "Amount"], *columns(AS_FOUND[1:], 0, 2, 3)]


def test_a_typed_range_of_rows(mend):
    assert mend(lambda bench: type_into(bench.rows.rows, "3:-2")) == [HEADINGS, *AS_FOUND[2:]]


def test_selected_rows_are_left_out_one_after_another(mend, excel):
    def change(bench):
        bench.tabs.setCurrentWidget(bench.rows)
        for row in (0, 1):
            click_cell(bench.preview, row)
            press(bench, "Leave out selected")
            yield settled

    assert mend(change) == [HEADINGS, AS_FOUND[2]]
    assert imports(excel)[0].status == "unchecked"


def test_a_key_column_gathers_the_lines_of_a_record(mend, tmp_path):
    rows = [
        ["13/03/2026", "Alder", "A-101", "12.00"],
        ["14/03/2026", "Supplies", "", ""],
        ["15/03/2026", "Birch", "A-102", "8.00"],
        ["16/03/2026", "Cedar", "A-103", "5.00"],
    ]
    pdf = payments(tmp_path / "march.pdf", rows)
    cells = mend(lambda bench: select(bench.rows.key_column, "Amount"), pdf)
    assert [row[1].split() for row in cells[1:]] == [["Alder", "Supplies"], ["Birch"], ["Cedar"]]


def test_as_printed_keeps_the_total_in_the_table(mend):
    def change(bench):
        bench.more.formulas.click()
        select(bench.rows.sheet_layout, "As printed")

    cells = mend(change)
    assert cells[-1] == ["Total", None, None, 1300, "total"]


def test_a_table_is_parted_at_the_selected_row(mend, tmp_path):
    def change(bench):
        click_cell(bench.preview, 3)
        press(bench, "Split table here")

    pdf = payments(tmp_path / "both.pdf", MARCH[:-1] + APRIL[:-1])
    assert mend(change, pdf) == AS_FOUND


def test_a_table_is_joined_to_the_one_before(mend, tmp_path):
    def change(bench):
        bench.tables.setCurrentItem(bench.tables.topLevelItem(1))
        yield settled
        pick(button(bench, "Join tables").menu(), "To the table before")
        yield settled

    pdf = Pdf()
    pdf.table([HEADINGS, *MARCH[:-1]], edges=EDGES, ruled=True)
    pdf.text(50, 380, "Late items", size=14, bold=True)
    pdf.table([["Day", "Who", "No", "Sum"], *APRIL[:-1]], top=400, edges=EDGES, ruled=True)
    cells = mend(change, pdf.save(tmp_path / "both.pdf"))
    assert [row[3] for row in cells if isinstance(row[3], float)] == [1200, 80.5, 19.5, 10, 25]


def test_more_options_choose_pages(mend, tmp_path):
    pdf = Pdf()
    pdf.table([HEADINGS, *MARCH[:-1]], edges=EDGES)
    pdf.new_page()
    pdf.table([HEADINGS, *APRIL[:-1]], edges=EDGES)
    cells = mend(lambda bench: type_into(bench.more.pages, "2"), pdf.save(tmp_path / "both.pdf"))
    assert cells == records(APRIL)


def test_more_options_give_lines_of_text(mend):
    cells = mend(lambda bench: select(bench.more.output, "One line"))
    assert cells[1] == ["13/03/2026 Alder Supplies A-101 1,200.00"]
