from crossfoot.layout import phrases_in
from crossfoot.model import Box
from crossfoot.recipe import ColumnLines, Region
from tests.layout.sketch import CHARACTER, LEFT, PITCH, TOP, names, pages, rows, table, tables

SKETCH = """
    Date         Kind and payee       Net #b
                                   amount #b
    01/03/2026   Shop Alder        900.00
    02/03/2026   Shop Birch         40.00
    03/03/2026   Shop Cedar         80.00
    04/03/2026   Shop Damson        10.00
"""


def lines(first, last, page=1):
    return Region(page, Box(0, TOP + first * PITCH - 1, 595, TOP + (last + 1) * PITCH - 2))


def test_the_headings_in_a_box():
    assert phrases_in(pages(SKETCH)[0], lines(0, 1).box) == ["Date", "Kind and payee", "Net amount"]


def test_a_column_line_cuts_between_words():
    cuts = tuple(LEFT + column * CHARACTER for column in (12, 17.7, 28))
    found = table(SKETCH, column_lines=(ColumnLines(lines(2, 2), cuts),))
    assert names(found) == ["Date", "Kind", "and payee", "Net amount"]
    assert rows(found)[0] == "01/03/2026 | Shop | Alder | 900.00"


def test_a_table_is_parted_at_a_row_and_keeps_its_headings():
    upper, lower = tables(SKETCH, partings=(lines(4, 4),))
    assert (len(upper.rows), len(lower.rows)) == (2, 2)
    assert names(lower) == names(upper)


def test_tables_are_joined_in_spite_of_their_headers():
    sketch = """
        Item          Amount #b
        Rent          900.00
        Water          40.00
        =
        Thing           Cost #b
        Power          80.00
        Fuel           10.00
    """
    assert len(tables(sketch)) == 2
    assert len(table(sketch, joins=(lines(1, 1, page=2),)).rows) == 4


FORM = """
    Item          Amount #b
    Rent          900.00
    Water          40.00



    Contact       Role
    Front desk    Keys
"""


def test_an_area_is_read_as_a_table_where_none_was_found():
    assert len(tables(FORM)) == 1
    assert rows(tables(FORM, area=lines(6, 7))[-1]) == ["Front desk | Keys"]


def test_typed_headings_find_a_table_that_was_passed_over():
    found = tables(FORM, headers=("contact", "ROLE"))
    assert (names(found[0]), rows(found[0])) == (["Contact", "Role"], ["Front desk | Keys"])


def test_the_last_row_can_be_parted_from_the_rest():
    upper, lower = tables(SKETCH, partings=(lines(5, 5),))
    assert (len(upper.rows), len(lower.rows)) == (3, 1)
