import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDropEvent, QKeySequence, QPalette
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QLineEdit

from crossfoot.reading import Document
from crossfoot_addin import commands
from crossfoot_addin.verbs import Target, Verb
from crossfoot_addin.window.import_window import ImportWindow
from crossfoot_addin.window.page.page_view import rectangle
from tests.addin.reports import HEADINGS, MARCH, STOCK, imports, landed, payments, records
from tests.addin.user import (
    LEFT,
    answer,
    button,
    choose,
    click_cell,
    drag,
    press,
    previewed,
    saying,
    settled,
    shown,
    type_into,
)
from tests.pdfs import table_pdf


@pytest.fixture
def march(tmp_path):
    return payments(tmp_path / "march.pdf")


@pytest.fixture
def use(play, excel):
    """Run a script on the import window."""

    def run(script, pdf=None):
        target = Target("Book1.xlsx", excel.hwnd)
        assert play(script, lambda: commands.run(Verb.IMPORT, target, pdf)) == 0

    return run


@pytest.fixture
def long_report(tmp_path, monkeypatch):
    """Three pages, of which those after the first wait until the event is set."""
    pdf = tmp_path / "long.pdf"
    rows = [[*row[:2], f"A-{n}", row[3]] for n, row in enumerate(MARCH[:-1] * 3, 101)]
    pdf.write_bytes(table_pdf([HEADINGS, *rows], rows_per_page=3))
    go_on, iter_pages = threading.Event(), Document.iter_pages

    def held_up(*arguments):
        for page in iter_pages(*arguments):
            assert page.number == 1 or go_on.wait(120)
            yield page

    monkeypatch.setattr(Document, "iter_pages", held_up)
    yield pdf, go_on
    go_on.set()


def test_the_window_needs_none_of_the_heavy_libraries():
    program = "import sys, crossfoot_addin.commands.importing; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    heavy = {"numpy", "openpyxl", "pandas", "xlwings", "babel", "crossfoot.layout"}
    assert not heavy & set(loaded)


def test_the_first_page_shows_while_the_others_are_read_and_import_waits_for_them(
    use, excel, long_report
):
    pdf, go_on = long_report

    def script():
        window = yield saying("this is page 1")
        assert len(previewed(window)) == 1 + 3
        button(window, "Import").click()
        go_on.set()

    use(script, pdf)
    assert len(landed(excel)) == 1 + 9


def test_an_early_click_on_import_does_not_pass_over_a_difference(use, excel, long_report):
    pdf, go_on = long_report
    wrong = ["Total", "", "", "2,610.00"]
    pdf.write_bytes(table_pdf([HEADINGS, *MARCH[:-1] * 2, wrong], rows_per_page=4))

    def script():
        window = yield saying("this is page 1")
        button(window, "Import").click()
        go_on.set()
        yield saying("a difference of")
        press(window, "Close")

    use(script, pdf)
    assert not imports(excel)


def test_cancel_stops_the_reading_and_a_part_cannot_be_imported(use, long_report):
    pdf, go_on = long_report

    def script():
        window = yield saying("this is page 1")
        yield lambda: window.session.is_slow
        press(window, "Cancel")
        yield saying("Stopped")
        assert not button(window, "Import").isEnabled()
        go_on.set()
        press(window, "Read again")
        yield settled
        assert len(previewed(window)) == 1 + 9
        press(window, "Close")

    use(script, pdf)


def test_mending_does_not_read_the_pdf_again(use, march, monkeypatch):
    read, asked = Document._read, []

    def noting(document, numbers, *rest):
        asked.extend(numbers)
        return read(document, numbers, *rest)

    monkeypatch.setattr(Document, "_read", noting)

    def script():
        window = yield settled
        window.session.choose(key_column="Amount")
        yield settled
        press(window, "Close")

    use(script, march)
    assert asked == [1]


def test_a_dropped_pdf_opens(use, march):
    def script():
        (yield shown(QFileDialog)).reject()
        window = yield saying("Drop a PDF here")
        files = QMimeData()
        files.setUrls([QUrl.fromLocalFile(march)])
        keys = Qt.KeyboardModifier.NoModifier
        window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, files, LEFT, keys))
        yield settled
        assert previewed(window)[1] == [*MARCH[0], "1"]
        press(window, "Close")

    use(script)


def test_a_password_is_asked_for_until_it_is_right(use, excel, tmp_path):
    def script():
        for password, said in (("guess", "Type its password"), ("sesame", "is wrong")):
            prompt = yield saying(said)
            type_into(prompt.findChild(QLineEdit), password)
        press((yield settled), "Import")

    use(script, payments(tmp_path / "locked.pdf", password="sesame"))
    assert landed(excel) == records(MARCH)


def test_a_file_that_is_no_pdf_leaves_the_window_open_for_another(use, excel, tmp_path, march):
    (tmp_path / "sign-in.pdf").write_text("<html>Please sign in</html>")

    def script():
        yield from answer("sign-in.pdf")
        press((yield shown(ImportWindow)), "Choose a PDF…")
        yield from choose(march)
        press((yield settled), "Import")

    use(script, tmp_path / "sign-in.pdf")
    assert landed(excel) == records(MARCH)


