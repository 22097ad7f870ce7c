from io import BytesIO

import pytest
from PIL import Image
from PySide6.QtCore import QUrl
from PySide6.QtGui import QGuiApplication

from crossfoot_addin.resources import bundled
from crossfoot_addin.setup import doctor
from crossfoot_addin.window.manual import Manual
from crossfoot_addin.window.viewers import PictureWindow
from tests.addin.reports import payments
from tests.addin.user import answer, choose, drag, press, saying, shown
from tests.ribbon import click


def test_insert_as_picture_offers_the_table_and_takes_a_dragged_frame(play, excel, tmp_path):
    def script():
        yield from choose(payments(tmp_path / "march.pdf"))
        window = yield shown(PictureWindow)
        yield lambda: window.region and window.page.image
        assert 90 < window.region.box.top < window.region.box.bottom < 190
        drag(window.page, (40, 60), (240, 160))
        press(window, "Insert")

    assert play(script, lambda: click("Insert as picture", excel)).exit_code == 0
    (picture,) = excel.pictures
    image = Image.open(BytesIO(picture["png"]))
    assert image.size == pytest.approx((600, 300), abs=6)
    assert image.convert("L").getextrema() == (0, 255)


def test_a_new_workbook_from_a_template_is_refreshed_from_its_sample(play, excel, tmp_path):
    def script():
        yield from answer("Choose a template", "Create…")
        yield from choose()
        yield from answer("Bank statement.xlsx is ready", "Try a sample")
        assert "Ties" in (yield from answer("from bank-statement-2026-04.pdf"))

    assert play(script, lambda: click("New from template", excel)).exit_code == 0
    assert (tmp_path / "Bank statement.xlsx").is_file()


def test_check_set_up_shows_a_report_to_copy(play, excel, monkeypatch):
    report = doctor.SetUpReport()
    report.attempt("Divide", lambda: 1 / 0)
    monkeypatch.setattr(doctor, "examine", lambda _: report)

    def script():
        press((yield saying("Check set-up")), "Copy the report")
        copied = yield QGuiApplication.clipboard().text
        assert "FAIL  Divide" in copied and copied in (yield from answer("A step failed"))

    assert play(script, lambda: click("Check set-up", excel)).exit_code == 0


def test_help_shows_the_guide_and_follows_links_only_within_the_manual(play, excel):
    def script():
        pages = (yield shown(Manual)).pages
        assert "Import PDF table" in pages.toPlainText()
        pages.anchorClicked.emit(QUrl("mailto:nobody"))
        assert pages.source().fileName() == "guide.md"
        pages.anchorClicked.emit(QUrl("install.md"))
        assert pages.source() == QUrl.fromLocalFile(bundled("docs/install.md"))
        press(pages.window(), "Close")

    assert play(script, lambda: click("Help", excel)).exit_code == 0
