"""Records that print figures on two or three lines, under a header that has as many."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise, starmap

from crossfoot.layout.decisions import LayoutQuestion
from crossfoot.layout.distances import SAME_STEP
from crossfoot.layout.header.stacks import Stack, reads_as_one
from crossfoot.layout.rows.grouping import Group
from crossfoot.layout.rows.placed_lines import Placed, divided
from crossfoot.layout.text.chunks import AMOUNT, WORDS, Chunk
from crossfoot.layout.text.lines import step
from crossfoot.layout.text.wording import is_summary
from crossfoot.values import Shape
from crossfoot.values.figures import mask_of
from crossfoot.values.vocabulary import heading

SAMPLE = 90  # groups
REGULAR = 0.75  # of the records have the usual number of lines

ONE_RECORD = LayoutQuestion(
    "stacked-record",
    yes='Read the lines under "{0}" as one record',
    no='Read each line under "{0}" as a record',
)

# Whether a group, given the one before it, starts a record.
Opens = Callable[[Group, Group], bool]


def with_records_joined(
    groups: list[Group], stacks: list[Stack], numeric: list[int]
) -> list[Group]:
    """Joins the lines of each record, where every line that has figures has headings of its own.

    The records must be regular, and no column may hold more values in one than it has headings.
    """
    first = next(filter(is_entry, groups), None)
    levels = {piece.line for stack in stacks for piece in stack}
    if first is None or len(levels) < 2 or not numeric:
        return groups
    sample = groups[groups.index(first) :][:SAMPLE]
    ways: dict[tuple[bool, ...], Opens] = {}  # most columns part the sample alike
    for opens in _ways_to_open(sample):
        ways.setdefault(tuple(starmap(opens, pairwise(sample))), opens)
    readings = [(_joined(sample, opens, stacks), opens) for opens in ways.values()]
    regularity, records, opens = max(
        ((_regularity(found), found, opens) for found, opens in readings),
        key=lambda reading: reading[0],
    )
    if regularity < REGULAR:
        return groups
    records = [record for record in records if is_entry(record)]
    pieces = max(stacks, key=len)
    evidence = _evidence(records, stacks, numeric)
    about = [" / ".join(piece.chunk.text for piece in pieces)]
    where = [placed.line for placed in records[0]]
    is_stacked = first[0].slots.part.canvas.decide(ONE_RECORD, about, where, evidence)
    return _joined(groups, opens, stacks) if is_stacked else groups


def kind_of(cell: Chunk | None) -> Shape | None:
    """As much of a cell's shape as stays the same down a column."""
    return None if cell is None else AMOUNT if cell.figure else cell.shape


def entries(record: Group, column: int) -> list[Chunk]:
    return [cell for placed in record if (cell := placed.cells[column])]


def is_entry(group: Group) -> bool:
    """Neither a section nor a total."""
    opening = group[0].line.chunks[0]
    summary = opening.shape is WORDS and is_summary(opening.text)
    return not summary and (group[0].anchor or any(placed.anchor for placed in group))


def _ways_to_open(groups: list[Group]) -> Iterator[Opens]:
    """A record starts after a rule, after a gap, or where a column is filled as in the first."""
    steps = [step(a[-1].line, b[0].line) for a, b in pairwise(groups)]
    least = min(steps, default=0.0) + SAME_STEP

    def after(parts: Callable[[Placed, Placed], bool]) -> Opens:
        return lambda a, b: a[-1].slots is not b[0].slots or parts(a[-1], b[0])

    def filled_alike(column: int) -> Opens:
        kind = kind_of(groups[0][0].cells[column])
        return lambda _, group: kind_of(group[0].cells[column]) is kind

    yield from map(filled_alike, range(len(groups[0][0].cells)))
    yield after(divided)
    yield after(lambda upper, lower: step(upper.line, lower.line) > least)


def _joined(groups: list[Group], opens: Opens, stacks: list[Stack]) -> list[Group]:
    records = [groups[0]]
    for before, group in pairwise(groups):
        joins = (
            is_entry(group) and not opens(before, group) and _has_room(records[-1], group, stacks)
        )
        joins = joins or _trails(records[-1], group)
        records[-1:] = [records[-1] + group] if joins else [records[-1], group]
    return records


