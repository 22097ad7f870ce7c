"""What ledgers print."""

import datetime as dt
from dataclasses import replace
from decimal import Decimal

from tests.generator.figures import rounded
from tests.generator.kinds.banking import MARKS
from tests.generator.kinds.listing import listing, parted
from tests.generator.report import Column, Ditto, Report, Row

RECORDS_IN_SECTION = 14


def _sections(issuer):
    return 2 + issuer.records // RECORDS_IN_SECTION


def _balance_form(issuer):
    """In a ledger, a debit balance is the positive kind."""
    if issuer.language == "en" and issuer.tends(0.6):
        debit, credit = MARKS["en"]
        return replace(issuer.plain, positive=issuer.habits.choice([debit, "{}"]), negative=credit)
    return issuer.money


def account_ledger(issuer):
    say = issuer.say
    columns = [
        issuer.date_column(say("date")),
        Column(say("reference")),
        issuer.text_column(say("details")),
        issuer.sum_column(say("debit")),
        issuer.sum_column(say("credit")),
        issuer.figure_column(say("balance"), _balance_form(issuer)),
    ]
    report = Report(issuer, say("account_ledger"), columns, [], traits=["sections"])
    blank, closes = issuer.habits.choice([None, None, Decimal()]), issuer.tends(0.5)
    for index, entries in enumerate(parted(issuer, range(issuer.records), _sections(issuer))):
        name = f"{1200 + 35 * index} {issuer.any('ledger_account')}"
        balance = issuer.amount(2, 4.5)
        rows = [report.line("section", name), report.line("balance", say("opening"), {5: balance})]
        for day in issuer.days(len(entries)):
            amount = issuer.amount() * issuer.chance.choice([1, -1])
            balance += amount
            sides = [amount, blank] if amount > 0 else [blank, -amount]
            values = [day, f"GJ{issuer.digits(5)}", issuer.narrative(), *sides, balance]
            rows.append(Row("data", values, forward={5: balance}))
        totals = report.sums(rows) | ({} if closes else {5: balance})
        rows.append(report.line("subtotal", say("total_of", name), totals))
        report.rows += rows + [report.line("balance", say("closing"), {5: balance})] * closes
    report.rows.append(report.line("total", say("total"), report.sums(report.rows)))
    return report


def journal(issuer):
    say = issuer.say
    columns = [
        Column(say("date"), issuer.date, merges=True),
        Column(say("reference"), merges=True),
        Column(say("account")),
        issuer.text_column(say("description")),
        issuer.sum_column(say("debit")),
        issuer.sum_column(say("credit")),
    ]
    records = []
    for index, day in enumerate(issuer.days(max(2, issuer.records // 3))):
        debits = [issuer.amount() for _ in range(issuer.chance.randint(1, 3))]
        entry = [day, f"{day:%y}/{index + 101:04}-J"]
        for sides in [*([debit, None] for debit in debits), [None, sum(debits)]]:
            account = f"0{issuer.digits(3)}.{issuer.digits(2)}.{issuer.digits(3)}"
            records.append([*entry, account, issuer.any("ledger_account"), *sides])
            entry = [value if isinstance(value, Ditto) else Ditto(value) for value in entry]
    return listing(issuer, say("journal"), columns, records)


def account_balances(issuer):
    say = issuer.say
    money = replace(issuer.money, nil=issuer.habits.choice(["", "-", "–"]))
    columns = [Column(say("account")), issuer.text_column(say("description"))] + [
        issuer.sum_column(say(side), money, over=say(stage))
        for stage in ("opening", "movements", "closing")
        for side in ("debit", "credit")
    ]
    blank = Decimal() if money.nil else None

    def sided(balance):
        return [balance, blank] if balance > 0 else [blank, -balance]

    records = []
    for index in range(issuer.records):
        opening = issuer.amount(1, 5) * issuer.chance.choice([1, -1])
        debit, credit = (issuer.sometimes(0.75, issuer.amount(), Decimal()) for _ in range(2))
        figures = [*sided(opening), debit, credit, *sided(opening + debit - credit)]
        records.append([f"{110 + 5 * index:05}", issuer.any("ledger_account"), *figures])
    return listing(issuer, say("account_balances"), columns, records)


def open_items(issuer):
    say = issuer.say
    columns = [
        Column(say("reference")),
        issuer.date_column(say("date")),
        issuer.date_column(say("due")),
        Column(""),
        issuer.text_column(say("details")),
        *(issuer.sum_column(say(key)) for key in ("amount", "paid", "outstanding")),
    ]
    records = []
    for index in range(issuer.records):
        [day] = issuer.days(1)
        amount = issuer.amount(1.5) * issuer.sometimes(0.1, -1, 1)
        paid = issuer.sometimes(0.3, rounded(amount / 3), Decimal())
        flag = "X" if index % 5 == 1 else None
        dates = [day, day + dt.timedelta(30)]
        remark = issuer.any("article")
        records.append([f"F-{issuer.digits(6)}", *dates, flag, remark, amount, paid, amount - paid])
    customers = [f"K{4100 + 7 * n} {issuer.party()}" for n in range(_sections(issuer))]
    report = listing(issuer, say("open_items"), columns, records, customers)
    report.traits.append("flag-column")
    return report


def tax_register(issuer):
    say = issuer.say
    columns = [
        issuer.date_column(say("date")),
        Column(say("reference")),
        issuer.text_column(say("party")),
        issuer.sum_column(say("net")),
        issuer.figure_column(say("rate"), issuer.percent),
        issuer.sum_column(say("tax")),
        issuer.sum_column(say("gross")),
    ]
    records = []
    for index, day in enumerate(issuer.days(issuer.records)):
        net = issuer.amount(1) * issuer.sometimes(0.08, -1, 1)
        rate = Decimal(issuer.chance.choice(["21", "21", "10", "5.5", "0"]))
        tax = rounded(net * rate / 100)
        records.append([day, f"{index + 1:06}", issuer.party(), net, rate, tax, net + tax])
    return listing(issuer, say("tax_register"), columns, records)


def fixed_assets(issuer):
    money = replace(issuer.whole, nil="–")
    columns = [
        Column("Asset no."),
        issuer.text_column("Asset"),
        issuer.date_column("In service"),
        issuer.figure_column("Life in years", issuer.whole),
        *(issuer.sum_column(h, money, over="Cost") for h in ("Start of year", "Additions")),
        *(issuer.sum_column(h, money, over="Depreciation") for h in ("Prior years", "This year")),
        issuer.sum_column("Net book value", money),
    ]
    assets = ["Forklift 2.5 t", "Server rack", "Delivery van, long wheelbase, with tail lift"]
    records = []
    for index in range(issuer.records):
        cost, life = issuer.amount(3, 5.5, 0), issuer.count(8) + 4
        age, charge = issuer.chance.randint(0, 4), rounded(cost / life, 0)
        bought = issuer.start - dt.timedelta(365 * age + issuer.chance.randint(1, 20))
        costs = [cost, Decimal()] if age else [Decimal(), cost]
        figures = [*costs, -charge * age, -charge, cost - charge * (age + 1)]
        code = f"{index % 9 + 11}E{issuer.digits(2)}"
        records.append([code, issuer.chance.choice(assets), bought, life, *figures])
    classes = ["Head office", "North depot", "Workshop"]
    return listing(issuer, "Fixed asset register", columns, records, classes)
