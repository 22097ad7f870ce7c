"""The import window: a place to drop a PDF, and then the page beside its table."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QPushButton, QStackedWidget, QWidget

from crossfoot.reading import Document
from crossfoot_addin.window.common import dialogs, memory
from crossfoot_addin.window.common.look import Window, across, button, down, headline, holder, label
from crossfoot_addin.window.manual import Manual
from crossfoot_addin.window.state.draft import Draft
from crossfoot_addin.window.state.result import Entry
from crossfoot_addin.window.state.session import Session, open_document
from crossfoot_addin.window.workbench import Workbench

SIZE = QSize(1320, 860)

_Keys = QKeySequence.StandardKey

Delivery = Callable[[Path, list[Entry]], None]


class ImportWindow(Window):
    """`deliver` writes the chosen tables. If it raises, the window stays open with its draft.

    Without a `destination` to choose, the window edits one earlier import.
    """

    def __init__(self, deliver: Delivery, destination: QWidget | None = None) -> None:
        super().__init__("Import PDF table" if destination else "Edit import", SIZE)
        self.setAcceptDrops(destination is not None)
        self.session = Session(self)
        self.workbench = Workbench(self.session, several=destination is not None)
        self._deliver = deliver
        self._pdf = Path()
        self._is_import_due = False  # Import was clicked while a result was on its way
        self._name = headline("")
        self._name.setWordWrap(False)
        self._name.setMinimumWidth(1)  # a long name must not widen the window
        self._open = self._button("&Open PDF…", self.choose_pdf, _Keys.Open)
        self._undo = self._button("Undo", self.session.undo, _Keys.Undo)
        self._redo = self._button("Redo", self.session.redo, _Keys.Redo)
        self._import = self._button("Import", self._request_import, QKeySequence("Ctrl+Return"))
        self._import.setDefault(True)
        self._import.setMinimumWidth(self._import.sizeHint().width() * 3 // 2)
        self._action = "&Import" if destination else "&Apply"
        self._bar = dialogs.ProgressBar()
        self._bar.setMaximumWidth(240)
        self._stop = button("Cancel", self.session.cancel)
        self._resume = button("Read again", self.session.read)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._welcome())
        self._pages.addWidget(self.workbench)
        guide = self._button("Help", lambda: Manual(self).show(), _Keys.HelpContents)
        top = across(self._open, self._name, None, self._undo, self._redo, guide)
        bottom = across(self._bar, self._stop, self._resume, None)
        bottom.addWidget(destination or holder(across()))
        bottom.addWidget(self._import)
        bottom.addWidget(button("Close", self.reject))
        self.setLayout(down(top, self._pages, bottom))
        self._open.setVisible(destination is not None)
        self._open.setEnabled(destination is not None)  # or its shortcut would still work
        self.session.state_changed.connect(self._follow)
        self.finished.connect(self.session.close)
        self._follow()

    def choose_pdf(self) -> None:
        with dialogs.failures_told():
            self.open_pdf(dialogs.choose_pdf("Choose the PDF to import"))

    def open_pdf(self, pdf: Path) -> None:
        with dialogs.failures_told():
            self.show_document(pdf, open_document(pdf), Draft())
            memory.remember_folder(pdf.parent)

    def show_document(self, pdf: Path, document: Document, draft: Draft) -> None:
        self._pdf = pdf
        self._name.setText(pdf.name)
        self._pages.setCurrentWidget(self.workbench)
        self.session.open(document, draft)
        self.workbench.page.open(document)
        self._import.setFocus()

    def _welcome(self) -> QWidget:
        title = headline("Drop a PDF here")
        promise = label(
            "Crossfoot finds its table and checks it against the printed totals.\n"
            "The file never leaves this computer."
        )
        for text in (title, promise):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        choose = button("Choose a PDF…", self.choose_pdf)
        frame = QFrame()
        frame.setFrameShape(QFrame.Shape.StyledPanel)
        layout = down(None, title, promise, across(None, choose, None), None)
        layout.setSpacing(16)
        frame.setLayout(layout)
        return frame

    def _button(
        self, text: str, action: Callable[[], object], keys: QKeySequence | _Keys
    ) -> QPushButton:
        made = button(text, action)
        shortcut = QShortcut(keys, self, made.click)
        made.setToolTip(shortcut.key().toString(QKeySequence.SequenceFormat.NativeText))
        return made

    def _follow(self) -> None:
        session = self.session
        is_open = self._pages.currentWidget() is self.workbench
        ticked = session.result.ticked
        is_ready = session.is_complete and bool(ticked) and not any(e.problem for e in ticked)
        if session.job:
            self._bar.follow(session.job)
        self._bar.setVisible(session.is_slow)
        self._stop.setVisible(session.is_slow)
        self._resume.setVisible(is_open and not session.job and not session.is_complete)
        self._undo.setEnabled(bool(session.earlier))
        self._redo.setEnabled(bool(session.later))
        self._import.setEnabled(is_ready or session.job is not None)
        is_due_now = self._is_import_due and is_ready
        if not session.job:
            self._is_import_due = False
        action = self._action + (f" {len(ticked)} tables" if len(ticked) > 1 else "")
        self._import.setText("Waiting…" if self._is_import_due else action)
        # A difference must be seen first, and so takes a second click.
        if is_due_now and all(entry.table.status != "differs" for entry in ticked):
            self._request_import()

    def _request_import(self) -> None:
        self._import.setFocus()  # a field that is being typed in hands over its text
        if self.session.job:
            self._is_import_due = True
            self._follow()
            return
        with dialogs.failures_told():
            self._deliver(self._pdf, self.session.result.ticked)
            self.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Neither Enter in a field nor Escape may close the window on a user's mending."""
        if event.key() == Qt.Key.Key_Escape:
            if self.session.job:
                self.session.cancel()
            elif not self.session.earlier:
                self.reject()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            focus = self.focusWidget()
            if isinstance(focus, QPushButton):
                focus.click()
            elif not (focus and self.workbench.isAncestorOf(focus)):
                self._import.click()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_file(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        if pdf := _dropped_file(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            # The file manager waits until this returns, and a password prompt would hold it up.
            QTimer.singleShot(0, self, lambda: self.open_pdf(pdf))


def _dropped_file(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)
