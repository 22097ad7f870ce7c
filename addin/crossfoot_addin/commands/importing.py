"""Import PDF table: the window, and where its tables go."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from crossfoot.model import Progress
from crossfoot.reading import warm_up
from crossfoot_addin.verbs import Target
from crossfoot_addin.window.common import dialogs, jobs
from crossfoot_addin.window.common.inputs import Options
from crossfoot_addin.window.common.jobs import Job
from crossfoot_addin.window.common.look import across, label
from crossfoot_addin.window.import_window import ImportWindow
from crossfoot_addin.window.state.result import Entry

Place = Literal["sheet", "cell", "file"]

PLACES: dict[Place, str] = {
    "sheet": "A new sheet",
    "cell": "The selected cell",
    "file": "A file (.xlsx or .csv)",
}


def import_table(target: Target, pdf: Path | None) -> None:
    warm_up()
    destination = Destination(target)
    window = ImportWindow(destination.deliver, destination)
    session = window.session
    # Importing xlwings takes a second, which must not hold up the preview.
    if pdf:
        session.state_changed.connect(lambda: session.job or destination.find_excel())
    else:
        QTimer.singleShot(0, destination, destination.find_excel)
    QTimer.singleShot(0, window, lambda: window.open_pdf(pdf) if pdf else window.choose_pdf())
    dialogs.run(window)


class Destination(QWidget):
    def __init__(self, target: Target) -> None:
        super().__init__()
        self._target = target
        self._search: Job[Target | None] | None = None
        self.place: Options[Place] = Options(PLACES, lambda _: None)
        self.place.setMinimumContentsLength(max(map(len, PLACES.values())))
        name = label("Put it i&n", wrap=False)
        name.setBuddy(self.place)
        layout = across(name, self.place)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self.setEnabled(target != Target())  # until it is known whether Excel runs

    def find_excel(self) -> Job[Target | None]:
        if not self._search:
            self._search = Job(self._workbook, jobs.EXCEL)
            self._search.when_done(self, self._found)
        return self._search

    def deliver(self, pdf: Path, entries: Sequence[Entry]) -> None:
        search = self.find_excel()
        dialogs.wait_for_workbook("Looking for Excel", search.future.exception)
        self._found(search)
        from crossfoot_addin.commands.delivery import into_excel, into_file

        if self.place.value == "file":
            into_file(pdf, entries)
        else:
            into_excel(self._target, pdf, entries, at_selection=self.place.value == "cell")

    def _workbook(self, _: Progress) -> Target | None:
        """The workbook that is meant, whichever is active later; None if no Excel runs."""
        import_module("crossfoot_addin.window.state.reader")  # the preview needs it sooner
        import_module("crossfoot_addin.commands.delivery")
        from crossfoot_addin.excel.workbooks import NoExcelError, NoWorkbookError, attach

        if self._target != Target():
            return self._target
        try:
            return Target(attach().name)
        except NoWorkbookError:
            return self._target
        except NoExcelError:
            return None

    def _found(self, search: Job[Target | None]) -> None:
        self.setEnabled(True)
        if search.future.exception():
            return  # Excel may be busy; if it still is at Import, the user is told then
        if target := search.future.result():
            self._target = target
        else:
            self.place.offer({"file": PLACES["file"]})
