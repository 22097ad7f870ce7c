"""The bank statement template: money in and out by month and by category, and the balance."""

from __future__ import annotations

from openpyxl import Workbook
from openpyxl.chart import BarChart, LineChart
from openpyxl.chart.axis import DateAxis
from openpyxl.worksheet.table import Table, TableStyleInfo

from crossfoot.sheets.books.file_book import FileBook
from workbook_templates.summary import (
    GREY,
    LABEL,
    MONEY,
    NAVY,
    TOP,
    Array,
    Summary,
    add_columns,
    down,
    font,
    write_list,
)

TABLE = "Statement"
INSTRUCTIONS = (
    "On the Crossfoot tab, click Refresh and choose your bank statement; it replaces the sample.",
    "Crossfoot finds the money in and out, of a card too, and asks where it cannot tell.",
    "Put your own payees on the Categories sheet. Each later month, click Append to add it.",
)
KEYWORDS = {
    "Transfer from": "Customers",
    "Takings": "Customers",
    "Timber": "Materials",
    "Hardware": "Materials",
    "Payroll": "Wages",
    "Salaries": "Wages",
    "Tax payment": "Taxes",
    "Estates": "Premises",
    "Energy": "Utilities",
    "Telecom": "Utilities",
    "Insurance": "Insurance",
    "Fuel": "Transport",
    "Couriers": "Transport",
    "Account fee": "Bank charges",
}
MONTHS, CATEGORIES, CHART_DAYS = 12, 20, 92
IN_AND_OUT = {"Money in": MONEY, "Money out": MONEY, "Net": MONEY}


def finish(book: FileBook) -> None:
    _keywords(book.workbook)
    has_keyword = 'ISNUMBER(SEARCH(Keywords[Keyword],[@Description]))*(Keywords[Keyword]<>"")'
    # With no match the place is negative, which INDEX refuses.
    place = f"MAX({has_keyword}*ROW(Keywords[Keyword]))-ROW(Keywords[[#Headers],[Keyword]])"
    category = f'=IFERROR(INDEX(Keywords[Category],SUMPRODUCT({place}))&"","")'
    net = "=N([@Paid in])-N([@Paid out])*Workings!$E$3"
    add_columns(book, TABLE, {"Net": (net, MONEY), "Category": (category, LABEL)})
    summary = Summary(book.workbook, "Bank statement", INSTRUCTIONS, (24, 15, 15, 15), TABLE)
    months = _by_month(summary)
    _by_category(summary, months.stop + 1)
    _balance_chart(summary, book.workbook, range(TOP, months.stop))
    _month_chart(summary, months[:-1], range(months.stop + 1, 2 * months.stop - TOP + 1))


def _keywords(workbook: Workbook) -> None:
    sheet = workbook.create_sheet("Categories", 1)
    sheet.cell(1, 1, "Categories").font = font(14, NAVY, bold=True)
    hints = (
        "Type on the next free row to add a keyword. Capitals do not matter.",
        "Where a description holds several keywords, the one lowest in this list wins.",
    )
    for row, hint in enumerate(hints, 2):
        sheet.cell(row, 1, hint).font = font(10, GREY)
    for line in ((), ("Keyword", "Category"), *KEYWORDS.items()):
        sheet.append(line)
    table = Table(displayName="Keywords", ref=f"A5:B{sheet.max_row}")
    table.tableStyleInfo = TableStyleInfo("TableStyleLight1", showRowStripes=True)
    sheet.add_table(table)
    for cell in sheet[5]:
        cell.font = font(bold=True)
        sheet.column_dimensions[cell.column_letter].width = 32


def _in_and_out(criteria: str = "") -> list[str]:
    return [
        f'SUMIFS(Statement[Net],Statement[Net],">0"{criteria})',
        f'-SUMIFS(Statement[Net],Statement[Net],"<0"{criteria})',
        "B{row}-C{row}",
    ]


