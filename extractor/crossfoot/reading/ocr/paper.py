"""A scan, made into black print on white paper, with its rules and shading lifted off."""

from __future__ import annotations

from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from crossfoot.reading.ocr.recogniser import Grey
from crossfoot.reading.page_frame import Rect
from crossfoot.reading.process.messages import Picture

# Grey levels, once the paper is white.
INK = 165
FAINT_INK = 215  # hairlines come out paler than letters
DARK_GROUND = 140
LEAST_SHADE = 8  # below the paper
LEAST_INK = 60  # likewise

# In points.
WIDEST_STROKE = 5.0
LEAST_BAND = (24.0, 7.0)  # wide and tall, of a shade
LETTER_HEIGHTS = (2.5, 40.0)
USUAL_LETTER_HEIGHT = 6.5  # taken where there are no letters to measure

# In letter heights.
LEAST_RULE_ACROSS = 3.0
LEAST_RULE_DOWN = 2.2
THICKEST_RULE = 0.55
RAGGED_EDGE = 0.14
LONG_RULE = 12.0  # no row of letters is joined for so long

LEAST_SLENDERNESS = 12  # a rule's length over its thickness
MAX_INK_BESIDE = 0.3  # more, and it is the feet of a row of letters
BOXLIKE = 0.85  # the share of its box that a shade fills
COARSE = 4  # grounds are found in a picture this many times smaller


def grey_of(picture: Picture) -> Grey:
    return np.frombuffer(picture.pixels, np.uint8).reshape(picture.height, picture.width)


def darker_than(grey: Grey, level: float) -> Grey:
    return cast("Grey", cv2.threshold(grey, level, 1, cv2.THRESH_BINARY_INV)[1])


def morph(mask: Grey, operation: int, wide: float, tall: float) -> Grey:
    # Odd sides, or the result is shifted by a pixel.
    kernel = np.ones((int(tall) | 1, int(wide) | 1), np.uint8)
    return cast("Grey", cv2.morphologyEx(mask, operation, kernel))


