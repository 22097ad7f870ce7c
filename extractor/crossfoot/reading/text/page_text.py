"""A page's own text: what shows of it as words, and the places of the rest."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from operator import attrgetter

from crossfoot.model import Box, Dropped, Page, Word
from crossfoot.reading.graphics.drawings import Fill
from crossfoot.reading.page_frame import PageFrame, Rect, contains, transform, union
from crossfoot.reading.text.characters import Characters, Piece
from crossfoot.reading.text.strings import String, TextStyle
from crossfoot.reading.text.visibility import shows_at_an_angle
from crossfoot.reading.text.watermarks import watermark_styles
from crossfoot.reading.text.words import make_phrases, make_words, moved, rect_of

HIDDEN = "hidden text"
WATERMARK = "watermark"
STAMP = "stamp"
BORDER = 1.5  # font sizes from a stamp's text to the lines around it
BORDER_SPAN = 0.8  # the least share of its width or height that they run along

ByTurns = dict[int, list[Piece]]  # by the quarter turns that stand them upright


class PageText:
    def __init__(
        self,
        pieces: list[Piece],
        groups: dict[TextStyle, list[Piece]],
        characters: Characters,
        fills: list[Fill],
        split: Callable[[list[Piece]], tuple[list[Piece], list[Piece]]],
        word_gap: float,
        stamps: set[TextStyle],
    ) -> None:
        """`split` tells the pieces that show from those that are hidden."""
        self._characters = characters
        self._word_gap = word_gap
        self._stamps = stamps
        self._shown: ByTurns = {}
        self._hidden: ByTurns = defaultdict(list)
        self._slanted: list[Piece] = []
        self._watermarks: list[Piece] = []
        for turns, same_way in self._sort(pieces, groups).items():
            self._shown[turns], self._hidden[turns] = split(same_way)
        for apart in (self._slanted, self._watermarks):
            gone = {piece for piece in apart if not shows_at_an_angle(piece, characters, fills)}
            for piece in filter(gone.__contains__, apart):
                self._hidden[piece.string.style.turns].append(piece)
            apart[:] = (piece for piece in apart if piece not in gone)

    def turns(self, flagged: int, *, of_hidden: bool = False) -> int:
        """The turns that stand most of the text upright; /Rotate decides a draw."""
        filled = {
            at: same for at, same in (self._hidden if of_hidden else self._shown).items() if same
        }
        if len(filled) == 1:
            return next(iter(filled))
        letters = {at: sum(len(piece.text) for piece in same) for at, same in filled.items()}
        return max([flagged, *letters], key=lambda turns: letters.get(turns, 0))

    def hidden_strings(self) -> set[String]:
        """Those of which nothing shows, on a page where something else does."""
        if not any(self._hidden.values()) or not any(self._shown.values()):
            return set()
        hidden = {piece.string for pieces in self._hidden.values() for piece in pieces}
        return hidden.difference(piece.string for same in self._shown.values() for piece in same)

    def add_hidden(self, other: PageText, strings: set[String]) -> None:
        for turns, pieces in other._hidden.items():
            self._hidden[turns] += (piece for piece in pieces if piece.string in strings)

    def put_on(self, page: Page, frame: PageFrame) -> None:
        for turns, pieces in self._shown.items():
            if turns == frame.pose.turns:
                page.words += self._placed(make_words(pieces, self._word_gap), turns, frame)
            else:
                phrases = make_phrases(make_words(pieces, self._word_gap))
                page.turned += self._placed(phrases, turns, frame)
        for text, rect, style in self._stretches(self._slanted, frame):
            page.turned.append(Word(text, *rect, style.size, style.bold))
        for text, rect, style in self._stretches(self._watermarks, frame):
            reason = STAMP if style in self._stamps else WATERMARK
            page.dropped.append(Dropped(page.number, text, reason, Box(*rect)))

    def remove_stamp_borders(self, page: Page, frame: PageFrame, boxes: list[Rect]) -> None:
        """Among a table's rows they would pass for its rules. `boxes` are the annotations'."""
        pieces = [piece for piece in self._watermarks if piece.string.style in self._stamps]
        places = [(rect, BORDER * style.size) for _, rect, style in self._stretches(pieces, frame)]
        for rect, reach in places + [(frame.place(box), 1.0) for box in boxes]:
            wide, tall = BORDER_SPAN * (rect[2] - rect[0]), BORDER_SPAN * (rect[3] - rect[1])
            page.across = [
                r
                for r in page.across
                if r.end - r.start < wide or not contains(rect, (r.start, r.at, r.end, r.at), reach)
            ]
            page.down = [
                r
                for r in page.down
                if r.end - r.start < tall or not contains(rect, (r.at, r.start, r.at, r.end), reach)
            ]

    def list_hidden(self, page: Page, frame: PageFrame) -> None:
        for turns, pieces in self._hidden.items():
            phrases = make_phrases(make_words(pieces, self._word_gap))
            for phrase in self._placed(phrases, turns, frame):
                page.dropped.append(Dropped(page.number, "", HIDDEN, Box(*rect_of(phrase))))

    def hidden_words(self, frame: PageFrame) -> list[Word]:
        """On a scan, these are the scanner's own reading of it."""
        turns = frame.pose.turns
        return self._placed(make_words(self._hidden.get(turns, []), self._word_gap), turns, frame)

    def _placed(self, words: list[Word], turns: int, frame: PageFrame) -> list[Word]:
        own = self._characters.frames[turns]
        if own is frame:
            return words
        matrix = own.to(frame)
        return [moved(word, transform(rect_of(word), matrix)) for word in words]

    def _sort(self, pieces: list[Piece], groups: dict[TextStyle, list[Piece]]) -> ByTurns:
        """Set the watermarks and the slanted text aside, and return the rest."""
        painted = {style: same for style, same in groups.items() if style.painted}
        watermarks = watermark_styles(painted, self._characters.frames) if painted else set()
        self._stamps -= watermarks
        goals: dict[TextStyle, list[Piece]] = {}
        by_turns: ByTurns = {}
        for style in groups:
            if style in watermarks or style in self._stamps:
                goals[style] = self._watermarks
            elif style.slanted and style.painted:
                goals[style] = self._slanted
            else:
                goals[style] = by_turns.setdefault(style.turns, [])
        if len(by_turns) == 1 and len(set(map(id, goals.values()))) == 1:
            return dict.fromkeys(by_turns, pieces)  # as on most pages, all go the same way
        for style, run in groupby(pieces, attrgetter("string.style")):
            goals[style] += run
        return by_turns

    def _stretches(
        self, pieces: list[Piece], frame: PageFrame
    ) -> Iterator[tuple[str, Rect, TextStyle]]:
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
