"""Signs for an account's lists, where only their headings say which way the money goes."""

from __future__ import annotations

from decimal import Decimal
from itertools import product

from msgspec import Struct

from crossfoot.choices import listed
from crossfoot.model import Cell, Check, Facts, Grid, Place, Row, Table
from crossfoot.values import vocabulary
from crossfoot.values.vocabulary import ColumnMeaning, Role

MOST_LISTS = 10
MOST_BALANCES = 4  # stated for each end

Signs = dict[str, int]  # by the name of the list


class Movements(Struct):
    """The lists of one name."""

    name: str
    cells: list[Cell] = []  # of their records and their own totals
    total: Decimal = Decimal(0)


def sign_lists(grid: Grid, facts: Facts) -> Check | None:
    """Turns the lists that lower the balance but are printed bare, and says so.

    The signs are those that carry the opening balance to the closing one. If none do, as when the
    report has a mistake, they are those of the summary's lines or of the lists' names.
    """
    table = grid.table
    column = _amount_column(table)
    lists = _lists(table, column) if column is not None else {}
    if column is None or not 0 < len(lists) <= MOST_LISTS:
        return None
    mark = table.columns[column].convention.decimal_mark or "."
    stated = [(s.label, s.value(mark), bool(s.mark)) for s in facts.figures]
    changes = _changes(stated)
    hints = {key: _hint(key, each, stated) for key, each in lists.items()}
    proved = _by_arithmetic(lists, changes, hints)
    speaks_of_balance = any(
        vocabulary.heading(p.text) is ColumnMeaning.BALANCE for p in grid.around
    )
    signs = proved or (_by_names(lists, changes, hints) if speaks_of_balance else {})
    turned = [key for key, sign in signs.items() if sign < 0]
    # A report that prints its own signs may count the other way from its balance.
    if not turned or (len(turned) == len(lists) and any(hints[key] >= 0 for key in turned)):
        return None
    for cell in (cell for key in turned for cell in lists[key].cells):
        cell.value = -cell.value if isinstance(cell.value, Decimal) and cell.value else cell.value
    why = (
        "which carries the opening balance to the closing one"
        if proved
        else "going by the headings; the printed balances do not confirm it"
    )
    names = listed([lists[key].name for key in turned])
    detail = f"The amounts under {names} were given the opposite sign, {why}."
    return Check("Signs", bool(proved), detail, place=Place(None, column))


def _amount_column(table: Table) -> int | None:
    """The one column of amounts of a dated listing that has no running balance."""
    numbers = [
        (vocabulary.heading(column.name), index)
        for index, column in enumerate(table.columns)
        if column.type == "number"
    ]
    meanings = {meaning for meaning, _ in numbers}
    dated = any(
        column.type == "date" or vocabulary.heading(column.name) is ColumnMeaning.DATE
        for column in table.columns
    )
    two_sided = {ColumnMeaning.DEBIT, ColumnMeaning.CREDIT} <= meanings
    if not dated or two_sided or ColumnMeaning.BALANCE in meanings:
        return None
    others = (ColumnMeaning.CODE, ColumnMeaning.QUANTITY, ColumnMeaning.RATE)
    amounts = [index for meaning, index in numbers[::-1] if meaning not in others]
    return max(
        amounts,
        key=lambda i: sum(row.cells[i].type == "number" for row in table.rows),
        default=None,
    )


