"""The processes that run PDFium, which is not thread-safe and may crash or hang on a bad file.

They are plain subprocesses: multiprocessing would run the user's script again on Windows.
"""

from __future__ import annotations

import atexit
import os
import subprocess
import sys
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, cast

from msgspec import msgpack

from crossfoot.reading import limits
from crossfoot.reading.process.messages import Busy, Reply, Request, bodies, send

MAX_WORKERS = min(os.cpu_count() or 1, 4)

# The worker gets this process's import path, and skips `site` to start sooner.
_PROGRAM = (
    "import sys; sys.path[:] = sys.argv[1:]; "
    "from crossfoot.reading.process.worker_loop import serve; serve()"
)
_replies: msgpack.Decoder[Reply] = msgpack.Decoder(Reply)


class WorkerLostError(Exception):
    """The worker crashed or hung. The message says which, as the end of a sentence."""


class Worker:
    """One process, used by one thread at a time. It ends when its standard input closes."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", _PROGRAM, *filter(None, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._requests = cast("IO[bytes]", self._process.stdin)
        self._inbox: SimpleQueue[bytes | None] = SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, request: Request) -> None:
        with suppress(OSError):  # a dead worker shows in `receive`
            send(self._requests, request)

    def receive(self) -> Reply:
        while True:
            try:
                body = self._inbox.get(timeout=limits.MAX_SILENT_SECONDS)
            except Empty:
                self.stop()
                raise WorkerLostError("it takes too long to read") from None
            if body is None:
                self.stop()
                raise WorkerLostError("it is damaged or needs too much memory")
            reply = _replies.decode(body)
            if not isinstance(reply, Busy):
                return reply

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._requests.close()

    def _listen(self) -> None:
        with cast("IO[bytes]", self._process.stdout) as replies:
            for body in bodies(replies):
                self._inbox.put(body)
        self._inbox.put(None)


_idle: list[Worker] = []
_lock = threading.Lock()


def take() -> Worker:
    """A worker with no file open."""
    with _lock:
        while _idle:
            if (worker := _idle.pop(0)).alive:
                return worker
            worker.stop()
    return Worker()


def give_back(worker: Worker) -> None:
    with _lock:
        if len(_idle) < MAX_WORKERS:
            _idle.append(worker)
            return
    worker.stop()


def warm_up() -> None:
    """Start a worker and return at once, so that it loads while the caller does."""
    give_back(take())


@atexit.register
def _stop_idle() -> None:
    while _idle:
        _idle.pop().stop()


if hasattr(os, "register_at_fork"):  # a forked child must not talk to its parent's workers
    os.register_at_fork(after_in_child=_idle.clear)
