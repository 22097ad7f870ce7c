from crossfoot import extract
from tests.layout.sketch import names, rows, table, tables
from tests.pdfs import Pdf


def test_a_table_among_prose_and_numbered_notes():
    found = table("""
        The company had a good year, and the board thanks all of the staff for their work in it.
        Sales rose in every region, as the table shows, and costs fell for the third year running.
                                  2026        2025 #b
        Sales                    1,200       1,000
        Costs                     (700)       (800)
        Profit                     500         200 #b
        The board proposes a dividend of 2.00 a share, to be paid on 1 May to all on the register.
        1.   The first note is about something that is of no concern to the table at all, sadly.
        2.   The second note is about something else that is of no concern to the table either.
    """)
    assert names(found) == ["", "2026", "2025"]
    assert rows(found) == ["Sales | 1,200 | 1,000", "Costs | (700) | (800)", "Profit | 500 | 200"]


def test_an_address_and_a_summary_box_are_no_table():
    found = table("""
        Account activity #bt
        Example Ltd                     Sort code          00-11-22
        12 Sample Street                Opening balance    1,000.00
        Exampleton                      Closing balance       60.00

        Date         Description             Amount #b
        01/03/2026   Rent                   -900.00
        02/03/2026   Water                   -40.00
    """)
    assert (found.title, len(found.rows)) == ("Account activity", 2)


def test_a_list_of_contents_is_no_table():
    found = table("""
        Report of the board                 1
        Report of the auditor               3
        Income                              4
        Balance sheet                       5
        Cash flow                           6
        Notes                               7
        =
        Item          Amount #b
        Rent          900.00
        Water          40.00
    """)
    assert found.pages == [2]


def test_a_statement_without_a_header():
    found = table("""
        Income statement #bt

        Revenue                        10,000
        Cost of sales                  (4,000)
        Gross profit                    6,000
        Other income                      200
        Administrative expenses        (2,000)
        Profit before tax               4,200
    """)
    assert (found.title, names(found), len(found.rows)) == ("Income statement", ["", ""], 6)


def test_a_table_of_text_alone():
    found = table("""
        Name              Country       Contact            Status #b
        ---------------------------------------------------------------
        Acme Ltd          UK            sales desk         Active
        Beta GmbH         Germany       head office and    On hold
                                        the branch
        Gamma SA          France        web shop           Active
    """)
    assert rows(found)[1] == "Beta GmbH | Germany | head office and the branch | On hold"


def test_a_numbered_caption_is_the_title():
    found = table("""
        Annual review #bt
        Table 3. Costs by kind
        Item          Amount #b
        Rent          900.00
        Water          40.00
        Source: the ledger
    """)
    assert (found.title, len(found.rows)) == ("Table 3. Costs by kind", 2)


def test_only_the_header_is_framed():
    found = table("""
        ---------------------------------------
        | Classification   |   This  |  Prior | #b
        |                  |  month  |  month | #b
        ---------------------------------------

        Receipts #b
          Income tax          135,400   120,100
          Customs               7,247     6,900
    """)
    assert names(found) == ["Classification", "This month", "Prior month"]
    assert rows(found)[:2] == ["[Receipts]", "Income tax | 135,400 | 120,100"]


def test_unlike_tables_side_by_side():
    earnings, deductions = tables("""
        Earnings        Hours     Rate      Amount      Deductions            Amount #b
        ----------------------------------------------------------------------------
        Basic pay      160.00    20.00    3,200.00      Income tax            420.00
        Overtime        10.00    30.00      300.00      Insurance             210.00
                                                        Pension               160.00
                                                        Union                  10.00
        Gross pay                         3,500.00      Total deductions      800.00 #b
    """)
    assert rows(earnings)[-1] == "Gross pay |  |  | 3,500.00"
    assert (names(deductions), len(deductions.rows)) == (["Deductions", "Amount"], 5)


def test_the_two_sides_of_a_balance_sheet_become_sections():
    found = table("""
        AKTIVA                         EUR      PASSIVA                        EUR #b
        --------------------------------------------------------------------------
        A. Anlagevermögen                       A. Eigenkapital
           Sachanlagen           12.000,00         Kapital               25.000,00
        B. Umlaufvermögen                          Jahresüberschuss       2.000,00
           Vorräte                8.000,00      B. Rückstellungen         5.000,00
           Kasse, Bank           12.000,00
                                 32.000,00                               32.000,00 #b
    """)
    assert rows(found)[:3] == ["[AKTIVA]", "[A. Anlagevermögen]", "Sachanlagen | 12.000,00"]
    assert rows(found)[6:9] == ["| 32.000,00", "[PASSIVA]", "[A. Eigenkapital]"]


def test_a_column_of_text_between_figures_makes_no_second_table():
    found = table("""
        Contract          Gain      Shown under          Moved #b
        Forwards           396      Cost of sales           50
        Options            157      Other income            15
        Swaps                4      Interest                 2
        Total              557                              67 #b
    """)
    assert names(found) == ["Contract", "Gain", "Shown under", "Moved"]


