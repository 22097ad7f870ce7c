from crossfoot.layout import Layout
from crossfoot.recipe import Recipe
from tests.layout.sketch import pages, rows, table, tables

PAYMENTS = """
    Date         Payee          Amount #b
    01/03/2026   Rent           900.00
    02/03/2026   Water           40.00
    03/03/2026   Power           75.20
"""
GAP = "\n" * 9


def left_over(found):
    return [figure.text for figure in found.left_over]


def boxes_side_by_side(figures):
    lines = [
        f"| 0{day}/03/2026 | {payee:8}|      |{figure:>9} |"
        for day, payee, figure in zip("123", ("Rent", "Water", "Power"), figures, strict=True)
    ]
    rule = "-" * 24 + " " * 6 + "-" * 12
    head = "| Date       | Payee   |      |   Amount | #b"
    return "\n".join([rule, head, rule, *lines, rule])


def read_apart(sketch):
    layout = Layout(pages(sketch), Recipe())
    boxes = [each for each in layout.propose(()).decisions if each.question.kind == "box"]
    return layout.propose(each.reversal for each in boxes).grids[0].table


def test_a_column_in_a_box_of_its_own_stays_with_its_labels():
    found = table(boxes_side_by_side(["900.00", "40.00", "75.20"]))
    assert rows(found)[0] == "01/03/2026 | Rent | 900.00"
    assert not found.left_over


def test_a_column_that_is_cut_off_is_left_over():
    figures = ["900.00", "40.00", "75.20"]
    assert left_over(read_apart(boxes_side_by_side(figures))) == figures


def test_the_scale_of_a_chart_is_not():
    assert not read_apart(boxes_side_by_side(["3,000", "2,000", "1,000"])).left_over


def test_a_record_far_below_the_others_is_left_over():
    found = table(PAYMENTS + GAP + "    Table 2 Other\n    09/03/2026   Stamps          12.35")
    assert left_over(found) == ["12.35"]


def test_a_summary_under_the_amounts_is_not():
    summary = "    Credit limit              5,000.00\n    01/04/2026   Total due    1,015.20"
    assert not tables(PAYMENTS + GAP + summary)[0].left_over


def test_nor_is_a_record_under_another_header():
    other = "    Due          Bill           Quoted #b\n    09/04/2026   Stamps          12.35"
    assert not tables(PAYMENTS + GAP + other)[0].left_over


def test_nor_an_amount_in_a_sentence():
    assert not table(PAYMENTS + GAP + "    We charge a fee of 12.35 for each letter.").left_over