def _lists(table: Table, column: int) -> dict[str, Movements]:
    """Those that move the balance at all. A table without sections is one list, under its title."""
    if not _direction(table.title or "") and all(row.kind != "section" for row in table.rows):
        return {}
    has_levels = any(row.level for row in table.rows)
    lists: dict[str, Movements] = {}
    name, running = table.title or "", None
    for row in table.rows:
        cell = row.cells[column]
        if row.kind == "section":
            if row.level or not has_levels or _direction(_label(row)):
                name, running = _label(row), None
        elif isinstance(cell.value, Decimal):
            key = vocabulary.plain(vocabulary.without_continued(name))
            own = lists.get(key) or lists.setdefault(key, Movements(name))
            if len(lists) > MOST_LISTS:
                return {}
            is_dated = any(each.type == "date" for each in row.cells)
            role = vocabulary.role(_label(row))
            if _is_record(row, role, dated=is_dated) and (is_dated or cell.value != running):
                own.cells.append(cell)
                own.total += cell.value
                running = (running or 0) + cell.value
            elif running is not None and role not in (Role.GRAND_TOTAL, Role.CLOSING):
                own.cells.append(cell)
                running = running if role in (Role.FORWARD, Role.PAGE_TOTAL) else None
    return {
        key: each
        for key, each in lists.items()
        if each.total and not vocabulary.says("pending", each.name)
    }


def _is_record(row: Row, role: Role | None, *, dated: bool) -> bool:
    if role in (Role.OPENING, Role.CLOSING) and vocabulary.says_only_balance(_label(row)):
        return False
    return dated or role in (None, Role.ADJUSTMENT)


def _label(row: Row) -> str:
    texts = (cell.text for cell in row.cells if cell.type == "text")
    return max(texts, key=lambda text: sum(map(str.isalpha, text)), default="")


def _changes(stated: list[tuple[str, Decimal, bool]]) -> set[Decimal]:
    """From each stated opening balance to each closing one. A mark may mean either sign."""

    def balances(role: Role) -> list[Decimal]:
        own = {(value, marked) for label, value, marked in stated if vocabulary.role(label) is role}
        values = [sign * value for value, marked in sorted(own) for sign in (1, -1)[: 1 + marked]]
        return values if len(own) <= MOST_BALANCES else []

    return {end - start for start in balances(Role.OPENING) for end in balances(Role.CLOSING)}


def _direction(name: str) -> int:
    """1 for money in and -1 for money out; 0 where the name says both or neither."""
    return vocabulary.says("money_in", name) - vocabulary.says("money_out", name)


def _hint(key: str, each: Movements, stated: list[tuple[str, Decimal, bool]]) -> int:
    """The sign that the list's figures need, by its own minus signs, the summary or its name."""
    if each.total < 0:
        return 1
    own = (v for label, v, _ in stated if abs(v) == each.total or vocabulary.plain(label) == key)
    return -1 if any(value < 0 for value in own) else _direction(each.name)


def _by_arithmetic(lists: dict[str, Movements], changes: set[Decimal], hints: Signs) -> Signs:
    """Where lists of equal sums leave more than one way, the one that their names bear out."""
    ways = [
        dict(zip(lists, signs, strict=True))
        for signs in (product((1, -1), repeat=len(lists)) if changes else ())
        if sum(sign * each.total for sign, each in zip(signs, lists.values(), strict=True))
        in changes
    ]
    return max(ways, key=lambda way: sum(way[key] * hints[key] for key in way), default={})


def _by_names(lists: dict[str, Movements], changes: set[Decimal], hints: Signs) -> Signs:
    """Only where all are printed bare and are named as an account's lists, some for each way.

    "Payments" go against the purchases on a card, and against the deposits of a bank account.
    """
    ways = set(hints.values()) - {0}
    open_ones = [each.name for key, each in lists.items() if not hints[key]]
    if any(each.total < 0 for each in lists.values()) or not ways:
        return {}
    if not all(vocabulary.says("money_either_way", name) for name in open_ones):
        return {}
    # Receipts and payments are not yet an account's, and outstanding items never are.
    is_outstanding = any(vocabulary.says("not_posted", each.name) for each in lists.values())
    if is_outstanding or not (changes or len(ways) == 2):
        return {}
    signs = {key: hint or (1 if ways == {-1} else -1) for key, hint in hints.items()}
    if len(set(signs.values())) < 2:
        return {}
    moved = sum(signs[key] * each.total for key, each in lists.items())
    # On a card, what is spent raises the balance.
    way = min((1, -1), key=lambda way: min((abs(way * moved - c) for c in changes), default=0))
    return {key: way * sign for key, sign in signs.items()}
