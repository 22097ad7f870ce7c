"""Checked tables made by hand, so that the sheet's tests need no PDF."""

import datetime as dt
import hashlib
from decimal import Decimal

from crossfoot.model import (
    Area,
    Box,
    Cell,
    Check,
    Column,
    Convention,
    Dropped,
    NumberStyle,
    Place,
    Row,
    Table,
    Term,
)
from crossfoot.sheets.store.hidden_sheet import Source

MONEY = NumberStyle(decimals=2, grouped=True)


def source(name):
    return Source(name, hashlib.sha256(name.encode()).hexdigest())


def cell(value):
    if isinstance(value, Cell):
        return value
    if value is None:
        return Cell()
    if isinstance(value, str):
        return Cell(value, type="text", value=value)
    if isinstance(value, dt.date):
        return Cell(f"{value:%d/%m/%Y}", type="date", value=value)
    return Cell(f"{value:,.2f}", type="number", value=Decimal(f"{value:.2f}"), style=MONEY)


def row(*values, kind="data", page=1, **more):
    return Row([cell(value) for value in values], page, kind, **more)


def table(headings, rows, **more):
    columns = []
    for index, name in enumerate(headings):
        types = [r.cells[index].type for r in rows if r.kind == "data" and r.cells[index].text]
        kind = max(types, key=types.count, default="text")
        columns.append(Column(name, kind, Convention(date_order="DMY" if kind == "date" else None)))
    for down, line in enumerate(rows):
        for across, one in enumerate(line.cells):
            if one.text:
                one.box = Box(100 * across + 10, 20 * down, 100 * across + 90, 20 * down + 10)
    areas = [Area(page, Box(0, 0, 600, 800)) for page in sorted({r.page for r in rows})]
    more.setdefault("verdict", f"{sum(r.kind == 'data' for r in rows)} rows.")
    return Table(columns, [[Cell(name) for name in headings]], rows, areas, **more)


def register(numbers, month=10, *, headings=("No", "Date", "Payee", "Amount"), extra=(), **more):
    """Payment `n` has the same code, date and payee in every month, and the amount n * month."""
    rows = [
        row(f"{n:05}", dt.date(2026, 9, n % 28 + 1), f"Payee {n}", n * month, *extra)
        for n in numbers
    ]
    rows.append(row(None, None, "Total", sum(numbers) * month, *[None] * len(extra), kind="total"))
    check = Check("Total of Amount", True, "Adds up.", "total", Place(len(numbers), 3), 1, True)
    defaults = {
        "title": "Payments",
        "status": "tied",
        "checks": [check],
        "period": (dt.date(2026, month, 1), dt.date(2026, month, 28)),
        "dropped": [Dropped(1, "Page 1 of 1", "page footer")],
    }
    return table(headings, rows, **defaults | more)


def statement(revenues, costs, headings=("", "May 2026", "May 2025"), *, net=False, **more):
    """An income statement, from the amounts of its lines by label."""
    rows, checks = [], []
    for name, lines in (("Revenues", revenues), ("Costs", costs)):
        rows.append(row(name, None, None, kind="section", bold=True))
        rows += [row(label, amount, amount - 1, indent=1) for label, amount in lines.items()]
        total, first = sum(lines.values()), len(rows) - len(lines)
        checks += [total_of(len(rows), column, (first, len(rows) - 1)) for column in (1, 2)]
        rows.append(
            row(f"Total {name.lower()}", total, total - len(lines), kind="subtotal", bold=True)
        )
    if net:
        ends = [index for index, one in enumerate(rows) if one.kind == "subtotal"]
        checks += [total_of(len(rows), c, (ends[0],) * 2, less=(ends[1],) * 2) for c in (1, 2)]
        figures = (rows[ends[0]].cells[c].value - rows[ends[1]].cells[c].value for c in (1, 2))
        rows.append(row("Net income", *figures, kind="total", bold=True))
    defaults = {"title": "Income statement", "checks": checks if net else []}
    return table(headings, rows, **defaults | more)


def total_of(at, column, rows, less=None):
    terms = (Term(rows, column), *([Term(less, column, -1)] if less else []))
    return Check("Total", True, "Adds up.", "total", Place(at, column), 1, terms=terms)
