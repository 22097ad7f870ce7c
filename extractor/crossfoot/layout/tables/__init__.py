"""Where on its pages each table lies, and which parts are one table."""
