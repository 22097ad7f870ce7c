"""The rows that were added to recompute a printed figure, and their form as `Check.terms`."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise

from msgspec import Struct

from crossfoot.checks.figure_columns import FigureColumn
from crossfoot.model import Check, Row, Term


class Addends(Struct, frozen=True):
    """Rows, each list in order."""

    plus: Sequence[int] = ()
    minus: Sequence[int] = ()

    def __neg__(self) -> Addends:
        return Addends(self.minus, self.plus)

    def __add__(self, other: Addends) -> Addends:
        """A row that one adds and the other takes away is in neither list."""
        plus, minus = {*self.plus, *other.plus}, {*self.minus, *other.minus}
        return Addends(sorted(plus - minus), sorted(minus - plus))

    def signed(self, sign: int) -> Addends:
        return self if sign > 0 else -self


def terms_of(rows: list[Row], series: FigureColumn, addends: Addends) -> Iterator[Term]:
    """The signs are those to give the cells' values, which a column of marks does not change."""
    for sign, lines in ((1, addends.plus), (-1, addends.minus)):
        if lines and lines[0] < 0:
            lines = lines[1:]  # an opening balance from a summary box has no cell
        for column in series.columns:
            if len(series.columns) == 1 and not series.is_resigned:
                yield from _runs(rows, lines, column, sign)
                continue
            filled = [line for line in lines if rows[line].cells[column].type == "number"]
            for cell_sign, alike in groupby(filled, series.cell_sign):
                yield from _runs(rows, list(alike), column, sign * cell_sign)


def _runs(rows: list[Row], lines: Sequence[int], column: int, sign: int) -> Iterator[Term]:
    """A run passes over rows that have no figure in the column."""
    if not lines:
        return
    first = lines[0]
    for upper, lower in pairwise(lines) if lines[-1] - first >= len(lines) else ():
        if lower > upper + 1 and any(
            rows[row].cells[column].type == "number" for row in range(upper + 1, lower)
        ):
            yield Term((first, upper), column, 1 if sign > 0 else -1)
            first = lower
    yield Term((first, lines[-1]), column, 1 if sign > 0 else -1)


def take_out_rows(checks: Sequence[Check], gone: Sequence[int]) -> None:
    """Renumber the terms for a table without the rows `gone`, which are in order.

    A total that added one of those, such as a page's total, takes that row's terms in its place.
    """
    own = {(check.place.row, check.place.column): check.terms for check in checks}
    for check in checks:
        kept: list[Term] = []
        for term in _opened(check.terms, gone, own):
            first, last = term.rows
            first, last = first - bisect_left(gone, first), last - bisect_left(gone, last + 1)
            if kept and kept[-1] == Term((kept[-1].rows[0], first - 1), term.column, term.sign):
                first = kept.pop().rows[0]
            if first <= last:
                kept.append(Term((first, last), term.column, term.sign))
        check.terms = tuple(kept)


def _opened(
    terms: Iterable[Term],
    gone: Sequence[int],
    own: Mapping[tuple[int | None, int | None], Sequence[Term]],
) -> Iterator[Term]:
    for term in terms:
        for row in gone[bisect_left(gone, term.rows[0]) : bisect_left(gone, term.rows[1] + 1)]:
            for inner in own.get((row, term.column), ()):
                yield Term(inner.rows, inner.column, 1 if inner.sign == term.sign else -1)
        yield term
