"""The amount in another currency that a statement prints under the one that it bills."""

from __future__ import annotations

from collections import Counter

from crossfoot.layout.decisions import Question
from crossfoot.layout.distances import BLANK_LINE, SMALL_PRINT
from crossfoot.layout.rows.placed_lines import Placed, divided
from crossfoot.layout.text.chunks import Chunk
from crossfoot.layout.text.lines import step
from crossfoot.layout.text.wording import is_summary
from crossfoot.values import Shape
from crossfoot.values.figures import currency_in

FOREIGN = Question(
    "foreign-amount",
    yes="Read an amount in another currency as a remark on the record above",
    no="Read an amount in another currency as a record of its own",
)
MOST_LINES_DOWN = 3


def foreign_amounts(lines: list[Placed], numeric: list[int]) -> list[Placed]:
    """The lines whose only figure stands close under a record's, and is in another currency."""
    found: list[tuple[Placed, Placed, Chunk, Chunk]] = []
    record, at = None, 0
    for index, placed in enumerate(lines):
        if placed.anchor:
            pair = (
                record
                and index - at <= MOST_LINES_DOWN
                and _two_currencies(record, placed, numeric)
            )
            if record and pair and _is_close(lines[index - 1], placed):
                found.append((record, placed, *pair))
            else:
                record, at = placed, index
    if not found:
        return []
    own = {placed for _, placed, _, _ in found}
    others = (x for x in lines if x.anchor and x not in own)
    billed = Counter(currency_in(c.text) for x in others for i in numeric if (c := x.cells[i]))
    smaller = all(b.words[0].size < SMALL_PRINT * a.words[0].size for _, _, a, b in found)
    evidence = {
        "a line with a figure is mostly a record": -1.5,
        "the amounts are in smaller type": 2.0 * smaller,
        "their lines start no record": 2.75
        * all(not (a.cells[0] and b.cells[0]) for a, b, _, _ in found),
        "their lines have dates or codes of their own": -3.0
        * any(_is_keyed(a) and _is_keyed(b) for a, b, _, _ in found),
        "the amounts are in brackets": 0.25 * all(b.text[0] == "(" for _, _, _, b in found),
        "records are billed in those currencies": -2.0
        * any(billed[currency_in(b.text)] for _, _, _, b in found),
    }
    first = found[0][1]
    is_remark = first.slots.part.canvas.decide(FOREIGN, [], [first.line], evidence)
    return list(own) if is_remark else []


def _two_currencies(record: Placed, line: Placed, numeric: list[int]) -> tuple[Chunk, Chunk] | None:
    """The line's only figure and the record's above it, if the lower names another currency."""
    lower = [(column, cell) for column in numeric if (cell := line.cells[column])]
    if len(lower) != 1 or lower[0][1].text[0].isdigit() & lower[0][1].text[-1].isdigit():
        return None
    ((column, figure),) = lower
    upper, currency = record.cells[column], currency_in(figure.text)
    other = upper is not None and currency not in ("", currency_in(upper.text))
    return (upper, figure) if upper and other and not is_summary(line.line.chunks[0].text) else None


def _is_close(upper: Placed, lower: Placed) -> bool:
    return step(upper.line, lower.line) < BLANK_LINE and not divided(upper, lower)


def _is_keyed(placed: Placed) -> bool:
    first = placed.cells[0]
    return first is not None and first.shape in (Shape.DATE, Shape.CODE, Shape.INTEGER)
