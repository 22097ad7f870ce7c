"""Decides what goes in which cell: a Table as records, or as printed."""

from __future__ import annotations

import datetime as dt
import re
import sys
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from msgspec.structs import replace

from crossfoot.boxes import box_of_cells
from crossfoot.choices import find_column, fold
from crossfoot.errors import CrossfootError
from crossfoot.model import Cell, Column, Convention, Row, Table
from crossfoot.sheets.books.book import LONGEST_CELL, Style, Value
from crossfoot.sheets.content import formats, margins
from crossfoot.sheets.content.check_lines import correction_comments, findings_of, marked_cells
from crossfoot.sheets.content.discretion import summarised
from crossfoot.sheets.content.excel_names import heading_name, writable
from crossfoot.sheets.content.section_columns import section_columns, section_paths
from crossfoot.sheets.content.sheet_content import Content, Field, Layout, Role, SheetRow
from crossfoot.sheets.content.undated import undated
from crossfoot.sheets.content.working import add_working
from crossfoot.values import Shape, shape, vocabulary

ADDED_HEADINGS: dict[Role, str] = {
    "currency": "Currency",
    "section": "Section",
    "kind": "Row type",
    "page": "Page",
    "source": "Source",
}
SECTION_JOINER = " > "
SECTION_DATE_FORMAT = "d mmm yyyy"
FIRST_SAFE_YEAR = 1904  # earlier days do not exist in both of Excel's date systems
CODE_SHARE = 0.8  # of a column's data cells, for it to be a column of codes
CODE_SAMPLE = 200
LONGEST_STATEMENT = 400  # lines of data; a detailed income statement may have hundreds
MANY_GROUPS = 10
LABELS_KEPT = 30
NARROWEST, WIDEST = 8, 60  # characters
LONGEST_UNWRAPPED_HEADING = 16
FILTER_BUTTON = 4  # characters
DEEPEST_INDENT = 15


def default_layout(table: Table) -> Layout:
    """Listings become records; statements, with their subtotals and memos, stay as printed."""
    kinds = [row.kind for row in table.rows]
    inner_total = "total" in kinds[1 : margins.last_data_row(table)]
    is_statement = "subtotal" in kinds or "memo" in kinds or inner_total
    is_listing = kinds.count("data") > LONGEST_STATEMENT or _has_many_alike_groups(table)
    is_listing = is_listing or any(
        column.type == "date"
        or (_holds_codes(table, index) and not vocabulary.says("note_heading", column.name))
        for index, column in enumerate(table.columns)
    )
    return "records" if (is_listing or not is_statement) and "data" in kinds else "printed"


def printed_names(table: Table) -> list[str]:
    """A distinct name for each column, the same from month to month."""
    names: list[str] = []
    for number, column in enumerate(table.columns, 1):
        blank = "Description" if number == 1 and column.type == "text" else f"Column {number}"
        names.append(heading_name(column.name.strip() or blank, names))
    return names


def first_labels(table: Table, most: int | None = LABELS_KEPT) -> list[str]:
    texts = (next((c.text for c in row.cells if c.type == "text"), "") for row in table.rows[:most])
    return [label for text in texts if (label := writable(fold(undated(text))))]


def currencies(table: Table, column: int) -> set[str]:
    return {style.currency for row in table.rows if (style := row.cells[column].style)} - {""}


def lay_out(
    table: Table, layout: Layout | None, source: str = "", identify_by: Sequence[str] = ()
) -> Content:
    layout = layout or default_layout(table)
    columns = _Columns(table)
    paths = list(section_paths(table.rows))
    shown = [i for i, row in enumerate(table.rows) if layout == "printed" or row.kind == "data"]
    lines = [columns.line(index, SECTION_JOINER.join(paths[index])) for index in shown]
    fields = columns.fields(layout, identify_by)
    if layout != "printed":
        _fill_down(table, lines)
        closing = [columns.line(index, "", in_table=False) for index in margins.closing_rows(table)]
    else:
        _style_as_printed(table, lines)
        add_working(table, lines)
        closing = []
    for role, values in columns.added(layout, lines).items():
        _add_column(added_field(role, fields), values, fields, lines)
        parts = section_columns(table, [paths[i] for i in shown]) if role == "section" else {}
        for part, (heading, cells) in parts.items():
            _add_column(_section_part(part, heading, fields), cells, fields, lines)
    for line in closing:
        line.values += [None] * (len(fields) - len(line.values))
        line.style = Style(bold=True)
    closing += margins.live_sums(table, fields)
    lines = lines or [SheetRow([None] * len(fields))]  # an Excel Table has at least one row
    placed = {line.row for line in (*lines, *closing)}
    content = Content(fields, margins.head_lines(table, fields, source), lines, closing, [])
    content.findings = summarised(findings_of(table, placed), content)
    return fitted(content)


def added_field(role: Role, others: Sequence[Field]) -> Field:
    heading = heading_name(ADDED_HEADINGS[role], (field.heading for field in others))
    return Field(heading, role, type="number" if role == "page" else "text", key=role == "section")


