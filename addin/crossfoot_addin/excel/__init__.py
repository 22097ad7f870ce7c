"""The link to a running Excel."""
