"""The aged receivables or payables template: the age buckets and the largest balances."""

from __future__ import annotations

from openpyxl.chart import BarChart

from crossfoot.sheets.books.file_book import FileBook
from workbook_templates.summary import (
    LABEL,
    MONEY,
    PERCENT,
    TOP,
    Summary,
    add_columns,
    down,
    rank,
    ranked,
    write_list,
)

TABLE = "Balances"
INSTRUCTIONS = (
    "On the Crossfoot tab, click Refresh and choose your aged receivables or payables report.",
    "Match its columns if asked; several can fill one. If names head invoices, skip Customer.",
    "Refresh again each month. Notes that you type beside the table stay with their customer.",
)
BUCKETS = {
    "Current": "Current",
    "1-30": "1 to 30 days",
    "31-60": "31 to 60 days",
    "61-90": "61 to 90 days",
    "Over 90": "Over 90 days",
}
LARGEST = 10


def finish(book: FileBook) -> None:
    buckets = ",".join(f"[@{heading}]" for heading in BUCKETS)
    same_name = "--(Balances[Name]=[@Name])"
    so_far = "SUMPRODUCT(--(INDEX(Balances[Name],1):[@Name]=[@Name]))"
    add_columns(
        book,
        TABLE,
        {
            "Name": ('=IF([@Customer]="",[@Section],[@Customer])&""', LABEL),
            "Owed": (f"=IF(ISNUMBER([@Total]),[@Total],SUM({buckets}))", MONEY),
            # Shown on a customer's first row only, so that a list of invoices ranks by customer.
            "Owed by name": (
                f'=IF({so_far}=1,ROUND(SUMPRODUCT({same_name},Balances[Owed]),2),"")',
                MONEY,
            ),
            "Rank": (rank(TABLE, "Owed by name"), "0"),
        },
    )
    summary = Summary(book.workbook, "Aged balances", INSTRUCTIONS, (32, 15, 11, 15), TABLE)
    ages = _by_age(summary)
    top = ages.stop + 3
    largest = _largest(summary, top)
    for rows, beside, title, direction in (
        (ages[:-1], range(TOP, top - 1), "Owed by age", "col"),
        (largest, range(top, largest.stop + 2), "Largest balances", "bar"),
    ):
        labels, owed = down(summary.sheet, rows, 1), down(summary.sheet, rows, 2)
        summary.chart(
            BarChart(barDir=direction, gapWidth=60), beside, title, labels, {"Owed": owed}
        )


def _share() -> str:
    total = f"$B${TOP + 2}"
    return f'=IF(AND(ISNUMBER(B{{row}}),{total}<>0),B{{row}}/{total},"")'


def _by_age(summary: Summary) -> range:
    def count(heading: str) -> str:
        return f'=COUNTIF(Balances[{heading}],">0")+COUNTIF(Balances[{heading}],"<0")'

    lines = [
        [label, f"=SUM(Balances[{heading}])", _share(), count(heading)]
        for heading, label in BUCKETS.items()
    ]
    # A report with more buckets than these must still add up to its total.
    rest = f"=ROUND(B{TOP + 2}-SUM(B{TOP + 3}:B{{above}}),2)"
    return write_list(
        summary.sheet,
        TOP,
        "By age",
        {"Age": LABEL, "Owed": MONEY, "Share": PERCENT, "Items": "#,##0_)"},
        [*lines, ["In none of these", rest, _share(), ""]],
        ["Total", "=SUM(Balances[Owed])", _share(), count("Owed")],
    )


def _largest(summary: Summary, top: int) -> range:
    same_name = "--(Balances[Name]=A{row})"
    late = "+".join(f"SUMPRODUCT({same_name},Balances[{age}])" for age in ("61-90", "Over 90"))
    line = [
        ranked(TABLE, "Name"),
        ranked(TABLE, "Owed by name"),
        _share(),
        f'=IF(B{{row}}="","",{late})',
    ]
    formats = {"Name": LABEL, "Owed": MONEY, "Share": PERCENT, "Over 60 days": MONEY}
    return write_list(summary.sheet, top, f"The {LARGEST} largest", formats, [line] * LARGEST)
