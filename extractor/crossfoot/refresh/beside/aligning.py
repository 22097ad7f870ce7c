"""Finds each line of a report among those of the other periods, or a place for it."""

from __future__ import annotations

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from crossfoot.sheets.books.book import Value
from crossfoot.sheets.content.arranging import SECTION_JOINER
from crossfoot.sheets.content.sheet_content import Field, LineKind, SheetRow
from crossfoot.sheets.content.undated import undated
from crossfoot.sheets.placement import LIVE_KINDS
from crossfoot.values.figures import has_digit
from crossfoot.values.vocabulary import plain

SHORTEST_CUT = 10  # characters
CODE_SHARE = 0.8  # of a column's cells that hold a digit, for it to be one of codes

_FOOTNOTE = re.compile(r"(?<!\S)\d?[*†‡]+\d?(?!\S)|\(\d\)$")


class Identity(NamedTuple):
    """What a line is known by, in any case, spacing and accents."""

    kind: LineKind
    section: str
    innermost: str  # of its section's headings
    labels: tuple[Value, ...]
    lasting: tuple[Value, ...]  # without periods and footnotes: "Balance at 31 May*"
    codes: tuple[Value, ...]


_Key = Callable[[Identity], Hashable]


class Identities:
    def __init__(self, fields: Sequence[Field], lines: Sequence[SheetRow], *, coded: bool) -> None:
        """With `coded`, a record's codes know it again though its name or dates have changed."""
        self._keys = [i for i, field in enumerate(fields) if field.key and field.role == "printed"]
        self._codes = [
            index
            for index in (self._keys if coded else ())
            if fields[index].type != "date" and _holds_codes([row.values[index] for row in lines])
        ]

    def of(self, line: SheetRow) -> Identity:
        def cells(indices: Sequence[int], tidy: Callable[[str], str]) -> tuple[Value, ...]:
            values = (line.values[index] for index in indices)
            return tuple(tidy(value) if isinstance(value, str) else value for value in values)

        labels, lasting = cells(self._keys, plain), cells(self._keys, _timeless)
        if line.kind != "data":  # its label may be printed in any column
            labels, lasting = (plain(line.label),), (_timeless(line.label),)
        return Identity(
            line.kind,
            _timeless(line.section),
            _timeless(line.section.rpartition(SECTION_JOINER)[2]),
            labels,
            lasting,
            cells(self._codes, plain),
        )


def paired(old: Sequence[Identity], new: Sequence[Identity]) -> dict[int, int]:
    """From new lines to old ones, by section and label.

    Under another heading, a line must be the only one of its name in both. A record must also keep
    its codes, its innermost heading, or a neighbour: "Other" income is not "Other" costs.
    """
    pairs = _paired_in_order(old, new)
    both = {line.section for line in old} & {line.section for line in new}

    def has_same_neighbour(was: int, now: int) -> bool:
        """For where a heading has come in above it, or has gone."""
        return (old[was].section in both) != (new[now].section in both) and any(
            _label(old[was + step]) == _label(new[now + step])
            for step in (-1, 1)
            if 0 <= was + step < len(old) and 0 <= now + step < len(new)
        )

    rules: list[tuple[_Key, Callable[[int, int], bool]]] = [
        (lambda line: (line.section, _label(line)), lambda *_: True),
        (lambda line: (line.section, line.codes), lambda _, now: _is_coded(new[now])),
        (lambda line: line.codes, lambda _, now: _is_coded(new[now])),
        (lambda line: (line.innermost, _label(line)), lambda *_: True),
        (lambda line: (line.kind, _label(line)), lambda _, now: new[now].kind != "data"),
        (_label, has_same_neighbour),
        (lambda line: line.kind, lambda _, now: new[now].kind in LIVE_KINDS),
        (
            lambda line: (line.section, _words(line)[:SHORTEST_CUT]),
            lambda was, now: _is_cut(_words(old[was]), _words(new[now])),
        ),
    ]
    taken = set(pairs.values())
    for key, agrees in rules if len(pairs) < min(len(old), len(new)) else ():
        before = _alone(old, key)
        for mark, now in _alone(new, key).items():
            was = before.get(mark)
            if was is not None and was not in taken and now not in pairs and agrees(was, now):
                pairs[now] = was
                taken.add(was)
    return pairs


def merged_order(
    order: Sequence[int], identities: Sequence[Identity], report: Sequence[int]
) -> list[int]:
    """`order` with the lines of `report` that it lacks, each under the one that it followed there.

    It goes past the records which that report lacks, so that they stay in their section.
    """
    known, own = set(order), set(report)
    following: dict[int | None, list[int]] = defaultdict(list)
    above = None
    for line in report:
        if line in known:
            above = line
        else:
            following[above].append(line)
    merged: list[int] = []
    waiting = following[None]
    for line in order:
        if line in own or identities[line].kind != "data":
            merged += waiting
            waiting = following[line]
        merged.append(line)
    return merged + waiting


def _paired_in_order(old: Sequence[Identity], new: Sequence[Identity]) -> dict[int, int]:
    pairs = {}
    waiting: dict[Hashable, deque[int]] = defaultdict(deque)
    for index, line in enumerate(old):
        waiting[line.kind, line.section, line.labels].append(index)
    for index, line in enumerate(new):
        if alike := waiting[line.kind, line.section, line.labels]:
            pairs[index] = alike.popleft()
    return pairs


def _alone(lines: Sequence[Identity], key: _Key) -> dict[Hashable, int]:
    marks = list(map(key, lines))
    counts = Counter(marks)
    return {mark: index for index, mark in enumerate(marks) if counts[mark] == 1}


def _label(line: Identity) -> Hashable:
    return line.kind == "section", tuple(filter(None, line.lasting))


def _is_coded(line: Identity) -> bool:
    return line.kind == "data" and any(line.codes)


def _words(line: Identity) -> str:
    return " ".join(str(label) for label in line.labels if label)


def _is_cut(one: str, other: str) -> bool:
    """A narrow column has cut a label within a word: "Accounts Pa" is "Accounts Payable"."""
    short, long = sorted((one, other), key=len)
    cut = long[len(short) - 1 : len(short) + 1]
    return len(short) >= SHORTEST_CUT and long.startswith(short) and len(cut) == 2 and cut.isalpha()


def _timeless(text: str) -> str:
    """A line that is labelled only "May" keeps its label."""
    return plain(undated(_FOOTNOTE.sub(" ", text))) or plain(text)


def _holds_codes(values: Sequence[Value]) -> bool:
    coded = sum(has_digit(str(value)) for value in values if value is not None)
    return coded > CODE_SHARE * len(values)
