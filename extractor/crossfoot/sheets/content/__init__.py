"""What goes in which cell."""
