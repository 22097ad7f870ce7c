"""What a workbook may not hold, kept in the user's own data folder for a limited time."""

from __future__ import annotations

import os
import re
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

KEPT_DAYS = 400  # a year of monthly refreshes, or the next of a yearly one
MOST_BYTES = 200_000_000

_NAME = re.compile(r"[0-9a-f]{32}\.[a-z]+")


def new_token() -> str:
    return secrets.token_hex(16)


def folder() -> Path:
    return Path(os.environ.get("CROSSFOOT_DATA") or user_data_path("Crossfoot", False), "kept")


def recall(name: str) -> bytes | None:
    """The name comes from a workbook, so it may be anything."""
    with suppress(OSError):
        if _NAME.fullmatch(name) and not _is_expired((path := folder() / name).stat()):
            return path.read_bytes()
    return None


def keep(copies: Mapping[str, bytes]) -> None:
    """Each is written once and never changed, as any copy of the workbook may ask for it."""
    place = folder()
    place.mkdir(mode=0o700, parents=True, exist_ok=True)
    _prune(place, MOST_BYTES - sum(map(len, copies.values())))
    for name, data in copies.items():
        draft = place / f"{new_token()}.draft"
        draft.touch(mode=0o600)
        draft.write_bytes(data)
        draft.replace(place / name)


def _prune(place: Path, room: int) -> None:
    """The oldest go first. Another run may be doing the same."""
    copies = []
    for entry in os.scandir(place):
        with suppress(FileNotFoundError):
            copies += [(entry.stat(), entry.path)] if _NAME.fullmatch(entry.name) else []
    for status, path in sorted(copies, key=lambda copy: -copy[0].st_mtime):
        room -= status.st_size
        if room < 0 or _is_expired(status):
            Path(path).unlink(missing_ok=True)


def _is_expired(status: os.stat_result) -> bool:
    return time.time() - status.st_mtime > KEPT_DAYS * 24 * 3600
