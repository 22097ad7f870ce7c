import pytest
from PIL import Image
from reportlab.lib.colors import Color

from tests.pdfs import Pdf

BOX = (45, 90, 150, 104)


def secret(pdf, **options):
    pdf.text(50, 100, "Secret name", **options)


def under_a_box(pdf):
    secret(pdf)
    pdf.fill(*BOX, "black")


def under_a_white_box(pdf):
    secret(pdf)
    pdf.fill(*BOX, "white")


def on_a_box_of_its_colour(pdf):
    pdf.fill(*BOX, "black")
    secret(pdf)


def under_a_picture(pdf):
    secret(pdf)
    pdf.image(*BOX, Image.new("L", (4, 4)))


def under_a_wide_line(pdf):
    secret(pdf)
    pdf.line(45, 97, 150, 97, width=12)


def under_an_annotation(pdf):
    secret(pdf)
    pdf.annotate(*BOX, Subtype="/Square", IC="[0 0 0]")


def outside_its_clip(pdf):
    pdf.clip(0, 150, 595, 842)
    secret(pdf)


@pytest.mark.parametrize(
    "hide",
    [
        under_a_box,
        under_a_white_box,
        on_a_box_of_its_colour,
        under_a_picture,
        under_a_wide_line,
        under_an_annotation,
        outside_its_clip,
        lambda pdf: secret(pdf, colour="white"),
        lambda pdf: secret(pdf, mode=3),
        lambda pdf: pdf.text(700, 100, "Secret name"),
    ],
)
@pytest.mark.parametrize("turn", [0, 90])
def test_hidden_text_leaves_only_its_place(read, hide, turn):
    pdf = Pdf(turn=turn)
    pdf.text(50, 200, "Shown")
    hide(pdf)
    page = read(pdf)
    assert [word.text for word in page.words] == ["Shown"]
    assert [(one.text, one.reason, round(one.box.top)) for one in page.dropped] == [
        ("", "hidden text", 92)
    ]


@pytest.mark.parametrize("angle", [30, 90])
def test_hidden_text_at_an_angle_is_not_given_away(read, angle):
    pdf = Pdf()
    pdf.text(50, 400, "Shown on the page")
    pdf.text(100, 200, "Secret", angle=angle, size=20)
    pdf.fill(50, 100, 250, 250, "black")
    assert "Secret" not in repr(read(pdf))


def test_text_that_shows_is_kept(texts):
    pdf = Pdf()
    pdf.fill(45, 90, 150, 104, "navy")
    pdf.text(50, 100, "Reversed", colour="white")
    pdf.text(50, 130, "Highlighted")
    pdf.fill(45, 120, 150, 134, Color(1, 1, 0, alpha=0.4))
    pdf.image(45, 150, 150, 164, Image.new("L", (4, 4)))
    pdf.text(50, 160, "Pictured 1.0, L-", colour="white")
    assert texts(pdf) == ["Reversed", "Highlighted", "Pictured", "1.0,", "L-"]


def test_a_correction_over_a_white_box_replaces_the_old_figure(texts):
    pdf = Pdf()
    pdf.text(50, 100, "100.00")
    pdf.fill(*BOX, "white")
    pdf.text(50, 100, "250.00")
    assert texts(pdf) == ["250.00"]


def test_a_figure_that_is_partly_cut_off_is_doubted(read):
    pdf = Pdf()
    pdf.clip(0, 0, 75, 842)
    pdf.text(50, 100, "1,234,567")
    (word,) = read(pdf).words
    assert word.text == "1,234"
    assert "cut off" in word.doubt


@pytest.mark.parametrize(
    ("angle", "colour"),
    [(45, "lightgrey"), (-30, "red"), (0, "lightgrey"), (0, "red"), (90, "pink")],
)
def test_a_watermark_is_dropped_at_any_angle(read, angle, colour):
    pdf = Pdf()
    pdf.table([["Item", "Amount"], *[["Office rent", "1,200.00"]] * 12])
    pdf.text(70, 230, "NOT PAID", size=40, angle=angle, colour=colour)
    page = read(pdf)
    assert [(one.text, one.reason) for one in page.dropped] == [("NOT PAID", "watermark")]
    assert len(page.words) == 38
    assert not page.turned


def test_a_large_title_is_no_watermark(texts):
    pdf = Pdf()
    pdf.text(50, 80, "INVOICE", size=36)
    pdf.table([["Item", "Amount"], ["Rent", "1,200.00"]], top=85)
    assert texts(pdf)[0] == "INVOICE"


def test_a_point_shows_through_a_clip_that_just_fits_it(texts):
    pdf = Pdf()
    pdf.text(100, 100, "12", align="right")
    pdf.canvas.saveState()
    pdf.clip(100, 98.5, 103, 101)
    pdf.text(100, 100, ".")
    pdf.canvas.restoreState()
    pdf.text(102.78, 100, "50")
    assert texts(pdf) == ["12.50"]
