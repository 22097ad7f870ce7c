"""What stands around a table: its title, and the facts that the report states."""
