from tests.layout.sketch import rows, table


def test_two_dates_a_space_apart_are_not_one_date_with_a_year():
    found = table("""
        Posted  Valued    Details     Amount #b
        16 Apr. 16 Apr.   Rent        900.00
        17 Apr. 18 Apr.   Water        40.00
        19 Apr. 19 Apr.   Power        75.20
    """)
    assert rows(found)[1] == "17 Apr. | 18 Apr. | Water | 40.00"


def test_a_table_s_only_dates_are_cut_from_the_text_that_shares_their_heading():
    found = table("""
        Details                  Amount #b
        03 Apr 2026 Grocer        87.09
        04 Apr 2026 Cinema        72.92
        05 Apr 2026 Garage       323.62
    """)
    assert rows(found)[0] == "03 Apr 2026 | Grocer | 87.09"


def test_dates_within_a_description_stay_there():
    found = table("""
        Date         Details              Amount #b
        04/03/2026   01/03 Grocer          87.09
        05/03/2026   02/03 Cinema          72.92
        06/03/2026   03/03 Garage         323.62
    """)
    assert rows(found)[0] == "04/03/2026 | 01/03 Grocer | 87.09"


def test_a_period_stays_whole():
    found = table("""
        Period                       Shares #b
        07/01/2026 - 07/31/2026       7,834
        08/01/2026 - 08/31/2026       1,200
        09/01/2026 - 09/30/2026       3,410
    """)
    assert len(found.columns) == 2


def test_a_note_s_number_on_the_header_line_cuts_no_labels():
    found = table("""
        2.  Tangible assets            Plant      Total #b
        As at 1 July 2025              2,207      2,207
        As at 30 June 2026             3,100      3,100
        As at 1 July 2026              3,100      3,100
    """)
    assert rows(found)[0] == "As at 1 July 2025 | 2,207 | 2,207"


def test_wide_figures_of_the_totals_do_not_bridge_an_invoice_s_columns():
    found = table("""
        No   Code   Item        Units   Rate   Amount #b
        1    AW12   Licence         1   84.9    84.95
        2    BW12   Support         1   19.4    19.40
                    Net           EUR 1,000,000,104.35
                    Tax           EUR 1,000,000,019.83
                    Total         EUR 2,000,000,124.18
    """)
    assert rows(found)[0] == "1 | AW12 | Licence | 1 | 84.9 | 84.95"


def test_numbers_set_right_are_cut_from_the_next_cell_though_their_heading_is_set_left():
    found = table("""
        Site    Order            Vendor       Amount #b
        North           61415 Acme Stores      87.09
        South           61416 Acme Stores      72.92
        North           61417 Bolt Works      323.62
    """)
    assert rows(found)[0] == "North | 61415 | Acme Stores | 87.09"
