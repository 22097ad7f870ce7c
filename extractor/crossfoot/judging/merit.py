"""One score for a whole reading, in units of one amount that stands in a cell of its own."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from msgspec import Struct

from crossfoot.layout.distances import SAME_PLACE
from crossfoot.model import Cell, Table

WHOLE_NUMBER = 0.3  # against an amount or a date, since it may be part of a name or an address
# What speaks for a reading.
TIED = 2.0
TOTAL_HOLDS = 3.0
BALANCE_HOLDS = 0.5  # for each row
# And against it.
CUT = 4.0
NO_HEADER = 2.0
LEFT_OVER = 1.0
OUT_OF_TYPE = 1.5
RUN_TOGETHER = 2.0
UNHEADED = 1.0  # for each cell of the column
HEADED_BY_AMOUNT = 2.0

STRAY_CELLS = 2  # so few cannot be said to line up

_AMOUNT = r"(?<![\w.,/-])\d{1,3}(?:[,.]?\d{3})*[.,]\d\d(?![\w.,/%])"
_HOLDS_AMOUNT = re.compile(_AMOUNT)
_ENDS_IN_AMOUNT = re.compile(rf" \W{{0,2}}{_AMOUNT}\W?$")


class Fault(Struct, frozen=True):
    """A sign that a table has been misread."""

    what: str
    pages: frozenset[int]
    cost: float
    at_stake: float = 0.0  # what mending it may gain, beyond its cost


class Merit(Struct, frozen=True):
    proof: float
    faults: list[tuple[Table, Fault]]
    figures: float
    tables: int

    @property
    def cost(self) -> float:
        return sum(fault.cost for _, fault in self.faults)

    def gain_over(self, other: Merit) -> float:
        """A reading gains by having fewer faults and more sums that hold.

        It gains nothing by taking in more figures, or it would swallow charts and summaries. One
        that leaves figures out or cuts a table pays for that, and is not paid for its sums, since
        a piece of a table often adds up.
        """
        loss = max(other.figures - self.figures, 0) + CUT * max(self.tables - other.tables, 0)
        proved = self.proof - other.proof
        return other.cost - self.cost + (min(proved, 0) if loss else proved) - loss


def merit_of(tables: Sequence[Table]) -> Merit:
    faults = [(table, fault) for table in tables for fault in _faults(table)]
    return Merit(sum(map(_proofs, tables)), faults, sum(map(_figures, tables)), len(tables))


def _figures(table: Table) -> float:
    return sum(
        1.0 if not cell.style or cell.style.decimals or cell.style.grouped else WHOLE_NUMBER
        for row in table.rows
        for cell in row.cells
        if cell.type in ("number", "date")
    )


def _proofs(table: Table) -> float:
    kinds = [check.kind for check in table.checks if check.passed]
    balanced = TOTAL_HOLDS + BALANCE_HOLDS * len(table.rows) if "balance" in kinds else 0.0
    return TOTAL_HOLDS * kinds.count("total") + balanced + TIED * (table.status == "tied")


def _faults(table: Table) -> Iterator[Fault]:
    everywhere = frozenset(table.pages)
    failed = [check for check in table.checks if not check.passed and check.kind != "note"]
    if pages := [c.page for c in failed if c.page and (c.differs or c.place.row is not None)]:
        # It costs nothing, or a reading could gain by hiding a real difference.
        yield Fault("a check fails", frozenset(pages), 0.0, TOTAL_HOLDS + TIED)
    if pages := [figure.page for figure in table.left_over]:
        yield Fault("figures beside it are in no cell", frozenset(pages), LEFT_OVER * len(pages))
    headings = [cell.text for line in table.header for cell in line]
    if count := sum(map(_is_amount, headings)):
        yield Fault("an amount is among its headings", everywhere, HEADED_BY_AMOUNT * count)
    if not any(headings):
        yield Fault("it has no header", frozenset(table.pages[:1]), NO_HEADER)
    records = [row for row in table.rows if row.kind == "data"]
    headed = sum(bool(column.name) for column in table.columns) > 1
    for index, column in enumerate(table.columns):
        cells = [(row.page, row.cells[index]) for row in records if row.cells[index].text]
        name = f'column "{column.name}"' if column.name else f"column {index + 1}"
        if headed and index and not column.name and (pages := _ragged(cells)):
            what = f"{name} has no heading, and does not line up"
            yield Fault(what, frozenset(pages), UNHEADED * len(pages))
        if column.type != "text":
            if pages := [page for page, cell in cells if cell.type == "text"]:
                what = f"{name} has text among its values"
                yield Fault(what, frozenset(pages), OUT_OF_TYPE * len(pages))
        elif pages := [page for page, cell in cells if _runs_into_amount(cell)]:
            what = f"{name} has text that ends in an amount"
            yield Fault(what, frozenset(pages), RUN_TOGETHER * len(pages))


def _ragged(cells: list[tuple[int, Cell]]) -> list[int]:
    """The page of each cell, on the pages where they share no edge or centre. Flags, signs and
    inner columns often have no heading, but they line up."""
    found: list[int] = []
    for page, group in groupby(cells, key=itemgetter(0)):
        boxes = [cell.box for _, cell in group if cell.box]
        edges = zip(*((box.x0, box.x1, (box.x0 + box.x1) / 2) for box in boxes), strict=True)
        if len(cells) <= STRAY_CELLS or all(max(each) - min(each) > SAME_PLACE for each in edges):
            found += [page] * len(boxes)
    return found


def _is_amount(text: str) -> bool:
    return _HOLDS_AMOUNT.fullmatch(text) is not None


def _runs_into_amount(cell: Cell) -> bool:
    return cell.text[-2:-1].isdigit() and _ENDS_IN_AMOUNT.search(cell.text) is not None
