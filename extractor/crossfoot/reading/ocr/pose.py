"""Which way up a scan lies, and how far askew."""

from __future__ import annotations

from collections.abc import Callable
from statistics import fmean
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from crossfoot.reading.ocr.ink_strips import InkStrips
from crossfoot.reading.ocr.paper import INK, blots, darker_than, letter_height, morph, whitened
from crossfoot.reading.ocr.recogniser import Grey, recogniser
from crossfoot.reading.pdfium import PageError

MAX_SKEW = 6.0  # degrees
SKEW_STEPS = (0.2, 0.02)  # a rough search, then a fine one
LEAST_SKEW = 0.03
INK_SAMPLE = 60_000  # pixels
LETTER_GAP = 0.4  # in letter heights: bridges the letters of a word, but not two lines
TRIED_STRIPS = 4
MANY_STRIPS = 100  # more would take long to read, so they must be...
LEGIBLE = 0.6  # ...read with this much certainty
TRIED_LENGTH = 5  # of a strip, in its heights


def lie_of(grey: Grey, scale: float, still_busy: Callable[[], None]) -> tuple[int, float]:
    """The clockwise quarter turns, and further degrees, that stand the picture upright."""
    half = cast("Grey", cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
    scale /= 2
    print_, _ = whitened(half, scale)
    ink = darker_than(print_, INK)
    turns = int(_runs_down(ink, scale))
    skew = _skew(np.rot90(ink, -turns))
    print_ = turned(print_, turns, skew)
    usual = letter_height(blots(darker_than(print_, INK))[1], scale)
    return turns + 2 * _upside_down(InkStrips(print_, usual, scale), still_busy), skew


def turned(grey: Grey, turns: int, skew: float) -> Grey:
    grey = np.ascontiguousarray(np.rot90(grey, -turns))
    if not skew:
        return grey
    tall, wide = grey.shape
    matrix = cv2.getRotationMatrix2D(((wide - 1) / 2, (tall - 1) / 2), -skew, 1.0)
    border = cv2.BORDER_REPLICATE
    return cast("Grey", cv2.warpAffine(grey, matrix, (wide, tall), None, cv2.INTER_CUBIC, border))


def _runs_down(ink: Grey, scale: float) -> bool:
    """Letters are nearer to their neighbours along a line than to the next line."""
    numbers, stats = blots(ink)
    longer = stats[:, 2:4].max(axis=1, initial=0)
    usual = letter_height(np.column_stack([longer] * 4), scale)
    is_letter = np.concatenate([[False], (longer > usual / 2) & (longer < 8 * usual)])
    letters = is_letter[numbers].view(np.uint8)
    gap = LETTER_GAP * usual + 1
    across, down = (morph(letters, cv2.MORPH_DILATE, *size) for size in ((gap, 1), (1, gap)))
    return cv2.connectedComponents(down)[0] < cv2.connectedComponents(across)[0]


def _skew(ink: Grey) -> float:
    """The angle at which the ink falls into the sharpest lines."""
    ys, xs = np.nonzero(ink)
    if not len(ys):
        return 0.0
    random = np.random.default_rng(0)
    chosen = random.integers(len(ys), size=INK_SAMPLE)
    # Spread within their pixels, or no turn at all would always look sharpest.
    x, y = xs[chosen].astype(float), ys[chosen] + random.random(INK_SAMPLE)
    best, reach = 0.0, MAX_SKEW
    for step in SKEW_STEPS:
        angles = np.arange(best - reach, best + reach + step / 2, step)
        best, reach = float(max(angles, key=lambda angle: _sharpness(x, y, angle))), step
    return round(best, 2) if abs(best) >= LEAST_SKEW else 0.0


def _sharpness(x: NDArray[np.float64], y: NDArray[np.float64], angle: float) -> float:
    heights = y + x * np.tan(np.radians(angle))
    rows = np.bincount((heights - heights.min()).astype(int))
    return float(rows @ rows)


def _upside_down(strips: InkStrips, still_busy: Callable[[], None]) -> bool:
    """Read a few strips both ways up. Long ones are words, which unlike 0, 6, 8 and 9 tell."""
    longest = sorted(strips.lettered, key=lambda strip: -len(strip.letters))
    chosen = longest[: 4 * TRIED_STRIPS : 4] if len(longest) > 4 * TRIED_STRIPS else longest
    cuts = [strips.cut_out(strip) for strip in chosen[:TRIED_STRIPS]]
    cuts = [cut[:, : TRIED_LENGTH * len(cut)] for cut in cuts]

    def sureness(cuts: list[Grey]) -> float:
        readings = recogniser().read(cuts, 0.8, still_busy)
        return sum(fmean(letter.sure for letter in letters) for letters in readings if letters)

    upright, overturned = sureness(cuts), sureness([np.rot90(cut, 2).copy() for cut in cuts])
    if len(longest) > MANY_STRIPS and max(upright, overturned) < LEGIBLE * len(cuts):
        raise PageError("it is a picture with no legible print")
    return overturned > upright
