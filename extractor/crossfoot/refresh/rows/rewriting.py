"""Puts new rows in an import's place, and keeps what the user has built on it."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from crossfoot.errors import CrossfootError
from crossfoot.refresh.rows.fills import Fills
from crossfoot.refresh.rows.outer_lines import OuterLines
from crossfoot.refresh.rows.own_formulas import (
    COMMON_ROW,
    ColumnFormula,
    Dependents,
    Relocation,
    is_newly_broken,
)
from crossfoot.refresh.rows.pairing import Pairs
from crossfoot.refresh.rows.repainting import Repainting
from crossfoot.refresh.rows.reshaping import Reshaping
from crossfoot.sheets.books.book import Attached, Formula, Spot, Value
from crossfoot.sheets.books.formulas import filled
from crossfoot.sheets.books.transaction import Transaction
from crossfoot.sheets.content.sheet_content import Content, SheetRow
from crossfoot.sheets.import_on_sheet import ImportOnSheet
from crossfoot.sheets.placement import Placement
from crossfoot.sheets.side_sheets import Aside, describe
from crossfoot.sheets.store.hidden_sheet import Typed


class NewRow(Struct):
    line: SheetRow | None
    typed: Typed
    was: int | None = None  # the index of the present row that `typed` comes from


class Rewriting:
    """`content` has the fields of `standing`, in the same order."""

    def __init__(
        self,
        changes: Transaction,
        standing: ImportOnSheet,
        formulas: dict[str, ColumnFormula],
        content: Content,
        rows: Sequence[NewRow],
        anchors: Pairs,
    ) -> None:
        self.changes, self.standing, self.content = changes, standing, content
        self.book, self.sheet = changes.book, standing.table.sheet
        self.formulas, self.rows, self.anchors = formulas, rows, anchors
        self._anchored = set(anchors)
        self.reshaping = Reshaping(standing, anchors, len(rows), content.closing)
        top = standing.top
        moved = {top + row.was: at for at, row in enumerate(rows, top) if row.was is not None}
        self.relocation = Relocation(standing, self.reshaping.shifts, moved)
        self.lost: list[Aside] = []
        self.broken: list[tuple[Spot, str]] = []  # formulas that pointed at rows which went

    def run(self, fills: Fills) -> Placement:
        standing, changes = self.standing, self.changes
        fills.note_way_back()
        repainting = Repainting(changes, standing)
        outer = OuterLines(changes, standing, self.reshaping, self.lost)
        block = [self._cells(row) for row in self.rows]
        self._fill_down(block)

        # Emptied first, so that only formulas which stay behind can be hurt by the shifts.
        self._empty()
        outer.empty_closing()
        dependents = Dependents(changes, standing.table, self.reshaping.shifts)
        self.broken = dependents.broken
        self.reshaping.apply(changes)
        dependents.stretch(self.reshaping.table.area.bottom)

        for index, row in enumerate(self.rows):
            for across, attached in row.typed.attached.items():
                if attached.link or (row.was, index) not in self._anchored:
                    changes.attach(self._spot(index, across), attached, over=Attached())
        blank = [[None] * len(standing.span)] * len(block)
        changes.write(self.sheet, standing.top, standing.span[0], block, over=blank)
        placement = Placement(
            self.reshaping.table,
            self.content,
            standing.columns,
            self._rename_columns(),
            [(at, row.line) for at, row in enumerate(self.rows, standing.top) if row.line],
            list(zip(self.reshaping.closing_rows, self.content.closing, strict=True)),
        )
        outer.write(placement)
        repainting.paint(self.content.fields, [row.line for row in self.rows], self.anchors)
        fills.paint([(row.line, row.typed) for row in self.rows])
        # Excel stretches a Table over whatever is written right next to it.
        self.book.resize_table(placement.table)
        self.book.update_dependents(placement.table)
        return placement

    def _cells(self, row: NewRow) -> list[Value]:
        standing, left = self.standing, self.standing.span[0]
        cells: list[Value] = [None] * len(standing.span)
        for column, value in zip(
            standing.columns, row.line.values if row.line else (), strict=False
        ):
            if column:
                cells[column - left] = value
        typed = [
            *((standing.columns[i], standing.headings[i], v) for i, v in row.typed.over.items()),
            *((standing.own_columns.get(name), name, v) for name, v in row.typed.beside.items()),
        ]
        for column, heading, value in typed:
            moved = value if row.was is None else self.relocation.of_cell(value)
            if column and not _is_broken(value, moved):
                cells[column - left] = moved
            elif value is not None:
                record = describe(row.line.values if row.line else ())
                self.lost.append(Aside("What it points at is gone", record, heading, value))
        return cells

    def _fill_down(self, block: list[list[Value]]) -> None:
        standing = self.standing
        for heading, formula in self.formulas.items():
            text = self.relocation.of_column(formula.text)
            if is_newly_broken(formula.text, text):
                raise CrossfootError(
                    f'The formulas in the column "{heading}" point at a line that the new report '
                    "lacks; change them and try again."
                )
            across = standing.own_columns[heading] - standing.span[0]
            same = Formula(text) if filled(text, 1) == text else None
            for at, (cells, row) in enumerate(zip(block, self.rows, strict=True), standing.top):
                kind = row.line.kind if row.line else "data"
                if heading not in row.typed.beside and kind in formula.kinds:
                    cells[across] = same or Formula(filled(text, at - COMMON_ROW))
            if formula.seed is not None and heading not in self.rows[0].typed.beside:
                block[0][across] = self._seed(formula.seed)

    def _seed(self, value: Value) -> Value:
        """It stays in the first row, whichever record that is, while what it points at may move."""
        if not isinstance(value, Formula):
            return value
        return Formula(self.relocation.of_first_row(value.text))

    def _empty(self) -> None:
        standing, changes = self.standing, self.changes
        blank = [[None] * len(standing.span)] * len(standing.rows)
        staying = {row.was for i, row in enumerate(self.rows) if (row.was, i) in self._anchored}
        for index, row in enumerate(standing.rows):
            for across, attached in row.attached.items():
                if attached.link or index not in staying:  # emptying a cell may take its link
                    changes.attach(self._spot(index, across), Attached(), over=attached)
        changes.write(self.sheet, standing.top, standing.span[0], blank, over=standing.cells)

    def _rename_columns(self) -> list[str]:
        """Headings follow the report's, except those that the user has changed."""
        standing = self.standing
        headings, names = list(standing.headings), {}
        for index, (old, new) in enumerate(
            zip(standing.content.fields, self.content.fields, strict=True)
        ):
            column = standing.columns[index]
            if column and headings[index] == old.heading != new.heading:
                names[column], headings[index] = (old.heading, new.heading), new.heading
        if names:
            self.changes.rename_columns(self.reshaping.table, names)
        return headings

    def _spot(self, down: int, across: int) -> Spot:
        return Spot(self.sheet, self.standing.top + down, self.standing.table.area.left + across)


def _is_broken(before: Value, after: Value) -> bool:
    if isinstance(before, Formula) and isinstance(after, Formula):
        return is_newly_broken(before.text, after.text)
    return False
