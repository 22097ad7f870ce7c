"""Signs at the far left of a figure's cell, where Excel's accounting formats put them.

Such a minus looks like a nil in a column of its own, or like the end of the figure before it.
What tells them apart is the rest of the column: the lines above and below, and the headings.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from crossfoot.layout.distances import (
    ALIGNED,
    BLANK_LINE,
    FAR,
    FLUSH,
    HANGING,
    NIL_INSET,
    PLAIN_SPACE,
    SIGN_INSET,
    STRETCHED_SPACE,
    WIDE_SPACE,
)
from crossfoot.layout.text.chunks import MINUS, NIL, SIGNS, Chunk, chunk_of, is_year, make_chunks
from crossfoot.layout.text.ruling import Rules
from crossfoot.model import Word
from crossfoot.values.figures import CURRENCY_WORDS

HEADING_LINES = 3
STRINGS_APART = 2  # Excel draws the figure, then the sign and the spaces that fill the cell

_SIGNED = frozenset(minus + sign for minus in MINUS for sign in SIGNS | CURRENCY_WORDS)
# A symbol alone, as "$", needs none of this: it is joined to its figure on any line.
DISTANT_SIGNS = MINUS | _SIGNED | CURRENCY_WORDS
_ANY_SIGN = DISTANT_SIGNS | SIGNS | {"+"}

Row = list[Word]


class _Pair(Struct, gc=False):
    """A word that may be a sign, between the word before it and a figure's first word."""

    before: Word | None
    sign: Word
    figure: Word

    @property
    def is_one_cell(self) -> bool:
        """Drawn as one string, or the sign after the figure, and neither with the cell before."""
        apart = self.before is None or self.before.run not in (self.figure.run, self.sign.run)
        return (
            apart and self.figure.run >= 0 and 0 <= self.sign.run - self.figure.run <= STRINGS_APART
        )

    @property
    def hangs(self) -> bool:
        """Whether it stands close behind another figure."""
        if self.before is None or not self.before.text[-1].isdigit():
            return False
        return self.sign.x0 - self.before.x1 < HANGING * self.sign.size

    def joined(self) -> Word:
        sign, figure = self.sign, self.figure
        text = f"{sign.text}{' ' * sign.text[-1].isalpha()}{figure.text}"
        x0 = figure.x0 - (sign.x1 - sign.x0)
        return replace(figure, text=text, x0=x0, doubt=figure.doubt or sign.doubt)


class _Column(Struct):
    """Figures that end together, with nothing between them and one place for signs."""

    pairs: list[_Pair]
    unsigned: int = 0  # figures with no minus
    headed: bool = False

    @property
    def dashes(self) -> list[_Pair]:
        return [pair for pair in self.pairs if pair.sign.text in MINUS]

    def proves_minus(self, walls: Rules) -> bool:
        """A column of nothing but nils may show one clue, but hardly two."""
        dashes = self.dashes
        one_cell = all(pair.is_one_cell for pair in dashes)
        may_trail = not one_cell and any(p.hangs and not _is_walled(p.sign, walls) for p in dashes)
        boxed = all(_is_walled(pair.sign, walls) for pair in dashes)
        mixed = min(len(dashes), self.unsigned) > 1
        clues = self.headed + bool(self.unsigned) + one_cell + boxed + mixed
        return bool(dashes) and clues > 1 and not may_trail

    @property
    def allows_minus(self) -> bool:
        """Enough, where another column proves that the page sets its signs so."""
        dashes = self.dashes
        clued = (self.headed and self.unsigned > 0) or all(pair.is_one_cell for pair in dashes)
        return bool(dashes) and (clued or any(pair.hangs for pair in dashes))

    @property
    def has_currency(self) -> bool:
        """A code before each figure may also be a column of currencies."""
        codes = [pair for pair in self.pairs if pair.sign.text in CURRENCY_WORDS]
        signed = any(pair.sign.text in _SIGNED for pair in self.pairs)
        return signed or (bool(codes) and all(pair.is_one_cell for pair in codes))


def with_distant_signs(rows: list[Row], walls: Rules) -> list[Row]:
    """The same lines, with each such sign made part of its figure's first word."""
    columns = [column for block in _blocks(rows) for column in _columns(block, walls)]
    proved = [column.proves_minus(walls) for column in columns]
    changed: dict[int, Word | None] = {}
    for column, proves in zip(columns, proved, strict=True):
        if column.has_currency or proves or (any(proved) and column.allows_minus):
            for pair in column.pairs:
                changed |= {id(pair.sign): None, id(pair.figure): pair.joined()}
    if not changed:
        return rows
    return [[kept for word in row if (kept := changed.get(id(word), word))] for row in rows]


def _blocks(rows: list[Row]) -> Iterator[list[Row]]:
    start = 0
    for stop, (upper, lower) in enumerate(pairwise(rows), 1):
        if lower[0].bottom - upper[0].bottom > FAR * min(upper[0].size, lower[0].size):
            yield rows[start:stop]
            start = stop
    yield rows[start:]


