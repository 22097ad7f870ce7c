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
DAY = 24 * 3600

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
    _make_room(place, sum(map(len, copies.values())))
    for name, data in copies.items():
        draft = place / f"{new_token()}.draft"
        draft.touch(mode=0o600)
        draft.write_bytes(data)
        draft.replace(place / name)


def _make_room(place: Path, needed: int) -> None:
    """Looking at every copy takes long, so a tally spares that for a day, while there is room."""
    tally, now = place / "tally", time.time()
    try:
        counted_at, held = map(float, tally.read_text("ascii").split())
    except (OSError, ValueError):
        counted_at = held = 0
    if not (0 <= now - counted_at < DAY and held + needed <= MOST_BYTES):
        counted_at, held = now, _prune(place, MOST_BYTES - needed)
    tally.touch(mode=0o600)
    tally.write_text(f"{counted_at} {held + needed}", "ascii")


def _prune(place: Path, room: int) -> int:
    """The oldest go first. Another run may be doing the same. Returns the bytes that stay."""
    copies = []
    for entry in os.scandir(place):
        with suppress(FileNotFoundError):
            copies += [(entry.stat(), entry.path)] if _NAME.fullmatch(entry.name) else []
    held = 0
    for status, path in sorted(copies, key=lambda copy: -copy[0].st_mtime):
        room -= status.st_size
        if room < 0 or _is_expired(status):
            Path(path).unlink(missing_ok=True)
        else:
            held += status.st_size
    return held


def _is_expired(status: os.stat_result) -> bool:
    return time.time() - status.st_mtime > KEPT_DAYS * DAY
