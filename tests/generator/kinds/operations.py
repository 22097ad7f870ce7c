"""What sales, stock, payroll and expense systems print."""

import datetime as dt
from dataclasses import replace
from decimal import Decimal

from tests.generator.figures import rounded
from tests.generator.kinds.listing import listing
from tests.generator.report import Column, Ditto, Report, Row, serial


def _article(issuer):
    return [f"{issuer.digits(3)}-{issuer.digits(5)}", issuer.any("article")]


def sales_invoice(issuer):
    say = issuer.say
    columns = [
        Column(say("code")),
        issuer.text_column(say("description")),
        issuer.figure_column(say("quantity"), issuer.whole),
        Column(say("unit")),
        issuer.figure_column(say("price")),
        issuer.figure_column(say("discount"), issuer.percent),
        issuer.sum_column(say("amount")),
    ]
    records = []
    for _ in range(max(2, issuer.records // 2)):
        quantity, price = issuer.count(issuer.chance.choice([9, 400])), issuer.amount(0, 2.7)
        discount = issuer.sometimes(0.3, issuer.count(6) * Decimal("2.5"))
        amount = rounded(quantity * price * (1 - (discount or Decimal()) / 100))
        measure = issuer.any("measure")
        records.append([*_article(issuer), quantity, measure, price, discount, amount])
    report = listing(issuer, f"{say('sales_invoice')} {issuer.digits(6)}", columns, records)
    net = report.rows.pop().values[6]
    tax = rounded(net * Decimal("0.19"))
    closing = {say("net"): net, f"{say('tax')} 19%": tax, say("gross"): net + tax}
    report.rows += [report.line("total", label, {6: n}) for label, n in closing.items()]
    return report


def stock_valuation(issuer):
    say = issuer.say
    columns = [
        Column(say("code")),
        issuer.text_column(say("description")),
        Column(say("unit"), align="centre"),
        issuer.figure_column(say("quantity"), replace(issuer.plain, places=3)),
        issuer.figure_column(say("price"), replace(issuer.plain, places=4)),
        issuer.sum_column(say("amount")),
    ]
    records = []
    for _ in range(issuer.records):
        quantity = issuer.amount(0, 3.5, issuer.chance.choice([0, 0, 3]))
        price, measure = issuer.amount(-1, 2, 4), issuer.any("measure")
        records.append([*_article(issuer), measure, quantity, price, rounded(quantity * price)])
    stores = [f"{say('warehouse')} {n:02}" for n in (1, 2, 7)]
    levels = [stores, [f"{say('shelf')} {letter}" for letter in "AB"]][: issuer.habits.randrange(3)]
    return listing(issuer, say("stock_valuation"), columns, records, *levels)


def price_list(issuer):
    """It prints nothing to check against."""
    say = issuer.say
    columns = [
        Column(say("code")),
        issuer.text_column(say("description")),
        Column(say("unit")),
        issuer.figure_column(say("price")),
        issuer.figure_column(say("tax"), issuer.percent),
    ]
    rows = []
    for index in range(issuer.records):
        price = "n/a" if index % 17 == 9 else issuer.amount(0, 3.4)
        rate = Decimal(issuer.chance.choice([7, 19]))
        rows.append(Row("data", [*_article(issuer), issuer.any("measure"), price, rate]))
    return Report(issuer, say("price_list"), columns, rows, status=("unchecked",))


def monthly_sales(issuer):
    say = issuer.say
    money = replace(issuer.whole, nil=issuer.habits.choice(["", "-"]))
    pattern = issuer.habits.choice(["MMM", "MMM yy", "MM/yyyy"])
    months = range(1, issuer.habits.choice([3, 6, 12]) + 1)
    headings = [issuer.spell(dt.date(issuer.start.year, month, 1), pattern) for month in months]
    columns = [
        Column(say("region"), merges=True),
        issuer.text_column(say("party")),
        *(issuer.sum_column(heading, money) for heading in [*headings, say("total")]),
    ]
    records = []
    for index in range(max(2, issuer.records // 8)):
        region = f"{say('region')} {chr(ord('A') + index % 26)}"
        for place in range(issuer.chance.randint(2, 5)):
            sales = [issuer.sometimes(0.85, issuer.amount(2, 4.9, 0), Decimal()) for _ in months]
            records.append([Ditto(region) if place else region, issuer.party(), *sales, sum(sales)])
    return listing(issuer, say("monthly_sales"), columns, records)


def payroll(issuer):
    columns = [
        Column("Emp. no."),
        issuer.text_column("Employee"),
        issuer.sum_column("Hours", issuer.plain),
        issuer.figure_column("Hourly rate"),
        issuer.sum_column("Gross pay"),
        *(issuer.sum_column(h, over="Deductions") for h in ("Income tax", "Pension", "Other")),
        issuer.sum_column("Net pay"),
    ]
    records = []
    for index in range(issuer.records):
        hours, rate = issuer.count(500) / 4 + 40, issuer.amount(1.1, 1.8)
        gross = rounded(hours * rate)
        taken = [
            rounded(gross / 5),
            rounded(gross / 25),
            issuer.sometimes(0.2, issuer.amount(1, 2)),
        ]
        net = gross - sum(filter(None, taken))
        records.append([f"{17 + 3 * index:05}", issuer.person(), hours, rate, gross, *taken, net])
    departments = ["Dept 10 Assembly", "Dept 20 Dispatch", "Dept 45 Office"]
    levels = [departments, ["Permanent", "Casual"]][: issuer.habits.randrange(3)]
    report = listing(issuer, "Payroll register", columns, records, *levels)
    if issuer.tends(0.4):
        means = {i: total / len(records) for i, total in report.sums(report.rows).items()}
        report.rows.append(report.line("memo", "Average per employee", means))
        report.traits.append("average")
    return report


def expense_claims(issuer):
    columns = [
        Column("Line", serial, "centre"),
        issuer.date_column("Incurred"),
        Column("Claimant"),
        issuer.text_column("Business purpose"),
        issuer.figure_column("Receipt amount"),
        issuer.figure_column("Exchange rate", replace(issuer.plain, places=4)),
        issuer.sum_column("Reimbursed"),
    ]
    rates = {"EUR": "0.8612", "USD": "0.7935", "CHF": "0.9104", "SEK": "0.0751"}
    pattern = issuer.habits.choice(["before", "after"])
    records = []
    for number, day in enumerate(issuer.days(issuer.records), 1):
        currency, spent = issuer.chance.choice(list(rates)), issuer.amount(0.7, 3.3)
        sign = {"before": f"{currency} ", "after": f" {currency}"}[pattern]
        receipt = replace(issuer.plain, **{pattern: sign})(spent)
        rate = Decimal(rates[currency])
        claim = [issuer.person(), issuer.narrative(), receipt, rate, rounded(spent * rate)]
        records.append([number, day, *claim])
    report = listing(issuer, "Expense claims", columns, records)
    report.traits.append("mixed-currencies")
    return report


def remittance_advice(issuer):
    """A few rows only, under a total that has no label."""
    columns = [
        Column("Your invoice"),
        issuer.date_column("Dated"),
        *(issuer.sum_column(heading) for heading in ("Invoiced", "Discount taken", "Paid")),
    ]
    records = []
    for day in issuer.days(max(2, issuer.records // 12)):
        amount = issuer.amount(2)
        discount = issuer.sometimes(0.5, rounded(amount / 50), Decimal())
        records.append([f"INV/{issuer.digits(5)}", day, amount, discount, amount - discount])
    report = listing(issuer, "Remittance advice", columns, records)
    if issuer.tends(0.5):
        report.rows[-1].values[0] = None
        report.traits.append("unlabelled-totals")
    return report
