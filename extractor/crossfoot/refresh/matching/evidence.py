"""Decides which of a new report's columns is which of the last one's, where there is no doubt."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cache

from msgspec.structs import replace

from crossfoot.refresh.matching.families import Members, pair_family
from crossfoot.refresh.matching.profiles import Profile
from crossfoot.values import vocabulary
from crossfoot.values.heading_periods import wording_of

SAME_WORDS = 0.6  # of a column's distinct texts, for it to be the same column
SAME_FIGURES = 0.95  # a revised budget keeps most of the original's
SAME_SPELLING = 0.9
MOSTLY_EMPTY = 0.5  # the share of its cells that are filled
STRAY_FIGURES = 0.1  # likewise, of a column of figures with no heading
STEM = 4  # letters from which a final "s" is a plural's

_Key = Callable[[Profile], Hashable]


class ColumnMatch:
    """Columns are matched by wording first. Those that match give the others their place.

    `chosen` says that the old columns are only those that the user picked from the report.
    """

    def __init__(
        self,
        old: Sequence[Profile],
        new: Sequence[Profile],
        given: Mapping[int, int | None],
        *,
        chosen: bool = False,
        appending: bool = False,
    ) -> None:
        self._old, self._new, self._chosen, self._appending = old, new, chosen, appending
        self.pairs = dict(given)  # from old to new; None for one that stays empty
        self.reasons: dict[int, str] = {}  # for those whose wording has changed
        named = {number: one for number, one in self._unmatched().items() if not one.is_blank}
        self.pairs |= self._by_wording(_wording, named)
        for number, one in self._unmatched().items():
            for alias in one.aliases:
                if number not in self.pairs:
                    self.pairs |= self._by_wording(_wording, {number: replace(one, name=alias)})
        self._by_gist()
        self._unheaded()
        self._by_values()
        self._by_place()
        for number, one in self._unmatched().items():
            if self._is_dispensable(number, one):
                self.pairs[number] = None

    def excuse_figures(self, *, dated_only: bool) -> None:
        """Where the earlier reports' figures stay, it is enough that most columns of them match."""
        figures = {n: one for n, one in enumerate(self._old) if one.holds_figures}
        lacking = [number for number in figures if number not in self.pairs]
        if 2 * len(lacking) < len(figures):
            self.pairs |= {n: None for n in lacking if figures[n].wording.grain or not dated_only}

    def between_neighbours(self, number: int) -> list[int]:
        """The unmatched new columns that stand where this old one stood."""
        left, right = self._neighbours(number)
        return [n for n in self._spare() if left[1] < n < right[1]]

    def _unmatched(self) -> Members:
        return {number: one for number, one in enumerate(self._old) if number not in self.pairs}

    def _spare(self) -> Members:
        taken = set(self.pairs.values())
        return {number: one for number, one in enumerate(self._new) if number not in taken}

    def _by_wording(self, key: _Key, old: Members) -> dict[int, int | None]:
        families: dict[Hashable, tuple[Members, Members]] = defaultdict(lambda: ({}, {}))
        for side, members in enumerate((old, self._spare())):
            for number, one in members.items():
                families[key(one)][side][number] = one
        pairs: dict[int, int | None] = {}
        for olds, news in families.values():
            if olds and news:
                pairs |= pair_family(olds, news, chosen=self._chosen, appending=self._appending)
        return pairs

    def _by_gist(self) -> None:
        """In its place, a heading may gain or lose a plural, a currency or a period's length."""
        named = {number: one for number, one in self._unmatched().items() if not one.is_blank}
        found = {
            number: new
            for number, new in self._by_wording(_gist, named).items()
            if new in self.between_neighbours(number)
            and _may_be_same(self._old[number], self._new[new])
        }
        self.pairs |= found
        self.reasons |= dict.fromkeys(found, "its wording and place")

    def _unheaded(self) -> None:
        """Columns without a heading are the same if they are as many, in the same places."""
        blank = {number: one for number, one in self._unmatched().items() if one.is_blank}
        for number, new in self._by_wording(_wording, blank).items():
            if self._old[number].index < 0 or new in self.between_neighbours(number):
                self.pairs[number] = new

    def _by_values(self) -> None:
        """Of those that stand where it stood, just one holds what it held."""
        for number, one in self._placeable().items():
            spare = (n for n in self.between_neighbours(number) if self._new[n].type == one.type)
            same = [n for n in spare if _has_same_values(one, self._new[n])]
            rivals = sum(o.type == one.type for o in self._unmatched().values()) > 1
            # Among several renamed figures, they may have moved on to the "prior" column.
            if (
                len(same) == 1
                and not (one.holds_figures and rivals)
                and _may_be_same(one, self._new[same[0]])
            ):
                self.pairs[number], self.reasons[number] = same[0], "its values"

    def _placeable(self) -> Members:
        """A place never chooses between this year's column and last year's."""
        spare = [one.wording for one in self._spare().values()]
        return {
            number: one
            for number, one in self._unmatched().items()
            if one.present and one.type
            if all(other == one.wording or other.family != one.wording.family for other in spare)
        }

    def _by_place(self) -> None:
        placed = dict(self._placed())
        same = {n for n, new in placed.items() if _has_same_values(self._old[n], self._new[new])}
        all_placed = len(self.pairs) + len(placed) == len(self._old) == len(self._new)
        is_anchored = 2 * len(self.pairs) >= len(self._old) or (
            all_placed and bool(same or self.reasons)
        )
        for number, new in placed.items():
            one, other = self._old[number], self._new[new]
            if number in same:
                self.reasons[number] = "its values"
            elif is_anchored and (one.is_blank or other.is_blank):
                self.reasons[number] = "its place"
            elif _is_misspelt(one, other) or self._has_words_of_neighbours(number, new):
                self.reasons[number] = "its wording and place"
            elif self._has_rolled_on(number, placed):
                self.reasons[number] = "last time's figures, which have moved on by a column"
        self.pairs |= {number: new for number, new in placed.items() if number in self.reasons}

    def _placed(self) -> Iterator[tuple[int, int]]:
        """Pairs of one type, where as many of it stand between the same neighbours as before."""
        gaps = defaultdict(list)
        for number, one in self._placeable().items():
            gaps[self._neighbours(number), one.type].append(number)
        for ((left, _), kind), numbers in gaps.items():
            spare = [n for n in self.between_neighbours(numbers[0]) if self._new[n].type == kind]
            if self._chosen:  # others stand between them, so only the distance can tell
                spots = [left[1] + self._old[number].index - left[0] for number in numbers]
                spare = [spot for spot in spots if spot in spare]
            if len(spare) == len(numbers):
                pairs = zip(numbers, spare, strict=True)
                yield from (p for p in pairs if _may_be_same(self._old[p[0]], self._new[p[1]]))

    def _neighbours(self, number: int) -> tuple[tuple[int, int], tuple[int, int]]:
        """The old and new places of the nearest matched column on each side."""
        at = self._old[number].index
        places = [
            (self._old[n].index, new)
            for n, new in self.pairs.items()
            if new is not None and self._old[n].present and self._old[n].index >= 0
        ]
        left = max((place for place in places if place[0] < at), default=(-1, -1))
        return left, min((p for p in places if p[0] > at), default=(-1, len(self._new)))

    def _has_words_of_neighbours(self, number: int, new: int) -> bool:
        """A heading that spans or wraps is easily shared out otherwise from month to month."""
        one, other = self._old[number], self._new[new]
        before, now = set(one.wording.words), set(other.wording.words)
        old_beside = [column for column in self._old if abs(column.index - one.index) == 1]
        new_beside = [column for column in self._new if abs(column.index - other.index) == 1]
        was_beside, is_beside = (
            {word for column in beside for word in column.wording.words}
            for beside in (old_beside, new_beside)
        )
        gained, lost = now - before, before - now
        shares = bool(before & now) or bool(one.wording.grain and other.wording.grain)
        is_swap = gained and lost and len(before & now) < 2
        return shares and not is_swap and gained <= was_beside and lost <= is_beside

    def _has_rolled_on(self, number: int, placed: Mapping[int, int]) -> bool:
        """Last time's "current" is now in the place of its "prior", and not the reverse."""

        def moved(source: int, to: int) -> bool:
            one = self._old[source]
            return one.holds_figures and one.share_in(self._new[placed[to]]) >= SAME_FIGURES

        beside = (n for n in (number - 1, number + 1) if n in placed)
        return any(moved(number, other) != moved(other, number) for other in beside)

    def _is_dispensable(self, number: int, one: Profile) -> bool:
        """Whether its absence is no loss. If another could be meant, the user must say."""
        if not one.present or one.type is None or one.cells == []:
            return True
        if any(self._new[n].type == one.type for n in self.between_neighbours(number)):
            return False
        if one.holds_figures and not one.is_blank:
            has_others = any(self._new[n].holds_figures for n in self.pairs.values() if n)
            return has_others and bool(one.wording.grain) and not one.wording.words
        return one.filled <= (STRAY_FIGURES if one.holds_figures else MOSTLY_EMPTY)


