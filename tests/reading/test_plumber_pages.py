import io

import pdfplumber
import pytest

import crossfoot
from crossfoot.errors import CrossfootError
from crossfoot.recipe import Recipe
from tests.pdfs import Pdf

COSTS = [["Item", "Amount"], ["Rent", "900.00"], ["Water", "40.00"], ["Total", "940.00"]]
STAFF = [["Team", "Heads", "Pay"], *([f"Team {name}", "2", "10.00"] for name in "ABC")]
STOCK = [["Part", "Bin", "Count", "Cost"], *([name, "North", "7", "1.50"] for name in "XYZ")]


def opened(password=None, **page):
    pdf = Pdf(password=password, **page)
    pdf.table(COSTS, top=100)
    pdf.table(STAFF, top=400)
    pdf.new_page(**page)
    pdf.table(STOCK)
    return pdfplumber.open(io.BytesIO(pdf.content()), password=password)


def first_headings(source, recipe=None):
    return [table.columns[0].name for table in crossfoot.extract(source, recipe)]


def test_a_document_a_page_or_some_pages():
    with opened(password="secret") as pdf:
        assert first_headings(pdf) == first_headings(pdf.pages) == ["Item", "Team", "Part"]
        assert first_headings(pdf.pages[1]) == first_headings(pdf, Recipe(pages="2")) == ["Part"]
        assert "Rent" in pdf.pages[0].extract_text()


@pytest.mark.parametrize(
    "page",
    [{}, {"turn": 90, "rotate": 90}, {"turn": 90}, {"turn": 180}, {"offset": (40, 70)}],
    ids=str,
)
def test_only_the_crop_is_read_however_the_page_is_turned(page):
    with opened(**page) as pdf:
        marks = [char for char in pdf.pages[0].chars if char["text"] in "HPC"]  # the staff's
        x0, top, x1, bottom = pdfplumber.utils.objects_to_bbox(marks)
        crop = pdf.pages[0].crop((x0 - 90, top - 90, x1 + 90, bottom + 90), strict=False)
        assert first_headings(crop) == ["Team"]


def test_what_cannot_be_read_is_refused_by_its_cause():
    with opened() as pdf, opened() as other:
        page = pdf.pages[0]
        refused = {
            "filtered": page.filter(lambda thing: thing.get("text") != "9"),
            "different documents": [page, other.pages[1]],
            "twice": [page, page],
            "path or bytes": 7,
        }
        for cause, source in refused.items():
            with pytest.raises(CrossfootError, match=cause):
                crossfoot.extract(source)
        with pytest.raises(CrossfootError, match="not among the pages given"):
            crossfoot.extract(page, Recipe(pages="2"))
