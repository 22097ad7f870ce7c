"""An import as it stands on its sheet now, after whatever the user has done to it."""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence

from msgspec import Struct

from crossfoot.errors import CrossfootError
from crossfoot.sheets.books.book import (
    LAST_COLUMN,
    LAST_ROW,
    Book,
    Formula,
    Rect,
    TableInfo,
    Value,
    column_letters,
)
from crossfoot.sheets.content.excel_names import heading_name
from crossfoot.sheets.content.sheet_content import Content, SheetRow
from crossfoot.sheets.placement import LIVE_KINDS
from crossfoot.sheets.side_columns import filled_columns, record_columns
from crossfoot.sheets.store.hidden_sheet import Import, Typed

FARTHEST_MARGIN = 200  # rows between a Table and the lines that were written above or under it
MOST_CANDIDATES = 50  # lines that an edited row is compared with, for each of its rarest cells


class ImportOnSheet(Struct):
    table: TableInfo
    content: Content
    span: range  # the Table's columns, and those beside it that belong to its records
    columns: list[int | None]  # each field's; None if the user deleted it
    headings: list[str]  # each field's, as it reads on the sheet
    own_columns: dict[str, int]  # the user's, by heading
    cells: list[list[Value]]  # the Table's rows, across the span
    rows: list[Typed]
    head: dict[int, int]  # the sheet row of each line above the Table that is still there
    closing: dict[int, int]  # likewise under it
    hemmed_in: bool  # other things stand beside the span
    overhung: bool  # what stands under the Table reaches outside the span

    @property
    def top(self) -> int:
        return self.table.area.top + 1

    @property
    def reach(self) -> tuple[int, int]:
        return self.table.area.left - self.span[0], self.span[-1] - self.table.area.right

    def line_at(self, row: int) -> SheetRow | None:
        if 0 <= row - self.top < len(self.rows):
            return self.line_of(self.rows[row - self.top])
        return next((self.content.closing[i] for i, at in self.closing.items() if at == row), None)

    def line_of(self, row: Typed) -> SheetRow | None:
        return None if row.line is None else self.content.lines[row.line]


def find_table(book: Book, name: str) -> TableInfo:
    table = next((table for table in book.tables() if table.name == name), None)
    if table is None:
        raise CrossfootError(f'The Table "{name}" is no longer in {book.name}; import it again.')
    if not table.has_headings:
        raise CrossfootError(
            f'The Table "{name}" has its headings turned off; tick Table Design > Header Row.'
        )
    return table


def survey(
    book: Book, entry: Import, content: Content, reach: tuple[int, int] = (0, 0)
) -> ImportOnSheet:
    """So many columns left and right of the Table belong to it, even if they are empty now."""
    table = find_table(book, entry.name)
    area, used = table.area, book.used_area(table.sheet)
    others = [
        other.area for other in book.tables() if other.sheet == table.sheet and other != table
    ]
    first = max(area.top - FARTHEST_MARGIN, 1)
    last = min(max(used.bottom, area.bottom), area.bottom + FARTHEST_MARGIN, LAST_ROW)
    known = range(max(area.left - reach[0], 1), min(area.right + reach[1], LAST_COLUMN) + 1)
    grid = book.read(table.sheet, Rect(first, 1, last, max(used.right, known[-1])))
    above, below = grid[: area.top - first], grid[area.bottom - first + 1 :]
    heading_row, *body = alongside = grid[area.top - first : area.bottom - first + 1]

    foreign = {
        c
        for other in others
        if other.meets(Rect(area.top, 1, area.bottom, used.right))
        for c in other.columns
    }
    span = record_columns(book, table, alongside, foreign, known)

    columns = _field_columns(content, heading_row, body, area.columns)
    if not any(columns):
        raise CrossfootError(f'The Table "{entry.name}" has none of its columns; import it again.')
    own_columns: dict[str, int] = {}
    for column in span:
        if column not in columns:
            heading = heading_row[column - 1]
            label = heading if isinstance(heading, str) else f"Column {column_letters(column)}"
            own_columns[heading_name(label, own_columns)] = column

    rows = list(_typed_rows(content.lines, body, columns, own_columns))
    for spot, attached in book.attachments(table.sheet).items():
        if area.top < spot.row <= area.bottom and spot.column in span:
            rows[spot.row - area.top - 1].attached[spot.column - area.left] = attached
    # Another import's lines read much the same, so the search ends at the next Table.
    stacked = [other for other in others if other.meets(Rect(1, area.left, LAST_ROW, area.right))]
    ceiling = max((other.bottom for other in stacked if other.bottom < area.top), default=0)
    floor = min((other.top for other in stacked if other.top > area.bottom), default=LAST_ROW)
    upwards = [(at, row) for at, row in enumerate(above, first) if at > ceiling][::-1]
    downwards = [(at, row) for at, row in enumerate(below, area.bottom + 1) if at < floor]
    return ImportOnSheet(
        table,
        content,
        span,
        columns,
        [
            str(heading_row[c - 1]) if c else f.heading
            for c, f in zip(columns, content.fields, strict=True)
        ],
        own_columns,
        [row[span[0] - 1 : span[-1]] for row in body],
        rows,
        head=_margin_rows(list(enumerate(content.head))[::-1], upwards, columns),
        closing=_margin_rows(list(enumerate(content.closing)), downwards, columns),
        hemmed_in=bool(filled_columns(alongside) - set(span)),
        overhung=bool(filled_columns(below) - set(span)),
    )


