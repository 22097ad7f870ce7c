"""Puts new rows in an import's place, and keeps what the user has built on it."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from crossfoot.errors import CrossfootError
from crossfoot.refresh.rows.dependents import Dependents, WorkbookFormulas
from crossfoot.refresh.rows.outer_lines import OuterLines
from crossfoot.refresh.rows.own_formulas import (
    COMMON_ROW,
    ColumnFormula,
    Relocation,
    is_newly_broken,
)
from crossfoot.refresh.rows.pairing import Pairs
from crossfoot.refresh.rows.record_marks import RecordMarks
from crossfoot.refresh.rows.repainting import Repainting
from crossfoot.refresh.rows.reshaping import Reshaping
from crossfoot.sheets.books.book import Attached, Formula, Spot, Value
from crossfoot.sheets.books.formulas import filled
from crossfoot.sheets.books.transaction import Transaction
from crossfoot.sheets.content.check_lines import with_correction
from crossfoot.sheets.content.sheet_content import Content, SheetRow
from crossfoot.sheets.import_on_sheet import ImportOnSheet
from crossfoot.sheets.placement import Placement
from crossfoot.sheets.side_sheets import Aside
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
        self.reshaping = Reshaping(standing, anchors, len(rows), content.closing)
        top = standing.top
        self._moved = {top + row.was: at for at, row in enumerate(rows, top) if row.was is not None}
        self.relocation = Relocation(standing, self.reshaping.shifts, self._moved)
        self.lost: list[Aside] = []
        self.broken: list[tuple[Spot, str]] = []  # formulas that pointed at rows which went
        self.strayed: list[Spot] = []  # those that now point at another record

    def run(self, marks: RecordMarks, others: WorkbookFormulas, *, values_only: bool) -> Placement:
        standing, changes = self.standing, self.changes
        placement = Placement(
            self.reshaping.table,
            self.content,
            standing.columns,
            self._headings(),
            [(at, row.line) for at, row in enumerate(self.rows, standing.top) if row.line],
            list(zip(self.reshaping.closing_rows, self.content.closing, strict=True)),
            values_only,
        )
        marks.lift()
        repainting = Repainting(changes, standing, self.content)
        outer = OuterLines(changes, standing, self.reshaping, self.lost)
        block = [self._cells(placement, at, row) for at, row in enumerate(self.rows, standing.top)]
        self._fill_down(block)

        # Emptied first, so that only formulas which stay behind can be hurt by the shifts.
        attachments = self._empty()
        outer.empty_closing()
        kinds = [row.line.kind if row.line else "data" for row in self.rows]
        dependents = Dependents(
            changes, others, standing, self.reshaping.shifts, self._moved, kinds
        )
        self.broken, self.strayed = dependents.broken, dependents.strayed
        self.reshaping.apply(changes)
        dependents.repoint()

        for at, attached in attachments.items():
            changes.attach(self._spot(*at), attached, over=Attached())
        blank = [[None] * len(standing.span)] * len(block)
        changes.write(self.sheet, standing.top, standing.span[0], block, over=blank)
        renamed = zip(standing.columns, standing.headings, placement.headings, strict=True)
        if names := {column: (old, new) for column, old, new in renamed if column and old != new}:
            changes.rename_columns(self.reshaping.table, names)
        outer.write(placement)
        repainting.paint(self.content.fields, [row.line for row in self.rows], self.anchors)
        self.book.update_dependents(placement.table)
        marks.put_back([(row.line, row.typed) for row in self.rows])
        # Excel stretches a Table over whatever is written right next to it.
        self.book.resize_table(placement.table)
        changes.on_failure(self.book.resize_table, placement.table)
        return placement

    def _cells(self, placement: Placement, at: int, row: NewRow) -> list[Value]:
        standing, left = self.standing, self.standing.span[0]
        cells: list[Value] = [None] * len(standing.span)
        values = placement.values(at, row.line) if row.line else ()
        for column, value in zip(standing.columns, values, strict=False):
            if column:
                cells[column - left] = value
        typed = [
            *(
                (standing.columns[field], standing.headings[field], value)
                for field, value in row.typed.over.items()
                if standing.columns[field]
            ),
            *((standing.own_columns.get(name), name, v) for name, v in row.typed.beside.items()),
        ]
        for column, heading, value in typed:
            moved = value if row.was is None else self.relocation.of_cell(value)
            if column and not _is_broken(value, moved):
                cells[column - left] = moved
            elif value is not None:
                why = "What it points at is gone" if column else "Its column is gone"
                self.lost.append(Aside(why, standing.record(row.line, row.typed), heading, value))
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

    def _empty(self) -> dict[tuple[int, int], Attached]:
        """Gives the comments and links that must be put on the new rows, by row and column."""
        standing, left = self.standing, self.standing.table.area.left
        wanted = {
            (i, c): one for i, row in enumerate(self.rows) for c, one in row.typed.attached.items()
        }
        for index, row in enumerate(self.rows):
            for field, text in row.line.comments.items() if row.line else ():
                if column := standing.columns[field]:
                    at = (index, column - left)
                    wanted[at] = with_correction(wanted.get(at, Attached()), text)
        anchored = dict(self.anchors)
        for index, typed in enumerate(standing.rows):
            for across, attached in typed.attached.items():
                at = (anchored.get(index, -1), across)
                if wanted.get(at) == attached and not attached.link:  # emptying may take a link
                    del wanted[at]
                else:
                    self.changes.attach(self._spot(index, across), Attached(), over=attached)
        blank = [[None] * len(standing.span)] * len(standing.rows)
        self.changes.write(self.sheet, standing.top, standing.span[0], blank, over=standing.cells)
        return wanted

    def _headings(self) -> list[str]:
        """They follow the report's, except those that the user has changed."""
        standing = self.standing
        fields = zip(standing.headings, standing.content.fields, self.content.fields, strict=True)
        return [new.heading if now == old.heading else now for now, old, new in fields]

    def _spot(self, down: int, across: int) -> Spot:
        return Spot(self.sheet, self.standing.top + down, self.standing.table.area.left + across)


def _is_broken(before: Value, after: Value) -> bool:
    if isinstance(before, Formula) and isinstance(after, Formula):
        return is_newly_broken(before.text, after.text)
    return False
