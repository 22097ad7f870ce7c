"""Writes a file beside its place and moves it there, so that a failure leaves the old one."""

from __future__ import annotations

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from crossfoot.errors import CrossfootError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    target = path.resolve()  # a link keeps pointing at the file
    draft = target.with_name(f".crossfoot-{os.urandom(6).hex()}.tmp")
    try:
        _check_free(target)
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CrossfootError(f"{path.name} could not be saved: {_cause(error, path)}.") from error


def _check_free(target: Path) -> None:
    """Only Windows stops us from replacing an open file, which its program would then save over."""
    if not target.exists():
        return
    locks = (f"~${target.name}", f".~lock.{target.name}#")  # Excel's and LibreOffice's
    if lock := next((name for name in locks if os.path.lexists(target.with_name(name))), None):
        raise CrossfootError(
            f"{target.name} is open in another program; close it and try again "
            f"(if it is not open, delete {lock} beside it)."
        )
    if not os.access(target, os.W_OK):
        raise PermissionError


def _cause(error: OSError, path: Path) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "the disk is full; free some space and try again"
    if isinstance(error, PermissionError):
        return "it is open in another program or read-only; close it, or choose another place"
    if not path.parent.is_dir():
        return f"there is no folder {path.parent}"
    return str(error.strerror).lower()
