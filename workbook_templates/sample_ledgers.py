"""Two invented reports from an accounts package: a ruled ageing and an income statement."""

from __future__ import annotations

import datetime as dt
import itertools
import random
from decimal import Decimal

from workbook_templates.paper import LEFT, RIGHT, Paper, Stop, amount

COMPANY = "Fernhill Joinery Ltd"
ROW_HEIGHT = 16.0

PLACES = ("Ashgrove", "Birchmoor", "Cobden", "Dunmere", "Elmstead", "Foxlow", "Glenholt")
PLACES += ("Hartwick", "Ivybank", "Kestrel", "Lowther", "Marlpit", "Netherby", "Wrenfield")
TRADES = ("Homes", "Interiors", "School")
AGED_HEADINGS = ("Account", "Customer", "Current", "1-30", "31-60", "61-90", "Over 90", "Total")
BUCKET_ODDS = (0.85, 0.5, 0.3, 0.15, 0.12)
AGED_EDGES = (LEFT, 92, 205, 263, 319, 375, 431, 487, RIGHT)

# Each line with its usual size and the first month in which it is printed.
INCOME_LINES = {
    "Revenue": (
        ("Fitted kitchens", 38_000, 1),
        ("Staircases", 17_500, 1),
        ("Doors and windows", 12_800, 1),
        ("Repairs", 4_300, 1),
    ),
    "Cost of sales": (
        ("Timber and boards", 16_900, 1),
        ("Ironmongery", 3_100, 1),
        ("Workshop wages", 14_200, 1),
        ("Subcontractors", 5_600, 1),
    ),
    "Overheads": (
        ("Office salaries", 6_400, 1),
        ("Premises", 2_900, 1),
        ("Heat and power", 620, 1),
        ("Vehicles", 1_450, 1),
        ("Advertising", 980, 1),
        ("Training", 750, 4),
        ("Professional fees", 1_150, 1),
        ("Depreciation", 1_800, 1),
    ),
}


def aged_receivables(day: dt.date, customers: int) -> bytes:
    chance = random.Random(day.toordinal())
    names = list(enumerate(map(" ".join, itertools.product(PLACES, TRADES)), 101))
    rows = []
    for number, name in sorted(chance.sample(names, customers)):
        owed = [amount(chance, 60, 7000 * odds) * (chance.random() < odds) for odds in BUCKET_ODDS]
        owed[0] = owed[0] if any(owed) else amount(chance, 60, 900)
        rows.append((f"C{number:04}", name, [*owed, sum(owed, Decimal())]))
    totals = [sum(column, Decimal()) for column in zip(*(row[2] for row in rows), strict=True)]

    paper = _headed("Aged receivables", f"As at {day:%d %B %Y}")
    stops = [Stop(x + 4) for x in AGED_EDGES[:2]] + [Stop(x - 4, True) for x in AGED_EDGES[3:]]
    lines = [AGED_HEADINGS] + [
        (account, name, *(f"{figure:,}" if figure else "-" for figure in figures))
        for account, name, figures in [*rows, ("", "Total", totals)]
    ]
    top = 132.0
    bottom = top + ROW_HEIGHT * len(lines)
    paper.shade(LEFT, top, RIGHT, top + ROW_HEIGHT)
    for index, texts in enumerate(lines):
        y = top + ROW_HEIGHT * index
        paper.line(LEFT, y, RIGHT, y)
        paper.row(stops, y + 11.3, texts, bold=index in (0, len(lines) - 1))
    paper.line(LEFT, bottom, RIGHT, bottom)
    for x in AGED_EDGES:
        paper.line(x, top, x, bottom)
    paper.end_page(1, 1)
    return paper.finish()


def income_statement(day: dt.date) -> bytes:
    paper = _headed("Income statement", f"For the month ended {day:%d %B %Y}")
    figure_stops = (Stop(440, True), Stop(RIGHT - 4, True))
    paper.shade(LEFT, 132, RIGHT, 149)
    paper.row((Stop(LEFT + 4), *figure_stops), 144, ("Line", "This month", "Last month"), bold=True)
    y = 149.0

    def put(label: str, figures: list[int], *, bold: bool) -> None:
        nonlocal y
        y += ROW_HEIGHT + 2 * bold
        if bold and figures:
            paper.line(370, y - 11.5, RIGHT, y - 11.5)
        paper.text(Stop(LEFT + (4 if bold else 16)), y, label, bold=bold)
        for stop, figure in zip(figure_stops, figures, strict=False):
            paper.text(stop, y, f"{figure:,}" if figure else "-", bold=bold)

    profit: list[int] = []
    for (section, lines), result in zip(
        INCOME_LINES.items(), ("", "Gross profit", "Net profit"), strict=True
    ):
        y += 6
        put(section, [], bold=True)
        total = [0, 0]
        for label, usual, since in lines:
            figures = [
                round(usual * random.Random(f"{label}{month}").uniform(0.86, 1.14))
                * (month >= since)
                for month in (day.month, day.month - 1)
            ]
            if any(figures):
                put(label, figures, bold=False)
                total = [a + b for a, b in zip(total, figures, strict=True)]
        put(f"Total {section.lower()}", total, bold=True)
        profit = [a - b for a, b in zip(profit, total, strict=True)] if result else total
        if result:
            y += 6
            put(result, profit, bold=True)
    paper.end_page(1, 1)
    return paper.finish()


def _headed(title: str, period: str) -> Paper:
    paper = Paper(title)
    paper.letterhead(COMPANY)
    paper.text(Stop(LEFT), 102, title, 12, bold=True)
    paper.text(Stop(LEFT), 117, period)
    return paper
