"""A status or total that the user has moved away from its Table becomes a link to the new one."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from crossfoot.sheets.books.book import Formula, Rect, Shift, Value
from crossfoot.sheets.books.transaction import Transaction
from crossfoot.sheets.content.margins import TITLE_LINE
from crossfoot.sheets.content.sheet_content import SheetRow
from crossfoot.sheets.import_on_sheet import ImportOnSheet
from crossfoot.sheets.placement import LIVE_KINDS

Renewed = Mapping[int, tuple[int | None, SheetRow]]  # by an old line's id: the new row and line


class MovedLines:
    """Made before the rows change. Only a line that is whole, and not in its place, has moved."""

    def __init__(self, changes: Transaction, standing: ImportOnSheet) -> None:
        self._changes, self._standing = changes, standing
        content, book, sheet = standing.content, changes.book, standing.table.sheet
        missing = [
            *(one for i, one in enumerate(content.head) if i not in {*standing.head, TITLE_LINE}),
            *(one for i, one in enumerate(content.closing) if i not in standing.closing),
        ]
        missing = [line for line in missing if line.label and line.kind not in LIVE_KINDS]
        self._cells: list[tuple[SheetRow, int, Rect]] = []  # with the field that each shows
        # Another import's lines may read just the same.
        if missing and len(book.tables(sheet)) == 1:
            used = book.used_area(sheet)
            for at, row in enumerate(book.read(sheet, used), used.top):
                self._cells += self._found(missing, at, dict(enumerate(row, used.left)))

    def link(self, renewed: Renewed, shifts: Sequence[Shift]) -> None:
        standing = self._standing
        for old, field, cell in self._cells:
            row, new = renewed.get(id(old), (None, None))
            value = new.values[field] if new else None
            if row and value is not None and (column := standing.columns[field]):
                value = Formula(
                    f"={Rect.cell(row, column)}", value if isinstance(value, (str, float)) else None
                )
            place: Rect | None = cell
            for shift in shifts:
                place = place and shift.moved_area(place)
            if place:
                self._changes.write(standing.table.sheet, place.top, place.left, [[value]])

    def _found(
        self, lines: Sequence[SheetRow], at: int, cells: Mapping[int, Value]
    ) -> Iterator[tuple[SheetRow, int, Rect]]:
        """A line's figures, or its words if it has none."""
        standing = self._standing
        taken = at in standing.table.area.rows or at in {
            *standing.head.values(),
            *standing.closing.values(),
        }
        free = {
            column: value
            for column, value in cells.items()
            if not (taken and column in standing.span)
        }
        for line in lines:
            own = {field: value for field, value in enumerate(line.values) if value is not None}
            places: dict[int, int] = {}
            for field, value in own.items():
                same = (c for c, cell in free.items() if cell == value and c not in places.values())
                if column := next(same, None):
                    places[field] = column
            if len(places) == len(own):
                figures = [field for field, value in own.items() if isinstance(value, float)]
                yield from ((line, field, Rect.cell(at, places[field])) for field in figures or own)
