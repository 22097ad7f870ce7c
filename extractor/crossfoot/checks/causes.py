"""The likely cause of a difference, where the arithmetic shows one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal

from crossfoot.checks.addends import Addends
from crossfoot.checks.figure_columns import FigureColumn, is_rare

SLIP_DIGITS = 3  # smaller figures differ by a round sum too easily


def likely_cause(
    addends: Sequence[tuple[FigureColumn, Addends]], difference: Decimal
) -> tuple[str, int] | None:
    """A sentence with a place for a row's number, and that row.

    `difference` is the printed figure less the computed one. A cause is given only if it fits one
    amount alone: that amount is the whole difference, has the wrong sign, or has digits swapped.
    """
    rows = {value: row for series, each in addends for value, row in _amounts(series, each)}
    # Swapping two digits always changes a figure by a multiple of nine.
    may_be_swapped = not sum(difference.as_tuple().digits) % 9
    swapped = [value for value in rows if may_be_swapped and value + difference in _swaps(value)]
    causes = (
        ("That is the amount in {}, which the printed figure may leave out.", [-difference]),
        ("That is the amount in {}, so a row like it may be missing.", [difference]),
        ("That is twice the amount in {}, whose sign may be reversed.", [-difference / 2]),
        ("Two digits swapped in {} would explain it.", swapped),
    )
    for sentence, values in causes if len(rows) > 1 else ():
        if len(values) == 1 and values[0] in rows:
            return sentence, rows[values[0]]
    return None


def is_a_slip(series: FigureColumn, addends: Addends, printed: Decimal, computed: Decimal) -> bool:
    """Whether one wrong digit or sign would explain the difference, and chance would not."""
    difference = printed - computed
    if not difference or not is_rare(printed, SLIP_DIGITS):
        return False
    if not is_rare(difference, 2):
        return True
    return any(2 * value == -difference for value, _ in _amounts(series, addends))


def _amounts(series: FigureColumn, addends: Addends) -> Iterator[tuple[Decimal, int]]:
    for sign, rows in ((1, addends.plus), (-1, addends.minus)):
        yield from ((sign * series.values[r], r) for r in rows if r >= 0 and series.values[r])


def _swaps(value: Decimal) -> Iterator[Decimal]:
    sign, digits, exponent = value.as_tuple()
    for at in range(len(digits) - 1):
        swapped = (*digits[:at], digits[at + 1], digits[at], *digits[at + 2 :])
        yield Decimal((sign, swapped, int(exponent)))
