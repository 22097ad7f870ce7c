"""Reports that are printed in several boxes, each with the one table that a reader sees in it.

pdf, answer = account_in_lists(seed=1)
"""

import random
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import accumulate, groupby, pairwise, zip_longest

from tests.generator.drawing import draw
from tests.generator.issuer import Issuer
from tests.generator.marks import Line, Page, Text
from tests.generator.style import Drawing, Style

LEFT, RIGHT, TOP, FOOT = 40, 560, 80, 730

PAID_IN = ["Deposits and Additions", "Deposits", "Other Credits", "Electronic Deposits"]
PAID_OUT = [
    ["Withdrawals", "Withdrawals and other subtractions", "Electronic Payments", "Other Debits"],
    ["ATM & Debit Card Withdrawals", "Card Purchases", "Banking/Debit Card Transactions"],
    ["Fees", "Service Charges", "Service fees"],
]
HEADERS = [
    ["Date", "Description", "Amount"],
    ["Posting Date", "Transaction description", "Amount"],
    ["Date", "Amount", "Description"],
    ["Date", "Description of Transaction", "Ref Number", "Amount"],
]
CHEQUE_HEADERS = [
    ["Check No.", "Date", "Amount"],
    ["Date", "Check #", "Amount"],
    ["Number", "Amount", "Date paid"],
]


@dataclass
class Answer:
    """The records' figures in any order, and the section rows as (level, text) in theirs."""

    records: list = field(default_factory=list)
    sections: list = field(default_factory=list)
    traits: list = field(default_factory=list)


class Printer:
    """Sets lines down the page. A cell is its x, its text, and whether it ends at x."""

    def __init__(self, issuer, title):
        self.issuer, self.title = issuer, title
        self.style = Style(font=issuer.habits.choice(["sans", "serif"]), size=8.5)
        self.pitch = issuer.habits.choice([11, 12.5, 14])
        self.ruled = issuer.tends(0.5)
        self.pages, self.y = [], 0
        self.turn_page()

    def turn_page(self):
        self.pages.append(Page(600, 792))
        self.y = TOP

    def line(self, cells, bold=False, grown=1.0):
        for x, text, ends in cells:
            start = x - ends * grown * self.style.width(text, bold)
            self.pages[-1].marks += [
                Text(start, self.y, text, grown * self.style.size, bold)
            ] * bool(text)
        self.y += self.pitch * grown

    def heading(self, text, grown=1.0, indent=0):
        self.line([(LEFT + indent, text, False)], bold=True, grown=grown)

    def header(self, cells):
        self.line(cells, bold=True)
        under = self.y - self.pitch + 3
        self.pages[-1].marks += [Line(LEFT, under, RIGHT, under)] * self.ruled

    def make_room(self, lines):
        """Leaves a gap, and tells whether that took a new page."""
        self.y += 1.3 * self.pitch
        is_full = self.y + lines * self.pitch > FOOT
        if is_full:
            self.turn_page()
        return is_full

    def rows(self, rows, overleaf):
        for cells in rows:
            if self.y > FOOT:
                self.turn_page()
                overleaf()
            self.line(cells)

    def small_print(self):
        self.turn_page()
        for _ in range(6):
            self.line([(LEFT, self.issuer.say("prose")[:110], False)])
        self.turn_page()

    def pdf(self):
        issuer, size = self.issuer, self.style.size
        for number, page in enumerate(self.pages if self.title else (), 1):
            page.marks += [
                Text(LEFT, 32, issuer.name, size),
                Text(LEFT, 52, self.title, 1.6 * size, True),
                Text(380, 32, issuer.period(), size),
                Text(490, 765, f"Page {number} of {len(self.pages)}", size),
            ]
        return draw(self.pages, self.style, Drawing())


