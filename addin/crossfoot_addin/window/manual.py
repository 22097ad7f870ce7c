"""The manual that ships with the add-in. It opens no link outside itself."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QTextBrowser, QWidget

from crossfoot_addin.resources import bundled
from crossfoot_addin.window.common.look import Window, across, button, down

SIZE = QSize(900, 820)
MARGIN = 24


class _Pages(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setOpenLinks(False)
        self.document().setDocumentMargin(MARGIN)
        self.anchorClicked.connect(self._follow)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Markdown cannot give a picture's size, so each is fitted to the window here."""
        path = Path(QUrl(name).path())
        if path.suffix != ".png":
            return super().loadResource(kind, name)
        ratio = self.devicePixelRatioF()
        width = round((self.window().width() - 4 * MARGIN) * ratio)
        image = QImage(str(bundled("docs/pictures") / path.name))
        image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        return image

    def _follow(self, link: QUrl) -> None:
        page = self.source().resolved(link)
        if page.isLocalFile() and Path(page.toLocalFile()).is_file():
            self.setSource(page)


class Manual(Window):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__("Crossfoot help", SIZE, parent)
        self.pages = _Pages()
        back = button("&Back", self.pages.backward)
        back.setEnabled(False)
        self.pages.backwardAvailable.connect(back.setEnabled)
        self.setLayout(down(self.pages, across(back, None, button("Close", self.accept))))
        self.pages.setSource(QUrl.fromLocalFile(bundled("docs/guide.md")))
