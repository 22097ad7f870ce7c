"""The lines of the Changes sheet. They show only columns that are in the Table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from crossfoot.checks.status import counted
from crossfoot.refresh.changes.bridge import Bridge, bridge_of
from crossfoot.refresh.changes.records import RecordChange, amount, record_changes
from crossfoot.refresh.rows.rewriting import NewRow
from crossfoot.sheets.content.sheet_content import Content
from crossfoot.sheets.import_on_sheet import ImportOnSheet
from crossfoot.sheets.placement import Placement
from crossfoot.sheets.side_sheets import BRIDGE, Line, inert
from crossfoot.values.vocabulary import ColumnMeaning, heading

MOST_LISTED = 5_000  # records of one Table; the bridge counts them all
UNEXPLAINED = "Other: rounding, or lines that were changed by hand"


def change_lines(
    standing: ImportOnSheet, rows: Sequence[NewRow], placement: Placement, fields: Sequence[int]
) -> list[Line]:
    """The bridges, then the records. `fields` are those whose cells may differ in one record."""
    content, headings = placement.content, placement.headings
    compared = [i for i in fields if content.fields[i].role == "printed" and placement.columns[i]]
    amounts = _amounts(content, compared)
    changes = list(record_changes(standing, rows, compared))
    lines: list[Line] = []
    for field in amounts if changes else ():
        if bridge := bridge_of(field, standing, rows, changes):
            lines += _bridge_lines(bridge, headings[field])
    for change in changes[:MOST_LISTED]:
        record = standing.record(change.new_line or change.old_line, change.typed)
        differing = change.differing(compared if change.kind == "Altered" else amounts)
        cells = [[headings[field], *_old_and_new(change, field)] for field in differing]
        lines += ([change.kind, record, *rest] for rest in cells or [[]])
    if (more := len(changes) - MOST_LISTED) > 0:
        lines.append(["More", f"{counted(more, 'more record')}, counted above"])
    lines = lines or [["None", "Every record is as it was"]]
    return [[placement.table.name, *line, *[None] * (6 - len(line))] for line in lines]


def _amounts(content: Content, fields: Sequence[int]) -> list[int]:
    """Those that the report adds up, or else all figures but rates and a running balance."""
    figures = [index for index in fields if content.fields[index].type == "number"]
    totalled = {i for line in content.lines if line.kind != "balance" for i in line.sums}
    sums = (line.values for line in content.closing if line.kind == "sum")
    totalled |= {i for cells in sums for i, cell in enumerate(cells) if isinstance(cell, float)}
    meanings = {index: heading(content.fields[index].heading) for index in figures}
    added = [
        index
        for index, meaning in meanings.items()
        if meaning not in (ColumnMeaning.RATE, ColumnMeaning.CODE)
        and "%" not in content.fields[index].number_format
    ]
    dated = any(field.type == "date" for field in content.fields)
    moving = [i for i in added if not (dated and meanings[i] is ColumnMeaning.BALANCE)]
    return [index for index in figures if index in totalled] or moving or added


def _bridge_lines(bridge: Bridge, column: str) -> Iterator[Line]:
    yield [BRIDGE, f"{bridge.label}, before", column, float(bridge.before)]
    for kind, steps in bridge.steps.items():
        if steps:
            records = f"{kind}: {counted(len(steps), 'record')}"
            yield [BRIDGE, records, column, None, None, float(sum(steps))]
    if bridge.rest:
        yield [BRIDGE, UNEXPLAINED, column, None, None, float(bridge.rest)]
    difference = float(bridge.now - bridge.before)
    yield [BRIDGE, f"{bridge.label}, now", column, None, float(bridge.now), difference]


def _old_and_new(change: RecordChange, field: int) -> Line:
    old, new = change.old[field], change.new[field]
    figures = all(value is None or isinstance(value, float) for value in (old, new))
    return [inert(old), inert(new), float(amount(new) - amount(old)) if figures else None]
