import random

import pytest

from crossfoot.layout.text.cell_text import join_wrapped
from tests.layout.sketch import names, rows, table

HOLDINGS = """
    Security          Units        Price #b
    ISIN                           Value #b
    ------------------------------------
    Alder AG            374        18.15
    XX0005802425                6,788.10
    Birch AG            179         6.21
    XX0007688419                1,111.59
    Cedar AG             33        45.93
    XX0007998560                1,515.69
    Total                       9,415.38 #b
"""


def test_a_record_on_two_lines_has_a_column_for_each_heading():
    found = table(HOLDINGS)
    assert names(found) == ["Security", "ISIN", "Units", "Price", "Value"]
    assert rows(found)[0] == "Alder AG | XX0005802425 | 374 | 18.15 | 6,788.10"
    assert len(found.rows) == 4


def test_a_total_on_one_line_goes_under_the_heading_that_it_adds():
    assert rows(table(HOLDINGS))[-1] == "Total |  |  |  | 9,415.38"


def test_a_name_that_wraps_and_a_record_without_its_second_line():
    found = table("""
        Security            Units        Price #b
        ISIN                             Value #b
        --------------------------------------
        Alder AG              374        18.15
        XX0005802425                  6,788.10
        --------------------------------------
        Birch Holding and     179         6.21
        Trading AG                    1,111.59
        XX0007688419
        --------------------------------------
        Cedar AG               33        45.93
        XX0007998560                  1,515.69
        --------------------------------------
        Elder AG               10        45.00
        XX0007998561                    450.00
    """)
    assert rows(found)[1] == "Birch Holding and Trading AG | XX0007688419 | 179 | 6.21 | 1,111.59"


def test_the_second_line_has_columns_of_its_own():
    found = table("""
        Invoice    Supplier                     Net #b
                   Address                               Tax #b
        ----------------------------------------------------
        A-101      Alder Ltd                 100.00
                   1 High Street                       20.00
        A-102      Birch Ltd                  50.00
                   2 Low Road                          10.00
        A-103      Cedar Ltd                  75.00
                   3 Mill Lane                         15.00
    """)
    assert names(found) == ["Invoice", "Supplier", "Address", "Net", "Tax"]
    assert rows(found)[1] == "A-102 | Birch Ltd | 2 Low Road | 50.00 | 10.00"


@pytest.mark.parametrize(
    "header",
    [
        "Booked        Details           Amount #b\nValued #b",
        "Booked /      Details           Amount #b\nValued #b",
        "Booked #b\nValued        Details           Amount #b",
        "Booked/Valued  Details          Amount #b",
    ],
)
def test_a_value_date_under_the_date(header):
    found = table(f"""{header}
--------------------------------------
02.11.2026     Rent             811,30
03.11.2026
05.11.2026     Bakery           146,69
07.11.2026     Invoice R-881
09.11.2026     Garage           572,26
09.11.2026
""")
    assert names(found) == ["Booked", "Valued", "Details", "Amount"]
    assert rows(found)[1:] == [
        "05.11.2026 | 07.11.2026 | Bakery Invoice R-881 | 146,69",
        "09.11.2026 | 09.11.2026 | Garage | 572,26",
    ]


def test_three_lines_of_text_of_which_the_last_may_be_missing():
    found = table("""
        Date          Payee                           Amount #b
                      Kind #b
                      Purpose #b
        ----------------------------------------------------
        02/11/2026    Alder Ltd                       399.66
                      Transfer
                      Contract 510
        04/11/2026    Birch Ltd                        31.61
                      Direct debit
        06/11/2026    Cedar Ltd                       520.03
                      Transfer
                      Contract 512
    """)
    assert names(found) == ["Date", "Payee", "Kind", "Purpose", "Amount"]
    assert rows(found)[1] == "04/11/2026 | Birch Ltd | Direct debit |  | 31.61"


def test_a_heading_that_wraps_over_cells_of_two_lines_stays_one_column():
    found = table("""
        Posting       Transaction #b
        Date          Description               Amount #b
        02/11/2026    Alder Ltd                 399.66
                      London
        04/11/2026    Birch Ltd                  31.61
                      Leeds
        06/11/2026    Cedar Ltd                 520.03
                      York
    """)
    assert names(found) == ["Posting Date", "Transaction Description", "Amount"]


