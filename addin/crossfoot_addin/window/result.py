"""What a draft gives: the tables, and all that the window shows of the current one."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct

from crossfoot.model import Area, Box, Dropped, Place, Table
from crossfoot.recipe import Recipe, Region
from crossfoot_addin.window.draft import Draft, Mending, touching
from crossfoot_addin.window.look import Tone

if TYPE_CHECKING:
    from crossfoot.sheets.content import Content, Layout


class Entry(Struct):
    """A line in the list of tables."""

    mending: Mending
    recipe: Recipe  # gives `table` and nothing else; it is stored for refresh
    whole: Table  # before rows and columns are chosen; empty where none was found
    table: Table
    problem: str = ""  # why the choices give no table; `table` is then `whole`

    @property
    def names(self) -> list[str]:
        """The headings as printed."""
        return [column.name for column in self.whole.columns]

    def area_on(self, page: int) -> Area | None:
        return next((area for area in self.whole.areas if area.page == page), None)


class Finding(Struct, frozen=True, gc=False):
    """A check or a doubt."""

    tone: Tone
    text: str
    place: Place
    page: int | None


class Marks(Struct):
    """What is drawn over one page."""

    current: list[Area] = []
    others: list[tuple[int, Area]] = []  # each with its table's number
    dropped: list[Dropped] = []
    findings: list[tuple[Box, Finding]] = []


class Result(Struct):
    draft: Draft
    entries: list[Entry] = []
    current: Entry | None = None
    ticked: list[Entry] = []
    layout: Layout = "records"
    content: Content | None = None  # the current table as it will land
    findings: list[Finding] = []  # the worst first
    marks: dict[int, Marks] = {}
    problem: str = ""
    is_glimpse: bool = False  # of the first page only

    def entry_at(self, region: Region) -> Entry | None:
        shares = [touching(region, entry.mending.places) for entry in self.entries]
        return self.entries[shares.index(max(shares))] if any(shares) else None


def findings_in(table: Table) -> list[Finding]:
    found = [
        Finding(
            "good" if check.passed else "bad" if check.differs else "doubt",
            f"{check.name}: {check.detail}" if check.detail else check.name,
            check.place,
            check.page,
        )
        for check in table.checks
    ]
    names = [column.name or f"Column {n}" for n, column in enumerate(table.columns, 1)]
    found += [
        Finding("doubt", f"{names[index]}: {column.doubt}", Place(column=index), None)
        for index, column in enumerate(table.columns)
        if column.doubt
    ]
    found += [
        Finding(
            "doubt",
            f'Page {row.page}, {names[column]}, "{cell.text}": {cell.doubt}',
            Place(index, column),
            row.page,
        )
        for index, row in enumerate(table.rows)
        for column, cell in enumerate(row.cells)
        if cell.doubt
    ]
    return sorted(found, key=lambda finding: ("bad", "doubt", "good").index(finding.tone))


def region_of(table: Table, place: Place) -> Region | None:
    """Where a cell is printed; for an empty one, its row; for a column, its heading."""
    if place.row is not None:
        page, cells = table.rows[place.row].page, table.rows[place.row].cells
    elif place.column is not None and table.header:
        page, cells = table.areas[0].page, table.header[-1]
    else:
        return None
    box = None if place.column is None else cells[place.column].box
    box = box or _around(cell.box for cell in cells if cell.box)
    return Region(page, box) if box else None


def place_at(table: Table, page: int, x: float, y: float) -> Place | None:
    for index, row in enumerate(table.rows):
        if row.page == page:
            for column, cell in enumerate(row.cells):
                if cell.box and holds(cell.box, x, y):
                    return Place(index, column)
    return None


def holds(box: Box, x: float, y: float) -> bool:
    return box.x0 <= x <= box.x1 and box.top <= y <= box.bottom


def _around(boxes: Iterable[Box]) -> Box | None:
    sides = list(zip(*((box.x0, box.top, box.x1, box.bottom) for box in boxes), strict=True))
    return Box(min(sides[0]), min(sides[1]), max(sides[2]), max(sides[3])) if sides else None
