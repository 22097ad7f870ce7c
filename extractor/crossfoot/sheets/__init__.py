"""Tables in a workbook."""
