"""Building, installing and checking the add-in."""
