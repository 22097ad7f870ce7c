"""Signs that the new table is only a part of the last one, or that the last was a part of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from crossfoot.model import Table
from crossfoot.refresh.matching.profiles import SAMPLE_ROWS, Held
from crossfoot.sheets.store.hidden_sheet import Import
from crossfoot.values.vocabulary import plain

FEWEST_LINES = 3
MOVED_OUT = 0.25  # of the lines, for their standing elsewhere to be no chance
GROWN = 1.5  # a statement gains a few lines in a month, and not half as many again


def other_extent(
    target: Import,
    held: Held,
    table: Table,
    others: Sequence[Table],
    found: Table,
    *,
    is_same_file: bool,
) -> Iterator[str]:
    """A listing's words change every month, so there only format 1, read otherwise, is in doubt."""
    is_format_1 = not any(field.origin for field in target.fields)
    if target.sample or not (is_format_1 or target.layout == "printed"):
        return
    columns = (held.get(heading, ()) for heading in target.headings)
    texts = ({plain(cell) for cell in cells if isinstance(cell, str)} for cells in columns)
    before, now = max(texts, key=len, default=set()), _texts(found)
    lost = before - now
    alike = [one for one in others if one is not found and len(one.columns) == len(found.columns)]
    for other in alike if len(lost) >= FEWEST_LINES else ():
        if len(lost & _texts(other)) >= max(FEWEST_LINES, MOVED_OUT * len(before)):
            yield f"many of its lines now stand in another table, on page {other.pages[0]}"
            return
    if is_format_1 and not target.recipe.rows and _has_grown(target, held, table):
        yield "the last report was read as a part of what is now one larger table"
    elif is_format_1 and is_same_file and target.layout != "printed":
        records = sum(row.kind == "data" for row in table.rows)
        if records != target.rows:
            yield f"the same file now gives {records:,} rows, where it gave {target.rows:,}"


def _has_grown(target: Import, held: Held, table: Table) -> bool:
    """A statement has many more lines, or a listing has sections where it had none."""
    if target.layout == "printed":
        lines = max(target.rows, *map(len, held.values()), 0)
        return sum(row.kind == "data" for row in table.rows) > GROWN * lines + FEWEST_LINES
    had_sections = any(field.role == "section" for field in target.fields)
    return not had_sections and sum(row.kind == "section" for row in table.rows) > 1


def _texts(table: Table) -> set[str]:
    rows = table.rows[: 2 * SAMPLE_ROWS]
    return {plain(cell.text) for row in rows for cell in row.cells if cell.type == "text"}
