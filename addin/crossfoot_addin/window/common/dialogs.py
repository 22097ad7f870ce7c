"""Messages, questions, file choosers, the password prompt and the progress bar.

Each returns when the user has answered. Cancel raises CancelledError, which ends the command.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLayout,
    QLineEdit,
    QListWidget,
    QProgressBar,
    QWidget,
)

from crossfoot.errors import CancelledError, PasswordNeededError
from crossfoot.model import Progress, Status
from crossfoot_addin.window.common import jobs, memory
from crossfoot_addin.window.common.failures import explain
from crossfoot_addin.window.common.jobs import Job
from crossfoot_addin.window.common.look import (
    STATUS_TONES,
    Banner,
    button,
    down,
    headline,
    label,
    scrolling,
    text_box,
)

CANCEL = "Cancel"
PDF_FILES = "PDF files (*.pdf *.PDF);;All files (*)"
UNNOTICED_SECONDS = 0.15  # work that ends sooner shows no progress bar
MOST_LINES_UNSCROLLED = 6
WIDTH_IN_CHARACTERS = 76

_T = TypeVar("_T")


class Question(QDialog):
    """A headline, what goes with it, and buttons, of which the first is the default."""

    def __init__(
        self, title: str, parts: Sequence[QWidget | QLayout], answers: Sequence[str]
    ) -> None:
        super().__init__(QApplication.activeModalWidget())
        self.setWindowTitle("Crossfoot")
        self.answer = ""
        roles = QDialogButtonBox.ButtonRole
        self._buttons = QDialogButtonBox()
        for answer in answers:
            role = roles.RejectRole if answer == CANCEL else roles.AcceptRole
            made = button(answer, self.reject if answer == CANCEL else partial(self._close, answer))
            self._buttons.addButton(made, role)
            made.setAutoDefault(True)
            made.setDefault(answer == answers[0])
        layout = down(headline(title), *parts, None, self._buttons)
        layout.setSpacing(10)
        layout.setContentsMargins(16, 16, 16, 12)
        self.setLayout(layout)
        width = self.fontMetrics().averageCharWidth() * WIDTH_IN_CHARACTERS
        width = max(width, layout.minimumSize().width())
        self.resize(width, layout.heightForWidth(width))

    def ask(self) -> str:
        run(self)
        return self.answer

    def _close(self, answer: str) -> None:
        self.answer = answer
        self.accept()


def run(dialog: QDialog) -> None:
    """Show the dialog in front of Excel until it is closed."""
    QTimer.singleShot(0, dialog, dialog.raise_)
    QTimer.singleShot(0, dialog, dialog.activateWindow)
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        raise CancelledError("Cancelled.")


def paragraphs(lines: Sequence[str]) -> list[QWidget]:
    if len(lines) <= MOST_LINES_UNSCROLLED:
        return [label(line) for line in lines]
    return [text_box("\n\n".join(lines))]


def verdicts(tables: Sequence[tuple[str, str, Status]]) -> list[QWidget]:
    """A strip for each table's name, verdict and status. A single table goes unnamed."""
    strips: list[QWidget] = [
        Banner(f"{name}: {verdict}" if len(tables) > 1 else verdict, STATUS_TONES[status])
        for name, verdict, status in tables
    ]
    return strips if len(strips) <= MOST_LINES_UNSCROLLED else [scrolling(down(*strips))]


def ask(title: str, lines: Sequence[str], answers: Sequence[str]) -> str:
    return Question(title, paragraphs(lines), answers).ask()


def ask_text(title: str, advice: str, answer: str, text: str = "") -> str:
    field = QLineEdit(text)
    field.setAccessibleName(title)
    field.selectAll()
    question = Question(title, [label(advice), field], [answer, CANCEL])
    field.setFocus()
    question.ask()
    return field.text().strip()


def tell(title: str, *parts: str | QWidget) -> None:
    widgets = [label(part) if isinstance(part, str) else part for part in parts]
    try:
        Question(title, widgets, ["OK"]).ask()
    except CancelledError:
        return


def tell_failure(error: BaseException) -> None:
    tell("That did not work", explain(error))


@contextmanager
def failures_told() -> Iterator[None]:
    """For a step after which the window stays open, whatever happens."""
    try:
        yield
    except CancelledError:
        pass
    except Exception as error:
        tell_failure(error)


