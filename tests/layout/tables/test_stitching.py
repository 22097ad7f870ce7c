from tests.layout.sketch import names, rows, table, tables

TWO_PAGES = """
    Example Bank                              Page 1 of 2
    Date         Description            Debit      Credit #b
    01/03/2026   Rent                  900.00
    02/03/2026   Water                  40.00
    =
    Example Bank                              Page 2 of 2
    Date         Description            Debit      Credit #b
    04/03/2026   Sales                           2,000.00
"""


def test_repeated_headers_and_page_furniture_are_dropped_with_their_reasons():
    found = table(TWO_PAGES)
    assert [row.page for row in found.rows] == [1, 1, 2]
    assert rows(found)[-1] == "04/03/2026 | Sales |  | 2,000.00"
    assert [(d.text, d.reason) for d in found.dropped if d.page == 2] == [
        ("Date Description Debit Credit", "repeated header"),
        ("Example Bank Page 2 of 2", "page header"),
    ]


def test_without_merging_each_page_has_its_table():
    assert [len(found.rows) for found in tables(TWO_PAGES, merge=False)] == [2, 1]


def test_a_record_runs_over_a_page_break_and_past_the_carried_lines():
    found = table("""
        Date         Description                 Amount #b
        01/03/2026   Rent                        900.00
        03/03/2026   Power and light for the      80.00
                     Carried forward             980.00
        =
                     Brought forward             980.00
                     second floor
        04/03/2026   Water                        40.00
    """)
    assert rows(found)[1] == "03/03/2026 | Power and light for the second floor | 80.00"
    assert len(found.rows) == 5


def test_columns_may_move_and_change_width_on_a_page_without_a_header():
    found = table("""
        Date         Description                   Amount       Balance #b
        01/03/2026   Rent for the first floor     -900.00        100.00
        02/03/2026   Water                         -40.00         60.00
        =
           03/03/2026   Pay      500.00    560.00
           04/03/2026   Fee       -5.00    555.00
    """)
    assert rows(found)[-1] == "04/03/2026 | Fee | -5.00 | 555.00"


def test_a_running_title_is_not_taken_for_the_header_of_a_later_page():
    found = table("""
        Example Ltd                              31/03/2026


        Date         Description                     Amount #b
        01/03/2026   Rent                            900.00
        02/03/2026   Water                            40.00
        =
        Example Ltd                              31/03/2026


        03/03/2026   Power                            80.00
    """)
    assert len(found.rows) == 3


def test_another_table_with_as_many_columns_stays_apart():
    found = tables("""
        Sales by region #bt
        Region              Units        Amount #b
        North                  10        100.00
        South                  20        200.00
        =
        Staff costs #bt
        Team                Heads          Cost #b
        Shop                    4        400.00
        Office                  2        300.00
    """)
    assert [each.title for each in found] == ["Sales by region", "Staff costs"]


def test_the_same_header_under_another_title_is_another_table():
    found = tables("""
        Balance sheet #bt
                           2026        2025 #b
        Cash              1,200       1,000
        Stock               700         800
        =
        Income statement #bt
                           2026        2025 #b
        Sales             9,200       8,000
        Costs             7,700       6,800
    """)
    assert [each.title for each in found] == ["Balance sheet", "Income statement"]


def test_two_accounts_are_never_run_together_unmarked():
    found = table("""
        Statement #bt
        Account: Current 12345678
        Date         Description       Amount #b
        01/03/2026   Rent             -900.00
        =
        Statement #bt
        Account: Current 12345678 (continued)
        Date         Description       Amount #b
        03/03/2026   Pay               500.00
        =
        Statement #bt
        Account: Savings 87654321
        Date         Description       Amount #b
        04/03/2026   Interest            1.00
    """)
    assert rows(found) == [
        "[Account: Current 12345678]",
        "01/03/2026 | Rent | -900.00",
        "03/03/2026 | Pay | 500.00",
        "[Account: Savings 87654321]",
        "04/03/2026 | Interest | 1.00",
    ]


