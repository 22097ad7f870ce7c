from decimal import Decimal

import pytest

from crossfoot.checks import restate
from crossfoot.model import Place
from tests.checks.samples import BALANCES, TOTALS
from tests.checks.tables import check, checked, differences, grid, phrase

MOVEMENTS = """
    Date|Details|Amount
    13/03/2026|Alder Ltd|-120.10
    14/03/2026|Birch Ltd|310.25
    15/03/2026|Cedar Ltd|-77.07
"""
RUNNING = """
    Date|Details|Paid out|Paid in|Balance
    13/03/2026|Alder Ltd|120.10||879.90
    14/03/2026|Birch Ltd||310.25|1,190.15
    15/03/2026|Cedar Ltd|77.07||1,113.08
    16/03/2026|Damson Ltd||6.92|1,120.00
"""
BOX = ["Opening balance|1,000.00", "Closing balance|1,120.00"]
THOUSANDS = """
    |2026
    North|1,204
    South|3,310
    East|2,077
    Total|{} <total
"""
INVOICE = """
    Item|Qty|Price|Discount|Amount
    Bolts|12|11.57||138.84
    Nuts|3|94.82|10%|256.01
    Screws|1,200|4.12||4,944.00
    Washers|7|3.33||{}
    Returned|2|20.11||-40.22
    Rivets|5|10.00||45.00
"""


def details(table, name):
    return [check.detail for check in table.checks if check.name == name]


def test_a_difference_is_located_and_told_in_one_sentence():
    table = checked(TOTALS["page totals"].replace("522.92", "612.92"))
    [difference] = differences(table)
    assert (difference.place, difference.page) == (Place(5, 2), 2)
    assert table.verdict == (
        'Page 2: Amount adds up to 522.92 but the report prints 612.92 at "Grand total", '
        "a difference of 90.00. Two digits swapped in line 1 of the figures on page 1 "
        "would explain it."
    )


def test_the_verdict_counts_rows_and_totals():
    assert checked(TOTALS["nested subtotals"]).verdict == "4 rows. Ties to 3 printed totals."


def test_figures_in_messages_follow_the_reports_convention():
    table = checked(TOTALS["sums carried forward"].replace("1.207,17", "1.297,17"))
    assert "1.207,17 but the report prints 1.297,17" in table.verdict


def test_a_wrong_subtotal_does_not_upset_the_totals_above_it():
    table = checked(TOTALS["nested subtotals"].replace("4,430.75", "4,530.75"))
    assert [check.place.row for check in differences(table)] == [4]


def test_a_wrong_page_total_is_found_though_its_row_is_dropped():
    table = checked(TOTALS["page totals"].replace("430.35", "480.35"))
    [difference] = differences(table)
    assert (difference.page, difference.place.row) == (1, None)
    assert [(line.text, line.reason) for line in table.dropped] == [
        ("Page total 480.35", "page total")
    ]


def test_no_row_is_dropped_without_merging():
    table = check(grid(TOTALS["page totals"]), merge=False)
    assert (len(table.rows), table.dropped) == (7, [])


def test_only_the_plain_sum_of_all_records_gets_a_formula():
    def flagged(name):
        return [c.place for c in checked((TOTALS | BALANCES)[name]).checks if c.sums_all_data]

    assert flagged("nested subtotals") == [Place(9, 1)]
    assert flagged("differences") == []
    assert flagged("an invoice's closing block") == [Place(2, 3)]
    assert flagged("a card's total that takes in last month") == []


@pytest.mark.parametrize(("total", "status"), [("6,592", "tied"), ("6,596", "differs")])
def test_rounded_figures_may_differ_by_rounding(total, status):
    table = checked(THOUSANDS.format(total), ["(in thousands)"])
    assert table.status == status
    assert ("rounding" in table.checks[0].detail) == (status == "tied")


def test_cents_and_counts_must_agree_exactly():
    assert checked(MOVEMENTS + "    |Total|113.09 <total").status == "differs"
    by_a_cent = checked(TOTALS["nested subtotals"].replace("75,348.86", "75,348.87"))
    assert (by_a_cent.status, "may be rounding" in by_a_cent.verdict) == ("unchecked", True)
    assert checked("Kind|Staff\nA|12\nB|31\nC|7\nTotal|51 <total").status == "differs"


def test_a_totals_label_among_dates_is_not_flagged():
    assert checked(MOVEMENTS + "    Total||113.08 <total").rows[-1].cells[0].doubt == ""


def test_a_remark_under_the_total_is_a_memo():
    text = MOVEMENTS + "    15/03/2026|Fee|-1.00\n    |Total|112.08 <total\n    |Limit|500.00 <memo"
    assert checked(text).status == "tied"


def test_a_table_without_totals_is_unchecked():
    assert checked(MOVEMENTS).verdict == "3 rows. Not checked: the PDF prints no totals for them."


def test_totals_of_only_some_rows_do_not_tie():
    table = checked(TOTALS["nested subtotals"].replace("Total Assets|75,348.86 <total", ""))
    assert table.status == "unchecked"
    assert 'covers "Land"' in table.verdict


