"""Renews the lines above and under a Table, wherever the user has moved them."""

from __future__ import annotations

from collections.abc import Iterable

from crossfoot.refresh.rows.moved_lines import MovedLines
from crossfoot.refresh.rows.repainting import repaint_lines
from crossfoot.refresh.rows.reshaping import Reshaping, pair_closing
from crossfoot.sheets.books.book import Attached, Rect, Spot, Value, column_letters
from crossfoot.sheets.books.transaction import Transaction
from crossfoot.sheets.content import formats
from crossfoot.sheets.content.check_lines import with_correction
from crossfoot.sheets.content.margins import HEAD_LINES, STATUS_LINE, TITLE_LINE
from crossfoot.sheets.content.sheet_content import SheetRow
from crossfoot.sheets.import_on_sheet import ImportOnSheet
from crossfoot.sheets.margin_rows import is_edited_copy, is_ours, margin_cells
from crossfoot.sheets.painting import areas_of, runs_of
from crossfoot.sheets.placement import Placement
from crossfoot.sheets.side_sheets import Aside, describe


class OuterLines:
    """Adds to `lost` what the user typed in the cells that it writes."""

    def __init__(
        self, changes: Transaction, standing: ImportOnSheet, reshaping: Reshaping, lost: list[Aside]
    ) -> None:
        self._changes, self._standing, self._reshaping = changes, standing, reshaping
        self._book, self._sheet, self._lost = changes.book, standing.table.sheet, lost
        self._moved = MovedLines(changes, standing)
        self._waiting: dict[int, dict[int, Value]] = {}  # cells to write, by row and column

    def empty_closing(self) -> None:
        standing = self._standing
        for index, at in standing.closing.items():
            going = standing.span if at in self._reshaping.closing_gone else ()
            line = standing.content.closing[index]
            self._replace(at, line, self._remarks_on(at, line) | dict.fromkeys(going))
            self._comment(at, standing.content.closing[index], None)
        self._write_waiting()

    def write(self, placement: Placement) -> None:
        standing, columns = self._standing, self._standing.columns
        looks: list[tuple[int, SheetRow | None, SheetRow | None]] = []
        old_closing, new_closing = standing.content.closing, placement.content.closing
        renewed: dict[int, tuple[int | None, SheetRow]] = {
            id(old_closing[old]): placement.closing[new]
            for old, new in pair_closing(old_closing, new_closing)
        }
        for index, (at, line) in enumerate(placement.closing):
            self._replace(at, None, margin_cells(line, columns, placement.values(at, line)))
            self._comment(at, None, line)
            looks.append((at, self._reshaping.closing_before.get(index), line))
        # A row that was put in looks like the one above it, whatever that was.
        if fresh := [(column, at) for at, old, _ in looks if not old for column in standing.span]:
            self._book.paint(self._sheet, areas_of(fresh), formats.PLAIN)
        for index, (old, new) in enumerate(
            zip(standing.content.head, placement.content.head, strict=True)
        ):
            row = standing.head.get(index) or self._free_row(index, old, new)
            renewed[id(old)] = row, new
            if row and not (index == TITLE_LINE and self._is_their_title(row, old, new)):
                remarks = self._remarks_on(row, old) if index == STATUS_LINE else {}
                self._replace(row, old, remarks | margin_cells(new, columns, new.values))
                looks.append((row, old, new))
        self._write_waiting()
        self._moved.link(renewed, self._reshaping.shifts)
        repaint_lines(self._changes, standing, looks)

    def _free_row(self, index: int, old: SheetRow, new: SheetRow) -> int | None:
        """The place of a line that was empty last time, or of a status that the user cleared."""
        at = self._standing.table.area.top - HEAD_LINES + index
        if (
            at < 1
            or not _any_filled(new.values)
            or (_any_filled(old.values) and index != STATUS_LINE)
        ):
            return None
        return None if _any_filled(self._read(at).values()) else at

    def _is_their_title(self, at: int, old: SheetRow, new: SheetRow) -> bool:
        """An edited title stays, unless it still says what is no longer so."""
        found = self._read(at).values()
        return old.label == new.label or not any(is_edited_copy(old.label, one) for one in found)

    def _remarks_on(self, at: int, line: SheetRow) -> dict[int, Value]:
        """Empties words beside a status or total, such as "Agreed": they speak of last month's.

        Where the user has figures or formulas in that row too, the words are their labels.
        """
        found = self._read(at)
        theirs = [c for c in self._standing.margin if found[c] and not is_ours(line, found[c])]
        return dict.fromkeys(theirs) if all(isinstance(found[c], str) for c in theirs) else {}

    def _read(self, at: int) -> dict[int, Value]:
        standing = self._standing
        columns = range(standing.span[0], max(standing.span.stop, standing.margin.stop))
        [cells] = self._book.read(self._sheet, Rect(at, columns[0], at, columns[-1]))
        return dict(zip(columns, cells, strict=True)) | self._waiting.get(at, {})

    def _replace(self, at: int, old: SheetRow | None, new: dict[int, Value]) -> None:
        """Clears what is left of the old line, wherever in its row that now stands."""
        found, standing = self._read(at), self._standing
        placed = margin_cells(old, standing.columns, old.values) if old else {}
        ours = {column for column in standing.margin if old and is_ours(old, found[column])}
        if old and sum(value is not None for value in old.values) <= len(ours):
            placed = {}  # it is whole, so whatever stands in its usual cells is the user's
        wanted = dict.fromkeys([*ours, *placed]) | new
        record = old.label if old else describe(v for v in new.values() if isinstance(v, str))
        for column in sorted(wanted.keys() - ours):
            if found[column] is not None:
                why = "The line was replaced"
                self._lost.append(Aside(why, record, column_letters(column), found[column]))
        if changed := {column: value for column, value in wanted.items() if value != found[column]}:
            self._waiting[at] = self._waiting.get(at, {}) | changed

    def _write_waiting(self) -> None:
        """Lines that follow each other go as one block, if only empty cells lie between."""
        waiting, self._waiting = self._waiting, {}
        for rows in runs_of(sorted(waiting)):
            columns = [column for at in rows for column in waiting[at]]
            whole = Rect(rows[0], min(columns), rows[-1], max(columns))
            in_the_way = self._book.has_merged_cells(self._sheet) or any(
                value is not None and column not in waiting[at]
                for at, found in zip(rows, self._book.read(self._sheet, whole), strict=True)
                for column, value in enumerate(found, whole.left)
            )
            parts = [Rect(at, r[0], at, r[-1]) for at in rows for r in runs_of(sorted(waiting[at]))]
            for area in parts if in_the_way else [whole]:
                block = [[waiting[at].get(column) for column in area.columns] for at in area.rows]
                self._changes.write(self._sheet, area.top, area.left, block)

    def _comment(self, at: int, old: SheetRow | None, new: SheetRow | None) -> None:
        """The comments on corrected totals."""
        before, after = (line.comments if line else {} for line in (old, new))
        attachments = self._book.attachments(self._sheet) if before or after else {}
        for field in {*before, *after}:
            if column := self._standing.columns[field]:
                spot = Spot(self._sheet, at, column)
                found = attachments.get(spot, Attached())
                self._changes.attach(spot, with_correction(found, after.get(field)), over=found)


def _any_filled(values: Iterable[Value]) -> bool:
    return any(value is not None for value in values)
