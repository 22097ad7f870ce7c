"""Settles each row's kind: finds the totals under a few readings, and keeps the best."""

from __future__ import annotations

from collections.abc import Mapping

from msgspec import Struct

from crossfoot.checks.body import TOTAL_ROLES, Body
from crossfoot.checks.claims import Claim, closing_block
from crossfoot.checks.outline import Head, heads_of
from crossfoot.checks.stack import Vector
from crossfoot.checks.totals import Total, Walk
from crossfoot.values.vocabulary import Role

MOST_AFTERWORDS = 4  # lines under a table's last total that are about it, and not part of it


class Reading(Struct):
    totals: list[Total]  # in the order of their rows
    unsettled: list[Total]  # rows that look like totals, match nothing, and stay records
    memos: list[int]
    breakdowns: list[Head]  # rows whose indented parts do not add up to them

    @property
    def merit(self) -> int:
        return sum(1 if total.tied else -1 for total in self.totals) - len(self.unsettled)


def settle_kinds(
    body: Body,
    lines: list[int],
    claims: Mapping[int, Claim],
    optional: Mapping[int, Vector],
    ignored: int | None,
) -> Reading:
    """Set the kind of each total and memo among `lines`."""
    adjustments = closing_block(body, lines)

    def read(heads: list[Head], claims: Mapping[int, Claim]) -> Reading:
        hidden = {row for head in heads for row in head.children}
        proved = {head.total.row: head for head in heads if head.is_total}
        visible = [line for line in lines if line not in hidden] if hidden else lines
        walk = Walk(
            body,
            visible,
            claims,
            optional=optional,
            adjustments=set(adjustments) - hidden,
            ignored=ignored,
            proved=proved,
        )
        # A row that adds up both what is above and what is below is a total with a breakdown.
        twice = [proved.pop(total.row) for total in walk.totals if total.row in proved]
        breakdowns = [head for head in heads if not head.is_total]
        memos = [row for head in (*twice, *breakdowns) for row in head.total.rows]
        totals = [*walk.totals, *(head.total for head in (*proved.values(), *twice))]
        totals.sort(key=lambda total: total.row)
        return Reading(totals, walk.unsettled, memos, breakdowns)

    reading, outline = read([], claims), []
    if not _is_whole(reading, lines):
        heads = heads_of(body, lines, ignored)
        for chosen in (_borne_out(heads), heads):
            if chosen and (other := read(chosen, claims)).merit >= reading.merit + (
                chosen is heads
            ):
                reading, outline = other, chosen
    # A line may be a sum or difference of others and yet be a record, as equity is.
    guessed = {t.row for t in reading.totals if t.tied and body.roles.get(t.row) not in TOTAL_ROLES}
    if guessed and any(total.is_wrong for total in reading.totals):
        other = read(outline, {row: claim for row, claim in claims.items() if row not in guessed})
        if not any(total.is_wrong for total in other.totals) and any(t.tied for t in other.totals):
            reading = other
    _mark(body, reading, lines, adjustments)
    return reading


def _is_whole(reading: Reading, lines: list[int]) -> bool:
    totals = reading.totals
    return (
        bool(totals)
        and not reading.unsettled
        and all(total.tied for total in totals)
        and totals[-1].row >= lines[-1]
        and totals[-1].rows.start <= lines[0]
    )


def _borne_out(heads: list[Head]) -> list[Head]:
    """The heads that add up, and any others among their rows."""
    chosen, end = [], 0
    for head in sorted(heads, key=lambda head: head.total.row):
        if head.is_total or head.total.row < end:
            chosen.append(head)
            end = max(end, head.total.rows.stop)
    return chosen


def _mark(body: Body, reading: Reading, lines: list[int], adjustments: list[int]) -> None:
    rows = body.rows
    for total in reading.totals:
        is_closing = body.roles.get(total.row) is Role.CLOSING
        rows[total.row].kind = "balance" if is_closing else "subtotal"
    for row in adjustments:
        rows[row].kind = "total"
    for row in (*reading.memos, *_afterwords(body, reading, lines)):
        if rows[row].kind != "section":
            rows[row].kind = "memo"
    data = [line for line in lines if rows[line].kind == "data"]
    if not data:
        return
    closing = False
    for total in reading.totals:
        spans_all = total.rows.start <= data[0] and total.rows.stop > data[-1]
        is_grand = body.roles.get(total.row) is Role.GRAND_TOTAL and total.row > data[-1]
        names_section = any(section + 1 == total.rows.start for section in body.sections[-1:])
        is_last = total is reading.totals[-1]
        closing |= is_grand or (spans_all and (is_last or not names_section or bool(adjustments)))
        if rows[total.row].kind == "subtotal" and (spans_all or total.row > data[-1]) and closing:
            rows[total.row].kind = "total"


def _afterwords(body: Body, reading: Reading, lines: list[int]) -> list[int]:
    """Such as the value of one share, under the total of a fund's holdings."""
    last = reading.totals[-1] if reading.totals else None
    if not last or not last.tied or last.is_difference or last.rows.start > lines[0]:
        return []
    below = [line for line in lines[-MOST_AFTERWORDS - 1 :] if line > last.row]
    is_of_totals = any(total.row in last.rows for total in reading.totals[:-1])
    stand_apart = all(
        line not in body.keyed
        and body.roles.get(line) not in TOTAL_ROLES
        and not body.are_parted(last.row, line)
        and (body.is_well_keyed or not all(body.series[i].printed[line] for i in last.tied))
        for line in below
    )
    fits = len(below) <= MOST_AFTERWORDS and (is_of_totals or body.is_well_keyed)
    return below if fits and stand_apart else []
