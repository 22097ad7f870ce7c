"""Scores a whole reading, and where it has faults, looks for a better one."""

from crossfoot.judging.close_calls import note_close_calls
from crossfoot.judging.search import SearchResult, best_reading

__all__ = ["SearchResult", "best_reading", "note_close_calls"]
