"""Financial statements, whose subtotals are the content."""

import datetime as dt
from dataclasses import replace
from decimal import Decimal

from tests.generator.report import Cell, Column, Report, Row, serial


def _statement(issuer, title, notes=False):
    """An empty statement in thousands, with a column for this year and one for last."""
    money = replace(issuer.whole, nil=issuer.habits.choice(["-", "–", "—"]))
    ends = [dt.date(issuer.end.year - back, 12, 31) for back in (1, 2)]
    pattern = issuer.habits.choice([None, "yyyy"])
    columns = [
        issuer.text_column(""),
        *[Column(issuer.say("note"), serial, "centre")] * notes,
        *(issuer.sum_column(issuer.spell(end, pattern), money) for end in ends),
    ]
    units = issuer.say("thousands", issuer.currency)
    return Report(issuer, title, columns, [], units=units, is_statement=True)


def _item(report, label, low, high, sign=1, indent=0):
    issuer = report.issuer
    figures = {i: sign * issuer.amount(low, high, 0) for i in report.summed_columns}
    if report.summed_columns[0] > 1:
        figures[1] = issuer.sometimes(0.5, issuer.chance.randint(2, 24))
    return report.line("data", label, figures, indent)


def _footnoted(row):
    label = row.values[0]
    readings = (f"t:{label}{mark}" for mark in ("", "(1)", " (1)"))
    row.values[0] = Cell(label, tuple(readings), footnote="(1)")


def balance_sheet(issuer):
    say = issuer.say
    report = _statement(issuer, say("balance_sheet"), notes=issuer.tends(0.5))
    totals = issuer.habits.choice(["totals-below", "totals-above", "unlabelled-totals"])
    memo = issuer.tends(0.5)
    report.traits += [totals, *["of-which"] * memo]
    groups = {}
    for key in ("fixed", "current", "equity", "debts"):
        heading, *labels = issuer.options(key)
        high = 5.2 if key in ("fixed", "current") else 4.2
        groups[heading] = [_item(report, label, high - 2, high, indent=1) for label in labels]
    fixed, current, equity, debts = groups.values()
    fixed[0].values[-1] = Decimal()
    assets, claims = report.sums(fixed + current), report.sums(equity + debts)
    for i in report.summed_columns:
        equity[-1].values[i] += assets[i] - claims[i]
    if memo:
        part = {i: current[1].values[i] // 4 for i in report.summed_columns}
        current.insert(2, report.line("memo", say("of_which", say("related")), part, 2))
    if issuer.tends(0.4):
        _footnoted(fixed[1])
        report.traits.append("footnote")

    halves = list(groups.items())[:2], list(groups.items())[2:]
    for side, half in zip(issuer.options("sides"), halves, strict=True):
        report.rows.append(report.line("section", side.upper()))
        for heading, rows in half:
            if totals == "totals-above":
                report.rows += [report.line("subtotal", heading, report.sums(rows)), *rows]
            else:
                label = say("whole_of", heading) if totals == "totals-below" else ""
                subtotal = report.line("subtotal", label, report.sums(rows))
                report.rows += [report.line("section", heading), *rows, subtotal]
        report.rows.append(report.line("total", say("whole_of", side).upper(), assets))
    return report


def profit_and_loss(issuer):
    """Each result is the one before it less some costs, which may be printed with no sign."""
    report = _statement(issuer, issuer.say("profit_and_loss"), notes=issuer.tends(0.5))
    sign = issuer.habits.choice([-1, -1, 1])
    report.traits.append("signed-costs" if sign < 0 else "unsigned-costs")
    revenue, *trading = issuer.options("trading")
    report.rows.append(_item(report, revenue, 5.2, 5.6))
    result = report.sums(report.rows)
    steps = [trading, *map(issuer.options, ("operating", "financing", "taxing"))]
    for (*labels, name), high in zip(steps, (5, 4.6, 3.5, 3.5), strict=True):
        costs = [_item(report, label, high - 1.2, high, sign) for label in labels]
        result = {i: result[i] - sign * cost for i, cost in report.sums(costs).items()}
        report.rows += [*costs, report.line("total", name, result)]
    return report


def cash_flow(issuer):
    report = _statement(issuer, "Statement of cash flows")
    activities = {
        "operating": ["Receipts from customers", "Payments to suppliers and staff", "Tax paid"],
        "investing": [
            "Proceeds from the sale of property, plant and equipment and of other long-term assets",
            "Purchase of equipment",
            "Loans to associates",
        ],
        "financing": ["New borrowings", "Repayment of lease liabilities", "Dividends paid"],
    }
    for name, (inflow, *outflows) in activities.items():
        rows = [_item(report, inflow, 3.5, 5, indent=1)]
        rows += [_item(report, label, 2.5, 4.5, -1, indent=1) for label in outflows]
        subtotal = report.line("subtotal", f"Net cash from {name} activities", report.sums(rows))
        report.rows += [report.line("section", f"Cash flows from {name} activities"), *rows]
        report.rows.append(subtotal)
    report.rows.append(report.line("total", "Net change in cash", report.sums(report.rows)))
    return report


def budget_report(issuer):
    """Its totals are rounded apart from their lines, and some systems put the labels mid-page."""
    say = issuer.say
    halves = [
        [
            *(issuer.sum_column(say(key), issuer.whole, over=over) for key in ("actual", "budget")),
            issuer.figure_column(say("variance"), issuer.percent, over=over),
        ]
        for over in (say("month"), say("year_to_date"))
    ]
    at = 3 if issuer.tends(0.3) else 0
    columns = [*halves[0], *halves[1]]
    columns.insert(at, issuer.text_column(say("account")))
    report = Report(issuer, say("budget_report"), columns, [], is_statement=True)
    report.traits += ["rounded", *["labels-in-the-middle"] * bool(at)]

    def with_variances(row):
        for actual in report.summed_columns[::2]:
            row.values[actual + 2] = 100 * (row.values[actual] / row.values[actual + 1] - 1)
        return row

    for centre in range(2 + issuer.records // 30):
        name, rows = f"{say('region')} {chr(ord('A') + centre % 26)}", []
        for label in issuer.chance.sample(issuer.options("ledger_account")[2:], 5):
            month = issuer.amount(2.5, 4.5)
            figures = [month * n * issuer.amount(-0.1, 0.1) for n in (1, 1, 7, 7)]
            values = [*figures[:2], None, *figures[2:], None]
            values.insert(at, label)
            rows.append(with_variances(Row("data", values, indent=1)))
        subtotal = report.line("subtotal", say("whole_of", name), report.sums(rows))
        report.rows += [report.line("section", name), *rows, with_variances(subtotal)]
    report.rows.append(with_variances(report.line("total", say("total"), report.sums(report.rows))))
    return report