def blots(mask: Grey) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The number of each pixel's blot, from 1, and each blot's x, y, width, height and area."""
    _, numbers, stats, _ = cv2.connectedComponentsWithStats(mask, connectivity=8)
    return cast("NDArray[np.int32]", numbers), cast("NDArray[np.int32]", stats[1:])


def letter_height(stats: NDArray[np.int32], scale: float) -> float:
    """That of the capitals and digits of the usual text, in pixels."""
    heights = stats[:, cv2.CC_STAT_HEIGHT]
    least, most = (side * scale for side in LETTER_HEIGHTS)
    heights = heights[(heights >= least) & (heights <= most)]
    return float(np.percentile(heights, 70)) if len(heights) else USUAL_LETTER_HEIGHT * scale


def whitened(grey: Grey, scale: float) -> tuple[Grey, Grey]:
    """The print alone, and a coarse picture of the ground that it stands on."""
    ground = morph(_coarse(grey), cv2.MORPH_CLOSE, *[WIDEST_STROKE * scale / COARSE] * 2)
    full = cv2.resize(ground, grey.shape[::-1], interpolation=cv2.INTER_LINEAR)
    print_ = cv2.divide(grey, cv2.max(full, 1), scale=255)
    sample = print_[::3, ::3]
    paper = float(np.median(sample))
    inked = sample[sample < paper - LEAST_INK]
    ink = float(np.percentile(inked, 15)) if len(inked) else 0.0
    levels = np.interp(np.arange(256), (ink, max(paper, ink + 1)), (0, 255)).astype(np.uint8)
    return cast("Grey", cv2.LUT(print_, levels)), ground


class Paper:
    """Everything is in pixels. The picture must be upright and straight."""

    def __init__(self, grey: Grey, scale: float) -> None:
        self.scale = scale
        grey = grey.copy()
        bands = self._turn_dark_bands_light(grey)
        self.print, ground = whitened(grey, scale)
        self.shades = bands + self._boxes(darker_than(ground, np.median(ground) - LEAST_SHADE))
        ink, faint = darker_than(self.print, INK), darker_than(self.print, FAINT_INK)
        self.letter_height = letter_height(blots(ink)[1], scale)
        rules = np.zeros_like(ink)
        self.across = self._find_rules(faint, ink, rules, LEAST_RULE_ACROSS)
        down = self._find_rules(faint.T.copy(), ink.T, rules.T, LEAST_RULE_DOWN)
        self.down = [(y0, x0, y1, x1) for x0, y0, x1, y1 in down]
        self._erase(rules, ink)

    def _erase(self, rules: Grey, ink: Grey) -> None:
        """With their ragged edges, but for where a letter comes near."""
        reach = 2 * RAGGED_EDGE * self.letter_height + 1
        edges = morph(rules, cv2.MORPH_DILATE, reach, reach)
        letters = morph(ink & ~edges, cv2.MORPH_DILATE, reach, reach)
        self.print[(edges & ~letters | rules).view(bool)] = 255

    def _turn_dark_bands_light(self, grey: Grey) -> list[Rect]:
        """A band is known by its long dark rows of pixels, above and below its letters."""
        wide, tall = (side * self.scale for side in LEAST_BAND)
        _, stats = blots(morph(darker_than(grey, DARK_GROUND), cv2.MORPH_OPEN, wide / 2, 1))
        bands: list[Rect] = []
        for x, y, width, height, _ in stats[(stats[:, 2] > wide) & (stats[:, 3] > tall)].tolist():
            band = grey[y : y + height, x : x + width]
            ground, most, light = np.percentile(band[::2, ::2], (40, 65, 99.7))
            if most < DARK_GROUND:
                if light > ground + LEAST_INK:  # else it is bare, or its letters are dark too
                    band[:] = np.clip((light - band) * 255 / (light - ground), 0, 255)
                else:
                    band[:] = 255
                cv2.rectangle(grey, (x, y), (x + width - 1, y + height - 1), (255,), 4)
                bands.append((x, y, x + width, y + height))
        return bands

    def _boxes(self, coarse_mask: Grey) -> list[Rect]:
        wide, tall = (side * self.scale / COARSE for side in LEAST_BAND)
        _, stats = blots(morph(coarse_mask, cv2.MORPH_OPEN, wide, tall))
        return [
            (COARSE * x, COARSE * y, COARSE * (x + width), COARSE * (y + height))
            for x, y, width, height, area in stats.tolist()
            if area > BOXLIKE * width * height
        ]

    def _find_rules(self, faint: Grey, ink: Grey, found: Grey, least: float) -> list[Rect]:
        """The level lines. Their pixels are set in `found`."""
        numbers, stats = blots(morph(faint, cv2.MORPH_OPEN, least * self.letter_height, 1))
        rules: list[Rect] = []
        for number, (x, y, width, height, area) in enumerate(stats.tolist(), 1):
            thickness = area / width
            if thickness > min(THICKEST_RULE * self.letter_height, width / LEAST_SLENDERNESS):
                continue
            box = np.s_[y : y + height, x : x + width]
            pixels = numbers[box] == number
            middle = y + (pixels * np.arange(height)[:, None]).sum(axis=0) / pixels.sum(axis=0)
            reach = thickness / 2 + self.letter_height / 5
            rows = np.clip([middle - reach, middle + reach], 0, len(ink) - 1).round().astype(int)
            beside = ink[rows, np.arange(x, x + width)].mean(axis=1)
            if beside.max() > MAX_INK_BESIDE and width < LONG_RULE * self.letter_height:
                continue
            found[box] |= pixels
            at = float(middle.mean()) + 0.5
            rules.append((x, at, x + width, at))
        return rules


def _coarse(grey: Grey) -> Grey:
    size = [max(side // COARSE, 1) for side in grey.shape[::-1]]
    whole = grey[: size[1] * COARSE, : size[0] * COARSE]
    return cast("Grey", cv2.resize(whole, size, interpolation=cv2.INTER_AREA))
