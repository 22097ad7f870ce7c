"""Totals of some of the records, wherever they stand: the debits, the cleared, one section's.

Summary boxes print such totals, and so do the lines under a listing.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import combinations

from crossfoot.checks.addends import Addends
from crossfoot.checks.causes import is_a_slip
from crossfoot.checks.comparisons import Comparison
from crossfoot.checks.figure_columns import (
    RARE_DIGITS,
    TOTAL_ROLES,
    ZERO,
    FigureColumn,
    is_rare,
    total_of,
)
from crossfoot.checks.table_body import TableBody
from crossfoot.checks.totals.sum_search import CLOSE, names_a_side
from crossfoot.model import Facts, Stated
from crossfoot.values import vocabulary
from crossfoot.values.vocabulary import ColumnMeaning, Role

MOST_GROUPS = 12  # a column with more values than this does not sort records into kinds
MOST_APART = 20
FEWEST_DISPUTED = 3  # rows


class Groups:
    def __init__(self, body: TableBody, ignored: FigureColumn | None) -> None:
        self._body = body
        self._series = [s for s in body.series if s is not ignored and not s.is_percent]
        self.data = body.data_lines()
        self._other_ways: dict[FigureColumn, dict[Decimal, list[int]]] = {}
        self._known: dict[FigureColumn, dict[Decimal, tuple[list[int], Decimal]]] = {}

    def adding_up_to(self, value: Decimal, series: FigureColumn | None = None) -> Comparison | None:
        """The largest group whose sum is the value, sign aside."""
        size = abs(value)
        for each in [series] if series else self._series:
            if found := self._sums(each).get(size):
                rows, total = found
                return Comparison(
                    "total", each, None, rows, total, total, True, [(each, Addends(rows))]
                )
        return None

    def nearest(self, value: Decimal, series: FigureColumn) -> Comparison | None:
        """The group whose sum is the value or, failing that, comes close to it."""
        sums = self._sums(series)
        size = min(sums, key=lambda size: abs(size - abs(value)), default=ZERO)
        if abs(size - abs(value)) > CLOSE * size or not size:
            return None
        rows, total = sums[size]
        addends = [(series, Addends(rows).signed(1 if total * value > 0 else -1))]
        return Comparison(
            "total", series, None, rows, value, total.copy_sign(value), size == abs(value), addends
        )

    def counts(self) -> set[int]:
        """The ways in which a report might count its records."""
        rows = self._body.rows
        counts = {len(group) for group in self._groups}
        for index in range(len(self._body.table.columns)):
            texts = [text for line in self.data if (text := rows[line].cells[index].text)]
            counts |= {len(texts), len(set(texts))}
        for series in self._series:
            counts |= {len(group) for group, _ in self._sums(series).values()}
            counts.add(int(total_of(series.values, self.data)))
        return counts

    @cached_property
    def _groups(self) -> list[list[int]]:
        body, groups = self._body, [self.data]
        for index, column in enumerate(body.table.columns):
            kinds: dict[str, list[int]] = {}
            for line in self.data if column.type == "text" else ():
                kinds.setdefault(body.rows[line].cells[index].text, []).append(line)
                if len(kinds) > min(MOST_GROUPS, len(self.data) / 2):
                    break
            else:
                groups += kinds.values()
        if len(body.sections) <= MOST_GROUPS:
            ends = [*body.sections[1:], len(body.rows)]
            for start, end in zip(body.sections, ends, strict=False):
                groups.append([line for line in self.data if start < line < end])
        return groups

    def _sums(self, series: FigureColumn) -> dict[Decimal, tuple[list[int], Decimal]]:
        if series not in self._known:
            values = series.values
            sides = [
                [r for r in self.data if values[r] > 0],
                [r for r in self.data if values[r] < 0],
            ]
            sums = self._known[series] = {}
            for rows in (self.data, *sides, *self._groups[1:]):
                if total := total_of(values, rows):
                    sums.setdefault(abs(total), (rows, total))
        return self._known[series]

    def all_told(self, value: Decimal, series: FigureColumn) -> Comparison | None:
        """The other ways in which a plain "Total" is taken, if one gives the value."""
        if series not in self._other_ways:
            self._other_ways[series] = dict(self._other_totals(series))
        rows = self._other_ways[series].get(value, [])
        addends = [(series, Addends(rows))] if total_of(series.values, rows) == value else []
        return (
            Comparison("total", series, None, rows, value, value, True, addends) if rows else None
        )

    def _other_totals(self, series: FigureColumn) -> Iterator[tuple[Decimal, list[int]]]:
        data = self.data
        live = [row for row in data if not vocabulary.says("void", self._body.label(row))]
        yield total_of(series.values, live), live
        if series.unsigned and min(series.unsigned) >= 0:
            yield total_of(series.unsigned, data), data
            yield -total_of(series.values, data), data


def stated_totals(
    body: TableBody, groups: Groups, figures: Sequence[Stated], digits: int = RARE_DIGITS
) -> Iterator[Comparison]:
    """The figures that are sums of the table's records, by their label or by their `digits`."""
    seen = set()
    for stated in figures if body.series else ():
        value = stated.value(body.series[-1].decimal_mark)
        says_so = vocabulary.role(stated.label) in TOTAL_ROLES
        is_likely = (says_so or is_rare(value, digits)) and abs(value) not in seen
        found = is_likely and groups.adding_up_to(value)
        if not found or (found.series not in body.amounts and not is_rare(value, digits)):
            continue
        is_one = sum(bool(found.series.values[row]) for row in found.rows) == 1
        if is_one and found.computed < 0 < value and not names_a_side(stated.label):
            continue  # a lone amount has nothing else to show its sign
        if (says_so and found.series in body.amounts) or (
            is_rare(value, digits)
            and (not is_one or (body.is_listing and found.series in body.amounts))
        ):
            seen.add(abs(value))
            found.label, found.page = stated.label, stated.page
            yield found


