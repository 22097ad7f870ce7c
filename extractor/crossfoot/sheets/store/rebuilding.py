"""Puts an import's values back on its skeleton from the sheet, where no private copy is at hand."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from itertools import count
from typing import cast, get_args

from msgspec.structs import replace

from crossfoot.checks.status import counted
from crossfoot.choices import fold
from crossfoot.model import RowKind, Status
from crossfoot.sheets.books.book import Book, Formula, Style, Value
from crossfoot.sheets.content import formats, margins
from crossfoot.sheets.content.arranging import SECTION_JOINER
from crossfoot.sheets.content.sheet_content import UNKNOWN_ROWS, Content, SheetRow
from crossfoot.sheets.content.undated import undated
from crossfoot.sheets.import_on_sheet import find_table
from crossfoot.sheets.placement import LIVE_KINDS
from crossfoot.sheets.shared_lines import findings_on_sheet
from crossfoot.sheets.store.hidden_sheet import Import, damaged
from crossfoot.sheets.store.packing import fitting
from crossfoot.sheets.store.skeleton import Bone, Skeleton, digest, digests, sheaves_of
from crossfoot.sheets.subtotal_formulas import Subtotals
from crossfoot.sheets.table_and_margins import Rows, TableAndMargins

CHANGED = ""  # stands for a cell above or under the Table that is no longer as it was written
MOST_TRIED = 12  # rows, for each such cell; more would match a digest by chance

_VERDICTS: dict[Status, str] = {
    "tied": "Ties to its printed figures.",
    "differs": "A printed figure differs.",
    "unchecked": "Not fully checked.",
}
_MARKS = (formats.WRONG, formats.DOUBTFUL, formats.CORRECTED, formats.ACCEPTED)


def rebuilt(book: Book, entry: Import, skeleton: Skeleton, salt: str) -> tuple[Import, Content]:
    if len(skeleton.headings) != len(entry.fields):
        raise damaged("the rows do not fit the columns")
    rebuilding = _Rebuilding(book, entry, skeleton, salt)
    content = fitting(rebuilding.content(), entry)
    return _with_values(entry, skeleton, content), content


class _Rebuilding:
    def __init__(self, book: Book, entry: Import, skeleton: Skeleton, salt: str) -> None:
        self._book, self._entry, self._skeleton, self._salt = book, entry, skeleton, salt
        self._around = TableAndMargins(book, find_table(book, entry.name, entry.sheet))
        self._content = Content(entry.fields, [], [], [], [])
        self._columns = self._find_columns()
        self._rows = [
            [row[c - 1] if c else None for c in self._columns] for row in self._around.body
        ]

    def content(self) -> Content:
        content, skeleton, around = self._content, self._skeleton, self._around
        lines = self._lines()
        content.lines = [lines[index] for index in sorted(lines)]
        content.lines = content.lines or [SheetRow([None] * len(content.fields))]
        self._mark_unplaced(lines)
        _work_out(content.lines, self._columns)
        above, under = around.margin_rows(around.margin_columns(len(content.fields)))
        content.head = [self._margin_line(bone, above) for bone in skeleton.head]
        content.closing = [self._margin_line(bone, under) for bone in skeleton.closing]
        _tie(content)
        lines |= dict(enumerate(content.closing, len(self._rows) + 1))
        content.findings = findings_on_sheet(self._book, self._entry, lines, self._columns)
        return content

    def _find_columns(self) -> list[int | None]:
        """By heading. One that the user renamed is known by its place and its kind of cell."""
        area, headings = self._around.table.area, self._skeleton.headings
        named = {str(self._around.heading_row[c - 1]).casefold(): c for c in area.columns}
        columns = [named.get(heading.casefold()) if heading else None for heading in headings]
        for index, field in enumerate(self._entry.fields):
            place = max(filter(None, columns[:index]), default=area.left - 1) + 1
            free = place in area.columns and place not in columns
            if headings[index] and not columns[index] and free:
                cells = [row[place - 1] for row in self._around.body if row[place - 1] is not None]
                alike = [
                    type(cell) is str
                    if field.type == "text"
                    else not isinstance(cell, (str, Formula))
                    for cell in cells
                ]
                columns[index] = place if 2 * sum(alike) > len(alike) else None
        return columns

    def _lines(self) -> dict[int, SheetRow]:
        """By their index among the Table's rows. A row with no page was added by the user."""
        bundles, page = self._skeleton.bundles, self._content.role("page")
        homes = {sheaf: index for index, bundle in enumerate(bundles) for sheaf in bundle.sheaves}
        members = defaultdict(list)
        for index, home in enumerate(map(homes.get, sheaves_of(self._rows, self._content))):
            cells = self._rows[index]
            if home is not None or page is None or not self._columns[page] or cells[page]:
                members[home].append(index)
        known = [bone.row for bundle in bundles for bone in bundle.lines]
        numbers = count(max([UNKNOWN_ROWS, *known]) + 1)
        bones = {i: self._bare(i, next(numbers), proved=False) for i in members[None]}
        for home, bundle in enumerate(bundles):
            cells_digest, order = digests([self._rows[i] for i in members[home]], self._salt)
            proved = cells_digest == bundle.cells
            if order == bundle.order and len(members[home]) == len(bundle.lines):
                pairs = zip(members[home], bundle.lines, strict=True)
                bones |= {i: replace(b, unproved=b.unproved or not proved) for i, b in pairs}
            else:
                proved = proved and not any(bone.unproved for bone in bundle.lines)
                bones |= {i: self._bare(i, next(numbers), proved=proved) for i in members[home]}
        lines, path = {}, list[str]()
        for index, bone in sorted(bones.items()):
            line = lines[index] = self._line(bone, self._rows[index])
            line.section = self._cell(index, "section") or SECTION_JOINER.join(path[: bone.depth])
            if bone.kind == "section":
                words = (
                    v
                    for v, f in zip(line.values, self._entry.fields, strict=True)
                    if v and f.printed
                )
                path = [*path[: bone.depth], " ".join(map(str, words))]
        return lines

    def _bare(self, index: int, row: int, *, proved: bool) -> Bone:
        """All that a row says of itself, once it has been sorted away from its line."""
        kind, page = self._cell(index, "kind"), self._cell(index, "page")
        names = [source.name for source in self._entry.sources]
        source = self._cell(index, "source")
        return Bone(
            cast(RowKind, kind) if kind in get_args(RowKind) else "data",
            names.index(source) if source in names else len(names) - 1,
            row,
            int(float(page)) if page.removesuffix(".0").isdecimal() else 0,
            depth=int(kind != "section"),
            unproved=not proved,
        )

    def _cell(self, index: int, role: str) -> str:
        fields = zip(self._entry.fields, self._rows[index], strict=True)
        return next((str(value or "") for field, value in fields if field.role == role), "")

    def _line(self, bone: Bone, cells: Sequence[Value]) -> SheetRow:
        """A formula is a subtotal's, whose figure is worked out later, or else it was typed."""
        sides = self._skeleton.sides
        return SheetRow(
            [None if isinstance(cell, Formula) else cell for cell in cells],
            *(bone.kind, bone.report, bone.row, bone.page, ""),
            bone.band + sides * len(cells) if bone.band and sides else [],
            *(bone.style, bone.cell_styles, bone.sums, bone.level),
            unproved=bone.unproved,
        )

    def _mark_unplaced(self, lines: dict[int, SheetRow]) -> None:
        """Our colours move with a row that is sorted, and must not be taken for the user's."""
        table = self._around.table
        if all(line.row < UNKNOWN_ROWS for line in lines.values()):
            return
        for (row, column), look in self._book.looks(table.sheet, table.area).items():
            line = lines.get(row - table.area.top - 1)
            if (
                line
                and line.row >= UNKNOWN_ROWS
                and look.fill in _MARKS
                and column in self._columns
            ):
                line.cell_styles[self._columns.index(column)] = Style(fill=look.fill)

    def _margin_line(self, bone: Bone, rows: Rows) -> SheetRow:
        cells: list[Value] = [None] * len(self._columns)
        near = [row for row in rows if row][:MOST_TRIED]
        for field, column in enumerate(self._columns):
            if (wanted := bone.digests.get(field)) is not None:
                found = (row.get(column or self._around.table.area.left) for row in near)
                same = (
                    cell
                    for cell in found
                    if cell is not None and digest(cell, self._salt) == wanted
                )
                cells[field] = next(same, CHANGED)
        return self._line(bone, cells)


