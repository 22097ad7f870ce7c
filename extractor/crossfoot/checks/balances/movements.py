"""How a table's amounts move its balance: which columns, with which signs, in which direction."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from itertools import combinations, pairwise, product
from operator import add, sub

from msgspec.structs import replace

from crossfoot.checks.figure_columns import TOTAL_ROLES, ZERO, FigureColumn, spread, total_of
from crossfoot.checks.table_body import TableBody
from crossfoot.model import Table
from crossfoot.values.numbers import Signs
from crossfoot.values.vocabulary import ColumnMeaning, Role

SAMPLE = 40  # steps from one printed balance to the next
MOST_MOVING = 5  # columns beside the balance that may move it
MOST_TERMS = 3
LONGEST_STEP = 200  # rows
CLEAR = 5  # times the rounding
SURE = 0.8  # the share of steps that must work, unless a listing's heading says "Balance"
LIKELY = 0.3

_OPENS = (Role.OPENING, Role.FORWARD)

Step = tuple[Decimal, Decimal, list[Decimal]]  # the balance before and after, each column's sum


class Account:
    def __init__(
        self,
        signs: list[tuple[FigureColumn, int]],
        balance: FigureColumn | None,
        newest_first: bool,
    ) -> None:
        self.signs = signs
        self.balance = balance  # None where balances are printed among the amounts
        self.newest_first = newest_first

    @property
    def series(self) -> FigureColumn:
        """The column that a finding about the balance points at."""
        return self.balance or self.signs[-1][0]

    @cached_property
    def movements(self) -> list[Decimal]:
        """What each row adds to the balance."""
        moved = [ZERO] * len(self.series.values)
        for series, sign in self.signs:
            moved = list(map(add if sign > 0 else sub, moved, series.values))
        return moved

    def turn_marks(self, table: Table, direction: int) -> None:
        """Among amounts marked Dr or Cr, make positive the kind that raises the balance."""
        if len(self.signs) != 1 or self.signs[0][1] * direction > 0:
            return
        index = self.signs[0][0].columns[0]
        column = table.columns[index]
        cells = [(row.kind == "balance", row.cells[index]) for row in table.rows]
        has_marked_balance = any(is_balance and c.style and c.style.mark for is_balance, c in cells)
        if column.signs_chosen or not column.convention.mark_signs or has_marked_balance:
            return
        self.signs[0][0].is_resigned = True
        turned: Signs = {m: -1 if s > 0 else 1 for m, s in column.convention.mark_signs.items()}
        column.convention = replace(column.convention, mark_signs=turned)
        for is_balance, cell in cells:
            if isinstance(cell.value, Decimal) and not is_balance:
                cell.value = -cell.value


def account_of(body: TableBody) -> Account | None:
    """The running balance that the arithmetic bears out or, in a listing, the usual reading."""
    headed = [series for series in body.series if series.heading is ColumnMeaning.BALANCE]
    best, best_share = None, 0.0
    for balance in dict.fromkeys([*headed[::-1], *body.series[-1:]]):
        needed = LIKELY if balance in headed and body.is_listing else SURE
        for newest_first in (False, True):
            account, worked, tried = _learn(body, balance, newest_first)
            enough = worked >= (1 if needed == LIKELY else 2) and worked >= needed * tried
            if enough and worked / tried > best_share:
                best, best_share = account, worked / tried
    if best or not (body.is_listing and body.amounts):
        return best
    signs = [(body.amounts[-1], 1)]
    if len(body.amounts) == 2:
        signs.insert(0, (body.amounts[0], -_usual_sign(body.amounts[0])))
    # An opening balance marks its column as the running balance, even if no step works.
    ends = [row for row in (body.lines[0], body.lines[-1]) if body.roles.get(row) in _OPENS]
    opened = next((series for series in headed for row in ends if series.printed[row]), None)
    return Account(signs, opened, _runs_backwards(body))


def _learn(body: TableBody, balance: FigureColumn, newest_first: bool) -> tuple[Account, int, int]:
    """The signs that most steps vote for, and in how many of how many steps they work."""
    others = [series for series in body.series if series is not balance and not series.is_percent]
    others.sort(key=lambda series: abs(series.columns[0] - balance.columns[0]))
    others = others[:MOST_MOVING]
    steps = list(_steps(body, balance, others, newest_first))
    votes: list[Counter[int]] = [Counter() for _ in others]
    worked = 0
    for before, after, sums in steps:
        if explanation := _explain(after - before, sums, balance):
            # From nil, a column that repeats another would do; within rounding, any would.
            worked += bool(before) and abs(after - before) > CLEAR * balance.slack(MOST_TERMS)
            for index, value in enumerate(sums):
                if value:
                    votes[index][explanation.get(index, 0)] += 1
    chosen = {s: v.most_common(1)[0][0] for s, v in zip(others, votes, strict=True) if v}
    _oppose(body.amounts, chosen)
    signs = [(series, chosen[series]) for series in body.series if chosen.get(series)]
    tried = sum(bool(before) for before, _, _ in steps)
    return Account(signs, balance, newest_first), worked if signs else 0, tried


def _steps(
    body: TableBody, balance: FigureColumn, others: list[FigureColumn], newest_first: bool
) -> Iterator[Step]:
    """A sample of the steps within sections, with some for each column."""
    skipped = {
        row
        for row, role in body.roles.items()
        if body.is_labelled(row) and (role in TOTAL_ROLES or role is Role.PAGE_TOTAL)
    }
    lines = [line for line in body.lines if line not in skipped] if skipped else body.lines
    lines = lines[::-1] if newest_first else lines
    marks = [position for position, line in enumerate(lines) if balance.printed[line]]
    pairs = list(pairwise(marks))
    sample = set(spread(pairs, SAMPLE))
    for series in others:
        if not any(series.values[lines[end]] for _, end in sample):
            sample.update([pair for pair in pairs if series.values[lines[pair[1]]]][:MOST_TERMS])
    for start, end in sorted(sample):
        if end - start > LONGEST_STEP or body.are_parted(lines[start], lines[end]):
            continue
        rows = lines[start + 1 : end + 1]
        sums = [total_of(series.values, rows) for series in others]
        if any(sums):
            yield balance.values[lines[start]], balance.values[lines[end]], sums


def _explain(change: Decimal, sums: list[Decimal], balance: FigureColumn) -> dict[int, int]:
    """The fewest columns, with signs, that make up the change."""
    ways = {index: (value, -value) for index, value in enumerate(sums) if value and change}
    for count in range(1, MOST_TERMS + 1):
        low, high = change - balance.slack(count + 1), change + balance.slack(count + 1)
        for indices in combinations(ways, count):
            for terms in product(*map(ways.__getitem__, indices)):
                if low <= sum(terms, ZERO) <= high:
                    return {i: 1 if terms[at] == sums[i] else -1 for at, i in enumerate(indices)}
    return {}


def _oppose(amounts: list[FigureColumn], signs: dict[FigureColumn, int]) -> None:
    """Debits and credits pull opposite ways. The fuller column says which is which."""
    if len(amounts) == 2:
        thin, full = sorted(amounts, key=lambda series: sum(map(bool, series.values)))
        if signs.get(full):
            pull = signs[full] * _usual_sign(full)
            # A column printed with minus signs is added as it stands, or else the signs are wrong.
            signs[thin] = 1 if pull > 0 > _usual_sign(thin) else -pull


def _usual_sign(series: FigureColumn) -> int:
    sample = spread([value for value in series.values if value], SAMPLE)
    return -1 if 2 * sum(value < 0 for value in sample) > len(sample) else 1


def _runs_backwards(body: TableBody) -> bool:
    first, last = body.lines[0], body.lines[-1]
    if Role.OPENING in (roles := (body.roles.get(first), body.roles.get(last))):
        return roles[0] is not Role.OPENING
    return bool(body.days) and body.days[0] > body.days[-1]
