"""Lets the last report say which lines are records: one with no figure looks like a heading."""

from __future__ import annotations

from collections.abc import Mapping

from msgspec.structs import replace

from crossfoot.checks import restate
from crossfoot.model import Row, Table
from crossfoot.refresh.matching.profiles import Held
from crossfoot.sheets.content.arranging import SECTION_JOINER
from crossfoot.sheets.store.hidden_sheet import Import
from crossfoot.values.vocabulary import plain


def with_known_records(
    table: Table, target: Import, held: Held, places: Mapping[str, int]
) -> Table:
    """A heading is a record if its words were one's, in the same column, and never a heading's.

    The table itself is returned if there is none such.
    """
    sections = [row for row in table.rows if row.kind == "section" and not row.overruled]
    if not sections or not held:
        return table
    added = {field.role: held.get(field.heading, ()) for field in target.fields}
    headings = {
        plain(part) for path in added.get("section", ()) for part in str(path).split(SECTION_JOINER)
    }
    records: set[tuple[int, str]] = set()
    for heading, column in places.items():
        cells = held.get(heading, ())
        for cell, kind in zip(cells, added.get("kind") or ["data"] * len(cells), strict=False):
            if isinstance(cell, str) and kind == "data":
                records.add((column, plain(cell)))
            elif isinstance(cell, str):
                headings.add(plain(cell))

    def was_record(row: Row) -> bool:
        labels = {(index, plain(cell.text)) for index, cell in enumerate(row.cells) if cell.text}
        return labels <= records and headings.isdisjoint(label for _, label in labels)

    known = {id(row) for row in sections if was_record(row)}
    if not known:
        return table
    rows = [replace(row, kind="data", level=0) if id(row) in known else row for row in table.rows]
    table = replace(table, rows=rows)
    restate(table)
    return table
