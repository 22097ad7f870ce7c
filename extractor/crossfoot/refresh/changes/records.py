"""The records that a refresh adds, removes and alters."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Literal, NamedTuple

from crossfoot.refresh.rows.rewriting import NewRow
from crossfoot.sheets.books.book import Value
from crossfoot.sheets.content.sheet_content import SheetRow, comparable
from crossfoot.sheets.import_on_sheet import ImportOnSheet
from crossfoot.sheets.store.hidden_sheet import Typed

_NIL = Decimal()


class RecordChange(NamedTuple):
    kind: Literal["New", "Gone", "Altered"]
    old_line: SheetRow | None
    new_line: SheetRow | None
    typed: Typed  # all that there is of a row which the user added
    old: Sequence[Value]  # as the sheet showed it
    new: Sequence[Value]

    def differing(self, fields: Sequence[int]) -> list[int]:
        return [i for i in fields if comparable(self.old[i]) != comparable(self.new[i])]


def record_changes(
    standing: ImportOnSheet, rows: Sequence[NewRow], compared: Sequence[int]
) -> Iterator[RecordChange]:
    """In the new report's order, and then those that are gone. Headings are not records."""
    nothing = [None] * len(standing.columns)
    for row in rows:
        line = row.line
        if line is None or line.kind == "section" or line.values == nothing:
            continue
        if row.was is None:
            yield RecordChange("New", None, line, Typed(None), nothing, line.values)
            continue
        was = standing.rows[row.was]
        old = (standing.line_of(was), line, Typed(None), standing.shown(was))
        if (change := RecordChange("Altered", *old, line.values)).differing(compared):
            yield change
    again = {row.was for row in rows}
    for typed in (row for index, row in enumerate(standing.rows) if index not in again):
        line, cells = standing.line_of(typed), standing.shown(typed)
        if cells != nothing and not (line and line.kind == "section"):
            yield RecordChange("Gone", line, None, typed, cells, nothing)


def amount(value: Value) -> Decimal:
    return Decimal(repr(value)) if isinstance(value, float) else _NIL
