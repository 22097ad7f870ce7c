"""A table as the checks see it: its figures, and what each row's text says of the row."""

from __future__ import annotations

import datetime as dt
import re
from bisect import bisect_left, insort
from decimal import Decimal
from functools import cached_property
from itertools import compress
from operator import lt, ne

from crossfoot.checks.figure_columns import SAMPLE, TOTAL_ROLES, FigureColumn, series_of, spread
from crossfoot.model import Table
from crossfoot.values import Shape, shape, vocabulary
from crossfoot.values.numbers import BALANCE_ROLES
from crossfoot.values.vocabulary import ColumnMeaning, Role

LONGEST_KEYED_LABEL = 48  # characters; a longer text beside a date is a description
TWIN_DIGITS = 2
FEWEST_NAMED = 20  # rows, each with a whole number of its own, before those are taken for codes
NEARLY_ALL = 0.9
MOST = 0.7
FEW = 0.5  # bold type or a rule marks a row out only if most rows lack it

SUMMING_ROLES = TOTAL_ROLES | {Role.RESULT}
_OUTLINE_NUMBER = re.compile(r"\d{1,2}(?:\.\d)?")
_YEAR = re.compile(r"\b(?:19|20)\d\d\W*$")
_CODE_SHAPES = (Shape.CODE, Shape.INTEGER, Shape.DATE, Shape.AMOUNT)


