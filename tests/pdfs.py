"""Small PDFs for tests. Distances are in points from the top left of the upright page.

table_pdf([["Item", "Amount"], ["Rent", "1,200.00"]], title="Costs")  # the bytes of a PDF

pdf = Pdf()
pdf.text(50, 80, "Costs", size=14, bold=True)
pdf.table([["Item", "Amount"], ["Rent", "1,200.00"]], top=100, ruled=True)
pdf.new_page()
pdf.save(tmp_path / "costs.pdf")  # or pdf.content(), or scan(pdf.content(), skew=2)
"""

import io
import re
from itertools import accumulate, pairwise, zip_longest

from reportlab.lib.colors import toColor
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

A4 = (595, 842)
MARGIN = 50
GUTTER = 24

_FIGURE = re.compile(r"[-+($€£ ]*\d[\d,.' ]*[-)% ]*(CR|DR|Cr|Dr)?")


class Pdf:
    """A PDF being drawn. `canvas` is ReportLab's, for whatever the methods lack."""

    def __init__(self, size=A4, *, password=None, **page):
        self._file = io.BytesIO()
        self.canvas = Canvas(self._file, invariant=True, pageCompression=0, encrypt=password)
        self.width, self.height = size
        self._start_page(**page)

    def new_page(self, **page):
        self.canvas.showPage()
        self._start_page(**page)

    def _start_page(self, turn=0, rotate=0, offset=(0, 0)):
        """The content is drawn `turn` degrees anticlockwise; `rotate` is the /Rotate flag."""
        wide, tall = (self.height, self.width) if turn % 180 else (self.width, self.height)
        x, y = offset
        self.canvas.setPageRotation(rotate)
        media = (x + wide, y + tall)
        self.canvas.setPageSize(media[::-1] if rotate % 180 else media)  # ReportLab swaps them
        self.canvas.setCropBox((x, y, *media))
        self.canvas.translate(x + wide / 2, y + tall / 2)
        self.canvas.rotate(turn)
        self.canvas.translate(-self.width / 2, -self.height / 2)

    def text(
        self, x, baseline, text, *, size=10, bold=False, align="left", colour="black", angle=0,
        font=None, **options,
    ):  # fmt: skip
        """`angle` is anticlockwise. `options` go to ReportLab: `mode`, `charSpace`."""
        canvas = self.canvas
        canvas.saveState()
        canvas.translate(x, self.height - baseline)
        canvas.rotate(angle)
        canvas.setFillColor(toColor(colour))
        canvas.setFont(font or ("Helvetica-Bold" if bold else "Helvetica"), size)
        draw = {
            "left": canvas.drawString,
            "centre": canvas.drawCentredString,
            "right": canvas.drawRightString,
        }
        draw[align](0, 0, text, **options)
        canvas.restoreState()

    def line(self, x0, y0, x1, y1, *, width=0.5, colour="black"):
        self.canvas.setLineWidth(width)
        self.canvas.setStrokeColor(toColor(colour))
        self.canvas.line(x0, self.height - y0, x1, self.height - y1)

    def fill(self, x0, top, x1, bottom, colour="lightgrey"):
        self.canvas.saveState()
        self.canvas.setFillColor(toColor(colour))
        self.canvas.rect(x0, self.height - bottom, x1 - x0, bottom - top, stroke=0, fill=1)
        self.canvas.restoreState()

    def image(self, x0, top, x1, bottom, image):
        """Stretch a Pillow image over the box."""
        self.canvas.drawImage(ImageReader(image), x0, self.height - bottom, x1 - x0, bottom - top)

    def clip(self, x0, top, x1, bottom):
        """Nothing that is drawn on this page from now on shows outside the box."""
        path = self.canvas.beginPath()
        path.rect(x0, self.height - bottom, x1 - x0, bottom - top)
        self.canvas.clipPath(path, stroke=0)

    def annotate(self, x0, top, x1, bottom, **entries):
        """Add an annotation, its entries written as in a PDF."""
        corners = (
            self.canvas.absolutePosition(x, self.height - y) for x, y in ((x0, top), (x1, bottom))
        )
        rect = PDFArray([side for corner in corners for side in corner])
        self.canvas._addAnnotation(PDFDictionary({"Type": "/Annot", "Rect": rect, **entries}))

    def table(self, rows, *, top=100, edges=None, size=9, pitch=16, ruled=False, header=True):
        """Draw rows of text, figures to the right, and return where the table ends."""
        edges = edges or column_edges(rows, size)
        columns = zip_longest(*rows[header:], fillvalue="")
        right = {index for index, cells in enumerate(columns) if _are_figures(cells)}
        for number, row in enumerate(rows):
            baseline = top + (number + 0.5) * pitch + 0.3 * size
            for index, (cell, (x0, x1)) in enumerate(zip(row, pairwise(edges), strict=False)):
                x, align = (x1 - 4, "right") if index in right else (x0 + 4, "left")
                self.text(x, baseline, cell, size=size, align=align, bold=header and not number)
        bottom = top + len(rows) * pitch
        if ruled:
            for number in range(len(rows) + 1):
                self.line(edges[0], top + number * pitch, edges[-1], top + number * pitch)
            for x in edges:
                self.line(x, top, x, bottom)
        return bottom

    def content(self):
        if not self._file.tell():
            self.canvas.showPage()
            self.canvas.save()
        return self._file.getvalue()

    def save(self, path):
        path.write_bytes(self.content())
        return path


