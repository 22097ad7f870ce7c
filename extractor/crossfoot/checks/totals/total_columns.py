"""A total row, column by column. Not every figure in it is meant to be a sum."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import permutations

from crossfoot.checks.addends import Addends
from crossfoot.checks.causes import is_a_slip
from crossfoot.checks.comparisons import UNCLEAR, Comparison, gap, named
from crossfoot.checks.figure_columns import TOTAL_ROLES, ZERO, FigureColumn, total_of
from crossfoot.checks.table_body import TableBody
from crossfoot.checks.totals.found_totals import Total
from crossfoot.checks.totals.rival_sums import has_a_rival
from crossfoot.model import Check
from crossfoot.values import vocabulary
from crossfoot.values.column_types import is_placeholder
from crossfoot.values.figures import has_digit
from crossfoot.values.numbers import BALANCE_ROLES
from crossfoot.values.vocabulary import ColumnMeaning

MOST_WEIGHTS = 12  # columns among which the weights of an average are sought

_SIDES = {ColumnMeaning.DEBIT, ColumnMeaning.CREDIT}


class TotalColumns:
    """What each total proves or refutes, and a gap where it does neither."""

    def __init__(self, body: TableBody, totals: Sequence[Total]) -> None:
        self._body, self._totals = body, totals
        self._by_row = {total.row: total for total in totals if total.source is None}
        self._ties = Counter(i for total in totals if len(total.rows) > 1 for i in total.tied)
        self._misses = Counter(index for total in totals if total.tied for index in total.off)
        self._explained: set[tuple[int, Decimal]] = set()  # series, and how far it was off
        # By series, the totals that leave it blank. A higher total adds their rows instead.
        self._blank = [
            {row: total for row, total in self._by_row.items() if not series.printed[row]}
            for series in body.series
        ]

    def findings(self) -> Iterator[Comparison | Check]:
        body = self._body
        for total in self._totals:
            if total.source is not None:
                finding = self._compared(total, total.source, passed=True)
                finding.printed, finding.marked = finding.computed, body.series[total.tied[0]]
                yield finding
            elif total.is_understood:
                yield from self._columns(total)
            else:
                sentence = f"it is not clear which rows {named(body, total.row)} adds up."
                yield gap(body, total.row, UNCLEAR, sentence)

    def _columns(self, total: Total) -> Iterator[Comparison | Check]:
        body, row = self._body, total.row
        # A total that is off in every column has one cause, such as a lost row.
        main = [i for i in total.off if not total.tied and body.series[i] in body.amounts]
        for index in main or sorted([*total.tied, *total.off]):
            series = body.series[index]
            if index in total.tied:
                yield self._compared(total, index, passed=True)
            elif self._is_no_sum(total, index) or self._is_netted(total, index):
                continue
            elif reason := self._doubt(total, index):
                sentence = f"{series.name} at {named(body, row)} {reason}."
                yield gap(body, row, UNCLEAR, sentence, series.column_at(row))
            else:
                yield self._compared(total, index, passed=False)

    def _compared(self, total: Total, index: int, passed: bool) -> Comparison:
        series = self._body.series[index]
        addends = _opened(total.addends, self._blank[index])
        printed, computed = series.values[total.row], total.computed[index]
        return Comparison(
            "total", series, total.row, total.rows, printed, computed, passed, [(series, addends)]
        )

    def _mostly_adds(self, index: int) -> bool:
        return self._ties[index] >= max(self._misses[index], 1)

    def _rows(self, total: Total, series: FigureColumn) -> list[int]:
        rows = (*total.addends.plus, *total.addends.minus)
        return [row for row in rows if row >= 0 and series.printed[row]]

    def _is_no_sum(self, total: Total, index: int) -> bool:
        """Whether the figure is a rate, an average, or the last or greatest of its column."""
        body, series = self._body, self._body.series[index]
        if series.is_percent:
            whole = series.values[total.row]
            rows = self._rows(total, series)
            are_shares = whole in (1, 100) and all(abs(series.values[row]) < whole for row in rows)
            size = sum(abs(series.values[row]) for row in rows)
            return total.is_difference or not (are_shares and whole < 2 * size < 3 * whole)
        if self._mostly_adds(index) or (series in body.amounts and not total.tied):
            return False
        printed = series.values[total.row]
        rows = [r for r in total.rows if series.printed[r] and r not in self._by_row] or self._rows(
            total, series
        )
        values = [series.values[row] for row in rows]
        if not values:
            return series.is_rate
        means = _means(body, total.row, series, rows)
        is_a_mean = len(values) > 1 and any(abs(mean - printed) <= series.step for mean in means)
        if is_a_mean and series.is_rate:
            return True
        if is_a_slip(series, total.addends, printed, total.computed[index]):
            return False
        if is_a_mean and printed and series not in body.amounts:
            return True
        if series.is_rate:
            # A difference that fits one column only, beside "prices", may hide a lost sign.
            is_among = min(values) <= printed <= max(values)
            return is_among and not (total.is_difference and len(total.tied) == 1)
        is_level = series.heading is ColumnMeaning.BALANCE or vocabulary.says(
            "not_added", series.name
        )
        return is_level and len(values) > 1 and printed in (values[0], values[-1], max(values))

    def _is_netted(self, total: Total, index: int) -> bool:
        """A parent account may print only the excess of its debit balances over its credit ones."""
        series = self._body.series
        for other in (index - 1, index + 1) if total.tied else ():
            if (
                0 <= other < len(series)
                and {series[index].heading, series[other].heading} == _SIDES
            ):
                printed = series[index].values[total.row], series[other].values[total.row]
                computed = total.computed[index] - total.computed[other]
                if not all(printed) and printed[0] - printed[1] == computed:
                    return True
        return False

    def _doubt(self, total: Total, index: int) -> str:
        """Why the rows do not say enough to call the figure wrong, if they do not."""
        body, series = self._body, self._body.series[index]
        unclear = "cannot be added up from its rows"
        texts = (series.texts.get(row, "") for row in total.rows if body.rows[row].kind == "data")
        if series.texts and any(
            text and (is_placeholder(text) or has_digit(text)) for text in texts
        ):
            return f"{unclear}, as not all of them hold an amount"
        rows = self._rows(total, series)
        printed = series.values[total.row]
        error = abs(printed - total.computed[index])
        if not body.dated and error <= series.hidden_rounding(total.row, rows):
            return f"is {series.show(error)} off the sum of its rows, which may be rounding"
        if series.is_percent or (total.addends.plus and not rows):
            return unclear
        # What a total was wrongly thought to lack is wrongly counted in the totals over it.
        if (index, error) in self._explained or has_a_rival(body, total, index, self._by_row):
            self._explained.add((index, error))
            return unclear
        if not total.tied:
            # The total of a list that is folded side by side takes in the like columns too.
            twins = (each for each in body.series if each.name == series.name)
            is_folded = printed == sum(total_of(twin.values, total.addends.plus) for twin in twins)
            return "adds up several columns, so they may be one list" if is_folded else ""
        # A report may give a figure for a group and none for its lines, or the reverse.
        if not any(series.values[row] for row in rows) or series.is_dash(total.row):
            return unclear
        if self._mostly_adds(index) or is_a_slip(
            series, total.addends, printed, total.computed[index]
        ):
            return ""
        if series.is_rate or self._misses[index] > 1:
            return unclear
        # Several columns that miss by different sums show that the wrong rows were added.
        is_plain = body.roles.get(total.row) in TOTAL_ROLES | BALANCE_ROLES or body.is_listing
        errors = {
            abs(body.series[i].values[total.row] - total.computed[i])
            for i in total.off
            if not body.series[i].is_rate
        }
        return unclear if len(errors) > 1 and not is_plain else ""


def _opened(addends: Addends, totals: Mapping[int, Total]) -> Addends:
    """With the rows of each of these totals in its place."""
    if not totals or totals.keys().isdisjoint((*addends.plus, *addends.minus)):
        return addends
    plus: list[int] = []
    minus: list[int] = []
    for rows, same, opposite in ((addends.plus, plus, minus), (addends.minus, minus, plus)):
        for row in rows:
            inner = _opened(totals[row].addends, totals) if row in totals else Addends([row])
            same += inner.plus
            opposite += inner.minus
    return Addends(sorted(plus), sorted(minus))


def _means(body: TableBody, total: int, series: FigureColumn, rows: list[int]) -> Iterator[Decimal]:
    """The plain mean, the means weighted by other columns, and the ratios of their totals."""
    yield total_of(series.values, rows) / len(rows)
    others = [other.values for other in body.series if other is not series][:MOST_WEIGHTS]
    for weights in others:
        weight = total_of(weights, rows)
        if weight and sum(bool(weights[row]) for row in rows) > 1:
            yield sum((series.values[row] * weights[row] for row in rows), ZERO) / weight
    for above, below in permutations(others, 2):
        if below[total]:
            yield above[total] / below[total]
            yield 100 * above[total] / below[total]
