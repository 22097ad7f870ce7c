"""Plays the user while a command blocks in Qt's event loop.

A script is a generator. It yields a function that says what it waits for, and is sent that
function's first true value:

    def script():
        yield from choose(pdf)
        window = yield settled
        press(window, "Import")

    play(script, lambda: commands.run(Verb.IMPORT, target))
"""

import time

from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QProgressBar,
)

from crossfoot_addin.window.common.dialogs import Question
from crossfoot_addin.window.import_window import ImportWindow

PATIENCE_SECONDS = 60
LEFT = Qt.MouseButton.LeftButton


class _Player:
    def __init__(self, steps):
        self.steps, self.failure = steps, None
        self._await(lambda: True)

    def step(self):
        if self.failure:
            if front():
                QDialog.reject(front())
            return
        try:
            if self.awaited and (found := self.awaited()):
                self._await(self.steps.send(found))
            elif _question() or time.monotonic() > self.deadline:
                raise AssertionError(f"The script did not expect this: {words(front())}")
        except StopIteration:
            self._await(None)
        except BaseException as error:
            self.failure = error

    def _await(self, awaited):
        self.awaited, self.deadline = awaited, time.monotonic() + PATIENCE_SECONDS


def play(script, command):
    """What the command returns. Any message that the script does not wait for fails the test."""

    def steps():
        yield
        yield from script()

    player = _Player(steps())
    next(player.steps)
    timer = QTimer()
    timer.timeout.connect(player.step)
    timer.start(5)
    try:
        returned = command()
    finally:
        timer.stop()
    if player.failure:
        raise player.failure
    assert player.awaited is None, "the command ended before the script"
    return returned


def front():
    return QApplication.activeModalWidget()


def _question():
    dialog = front()
    waits = isinstance(dialog, Question) and not dialog.findChild(QProgressBar)
    return dialog if waits else None


def shown(kind):
    return lambda: front() if isinstance(front(), kind) else None


def saying(text):
    return lambda: front() if front() and text in words(front()) else None


def settled():
    """The import window, once its result and its page are those of the draft."""
    window = front()
    if isinstance(window, ImportWindow) and window.session.is_complete:
        return window if window.workbench.page.image else None
    return None


def words(widget):
    if widget is None:
        return ""
    labels = [label.text() for label in widget.findChildren(QLabel) if label.isVisible()]
    return "\n".join(labels + [box.toPlainText() for box in widget.findChildren(QPlainTextEdit)])


def button(widget, text):
    buttons = [b for b in widget.findChildren(QAbstractButton) if b.isVisible()]
    named = {button.text().replace("&", ""): button for button in buttons}
    return named[text]


def press(widget, text):
    """The click happens once the script has yielded, as it may open a dialog."""
    pressed = button(widget, text)
    assert pressed.isEnabled()
    QTimer.singleShot(0, pressed.click)


def pick(menu, *texts):
    """Choose from a menu and its submenus, by the start of each entry."""
    opened = menu
    for text in texts:
        action = next(one for one in menu.actions() if one.text().strip().startswith(text))
        menu = next((one for one in menu.findChildren(QMenu) if one.title() == action.text()), menu)
    QTimer.singleShot(0, lambda: (opened.hide(), action.trigger()))


def right_click(widget, point):
    """The menu that opens."""
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point))
    QApplication.sendEvent(widget, event)
    return QApplication.activePopupWidget()


def answer(text, reply="OK"):
    """Wait for a dialog that says `text`, press a button, and return all that it said."""
    dialog = yield lambda: _question() and saying(text)()
    said = words(dialog)
    QTest.mouseClick(button(dialog, reply), LEFT)
    return said


def choose(*paths):
    """Answer the file chooser; with no path, take what it suggests. Returns its suggestion."""
    chooser = yield shown(QFileDialog)
    suggested = chooser.selectedFiles()
    if paths:
        chooser.setDirectory(str(paths[0].parent))
        names = " ".join(f'"{path.name}"' for path in paths) if paths[1:] else paths[0].name
        chooser.findChild(QLineEdit, "fileNameEdit").setText(names)
    chooser.accept()
    return suggested


def type_into(field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_Delete)
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)


def select(options, text):
    options.setCurrentIndex(options.findText(text, Qt.MatchFlag.MatchStartsWith))
    assert options.currentIndex() >= 0
    options.activated.emit(options.currentIndex())


def drag(page, start, end):
    """Between two points of the page. A click is a drag that ends where it starts."""
    start, end = (page.mapFromScene(QPointF(*point)) for point in (start, end))
    QTest.mousePress(page.viewport(), LEFT, pos=start)
    QTest.mouseMove(page.viewport(), end)
    QTest.mouseRelease(page.viewport(), LEFT, pos=end)


def click_cell(view, row, column=0):
    index = view.model().index(row, column)
    view.scrollTo(index)
    QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(index).center())


def previewed(window):
    """The headings and the rows, as the preview shows them."""
    cells = window.workbench.preview.model()
    columns = range(cells.columnCount())
    headings = [cells.headerData(column, Qt.Orientation.Horizontal) for column in columns]
    rows = [
        [cells.index(row, c).data().strip() for c in columns] for row in range(cells.rowCount())
    ]
    return [headings, *rows]
