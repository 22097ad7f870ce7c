"""The glyphs of a damaged font, each read once from a few of the words that it stands in."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

import cv2
import numpy as np

from crossfoot.reading.graphics.render import render
from crossfoot.reading.ocr.alignment import align
from crossfoot.reading.ocr.paper import grey_of
from crossfoot.reading.ocr.recogniser import HEIGHT, Grey, recogniser
from crossfoot.reading.page_frame import union
from crossfoot.reading.text.characters import UNKNOWN, Characters
from crossfoot.reading.text.damaged_fonts import SHAPELESS, Glyph, glyph_at

SAMPLES = 3  # words for each glyph
LONGEST_WORD = 14  # glyphs
STRETCH = 1.15
MAJORITY = 0.6
SURE = 0.95
USUAL_CODES = 0.85  # the share of letters that read as their codes

# In font sizes.
ABOVE, BELOW, BESIDE = 0.92, 0.3, 0.25
LEAST_BEARING = 0.03  # before the ink of a digit
MAX_GAP = 0.45  # between the ink of two glyphs in a word


_LOOK_ALIKES = ("0Oo", ".,", ",’'", "-_", "9g")


def read_glyphs(
    page: Any,
    characters: Characters,
    still_busy: Callable[[], None],
    glyphs: dict[int, Glyph],
    wanted: set[Glyph],
) -> dict[Glyph, str]:
    """`glyphs` are those on the page, by index. Those that stay unclear are left out."""
    words = _words(characters, glyphs)
    votes: dict[Glyph, dict[str, float]] = {glyph: defaultdict(float) for glyph in wanted}

    def vote_on(samples: list[list[int]]) -> None:
        cuts = [_cut_out(page, characters, word) for word in samples]
        readings = recogniser().read([cut for cut, _ in cuts], STRETCH, still_busy)
        for word, (_, places), letters in zip(samples, cuts, readings, strict=True):
            owners = align(letters, places) if letters else []
            for at, index in enumerate(word):
                own = [one for one, owner in zip(letters, owners, strict=True) if owner == at]
                if own and (glyph := glyphs.get(index)) in wanted:
                    text = _suited("".join(letter.text for letter in own), glyph)
                    votes[glyph][text] += min(letter.sure for letter in own)

    # One sure reading is enough for a letter that turns out to be what it claims.
    vote_on(first := _samples(words, glyphs, wanted, 1))
    unsettled = {glyph for glyph in wanted if not _is_borne_out(glyph.claim, votes[glyph])}
    vote_on([word for word in _samples(words, glyphs, unsettled, SAMPLES) if word not in first])
    read = {one: elected for one in wanted if (elected := _elected(votes[one]))}
    # A font without a map often has the usual codes, which are surer than the picture.
    for font in {glyph.font for glyph in wanted}:
        coded = [glyph for glyph in wanted if glyph.font == font and glyph.claim.isalpha()]
        if sum(read.get(one) == one.claim for one in coded) > USUAL_CODES * len(coded) > SAMPLES:
            read.update((glyph, glyph.claim) for glyph in coded if glyph.unmapped)
    return read


def _words(characters: Characters, glyphs: dict[int, Glyph]) -> list[list[int]]:
    """The indices of the glyphs that stand together, in whatever font."""
    words: list[list[int]] = []
    before = None
    for index, claim in enumerate(characters.text):
        string = characters.string_at(index)
        is_blank = glyphs[index].ink.blank if index in glyphs else claim.isspace()
        if is_blank or not string or not string.style.painted or not _has_shape(characters, index):
            before = None
            continue
        x0, _, _, bottom = rect = characters.frames[string.style.turns].place(characters.ink(index))
        size = string.style.size
        if (
            before is None
            or len(words[-1]) == LONGEST_WORD
            or not before[0] <= x0 < before[2] + MAX_GAP * size
            or abs(bottom - before[3]) > size * ABOVE
        ):
            words.append([])
        words[-1].append(index)
        before = rect
    return words


def _has_shape(characters: Characters, index: int) -> bool:
    return characters.style_at(index).size > 0 and glyph_at(characters, index).ink != SHAPELESS


def _samples(
    words: list[list[int]], glyphs: dict[int, Glyph], wanted: set[Glyph], count: int
) -> list[list[int]]:
    """Long words first, as the neighbours tell an l from an I and a 0 from an O."""
    distinct = {tuple(map(glyphs.get, word)): word for word in words}
    seen: Counter[Glyph | None] = Counter()
    chosen = []
    for spelling in sorted(distinct, key=len, reverse=True):
        if any(glyph in wanted and seen[glyph] < count for glyph in spelling):
            seen.update(set(spelling))
            chosen.append(distinct[spelling])
    return chosen


def _cut_out(
    page: Any, characters: Characters, word: list[int]
) -> tuple[Grey, list[tuple[float, float]]]:
    """The word, black on white, and where each of its glyphs starts and ends in that picture."""
    style = characters.style_at(word[0])
    frame, size = characters.frames[style.turns], style.size
    inks = [frame.place(characters.ink(index)) for index in word]
    baseline = frame.place(characters.origin(word[0]) * 2)[1]
    x0, top, x1, bottom = union(inks)
    scale = HEIGHT / ((ABOVE + BELOW) * size)
    rim = 1 / scale
    picture = render(page, frame, scale, (x0 - rim, top - rim, x1 + rim, bottom + rim), grey=True)
    grey = cv2.normalize(grey_of(picture), np.empty(0), 0, 255, cv2.NORM_MINMAX).astype(np.uint8)
    if np.median([*grey[0], *grey[-1]]) < 128:
        grey = 255 - grey
    above = max(round((top - baseline + ABOVE * size) * scale), 0)
    beside = round(BESIDE * size * scale)
    margins = (above, max(HEIGHT - above - len(grey), 0)), (beside, beside)
    # Boxes may overlap, so a glyph starts no sooner than its origin and ends at the next.
    origins = (frame.place(characters.origin(index) * 2)[0] for index in word)
    starts = [(max(ink[0], x) - x0) * scale + beside for ink, x in zip(inks, origins, strict=True)]
    ends = [(ink[2] - x0) * scale + beside for ink in inks]
    places = list(zip(starts, map(min, ends, [*starts[1:], ends[-1]]), strict=True))
    return np.pad(grey, margins, constant_values=255), places


def _suited(text: str, glyph: Glyph) -> str:
    """The reading, or else its look-alike that suits the glyph's ink."""
    others = (other for group in _LOOK_ALIKES if text in group for other in group)
    readings = [text, text.swapcase(), *others]
    if text == "1" and glyph.ink.left < LEAST_BEARING and glyph.ink.low < 0 < glyph.font.length:
        return "/"  # read as a 1 when alone, though it hangs, and fills its whole width
    if glyph.claim in (readings[:1] if glyph.font.length else readings):
        return glyph.claim  # the picture bears it out
    return next(filter(glyph.may_be, readings), UNKNOWN)


def _is_borne_out(claim: str, votes: dict[str, float]) -> bool:
    return claim.isalpha() and votes.keys() == {claim} and votes[claim] >= SURE


def _elected(votes: dict[str, float]) -> str | None:
    votes.pop(UNKNOWN, None)
    if sum(text.isdigit() and odds > MAJORITY for text, odds in votes.items()) > 1:
        return None
    best = max(votes, key=votes.__getitem__, default=None)
    return best if best and votes[best] >= MAJORITY * max(sum(votes.values()), 1.0) else None
