"""The headings that a record stands under, as columns: each level, and each level's parts."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from crossfoot.model import DateOrder, Row, Table
from crossfoot.sheets.books.book import Value
from crossfoot.sheets.content.excel_names import writable
from crossfoot.values import dates, figures

Path = tuple[str, ...]  # the headings above a row, the outermost first

MOST_PARTED = 0.8  # of a level's headings must have the same parts
LONGEST_DATE = 4  # words

_CODE = re.compile(r"[A-Z]{0,4}[-/]?\d[\dA-Z./-]*")
_LOOSE = " -–—:·|,()"


def section_paths(rows: Sequence[Row]) -> Iterator[Path]:
    """For each row, the headings that it stands under."""
    open_sections: list[tuple[tuple[int, int, bool], str]] = []
    path: Path = ()
    after_heading = False
    for row in rows:
        if row.kind != "section":
            after_heading = False
            yield path
            continue
        depth = (row.level, 0, False) if row.level else (len(rows), row.indent, not row.bold)
        # A heading right under another belongs to it, even when both look alike.
        nests = after_heading and not row.level
        while open_sections and (
            open_sections[-1][0] > depth or (open_sections[-1][0] == depth and not nests)
        ):
            open_sections.pop()
        yield tuple(text for _, text in open_sections)
        open_sections.append((depth, writable(" ".join(c.text for c in row.cells if c.text))))
        path, after_heading = tuple(text for _, text in open_sections), True


def section_columns(table: Table, paths: Sequence[Path]) -> dict[str, tuple[str, list[Value]]]:
    """Those that say more than the Section column does: by a lasting key, a heading and cells."""
    depth = max(map(len, paths), default=0)
    orders = (column.convention.date_order for column in table.columns if not column.doubt)
    order = next(filter(None, orders), None)
    columns: dict[str, tuple[str, list[Value]]] = {}
    for level in range(depth):
        texts = [path[level] if level < len(path) else None for path in paths]
        name = f"Section {level + 1}" if depth > 1 else "Section"
        if depth > 1:
            columns[str(level + 1)] = name, list(texts)
        label, parts = _parts(list(dict.fromkeys(filter(None, texts))), order)
        for part, values in parts.items():
            cells = [values.get(text) if text else None for text in texts]
            columns[f"{level + 1} {part}"] = f"{label or name} {part}", cells
    return columns


def _parts(headings: list[str], order: DateOrder | None) -> tuple[str, dict[str, dict[str, Value]]]:
    """The word with which all the headings open, and each heading's number, date and name."""
    label, rests = _without_label(headings)
    order = order or _only_order(rests)
    pieces = dict(zip(headings, (_pieces(rest, order) for rest in rests), strict=True))
    parts = {
        part: values
        for part in ("number", "date", "name")
        if len(values := {text: own[part] for text, own in pieces.items() if part in own})
        >= MOST_PARTED * len(headings)
    }
    adds_nothing = not label and parts.keys() in ({"name"}, {"number"})
    return label, {} if adds_nothing else parts


def _without_label(headings: list[str]) -> tuple[str, list[str]]:
    """Words with which all open are a label if they end in a colon, or if a number follows."""
    worded = [heading.replace("#", " ").split() for heading in headings]
    shared = takewhile(lambda words: len(set(words)) == 1, zip(*worded, strict=False))
    opening = [words[0] for words in shared] if len(headings) > 1 else []
    for count in range(len(opening), 0, -1):
        rests = [" ".join(words[count:]) for words in worded]
        label = opening[count - 1]
        is_label = label.endswith(":") or all(rest[:1].isdigit() for rest in rests)
        if is_label and label[0].isalpha() and len(label) > 2:
            return label.rstrip(":."), rests
    return "", headings


def _pieces(text: str, order: DateOrder | None) -> dict[str, Value]:
    pieces: dict[str, Value] = {}
    for printed, days in _dates_in(text):
        sure = set(days.values())
        if day := sure.pop() if len(sure) == 1 else order and days.get(order):
            pieces["date"], text = day, text.replace(printed, " ")
        break
    words = [word for word in text.split() if word.strip(_LOOSE)]
    for at in (0, -1) if words else ():
        if _CODE.fullmatch(word := words[at].strip(_LOOSE)) and (at == 0 or words[at] != word):
            pieces["number"] = word  # an identifier, so text: its zeros count and its sum does not
            del words[at]
            break
    if words:
        pieces["name"] = " ".join(words).strip(_LOOSE.rstrip("()"))
    return pieces


def _dates_in(text: str) -> Iterator[tuple[str, dict[DateOrder, dt.date]]]:
    words = text.split()
    for count in range(LONGEST_DATE, 0, -1):
        for start in range(len(words) - count + 1):
            printed = " ".join(words[start : start + count]).strip(_LOOSE)
            forms = dates.forms(figures.mask_of(printed)).items()
            days = {o: day for o, form in forms if form.year and (day := form.read(printed))}
            if len(days) > 1:
                days.pop("YMD", None)
            if days:
                yield printed, days


def _only_order(texts: list[str]) -> DateOrder | None:
    orders = set(dates.ORDERS)
    for text in texts:
        orders &= next((set(days) for _, days in _dates_in(text)), orders)
    return orders.pop() if len(orders) == 1 else None
