"""The cells of a Table and those around it, read in one go."""

from __future__ import annotations

from crossfoot.sheets.books.book import LAST_COLUMN, LAST_ROW, Book, Rect, TableInfo, Value

FARTHEST_MARGIN = 200  # rows between a Table and the lines that were written above or under it

Rows = list[dict[int, Value]]  # each row's filled cells, by sheet column


class TableAndMargins:
    """Rows start at the sheet's first column. `reach` widens `known` to the left and right."""

    def __init__(self, book: Book, table: TableInfo, reach: tuple[int, int] = (0, 0)) -> None:
        self.table = table
        area, used = table.area, book.used_area(table.sheet)
        self._others = [other.area for other in book.tables(table.sheet) if other != table]
        self.known = range(
            max(area.left - reach[0], 1), min(area.right + reach[1], LAST_COLUMN) + 1
        )
        first = max(area.top - FARTHEST_MARGIN, 1)
        last = min(max(used.bottom, area.bottom), area.bottom + FARTHEST_MARGIN, LAST_ROW)
        grid = book.read(table.sheet, Rect(first, 1, last, max(used.right, self.known[-1])))
        self.above, self.below = grid[: area.top - first], grid[area.bottom - first + 1 :]
        self.heading_row, *self.body = grid[area.top - first : area.bottom - first + 1]
        alongside = Rect(area.top, 1, area.bottom, LAST_COLUMN)
        self.foreign = {
            c for other in self._others if other.meets(alongside) for c in other.columns
        }

    def margin_columns(self, fields: int) -> range:
        """As wide as the Table was written, though it has lost columns since."""
        area = self.table.area
        beyond = [column for column in self.foreign if column > area.right]
        stop = min(area.left + fields, len(self.heading_row) + 1, *beyond)
        return range(area.left, max(stop, area.right + 1))

    def margin_rows(self, columns: range) -> tuple[Rows, Rows]:
        """Upwards and downwards from the Table. Its Total Row is the user's, and so left empty."""
        area = self.table.area
        # Another import's lines read much the same, so the search ends at the next Table.
        stacked = [o for o in self._others if o.meets(Rect(1, area.left, LAST_ROW, area.right))]
        ceiling = max((other.bottom for other in stacked if other.bottom < area.top), default=0)
        floor = min((other.top for other in stacked if other.top > area.bottom), default=LAST_ROW)
        above, under = (
            [{c: row[c - 1] for c in columns if row[c - 1] is not None} for row in rows]
            for rows in (
                self.above[::-1][: area.top - 1 - ceiling],
                self.below[: floor - area.bottom - 1],
            )
        )
        return above, [{}, *under[1:]] if self.table.has_totals else under
