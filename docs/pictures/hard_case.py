"""An invented statement in the manner of a US bank: one account, printed as three lists."""

from decimal import Decimal

from tests.pdfs import Pdf

OPENING = Decimal("18204.16")
LEFT, RIGHT = 50, 545
LISTS = {
    "Deposits and other credits": [
        ("03/02", "Card settlement, batch 0611", "4,812.40"),
        ("03/09", "Wire in: Harlow Timber Supply|Ref 20260309-00417, invoice 1182", "12,650.00"),
        ("03/17", "Card settlement, batch 0626", "3,977.15"),
        ("03/30", "Interest earned", "6.42"),
    ],
    "Withdrawals and other debits": [
        ("03/03", "Northgate Properties, rent", "5,200.00"),
        ("03/13", "Payroll, period 05|Direct deposit, 14 employees", "16,418.73"),
        ("03/20", "State sales tax", "1,904.88"),
    ],
    "Service fees": [("03/09", "Incoming wire fee", "15.00"), ("03/31", "Monthly fee", "30.00")],
}


def statement() -> Pdf:
    totals = [sum(Decimal(row[2].replace(",", "")) for row in rows) for rows in LISTS.values()]
    pdf = Pdf(size=(595, 640))
    pdf.text(LEFT, 50, "Lakeshore Bank", size=18, bold=True, colour="#1f3864")
    pdf.text(LEFT, 68, "Business checking statement", size=11)
    pdf.text(RIGHT, 50, "Account number 0048 2210 937", size=9, align="right")
    pdf.text(RIGHT, 64, "March 1, 2026 to March 31, 2026", size=9, align="right")
    summary = {
        "Beginning balance": OPENING,
        **dict(zip(LISTS, (totals[0], -totals[1], -totals[2]), strict=True)),
        "Ending balance": OPENING + totals[0] - totals[1] - totals[2],
    }
    pdf.text(LEFT, 105, "Account summary", size=11, bold=True)
    for number, (label, amount) in enumerate(summary.items()):
        pdf.text(LEFT, 123 + 14 * number, label, size=9)
        pdf.text(280, 123 + 14 * number, f"{amount:,}", size=9, align="right")
    top = 225
    for (title, rows), total in zip(LISTS.items(), totals, strict=True):
        top = _list(pdf, top, title, rows, total) + 34
    pdf.text(RIGHT, 625, "Page 1 of 1", size=8, align="right")
    return pdf


def _list(
    pdf: Pdf, y: float, title: str, rows: list[tuple[str, str, str]], total: Decimal
) -> float:
    pdf.text(LEFT, y, title, size=11, bold=True, colour="#1f3864")
    pdf.line(LEFT, y + 21, RIGHT, y + 21)
    lines = [("Date", "Description", "Amount"), *rows]
    for number, (day, words, amount) in enumerate(lines):
        y += 17
        pdf.text(LEFT, y, day, size=9, bold=not number)
        pdf.text(RIGHT, y, amount, size=9, bold=not number, align="right")
        first, *more = words.split("|")
        pdf.text(110, y, first, size=9, bold=not number)
        for line in more:
            y += 11
            pdf.text(110, y, line, size=9)
    pdf.line(LEFT, y + 6, RIGHT, y + 6)
    pdf.text(LEFT, y + 18, f"Total {title.lower()}", size=9, bold=True)
    pdf.text(RIGHT, y + 18, f"${total:,}", size=9, bold=True, align="right")
    return y + 18
