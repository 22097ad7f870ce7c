"""What the report states about the table. A tick makes a column of it."""

from __future__ import annotations

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from crossfoot.choices import fold
from crossfoot_addin.window.common.inputs import check_state
from crossfoot_addin.window.common.look import down, label
from crossfoot_addin.window.state import overrulings
from crossfoot_addin.window.state.session import Session


class FieldsTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._labels: list[str] = []
        self.list = QListWidget()
        self.list.setAccessibleName("Fields to add as columns")
        self.list.itemChanged.connect(self._ticked)
        advice = "Tick one to put it on every row. For another, use Pick a field, above the page."
        self.setLayout(down(self.list, label(advice, quiet=True)))
        session.result_changed.connect(self._follow)

    def _follow(self) -> None:
        entry = self._session.entry
        chosen = {fold(name): name for name in (entry.mending.recipe.fields if entry else ())}
        found = [field for field in (entry.whole.fields if entry else ()) if field.box]
        texts = {fold(field.name): f"{field.name}: {field.text}" for field in found}
        labels = {fold(field.name): field.name for field in found} | chosen
        self._labels = list(labels.values())
        with QSignalBlocker(self.list):
            self.list.clear()
            for key, name in labels.items():
                item = QListWidgetItem(texts.get(key, name), self.list)
                item.setCheckState(check_state(key in chosen))

    def _ticked(self, item: QListWidgetItem) -> None:
        session, name = self._session, self._labels[self.list.row(item)]
        if session.entry:
            is_wanted = item.checkState() == Qt.CheckState.Checked
            session.edit(overrulings.set_field(session.draft, session.entry, name, is_wanted))
