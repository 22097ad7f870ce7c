import re

import pytest
from PIL import Image

from tests.judging.reports import amounts_a_space_after_text
from tests.pdfs import Pdf


@pytest.fixture
def report(tmp_path):
    (tmp_path / "jobs.pdf").write_bytes(amounts_a_space_after_text())
    return "jobs.pdf"


def test_close_calls_come_first_with_their_reasons(crossfoot, report):
    said = crossfoot("explain", report, "--page", 1).stdout
    assert said.startswith('Close calls:\n  1. Cut "Job" in two')
    assert "against: only a space parts them" in said
    assert "reversed, because the reading then scores" in said
    assert "Payee [text] | Hours [number]" in said


def test_the_key_that_it_prints_reverses_the_decision(crossfoot, report):
    key = re.search(r"--reverse (\S+)", crossfoot("explain", report).stdout)[1]
    assert "Hours [number] | Job [text]\n" in crossfoot("explain", report, "--reverse", key).stdout


def test_it_draws_the_reading_over_the_page(crossfoot, report, tmp_path):
    assert crossfoot("explain", report, "-o", "page.png").exit_code == 0
    with Image.open(tmp_path / "page.png") as picture:
        assert any(blue > red + 100 for _, (red, _, blue) in picture.getcolors(100_000))


def test_a_page_without_a_table_is_explained_too(crossfoot, tmp_path):
    pdf = Pdf()
    pdf.text(50, 100, "Dear customer, there is nothing to report.")
    pdf.save(tmp_path / "letter.pdf")
    result = crossfoot("explain", "letter.pdf")
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (
        0,
        "No table was found on page 1.",
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["--page", "9"], "no page 9"), (["-o", "page.txt"], ".png"), (["-o", "no/p.png"], "p.png")],
)
def test_bad_choices_name_their_cause(crossfoot, report, words, cause):
    result = crossfoot("explain", report, *words)
    assert result.exit_code
    assert cause in result.stderr
