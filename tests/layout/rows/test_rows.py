import pytest

from crossfoot.layout.text.cell_text import join_wrapped
from tests.layout.sketch import names, rows, table, tables


def test_details_stacked_under_a_record():
    found = table("""
        Date     Nature de l'opération           Débit        Crédit #b
        02.02    PRLV SEPA ELECTRICITE           84,10
                 ECH/020226 ID EMETTEUR
        03.02    VIR RECU                                   2 000,00
                 DE: EXEMPLE SA
                 MOTIF: SALAIRE
    """)
    assert rows(found) == [
        "02.02 | PRLV SEPA ELECTRICITE ECH/020226 ID EMETTEUR | 84,10 |",
        "03.02 | VIR RECU DE: EXEMPLE SA MOTIF: SALAIRE |  | 2 000,00",
    ]


def test_figures_on_a_record_s_last_line_with_dates_once_a_day():
    found = table("""
        Date         Type   Details               Paid out       Balance #b
        03 Mar 26    DD     CITY WATER               40.00
                     VIS    CORNER SHOP 123
                            LONDON                   12.50
                     VIS    COFFEE HOUSE
                            LEEDS                     3.20        944.30
        04 Mar 26    DR     Foreign
                            Fee                       0.44        943.86
    """)
    assert [row.cells[2].text for row in found.rows] == [
        "CITY WATER",
        "CORNER SHOP 123 LONDON",
        "COFFEE HOUSE LEEDS",
        "Foreign Fee",
    ]


def test_text_centred_around_the_figures():
    found = table("""
        Date         Description              Amount #b
        01/03/2026   Rent                     900.00
                     Power And Light For
        02/03/2026                             80.00 #h
                     The Second Floor #h
                     Water
        03/03/2026   And Drains At The         40.00
                     Yard
    """)
    assert [row.cells[1].text for row in found.rows] == [
        "Rent",
        "Power And Light For The Second Floor",
        "Water And Drains At The Yard",
    ]


def test_a_statement_tells_wrapped_labels_from_sections():
    found = table("""
                                                  2026 #b
        Current assets
          Debtors                                3,000
          Cash at bank                           7,000
        Total current assets                    10,000
        Liabilities
          Amounts owed to suppliers and
          falling due within one year            4,000
          Tax                                      500
    """)
    assert rows(found)[3:6] == [
        "Total current assets | 10,000",
        "[Liabilities]",
        "Amounts owed to suppliers and falling due within one year | 4,000",
    ]
    assert [row.indent for row in found.rows] == [0, 1, 1, 0, 0, 1, 1]


def test_small_print_belongs_to_the_record_above():
    found = table("""
        Description             Money out      Balance #b
        2 March 2026 #b
        Corner Shop                 12.50       987.50
        Card ending 1234 #s
        Coffee House                 3.20       984.30
        Card ending 1234 #s
    """)
    assert rows(found) == [
        "[2 March 2026]",
        "Corner Shop Card ending 1234 | 12.50 | 987.50",
        "Coffee House Card ending 1234 | 3.20 | 984.30",
    ]


def test_sections_and_wrapped_labels_in_the_column_of_dates():
    found = table("""
        Date          Type            Name            Amount      Balance #b
        Checking #b
        Beginning                                                1,000.00
        Balance
        01/03/2026    Bill Payment    Robertson &    -300.00       700.00
                      (Check)         Associates
        01/04/2026    Deposit         Amy's Birds     105.00       805.00
        Savings #b
        01/09/2026    Transfer                        200.00       200.00
    """)
    assert [row.cells[0].text for row in found.rows[:2]] == ["Checking", "Beginning Balance"]
    assert rows(found)[2].startswith("01/03/2026 | Bill Payment (Check) | Robertson & Associates")
    assert rows(found)[4] == "[Savings]"


def test_wrapped_dates_and_figures_in_a_grid():
    found = table("""
        ----------------------------------------
        | Date   | Details          |    Amount| #b
        ----------------------------------------
        | 1 Apr  | TO TRANSFER      |  1,200,50|
        | 2026   | SHOP             |      0.00|
        ----------------------------------------
        | 2 Apr  | CASH             |    500.00|
        | 2026   |                  |          |
        ----------------------------------------
        | 3 Apr  | FEE              |      5.00|
        | 2026   |                  |          |
        ----------------------------------------
    """)
    assert rows(found)[:2] == [
        "1 Apr 2026 | TO TRANSFER SHOP | 1,200,500.00",
        "2 Apr 2026 | CASH | 500.00",
    ]


def test_a_dash_above_a_figure_is_not_its_sign():
    found = table("""
        Region     Name          Jan         Feb #b
        North      Alder           -         165
                   Birch      57,860           -
    """)
    assert rows(found) == ["North | Alder | - | 165", "| Birch | 57,860 | -"]


def test_cells_merged_down_and_across():
    found = table("""
        ---------------------------------------
        | Entry    | Account       |   Amount | #b
        ---------------------------------------
        | March                               |
        ---------------------------------------
        | J-1      | Rent          |   900.00 |
                   ----------------------------
        |          | Water         |    40.00 |
        ---------------------------------------
        | J-2      | Power         |    80.00 |
        ---------------------------------------
    """)
    assert (found.rows[0].kind, found.rows[0].cells[0].colspan) == ("section", 3)
    assert [row.cells[0].rowspan for row in found.rows[1:]] == [2, 1, 1]


