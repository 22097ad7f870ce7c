"""What a draft gives: the tables, and all that the window shows of the current one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from crossfoot.boxes import box_of_cells, holds
from crossfoot.model import Area, Box, Check, Dropped, Place, Table
from crossfoot.recipe import Recipe, Region
from crossfoot_addin.window.common.look import Tone
from crossfoot_addin.window.state.draft import Mending, touching

if TYPE_CHECKING:
    from crossfoot.sheets.content.sheet_content import Content, Layout
    from crossfoot_addin.window.state.page_lines import PageLines


class Entry(Struct):
    """A line in the list of tables."""

    mending: Mending
    recipe: Recipe  # gives `table` and nothing else; it is stored for refresh
    whole: Table  # before rows and columns are chosen; empty where none was found
    table: Table
    problem: str = ""  # why the choices give no table; `table` is then `whole`
    title: str = ""  # tells it from the others
    columns_key: str = ""  # by which `Recipe.joined` knows it
    table_key: str = ""

    @property
    def names(self) -> list[str]:
        """The headings as printed."""
        return [column.name for column in self.whole.columns]


class Finding(Struct, frozen=True, gc=False):
    """A check or a doubt."""

    tone: Tone
    text: str
    place: Place
    page: int | None
    kind: str = ""  # doubts that share one are listed as one
    check: Check | None = None

    @property
    def is_marked(self) -> bool:
        return self.tone in ("bad", "doubt")


class Marks(Struct):
    """What is drawn over one page."""

    current: list[Area] = []
    others: list[tuple[int, Area]] = []  # each with its table's number
    dropped: list[Dropped] = []
    findings: list[tuple[Box, Finding]] = []


class Result(Struct):
    entries: list[Entry] = []
    current: Entry | None = None
    ticked: list[Entry] = []
    layout: Layout = "records"
    content: Content | None = None  # the current table as it will land
    findings: list[Finding] = []  # the worst first
    marks: dict[int, Marks] = {}
    statements: list[Entry] = []  # the main ones of an annual report
    lines: PageLines | None = None
    problem: str = ""
    is_glimpse: bool = False  # of the first page only

    def entry_at(self, region: Region) -> Entry | None:
        shares = [touching(region, entry.mending.places) for entry in self.entries]
        return self.entries[shares.index(max(shares))] if any(shares) else None


def region_of(table: Table, place: Place) -> Region | None:
    """Where a cell is printed; for an empty one, its row; for a column, its heading."""
    if place.row is not None:
        page, cells = table.rows[place.row].page, table.rows[place.row].cells
    elif place.column is not None and table.header:
        page, cells = table.areas[0].page, table.header[-1]
    else:
        return None
    own = None if place.column is None else cells[place.column].box
    box = own or box_of_cells(cells)
    return Region(page, box) if box else None


def place_at(table: Table, spot: Region) -> Place | None:
    for index, row in enumerate(table.rows):
        if row.page == spot.page:
            for column, cell in enumerate(row.cells):
                if cell.box and holds(cell.box, spot.box):
                    return Place(index, column)
    return None
