"""Ctrl+F: finds text in the PDF, and narrows the list of tables to those that hold it."""

from __future__ import annotations

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QToolButton, QWidget

from crossfoot.recipe import Region
from crossfoot_addin.window.common.jobs import Job
from crossfoot_addin.window.common.look import across, label
from crossfoot_addin.window.page.page_view import PageView
from crossfoot_addin.window.state.session import Session

PAUSE_MILLISECONDS = 250


class SearchBox(QWidget):
    searched = Signal(str, list)  # the text, and where it is printed

    def __init__(self, session: Session, view: PageView) -> None:
        super().__init__()
        self._session, self._view = session, view
        self._at = 0
        self._job: Job[list[Region]] | None = None
        self.field = QLineEdit()
        self.field.setPlaceholderText("Search the PDF and its tables (Ctrl+F)")
        self.field.setAccessibleName("Search")
        self.field.setClearButtonEnabled(True)
        self._count = label(wrap=False, quiet=True)
        layout = across(
            self.field,
            self._count,
            self._arrow("‹", "Previous match", -1),
            self._arrow("›", "Next match", 1),
        )
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        pause = QTimer(self)
        pause.setSingleShot(True)
        pause.setInterval(PAUSE_MILLISECONDS)
        pause.timeout.connect(self._search)
        self.field.textChanged.connect(lambda _: pause.start())
        self.field.returnPressed.connect(lambda: self._step(1))
        view.opened.connect(self.field.clear)
        QShortcut(QKeySequence.StandardKey.Find, self, self._focus)

    def _arrow(self, sign: str, name: str, step: int) -> QToolButton:
        made = QToolButton()
        made.setText(sign)
        made.setAccessibleName(name)
        made.setToolTip(name)
        made.clicked.connect(lambda: self._step(step))
        return made

    def _focus(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def _search(self) -> None:
        text, lines = self.field.text().strip(), self._session.result.lines
        if self._job:
            self._job.cancel()
        self._job = Job(lambda _: lines.search(text) if lines else [])
        self._job.when_done(self, lambda job: self._found(text, job.future.result()))

    def _found(self, text: str, hits: list[Region]) -> None:
        self._view.hits = hits
        self._at = next((i for i, hit in enumerate(hits) if hit.page >= self._view.page), 0)
        self._count.setText("Not found" if text else "")
        self._step(0)
        self._view.viewport().update()
        self.searched.emit(text, hits)

    def _step(self, step: int) -> None:
        if hits := self._view.hits:
            self._at = (self._at + step) % len(hits)
            self._count.setText(f"{self._at + 1:,} of {len(hits):,}")
            self._view.point_out(hits[self._at])
