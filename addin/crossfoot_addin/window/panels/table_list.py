"""The tables that were found. A click shows one; ticks choose several to import."""

from __future__ import annotations

from collections import defaultdict

from PySide6.QtCore import (
    QEvent,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QSignalBlocker,
    Qt,
)
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from crossfoot.choices import fold
from crossfoot.recipe import Region
from crossfoot_addin.window.common.inputs import check_state
from crossfoot_addin.window.common.look import (
    SIGNS,
    STATUS_TONES,
    STATUS_WORDS,
    counted,
    ink,
    tooltip,
)
from crossfoot_addin.window.state import edits
from crossfoot_addin.window.state.draft import touching
from crossfoot_addin.window.state.result import Entry
from crossfoot_addin.window.state.session import Session

TICK, TITLE, PAGES, SIZE, STATUS = range(5)


class TableList(QTreeWidget):
    def __init__(self, session: Session, *, several: bool) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self._session, self._several = session, several
        self._search: tuple[str, list[Region]] = ("", [])
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # like titles differ at the end
        self.setAccessibleName("Tables found")
        self.setHeaderLabels(["", "Tables found", "Pages  ", "Size", "Status"])
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(TITLE, QHeaderView.ResizeMode.Stretch)
        self.itemSelectionChanged.connect(self._selected)
        self.itemChanged.connect(self._ticked)
        session.result_changed.connect(self._follow)

    def selectionCommand(
        self, index: QModelIndex | QPersistentModelIndex, event: QEvent | None = None
    ) -> QItemSelectionModel.SelectionFlag:
        if self._several and isinstance(event, QMouseEvent) and index.column() == TICK:
            return QItemSelectionModel.SelectionFlag.NoUpdate
        return super().selectionCommand(index, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:  # it ticks only in the column that has the box
            keep_selection = QItemSelectionModel.SelectionFlag.NoUpdate
            self.setCurrentItem(self.currentItem(), TICK, keep_selection)
        super().keyPressEvent(event)

    def height_for(self, lines: int) -> int:
        line_height = max(self.sizeHintForRow(0), self.fontMetrics().height())
        return self.header().sizeHint().height() + lines * line_height + 4

    def show_only(self, text: str, hits: list[Region]) -> None:
        """The tables that have the text in their title, or one of its places within them."""
        self._search = fold(text), hits
        self._narrow()

    def _narrow(self) -> None:
        (text, hits), entries, shown = self._search, self._session.result.entries, 0
        on_page: dict[int, list[Region]] = defaultdict(list)
        for hit in hits:
            on_page[hit.page].append(hit)
        for index, entry in enumerate(entries):
            places = entry.mending.places
            fits = text in fold(entry.title) or any(touching(p, on_page[p.page]) for p in places)
            self.topLevelItem(index).setHidden(not fits)
            shown += fits
        count = f"{shown:,} of {len(entries):,}" if text else f"{len(entries):,}"
        self.headerItem().setText(TITLE, f"Tables found ({count})")

    def _follow(self) -> None:
        result = self._session.result
        ticked = set(map(id, result.ticked))
        with QSignalBlocker(self):
            scrolled = self.verticalScrollBar().value()
            self.clear()
            for number, entry in enumerate(result.entries, 1):
                item = QTreeWidgetItem(self, [str(number), *self._description(entry)])
                item.setToolTip(TITLE, tooltip(entry.title))
                item.setForeground(STATUS, ink(STATUS_TONES[entry.table.status]))
                if self._several:
                    item.setCheckState(TICK, check_state(id(entry) in ticked))
                if entry is result.current:
                    self.setCurrentItem(item)
        self.setMinimumHeight(self.height_for(1))
        self._narrow()
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        self.scrollTo(self.currentIndex())

    def _description(self, entry: Entry) -> list[str]:
        table, title = entry.table, entry.title
        if entry.problem or self._session.result.is_glimpse:
            return [title]
        first, last = table.pages[0], table.pages[-1]
        rows = sum(row.kind == "data" for row in table.rows)
        return [
            title,
            str(first) if first == last else f"{first}–{last}",
            f"{counted(rows, 'row')}, {counted(len(table.columns), 'column')} ",
            f"{SIGNS[STATUS_TONES[table.status]]} {STATUS_WORDS[table.status]} ",
        ]

    def _selected(self) -> None:
        session = self._session
        for item in self.selectedItems():
            entry = session.result.entries[self.indexOfTopLevelItem(item)]
            session.edit(edits.show_table(session.draft, entry))

    def _ticked(self, item: QTreeWidgetItem) -> None:
        session = self._session
        ticked = [
            entry
            for index, entry in enumerate(session.result.entries)
            if self.topLevelItem(index).checkState(TICK) == Qt.CheckState.Checked
        ]
        if ticked:
            session.edit(edits.tick_tables(session.draft, ticked))
        else:
            with QSignalBlocker(self):
                item.setCheckState(TICK, Qt.CheckState.Checked)
