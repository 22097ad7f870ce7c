"""Damages tables that tie, and counts how often the checks notice and say where.

python -m tests.benchmarks.mutations FOLDER...
"""

import math
import random
from collections import Counter
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from unittest import mock

import click
from msgspec.structs import replace

from crossfoot import finishing
from crossfoot.checks import check_tables
from crossfoot.errors import CrossfootError
from crossfoot.pipeline import find_tables
from crossfoot.reading import Document
from crossfoot.recipe import Recipe


def copy_of(table):
    """A copy of all that the checks may change."""
    rows = [replace(row, cells=[replace(cell) for cell in row.cells]) for row in table.rows]
    columns = [replace(column) for column in table.columns]
    return replace(table, rows=rows, columns=columns, dropped=list(table.dropped))


class Subject:
    """A table as it comes to the checks, and which printed figure vouches for each amount."""

    def __init__(self, table, facts, options):
        self.table, self.facts, self.options = table, facts, options
        checked = copy_of(table)
        numbers = self.check(checked)
        self.is_tied = checked.status == "tied"
        proofs = [c for c in checked.checks if c.passed and c.kind in ("total", "balance")]
        self.totals = {}  # by an amount's row and column, the rows of the totals that add it
        for check in proofs:
            for term in check.terms:
                for row in range(term.rows[0], term.rows[1] + 1):
                    above = self.totals.setdefault((numbers[row], term.column), set())
                    above.add(numbers.get(check.place.row))
        self.is_account = any(check.kind == "balance" for check in proofs)
        summed = sorted({column for _, column in self.totals})
        self.amounts = [
            (numbers[index], column)
            for index, row in enumerate(checked.rows)
            for column in summed
            if row.kind == "data" and _is_amount(row.cells[column])
        ]
        styles = (table.rows[row].cells[column].style for row, column in self.amounts)
        self.is_rounded = facts.rounded or any(style.decimals < 2 for style in styles)

    def check(self, table, gone=None):
        """Check the table, and give the number that each of its rows had before."""
        before = {id(row): number for number, row in enumerate(table.rows)}
        if gone is not None:
            del table.rows[gone]
        check_tables([(table, self.facts)], **self.options)
        return {index: before[id(row)] for index, row in enumerate(table.rows)}

    def damaged(self, damage, row, column, rng):
        """The outcome and the damaged table, or None if rounding would hide the damage."""
        table = copy_of(self.table)
        cells = table.rows[row].cells
        cell, columns = cells[column], [column]
        change = cell.value
        if damage == "drop a row":
            columns = [index for index, each in enumerate(cells) if _is_amount(each)]
        elif damage == "reverse a sign":
            cell.value = -cell.value
        else:
            cell.value = _with_another_digit(cell, rng)
            change -= cell.value
        if abs(change) <= (_rounding(cell, len(table.rows)) if self.is_rounded else 0):
            return None
        numbers = self.check(table, row if damage == "drop a row" else None)
        if table.status != "differs":
            return table.status, table
        totals = {row}.union(*(self.totals.get((row, index), ()) for index in columns))
        is_located = any(
            (check.kind == "balance" and self.is_account)
            or (
                numbers.get(check.place.row) in totals
                and {check.place.column, *(term.column for term in check.terms)} & {*columns}
            )
            for check in table.checks
            if check.differs
        )
        return "located" if is_located else "differs", table


DAMAGES = ("change an amount", "drop a row", "reverse a sign")


def _is_amount(cell):
    return isinstance(cell.value, Decimal) and cell.value and not cell.style.percent


def _with_another_digit(cell, rng):
    sign, digits, exponent = cell.value.as_tuple()
    at = rng.randrange(len(digits))
    digit = rng.choice([digit for digit in range(10) if digit != digits[at]])
    return Decimal((sign, (*digits[:at], digit, *digits[at + 1 :]), exponent))


def _rounding(cell, rows):
    """What rounding may hide among so many rows, on top of its own share."""
    return Decimal(math.isqrt(rows + 1) + 2).scaleb(-cell.style.decimals)


def subjects_of(pdf):
    """The tables that tie, taken just as the pipeline hands them to the checks."""
    calls = []

    def listen(tables, **options):
        calls.extend((table, copy_of(table), facts, options) for table, facts in tables)
        check_tables(tables, **options)

    with mock.patch.object(finishing, "check_tables", listen), suppress(CrossfootError):
        with Document(pdf) as document:
            tied = {id(t) for t in find_tables(document, Recipe()) if t.status == "tied"}
        return [Subject(*call) for table, *call in calls if id(table) in tied]
    return []


def trials(documents, count, seed):
    """Each trial takes a document, then one of its tables, so that no long report outweighs."""
    rng = random.Random(seed)
    documents = [[s for s in each if s.is_tied and s.amounts] for each in documents]
    documents = [each for each in documents if each]
    while count:
        subject = rng.choice(rng.choice(documents))
        damage, (row, column) = DAMAGES[count % len(DAMAGES)], rng.choice(subject.amounts)
        if result := subject.damaged(damage, row, column, rng):
            count -= 1
            yield subject, damage, row, column, *result


def summary(results):
    counts = {name: Counter() for name in (*DAMAGES, "all")}
    for subject, damage, row, column, outcome, _ in results:
        is_added = (row, column) in subject.totals
        for name in (damage, "all"):
            counts[name].update(
                trials=1,
                tied=outcome == "tied",
                added=is_added,
                differs=is_added and outcome in ("differs", "located"),
                located=is_added and outcome == "located",
            )
    yield "| Damage | Trials | Still tied | Under a printed total | Differs | At the right place |"
    yield "|---|---|---|---|---|---|"
    for name, n in counts.items():
        shares = " | ".join(f"{n[key] / max(n['added'], 1):.1%}" for key in ("differs", "located"))
        yield f"| {name.capitalize()} | {n['trials']:,} | {n['tied']} | {n['added']:,} | {shares} |"


@click.command(help=__doc__.partition("\n")[0])
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--count", default=6000, help="How many times to damage a table.")
@click.option("--seed", default=1)
def main(folders, count, seed):
    documents = [subjects_of(pdf) for folder in folders for pdf in sorted(folder.glob("*.pdf"))]
    click.echo("\n".join(summary(trials(documents, count, seed))))


if __name__ == "__main__":
    main()
