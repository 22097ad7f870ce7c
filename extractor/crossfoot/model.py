"""The plain values that pass from stage to stage.

Distances are in points from the top left of the upright page. Pages count from 1.
"""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable
from decimal import Decimal
from typing import Literal

from msgspec import Struct

from crossfoot.digests import digest

CellType = Literal["empty", "text", "number", "date"]
ColumnType = Literal["text", "number", "date"]
RowKind = Literal["data", "section", "subtotal", "total", "balance", "memo"]
Status = Literal["tied", "differs", "unchecked"]
# A "total" or "balance" can tie a table or make it differ; "across" and "count" can only make it
# differ. A failed "gap" says what is left unproved, and so bars a tie. A "note" changes nothing.
CheckKind = Literal["total", "balance", "across", "count", "gap", "note"]
FieldMeaning = Literal["account", "number", "period", "date", "currency", "party"]
DecimalMark = Literal[".", ","]
Period = tuple[dt.date, dt.date]
DateOrder = Literal["DMY", "MDY", "YMD"]
Progress = Callable[[int, int], None]  # steps done, steps in all; may raise CancelledError


class Box(Struct, frozen=True, gc=False, array_like=True):
    x0: float
    top: float
    x1: float
    bottom: float


class Dropped(Struct, frozen=True, gc=False):
    """Text that is on the page and not in the table. Of hidden text, only the place is kept."""

    page: int
    text: str
    reason: str
    box: Box | None = None


# --- what is on a page ---------------------------------------------------------------------


class Word(Struct, gc=False, array_like=True):
    """Visible text without spaces.

    Its box runs from 0.8 `size` above the baseline to 0.2 `size` below, whatever the font.
    """

    text: str
    x0: float
    top: float
    x1: float
    bottom: float
    size: float
    bold: bool = False
    run: int = -1  # words that the PDF draws as one string share a run; -1 where unknown
    tag_row: int = -1  # the TR that holds the word, numbered within the page
    tag_cell: int = -1  # likewise its TD or TH
    doubt: str = ""  # why the text may be misread
    red: bool = False  # some reports have no other sign for a negative


class Rule(Struct, frozen=True, gc=False, array_like=True):
    """A straight line, lying at `at` on one axis and running along the other."""

    at: float
    start: float
    end: float


class Page(Struct):
    number: int
    width: float
    height: float
    words: list[Word] = []
    turned: list[Word] = []  # phrases at a right angle to the page: tall headings, margin notes
    across: list[Rule] = []  # pieces that continue one another are joined
    down: list[Rule] = []
    shades: list[Box] = []  # visible filled rectangles, too thick to be rules
    figures: list[Box] = []  # curves, slanted lines and pictures: the marks of a chart or logo
    dropped: list[Dropped] = []  # watermarks and hidden text
    scanned: bool = False  # the words come from a picture, so their boxes are less exact
    problem: str = ""  # why the page could not be read


class Phrase(Struct, frozen=True, gc=False):
    """Words that stand together on one line, outside a table."""

    page: int
    text: str
    box: Box
    size: float
    bold: bool = False


# --- a table -------------------------------------------------------------------------------


class NumberStyle(Struct, frozen=True, gc=False):
    """How a figure was printed, so that the sheet can show it the same way."""

    decimals: int = 0
    grouped: bool = False
    percent: bool = False
    brackets: bool = False
    dash: bool = False  # a dash or dots standing for nil
    currency: str = ""
    mark: str = ""  # a debit or credit mark, in capitals: "CR", "OD", "S"


class Convention(Struct, frozen=True, forbid_unknown_fields=True):
    """How a column's text is turned into values. None leaves the choice to the evidence."""

    decimal_mark: DecimalMark | None = None
    date_order: DateOrder | None = None
    mark_signs: dict[str, Literal[1, -1]] = {}  # by `NumberStyle.mark`; "" is a bare amount


class Cell(Struct, gc=False):
    """Layout gives the text and the place; typing adds the rest."""

    text: str = ""
    box: Box | None = None  # on the page of its row
    colspan: int = 1
    rowspan: int = 1
    doubt: str = ""
    type: CellType = "empty"
    value: Decimal | dt.date | str | None = None
    style: NumberStyle | None = None
    corrected_from: str | None = None  # what was read, where the user has corrected it
    red: bool = False


class Row(Struct, gc=False):
    """One cell for each column. Layout tells sections from the rest; the checks settle the kind."""

    cells: list[Cell]
    page: int  # where it starts
    kind: RowKind = "data"
    indent: int = 0  # levels to the right of the outermost label
    bold: bool = False
    ruled_above: bool = False  # a line over its figures that most rows lack
    side: int = 0  # which column of its page, or which of two pages on a sheet
    overruled: bool = False  # the user has settled its kind
    level: int = 0  # of a section among those that nest, from 1 for the outermost; 0 if unknown

    @property
    def leaf(self) -> tuple[int, int]:
        """What a report carries its sums from and to."""
        return self.page, self.side


