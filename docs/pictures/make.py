"""Makes the pictures in this folder from an invented sample: python docs/pictures/make.py

The sheet is a saved workbook as LibreOffice prints it, so `soffice` must be on the PATH.
"""

import json
import os
import subprocess
import tempfile
from pathlib import Path

import openpyxl
from PIL import Image, ImageChops, ImageOps
from PySide6.QtGui import QFont
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from crossfoot.reading import Document
from crossfoot.sheets.books.file_book import FileBook
from crossfoot.sheets.first_import import import_tables
from crossfoot.sheets.store.hidden_sheet import Source
from crossfoot_addin.commands.importing import Destination
from crossfoot_addin.resources import bundled
from crossfoot_addin.verbs import Target
from crossfoot_addin.window.common.application import application
from crossfoot_addin.window.import_window import ImportWindow
from crossfoot_addin.window.state.draft import Draft
from crossfoot_addin.window.state.result import Entry

HERE = Path(__file__).parent
SAMPLE = bundled("workbook_templates/samples/bank-statement-2026-03.pdf")
SCREEN = {"name": "pictures", "width": 3840, "height": 2160}
SHEET_ROWS = 19
SHEET_PIXELS_PER_POINT = 2.5


def picture_window(scratch: Path) -> Entry:
    (scratch / "screen.json").write_text(json.dumps({"screens": [SCREEN]}))
    os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={scratch / 'screen.json'}"
    os.environ["QT_SCALE_FACTOR"] = "2"
    with application():
        QApplication.setFont(QFont("Carlito", 10))
        destination = Destination(Target("Book1.xlsx"))
        window = ImportWindow(destination.deliver, destination)
        window.resize(1320, 800)
        window.show()
        window.show_document(SAMPLE, Document(SAMPLE), Draft())
        while not window.session.is_complete:
            QTest.qWait(50)
        preview = window.workbench.preview
        preview.setCurrentIndex(preview.model().index(2, 3))
        QTest.qWait(2000)  # for the page to be drawn at its final size
        window.grab().save(str(scratch / "window.png"))
        save(Image.open(scratch / "window.png"), "window.png")
        window.accept()
        return window.session.result.ticked[0]


def picture_sheet(entry: Entry, scratch: Path) -> None:
    book, saved = FileBook(), scratch / "sheet.xlsx"
    (imported,) = import_tables(book, [(entry.table, entry.recipe)], Source.of(SAMPLE))
    book.save(saved)
    # Only the printing is changed, so that the paper looks like the screen.
    workbook = openpyxl.load_workbook(saved)
    sheet = workbook[imported.sheet]
    sheet.print_area = f"A1:{sheet.cell(SHEET_ROWS, sheet.max_column).coordinate}"
    sheet.print_options.headings = True
    workbook.save(saved)
    profile = f"-env:UserInstallation={(scratch / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", saved.name]
    subprocess.run(command, cwd=scratch, check=True, capture_output=True)
    with Document(saved.with_suffix(".pdf")) as document:
        picture = document.picture(1, SHEET_PIXELS_PER_POINT)
    page = Image.frombytes("RGB", (picture.width, picture.height), picture.pixels)
    above_footer = page.crop((0, 0, page.width, page.height * 4 // 5))
    cells = page.crop(ImageChops.invert(above_footer).getbbox())
    save(ImageOps.expand(cells, 4, "white"), "sheet.png")


def save(picture: Image.Image, name: str) -> None:
    """With a palette, which makes the file a third of the size."""
    picture.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(
        HERE / name, optimize=True
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        picture_sheet(picture_window(Path(folder)), Path(folder))
