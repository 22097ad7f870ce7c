"""Makes room on a sheet for an import's new rows and columns, and takes away what is left over."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from msgspec.structs import replace

from crossfoot.choices import fold
from crossfoot.refresh.rows.pairing import Pairs
from crossfoot.sheets.books.book import Shift
from crossfoot.sheets.books.transaction import Transaction, check_fits
from crossfoot.sheets.content.sheet_content import SheetRow
from crossfoot.sheets.content.undated import undated
from crossfoot.sheets.import_on_sheet import ImportOnSheet, find_table
from crossfoot.sheets.painting import runs_of


class Edit:
    """Turns one block of sheet rows into `count` others. Those in `anchors` keep their cells."""

    def __init__(self, rows: Sequence[int], end: int, anchors: Pairs, count: int) -> None:
        inserted, previous = [], -1
        for old, new in [*anchors, (len(rows), count)]:
            if new - previous > 1:
                inserted.append((rows[old] if old < len(rows) else end + 1, new - previous - 1))
            previous = new
        self.gone = sorted(set(rows) - {rows[old] for old, _ in anchors})
        self.insertion = Shift(inserted)
        runs = runs_of(_moved(self.insertion, self.gone))
        self.deletion = Shift([(run[0], len(run)) for run in runs], delete=True)
        fresh = (row for at, size in self.insertion.inverse().runs for row in range(at, at + size))
        kept = _moved(self.insertion, (rows[old] for old, _ in anchors))
        self.rows = _moved(self.deletion, sorted([*kept, *fresh]))


class Reshaping:
    def __init__(
        self, standing: ImportOnSheet, anchors: Pairs, count: int, closing: Sequence[SheetRow]
    ) -> None:
        self._table, self._bands = standing.table, _bands(standing)
        area = standing.table.area
        self.table = replace(standing.table, area=replace(area, bottom=area.top + count))
        check_fits(replace(area, bottom=area.top + count + len(closing) + 1))
        self._body = Edit(area.rows[1:], area.bottom, anchors, count)

        rows = sorted(standing.closing.values())
        old = [standing.content.closing[index] for index in sorted(standing.closing)]
        staying = pair_closing(old, closing)
        gap = int(bool(closing) and not rows)
        end = rows[-1] if rows else area.bottom + standing.table.has_totals
        self._foot = Edit(rows, end, staying, gap + len(closing))
        self.closing_rows = [row + count - len(standing.rows) for row in self._foot.rows[gap:]]
        self.closing_before = {new: old[index] for index, new in staying}
        self.closing_gone = self._foot.gone

    @property
    def shifts(self) -> list[Shift]:
        # The lines under the Table go first, which leaves its own rows numbered as they were.
        foot, body = self._foot, self._body
        return self._banded(foot.insertion, foot.deletion, body.insertion, body.deletion)

    def apply(self, changes: Transaction) -> None:
        table = self._table
        for shift in self._banded(self._foot.insertion, self._foot.deletion, self._body.insertion):
            changes.shift(table.sheet, shift)
        # Rows put in under a Table are not yet part of it.
        added = sum(count for _, count in self._body.insertion.runs)
        grown = replace(table, area=replace(table.area, bottom=table.area.bottom + added))
        changes.resize_table(find_table(changes.book, table.name, table.sheet), grown)
        for shift in self._banded(self._body.deletion):
            # Nor are those that the way back would put there.
            changes.on_failure(changes.book.resize_table, grown)
            changes.shift(table.sheet, shift)

    def _banded(self, *shifts: Shift) -> list[Shift]:
        return [
            Shift(shift.runs, band, delete=shift.delete)
            for shift in shifts
            for band in self._bands
            if shift.runs
        ]


def _bands(standing: ImportOnSheet) -> list[range | None]:
    """Whole rows where that keeps things together and nothing stands beside; else our columns."""
    own, span = standing.table.area.columns, standing.span
    if not standing.hemmed_in and (standing.overhung or span != own):
        return [None]
    # Excel will not shift a Table's cells in one go with others.
    return [
        band for band in (range(span.start, own.start), own, range(own.stop, span.stop)) if band
    ]


def pair_closing(old: Sequence[SheetRow], new: Sequence[SheetRow]) -> Pairs:
    """By label, or else by kind: "Closing balance" is still that when it is worded otherwise."""

    def labels(lines: Sequence[SheetRow]) -> list[str]:
        return [fold(undated(line.label)) for line in lines]

    if [line.kind for line in old] == [line.kind for line in new]:
        return [(index, index) for index in range(len(old))]
    blocks = SequenceMatcher(None, labels(old), labels(new), autojunk=False).get_matching_blocks()
    return [(block.a + i, block.b + i) for block in blocks for i in range(block.size)]


def _moved(shift: Shift, rows: Iterable[int]) -> list[int]:
    return [ends[0] for row in rows if (ends := shift.moved(row, row))]
