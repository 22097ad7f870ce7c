"""Makes one table of the boxes that a report is printed in."""
