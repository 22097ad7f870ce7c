"""Which columns to import, and each one's name, type and conventions."""

from __future__ import annotations

from functools import partial
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QFormLayout, QListWidget, QListWidgetItem, QWidget

from crossfoot.model import ColumnType, DateOrder
from crossfoot_addin.window.common.inputs import Options, Text, Tick, check_state, form
from crossfoot_addin.window.common.look import across
from crossfoot_addin.window.state import edits
from crossfoot_addin.window.state.session import Session

TYPES: dict[ColumnType, str] = {"text": "Text", "number": "Number", "date": "Date"}
DATE_ORDERS: dict[DateOrder, str] = {
    "DMY": "Day, month, year",
    "MDY": "Month, day, year",
    "YMD": "Year, month, day",
}
DECIMAL_MARKS: dict[str, str] = {".": "1,234.56", ",": "1.234,56"}

_T = TypeVar("_T")


class ColumnsTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.list = QListWidget()
        self.list.setAccessibleName("Columns to import")
        self.list.currentRowChanged.connect(self._show_column)
        self.list.itemChanged.connect(self._ticked)
        self.name = Text("", lambda name: self._set(name=name))
        self.type: Options[ColumnType | None] = Options({}, lambda kind: self._set(type=kind))
        self.date_order: Options[DateOrder | None] = Options(
            {}, partial(self._set_convention, "date_order")
        )
        self.decimal_mark: Options[str | None] = Options(
            {}, partial(self._set_convention, "decimal_mark")
        )
        self.negate = Tick("Reverse: 12 becomes −12", lambda is_on: self._set(negate=is_on))
        self._form: QFormLayout = form(
            {
                "Name": self.name,
                "Type": self.type,
                "Dates are": self.date_order,
                "Written like": self.decimal_mark,
                "Sign": self.negate,
            }
        )
        layout = across(self.list, self._form)
        layout.setStretch(0, 2)
        layout.setStretch(1, 3)
        self.setLayout(layout)
        session.result_changed.connect(self._follow)

    def _follow(self) -> None:
        entry = self._session.entry
        names = entry.names if entry else []
        kept = edits.kept_columns(entry) if entry else []
        self.setEnabled(bool(names))
        with QSignalBlocker(self.list):
            row = self.list.currentRow()
            self.list.clear()
            for index, name in enumerate(names):
                item = QListWidgetItem(name or f"Column {index + 1}", self.list)
                item.setCheckState(check_state(index in kept))
            self.list.setCurrentRow(row if 0 <= row < len(names) else 0)
        self._show_column()

    def _show_column(self) -> None:
        entry, index = self._session.entry, self.list.currentRow()
        if not entry or index < 0:
            return
        column, choice = entry.whole.columns[index], edits.column_choice(entry, index)
        self.name.setPlaceholderText(column.name)
        self.name.put(choice.name)
        found, chosen = column.convention, choice.convention
        _offer(self.type, TYPES, column.type, choice.type)
        _offer(self.date_order, DATE_ORDERS, found.date_order, chosen.date_order)
        _offer(self.decimal_mark, DECIMAL_MARKS, found.decimal_mark, chosen.decimal_mark)
        self.negate.setChecked(choice.negate)
        self._form.setRowVisible(self.date_order, column.type == "date")
        self._form.setRowVisible(self.decimal_mark, column.type == "number")
        self._form.setRowVisible(self.negate, column.type == "number" or choice.negate)

    def _ticked(self, item: QListWidgetItem) -> None:
        items = map(self.list.item, range(self.list.count()))
        kept = [n for n, each in enumerate(items) if each.checkState() == Qt.CheckState.Checked]
        if not kept:
            item.setCheckState(Qt.CheckState.Checked)
        elif entry := self._session.entry:
            self._session.edit(edits.keep_columns(self._session.draft, entry, kept))

    def _set_convention(self, field: str, value: str | None) -> None:
        if entry := self._session.entry:
            convention = edits.column_choice(entry, self.list.currentRow()).convention
            self._set(convention=replace(convention, **{field: value}))

    def _set(self, **changes: object) -> None:
        session = self._session
        if entry := session.entry:
            session.edit(edits.set_column(session.draft, entry, self.list.currentRow(), **changes))


def _offer(
    field: Options[_T | None], options: dict[_T, str], automatic: _T | None, chosen: _T | None
) -> None:
    found = f" ({options[automatic].lower()})" if automatic and not chosen else ""
    field.offer({None: f"Automatic{found}"} | options)
    field.put(chosen)
