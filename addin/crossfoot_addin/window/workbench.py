"""The page on the left and the result on the right, each pointing into the other."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QButtonGroup, QSplitter, QTabWidget, QWidget

from crossfoot.model import Area, Box, Place
from crossfoot.recipe import Region
from crossfoot_addin.window.common.look import (
    STATUS_TONES,
    Banner,
    Tone,
    across,
    button,
    down,
    holder,
    label,
)
from crossfoot_addin.window.line_menu import correct_cell, line_menu
from crossfoot_addin.window.page.page_bar import PageBar
from crossfoot_addin.window.page.page_editor import PageEditor, Tool
from crossfoot_addin.window.page.search_box import SearchBox
from crossfoot_addin.window.page.thumbnails import Thumbnails
from crossfoot_addin.window.panels.checks_tab import ChecksTab
from crossfoot_addin.window.panels.choice_tabs import HeadingsTab, MoreTab, RowsTab
from crossfoot_addin.window.panels.columns_tab import ColumnsTab
from crossfoot_addin.window.panels.fields_tab import FieldsTab
from crossfoot_addin.window.panels.preview import Preview
from crossfoot_addin.window.panels.shown_text import shown
from crossfoot_addin.window.panels.table_buttons import TableButtons
from crossfoot_addin.window.panels.table_list import TableList
from crossfoot_addin.window.state import edits, overrulings
from crossfoot_addin.window.state.draft import Places, same_table
from crossfoot_addin.window.state.findings import addend_regions, listed, shown_addends
from crossfoot_addin.window.state.result import Entry, Finding, Result, place_at, region_of
from crossfoot_addin.window.state.session import Session

MOST_TABLES_UNSCROLLED = 4  # until the user drags the list taller
TOOLS = {
    Tool.AREA: (
        "Pick a &table",
        "Drag over part of a table to choose it. Right-click a line to say what it is.",
    ),
    Tool.HEADINGS: ("Pick &headings", "Drag over the headings of the columns that you want."),
    Tool.LINES: (
        "Column &lines",
        "Click in the table to add a line. Drag a line to move it, or click its × to remove it.",
    ),
    Tool.FIELD: (
        "Pick a &field",
        "Click a label or its value, such as the account number, to put it on every row.",
    ),
}


class Workbench(QSplitter):
    def __init__(self, session: Session, *, several: bool) -> None:
        super().__init__()
        self.setChildrenCollapsible(False)
        self.setHandleWidth(10)
        self._session = session
        # Before the tabs connect: one that is disabled passes its focus on to the preview.
        session.result_changed.connect(self._follow_result)
        self._places: Places = ()  # of the table on show
        self.page = PageEditor()
        self.tables = TableList(session, several=several)
        self.verdict = Banner()
        self.about = label(quiet=True)
        self.preview = Preview()
        self.search = SearchBox(session, self.page)
        self.checks = ChecksTab(session)
        self.findings = self.checks.list
        self.fields = FieldsTab(session)
        self.columns = ColumnsTab(session)
        self.rows = RowsTab(session, self.preview)
        self.headings = HeadingsTab(session)
        self.more = MoreTab(session)
        self.tabs = QTabWidget()
        self._hint = label()
        self._buttons = TableButtons(session, self.preview, several=several)
        self._panes = QSplitter(Qt.Orientation.Vertical)
        self._listed = 0  # tables
        self.addWidget(self._left())
        self.addWidget(self._right())
        self.setSizes([4600, 5400])
        self.page.dragged.connect(self._dragged)
        self.page.clicked.connect(self._page_clicked)
        self.page.lines_changed.connect(self._lines_changed)
        self.preview.pointed_at.connect(self._show_on_page)
        self.preview.heading_clicked.connect(self._edit_column)
        self.page.menu_wanted.connect(self._page_menu)
        self.preview.menu_wanted.connect(self._row_menu)
        self.preview.double_clicked.connect(self._correct)
        self.search.searched.connect(self.tables.show_only)
        self.findings.chosen.connect(self._show_finding)
        session.state_changed.connect(self._follow_state)

    def _left(self) -> QWidget:
        group, tools = QButtonGroup(self), across()
        for tool, (name, _) in TOOLS.items():
            made = button(name, partial(self._use, tool))
            made.setCheckable(True)
            made.setChecked(tool == self.page.tool)
            group.addButton(made)
            tools.addWidget(made)
        tools.addStretch()
        self._hint.setText(TOOLS[self.page.tool][1])
        return holder(
            down(
                tools,
                self._hint,
                self.search,
                across(Thumbnails(self.page), self.page),
                PageBar(self.page),
            )
        )

    def _right(self) -> QWidget:
        self.tabs.addTab(self.checks, "Chec&ks")
        self.tabs.addTab(self.columns, "&Columns")
        self.tabs.addTab(self.rows, "&Rows")
        self.tabs.addTab(self.fields, "Fiel&ds")
        self.tabs.addTab(self.headings, "H&eadings")
        self.tabs.addTab(self.more, "&More options")
        result = down(self._buttons, self.verdict, self.about, self.preview)
        result.setStretchFactor(self.preview, 1)
        self._panes.setChildrenCollapsible(False)
        self._panes.setHandleWidth(8)
        for pane in (self.tables, holder(result), self.tabs):
            self._panes.addWidget(pane)
        self._panes.setStretchFactor(1, 1)
        return self._panes

    def _fit_list(self) -> None:
        count = len(self._session.result.entries)
        if count != self._listed:
            self._listed = count
            listing = self.tables.height_for(min(max(count, 1), MOST_TABLES_UNSCROLLED))
            tabs = max(self.tabs.minimumSizeHint().height(), self.height() // 4)
            self._panes.setSizes([listing, self.height() - listing - tabs, tabs])
            self.tables.scrollTo(self.tables.currentIndex())

    def _use(self, tool: Tool) -> None:
        self.page.use(tool)
        self._hint.setText(TOOLS[tool][1])

    def _follow_result(self) -> None:
        result = self._session.result
        self.preview.show_result(result)
        self.about.setText(_about(result))
        self.about.setVisible(bool(self.about.text()))
        self.page.point_out(None)
        self.page.set_marks(result.marks)
        places = result.current.mending.places if result.current else ()
        if places and not same_table(places, self._places):
            self.page.reveal(next((p for p in places if p.page == self.page.page), places[0]))
        self._places = places
        doubts = sum(finding.tone == "doubt" for finding in listed(result.findings))
        self.tabs.setTabText(0, f"Chec&ks ({doubts:,} to look at)" if doubts else "Chec&ks")

    def _follow_state(self) -> None:
        self._fit_list()
        session, entry = self._session, self._session.entry
        if session.is_slow or not session.job or not entry or session.result.is_glimpse:
            self.verdict.say(*self._sentence())
        self.preview.setEnabled(session.is_complete or session.job is not None)

    def _sentence(self) -> tuple[str, Tone]:
        session, result = self._session, self._session.result
        if session.job and result.is_glimpse and result.content:
            return "Reading the other pages. Meanwhile, this is page 1.", "plain"
        if session.job:
            return "Reading…" if result.current else "Reading… A scan takes longer.", "plain"
        if not session.is_complete:
            return "Stopped. Read again, or choose fewer pages under More options.", "doubt"
        if not result.current or result.problem:
            by_hand = "To mark an area, drag over it on the page."
            next_step = "Undo takes your last change back." if session.earlier else by_hand
            return f"{result.problem} {next_step}", "bad"
        for entry in result.ticked:
            if entry.problem:
                return f"Another ticked table cannot be imported. {entry.problem}", "bad"
        table = result.current.table
        return f"{table.verdict} {table.review}".strip(), STATUS_TONES[table.status]

    def _dragged(self, region: Region) -> None:
        session = self._session
        if self.page.tool == Tool.HEADINGS:
            self.tabs.setCurrentWidget(self.headings)
            session.pick_headings(region)
        else:
            session.edit(edits.drag_area(session.draft, session.result, region))

    def _spot(self, point: QPointF) -> Region:
        x, y = point.x(), point.y()
        return Region(self.page.page, Box(x - 1, y - 1, x + 1, y + 1))

    def _page_clicked(self, point: QPointF) -> None:
        session, spot = self._session, self._spot(point)
        entry = session.result.entry_at(spot)
        if self.page.tool == Tool.FIELD:
            self._pick_field(spot)
        elif entry and entry is not session.entry:
            session.edit(edits.show_table(session.draft, entry))
        elif entry and (place := place_at(entry.table, spot)):
            self.preview.go_to(place)
            self._show_on_page(place)

    def _pick_field(self, spot: Region) -> None:
        session, lines = self._session, self._session.result.lines
        if session.entry and (name := lines and lines.label_at(spot)):
            self.tabs.setCurrentWidget(self.fields)
            session.edit(overrulings.set_field(session.draft, session.entry, name, True))
        else:
            self._hint.setText("That has no label. Click a label, or the value after or under it.")

    def _page_menu(self, point: QPointF, at: QPoint) -> None:
        spot = self._spot(point)
        if entry := self._session.result.entry_at(spot) or self._session.entry:
            self._show_menu(entry, spot, place_at(entry.table, spot) or Place(), at)

    def _row_menu(self, place: Place, at: QPoint) -> None:
        entry = self._session.entry
        if entry and place.row is not None and (row := region_of(entry.table, Place(place.row))):
            first_line = Box(row.box.x0, row.box.top, row.box.x1, row.box.top + 4)
            self._show_menu(entry, Region(row.page, first_line), place, at)

    def _show_menu(self, entry: Entry, spot: Region, place: Place, at: QPoint) -> None:
        if self._session.is_complete:
            menu = line_menu(self, self._session, entry, spot, place)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.popup(at)

    def _correct(self, place: Place) -> None:
        if self._session.is_complete and self._session.entry:
            correct_cell(self._session, self._session.entry, place)

    def _lines_changed(self, area: Area, lines: list[float]) -> None:
        session = self._session
        if session.entry:
            session.edit(edits.set_column_lines(session.draft, session.entry, area, lines))

    def _edit_column(self, index: int) -> None:
        if (entry := self._session.entry) and (origin := entry.table.columns[index].origin):
            self.tabs.setCurrentWidget(self.columns)
            self.columns.list.setCurrentRow(origin.index)

    def _show_finding(self, finding: Finding) -> None:
        self.page.turn_to(finding.page or self.page.page)
        self.preview.go_to(finding.place)
        self._show_on_page(finding.place)
        if (entry := self._session.entry) and (check := finding.check) and check.terms:
            table, shown = entry.table, {line.row for line in self.preview.cells.lines}
            self.preview.light_up(shown_addends(table, check, shown))
            self.page.point_out(region_of(table, check.place), addend_regions(table, check))

    def _show_on_page(self, place: Place) -> None:
        if entry := self._session.entry:
            self.preview.light_up(set())
            self.page.point_out(region_of(entry.table, place))


def _about(result: Result) -> str:
    """What the sheet will say above the table: units, period, source and opening balance."""
    if not result.content or result.is_glimpse:
        return ""
    *_, facts, opening = result.content.head
    figures = (
        f"{opening.label}: {shown(value, opening.cell_styles[column].number_format or '')}"
        for column, value in enumerate(opening.values)
        if isinstance(value, float)
    )
    return "  ·  ".join([facts.label, *figures])
