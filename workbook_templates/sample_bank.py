"""An invented bank statement: unruled, with wrapped lines and balances carried forward."""

from __future__ import annotations

import calendar
import datetime as dt
import random
from decimal import Decimal
from typing import NamedTuple

from workbook_templates.paper import HEIGHT, LEFT, RIGHT, Paper, Stop, amount

HEADINGS = ("Date", "Description", "Paid out", "Paid in", "Balance")
STOPS = (Stop(LEFT + 4), Stop(118), Stop(408, True), Stop(476, True), Stop(RIGHT - 4, True))
ROW_HEIGHT, WRAP_HEIGHT = 16.0, 10.5
FIRST_TOP, LATER_TOP, BOTTOM = 236.0, 112.0, HEIGHT - 110

# Description, a second line, and the range of the amount. Money out is negative.
MONTHLY = {
    2: ("Standing order Millbrook Estates", "Workshop rent, Unit 4", -2400, -2400),
    5: ("Direct debit Total Energy Supply", "", -690, -420),
    9: ("Direct debit Harbour Mutual Insurance", "", -318.4, -318.4),
    16: ("Direct debit Linnet Telecom", "", -130, -96),
    20: ("Tax payment", "Payroll taxes and social security", -4300, -3900),
    26: ("Payroll", "Salaries, 6 employees", -13900, -13100),
    27: ("Account fee", "", -18.5, -18.5),
}
DAILY = (
    ("Transfer from Ashgrove Homes", "Invoice {}", 900, 4200),
    ("Transfer from Kestrel Interiors", "Invoice {}", 400, 2600),
    ("Transfer from Wrenfield School", "Invoice {}", 300, 1900),
    ("Card takings", "", 120, 980),
    ("Payment to Oakhanger Timber", "Order {}", -1700, -240),
    ("Card Brindle Hardware", "", -260, -12),
    ("Card Ridgeway Fuel", "", -110, -45),
    ("Card Pennywell Couriers", "", -85, -14),
)


class Entry(NamedTuple):
    date: dt.date
    description: str
    detail: str
    amount: Decimal
    balance: Decimal


def month_of_entries(month: dt.date, opening: Decimal, count: int) -> list[Entry]:
    chance = random.Random(month.toordinal())
    days = [month.replace(day=day) for day in range(1, _last_day(month).day + 1)]
    working = [day for day in days if day.weekday() < 5]
    drawn = [(next(d for d in working if d.day >= due), kind) for due, kind in MONTHLY.items()]
    drawn += [(chance.choice(working), chance.choice(DAILY)) for _ in range(count - len(drawn))]
    entries, balance = [], opening
    for day, (description, detail, low, high) in sorted(drawn, key=lambda pair: pair[0]):
        movement = amount(chance, low, high)
        balance += movement
        number = chance.randint(10_000, 19_999)
        entries.append(Entry(day, description, detail.format(number), movement, balance))
    return entries


def statement(entries: list[Entry]) -> bytes:
    paper = Paper("Bank statement")
    pages = _paginated(entries)
    opening = balance = entries[0].balance - entries[0].amount
    paid_in = sum(entry.amount for entry in entries if entry.amount > 0)
    paid_out = -sum(entry.amount for entry in entries if entry.amount < 0)
    for number, page in enumerate(pages, 1):
        paper.letterhead("Larkfield Bank")
        paper.text(Stop(RIGHT, True), 62, "Business current account 00418273")
        if number == 1:
            _front(paper, entries[0].date, (opening, paid_in, paid_out, entries[-1].balance))
        y = FIRST_TOP if number == 1 else LATER_TOP
        paper.shade(LEFT, y - 12, RIGHT, y + 5)
        paper.row(STOPS, y, HEADINGS, bold=True)
        y += ROW_HEIGHT + 2
        label = "Opening balance" if number == 1 else "Balance brought forward"
        paper.row(STOPS, y, ("", label, "", "", f"{balance:,}"), bold=True)
        for entry in page:
            y = _entry(paper, y + ROW_HEIGHT, entry)
        balance = page[-1].balance
        paper.line(LEFT, y + 8, RIGHT, y + 8)
        y += ROW_HEIGHT + 5
        if number == len(pages):
            paper.row(STOPS, y, ("", "Total", f"{paid_out:,}", f"{paid_in:,}", ""), bold=True)
            y += ROW_HEIGHT
        label = "Closing balance" if number == len(pages) else "Balance carried forward"
        paper.row(STOPS, y, ("", label, "", "", f"{balance:,}"), bold=True)
        paper.end_page(number, len(pages))
    return paper.finish()


def _last_day(month: dt.date) -> dt.date:
    return month.replace(day=calendar.monthrange(month.year, month.month)[1])


def _paginated(entries: list[Entry]) -> list[list[Entry]]:
    pages: list[list[Entry]] = [[]]
    y = FIRST_TOP + ROW_HEIGHT
    for entry in entries:
        if y > BOTTOM - ROW_HEIGHT:
            pages.append([])
            y = LATER_TOP + ROW_HEIGHT
        pages[-1].append(entry)
        y += ROW_HEIGHT + (WRAP_HEIGHT if entry.detail else 0)
    return pages


def _front(paper: Paper, month: dt.date, summary: tuple[Decimal | int, ...]) -> None:
    paper.text(Stop(LEFT), 108, "Fernhill Joinery Ltd", 10, bold=True)
    for line, text in enumerate(("Unit 4, Millbrook Yard", "Larkfield"), 1):
        paper.text(Stop(LEFT), 108 + 13 * line, text)
    paper.shade(350, 94, RIGHT, 164)
    labels = ("Opening balance", "Total paid in", "Total paid out", "Closing balance")
    for line, (label, figure) in enumerate(zip(labels, summary, strict=True)):
        paper.row((Stop(360), Stop(RIGHT - 10, True)), 110 + 15 * line, (label, f"£{figure:,}"))
    last = _last_day(month)
    paper.text(Stop(LEFT), 196, "Account activity", 12, bold=True)
    paper.text(Stop(LEFT), 211, f"1 {last:%B %Y} to {last:%d %B %Y}")


def _entry(paper: Paper, y: float, entry: Entry) -> float:
    figure = f"{abs(entry.amount):,}"
    sides = (figure, "") if entry.amount < 0 else ("", figure)
    paper.row(STOPS, y, (f"{entry.date:%d %b %Y}", entry.description, *sides, f"{entry.balance:,}"))
    if entry.detail:
        y += WRAP_HEIGHT
        paper.text(STOPS[1], y, entry.detail)
    return y
