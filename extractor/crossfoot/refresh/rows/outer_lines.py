"""Renews the lines above and under a Table, wherever the user has moved them."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from crossfoot.refresh.rows.repainting import repaint_lines
from crossfoot.refresh.rows.reshaping import Reshaping
from crossfoot.sheets.books.book import Rect, Value, column_letters
from crossfoot.sheets.books.transaction import Transaction
from crossfoot.sheets.content import formats
from crossfoot.sheets.content.margins import HEAD_LINES
from crossfoot.sheets.content.sheet_content import SheetRow
from crossfoot.sheets.import_on_sheet import ImportOnSheet, is_ours, margin_cells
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

    def empty_closing(self) -> None:
        standing = self._standing
        for index, at in standing.closing.items():
            going = standing.span if at in self._reshaping.closing_gone else ()
            self._replace(at, standing.content.closing[index], dict.fromkeys(going))

    def write(self, placement: Placement) -> None:
        standing, columns = self._standing, self._standing.columns
        looks: list[tuple[int, SheetRow | None, SheetRow | None]] = []
        for index, (at, line) in enumerate(placement.closing):
            self._replace(at, None, margin_cells(line, columns, placement.closing_values(at, line)))
            looks.append((at, self._reshaping.closing_before.get(index), line))
        # A row that was put in looks like the one above it, whatever that was.
        if fresh := [(column, at) for at, old, _ in looks if not old for column in standing.span]:
            self._book.paint(self._sheet, areas_of(fresh), formats.PLAIN)
        for index, (old, new) in enumerate(
            zip(standing.content.head, placement.content.head, strict=True)
        ):
            if old != new and (row := standing.head.get(index) or self._free_row(index, old)):
                self._replace(row, old, margin_cells(new, columns, new.values))
                looks.append((row, old, new))
        repaint_lines(self._changes, standing, looks)

    def _free_row(self, index: int, old: SheetRow) -> int | None:
        """The place of a line that was empty last time. A line that the user changed is theirs."""
        area = self._standing.table.area
        at = area.top - HEAD_LINES + index
        if at < 1 or _any_filled(old.values):
            return None
        cells = self._book.read(self._sheet, replace(area, top=at, bottom=at))[0]
        return None if _any_filled(cells) else at

    def _replace(self, at: int, old: SheetRow | None, new: dict[int, Value]) -> None:
        ours = margin_cells(old, self._standing.columns, old.values) if old else {}
        record = describe((ours or new).values())
        for run in runs_of(sorted({*ours, *new})):
            found = self._book.read(self._sheet, Rect(at, run[0], at, run[-1]))
            for column, value in zip(run, found[0], strict=True):
                if value is not None and not (old and is_ours(old, ours.get(column), value)):
                    self._lost.append(
                        Aside("The line was replaced", record, column_letters(column), value)
                    )
            self._changes.write(self._sheet, at, run[0], [[new.get(c) for c in run]], over=found)


def _any_filled(values: Sequence[Value]) -> bool:
    return any(value is not None for value in values)
