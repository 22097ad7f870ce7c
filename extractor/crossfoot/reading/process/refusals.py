"""Why a file or a page cannot be read, each in one sentence that says what to do."""

from __future__ import annotations

import os
import stat
from pathlib import Path
from typing import IO

from crossfoot.errors import CrossfootError, PasswordNeededError
from crossfoot.model import Page
from crossfoot.reading import limits
from crossfoot.reading.process.messages import Failure, Opened, PageResult, Pose, Reply

_TAIL_BYTES = 200_000  # servers append all manner of things after the end
_A4 = (595.0, 842.0)


def check_file(name: str, path: Path) -> None:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            kind = "is a folder" if path.is_dir() else "is not a file"
            raise CrossfootError(f"{name} {kind}; choose a PDF file.")
        with path.open("rb") as file:
            check_content(name, file)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise CrossfootError(f"{path} was not found; check its name and folder.") from None
    except PermissionError:
        raise CrossfootError(
            f"{name} is in use by another program, or you may not read it; close it there and "
            "try again."
        ) from None
    except OSError as error:
        raise CrossfootError(f"{name} cannot be opened: {error.strerror}.") from None


def check_content(name: str, file: IO[bytes]) -> None:
    head = file.read(limits.HEAD_BYTES).lower()
    size = file.seek(0, os.SEEK_END)
    if not size:
        raise CrossfootError(f"{name} is empty; download or save it again.")
    if size > limits.MAX_FILE_BYTES:
        raise CrossfootError(
            f"{name} is larger than {limits.MAX_FILE_BYTES // 10**6} MB; split it into parts."
        )
    if b"%pdf-" in head:
        # PDFium makes the best of a cut-off file, and would leave out its last rows unsaid.
        file.seek(max(size - _TAIL_BYTES, 0))
        tail = file.read()
        if max(tail.rfind(b"%%EOF"), tail.rfind(b"startxref")) <= tail.rfind(b" obj"):
            raise unreadable(name, "it is cut off")
        return
    if b"<html" in head or b"<!doctype html" in head:
        raise CrossfootError(
            f"{name} is a web page, perhaps a sign-in page, and not a PDF; sign in and download "
            "it again."
        )
    raise CrossfootError(f"{name} is not a PDF; choose a PDF file.")


def not_opened(name: str, reply: Reply, had_password: bool) -> CrossfootError:
    match reply:
        case Failure("password") if had_password:
            return PasswordNeededError(f"The password does not open {name}; check it and retry.")
        case Failure("password"):
            return PasswordNeededError(f"{name} is locked; enter its password.")
        case Failure("encryption"):
            return CrossfootError(
                f"{name} is locked by a certificate or rights management; ask for an unlocked copy."
            )
        case Opened(page_count) if page_count > limits.MAX_PAGES:
            return CrossfootError(
                f"{name} has {page_count:,} pages, and the limit is {limits.MAX_PAGES:,}; split "
                "it into parts."
            )
    return unreadable(name, "it is damaged or cut off")


def unreadable(name: str, cause: str) -> CrossfootError:
    return CrossfootError(f"{name} cannot be read because {cause}; download or save it again.")


def unreadable_page(number: int, cause: str) -> PageResult:
    problem = f"Page {number} cannot be read because {cause}."
    return PageResult(Page(number, *_A4, problem=problem), Pose())
