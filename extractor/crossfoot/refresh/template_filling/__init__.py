"""Puts anyone's report under a template's headings, by what its columns mean."""