def account_in_lists(seed):
    """A checking account's summary, its deposits, withdrawals, cheques and fees, and perhaps its
    daily balances and a smaller savings account."""
    issuer = Issuer(f"lists {seed}", 0, "en_US")
    shares = {
        "own-signs": 0.3, "totals": 0.75, "headers-differ": 0.4, "no-headers": 0.12,
        "summary-across": 0.25, "terms-page": 0.3, "daily-balances": 0.6, "second-account": 0.3,
        "cheques": 0.7, "large-names": 0.5, "pending": 0.15, "amount-named-as-list": 0.15,
    }  # fmt: skip
    traits = [trait for trait, share in shares.items() if issuer.tends(share)]
    printer = Printer(issuer, issuer.habits.choice(["Account Statement", "Business Checking"]))
    answer = _account(printer, "Checking", traits, most=issuer.habits.choice([4, 15, 45]))
    if "second-account" in traits:
        printer.make_room(14)
        _account(printer, "Savings", [t for t in traits if t not in ("cheques", "terms-page")], 0)
    return printer.pdf(), answer


def _account(printer, kind, traits, most):
    issuer, habits = printer.issuer, printer.issuer.habits
    signs = {habits.choice(PAID_IN): 1} | {"Checks Paid": -1} if "cheques" in traits else {}
    signs = signs or {habits.choice(PAID_IN): 1}
    signs |= {habits.choice(names): -1 for names in PAID_OUT[: habits.randint(1, 3) if most else 1]}
    lists = {
        name: [(day, sign * issuer.amount(1, 3.6)) for day in issuer.days(count)]
        for name, sign in signs.items()
        for count in [issuer.chance.randint(3 if sign > 0 else 1, most + 3) if most else 1]
    }
    opening = issuer.amount(4.8, 5.2)
    _summary(printer, kind, opening, lists, traits)
    if "terms-page" in traits:
        printer.small_print()
    header = habits.choice(HEADERS)
    for name, records in lists.items():
        own = habits.choice(HEADERS) if "headers-differ" in traits else header
        _list(
            printer,
            name,
            records,
            habits.choice(CHEQUE_HEADERS) if "Checks" in name else own,
            traits,
        )
    everything = sorted(record for records in lists.values() for record in records)
    if "pending" in traits:
        _list(printer, "Pending transactions", [(issuer.end, Decimal("-7.77"))] * 2, header, traits)
    if "daily-balances" in traits:
        days = [(day, sum(a for _, a in own)) for day, own in groupby(everything, lambda r: r[0])]
        balances = list(accumulate((moved for _, moved in days), initial=opening))[1:]
        cells = [[_day(day), f"{n:,.2f}"] for (day, _), n in zip(days, balances, strict=True)]
        printer.make_room(5)
        printer.heading("Daily Ending Balance")
        _folded(printer, ["Date", "Amount"], cells, 3)
    return Answer(everything, [(1, name) for name in lists], traits)


def _summary(printer, kind, opening, lists, traits):
    sums = {name: sum(amount for _, amount in records) for name, records in lists.items()}
    printer.heading(f"{kind} Summary", grown=1.3)
    printer.line([(LEFT, f"Account number: {printer.issuer.digits(10)}", False)])
    closing = opening + sum(sums.values())
    if "summary-across" in traits:
        ins, outs = (sum(n for n in sums.values() if n * sign > 0) for sign in (1, -1))
        labels = ["Beginning balance", "Total credits", "Total debits", "Ending balance"]
        figures = [f"{abs(n):,.2f}" for n in (opening, ins, outs, closing)]
        for texts in (labels, figures):
            printer.line([(140 + 130 * n, text, True) for n, text in enumerate(texts)])
        return
    show = (lambda n: n) if printer.issuer.tends(0.6) else abs
    for label, figure in {"Beginning Balance": opening, **sums, "Ending Balance": closing}.items():
        printer.line([(LEFT, label, False), (330, f"{show(figure):,.2f}", True)])


