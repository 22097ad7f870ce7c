import subprocess
import sys

from crossfoot.layout import Layout
from crossfoot.recipe import Recipe
from tests.layout.sketch import names, pages, table
from tests.pdfs import table_pdf


def test_a_tall_merged_cell_does_not_part_a_grid():
    remark = "\n".join(f"| {'The board met and agreed item ' + letter:34}|" for letter in "abcdef")
    rule = "-" * 37
    found = table(
        "\n".join(
            [
                *(rule, "| Body       | Town     | Chair     | #b"),
                *(rule, "| Harbour    | Wick     | Moray     |"),
                *(rule, "| Parks      | Oban     | Innes     |"),
                *(rule, remark),
                *(rule, "| Roads      | Elgin    | Grant     |"),
                *(rule, "| Water      | Nairn    | Rose      |", rule),
            ]
        )
    )
    assert names(found) == ["Body", "Town", "Chair"]
    assert [cell.text for cell in found.rows[-1].cells] == ["Water", "Nairn", "Rose"]


def test_a_grid_can_be_read_by_its_rules_alone():
    sketch = """
        ----------------------------------------
        | Body     | Units     Rate | Amount   | #b
        ----------------------------------------
        | Harbour  |    12     4.00 |    48.00 |
        ----------------------------------------
        | Parks    |    10     2.00 |    20.00 |
        ----------------------------------------
        | Roads    |    11     3.00 |    33.00 |
        ----------------------------------------
    """
    layout = Layout(pages(sketch), Recipe())
    first = layout.propose(())
    (asked,) = (each for each in first.decisions if each.question.kind == "grid")
    assert len(first.grids[0].table.columns) == 4
    assert len(layout.propose([asked.reversal]).grids[0].table.columns) == 3


def test_a_plain_grid_does_not_import_pdfplumber(tmp_path):
    rows = [["Item", "Units", "Amount"], *([name, "2", "10.00"] for name in "ABCD")]
    path = tmp_path / "grid.pdf"
    path.write_bytes(table_pdf(rows, ruled=True))
    code = "import crossfoot, sys; crossfoot.extract(sys.argv[1]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code, path], capture_output=True, check=True)
    assert b"crossfoot.layout" in done.stdout
    assert b"pdfplumber" not in done.stdout
