"""Which of the tables found belong together, and what tells them apart."""

from __future__ import annotations

from collections import Counter

from crossfoot.overruling.joins import columns_key, table_key
from crossfoot.values import vocabulary
from crossfoot_addin.window.state.result import Entry, Result

STATEMENTS = ("income_statement", "balance_sheet", "cash_flow_statement", "equity_statement")
FEWEST_STATEMENTS = 2


def describe_tables(result: Result) -> None:
    """A title that several tables share goes on with the first row's label."""
    entries = result.entries
    titles = [e.whole.title or ", ".join(filter(None, e.names)) or "Untitled" for e in entries]
    shared = Counter(titles)
    for entry, title in zip(entries, titles, strict=True):
        cells = (cell for row in entry.whole.rows for cell in row.cells)
        label = next((cell.text for cell in cells if cell.type == "text"), "")
        entry.title = (
            f"{title}: {' '.join(label.split())}" if label and shared[title] > 1 else title
        )
        entry.columns_key, entry.table_key = columns_key(entry.whole), table_key(entry.whole)
    statements = _statements(entries)
    result.statements = statements if len(statements) >= FEWEST_STATEMENTS else []


def _statements(entries: list[Entry]) -> list[Entry]:
    """Of each kind the longest, as a pack's summaries and notes borrow the statements' titles."""
    found: list[Entry] = []
    for topic in STATEMENTS:
        titled = (e for e in entries if vocabulary.says(topic, e.whole.title or ""))
        fresh = [entry for entry in titled if not any(entry is other for other in found)]
        found += sorted(fresh, key=lambda entry: -len(entry.whole.rows))[:1]
    return found
