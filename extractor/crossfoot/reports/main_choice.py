"""Which of a document's tables a finance user came for."""

from __future__ import annotations

from math import log2

from crossfoot.model import Row, Table
from crossfoot.values import vocabulary
from crossfoot.values.vocabulary import ColumnMeaning

SAMPLE = 50  # rows
WIDEST_COUNTED = 6  # columns; more do not make a table more wanted
FEW_RECORDS = 3
ASIDES = ("aside", "summary_name", "notes_name", "not_posted", "pending")


def likeliest_main(tables: list[Table]) -> Table:
    """The largest, unless another is of a kind that is more often wanted.

    A weight of 1 counts for as much as twice the size. Transactions and an invoice's lines come
    first, then the first financial statement with totals; summaries, notes and charts come last.
    """
    if len(tables) == 1:
        return tables[0]
    statements = filter(_is_statement, tables)
    first_statement = max(statements, key=lambda table: table.status != "unchecked", default=None)
    return max(tables, key=lambda table: _weight(table) + 2.0 * (table is first_statement))


def _weight(table: Table) -> float:
    records = [row for row in table.rows if row.kind == "data"]
    sample = records[:SAMPLE]
    if not sample:
        return -100.0
    filled = [_filled(sample, index) for index in range(len(table.columns))]
    types = [column.type for column, own in zip(table.columns, filled, strict=True) if own]
    meanings = {vocabulary.heading(column.name) for column in table.columns}
    money = sum(map(_has_money, sample)) / len(sample)
    dated = "date" in types or ColumnMeaning.DATE in meanings
    described = dated and len(table.columns) > 2  # unlike a list of daily balances
    cents = any(cell.style and cell.style.decimals == 2 for cell in sample[0].cells)
    counted = ColumnMeaning.QUANTITY in meanings and len(table.columns) > 3
    priced = counted and (cents or ColumnMeaning.RATE in meanings)
    title = table.title or ""
    return (
        log2(len(records) * max(min(len(types), WIDEST_COUNTED), 1))
        + 2.0 * ("number" in types)
        + 1.0 * money
        + 1.0 * (2 * sum(bool(column.name) for column in table.columns) >= len(table.columns))
        + 2.5 * money * (priced or described)
        + 0.5 * (table.status == "tied")
        - 2.0 * (not described and "text" not in types)
        - 2.0
        * (not _is_statement(table) and any(vocabulary.says(topic, title) for topic in ASIDES))
    )


def _is_statement(table: Table) -> bool:
    title = table.title or ""
    named = vocabulary.says("statement_name", title) and not vocabulary.says("notes_name", title)
    return named and len(table.rows) > FEW_RECORDS


def _filled(rows: list[Row], column: int) -> bool:
    return any(row.cells[column].type != "empty" for row in rows)


def _has_money(row: Row) -> bool:
    """A figure with a currency, thousands or two decimals, unlike a count or a chart's label."""
    styles = (cell.style for cell in row.cells if cell.style and not cell.style.percent)
    return any(style.currency or style.grouped or style.decimals == 2 for style in styles)
