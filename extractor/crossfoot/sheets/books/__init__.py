"""The `Book` interface, and its writer for files."""
