"""The two windows that show a page without a result: Show in PDF, and Insert as picture."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QSize

from crossfoot.errors import CrossfootError
from crossfoot.model import Area, Box, Progress
from crossfoot.reading import Document
from crossfoot.recipe import Recipe, Region
from crossfoot_addin.window.common import dialogs
from crossfoot_addin.window.common.jobs import Job
from crossfoot_addin.window.common.look import Window, across, button, down, label
from crossfoot_addin.window.page.page_bar import PageBar
from crossfoot_addin.window.page.page_editor import PageEditor
from crossfoot_addin.window.page.page_view import PageView
from crossfoot_addin.window.state.result import Marks

SIZE = QSize(860, 900)
BORDER = 4  # points of paper around a table's picture


class PlaceWindow(Window):
    def __init__(self, document: Document, page: int, box: Box | None) -> None:
        super().__init__(f"Show in PDF: {document.name}", SIZE)
        self.page = PageView()
        close = button("Close", self.accept)
        close.setDefault(True)
        self.setLayout(down(self.page, across(PageBar(self.page), close)))
        self.page.open(document)
        self.page.turn_to(page)
        self.page.point_out(Region(page, box) if box else None)


class PictureWindow(Window):
    """Offers each page's main table, until the user drags over something else."""

    def __init__(self, document: Document, insert: Callable[[Region], None]) -> None:
        super().__init__("Insert as picture", SIZE)
        self.page = PageEditor()
        self.region: Region | None = None
        self._document, self._insert = document, insert
        self._search: Job[Box | None] | None = None
        self._button = button("&Insert", self._finish)
        self._button.setDefault(True)
        hint = label("What is inside the blue frame is inserted. Drag to frame something else.")
        buttons = across(PageBar(self.page), self._button, button("Close", self.reject))
        self.setLayout(down(hint, self.page, buttons))
        self.page.turned.connect(self._find_table)
        self.page.dragged.connect(self._frame)
        self.page.open(document)

    def _find_table(self) -> None:
        page = self.page.page

        def find(progress: Progress) -> Box | None:
            from crossfoot.pipeline import main_table, read_tables

            try:
                tables = read_tables(self._document, Recipe(pages=str(page)), progress)
            except CrossfootError:
                return None
            box = main_table(tables).areas[0].box
            return Box(box.x0 - BORDER, box.top - BORDER, box.x1 + BORDER, box.bottom + BORDER)

        def found(job: Job[Box | None]) -> None:
            box = job.future.result()
            self._frame(Region(page, box) if box else None)

        self._frame(None)
        self._search = Job(find)
        self._search.when_done(self, found)

    def _frame(self, region: Region | None) -> None:
        if self._search:
            self._search.cancel()
        self.region = region
        self._button.setEnabled(region is not None)
        self.page.set_marks({region.page: Marks([Area(region.page, region.box)])} if region else {})

    def _finish(self) -> None:
        if self.region:
            with dialogs.failures_told():
                self._insert(self.region)
                self.accept()
