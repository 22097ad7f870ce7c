"""The amount in another currency that a statement prints under the one that it bills."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from crossfoot.layout.decisions import LayoutQuestion
from crossfoot.layout.distances import BLANK_LINE, SMALL_PRINT
from crossfoot.layout.rows.placed_lines import Placed, divided
from crossfoot.layout.text.chunks import Chunk
from crossfoot.layout.text.lines import step
from crossfoot.layout.text.wording import is_summary
from crossfoot.values import Shape
from crossfoot.values.figures import currency_in

FOREIGN = LayoutQuestion(
    "foreign-amount",
    yes="Read an amount in another currency as a remark on the record above",
    no="Read an amount in another currency as a record of its own",
)
MOST_LINES_DOWN = 3


class _Pair(Struct):
    """A record with its amount, and a line under it with an amount in another currency."""

    record: Placed
    billed: Chunk
    line: Placed
    foreign: Chunk


def foreign_amounts(lines: list[Placed], numeric: list[int]) -> list[Placed]:
    """The lines whose only figure stands close under a record's, and is in another currency."""
    pairs = list(_pairs(lines, numeric))
    if not pairs:
        return []
    own = {pair.line for pair in pairs}
    records = (placed for placed in lines if placed.anchor and placed not in own)
    billed = Counter(currency_in(c.text) for x in records for i in numeric if (c := x.cells[i]))
    also_billed = sum(billed[currency] for currency in {currency_in(x.foreign.text) for x in pairs})
    smaller = all(x.foreign.words[0].size < SMALL_PRINT * x.billed.words[0].size for x in pairs)
    opening = [pair for pair in pairs if pair.record.cells[0] and pair.line.cells[0]]
    evidence = {
        "a line with a figure is mostly a record": -1.5,
        "the amounts are in smaller type": 2.0 * smaller,
        "their lines start no record": 2.75 * (not opening),
        "their lines have dates or codes": -3.0 * any(_is_keyed(pair.line) for pair in opening),
        "records are billed in those currencies": -2.0 * (4 * also_billed > len(pairs)),
    }
    first = pairs[0].line
    return list(own) if first.slots.part.canvas.decide(FOREIGN, [], [first.line], evidence) else []


def _pairs(lines: list[Placed], numeric: list[int]) -> Iterator[_Pair]:
    record, at = None, 0
    for index, placed in enumerate(lines):
        if not placed.anchor:
            continue
        pair = record and index - at <= MOST_LINES_DOWN and _pair(record, placed, numeric)
        if pair and _is_close(lines[index - 1], placed):
            yield pair
        else:
            record, at = placed, index


def _pair(record: Placed, line: Placed, numeric: list[int]) -> _Pair | None:
    billed = foreign = None
    for column in numeric:
        if cell := line.cells[column]:
            if foreign:
                return None
            billed, foreign = record.cells[column], cell
    if not billed or not foreign or (foreign.text[0] + foreign.text[-1]).isdigit():
        return None  # most lines are ruled out before the slower tests
    other = currency_in(foreign.text) not in ("", currency_in(billed.text))
    summary = other and is_summary(line.line.chunks[0].text)
    return _Pair(record, billed, line, foreign) if other and not summary else None


def _is_close(upper: Placed, lower: Placed) -> bool:
    """Or on the next page."""
    apart = step(upper.line, lower.line) >= BLANK_LINE or divided(upper, lower)
    return upper.slots is not lower.slots or not apart


def _is_keyed(placed: Placed) -> bool:
    first = placed.cells[0]
    return first is not None and first.shape in (Shape.DATE, Shape.CODE, Shape.INTEGER)
