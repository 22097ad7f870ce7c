"""The main loop of a worker process. Only this side imports PDFium."""

from __future__ import annotations

import gc
import os
import sys
import threading
from collections.abc import Callable, Iterator
from functools import partial
from queue import SimpleQueue

from msgspec import msgpack

from crossfoot.reading import limits
from crossfoot.reading.pdfium import OpenError
from crossfoot.reading.process.bundle import Bundle
from crossfoot.reading.process.messages import (
    Busy,
    Close,
    Draw,
    Failure,
    LookAgain,
    Open,
    Opened,
    Read,
    Reply,
    Request,
    bodies,
    send,
)


def serve() -> None:
    # The replies get a descriptor of their own, so that nothing a library prints can mix in.
    reply = partial(send, os.fdopen(os.dup(1), "wb"))
    os.dup2(2, 1)
    _cap_memory()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads spin, and slow the recogniser
    gc.freeze()
    gc.set_threshold(100_000)  # a page makes many small objects, and no cycles
    pdf = None
    for request in _requests():
        if isinstance(request, Open):
            try:
                pdf = Bundle(request, partial(reply, Busy()))
            except OpenError as error:
                reply(Failure(error.cause))
            else:
                reply(Opened(pdf.page_count))
        elif isinstance(request, Close):
            if pdf:
                pdf.close()
            pdf = None
            reply(request)
        elif pdf:
            _answer(pdf, request, reply)


def _answer(pdf: Bundle, request: Read | Draw | LookAgain, reply: Callable[[Reply], None]) -> None:
    match request:
        case Read(numbers, settings):
            for number in numbers:
                reply(pdf.read(number, settings))
        case Draw():
            reply(pdf.draw(request))
        case LookAgain():
            reply(pdf.look_again(request))


def _requests() -> Iterator[Request]:
    """A thread listens, so that the process ends with its parent even while PDFium hangs."""
    inbox: SimpleQueue[bytes] = SimpleQueue()
    # On Windows a read that waits on standard input stalls any library that loads meanwhile
    # and looks at it, so the pipe is moved to another descriptor.
    pipe = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def listen() -> None:
        for body in bodies(pipe):
            inbox.put(body)
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    decoder: msgpack.Decoder[Request] = msgpack.Decoder(Request)
    while True:
        yield decoder.decode(inbox.get())


def _cap_memory() -> None:
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (limits.MAX_WORKER_BYTES, hard))
