from textwrap import dedent

from msgspec.structs import replace

from crossfoot import extract
from crossfoot.layout import find_grids
from crossfoot.model import Word
from crossfoot.recipe import Recipe
from tests.layout.sketch import names, pages, rows, table
from tests.pdfs import Pdf


def reasons(found):
    return {dropped.reason: dropped.text for dropped in found.dropped}


def test_dot_leaders_go_and_dots_for_nil_stay():
    found = table("""
        Item                         Budget     Actual #b
        Rent...................      900.00     900.00
        Water . . . . . . . . .       40.00       ....
        Power                          ....      80.00
    """)
    assert rows(found) == ["Rent | 900.00 | 900.00", "Water | 40.00 | ....", "Power | .... | 80.00"]
    assert "dot leader" in reasons(found)


def test_rules_typed_as_characters_are_no_rows():
    found = table("""
        Item          Amount #b
        ====          ======
        Rent          900.00
        Water          40.00
                      ======
        Total         940.00
    """)
    assert rows(found) == ["Rent | 900.00", "Water | 40.00", "Total | 940.00"]
    assert found.rows[-1].ruled_above


def test_a_currency_sign_nearer_to_the_column_before_joins_its_own_figure():
    found = table("""
        Security       Rate             Value #b
        Alpha bond     0.38 $       1,200,000
        Beta bond      1.25           350,000
        Total               $       1,550,000
    """)
    assert rows(found)[0] == "Alpha bond | 0.38 | $1,200,000"


def test_a_currency_sign_after_the_figure_stays_there():
    found = table("""
        Article        Prix      Taux        Montant #b
        Nougat       4,55 €       10%        20,48 €
        Huile       19,80 €       20%       198,00 €
    """)
    assert rows(found)[1] == "Huile | 19,80 € | 20% | 198,00 €"


def test_hanging_brackets_and_marks_join_their_figures():
    found = table("""
        Item          Change        Balance #b
        Rent            (900  )      100.00  CR
        Water             40         140.00  CR
        Power           (180  )       40.00  DR
    """)
    assert names(found) == ["Item", "Change", "Balance"]
    assert rows(found)[2] == "Power | (180) | 40.00 DR"


def with_small_print(text, rise):
    (page,) = pages("""
        Item            Area #b
        Shop m           250
        Store            120
    """)
    owners = [word for word in page.words if word.text in ("m", "250")]
    page.words += [
        Word(mark, owner.x1, owner.top - rise, owner.x1 + 3, owner.top - rise + 6, 6)
        for owner, mark in zip(owners, text, strict=True)
    ]
    return find_grids([page], Recipe())[0].table


def test_a_raised_footnote_mark_is_no_digit_but_a_square_is_kept():
    found = with_small_print("21", rise=1)
    assert rows(found)[0] == "Shop m2 | 250"
    assert reasons(found)["footnote mark"] == "1"


def test_uneven_baselines_make_one_line():
    (page,) = pages("""
        Item          Amount #b
        Rent          900.00
        Water          40.00
    """)
    page.words = [
        replace(word, top=word.top + 3, bottom=word.bottom + 3) if word.text[0].isdigit() else word
        for word in page.words
    ]
    assert rows(find_grids([page], Recipe())[0].table) == ["Rent | 900.00", "Water | 40.00"]


def test_a_doubtful_word_makes_its_cell_doubtful():
    (page,) = pages("""
        Item          Amount #b
        Rent          900.00
        Water          40.00
    """)
    page.words[-1].doubt = "The print is faint."
    found = find_grids([page], Recipe())[0].table
    assert [cell.doubt for row in found.rows for cell in row.cells] == [
        *[""] * 3,
        "The print is faint.",
    ]


def test_long_dots_under_figures_are_nil_and_those_after_a_label_lead():
    found = table("""
        Item                          2025        2026 #b
        Salaries. . . . . . . .      1,200       1,300
        Acme Inc. . . . . . . .         40  ..........
        Grants ................  .........          15
        Travel ................         30          35
    """)
    assert rows(found) == [
        "Salaries | 1,200 | 1,300",
        "Acme Inc. | 40 | ..........",
        "Grants | ......... | 15",
        "Travel | 30 | 35",
    ]


def printed(listing):
    pdf = Pdf()
    for index, line in enumerate(dedent(listing).strip().splitlines()):
        pdf.text(50, 100 + 11 * index, line, font="Courier", size=9)
    (found,) = extract(pdf.content())
    return found


def test_a_line_printers_bars_part_the_text_that_touches_them():
    found = printed("""
        --------------------------------------------
        |                     |     This period    |
        |Document  |Doc. date |    Debit |   Credit|
        |------------------------------------------|
        |1900000012|05.01.2026| 1.250,00 |         |
        |1900000013|07.01.2026|   310,40 |         |
        |1700000002|12.01.2026|          |    45,00|
        --------------------------------------------
    """)
    assert names(found) == ["Document", "Doc. date", "This period Debit", "This period Credit"]
    assert rows(found)[2] == "1700000002 | 12.01.2026 |  | 45,00"


def test_a_browsers_time_stamp_heads_no_columns():
    pdf = Pdf()
    pdf.text(20, 20, "1/4/27, 10:39 AM", size=8)
    pdf.text(200, 20, "Costs for January", size=8)
    for index, label in enumerate(["Rent", "Water", "Power", "Travel", "Fees", "Post"]):
        pdf.text(40, 55 + 16 * index, label)
        pdf.text(260, 55 + 16 * index, f"{index + 1}00.00", align="right")
    (found,) = extract(pdf.content())
    assert names(found) == ["", ""]
