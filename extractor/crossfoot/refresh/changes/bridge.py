"""The way from a column's old total to its new one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from crossfoot.refresh.changes.records import RecordChange, amount
from crossfoot.refresh.rows.rewriting import NewRow
from crossfoot.sheets.content.sheet_content import SheetRow
from crossfoot.sheets.import_on_sheet import ImportOnSheet

# How often each line counts, by its report and row. None counts each line of data once.
Weights = Mapping[tuple[int, int], int] | None


class Bridge(NamedTuple):
    label: str
    before: Decimal
    now: Decimal
    steps: dict[str, list[Decimal]]  # by the kind of change, what each record adds

    @property
    def rest(self) -> Decimal:
        return self.now - self.before - sum(map(sum, self.steps.values()))


def bridge_of(
    field: int,
    standing: ImportOnSheet,
    rows: Sequence[NewRow],
    changes: Sequence[RecordChange],
) -> Bridge | None:
    """A statement's is that of its last total, and a listing's that of the sum of its rows."""
    lines = [row.line for row in rows if row.line]
    totals = [
        (old, row.line)
        for row in rows
        if row.line and row.line.kind != "balance" and field in row.line.sums
        if row.was is not None and (old := standing.line_of(standing.rows[row.was]))
    ]
    if totals:
        old, new = totals[-1]
        weights = _weights(standing.content.lines, old, field), _weights(lines, new, field)
        ends = amount(old.values[field]), amount(new.values[field])
        return Bridge(new.label or "Total", *ends, _steps(field, changes, *weights))
    if any(line.kind == "subtotal" for line in lines):
        return None  # its lines add up to nothing that it prints
    theirs = {row.was for row in rows if not row.line}  # rows that the user added, and that stay
    before = (
        amount(standing.shown(row)[field]) * _weight(standing.line_of(row), None)
        for index, row in enumerate(standing.rows)
        if index not in theirs
    )
    now = (amount(line.values[field]) * _weight(line, None) for line in lines)
    ends = sum(before, Decimal()), sum(now, Decimal())
    return Bridge("Sum of the rows", *ends, _steps(field, changes, None, None))


def _steps(
    field: int, changes: Sequence[RecordChange], old: Weights, new: Weights
) -> dict[str, list[Decimal]]:
    steps: dict[str, list[Decimal]] = {"New": [], "Gone": [], "Altered": []}
    for change in changes:
        weight = _weight(change.new_line, new)
        # Format 1 kept no sums, so last month's lines then count as this month's do.
        old_weight = weight if old == {} else _weight(change.old_line, old)
        if step := amount(change.new[field]) * weight - amount(change.old[field]) * old_weight:
            steps[change.kind].append(step)
    return steps


def _weights(lines: Sequence[SheetRow], total: SheetRow, field: int) -> Weights:
    """With what sign each line goes into the total, through all the subtotals between."""
    order = {(line.report, line.row): index for index, line in enumerate(lines)}
    weights: dict[tuple[int, int], int] = defaultdict(int)
    waiting = [(total, 1, frozenset[int]())] if field in total.sums else []
    while waiting:
        line, sign, within = waiting.pop()
        if field not in line.sums or line.row in within:
            weights[line.report, line.row] += sign
            continue
        for term in line.sums[field]:
            first, last = (order.get((line.report, row), -1) for row in term.rows)
            parts = lines[first : last + 1] if term.column == field and first >= 0 else ()
            waiting += ((part, sign * term.sign, within | {line.row}) for part in parts)
    return dict(weights)


def _weight(line: SheetRow | None, weights: Weights) -> int:
    if weights is None:
        return line is None or line.kind == "data"
    return weights.get((line.report, line.row), 0) if line else 0
