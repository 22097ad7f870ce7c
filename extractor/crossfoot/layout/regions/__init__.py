"""Where on its pages each table lies, and which of its lines are the header."""
