"""The monthly report template: this month against last, with variances."""

from __future__ import annotations

from openpyxl.chart import BarChart
from openpyxl.formatting.rule import Rule
from openpyxl.styles import Font
from openpyxl.styles.differential import DifferentialStyle

from crossfoot.sheets.books.file_book import FileBook
from workbook_templates.summary import (
    LABEL,
    PERCENT,
    TOP,
    WHOLE,
    Summary,
    add_columns,
    down,
    rank,
    ranked,
    write_list,
)

TABLE = "Report"
INSTRUCTIONS = (
    "Print your income statement to PDF with the month before (or the budget) beside this one.",
    "On the Crossfoot tab, click Refresh, choose it, and match its columns to these if asked.",
    "Refresh again each month. The Report sheet has the variance of every line.",
)
FORMATS = {
    "Line": LABEL,
    "This month": WHOLE,
    "Last month": WHOLE,
    "Variance": WHOLE,
    "Variance %": PERCENT,
}
LARGEST, TOTALS = 10, 20


def finish(book: FileBook) -> None:
    # A word among the figures is not a nil, and no variance is better than a wrong one.
    unread = "ISTEXT([@This month]),ISTEXT([@Last month]),COUNT([@This month],[@Last month])=0"
    is_total = 'OR([@Row type]="subtotal",[@Row type]="total")'
    is_data = 'OR([@Row type]="data",[@Row type]="")'
    kinds_so_far = "INDEX(Report[Row type],1):[@Row type]"
    add_columns(
        book,
        TABLE,
        {
            "Variance": (
                f'=IF(OR({unread},COUNT(Report[Last month])=0),"",[@This month]-[@Last month])',
                WHOLE,
            ),
            "Variance %": ('=IFERROR([@Variance]/ABS([@Last month]),"")', PERCENT),
            "Movement": (f'=IF({is_data},IFERROR(ROUND(ABS([@Variance]),6),""),"")', WHOLE),
            "Rank": (rank(TABLE, "Movement"), "0"),
            "Total number": (
                f'=IF({is_total},COUNTIF({kinds_so_far},"subtotal")+COUNTIF({kinds_so_far},"total"),"")',
                "0",
            ),
        },
    )
    _embolden_totals(book)
    summary = Summary(book.workbook, "Monthly report", INSTRUCTIONS, (42, 15, 15, 15, 12), TABLE)
    sheet = summary.sheet
    line = [ranked(TABLE, heading) for heading in FORMATS]
    largest = write_list(sheet, TOP, f"The {LARGEST} largest movements", FORMATS, [line] * LARGEST)
    among_the_last = f"{{n}}+MAX(0,MAX(Report[Total number])-{TOTALS})"  # profit comes last
    line = [ranked(TABLE, heading, "Total number", among_the_last) for heading in FORMATS]
    write_list(sheet, largest.stop + 1, "Totals", FORMATS, [line] * TOTALS)
    summary.chart(
        BarChart(barDir="bar", gapWidth=60),
        range(TOP, largest.stop + 8),
        "Change on last month",
        down(sheet, largest, 1),
        {"Variance": down(sheet, largest, 4)},
    )


def _embolden_totals(book: FileBook) -> None:
    """A rule finds the totals of any report, wherever they lie."""
    (info,) = book.tables()
    first, last = info.area.top + 1, info.area.bottom
    bold = DifferentialStyle(Font(bold=True))
    rule = Rule("expression", formula=[f'RIGHT($D{first},5)="total"'], dxf=bold)
    book.workbook[TABLE].conditional_formatting.add(f"F{first}:G{last}", rule)