def _work_out(lines: Sequence[SheetRow], columns: Sequence[int | None]) -> None:
    """Gives each subtotal that is a formula its figure, after those that go into it."""
    waiting = {(at, f) for at, line in enumerate(lines) for f in line.sums if f < len(columns)}
    waiting = {(at, field) for at, field in waiting if lines[at].values[field] is None}
    for at, field in waiting:
        lines[at].values[field] = 0.0
    subtotals = Subtotals(lines, list(enumerate(lines)), columns)

    def figure(at: int, field: int) -> Decimal:
        if (at, field) in waiting:
            waiting.remove((at, field))
            parts = list(subtotals.figures(subtotals.addends((at, field))))
            lines[at].values[field] = float(sum(sign * figure(*cell) for sign, *cell in parts))
        value = lines[at].values[field]
        return Decimal(repr(value)) if isinstance(value, float) else Decimal()

    for cell in sorted(waiting):
        figure(*cell)


def _tie(content: Content) -> None:
    """Gives the lines under the total the results of their formulas."""
    data = [line.values for line in content.lines if line.kind == "data"]
    lines = [line for line in (*content.lines, *content.closing) if line.kind not in LIVE_KINDS]
    for line in (line for line in content.closing if line.kind in LIVE_KINDS):
        totals = (
            one for one in reversed(lines) if (one.report, one.row) == (line.report, line.row)
        )
        for field, printed in enumerate(next(totals, SheetRow([])).values):
            if line.values[field] == CHANGED and isinstance(printed, float):
                added = sum(value for cells in data if isinstance(value := cells[field], float))
                result = added if line.kind == "sum" else added - printed
                line.values[field] = round(float(result), margins.EXACT_DECIMALS)


