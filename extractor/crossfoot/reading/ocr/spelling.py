"""Strips into words.

The recogniser is slow, and a page repeats the same few dozen glyphs. So it reads only as many
words as it takes to know them, and the others are spelt from their likeness to those.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from statistics import median

import cv2
import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from crossfoot.model import Word
from crossfoot.reading.ocr.alignment import align
from crossfoot.reading.ocr.ink_strips import ABOVE, InkStrip, InkStrips
from crossfoot.reading.ocr.near_figures import as_figure
from crossfoot.reading.ocr.recogniser import Grey, Letter, recogniser
from crossfoot.reading.ocr.spacing import Spacing
from crossfoot.reading.ocr.twin_glyphs import TwinGlyphs, patch_of

# How a word is shown to the recogniser, one way after another until it is sure: how far it is
# stretched, and how much it is blurred, in letter heights.
VIEWS = ((0.9, 0.0), (1.2, 0.0), (1.0, 0.04), (1.5, 0.04))
THINNING = 2.2  # a blurred word is made so much lighter, which opens its clogged loops
SURE = 0.9  # the likelihood of a word's least likely letter
DOUBTFUL = 0.8  # a word with a less likely letter is marked...
SURE_FIGURE = 0.95  # ...and so is one with a less likely digit
NOISE = 0.6  # a lone letter less likely than this is a speck

ROUNDS = 2  # of reading some words and spelling others; what is left then is read
MAX_GLYPHS = 4000  # compared at once, as the work grows with the square
SMALL_LETTER = 0.82  # the height of an x is less than this, against a capital
CAPITAL = 0.92
SIDEWAYS = 1.1
BOLD = 1.25  # times the usual thickness of stroke

UNSURE = "This was hard to read in the scan; compare it with the page."

# Look-alikes that only the rest of the word can tell apart.
_NEEDS_CONTEXT = re.compile(r"(?<![^\W\d_])l(?![A-Z])|[\dl]O|O\d|\dl|l\d|[^\W\d]0|0[^\W\d]")


class _Run(Struct, gc=False):
    """A word, or a few that are not plainly apart."""

    strip: InkStrip
    cut: Grey
    glyphs: list[tuple[int, int]]
    words: list[Word] = []


class Speller:
    def __init__(self, strips: InkStrips, still_busy: Callable[[], None]) -> None:
        self._strips = strips
        self._still_busy = still_busy
        self._spacing = Spacing(strips.lettered)

    def read(self, chosen: list[InkStrip], *, careful: bool = False) -> list[list[Word]]:
        """The words of each strip, in pixels. A `careful` reading takes no short cut."""
        cut_out = self._strips.cut_out
        by_strip = [
            [_Run(part, cut_out(part), part.glyphs()) for part in self._spacing.runs(strip)]
            for strip in chosen
        ]
        runs = [run for same_strip in by_strip for run in same_strip]
        if careful:
            self._recognise(runs, careful=True)
        else:
            for batch in _batches(runs):
                self._read_by_likeness(batch)
        weights = [median(map(_stroke, same_strip)) for same_strip in by_strip]
        heavy = BOLD * median(weights or [0.0])
        found = [[word for run in same_strip for word in run.words] for same_strip in by_strip]
        for words, weight in zip(found, weights, strict=True):
            for word in words:
                word.bold = weight > heavy
        return found

    def _read_by_likeness(self, runs: list[_Run]) -> None:
        edges = accumulate((len(run.glyphs) for run in runs), initial=0)
        unread = {range(*pair): run for pair, run in zip(pairwise(edges), runs, strict=True)}
        patches, lifts = zip(*(one for run in runs for one in self._patches(run)), strict=True)
        likeness = TwinGlyphs(np.array(patches), np.array(lifts, np.float32))
        for _ in range(ROUNDS):
            chosen = likeness.worth_reading(list(unread))
            readings = self._recognise([unread.pop(word) for word in chosen])
            for word, texts in zip(chosen, readings, strict=True):
                if texts:
                    likeness.learn(word, [text.replace("I", "l") for text in texts])
            for word, texts in zip(list(unread), likeness.spell(list(unread)), strict=True):
                if texts and self._spell(unread[word], texts):
                    del unread[word]
        self._recognise(list(unread.values()))

    def _patches(self, run: _Run) -> Iterator[tuple[np.typing.NDArray[np.float32], float]]:
        strip, usual = run.strip, self._strips.usual
        ink, left = 255 - run.cut, strip.left
        for x0, x1 in run.glyphs:
            patch, y = patch_of(ink[:, x0 - left - 1 : x1 - left + 1], usual)
            yield patch, (ABOVE * strip.height - y) / usual

    def _spell(self, run: _Run, texts: list[str]) -> bool:
        """Give the run its words, unless the recogniser had better see it."""
        letters = [Letter(text, 0.0, 1.0, None) for text in texts]
        words = self._words(run, letters, list(range(len(letters))))
        for word in words:
            rest = word.text[1:].replace("l", "")
            if rest.isupper() and not word.text[0].replace("l", "I").islower():
                word.text = word.text.replace("l", "I")
        if any(_NEEDS_CONTEXT.search(word.text) for word in words):
            return False
        run.words = words
        return bool(words)

    def _recognise(self, runs: list[_Run], *, careful: bool = False) -> list[list[str] | None]:
        """Give the runs their words, and return the text of each glyph where that is sure."""
        tries: list[list[list[Letter]]] = [[] for _ in runs]
        for stretch, blur in VIEWS:
            open_ = [at for at, run in enumerate(runs) if careful or not _settled(run, tries[at])]
            cuts = [_blurred(runs[at], blur) for at in open_]
            for at, letters in zip(
                open_, recogniser().read(cuts, stretch, self._still_busy), strict=True
            ):
                tries[at].append(as_figure(letters))
        return [self._adopt(run, _best(tried)) for run, tried in zip(runs, tries, strict=True)]

    def _adopt(self, run: _Run, letters: list[Letter]) -> list[str] | None:
        if len(letters) == 1:
            letters = _lone(run.strip, letters[0])
        if not letters:
            return None
        left = run.strip.left
        owners = align(letters, [(x0 - left, x1 - left) for x0, x1 in run.glyphs])
        _cased(run, letters, owners)
        run.words = self._words(run, letters, owners)
        texts = [""] * len(run.glyphs)
        for letter, owner in zip(letters, owners, strict=True):
            texts[owner] += letter.text
        return texts if all(texts) and _sureness(letters) >= SURE else None

    def _words(self, run: _Run, letters: list[Letter], owners: list[int]) -> list[Word]:
        """`owners` holds each letter's glyph. There are no words if a gap is unclear."""
        strip, glyphs = run.strip, run.glyphs
        groups, edges = [letters[:1]], [strip.x0]
        for (before, first), (letter, last) in pairwise(zip(letters, owners, strict=True)):
            gaps = [(left[1], right[0]) for left, right in pairwise(glyphs[first : last + 1])]
            start, end = max(gaps, key=lambda gap: gap[1] - gap[0], default=(0, 0))
            gap = (end - start) / strip.height
            is_space = self._spacing.is_space(before.text, letter.text, gap, letter.space)
            if is_space is None:
                return []
            if is_space:
                groups.append([])
                edges += (start, end)
            groups[-1].append(letter)
        edges.append(strip.x1)
        return [
            strip.word(_text(group), x0, x1, _doubt(group))
            for group, x0, x1 in zip(groups, edges[::2], edges[1::2], strict=True)
        ]


