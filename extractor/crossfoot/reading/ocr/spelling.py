"""Strips into words: read quickly, and again with care where the recogniser is unsure."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise
from statistics import median

import cv2
import numpy as np

from crossfoot.model import Word
from crossfoot.reading.characters import ASCENT, DESCENT
from crossfoot.reading.ocr.recogniser import Grey, Letter, recogniser
from crossfoot.reading.ocr.strips import Strip, Strips

CAP_HEIGHT = 0.7  # in font sizes

QUICK = 0.62  # how far the strips are stretched...
CAREFUL = (1.0, 1.3)  # ...and for further readings
SURE = 0.9  # a reading with a letter less likely than this gets those further readings
DOUBTFUL = 0.8
NOISE = 0.5

# In letter heights.
LIKELY_SPACE = 0.3
CERTAIN_SPACE = 0.7
LEAST_DASH = 0.25

BOLD = 1.25  # times the usual thickness of stroke

UNSURE = "This was hard to read in the scan; compare it with the page."

Reading = list[Letter]


def read_strips(
    strips: Strips, chosen: list[Strip], still_busy: Callable[[], None], *, careful: bool = False
) -> list[list[Word]]:
    """The words of each chosen strip, in pixels."""
    cuts = [strips.cut_out(strip) for strip in chosen]
    tries = [[reading] for reading in recogniser().read(cuts, QUICK, still_busy)]
    for stretch in CAREFUL:
        again = [at for at, strip in enumerate(chosen) if careful or not _settled(strip, tries[at])]
        readings = recogniser().read([cuts[at] for at in again], stretch, still_busy)
        for at, reading in zip(again, readings, strict=True):
            tries[at].append(reading)
    weights = [_stroke(cut) / strip.height for cut, strip in zip(cuts, chosen, strict=True)]
    usual = median(weights) if weights else 0.0
    return [
        _words(strip, _best(readings), weight > BOLD * usual)
        for strip, readings, weight in zip(chosen, tries, weights, strict=True)
    ]


def _text(reading: Reading) -> str:
    return "".join(letter.text for letter in reading)


def _sureness(reading: Reading) -> float:
    return min((letter.sure for letter in reading), default=0.0)


def _settled(strip: Strip, readings: list[Reading]) -> bool:
    """A squeezed strip may lose a letter with no sign of doubt, so the blots are counted too."""
    last = readings[-1]
    if len(readings) > 1:
        return _text(last) == _text(readings[0]) or _sureness(last) >= SURE
    return _sureness(last) >= SURE and len(last) > len(strip.gaps())


def _best(readings: list[Reading]) -> Reading:
    votes: dict[str, float] = defaultdict(float)
    for at, reading in enumerate(readings):
        votes[_text(reading)] += _sureness(reading) * (1.0 if at else 0.5)
    return max(readings, key=lambda reading: (votes[_text(reading)], _sureness(reading)))


def _stroke(cut: Grey) -> float:
    """The thickness of the strokes: their area over half their outline."""
    dark = 255 - cut
    outline = np.hypot(*np.gradient(dark.astype(np.float32))).sum()
    return float(2 * cv2.sumElems(dark)[0] / max(outline, 1.0))


def _words(strip: Strip, reading: Reading, bold: bool) -> list[Word]:
    if not reading or max(letter.sure for letter in reading) < NOISE:
        return []
    gaps = strip.gaps()
    groups, edges = [reading[:1]], [strip.x0]
    for before, letter in pairwise(reading):
        between = (gap for gap in gaps if before.x < sum(gap) / 2 - strip.left < letter.x)
        middle = round(strip.left + (before.x + letter.x) / 2)
        start, end = max(between, key=lambda gap: gap[1] - gap[0], default=(middle, middle))
        if _is_space(before, letter, (end - start) / strip.height):
            groups.append([])
            edges += (start, end)
        groups[-1].append(letter)
    edges.append(strip.x1)
    words = []
    for group, x0, x1 in zip(groups, edges[::2], edges[1::2], strict=True):
        word = word_on(strip, _text(group), x0, x1)
        word.bold, word.doubt = bold, UNSURE if _sureness(group) < DOUBTFUL else ""
        words.append(word)
    return words


def _is_space(before: Letter, letter: Letter, gap: float) -> bool:
    if gap >= CERTAIN_SPACE:
        return True
    if re.fullmatch(r"[\d.,]{2}", before.text + letter.text):
        return letter.space > 0.5 and gap >= LIKELY_SPACE
    if gap >= LIKELY_SPACE:
        return letter.space > 0.02 or gap > 1.5 * LIKELY_SPACE
    return letter.space > 0.5 and gap > LIKELY_SPACE / 3


def word_on(strip: Strip, text: str, x0: float, x1: float) -> Word:
    size = strip.height / CAP_HEIGHT
    return Word(text, x0, strip.baseline - ASCENT * size, x1, strip.baseline + DESCENT * size, size)


def read_marks(strips: Strips) -> list[Word]:
    """The dashes and rows of dots that stand on a line of text. Other lone marks are specks."""
    words = []
    for strip in strips.bare:
        middle = (strip.top + strip.bottom) / 2
        beside = [
            one for one in strips.lettered if -0.1 < (one.baseline - middle) / one.height < 0.7
        ]
        if not beside:
            continue
        line = min(beside, key=lambda one: abs(one.x0 - strip.x0))
        wide, tall = strip.x1 - strip.x0, strip.bottom - strip.top
        is_raised = line.baseline - middle > 0.2 * line.height
        if len(strip.blots) >= 3 and not is_raised:
            words.append(word_on(line, "." * len(strip.blots), strip.x0, strip.x1))
        elif is_raised and wide >= max(LEAST_DASH * line.height, 1.3 * tall):
            dash = "-" if wide < line.height * len(strip.blots) else "—"
            words.append(word_on(line, dash * len(strip.blots), strip.x0, strip.x1))
    return words
