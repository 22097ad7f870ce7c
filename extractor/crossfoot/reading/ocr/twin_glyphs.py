"""Which glyphs on a page look the same, so that a few readings of each can spell all the rest."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.typing import NDArray

from crossfoot.reading.ocr.recogniser import Grey

PATCH = (32, 18)  # pixels, wide and tall...
PATCH_LETTER = 11.0  # ...in which the usual letter is so tall
BLUR = 0.55  # in pixels of the patch; it forgives the scanner's ragged edges

# Two glyphs differ by the squared distance between their patches over the sum of their squares.
# Different characters are seldom nearer than 0.016 in clean print.
ALIKE = 0.007
RAGGED = 0.005  # where glyphs usually differ so much from their nearest, likeness proves nothing
MAJORITY = 0.8  # of the witnesses; one may have been given the wrong letter of its word
SAME_LIFT = 0.2  # in letter heights; it tells a comma from an apostrophe
WITNESSES = 2


def patch_of(ink: Grey, usual: float) -> tuple[NDArray[np.float32], float]:
    """A glyph, light on dark, around its centre of mass; and how far down that centre is."""
    scale = PATCH_LETTER / usual
    moments = cv2.moments(ink)
    x, y = (moments[key] / (moments["m00"] or 1.0) for key in ("m10", "m01"))
    rim = int(1 / scale) + 1
    padded = cv2.copyMakeBorder(ink, rim, rim, rim, rim, cv2.BORDER_CONSTANT, value=(0,))
    soft = cv2.GaussianBlur(padded, (0, 0), BLUR / scale)
    shift = (PATCH[0] / 2 - (x + rim) * scale, PATCH[1] / 2 - (y + rim) * scale)
    matrix = np.array([[scale, 0, shift[0]], [0, scale, shift[1]]])
    patch = cv2.warpAffine(soft, matrix, PATCH).astype(np.float32).ravel()
    fits = ink.shape[1] * scale <= PATCH[0]
    return patch if fits else np.full_like(patch, np.nan), y


class TwinGlyphs:
    """Glyphs go by their index. `lifts` are the heights of their centres above the baseline."""

    def __init__(self, patches: NDArray[np.float32], lifts: NDArray[np.float32]) -> None:
        squares = (patches * patches).sum(axis=1)
        differences = 1 - 2 * (patches @ patches.T) / (squares[:, None] + squares + 1)
        differences[np.isnan(differences) | (abs(lifts[:, None] - lifts) > SAME_LIFT)] = 1.0
        np.fill_diagonal(differences, 1.0)
        ragged = np.median(differences.min(axis=1)) > RAGGED
        self._alike = differences < (0.0 if ragged else ALIKE)
        self._read: dict[int, str] = {}

    def worth_reading(self, words: list[range]) -> list[range]:
        """Enough of the words to give each of their glyphs its witnesses."""
        alike = self._alike
        witnesses = alike[list(self._read)].sum(axis=0)
        # The words with the rarest glyphs must be read anyway, and they bring common ones along.
        kin = alike.sum(axis=0)
        chosen = []
        for word in sorted(words, key=lambda word: kin[word.start : word.stop].min()):
            if witnesses[word.start : word.stop].min() < WITNESSES:
                chosen.append(word)
                witnesses += alike[word.start : word.stop].sum(axis=0)
        return chosen

    def learn(self, word: range, texts: list[str]) -> None:
        self._read.update(zip(word, texts, strict=True))

    def spell(self, words: list[range]) -> list[list[str] | None]:
        """The text of each glyph; None for a word with a glyph that is not beyond dispute."""
        if len(self._read) < WITNESSES:
            return [None] * len(words)
        texts, kinds = np.unique(list(self._read.values()), return_inverse=True)
        ballots = np.eye(len(texts), dtype=np.float32)[kinds]
        votes = self._alike[:, list(self._read)].astype(np.float32) @ ballots
        most = votes.max(axis=1)
        digits = (votes[:, np.char.isdigit(texts)] > 0).sum(axis=1)
        sure = (most >= WITNESSES) & (most >= MAJORITY * votes.sum(axis=1)) & (digits < 2)
        chosen = texts[votes.argmax(axis=1)].tolist()
        return [
            chosen[word.start : word.stop] if sure[word.start : word.stop].all() else None
            for word in words
        ]
