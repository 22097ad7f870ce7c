"""Which text a reader can see.

Text that is unpainted or clipped away is plainly hidden. For the rest, the shapes on the page
only raise a suspicion, and the page is drawn with and without the text to settle it.
"""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from operator import attrgetter, sub
from typing import Any

from crossfoot.reading.graphics.colours import LEAST_CONTRAST, PATTERNED, WHITE, contrast
from crossfoot.reading.graphics.drawings import ON_TOP, Fill
from crossfoot.reading.graphics.render import render
from crossfoot.reading.page_frame import PageFrame, Rect, area, around, contains, intersect, union
from crossfoot.reading.process.messages import Picture
from crossfoot.reading.text.characters import Characters, Piece
from crossfoot.reading.text.strings import undrawn

MIDDLE = 0.3  # of a line of text, in font sizes above its baseline
MIN_SIZE = 0.5  # points
FAINT = 24  # text with less contrast than this is suspect...
LEAST_CHANGE = 10  # ...and it is hidden if it changes no pixel by this much
SHEER = 200  # a fill with less opacity hides nothing
SCALE = 3.0  # pixels to a point
MANY = 20  # a cover through which this many pieces all show is clear

PARTLY_HIDDEN = "Part of this text is cut off or covered in the PDF."


class Visibility:
    def __init__(self) -> None:
        self._clear: set[Rect] = set()  # a stamp laid over every page is tried only once

    def split(
        self, page: Any, characters: Characters, fills: list[Fill], pieces: list[Piece]
    ) -> tuple[list[Piece], list[Piece]]:
        """What shows and what is hidden, of pieces that stand the same way up."""
        frame = characters.frames[pieces[0].string.style.turns]
        hidden = _out_of_sight(pieces, characters, frame)
        others = [piece for piece in pieces if piece not in hidden] if hidden else pieces
        likely, covered = self._suspects(others, fills, frame)
        # Apart, since a suspect that shows would speak for a hidden one in the same place.
        for suspects in (likely, set().union(*covered.values()) - likely):
            if suspects:
                hidden |= _without_effect(suspects, page, characters, frame)
        self._clear.update(
            rect for rect, under in covered.items() if len(under) >= MANY and not under & {*hidden}
        )
        if not hidden:
            return pieces, []
        shown = []
        for piece in pieces:
            if piece not in hidden:
                shown.append(piece)
            elif hidden[piece] != [piece]:
                shown += _remains(piece, hidden[piece], characters)
        return shown, [glyph for glyphs in hidden.values() for glyph in glyphs]

    def _suspects(
        self, pieces: list[Piece], fills: list[Fill], frame: PageFrame
    ) -> tuple[set[Piece], dict[Rect, set[Piece]]]:
        """Those that are likely to be hidden, and those under each cover that may be clear."""
        styles = {piece.string.style for piece in pieces}
        colours = {style.colour for style in styles}
        pale = {colour for colour in colours if contrast(colour, WHITE) < FAINT}
        likely = {piece for piece in pieces if piece.string.style.colour in pale} if pale else set()
        likely.update(piece for piece in pieces if piece.string.layered)
        covered: dict[Rect, set[Piece]] = {}
        if not fills or not pieces:
            return likely, covered
        by_height = sorted(pieces, key=attrgetter("baseline"))
        baselines = [piece.baseline for piece in by_height]
        reach = MIDDLE * max(style.size for style in styles)
        for fill in fills:
            colour = fill.colour or PATTERNED
            if colour[3] < SHEER or (fill.rect in self._clear and fill.order != ON_TOP):
                continue
            alike = {ink for ink in colours if contrast(ink, colour) < FAINT and fill.colour}
            x0, top, x1, bottom = frame.place(fill.rect)
            first, last = bisect_left(baselines, top), bisect_right(baselines, bottom + reach)
            for piece in by_height[first:last]:
                if piece.x1 <= x0 or piece.x0 >= x1 or not top < _middle(piece) < bottom:
                    continue
                string = piece.string
                if fill.order > (string.copies[-1] if string.copies else string).order:
                    (likely if fill.solid else covered.setdefault(fill.rect, set())).add(piece)
                elif string.style.colour in alike:
                    likely.add(piece)
                elif fill.solid and x0 <= piece.x0 and piece.x1 <= x1 and not string.layered:
                    likely.discard(piece)
        return likely, covered


