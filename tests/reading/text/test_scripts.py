import pytest

from crossfoot import extract
from tests.pdfs import Pdf, embedded_font, with_map

# The test font has no Hebrew or Arabic, so Latin glyphs claim to be those letters.
CLAIMS = dict(zip("jkqvwxyzQV", "שלוםביתהﻻﺱ", strict=True))
LATIN = str.maketrans({letter: latin for latin, letter in CLAIMS.items()})


@pytest.mark.parametrize("glyph_by_glyph", [False, True])
@pytest.mark.parametrize(
    ("standing", "read"),
    [
        ("םולש תיב", "בית שלום"),
        ("12 םולש", "שלום 12"),
        ("Acme Ltd תיב", "בית Acme Ltd"),
        ("(םולש) תיב", "בית (שלום)"),
        ("2026-ב", "ב-2026"),
        ("ﻻﺱ", "سلا"),
    ],
)
def test_right_to_left_text_is_in_reading_order(standing, read, glyph_by_glyph):
    pdf, font, text = Pdf(), embedded_font(), standing.translate(LATIN)
    pdf.table([["Sum", "Name", "Tax"], *[["1.00", "", "2.00"]] * 3], edges=[50, 150, 300, 350])
    for baseline in (126.7, 142.7, 158.7):
        parts = list(enumerate(text))[::-1] if glyph_by_glyph else [(0, text)]
        for at, part in parts:
            x = 154 + pdf.canvas.stringWidth(text[:at], font, 9)
            pdf.text(x, baseline, part, size=9, font=font)
    (table,) = extract(with_map(pdf.content(), CLAIMS))
    assert table.rows[0].cells[1].text == read


def test_red_is_noted(read):
    pdf = Pdf()
    for line, colour in enumerate(["red", "darkred", "crimson", "black", "orange", "purple"]):
        pdf.text(50, 100 + 20 * line, "1.00", colour=colour)
    assert [word.red for word in read(pdf).words] == [True] * 3 + [False] * 3


def test_a_kerned_space_still_parts_words(texts):
    pdf = Pdf()
    pdf.canvas._code.append("BT /F1 10 Tf 50 700 Td [(TOTAL) 90 ( ) 95 (ASSETS)] TJ ET")
    assert texts(pdf) == ["TOTAL", "ASSETS"]
