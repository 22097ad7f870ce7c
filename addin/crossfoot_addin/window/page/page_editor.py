"""Mending on the page: dragging a box, and moving, adding and removing column lines."""

from __future__ import annotations

from enum import Enum, auto

from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter

from crossfoot.model import Area, Box
from crossfoot.recipe import Region
from crossfoot_addin.window.page.page_view import BLUE, PADDING, PageView, pen, rectangle

GRIP = 4  # screen units within which a line is under the pointer
KNOB = 7  # the radius of the button that removes a line, likewise
LEAST_DRAG = 6
NUDGE = 2.0  # points that a key press moves a line

_Key = Qt.Key
_Cursor = Qt.CursorShape


class Tool(Enum):
    AREA = auto()
    HEADINGS = auto()
    LINES = auto()
    FIELD = auto()


class PageEditor(PageView):
    dragged = Signal(Region)
    clicked = Signal(QPointF)
    menu_wanted = Signal(QPointF, QPoint)
    lines_changed = Signal(Area, list)

    def __init__(self) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self.tool = Tool.AREA
        self._start: QPointF | None = None  # where the button went down
        self._pointer = QPointF()
        self._held: tuple[Area, int] | None = None  # the line being dragged
        self._keyed: int | None = None  # the line that the keys act on

    def use(self, tool: Tool) -> None:
        self.tool, self._keyed = tool, None
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.image:
            self._start = self._pointer = self._point(event)
            self._held = self._line_at(self._start)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(self.mapToScene(event.pos()), event.globalPos())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click must not add or remove a second line."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = self._point(event)
        if self._start is None:
            line = self._line_at(self._pointer)
            on_knob = line and self._is_on_knob(line[0], self._pointer)
            over_line = _Cursor.PointingHandCursor if on_knob else _Cursor.SplitHCursor
            self.viewport().setCursor(over_line if line else _Cursor.CrossCursor)
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        start, held, end = self._start, self._held, self._point(event)
        self._start = self._held = None
        self.viewport().update()
        if start is None:
            return
        is_drag = QLineF(start, end).length() * self.zoom >= (1 if held else LEAST_DRAG)
        if held and is_drag:
            self._change_line(*held, end.x())
        elif held and self._is_on_knob(held[0], end):
            self._change_line(*held, None)
        elif self.tool == Tool.LINES:
            if not held and (area := self._area_at(end)):
                self._change_line(area, None, end.x())
        elif is_drag and self.tool != Tool.FIELD:
            drawn = QRectF(start, end).normalized().intersected(self.paper)
            sides = (drawn.left(), drawn.top(), drawn.right(), drawn.bottom())
            if not drawn.isEmpty():
                self.dragged.emit(Region(self.page, Box(*(round(side, 1) for side in sides))))
        else:
            self.clicked.emit(end)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        step = (key == _Key.Key_Right) - (key == _Key.Key_Left)
        keys = (_Key.Key_Plus, _Key.Key_Insert, _Key.Key_Delete, _Key.Key_Backspace)
        if self.tool != Tool.LINES or not self.marks.current or not (step or key in keys):
            super().keyPressEvent(event)
            return
        area = self.marks.current[0]
        lines = area.column_lines
        index = self._keyed if self._keyed in range(len(lines)) else None
        if key in keys[:2]:
            edges = (area.box.x0, *lines, area.box.x1)
            self._keyed = 0 if index is None else index + 1
            self._change_line(area, None, (edges[self._keyed] + edges[self._keyed + 1]) / 2)
        elif index is None:
            self._keyed = 0
        elif not step:
            self._change_line(area, index, None)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._change_line(area, index, lines[index] + step * NUDGE)
        else:
            self._keyed = (index + step) % len(lines)
        self.viewport().update()

    def _change_line(self, area: Area, index: int | None, x: float | None) -> None:
        """Take out the line at `index`, and put one at `x` if that is inside the table."""
        lines = [line for other, line in enumerate(area.column_lines) if other != index]
        if x is not None and area.box.x0 < x < area.box.x1:
            lines.append(x)
        self.lines_changed.emit(area, lines)

    def _point(self, event: QMouseEvent) -> QPointF:
        return self.viewportTransform().inverted()[0].map(event.position())

    def _area_at(self, point: QPointF) -> Area | None:
        reach = PADDING + 2 * KNOB / self.zoom
        under = (area for area in self.marks.current if rectangle(area.box, reach).contains(point))
        return next(under, None)

    def _line_at(self, point: QPointF) -> tuple[Area, int] | None:
        area = self._area_at(point)
        if not area or not area.column_lines or self.tool in (Tool.HEADINGS, Tool.FIELD):
            return None
        distance, index = min((abs(x - point.x()), i) for i, x in enumerate(area.column_lines))
        reach = KNOB if self._is_on_knob(area, point) else GRIP
        return (area, index) if distance * self.zoom <= reach else None

    def _is_on_knob(self, area: Area, point: QPointF) -> bool:
        return self.tool == Tool.LINES and point.y() < area.box.top - PADDING

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        super().drawForeground(painter, rect)
        for area in self.marks.current if self.image else ():
            for index, x in enumerate(area.column_lines):
                is_held = self._held == (area, index)
                is_bold = is_held or index == self._keyed
                self._draw_line(painter, area, self._pointer.x() if is_held else x, is_bold)
        if self._start is not None and not self._held and self.tool != Tool.LINES:
            painter.setPen(pen(BLUE, 1, Qt.PenStyle.DashLine))
            painter.setBrush(QColor(BLUE.red(), BLUE.green(), BLUE.blue(), 40))
            painter.drawRect(QRectF(self._start, self._pointer))

    def _draw_line(self, painter: QPainter, area: Area, x: float, is_bold: bool) -> None:
        top = area.box.top - PADDING
        painter.setPen(pen(BLUE, 3 if is_bold else 1))
        painter.drawLine(QLineF(x, top, x, area.box.bottom + PADDING))
        if self.tool == Tool.LINES:
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(x, top - KNOB / self.zoom)
            painter.scale(KNOB / self.zoom, KNOB / self.zoom)
            painter.setBrush(BLUE)
            painter.drawEllipse(QPointF(), 1, 1)
            painter.setPen(pen(QColor("white"), 1.5))
            painter.drawLines([QLineF(-0.4, -0.4, 0.4, 0.4), QLineF(-0.4, 0.4, 0.4, -0.4)])
            painter.restore()