def shows_at_an_angle(piece: Piece, characters: Characters, fills: list[Fill]) -> bool:
    """A rougher test, by shapes alone, for a watermark or label that stays out of the tables."""
    string = piece.string
    inks = [characters.ink(piece.start), characters.ink(piece.end - 1)]
    if not area(intersect(string.clip, union(inks))):
        return False
    rect = around(((x0 + x1) / 2, (y0 + y1) / 2) for x0, y0, x1, y1 in inks)
    top = next((fill for fill in reversed(fills) if contains(fill.rect, rect)), None)
    if top and top.order > string.order and (top.colour or PATTERNED)[3] >= SHEER:
        return False
    ground = (top.colour or PATTERNED) if top else WHITE
    return contrast(string.style.colour, ground) >= LEAST_CONTRAST


def _middle(piece: Piece) -> float:
    return piece.baseline - MIDDLE * piece.string.style.size


def _out_of_sight(
    pieces: list[Piece], characters: Characters, frame: PageFrame
) -> dict[Piece, list[Piece]]:
    """The pieces that are unpainted or clipped, each with what is hidden of it."""
    hidden = {}
    clip = style = None
    for piece in pieces:
        string = piece.string
        if string.clip is not clip or string.style is not style:
            clip, style = string.clip, string.style
            x0, top, x1, bottom = frame.place(clip)
            is_empty = clip[0] >= clip[2] or clip[1] >= clip[3]
            is_unpainted, lift = not style.colour[3] or style.size < MIN_SIZE, MIDDLE * style.size
        if is_unpainted:
            if not any(copy.style.colour[3] for copy in string.copies):
                hidden[piece] = [piece]
        elif is_empty or not (
            x0 <= piece.x0 <= piece.x1 <= x1 and top <= piece.baseline - lift <= bottom
        ):
            clips = [one.clip for one in (string, *string.copies)]
            rects = [frame.place(one) for one in clips if one[0] < one[2] and one[1] < one[3]]
            gone = [
                glyph
                for glyph in characters.glyphs(piece)
                if not _within(glyph, frame.place(characters.ink(glyph.start)), rects)
            ]
            if gone:
                hidden[piece] = gone
    return hidden


def _within(glyph: Piece, ink: Rect, clips: list[Rect]) -> bool:
    """A clip may fit a comma or a point so closely that the middle of the line is outside it."""
    x, heights = (glyph.x0 + glyph.x1) / 2, (_middle(glyph), (ink[1] + ink[3]) / 2)
    return any(
        x0 <= x <= x1 and top <= y <= bottom for x0, top, x1, bottom in clips for y in heights
    )


def _without_effect(
    suspects: set[Piece], page: Any, characters: Characters, frame: PageFrame
) -> dict[Piece, list[Piece]]:
    """The suspects with glyphs whose absence changes nothing, each with those glyphs."""
    part = union(piece.rect for piece in suspects)
    strings = {one for piece in suspects for one in (piece.string, *piece.string.copies)}
    drawn = render(page, frame, SCALE, part)
    with undrawn(strings):
        without = render(page, frame, SCALE, part)
    hidden = {}
    for piece in suspects:
        gone = []
        for glyph in characters.glyphs(piece):
            x0, top, x1, bottom = frame.place(characters.ink(glyph.start))
            rim = (bottom - top) / 6  # a black box often leaves the tips of the letters showing
            core = (x0 - part[0], top + rim - part[1], x1 - part[0], bottom - rim - part[1])
            if not _differ(drawn, without, core):
                gone.append(glyph)
        if gone:
            hidden[piece] = gone
    return hidden


def _differ(one: Picture, other: Picture, rect: Rect) -> bool:
    x0, top, x1, bottom = (max(side * one.scale, 0.0) for side in rect)
    left = min(round(x0), one.width - 1)
    right = min(max(round(x1), left + 1), one.width)
    for row in range(min(int(top), one.height - 1), min(math.ceil(bottom), one.height)):
        span = slice(3 * (row * one.width + left), 3 * (row * one.width + right))
        these, those = one.pixels[span], other.pixels[span]
        if these != those and max(map(abs, map(sub, these, those))) >= LEAST_CHANGE:
            return True
    return False


def _remains(piece: Piece, gone: list[Piece], characters: Characters) -> Iterator[Piece]:
    """What shows of a piece. Half a figure looks like a whole one, so it is doubted."""
    starts = {glyph.start for glyph in gone}
    for glyph in characters.glyphs(piece):
        if glyph.start not in starts:
            glyph.doubt = PARTLY_HIDDEN if any(map(str.isdigit, piece.text)) else ""
            glyph.cut = True
            yield glyph
