"""The stored format: what a workbook remembers of its imports."""
