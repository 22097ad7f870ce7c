"""A table's rows and cells."""
