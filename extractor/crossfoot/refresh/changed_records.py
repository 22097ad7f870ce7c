"""The Changes sheet's lines: records that are new, gone or altered, and the bridge they make."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from crossfoot.checks.status import counted
from crossfoot.refresh.rows.rewriting import NewRow
from crossfoot.sheets.books.book import Formula, Value
from crossfoot.sheets.content.margins import EXACT_DECIMALS
from crossfoot.sheets.content.sheet_content import SheetRow, comparable
from crossfoot.sheets.import_on_sheet import ImportOnSheet
from crossfoot.sheets.placement import Placement
from crossfoot.sheets.side_sheets import BRIDGE, Line, inert
from crossfoot.sheets.store.hidden_sheet import Typed
from crossfoot.values.vocabulary import ColumnMeaning, heading

MOST_LISTED = 5_000  # records of one Table; the bridge counts them all

NEW, GONE, ALTERED = "New", "Gone", "Altered"

Weights = Mapping[tuple[int, int], int]  # how often each line counts, by its report and row


class _Change(NamedTuple):
    kind: str
    old_line: SheetRow | None
    new_line: SheetRow | None
    typed: Typed
    old: Sequence[Value]  # as the sheet showed it
    new: Sequence[Value]


class ChangedRecords:
    """Only columns that are in the Table are shown, and only rows that were.

    The fields from `known` on are new, and so have nothing to be compared with.
    """

    def __init__(
        self,
        standing: ImportOnSheet,
        rows: Sequence[NewRow],
        placement: Placement,
        keys: Sequence[int],
        known: int,
    ) -> None:
        self._standing, self._rows, self._placement = standing, rows, placement
        fields = placement.content.fields
        self._compared = [
            index
            for index, field in enumerate(fields[:known])
            if field.role == "printed" and placement.columns[index] and index not in keys
        ]
        self._amounts = self._amount_fields()
        self._old = {was: self._shown(row) for was, row in enumerate(standing.rows)}
        self._changes = list(self._find())

    def lines(self) -> list[Line]:
        """The bridges come first."""
        lines = [line for field in self._amounts for line in self._bridge(field)]
        lines += (line for change in self._changes[:MOST_LISTED] for line in self._listed(change))
        if (more := len(self._changes) - MOST_LISTED) > 0:
            lines.append(["More", f"{counted(more, 'more record')}, counted above", *[None] * 4])
        lines = lines if self._changes else [["None", "Every record is as it was", *[None] * 4]]
        return [[self._placement.table.name, *line] for line in lines]

    def _amount_fields(self) -> list[int]:
        """Those that the report adds up, or else all figures but rates and a running balance."""
        content = self._placement.content
        figures = [index for index in self._compared if content.fields[index].type == "number"]
        totalled = {i for line in content.lines if line.kind != "balance" for i in line.sums}
        sums = (line.values for line in content.closing if line.kind == "sum")
        totalled |= {i for cells in sums for i, cell in enumerate(cells) if isinstance(cell, float)}
        meanings = {
            index: heading(content.fields[index].heading)
            for index in figures
            if "%" not in content.fields[index].number_format
        }
        added = [
            i for i, one in meanings.items() if one not in (ColumnMeaning.RATE, ColumnMeaning.CODE)
        ]
        dated = any(field.type == "date" for field in content.fields)
        moving = [i for i in added if not (dated and meanings[i] is ColumnMeaning.BALANCE)]
        return [index for index in figures if index in totalled] or moving or added

    def _shown(self, row: Typed) -> list[Value]:
        line = self._standing.line_of(row)
        values = line.values if line else [None] * len(self._standing.columns)
        return [row.over.get(field, value) for field, value in enumerate(values)]

    def _find(self) -> Iterator[_Change]:
        standing, nothing = self._standing, [None] * len(self._standing.columns)
        again = {row.was for row in self._rows}
        for row in self._rows:
            if row.line is None or row.line.kind == "section":
                continue
            if row.was is None:
                if any(value is not None for value in row.line.values):
                    yield _Change(NEW, None, row.line, Typed(None), nothing, row.line.values)
                continue
            old, new = self._old[row.was], row.line.values
            if any(comparable(old[i]) != comparable(new[i]) for i in self._compared):
                line = standing.line_of(standing.rows[row.was])
                yield _Change(ALTERED, line, row.line, Typed(None), old, new)
        for was, typed in enumerate(standing.rows):
            line, old = standing.line_of(typed), self._old[was]
            if was not in again and any(old) and not (line and line.kind == "section"):
                yield _Change(GONE, line, None, typed, old, nothing)

    def _listed(self, change: _Change) -> Iterator[Line]:
        record = self._standing.record(change.new_line or change.old_line, change.typed)
        fields = self._compared if change.kind == ALTERED else self._amounts
        differing = [i for i in fields if comparable(change.old[i]) != comparable(change.new[i])]
        for field in differing:
            old, new = change.old[field], change.new[field]
            both = all(value is None or isinstance(value, float) for value in (old, new))
            difference = _rounded(_figure(new) - _figure(old)) if both else None
            yield [
                change.kind,
                record,
                self._placement.headings[field],
                inert(old),
                inert(new),
                difference,
            ]
        if not differing:
            yield [change.kind, record, *[None] * 4]

    def _bridge(self, field: int) -> Iterator[Line]:
        """A listing's is that of the sum of its rows, and a statement's that of its last total."""
        standing, name = self._standing, self._placement.headings[field]
        old_lines, new_lines = standing.content.lines, self._placement.content.lines
        ends = [
            row
            for row in self._rows
            if row.line and row.line.kind != "balance" and field in row.line.sums
        ]
        old_weights = new_weights = None
        if ends and (end := ends[-1]).line and end.was is not None:
            old_end = standing.line_of(standing.rows[end.was])
            old_weights, new_weights = (
                _weights(old_lines, old_end, field),
                _weights(new_lines, end.line, field),
            )
            label, after = end.line.label or "Total", _figure(end.line.values[field])
            before = _figure(old_end.values[field]) if old_end else 0.0
        elif any(line.kind == "subtotal" for line in new_lines):
            return  # its lines add up to nothing that it prints
        else:
            label, again = "Sum of the rows", {row.was for row in self._rows if not row.line}
            kept = (
                (standing.line_of(standing.rows[was]), cells)
                for was, cells in self._old.items()
                if was not in again
            )
            before = sum(_figure(cells[field]) * _weight(line, None) for line, cells in kept)
            after = sum(_figure(line.values[field]) * _weight(line, None) for line in new_lines)
        steps: dict[str, float] = defaultdict(float)
        counts: Counter[str] = Counter()
        for change in self._changes:
            # An earlier version kept no sums, so last month's lines then count as this month's do.
            known = (
                (change.old_line, old_weights)
                if old_weights != {}
                else (change.new_line, new_weights)
            )
            step = _figure(change.new[field]) * _weight(change.new_line, new_weights)
            step -= _figure(change.old[field]) * _weight(*known)
            steps[change.kind] += step
            counts[change.kind] += bool(step)
        yield [BRIDGE, f"{label}, before", name, _rounded(before), None, None]
        for kind in (NEW, GONE, ALTERED):
            if counts[kind]:
                records = counted(counts[kind], "line" if ends else "record")
                yield [BRIDGE, f"{kind}: {records}", name, None, None, _rounded(steps[kind])]
        if rest := _rounded(after - before - sum(steps.values())):
            yield [
                BRIDGE,
                "Other: rounding, or lines that were changed by hand",
                name,
                None,
                None,
                rest,
            ]
        yield [BRIDGE, f"{label}, now", name, None, _rounded(after), _rounded(after - before)]


def _weights(lines: Sequence[SheetRow], total: SheetRow | None, field: int) -> Weights:
    """With what sign each line goes into the total, through all the subtotals between."""
    order = {(line.report, line.row): index for index, line in enumerate(lines)}
    weights: dict[tuple[int, int], int] = defaultdict(int)
    waiting = [(total, 1, frozenset[int]())] if total and field in total.sums else []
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


def _weight(line: SheetRow | None, weights: Weights | None) -> int:
    if weights is None:
        return line is None or line.kind == "data"
    return weights.get((line.report, line.row), 0) if line else 0


def _figure(value: Value) -> float:
    value = value.result if isinstance(value, Formula) else value
    return value if isinstance(value, float) else 0.0


def _rounded(figure: float) -> float:
    return round(figure, EXACT_DECIMALS) + 0.0
