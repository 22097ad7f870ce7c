"""Characters that are typed to draw: dot leaders, and rules made of dashes and bars."""

from __future__ import annotations

import re
from bisect import bisect
from collections import Counter
from functools import cached_property
from itertools import accumulate, pairwise

from msgspec.structs import replace

from crossfoot.boxes import box_around
from crossfoot.layout.distances import (
    BAR_REACH,
    FLUSH,
    LEADER_START,
    LEADER_STEP,
    LONGEST_NIL,
    STRETCHED_SPACE,
)
from crossfoot.layout.text.chunks import is_typed
from crossfoot.model import Dropped, Page, Rule, Word

FEWEST_STACKED = 3
MOST_NIL_DOTS = 4  # where each stands by itself
FEWEST_BARS = 6  # on a page; fewer are punctuation

_HINTS = ("...", ". .", "…", "··", "· ·", "---", "- - - -", "===", "___", "***", "─", "═", "——")
_DOTS = ".…·"
_DASHES = "-=_─═—+┼┬┴├┤┌┐└┘╔╗╚╝╠╣╦╩╬╟╢╤╧╫╪*"
_BARS = "|│║¦"
_BAR = re.compile(f"([{_BARS}]+)")
_ENDS_IN_DOT = re.compile(r"(?![A-Z]\w{,3}\.$)[^.]*[^.\d]\.")
_DRAWN = re.compile(r"([.·]{4,}|…[.…]+|[-=_─═—]{4,})")
_FILLED = re.compile(r"([.·]{4,}|…[.…]+|[-=_─═—]{4,}|(?<=[A-Z]{4})\.(?=[A-Z]{4}))")


def may_hold_marks(text: str) -> bool:
    return any(hint in text for hint in _HINTS)


class TypedMarks:
    """Takes the drawing out of a page's lines, and keeps it as rules and dropped text."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.across: list[Rule] = []
        self._bars: list[Word] = []
        self.dropped: list[Dropped] = []

    def without_bars(self, words: list[Word]) -> list[Word]:
        """A line printer sets its bars hard against the text on either side."""
        pieces = [piece for word in words for piece in _cut_at_bars(word)]
        bars = [word for word in pieces if _BAR.fullmatch(word.text)]
        columns = Counter(round(bar.x0) for bar in bars)
        if len(bars) < FEWEST_BARS or max(columns.values()) < FEWEST_STACKED:
            return words
        self._bars = bars
        for bar in bars:
            self._drop([bar], "rule")
        return [word for word in pieces if not _BAR.fullmatch(word.text)]

    def down(self) -> list[Rule]:
        """The bars, each run on to the next line's bar or to a typed rule."""
        levels = sorted({rule.at for rule in self.across})
        rules: list[Rule] = []
        for bar in sorted(self._bars, key=lambda bar: (round(bar.x0), bar.top)):
            x, reach = (bar.x0 + bar.x1) / 2, BAR_REACH * bar.size
            near = levels[bisect(levels, bar.top - reach) : bisect(levels, bar.bottom + reach)]
            top, bottom = min([bar.top, *near]), max([bar.bottom, *near])
            if rules and abs(rules[-1].at - x) < 1 and top - rules[-1].end < reach:
                top = rules.pop().start
            rules.append(Rule(x, top, bottom))
        return rules

    def without_marks(self, line: list[Word]) -> list[Word]:
        if not any(word.text.strip(_DASHES) for word in line):
            is_rule = any(len(word.text) > 2 for word in line) or len(_runs(line, _DASHES)) == 1
            if is_rule:
                self.across += [Rule((w.top + w.bottom) / 2, w.x0, w.x1) for w in line]
                self._drop(line, "rule")
                return []
        kept: list[Word] = []
        for run in _runs([piece for word in line for piece in _pieces(word)], _DOTS):
            first = run[0]
            before = kept[-1] if kept else None
            if not first.text.strip(_DOTS) and self._is_leader(run, before):
                self._drop(run, "dot leader")
                if before and _ends_in_leader(before, run):
                    kept[-1] = replace(before, text=before.text[:-1])
            elif first.text[0] not in _DOTS and _DRAWN.fullmatch(first.text) and _wide(run):
                self._drop(run, "rule")
            else:
                kept += run
        self._underline_flanked(line, kept)
        return kept

    def _underline_flanked(self, line: list[Word], kept: list[Word]) -> None:
        """In "---- Past due ----" the dashes show what the heading spans."""
        start = None
        for word in line:
            if start is None and word.text.startswith("--") and kept:
                start = word
                if not word.text.strip("-"):
                    continue
            if start is not None and word.text.endswith("--"):
                self.across.append(Rule(word.bottom, start.x0, word.x1))
                start = None

    def _is_leader(self, run: list[Word], before: Word | None) -> bool:
        """Dots in a figure's place stand for nil, and are no leader."""
        first, end = run[0], run[-1].x1
        width = (end - first.x0) / first.size
        follows = before is not None and first.x0 - before.x1 < LEADER_START * first.size
        follows_label = follows and before is not None and any(map(str.isalpha, before.text))
        flush = sum(self._figure_ends[round(end) + step] for step in (-1, 0, 1)) > 1
        if flush and width < 2 * LONGEST_NIL and not follows_label:
            return False
        spaced = len(run) > MOST_NIL_DOTS
        return width > LONGEST_NIL or spaced or (follows and (len(run) > 1 or len(first.text) > 1))

    @cached_property
    def _figure_ends(self) -> Counter[int]:
        return Counter(round(word.x1) for word in self.page.words if word.text[-1].isdigit())

    def _drop(self, words: list[Word], reason: str) -> None:
        text = " ".join(word.text for word in words)
        self.dropped.append(Dropped(self.page.number, text, reason, box_around(words)))


