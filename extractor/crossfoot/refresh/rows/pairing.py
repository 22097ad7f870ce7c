"""Which of last month's lines come again, and which rows can therefore stay where they are."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cache

from crossfoot.choices import fold
from crossfoot.sheets.content.arranging import SECTION_JOINER
from crossfoot.sheets.content.formats import WHOLE
from crossfoot.sheets.content.sheet_content import (
    UNKNOWN_ROWS,
    Field,
    SheetRow,
    comparable,
)
from crossfoot.sheets.content.undated import undated
from crossfoot.sheets.store.hidden_sheet import Import, Report
from crossfoot.values import vocabulary
from crossfoot.values.vocabulary import ColumnMeaning

Lines = Sequence[SheetRow | None]  # None for a row that the user added
Pairs = list[tuple[int, int]]  # an old index, and a new one


def same_lines(
    old: Lines, old_reports: Sequence[Report], new: Lines, new_reports: Sequence[Report]
) -> dict[int, int]:
    """For each new line that is the very line of the very report that was there, its old index."""
    same = {
        new_index: old_index
        for old_index, one in enumerate(old_reports)
        for new_index, other in enumerate(new_reports)
        if one.prints_the_same(other)
    }
    before = {(line.report, line.row): index for index, line in enumerate(old) if line}
    return {
        index: before[key]
        for index, line in enumerate(new)
        if line and line.row < UNKNOWN_ROWS
        if (key := (same.get(line.report, -1), line.row)) in before
    }


def identifying_fields(
    entry: Import, closing: Sequence[SheetRow], old: Lines, new: Lines
) -> list[int]:
    """The key fields and, unless the user chose those, any that holds serial numbers.

    These are bare whole numbers that are all different, that no total adds, and that do not
    merely count the rows. A quantity is none, nor is a column headed as an amount or a period
    where the table has no other amounts.
    """
    added = {i for line in closing for i, v in enumerate(line.values) if isinstance(v, float)}
    figures = (f for f in entry.fields if f.type == "number" and f.role == "printed")
    has_amounts = any(field.number_format != WHOLE for field in figures)

    def is_serial(index: int, field: Field) -> bool:
        if field.number_format != WHOLE or field.role != "printed" or index in added:
            return False
        sides = [[line.values[index] for line in lines if line] for lines in (old, new)]
        counts = all(set(cells) == set(range(1, len(cells) + 1)) for cells in sides)
        meaning = vocabulary.heading(field.heading)
        measures = (
            meaning not in (None, ColumnMeaning.CODE) or undated(field.heading) != field.heading
        )
        quantity = meaning is ColumnMeaning.QUANTITY or (measures and not has_amounts)
        filled = ([cell for cell in cells if cell is not None] for cells in sides)
        return not counts and not quantity and any(len(set(one)) == len(one) for one in filled)

    guessed = entry.layout != "printed" and not entry.recipe.identify_by
    return [i for i, f in enumerate(entry.fields) if f.key or (guessed and is_serial(i, f))]


def pair_records(
    old: Lines, new: Lines, entry: Import, keys: Sequence[int], pairs: dict[int, int]
) -> None:
    """Adds to `pairs` each new line whose record was there before, with the old line's index.

    Records that share their identity pair up only if all their cells agree: a note had better
    be set aside than stand beside the wrong payment.
    """
    # A column that only one of the months has cannot tell records apart.
    shared = [
        index
        for index, field in enumerate(entry.fields)
        if field.role not in ("page", "source") and _is_used(index, old) and _is_used(index, new)
    ]
    keys = [index for index in keys if index in shared]
    folded = cache(fold)

    def identity(line: SheetRow, tidy: Callable[[str], str] = folded) -> Hashable:
        cells = map(line.values.__getitem__, keys)
        return tuple([tidy(cell) if isinstance(cell, str) else comparable(cell) for cell in cells])

    def timeless(text: str) -> str:
        return fold(undated(text))

    def lasting(line: SheetRow) -> Hashable:
        """A "Balance at 31 May" comes again as "Balance at 30 June", but a row "May" does not."""
        label = identity(
            line, fold if line.kind == "data" and not undated(line.label) else timeless
        )
        return timeless(line.section.rpartition(SECTION_JOINER)[2]), label

    if entry.layout == "printed":
        _pair(old, new, pairs, lambda line: (fold(line.section), identity(line)), groups=True)
        _pair(old, new, pairs, lasting)
        # A total keeps its meaning when the section above it changes.
        _pair(old, new, pairs, lambda line: id(line) if line.kind == "data" else identity(line))
        return
    if keys:
        _pair(old, new, pairs, identity)
    _pair(
        old,
        new,
        pairs,
        lambda line: (identity(line), *map(line.values.__getitem__, shared)),
        groups=True,
    )


def keeping_ends(old: int, new: int) -> Pairs:
    """Rows come and go just above the last one, so that ranges over the Table stretch with it."""
    shared = min(old, new)
    if shared < 2:
        return [(0, 0)]
    return [*((row, row) for row in range(shared - 1)), (old - 1, new - 1)]


def in_order(pairs: Pairs) -> Pairs:
    """As many of the pairs as possible, such that none crosses another."""
    ends: list[int] = []
    chains: list[int] = []
    links: list[int] = []
    pairs = sorted(pairs)
    for index, (_, new) in enumerate(pairs):
        length = bisect_left(ends, new)
        links.append(chains[length - 1] if length else -1)
        ends[length : length + 1], chains[length : length + 1] = [new], [index]
    kept, index = [], chains[-1] if chains else -1
    while index >= 0:
        kept.append(pairs[index])
        index = links[index]
    return kept[::-1]


def _pair(
    old: Lines,
    new: Lines,
    pairs: dict[int, int],
    key: Callable[[SheetRow], Hashable],
    *,
    groups: bool = False,
) -> None:
    """Adds to `pairs` the lines that are alone with their key, or in `groups` of one size."""
    by_key: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, (lines, taken) in enumerate(((old, set(pairs.values())), (new, set(pairs)))):
        for index, line in enumerate(lines):
            if line and index not in taken:
                by_key[key(line)][side].append(index)
    for olds, news in by_key.values():
        if len(olds) == len(news) and (groups or len(olds) == 1):
            pairs.update(zip(news, olds, strict=True))


def _is_used(field: int, lines: Lines) -> bool:
    return any(line and line.values[field] is not None for line in lines)