def pick(title: str, options: Sequence[str], answer: str) -> int:
    """The index of the option that the user picks."""
    choices = QListWidget()
    choices.setWordWrap(True)
    choices.setSpacing(3)
    choices.addItems(list(options))
    choices.setCurrentRow(0)
    question = Question(title, [choices], [answer, CANCEL])
    choices.itemDoubleClicked.connect(question.accept)
    question.ask()
    return choices.currentRow()


def with_password(attempt: Callable[[str | None], _T], pdf: Path) -> _T:
    """Try without a password, and then ask for one until it is right."""
    password = None
    while True:
        try:
            return attempt(password)
        except PasswordNeededError:
            field = QLineEdit()
            field.setEchoMode(QLineEdit.EchoMode.Password)
            field.setAccessibleName("Password")
            wanted = "Type its password." if password is None else "That password is wrong."
            parts = [label(f"{wanted} Crossfoot does not keep it."), field]
            Question(f"{pdf.name} is locked", parts, ["Open", CANCEL]).ask()
            password = field.text()


def choose_pdf(title: str, start: Path | None = None) -> Path:
    """`start` is a folder to open in, or a file to suggest."""
    return choose_pdfs(title, start, QFileDialog.FileMode.ExistingFile)[0]


def choose_pdfs(title: str, start: Path | None, mode: QFileDialog.FileMode) -> list[Path]:
    chooser = _chooser(title, start or memory.last_folder())
    chooser.setFileMode(mode)
    if mode != QFileDialog.FileMode.Directory:
        chooser.setNameFilter(PDF_FILES)
    run(chooser)
    chosen = [Path(name) for name in chooser.selectedFiles()]
    memory.remember_folder(chosen[0] if chosen[0].is_dir() else chosen[0].parent)
    return chosen


def choose_new_file(title: str, suggestion: Path, kinds: dict[str, str]) -> Path:
    """`kinds` are names by suffix. The caller must ask before it touches a file that exists."""
    suffixes = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    chooser = _chooser(title, suggestion)
    chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    chooser.setOption(QFileDialog.Option.DontConfirmOverwrite)
    chooser.setNameFilters(list(suffixes))
    run(chooser)
    path = Path(chooser.selectedFiles()[0])
    if path.suffix.lower() in kinds:
        return path
    return path.with_name(path.name + suffixes[chooser.selectedNameFilter()])


def _chooser(title: str, start: Path) -> QFileDialog:
    # Given a file, the dialog opens in its folder with the name filled in.
    return QFileDialog(QApplication.activeModalWidget(), title, str(start))


class ProgressBar(QProgressBar):
    """Follows a job, and moves to and fro while the job has no steps left to count."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextVisible(False)
        self.setAccessibleName("Progress")
        self._steps: Callable[[], tuple[int, int]] = lambda: (0, 0)
        timer = QTimer(self)
        timer.timeout.connect(self._look)
        timer.start(jobs.POLL_MILLISECONDS)

    def follow(self, job: Job[_T]) -> None:
        self._steps = lambda: job.steps
        self._look()

    def _look(self) -> None:
        done, total = self._steps()
        self.setMaximum(total if done < total else 0)
        self.setValue(done)


class _Unstoppable(Question):
    def reject(self) -> None:
        """Escape and the close box do nothing: a write must end or roll back."""


def wait_for(title: str, work: Callable[[Progress], _T]) -> _T:
    """The result of work that changes nothing, and so may be cancelled."""
    return _wait(Job(work), lambda bar: Question(title, [bar], [CANCEL]))


def wait_for_workbook(title: str, work: Callable[[], _T]) -> _T:
    """The result of work on a workbook."""
    return _wait(Job(lambda _: work(), jobs.EXCEL), lambda bar: _Unstoppable(title, [bar], []))


def _wait(job: Job[_T], dialog_with: Callable[[QWidget], Question]) -> _T:
    if not futures.wait([job.future], UNNOTICED_SECONDS).done:
        bar = ProgressBar()
        bar.follow(job)
        dialog = dialog_with(bar)
        dialog.setWindowFlag(Qt.WindowType.WindowCloseButtonHint, False)
        dialog.rejected.connect(job.cancel)
        job.when_done(dialog, lambda _: dialog.accept())
        dialog.ask()
    return job.future.result()
