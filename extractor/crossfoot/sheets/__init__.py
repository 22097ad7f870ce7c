"""Tables as workbooks, CSV, JSON and DataFrames."""
