"""Finds a table's totals under a few readings, and keeps the one that ties best."""

from __future__ import annotations

from collections.abc import Mapping

from msgspec import Struct

from crossfoot.checks.figure_columns import TOTAL_ROLES
from crossfoot.checks.table_body import TableBody
from crossfoot.checks.totals.claims import Claim
from crossfoot.checks.totals.stack import Vector
from crossfoot.checks.totals.totals_above import Head, heads_of
from crossfoot.checks.totals.walk import Total, Walk


class Trial(Struct):
    totals: list[Total]  # in the order of their rows
    unsettled: list[Total]  # rows that look like totals, match nothing, and stay records
    memos: list[int]
    breakdowns: list[Head]  # rows whose indented parts do not add up to them

    @property
    def merit(self) -> int:
        return 2 * self.ties - len(self.totals) - len(self.unsettled)

    @property
    def ties(self) -> int:
        return sum(bool(total.tied) for total in self.totals)


def best_reading(
    body: TableBody,
    lines: list[int],
    claims: Mapping[int, Claim],
    optional: Mapping[int, Vector],
    adjustments: list[int],
    ignored: int | None,
) -> Trial:
    def read(heads: list[Head], claims: Mapping[int, Claim]) -> Trial:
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
        return Trial(totals, walk.unsettled, memos, breakdowns)

    reading, outline = read([], claims), []
    if lines and not _is_whole(reading, lines):
        heads = heads_of(body, lines, ignored)
        for chosen in filter(None, (_borne_out(heads), heads)):
            other = read(chosen, claims)
            # Setting aside lines that do not add up must be earned, by more totals that do.
            if other.merit >= reading.merit and (chosen is not heads or other.ties > reading.ties):
                reading, outline = other, chosen
    # A line may be a sum or difference of others and yet be a record, as equity is.
    guessed = {
        total.row
        for total in reading.totals
        if total.tied
        and (role := body.roles.get(total.row)) not in TOTAL_ROLES
        and (role is None or total.is_difference)
    }
    if guessed and any(total.is_wrong for total in reading.totals):
        other = read(outline, {row: claim for row, claim in claims.items() if row not in guessed})
        if not any(total.is_wrong for total in other.totals) and other.ties:
            reading = other
    return reading


def _is_whole(reading: Trial, lines: list[int]) -> bool:
    totals = reading.totals
    return (
        bool(totals)
        and not reading.unsettled
        and all(total.tied and not total.is_difference for total in totals)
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
