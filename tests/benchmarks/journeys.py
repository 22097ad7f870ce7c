"""What a user does with one workbook, step by step, for timing through each interface."""

import random
from itertools import product
from typing import NamedTuple

from crossfoot_addin.templates import templates
from tests.benchmarks.inputs import size_of
from tests.generator.style import Style
from tests.pdfs import Pdf

TABLE_ROWS = 20


class Step(NamedTuple):
    label: str  # with none, the step only prepares the next
    verb: str  # as the ribbon names it
    paths: list = ()
    choice: str = ""  # "long" or "all"


def small_and_large(setting):
    """Two months of each."""
    inputs = setting.inputs
    yield inputs.statement(), inputs.statement(month=1)
    yield inputs.register(setting.size(170)), inputs.register(setting.size(170), month=1)


def features(setting):
    for first, second in small_and_large(setting):
        size = size_of(first)
        yield [
            Step(f"Import: {size}", "import", [first]),
            Step(f"Refresh, with its Changes sheet: {size}", "refresh", [second]),
            Step(f"Undo: {size}", "undo"),
            Step(f"Append one report: {size}", "append", [second]),
        ]
        yield [Step(f"Import in the long layout: {size}", "import", [first], "long")]
    for kind, records in (("profit_and_loss", 30), ("account_balances", setting.size(3000))):
        first, second = (_period(setting, kind, records, month) for month in (0, 1))
        yield [
            Step("", "import", [first]),
            Step(f"Add a period: {size_of(first)}", "beside", [second]),
        ]
    yield tables(setting, 5)
    for one in templates():
        yield [
            Step(f"Fill the template “{one.title}”", "template", [one.workbook, one.samples[-1]])
        ]


def tables(setting, count):
    first, second = (_tables(setting, count, month) for month in (0, 1))
    return [
        Step(f"Import {count} tables", "import", [first], "all"),
        Step(f"Refresh {count} tables", "refresh-all", [second]),
    ]


def files(setting, count):
    first, *others = (setting.inputs.statement(month=n) for n in range(count + 1))
    return [Step("", "import", [first]), Step(f"Append {count} statements", "append", others)]


def periods(setting, count):
    first, *others = (_period(setting, "profit_and_loss", 30, n) for n in range(count + 1))
    return [Step("", "import", [first]), Step(f"Add {count} periods", "beside", others)]


def _period(setting, kind, records, month):
    return setting.inputs.report(f"{kind}-{records}-{month}", kind, records, Style(), month)


def _tables(setting, count, month):
    """One to a page, each with headings of its own."""
    pdf, chance = Pdf(), random.Random(month)
    names = product(
        ["North", "South", "East", "West", "Upper", "Lower", "Old", "New", "Great", "Little"],
        ["Alder", "Birch", "Cedar", "Elm", "Hazel", "Larch", "Maple", "Rowan", "Spruce", "Yew"],
    )
    for number, name in zip(range(count), map(" ".join, names), strict=False):
        if number:
            pdf.new_page()
        cents = [chance.randrange(100, 900_000) for _ in range(TABLE_ROWS)]
        rows = [[f"{name} item {n}", f"{amount / 100:,.2f}"] for n, amount in enumerate(cents, 1)]
        pdf.text(50, 80, f"{name} depot", size=14, bold=True)
        total = ["Total", f"{sum(cents) / 100:,.2f}"]
        pdf.table([[f"{name} stock", f"{name} value"], *rows, total], ruled=True)
    return pdf.save(setting.work / f"tables-{count}-{month}.pdf")
