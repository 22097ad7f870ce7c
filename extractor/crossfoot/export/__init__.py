"""Tables as CSV, JSON and DataFrames."""
