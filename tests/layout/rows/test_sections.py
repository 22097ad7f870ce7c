from tests.layout.sketch import rows, table


def test_a_long_section_over_indented_records_stays_a_section():
    found = table("""
        Item                                                   2026 #b
        Net earnings for the year                             7,518
        Loss from other activities                              239
        Adjustments to reconcile net earnings to cash flow
          Depreciation of plant and equipment                   719
          Amortization of other assets                          299
    """)
    assert rows(found)[2:4] == [
        "[Adjustments to reconcile net earnings to cash flow]",
        "Depreciation of plant and equipment | 719",
    ]


def test_a_remark_that_opens_a_bracket_goes_on_from_its_label():
    found = table("""
        Item                                    2026 #b
        Earnings reinvested                  444,731
        Other reserves                        12,657
        Stock held in treasury
        (4,016 shares this year and
        3,937 shares last year)              249,057
    """)
    assert rows(found)[2].startswith("Stock held in treasury (4,016 shares this year and 3,937")


def test_numbered_notes_are_sections():
    found = table("""
        Note                            Actual      Budget #b
           1   Utilities
               Power                    58,583      60,000
               Refuse                  269,748     275,000
           2   Cleaning
               Stairs                  136,300     140,000
               Windows                  71,348      75,000
    """)
    assert [row.kind for row in found.rows] == 2 * ["section", "data", "data"]
    assert found.rows[1].cells[1].text == "Power"


def test_remarks_after_a_blank_line_belong_to_their_numbered_item():
    found = table("""
        Pos   Description                 Qty      Amount #b
        1     Energy                       10       52.00

              Meter 4711

        2     Green levy                   10       20.50
        3     Labour                       28      288.75
    """)
    assert len(found.rows) == 3
    assert found.rows[0].cells[1].text.split() == ["Energy", "Meter", "4711"]


def test_labels_that_all_stand_a_line_above_their_figures():
    found = table("""
        Item                  2026        2025 #b
        Cash
                           313,651     282,578
        Debtors #h
                           214,019     180,509
        Stock #h
                            98,106     100,504
        Land #h
                             1,525       1,563
    """)
    assert [row.cells[0].text for row in found.rows] == ["Cash", "Debtors", "Stock", "Land"]


def test_records_of_one_height_with_their_figures_on_the_last_line():
    records = "".join(
        f"              {name}\n0{day}/11/2026    Invoice 67{day}       63{day}.02\n"
        for day, name in enumerate(["Alder", "Birch", "Cedar", "Elder", "Hazel"], 1)
    )
    found = table(f"Date          Details           Amount #b\n{records}")
    assert rows(found)[1] == "02/11/2026 | Birch Invoice 672 | 632.02"


def test_an_account_that_starts_under_the_end_of_the_dates_is_in_its_own_column():
    found = table("""
        Date         Particulars           Debit      Credit #b
        01-07-2026   Building Rent      2,000.00
                Sai Agencies                        1,800.00
        02-07-2026   Sai Agencies       1,800.00
                City Bank                           1,800.00
        03-07-2026   Commission           120.00
        04-07-2026   Wages                           120.00
    """)
    assert rows(found)[1] == "| Sai Agencies |  | 1,800.00"
