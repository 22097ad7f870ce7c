"""A total row, column by column. Not every figure in it is meant to be a sum."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import permutations

from crossfoot.checks.comparisons import Comparison, gap, named
from crossfoot.checks.figure_columns import ZERO, FigureColumn, total_of
from crossfoot.checks.table_body import TableBody
from crossfoot.checks.totals.walk import Total
from crossfoot.model import Check
from crossfoot.values.column_types import is_placeholder

WIDE = 3  # series; so wide a statement may give a figure for a group and none for its lines


def findings_of(body: TableBody, totals: Sequence[Total]) -> Iterator[Comparison | Check]:
    """What each total proves or refutes, and a gap where it does neither."""
    ties = Counter(i for total in totals if len(total.rows) > 1 for i in total.tied)
    misses = Counter(index for total in totals if total.tied for index in total.off)
    for total in totals:
        row = total.row
        if total.source is not None:
            source, [index] = body.series[total.source], total.tied
            figure = total.computed[total.source]
            yield Comparison(
                "total",
                source,
                row,
                total.rows,
                figure,
                figure,
                True,
                [(source, total.addends)],
                marked=body.series[index],
            )
            continue
        if not total.tied and not total.is_wrong:
            if total.off:
                sentence = f"it is not clear which rows {named(body, row)} adds up."
                yield gap(body, row, "Total not recomputed", sentence)
            continue
        # A total that is off in every column has one cause, such as a lost row.
        main = [i for i in total.off if not total.tied and body.series[i] in body.amounts]
        for index in main or sorted([*total.tied, *total.off]):
            series, passed = body.series[index], index in total.tied
            printed, computed = series.values[row], total.computed[index]
            is_sum = ties[index] >= max(misses[index], 1)
            is_rate = not passed and _is_no_sum(body, total, series, is_sum)
            # A difference that fits one column only, beside "averages", may hide a lost sign.
            if is_rate and (series.is_percent or not total.is_difference or len(total.tied) > 1):
                continue
            if is_rate or (not passed and _lacks_figures(body, total, series, is_sum)):
                sentence = f"{series.name} at {named(body, row)} cannot be added up from its rows."
                yield gap(body, row, "Total not recomputed", sentence, series.column_at(row))
                continue
            yield Comparison(
                "total",
                series,
                row,
                total.rows,
                printed,
                computed,
                passed,
                [(series, total.addends)],
            )


def _is_no_sum(body: TableBody, total: Total, series: FigureColumn, mostly_adds: bool) -> bool:
    """Whether the figure is a rate or an average."""
    if series.is_percent:
        return True
    if mostly_adds or (series in body.amounts and not series.is_rate):
        return False

    printed = series.values[total.row]
    rows = [row for row in total.rows if series.printed[row] and body.rows[row].kind == "data"]
    values = [series.values[row] for row in rows]
    if not values:
        return series.is_rate
    if not min(values) <= printed <= max(values):
        return False
    if series.is_rate:
        return True
    return len(values) > 1 and any(
        abs(mean - printed) <= series.step for mean in _means(body, total.row, series, rows)
    )


def _means(body: TableBody, total: int, series: FigureColumn, rows: list[int]) -> Iterator[Decimal]:
    """The plain mean, the means weighted by other columns, and the ratios of their totals."""
    yield total_of(series.values, rows) / len(rows)
    others = [other.values for other in body.series if other is not series]
    for weights in others:
        weight = total_of(weights, rows)
        if weight and sum(bool(weights[row]) for row in rows) > 1:
            yield sum((series.values[row] * weights[row] for row in rows), ZERO) / weight
    for above, below in permutations(others, 2):
        if below[total]:
            yield above[total] / below[total]
            yield 100 * above[total] / below[total]


def _lacks_figures(body: TableBody, total: Total, series: FigureColumn, mostly_adds: bool) -> bool:
    """Whether the rows do not say enough to call the total wrong."""
    rows = total.rows
    if series.texts and any(is_placeholder(series.texts.get(row, "0")) for row in rows):
        return True
    if not total.tied:
        return False
    if series.is_rate and not mostly_adds:
        return True
    if body.is_listing or len(body.series) < WIDE:
        return False
    # Several columns that miss by different sums show that the wrong rows were added.
    misses = {
        abs(body.series[i].values[total.row] - total.computed[i])
        for i in total.off
        if not body.series[i].is_rate
    }
    is_blank = not any(series.printed[rows.start : rows.stop])
    return is_blank or series.is_dash(total.row) or len(misses) > 1
