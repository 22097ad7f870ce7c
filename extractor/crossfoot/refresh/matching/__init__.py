"""Which column of a new report is which of the last one, and whether it is the same report."""
