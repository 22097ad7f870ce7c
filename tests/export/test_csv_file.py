import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crossfoot import Recipe, extract
from crossfoot.export.csv_file import as_text, write_csv
from tests.pdfs import table_pdf

REPORT = table_pdf(
    [
        ["Date", "Payee", "Amount", "Share"],
        ["13/03/2026", "Müller, Söhne", "1,200.00", "12.5%"],
        ["14/03/2026", "=SUM(A1)", "(35.50)", "3.0%"],
        ["15/03/2026", "Cobden", "0.10", "1.0%"],
    ]
)


@pytest.mark.parametrize(
    ("region", "lines"),
    [
        ("en_GB", ['2026-03-13,"Müller, Söhne",1200.00,0.125,1', "2026-03-14,'=SUM(A1),-35.50"]),
        ("de_DE", ["2026-03-13;Müller, Söhne;1200,00;0,125;1", "2026-03-14;'=SUM(A1);-35,50"]),
    ],
)
def test_the_file_suits_this_computers_excel(tmp_path, monkeypatch, region, lines):
    monkeypatch.setattr("crossfoot.values.locales.user_locale", lambda: region)
    write_csv(extract(REPORT)[0], tmp_path / "out.csv")
    heading, first, second, *_ = (tmp_path / "out.csv").read_bytes().decode().split("\r\n")
    assert heading.startswith("\ufeffDate")
    assert first == lines[0]
    assert second.startswith(lines[1])


def test_a_table_without_rows_is_only_its_headings(tmp_path):
    write_csv(extract(REPORT, Recipe(rows="1"))[0], tmp_path / "out.csv", separator=",")
    assert (tmp_path / "out.csv").read_text("utf-8-sig") == "Date,Payee,Amount,Share,Page\n"


@pytest.mark.parametrize(
    "text",
    ["=1+1", " @x", "-A1", "+44 20", "00123", "4111111111111111", "1-12", "12E3", "MAR1", "TRUE"],
)
def test_text_that_excel_would_change_gets_an_apostrophe(text):
    assert as_text(text) == f"'{text}"


@pytest.mark.parametrize("text", ["Rent", "10234", "INV-0012", "4000-100", "a, -b", "O'Brien"])
def test_other_text_is_left_alone(text):
    assert as_text(text) == text


@given(st.text('=+-@,;\t "a1', max_size=8), st.sampled_from(",;\t"))
def test_no_separator_cuts_a_formula_out_of_text(text, separator):
    for cell in next(csv.reader([as_text(text).replace('"', "")], delimiter=separator), []):
        assert not (cell[:1] in tuple("=+-@") and cell[1:2].strip())
