"""Unframed tables that stand next to each other, and so look like one wide table."""

from __future__ import annotations

from crossfoot.layout.chunks import Chunk
from crossfoot.layout.lines import Line
from crossfoot.layout.parts import Part
from crossfoot.model import Box

FEWEST_RECORDS = 2
ONE_SIDED = 0.3  # of the records, where two unlike tables are of different lengths


def right_hand_table(part: Part) -> Box | None:
    """Where a second table starts, with labels of its own, to the right of the first's figures."""
    tracks = part.tracks
    kinds = [track.numeric for track in tracks.tracks]
    for index in range(2, len(kinds) - 1):
        if kinds[index] or not kinds[index - 1] or kinds[0] or not any(kinds[index:]):
            continue
        gutter = (tracks.ends[index - 1] + tracks.starts[index]) / 2
        if _are_two(part, gutter, twins=kinds[:index] == kinds[index:]):
            box = part.box
            return Box(gutter, box.top, box.x1, box.bottom)
    return None


def _are_two(part: Part, gutter: float, *, twins: bool) -> bool:
    if any(chunk.x0 < gutter < chunk.x1 for line in part.body for chunk in line.chunks):
        return False
    halves = [_halves(line, gutter) for line in part.body if line.has_figure]
    rights = [right for _, right in halves if right]
    # In one table, some figures on the right take their label from the left.
    if len(rights) < FEWEST_RECORDS or any(right[0].figure for right in rights):
        return False
    one_sided = [not (left and right) for left, right in halves]
    if twins:
        heads = [_halves(line, gutter) for line in part.head]
        same = [[c.text for c in left] == [c.text for c in right] for left, right in heads]
        if (same and all(same)) or any(not left for left, _ in halves):
            return True
    tracks = part.tracks
    gaps = [(b - a, a < gutter < b) for a, b in zip(tracks.ends, tracks.starts[1:], strict=False)]
    ends_early = one_sided == sorted(one_sided) or sum(not left for left, _ in halves) > 1
    return (
        ends_early
        and (twins or max(gaps)[1])
        and sum(one_sided) > (0 if twins else ONE_SIDED * len(halves))
    )


def _halves(line: Line, gutter: float) -> tuple[list[Chunk], list[Chunk]]:
    left = [chunk for chunk in line.chunks if chunk.centre < gutter]
    return left, line.chunks[len(left) :]
