"""Blots of ink, gathered into strips: the words that stand close together on one line."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median

import cv2
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from crossfoot.model import Word
from crossfoot.reading import limits
from crossfoot.reading.ocr.paper import INK, LETTER_HEIGHTS, blots, darker_than, morph
from crossfoot.reading.ocr.recogniser import Grey
from crossfoot.reading.pdfium import PageError
from crossfoot.reading.text.characters import ASCENT, DESCENT

# In letter heights.
LEAST_LETTER = 0.5  # anything lower is a mark: a point, a comma, a dash or an accent
LEAST_MARK = 0.1
LEAST_DASH = 0.25
DASH_LIFT = 0.2  # above the baseline, where a point is not
MAX_GAP = 1.0
MARK_REACH = 0.35  # above and below the letters
LEAST_BAR = 1.15
TWO_LINES = 1.9  # a blot so tall may be two letters that touch, one above the other
ABOVE, BELOW, BESIDE = 1.3, 0.42, 0.3  # the cut-out, from the baseline and the ends
SAME_HEIGHT = (0.68, 1.2)  # taken for the page's usual text, with or without tall letters

CORE = 138  # a grey level
BROKEN = 0.03  # new pieces for each blot
CAP_HEIGHT = 0.7  # in font sizes
LEAST_LEADER = 4  # dots


class Blot(Struct, gc=False):
    x0: int
    top: int
    x1: int
    bottom: int
    number: int


class InkStrip(Struct, gc=False):
    blots: list[Blot]  # from left to right
    letters: list[Blot]  # those that are not marks
    x1: int
    top: float  # of the last few letters
    bottom: float
    baseline: float = 0.0
    height: float = 0.0  # of its capitals

    @property
    def x0(self) -> int:
        return self.blots[0].x0

    @property
    def left(self) -> int:
        """Where its cut-out starts."""
        return self.x0 - round(BESIDE * self.height)

    def part(self, x0: float, x1: float) -> InkStrip:
        """The blots that start in this stretch, of which there must be some."""
        blots = [blot for blot in self.blots if x0 <= blot.x0 < x1]
        letters = [blot for blot in self.letters if x0 <= blot.x0 < x1]
        top, bottom = min(blot.top for blot in blots), max(blot.bottom for blot in blots)
        right = max(blot.x1 for blot in blots)
        return InkStrip(blots, letters, right, top, bottom, self.baseline, self.height)

    def glyphs(self) -> list[tuple[int, int]]:
        """Where each starts and ends: blots that stand over one another are one glyph."""
        found = [(self.blots[0].x0, self.blots[0].x1)]
        for blot in self.blots[1:]:
            x0, x1 = found[-1]
            if 2 * (x1 - blot.x0) > min(x1 - x0, blot.x1 - blot.x0):
                found[-1] = (x0, max(x1, blot.x1))
            else:
                found.append((blot.x0, blot.x1))
        return found

    def word(self, text: str, x0: float, x1: float, doubt: str = "") -> Word:
        size = self.height / CAP_HEIGHT
        top, bottom = self.baseline - ASCENT * size, self.baseline + DESCENT * size
        return Word(text, x0, top, x1, bottom, size, doubt=doubt)


class InkStrips:
    """Those of one picture, in its pixels. `usual` is the height of its usual letters."""

    def __init__(self, print_: Grey, usual: float, scale: float) -> None:
        self.usual = usual
        self._print = print_
        self._numbers, stats = _blots_of(print_, usual)
        stats = np.column_stack([stats, np.arange(1, len(stats) + 1)])
        stats = stats[(stats[:, 4] >= (LEAST_MARK * usual) ** 2)]
        if len(stats) > limits.MAX_BLOTS_PER_PAGE:
            raise PageError("its picture is too speckled")
        found = [
            part
            for x, y, width, height, _, number in stats.tolist()
            if height <= LETTER_HEIGHTS[1] * scale
            for part in self._parted(Blot(x, y, x + width, y + height, number))
        ]
        strips = self._gather(found)
        parts = [part for strip in strips for part in self._without_leaders(strip)]
        self.lettered = [
            self._measured(one) for one in parts if one.letters and not self._is_bar(one)
        ]
        self._bare = [strip for strip in parts if not strip.letters]

    def cut_out(self, strip: InkStrip) -> Grey:
        """The strip on clean paper, without what reaches in from its neighbours."""
        top = round(strip.baseline - ABOVE * strip.height)
        bottom = round(strip.baseline + BELOW * strip.height)
        left, right = strip.left, strip.x1 + strip.x0 - strip.left
        tall, wide = self._print.shape
        box = np.s_[max(top, 0) : bottom, max(left, 0) : right]
        own = np.isin(self._numbers[box], [blot.number for blot in strip.blots]).view(np.uint8)
        near = morph(own, cv2.MORPH_DILATE, *[strip.height / 4] * 2)
        margins = (max(-top, 0), max(bottom - tall, 0)), (max(-left, 0), max(right - wide, 0))
        return np.pad(np.where(near, self._print[box], 255), margins, constant_values=255)

    def marks(self) -> list[Word]:
        """The dashes and rows of dots on a line of text. Other lone marks are specks."""
        words = []
        for strip in self._bare:
            middle = (strip.top + strip.bottom) / 2
            beside = [
                one for one in self.lettered if -0.1 < (one.baseline - middle) / one.height < 0.7
            ]
            if not beside:
                continue
            line = min(beside, key=lambda one: abs(one.x0 - strip.x0))
            count, wide, tall = len(strip.blots), strip.x1 - strip.x0, strip.bottom - strip.top
            if line.baseline - middle < DASH_LIFT * line.height:
                text = "." * count if count > 2 else ""
            elif wide / count >= max(LEAST_DASH * line.height, 1.3 * tall):
                text = count * ("-" if wide / count < line.height else "—")
            else:
                text = ""
            if text:
                words.append(line.word(text, strip.x0, strip.x1))
        return words

    def _parted(self, blot: Blot) -> Iterator[Blot]:
        """Cut a blot at its waist if it is as tall as two lines and all but broken there."""
        height = blot.bottom - blot.top
        if TWO_LINES * self.usual < height < 3 * self.usual:
            own = self._numbers[blot.top : blot.bottom, blot.x0 : blot.x1] == blot.number
            ink = own.sum(axis=1)
            waist = height // 3 + int(ink[height // 3 : -height // 3].argmin())
            if ink[waist] < self.usual / 5:
                for top, rows in ((blot.top, own[:waist]), (blot.top + waist, own[waist:])):
                    first, last = np.flatnonzero(rows.any(axis=0))[[0, -1]].tolist()
                    yield Blot(
                        blot.x0 + first, top, blot.x0 + last + 1, top + len(rows), blot.number
                    )
                return
        yield blot

    def _gather(self, found: list[Blot]) -> list[InkStrip]:
        """Sweep from left to right, and give each blot to the strip that it best continues."""
        strips: list[InkStrip] = []
        bands: dict[int, list[InkStrip]] = defaultdict(list)  # by the height at which they start
        for blot in sorted(found, key=lambda blot: blot.x0):
            is_letter = blot.bottom - blot.top >= LEAST_LETTER * self.usual
            band = int((blot.top + blot.bottom) / 4 // self.usual)
            near = [strip for at in (band - 1, band, band + 1) for strip in bands[at][-8:]]
            fit, strip = max(
                ((self._fit(strip, blot, is_letter), strip) for strip in near),
                key=lambda pair: pair[0],
                default=(0.0, None),
            )
            if strip is None or fit <= 0:
                strip = InkStrip([], [], blot.x1, blot.top, blot.bottom)
                strips.append(strip)
            elif any(strip is other for other in bands[band][-8:]):
                bands[band] = [other for other in bands[band][-8:] if other is not strip]
            bands[band].append(strip)
            strip.blots.append(blot)
            strip.x1 = max(strip.x1, blot.x1)
            if is_letter:
                strip.letters.append(blot)
                strip.top = min(letter.top for letter in strip.letters[-4:])
                strip.bottom = median(letter.bottom for letter in strip.letters[-5:])
        return strips

    def _fit(self, strip: InkStrip, blot: Blot, is_letter: bool) -> float:
        """Above 0 if the blot can continue the strip; the higher the better."""
        heights = (strip.bottom - strip.top, blot.bottom - blot.top)
        tallest = max(self.usual, min(heights) if is_letter else heights[0])
        if blot.x0 - strip.x1 > MAX_GAP * tallest:
            return 0.0
        overlap = min(strip.bottom, blot.bottom) - max(strip.top, blot.top)
        if strip.letters and is_letter:
            return 2 + overlap / min(heights) if overlap > 0.5 * min(heights) else 0.0
        if strip.letters or is_letter:
            return 1 + overlap / tallest if overlap > -MARK_REACH * tallest else 0.0
        return 0.1 if overlap >= 0 else 0.0

    def _without_leaders(self, strip: InkStrip) -> Iterator[InkStrip]:
        """Set a row of dots or dashes apart from the words at its ends."""
        letters = {letter.number for letter in strip.letters}
        start = strip.x0
        for are_letters, group in groupby(strip.blots, lambda blot: blot.number in letters):
            marks = list(group)
            if not are_letters and len(marks) >= LEAST_LEADER and _in_a_row(marks):
                if start < marks[0].x0:
                    yield strip.part(start, marks[0].x0)
                yield strip.part(marks[0].x0, start := marks[-1].x0 + 1)
        if start <= strip.blots[-1].x0:
            yield strip.part(start, strip.x1)

    def _is_bar(self, strip: InkStrip) -> bool:
        """A rule just one row tall, which would be read as a 1."""
        tall = strip.bottom - strip.top
        return tall > LEAST_BAR * self.usual and tall > 6 * (strip.x1 - strip.x0)

    def _measured(self, strip: InkStrip) -> InkStrip:
        # Brackets and tails reach below the line, so the higher feet are the ones that stand on it.
        feet = sorted(letter.bottom for letter in strip.letters)
        strip.baseline = feet[(len(feet) - 1) // 3]
        heads = sorted(letter.top for letter in strip.letters)
        strip.height = strip.baseline - heads[len(heads) // 8]
        low, high = SAME_HEIGHT
        if strip.height < high * self.usual and (
            strip.height > low * self.usual or len(strip.letters) < 3
        ):
            strip.height = self.usual
        return strip


def _blots_of(print_: Grey, usual: float) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Heavy letters are told apart by their cores; thin ones would fall to pieces."""
    whole, cores = (blots(darker_than(print_, level)) for level in (INK, CORE))

    def pieces(stats: NDArray[np.int32]) -> int:
        is_piece = (stats[:, 3] < LEAST_LETTER * usual) & (stats[:, 4] >= (LEAST_MARK * usual) ** 2)
        return int(is_piece.sum())

    return whole if pieces(cores[1]) - pieces(whole[1]) > BROKEN * len(whole[1]) else cores


def _in_a_row(marks: list[Blot]) -> bool:
    """Unlike the pieces of a broken letter."""
    return all(
        one.x1 <= other.x0 and one.top < other.bottom and other.top < one.bottom
        for one, other in pairwise(marks)
    )
