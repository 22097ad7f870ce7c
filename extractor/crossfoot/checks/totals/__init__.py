"""Which rows each printed total adds."""