class Origin(Struct, frozen=True, array_like=True):
    """Where a column stood in the table as found, before any were left out or renamed."""

    name: str
    index: int
    rank: int = 0  # among the columns worded alike but for the period, from the latest
    alike: int = 1  # how many those are


class Column(Struct):
    name: str  # flattened heading; may be blank or repeated
    type: ColumnType = "text"
    convention: Convention = Convention()
    doubt: str = ""
    signs_chosen: bool = False  # the recipe gave the marks' signs, so arithmetic may not turn them
    label: str = ""  # of the field that it holds, where it is no printed column
    origin: Origin | None = None


class Place(Struct, frozen=True, gc=False):
    """A cell, row or column of a table, by index into `Table.rows` and `Table.columns`."""

    row: int | None = None
    column: int | None = None


class Term(Struct, frozen=True, gc=False):
    """The figures of one column in a run of rows, as they count towards a printed figure."""

    rows: tuple[int, int]  # the first and the last; every figure between them counts
    column: int
    sign: Literal[1, -1] = 1


class Check(Struct):
    name: str
    passed: bool
    detail: str
    kind: CheckKind = "note"
    place: Place = Place()
    page: int | None = None
    sums_all_data: bool = False  # the figure at `place` is the plain sum of its column's data rows
    terms: tuple[Term, ...] = ()  # what was added to recompute the figure at `place`
    accepted: str = ""  # the user's reason for accepting the difference

    @property
    def key(self) -> str:
        """Names the check, with its figures, in a way that does not give those away."""
        return digest(self.detail)

    @property
    def differs(self) -> bool:
        """Whether a printed figure disagrees, as opposed to a doubt or a gap in the proof."""
        return not self.passed and self.kind not in ("gap", "note")


class Area(Struct, frozen=True):
    """Where a table lies on one page."""

    page: int
    box: Box
    column_lines: tuple[float, ...] = ()  # between neighbouring columns, left to right


class ReportField(Struct, frozen=True):
    """Something that the report states about a table: its account, period, currency or number."""

    name: str  # the label, as printed
    text: str
    type: ColumnType
    value: Decimal | dt.date | str
    page: int
    box: Box | None = None
    meaning: FieldMeaning | None = None


class LeftOver(Struct, frozen=True, gc=False):
    """A figure that looks like a table's own, but is in no cell."""

    page: int
    text: str
    box: Box


class RunnerUp(Struct, frozen=True):
    """Another reading of a table that came close."""

    description: str  # for the user: 'Read "Date" and "Ref" as one column'
    page: int
    reversals: tuple[str, ...]  # what `Recipe.reversals` must gain to give it


class Table(Struct):
    columns: list[Column]
    header: list[list[Cell]]
    rows: list[Row]
    areas: list[Area]
    title: str | None = None
    units: str | None = None
    period: Period | None = None
    opening: Decimal | None = None
    closing: Decimal | None = None
    dropped: list[Dropped] = []
    checks: list[Check] = []
    status: Status = "unchecked"
    verdict: str = ""  # "412 rows. Ties to 9 printed totals."
    main: bool = False  # the one that a plain import takes
    fields: list[ReportField] = []
    left_over: list[LeftOver] = []
    runners_up: list[RunnerUp] = []
    review: str = ""  # "Reviewed by A. Lee on 2027-01-04."

    @property
    def pages(self) -> list[int]:
        return sorted({area.page for area in self.areas})


class Grid(Struct):
    """What layout finds: a table whose cells are not yet typed, and the text around it."""

    table: Table
    around: list[Phrase]  # on the table's pages and outside it, in reading order


# --- what the report says around a table ---------------------------------------------------


class Stated(Struct, frozen=True):
    """A labelled figure outside the table, as in a summary box."""

    label: str
    text: str
    page: int
    with_point: Decimal  # the figure where the decimal mark is a point, leaving aside `mark`
    with_comma: Decimal
    mark: str  # a debit or credit mark

    def value(self, decimal_mark: DecimalMark) -> Decimal:
        return self.with_point if decimal_mark == "." else self.with_comma


class Count(Struct, frozen=True):
    """A printed number of records."""

    text: str
    count: int
    page: int


class Facts(Struct):
    figures: list[Stated] = []
    elsewhere: list[Stated] = []  # figures on the document's other pages and in its other tables
    counts: list[Count] = []
    page_numbers: dict[int, tuple[int, int | None]] = {}  # the n and m of "Page n of m"
    second_numbers: dict[int, int] = {}  # where two pages are printed on one sheet
    rounded: bool = False  # the document says that its figures are rounded
    overflowing_page: int | None = None  # where the rows run on past the edge of the paper
    fills_last_page: bool = False  # so it may run on overleaf
