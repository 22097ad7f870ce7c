"""A page's own text: what shows of it as words, and the places of the rest."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from operator import attrgetter

from crossfoot.model import Box, Dropped, Page, Word
from crossfoot.reading.characters import Characters, Piece
from crossfoot.reading.frame import Frame, Rect, transform, union
from crossfoot.reading.strings import Style
from crossfoot.reading.watermarks import watermark_styles
from crossfoot.reading.words import make_phrases, make_words, moved, rect_of

HIDDEN = "hidden text"
WATERMARK = "watermark"

ByTurns = dict[int, list[Piece]]  # by the quarter turns that stand them upright


class Text:
    def __init__(
        self,
        pieces: list[Piece],
        groups: dict[Style, list[Piece]],
        characters: Characters,
        split: Callable[[list[Piece]], tuple[list[Piece], list[Piece]]],
        flagged_turns: int,
        word_gap: float,
    ) -> None:
        """`split` tells the pieces that show from those that are hidden."""
        self._characters = characters
        self._word_gap = word_gap
        self._shown: ByTurns = {}
        self._hidden: ByTurns = {}
        self._slanted: list[Piece] = []
        self._watermarks: list[Piece] = []
        for turns, same_way in self._sort(pieces, groups).items():
            self._shown[turns], self._hidden[turns] = split(same_way)
        self.turns = _upright(self._shown, flagged_turns)
        self.hidden_turns = _upright(self._hidden, flagged_turns)

    def put_on(self, page: Page, frame: Frame) -> None:
        for turns, pieces in self._shown.items():
            if turns == frame.pose.turns:
                page.words += self._placed(make_words(pieces, self._word_gap), turns, frame)
            else:
                phrases = make_phrases(make_words(pieces, self._word_gap))
                page.turned += self._placed(phrases, turns, frame)
        for text, rect, style in self._stretches(self._slanted, frame):
            page.turned.append(Word(text, *rect, style.size, style.bold))
        for text, rect, _ in self._stretches(self._watermarks, frame):
            page.dropped.append(Dropped(page.number, text, WATERMARK, Box(*rect)))

    def list_hidden(self, page: Page, frame: Frame) -> None:
        for turns, pieces in self._hidden.items():
            phrases = make_phrases(make_words(pieces, self._word_gap))
            for phrase in self._placed(phrases, turns, frame):
                page.dropped.append(Dropped(page.number, "", HIDDEN, Box(*rect_of(phrase))))

    def hidden_words(self, frame: Frame) -> list[Word]:
        """On a scan, these are the scanner's own reading of it."""
        turns = frame.pose.turns
        return self._placed(make_words(self._hidden.get(turns, []), self._word_gap), turns, frame)

    def _placed(self, words: list[Word], turns: int, frame: Frame) -> list[Word]:
        own = self._characters.frames[turns]
        if own is frame:
            return words
        matrix = own.to(frame)
        return [moved(word, transform(rect_of(word), matrix)) for word in words]

    def _sort(self, pieces: list[Piece], groups: dict[Style, list[Piece]]) -> ByTurns:
        """Set the watermarks and the slanted text aside, and return the rest."""
        painted = {style: same for style, same in groups.items() if style.painted}
        watermarks = watermark_styles(painted, self._characters.frames) if painted else set()
        goals: dict[Style, list[Piece]] = {}
        by_turns: ByTurns = {}
        for style in groups:
            if style in watermarks:
                goals[style] = self._watermarks
            elif style.slanted and style.painted:
                goals[style] = self._slanted
            else:
                goals[style] = by_turns.setdefault(style.turns, [])
        for style, run in groupby(pieces, attrgetter("string.style")):
            goals[style] += run
        return by_turns

    def _stretches(self, pieces: list[Piece], frame: Frame) -> Iterator[tuple[str, Rect, Style]]:
        """Text at any angle: each stretch of neighbouring characters, and the box of its ink."""
        characters = self._characters
        stretches: list[list[Piece]] = []
        for piece in pieces:
            if stretches and characters.follows(stretches[-1][-1], piece):
                stretches[-1].append(piece)
            else:
                stretches.append([piece])
        for first, *others in stretches:
            pairs = pairwise([first, *others])
            text = "".join(" " * (piece.start > last.end) + piece.text for last, piece in pairs)
            ends = (index for piece in (first, *others) for index in (piece.start, piece.end - 1))
            rect = frame.place(union(map(characters.ink, ends)))
            yield first.text + text, rect, first.string.style


def _upright(by_turns: ByTurns, flagged: int) -> int:
    """The turns that stand most of the text upright; /Rotate decides a draw."""
    filled = [turns for turns, pieces in by_turns.items() if pieces]
    if len(filled) == 1:
        return filled[0]
    letters = {flagged: 0} | {
        turns: sum(len(piece.text) for piece in by_turns[turns]) for turns in filled
    }
    return max(letters, key=letters.__getitem__)