def test_notes_beside_an_invoice_s_totals_stay_out():
    found = table("""
        Qty    Item       Description                     Unit price      Amount #b
        ------------------------------------------------------------------------
          1    HOST-1     Hosting, March                       20.00       20.00
        ------------------------------------------------------------------------


                                                            Subtotal       20.00
        Thank you for your order.                            VAT 20%        4.00
        Bank: Example Bank                                     Total       24.00 #b
    """)
    assert rows(found)[-2:] == ["|  |  | VAT 20% | 4.00", "|  |  | Total | 24.00"]
    assert "Thank you for your order." in [dropped.text for dropped in found.dropped]


def test_a_page_number_under_the_amounts_is_no_row():
    found = table("""
        Item               2026        2025 #b
        Sales             1,200       1,000
        Costs            (1,700)     (1,800)

                                          3
    """)
    assert len(found.rows) == 2


def test_last_records_whose_figures_are_words_or_missing_are_kept():
    listing = table("""
        Date         Payee          Amount #b
        01/03/2026   Alder          900.00
        02/03/2026   Birch           40.00
        03/03/2026   Cedar        see note
        04/03/2026   Void
    """)
    statement = table("""
        Item          Budget     Actual #b
        Fees           1,000      1,100
        Sales          2,000      2,100
        Grants           n/a        n/a
    """)
    assert rows(listing)[2:] == ["03/03/2026 | Cedar | see note", "04/03/2026 | Void |"]
    assert rows(statement)[-1] == "Grants | n/a | n/a"


def test_a_row_of_placeholders_is_no_header():
    found = table("""
        Fund              Month       Year #b
        Housing           1,000      2,000
        Rural loans:
        Business           (**)       (**)
        Disaster          3,000      4,000
    """)
    assert len(found.rows) == 4


def test_details_under_the_figures_do_not_end_the_table():
    found = table("""
        Date        Description                       Foreign       Amount #b
        01/03/26    HOTEL ROMA                         120,00      $131.20
        01/05/26    AIRLINE ATLANTA GA                             $410.00
                    From: NEW YORK
                    Ticket: 00612345             Leaves on 02/01
        01/07/26    TAXI QUEENS NY                                  $30.00
    """)
    assert [row.cells[-1].text for row in found.rows] == ["$131.20", "$410.00", "$30.00"]
    assert found.rows[1].cells[2].text == ""


def test_amounts_that_look_like_years_are_records():
    found = table("""
        Item          Qty #b
        Bolts          12
        Nuts         2000
        Screws       1999
    """)
    assert rows(found) == ["Bolts | 12", "Nuts | 2000", "Screws | 1999"]


def test_like_tables_side_by_side_that_end_on_different_lines():
    found = table("""
        Deposits            Today      Withdrawals           Today #b
        Loans                 $10      Vendors                $900
        Customs               200      Education               300
        Total Deposits        210      Salaries                100
                                       Total Withdrawals     1,300
    """)
    assert rows(found)[3:5] == ["Total Deposits | 210", "[Withdrawals]"]


def test_a_group_named_once_does_not_part_the_table_in_two():
    found = table("""
        Branch    Staff   Period          Sales      Costs #b
        North        44   First half      1,137        749
                     44   Second half     1,141        747
                     45   Full year       2,278      1,496
        South        55   First half      2,252        591
                     55   Second half     2,304        690
                     56   Full year       4,556      1,281
                          Budget          5,000      2,000
                          Forecast        6,000      2,500
    """)
    assert names(found) == ["Branch", "Staff", "Period", "Sales", "Costs"]


def test_cells_that_each_have_a_box_of_their_own_are_one_grid():
    cells = [["Account", "Kind", "Note"]] + [[f"Bank {x}", "Current", "In use"] for x in "ABCDEFG"]
    pdf = Pdf()
    for row, texts in enumerate(cells):
        for column, text in enumerate(texts):
            x, top = 50 + 104 * column, 100 + 24 * row
            pdf.canvas.rect(x, pdf.height - top - 20, 100, 20)
            pdf.text(x + 3, top + 14, text)
    (found,) = extract(pdf.content())
    assert [names(found), *([cell.text for cell in row.cells] for row in found.rows)] == cells


def test_boxed_groups_of_figures_are_columns_of_one_table():
    found = table("""
                     -----------------   -----------------
        Account      | Debit | Credit|   | Debit | Credit| #b
                     -----------------   -----------------
        Cash         | 10.00 |  2.00 |   | 11.00 |  3.00 |
        Debtors      | 20.00 |  4.00 |   | 21.00 |  5.00 |
        Stock        | 30.00 |  6.00 |   | 31.00 |  7.00 |
                     -----------------   -----------------
    """)
    assert rows(found)[0] == "Cash | 10.00 | 2.00 | 11.00 | 3.00"
