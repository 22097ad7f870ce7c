"""Input fields that report only what the user does, never what the window puts in them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from crossfoot_addin.window.common.look import label

TYPING_PAUSE_MILLISECONDS = 700

_T = TypeVar("_T")


class Text(QLineEdit):
    """Reports on Enter, or when it is left. Blank is None."""

    def __init__(self, hint: str, changed: Callable[[str | None], None]) -> None:
        super().__init__()
        self.setPlaceholderText(hint)
        self._changed = changed
        self.editingFinished.connect(self._finish)

    def put(self, text: str | None) -> None:
        if not self.isModified():
            self.setText(text or "")

    def event(self, event: QEvent) -> bool:
        """Once the text is handed over, Ctrl+Z belongs to the window."""
        if event.type() == QEvent.Type.ShortcutOverride and not self.isModified():
            return False
        return super().event(event)

    def _finish(self) -> None:
        if self.isModified():
            self.setModified(False)
            self._changed(self.text().strip() or None)


class Lines(QPlainTextEdit):
    """One entry to a line. Reports after a pause in the typing, or when it is left."""

    def __init__(self, hint: str, changed: Callable[[tuple[str, ...]], None]) -> None:
        super().__init__()
        self.setPlaceholderText(hint)
        self.setTabChangesFocus(True)
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.setInterval(TYPING_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(lambda: changed(self._entries()))
        self.textChanged.connect(self._pause.start)

    def put(self, entries: tuple[str, ...]) -> None:
        if not self._pause.isActive() and entries != self._entries():
            self.setPlainText("\n".join(entries))
            self._pause.stop()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self._pause.isActive():
            self._pause.stop()
            self._pause.timeout.emit()
        super().focusOutEvent(event)

    def _entries(self) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, self.toPlainText().splitlines())))


class Options(QComboBox, Generic[_T]):
    def __init__(self, options: Mapping[_T, str], changed: Callable[[_T], None]) -> None:
        super().__init__()
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(14)
        self.offer(options)
        self.activated.connect(lambda _: changed(self.value))

    @property
    def value(self) -> _T:
        return self._values[self.currentIndex()]

    def offer(self, options: Mapping[_T, str]) -> None:
        self._values = list(options)
        self.clear()
        self.addItems(list(options.values()))

    def put(self, value: _T) -> None:
        if value not in self._values:  # from a recipe made on the command line
            self._values.append(value)
            self.addItem(str(value))
        self.setCurrentIndex(self._values.index(value))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past a field must not change how figures are read."""
        event.ignore()


class Tick(QCheckBox):
    def __init__(self, text: str, changed: Callable[[bool], None]) -> None:
        super().__init__(text)
        self.clicked.connect(lambda: changed(self.isChecked()))


class Number(QDoubleSpinBox):
    def __init__(self, most: float, changed: Callable[[float], None]) -> None:
        super().__init__()
        self.setMinimum(0.01)
        self.setMaximum(most)
        self.setSingleStep(0.1)
        self.setKeyboardTracking(False)
        self.valueChanged.connect(changed)

    def put(self, value: float) -> None:
        with QSignalBlocker(self):
            self.setValue(value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def check_state(is_on: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if is_on else Qt.CheckState.Unchecked


def form(rows: Mapping[str, QWidget | QLayout]) -> QFormLayout:
    layout = QFormLayout()
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, field in rows.items():
        layout.addRow(label(name, wrap=False), field)
        if isinstance(field, QWidget) and not isinstance(field, QCheckBox):
            field.setAccessibleName(name)
    return layout