def _columns(block: list[Row], walls: Rules) -> Iterator[_Column]:
    tried: list[tuple[Word, float]] = []
    for row in block:
        for index in [at for at, word in enumerate(row[:-1]) if word.text in DISTANT_SIGNS]:
            sign, first = row[index : index + 2]
            if first.x0 - sign.x1 < STRETCHED_SPACE * sign.size or _is_in_text(row, index):
                continue
            figure = _figure_at(row, index + 1)
            near = (other for other, end in tried if abs(end - figure.x1) < ALIGNED * sign.size)
            fits = figure.figure and (figure.shape is not NIL or sign.text in CURRENCY_WORDS)
            if fits and not any(_stands_as(sign, x) for x in near):
                tried.append((sign, figure.x1))
                walled = walls.part(sign.x1, first.x0, sign.bottom - sign.size / 2)
                if not walled and (column := _survey(block, sign, figure.x1, walls)):
                    yield column


def _survey(block: list[Row], place: Word, right: float, walls: Rules) -> _Column | None:
    """The column from a sign's place to a figure's end, unless another lies in between."""
    slack = FLUSH * place.size
    column = _Column([])
    records: list[int] = []
    for line, row in enumerate(block):
        before = [w for w in row if w.x1 < place.x0 + slack and not _stands_as(w, place)]
        if before and before[-1].x1 > place.x0 and _is_entry(chunk_of(before[-1:])):
            return None  # the place lies under another column's figures, so a dash there is its nil
        inside = [word for word in row[len(before) :] if word.x0 < right - slack]
        signs = [word for word in inside[:1] if _stands_as(word, place)]
        rest = inside[len(signs) :]
        if signs and _is_in_text(row, len(before)):
            continue
        negative = bool(signs) and signs[0].text[0] in MINUS
        if negative and not (rest and rest[0].text[0].isdigit()):
            return None
        if not rest:
            continue
        figure = _figure_at(row, len(before) + len(signs))
        is_nil = chunk_of(rest).shape is NIL and right - rest[0].x1 < NIL_INSET * place.size
        ends_here = abs(figure.x1 - right) < ALIGNED * place.size and figure.x1 >= rest[-1].x1
        if is_nil or (ends_here and _is_entry(figure)):
            records.append(line)
            column.unsigned += not (negative or is_nil)
            column.pairs += [_Pair(before[-1] if before else None, x, rest[0]) for x in signs]
        elif any(map(_is_entry, _chunks_over(row, rest, walls))):
            return None
    if not records:
        return None
    ends = (word.x1 for row in block[records[0] : records[-1] + 1] for word in row)
    reach = max((end for end in ends if end < place.x0), default=0.0)  # of the column before
    headings = _headings(block[: records[0]], reach, place.x0, right, walls)
    pairs = [(a.words[0], b.words[0]) for a in headings for b in headings if a.x1 < b.x0]
    column.headed = bool(headings) and not pairs  # one on a higher line may span this column
    return None if any(abs(a.top - b.top) < slack for a, b in pairs) else column


def _headings(
    above: list[Row], reach: float, left: float, right: float, walls: Rules
) -> list[Chunk]:
    """The texts over a column or in the gap before it, on the header's lowest lines."""
    found: list[Chunk] = []
    lines = 0
    for lower, row in pairwise([[], *reversed(above)]):
        apart = lower and lower[0].bottom - row[0].bottom > BLANK_LINE * row[0].size
        if lines and (apart or lines == HEADING_LINES):
            break
        chunks = make_chunks(row, walls, loose_signs=False)
        over = (c for c in chunks if c.x0 < right and (reach < c.x0 or left < c.x1))
        found += [chunk for chunk in over if not _is_entry(chunk)]
        lines += bool(found)
    return found


def _figure_at(row: Row, start: int) -> Chunk:
    """A word and those that go on from it, as in "1 234,56 €"."""
    words = [row[start]]
    for last, word in pairwise(row[start:]):
        opens_next = word.run != last.run and (word.text in DISTANT_SIGNS or word.text[0].isalpha())
        if word.x0 - last.x1 > PLAIN_SPACE * word.size or opens_next:
            break
        words.append(word)
    return chunk_of(words)


def _chunks_over(row: Row, words: Row, walls: Rules) -> list[Chunk]:
    """Those that hold the words, whole: a number in a title is no figure."""
    chunks = make_chunks(row, walls, loose_signs=False)
    return [chunk for chunk in chunks if words[0].x0 < chunk.x1 and chunk.x0 < words[-1].x1]


def _is_entry(chunk: Chunk) -> bool:
    return chunk.figure and not is_year(chunk)


def _stands_as(word: Word, sign: Word) -> bool:
    """A positive figure's currency is set in by the width of a minus."""
    reach = WIDE_SPACE if word.text[0] in MINUS and sign.text[0] in MINUS else SIGN_INSET
    return word.text in _ANY_SIGN and abs(word.x0 - sign.x0) < reach * sign.size


def _is_in_text(row: Row, index: int) -> bool:
    last, word = row[index - 1], row[index]
    may_go_on = last.run == word.run or word.text in CURRENCY_WORDS
    return index > 0 and may_go_on and word.x0 - last.x1 < PLAIN_SPACE * word.size


def _is_walled(sign: Word, walls: Rules) -> bool:
    return walls.part(sign.x0 - ALIGNED * sign.size, sign.x0 + 1, sign.bottom - sign.size / 2)
