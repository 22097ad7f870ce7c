"""A page of the PDF with its marks. The scene's coordinates are the page's points."""

from __future__ import annotations

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QImage,
    QPainter,
    QPalette,
    QPen,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView, QToolTip

from crossfoot.boxes import box_around
from crossfoot.model import Box
from crossfoot.reading import Document, Picture
from crossfoot.recipe import Region
from crossfoot_addin.window.common.failures import explain
from crossfoot_addin.window.common.jobs import Job
from crossfoot_addin.window.common.look import ADDENDS, tooltip
from crossfoot_addin.window.state.result import Marks

# The paper is white in dark mode too, so these do not follow the palette.
BLUE = QColor("#1565d8")
GREY = QColor("#77808c")
VEIL = QColor(232, 232, 232, 170)
SPOTLIGHT = QColor("#ffe066")
HIT = QColor("#fff3c4")
FINDING_COLOURS = {"bad": QColor("#d92d20"), "doubt": QColor("#d98a00")}

ACTUAL_SIZE = 96 / 72  # screen units to a point
LEAST_ZOOM, MOST_ZOOM, ZOOM_STEP = 0.1, 4 * ACTUAL_SIZE, 1.25
MOST_PIXELS_PER_POINT = 6.0
MARGIN = 8  # points around the page
PADDING = 2  # points between a text and the frame around it
REVEALED_HEIGHT = 120  # points, from the top of a region
REDRAW_MILLISECONDS = 80


def rectangle(box: Box, padding: float = 0) -> QRectF:
    corners = QRectF(QPointF(box.x0, box.top), QPointF(box.x1, box.bottom))
    return corners.adjusted(-padding, -padding, padding, padding)