def column_edges(rows, size=9):
    widths = (
        max(stringWidth(cell, "Helvetica-Bold", size) for cell in cells) + GUTTER
        for cells in zip_longest(*rows, fillvalue="")
    )
    return list(accumulate(widths, initial=MARGIN))


def _are_figures(cells):
    filled = [cell for cell in cells if cell]
    return 2 * sum(bool(_FIGURE.fullmatch(cell)) for cell in filled) > len(filled)


def table_pdf(rows, *, title=None, rows_per_page=40, ruled=False, **options):
    """One table, its first row repeated as the header of each page. `options` go to `Pdf`."""
    header, *body = rows
    pdf = Pdf(**options)
    page = {key: value for key, value in options.items() if key not in ("size", "password")}
    edges = column_edges(rows)
    for first in range(0, max(len(body), 1), rows_per_page):
        if first:
            pdf.new_page(**page)
        if title:
            pdf.text(MARGIN, 70, title, size=14, bold=True)
        pdf.table([header, *body[first : first + rows_per_page]], edges=edges, ruled=ruled)
    return pdf.content()


def raw_pdf(content, *, catalog="", page="", objects=()):
    """One page, written by hand. Further `objects` are numbered from 5; the page is number 3."""
    bodies = [
        f"<</Type /Catalog /Pages 2 0 R {catalog}>>",
        "<</Type /Pages /Kids [3 0 R] /Count 1>>",
        f"<</Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 4 0 R {page}>>",
        f"<</Length {len(content)}>> stream\n{content}\nendstream",
        *objects,
    ]
    body = "".join(f"{at} 0 obj {text} endobj\n" for at, text in enumerate(bodies, 1))
    return f"%PDF-1.7\n{body}trailer <</Root 1 0 R>>\n%%EOF".encode("latin-1")


def embedded_font():
    """The name of a font that goes into the file, with a character map."""
    registerFont(TTFont("Vera", "Vera.ttf"))
    return "Vera"


def with_map(content, claims):
    """The same PDF, with its embedded font claiming some characters to be others."""

    def entry(match):
        character = chr(int(match[2], 16))
        return b"%s<%04X>" % (match[1], ord(claims.get(character, character)))

    return re.sub(rb"(<\w\w> )<(\w{4})>", entry, content)


def pictures(content, *, dpi=200, skew=0.0):
    """Each page as a grey Pillow image, askew by so many degrees anticlockwise."""
    import pypdfium2
    from PIL.Image import Resampling

    with pypdfium2.PdfDocument(content) as document:
        images = [page.render(dpi / 72).to_pil().convert("L") for page in document]
    return [image.rotate(skew, Resampling.BICUBIC, fillcolor=255) for image in images]


def scan(content, *, dpi=200, skew=0.0, turn=0):
    """The same PDF as pictures with no text."""
    images = pictures(content, dpi=dpi, skew=skew)
    pdf = Pdf([side * 72 / dpi for side in images[0].size], turn=turn)
    for index, image in enumerate(images):
        if index:
            pdf.new_page(turn=turn)
        pdf.image(0, 0, pdf.width, pdf.height, image)
    return pdf.content()