def _list(printer, name, records, header, traits):
    issuer = printer.issuer
    show = (lambda n: f"{n:,.2f}") if "own-signs" in traits else (lambda n: f"{abs(n):,.2f}")

    def cell(heading, number, day, amount):
        if "date" in heading.lower():
            return _day(day)
        codes = {"Ref Number": issuer.digits(9), "Amount": show(amount)}
        return codes.get(heading) or (issuer.party() if "escription" in heading else str(number))

    rows = [[cell(h, n, *record) for h in header] for n, record in enumerate(records, 1041)]
    grown = 1.3 if "large-names" in traits else 1.0
    printer.make_room(5)
    printer.heading(name, grown)
    if header in CHEQUE_HEADERS:
        _folded(printer, header, rows, issuer.habits.choice([1, 2, 3]), f"{name} (continued)")
        end = RIGHT
    else:
        places = _places(header)
        end = places[header.index("Amount")][0]
        if "amount-named-as-list" in traits:
            side = "Credits" if records[0][1] > 0 else "Debits"
            header = [side if heading == "Amount" else heading for heading in header]

        def head():
            if "no-headers" not in traits:
                printer.header(_set(places, header))

        head()
        printer.rows(
            (_set(places, row) for row in rows),
            lambda: (printer.heading(f"{name} (continued)", grown), head()),
        )
    if "totals" in traits and end == RIGHT:
        total = show(sum(amount for _, amount in records))
        printer.line([(LEFT, f"Total {name}", False), (end, total, True)], bold=True)


def _places(header):
    if header[1] == "Amount":
        return [(LEFT, False), (170, True), (190, False)]
    return [(LEFT, False), (110, False), *[(400, False)] * (len(header) - 3), (RIGHT, True)]


def _set(places, texts):
    return [(x, text, ends) for (x, ends), text in zip(places, texts, strict=False)]