def test_a_dated_row_that_happens_to_add_up_is_a_record():
    assert checked(MOVEMENTS + "    16/03/2026|Transfer|113.08").status == "unchecked"


def test_a_total_without_the_voided_cheques_is_no_difference():
    table = checked("""
        Cheque|Payee|Status|Amount
        00101|Alder Ltd||120.10
        00102|Birch Ltd|VOID|310.25
        00103|Cedar Ltd||77.07
        |Total||197.17 <total
    """)
    assert table.status == "unchecked"


def test_a_total_of_columns_side_by_side_is_no_difference_and_no_tie():
    table = checked("""
        Check|Amount|Check|Amount
        00101|120.10|00103|77.07
        00102|310.25|00104|15.50
        Total checks|||522.92 <total
    """)
    assert table.status == "unchecked"
    assert "may be one list" in table.verdict


def test_rows_left_out_by_the_user_cannot_tie():
    table = checked(TOTALS["nested subtotals"])
    restate(table, complete=False)
    assert table.status == "unchecked"


def test_a_total_of_pages_that_were_not_asked_for_is_no_difference():
    text = MOVEMENTS + "    |Total|9,999.00 <total"
    assert checked(text).status == "differs"
    assert checked(text, skipped_pages=[2]).status == "unchecked"


class TestBalances:
    def test_the_ends_are_kept(self):
        table = checked(BALANCES["newest first"])
        assert (table.opening, table.closing) == (Decimal("1000"), Decimal("1113.08"))

    def test_a_misprinted_balance_is_one_finding_at_its_cell(self):
        table = checked(RUNNING.replace("1,190.15", "1,190.65"), BOX)
        assert [check.place for check in differences(table)] == [Place(1, 4)]

    def test_the_first_row_needs_an_opening_balance(self):
        assert checked(RUNNING).status == "unchecked"
        assert checked(RUNNING, BOX).status == "tied"

    @pytest.mark.parametrize("line", [2, 5])
    def test_a_row_lost_at_either_end_shows_against_the_box(self, line):
        lines = RUNNING.split("\n")
        del lines[line]
        assert checked("\n".join(lines), BOX).status == "differs"

    @pytest.mark.parametrize(
        "box",
        [
            ["Previous balance|$500.00", "New balance|$613.08"],
            ["Opening balance: 50.00 DR", "Closing balance: 63.08 CR"],
            ["Beginning balance|Deposits|Ending balance", "500.00|310.25|613.08"],
        ],
    )
    def test_a_summary_box_ties_a_list_of_movements(self, box):
        assert checked(MOVEMENTS, box).status == "tied"
        assert checked(MOVEMENTS.replace("77.07", "71.07"), box).status == "differs"

    def test_fees_that_only_the_box_lists_are_no_difference(self):
        box = ["Previous balance|500.00", "Fees|12.00", "New balance|625.08"]
        assert checked(MOVEMENTS, box).status == "unchecked"

    def test_the_mark_that_raises_the_balance_is_positive(self):
        table = checked("""
            Date|Details|Amount|Balance
            |Opening balance||1,000.00 <balance
            13/03/2026|Alder Ltd|120.10|879.90
            14/03/2026|Birch Ltd|310.25 CR|1,190.15
        """)
        assert [row.cells[2].value for row in table.rows[1:]] == [
            Decimal("-120.10"),
            Decimal("310.25"),
        ]
        assert table.columns[2].convention.mark_signs == {"": -1, "CR": 1}

    def test_unequal_debits_and_credits_get_only_a_note(self):
        table = checked(TOTALS["sums carried forward"])
        [note] = [check for check in table.checks if check.name == "Debits equal credits"]
        assert (note.passed, table.status) == (False, "tied")


class TestSummaryTotals:
    def test_the_totals_of_both_sides_tie(self):
        box = ["Total payments|197.17", "Total receipts|310.25"]
        assert checked(MOVEMENTS, box).status == "tied"
        assert checked(MOVEMENTS, box[:1]).status == "unchecked"

    def test_a_total_that_just_misses_differs(self):
        assert checked(MOVEMENTS, ["Total|118.08"]).status == "differs"

    def test_a_box_with_one_side_right_is_held_to_the_other(self):
        box = [*BOX, "Total paid out|197.17"]
        assert checked(RUNNING, [*box, "Total paid in|317.17"]).status == "tied"
        assert checked(RUNNING, [*box, "Total paid in|817.17"]).status == "differs"

    @pytest.mark.parametrize(
        ("count", "status"),
        [("4 transactions", "tied"), ("Number of entries: 5", "differs"), ("30 items", "tied")],
    )
    def test_a_printed_count(self, count, status):
        assert checked(RUNNING, [*BOX, count]).status == status