def distant_summaries(
    body: TableBody, groups: Groups, facts: Facts, open_rows: list[int]
) -> Iterator[Comparison]:
    """Sums of the open rows that other pages and tables print.

    The more figures there are to choose from, the more digits must agree.
    """
    digits = RARE_DIGITS + len(str(len(facts.elsewhere))) - 1
    mark = body.series[-1].decimal_mark
    rare = [s for s in facts.elsewhere if groups.adding_up_to(s.value(mark))]
    for found in stated_totals(body, groups, [s for s in rare if is_rare(s.value(mark))], digits):
        rows = [row for row in found.rows if found.series.values[row]]
        if (len(rows) > 1 or body.dated) and not set(rows).isdisjoint(open_rows):
            yield found


def disputed_totals(
    body: TableBody, groups: Groups, facts: Facts, series: FigureColumn, rows: list[int]
) -> Iterator[Comparison]:
    """A total around the table that should be the sum of the rows in this column, and is not."""
    computed = total_of(series.values, rows)
    values = {s: abs(s.value(series.decimal_mark)) for s in facts.figures if series.is_like(s)}
    candidates = [
        s for s in values if _is_total_of(s, series) and not groups.adding_up_to(values[s])
    ]
    is_invoice = body.is_priced and rows == groups.data
    if not (rows and candidates):
        return
    subtotals = [s for s in candidates if is_invoice and vocabulary.role(s.label) is Role.SUBTOTAL]
    stated = min(subtotals or candidates, key=lambda each: abs(values[each] - abs(computed)))
    printed = values[stated].copy_sign(computed)
    error = abs(printed - computed)
    passed = len(rows) > 1 and error <= series.slack(len(rows))
    is_a_list = len(rows) >= FEWEST_DISPUTED and (bool(body.dated) or body.is_priced)
    is_meant = is_a_list and (error <= CLOSE * abs(printed) or _names(stated, series))
    is_meant |= len(rows) > 1 and is_a_slip(series, Addends(rows), printed, computed)
    is_meant |= is_invoice and len({values[s] for s in subtotals or candidates}) == 1
    if passed or (is_meant and not is_listed_apart(facts, error, series)):
        addends = [(series, Addends(rows))]
        yield Comparison(
            "total",
            series,
            None,
            rows,
            printed,
            computed,
            passed,
            addends,
            stated.label,
            stated.page,
        )


def is_listed_apart(facts: Facts, difference: Decimal, series: FigureColumn) -> bool:
    """Whether a box's own lines, such as fees or tax, make up a difference from the table."""
    sizes = list({abs(stated.value(series.decimal_mark)) for stated in facts.figures})[:MOST_APART]
    return any(sum(apart) == abs(difference) for n in (1, 2, 3) for apart in combinations(sizes, n))


def _is_total_of(stated: Stated, series: FigureColumn) -> bool:
    side = vocabulary.heading(stated.label)
    if series.heading in (ColumnMeaning.DEBIT, ColumnMeaning.CREDIT):
        return _names(stated, series) or (
            side is series.heading and vocabulary.role(stated.label) in TOTAL_ROLES
        )
    return vocabulary.role(stated.label) in TOTAL_ROLES


def _names(stated: Stated, series: FigureColumn) -> bool:
    """As "Total paid out" names the column "Paid out"."""
    subject = vocabulary.subject(stated.label)
    is_side = series.heading in (ColumnMeaning.DEBIT, ColumnMeaning.CREDIT)
    return is_side and subject == vocabulary.subject(series.name)
