"""A table's columns and their headings."""
