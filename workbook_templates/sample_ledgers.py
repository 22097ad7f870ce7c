"""Two invented reports from an accounts package: a ruled ageing and an income statement."""

from __future__ import annotations

import datetime as dt
import itertools
import random
from decimal import Decimal

from workbook_templates.paper import LEFT, RIGHT, Paper, Stop, amount

COMPANY = "Fernhill Joinery Ltd"
ROW_HEIGHT = 16.0

PLACES = ["Ashgrove", "Birchmoor", "Cobden", "Dunmere", "Elmstead", "Foxlow", "Glenholt"]
PLACES += ["Hartwick", "Ivybank", "Kestrel", "Lowther", "Marlpit", "Netherby", "Wrenfield"]
TRADES = {"Homes": "Trade", "Interiors": "Trade", "School": "Schools"}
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
    lines = _aged_lines(random.Random(day.toordinal()), customers)
    paper = _headed("Aged receivables", f"As at {day:%d %B %Y}")
    stops = [Stop(x + 4) for x in AGED_EDGES[:2]] + [Stop(x - 4, True) for x in AGED_EDGES[3:]]
    y = 132.0
    paper.shade(LEFT, y, RIGHT, y + ROW_HEIGHT)
    paper.line(LEFT, y, RIGHT, y)
    for texts in [AGED_HEADINGS, *lines]:
        is_section = len(texts) == 1
        bold = is_section or texts is AGED_HEADINGS or not texts[0]
        paper.row(stops[: len(texts)], y + 11.3, texts, bold=bold)
        for x in (LEFT, RIGHT) if is_section else AGED_EDGES:
            paper.line(x, y, x, y + ROW_HEIGHT)
        y += ROW_HEIGHT
        paper.line(LEFT, y, RIGHT, y)
    paper.end_page(1, 1)
    return paper.finish()


def _aged_lines(chance: random.Random, customers: int) -> list[tuple[str, ...]]:
    def line(account: str, name: str, rows: list[list[Decimal]]) -> tuple[str, ...]:
        sums = [sum(column) for column in zip(*rows, strict=True)]
        return account, name, *(f"{figure:,}" if figure else "-" for figure in (*sums, sum(sums)))

    accounts = list(enumerate(itertools.product(PLACES, TRADES), 101))
    owing = sorted(chance.sample(accounts, customers))
    lines: list[tuple[str, ...]] = []
    everyone = []
    for group in dict.fromkeys(TRADES.values()):
        lines.append((group,))
        rows = []
        for number, (place, trade) in owing:
            if TRADES[trade] == group:
                owed = [amount(chance, 60, 7000 * p) * (chance.random() < p) for p in BUCKET_ODDS]
                owed[0] = owed[0] if any(owed) else amount(chance, 60, 900)
                rows.append(owed)
                lines.append(line(f"C{number:04}", f"{place} {trade}", [owed]))
        lines.append(line("", f"Total {group.lower()}", rows))
        everyone += rows
    return [*lines, line("", "Total", everyone)]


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
                round(usual * random.Random(f"{month} {label}").uniform(0.86, 1.14))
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
