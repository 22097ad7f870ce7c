"""Check set-up."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtGui import QFontDatabase, QGuiApplication

from crossfoot_addin.verbs import Target
from crossfoot_addin.window.common import dialogs
from crossfoot_addin.window.common.look import Banner, across, button, holder, text_box

if TYPE_CHECKING:
    from crossfoot_addin.setup.doctor import SetUpReport

SHOWN_COLUMNS, SHOWN_LINES = 100, 20


def check_set_up(target: Target) -> None:
    def check() -> SetUpReport:
        from crossfoot_addin.setup.doctor import examine

        return examine(target)

    report = dialogs.wait_for_workbook("Checking the set-up", check)
    text = text_box(report.text)
    text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
    font = text.fontMetrics()
    text.setMinimumSize(font.averageCharWidth() * SHOWN_COLUMNS, font.height() * SHOWN_LINES)
    copy = button("&Copy the report", lambda: QGuiApplication.clipboard().setText(report.text))
    verdict = Banner(report.summary, "good" if report.passed else "bad")
    dialogs.tell("Check set-up", verdict, text, holder(across(copy, None)))
