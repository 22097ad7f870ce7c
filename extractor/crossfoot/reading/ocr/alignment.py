"""Which glyph each letter was read from, though letters may touch or fall to pieces."""

from __future__ import annotations

import math
from itertools import accumulate

from crossfoot.reading.ocr.recogniser import Letter

# Rough widths of ink, against one another.
_WIDTHS = (
    dict.fromkeys("il.,:;'’|!I", 0.22)
    | dict.fromkeys("ftrj()[]-/1", 0.42)
    | dict.fromkeys("mwMW%@—", 1.15)
)
CAPITAL_WIDTH, OTHER_WIDTH = 0.85, 0.68

LEAST_SPACE = 0.2  # before a letter that the recogniser saw after one
MAX_TOUCHING = 6  # letters in one glyph
NOT_ONE = 0.3  # a glyph of more or less than one letter costs as much as this misfit of width
PLACE_WEIGHT = 0.1  # the recogniser places letters only roughly, so widths count for more


def align(letters: list[Letter], glyphs: list[tuple[float, float]]) -> list[int]:
    """The index of each letter's glyph. The glyphs are given by where they start and end."""
    widths = [
        _WIDTHS.get(letter.text, CAPITAL_WIDTH if letter.text.isupper() else OTHER_WIDTH)
        for letter in letters
    ]
    scale = sum(x1 - x0 for x0, x1 in glyphs) / sum(widths)
    reach = list(accumulate((width * scale for width in widths), initial=0.0))
    is_one_word = all((letter.space or 0.0) < 0.5 for letter in letters[1:])
    if (
        is_one_word
        and len(letters) == len(glyphs)
        and all(
            abs(x1 - x0 - width * scale) < NOT_ONE * scale
            for (x0, x1), width in zip(glyphs, widths, strict=True)
        )
    ):
        return list(range(len(letters)))
    # The cheapest way to deal out so many letters to the glyphs so far.
    best: dict[int, tuple[float, list[int]]] = {0: (0.0, [])}
    for index, (x0, x1) in enumerate(glyphs):
        gap = x0 - glyphs[index - 1][1] if index else math.inf
        after: dict[int, tuple[float, list[int]]] = {}
        for first, (cost, owners) in best.items():
            most = len(letters) if index == len(glyphs) - 1 else first + MAX_TOUCHING
            for last in range(first, min(most, len(letters)) + 1):
                if last > first:
                    letter = letters[last - 1]
                    cost += PLACE_WEIGHT * max(x0 - letter.x, letter.x - x1, 0.0) ** 2
                    room = gap if last == first + 1 else 0.0
                    cost += (letter.space or 0.0) * (room < LEAST_SPACE * scale) * scale**2
                total = cost + (x1 - x0 - reach[last] + reach[first]) ** 2
                total += (last - first != 1) * (NOT_ONE * scale) ** 2
                if last not in after or total < after[last][0]:
                    after[last] = (total, owners + [index] * (last - first))
        best = after
    return best[len(letters)][1]
