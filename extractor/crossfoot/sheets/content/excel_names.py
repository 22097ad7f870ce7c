"""Names that Excel accepts for sheets, Tables and columns."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from crossfoot.sheets.content.undated import without_loose_end

LONGEST_SHEET_NAME = 31
LONGEST_TABLE_NAME = 40
LONGEST_HEADING = 255

_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_LIKE_A_CELL = re.compile(r"[a-z]{1,3}\d+|r\d*(c\d*)?(?![a-z]).*|c\d*(?![a-z]).*|true|false", re.I)


def writable(text: str) -> str:
    """Control characters would corrupt a workbook, and dropping them could join two figures."""
    return text if text.isprintable() else _UNWRITABLE.sub("\ufffd", text)


def sheet_name(wanted: str, taken: Iterable[str]) -> str:
    name = " ".join(re.sub(r"[\\/?*:\[\]]", " ", writable(wanted)).split())
    name = _shortened(name, LONGEST_SHEET_NAME, " ").strip("' ,-") or "Import"
    return _unique(name, [*taken, "History"], " ({})", LONGEST_SHEET_NAME)  # Excel reserves it


def table_name(wanted: str, taken: Iterable[str]) -> str:
    plain = unicodedata.normalize("NFKD", wanted).encode("ascii", "ignore").decode()
    name = _shortened("_".join(re.findall(r"[^\W_]+", plain)), LONGEST_TABLE_NAME, "_") or "Import"
    if name[0].isdigit() or _LIKE_A_CELL.fullmatch(name):
        name = f"Table_{name}"
    return _unique(name, taken, "_{}", LONGEST_HEADING)


def heading_name(wanted: str, taken: Iterable[str]) -> str:
    return _unique(" ".join(writable(wanted).split()), taken, " ({})", LONGEST_HEADING)


def _shortened(name: str, longest: int, gap: str) -> str:
    if len(name) <= longest:
        return name
    return without_loose_end(name[: longest + 1].rsplit(gap, 1)[0][:longest])


def _unique(name: str, taken: Iterable[str], suffix: str, longest: int) -> str:
    used = {other.casefold() for other in taken}
    ends = (suffix.format(number) if number > 1 else "" for number in count(1))
    names = (name[: longest - len(end)].rstrip() + end for end in ends)
    return next(name for name in names if name.casefold() not in used)
