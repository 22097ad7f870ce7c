"""What a report says, apart from how it looks."""

import datetime as dt
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from decimal import Decimal


@dataclass(frozen=True)
class Cell:
    text: str = ""  # a line break in it is printed as one
    answers: tuple = ("",)  # every right reading, as "", "n:12.5", "d:2026-11-03" or "t:words"
    currency: str = ""  # printed before the text, close to it or at the column's edge
    footnote: str = ""
    hidden: str = ""  # in the file, where no reader can see it


@dataclass(frozen=True)
class Ditto:
    """A value that is left out because the row above has it."""

    value: object


def tidy(text):
    """Text as answers give it: no ligatures or like forms, and single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).split())


def words(text):
    return Cell(text, (f"t:{tidy(text)}",))


def serial(number):
    """A line or document number, which is as good a text as a number."""
    return Cell(str(number), (f"t:{number}", f"n:{number}"))


@dataclass
class Column:
    heading: str
    form: Callable = words
    align: str = "left"
    over: str = ""  # a heading that spans this column and its like neighbours
    wraps: bool = False
    summed: bool = False
    merges: bool = False  # a value and the dittos under it may be drawn as one tall cell

    @property
    def name(self):
        return tidy(f"{self.over} {self.heading}")

    def cell(self, value):
        match value:
            case None:
                return Cell()
            case Cell():
                return value
            case Ditto():
                return Cell(answers=("", *self.cell(value.value).answers))
            case str():
                return words(value)
        return self.form(value)


@dataclass
class Row:
    kind: str  # one of the product's row kinds, "carried", or the "rest" of a split row
    values: list
    indent: int = 0
    forward: dict = field(default_factory=dict)  # by column: what a page break after it carries


@dataclass
class Report:
    issuer: object
    title: str
    columns: list[Column]
    rows: list[Row]
    status: tuple = ("tied",)
    units: str = ""
    summary: list = field(default_factory=list)  # labels and figures for a box above the table
    traits: list = field(default_factory=list)
    is_statement: bool = False

    @property
    def label_column(self):
        return next((i for i, column in enumerate(self.columns) if column.wraps), 0)

    @property
    def summed_columns(self):
        return [i for i, column in enumerate(self.columns) if column.summed]

    def cells(self, row):
        pairs = zip(self.columns, row.values, strict=True)
        return [column.cell(value) for column, value in pairs]

    def line(self, kind, label, figures=None, indent=0):
        """A row that holds a label and some figures, given by column."""
        at = 0 if kind == "section" and not self.is_statement else self.label_column
        filled = {at: label or None} | (figures or {})
        return Row(kind, [filled.get(i) for i in range(len(self.columns))], indent)

    def sums(self, rows):
        records = [row.values for row in rows if row.kind == "data"]
        return {
            i: sum((values[i] for values in records if isinstance(values[i], Decimal)), Decimal())
            for i in self.summed_columns
        }


def dittoed(rows, column):
    """Print the column's value only where it changes."""
    above = None
    for row in rows:
        value = row.values[column] if row.kind == "data" else None
        if isinstance(value, str | dt.date) and value == above:
            row.values[column] = Ditto(value)
        above = value


def with_wrong_total(report):
    """The same report with its last total misprinted, where it prints one."""
    for index, row in reversed(list(enumerate(report.rows))):
        figures = [i for i in report.summed_columns if isinstance(row.values[i], Decimal)]
        if row.kind == "total" and figures:
            values = [v + 270 if i == figures[0] else v for i, v in enumerate(row.values)]
            rows = [*report.rows[:index], replace(row, values=values), *report.rows[index + 1 :]]
            traits = [*report.traits, "wrong-total"]
            return replace(report, rows=rows, status=("differs",), traits=traits)
    return report


def with_secrets(report):
    """The same report with the label of every ninth record hidden."""
    at = report.label_column
    rows = [
        replace(row, values=[*row.values[:at], Cell(hidden="Quillfeather"), *row.values[at + 1 :]])
        if row.kind == "data" and index % 9 == 4
        else row
        for index, row in enumerate(report.rows)
    ]
    return replace(report, rows=rows)
