"""One PDF being worked on: its draft, the drafts before it, and the latest result."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from crossfoot.model import Progress
from crossfoot.reading import Document
from crossfoot.recipe import Region
from crossfoot_addin.window.common import dialogs
from crossfoot_addin.window.common.failures import explain
from crossfoot_addin.window.common.jobs import Job
from crossfoot_addin.window.state import edits
from crossfoot_addin.window.state.draft import Draft
from crossfoot_addin.window.state.result import Entry, Result

if TYPE_CHECKING:
    from crossfoot_addin.window.state.reader import Reader

_T = TypeVar("_T")


def open_document(pdf: Path) -> Document:
    def attempt(password: str | None) -> Document:
        return dialogs.wait_for(f"Opening {pdf.name}", lambda _: Document(pdf, password))

    return dialogs.with_password(attempt, pdf)


class _Lane:
    """A document's reader, and the one thread that may call it."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._thread = ThreadPoolExecutor(1, "reading")
        self._reader = self._thread.submit(self._load)

    def start(self, work: Callable[[Reader, Progress], _T]) -> Job[_T]:
        return Job(lambda progress: work(self._reader.result(), progress), self._thread)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self.document.close()

    def _load(self) -> Reader:
        from crossfoot_addin.window.state.reader import Reader

        return Reader(self.document)


class Session(QObject):
    result_changed = Signal()
    state_changed = Signal()  # reading has started or ended

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.draft = Draft()
        self.result = Result()
        self.job: Job[Result] | None = None
        self.is_complete = False  # the result is that of the draft, over all its pages
        self.earlier: list[Draft] = []
        self.later: list[Draft] = []
        self._lane: _Lane | None = None
        self._unnoticed = QTimer(self)
        self._unnoticed.setSingleShot(True)
        self._unnoticed.timeout.connect(self.state_changed)

    @property
    def is_slow(self) -> bool:
        """Whether the reading is worth showing. After most edits it would only flicker."""
        return self.job is not None and not self._unnoticed.isActive()

    @property
    def entry(self) -> Entry | None:
        return self.result.current

    def open(self, document: Document, draft: Draft) -> None:
        self.close()
        self._lane = _Lane(document)
        self.draft, self.result, self.earlier, self.later = draft, Result(), [], []
        self.result_changed.emit()
        if document.page_count > 1 and draft == Draft():
            self._start(lambda reader, progress: reader.read_first_page(progress), is_whole=False)
        else:
            self.read()

    def close(self) -> None:
        self.cancel()
        if self._lane:
            self._lane.close()
            self._lane = None

    def edit(self, draft: Draft) -> None:
        if draft != self.draft:
            self.earlier.append(self.draft)
            self.later.clear()
            self._go_to(draft)

    def choose(self, **changes: object) -> None:
        """Change the current table's choices."""
        self.edit(edits.set_choices(self.draft, self.entry, **changes))

    def pick_headings(self, region: Region) -> None:
        def picked(job: Job[list[str]]) -> None:
            with dialogs.failures_told():
                if headers := tuple(job.future.result()):
                    changes = {"headers": headers, "header_patterns": ()}
                    self.edit(edits.drag_area(self.draft, self.result, region, **changes))

        if self._lane:
            recipe = self.draft.shared
            self._lane.start(lambda reader, _: reader.phrases(region, recipe)).when_done(
                self, picked
            )

    def undo(self) -> None:
        if self.earlier:
            self.later.append(self.draft)
            self._go_to(self.earlier.pop())

    def redo(self) -> None:
        if self.later:
            self.earlier.append(self.draft)
            self._go_to(self.later.pop())

    def read(self) -> None:
        draft = self.draft
        self._start(lambda reader, progress: reader.read(draft, progress), is_whole=True)

    def cancel(self) -> None:
        if self.job:
            self.job.cancel()
            self.job = None
            self.state_changed.emit()

    def _go_to(self, draft: Draft) -> None:
        self.draft = draft
        self.read()

    def _start(self, work: Callable[[Reader, Progress], Result], *, is_whole: bool) -> None:
        if not self._lane:
            return
        if self.job:
            self.job.cancel()
        else:
            self._unnoticed.start(round(dialogs.UNNOTICED_SECONDS * 1000))
        self.job, self.is_complete = self._lane.start(work), False
        self.job.when_done(self, self._show if is_whole else self._show_first_page)
        self.state_changed.emit()

    def _show_first_page(self, job: Job[Result]) -> None:
        if not job.future.exception():
            self.result = job.future.result()
            self.result_changed.emit()
        self.read()

    def _show(self, job: Job[Result]) -> None:
        error = job.future.exception()
        self.result = Result(problem=explain(error)) if error else job.future.result()
        self.job, self.is_complete = None, True
        self.result_changed.emit()
        self.state_changed.emit()
