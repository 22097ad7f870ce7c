"""Insert as picture."""

from __future__ import annotations

from io import BytesIO

from crossfoot.reading import Document
from crossfoot.recipe import Region
from crossfoot_addin.commands.connecting import connect
from crossfoot_addin.verbs import Target
from crossfoot_addin.window.common import dialogs
from crossfoot_addin.window.state.session import open_document
from crossfoot_addin.window.viewers import PictureWindow

PIXELS_PER_POINT = 3.0  # sharp in print


def insert_as_picture(target: Target) -> None:
    def insert(region: Region) -> None:
        png = dialogs.wait_for("Drawing the picture", lambda _: _png(document, region))
        book = connect(target, or_new=True)
        from crossfoot.sheets.first_import import insert_picture

        width = region.box.x1 - region.box.x0
        dialogs.wait_for_workbook(
            "Inserting the picture", lambda: insert_picture(book, png, width, book.selection())
        )

    with open_document(dialogs.choose_pdf("Choose the PDF to take a picture from")) as document:
        dialogs.run(PictureWindow(document, insert))


def _png(document: Document, region: Region) -> bytes:
    from PIL import Image

    picture, box = document.picture(region.page, PIXELS_PER_POINT), region.box
    page = Image.frombytes("RGB", (picture.width, picture.height), picture.pixels)
    x0, top, x1, bottom = (side * picture.scale for side in (box.x0, box.top, box.x1, box.bottom))
    part = page.crop((max(x0, 0), max(top, 0), min(x1, page.width), min(bottom, page.height)))
    file = BytesIO()
    part.save(file, "PNG")
    return file.getvalue()
