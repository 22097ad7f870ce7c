"""Whether a sum agrees with a printed total, and how unlikely that is to be chance."""

from __future__ import annotations

import math
from decimal import Decimal

from crossfoot.checks.figure_columns import FigureColumn
from crossfoot.checks.totals.stack import Vector


def compare(
    series: list[FigureColumn], target: dict[int, Decimal], values: Vector, terms: int
) -> tuple[list[int], list[int]]:
    """The series in which a sum of so many terms agrees with the target, and the others."""
    tied = [
        i for i, printed in target.items() if abs(printed - values[i]) <= series[i].slack(terms)
    ]
    return tied, [index for index in target if index not in tied]


def odds(series: FigureColumn, printed: Decimal, computed: Decimal, terms: int) -> float:
    """How unlikely the agreement is to be chance. Round figures agree easily."""
    digits = str(int(abs(printed) / series.step))
    significant = digits.rstrip("0")
    if not significant:
        return 1.0
    if printed != computed:
        return max(float(abs(printed) / (2 * series.slack(terms) + series.step)), 1.0)
    return float(significant) * 2.0 ** (len(digits) - len(significant))


def odds_of(
    series: list[FigureColumn],
    target: dict[int, Decimal],
    values: Vector,
    tied: list[int],
    terms: int,
) -> float:
    """The odds of agreeing in all the series `tied`. A column that repeats another adds none."""
    distinct = {abs(target[index]): index for index in tied}.values()
    return math.prod(odds(series[i], target[i], values[i], terms) for i in distinct)
