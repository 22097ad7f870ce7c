from tests.layout.sketch import names, rows, table


def test_figures_set_right_under_headings_set_left():
    found = table("""
        Item        Budget          Actual #b
        Rent               900.00          950.00
        Water               40.00           35.00
    """)
    assert names(found) == ["Item", "Budget", "Actual"]
    assert rows(found)[1] == "Water | 40.00 | 35.00"


def test_an_empty_column_keeps_its_place_and_an_unheaded_one_is_kept():
    found = table("""
        Payee        Code        Amount #b
        Alder                    900.00     CLEARED
        Birch                     40.00
        Cedar                     80.00     CLEARED
    """)
    assert names(found) == ["Payee", "Code", "Amount", ""]


def test_columns_one_space_apart():
    found = table("""
        Date       Payee                Amount #b
        01/03/2026 Alder Supplies       900.00
        02/03/2026 Birch                 40.00
        03/03/2026 Cedar and Sons        80.00
    """)
    assert rows(found)[0] == "01/03/2026 | Alder Supplies | 900.00"


def test_words_that_line_up_are_not_columns():
    found = table("""
        Date            Account                 Amount #b
        01 Mar 2026     1000 Salaries           900.00
        02 Mar 2026     1100 Rent                40.00
        03 Mar 2026     1200 Water               80.00
    """)
    assert rows(found)[0] == "01 Mar 2026 | 1000 Salaries | 900.00"


def test_quantities_one_space_before_unheaded_text():
    found = table("""
          Shares                                     Value #b
          12,000 Alpha Corp.                     1,200,000
           3,500 Beta Holdings, Inc.               350,000
             900 Delta Trust                        45,000
    """)
    assert rows(found)[2] == "900 | Delta Trust | 45,000"


def test_the_label_of_a_total_may_cross_columns():
    found = table("""
        No.     Date        Payee        Amount #b
        1001    01/03/26    Alder        900.00
        1002    02/03/26    Birch         40.00
        Total of cheques                 940.00
    """)
    assert rows(found)[-1] == "Total of cheques |  |  | 940.00"
    assert found.rows[-1].cells[0].colspan == 2


def test_stacked_and_underlined_spanning_headings():
    found = table("""
                                      Days past due #b
                                 ----------------------
        Customer      Current      1 - 30       31 - 60       Total #b
        name                                                    due #b
        -----------------------------------------------------------
        Alder          100.00       20.00          5.00      125.00
        Birch          200.00       10.00          5.00      215.00
    """)
    assert names(found) == [
        "Customer name",
        "Current",
        "Days past due 1 - 30",
        "Days past due 31 - 60",
        "Total due",
    ]
    assert [(c.text, c.colspan, c.rowspan) for c in found.header[0] if c.text][:3] == [
        ("Customer name", 1, 2),
        ("Current", 1, 2),
        ("Days past due", 2, 1),
    ]


def test_a_heading_spans_the_columns_that_it_is_centred_over():
    found = table("""
                                   Year ended March #b
                          2026           2025           2024 #b
        Sales            1,200          1,000            900
        Costs              700            800            850
    """)
    assert names(found)[1:] == [f"Year ended March {year}" for year in (2026, 2025, 2024)]


def test_headings_that_repeat_in_groups_show_what_is_spanned():
    found = table("""
                          Month                       Year #b
                   Plan    Done    Left      Plan     Done    Left #b
        North        10       8       2       100       80      20
        South        20      15       5       200      150      50
    """)
    assert names(found)[1:5] == ["Month Plan", "Month Done", "Month Left", "Year Plan"]


def test_numbers_as_headings():
    found = table("""
        Customer         30         60         90 #b
        Alder        100.00      20.00       5.00
        Birch        200.00      10.00       5.00
        Cedar        300.00      10.00       5.00
    """)
    assert names(found) == ["Customer", "30", "60", "90"]


def test_a_ruled_cell_is_one_column_however_its_text_is_spaced():
    found = table("""
        ------------------------------------------
        | Name   of   the   fund    |      Value | #b
        ------------------------------------------
        | Alpha   growth    fund    |     900.00 |
        ------------------------------------------
        | Beta       bond   fund    |      40.00 |
        ------------------------------------------
    """)
    assert rows(found) == ["Alpha growth fund | 900.00", "Beta bond fund | 40.00"]


def test_a_currency_code_standing_apart_does_not_hide_the_figures():
    found = table("""
        Claim            Receipt        Repaid #b
        Hotel              6.55   Rs.    15.64
        Taxi              12.00   Rs.   120.00
        Total                     Rs.   135.64
    """)
    assert rows(found)[1:] == ["Taxi | 12.00 | Rs. 120.00", "Total |  | Rs. 135.64"]


def test_the_last_line_of_the_text_headings_is_no_row():
    found = table("""
        Settled       Transaction      Gross #b
        on            ID #b
        01/03/2026    A-104           900.00
        02/03/2026    A-105            40.00
    """)
    assert (names(found), len(found.rows)) == (["Settled on", "Transaction ID", "Gross"], 2)


def test_amounts_with_spaced_signs_that_run_together():
    found = table("""
        Details          Value       Balance #b
        Rent          - 900.00      + 100.00
        Sale    + 2,000,000.00 + 2,000,100.00
        Fee             - 5.00 + 2,000,095.00
    """)
    assert rows(found)[1] == "Sale | + 2,000,000.00 | + 2,000,100.00"


def test_a_row_of_column_numbers_is_part_of_the_header():
    found = table("""
        State         Debt       Loans      Total #b
        -----------------------------------------
        (1)            (2)         (3)        (4)
        -----------------------------------------
        North        48.11       40.45      88.56
        South         1.23        1.10       2.33
    """)
    assert names(found) == ["State (1)", "Debt (2)", "Loans (3)", "Total (4)"]
    assert len(found.rows) == 2


def test_many_labels_of_balances_do_not_join_the_columns_they_run_over():
    found = table("""
        Date          Source            Payee           Debit     Credit    Balance #b
        Opening Balance for the year                        -          -          -
        3 Mar 2026    Invoice           Alder          500.00          -     500.00
        Total Advertising costs                        500.00          -     500.00 #b
        Closing Balance for the year                   500.00          -     500.00 #b
        Opening Balance for the year                        -          -          -
        31 Mar 2026   Payment           Birch           15.00          -      15.00
        Total Bank charges paid                         15.00          -      15.00 #b
    """)
    assert names(found) == ["Date", "Source", "Payee", "Debit", "Credit", "Balance"]


def test_numbered_sections_under_the_header_are_not_headings():
    found = table("""
        No.     Particulars                 2026         2025 #b
        I.      EQUITY #b
        1       Funds #b
                Share capital             10,000       10,000
                Reserves                   4,500        3,000
    """)
    assert names(found) == ["No.", "Particulars", "2026", "2025"]


def test_a_pivot_table_names_its_labels_under_the_other_headings():
    found = table("""
                                  Q1          Q2 #b
        ----------------------------------------
        Region    Product #b
        ----------------------------------------
        North     Paper        10.00       12.00
        North     Toner        20.00       22.00
        South     Paper        30.00       32.00
    """)
    assert names(found) == ["Region", "Product", "Q1", "Q2"]
