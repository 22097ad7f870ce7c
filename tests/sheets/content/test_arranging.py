import datetime as dt
from decimal import Decimal

import pytest

from crossfoot.model import Cell, Convention, Dropped, NumberStyle
from crossfoot.sheets.content.arranging import default_layout, lay_out
from tests.sheets.reports import register, row, statement, table

DAY = dt.date(2026, 3, 2)


def figure(text, value, **style):
    return Cell(text, type="number", value=Decimal(value), style=NumberStyle(**style))


def column(content, heading):
    return [line.values[content.headings.index(heading)] for line in content.lines]


def test_listings_become_records_and_statements_stay_as_printed():
    assert default_layout(register([1])) == "records"
    assert default_layout(statement({"Sales": 1}, {"Rent": 1})) == "printed"


def test_sections_become_a_column_and_subtotals_go_to_the_checks():
    rows = [
        row("General fund", None, kind="section", bold=True),
        row("Parks", None, kind="section"),
        row("Seed", 1),
        row("Total parks", 1, kind="subtotal"),
        row("Roads", None, kind="section"),
        row("Salt", 2),
        row("Total roads", 2, kind="subtotal"),
        row("Total", 3, kind="total"),
    ]

    content = lay_out(table(["Item", "Amount"], rows), "records")

    assert column(content, "Section") == ["General fund > Parks", "General fund > Roads"]
    assert [line.label for line in content.closing] == ["Total"]
    assert [f.detail for f in content.findings] == ["2 lines, on page 1."]


def test_a_date_printed_once_a_day_is_filled_down_but_a_missing_one_is_not():
    rows = [row(DAY, "Rent", 1, DAY), row(None, "Fuel", 2, None)]

    content = lay_out(table(["Date", "Item", "Amount", "Cleared"], rows), None)

    assert (column(content, "Date"), column(content, "Cleared")) == ([DAY, DAY], [DAY, None])


def test_blank_and_repeated_headings_get_names():
    content = lay_out(table(["", "Page", "Net", "net", ""], [row("a", "b", 1, 2, 3)]), None)

    assert content.headings == ["Description", "Page", "Net", "net (2)", "Column 5", "Page (2)"]


@pytest.mark.parametrize(
    ("cells", "number_format"),
    [
        ([figure("12", "12")], "0"),
        ([figure("1.2710", "1.271", decimals=4)], "0.0000"),
        ([figure("12.5%", "0.125", decimals=1, percent=True)], "0.0%"),
        (
            [figure("(1,200)", "-1200", grouped=True, brackets=True), figure("-", "0", dash=True)],
            '#,##0_);(#,##0);"-"_)',
        ),
        ([figure("$1.00", "1", decimals=2, currency="$")], r"\$#,##0.00"),
        ([figure("1,00 €", "1", decimals=2, currency="€")], '#,##0.00" €"'),
        ([figure("5 DR", "-5", mark="DR"), figure("5", "5")], '0_ _C_C;0" DR"'),
        ([figure("5 CR", "5", mark="CR"), figure("5", "-5")], '0" CR";-0_ _C_C'),
    ],
)
def test_number_formats_show_what_the_pdf_showed(cells, number_format):
    content = lay_out(table(["Amount"], [row(cell) for cell in cells]), None)

    assert content.fields[0].number_format == number_format


def test_mixed_currencies_get_a_column():
    cells = [figure("$1", "1", currency="$"), figure("€2", "2", currency="€")]

    content = lay_out(table(["Amount"], [row(cell) for cell in cells]), None)

    assert column(content, "Currency") == ["$", "€"]
    assert content.lines[1].cell_styles[0].number_format == '"€"0'


def test_a_report_without_a_period_shows_the_date_from_its_page_header():
    dropped = [Dropped(2, text, "page header") for text in ("Page 2 of 4", "As of 03/31/2026")]

    content = lay_out(table(["Amount"], [row(1)], dropped=dropped), None)

    assert content.head[2].label.startswith("As of 03/31/2026")


def test_the_sheet_states_what_a_mark_means():
    marked = table(["Balance"], [row(figure("5 DR", "-5", mark="DR"))])
    marked.columns[0].convention = Convention(mark_signs={"DR": -1})

    assert lay_out(marked, None).head[2].label.endswith("Balance: DR is negative")


def test_many_groups_with_the_same_subtotal_are_a_listing_and_memo_lines_make_a_statement():
    group = [row("Ward", None, kind="section"), row("Ink", 1), row("Total", 1, kind="subtotal")]
    memo = [row("Sales", 5), row("Per share", 1, kind="memo")]

    layouts = [
        default_layout(table(["", "Amount"], rows)) for rows in (group * 2, group * 10, memo)
    ]
    assert layouts == ["printed", "records", "printed"]


def test_a_doubtful_column_keeps_its_signs_for_later_reports():
    report = table(["Item", "Amount"], [row("Ink", -10)])
    report.columns[1].convention = Convention(",", mark_signs={"unsigned": -1})
    report.columns[1].doubt = "The signs are a guess."

    assert lay_out(report, None).fields[1].convention == Convention(mark_signs={"unsigned": -1})