class TestAcross:
    def test_products_allow_for_sign_discount_and_rounding_but_cannot_tie(self):
        table = checked(INVOICE.format("23.33"))
        assert table.status == "unchecked"
        assert details(table, "Across the rows") == ["Qty × Price comes to Amount in all 6 rows."]

    def test_a_fee_may_outweigh_the_product(self):
        table = checked("""
            Trade|Units|Price|Fee|Net
            Buy|720|2.05|4.54|-1,480.54
            Sell|310|4.31|27.42|1,308.68
            Sell|16|196.83|6.95|3,142.33
            Buy|929|9.57|3.79|-8,894.32
            Sell|2|5.29|47.99|-37.41
        """)
        assert details(table, "Across the rows") == ["Units × Price comes to Net in all 5 rows."]

    def test_a_wrong_product_differs(self):
        table = checked(INVOICE.format("28.31"))
        assert [check.place for check in differences(table)] == [Place(3, 4)]

    def test_a_wrong_bucket_is_found_where_its_row_and_column_cross(self):
        table = checked("""
            Customer|Current|1 - 30|Over 30|Total
            Alder|10.10|20.20||30.30
            Birch|5.05||7.07|12.12
            Cedar|1.11|9.22|3.33|6.66
            Damson||4.44|5.55|9.99
            Elder|8.08|||8.08
            Total|24.34|26.86|15.95|67.15 <total
        """)
        assert [check.place for check in differences(table)] == [Place(2, 2)]

    def test_rows_of_steady_figures_suggest_no_relation(self):
        steady = [f"Fund|{n}.2|{n}.3|{n}.3|{n}.3" for n in (10, 14, 22, 40, 65, 84)]
        text = "\n".join(["Name|Jan|Feb|Mar|Apr", *steady, "General|441.3|289.8|204.3|450.5"])
        assert differences(checked(text)) == []

    def test_a_relation_that_many_rows_break_is_not_held_against_them(self):
        text = INVOICE.format("28.31").replace("138.84", "131.11").replace("45.00", "41.13")
        assert differences(checked(text)) == []


class TestCompleteness:
    def test_rows_per_page_and_the_first_and_last_are_shown(self):
        table = checked(TOTALS["page totals"])
        assert details(table, "Rows per page") == ["4 rows; page 1: 2, page 2: 2."]
        assert details(table, "Last row") == ["Page 2: 16/03/2026 | Damson Ltd | 15.50"]

    def test_odd_cells_get_notes(self):
        rows = ["14/03/2026|Birch Ltd|1.00"] * 30
        rows[3:6] = ["14/03/2026||1.00", "14/04/2026|Birch Ltd|1.00", "14/03/2026|Birch Ltd|free"]
        table = checked("\n".join(["Date|Payee|Amount", *rows]), ["1 to 31 March 2026"])
        assert {(c.name, c.place) for c in table.checks if not c.passed} == {
            ("Empty cell", Place(3, 1)),
            ("Date outside the period", Place(4, 0)),
            ("Text among figures", Place(5, 2)),
        }

    @pytest.mark.parametrize(("second", "status"), [(2, "tied"), (3, "unchecked")])
    def test_a_page_missing_from_the_numbering_bars_a_tie(self, second, status):
        found = grid(TOTALS["page totals"])
        found.around = [phrase("Page 1 of 3", 0, 0), phrase(f"Page {second} of 3", 0, 0, page=2)]
        table = check(found, page_count=2)
        assert table.status == status
        assert len(details(table, "Missing page")) == 1

    def test_a_table_that_is_carried_to_a_page_outside_it_cannot_tie(self):
        text = RUNNING + "    |Balance carried forward|||1,120.00 <balance"
        assert checked(text, BOX[:1], page_count=1).status == "unchecked"
        assert checked(text, BOX[:1], page_count=2).status == "unchecked"
        assert checked(text, BOX, page_count=2).status == "tied"

    def test_nor_can_a_listing_that_may_run_on_overleaf(self):
        assert checked(RUNNING, BOX[:1], skipped_pages=[2]).status == "unchecked"
        assert checked(RUNNING, BOX[:1], page_count=2).status == "unchecked"
        assert checked(RUNNING, BOX, skipped_pages=[2]).status == "tied"

    def test_a_page_that_could_not_be_read_bars_a_tie(self):
        assert checked(TOTALS["page totals"], unread_pages=[3]).status == "unchecked"

    def test_tables_with_nothing_to_add_are_unchecked(self):
        assert checked("Name|Town\nAlder|Leeds").status == "unchecked"
        assert check(grid("Name|Amount")).status == "unchecked"


def test_references_to_notes_do_not_make_a_statement_a_listing():
    table = checked("""
        |Note|2026|2025
        Revenue|4|9,000|8,000
        Cost of sales|5|4,000|3,500
        Gross profit||5,000|4,500 <subtotal
        Staff costs|6|1,000|900
        Other costs|7|500|400
        Operating profit||3,500|3,200 <total
    """)
    assert table.status == "tied"


def test_a_tax_line_under_every_item_is_no_closing_line():
    table = checked("""
        No.|Item|Qty|Unit price|Tax type|Tax|Total
        1|Phone case|2|100.00|CGST|18.00|236.00
        ||||SGST|18.00|
        2|Cable|1|50.00|CGST|4.50|59.00
        ||||SGST|4.50|
        |Total||||45.00|295.00 <total
    """)
    assert table.status == "tied"
