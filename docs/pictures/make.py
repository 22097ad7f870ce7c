"""Makes the pictures in this folder from invented reports: python -m docs.pictures.make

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

from crossfoot import Recipe, extract
from crossfoot.model import Table
from crossfoot.pipeline import main_table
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
from docs.pictures.hard_case import statement

HERE = Path(__file__).parent
SAMPLE = bundled("workbook_templates/samples/bank-statement-2026-03.pdf")
SCREEN = {"name": "pictures", "width": 3840, "height": 2160}
GAP = 40  # pixels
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


def page_beside_sheet(scratch: Path) -> None:
    pdf = statement().save(scratch / "march.pdf")
    with Document(pdf) as document:
        page = image_of(document, SHEET_PIXELS_PER_POINT * 0.6)
    page = ImageOps.expand(page, 2, "grey")
    sheet = sheet_of(main_table(extract(pdf)), Recipe(), pdf, scratch)
    both = Image.new(
        "RGB", (page.width + GAP + sheet.width, max(page.height, sheet.height)), "white"
    )
    both.paste(page)
    both.paste(sheet, (page.width + GAP, (both.height - sheet.height) // 2))
    save(both, "page-and-sheet.png")


def image_of(document: Document, scale: float) -> Image.Image:
    picture = document.picture(1, scale)
    return Image.frombytes("RGB", (picture.width, picture.height), picture.pixels)


def sheet_of(table: Table, recipe: Recipe, pdf: Path, scratch: Path) -> Image.Image:
    book, saved = FileBook(), scratch / "sheet.xlsx"
    (imported,) = import_tables(book, [(table, recipe)], Source.of(pdf))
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
        page = image_of(document, SHEET_PIXELS_PER_POINT)
    above_footer = page.crop((0, 0, page.width, page.height * 4 // 5))
    cells = page.crop(ImageChops.invert(above_footer).getbbox())
    return ImageOps.expand(cells, 4, "white")


def save(picture: Image.Image, name: str) -> None:
    """With a palette, which makes the file a third of the size."""
    picture.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(
        HERE / name, optimize=True
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CROSSFOOT_DATA"] = folder
        entry = picture_window(Path(folder))
        save(sheet_of(entry.table, entry.recipe, SAMPLE, Path(folder)), "sheet.png")
        page_beside_sheet(Path(folder))
