"""A sentence for the user and an entry in the log, for anything that goes wrong."""

from __future__ import annotations

import datetime as dt
import platform
import traceback
from contextlib import suppress
from pathlib import Path

from crossfoot.errors import CrossfootError
from crossfoot_addin.window.common import memory

LONGEST_LOG = 1_000_000  # bytes, after which it starts afresh


def log_file() -> Path:
    return memory.data_folder() / "crossfoot.log"


def explain(error: BaseException) -> str:
    """Log the error, and say what the user should know of it."""
    with suppress(OSError):
        _log(error)
    if isinstance(error, CrossfootError):
        return str(error)
    if isinstance(error, MemoryError):
        return "This computer ran out of memory; close other programs, or choose fewer pages."
    return (
        "Crossfoot met a problem that it did not expect. Try again; if it comes back, report it "
        f"with the file {log_file()}, which holds nothing from your PDF or workbook."
    )


def _log(error: BaseException) -> None:
    from importlib.metadata import version

    now = dt.datetime.now().isoformat(" ", "seconds")
    lines = [f"{now} Crossfoot {version('crossfoot')} on {platform.platform()}\n"]
    cause: BaseException | None = error
    while cause:
        # A message may quote a cell, so only the kind, the system's code and the code path go in.
        code = getattr(cause, "hresult", None) or getattr(cause, "errno", None) or ""
        lines += [f"{type(cause).__name__} {code}\n", *traceback.format_tb(cause.__traceback__)]
        cause = cause.__cause__ or cause.__context__
    log = log_file()
    log.parent.mkdir(parents=True, exist_ok=True)
    is_full = log.exists() and log.stat().st_size > LONGEST_LOG
    with log.open("w" if is_full else "a", encoding="utf-8") as file:
        file.writelines([*lines, "\n"])
