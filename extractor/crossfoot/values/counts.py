"""A printed number of records."""

from __future__ import annotations

import re

from crossfoot.model import Count
from crossfoot.values import vocabulary

LONGEST_LABEL = 60  # characters; anything longer is prose
_COUNT = r"(?<![\w.,/-])(\d\d?\d?(?:[,.]\d\d\d)?|\d\d\d\d\d?\d?)"


def printed_count(text: str, page: int) -> Count | None:
    """The count in "412 transactions" or "Number of checks: 412"."""
    if len(text) > LONGEST_LABEL or not vocabulary.says("records", text):
        return None
    words = vocabulary.folded(text)
    found = vocabulary.pattern(_COUNT + r" (?:{records})\b").search(words)
    if not found and vocabulary.says("number_of", text):
        found = re.search(rf"[\s:(=]{_COUNT}\)?$", words)
    return Count(text, int(re.sub(r"\D", "", found[1])), page) if found else None
