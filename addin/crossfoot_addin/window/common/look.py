"""Colours for light and dark screens, and the small widgets that all windows share."""

from __future__ import annotations

import html
from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from crossfoot.model import Status

Tone = Literal["good", "bad", "doubt", "plain"]

STATUS_TONES: dict[Status, Tone] = {"tied": "good", "differs": "bad", "unchecked": "plain"}
STATUS_WORDS: dict[Status, str] = {"tied": "Ties", "differs": "Differs", "unchecked": "Unchecked"}
# A sign goes with each colour, for those who cannot tell the colours apart.
SIGNS: dict[Tone, str] = {"good": "✓", "bad": "✗", "doubt": "?", "plain": "•"}
SHARE_OF_SCREEN = 0.92
BUTTON_PADDING = 14
ADDENDS = QColor(21, 101, 216, 60)  # behind the figures that a total adds

_ON_LIGHT = {"good": "#0f5c26", "bad": "#a01e17", "doubt": "#7a4f00", "plain": "#4d5866"}
_ON_DARK = {"good": "#7fd99a", "bad": "#ffa198", "doubt": "#f2c55c", "plain": "#b6c0cc"}
_WASHES = {"good": "#2fb457", "bad": "#f04438", "doubt": "#ffc400", "plain": "#8793a3"}
_WASH_ALPHA = 56


def ink(tone: Tone) -> QColor:
    is_dark = QGuiApplication.palette().color(QPalette.ColorRole.Window).lightnessF() < 0.5
    return QColor((_ON_DARK if is_dark else _ON_LIGHT)[tone])


def wash(tone: Tone) -> QColor:
    """A tint to lay behind text."""
    colour = QColor(_WASHES[tone])
    colour.setAlpha(_WASH_ALPHA)
    return colour


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def tooltip(text: str) -> str:
    """Qt takes a tooltip for HTML whenever it looks like it."""
    return text and "<p>" + html.escape(text).replace("\n", "<br>") + "</p>"


def menu_text(text: str) -> str:
    """Qt takes "&" for the mark of a shortcut."""
    return text.replace("&", "&&")


def label(text: str = "", *, wrap: bool = True, quiet: bool = False) -> QLabel:
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setWordWrap(wrap)
    if quiet:
        made.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return made


def headline(text: str) -> QLabel:
    made = label(text)
    font = made.font()
    font.setBold(True)
    font.setPointSizeF(font.pointSizeF() * 1.2)
    made.setFont(font)
    return made


def button(text: str, action: Callable[[], object], tip: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setAutoDefault(False)
    made.setToolTip(tooltip(tip))
    padded = made.fontMetrics().horizontalAdvance(text.replace("&", "")) + 2 * BUTTON_PADDING
    made.setMinimumWidth(max(padded, made.sizeHint().width()))
    made.clicked.connect(lambda: action())
    return made


def text_box(text: str) -> QPlainTextEdit:
    made = QPlainTextEdit(text)
    made.setReadOnly(True)
    made.setTabChangesFocus(True)
    return made


def scrolling(layout: QLayout) -> QScrollArea:
    made = QScrollArea()
    made.setWidgetResizable(True)
    made.setFrameShape(QScrollArea.Shape.NoFrame)
    made.setWidget(holder(layout))
    for layer in (made.viewport(), made.widget()):
        layer.setAutoFillBackground(False)
    return made


def across(*parts: QWidget | QLayout | None) -> QBoxLayout:
    """Side by side. None is a space that stretches."""
    return _filled(QHBoxLayout(), parts)


def down(*parts: QWidget | QLayout | None) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts)


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    layout.setContentsMargins(0, 0, 0, 0)
    return widget


def _filled(layout: QBoxLayout, parts: tuple[QWidget | QLayout | None, ...]) -> QBoxLayout:
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


class Banner(QLabel):
    """A sentence on a tinted strip."""

    def __init__(self, text: str = "", tone: Tone = "plain") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setMargin(8)
        self.setAutoFillBackground(True)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.say(text, tone)

    def say(self, text: str, tone: Tone) -> None:
        self.tone = tone
        self.setText(text if tone == "plain" else f"{SIGNS[tone]}  {text}")
        self._tint()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._tint()
        super().changeEvent(event)

    def _tint(self) -> None:
        palette = self.palette()
        palette.setColor(QPalette.ColorRole.WindowText, ink(self.tone))
        palette.setColor(QPalette.ColorRole.Window, wash(self.tone))
        self.setPalette(palette)


class Window(QDialog):
    """A large window that can be maximised, and fits a small screen."""

    def __init__(self, title: str, size: QSize, parent: QWidget | None = None) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(title)
        self.resize(size.boundedTo(self.screen().availableSize() * SHARE_OF_SCREEN))
