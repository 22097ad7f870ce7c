"""Names that Excel accepts for sheets, Tables and columns."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from crossfoot.sheets.content.undated import without_loose_end
from crossfoot.values.vocabulary import phrases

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
    used = [*taken, "History"]  # Excel reserves it
    known = {other.casefold() for other in used}
    names = [short.strip("' ,-") or "Import" for short in _short_forms(name)]
    name = next((name for name in names if name.casefold() not in known), names[0])
    return _unique(name, used, " ({})", LONGEST_SHEET_NAME)


def _short_forms(title: str) -> list[str]:
    """A long title loses its filler. If it must still be cut, its end may tell it from another."""
    for filler in (r"\([^()]*\)", *(rf"\b{words}\b" for words in phrases("title_filler"))):
        shorter = " ".join(re.sub(filler, " ", title, flags=re.IGNORECASE).split())
        if len(title) > LONGEST_SHEET_NAME and shorter:
            title = shorter[0].upper() + shorter[1:]
    if len(title) <= LONGEST_SHEET_NAME:
        return [title]
    start = _shortened(title, LONGEST_SHEET_NAME // 3, " ")
    end = title[len(start) + 1 - LONGEST_SHEET_NAME :].split(" ", 1)[-1]
    return [_shortened(title, LONGEST_SHEET_NAME, " "), f"{start}…{end}"]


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
