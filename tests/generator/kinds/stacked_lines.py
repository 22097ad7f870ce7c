"""Statements that print more than one line in a cell of dates or of amounts."""

from dataclasses import replace
from decimal import Decimal

from tests.generator.figures import rounded
from tests.generator.kinds.listing import listing
from tests.generator.report import Cell


def foreign_spending(issuer):
    """Some amounts have the sum that was spent abroad under them."""
    columns = [
        issuer.date_column("Date"),
        issuer.text_column("Merchant"),
        issuer.sum_column("Amount", issuer.plain, wraps=True),
    ]
    records = [
        [day, issuer.party(), issuer.amount(0.5, 2.8)] for day in issuer.days(issuer.records)
    ]
    report = listing(issuer, "Card statement", columns, records)
    pattern = issuer.habits.choice(["{} CHF", "SEK {}", "({} NOK)"])
    for row in report.rows[1:-1:3]:
        _, merchant, billed = report.cells(row)
        spent = pattern.format(issuer.plain(rounded(row.values[2] * Decimal("1.17"))).text)
        row.values[1] = Cell(merchant.text, (f"{merchant.answers[0]} {spent}",))
        row.values[2] = replace(billed, text=f"{billed.text}\n{spent}")
    return report


def calendar_dates(issuer):
    """Each part of a date has a line of its own."""
    pattern = issuer.habits.choice(["dd\nMMM\nyyyy", "MMM\ndd\nyyyy"])
    columns = [
        issuer.text_column("Date", form=lambda day: issuer.date(day, pattern)),
        issuer.text_column("Description"),
        issuer.sum_column("Amount"),
    ]
    records = [[day, issuer.narrative(), issuer.amount()] for day in issuer.days(issuer.records)]
    return listing(issuer, "Account activity", columns, records)
