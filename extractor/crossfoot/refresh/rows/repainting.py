"""Brings the formats of a refreshed Table up to date, and leaves the user's own alone."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence

from crossfoot.refresh.rows.pairing import Pairs
from crossfoot.sheets.books.book import Rect, Spot, Style
from crossfoot.sheets.books.transaction import Transaction
from crossfoot.sheets.content import formats
from crossfoot.sheets.content.sheet_content import Content, Field, SheetRow
from crossfoot.sheets.import_on_sheet import ImportOnSheet
from crossfoot.sheets.painting import areas_of, paint_lines


class Repainting:
    """Made before the rows change."""

    def __init__(self, changes: Transaction, standing: ImportOnSheet, new: Content) -> None:
        self._changes, self._standing = changes, standing
        self._book, self._sheet = changes.book, standing.table.sheet
        self._old = [standing.line_of(row) for row in standing.rows]
        self._usual = [field.number_format for field in standing.content.fields]
        self._own = set(filter(self._has_own_format, _reformatted(standing.content, new)))
        # Rows that the way back puts in again come without their formats.
        rows = [(at, None, line) for at, line in enumerate(self._old, standing.top)]
        changes.on_failure(
            paint_lines, self._book, self._sheet, rows, standing.columns, self._usual, self._own
        )

    def paint(
        self, fields: Sequence[Field], lines: Sequence[SheetRow | None], anchors: Pairs
    ) -> None:
        standing, top = self._standing, self._standing.top
        looks = zip(
            range(top, top + len(lines)), self._inherited(anchors, len(lines)), lines, strict=True
        )
        repaint_lines(self._changes, standing, list(looks), self._usual, self._own)
        widths = {}
        for index, (old, new) in enumerate(zip(standing.content.fields, fields, strict=True)):
            if not (column := standing.columns[index]):
                continue
            cells = [Rect(top, column, top + len(lines) - 1, column)]
            if old.number_format != new.number_format and index not in self._own:
                self._changes.on_failure(
                    self._book.paint, self._sheet, cells, Style(old.number_format)
                )
                self._format_column(
                    column, [_format(line, index) or new.number_format for line in lines]
                )
            if new.wrap and not old.wrap:
                self._book.paint(self._sheet, cells, Style(wrap=True))
            if new.width > old.width:
                widths[column] = new.width
        self._book.widen(self._sheet, widths)

    def _format_column(self, column: int, number_formats: Sequence[str]) -> None:
        cells = defaultdict(list)
        for row, number_format in enumerate(number_formats, self._standing.top):
            cells[number_format].append((column, row))
        for number_format, same in cells.items():
            self._book.paint(self._sheet, areas_of(same), Style(number_format))

    def _has_own_format(self, field: int) -> bool:
        column = self._standing.columns[field]
        plain = (
            at
            for at, line in enumerate(self._old, self._standing.top)
            if line and line.values[field] is not None and _format(line, field) is None
        )
        if not column or not (row := next(plain, None)):
            return False
        found = self._book.number_format(Spot(self._sheet, row, column))
        return not formats.same_format(found, self._usual[field])

    def _inherited(self, anchors: Pairs, count: int) -> Iterator[SheetRow | None]:
        """For each new row, the old line that it looks like: its own, or the one above."""
        previous = -1
        for old, new in [*anchors, (len(self._old), count)]:
            yield from [self._old[max(old - 1, 0)]] * (new - previous - 1)
            if new < count:
                yield self._old[old]
            previous = new


def repaint_lines(
    changes: Transaction,
    standing: ImportOnSheet,
    looks: Sequence[tuple[int, SheetRow | None, SheetRow | None]],
    usual_formats: Sequence[str] = (),
    own_formats: Container[int] = (),
) -> None:
    book, sheet = changes.book, standing.table.sheet
    back = [(at, new, old) for at, old, new in looks]
    changes.on_failure(paint_lines, book, sheet, back, standing.columns, usual_formats, own_formats)
    paint_lines(book, sheet, looks, standing.columns, usual_formats, own_formats)


def _reformatted(old: Content, new: Content) -> list[int]:
    """The fields in which any cell may be given a number format."""
    lines = (*old.lines, *new.lines)
    unusual = {i for line in lines for i, style in line.cell_styles.items() if style.number_format}
    fields = enumerate(zip(old.fields, new.fields, strict=True))
    return [i for i, (was, now) in fields if i in unusual or was.number_format != now.number_format]


def _format(line: SheetRow | None, field: int) -> str | None:
    return line.cell_styles[field].number_format if line and field in line.cell_styles else None
