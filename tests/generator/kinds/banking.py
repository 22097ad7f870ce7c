"""What banks, lenders, brokers and card acquirers print."""

import datetime as dt
from dataclasses import replace
from decimal import Decimal
from functools import partial

from tests.generator.figures import rounded
from tests.generator.kinds.listing import listing
from tests.generator.report import Column, Report, Row, dittoed, serial

MARKS = {"en": ("{} Dr", "{} Cr"), "de": ("{} S", "{} H"), "pt": ("{} D", "{} C")}
YEARLESS = {"en_US": "MM/dd", "de_DE": "dd.MM.", "fr_FR": "dd/MM", "nl_NL": "dd-MM"}


def bank_statement(issuer):
    say, habits = issuer.say, issuer.habits
    amounts = habits.choice(["two-columns", "two-columns", "signed", "plus-signs", "marks"])
    balances = habits.choice(["balance-each-row"] * 3 + ["balance-each-day", "no-balance-column"])
    shares = {
        "no-year": 0.25,
        "value-date": 0.4,
        "references": 0.4,
        "stacked-details": 0.4,
        "dates-once-a-day": 0.2,
        "newest-first": 0.25 if balances == "balance-each-row" else 0,
        "balances-in-box": 0.3,
        "turnover": 0.5 if amounts == "two-columns" else 0,
    }
    traits = [trait for trait, share in shares.items() if issuer.tends(share)]
    columns = _statement_columns(issuer, amounts, balances, traits)
    report = Report(issuer, say("bank_statement"), list(columns.values()), [])
    report.traits += [amounts, balances, *traits]

    def standing(balance):
        """Where a balance is printed: in its own column, or else among the amounts."""
        if "balance" not in columns and amounts == "two-columns":
            return {list(columns).index("out" if balance < 0 else "in"): abs(balance)}
        return {len(columns) - 1: balance}

    opening = balance = issuer.amount(3, 5.5)
    days = issuer.days(issuer.records)
    for day, next_day in zip(days, [*days[1:], None], strict=True):
        amount = issuer.sometimes(0.3, issuer.amount(2, 4.5), -issuer.amount())
        balance += amount
        stacked = [issuer.any("method"), issuer.party(), f"REF {issuer.digits(9)}"]
        fields = {
            "date": day,
            "value_date": min(day + dt.timedelta(issuer.chance.choice([0, 0, 1])), issuer.end),
            "details": "\n".join(stacked[: issuer.chance.randint(1, 3)])
            if "stacked-details" in traits
            else issuer.narrative(),
            "reference": issuer.sometimes(0.6, "00" + issuer.digits(5)),
            "out": -amount if amount < 0 else None,
            "in": amount if amount > 0 else None,
            "amount": amount,
            "balance": None if balances == "balance-each-day" and day == next_day else balance,
        }
        report.rows.append(Row("data", [fields[key] for key in columns], forward=standing(balance)))

    turnover = [report.line("total", say("turnover"), report.sums(report.rows))]
    ends = [(say("opening"), opening), (say("closing"), balance)]
    first, last = ([report.line("balance", label, standing(n))] for label, n in ends)
    if "balances-in-box" in traits:
        report.summary = [(label, report.columns[-1].cell(n)) for label, n in ends]
        first = last = []
    if "newest-first" in traits:
        report.rows = [replace(row, forward={}) for row in reversed(report.rows)]
        first, last = last, first
    if "dates-once-a-day" in traits:
        dittoed(report.rows, 0)
    report.rows = first + report.rows + turnover * ("turnover" in traits) + last
    return report


