"""Text that is stamped across a page, at any angle, and is no part of what the page says."""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from collections.abc import Mapping
from operator import attrgetter

from crossfoot.reading.annotations import Annotations
from crossfoot.reading.graphics.colours import contrast
from crossfoot.reading.page_frame import PageFrame, Rect, contains, transform, union
from crossfoot.reading.text.characters import Piece
from crossfoot.reading.text.strings import TextStyle

# In sizes of the page's usual text.
SLANTED_LABEL = 1.4  # a slanted heading or a chart's label is no larger
LARGE = 1.8
HUGE = 3.5
STAMPED = 1.35
TALLEST_STAMP = 8.0

PALE = range(12, 130)  # contrast with the paper; white text is on a banner
COLOURED = 60  # between the strongest and the weakest channel
CAP_HEIGHT = 0.66  # in font sizes

PASSING = 2  # figures of one column above a stamp, and as many below
ALIGNED = 1.0  # points

_baseline = attrgetter("baseline")


def stamp_styles(
    by_style: Mapping[TextStyle, list[Piece]],
    annotations: Annotations,
    first_annotation: int,
) -> set[TextStyle]:
    """Text that was put on a finished page: by a stamp tool, or in large type among rows.

    Some programs type with the stamp tool too, so a figure of the usual size is an entry.
    `first_annotation` is where the annotations start in the drawing order.
    """
    usual = _sizes(by_style).most_common(1)[0][0]
    found = set()
    for style, pieces in by_style.items():
        is_large = style.size >= STAMPED * usual
        if annotations.are_content and pieces[0].string.order >= first_annotation:
            is_worded = any(sum(map(str.isalpha, piece.text)) > 2 for piece in pieces)
            places = annotations.stamps * (is_large or is_worded) + annotations.typed * is_large
            start = (pieces[0].string.x, pieces[0].string.y) * 2
            if any(contains(place, start, style.size) for place in places):
                found.add(style)
        elif style.size >= (STAMPED if _is_coloured(style) else LARGE) * usual:
            others = [
                piece
                for one, same in by_style.items()
                if one.turns == style.turns and one.size * STAMPED <= style.size
                for piece in same
            ]
            if _stands_among_rows(union(piece.rect for piece in pieces), others):
                found.add(style)
    return found


def _is_coloured(style: TextStyle) -> bool:
    return max(style.colour[:3]) - min(style.colour[:3]) > COLOURED


def _stands_among_rows(rect: Rect, others: list[Piece]) -> bool:
    """Whether records run through its height, from their text on its left to their figures."""
    x0, top, x1, bottom = rect
    level = [piece for piece in others if top < piece.baseline < bottom + piece.string.style.size]
    labelled = {piece.baseline for piece in level if piece.x1 < x0}
    ends = [p.x1 for p in level if p.x0 > x1 and p.text[-1].isdigit() and p.baseline in labelled]
    if not ends or bottom - top > TALLEST_STAMP * level[0].string.style.size:
        return False
    column = [
        p.baseline for p in others if abs(p.x1 - max(ends)) < ALIGNED and p.text[-1].isdigit()
    ]
    return min(sum(y < top for y in column), sum(y > bottom for y in column)) >= PASSING


def _sizes(by_style: Mapping[TextStyle, list[Piece]]) -> Counter[float]:
    sizes: Counter[float] = Counter()
    for style, pieces in by_style.items():
        sizes[style.size] += 0 if style.slanted else len(pieces)
    return sizes


def watermark_styles(
    by_style: Mapping[TextStyle, list[Piece]], frames: list[PageFrame]
) -> set[TextStyle]:
    sizes = _sizes(by_style)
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