def _folded(printer, header, rows, abreast, overleaf=""):
    """Down the first stretch of columns, and on at the top of the next."""
    width, depth = (RIGHT - LEFT + 25) / abreast, -(-len(rows) // abreast)
    step = (width - 25) / len(header)
    places = [
        (
            LEFT
            + width * side
            + step * (index + (text == "Amount"))
            - 8 * (text == "Amount" != header[-1]),
            text == "Amount",
        )
        for side in range(abreast)
        for index, text in enumerate(header)
    ]
    stretches = [rows[start : start + depth] for start in range(0, len(rows), depth)]
    lines = [
        [text for row in line for text in row] for line in zip_longest(*stretches, fillvalue=[])
    ]
    head = _set(places, header * abreast)
    printer.header(head)
    printer.rows(
        (_set(places, line) for line in lines),
        lambda: (printer.heading(overleaf), printer.header(head)),
    )


def _day(day):
    return f"{day:%m/%d}"


def nested_groups(seed):
    """Spending by department and supplier, with the header repeated for each supplier."""
    issuer = Issuer(f"groups {seed}", 0, random.Random(seed).choice(["en_US", "en_GB"]))
    shares = {"name-in-header": 0.4, "columns-vary": 0.5, "page-each": 0.4, "reminders": 0.5}
    answer = Answer(traits=[trait for trait, share in shares.items() if issuer.tends(share)])
    printer = Printer(issuer, "Spending Detail Report")
    suppliers = iter(issuer.chance.sample(range(100, 999), 30))
    for number, word in enumerate(["Highways", "Libraries", "Parks"], 1):
        department = f"Department {number}0 {word}"
        if number > 1 and "page-each" in answer.traits:
            printer.turn_page()
        printer.make_room(8)
        printer.heading(department, grown=1.25)
        answer.sections.append((1, department))
        before = len(answer.records)
        for index in range(issuer.chance.randint(2, 4)):
            if index and printer.make_room(6) and "reminders" in answer.traits:
                printer.heading(department, grown=1.25)
            _supplier(printer, department, f"V{next(suppliers)} Zelmont {word} Supply", answer)
        total = sum(amount for (amount,) in answer.records[before:])
        printer.line([(LEFT, f"Total {department}", False), (RIGHT, f"{total:,.2f}", True)], True)
    return printer.pdf(), answer


def _supplier(printer, department, name, answer):
    issuer, named = printer.issuer, "name-in-header" in answer.traits
    varies = "columns-vary" in answer.traits
    middle = (
        issuer.chance.choice([["Hours"], ["Units"], ["Loads", "Tonnes"]])
        if varies and named
        else ["Units"]
    )
    if varies and not named:
        middle = ["Order", "Cost centre", issuer.chance.choice(["Units", "Hours"])]
    places = [
        (LEFT, False),
        *((470 - 70 * n, True) for n in range(len(middle))[::-1]),
        (RIGHT, True),
    ]

    def head():
        if not named:
            printer.heading(name, indent=8)
        printer.header(_set(places, [name if named else "Description", *middle, "Amount"]))

    def overleaf():
        if "reminders" in answer.traits:
            printer.heading(department, grown=1.25)
        head()

    amounts = [issuer.amount(1, 4) for _ in range(issuer.chance.choice([1, 2, 5, 9, 30]))]
    rows = [
        [issuer.party(), *(str(issuer.count(90)) for _ in middle), f"{n:,.2f}"] for n in amounts
    ]
    head()
    printer.rows((_set(places, row) for row in rows), overleaf)
    printer.line([(LEFT, f"Total {name}", False), (RIGHT, f"{sum(amounts):,.2f}", True)], bold=True)
    answer.records += [(amount,) for amount in amounts]
    answer.sections.append((2, name))


def wide_sheet(seed):
    """Twelve months by account, cut into pages as a spreadsheet prints them."""
    issuer = Issuer(f"wide {seed}", 0, "en_GB")
    shares = {"labels-repeated": 0.4, "over-then-down": 0.3, "titled": 0.5, "gaps": 0.4}
    traits = [trait for trait, share in shares.items() if issuer.tends(share)]
    printer = Printer(issuer, "Expenses by month" * ("titled" in traits))
    count, abreast = issuer.habits.choice([6, 25, 70]), issuer.habits.choice([4, 5, 6])
    blank = 0.2 * ("gaps" in traits)
    records = [
        (
            f"{issuer.any('ledger_account')} {n}",
            *(issuer.sometimes(blank, None, issuer.amount()) for _ in range(12)),
        )
        for n in range(count)
    ]
    months = [issuer.spell(issuer.start.replace(month=n, day=1), "MMM") for n in range(1, 13)]
    cuts = [
        0,
        abreast,
        *([12] if "labels-repeated" in traits and abreast == 6 else [abreast * 2, 12]),
    ]
    stretches = [range(a, b) for a, b in pairwise(cuts) if a < b]
    if "labels-repeated" not in traits and issuer.tends(0.3):
        stretches = [range(5), range(5, 11), range(11, 12)]
        traits.append("lone-last-column")
    leaves = [
        (own, records[start : start + 40]) for own in stretches for start in range(0, count, 40)
    ]
    if "over-then-down" in traits:
        leaves.sort(key=lambda leaf: records.index(leaf[1][0]))
    for index, (own, rows) in enumerate(leaves):
        if index:
            printer.turn_page()
        labelled = own.start == 0 or "labels-repeated" in traits
        places = [
            (LEFT, False),
            *(((230 if labelled else 90) + 62 * n, True) for n in range(len(own))),
        ]
        printer.header(_set(places, ["Account" * labelled, *(months[n] for n in own)]))
        for label, *figures in rows:
            texts = [f"{figures[n]:,.2f}" if figures[n] else "" for n in own]
            printer.line(_set(places, [label * labelled, *texts]))
    return printer.pdf(), Answer(records, [], traits)