def _by_month(summary: Summary) -> range:
    """From the first month or, once there are too many, the latest ones."""
    # The lower bounds keep a Table without dates from reaching back before Excel's first day.
    first = (
        "=MAX(EOMONTH(MAX(MIN(Statement[Date]),32),-1),"
        f"EOMONTH(MAX(Statement[Date],400),-{MONTHS}))+1"
    )
    in_month = ',Statement[Date],">="&$A{row},Statement[Date],"<"&EDATE($A{row},1)'
    figures = [f"={formula}" for formula in _in_and_out(in_month)]
    lines = [[first, *figures], *[["=EDATE(A{above},1)", *figures]] * (MONTHS - 1)]
    total = ["All entries", *(f"={formula}" for formula in _in_and_out())]
    # Taken as what is left, so that the list always adds up to the statement.
    rest = [f"=ROUND({side}{TOP + 2}-SUM({side}{TOP + 3}:{side}{{above}}),2)" for side in "BCD"]
    lines.append(["Earlier, or undated", *rest])
    return write_list(
        summary.sheet, TOP, "By month", {"Month": "mmm yyyy", **IN_AND_OUT}, lines, total
    )


def _by_category(summary: Summary, top: int) -> None:
    total, rest, first = top + 2, top + 3, top + 4
    last = first + CATEGORIES - 1
    unlisted = f'(COUNTIF(A${rest}:A{{above}},Keywords[Category])=0)*(Keywords[Category]<>"")'
    category = Array(f'=IFERROR(INDEX(Keywords[Category],MATCH(1,{unlisted},0)),"")')
    figures = [
        f'=IF($A{{row}}="","",{formula})' for formula in _in_and_out(",Statement[Category],$A{row}")
    ]
    # Taken as what is left, so that the list always adds up to the statement.
    others = [f"=ROUND({side}{total}-SUM({side}{first}:{side}{last}),2)" for side in "BCD"]
    write_list(
        summary.sheet,
        top,
        "By category",
        {"Category": LABEL, **IN_AND_OUT},
        [["In no category below", *others], *[[category, *figures]] * CATEGORIES],
        ["All entries", *(f"={formula}" for formula in _in_and_out())],
    )


def _month_chart(summary: Summary, months: range, beside: range) -> None:
    chart = BarChart(gapWidth=60)
    chart.x_axis.number_format = "mmm yy"
    labels, money_in, money_out = (down(summary.sheet, months, column) for column in (1, 2, 3))
    series = {"Money in": money_in, "Money out": money_out}
    summary.chart(chart, beside, "Money in and out", labels, series)


def _balance_chart(summary: Summary, workbook: Workbook, beside: range) -> None:
    """The printed balance at the end of evenly spaced days, or else the running total."""
    sheet = workbook.create_sheet("Workings", 3)
    dates, balances = "Statement[Date]", "Statement[Balance]"
    day = f"=MIN({dates})+ROUND(({{n}}-1)*(MAX({dates})-MIN({dates}))/{CHART_DAYS - 1},0)"
    printed = f"ISNUMBER({balances})*ISNUMBER({dates})"
    earliest = f"MIN(IF({printed},{dates}))"
    printed_on = Array(f"=MAX(IF({printed}*({dates}<=A{{row}}),{dates},0),{earliest})")
    that_day = f"{printed}*({dates}=B{{row}})"
    balance = Array(
        f'=IF(B{{row}}=0,SUMIFS(Statement[Net],{dates},"<="&A{{row}}),'
        f"IF(INDEX({dates},1)>INDEX({dates},ROWS({dates}))"  # newest first
        f",INDEX({balances},MATCH(1,{that_day},0)),LOOKUP(2,1/({that_day}),{balances})))"
    )
    rows = write_list(
        sheet,
        1,
        "Points of the balance chart",
        {"Day": "dd mmm yyyy", "Last printed on": "dd mmm yyyy;;", "Balance": MONEY},
        [[day, printed_on, balance]] * CHART_DAYS,
    )
    # Some banks print all money out with a minus sign; at the others only a reversal has one.
    sheet["E2"], sheet["E2"].font = "Sign of Paid out", font(bold=True)
    sheet["E3"] = '=IF(COUNTIF(Statement[Paid out],"<0")>COUNTIF(Statement[Paid out],">0"),-1,1)'
    for letter in "ABCE":
        sheet.column_dimensions[letter].width = 17
    chart = LineChart()
    chart.x_axis = DateAxis(crossAx=100, numFmt="d mmm", baseTimeUnit="days")
    chart.y_axis.crossAx = chart.x_axis.axId
    title = f'=IF(COUNT({balances}),"Balance","Running total of the entries")'
    summary.chart(chart, beside, title, down(sheet, rows, 1), {"Balance": down(sheet, rows, 3)})
