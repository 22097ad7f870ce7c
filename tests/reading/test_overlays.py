"""Highlights, stamps, strokes and pictures on a page, and files inside a file."""

import io

import pypdfium2
import pytest
from PIL import Image, ImageOps

from crossfoot import extract
from crossfoot.errors import PasswordNeededError
from crossfoot.reading import Document
from tests.pdfs import Pdf, pictures, raw_pdf, table_pdf

HEADER = ["Date", "Details", "Amount"]
RECORDS = [[f"1{n}/03/2026", f"Payee {'ABCDEFGH'[n]}", f"{n + 1}0.50"] for n in range(8)]
EDGES = [50, 130, 400, 500]
WORDS = " ".join(text for row in [HEADER, *RECORDS] for text in row).split()


def listing(**options):
    pdf = Pdf()
    pdf.table([HEADER, *RECORDS], edges=EDGES, **options)
    return pdf


def middle(row):
    return 100 + 16 * (row + 1.5)


def dropped(page):
    return [(one.reason, one.text) for one in page.dropped]


def quad(x0, top, x1, bottom):
    return f"[{x0} {842 - top} {x1} {842 - top} {x0} {842 - bottom} {x1} {842 - bottom}]"


@pytest.mark.parametrize(("colour", "shows"), [("0 0 0", False), ("1 1 0", True)])
def test_a_highlight_hides_what_it_blacks_out(read, colour, shows):
    pdf, box = listing(), (130, 116, 200, 244)
    pdf.annotate(*box, Subtype="/Highlight", C=f"[{colour}]", QuadPoints=quad(*box), F=4)
    page = read(pdf)
    assert ("Payee" in repr(page)) == shows
    assert not page.shades


def annotated(subtype, text, size):
    rows = enumerate([HEADER, *RECORDS])
    content = "\n".join(
        f"BT /F 9 Tf {x} {740 - 16 * line} Td ({cell}) Tj ET"
        for line, row in rows
        for x, cell in zip(EDGES, row, strict=False)
    )
    fonts = "/Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>>>>>"
    look = f"1 1 128 26 re S BT /F {size} Tf 5 7 Td ({text}) Tj ET"
    annotation = f"<</Subtype /{subtype} /F 4 /Rect [230 660 360 688] /AP <</N 5 0 R>>>>"
    form = f"<</Subtype /Form /BBox [0 0 130 28] {fonts} /Length {len(look)}>>"
    objects = [f"{form} stream\n{look}\nendstream"]
    return raw_pdf(content, page=f"{fonts} /Annots [{annotation}]", objects=objects)


@pytest.mark.parametrize(("subtype", "size"), [("Stamp", 20), ("Stamp", 9), ("FreeText", 14)])
def test_a_stamp_and_its_border_stay_out(read, subtype, size):
    page = read(annotated(subtype, "PAID 3 May", size))
    assert [word.text for word in page.words] == WORDS
    assert dropped(page) == [("stamp", "PAID 3 May")]
    assert not page.across + page.down


@pytest.mark.parametrize("subtype", ["Stamp", "FreeText"])
def test_a_figure_typed_on_is_an_entry(texts, subtype):
    assert "77.25" in texts(annotated(subtype, "77.25", 9))


def test_a_stamp_that_was_printed_with_the_page(read):
    pdf = listing()
    pdf.text(250, 185, "APPROVED", size=16, colour="blue")
    pdf.text(50, 80, "Payments", size=16, colour="green")
    assert dropped(read(pdf)) == [("stamp", "APPROVED")]


class TestStruckOut:
    @pytest.mark.parametrize("ruled", [False, True])
    def test_a_line_across_the_whole_row(self, read, ruled):
        pdf = listing(ruled=ruled)
        for row in (2, 3):
            pdf.line(50, middle(row), 500, middle(row))
        page = read(pdf)
        assert [text for _, text in dropped(page)] == RECORDS[2] + RECORDS[3]
        assert len(page.across) == 10 * ruled

    def test_one_figure_by_an_annotation(self, read):
        pdf, box = listing(), (473, middle(1) - 5, 497, middle(1) + 5)
        pdf.annotate(*box, Subtype="/StrikeOut", C="[1 0 0]", QuadPoints=quad(*box), F=4)
        assert dropped(read(pdf)) == [("struck out", "20.50")]

    def test_a_correction_takes_the_figures_place(self):
        pdf = Pdf()
        pdf.table([HEADER, *RECORDS], edges=EDGES, pitch=24)
        pdf.line(473, 160, 497, 160)
        pdf.text(496, 172, "25.00", size=9, align="right")
        (table,) = extract(pdf.content())
        assert [row.cells[2].text for row in table.rows[:3]] == ["10.50", "25.00", "30.50"]

    def test_print_that_has_slipped_over_a_forms_lines_is_kept(self, texts):
        pdf = listing()
        for step in range(9):
            pdf.line(50, 116 + 18 * step, 500, 116 + 18 * step)
        assert texts(pdf) == WORDS

    def test_an_underline_strikes_nothing(self, texts):
        pdf = listing()
        pdf.line(473, middle(1) + 3.5, 497, middle(1) + 3.5)
        assert texts(pdf) == WORDS


class TestPicturedHeadings:
    def sheet(self):
        pdf = Pdf()
        pdf.table([HEADER], edges=EDGES)
        return pictures(pdf.content(), dpi=216)[0]

    def with_records(self, pdf):
        pdf.table(RECORDS, top=118, edges=[50, 130, 400, 440], header=False)
        (table,) = extract(pdf.content())
        return [column.name for column in table.columns]

    @pytest.mark.parametrize("dark", [False, True])
    def test_a_band(self, dark):
        band, pdf = self.sheet().crop((150, 300, 1500, 348)), Pdf()
        pdf.image(50, 100, 500, 116, ImageOps.invert(band) if dark else band)
        assert self.with_records(pdf) == HEADER

    def test_a_picture_for_each_heading(self):
        sheet, pdf = self.sheet(), Pdf()
        for x in EDGES[:3]:
            pdf.image(x, 100, x + 50, 116, sheet.crop((3 * x, 300, 3 * x + 150, 348)))
        assert self.with_records(pdf) == HEADER

    def test_stationery(self):
        pdf = Pdf()
        pdf.image(0, 0, 595, 842, self.sheet())
        assert self.with_records(pdf) == HEADER

    def test_a_plain_band_gives_nothing(self):
        pdf = Pdf()
        pdf.image(50, 100, 500, 116, Image.new("L", (9, 9), 90))
        assert self.with_records(pdf) == ["", "", ""]


def bundle(*contents):
    cover = Pdf()
    cover.text(50, 100, "Please find the report attached.")
    document, file = pypdfium2.PdfDocument(cover.content()), io.BytesIO()
    for number, content in enumerate(contents):
        document.new_attachment(f"part {number}").set_data(content)
    document.save(file)
    return file.getvalue()


def test_attached_pdfs_follow_the_cover_once_each():
    costs, report = table_pdf([["Item", "Cost"], ["Rent", "1.00"], ["Gas", "2.00"]]), listing()
    content = bundle(b"<xml/>", report.content(), costs, costs)
    assert [(table.pages, len(table.rows)) for table in extract(content)] == [([2], 8), ([3], 2)]
    with Document(content) as document:
        assert document.picture(3, 0.2).width == 119


def test_a_locked_attachment_asks_for_its_password():
    content = bundle(table_pdf([HEADER, *RECORDS], password="open"))
    with pytest.raises(PasswordNeededError):
        Document(content)
    with Document(content, "open") as document:
        assert document.page_count == 2
