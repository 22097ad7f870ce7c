"""Sums and products across a row. A row is held to one only if nearly all its fellows obey it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations, product

from msgspec import Struct

from crossfoot.checks.addends import Addends
from crossfoot.checks.comparisons import Comparison
from crossfoot.checks.figure_columns import TOTAL_ROLES, ZERO, FigureColumn, spread
from crossfoot.checks.table_body import TableBody
from crossfoot.model import Check, Place
from crossfoot.values import vocabulary
from crossfoot.values.vocabulary import ColumnMeaning

SAMPLE = 40  # rows on which a relation is tried
FEWEST_OBEYING = 4
MOST_DISOBEYING_IN_SAMPLE = 0.2
MOST_DISOBEYING = 0.02  # the share of rows; beyond it the relation is a habit, not a rule
MOST_SIGNED = 4  # terms in a sum with signs, such as opening + debit - credit
NEIGHBOURS = 5  # columns on the left among which two terms may be picked
MOST_RESULTS = 8
LONGEST_RUN = 13
PRICE_UNITS = (1, 100, 1000)  # bonds are priced per hundred, small parts per thousand
SLIGHT = Decimal("0.001")
HUNDRED = Decimal(100)
ROUND_DISCOUNT = Decimal("0.05")
SMALL = 20  # steps; a smaller result fits too many products to bear one out

_COLUMN_NUMBER = re.compile(r"\d+")


class Addition(Struct):
    result: FigureColumn
    terms: Sequence[FigureColumn]
    signs: Sequence[int]
    columns: Sequence[FigureColumn]  # all that the table has

    @property
    def formula(self) -> str:
        if len(self.terms) > MOST_SIGNED:
            return f"{self.terms[0].name} + … + {self.terms[-1].name}"
        signed = zip(self.signs, self.terms, strict=True)
        return " ".join(f"{'+' if s > 0 else '-'} {t.name}" for s, t in signed).removeprefix("+ ")

    def addends(self, row: int) -> list[tuple[FigureColumn, Addends]]:
        signed = zip(self.terms, self.signs, strict=True)
        return [(term, Addends([row]).signed(sign)) for term, sign in signed]

    def applies(self, row: int) -> bool:
        return any(term.printed[row] for term in self.terms)

    def is_telling(self, row: int) -> bool:
        """Rows of small or nearly equal figures obey many sums by chance."""
        result, slack = abs(self.result.values[row]), self.result.slack(len(self.terms))
        terms = [abs(term.values[row]) for term in self.terms]
        return (
            max(result, *terms) > SMALL * slack
            and sum(term > slack for term in terms) > 1
            and all(abs(term - result) > 2 * slack for term in terms if term)
        )

    def computed(self, row: int) -> Decimal:
        total = ZERO
        for index, term in enumerate(self.terms):
            total = total + term.values[row] if self.signs[index] > 0 else total - term.values[row]
        return total

    def holds(self, row: int) -> bool:
        error = self.result.values[row] - self.computed(row)
        return not error or abs(error) <= self.result.slack(len(self.terms))

    def excuses(self, row: int) -> bool:
        """A dash may mean "does not apply", and a column that is seldom filled may count too.

        Rounded figures may also leave out an item too slight to be given a column, and the
        change in an outflow may be given as the change in its size.
        """
        printed, computed = self.result.values[row], self.computed(row)
        is_turned = printed == -computed and sorted(self.signs) == [-1, 1]
        if is_turned and all(term.values[row] < 0 for term in self.terms):
            return True
        error = abs(printed - computed)
        if self.result.is_rounded and error <= SLIGHT * abs(printed):
            return True
        sizes = (error, -error)
        same = [other for other in self.columns if other.values[row] in sizes]
        return self.result.is_dash(row) or any(
            other is not self.result and other not in self.terms for other in same
        )


class Product(Struct):
    result: FigureColumn
    terms: Sequence[FigureColumn]  # quantity and price, in either order
    others: Sequence[FigureColumn]  # among which a discount or a tax may be

    @property
    def formula(self) -> str:
        return " × ".join(term.name for term in self.terms)

    def addends(self, row: int) -> list[tuple[FigureColumn, Addends]]:
        return []

    def applies(self, row: int) -> bool:
        return all(term.printed[row] for term in self.terms)

    def is_telling(self, row: int) -> bool:
        left, right = (abs(term.values[row]) for term in self.terms)
        return (
            not {left, right} & {0, *PRICE_UNITS}
            and abs(self.result.values[row]) > SMALL * self.result.step
        )

    def computed(self, row: int) -> Decimal:
        left, right = self.terms
        gross = (left.values[row] * right.values[row] / self.result.step).to_integral_value()
        return (gross * self.result.step).copy_sign(self.result.values[row])

    def holds(self, row: int) -> bool:
        left, right = self.terms
        gross = abs(left.values[row] * right.values[row])
        return self._fits(row, gross) or any(self._fits(row, net) for net in self._nets(row, gross))

    def excuses(self, row: int) -> bool:
        """A discount that is not printed is still a round percentage."""
        gross = abs(self.computed(row))
        steps = round(abs(self.result.values[row]) / (gross * ROUND_DISCOUNT)) if gross else 0
        return steps * ROUND_DISCOUNT < 1 and self._fits(row, gross * steps * ROUND_DISCOUNT)

    def _nets(self, row: int, gross: Decimal) -> Iterator[Decimal]:
        """The product after each discount or tax that the row may carry."""
        for other in self.others:
            value = abs(other.values[row])
            for change in (value, gross * value, gross * value / HUNDRED):
                if change != abs(self.result.values[row]):
                    yield from (abs(gross - change), gross + change)

    def _fits(self, row: int, gross: Decimal) -> bool:
        printed = abs(self.result.values[row])
        if abs(gross - printed) <= self.result.step:
            return True
        # A price may be printed with fewer decimals than were used.
        left, right = self.terms
        rounding = sum(
            (
                abs(other.values[row]) * one.step / 2
                for one, other in ((left, right), (right, left))
                if one.decimals
            ),
            self.result.step,
        )
        return any(
            abs(gross - printed * unit) <= max(rounding, self.result.step * unit)
            for unit in PRICE_UNITS
        )


Relation = Addition | Product


def across_rows(
    body: TableBody, data: list[int], ignored: FigureColumn | None
) -> Iterator[Comparison | Check]:
    series = [each for each in body.series if each is not ignored]

    sample = spread(data, SAMPLE)
    used: list[set[FigureColumn]] = []
    for result in _results(body, series) if len(series) > 2 and len(data) >= FEWEST_OBEYING else ():
        scores = ((_score(relation, sample), relation) for relation in _relations(series, result))
        score, relation = max(scores, key=lambda pair: pair[0], default=((0, 0), None))
        if relation is None or not score[0] or {result, *relation.terms} in used:
            continue
        used.append({result, *relation.terms})
        rows = [row for row in data if _is_subject(relation, row)]
        wrong = [row for row in rows if not (relation.holds(row) or relation.excuses(row))]
        place = Place(None, result.columns[0])
        if len(wrong) > 1 + MOST_DISOBEYING * len(rows):
            detail = f"{relation.formula} comes to {result.name} in all but {len(wrong):,} rows."
            yield Check("Across the rows", False, detail, "note", place)
            continue
        for row in wrong:
            printed, computed = result.values[row], relation.computed(row)
            yield Comparison(
                "across",
                result,
                row,
                [row],
                printed,
                computed,
                False,
                relation.addends(row),
                formula=relation.formula,
                across=relation.terms,
            )
        if not wrong:
            detail = f"{relation.formula} comes to {result.name} in all {len(rows):,} rows."
            yield Check("Across the rows", True, detail, "across", place)


def _results(body: TableBody, series: list[FigureColumn]) -> list[FigureColumn]:
    """The columns whose headings say that they follow from others, from the right."""
    amounts = [each for each in series if not each.is_percent]
    found = [
        each
        for each in reversed(amounts)
        if vocabulary.says("across_result", each.name)
        or (body.is_priced and each.heading in (ColumnMeaning.AMOUNT, None))
    ]
    return [each for each in found if not _names_an_absent_column(body, each)][:MOST_RESULTS]


def _names_an_absent_column(body: TableBody, result: FigureColumn) -> bool:
    """As "Total 2 = (3 to 6) + 14" does, where column 14 is printed on another page."""
    wanted = _COLUMN_NUMBER.findall(result.name.partition("=")[2])
    names = " ".join(column.name.partition("=")[0] for column in body.table.columns)
    present = {*_COLUMN_NUMBER.findall(names)}
    return bool(present.intersection(wanted)) and not present.issuperset(wanted)


def _relations(series: list[FigureColumn], result: FigureColumn) -> Iterator[Relation]:
    amounts = [each for each in series if not each.is_percent]
    at = amounts.index(result)
    left, right = amounts[:at], amounts[at + 1 :]
    pairs = list(combinations(left[-NEIGHBOURS:], 2))
    for pair in pairs if result.heading is not ColumnMeaning.QUANTITY else ():
        if any(term.heading in (ColumnMeaning.QUANTITY, ColumnMeaning.RATE) for term in pair):
            others = (o for o in series if o not in pair and (o.is_percent or o in left))
            yield Product(result, pair, list(others))
    is_total = vocabulary.role(result.name) in TOTAL_ROLES
    money = [each for each in left if each.heading is not ColumnMeaning.QUANTITY]
    for terms in (*_runs(left[::-1]), *_runs(money[::-1] if money != left else []), *pairs):
        terms = sorted(terms, key=lambda term: term.columns)
        may_subtract = len(terms) <= MOST_SIGNED and (
            is_total or vocabulary.role(terms[-1].name) not in TOTAL_ROLES
        )
        for signs in product((1, -1) if may_subtract else (1,), repeat=len(terms)):
            if 1 in signs:
                yield Addition(result, terms, signs, series)
    for terms in _runs(right) if is_total else ():
        yield Addition(result, terms, (1,) * len(terms), series)


def _runs(columns: list[FigureColumn]) -> list[list[FigureColumn]]:
    """The nearest two, the nearest three and so on. In a wide table, then all or nearly all."""
    counts = range(2, len(columns) + 1)
    return [columns[:n] for n in counts if n <= LONGEST_RUN or n > len(columns) - NEIGHBOURS]


def _is_subject(relation: Relation, row: int) -> bool:
    for term in relation.terms:
        if row in term.texts:
            return False
    return relation.result.printed[row] and relation.applies(row)


def _score(relation: Relation, sample: list[int]) -> tuple[int, int]:
    """How many of the sample obey, and the number of terms. Nothing unless nearly all obey."""
    obeying = telling = 0
    allowed = max(MOST_DISOBEYING_IN_SAMPLE * len(sample), 1)
    disobeying = 0
    for row in sample:
        if not _is_subject(relation, row):
            continue
        if relation.holds(row):
            obeying += 1
            telling += relation.is_telling(row)
        elif not relation.excuses(row):
            disobeying += 1
            if disobeying > min(allowed, obeying + 2):
                return 0, 0
    is_rule = obeying >= max(FEWEST_OBEYING, 3 * disobeying) and telling > max(1, 2 * disobeying)
    return (obeying, len(relation.terms)) if is_rule else (0, 0)