def test_blocks_with_the_same_header_are_sections():
    found = table("""
        Deposits #b
        Date     Description             Amount #b
        01/03    Payroll              $1,500.00
        01/17    Cheque                1,500.00

        Withdrawals #b
        Date     Description             Amount #b
        01/05    Transfer               $400.00
    """)
    assert [row for row in rows(found) if row[0] == "["] == ["[Deposits]", "[Withdrawals]"]


def test_blocks_that_carry_their_name_in_the_header():
    found = table("""
        Journal 1: capital           Debit      Credit #b
        Bank                        100.00        0.00
        Equity                        0.00      100.00

        Journal 2: rent              Debit      Credit #b
        Rent                         40.00        0.00
        Bank                          0.00       40.00
    """)
    assert names(found) == ["", "Debit", "Credit"]
    assert rows(found)[::3] == ["[Journal 1: capital]", "[Journal 2: rent]"]


def test_a_section_that_is_continued_is_not_repeated():
    found = table("""
        Item                  Amount #b
        Premises #b
        Rent                  900.00
        Water                  40.00
        =
        Item                  Amount #b
        Premises (continued) #b
        Power                  80.00
    """)
    assert rows(found) == ["[Premises]", "Rent | 900.00", "Water | 40.00", "Power | 80.00"]


def test_a_ruled_table_of_text_goes_on_without_its_header():
    found = table("""
        -------------------------------
        | Code | Account   | Group    | #b
        -------------------------------
        | A1   | Cash      | Assets   |
        -------------------------------
        | A2   | Debtors   | Assets   |
        -------------------------------
        =
        -------------------------------
        | L1   | Creditors | Debts    |
        -------------------------------
        | L2   | Loans     | Debts    |
        -------------------------------
    """)
    assert [row[:2] for row in rows(found)] == ["A1", "A2", "L1", "L2"]


def test_a_records_small_print_may_open_the_next_page():
    found = table("""
        Date           Description         Amount #b
        01 Mar 2026    Taxi                 -7.80
                       Card 1234 #s
        02 Mar 2026    Rent               -900.00
        =
                       Transfer #s
        03 Mar 2026    Water               -40.00
                       Direct debit #s
        04 Mar 2026    Power               -55.00
    """)
    assert rows(found)[1] == "02 Mar 2026 | Rent Transfer | -900.00"


def test_a_wrapped_line_that_opens_several_pages_is_kept():
    found = table("""
        Date         Description                 Amount #b
        01/03/2026   Rent                        900.00
        02/03/2026   Card payment                 80.00
        =
                     Ref 1234
        03/03/2026   Water                        40.00
        04/03/2026   Card payment                 20.00
        =
                     Ref 5678
        05/03/2026   Fuel                         30.00
        06/03/2026   Power                        10.00
    """)
    assert [row.cells[1].text for row in found.rows[1::2]] == [
        "Card payment Ref 1234",
        "Card payment Ref 5678",
        "Power",
    ]


def test_records_of_whole_numbers_that_open_several_pages_are_kept():
    page = """
        Bolts M{0}         Store 1            1{0}
        Nuts M{0}          Store 2            2{0}
        Washers M{0}       Store 1            3{0}
    """
    head = "\n        Item             Place           Count #b"
    sketch = head + "    =".join(page.format(size) for size in (4, 5, 6))
    assert len(table(sketch).rows) == 9


def test_an_account_heading_in_the_same_place_on_each_page_is_a_section():
    page = """
        Date         Description                 Amount #b
        Account 40{0}0 #b
        01/03/2026   Rent                        90{0}.00
        02/03/2026   Water                        8{0}.00
    """
    found = table("    =".join(page.format(number) for number in (1, 2, 3)))
    assert rows(found)[::3] == ["[Account 4010]", "[Account 4020]", "[Account 4030]"]


def test_an_account_heading_that_opens_pages_without_a_header_is_a_section():
    page = """
        Account 40{0}0 #b
        01/03/2026   Rent                        90{0}.00
        02/03/2026   Water                        8{0}.00
    """
    head = "\n        Date         Description                 Amount #b"
    found = table(head + "    =".join(page.format(number) for number in (1, 2, 3)))
    assert rows(found)[::3] == ["[Account 4010]", "[Account 4020]", "[Account 4030]"]
