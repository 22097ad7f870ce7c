"""What an import puts in its cells, apart from where on a sheet they are."""

from __future__ import annotations

import datetime as dt
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from crossfoot.model import ColumnType, Convention, Origin, RowKind, Term
from crossfoot.sheets.books.book import Style, Value
from crossfoot.sheets.content.formats import GENERAL

Layout = Literal["records", "printed", "long"]
Role = Literal["printed", "currency", "section", "section_part", "kind", "page", "source"]
LineKind = RowKind | Literal["remark", "sum", "difference"]
Result = Literal["Ties", "Differs", "Accepted", "Note", "Doubtful", "Not in the Table", "Dropped"]

NO_ROW = -1
UNKNOWN_ROWS = 10_000_000  # and on: for lines that were read back, and whose row is not known


class Field(Struct, frozen=True, omit_defaults=True):
    """A column of the Excel Table."""

    heading: str
    role: Role = "printed"
    printed: str | None = None  # its name in the report; None if the report has no such column
    type: ColumnType | None = None  # None while the column has never held anything
    convention: Convention = Convention()
    currency: str = ""
    key: bool = False  # it is part of what identifies a record
    number_format: str = GENERAL
    wrap: bool = False
    width: float = 0
    part: str = ""  # which level or piece of the section's heading it holds
    origin: Origin | None = None  # None in a workbook of format 1
    aliases: tuple[str, ...] = ()  # its names in earlier reports
    parts: tuple[str, ...] = ()  # the report's columns that are added into it
    period_of: str = ""  # among reports side by side, the digest of the one whose figures it holds


class SheetRow(Struct, omit_defaults=True, gc=False):
    """A row of cells, one for each field."""

    values: list[Value]
    kind: LineKind = "data"
    report: int = 0  # which of the import's reports it came from
    row: int = NO_ROW  # its index in that report's `Table.rows`
    page: int = 0
    section: str = ""
    edges: list[int] = []  # on the page: top, bottom, then each field's left and right
    style: Style | None = None
    cell_styles: dict[int, Style] = {}
    sums: dict[
        int, tuple[Term, ...]
    ] = {}  # by field; a term's rows are as `row`, its column a field
    level: int = 0  # in the sheet's outline
    comments: dict[int, str] = {}  # by field
    unproved: bool = False  # its values were read back from the sheet, and may have been typed

    @property
    def label(self) -> str:
        return next((value for value in self.values if isinstance(value, str)), "")


class CheckLine(Struct, omit_defaults=True, gc=False):
    """A line of the checks sheet."""

    result: Result
    subject: str
    detail: str
    page: int | None = None
    report: int = 0
    row: int | None = None  # as `SheetRow.row`
    field: int | None = None
    reason: str = ""  # the user's, for accepting a difference


class Content(Struct):
    fields: list[Field]
    head: list[SheetRow]  # above the Table: title, verdict, source and opening balance
    lines: list[SheetRow]
    closing: list[SheetRow]  # under it, after an empty row
    findings: list[CheckLine]

    @property
    def headings(self) -> list[str]:
        return [field.heading for field in self.fields]

    def role(self, role: Role) -> int | None:
        return next((i for i, field in enumerate(self.fields) if field.role == role), None)


def comparable(value: Value) -> Value:
    """As any spreadsheet gives it back: a time to the second, and midnight as a plain date."""
    if not isinstance(value, dt.datetime):
        return value
    moment = (value + dt.timedelta(seconds=0.5)).replace(microsecond=0, tzinfo=None)
    return moment.date() if moment.time() == dt.time.min else moment


def rearranged(content: Content, fields: list[Field], sources: list[int | None]) -> Content:
    """The content under other fields, each filled from the old field that `sources` names."""
    if sources == list(range(len(content.fields))):
        return Content(fields, content.head, content.lines, content.closing, content.findings)
    places: dict[int | None, int] = {old: new for new, old in enumerate(sources) if old is not None}

    def moved(line: SheetRow) -> SheetRow:
        order = sources
        if line.kind == "remark" and sources[0] != 0:
            # The words above the Table start in its first column, whichever that is.
            order = [0, *(None if old == 0 else old for old in sources[1:])]
        edges = line.edges[:2]
        for old in order if edges else ():
            edges += [0, 0] if old is None else line.edges[2 + 2 * old : 4 + 2 * old] or [0, 0]
        styles = line.cell_styles
        return replace(
            line,
            values=[None if old is None else line.values[old] for old in order],
            edges=edges,
            cell_styles={new: styles[old] for new, old in enumerate(order) if old in styles},
            sums={
                places[old]: tuple(replace(term, column=places[term.column]) for term in terms)
                for old, terms in line.sums.items()
                if old in places and all(term.column in places for term in terms)
            },
            comments={places[old]: text for old, text in line.comments.items() if old in places},
        )

    findings = [replace(f, field=places.get(f.field)) for f in content.findings]
    head, lines, closing = (
        [moved(line) for line in part] for part in (content.head, content.lines, content.closing)
    )
    return Content(fields, head, lines, closing, findings)
