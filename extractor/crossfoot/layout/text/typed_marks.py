"""Characters that are typed to draw: dot leaders, and rules made of dashes and bars."""

from __future__ import annotations

import re

from msgspec.structs import replace

from crossfoot.boxes import box_around
from crossfoot.layout.distances import LEADER_START, LONGEST_NIL, STRETCHED_SPACE
from crossfoot.model import Dropped, Rule, Word

FEWEST_BARS = 6  # on a page; fewer are punctuation

_HINTS = ("...", ". .", "…", "··", "· ·", "---", "- - - -", "===", "___", "***", "─", "═", "——")
_DOTS = ".…·"
_DASHES = "-=_─═—+┼┬┴├┤┌┐└┘*"
_BARS = frozenset("|│║¦")
_DRAWN = re.compile(r"([.·]{4,}|…[.…]+|[-=_─═—]{4,})")


def may_hold_marks(text: str) -> bool:
    return any(hint in text for hint in _HINTS)


class TypedMarks:
    """Takes the drawing out of a page's lines, and keeps it as rules and dropped text."""

    def __init__(self, page: int) -> None:
        self.page = page
        self.across: list[Rule] = []
        self.down: list[Rule] = []
        self.dropped: list[Dropped] = []

    def without_bars(self, words: list[Word]) -> list[Word]:
        bars = [word for word in words if word.text in _BARS]
        if len(bars) < FEWEST_BARS:
            return words
        for bar in bars:
            self.down.append(Rule((bar.x0 + bar.x1) / 2, bar.top - bar.size, bar.bottom + bar.size))
            self._drop([bar], "rule")
        return [word for word in words if word.text not in _BARS]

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
            if not first.text.strip(_DOTS) and _is_leader(run, kept[-1] if kept else None):
                self._drop(run, "dot leader")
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

    def _drop(self, words: list[Word], reason: str) -> None:
        text = " ".join(word.text for word in words)
        self.dropped.append(Dropped(self.page, text, reason, box_around(words)))


def _pieces(word: Word) -> list[Word]:
    """The word, cut where a run of dots or dashes is joined to its text."""
    texts = [text for text in _DRAWN.split(word.text) if text]
    if len(texts) == 1:
        return [word]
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
        if (
            last
            and not (last.text + word.text).strip(marks)
            and word.x0 - last.x1 < STRETCHED_SPACE * word.size
        ):
            runs[-1].append(word)
        else:
            runs.append([word])
    return runs


def _wide(run: list[Word]) -> bool:
    return run[-1].x1 - run[0].x0 > LONGEST_NIL * run[0].size / 2


def _is_leader(run: list[Word], before: Word | None) -> bool:
    """A few dots in a figure's place stand for nil, and are no leader."""
    first = run[0]
    if run[-1].x1 - first.x0 > LONGEST_NIL * first.size:
        return True
    follows_label = before is not None and first.x0 - before.x1 < LEADER_START * first.size
    return follows_label and (len(run) > 1 or len(first.text) > 1)
