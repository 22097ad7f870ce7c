"""Tables as aligned text. Nothing passes through a renderer that would read markup in it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size

from crossfoot.cli.chosen_tables import Found
from crossfoot.cli.console import printable, say
from crossfoot.model import Row, Table

FIRST_ROWS = 5
LAST_ROWS = 3
WIDEST_TEXT = 32  # in a column of text; figures and dates are never cut


def show(file: str, found: Sequence[Found], *, full: bool) -> None:
    say(file)
    for one in found:
        table = one.table
        say()
        say(str(one))
        for line in _grid(table, full):
            say(f"  {line}".rstrip())
        say(f"{table.status.capitalize()}: {table.verdict}")
        for line in one.findings(full=full):
            say(line)
    say()


def _grid(table: Table, full: bool) -> Iterator[str]:
    hidden = 0 if full else len(table.rows) - FIRST_ROWS - LAST_ROWS
    rows = table.rows[:FIRST_ROWS] + table.rows[-LAST_ROWS:] if hidden > 1 else table.rows
    lines = [
        [printable(column.name) for column in table.columns],
        [f"({column.type})" for column in table.columns],
        *map(_texts, rows),
    ]
    columns = []
    for column, texts in zip(table.columns, zip(*lines, strict=True), strict=True):
        width = max(map(cell_len, texts))
        if column.type == "text" and not full and len(table.columns) > 1:
            width = min(width, WIDEST_TEXT)
        columns.append([_fitted(text, width, column.type == "number") for text in texts])
    kinds = ["", "", *("" if row.kind == "data" else f"[{row.kind}]" for row in rows)]
    for number, cells in enumerate(zip(*columns, kinds, strict=True)):
        if hidden > 1 and number == len(lines) - LAST_ROWS:
            yield f"... {hidden:,} more rows"
        yield "  ".join(cells)


def _texts(row: Row) -> list[str]:
    return [printable(cell.text) + (" (?)" if cell.doubt else "") for cell in row.cells]


def _fitted(text: str, width: int, to_right: bool) -> str:
    spare = width - cell_len(text)
    if spare < 0:
        return set_cell_size(text, width - 3) + "..."
    return " " * spare + text if to_right else text + " " * spare
