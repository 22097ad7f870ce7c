"""Unframed tables that stand next to each other, and so look like one wide table."""

from __future__ import annotations

from collections.abc import Iterable

from crossfoot.layout.tables.parts import Part
from crossfoot.layout.text.chunks import Chunk
from crossfoot.layout.text.lines import Line
from crossfoot.layout.text.wording import is_total
from crossfoot.model import Box

FEWEST_RECORDS = 2
ONE_SIDED = 0.3  # of the records, where two unlike tables are of different lengths


def right_hand_table(part: Part, *, merge: bool) -> Box | None:
    """Where a second table starts, with labels of its own, to the right of the first's figures.

    One list that is printed in several columns is cut only where it is to be merged again, and
    not if it starts with dates or numbers under a repeated header: that is unfolded as a whole.
    """
    tracks = part.tracks
    kinds = [(2 * t.figures > t.entries, 2 * t.wordy > t.entries) for t in tracks.tracks]
    labels = [index for index, (_, wordy) in enumerate(kinds) if wordy]
    for index in range(2, len(kinds) - 1):
        if kinds[index][0] or not kinds[index - 1][0] or not any(n for n, _ in kinds[index:]):
            continue
        twins = kinds == kinds[:index] * (len(kinds) // index)
        gutter = (tracks.ends[index - 1] + tracks.starts[index]) / 2
        labelled = merge if twins else 0 in labels and index in labels
        if labelled and _are_two(part, gutter, twins=twins):
            box = part.box
            return Box(gutter, box.top, box.x1, box.bottom)
    return None


def _are_two(part: Part, gutter: float, *, twins: bool) -> bool:
    if any(chunk.x0 < gutter < chunk.x1 for line in part.body for chunk in line.chunks):
        return False
    halves = [_halves(line, gutter) for line in part.body if line.has_figure]
    # In one table, some figures on the right take their label from the left.
    if sum(bool(right) for _, right in halves) < FEWEST_RECORDS or any(
        left and right and right[0].figure and not left[0].figure for left, right in halves
    ):
        return False
    # Codes and words that take turns in one column make no table.
    if not any(len(left) > 1 for left, _ in halves):
        return False
    # And a group's name, printed once, leaves the left without labels of its own.
    if not twins and _mostly(left[0].figure for left, _ in halves if left):
        return False
    heads = [[[c.text for c in half] for half in _halves(line, gutter)] for line in part.head]
    if twins and heads and all(left == right[: len(left)] for left, right in heads):
        return 2 * part.tracks.tracks[0].wordy > part.tracks.tracks[0].entries
    labels = [(left[0], right[0]) for left, right in halves if len(left) > 1 and len(right) > 1]
    if twins and any(is_total(left.text) != is_total(right.text) for left, right in labels[1:]):
        return True  # one side is summed while the other goes on
    # A total may have its label anywhere.
    halves = [pair for pair in halves if not any(is_total(h[0].text) for h in pair if h)]
    filled = [[any(chunk.figure for chunk in half) for half in pair] for pair in halves]
    # Lines that all have the same label are the totals of groups.
    pairs = zip(halves, filled, strict=True)
    right_only = {right[0].text for (_, right), sides in pairs if sides == [False, True]}
    left_only = filled.count([True, False])
    if len(right_only) >= (1 if twins else FEWEST_RECORDS):
        return True
    tracks = part.tracks
    gaps = [(b - a, a < gutter < b) for a, b in zip(tracks.ends, tracks.starts[1:], strict=False)]
    ends_early = filled == sorted(filled, reverse=True) and left_only > 0
    return ends_early and (twins or (max(gaps)[1] and left_only > ONE_SIDED * len(halves)))


def _mostly(found: Iterable[bool]) -> bool:
    every = list(found)
    return 2 * sum(every) > len(every)


def _halves(line: Line, gutter: float) -> tuple[list[Chunk], list[Chunk]]:
    left = [chunk for chunk in line.chunks if chunk.centre < gutter]
    return left, line.chunks[len(left) :]
