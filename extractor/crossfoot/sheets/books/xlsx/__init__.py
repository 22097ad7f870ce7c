"""What the file writer adds to openpyxl, which neither moves references nor keeps drawings."""