def _section_part(part: str, heading: str, others: Sequence[Field]) -> Field:
    heading = heading_name(heading, (field.heading for field in others))
    field = Field(heading, "section_part", type="text", part=part)
    if part.endswith("date"):
        dated = (other.number_format for other in others if other.type == "date")
        return replace(field, type="date", number_format=next(dated, SECTION_DATE_FORMAT))
    return field


def _add_column(
    field: Field, values: Sequence[Value], fields: list[Field], lines: Sequence[SheetRow]
) -> None:
    fields.append(field)
    for line, value in zip(lines, values, strict=True):
        line.values.append(value)


def fitted(content: Content) -> Content:
    """Gives each field a width that shows its heading and its cells."""
    fields = []
    for index, field in enumerate(content.fields):
        values = {line.values[index] for line in content.lines}
        for line in (*content.closing, content.head[-1]):
            # Words outside the Table may run on into an empty cell.
            runs_on = index + 1 < len(line.values) and line.values[index + 1] is None
            if not (runs_on and isinstance(line.values[index], str)):
                values.add(line.values[index])
        texts = [value for value in values if isinstance(value, str)]
        width = max((formats.text_width(text) for text in texts), default=0) + 2
        if sizes := [abs(value) for value in values if isinstance(value, float)]:
            width = max(width, _figure_width(max(sizes), field.number_format))
        if field.type == "date":
            width = max(width, len(field.number_format) + 2)
        wrap = width > WIDEST or any("\n" in text for text in texts)
        width = min(max(width, _heading_width(field.heading), NARROWEST), WIDEST)
        fields.append(replace(field, width=round(width, 1), wrap=wrap))
    return replace(content, fields=fields)


