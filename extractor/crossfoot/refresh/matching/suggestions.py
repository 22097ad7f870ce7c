"""Guesses, for the user to confirm, which column stands for one that is missing."""

from __future__ import annotations

from difflib import SequenceMatcher

from crossfoot.choices import fold
from crossfoot.refresh.matching.families import Members, months_between
from crossfoot.refresh.matching.profiles import Profile
from crossfoot.values import vocabulary
from crossfoot.values.vocabulary import ColumnMeaning

LIKELY_RENAMED = 0.5  # the likeness from which a mapping is suggested

_PARTICULAR = {ColumnMeaning.DEBIT, ColumnMeaning.CREDIT, ColumnMeaning.BALANCE, ColumnMeaning.RATE}


def suggested(missing: Members, spare: Members) -> dict[int, int]:
    """By spelling, meaning and values. Never one of another type, side or sign."""
    scores = []
    for number, one in missing.items():
        fitting = {n: other for n, other in spare.items() if _is_fit(one, other)}
        alone = len(fitting) == 1 and sum(o.type == one.type for o in missing.values()) == 1
        for new, other in fitting.items():
            scores.append((_likeness(one, other) + alone, number, new))
    found: dict[int, int] = {}
    for score, number, new in sorted(scores, key=lambda entry: -entry[0]):  # leftmost first
        is_twin = sum(o.wording.family == spare[new].wording.family for o in spare.values()) > 1
        is_stale = is_twin and months_between(missing[number], spare[new]) <= -12
        if score >= LIKELY_RENAMED and not is_stale and new not in found.values():
            found.setdefault(number, new)
    return found


def _is_fit(one: Profile, other: Profile) -> bool:
    meanings = {vocabulary.heading(one.name), vocabulary.heading(other.name)}
    same_side = len(meanings) == 1 or not one.holds_figures or meanings.isdisjoint(_PARTICULAR)
    return one.type in (None, other.type) and same_side and one.sign * other.sign >= 0


def _likeness(one: Profile, other: Profile) -> float:
    meaning = vocabulary.heading(one.name)
    same_meaning = meaning is not None and meaning == vocabulary.heading(other.name)
    short, long = sorted((fold(one.name), fold(other.name)), key=len)
    # Spelling tells "Days past due 1 - 30" from "31 - 60", but not two kinds of date.
    spelling = SequenceMatcher(None, short, long).ratio() * (meaning is not ColumnMeaning.DATE)
    return spelling + same_meaning + bool(short and short in long) / 2 + one.share_in(other)
