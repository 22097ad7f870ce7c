"""Pairs columns that are worded alike but for the period: this year's, last year's and so on."""

from __future__ import annotations

from collections.abc import Sequence

from crossfoot.refresh.matching.profiles import Profile
from crossfoot.values.heading_periods import Moment, latest_first

Members = dict[int, Profile]  # by their numbers among all the old, or all the new, columns
QUARTER = 3  # months
SHORTEST_SERIES = 3  # two periods in rising order may be this year and last


def pair_family(
    old: Members, new: Members, *, chosen: bool, appending: bool
) -> dict[int, int | None]:
    """From old to new; None for a period that has rolled off. Doubtful ones are left out.

    Comparatives go by rank, so that this year's column stays this year's. A series that grows or
    shrinks goes by period. With `chosen`, the old are only those that the user picked.
    """
    live = {number: one for number, one in old.items() if one.present} or old
    if not _all_dated_apart(live) or not _all_dated_apart(new):
        return dict(_in_order(live, new, chosen))
    if chosen and any(one.rank is None for one in live.values()):
        return dict(_by_nearness(live, new))
    by_period = {_period(one): number for number, one in new.items()}
    same = {n: by_period.pop(_period(one)) for n, one in old.items() if _period(one) in by_period}
    if not chosen and not by_period and live.keys() <= same.keys():
        return dict(same)

    ranks = {number: (rank, len(live)) for rank, number in enumerate(_ranked(live))}
    if chosen:
        ranks = {number: one.rank or ranks[number] for number, one in live.items()}
    alike = max(count for _, count in ranks.values())
    is_series = _rises(new if len(new) > 1 else live) and (
        alike != len(new) or (appending and alike >= SHORTEST_SERIES)
    )
    if is_series and (same or appending or not chosen):
        pairs = same if same or appending else dict(zip(old, new, strict=False))
    else:
        latest = _ranked(new)
        pairs = {number: latest[rank] for number, (rank, _) in ranks.items() if rank < len(new)}
    if not appending:
        # A new period takes over a column that has stood empty since its own rolled off.
        empty = (n for n, one in old.items() if not one.present and n > max(pairs, default=-1))
        pairs |= dict(zip(empty, [n for n in new if n not in pairs.values()], strict=False))
    return dict.fromkeys(live) | pairs


def _period(column: Profile) -> tuple[Moment, Moment]:
    return column.wording.start, column.wording.end


def _all_dated_apart(members: Members) -> bool:
    periods = {_period(one) for one in members.values() if one.wording.grain}
    return len(periods) == len(members)


def _ranked(members: Members) -> list[int]:
    numbers = list(members)
    return [numbers[at] for at in latest_first([one.wording for one in members.values()])]


def _rises(members: Members) -> bool:
    return _ranked(members)[0] != next(iter(members))


def _in_order(old: Members, new: Members, chosen: bool) -> dict[int, int]:
    """Nothing but their order tells such columns apart, so there must be as many as before."""
    ranks = [one.rank for one in old.values()]
    if chosen and all(rank and rank[1] == len(new) for rank in ranks):
        latest = _ranked(new)
        return {number: latest[rank[0]] for number, rank in zip(old, ranks, strict=True) if rank}
    is_whole = not chosen or not any(ranks)
    return dict(zip(old, new, strict=True)) if is_whole and len(old) == len(new) else {}


def _by_nearness(old: Members, new: Members) -> dict[int, int]:
    """Without stored ranks: the only period that is at most a year on, and not a year back.

    Among several, it is the one that is just ahead or the same, if the others are far behind or it
    stands in the old one's place.
    """
    if len(old) == len(new):
        return dict(zip(_ranked(old), _ranked(new), strict=True))
    pairs: dict[int, int] = {}
    for number, one in old.items():
        steps = {n: months_between(one, other) for n, other in new.items()}
        near = [n for n, step in steps.items() if -12 < step <= 12]
        ahead = [n for n in near if 0 < steps[n] <= QUARTER] or [n for n in near if not steps[n]]
        if len(ahead) == 1:
            are_behind = all(steps[n] <= QUARTER - 12 for n in near if n not in ahead)
            near = ahead if are_behind or new[ahead[0]].index == one.index else near
        if len(near) == 1 and near[0] not in pairs.values():
            pairs[number] = near[0]
    return pairs


def months_between(one: Profile, other: Profile) -> int:
    first, second = one.wording.end, other.wording.end
    return 12 * (second.year - first.year) + second.month - first.month


def newer_periods(old: Sequence[Profile], new: Sequence[Profile]) -> list[int]:
    """Those of a series that come after its latest, for a user who had picked that one."""
    latest = {one.wording.family: one for one in old if one.rank and one.rank[0] == 0}
    return [
        one.index
        for one in new
        if one.wording.grain
        and (was := latest.get(one.wording.family))
        and one.wording.end > was.wording.end
    ]