class _Columns:
    """The printed columns, and how their cells are written."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.cells = [[row.cells[i] for row in table.rows] for i in range(len(table.columns))]
        brackets = any(
            cell.style and cell.style.brackets for row in table.rows for cell in row.cells
        )
        self.figures = [formats.Figures(cells, brackets=brackets) for cells in self.cells]
        self.formats = [self._usual_format(index) for index in range(len(self.cells))]
        self.marks = marked_cells(table)

    def fields(self, layout: Layout, identify_by: Sequence[str]) -> list[Field]:
        table, names = self.table, printed_names(self.table)
        keys = {find_column(typed, names) for typed in identify_by} or {
            index
            for index, column in enumerate(table.columns)
            if column.type != "number" or _holds_codes(table, index)
        }
        if layout == "printed" and not identify_by:
            keys = set(sorted(keys)[:1]) | {i for i in keys if _holds_words(table, i)}
        return [
            Field(
                heading=names[index],
                printed=names[index],
                type=column.type if any(cell.text for cell in self.cells[index]) else None,
                convention=_lasting_convention(column),
                currency=" ".join(sorted(self.figures[index].currencies)),
                key=index in keys,
                number_format=self.formats[index],
                origin=column.origin,
            )
            for index, column in enumerate(table.columns)
        ]

    def line(self, index: int, section: str, *, in_table: bool = True) -> SheetRow:
        row = self.table.rows[index]
        styles: dict[int, Style] = {}
        for column, cell in enumerate(row.cells):
            if cell.style:
                wanted = self.figures[column].format(cell.style)
            elif cell.type == "date" and self.table.columns[column].type != "date":
                wanted = formats.date_format([cell], None)
            elif cell.type == "date":
                wanted = self.formats[column]
            else:
                continue
            if wanted != self.formats[column] or not in_table:
                styles[column] = Style(number_format=wanted)
        for column, fill in self.marks.get(index, {}).items():
            styles[column] = replace(styles.get(column, Style()), fill=fill)
        values = [_value(cell) for cell in row.cells]
        line = SheetRow(values, row.kind, 0, index, row.page, section, _edges(row), None, styles)
        if index in self.marks:
            line.comments = correction_comments(row)
        return line

    def added(self, layout: Layout, lines: Sequence[SheetRow]) -> dict[Role, list[Value]]:
        """The columns that the PDF does not print, with their cells."""
        added: dict[Role, list[Value]] = {}
        mixed = [i for i, figures in enumerate(self.figures) if len(figures.currencies) > 1]
        if mixed:
            styles = ([self.cells[i][line.row].style for i in mixed] for line in lines)
            added["currency"] = [
                " / ".join(dict.fromkeys(s.currency for s in row if s and s.currency)) or None
                for row in styles
            ]
        if layout != "printed" and any(line.section for line in lines):
            added["section"] = [line.section or None for line in lines]
        if any(line.kind != "data" for line in lines):
            added["kind"] = [line.kind for line in lines]
        added["page"] = [float(line.page) for line in lines]
        return added

    def _usual_format(self, index: int) -> str:
        column = self.table.columns[index]
        if column.type == "date":
            return formats.date_format(self.cells[index], column.convention.date_order)
        if column.type == "number":
            return self.figures[index].format(self.figures[index].usual)
        return formats.GENERAL


def _lasting_convention(column: Column) -> Convention:
    """A doubtful reading is not imposed on later reports, but its signs are: they must not flip."""
    signs = Convention(mark_signs=column.convention.mark_signs)
    return signs if column.doubt else column.convention


def _value(cell: Cell) -> Value:
    """What Excel cannot hold exactly stays text, as printed."""
    value = cell.value
    if isinstance(value, Decimal):
        if len(cell.text) <= sys.float_info.dig or Decimal(f"{value:.15g}") == value:
            return float(value) + 0.0  # never minus zero
    elif isinstance(value, dt.date) and value.year >= FIRST_SAFE_YEAR:
        return value
    text = value if isinstance(value, str) else cell.text
    if len(text) > LONGEST_CELL:
        raise CrossfootError(
            f"A cell holds {len(text):,} characters and Excel takes {LONGEST_CELL:,}; "
            "choose a key column or a smaller area, so that the text is split into rows."
        )
    return writable(text) or None


def _edges(row: Row) -> list[int]:
    if not (whole := box_of_cells(row.cells)):
        return []
    edges = [int(whole.top), int(whole.bottom) + 1]
    for cell in row.cells:
        edges += (int(cell.box.x0), int(cell.box.x1) + 1) if cell.box else (0, 0)
    return edges


def _fill_down(table: Table, lines: Sequence[SheetRow]) -> None:
    """Every record gets the date that is printed once a day, and a label that spans its row."""
    dated = next((i for i, column in enumerate(table.columns) if column.type == "date"), None)
    if dated is not None and dated > 0:
        # Further right, an empty cell may well mean "no date": cleared on, paid on.
        dates = [date for line in lines if isinstance(date := line.values[dated], dt.date)]
        once_a_day = dates and lines[0].values[dated] and all(a < b for a, b in pairwise(dates))
        dated = dated if dated == 1 and once_a_day else None
    spans_to = [0] * len(table.columns)
    for above, line in pairwise(lines):
        for index, cell in enumerate(table.rows[above.row].cells):
            if cell.rowspan > 1 and cell.type != "number":
                spans_to[index] = above.row + cell.rowspan
            same_day = index == dated and line.section == above.section
            if line.values[index] is None and (
                line.row < spans_to[index]
                or (same_day and isinstance(above.values[index], dt.date))
            ):
                line.values[index] = above.values[index]


def _style_as_printed(table: Table, lines: Sequence[SheetRow]) -> None:
    for line in lines:
        row = table.rows[line.row]
        ruled = row.kind == "total" or (row.ruled_above and row.kind != "section")
        if row.bold or ruled:
            line.style = Style(bold=row.bold or None, ruled_above=ruled or None)
        label = next((i for i, cell in enumerate(row.cells) if cell.type == "text"), None)
        if row.indent and label is not None:
            style = line.cell_styles.get(label, Style())
            line.cell_styles[label] = replace(style, indent=min(row.indent, DEEPEST_INDENT))


def _has_many_alike_groups(table: Table) -> bool:
    """A statement's subtotals each have a name; a listing's say "Total" over and over."""
    labels = Counter(
        next((cell.text for cell in row.cells if cell.type == "text"), "")
        for row in table.rows
        if row.kind == "subtotal"
    )
    del labels[""]
    headings = sum(row.kind == "section" for row in table.rows)
    return min(max(labels.values(), default=0), headings) >= MANY_GROUPS


def _data_cells(table: Table, index: int) -> list[Cell]:
    return [row.cells[index] for row in table.rows[:CODE_SAMPLE] if row.kind == "data"]


def _holds_codes(table: Table, index: int) -> bool:
    column, cells = table.columns[index], _data_cells(table, index)
    if (
        column.type == "number"
        and vocabulary.heading(column.name) is not vocabulary.ColumnMeaning.CODE
    ):
        return False
    codes = sum(cell.text.isdigit() or shape(cell.text) is Shape.CODE for cell in cells)
    return codes > CODE_SHARE * len(cells)


def _holds_words(table: Table, index: int) -> bool:
    cells = _data_cells(table, index)
    return sum(cell.type == "text" for cell in cells) > CODE_SHARE * len(cells)


def _figure_width(size: float, number_format: str) -> float:
    positive = re.sub(r'["_\\]', "", number_format.split(";")[0])
    digits = f"{size * 100 if '%' in positive else size:,.0f}"
    return len(digits) + len(positive.removeprefix("#,##")) + 3


def _heading_width(heading: str) -> float:
    """A long heading wraps, to about two lines."""
    width = formats.text_width(heading)
    if width > LONGEST_UNWRAPPED_HEADING:
        gaps = [index for index, letter in enumerate(heading) if letter == " "]
        halves = (max(map(formats.text_width, (heading[:at], heading[at + 1 :]))) for at in gaps)
        width = min(halves, default=width) + 1
    return width + FILTER_BUTTON