def _wording(column: Profile) -> Hashable:
    return (column.wording.family, column.type if column.is_blank else None)


def _gist(column: Profile) -> Hashable:
    wording = wording_of(_currency().sub(" ", column.name))
    words = set(wording.words).difference(vocabulary.phrases("provisional"))
    lengths = words.intersection(vocabulary.phrases("period_length") if wording.grain else ())
    words -= lengths | {word for word in words if lengths and word.isdigit() and int(word)}
    stems = frozenset(word.removesuffix("s") if len(word) > STEM else word for word in words)
    return stems, bool(wording.grain)


def _may_be_same(one: Profile, other: Profile) -> bool:
    """Not if they name different currencies, or if their headings or figures are opposites."""
    before, now = (set(_currency().findall(column.name)) for column in (one, other))
    if before and now and before != now:
        return False
    sides = {vocabulary.ColumnMeaning.DEBIT, vocabulary.ColumnMeaning.CREDIT}
    are_opposite = {vocabulary.heading(one.name), vocabulary.heading(other.name)} == sides
    return not are_opposite and one.sign * other.sign >= 0


def _has_same_values(one: Profile, other: Profile) -> bool:
    return one.share_in(other) >= (SAME_FIGURES if one.holds_figures else SAME_WORDS)


def _is_misspelt(one: Profile, other: Profile) -> bool:
    """Cut short or misread by a letter or so, with the same figures and signs in it."""
    before, now = ("".join(column.wording.words) for column in (one, other))
    marks = {"".join(letter for letter in text if not letter.isalpha()) for text in (before, now)}
    is_near = abs(len(before) - len(now)) <= 1 and len(marks) == 1
    same_count = len(one.wording.words) == len(other.wording.words)
    # "MTD" is not "YTD", however long the rest of the heading is.
    changed = set(one.wording.words) ^ set(other.wording.words)
    is_long = bool(changed) and all(len(word) > STEM for word in changed)
    likeness = SequenceMatcher(None, before, now).ratio()
    return is_near and same_count and is_long and likeness >= SAME_SPELLING


@cache
def _currency() -> re.Pattern[str]:
    codes = "|".join(code for code in vocabulary.phrases("currency") if code.isupper())
    return re.compile(rf"(?:\b[A-Z]{{1,2}})?[$£€¥₹]|\b(?:{codes})\b")