class TableBody:
    """Rows are known by their index. A line is a row with a figure in it."""

    def __init__(self, table: Table, in_units: bool) -> None:
        self.table = table
        self.rows = rows = table.rows
        self.date_columns = [i for i, column in enumerate(table.columns) if column.type == "date"]
        self.code_columns = [i for i in range(len(table.columns)) if self._holds_codes(i)]
        self._note_columns = [
            index
            for index in self.code_columns
            if index and vocabulary.says("note_heading", table.columns[index].name)
        ]
        numbers = [
            index
            for index, column in enumerate(table.columns)
            if column.type == "number" and index not in self.code_columns
        ]
        self.series = series_of(table, numbers, in_units)
        self.sections = [index for index, row in enumerate(rows) if row.kind == "section"]

        printed = map(any, zip(*(series.printed for series in self.series), strict=True))
        garbled = {row for series in self.series for row in series.garbled}
        lines = {*compress(range(len(rows)), printed), *garbled}
        self.lines = sorted(lines.difference(self.sections))

        self.dated = {
            index
            for column in self.date_columns
            for index, row in enumerate(rows)
            if row.cells[column].type == "date"
        }
        self.keyed = self.dated | self._coded()  # rows with a date or code of their own
        self.roles = self._roles()
        plain = [
            line
            for line in self.lines
            if line in self.keyed or (self.label(line) and not self.is_labelled(line))
        ]
        keyed = sum(line in self.keyed for line in plain)
        # A date may be printed once a day, so a date column is enough to make a listing.
        self.is_listing = keyed > (0 if self.date_columns else len(plain) / 2)
        unkeyed = [line for line in plain if line not in self.keyed] if keyed else []
        loose = sum(not self._is_at_a_break(line) for line in unkeyed)
        # Where nearly every record has a date or code, a row that lacks one is something else.
        self.is_well_keyed = keyed > NEARLY_ALL * (keyed + loose) and not (
            unkeyed and self._dates_once_a_day()
        )
        records = [line for line in plain if line in self.keyed or line not in self.roles]
        self._sample = [rows[line] for line in spread(records or plain, SAMPLE)]
        self._add_headings()
        # A statement that rounds its money rounds its other columns too, but for whole counts.
        if not self.dated and any(s.is_rounded and s.is_grouped for s in self.amounts):
            for series in self.series:
                series.is_rounded |= (
                    bool(series.decimals) or series.heading is not ColumnMeaning.QUANTITY
                )

    def _add_headings(self) -> None:
        """A bold row without figures is a heading, though its words fill several cells."""
        for index in set(range(len(self.rows))).difference(self.lines, self.keyed, self.sections):
            row = self.rows[index]
            has_role = self.roles.get(index) in TOTAL_ROLES | BALANCE_ROLES
            if row.bold and self.is_styled(index) and not (has_role or row.overruled):
                row.kind = "section"
                insort(self.sections, index)

    def label(self, row: int) -> str:
        """The row's words, wherever they stand, without its date or code."""
        keys = self.code_columns if row in self.keyed else self._note_columns
        cells = enumerate(self.rows[row].cells)
        return " ".join([c.text for i, c in cells if c.type == "text" and i not in keys])

    def figures(self, row: int) -> dict[int, Decimal]:
        """The row's figures, by index into `series`."""
        return {i: s.values[row] for i, s in enumerate(self.series) if s.printed[row]}

    def is_nil(self, row: int) -> bool:
        return not any(series.values[row] for series in self.series)

    def is_labelled(self, row: int) -> bool:
        """Whether the row's label, for want of a date or code, may mean what it says."""
        return row not in self.keyed and self.roles.get(row, Role.ADJUSTMENT) is not Role.ADJUSTMENT

    def is_ruled_data(self, row: int) -> bool:
        """Whether the user has said that the row is a record."""
        return self.rows[row].overruled and self.rows[row].kind == "data"

    def is_styled(self, row: int) -> bool:
        return self.rows[row].ruled_above or (self.rows[row].bold and self._bold_is_rare)

    def closes_a_list(self, row: int) -> bool:
        """Whether a rule or bold type sets the row off from a plainer line right above it.

        A line that follows a total has that total's rule above it, which means nothing.
        """
        above = self.before(row)
        if above is None or self.are_parted(above, row) or not self.is_styled(row):
            return False
        upper, lower = self.rows[above], self.rows[row]
        if lower.bold and not upper.bold:
            return True
        return lower.ruled_above and not self._ends_a_list(above)

    def _ends_a_list(self, row: int) -> bool:
        above = self.before(row)
        if above is None or not self.rows[row].ruled_above or self.are_parted(above, row):
            return False
        return self.roles.get(row) in SUMMING_ROLES or not self.rows[above].ruled_above

    def twin(self, row: int) -> int | None:
        """The first earlier line with the same figures, if they are too rare to recur by chance."""
        figures = tuple(series.values[row] for series in self.series)
        digits = sum(len(value.normalize().as_tuple().digits) for value in {*figures} if value)
        first = self._first_with[figures] if digits >= TWIN_DIGITS and not self.is_listing else row
        return first if first < row else None

    @cached_property
    def _first_with(self) -> dict[tuple[Decimal, ...], int]:
        columns = [series.values for series in self.series]
        return {tuple(values[line] for values in columns): line for line in reversed(self.lines)}

    def is_sparse(self, row: int) -> bool:
        """Whether the row leaves a column empty that most of its fellows fill."""
        return not all(self.rows[row].cells[index].text for index in self.usual_columns)

    def before(self, line: int) -> int | None:
        position = bisect_left(self.lines, line)
        return self.lines[position - 1] if position else None

    def after(self, line: int) -> int | None:
        position = bisect_left(self.lines, line + 1)
        return self.lines[position] if position < len(self.lines) else None

    def are_parted(self, upper: int | None, lower: int | None) -> bool:
        """Whether a section heading, or the table's edge, comes between two rows."""
        if upper is None or lower is None:
            return True
        return bisect_left(self.sections, upper) != bisect_left(self.sections, lower)

    def data_lines(self) -> list[int]:
        rows = self.rows
        return [line for line in self.lines if rows[line].kind == "data"]

    @cached_property
    def usual_columns(self) -> list[int]:
        return [
            index
            for index in range(len(self.table.columns))
            if sum(bool(row.cells[index].text) for row in self._sample) > MOST * len(self._sample)
        ]

    @cached_property
    def amounts(self) -> list[FigureColumn]:
        """The columns that hold the money: a debit and a credit column, or else one."""
        sides = [s for s in self.series if s.heading in (ColumnMeaning.DEBIT, ColumnMeaning.CREDIT)]
        if {series.heading for series in sides} == {ColumnMeaning.DEBIT, ColumnMeaning.CREDIT}:
            return [
                next(s for s in sides if s.heading is h)
                for h in (ColumnMeaning.DEBIT, ColumnMeaning.CREDIT)
            ]
        rest = [
            s for s in self.series if not s.is_percent and s.heading is not ColumnMeaning.BALANCE
        ]
        if len(rest) == 2 and self.is_listing:
            left, right = (series.printed for series in rest)
            if not any(left[line] and right[line] for line in self.keyed):
                return rest
        return [s for s in rest if s.heading is ColumnMeaning.AMOUNT][-1:] or rest[-1:]

    @cached_property
    def has_labels(self) -> bool:
        """Whether most records have a text or date, so that a line without one is set apart."""
        lines = spread(self.lines, SAMPLE)
        return 2 * sum(line in self.keyed or bool(self.label(line)) for line in lines) >= len(lines)

    @cached_property
    def is_priced(self) -> bool:
        """Whether the records have a quantity or a price, as an invoice's lines do."""
        headings = {series.heading for series in self.series if not series.is_percent}
        return bool(headings & {ColumnMeaning.QUANTITY, ColumnMeaning.RATE})

    @cached_property
    def _bold_is_rare(self) -> bool:
        return sum(row.bold for row in self._sample) <= FEW * len(self._sample)

    @cached_property
    def days(self) -> list[dt.date]:
        """The dates in the fullest date column, from the top down."""
        columns = ([row.cells[index].value for row in self.rows] for index in self.date_columns)
        days = ([day for day in values if isinstance(day, dt.date)] for values in columns)
        return max(days, key=len, default=[])

    def _is_at_a_break(self, line: int) -> bool:
        """Whether the line ends a section, or ends or starts a page, as totals do."""
        above, below = self.before(line), self.after(line)
        if below is None or self.are_parted(line, below):
            return True
        return above is not None and self.rows[above].leaf != self.rows[below].leaf

    def _dates_once_a_day(self) -> bool:
        days = self.days
        return bool(days) and all(map(ne, days, days[1:]))

    def _holds_codes(self, index: int) -> bool:
        column = self.table.columns[index]
        cells = (row.cells[index] for row in spread(self.rows, SAMPLE) if row.kind != "section")
        labels = (c.text for c in cells if c.text and (column.type == "text" or not index))
        shapes = [shape(text) for text in labels if not vocabulary.role(text)]
        if column.type == "text":
            return sum(each in _CODE_SHAPES for each in shapes) > MOST * len(shapes)
        sample = (row.cells[index] for row in self.rows[:SAMPLE])
        texts = [cell.text for cell in sample if cell.type == "number"]
        if index == 0 and column.type == "number" and all(map(_YEAR.fullmatch, texts)):
            return True
        # Numbers ahead of the labels count the lines, or name each of them.
        followed_by_text = any(later.type != "number" for later in self.table.columns[index + 1 :])
        if not followed_by_text or vocabulary.heading(column.name) not in (
            None,
            ColumnMeaning.CODE,
        ):
            return False
        if index == 0:
            return (
                sum(s is Shape.INTEGER for s in shapes) > MOST * len(shapes) or self._is_outline()
            )
        return len(set(texts)) == len(texts) >= FEWEST_NAMED and all(map(str.isdigit, texts))

    def _is_outline(self) -> bool:
        """Whether the first column numbers the lines as 1.1, 1.2, 2.1."""
        cells = [row.cells[0] for row in self.rows[:SAMPLE] if row.cells[0].type == "number"]
        values = [cell.value for cell in cells if isinstance(cell.value, Decimal)]
        rising = sum(map(lt, values, values[1:])) > MOST * (len(values) - 1)
        return rising and all(_OUTLINE_NUMBER.fullmatch(cell.text) for cell in cells)

    def _coded(self) -> set[int]:
        rows = self.rows
        columns = [index for index in self.code_columns if index not in self._note_columns]
        coded = {
            line
            for line in self.lines
            if line not in self.dated
            and any(shape(rows[line].cells[index].text) in _CODE_SHAPES for index in columns)
        }
        if self.date_columns[:1] != [0]:
            return coded
        # "Total" where the date belongs: what looks like a code is a sum, as of hours or minutes.
        return {line for line in coded if not vocabulary.role(rows[line].cells[0].text)}

    def _roles(self) -> dict[int, Role]:
        """What the labels suggest. Beside a date or code, each cell is read by itself."""
        roles: dict[int, Role] = {}
        for index, column in enumerate(self.table.columns):
            if column.type == "text" and index not in self.code_columns:
                texts = [row.cells[index].text for row in self.rows]
                found = vocabulary.roles([t for t in set(texts) if len(t) <= LONGEST_KEYED_LABEL])
                roles |= {row: found[texts[row]] for row in self.keyed if texts[row] in found}
        for row in set(range(len(self.rows))).difference(self.keyed, self.sections):
            label = self.label(row)
            if role := vocabulary.role(label):
                roles[row] = role
            elif vocabulary.says("as_at", label) and _YEAR.search(label):
                roles[row] = Role.BALANCE
        return roles
