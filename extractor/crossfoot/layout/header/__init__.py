"""Which lines are a table's header, and what they call each column."""
