"""Overruling, correcting, showing the working, signing off and finding one's way in a pack."""

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

import crossfoot
from crossfoot.model import Place
from crossfoot.sheets.books.book import Rect
from crossfoot_addin import commands
from crossfoot_addin.excel.workbooks import attach
from crossfoot_addin.verbs import Target, Verb
from tests.addin.reports import APRIL, EDGES, HEADINGS, MARCH, imports, landed, payments, records
from tests.addin.user import (
    LEFT,
    button,
    click_cell,
    drag,
    pick,
    press,
    previewed,
    right_click,
    saying,
    settled,
)
from tests.pdfs import Pdf


@pytest.fixture
def work(play, excel):
    """Run `steps` on the open window, and import."""

    def run(pdf, steps):
        def script():
            window = yield settled
            yield from steps(window, window.workbench) or ()
            yield settled
            press(
                window,
                "Import" + (f" {n} tables" if (n := len(window.session.result.ticked)) > 1 else ""),
            )

        assert play(script, lambda: commands.run(Verb.IMPORT, Target(None, excel.hwnd), pdf)) == 0

    return run


def edited(window):
    steps = len(window.session.earlier)
    return lambda: len(window.session.earlier) > steps and settled()


def row_menu(bench, row, column=1):
    preview = bench.preview
    return right_click(
        preview.viewport(), preview.visualRect(preview.model().index(row, column)).center()
    )


def reply(title, text, answer):
    dialog = yield saying(title)
    dialog.findChild(QLineEdit).setText(text)
    QTest.mouseClick(button(dialog, answer), LEFT)


def sheet_text(excel):
    (one,) = imports(excel)
    cells = attach(excel.hwnd).read(one.sheet, Rect(1, 1, 20, 6))
    return " ".join(value for row in cells for value in row if isinstance(value, str))


def test_lines_like_one_are_left_out_next_month_too(work, excel, tmp_path):
    def with_memos(rows, day):
        memos = [[day, f"Memo {what}", "M-1", "5.00"] for what in ("only", "again")]
        return [memos[0], *rows[:-1], memos[1], rows[-1]]

    def steps(window, bench):
        done = edited(window)
        pick(row_menu(bench, 0), "All 2 lines with “Memo”", "To be left out")
        yield done
        assert window.session.entry.table.status == "tied"

    work(payments(tmp_path / "march.pdf", with_memos(MARCH, "13/03/2026")), steps)
    assert landed(excel) == records(MARCH)
    april = payments(tmp_path / "april.pdf", with_memos(APRIL, "13/04/2026"))
    (table,) = crossfoot.extract(april, imports(excel)[0].recipe)
    assert table.verdict.startswith("2 rows. Ties")


def test_a_line_on_the_page_becomes_data(work, excel, tmp_path):
    pdf = Pdf()
    pdf.table([HEADINGS, *MARCH[:-1]], edges=EDGES)
    pdf.table([APRIL[0]], top=600, edges=EDGES, header=False)

    def steps(window, bench):
        done = edited(window)
        point = bench.page.mapFromScene(QPointF(160, 608))
        pick(right_click(bench.page.viewport(), point), "Data")
        yield done

    work(pdf.save(tmp_path / "march.pdf"), steps)
    assert landed(excel) == records([*MARCH[:-1], APRIL[0], None])


def test_a_cell_is_corrected(work, excel, tmp_path):
    misread = [MARCH[0], [*MARCH[1][:3], "30.50"], *MARCH[2:]]

    def steps(window, bench):
        done = edited(window)
        pick(row_menu(bench, 1, 3), "Correct this cell")
        yield from reply('It was read as "30.50"', "80.50", "Correct")
        yield done

    work(payments(tmp_path / "march.pdf", misread), steps)
    assert landed(excel) == records(MARCH)
    assert "after 1 correction" in sheet_text(excel)


def test_a_difference_is_accepted_and_the_import_reviewed(work, excel, tmp_path):
    def steps(window, bench):
        done = edited(window)
        press(window, "Accept difference…")
        yield from reply("Why may it stand", "Bank's misprint", "Accept")
        yield done
        done = edited(window)
        press(window, "Mark as reviewed…")
        yield from reply("Your name", "Controller", "Mark")
        yield done

    work(payments(tmp_path / "march.pdf", [*MARCH[:-1], ["Total", "", "", "1,310.00"]]), steps)
    said = sheet_text(excel)
    assert "1 difference accepted" in said and "Reviewed by Controller" in said
    assert "Ties" not in said


def test_a_check_lights_up_the_rows_that_were_added(work, tmp_path):
    def steps(window, bench):
        click_cell(bench.findings, 0)
        rows = window.session.entry.table.rows
        assert bench.preview.cells.lit == {Place(row, 3) for row in range(3)}
        assert [one.box for one in bench.page.addends] == [row.cells[3].box for row in rows[:3]]
        assert bench.page.spotlight.box == rows[3].cells[3].box

    work(payments(tmp_path / "march.pdf"), steps)


def test_a_click_on_a_value_makes_a_column_of_it(work, excel, tmp_path):
    pdf = Pdf()
    pdf.text(50, 60, "Cost centre")
    pdf.text(150, 60, "Northern depot")
    pdf.table([HEADINGS, *MARCH], edges=EDGES)

    def steps(window, bench):
        done = edited(window)
        button(window, "Pick a field").click()
        drag(bench.page, (170, 57), (170, 57))
        yield done
        assert bench.fields.list.item(0).checkState() == Qt.CheckState.Checked

    work(pdf.save(tmp_path / "march.pdf"), steps)
    assert [row[-1] for row in landed(excel)] == ["Cost centre", *["Northern depot"] * 3]


@pytest.fixture
def pack(tmp_path):
    pdf = Pdf()
    titles = ["Income statement", "Balance sheet", "Staff costs"]
    for number, (title, item) in enumerate(zip(titles, ["Sales", "Stock", "Wages"], strict=True)):
        if number:
            pdf.new_page()
        pdf.text(50, 80, title, size=14, bold=True)
        rows = [[f"{item} {side}", f"{number + 1}0.00"] for side in ("north", "south", "east")]
        pdf.table(
            [["Line", "Amount"], *rows, ["Total", f"{3 * number + 3}0.00"]], edges=[50, 200, 300]
        )
    return pdf.save(tmp_path / "pack.pdf")


def test_a_search_finds_the_page_and_narrows_the_list(work, pack):
    def steps(window, bench):
        QTest.keyClicks(bench.search.field, "WAGES  south")
        yield lambda: bench.page.page == 3
        hidden = [bench.tables.topLevelItem(index).isHidden() for index in range(3)]
        assert hidden == [True, True, False]

    work(pack, steps)


def test_the_main_statements_are_imported_together(work, excel, pack):
    def steps(window, bench):
        done = edited(window)
        press(window, "Tick main statements")
        yield done

    work(pack, steps)
    assert [one.sheet for one in imports(excel)] == ["Income statement", "Balance sheet"]


def test_all_tables_with_the_same_columns_are_joined_at_once(work, pack):
    def steps(window, bench):
        done = edited(window)
        pick(button(window, "Join tables").menu(), "All 3 with the same columns")
        yield done
        assert len(window.session.result.entries) == 1
        assert sum("south" in row[0] for row in previewed(window)) == 3

    work(pack, steps)
