"""Small print that hangs on a word. Left in, a raised 1 after 250 would read as 2501."""

from __future__ import annotations

import re
from bisect import bisect
from operator import attrgetter

from msgspec.structs import replace

from crossfoot.boxes import box_around
from crossfoot.layout.distances import MARK_RISE, OVERLAP, SMALL_PRINT, WIDE_SPACE
from crossfoot.model import Dropped, Word
from crossfoot.values.vocabulary import phrases

LONGEST_MARK = 9  # characters: "(1)(2)(3)"
MOST_NOTES = 40

_CENTS = re.compile(r"\d\d[-)€]?")
_WHOLE = re.compile(r"[-−(+]*(?:[A-Z]{0,2}[$£€])?[-−(]?(?:\d{1,3}(?:[,.']\d{3})*|\d+)[€$£]?")
_RAISED_ENDINGS = frozenset(phrases("raised_ending"))
_SQUARED_UNITS = frozenset(phrases("squared_unit"))
_bottom = attrgetter("bottom")


def without_footnote_marks(words: list[Word], page: int, dropped: list[Dropped]) -> list[Word]:
    """Raised endings ("1st", "m2") and subscripts join their word; other raised marks go."""
    sizes = {word.size for word in words}
    smallest = min(sizes, default=0.0)
    if smallest >= SMALL_PRINT * max(sizes, default=0.0):
        return words
    owners = sorted([w for w in words if SMALL_PRINT * w.size > smallest], key=_bottom)
    baselines = [owner.bottom for owner in owners]
    limit = SMALL_PRINT * max(sizes)
    changed: dict[int, Word | None] = {}
    hanging: list[tuple[Word, Word]] = []
    loose: list[Word] = []  # small print near larger text that hangs on none of it
    # On most pages the only larger text is the title, so few words are near any.
    highest, lowest = baselines[0] - 2 * limit, baselines[-1] + limit
    for small in [word for word in words if highest < word.bottom < lowest]:
        if small.size >= limit or not _may_be_mark(small.text):
            continue
        low, high = small.bottom - small.size, small.bottom + small.size * 1.2
        near = owners[bisect(baselines, low) : bisect(baselines, high)]
        left, right = small.x0 - limit, small.x1 + limit
        near = [owner for owner in near if left < owner.x1 and owner.x0 < right]
        if owner := next((owner for owner in near if _hangs_on(small, owner)), None):
            hanging.append((owner, small))
        elif not small.text.isalnum():
            loose.append(small)
    cents = _raised_cents(hanging)
    point = "," if any("." in owner.text for owner, _ in cents) else "."
    for owner, small in cents:
        whole, currency = owner.text.rstrip("€$£"), owner.text.lstrip("-−(0123456789.,'")
        text = f"{whole}{point}{small.text}{currency * (whole != owner.text)}"
        changed |= {id(owner): replace(owner, text=text, x1=small.x1), id(small): None}
    for owner, small in hanging:
        raised = owner.bottom - small.bottom > MARK_RISE * owner.size
        follows = abs(small.x0 - owner.x1) < OVERLAP * owner.size
        if id(small) in changed:
            continue
        if raised and not (follows and _is_ending(owner, small)):
            mark = [small, *(rest for rest in loose if _goes_on(small, rest))]
            text = "".join(word.text for word in mark)
            dropped.append(Dropped(page, text, "footnote mark", box_around(mark)))
            changed |= dict.fromkeys(map(id, mark))
        elif follows and id(owner) not in changed:
            changed[id(owner)] = replace(owner, text=owner.text + small.text, x1=small.x1)
            changed[id(small)] = None
    return [kept for word in words if (kept := changed.get(id(word), word))] if changed else words


def _raised_cents(hanging: list[tuple[Word, Word]]) -> list[tuple[Word, Word]]:
    """Two small digits after each whole figure, unless they count up as footnotes do."""
    found = [
        (owner, small)
        for owner, small in hanging
        if small.x0 > owner.x0 and _CENTS.fullmatch(small.text) and _WHOLE.fullmatch(owner.text)
    ]
    values = {int(small.text[:2]) for _, small in found}
    if (
        values
        and min(values) >= 10
        and max(values) < min(min(values) + 2 * len(values), MOST_NOTES)
    ):
        return [
            pair for pair in found if pair[0].bottom - pair[1].bottom < MARK_RISE * pair[0].size
        ]
    return found


def _may_be_mark(text: str) -> bool:
    is_word = len(text) > 2 and text.isalpha() and text not in _RAISED_ENDINGS
    return len(text) <= LONGEST_MARK and not is_word


def _hangs_on(small: Word, owner: Word) -> bool:
    gap = max(small.x0 - owner.x1, owner.x0 - small.x1)
    return (
        small.size < SMALL_PRINT * owner.size
        and -OVERLAP * owner.size < gap < WIDE_SPACE * owner.size
        and owner.top - OVERLAP * owner.size < (small.top + small.bottom) / 2 < owner.bottom
    )


def _goes_on(mark: Word, rest: Word) -> bool:
    """The ")" of a mark that is drawn in two parts."""
    is_level = abs(rest.bottom - mark.bottom) < OVERLAP * mark.size
    return is_level and -OVERLAP * mark.size < rest.x0 - mark.x1 < WIDE_SPACE * mark.size


def _is_ending(owner: Word, small: Word) -> bool:
    unit = owner.text.lstrip("0123456789(/").rpartition("/")[2]
    # Raised cents, as on a price tag, would otherwise be lost without a trace in the figure.
    cents = len(small.text) == 2 and small.text.isdigit() and owner.text[-1] in ".,"
    return cents or small.text in _RAISED_ENDINGS or (small.text in "23" and unit in _SQUARED_UNITS)