def margin_cells(
    line: SheetRow, columns: Sequence[int | None], values: Sequence[Value]
) -> dict[int, Value]:
    """A line above or under the Table, by sheet column. Words stay when their column is gone."""
    first = min(filter(None, columns))
    return {
        column or first: value
        for column, value in zip(columns, values, strict=True)
        if value is not None and (column or (line.kind == "remark" and isinstance(value, str)))
    }


def is_ours(line: SheetRow, written: Value, found: Value) -> bool:
    live = line.kind in LIVE_KINDS and isinstance(written, float)
    return isinstance(found, Formula) if live else written == found


def _field_columns(
    content: Content, headings: Sequence[Value], body: Sequence[Sequence[Value]], within: range
) -> list[int | None]:
    """By heading. A column that the user renamed is known by what it holds.

    If they changed all its figures too, as by turning their signs, it is known by its place.
    """
    by_heading = {str(headings[column - 1]).casefold(): column for column in within}
    columns = [by_heading.get(field.heading.casefold()) for field in content.fields]
    for index in (index for index, column in enumerate(columns) if column is None):
        written = {line.values[index] for line in content.lines} - {None}
        for column in (column for column in within if column not in columns):
            if 2 * len(written & {row[column - 1] for row in body}) > min(len(written), len(body)):
                columns[index] = column
                break
    for index in (index for index, column in enumerate(columns) if column is None):
        place = max(filter(None, columns[:index]), default=within[0] - 1) + 1
        if content.fields[index].role == "printed" and place in within and place not in columns:
            kinds = Counter(type(line.values[index]) for line in content.lines)
            if str not in kinds and kinds == Counter(type(row[place - 1]) for row in body):
                columns[index] = place
    return columns


def _typed_rows(
    lines: Sequence[SheetRow],
    body: Sequence[Sequence[Value]],
    columns: Sequence[int | None],
    own_columns: dict[str, int],
) -> Iterator[Typed]:
    present = {field: column - 1 for field, column in enumerate(columns) if column}
    written = [tuple([line.values[field] for field in present]) for line in lines]
    found = [tuple([row[at] for at in present.values()]) for row in body]
    for row, cells, index in zip(body, found, _recognised(written, found), strict=True):
        ours = (None,) * len(cells) if index is None else written[index]
        over = {}
        if cells != ours:
            over = {f: new for f, new, old in zip(present, cells, ours, strict=True) if new != old}
        beside = {name: row[at - 1] for name, at in own_columns.items() if row[at - 1] is not None}
        yield Typed(index, over, beside, {})


def _recognised(
    written: Sequence[tuple[Value, ...]], found: Sequence[tuple[Value, ...]]
) -> list[int | None]:
    """Which written line each row is, though rows were sorted, edited, added or deleted."""
    waiting: dict[tuple[Value, ...], deque[int]] = defaultdict(deque)
    for index, cells in enumerate(written):
        waiting[cells].append(index)
    lines = [waiting[cells].popleft() if waiting.get(cells) else None for cells in found]
    left = {index for indices in waiting.values() for index in indices}
    holders = defaultdict(list)
    for index in sorted(left):
        for cell in enumerate(written[index]):
            holders[cell].append(index)
    previous = -1
    for position, cells in enumerate(found):
        if lines[position] is None and left:
            rarest = sorted(filter(None, map(holders.get, enumerate(cells))), key=len)[:2]
            candidates = [previous + 1, *(i for group in rarest for i in group[:MOST_CANDIDATES])]
            shares = {i: _share(written[i], cells) for i in candidates if i in left}
            best = max(shares, key=shares.__getitem__, default=None)
            if best is not None and shares[best] >= 0.5:
                lines[position] = best
                left.remove(best)
        previous = previous if (line := lines[position]) is None else line
    return lines


def _share(written: Sequence[Value], found: Sequence[Value]) -> float:
    same = [old == new for old, new in zip(written, found, strict=True) if old is not None]
    return sum(same) / len(same) if same else 0


def _margin_rows(
    lines: Sequence[tuple[int, SheetRow]],
    rows: Sequence[tuple[int, Sequence[Value]]],
    columns: Sequence[int | None],
) -> dict[int, int]:
    """Finds lines by their labels, going away from the Table."""
    found, start = {}, 0
    for index, line in lines:
        cells = margin_cells(line, columns, line.values)
        cells = {at: value for at, value in cells.items() if isinstance(value, str)} or cells
        for position, (number, row) in enumerate(rows[start:], start):
            if any(is_ours(line, value, row[column - 1]) for column, value in cells.items()):
                found[index], start = number, position + 1
                break
    return found