def _statement_columns(issuer, amounts, balances, traits):
    say, money = issuer.say, issuer.money
    yearless = YEARLESS.get(issuer.locale, "dd MMM") if "no-year" in traits else None
    date = partial(issuer.date, pattern=yearless)
    columns = {"date": Column(say("date"), date)}
    if "value-date" in traits:
        columns["value_date"] = Column(say("value_date"), date)
    columns["details"] = issuer.text_column(say("details"))
    if "references" in traits:
        columns["reference"] = Column(say("reference"))
    if amounts == "plus-signs":
        money = replace(issuer.plain, negative=issuer.habits.choice(["-{}", "- {}", "{} -"]))
        money = replace(money, positive=money.negative.replace("-", "+"))
    elif issuer.language in MARKS and (amounts == "marks" or issuer.locale == "en_IN"):
        debit, credit = MARKS[issuer.language]
        money = replace(issuer.plain, negative=debit, positive=credit)
    if amounts == "two-columns":
        unmarked = issuer.plain if money.positive != "{}" else money
        columns |= {key: issuer.sum_column(say(key), unmarked) for key in ("out", "in")}
    else:
        columns["amount"] = issuer.sum_column(say("amount"), money)
    if balances != "no-balance-column":
        columns["balance"] = issuer.figure_column(say("balance"), money)
    return columns


def loan_schedule(issuer):
    say = issuer.say
    columns = [
        Column(say("number"), serial, "right"),
        issuer.date_column(say("due")),
        *(issuer.sum_column(say(key)) for key in ("instalment", "interest", "principal")),
        issuer.figure_column(say("owed")),
    ]
    owed, rate = issuer.amount(4.3, 6, 0), Decimal(issuer.chance.randint(20, 70)) / 12000
    payment = rounded(owed * rate / (1 - (1 + rate) ** -issuer.records))
    records = []
    for number in range(1, issuer.records + 1):
        year, month = divmod(issuer.start.year * 12 + issuer.start.month + number, 12)
        interest = rounded(owed * rate)
        repaid = owed if number == issuer.records else payment - interest
        owed -= repaid
        due = dt.date(year, month + 1, 25)
        records.append([number, due, interest + repaid, interest, repaid, owed])
    return listing(issuer, say("loan_schedule"), columns, records)


def broker_trades(issuer):
    columns = [
        Column("Date", issuer.date, over="Trade"),
        Column("Side", over="Trade"),
        issuer.text_column("Security"),
        Column("ISIN"),
        issuer.figure_column("Units", issuer.whole),
        issuer.figure_column("Price", replace(issuer.plain, places=4)),
        issuer.sum_column("Commission", replace(issuer.money, nil="-")),
        issuer.sum_column("Net consideration"),
    ]
    records = []
    for day in issuer.days(issuer.records):
        units, price = issuer.count(4000), issuer.amount(0, 2.5, 4)
        fee = issuer.sometimes(0.8, issuer.amount(0.5, 1.8), Decimal())
        side, sign = issuer.chance.choice([("Buy", -1), ("Sell", 1)])
        security = issuer.party() + issuer.chance.choice([" ord 25p", " 4.25% 2031", " class B"])
        net = sign * rounded(units * price) - fee
        records.append([day, side, security, f"XS{issuer.digits(10)}", units, price, fee, net])
    return listing(issuer, "Contract notes", columns, records)


def card_settlements(issuer):
    columns = [
        issuer.date_column("Settled on"),
        Column("Transaction ID"),
        Column("Card", align="centre"),
        Column("Type"),
        *(issuer.sum_column(heading) for heading in ("Gross", "Fee", "Net")),
    ]
    records = []
    for day in issuer.days(issuer.records):
        kind, sign = issuer.sometimes(0.12, ("Refund", -1), ("Sale", 1))
        gross = sign * issuer.amount(0.7, 3.3)
        fee = -rounded(abs(gross) * Decimal("0.014") + Decimal("0.2"))
        card = f"**** {issuer.digits(4)}"
        records.append([day, f"7{issuer.digits(17)}", card, kind, gross, fee, gross + fee])
    report = listing(issuer, "Merchant settlement report", columns, records)
    report.summary = [("Number of transactions", issuer.whole(len(records)))]
    if issuer.tends(0.4):
        net = report.rows.pop().values[-1]
        report.summary.append(("Total net", issuer.money(net)))
        report.traits.append("total-in-box")
    return report
