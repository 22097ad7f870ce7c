"""Opening balance plus movements, from each printed balance to the next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import groupby
from operator import sub

from msgspec import Struct

from crossfoot.checks.addends import Addends
from crossfoot.checks.balances.movements import Account
from crossfoot.checks.comparisons import Comparison
from crossfoot.checks.figure_columns import SAMPLE, ZERO, FigureColumn, spread
from crossfoot.checks.kinds.special_rows import SpecialRow
from crossfoot.checks.table_body import TableBody
from crossfoot.model import Facts, Stated
from crossfoot.values import vocabulary
from crossfoot.values.numbers import BALANCE_ROLES
from crossfoot.values.vocabulary import Role

FORMULA = "the balance"
MOST_STATED = 30
_EITHER_END = (Role.FORWARD, Role.BALANCE)


class Step(Struct, gc=False):
    """The records between two printed balances, oldest first."""

    before: Decimal | None
    rows: list[int]
    moved: Decimal = ZERO
    after: Decimal | None = None
    row: int | None = None  # where `after` is printed
    start: int | None = None  # where `before` is
    block: int = 0  # a new one starts at each section and opening balance
    crosses_section: bool = False


class End:
    """The balances that a summary box states for one end of the table."""

    def __init__(self, facts: Facts, account: Account, sure: Role, possible: tuple[Role, ...]):
        mark = account.series.decimal_mark
        roles = [(s, vocabulary.role(s.label)) for s in facts.figures if account.series.is_like(s)]
        # Another page's balances may be another account's, so they confirm and never dispute.
        distant = [s for s in facts.elsewhere if vocabulary.role(s.label) is sure]
        self.values: dict[Decimal, Stated] = {}
        near = [stated for stated, role in roles if role in (sure, *possible)]
        for stated in near[:MOST_STATED] + distant[:MOST_STATED]:
            # A mark's sign depends on the kind of account, so either may be meant.
            for sign in (1, -1) if stated.mark else (1,):
                self.values.setdefault(sign * stated.value(mark), stated)
        self._sure = {abs(stated.value(mark)): stated for stated, role in roles if role is sure}
        self._times = Counter(abs(stated.value(mark)) for stated, role in roles if role is sure)

    def confirms(self, value: Decimal) -> Stated | None:
        return self.values.get(value) or self.values.get(-value)

    def allows(self, value: Decimal) -> bool:
        return not self._sure or bool(self.confirms(value))

    def first(self) -> Stated | None:
        return next(iter(self._sure.values()), None)

    def only(self, near: Decimal) -> tuple[Decimal, Stated] | None:
        """The figure that is most often given for this end, with the sign that suits `near`."""
        likeliest = self._times.most_common(2)
        if not likeliest or (likeliest[1:] and likeliest[0][1] == likeliest[1][1]):
            return None
        value = likeliest[0][0]
        return value.copy_sign(near), self._sure[value]


class Balances:
    """Follows the balance through a table."""

    def __init__(
        self,
        body: TableBody,
        account: Account,
        printed: Mapping[int, Decimal],
        openings: set[int],
        facts: Facts,
    ) -> None:
        """`printed` has the balances that stand on rows of their own, `openings` among them."""
        self._body, self._account = body, account
        # Among debits and credits a balance has a side but no sign, and books differ on the side.
        self._is_sided = account.balance is None and len(account.signs) > 1
        self.findings: list[Comparison] = []
        self.disputes: list[Comparison] = []  # a summary box disagrees; it may speak of more rows
        self.covered: list[int] = []
        self.proved = 0  # printed balances that follow from the one before
        self.opening: Decimal | None = None
        self.closing: Decimal | None = None
        self.is_closed = False  # both ends are printed as such, so no row can be lost unseen
        self.has_start = False  # a summary gives the opening balance
        self.unmet: Stated | None = None  # a closing balance that the rows do not lead to
        self.direction = 1  # -1 where the amounts, with the account's signs, lower the balance
        steps = list(self._steps(printed, openings))
        if not steps:
            return
        blocks = [list(block) for _, block in groupby(steps, lambda step: step.block)]
        if not account.balance:
            self.direction = self._direction(steps)
        for block in blocks:
            # In a ledger, credits raise some accounts and debits others.
            turns = len(blocks) > 1 and (len(openings) > 1 or len(block) > 1)
            self._follow(block, self._direction(block) if turns else self.direction)
        if len(openings) < 2:
            opens = End(facts, account, Role.OPENING, _EITHER_END)
            closes = End(facts, account, Role.CLOSING, (*_EITHER_END, Role.GRAND_TOTAL))
            self._meet_summary(steps[0], steps[-1], opens, closes)
            self.unmet = None if self.is_closed else closes.first()

    def _steps(self, printed: Mapping[int, Decimal], openings: set[int]) -> Iterator[Step]:
        body, balance = self._body, self._account.balance
        movements = self._account.movements
        step = Step(None, [])
        for row in sorted([*body.lines, *body.sections], reverse=self._account.newest_first):
            kind, value = body.rows[row].kind, printed.get(row)
            if kind == "data":
                step.rows.append(row)
                step.moved += movements[row]
                value = balance.values[row] if balance and balance.printed[row] else None
            elif kind == "section":
                step.block, step.crosses_section = step.block + 1, True
            if value is None:
                continue
            if row not in openings:
                step.after, step.row = value, row
            if step.rows or step.row is not None:
                yield step
            step = Step(value, [], start=row, block=step.block + (row in openings))
        if step.rows:
            yield step

    def _figures(self, step: Step, direction: int) -> tuple[Decimal, Decimal]:
        """The balance after a step, as printed and as computed."""
        computed = (step.before or ZERO) + (step.moved if direction > 0 else -step.moved)
        printed = step.after or ZERO
        return printed.copy_sign(computed) if self._is_sided else printed, computed

    def _direction(self, steps: list[Step]) -> int:
        """Whether the movements raise the balance or lower it. With no step right, the nearer."""
        sample = spread([s for s in steps if s.after is not None and s.before is not None], SAMPLE)

        def misfit(direction: int) -> tuple[int, Decimal]:
            errors = [abs(sub(*self._figures(step, direction))) for step in sample]
            return sum(map(bool, errors)), ZERO if self._is_sided else sum(errors, ZERO)

        return min((1, -1), key=misfit)

    def _follow(self, steps: list[Step], direction: int) -> None:
        series = self._account.series
        last_error, proved = ZERO, self.proved
        for step in steps:
            if step.after is None:
                continue
            printed, computed = self._figures(step, direction)
            error = printed - computed
            # One misprinted balance upsets the steps into it and out of it by the same sum.
            if (
                not error
                or abs(error) <= series.slack(len(step.rows) + 1)
                or error == -last_error
                or (step.crosses_section and abs(printed) == abs(step.moved))
            ):
                self.covered += step.rows
                self.proved += 1
                error = ZERO
            elif step.before is not None and not step.crosses_section:
                rows = sorted(step.rows)
                addends = self._addends(step.start, rows, direction)
                self.findings.append(
                    Comparison(
                        "balance",
                        series,
                        step.row,
                        rows,
                        printed,
                        computed,
                        False,
                        addends,
                        formula=FORMULA,
                    )
                )
            last_error = error
        first, last = steps[0], steps[-1]
        is_whole = self.proved - proved == len(steps) and first.start is not None
        if is_whole and last.row is not None and self._body.roles.get(last.row) in BALANCE_ROLES:
            rows = sorted(row for step in steps for row in step.rows)
            closing = last.after or ZERO
            addends = self._addends(first.start, rows, direction)
            self.findings.append(
                Comparison(
                    "balance",
                    series,
                    last.row,
                    rows,
                    closing,
                    closing,
                    True,
                    addends,
                    formula=FORMULA,
                )
            )

    def _addends(
        self, start: int | None, rows: list[int], direction: int
    ) -> list[tuple[FigureColumn, Addends]]:
        """The balance printed at `start`, and the movements in `rows`."""
        account = self._account
        if self._is_sided:
            return []
        opening = [] if start is None else [(account.series, Addends([start]))]
        return opening + [(s, Addends(rows).signed(sign * direction)) for s, sign in account.signs]

    def _meet_summary(self, first: Step, last: Step, opens: End, closes: End) -> None:
        """Find the balance at each end, and hold it to the summary box."""
        opening, closing = first.before, last.after
        if opening is None and first.after is not None:
            opening = first.after - self.direction * first.moved
        if first.after is None and first is last:
            opening = self._choose_opening(first, opens, closes)
        elif opening is None:
            return
        if closing is None:
            before = opening if first is last else last.before
            closing = None if before is None else before + self.direction * last.moved
        if opening is None or closing is None:
            return
        opened, closed = opens.confirms(opening), closes.confirms(closing)
        if first.before is not None or opened:
            self.opening = opening
        if last.after is not None or closed:
            self.closing = closing
        self.has_start = opened is not None and vocabulary.role(opened.label) is Role.OPENING
        has_closing_row = last.row is not None and self._body.roles.get(last.row) is Role.CLOSING
        self.is_closed = self.opening is not None and bool(closed or has_closing_row)
        if first.before is None and first.after is not None and opened:
            self._confirm(first, opened, opening)
        if last.after is None and closed and (last.before is not None or opened):
            self._confirm(last, closed, closing)
        for end, other, value, other_value in (
            (opens, closes, opening, closing),
            (closes, opens, closing, opening),
        ):
            stated = end.only(value)
            if stated and not end.confirms(value) and other.allows(other_value):
                self.disputes.append(self._outside(*stated, value, passed=False))

    def _choose_opening(self, step: Step, opens: End, closes: End) -> Decimal | None:
        """With no balance after any row, take the opening and direction that come nearest."""
        openings = list(opens.values) if step.before is None else [step.before]
        choices = [
            (abs(opening + direction * step.moved - closing), direction < 0, opening)
            for opening in openings
            for closing in closes.values
            for direction in (1, -1)
            if opens.values.get(opening) is not closes.values[closing]
        ]
        if not choices:
            return step.before
        _, lowers, opening = min(choices)
        self.direction = -1 if lowers else 1
        return opening

    def _confirm(self, step: Step, stated: Stated, value: Decimal) -> None:
        self.covered += step.rows
        self.findings.append(self._outside(value, stated, value, passed=True))

    def _outside(
        self, printed: Decimal, stated: Stated, computed: Decimal, passed: bool
    ) -> Comparison:
        rows = range(len(self._body.rows))
        series = self._account.series
        return Comparison(
            "balance",
            series,
            None,
            rows,
            printed,
            computed,
            passed,
            self._addends(None, self._body.data_lines(), self.direction),
            stated.label,
            stated.page,
            FORMULA,
        )


def printed_balances(
    body: TableBody, account: Account, parts: Mapping[int, SpecialRow], is_opened: bool
) -> dict[int, Decimal]:
    """The balances on rows of their own. What else such rows print is sums of columns.

    Without an opening balance, a figure carried forward is such a sum.
    """
    found = {}
    for row, part in parts.items():
        if part not in (SpecialRow.OPENING, SpecialRow.BALANCE, SpecialRow.CARRIED):
            continue
        figures = [series.values[row] for series, _ in account.signs if series.printed[row]]
        if account.balance and account.balance.printed[row]:
            found[row] = account.balance.values[row]
        elif part is SpecialRow.OPENING or (
            len(figures) == 1 and (is_opened or part is SpecialRow.BALANCE)
        ):
            is_sided = len(account.signs) > 1 or not figures
            found[row] = account.movements[row] if is_sided else figures[0]
    return found


def balances_in_totals(body: TableBody, running: FigureColumn) -> dict[int, Decimal]:
    """The balances that total rows print, if most of those repeat the balance of the row above."""
    totals = [row for row in body.lines if body.rows[row].kind in ("subtotal", "total")]
    above = {
        row: line
        for row in totals
        if running.printed[row] and (line := body.before(row)) and body.rows[line].kind == "data"
    }
    repeats = sum(running.values[row] == running.values[line] for row, line in above.items())
    return {row: running.values[row] for row in above} if 2 * repeats > len(above) else {}
