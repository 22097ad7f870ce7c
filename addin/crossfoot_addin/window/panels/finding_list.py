"""The checks and doubts of the table on show, the worst first."""

from __future__ import annotations

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from crossfoot.model import Check
from crossfoot_addin.window.common.look import SIGNS, ink
from crossfoot_addin.window.state.findings import listed
from crossfoot_addin.window.state.result import Finding, Result

MOST_LISTED = 500


class FindingList(QListWidget):
    chosen = Signal(Finding)

    def __init__(self) -> None:
        super().__init__()
        self.setWordWrap(True)
        self.setSpacing(1)
        self.setAccessibleName("Checks")
        self.setFrameShape(QListWidget.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._findings: list[Finding] = []
        self.itemSelectionChanged.connect(self._choose)
        self.itemClicked.connect(self._choose)

    def show_result(self, result: Result) -> None:
        with QSignalBlocker(self):  # or it would report the old selection, row by row
            self.clear()
        findings = listed(result.findings)
        self._findings = findings[:MOST_LISTED]
        for finding in self._findings:
            item = QListWidgetItem(f"{SIGNS[finding.tone]}  {finding.text}", self)
            if finding.tone != "good":
                item.setForeground(ink(finding.tone))
        if unlisted := len(findings) - len(self._findings):
            QListWidgetItem(f"And {unlisted:,} more.", self).setFlags(Qt.ItemFlag.NoItemFlags)

    def difference(self) -> Check | None:
        """The one that is selected or, with none selected, the first that is open."""
        selected = [self._findings[self.row(item)] for item in self.selectedItems()]
        checks = (finding.check for finding in selected or self._findings)
        return next((check for check in checks if check and check.differs), None)

    def _choose(self) -> None:
        for item in self.selectedItems():
            self.chosen.emit(self._findings[self.row(item)])
