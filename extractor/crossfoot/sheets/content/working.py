"""A statement's working: which lines each subtotal adds, and which lines fold under it."""

from __future__ import annotations

from collections.abc import Sequence

from crossfoot.model import Table
from crossfoot.sheets.content.sheet_content import SheetRow

DEEPEST_LEVEL = 7  # Excel's limit


def add_working(table: Table, lines: Sequence[SheetRow]) -> None:
    """Gives the lines, one for each of the table's rows, their sums and their outline levels."""
    for check in table.checks:
        row, column = check.place.row, check.place.column
        if not check.passed or not check.terms or row is None or column is None:
            continue
        # A figure that is proved both down and across is shown as the sum of its column.
        if check.kind in ("total", "balance") and lines[row].kind != "data":
            lines[row].sums = {column: check.terms} | lines[row].sums
    for group in _groups(lines):
        for index in group:
            lines[index].level = min(lines[index].level + 1, DEEPEST_LEVEL)


def _groups(lines: Sequence[SheetRow]) -> list[range]:
    """The lines between a heading and the subtotal that closes it, or else the next heading.

    A run of plain lines that a subtotal adds is a group too, with no heading.
    """
    groups: list[range] = []
    starts: dict[int, int] = {}  # for each subtotal, the first line that goes into it
    headings: list[int] = []  # those that no subtotal has closed
    for index, line in enumerate(lines):
        if line.kind == "section":
            headings.append(index)
        elif line.sums:
            first = min(term.rows[0] for terms in line.sums.values() for term in terms)
            start = starts[index] = starts.get(first, first)
            top = start
            while top > 0 and lines[top - 1].kind == "section":
                top -= 1
            if above := [heading for heading in headings if top <= heading < start]:
                groups.append(range(above[-1] + 1, index))
                groups += _unclosed(lines, [one for one in headings if one > above[-1]])
                headings = [heading for heading in headings if heading < above[-1]]
            elif index - start > 1 and all(one.kind == "data" for one in lines[start:index]):
                groups.append(range(start, index))
    return groups + _unclosed(lines, headings)


def _unclosed(lines: Sequence[SheetRow], headings: Sequence[int]) -> list[range]:
    groups = []
    for heading in headings:
        ends = (i for i in range(heading + 1, len(lines)) if lines[i].kind not in ("data", "memo"))
        groups.append(range(heading + 1, next(ends, len(lines))))
    return groups
