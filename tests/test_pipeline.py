import subprocess
import sys
from decimal import Decimal

import pytest
from msgspec.structs import replace

import crossfoot
from crossfoot import pipeline
from crossfoot.errors import CrossfootError
from crossfoot.model import Box
from crossfoot.recipe import Recipe, Region
from tests.layout.sketch import pages
from tests.pdfs import Pdf, table_pdf

COSTS = [["Item", "Amount"], ["Rent", "900.00"], ["Water", "40.00"], ["Total", "940.00"]]
STAFF = [["Team", "Heads", "Pay"], *([f"Team {name}", "2", "10.00"] for name in "ABCDE")]


def two_tables():
    pdf = Pdf()
    pdf.table(COSTS, top=100)
    pdf.table(STAFF, top=300)
    return pdf.content()


def test_bytes_in_and_a_checked_table_out():
    (table,) = crossfoot.extract(table_pdf(COSTS, title="Costs"))
    assert (table.title, table.status) == ("Costs", "tied")
    assert [row.cells[1].value for row in table.rows] == [Decimal(900), 40, 940]


def test_importing_the_package_loads_no_stage():
    code = "import crossfoot, sys; print('crossfoot.layout' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout == "False\n"


def test_the_main_table_has_the_most_data():
    assert pipeline.main_table(crossfoot.extract(two_tables())).columns[0].name == "Team"


def test_an_area_picks_the_whole_table_that_it_touches():
    (table,) = crossfoot.extract(two_tables(), Recipe(area=Region(1, Box(50, 335, 80, 345))))
    assert len(table.rows) == 5


def test_headings_pick_their_table_and_their_columns():
    (table,) = crossfoot.extract(two_tables(), Recipe(headers=("TEAM", "pay")))
    assert [column.name for column in table.columns] == ["Team", "Pay"]


@pytest.mark.parametrize(
    "recipe", [Recipe(table=3), Recipe(headers=("Price",)), Recipe(key_column="Price")]
)
def test_a_choice_that_matches_nothing_lists_what_is_there(recipe):
    with pytest.raises(CrossfootError, match='"Team", "Heads" and "Pay"'):
        crossfoot.extract(two_tables(), recipe)


def test_prose_alone_has_no_table():
    pdf = Pdf()
    pdf.text(50, 80, "Nothing to see here.")
    with pytest.raises(CrossfootError, match="No table was found"):
        crossfoot.extract(pdf.content())


class Scan:
    """A document whose one doubtful figure reads as `first`, and at a second look as `second`."""

    name, page_count = "scan.pdf", 1

    def __init__(self, first, second):
        self.first, self.second = first, second
        self.boxes = []

    def iter_pages(self, numbers, recipe, progress):
        return [self.page(self.first)]

    def pages(self, numbers, recipe):
        return list(self.iter_pages(numbers, recipe, None))

    def look_again(self, number, boxes, recipe):
        self.boxes += boxes
        return self.page(self.second)

    def page(self, figure):
        (page,) = pages(f"""
            Item          Amount #b
            Rent          900.00
            Water          {figure}
            Total         940.00 #b
        """)
        words = [replace(w, doubt="Faint.") if w.text == figure else w for w in page.words]
        return replace(page, words=words, scanned=True)


@pytest.mark.parametrize(
    ("first", "second", "kept", "status", "looks"),
    [
        ("48.00", "40.00", "40.00", "tied", 1),
        ("48.00", "46.00", "48.00", "differs", 1),
        ("40.00", "46.00", "40.00", "tied", 0),
    ],
)
def test_a_scan_that_differs_is_looked_at_again(first, second, kept, status, looks):
    document = Scan(first, second)
    (table,) = pipeline.read_tables(document, Recipe())
    assert (table.rows[1].cells[1].text, table.status, len(document.boxes)) == (kept, status, looks)
    assert table.rows[1].cells[1].doubt