def pen(colour: QColor, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    made = QPen(colour, width, style)
    made.setCosmetic(True)
    return made


def image_of(picture: Picture) -> QImage:
    depth = len(picture.pixels) // (picture.width * picture.height)
    kind = QImage.Format.Format_Grayscale8 if depth == 1 else QImage.Format.Format_RGB888
    return QImage(picture.pixels, picture.width, picture.height, depth * picture.width, kind).copy()


class PageView(QGraphicsView):
    opened = Signal()
    turned = Signal()
    zoomed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setScene(QGraphicsScene(self))
        self.setAccessibleName("The PDF's page")
        self.setAcceptDrops(False)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        # A scroll bar that came and went would change the width that the page is fitted to.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        self.setSceneRect(0, 0, 595, 842)
        self.document: Document | None = None
        self.page = 1
        self.spotlight: Region | None = None
        self.addends: list[Region] = []  # of the total in the spotlight
        self.hits: list[Region] = []  # of the search
        self.image: QImage | None = None
        self.paper = QRectF()
        self._marks: dict[int, Marks] = {}
        self._problem = ""
        self._is_grey = False
        self._fits_width = True
        self._to_reveal: Region | None = None  # once its page has been drawn
        self._to_show: Region | None = None  # after that, and whole
        self._drawing: Job[Picture] | None = None
        self._redraw = QTimer(self)
        self._redraw.setSingleShot(True)
        self._redraw.setInterval(REDRAW_MILLISECONDS)
        self._redraw.timeout.connect(self.draw_page)

    @property
    def marks(self) -> Marks:
        return self._marks.get(self.page) or Marks()

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def open(self, document: Document) -> None:
        self.document, self._marks, self.spotlight, self.page = document, {}, None, 0
        self.opened.emit()
        self.turn_to(1)

    def turn_to(self, page: int) -> None:
        if self.document and page != self.page and 1 <= page <= self.document.page_count:
            self.page, self.image = page, None
            self._to_reveal = self._to_show = None
            self.verticalScrollBar().setValue(self.verticalScrollBar().minimum())
            self.draw_page()
            self.viewport().update()
            self.turned.emit()

    def set_marks(self, marks: dict[int, Marks]) -> None:
        self._marks = marks
        self.viewport().update()
        self.draw_page()  # only once it has been read is a scan known to lie askew

    def point_out(self, region: Region | None, addends: Sequence[Region] = ()) -> None:
        """The view takes in as many of the addends on the region's page as it can."""
        self.spotlight, self.addends = region, list(addends)
        if target := region or next(reversed(self.addends), None):
            near = [one.box for one in (target, *addends) if one.page == target.page]
            self.reveal(Region(target.page, box_around(near)))
            self._to_show = target
            self._scroll()
        self.viewport().update()

    def reveal(self, region: Region) -> None:
        self.turn_to(region.page)
        self._to_reveal = region
        self._scroll()

    def set_grey(self, is_grey: bool) -> None:
        self._is_grey = is_grey
        self.draw_page()

    def zoom_by(self, steps: float) -> None:
        self._fits_width = False
        self._set_zoom(self.zoom * ZOOM_STEP**steps)

    def fit_width(self) -> None:
        self._fits_width = True
        self._set_zoom((self.viewport().width() - 2) / self.sceneRect().width())

    def draw_page(self) -> None:
        document, page, is_grey = self.document, self.page, self._is_grey
        if not document:
            return
        if self._drawing:
            self._drawing.cancel()
        scale = min(self.zoom * self.devicePixelRatioF(), MOST_PIXELS_PER_POINT)
        self._drawing = Job(lambda _: document.picture(page, scale, grey=is_grey))
        self._drawing.when_done(self, self._drawn)

    def _drawn(self, job: Job[Picture]) -> None:
        error = job.future.exception()
        self._problem = explain(error) if error else ""
        if not error:
            picture = job.future.result()
            self.image = image_of(picture)
            paper = QRectF(0, 0, picture.width / picture.scale, picture.height / picture.scale)
            # Rounding to pixels must not count as a new size, or fitting would never end.
            change = paper.size() - self.paper.size()
            if max(abs(change.width()), abs(change.height())) * picture.scale > 2:
                self.setSceneRect(paper.adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN))
                if self._fits_width:
                    self.fit_width()
            self.paper = paper
            self._scroll()
        self.viewport().update()

    def _scroll(self) -> None:
        if self._to_reveal and self.image:
            wanted, self._to_reveal = rectangle(self._to_reveal.box), None
            wanted.setHeight(min(wanted.height(), REVEALED_HEIGHT))
            self.ensureVisible(wanted, 0, 60)
        if self._to_show and self.image:
            self.ensureVisible(rectangle(self._to_show.box), 0, 60)
            self._to_show = None

    def _set_zoom(self, zoom: float) -> None:
        zoom = min(max(zoom, LEAST_ZOOM), MOST_ZOOM)
        if zoom != self.zoom:
            self.setTransform(QTransform.fromScale(zoom, zoom))
            self._redraw.start()
            self.zoomed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fits_width:
            self.fit_width()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(event.angleDelta().y() / 120)
        else:
            super().wheelEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), self.tip_at(self.mapToScene(event.pos())), self)
            return True
        if event.type() == QEvent.Type.DevicePixelRatioChange:  # moved to another screen
            self.draw_page()
        return super().viewportEvent(event)

    def tip_at(self, point: QPointF) -> str:
        tips = [(box, finding.text) for box, finding in self.marks.findings]
        tips += [(line.box, f"Left out: {line.reason}") for line in self.marks.dropped if line.box]
        return tooltip("\n".join(tip for box, tip in tips if rectangle(box).contains(point)))

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        painter.fillRect(rect, self.palette().color(QPalette.ColorRole.Mid))
        painter.fillRect(self.paper, Qt.GlobalColor.white)
        if self.image:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self.paper, self.image)
        elif self._problem:
            painter.setPen(Qt.GlobalColor.black)
            painter.drawText(self.sceneRect().adjusted(40, 40, -40, 0), self._problem)

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        if not self.image:
            return
        marks = self.marks
        for line in marks.dropped:
            if line.box:
                painter.fillRect(rectangle(line.box, 1), VEIL)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
        lights = ((self.hits, HIT), (self.addends, ADDENDS), ([self.spotlight], SPOTLIGHT))
        for regions, colour in lights:
            for region in regions:
                if region and region.page == self.page:
                    painter.fillRect(rectangle(region.box, PADDING), colour)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        painter.setPen(pen(GREY, 1.5, Qt.PenStyle.DashLine))
        for number, area in marks.others:
            frame = rectangle(area.box, PADDING)
            painter.drawRect(frame)
            self._draw_tag(painter, frame.topLeft(), str(number))
        painter.setPen(pen(BLUE, 2))
        for area in marks.current:
            painter.drawRect(rectangle(area.box, PADDING))
        for box, finding in marks.findings:
            painter.setPen(pen(FINDING_COLOURS[finding.tone], 2))
            painter.drawRect(rectangle(box, PADDING))

    def _draw_tag(self, painter: QPainter, corner: QPointF, text: str) -> None:
        painter.save()
        painter.translate(corner)
        painter.scale(1 / self.zoom, 1 / self.zoom)
        metrics = self.fontMetrics()
        width = metrics.horizontalAdvance(text) + 8
        tag = QRectF(-width, 0, width, metrics.height())
        painter.fillRect(tag, GREY)
        painter.setPen(Qt.GlobalColor.white)
        painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, text)
        painter.restore()