def _trails(record: Group, more: Group) -> bool:
    """Whether text follows a record of several lines as closely as those follow one another."""
    if any(placed.anchor for placed in more) or sum(placed.anchor for placed in record) < 2:
        return False
    upper, lower = record[-1], more[0]
    close = step(upper.line, lower.line) < step(record[0].line, record[1].line) + SAME_STEP
    return close and lower.line.bold <= upper.line.bold and not divided(upper, lower)


def _has_room(record: Group, more: Group, stacks: list[Stack]) -> bool:
    anchors = [placed for placed in record + more if placed.anchor]
    # A description may wrap beside the second line, but a label of its own makes it a record.
    labels = len(entries(anchors, 0)) <= max(len(stacks[0]), 1)
    return (
        anchors[0] in record
        and labels
        and all(
            sum(cell.shape is not WORDS for cell in entries(anchors, column)) <= max(len(stack), 1)
            for column, stack in enumerate(stacks)
        )
    )


def _regularity(records: list[Group]) -> float:
    """The share of the records that have the usual number of lines with figures, if several."""
    counts = Counter(sum(x.anchor for x in record) for record in records if is_entry(record))
    ((usual, count),) = counts.most_common(1)
    return count / counts.total() if usual > 1 < count else 0.0


def _evidence(records: list[Group], stacks: list[Stack], numeric: list[int]) -> dict[str, float]:
    anchors = [[placed for placed in record if placed.anchor] for record in records]
    pairs = {
        column: found
        for column in range(len(stacks))
        if 2 * len(found := [c[:2] for x in anchors if len(c := entries(x, column)) > 1])
        > len(anchors)
    }
    unheaded = [column for column in pairs if len(stacks[column]) < 2]
    pairs = {column: found for column, found in pairs.items() if column not in unheaded}
    named = (all(heading(piece.chunk.text) for piece in stacks[column]) for column in pairs)
    figures = [pair for column in numeric for pair in pairs.get(column, ())]
    mirrored = sum(_digits(upper) == _digits(lower) for upper, lower in figures)
    return {
        "most headers only wrap": -1.5,
        "each line has the columns of a line of the header": 1.75 * _mirrors(records, stacks),
        "a column holds two kinds of entry": 1.25 * any(map(_are_unlike, pairs.values())),
        "each column of two entries has two headings": 0.5 * min(len(pairs), 2),
        "each line of a heading names a kind of value": 0.75 * any(named),
        "each line has text under one heading": -1.5 * bool(unheaded),
        "a heading reads on": -2.5 * any(reads_as_one(stacks[column]) for column in pairs),
        "the lines book one amount twice": -3.0 * (2 * mirrored > len(figures)),
    }


def _mirrors(records: list[Group], stacks: list[Stack]) -> bool:
    """Whether nearly every cell stands on the line of its record where the header names it."""
    levels = sorted({piece.line for stack in stacks for piece in stack}, key=lambda x: x.middle)
    named = {
        (levels.index(piece.line), column) for column, stack in enumerate(stacks) for piece in stack
    }
    filled = [
        (level, column) in named
        for record in records
        for level, placed in enumerate(record[: len(levels)])
        for column, cell in enumerate(placed.cells)
        if cell
        and stacks[column]
        and not (cell.shape is WORDS and (level - 1, column) in named and len(stacks[column]) == 1)
    ]
    return 20 * sum(filled) >= 19 * len(filled)


def _are_unlike(pairs: list[list[Chunk]]) -> bool:
    """Whether the upper entries of a column nearly always differ in form from the lower."""

    def form(cell: Chunk) -> tuple[Shape | None, str]:
        decimals = mask_of(cell.text).strip("(+-)").replace(",", ".").rpartition(".")[2]
        return kind_of(cell), decimals if cell.shape is Shape.AMOUNT else ""

    return sum(form(upper) != form(lower) for upper, lower in pairs) >= REGULAR * len(pairs)


def _digits(cell: Chunk) -> str:
    return "".join(filter(str.isdigit, cell.text))
