"""How well a column's figures agree with the rest of their table, for comparing two readings."""

from __future__ import annotations

from collections import Counter
from decimal import Decimal
from itertools import combinations, pairwise, permutations

SAMPLE = 120  # rows
EVEN = 1.001  # where two readings mirror each other, the one that adds to a balance wins

Figures = list[Decimal | None]  # one for each row

_NIL = Decimal(0)


def agreement(own: Figures, others: list[Figures], stated: set[Decimal]) -> float:
    """The number of balances, differences and totals that hold. `stated` stand around the table."""
    top, beside = own[:SAMPLE], [other[:SAMPLE] for other in others]
    steps = (_steps(top, other) + _steps(other, top) for other in beside)
    return sum(steps) + _across(top, beside) + _totals(own, stated)


def _steps(amounts: Figures, balances: Figures) -> float:
    """How often the balance moves by the amounts since it was last printed, in one direction."""
    counts: Counter[tuple[bool, int]] = Counter()
    printed = [(row, value) for row, value in enumerate(balances) if value is not None]
    for (first, before), (last, after) in pairwise(printed):
        for downwards in (True, False):
            moved = sum(filter(None, amounts[first + downwards : last + downwards]), _NIL)
            if moved and abs(moved) == abs(after - before):
                counts[downwards, 1 if (moved == after - before) == downwards else -1] += 1
    return max((n * EVEN if sign > 0 else n for (_, sign), n in counts.items()), default=0)


def _across(own: Figures, others: list[Figures]) -> int:
    """How often it is the sum or difference of the same two other columns."""
    counts = [
        sum(
            bool(x) and x == (a or _NIL) + sign * (b or _NIL)
            for x, a, b in zip(own, *two, strict=True)
            if a and b
        )
        for sign, pairs in ((1, combinations(others, 2)), (-1, permutations(others, 2)))
        for two in pairs
    ]
    return max(counts, default=0)


def _totals(own: Figures, stated: set[Decimal]) -> int:
    """The figures that add up those above them, and a sum that joins two stated balances."""
    count = terms = 0
    group = whole = _NIL
    for value in filter(None, own):
        if terms > 1 and abs(value) == abs(group):
            count, terms, group = count + 1, 0, _NIL
        elif count and abs(value) == abs(whole):
            count += 1
        else:
            terms, group, whole = terms + 1, group + value, whole + value
    is_stated = abs(whole) in stated or any(balance + whole in stated for balance in stated)
    return count + (bool(whole) and is_stated)