def test_labels_beside_a_grid_are_not_one_merged_cell():
    found = table("""
                     ---------------------
        Item         |   Cost  |   Share | #b
                     ---------------------
        Rent         | 900.00  |     90% |
                     ---------------------
        Water        |  40.00  |      4% |
                     ---------------------
        Power        |  60.00  |      6% |
                     ---------------------
    """)
    assert [row.cells[0].text for row in found.rows] == ["Rent", "Water", "Power"]


def test_each_cell_of_a_key_column_makes_one_row():
    sketch = """
        Item         Hours       Total #b
        Survey           2      200.00
        Travel           1
        Meeting          4      400.00
    """
    assert len(table(sketch).rows) == 3
    (found,) = tables(sketch, key_column="total")
    assert rows(found) == ["Survey Travel | 2 1 | 200.00", "Meeting | 4 | 400.00"]


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (["Power and", "light"], "Power and light"),
        (["office fit-", "out"], "office fit-out"),
        (["short-", "and long-term"], "short- and long-term"),
        (["02/11/", "2026"], "02/11/2026"),
        (["1,234,", "567.00"], "1,234,567.00"),
        (["1,188.2", "1"], "1,188.21"),
        (["100.00", "CR"], "100.00 CR"),
        (["78,43", "56,14"], "78,43 56,14"),
        (["12", "345"], "12 345"),
    ],
)
def test_wrapped_lines_are_joined(lines, text):
    assert join_wrapped(lines) == text


def test_a_lone_record_above_ruled_totals_keeps_its_cells():
    found = table("""
        -----------------------------------------
        | Code    | Description       |  Amount | #b
        -----------------------------------------
        |         | Brought forward   |  900.00 |
        | A-104   | Gloves            |   40.00 |
                                      -----------
        |         | Total             |  940.00 |
        -----------------------------------------
    """)
    assert rows(found)[1] == "A-104 | Gloves | 40.00"


def test_an_underlined_heading_is_a_section():
    found = table("""
        Item                               Amount #b

        Commissioners of the city board
        -------------------------------
        Personal services                  900.00

        Supplies                            40.00

        Equipment                           10.00
    """)
    assert rows(found)[0] == "[Commissioners of the city board]"


def test_the_amount_in_another_currency_under_a_record_is_part_of_its_text():
    found = table("""
        Date          Description       Money out #b
        2 Mar 2026    Cafe Roma             £8.60
                      Rate 1.16            €10.00 #s
                      Card 1234 #s
        3 Mar 2026    To Jane              £20.00
    """)
    assert rows(found)[0] == "2 Mar 2026 | Cafe Roma Rate 1.16 €10.00 Card 1234 | £8.60"


def test_headings_with_a_colon_among_coded_lines_are_sections():
    found = table("""
        Line   Item                        2025     2026 #b
               Resources:
                 Discretionary:
        1100       Appropriation            244      214
        1121       Transfers                 12       71
                 Mandatory:
        1221       Transfers                 60       60
    """)
    assert [row for row in rows(found) if row[0] == "["] == [
        "[Resources:]",
        "[Discretionary:]",
        "[Mandatory:]",
    ]


def test_a_value_date_under_the_booking_date_starts_no_record():
    found = table("""
        Buchung      Text                             Betrag #b
        Valuta #b
        02.01.2026   Lastschrift Stadtwerke           -85,00
        02.01.2026   Strom
                     Mandat: 4711
        15.01.2026   Gehalt Muster GmbH             2.400,00
        15.01.2026   Januar
        20.01.2026   Dauerauftrag                    -700,00
        21.01.2026   Miete
    """)
    assert names(found)[:2] == ["Buchung", "Valuta"]
    assert [(row.cells[0].text, row.cells[3].text) for row in found.rows] == [
        ("02.01.2026", "-85,00"),
        ("15.01.2026", "2.400,00"),
        ("20.01.2026", "-700,00"),
    ]


def test_the_cost_under_a_totals_label_is_part_of_it():
    found = table("""
        Holding                    Shares        Value #b
        Alder plc                   1,200      250,000
        Birch plc                     800      200,000
        TOTAL SHARES #b
          (Cost $400,000)                      450,000 #b
    """)
    assert rows(found)[-1] == "TOTAL SHARES (Cost $400,000) |  | 450,000"


def test_the_first_section_of_a_table_with_no_header_is_kept():
    found = table("""
        Assets #b
        Cash                  1,200.00
        Debtors                 300.00
        Stock                   500.00
        Debts #b
        Loans                   900.00
        Creditors               100.00
        Tax                      50.00
    """)
    assert rows(found)[0] == "[Assets]"


def test_a_time_under_the_date_of_a_centred_record_joins_the_date():
    record = """
        01 Mar 2026    Taxi
                                            -7.80 #h
        8:10           Card 1234 #h
    """.rstrip()
    found = table("        Date           Description         Amount #b" + 3 * (record + "\n"))
    assert [row.cells[0].text for row in found.rows] == 3 * ["01 Mar 2026 8:10"]
