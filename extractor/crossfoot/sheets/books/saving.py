"""Writes a file beside its place and moves it there, so that a failure leaves the old one."""

from __future__ import annotations

import errno
import hashlib
import os
import shutil
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from crossfoot.errors import CrossfootError

ABANDONED = 3600  # seconds after which no run is still writing a draft


@contextmanager
def replacing(path: Path, unless_changed_from: bytes | None = None) -> Iterator[BinaryIO]:
    """`unless_changed_from` is the SHA-256 that the file must still have.

    Of two runs that save at once, the later removes the earlier's draft before it looks at the
    file. So either the earlier cannot move its draft, or the later sees what it saved.
    """
    target = path.resolve()  # a link keeps pointing at the file
    prefix = f".crossfoot-{zlib.crc32(os.fsencode(target.name)):08x}-"
    draft = target.with_name(f"{prefix}{os.urandom(6).hex()}.tmp")
    overtaken = CrossfootError(
        f"{path.name} was saved by another run meanwhile, and is left as it is; try again."
    )
    try:
        _check_free(target)
        try:
            with draft.open("xb") as file:
                _remove_other_drafts(draft, prefix)
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            known = unless_changed_from if target.exists() else None
            if known and hashlib.sha256(target.read_bytes()).digest() != known:
                raise overtaken
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        if isinstance(error, FileNotFoundError) and target.parent.is_dir():
            raise overtaken from error
        raise CrossfootError(f"{path.name} could not be saved: {_cause(error, path)}.") from error


def _remove_other_drafts(draft: Path, prefix: str) -> None:
    """Those of this file, and any that a run which was killed has left in its folder."""
    for other in draft.parent.glob(".crossfoot-*.tmp"):
        if other.name.startswith(prefix) and other != draft:
            other.unlink(missing_ok=True)
        else:
            with suppress(OSError):
                if time.time() - other.stat().st_mtime > ABANDONED:
                    other.unlink()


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