def may_hold_bars(text: str) -> bool:
    return any(bar in text for bar in _BARS)


def _cut_at_bars(word: Word) -> list[Word]:
    texts = [text for text in _BAR.split(word.text) if text]
    return [word] if len(texts) == 1 or not is_typed(word) else _cut(word, texts)


def _cut(word: Word, texts: list[str]) -> list[Word]:
    """A word of fixed pitch, in the pieces that make up its text."""
    pitch = (word.x1 - word.x0) / len(word.text)
    edges = pairwise(word.x0 + pitch * count for count in accumulate(map(len, texts), initial=0))
    return [replace(word, text=t, x0=x0, x1=x1) for t, (x0, x1) in zip(texts, edges, strict=True)]


def _pieces(word: Word) -> list[Word]:
    """The word, cut where a run of dots or dashes is joined to its text."""
    texts = [text for text in _DRAWN.split(word.text) if text]
    if len(texts) == 1:
        return [word]
    if is_typed(word) and word.text.isupper():
        # In "DATE.....AMOUNT.DETAILS" dots fill every space, even where there is room for one.
        cut = _cut(word, [text for text in _FILLED.split(word.text) if text])
        return [piece for piece in cut if piece.text != "."]
    # Only the word's width is known: a letter counts as half an em, and the marks share the rest.
    marks = sum(len(text) for text in texts if _DRAWN.fullmatch(text))
    width = word.x1 - word.x0
    letter = max(word.size / 2, width / len(word.text))
    letter = min(letter, width / (len(word.text) - marks + marks / 2))
    mark = (width - letter * (len(word.text) - marks)) / marks
    pieces, x = [], word.x0
    for text in texts:
        end = x + len(text) * (mark if _DRAWN.fullmatch(text) else letter)
        pieces.append(replace(word, text=text, x0=x, x1=end))
        x = end
    return pieces


def _runs(words: list[Word], marks: str) -> list[list[Word]]:
    """Each word alone, but neighbours made of `marks` together."""
    runs: list[list[Word]] = []
    for word in words:
        last = runs[-1][-1] if runs else None
        if last and not (last.text + word.text).strip(marks) and _run_on(last, word):
            runs[-1].append(word)
        else:
            runs.append([word])
    return runs


def _run_on(left: Word, right: Word) -> bool:
    """Marks that are typed close up end at the least gap; single dots may be spread wide."""
    gap = (right.x0 - left.x1) / right.size
    if _DRAWN.fullmatch(left.text) and _DRAWN.fullmatch(right.text):
        return gap < FLUSH
    return gap < (LEADER_STEP if left.text == right.text == "." else STRETCHED_SPACE)


def _wide(run: list[Word]) -> bool:
    return run[-1].x1 - run[0].x0 > LONGEST_NIL * run[0].size / 2


def _ends_in_leader(word: Word, run: list[Word]) -> bool:
    """Whether a label's last dot is the first of a spaced leader, and ends no "Inc."."""
    if len(run) < 2 or not _ENDS_IN_DOT.fullmatch(word.text):
        return False
    return abs(run[0].x0 - word.x1 - run[1].x0 + run[0].x1) < FLUSH / 2 * word.size