def _batches(runs: list[_Run]) -> list[list[_Run]]:
    count = -(-sum(len(run.glyphs) for run in runs) // MAX_GLYPHS)
    return [batch for first in range(count) if (batch := runs[first::count])]


def _text(letters: list[Letter]) -> str:
    return "".join(letter.text for letter in letters)


def _sureness(letters: list[Letter]) -> float:
    return min((letter.sure for letter in letters), default=0.0)


def _blurred(run: _Run, blur: float) -> Grey:
    if not blur:
        return run.cut
    soft = cv2.GaussianBlur(run.cut, (0, 0), blur * run.strip.height)
    return np.asarray(np.minimum(soft * THINNING, 255), np.uint8)


def _settled(run: _Run, tries: list[list[Letter]]) -> bool:
    """A letter can be lost with no sign of doubt, so the glyphs are counted too."""
    if not tries:
        return False
    text, sure = _text(tries[-1]), _sureness(tries[-1]) >= SURE
    if not any(map(str.isdigit, text)):
        return (sure and len(text) >= len(run.glyphs)) or len(tries) > 1
    if len(tries) == 1:
        return sure and len(text) == len(run.glyphs)
    return sure and text == _text(tries[-2])


def _best(tries: list[list[Letter]]) -> list[Letter]:
    """The reading with the most votes, and no surer than its share of them."""
    votes: dict[str, float] = defaultdict(float)
    for letters in tries:
        votes[_text(letters)] += _sureness(letters)
    best = max(reversed(tries), key=lambda one: (votes[_text(one)], _sureness(one)))
    share = votes[_text(best)] / (sum(votes.values()) or 1.0)
    return [replace(one, sure=min(one.sure, share)) for one in best]


def _lone(strip: InkStrip, letter: Letter) -> list[Letter]:
    """What to make of a letter that has no neighbours to go by."""
    if letter.text.isdigit():  # one that is wider than tall is a page number lying on its side
        return [letter] if strip.x1 - strip.x0 < SIDEWAYS * (strip.bottom - strip.top) else []
    if letter.text in "Ss" and letter.second == "$" and letter.sure < SURE_FIGURE:
        return [replace(letter, text="$")]
    return [letter] if letter.sure >= NOISE else []


def _doubt(letters: list[Letter]) -> str:
    unsure = (one.sure < (SURE_FIGURE if one.text.isdigit() else DOUBTFUL) for one in letters)
    return UNSURE if any(unsure) else ""


def _cased(run: _Run, letters: list[Letter], owners: list[int]) -> None:
    """Tell a c from a C, and the like, by its height beside the others in the run."""
    strip = run.strip
    heights = [
        max((strip.baseline - blot.top for blot in strip.letters if x0 <= blot.x0 < x1), default=0)
        for x0, x1 in run.glyphs
    ]
    tallest = max(heights)
    for letter, owner in zip(letters, owners, strict=True):
        height = heights[owner]
        if letter.text.lower() not in "cosuvwxz" or owners.count(owner) > 1:
            continue
        if height < SMALL_LETTER * min(tallest, strip.height):
            letter.text = letter.text.lower()
        elif min(heights) / SMALL_LETTER < height > CAPITAL * max(tallest, strip.height):
            letter.text = letter.text.upper()


def _stroke(run: _Run) -> float:
    """The thickness of the strokes, in letter heights: their area over half their outline."""
    ink = (255 - run.cut).astype(np.float32)
    outline = float(np.hypot(*np.gradient(ink)).sum())
    return 2 * float(ink.sum()) / max(outline, 1.0) / run.strip.height
