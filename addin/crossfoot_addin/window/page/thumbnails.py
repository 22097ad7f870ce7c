"""Small pictures of the pages. Only those in view are drawn, one at a time."""

from __future__ import annotations

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QListView

from crossfoot.reading import Picture
from crossfoot_addin.window.common.jobs import Job
from crossfoot_addin.window.page.page_view import PageView, image_of

SIDE = 64  # screen units, for a page's longer side
PIXELS_PER_POINT = 0.2
MOST_WAITING = 20  # pages; earlier wishes have been scrolled out of view

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class _Pages(QAbstractListModel):
    def __init__(self, view: PageView) -> None:
        super().__init__(view)
        self._view = view
        self._pictures: dict[int, QPixmap] = {}
        self._waiting: list[int] = []
        self._job: Job[Picture] | None = None
        self._blank = QPixmap(SIDE * 3 // 4, SIDE)
        self._blank.fill(Qt.GlobalColor.white)

    def forget(self) -> None:
        self.beginResetModel()
        if self._job:
            self._job.cancel()
        self._pictures, self._waiting, self._job = {}, [], None
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return self._view.document.page_count if self._view.document else 0

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        page = index.row() + 1
        if role == Qt.ItemDataRole.DisplayRole:
            return str(page)
        if role != Qt.ItemDataRole.DecorationRole:
            return None
        if page not in self._pictures and page not in self._waiting:
            self._waiting = [*self._waiting[-MOST_WAITING:], page]
            self._draw_next()
        return self._pictures.get(page, self._blank)

    def _draw_next(self) -> None:
        document = self._view.document
        if self._job or not self._waiting or not document:
            return
        page = self._waiting.pop(0)
        self._pictures[page] = self._blank
        self._job = Job(lambda _: document.picture(page, PIXELS_PER_POINT))
        self._job.when_done(self, lambda job: self._drawn(page, job))

    def _drawn(self, page: int, job: Job[Picture]) -> None:
        self._job = None
        if not job.future.exception():  # the page itself says why, if it is turned to
            ratio = self._view.devicePixelRatioF()
            picture = QPixmap.fromImage(image_of(job.future.result())).scaled(
                QSize(SIDE, SIDE) * ratio,
                Qt.AspectRatioMode.KeepAspectRatio,
                Qt.TransformationMode.SmoothTransformation,
            )
            picture.setDevicePixelRatio(ratio)
            self._pictures[page] = picture
            self.dataChanged.emit(self.index(page - 1), self.index(page - 1))
        self._draw_next()


class Thumbnails(QListView):
    def __init__(self, view: PageView) -> None:
        super().__init__()
        self._view, self._pages = view, _Pages(view)
        self.setModel(self._pages)
        self.setAccessibleName("Pages")
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setFlow(QListView.Flow.TopToBottom)
        self.setWrapping(False)
        self.setUniformItemSizes(True)
        self.setGridSize(QSize(SIDE + 8, SIDE + self.fontMetrics().height() + 10))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedWidth(SIDE + 12 + self.verticalScrollBar().sizeHint().width())
        self.viewport().setAutoFillBackground(False)
        self.clicked.connect(lambda index: view.turn_to(index.row() + 1))
        self.activated.connect(lambda index: view.turn_to(index.row() + 1))
        view.opened.connect(self._start)
        view.turned.connect(lambda: self.setCurrentIndex(self._pages.index(view.page - 1)))

    def _start(self) -> None:
        self._pages.forget()
        self.setVisible(self._pages.rowCount() > 1)
