"""Text that is stamped across a page, at any angle, and is no part of what the page says."""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from collections.abc import Mapping
from operator import attrgetter

from crossfoot.reading.graphics.colours import contrast
from crossfoot.reading.page_frame import PageFrame, transform
from crossfoot.reading.text.characters import Piece
from crossfoot.reading.text.strings import TextStyle

# In sizes of the page's usual text.
SLANTED_LABEL = 1.4  # a slanted heading or a chart's label is no larger
LARGE = 1.8
HUGE = 3.5

PALE = range(12, 130)  # contrast with the paper; white text is on a banner
CAP_HEIGHT = 0.66  # in font sizes

_baseline = attrgetter("baseline")


def watermark_styles(
    by_style: Mapping[TextStyle, list[Piece]], frames: list[PageFrame]
) -> set[TextStyle]:
    sizes: Counter[float] = Counter()
    for style, pieces in by_style.items():
        sizes[style.size] += 0 if style.slanted else len(pieces)
    usual = sizes.most_common(1)[0][0]
    found = set()
    for style, pieces in by_style.items():
        pale = style.translucent or int(contrast(style.colour)) in PALE
        if style.slanted:
            is_watermark = pale or style.size > SLANTED_LABEL * usual or not sizes[usual]
        elif style.size < LARGE * usual:
            is_watermark = False
        elif pale and style.size >= HUGE * usual:
            is_watermark = True
        else:
            smaller = (others for one, others in by_style.items() if one.size * LARGE <= style.size)
            crossed = sum(_crossed(pieces, others, frames) for others in smaller)
            is_watermark = crossed >= (1 if pale else 2)
        if is_watermark:
            found.add(style)
    return found


def _crossed(large: list[Piece], small: list[Piece], frames: list[PageFrame]) -> int:
    """How many of the small pieces have their centre on one of the large."""
    style, small_style = large[0].string.style, small[0].string.style
    matrix = frames[style.turns].to(frames[small_style.turns])
    height, lift = CAP_HEIGHT * style.size, CAP_HEIGHT * small_style.size / 2
    small = sorted(small, key=_baseline)
    crossed = 0
    for piece in large:
        rect = (piece.x0, piece.baseline - height, piece.x1, piece.baseline)
        x0, top, x1, bottom = transform(rect, matrix)
        first, last = (bisect(small, y + lift, key=_baseline) for y in (top, bottom))
        crossed += sum(x0 < (one.x0 + one.x1) / 2 < x1 for one in small[first:last])
    return crossed
