"""Hebrew and Arabic words, from the order of their glyphs on the page to reading order.

PDFium turns some stretches of such text round and not others, by how the producer drew them.
So a word is first put in the order in which it stands, and then read by Unicode's algorithm.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby

LEFTWARDS = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")

_SHAPED = re.compile("[\ufb1d-\ufdff\ufe70-\ufefc]+")  # a letter's form for one place in a word
_LAM_ALEF = re.compile("(ل)([آأإا])")
_STRETCH = "\u0640"


def as_it_stands(text: str, places: Sequence[float]) -> str:
    """The characters from left to right, given where each starts."""
    ordered = sorted(zip(places, text, strict=True), key=lambda pair: pair[0])
    glyphs = ("".join(c for _, c in same) for _, same in groupby(ordered, lambda pair: pair[0]))
    # One glyph stands for both of these letters, and the lam is always the one on the right.
    return "".join(_LAM_ALEF.sub(r"\2\1", glyph) for glyph in glyphs)


def as_it_reads(standing: str) -> str:
    from bidi import get_display  # type: ignore[import-untyped]

    if not any(map(str.isalpha, "".join(LEFTWARDS.findall(standing)))):
        return standing  # Arabic digits run from left to right
    # Within a word, the reordering for display undoes itself.
    text = str(get_display(standing, base_dir="R")).replace(_STRETCH, "")
    return _SHAPED.sub(lambda shaped: unicodedata.normalize("NFKC", shaped[0]), text)
