"""Where a table's columns lie."""
