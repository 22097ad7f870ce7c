"""Which rows are records, and which are totals, balances or memos."""
