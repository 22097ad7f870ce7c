"""An open PDF, as the rest of the program sees it."""

from __future__ import annotations

import io
import os
import threading
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from crossfoot.errors import CancelledError, CrossfootError
from crossfoot.reading import limits
from crossfoot.reading.process import refusals, worker_pool
from crossfoot.reading.process.messages import (
    Close,
    Draw,
    Failure,
    LookAgain,
    Open,
    Opened,
    PageResult,
    Picture,
    Pose,
    Read,
    Request,
    Settings,
)
from crossfoot.reading.process.worker_pool import Worker, WorkerLostError

if TYPE_CHECKING:
    from crossfoot.model import Box, Page, Progress, Word
    from crossfoot.recipe import Recipe

# Another worker takes about as long to start as this many pages take to read.
PAGES_PER_WORKER = 20

_Answer = TypeVar("_Answer", PageResult, Picture)


class Document:
    """A PDF whose pages are read on demand and kept. Any thread may call it."""

    def __init__(self, source: Path | str | bytes, password: str | None = None) -> None:
        if isinstance(source, bytes):
            self.name = "The PDF"
            self._open = Open(None, source, password)
            refusals.check_content(self.name, io.BytesIO(source))
        else:
            path = Path(source)
            self.name = path.name or str(path)
            refusals.check_file(self.name, path)
            self._open = Open(os.fsencode(path.absolute()), b"", password)
        self._lock = threading.Lock()
        self._closed = False
        self._idle: list[Worker] = []  # each has the file open, or has been told to open it
        self._settings: Settings | None = None
        self._pages: dict[int, Page] = {}  # as read with `_settings`
        self._poses: dict[int, Pose] = {}
        self.page_count = self._count_pages()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the file. Work still going on in other threads ends as cancelled."""
        with self._lock:
            self._closed = True
            workers, self._idle = self._idle, []
        for worker in workers:
            worker.send(Close())
            try:
                while not isinstance(worker.receive(), Close):
                    pass
            except WorkerLostError:
                continue
            worker_pool.give_back(worker)

    def pages(
        self, numbers: Sequence[int], recipe: Recipe, progress: Progress | None = None
    ) -> list[Page]:
        """The pages are shared between calls, so they must not be changed."""
        return list(self.iter_pages(numbers, recipe, progress))

    def iter_pages(
        self, numbers: Sequence[int], recipe: Recipe, progress: Progress | None = None
    ) -> Iterator[Page]:
        """The pages in order, each as soon as it is read; the workers read on meanwhile."""
        self._check_numbers(numbers)
        settings = Settings(recipe.word_spacing * recipe.tolerance, recipe.ocr)
        with self._lock:
            if settings != self._settings:
                self._settings, self._pages = settings, {}
            cache = self._pages
        missing = dict.fromkeys(number for number in numbers if number not in cache)
        with closing(self._read(list(missing), settings)) as readings:
            for done, number in enumerate(numbers, 1):
                if number in missing:
                    del missing[number]
                    reading = next(readings)
                    _share_heights(reading.page.words)
                    cache[number], self._poses[number] = reading.page, reading.pose
                if progress:
                    progress(done, len(numbers))
                yield cache[number]

    def picture(self, number: int, scale: float, *, grey: bool = False) -> Picture:
        """The upright page, at `scale` pixels to a point or as near as the pixel limit allows."""
        self._check_numbers([number])
        return self._ask(number, Draw(number, scale, grey, self._poses.get(number)), Picture)

    def look_again(self, number: int, boxes: Sequence[Box], recipe: Recipe) -> Page:
        """A scanned page, with the words in `boxes` read once more from a finer picture."""
        (page,) = self.pages([number], recipe)
        if not page.scanned or recipe.ocr == "never":
            return page
        return self._ask(number, LookAgain(page, self._poses[number], list(boxes)), PageResult).page

    def _count_pages(self) -> int:
        worker = self._take()
        try:
            reply = worker.receive()
        except WorkerLostError as error:
            raise refusals.unreadable(self.name, str(error)) from None
        self._give_back(worker)
        if isinstance(reply, Opened) and 0 < reply.page_count <= limits.MAX_PAGES:
            return reply.page_count
        self.close()
        raise refusals.not_opened(self.name, reply, bool(self._open.password))

    def _check_numbers(self, numbers: Sequence[int]) -> None:
        for number in numbers:
            if not 1 <= number <= self.page_count:
                raise CrossfootError(
                    f"{self.name} has no page {number}; its last page is {self.page_count}."
                )

    def _read(self, numbers: list[int], settings: Settings) -> Generator[PageResult, None, None]:
        """Deal the pages out to the workers in turn, and collect them in the same order."""
        count = min(worker_pool.MAX_WORKERS, -(-len(numbers) // PAGES_PER_WORKER))
        shares = [deque(numbers[first::count]) for first in range(count)]
        workers: dict[int, Worker] = {}  # by share, while it has pages left
        lost = 0

        def start(turn: int) -> None:
            workers[turn] = self._take()
            workers[turn].send(Read(list(shares[turn]), settings))

        try:
            for turn in range(count):
                start(turn)
            for index, number in enumerate(numbers):
                turn = index % count
                shares[turn].popleft()
                try:
                    reading = self._answer(workers[turn], PageResult)
                except WorkerLostError as error:
                    lost += 1
                    if lost == limits.MAX_LOST_WORKERS:
                        raise refusals.unreadable(self.name, str(error)) from None
                    reading = refusals.unreadable_page(number, str(error))
                    del workers[turn]
                    if shares[turn]:
                        start(turn)
                if not shares[turn] and turn in workers:
                    self._give_back(workers.pop(turn))
                yield reading
        finally:
            for worker in workers.values():  # cancelled in the middle of its share
                worker.stop()

    def _ask(self, number: int, request: Request, kind: type[_Answer]) -> _Answer:
        worker = self._take()
        worker.send(request)
        try:
            answer = self._answer(worker, kind)
        except WorkerLostError as error:
            raise refusals.unreadable(f"Page {number}", str(error)) from None
        self._give_back(worker)
        return answer

    def _answer(self, worker: Worker, kind: type[_Answer]) -> _Answer:
        while not isinstance(reply := worker.receive(), kind):
            if isinstance(reply, Failure) or reply != Opened(self.page_count):
                worker.stop()
                raise CrossfootError(f"{self.name} was changed or moved meanwhile; open it again.")
        if self._closed:
            worker.stop()
            raise CancelledError(f"{self.name} has been closed.")
        return reply

    def _take(self) -> Worker:
        with self._lock:
            if self._closed:
                raise CancelledError(f"{self.name} has been closed.")
            if self._idle:
                return self._idle.pop()
        worker = worker_pool.take()
        worker.send(self._open)
        return worker

    def _give_back(self, worker: Worker) -> None:
        with self._lock:
            if not self._closed:
                self._idle.append(worker)
                return
        worker.stop()


def _share_heights(words: list[Word]) -> None:
    """Words on one line keep one copy of the numbers they share: a sixth less memory in all."""
    top = bottom = size = 0.0
    for word in words:
        if word.top == top and word.bottom == bottom and word.size == size:
            word.top, word.bottom, word.size = top, bottom, size
        else:
            top, bottom, size = word.top, word.bottom, word.size
