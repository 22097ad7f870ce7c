"""The panels beside the page: tables, preview, choices and checks."""
