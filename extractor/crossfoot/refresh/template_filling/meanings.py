"""Finds, by meaning, the columns for a template that still holds its invented rows."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence

from crossfoot.model import Table
from crossfoot.refresh.template_filling.money_sides import (
    AccountKind,
    columns_meaning,
    money_sides,
)
from crossfoot.sheets.content.sheet_content import Field
from crossfoot.values import vocabulary
from crossfoot.values.heading_periods import wording_of
from crossfoot.values.vocabulary import ColumnMeaning

Found = Iterator[tuple[int, list[int]]]  # a field's number, and the columns that fill it
Days = tuple[float, float]


def money_fields(fields: Sequence[Field]) -> list[int]:
    """Those for money out and money in, if the template is a statement's."""
    meanings = [vocabulary.heading(field.heading) for field in fields]
    sides = (ColumnMeaning.DEBIT, ColumnMeaning.CREDIT)
    return [meanings.index(side) for side in sides] if set(sides) <= set(meanings) else []


def by_meaning(fields: Sequence[Field], table: Table, kind: AccountKind) -> dict[int, list[int]]:
    """Only what leaves no doubt. Labels are found only if the figures are."""
    figures = dict((*_money(fields, table, kind), *_ages(fields, table), *_months(fields, table)))
    return figures | dict(_labels(fields, table)) if figures else {}


def _labels(fields: Sequence[Field], table: Table) -> Found:
    """The fullest column of dates, that with the most letters, and one that is headed as codes."""

    def letters(index: int) -> int:
        texts = (row.cells[index].text for row in table.rows if row.kind == "data")
        return sum(letter.isalpha() for text in texts for letter in text)

    def dates(index: int) -> int:
        return sum(row.cells[index].type == "date" for row in table.rows)

    types = [column.type for column in table.columns]
    dated = [index for index, one in enumerate(types) if one == "date"]
    texts = sorted((i for i, one in enumerate(types) if one == "text" and letters(i)), key=letters)
    codes = [
        index
        for index, column in enumerate(table.columns)
        if vocabulary.heading(column.name) is ColumnMeaning.CODE
    ]
    wordy = [index for index in texts if index not in codes][-1:]
    # Invoices that are listed under their customers' names have no column for the name.
    are_grouped = bool(codes) and any(row.kind == "section" for row in table.rows)
    has_code = any(vocabulary.heading(field.heading) is ColumnMeaning.CODE for field in fields)
    for number, field in enumerate(fields):
        if field.type == "date" and dated:
            yield number, [max(dated, key=dates)]
        elif field.type == "text" and vocabulary.heading(field.heading) is ColumnMeaning.CODE:
            yield number, codes[:1] if wordy or are_grouped else []
        elif field.type == "text" and not (has_code and are_grouped and wordy):
            yield number, [] if has_code and are_grouped else wordy or texts[-1:]


def _money(fields: Sequence[Field], table: Table, kind: AccountKind) -> Found:
    numbers, sides = money_fields(fields), money_sides(table, kind)
    if numbers and any(column.type == "date" for column in table.columns):
        yield from ((number, [side]) for number, side in zip(numbers, sides or (), strict=False))
        for number, field in enumerate(fields):
            if vocabulary.heading(field.heading) is ColumnMeaning.BALANCE:
                yield number, columns_meaning(table, ColumnMeaning.BALANCE)[:1]


def _ages(fields: Sequence[Field], table: Table) -> Found:
    """Each bucket takes all the report's that lie within it, unless one straddles two."""
    buckets = {n: days for n, field in enumerate(fields) if (days := _days(field.heading, 0))}
    found: dict[int, list[int]] = {number: [] for number in buckets}
    totals, oldest = [], 0.0
    for index, column in enumerate(table.columns if buckets else ()):
        if days := _days(column.name, oldest):
            within = [n for n, (low, high) in buckets.items() if low <= days[0] <= days[1] <= high]
            if not within:
                return
            found[within[0]].append(index)
            oldest = days[1]
        elif column.type == "number" and vocabulary.role(column.name):
            totals.append(index)
        elif column.type == "number" and vocabulary.heading(column.name) is None:
            return  # it may be a bucket that is worded in some other way
    if sum(map(bool, found.values())) > 1 and len(totals) < 2:
        yield from found.items()
        yield from ((n, totals) for n, field in enumerate(fields) if vocabulary.role(field.heading))


def _days(heading: str, before: float) -> Days | None:
    """How long overdue. "30-60" and "31-60" are the same, and "Older" starts at `before`."""
    numbers = [int(digits) for digits in re.findall(r"\d+", heading)]
    is_open = vocabulary.says("and_older", heading) or bool(re.search("[>+]", heading))
    if wording_of(heading).grain:
        return None
    if len(numbers) == 2 and numbers[0] < numbers[1]:
        return max(numbers[0] - 1, 0) + (numbers[0] % 5 == 0 < numbers[0]), numbers[1]
    if is_open and len(numbers) < 2:
        return numbers[0] - numbers[0] % 5 if numbers else before, math.inf
    return (-1, -1) if vocabulary.says("not_yet_due", heading) else None


def _months(fields: Sequence[Field], table: Table) -> Found:
    """Two columns that are headed as this month and last, or as successive months."""

    def saying(topic: str, names: Sequence[str]) -> list[int]:
        return [index for index, name in enumerate(names) if vocabulary.says(topic, name)]

    names, topics = [column.name for column in table.columns], ("this_period", "last_period")
    wanted = [n for topic in topics for n in saying(topic, [field.heading for field in fields])]
    found = [index for topic in topics for index in saying(topic, names)]
    months = {
        index: 12 * wording.end.year + wording.end.month
        for index, wording in enumerate(map(wording_of, names))
        if wording.grain in ("month", "day") and wording.end.year
    }
    if not found and months:
        latest = max(months.values())
        found = [i for month in (latest, latest - 1) for i in months if months[i] == month]
        are_alike = len({wording_of(names[index]).family for index in found}) == 1
        found *= are_alike and len({months[index] for index in found}) == len(found)
    if len(found) == len(wanted) == 2:
        yield from ((number, [index]) for number, index in zip(wanted, found, strict=True))
