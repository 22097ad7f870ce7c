"""Paging, zoom and colour, under a page."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QSpinBox, QToolButton, QWidget

from crossfoot_addin.window.common.look import across, label
from crossfoot_addin.window.page.page_view import ACTUAL_SIZE, PageView


class PageBar(QWidget):
    def __init__(self, view: PageView) -> None:
        super().__init__()
        self._view = view
        self._previous = self._button(
            "‹", "Previous page", ["Ctrl+PgUp"], lambda: view.turn_to(view.page - 1)
        )
        self._next = self._button(
            "›", "Next page", ["Ctrl+PgDown"], lambda: view.turn_to(view.page + 1)
        )
        self._number = QSpinBox()
        self._number.setMinimum(1)
        self._number.setKeyboardTracking(False)
        self._number.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self._number.setAccessibleName("Page")
        self._number.valueChanged.connect(view.turn_to)
        self._count = label(wrap=False)
        self._zoom = label(wrap=False)
        colour = QCheckBox("Colour")
        colour.setChecked(True)
        colour.setToolTip("Without colour, pages are drawn faster.")
        colour.toggled.connect(lambda is_on: view.set_grey(not is_on))
        layout = across(
            self._previous,
            label("Page", wrap=False),
            self._number,
            self._count,
            self._next,
            None,
            self._button("−", "Zoom out", ["Ctrl+-"], lambda: view.zoom_by(-1)),
            self._zoom,
            self._button("+", "Zoom in", ["Ctrl++", "Ctrl+="], lambda: view.zoom_by(1)),
            self._button("Fit", "Fit the page's width", ["Ctrl+0"], view.fit_width),
            None,
            colour,
        )
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        view.turned.connect(self._follow)
        view.zoomed.connect(self._follow)

    def _button(
        self, text: str, name: str, keys: list[str], action: Callable[[], None]
    ) -> QToolButton:
        made = QToolButton()
        made.setText(text)
        made.setAccessibleName(name)
        made.setMinimumWidth(made.sizeHint().height() + 4)
        shown = QKeySequence(keys[0]).toString(QKeySequence.SequenceFormat.NativeText)
        made.setToolTip(f"{name} ({shown})")
        made.clicked.connect(lambda: action())
        for key in keys:
            QShortcut(QKeySequence(key), self, made.click)
        return made

    def _follow(self) -> None:
        view = self._view
        count = view.document.page_count if view.document else 1
        page = view.page
        self._number.blockSignals(True)
        self._number.setMaximum(count)
        self._number.setValue(page)
        self._number.blockSignals(False)
        self._count.setText(f"of {count:,}")
        self._previous.setEnabled(page > 1)
        self._next.setEnabled(page < count)
        self._zoom.setText(f"{view.zoom / ACTUAL_SIZE:.0%}")
