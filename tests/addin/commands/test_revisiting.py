from crossfoot_addin.window.viewers import PlaceWindow
from tests.addin.reports import APRIL, EDGES, MARCH, PITCH, TOP, landed, payments, records
from tests.addin.user import answer, choose, press, previewed, settled, shown, type_into
from tests.ribbon import click


def test_edit_import_starts_from_the_stored_choices_and_refresh_keeps_them(
    play, excel, import_pdf, tmp_path
):
    import_pdf(payments(tmp_path / "march.pdf"))

    def rename(column, name, headings):
        window = yield settled
        assert previewed(window)[0][:2] == headings
        window.workbench.columns.list.setCurrentRow(column)
        type_into(window.workbench.columns.name, name)
        press((yield settled), "Apply")
        yield from answer("Changed Payments")

    def refresh():
        yield from choose(payments(tmp_path / "april.pdf", APRIL))
        yield from answer("Refreshed")

    play(lambda: rename(0, "Day", ["Date", "Payee"]), lambda: click("Edit import", excel))
    play(refresh, lambda: click("Refresh", excel))
    play(lambda: rename(1, "Supplier", ["Day", "Payee"]), lambda: click("Edit import", excel))
    assert landed(excel) == records(APRIL, ["Day", "Supplier", "Ref", "Amount"])


def test_show_in_pdf_points_at_the_cell_and_asks_for_a_pdf_that_has_moved(
    play, excel, import_pdf, tmp_path
):
    moved = import_pdf(payments(tmp_path / "march.pdf", MARCH)).rename(tmp_path / "filed.pdf")
    excel.book.sheets["Payments"]["B7"].select()

    def look():
        window = yield shown(PlaceWindow)
        box = window.page.spotlight.box
        assert EDGES[1] < box.x0 < box.x1 < EDGES[2]
        assert TOP + 2 * PITCH < (box.top + box.bottom) / 2 < TOP + 3 * PITCH
        press(window, "Close")

    def find_and_look():
        yield from choose(payments(tmp_path / "march.pdf", APRIL))
        yield from answer("That is another PDF", "Choose again…")
        yield from choose(moved)
        yield from look()

    for script in (find_and_look, look):
        assert play(script, lambda: click("Show in PDF", excel)).exit_code == 0
