"""The table as it will land. Only the cells in view are ever looked at."""

from __future__ import annotations

import textwrap

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    Qt,
    Signal,
)
from PySide6.QtGui import QContextMenuEvent, QFont
from PySide6.QtWidgets import QTableView

from crossfoot.model import Place
from crossfoot.sheets.content.sheet_content import Field, SheetRow
from crossfoot_addin.window.common.look import ADDENDS, SIGNS, ink, tooltip, wash
from crossfoot_addin.window.panels.shown_text import shown
from crossfoot_addin.window.state.result import Finding, Result

MEASURED_ROWS = 40  # at each end of the table, to fit the columns
WIDEST_COLUMN = 36  # characters
HEADING_WIDTH, HEADING_LINES = 16, 3
INDENT = "    "

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ROOT = QModelIndex()


def _wrapped(heading: str) -> str:
    width = max(HEADING_WIDTH, len(heading) // (HEADING_LINES - 1))
    return textwrap.fill(heading, width, max_lines=HEADING_LINES, placeholder="…")


class _Cells(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.fields: list[Field] = []
        self.lines: list[SheetRow] = []
        self._findings: dict[Place, Finding] = {}
        self.lit: set[Place] = set()  # the cells that were added for the chosen check
        self._bold = QFont(parent.font())
        self._bold.setBold(True)

    def fill(self, result: Result) -> None:
        self.beginResetModel()
        self.fields, self.lines, self.lit = [], [], set()
        if content := result.content:
            self.fields, self.lines = content.fields, content.lines
            if content.closing:  # they stand under the Excel Table, after an empty row
                self.lines = [*self.lines, SheetRow([None] * len(self.fields)), *content.closing]
        self._findings = {f.place: f for f in reversed(result.findings) if f.is_marked}
        self.endResetModel()

    def place(self, row: int, column: int) -> Place:
        line, is_printed = self.lines[row], self.fields[column].role == "printed"
        return Place(line.row if line.row >= 0 else None, column if is_printed else None)

    def text(self, row: int, column: int) -> str:
        line = self.lines[row]
        style = line.cell_styles.get(column)
        number_format = (style and style.number_format) or self.fields[column].number_format
        return INDENT * ((style and style.indent) or 0) + shown(line.values[column], number_format)

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return len(self.lines)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self.fields)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        row, column = index.row(), index.column()
        line = self.lines[row]
        match role:
            case _Role.DisplayRole:
                return self.text(row, column)
            case _Role.TextAlignmentRole:
                return _RIGHT if isinstance(line.values[column], float) else _LEFT
            case _Role.FontRole if line.style and line.style.bold:
                return self._bold
            case _Role.ForegroundRole if self._is_added(line, column):
                return ink("plain")
            case _Role.BackgroundRole if Place(line.row, column) in self.lit:
                return ADDENDS
            case _Role.BackgroundRole if finding := self._finding(line, column):
                return wash(finding.tone)
            case _Role.ToolTipRole:
                finding = self._finding(line, column)
                return tooltip(finding.text if finding else self.text(row, column))
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> object:
        if orientation == Qt.Orientation.Vertical:
            return None
        field, doubt = self.fields[section], self._findings.get(Place(column=section))
        match role:
            case _Role.DisplayRole:
                return _wrapped(f"{field.heading} {SIGNS[doubt.tone]}" if doubt else field.heading)
            case _Role.TextAlignmentRole:
                return _RIGHT if field.type == "number" else _LEFT
            case _Role.ForegroundRole if doubt:
                return ink(doubt.tone)
            case _Role.ToolTipRole if field.role == "printed":
                advice = doubt.text if doubt else "Click to change its name or type."
                return tooltip(f"{field.heading} ({field.type or 'empty'})\n{advice}")
        return None

    def _is_added(self, line: SheetRow, column: int) -> bool:
        return self.fields[column].role != "printed" or line.kind in ("sum", "difference")

    def _finding(self, line: SheetRow, column: int) -> Finding | None:
        if not self._findings or self._is_added(line, column):
            return None
        return self._findings.get(Place(line.row, column)) or self._findings.get(Place(line.row))


class Preview(QTableView):
    pointed_at = Signal(Place)
    heading_clicked = Signal(int)
    selection_changed = Signal()
    menu_wanted = Signal(Place, QPoint)
    double_clicked = Signal(Place)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The table as it will be imported")
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.cells = _Cells(self)
        self.setModel(self.cells)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        headings = self.horizontalHeader()
        # A heading that knows of the selection looks at each of its cells whenever it is drawn.
        headings.setSelectionModel(QItemSelectionModel(self.cells, self))
        headings.sectionPressed.disconnect()
        headings.sectionEntered.disconnect()
        headings.sectionClicked.connect(self._heading_clicked)
        self.selectionModel().currentChanged.connect(self._point)
        self.doubleClicked.connect(
            lambda i: self.double_clicked.emit(self.cells.place(i.row(), i.column()))
        )
        self._table: object = None

    @property
    def has_selection(self) -> bool:
        return self.selectionModel().hasSelection()

    def show_result(self, result: Result) -> None:
        """A table that was only mended stays scrolled to where it was."""
        table = result.current and result.current.mending.places[:1]
        bars = (self.horizontalScrollBar(), self.verticalScrollBar())
        scrolled = [bar.value() if table == self._table else 0 for bar in bars]
        self._table = table
        self.cells.fill(result)
        self._fit_columns()
        self.updateGeometries()
        for bar, value in zip(bars, scrolled, strict=True):
            bar.setValue(value)

    def current_row(self) -> int | None:
        """By index into the table's rows, as are all rows and places here."""
        index = self.currentIndex()
        return self.cells.place(index.row(), 0).row if index.isValid() else None

    def selected_rows(self) -> set[int]:
        spans = self.selectionModel().selection().toList()
        lines = (
            line for span in spans for line in self.cells.lines[span.top() : span.bottom() + 1]
        )
        return {line.row for line in lines if line.row >= 0}

    def go_to(self, place: Place) -> None:
        self.clearSelection()
        for row, line in enumerate(self.cells.lines):
            if line.row == place.row:
                self.setCurrentIndex(self.cells.index(row, place.column or 0))
                return

    def light_up(self, places: set[Place]) -> None:
        """With as many of them in view as there is room for, ending at the last."""
        self.cells.lit = places
        rows = {place.row for place in places}
        lit = [number for number, line in enumerate(self.cells.lines) if line.row in rows]
        column = max((place.column or 0 for place in places), default=0)
        for number in lit[:1] + lit[-1:]:
            self.scrollTo(self.cells.index(number, column))
        self.viewport().update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        index = self.indexAt(event.pos())
        if index.isValid():
            self.menu_wanted.emit(self.cells.place(index.row(), index.column()), event.globalPos())

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        self.selection_changed.emit()

    def _fit_columns(self) -> None:
        count, metrics = len(self.cells.lines), self.fontMetrics()
        rows = {*range(count)[:MEASURED_ROWS], *range(count)[-MEASURED_ROWS:]}
        digit = metrics.horizontalAdvance("0")
        for column, field in enumerate(self.cells.fields):
            texts = [
                *_wrapped(f"{field.heading} ?").split("\n"),
                *(self.cells.text(row, column) for row in rows),
            ]
            width = max(map(metrics.horizontalAdvance, texts)) * 1.1  # it may be in bold
            if field.type != "text":  # the longest figure may be anywhere, and must not be cut
                width = max(width, (field.width - 4) * digit)
            self.setColumnWidth(column, round(min(width, WIDEST_COLUMN * digit)) + 2 * digit)

    def _point(self, index: QModelIndex) -> None:
        if index.isValid():
            self.pointed_at.emit(self.cells.place(index.row(), index.column()))

    def _heading_clicked(self, column: int) -> None:
        if self.cells.fields[column].role == "printed":
            self.heading_clicked.emit(column)
