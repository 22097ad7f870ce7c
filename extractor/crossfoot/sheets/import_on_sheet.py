"""An import as it stands on its sheet now, after whatever the user has done to it."""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence

from msgspec import Struct

from crossfoot.errors import CrossfootError
from crossfoot.sheets.books.book import Book, Formula, TableInfo, Value, column_letters
from crossfoot.sheets.content.excel_names import heading_name
from crossfoot.sheets.content.sheet_content import Content, SheetRow, comparable
from crossfoot.sheets.margin_rows import margin_rows
from crossfoot.sheets.placement import Placement
from crossfoot.sheets.side_columns import filled_columns, record_columns
from crossfoot.sheets.side_sheets import describe
from crossfoot.sheets.store.hidden_sheet import Import, Typed
from crossfoot.sheets.subtotal_formulas import Subtotals
from crossfoot.sheets.table_and_margins import TableAndMargins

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
    margin: range  # the columns in which the lines above and under the Table may stand
    head: dict[int, int]  # the sheet row of each line above the Table that is still there
    closing: dict[int, int]  # likewise under it
    hemmed_in: bool  # other things stand beside the span
    overhung: bool  # what stands under the Table reaches outside the span
    keys: list[int]  # the fields that tell its records apart

    @property
    def top(self) -> int:
        return self.table.area.top + 1

    @property
    def reach(self) -> tuple[int, int]:
        return self.table.area.left - self.span[0], self.span[-1] - self.table.area.right

    @property
    def lines(self) -> list[tuple[int, SheetRow]]:
        """Those that are on the sheet, with their rows."""
        rows = enumerate(self.rows, self.top)
        return [(at, line) for at, row in rows if (line := self.line_of(row))]

    @property
    def closing_lines(self) -> list[tuple[int, SheetRow]]:
        return [(at, self.content.closing[index]) for index, at in sorted(self.closing.items())]

    def placement(self, *, values_only: bool) -> Placement:
        lines = (self.lines, self.closing_lines)
        return Placement(self.table, self.content, self.columns, self.headings, *lines, values_only)

    def shown(self, row: Typed) -> list[Value]:
        """A row's cells by field, with what the user has typed over them."""
        return self._over(self.line_of(row), row)

    def record(self, line: SheetRow | None, row: Typed) -> str:
        """What tells a row from the others, as far as the sheet shows it, without its amounts."""
        fields, cells = self.content.fields, self._over(line, row)
        shown = [i for i in range(len(cells)) if self.columns[i] and fields[i].role != "page"]
        telling = [i for i in shown if i in self.keys]
        return describe(cells[i] for i in telling) or describe(cells[i] for i in shown)

    def line_at(self, row: int) -> SheetRow | None:
        if 0 <= row - self.top < len(self.rows):
            return self.line_of(self.rows[row - self.top])
        return next((self.content.closing[i] for i, at in self.closing.items() if at == row), None)

    def _over(self, line: SheetRow | None, row: Typed) -> list[Value]:
        values: list[Value] = line.values if line else [None] * len(self.columns)
        return [row.over.get(i, value) for i, value in enumerate(values)] if row.over else values

    def line_of(self, row: Typed) -> SheetRow | None:
        return None if row.line is None else self.content.lines[row.line]


def find_table(book: Book, name: str, sheet: str = "") -> TableInfo:
    table = next((table for table in book.tables(sheet or None) if table.name == name), None)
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
    around = TableAndMargins(book, find_table(book, entry.name, entry.sheet), reach)
    table, area, heading_row = around.table, around.table.area, around.heading_row
    span = record_columns(book, around)
    columns = _field_columns(content, heading_row, around.body, area.columns)
    if not any(columns):
        raise CrossfootError(f'The Table "{entry.name}" has none of its columns; import it again.')
    own_columns: dict[str, int] = {}
    for column in span:
        if column not in columns:
            heading = heading_row[column - 1]
            label = heading if isinstance(heading, str) else f"Column {column_letters(column)}"
            own_columns[heading_name(label, own_columns)] = column

    rows = list(_typed_rows(content, around.body, columns, own_columns))
    for spot, attached in book.attachments(table.sheet).items():
        if area.top < spot.row <= area.bottom and spot.column in span:
            rows[spot.row - area.top - 1].attached[spot.column - area.left] = attached
    margin = around.margin_columns(len(content.fields))
    above, under = around.margin_rows(margin)
    head = margin_rows(content.head[::-1], above, columns)
    closing = margin_rows([None, *content.closing], under, columns)
    standing = ImportOnSheet(
        table,
        content,
        span,
        columns,
        [
            str(heading_row[c - 1]) if c else f.heading
            for c, f in zip(columns, content.fields, strict=True)
        ],
        own_columns,
        [row[span[0] - 1 : span[-1]] for row in around.body],
        rows,
        margin,
        head={len(content.head) - 1 - index: area.top - 1 - up for index, up in head.items()},
        closing={index - 1: area.bottom + 1 + down for index, down in closing.items()},
        hemmed_in=bool(filled_columns([heading_row, *around.body]) - set(span)),
        overhung=bool(filled_columns(around.below) - set(span)),
        keys=[index for index, field in enumerate(content.fields) if field.key],
    )
    _without_our_formulas(standing)
    return standing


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
            found = Counter(type(row[place - 1]) for row in body)
            summed = min(found[Formula], sum(index in line.sums for line in content.lines))
            if str not in kinds and kinds + Counter({Formula: summed}) == found + Counter(
                {float: summed}
            ):
                columns[index] = place
    return columns


def _typed_rows(
    content: Content,
    body: Sequence[Sequence[Value]],
    columns: Sequence[int | None],
    own_columns: dict[str, int],
) -> Iterator[Typed]:
    present = {field: column - 1 for field, column in enumerate(columns) if column}
    written = [tuple([line.values[field] for field in present]) for line in content.lines]
    found = [tuple([row[at] for at in present.values()]) for row in body]
    if any(":" in field.number_format for field in content.fields):  # it has times of day
        written, found = (
            [tuple(map(comparable, row)) for row in rows] for rows in (written, found)
        )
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
    """A formula says nothing either way: it may be a subtotal's."""
    pairs = zip(written, found, strict=True)
    same = [old == new for old, new in pairs if old is not None and not isinstance(new, Formula)]
    return sum(same) / len(same) if same else 0


def _without_our_formulas(standing: ImportOnSheet) -> None:
    """A subtotal's formula is not typed over its figure, unless the user has changed it."""
    lines = standing.lines
    if not any(line.sums for _, line in lines):
        return
    subtotals = Subtotals(standing.content.lines, lines, standing.columns)
    added = [(at, row) for at, row in enumerate(standing.rows, standing.top) if row.line is None]
    for at, line in lines:
        over = standing.rows[at - standing.top].over
        for field in line.sums.keys() & over.keys():
            filled = [number for number, row in added if field in row.over]
            found = over[field]
            if isinstance(found, Formula) and subtotals.is_ours((at, field), found, filled):
                del over[field]
