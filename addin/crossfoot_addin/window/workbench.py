"""The page on the left and the result on the right, each pointing into the other."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QButtonGroup, QSplitter, QTabWidget, QWidget

from crossfoot.model import Area, Box, Place
from crossfoot.recipe import Region
from crossfoot_addin.window.common.look import (
    STATUS_TONES,
    Banner,
    Tone,
    across,
    button,
    counted,
    down,
    holder,
    label,
)
from crossfoot_addin.window.page.page_bar import PageBar
from crossfoot_addin.window.page.page_editor import PageEditor, Tool
from crossfoot_addin.window.panels.choice_tabs import HeadingsTab, MoreTab, RowsTab
from crossfoot_addin.window.panels.columns_tab import ColumnsTab
from crossfoot_addin.window.panels.finding_list import FindingList
from crossfoot_addin.window.panels.preview import Preview
from crossfoot_addin.window.panels.shown_text import shown
from crossfoot_addin.window.panels.table_list import TableList
from crossfoot_addin.window.state import edits
from crossfoot_addin.window.state.draft import Places, same_table
from crossfoot_addin.window.state.result import Finding, Result, place_at, region_of
from crossfoot_addin.window.state.session import Session

TOOLS = {
    Tool.AREA: (
        "Pick a &table",
        "Drag over any part of a table to choose it. Click a figure to find it on the right.",
    ),
    Tool.HEADINGS: ("Pick &headings", "Drag over the headings of the columns that you want."),
    Tool.LINES: (
        "Column &lines",
        "Click in the table to add a line. Drag a line to move it, or click its × to remove it.",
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
        self.doubts = Banner()
        self.about = label(quiet=True)
        self.preview = Preview()
        self.findings = FindingList()
        self.columns = ColumnsTab(session)
        self.rows = RowsTab(session, self.preview)
        self.headings = HeadingsTab(session)
        self.more = MoreTab(session)
        self.tabs = QTabWidget()
        self._hint = label()
        self._join = button(
            "&Join to the one before", self._join_tables, "This table continues the previous one."
        )
        self._part = button(
            "&Part at selected row", self._part_table, "A new table starts at the selected row."
        )
        self.addWidget(self._left())
        self.addWidget(self._right())
        self.setSizes([4600, 5400])
        self.page.dragged.connect(self._dragged)
        self.page.clicked.connect(self._page_clicked)
        self.page.lines_changed.connect(self._lines_changed)
        self.preview.pointed_at.connect(self._show_on_page)
        self.preview.heading_clicked.connect(self._edit_column)
        self.preview.selection_changed.connect(self._follow_state)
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
        return holder(down(tools, self._hint, self.page, PageBar(self.page)))

    def _right(self) -> QWidget:
        self.tabs.addTab(self.findings, "Chec&ks")
        self.tabs.addTab(self.columns, "&Columns")
        self.tabs.addTab(self.rows, "&Rows")
        self.tabs.addTab(self.headings, "H&eadings")
        self.tabs.addTab(self.more, "&More options")
        buttons = across(None, self._join, self._part)
        result = down(self.tables, buttons, self.verdict, self.doubts, self.about, self.preview)
        result.setStretchFactor(self.preview, 1)
        right = QSplitter(Qt.Orientation.Vertical)
        right.setChildrenCollapsible(False)
        right.setHandleWidth(8)
        right.addWidget(holder(result))
        right.addWidget(self.tabs)
        right.setSizes([7400, 2600])
        return right

    def _use(self, tool: Tool) -> None:
        self.page.use(tool)
        self._hint.setText(TOOLS[tool][1])

    def _follow_result(self) -> None:
        result = self._session.result
        self.preview.show_result(result)
        self.findings.show_result(result)
        self.about.setText(_about(result))
        self.about.setVisible(bool(self.about.text()))
        self.page.point_out(None)
        self.page.set_marks(result.marks)
        places = result.current.mending.places if result.current else ()
        if places and not same_table(places, self._places):
            self.page.reveal(next((p for p in places if p.page == self.page.page), places[0]))
        self._places = places
        doubts = sum(finding.tone == "doubt" for finding in result.findings)
        self.doubts.setVisible(doubts > 0)
        self.doubts.say(f"{counted(doubts, 'thing')} to look at: see Checks, below.", "doubt")

    def _follow_state(self) -> None:
        session, entry = self._session, self._session.entry
        if session.is_slow or not session.job or not entry or session.result.is_glimpse:
            self.verdict.say(*self._sentence())
        self.preview.setEnabled(session.is_complete or session.job is not None)
        can_mend = session.is_complete and entry is not None and not entry.problem
        self._join.setEnabled(can_mend and entry is not session.result.entries[0])
        self._part.setEnabled(can_mend and bool(self.preview.current_row()))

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
        return result.current.table.verdict, STATUS_TONES[result.current.table.status]

    def _dragged(self, region: Region) -> None:
        session = self._session
        if self.page.tool == Tool.HEADINGS:
            self.tabs.setCurrentWidget(self.headings)
            session.pick_headings(region)
        else:
            session.edit(edits.drag_area(session.draft, session.result, region))

    def _page_clicked(self, point: QPointF) -> None:
        session, x, y = self._session, point.x(), point.y()
        spot = Region(self.page.page, Box(x - 1, y - 1, x + 1, y + 1))
        entry = session.result.entry_at(spot)
        if entry and entry is not session.entry:
            session.edit(edits.show_table(session.draft, entry))
        elif entry and (place := place_at(entry.table, spot)):
            self.preview.go_to(place)
            self._show_on_page(place)

    def _lines_changed(self, area: Area, lines: list[float]) -> None:
        session = self._session
        if session.entry:
            session.edit(edits.set_column_lines(session.draft, session.entry, area, lines))

    def _join_tables(self) -> None:
        session = self._session
        if session.entry:
            session.edit(edits.join_to_previous(session.draft, session.entry))

    def _part_table(self) -> None:
        session, row = self._session, self.preview.current_row()
        if session.entry and row:
            session.edit(edits.part_at(session.draft, session.entry, row))

    def _edit_column(self, index: int) -> None:
        if entry := self._session.entry:
            self.tabs.setCurrentWidget(self.columns)
            self.columns.list.setCurrentRow(edits.kept_columns(entry)[index])

    def _show_finding(self, finding: Finding) -> None:
        self.page.turn_to(finding.page or self.page.page)
        self.preview.go_to(finding.place)
        self._show_on_page(finding.place)

    def _show_on_page(self, place: Place) -> None:
        if entry := self._session.entry:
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
