import random

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth

from crossfoot.reading import Document
from tests.pdfs import Pdf, embedded_font, raw_pdf, table_pdf, with_map

ROWS = [["Item", "Amount"], ["Office rent", "1,200.00"], ["Refund", "(35.10)"]]


def places(page):
    return [(w.text, round(w.x0, 1), round(w.top, 1), round(w.x1, 1)) for w in page.words]


def test_a_word_has_its_box_size_weight_and_run(read):
    pdf = Pdf()
    pdf.text(50, 100, "Office rent")
    pdf.text(200, 100, "Total", size=12, bold=True)
    office, rent, total = read(pdf).words
    assert (office.x0, office.top, office.bottom) == pytest.approx((50, 92, 102))
    assert rent.x1 == pytest.approx(50 + stringWidth("Office rent", "Helvetica", 10), abs=0.1)
    assert (office.size, office.bold, total.size, total.bold) == (10, False, 12, True)
    assert office.run == rent.run != total.run


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
def test_a_page_stands_upright_however_it_is_turned_or_offset(read, turn, rotate):
    plain = read(table_pdf(ROWS, ruled=True))
    page = read(table_pdf(ROWS, ruled=True, turn=turn, rotate=rotate, offset=(30, 20)))
    assert (page.width, page.height) == (595, 842)
    assert places(page) == places(plain)
    assert [round(rule.at) for rule in page.across] == [100, 116, 132, 148]
    assert [round(rule.at) for rule in page.down] == [round(rule.at) for rule in plain.down]


def test_the_picture_has_the_frame_of_the_words():
    pdf = Pdf(turn=90, rotate=180, offset=(30, 40))
    pdf.text(50, 100, "Upright")
    pdf.fill(300, 400, 320, 420, "red")
    with Document(pdf.content()) as document:
        picture = document.picture(1, 0.5)
    at = 3 * (205 * picture.width + 155)
    assert (picture.width, picture.height) == (298, 421)
    assert picture.pixels[at : at + 3] == b"\xff\0\0"


@pytest.mark.parametrize("seed", range(5))
def test_glyphs_drawn_in_any_order_make_the_same_words(texts, seed):
    line = "Paid 1,100.00 to Allen & Co"
    pdf = Pdf()
    for at in random.Random(seed).sample(range(len(line)), len(line)):
        pdf.text(50 + stringWidth(line[:at], "Helvetica", 10), 100, line[at])
    assert texts(pdf) == line.split()


@pytest.mark.parametrize("others_between", [0, 10])
def test_text_drawn_twice_is_one_bold_word(read, others_between):
    pdf = Pdf()
    pdf.text(50, 100, "1,100.00")
    for row in range(others_between):
        pdf.text(50, 200 + 20 * row, "Other")
    pdf.text(50.3, 100, "1,100.00")
    assert [(w.text, w.bold) for w in read(pdf).words if w.top < 150] == [("1,100.00", True)]


def test_figures_spread_out_in_one_string_stay_apart(texts):
    pdf = Pdf()
    pdf.text(50, 100, "00", charSpace=30)
    pdf.text(50, 130, "STATEMENT", charSpace=2.5)
    assert texts(pdf) == ["0", "0", "STATEMENT"]


def test_a_superscript_mark_is_a_word_of_its_own(read):
    pdf = Pdf()
    pdf.text(100, 100, "1,250", align="right")
    pdf.text(100, 96.5, "2", size=6)
    pdf.text(50, 130, "3,400¹ m²")
    words = sorted(read(pdf).words, key=lambda word: (word.top > 110, word.x0))
    assert [(word.text, word.size) for word in words] == [
        ("1,250", 10), ("2", 6), ("3,400", 10), ("1", 6), ("m²", 10),
    ]  # fmt: skip


def test_ligatures_and_soft_hyphens_become_plain(texts):
    pdf = Pdf()
    pdf.text(50, 100, "Proﬁt -12", font=embedded_font())
    assert texts(with_map(pdf.content(), {"-": "\xad"})) == ["Profit", "-12"]


def test_a_minus_that_ends_a_line_is_kept(texts):
    pdf = Pdf()
    pdf.text(50, 100, "Fee EUR-")
    pdf.text(50, 112, "next 5.00-")
    pdf.text(50, 124, "last")
    assert texts(pdf) == ["Fee", "EUR-", "next", "5.00-", "last"]


def test_word_spacing_sets_the_gap_that_parts_words(texts):
    pdf = Pdf()
    pdf.text(50, 100, "12 345")
    assert texts(pdf) == ["12", "345"]
    assert texts(pdf, word_spacing=1.5) == ["12345"]


def test_turned_text_is_kept_apart_as_phrases(read):
    pdf = Pdf()
    pdf.table(ROWS)
    pdf.text(300, 200, "Paid in", angle=90)
    page = read(pdf)
    (phrase,) = page.turned
    assert (phrase.text, round(phrase.x0), round(phrase.bottom)) == ("Paid in", 292, 200)
    assert "Paid" not in [word.text for word in page.words]


def test_a_filled_in_field_is_read(texts):
    pdf = Pdf()
    pdf.text(50, 100, "Amount")
    pdf.canvas.acroForm.textfield(name="amount", value="42.50", x=200, y=600)
    assert texts(pdf) == ["Amount", "42.50"]


def test_italic_letters_that_lean_over_a_space_leave_it_a_space(read):
    pdf = Pdf()
    pdf.text(50, 100, "Use of funds, net of fees", font="Times-Italic")
    pdf.canvas.skew(0, 18)
    pdf.text(50, 200, "Cost of the year")
    words = [word.text for word in read(pdf).words]
    assert " ".join(words) == "Use of funds, net of fees Cost of the year"


def test_a_string_that_goes_back_to_print_itself_again_is_bold(read):
    line = "(Total due 125.50)"
    back = stringWidth(line[1:-1], "Helvetica", 1000) - 30
    page = read(raw_pdf(f"BT /F1 10 Tf 50 700 Td [{line} {back} {line}] TJ ET"))
    assert [(w.text, w.bold) for w in page.words] == [(t, True) for t in line[1:-1].split()]
