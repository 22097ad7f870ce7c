from tests.layout.sketch import names, rows, table, tables


def test_a_title_and_other_headings_end_a_table_though_the_figures_line_up():
    first, second = tables("""
        Date         Details                 Out        In #b
        01/03/2026   Rent                 900.00
        02/03/2026   Sales                          410.00
        03/03/2026   Water                 40.00

        Pending trades #t
                     Shares                Price    Amount
        Bolt Ltd     Ordinary              12.50    125.00
        Cog Ltd      Ordinary               2.00     80.00
    """)
    assert len(first.rows) == 3
    assert names(second)[-2:] == ["Price", "Amount"]


def test_a_large_heading_alone_is_a_section():
    found = table("""
        Account                2026      2025 #b
        Cash                 900.00    800.00
        Total assets         900.00    800.00

        Liabilities #t
        Loans                400.00    300.00
        Total liabilities    400.00    300.00
    """)
    assert rows(found)[2] == "[Liabilities]"


def test_a_boxed_summary_with_its_figures_elsewhere_is_apart():
    found = tables("""
        Date         Details                            Amount #b
        01/03/2026   Rent                               900.00
        02/03/2026   Water                               40.00
        03/03/2026   Power                               75.20

                     ----------------------------
                     | Fees this year     12.00 |
                     | Interest this year  3.10 |
                     ----------------------------
    """)[0]
    assert (len(found.rows), len(found.columns)) == (3, 3)


def test_totals_may_step_out_to_columns_of_their_own():
    found = table("""
                          Note      2026      2026      2025      2025 #b
        Debtors              2     5,869               4,250
        Cash                 3    11,971              39,256
        Creditors            4     1,000               2,000


        Net assets                          16,840              41,506
        Share capital                          100                 100
    """)
    assert len(found.rows) == 5


def test_the_text_of_a_centred_record_is_no_header():
    found = table("""
        Date         Details                       Paid   Balance #b
        01/03/2026   Card 1111        4471        10.00    990.00
        02/03/2026   Card 1111        4472        10.00    980.00

                     Direct deposit   ACH entry
        03/03/2026                                20.00    960.00 #h
                     ID 333 #h

        04/03/2026   Card 1111        4473        10.00    950.00
    """)
    assert len(found.rows) == 4


def test_justified_text_under_a_table_stays_out():
    found = table("""
        Item                                2026        2025 #b
        Stock issued                   2,778,550   2,087,425
        Options                           12,000      11,000
        the  firm  paid  its  staff  of  15  in  all  $1,200
        during the year.
    """)
    assert (len(found.rows), len(found.columns)) == (2, 3)


def test_a_thin_list_does_not_vanish_beside_a_neat_table():
    listing = "\n".join(f"{day:02}/03/2026                    {day * 7}.15" for day in range(1, 21))
    neat = "Kind     Count     Amount #b\nCard         2      10.00\nCash         3      12.00"
    assert [len(each.rows) for each in tables(listing + "\n" * 10 + neat)] == [20, 2]


def test_a_short_sum_is_a_table_whatever_else_the_page_has():
    found = tables(
        """
        Kind     Count     Amount #b
        Card         2      10.00
        Cash         3      12.00
    """
        + "\n" * 9
        + """
        Members' fees                       97,497.00
        Donations                            7,331.00
        Total income                       104,828.00
    """
    )
    assert [len(each.rows) for each in found] == [2, 3]


def test_tables_side_by_side_each_keep_their_title():
    left, right = tables("""
        Income                    Expenses #b
        Grants       3,736.00     Catering     Q1    6,300.29
        Fees         1,331.45     Prizes       Q1    3,480.00
        Tickets      1,078.37     Pizza        Q2    2,573.75
        Sales          142.70     Postage      Q3      216.25
        Total        6,288.52     Stamps       Q3       16.00
                                  Paper        Q4      200.00
                                  Ink          Q4       20.00
    """)
    assert "Expenses" not in names(left)
    assert "Expenses" in (right.title, *names(right))


def test_the_words_of_another_header_end_a_table_whose_figures_lie_elsewhere():
    found = tables("""
        Date      Amount   Details
        12/13      80.32   Funds transfer to savings account
        12/16      10.00   Grocer
        12/20      16.12   Cinema

                           Date      Balance
                           12/09      217.00
                           12/13      136.68
    """)
    assert len(found[0].rows) == 3


def test_a_dated_line_above_its_figures_is_no_header():
    found = table("""
        Date         Security              Code           Units      Amount #b
        2026-03-01   Montavel Finance      XS0506620917
                     class B                              1,362   24,180.86
        2026-03-02   Forward Haulage       XS5387939060
                     ord 25p                                 82    2,687.55
        2026-03-03   Brannock Trading      XS4257270067
                     class B                                 22    2,975.82
    """)
    assert [row.cells[0].text for row in found.rows] == ["2026-03-01", "2026-03-02", "2026-03-03"]


def test_a_short_table_in_the_corner_is_not_more_columns_of_a_long_one():
    long = [f"0010{number}   Rent        1{number}.50" for number in range(9)]
    head = "Code    Account    Amount        ISO     Rate #b"
    top = [
        f"{long[0]}        USD     1.09",
        f"{'':25}        GBP     0.86 #h",
        f"{long[1]} #h",
        f"{long[2]}        JPY   162.45",
    ]
    found = tables("\n".join([head, *top, *long[3:]]))
    assert names(found[0]) == ["Code", "Account", "Amount"]
    assert len(found[0].rows) == 9


def test_a_form_under_the_table_stays_out():
    found = tables("""
        Code      Units     Billed       Paid #b
        99205         1     500.00     368.18
        99214         1     300.00     189.88


                  Claims:        2
                  Billed:   800.00
    """)
    assert len(found[0].rows) == 2