def _with_values(entry: Import, skeleton: Skeleton, content: Content) -> Import:
    """The sheet shows the first report's opening balance, and the last one's closing and fields."""
    reports = [
        replace(report, verdict=f"{counted(report.rows, 'row')}. {_VERDICTS[report.status]}")
        for report in entry.reports
    ]
    pieces = dict(enumerate(content.head[margins.ABOUT_LINE].label.split(margins.SEPARATOR)))
    stated = {
        meaning: text
        for meaning, (index, start) in skeleton.stated.items()
        if (text := pieces.get(index, "")[start:])
    }
    balances = [
        value
        for line in (*content.lines, *content.closing)
        for field, value in enumerate(line.values)
        if (line.report, line.row, field) == skeleton.balance and line.kind not in LIVE_KINDS
    ]
    reports[0] = replace(reports[0], opening=_figure(content.head[-1].values))
    reports[-1] = replace(reports[-1], closing=_figure(balances), stated=stated)
    labels = filter(None, (fold(undated(_first_words(line, content))) for line in content.lines))
    return replace(entry, reports=reports, labels=list(labels)[: skeleton.labels])


def _first_words(line: SheetRow, content: Content) -> str:
    cells = zip(line.values, content.fields, strict=True)
    return next((value for value, field in cells if field.printed and isinstance(value, str)), "")


def _figure(values: Sequence[Value]) -> Decimal | None:
    return next((Decimal(repr(value)) for value in values if isinstance(value, float)), None)
