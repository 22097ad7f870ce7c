"""Finds each line of a report among those of the other periods, or a place for it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from crossfoot.sheets.books.book import Value
from crossfoot.sheets.content.sheet_content import Field, LineKind, SheetRow
from crossfoot.sheets.content.undated import undated
from crossfoot.values.vocabulary import plain

SHORTEST_CUT = 10  # characters
CODE_SHARE = 0.8  # of a column's cells that hold a digit, for it to be one of codes


class Identity(NamedTuple):
    """What a line is known by, in any case, spacing and accents."""

    kind: LineKind
    section: str
    labels: tuple[Value, ...]
    lasting: tuple[Value, ...]  # without periods: "Balance at" for "Balance at 31 May"
    codes: tuple[Value, ...]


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
            line.kind, _timeless(line.section), labels, lasting, cells(self._codes, plain)
        )


def paired(old: Sequence[Identity], new: Sequence[Identity]) -> dict[int, int]:
    """From new lines to old ones: by section and label, and then by what is unique of a line.

    A line never goes to another section while both reports have both sections.
    """
    both = {line.section for line in old} & {line.section for line in new}

    def label(line: Identity) -> Hashable:
        return line.kind == "section", tuple(filter(None, line.lasting))

    def moved(line: Identity) -> Hashable:
        return label(line), line.section if line.kind == "data" and line.section in both else None

    keys: list[Callable[[Identity], Hashable]] = [
        lambda line: (line.section, label(line)),
        lambda line: line.codes if line.kind == "data" and any(line.codes) else object(),
        moved,
        lambda line: line.kind if line.kind in ("sum", "difference") else object(),
    ]
    pairs: dict[int, int] = {}
    _pair(old, new, pairs, lambda line: (line.kind, line.section, line.labels), in_order=True)
    for key in keys:
        _pair(old, new, pairs, key, in_order=False)
    alike = dict(pairs)
    _pair(old, new, alike, lambda line: (line.section, _words(line)[:SHORTEST_CUT]), in_order=False)
    return pairs | {n: o for n, o in alike.items() if _is_cut(_words(new[n]), _words(old[o]))}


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


def _pair(
    old: Sequence[Identity],
    new: Sequence[Identity],
    pairs: dict[int, int],
    key: Callable[[Identity], Hashable],
    *,
    in_order: bool,
) -> None:
    by_key: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, (lines, taken) in enumerate(((old, set(pairs.values())), (new, set(pairs)))):
        for index, line in enumerate(lines):
            if index not in taken:
                by_key[key(line)][side].append(index)
    for olds, news in by_key.values():
        if in_order or len(olds) == len(news) == 1:
            pairs.update(zip(news, olds, strict=False))


def _words(line: Identity) -> str:
    return " ".join(str(label) for label in line.labels if label)


def _is_cut(one: str, other: str) -> bool:
    """A narrow column has cut a label within a word: "Accounts Pa" is "Accounts Payable"."""
    short, long = sorted((one, other), key=len)
    cut = long[len(short) - 1 : len(short) + 1]
    return len(short) >= SHORTEST_CUT and long.startswith(short) and len(cut) == 2 and cut.isalpha()


def _timeless(text: str) -> str:
    """A line that is labelled only "May" keeps its label."""
    return plain(undated(text)) or plain(text)


def _holds_codes(values: Sequence[Value]) -> bool:
    coded = sum(any(map(str.isdigit, str(value))) for value in values if value is not None)
    return coded > CODE_SHARE * len(values)