def test_the_two_legs_of_a_journal_entry_stay_two_rows():
    found = table("""
        Date          Ledger           Posted #b
                      Account          Amount #b
        02/11/2026    Rent             399.66
                      Bank            -399.66
        04/11/2026    Fees              31.61
                      Bank             -31.61
        06/11/2026    Wages            520.03
                      Bank            -520.03
    """)
    assert len(found.rows) == 6


@pytest.mark.parametrize("seed", range(30))
def test_any_stack_of_fields_comes_back_as_its_columns(seed):
    chance = random.Random(seed)
    makers = {
        "Holder": lambda: chance.choice(["Alder Ltd", "Birch and Sons", "Cedar plc"]),
        "Policy": lambda: f"PX{chance.randrange(10**5, 10**6)}",
        "Start": lambda: f"{chance.randint(10, 28)}/11/2026",
        "Expiry": lambda: f"{chance.randint(10, 28)}/12/2027",
        "Premium": lambda: f"{chance.uniform(10, 900):,.2f}",
        "Cover": lambda: f"{chance.uniform(2000, 90000):,.2f}",
        "Excess": lambda: f"{chance.uniform(10, 90):,.2f}",
    }
    dates = ["Start", "Expiry"][: chance.randint(1, 2)]
    figures = [["Premium", "Cover"], ["Excess"]][:: chance.choice([1, -1])]
    columns = [["Holder", "Policy"], dates, *figures]
    records = [{name: make() for name, make in makers.items()} for _ in range(chance.randint(3, 9))]

    def lines(texts, flag=""):
        cells = [[texts[c[at]] if c[at:] else "" for c in columns] for at in (0, 1)]
        return [f"{a:<18}{b:<14}{c:>12}{d:>14}{flag}" for a, b, c, d in cells]

    between = chance.choice([[], [""], ["-" * 58]])
    text = [*lines({name: name for name in makers}, " #b"), "-" * 58]
    text += [line for record in records for line in (*lines(record), *between)]
    found = table("\n".join(text))
    wanted = [name for column in columns for name in column]
    assert names(found) == wanted
    assert rows(found) == [" | ".join(record[name] for name in wanted) for record in records]


@pytest.mark.parametrize("pieces", ["{} Nov 2026", "Nov {} 2026", "{} NOV", "Mon {} Nov"])
@pytest.mark.parametrize("beside", [0, 1])
def test_a_date_with_each_part_on_its_own_line(pieces, beside):
    text = ["Date     Description             Amount #b", "-" * 39]
    for day, payee, amount in [
        ("02", "Alder", "12.50"),
        ("09", "Birch", "7.25"),
        ("16", "Cedar", "80.00"),
    ]:
        for at, piece in enumerate(pieces.format(day).split()):
            text.append(f"{piece:<9}{payee:<20}{amount:>10}" if at == beside else piece)
    found = table("\n".join(text))
    assert names(found) == ["Date", "Description", "Amount"]
    assert rows(found) == [
        f"{pieces.format('02')} | Alder | 12.50",
        f"{pieces.format('09')} | Birch | 7.25",
        f"{pieces.format('16')} | Cedar | 80.00",
    ]


@pytest.mark.parametrize(
    ("line", "remark"),
    [
        ("                                 744.10 CHF #s", "744.10 CHF"),
        ("                                 CHF 744.10", "CHF 744.10"),
        ("              At 1.1732           (€744.10)", "At 1.1732 (€744.10)"),
    ],
)
def test_a_foreign_amount_under_the_billed_one_is_a_remark(line, remark):
    found = table(f"""
Date          Merchant               Billed #b
02/11/2026    Alder Ltd             $239.73
03/11/2026    Birch Ltd             $634.25
{line}
05/11/2026    Cedar Ltd             $291.53
07/11/2026    Elder Ltd              $53.00
{line}
""")
    assert rows(found)[1::2] == [
        f"03/11/2026 | Birch Ltd {remark} | $634.25",
        f"07/11/2026 | Elder Ltd {remark} | $53.00",
    ]


def test_records_in_several_currencies_stay_records():
    found = table("""
        Date          Merchant               Amount #b
        02/11/2026    Alder Ltd          239.73 USD
                      Birch Ltd          634.25 CHF
        05/11/2026    Cedar Ltd          291.53 CHF
                      Elder Ltd           53.00 USD
    """)
    assert len(found.rows) == 4


def test_scripts_without_spaces_wrap_without_one():
    assert join_wrapped(["远帆图书文", "具有限责任公司"]) == "远帆图书文具有限责任公司"
    assert join_wrapped(["서울특별시", "강남구"]) == "서울특별시 강남구"