def test_a_choice_that_gives_nothing_is_explained_and_bars_import_until_undone(use, march):
    def script():
        window = yield settled
        window.workbench.tabs.setCurrentWidget(window.workbench.rows)
        type_into(window.workbench.rows.rows, "40:50")
        yield saying("There is no row 40:50")
        assert not button(window, "Import").isEnabled()
        QTest.keyClick(window, Qt.Key.Key_Escape)
        QTest.keySequence(window.workbench.rows.rows, QKeySequence.StandardKey.Undo)
        yield saying("Ties")
        assert button(window, "Import").isEnabled() and not window.workbench.rows.rows.text()
        press(window, "Close")

    use(script, march)


def test_import_takes_what_is_still_being_typed(use, excel, march):
    def script():
        window = yield settled
        bench = window.workbench
        bench.tabs.setCurrentWidget(bench.columns)
        yield window.isActiveWindow
        bench.columns.name.setFocus()
        QTest.keyClicks(bench.columns.name, "Day")
        press(window, "Import")

    use(script, march)
    assert landed(excel)[0][0] == "Day"


def test_several_ticked_tables_are_imported_each_with_its_own_choices(use, excel, tmp_path):
    def script():
        window = yield settled
        tables = window.workbench.tables
        type_into(window.workbench.columns.name, "Day")
        yield settled
        box = tables.visualRect(tables.model().index(1, 0))
        QTest.mouseClick(tables.viewport(), LEFT, pos=box.center() - QPointF(8, 0).toPoint())
        yield settled
        press(window, "Import 2 tables")

    use(script, payments(tmp_path / "march.pdf", stock=STOCK))
    assert [one.headings for one in imports(excel)] == [["Day", *HEADINGS[1:]], STOCK[0]]


def test_a_cell_a_finding_and_the_page_point_at_one_another(use, tmp_path):
    def script():
        window = yield settled
        bench = window.workbench
        rows = window.session.entry.table.rows
        click_cell(bench.preview, 1, 3)
        assert bench.page.spotlight.box == rows[1].cells[3].box
        assert bench.verdict.tone == "bad"
        click_cell(bench.findings, 0)
        assert bench.page.spotlight.box == rows[3].cells[3].box
        assert bench.preview.currentIndex().data(Qt.ItemDataRole.BackgroundRole)
        payee = rectangle(rows[2].cells[1].box).center().toTuple()
        drag(bench.page, payee, payee)
        assert bench.preview.currentIndex().data() == "Cedar Print"
        press(window, "Close")

    use(script, payments(tmp_path / "march.pdf", [*MARCH[:-1], ["Total", "", "", "1,310.00"]]))


def test_a_selected_finding_may_lose_its_row_to_the_next_edit(use, march):
    def script():
        window = yield settled
        click_cell(window.workbench.findings, 0)
        type_into(window.workbench.rows.rows, "1:2")
        yield settled
        assert len(previewed(window)) == 2 and window.workbench.page.spotlight is None
        press(window, "Close")

    use(script, march)


def test_a_doubtful_cell_is_marked_in_the_preview_and_on_the_page(use, tmp_path):
    odd = ["16/03/2026", "Damson Paper", "A-104", "see note"]

    def script():
        window = yield settled
        assert "to look at" in window.workbench.tabs.tabText(0)
        cell = window.workbench.preview.model().index(9, 3)
        assert cell.data(Qt.ItemDataRole.BackgroundRole)
        assert "see note" in cell.data(Qt.ItemDataRole.ToolTipRole)
        assert [finding.tone for _, finding in window.workbench.page.marks.findings] == ["doubt"]
        press(window, "Close")

    use(script, payments(tmp_path / "march.pdf", [*MARCH[:-1] * 3, odd]))


def test_text_that_was_left_out_gives_its_reason_on_hover(use, long_report):
    pdf, go_on = long_report
    go_on.set()

    def script():
        window = yield settled
        page = window.workbench.page
        press(window, "›")
        yield lambda: page.page == 2 and page.image
        line = page.marks.dropped[0]
        assert line.reason in page.tip_at(rectangle(line.box).center())
        press(window, "Close")

    use(script, pdf)


def test_the_page_is_drawn_again_when_zoomed_or_without_colour(use, march):
    def script():
        window = yield settled
        page = window.workbench.page
        fitted = page.zoom
        press(window, "+")
        yield lambda: page.image.width() > 1.2 * fitted * page.paper.width()
        press(window, "Colour")
        yield lambda: page.image.depth() == 8
        press(window, "Close")

    use(script, march)


def test_markup_in_a_pdf_stays_text(use, tmp_path):
    rows = [[MARCH[0][0], "<b>Alder</b>", *MARCH[0][2:]], *MARCH[1:]]

    def script():
        window = yield settled
        cell = window.workbench.preview.model().index(0, 1)
        assert "&lt;b&gt;Alder" in cell.data(Qt.ItemDataRole.ToolTipRole)
        labels = [label for label in window.findChildren(QLabel) if not label.buddy()]
        assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
        press(window, "Close")

    use(script, payments(tmp_path / "march.pdf", rows))


def test_the_verdict_stays_legible_when_the_screen_turns_dark(use, march):
    light = QApplication.palette()

    def script():
        window = yield settled
        verdict = window.workbench.verdict
        assert verdict.palette().windowText().color().lightnessF() < 0.5
        QApplication.setPalette(QPalette(QColor("#202020")))
        yield lambda: verdict.palette().windowText().color().lightnessF() > 0.5
        press(window, "Close")

    try:
        use(script, march)
    finally:
        QApplication.setPalette(light)
