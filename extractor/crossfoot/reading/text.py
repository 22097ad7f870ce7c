"""A page's own text: what shows of it as words, and the places of the rest."""

from __future__ import annotations

from collections import defaultdict
from itertools import groupby
from statistics import median
from typing import Any

import pypdfium2_raw as raw

from crossfoot.model import Box, Dropped, Page, Word
from crossfoot.reading.characters import Characters, Piece
from crossfoot.reading.drawings import Fill
from crossfoot.reading.frame import Frame, Rect, transform, union
from crossfoot.reading.strings import Style
from crossfoot.reading.visibility import Visibility
from crossfoot.reading.watermarks import CAP_HEIGHT, watermark_styles
from crossfoot.reading.words import make_phrases, make_words, moved, rect_of

HIDDEN = "hidden text"
WATERMARK = "watermark"

PLAUSIBLE_CAP_HEIGHT = (0.35, 1.2)  # in font sizes
SAMPLE = 30  # pieces


class Text:
    """The lists of pieces go by the quarter turns that stand them upright."""

    def __init__(
        self,
        pieces: list[Piece],
        page: Any,
        characters: Characters,
        fills: list[Fill],
        visibility: Visibility,
    ) -> None:
        self.shown: dict[int, list[Piece]] = {}
        self.hidden: dict[int, list[Piece]] = {}
        self._characters = characters
        self._slanted: list[Piece] = []
        self._watermarks: list[Piece] = []
        for turns, same_way in self._sort(pieces).items():
            self.shown[turns], self.hidden[turns] = visibility.split(
                same_way, page, characters, fills
            )
        self.turns = self._upright(raw.FPDFPage_GetRotation(page))

    def put_on(self, page: Page, frame: Frame, word_gap: float) -> None:
        frames = self._characters.frames
        for turns, pieces in self.shown.items():
            words, matrix = make_words(pieces, word_gap), frames[turns].to(frame)
            if turns != frame.pose.turns:
                words = make_phrases(words)
            if frames[turns].pose != frame.pose:
                words = [moved(word, transform(rect_of(word), matrix)) for word in words]
            (page.words if turns == frame.pose.turns else page.turned).extend(words)
        for text, rect, style in self._stretches(self._slanted, frame):
            page.turned.append(Word(text, *rect, style.size, style.bold))
        for text, rect, _ in self._stretches(self._watermarks, frame):
            page.dropped.append(Dropped(page.number, text, WATERMARK, Box(*rect)))

    def list_hidden(self, page: Page, frame: Frame, word_gap: float) -> None:
        for turns, pieces in self.hidden.items():
            matrix = self._characters.frames[turns].to(frame)
            for phrase in make_phrases(make_words(pieces, word_gap)):
                box = Box(*transform(rect_of(phrase), matrix))
                page.dropped.append(Dropped(page.number, "", HIDDEN, box))

    def _sort(self, pieces: list[Piece]) -> dict[int, list[Piece]]:
        """Set the watermarks and the slanted text aside, and return the rest."""
        by_style = defaultdict(list)
        for piece in pieces:
            by_style[piece.string.style].append(piece)
        for style, same_style in by_style.items():
            if not style.font.length:
                self._mend_size(style, same_style)
        painted = {style: same for style, same in by_style.items() if style.painted}
        watermarks = watermark_styles(painted, self._characters.frames) if painted else set()
        goals: dict[Style, list[Piece]] = {}
        by_turns: dict[int, list[Piece]] = {}
        for style in by_style:
            if style in watermarks:
                goals[style] = self._watermarks
            elif style.slanted and style.painted:
                goals[style] = self._slanted
            else:
                goals[style] = by_turns.setdefault(style.turns, [])
        for piece in pieces:
            goals[piece.string.style].append(piece)
        return by_turns

    def _mend_size(self, style: Style, pieces: list[Piece]) -> None:
        """A Type 3 font may draw its glyphs at any scale, whatever size it is given."""
        frame = self._characters.frames[style.turns]
        inks = (frame.place(self._characters.ink(piece.start)) for piece in pieces[:SAMPLE])
        height = median(bottom - top for _, top, _, bottom in inks)
        low, high = PLAUSIBLE_CAP_HEIGHT
        if len(pieces) > 2 and height and not low * style.size < height < high * style.size:
            style.size = round(height / CAP_HEIGHT, 1)

    def _upright(self, flagged: int) -> int:
        """The turns that stand most of the text upright; /Rotate decides a draw."""
        if len(self.shown) == 1 and any(self.shown.values()):
            return next(iter(self.shown))
        letters = {flagged: 0} | {
            turns: sum(len(piece.text) for piece in pieces) for turns, pieces in self.shown.items()
        }
        return max(letters, key=letters.__getitem__)

    def _stretches(self, pieces: list[Piece], frame: Frame) -> list[tuple[str, Rect, Style]]:
        """Text at any angle: each stretch of neighbouring characters, and the box of its ink."""
        characters = self._characters
        stretches: list[tuple[str, Rect, Style]] = []
        for style, group in groupby(pieces, lambda piece: piece.string.style):
            last = None
            for piece in group:
                text = piece.text
                rect = frame.place(union(map(characters.ink, (piece.start, piece.end - 1))))
                if last and characters.follows(last, piece):
                    before, earlier, _ = stretches.pop()
                    text = before + " " * (piece.start > last.end) + text
                    rect = union((earlier, rect))
                stretches.append((text, rect, style))
                last = piece
        return stretches
