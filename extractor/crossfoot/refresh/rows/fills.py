"""The colours that the user gave to records, which follow them as notes do."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence

from crossfoot.sheets.books.book import Rect, Style
from crossfoot.sheets.books.transaction import Transaction
from crossfoot.sheets.content.sheet_content import SheetRow
from crossfoot.sheets.import_on_sheet import ImportOnSheet
from crossfoot.sheets.painting import areas_of
from crossfoot.sheets.store.hidden_sheet import Typed

Rows = Sequence[tuple[SheetRow | None, Typed]]


class Fills:
    """Gives each row of `standing` its fills. One that covers a whole column is the column's."""

    def __init__(self, changes: Transaction, standing: ImportOnSheet) -> None:
        self._changes, self._standing = changes, standing
        self._old = [(standing.line_of(row), row) for row in standing.rows]
        self._usual: dict[int, str] = {}
        area, span, top = standing.table.area, standing.span, standing.top
        found = changes.book.fills(standing.table.sheet, Rect(top, span[0], area.bottom, span[-1]))
        for column in {column for _, column in found}:
            own = [
                (row, fill)
                for at, (line, row) in enumerate(self._old, top)
                if (fill := found.get((at, column), "")) != self._mark(line, column)
            ]
            counts = Counter(fill for _, fill in own)
            for fill, count in counts.most_common(1):
                if "" not in counts and count > max(len(own) / 2, 1):
                    self._usual[column] = fill
            for row, fill in own:
                if fill and fill != self._usual.get(column):
                    row.fills[column - area.left] = fill

    def note_way_back(self) -> None:
        # Painting may rewrite cells next to the Table, which Excel then stretches over them.
        self._changes.on_failure(self._changes.book.resize_table, self._standing.table)
        self._changes.on_failure(self.paint, self._old)

    def paint(self, rows: Rows) -> None:
        """Only columns in which the user has, or had, a fill are touched."""
        standing = self._standing
        book, sheet, left = self._changes.book, standing.table.sheet, standing.table.area.left
        columns = {left + across for _, row in (*self._old, *rows) for across in row.fills}
        strokes = defaultdict(list)
        for column in columns.union(self._usual).intersection(standing.span):
            for at, (line, row) in enumerate(rows, standing.top):
                own = row.fills.get(column - left) or self._usual.get(column, "")
                strokes[self._mark(line, column) or own].append((column, at))
        for fill, cells in strokes.items():
            book.paint(sheet, areas_of(cells), Style(fill=fill))

    def _mark(self, line: SheetRow | None, column: int) -> str | None:
        """The colour of a cell that is doubtful or fails a check."""
        styles = line.cell_styles.items() if line else ()
        return next(
            (s.fill for field, s in styles if self._standing.columns[field] == column), None
        )
