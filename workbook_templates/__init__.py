"""Ready workbooks, the invented reports that they hold, and the script that builds both."""
