"""What the user is told of a search: the readings that came close, and ties that may be luck."""

from __future__ import annotations

from math import log10

from crossfoot.boxes import shared_area, touch
from crossfoot.checks import restate
from crossfoot.judging.search import LEAST_GAIN, SearchResult, TriedReversal, surroundings
from crossfoot.model import Check, RunnerUp, Table

NEAR = 1.0  # a reading that scores this much less than the best is still worth offering
# A total of this many digits is met by chance once in a thousand times or less. Each tenfold in
# the readings tried asks for one more.
TELLING_DIGITS = 4


def note_close_calls(tables: list[Table], result: SearchResult) -> None:
    """Each table's runners-up are listed best first."""
    for trial in sorted(result.trials, key=lambda trial: (trial.kept, -trial.gain)):
        table = _table_at(trial, tables)
        if table is None or not trial.changed or trial.gain < -NEAR:
            continue
        decision = trial.decision
        if trial.kept:
            _doubt_lucky_tie(table, result)
            other = RunnerUp(decision.outcome(decision.answer), decision.page, (decision.key,))
        else:
            other = RunnerUp(
                decision.outcome(not decision.answer), decision.page, (decision.reversal,)
            )
        table.runners_up.append(other)
        if trial.gain > LEAST_GAIN and not trial.kept:
            detail = f"Page {decision.page} could be read in another way, which is about as good."
            table.checks.append(Check("Close call", False, detail, page=decision.page))


def _table_at(trial: TriedReversal, tables: list[Table]) -> Table | None:
    """The table that a decision lies in or next to."""
    decision = trial.decision
    shares = [
        (shared_area(area.box, decision.box), table)
        for table in tables
        for area in table.areas
        if area.page == decision.page and touch(area.box, surroundings(decision))
    ]
    return max(shares, key=lambda pair: pair[0])[1] if shares else None


def _doubt_lucky_tie(table: Table, result: SearchResult) -> None:
    if table.status != "tied" or any(
        before.status == "tied" and _overlap(before, table) for before in result.first.tables
    ):
        return
    if _digits_matched(table) < TELLING_DIGITS + log10(len(result.trials)):
        detail = "Its totals agree only on a second reading, and are too small to rule out chance."
        table.checks.append(Check("Close call", False, detail, "gap"))
        restate(table)


def _overlap(one: Table, other: Table) -> bool:
    return any(a.page == b.page and touch(a.box, b.box) for a in one.areas for b in other.areas)


def _digits_matched(table: Table) -> int:
    """In the printed figures that were recomputed, without the zeros at either end."""
    figures = [cell.text for row in table.rows for cell in row.cells if cell.type == "number"]
    # A figure that is printed outside the table has no place, but is as long as any in it.
    longest = max(map(_significant, figures), default=0)
    return sum(
        longest
        if row is None or column is None
        else _significant(table.rows[row].cells[column].text)
        for check in table.checks
        if check.passed and check.kind in ("total", "balance")
        for row, column in [(check.place.row, check.place.column)]
    )


def _significant(text: str) -> int:
    return len("".join(filter(str.isdigit, text)).strip("0"))
