import platform
import subprocess
import sys

import openpyxl
import pytest
from msgspec.structs import replace

from crossfoot.model import Box
from crossfoot.reading import Document
from crossfoot.reading.ocr.near_figures import as_figure
from crossfoot.reading.ocr.recogniser import Letter
from crossfoot.recipe import Recipe
from tests.pdfs import Pdf, pictures, scan, table_pdf

SMALL = (320, 220)
ROWS = [
    ["Description", "Units", "Amount"],
    ["Office rent", "1", "1,200.00"],
    ["Cleaning services", "-", "(35.10)"],
    ["Telephone", "11", "-68.94"],
    ["Total", "12", "1,095.96"],
]
WORDS = [word for row in ROWS for cell in row for word in cell.split()]


def report(**options):
    return table_pdf(ROWS, size=SMALL, **options)


def in_order(page):
    words = sorted(page.words, key=lambda word: ((word.bottom - 104) // 16, word.x0))
    return [word.text for word in words]


def with_layer(rows):
    pdf = Pdf(SMALL)
    pdf.table(rows)
    pdf.image(0, 0, *SMALL, pictures(report())[0])
    return pdf


@pytest.mark.parametrize(("turn", "skew"), [(0, 0), (90, 5), (180, -2), (270, -5)])
def test_a_scan_is_stood_upright_and_straightened(read, turn, skew):
    original = read(report(ruled=True))
    page = read(scan(report(ruled=True), turn=turn, skew=skew))
    assert page.scanned
    assert in_order(page) == WORDS
    for found, drawn in ((page.across, original.across), (page.down, original.down)):
        assert [rule.at for rule in found] == pytest.approx([rule.at for rule in drawn], abs=1)


def test_white_headings_on_a_dark_band_are_read(read):
    pdf = Pdf(SMALL)
    pdf.fill(50, 100, 280, 116, "black")
    pdf.text(54, 111, "Description", colour="white", bold=True)
    pdf.text(54, 130, "Office rent and cleaning")
    page = read(scan(pdf.content()))
    assert in_order(page) == ["Description", "Office", "rent", "and", "cleaning"]
    assert len(page.shades) == 1


def test_figures_spelt_by_likeness_are_right(read):
    amounts = [f"{(row * 7919 % 100_003) * 3.17:,.2f}" for row in range(1, 81)]
    rows = [["Paid", *amounts[at : at + 4]] for at in range(0, 80, 4)]
    page = read(scan(table_pdf([["Kind of entry", "One", "Two", "Three", "Four"], *rows]), skew=1))
    assert sorted(word.text for word in page.words if word.text[0].isdigit()) == sorted(amounts)


def test_the_figures_of_a_scanners_own_layer_are_not_believed(read):
    rows = [[cell.replace("68", "88") for cell in row] for row in ROWS]
    page = read(with_layer(rows))
    assert in_order(page) == WORDS
    assert not page.dropped


def test_an_unsound_layer_is_not_used(read):
    rows = [[cell.replace("e", "c") for cell in row] for row in ROWS]
    assert in_order(read(with_layer(rows))) == WORDS


def test_without_ocr_the_layer_is_used_with_doubts(read):
    page = read(with_layer(ROWS), ocr="never")
    assert "1,200.00" in [word.text for word in page.words if word.doubt]


def test_without_ocr_a_bare_scan_says_why_it_is_empty(read):
    page = read(scan(report()), ocr="never")
    assert (page.words, page.problem) == ([], "Page 1 is a picture, and OCR is switched off.")


def test_ocr_can_be_forced_on_text(read):
    page = read(report(), ocr="always")
    assert page.scanned
    assert in_order(page) == WORDS


def test_a_picture_of_a_table_among_text_is_read(read):
    picture = pictures(table_pdf(ROWS + ROWS[1:], size=(320, 260), ruled=True))[0]
    pdf = Pdf()
    pdf.text(50, 60, "Appendix " * 8)
    pdf.image(50, 100, 370, 280, picture.crop((0, picture.height * 80 // 260, *picture.size)))
    page = read(pdf)
    found = [word.text for word in page.words]
    assert (found.count("Appendix"), found.count("1,095.96"), page.figures) == (8, 2, [])


def test_a_picture_whose_print_stands_in_no_rows_is_left_alone(read):
    banner = Pdf((400, 130))
    for row in range(7):
        banner.text(10, 20 + 16 * row, "Help prevent fraud with these tips")
        banner.text(250, 24 + 16 * row, "Call 555 0100")
    pdf = Pdf()
    pdf.text(50, 60, "Appendix " * 8)
    pdf.image(50, 200, 450, 330, pictures(banner.content())[0])
    page = read(pdf)
    assert ({word.text for word in page.words}, page.scanned) == ({"Appendix"}, False)


def test_a_blank_scan_has_no_words(read):
    page = read(scan(Pdf(SMALL).content()))
    assert (page.words, page.problem) == ([], "")


def test_a_second_look_reads_only_the_given_places(monkeypatch):
    with Document(scan(report(), skew=2)) as document:
        (page,) = document.pages([1], Recipe())
        wrong = {"-68.94": "-88.94", "(35.10)": "(36.10)"}
        misread = [replace(word, text=wrong.get(word.text, word.text)) for word in page.words]
        monkeypatch.setattr(document, "pages", lambda *_: [replace(page, words=misread)])
        (word,) = [word for word in misread if word.text == "-88.94"]
        again = document.look_again(1, [Box(word.x0, word.top, word.x1, word.bottom)], Recipe())
    assert [word.text for word in again.words if word.doubt] == ["-68.94"]
    assert in_order(again) == [word.replace("(35", "(36") for word in WORDS]


@pytest.mark.parametrize(("odds", "expected"), [(0.2, "82.6"), (0.0, "B2.6")])
def test_a_letter_in_a_figure_gives_way_only_to_a_likely_digit(odds, expected):
    letters = [Letter(text, 0, 1 - odds, 0, "8", odds) for text in "B2.6"]
    assert "".join(letter.text for letter in as_figure(letters)) == expected


# A seccomp filter, which the workers inherit, kills any process that makes a network socket.
WITHOUT_SOCKETS = """
import ctypes, platform, struct, sys
SOCKET = {"x86_64": 41, "aarch64": 198}[platform.machine()]
LOAD, IF_EQUAL, RETURN, KILL, ALLOW, AF_UNIX = 0x20, 0x15, 0x06, 0x80000000, 0x7FFF0000, 1
steps = [(LOAD, 0, 0, 0), (IF_EQUAL, 0, 3, SOCKET), (LOAD, 0, 0, 16), (IF_EQUAL, 1, 0, AF_UNIX),
         (RETURN, 0, 0, KILL), (RETURN, 0, 0, ALLOW)]
code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
prctl = ctypes.CDLL(None).prctl
NO_NEW_PRIVILEGES, SET_SECCOMP, FILTER = 38, 22, 2
if prctl(NO_NEW_PRIVILEGES, 1, 0, 0, 0) or prctl(
    SET_SECCOMP, FILTER, struct.pack("HP", len(steps), ctypes.addressof(code)), 0, 0
):
    sys.exit()
"""


@pytest.mark.skipif(
    sys.platform != "linux" or platform.machine() not in ("x86_64", "aarch64"),
    reason="needs Linux's seccomp",
)
def test_importing_a_scan_opens_no_socket(tmp_path):
    def run(program, *arguments):
        command = [sys.executable, "-c", WITHOUT_SOCKETS + program, *arguments]
        return subprocess.run(command, cwd=tmp_path, check=False).returncode

    if not run("import socket; socket.socket()"):
        pytest.skip("this system does not allow a seccomp filter")
    (tmp_path / "scan.pdf").write_bytes(scan(report(ruled=True)))
    assert not run("from crossfoot.cli import main; main()", "import", "scan.pdf", "-o", "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").worksheets[0]
    assert any(-68.94 in row for row in sheet.values)
