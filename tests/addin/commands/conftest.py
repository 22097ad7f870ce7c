import pytest
from PySide6.QtCore import Qt

from crossfoot_addin import commands
from crossfoot_addin.verbs import Target, Verb
from tests.addin.user import press, settled


@pytest.fixture
def import_pdf(play, excel):
    """Import through the window: the main table, or every table."""

    def run(pdf, *, every_table=False):
        def script():
            window = yield settled
            tables = window.workbench.tables
            if every_table:
                tables.topLevelItem(1).setCheckState(0, Qt.CheckState.Checked)
                yield settled
            press(window, "Import 2 tables" if every_table else "Import")

        play(script, lambda: commands.run(Verb.IMPORT, Target("Book1.xlsx", excel.hwnd), pdf))
        return pdf

    return run
