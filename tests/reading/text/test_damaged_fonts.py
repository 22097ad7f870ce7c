import random
import string

import pytest

from crossfoot.reading.ocr import glyphs
from crossfoot.reading.process.messages import Open, Settings
from crossfoot.reading.process.open_pdf import Pdf as OpenPdf
from crossfoot.reading.text.damaged_fonts import Glyph, Ink, _unbelievable
from crossfoot.reading.text.strings import Font
from tests.pdfs import Pdf, embedded_font, with_map

LINES = [
    "Opening balance 1,234.56",
    "Illinois Oil refund (7,890.12)",
    "Bank charges -45.60 - $9.00",
]
WORDS = " ".join(LINES).split()


def damaged(claims, pages=1):
    pdf = Pdf()
    for page in range(pages):
        if page:
            pdf.new_page()
        for row, line in enumerate(LINES):
            pdf.text(50, 100 + 20 * row, line, font=embedded_font())
    return with_map(pdf.content(), claims)


def shuffled(characters):
    return dict(zip(characters, random.Random(1).sample(characters, len(characters)), strict=True))


@pytest.mark.parametrize(
    "claims",
    [
        pytest.param({"-": "\x03"}, id="minus as a control character"),
        pytest.param({"-": "3"}, id="minus as a digit that is sound elsewhere"),
        pytest.param({"(": "\x0b", ")": "\x0c", "8": "\x1b", "9": "\t"}, id="as white space"),
        pytest.param({digit: chr(0xE000 + int(digit)) for digit in string.digits}, id="private"),
        pytest.param(shuffled(string.digits), id="digits as other digits"),
        pytest.param(shuffled(string.printable[:94]), id="gibberish"),
    ],
)
def test_glyphs_are_read_from_their_picture(read, claims):
    page = read(damaged(claims))
    assert [word.text for word in page.words] == WORDS
    assert not page.scanned


def test_a_page_whose_digits_have_no_codes_is_read_as_a_scan(read):
    page = read(damaged(dict.fromkeys(string.digits, "\ufffd")))
    assert page.scanned
    assert {"1,234.56", "(7,890.12)", "-45.60"} <= {word.text for word in page.words}


def test_without_ocr_a_damaged_digit_is_marked_and_not_stripped(read):
    words = read(damaged({"8": "\x1b"}), ocr="never").words
    assert [word.text for word in words if word.doubt] == ["(7,\ufffd90.12)"]


def test_each_glyph_is_read_once(monkeypatch):
    asked, read_glyphs = [], glyphs.read_glyphs
    monkeypatch.setattr(glyphs, "read_glyphs", lambda *a: asked.extend(a[-1]) or read_glyphs(*a))
    pdf = OpenPdf(Open(None, damaged({"2": "\x01", "5": "\x04"}, pages=3), None), lambda: None)
    for number in (1, 2, 3):
        assert [word.text for word in pdf.read(number, Settings(0.2, "auto")).page.words] == WORDS
    assert sorted(glyph.claim for glyph in asked) == ["\x01", "\x04"]
    pdf.close()


def test_a_sound_font_needs_no_ocr(texts):
    assert texts(damaged({}), ocr="never") == WORDS


@pytest.mark.parametrize(("tall", "is_doubted"), [("", False), ("ap", True)])
def test_small_capitals_are_no_sign_of_damage(tall, is_doubted):
    font = Font("Caps", 5000, False)
    found = {
        Glyph(font, letter, Ink(0.03, 0.0, 0.5, 0.7 if letter in tall else 0.51), False)
        for letter in "abdfglpt"
    }
    assert bool(_unbelievable(font, found, False)) == is_doubted


def test_a_minus_that_claims_to_be_a_space_is_not_lost(read):
    pdf = Pdf()
    for row, text in enumerate(["-45.60", "Refund 12.00", "Fee -7.25"]):
        pdf.text(50, 100 + 20 * row, text, font=embedded_font())
    words = {word.text for word in read(with_map(pdf.content(), {"-": " "})).words}
    assert {"-45.60", "-7.25"} <= words
