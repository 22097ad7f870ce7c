"""The Excel side of Crossfoot."""
