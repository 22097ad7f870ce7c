"""Text from a picture. Imported only when a page needs it, as its libraries are slow to load."""
