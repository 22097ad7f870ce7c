"""A page, or a part of one, read from its picture."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import cv2
from msgspec.structs import replace

from crossfoot.model import Box, Page, Rule, Word
from crossfoot.reading.graphics.render import render
from crossfoot.reading.graphics.rules import joined
from crossfoot.reading.ocr.ink_strips import InkStrip, InkStrips
from crossfoot.reading.ocr.paper import Paper, grey_of
from crossfoot.reading.ocr.pose import lie_of, turned
from crossfoot.reading.ocr.spelling import UNSURE, Speller
from crossfoot.reading.page_frame import Matrix, PageFrame, Rect, area, intersect, transform
from crossfoot.reading.process.messages import Pose
from crossfoot.reading.text.words import moved, rect_of

# Pixels to a point.
SCALE = 300 / 72
FINE_SCALE = 450 / 72

LAYER_SAMPLE = 8  # strips
LEVEL = 0.25  # letter heights between the baselines of one row
IN_ROWS = 0.6  # of a table's strips

cv2.setNumThreads(1)  # the workers and the recogniser use the cores


class Scan:
    def __init__(
        self,
        page: Any,
        frame: PageFrame,
        still_busy: Callable[[], None],
        *,
        part: Rect | None = None,
        scale: float = SCALE,
        upright: bool = False,
    ) -> None:
        """Unless `frame` is known to be `upright`, the picture decides which way up it stands."""
        picture = render(page, frame, scale, part, grey=True)
        grey, scale = grey_of(picture), picture.scale
        if not upright:
            turns, skew = lie_of(grey, scale, still_busy)
            grey = turned(grey, turns, skew)
            frame = PageFrame(frame.rect, Pose((frame.pose.turns + turns) % 4, skew))
        self.frame = frame
        self._scale = scale
        self._to_points: Matrix = (1 / scale, 0.0, 0.0, 1 / scale, *(part or (0.0, 0.0))[:2])
        self._paper = Paper(grey, scale)
        self._strips = InkStrips(self._paper.print, self._paper.letter_height, scale)
        self._speller = Speller(self._strips, still_busy)

    @property
    def has_rows(self) -> bool:
        """Whether most of its print stands level with other print, as no advertisement's does."""
        strips = sorted(self._strips.lettered, key=lambda strip: strip.baseline)
        level = [
            pair
            for pair in pairwise(strips)
            if pair[1].baseline - pair[0].baseline < LEVEL * pair[0].height
        ]
        return len({id(strip) for pair in level for strip in pair}) > IN_ROWS * len(strips)

    def put_on(self, page: Page, layer: Sequence[Word] = ()) -> None:
        """`layer` is the text that the scanner's own OCR put behind the picture."""
        lettered = self._strips.lettered
        known = self._sound_words(layer)
        unknown = [strip for at, strip in enumerate(lettered) if at not in known]
        found = [*known.values(), *self._speller.read(unknown)]
        page.words += self._placed([*found, self._strips.marks()])
        page.words.sort(key=lambda word: (word.bottom, word.x0))
        across = [transform(rect, self._to_points) for rect in self._paper.across]
        down = [transform(rect, self._to_points) for rect in self._paper.down]
        page.across += [Rule(*line) for line in joined((y, x0, x1) for x0, y, x1, _ in across)]
        page.down += [Rule(*line) for line in joined((x, y0, y1) for x, y0, _, y1 in down)]
        page.shades += [Box(*transform(rect, self._to_points)) for rect in self._paper.shades]
        page.scanned = True

    def look_again(self, page: Page, boxes: list[Box]) -> Page:
        rects = [(box.x0, box.top, box.x1, box.bottom) for box in boxes]
        chosen = [
            strip
            for strip in self._strips.lettered
            if any(area(intersect(self._rect(strip), rect)) for rect in rects)
        ]
        words = page.words
        readings = self._speller.read(chosen, careful=True)
        for strip, reading in zip(chosen, readings, strict=True):
            old, new = self._on(strip, words), self._placed([reading])
            if new and [word.text for word in new] != [word.text for word in old]:
                # Two readings disagree, so the cell stays in doubt whichever is taken.
                new = [
                    replace(word, doubt=UNSURE, bold=any(one.bold for one in old)) for word in new
                ]
                words = [word for word in words if word not in old] + new
        return replace(page, words=sorted(words, key=lambda word: (word.bottom, word.x0)))

    def _sound_words(self, layer: Sequence[Word]) -> dict[int, list[Word]]:
        """The layer's words for each strip without figures, if a sample of them reads the same.

        No sample can vouch for every digit, so figures are always read from the picture.
        """
        lettered, offered = self._strips.lettered, {}
        for at, strip in enumerate(lettered if layer else ()):
            words = sorted(self._on(strip, layer), key=lambda word: word.x0)
            letters = "".join(word.text for word in words)
            if letters.isalpha() and len(letters) == len(strip.letters) > 3:
                offered[at] = words
        sample = list(offered)[:: len(offered) // LAYER_SAMPLE + 1]
        readings = self._speller.read([lettered[at] for at in sample])
        for at, reading in zip(sample, readings, strict=True):
            if [word.text for word in reading] != [word.text for word in offered[at]]:
                return {}
        return {
            at: [lettered[at].word(w.text, w.x0 * self._scale, w.x1 * self._scale) for w in words]
            for at, words in offered.items()
        }

    def _rect(self, strip: InkStrip) -> Rect:
        rect = (strip.x0, strip.baseline - strip.height, strip.x1, strip.baseline)
        return transform(rect, self._to_points)

    def _on(self, strip: InkStrip, words: Sequence[Word]) -> list[Word]:
        x0, top, x1, bottom = self._rect(strip)
        return [
            word
            for word in words
            if top <= (word.top + word.bottom) / 2 <= bottom and x0 <= (word.x0 + word.x1) / 2 <= x1
        ]

    def _placed(self, strips: list[list[Word]]) -> list[Word]:
        return [
            replace(
                moved(word, transform(rect_of(word), self._to_points)), size=word.size / self._scale
            )
            for words in strips
            for word in words
        ]
