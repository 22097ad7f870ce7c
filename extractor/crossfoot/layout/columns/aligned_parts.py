"""Parts whose columns lie alike, apart from a shift, are pooled and have them found together."""

from __future__ import annotations

from crossfoot.layout.distances import ALIGNED, FLUSH
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.tables.rough_columns import RoughColumns

POOLS_TRIED = 3
FLUSH_SHARE = 0.7


def pool_parts(parts: list[Part]) -> list[list[Part]]:
    pools: list[list[Part]] = []
    for part in parts:
        for pool in reversed(pools[-POOLS_TRIED:]):
            shift = shift_between(pool[0], part)
            if shift is not None:
                part.shift = shift
                pool.append(part)
                break
        else:
            part.shift = 0.0
            pools.append([part])
    return pools


def shift_between(model: Part, part: Part) -> float | None:
    """How far right of the model's columns the part's lie, if they are otherwise the same."""
    if model.head and part.head:
        old, new = model.head[-1].chunks, part.head[-1].chunks
        if [chunk.text for chunk in old[1:]] == [chunk.text for chunk in new[1:]] and old[1:]:
            moves = [b.x1 - a.x1 for a, b in zip(old[1:], new[1:], strict=True)]
            return moves[-1] if max(moves) - min(moves) < 2 * FLUSH * part.size else None
    ours, theirs = part.tracks, model.tracks
    shifts = (0.0, ours.ends[-1] - theirs.ends[-1], ours.starts[0] - theirs.starts[0])
    misfit, shift = min(
        ((_misfit(theirs, ours, shift, part.size), shift) for shift in shifts),
        key=lambda pair: round(pair[0], 1),
    )
    return shift if misfit <= 1 - FLUSH_SHARE else None


def _misfit(model: RoughColumns, tracks: RoughColumns, shift: float, size: float) -> float:
    """From 0, where every track is flush with one of the model's, to 1."""
    total = 0.0
    for track, start, end in zip(tracks.tracks, tracks.starts, tracks.ends, strict=True):
        under = model.between(start - shift, end - shift)
        numeric = [model.tracks[index].numeric for index in under]
        if track.numeric and (len(under) > 1 or (numeric == [False] and track.amounts)):
            return 1.0
        if not under:
            total += 0.5
            continue
        left, right = start - shift - model.starts[under[0]], end - shift - model.ends[under[-1]]
        total += min(abs(left), abs(right), abs(left + right), ALIGNED * size) / (ALIGNED * size)
    return total / len(tracks)


def alike_in_kind(model: RoughColumns, tracks: RoughColumns) -> bool:
    """Whether the columns could be the model's at other widths."""
    kinds, model_kinds = ([track.numeric for track in each.tracks] for each in (tracks, model))
    if kinds.count(False) != model_kinds.count(False):
        return kinds == model_kinds[-len(kinds) :] and len(kinds) + 1 == len(model_kinds) > 3
    return kinds == model_kinds or (len(kinds) > 3 and abs(len(kinds) - len(model_kinds)) == 1)
