"""However a statement is edited, its formulas give its totals and what was typed is kept."""

import random
import re
from contextlib import suppress

import pytest

from crossfoot.errors import CrossfootError
from crossfoot.sheets.books.book import Shift
from tests.sheets.reports import statement


def month(dice):
    revenues, costs = (
        {f"{name} {n}": dice.randint(1, 99) for n in dice.sample("ABCDE", dice.randint(1, 4))}
        for name in ("Sale", "Cost")
    )
    return statement(revenues, costs, net=True), sum(revenues.values()) - sum(costs.values())


def worked_out(desk, address):
    cell = desk.get(address)
    if not str(cell).startswith("="):
        return cell if isinstance(cell, float) else 0
    return sum(
        (-1 if sign == "-" else 1) * worked_out(desk, f"B{at}")
        for sign, first, last in re.findall(r"(-?)(?:SUM\()?B(\d+)(?::B(\d+))?", cell)
        for at in range(int(first), int(last or first) + 1)
    )


def edit(desk, dice, words):
    """Gives what was typed, and what was typed over or deleted."""
    at = dice.choice(desk.table.area.rows[2:-1])
    before, kind = desk.get(f"A{at}:F{at}")[0], dice.choice(["note", "over", "insert", "delete"])
    if kind == "delete":
        with suppress(CrossfootError):  # the file writer will not break a formula
            desk.book.shift(desk.sheet, Shift([(at, 1)], delete=True))
            return [], before
        return [], []
    if kind == "insert":
        desk.book.shift(desk.sheet, Shift([(at, 1)]))
        desk.type(f"A{at}", words)
        desk.type(f"B{at}", 1000.0)
        return [words], []
    desk.type(f"{'F' if kind == 'note' else 'B'}{at}", words := f"{before[0]}: {words}")
    return [words], [before[5 if kind == "note" else 1]]


@pytest.mark.parametrize("seed", range(4))
def test_month_after_month(file_desk, elsewhere, seed):
    desk, dice, typed = file_desk, random.Random(seed), set()
    desk.bring(month(dice)[0])
    desk.add_column("Note")

    for step in range(5):
        for number in range(2):
            added, removed = edit(desk, dice, f"typed {step}.{number}")
            typed = typed - set(removed) | set(added)
        if dice.random() < 0.3:
            elsewhere()
        report, net = month(dice)
        desk.refresh(report, {})
        assert worked_out(desk, f"B{desk.table.area.bottom}") == net
        if dice.random() < 0.3:
            desk.undo()

        notes = [(one["Description"], one["Note"]) for one in desk.records() if one["Note"]]
        assert all(note.startswith(f"{label}: ") for label, note in notes)
        kept = str([desk.records(), desk.lines("Set aside")])
        assert [words for words in typed if words not in kept] == []
