"""Small print that hangs on a word. Left in, a raised 1 after 250 would read as 2501."""

from __future__ import annotations

from bisect import bisect
from operator import attrgetter

from msgspec.structs import replace

from crossfoot.boxes import box_around
from crossfoot.layout.distances import MARK_RISE, OVERLAP, SMALL_PRINT, WIDE_SPACE
from crossfoot.model import Dropped, Word
from crossfoot.values.vocabulary import phrases

LONGEST_MARK = 9  # characters: "(1)(2)(3)"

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
    # On most pages the only larger text is the title, so few words are near any.
    highest, lowest = baselines[0] - 2 * limit, baselines[-1] + limit
    for small in [word for word in words if highest < word.bottom < lowest]:
        if small.size >= limit or not _may_be_mark(small.text):
            continue
        low, high = small.bottom - small.size, small.bottom + small.size * 1.2
        near = owners[bisect(baselines, low) : bisect(baselines, high)]
        left, right = small.x0 - limit, small.x1 + limit
        near = [owner for owner in near if left < owner.x1 and owner.x0 < right]
        owner = next((owner for owner in near if _hangs_on(small, owner)), None) if near else None
        if owner is None:
            continue
        raised = owner.bottom - small.bottom > MARK_RISE * owner.size
        follows = abs(small.x0 - owner.x1) < OVERLAP * owner.size
        if raised and not (follows and _is_ending(owner, small)):
            dropped.append(Dropped(page, small.text, "footnote mark", box_around([small])))
            changed[id(small)] = None
        elif follows and id(owner) not in changed:
            changed[id(owner)] = replace(owner, text=owner.text + small.text, x1=small.x1)
            changed[id(small)] = None
    return [kept for word in words if (kept := changed.get(id(word), word))] if changed else words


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


def _is_ending(owner: Word, small: Word) -> bool:
    unit = owner.text.lstrip("0123456789(/").rpartition("/")[2]
    # Raised cents, as on a price tag, would otherwise be lost without a trace in the figure.
    cents = len(small.text) == 2 and small.text.isdigit() and owner.text[-1] in ".,"
    return cents or small.text in _RAISED_ENDINGS or (small.text in "23" and unit in _SQUARED_UNITS)
