"""Puts the chunks of each line into the table's columns."""

from __future__ import annotations

from bisect import bisect

from msgspec import Struct

from crossfoot.layout.columns.strips import Strip
from crossfoot.layout.distances import ALIGNED, FLUSH, OVERLAP, TOUCH
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.text.chunks import WORDS, Chunk, cut_at, joined
from crossfoot.layout.text.lines import Line
from crossfoot.values import Shape
from crossfoot.values.vocabulary import role


class Slots(Struct, eq=False):
    """The table's columns, as they lie in one part."""

    part: Part
    cuts: list[float]
    strips: list[Strip]  # less the part's shift; one that the part lacks has no width
    walled: bool = False


class Placed(Struct, gc=False, eq=False):
    line: Line
    slots: Slots
    cells: list[Chunk | None]
    spans: dict[int, int] | None = None  # the last column of each cell that covers several
    anchor: bool = False  # no other anchor shares its row
    goes_on: bool = False  # it is known to be more of the row above

    @property
    def tag(self) -> int:
        return self.line.chunks[0].words[0].tag_row

    def inset(self, column: int) -> float:
        """How far into its column a cell starts."""
        cell = self.cells[column]
        return cell.x0 - self.slots.part.shift - self.slots.strips[column].x0 if cell else 0.0


def divided(upper: Placed, lower: Placed) -> bool:
    """Whether a rule or the edge of a shade parts the lines where their first cells stand."""
    dividers = upper.slots.part.canvas.ruling.dividers
    rules = dividers.between(upper.line.middle, lower.line.middle)
    if not rules:
        return False
    shared = ((a, b) for a, b in zip(upper.cells, lower.cells, strict=True) if a and b)
    above, below = next(shared, (upper.line.chunks[0], lower.line.chunks[0]))
    width = above.x1 - above.x0 + upper.line.size
    under = [rule for rule in rules if rule.start <= above.centre <= rule.end]
    if any(
        rule.end - rule.start > width and rule.start <= below.centre <= rule.end for rule in under
    ):
        return True
    # An underline ends a heading, unless the next line has one too.
    underlined = not upper.anchor and any(rule.end - rule.start <= width for rule in under)
    return underlined and not dividers.part(
        lower.line.middle, lower.line.bottom + TOUCH, below.centre
    )


def place(line: Line, slots: Slots) -> Placed:
    cuts = slots.cuts
    last = len(cuts)
    cells: list[Chunk | None] = [None] * (last + 1)
    placed = Placed(line, slots, cells)
    for chunk in line.chunks:
        column = bisect(cuts, chunk.x0)
        if cells[column] is None and (column == last or chunk.x1 < cuts[column]):
            cells[column] = chunk
        else:
            for piece in _pieces(chunk, line, slots):
                _place_across(piece, placed)
    return placed


def _pieces(chunk: Chunk, line: Line, slots: Slots) -> list[Chunk]:
    """A chunk that lies across columns is several cells if each piece lines up with its own."""
    if len(chunk.words) == 1 or chunk.shape is Shape.DATE:
        return [chunk]
    if chunk.text.endswith("%)") and role(chunk.text):
        return [chunk]  # "VAT (20%)"
    shift = slots.part.shift
    pieces: list[Chunk] = []
    for piece in cut_at(chunk, slots.cuts):
        strip = slots.strips[bisect(slots.cuts, piece.centre)]
        left, right = piece.x0 - shift - strip.x0, piece.x1 - shift - strip.x1
        if strip.holds_figures:
            fits = piece.figure and min(abs(left), abs(right)) < ALIGNED * line.size
        else:
            fits = abs(left) < 2 * FLUSH * line.size
        if pieces and piece.shape is WORDS is pieces[-1].shape:
            # The label of a total may run from a column of codes into the next.
            before = slots.strips[bisect(slots.cuts, pieces[-1].x0)]
            fits &= before.shape is WORDS or pieces[-1].words[-1].run != piece.words[0].run
        if pieces and not fits:
            pieces[-1] = joined(pieces[-1], piece)
        else:
            pieces.append(piece)
    if chunk.shape is not WORDS and not all(piece.figure for piece in pieces):
        return [chunk]
    is_heading = len(line.chunks) == 1 and all(piece.shape is WORDS for piece in pieces)
    return [chunk] if is_heading else pieces


def _only_reaches_back(chunk: Chunk, column: int, placed: Placed) -> bool:
    """A record's text may start under the end of a column of dates or codes."""
    own, following = placed.slots.strips[column : column + 2]
    inset = chunk.x0 - placed.slots.part.shift - own.x0
    in_values = own.shape is not WORDS and following.shape is WORDS
    return in_values and inset > (own.x1 - own.x0) / 2 and placed.line.has_figure


def _place_across(chunk: Chunk, placed: Placed) -> None:
    slots, cells = placed.slots, placed.cells
    shift, sliver = slots.part.shift, OVERLAP * placed.line.size
    covered = [
        column
        for column in range(bisect(slots.cuts, chunk.x0), bisect(slots.cuts, chunk.x1) + 1)
        if slots.strips[column].left + sliver < chunk.x1 - shift
        and chunk.x0 - shift < slots.strips[column].right - sliver
    ]
    middle = bisect(slots.cuts, chunk.centre)
    if chunk.figure and len(covered) > 1:
        numeric = [column for column in covered if slots.strips[column].holds_figures]
        covered = [middle] if middle in numeric else numeric[-1:]
    elif len(covered) > 1 and _only_reaches_back(chunk, covered[0], placed):
        covered = covered[1:]
    free = [column for column in covered if cells[column] is None]
    column = (free or covered or [middle])[0]
    before = cells[column]
    cells[column] = joined(before, chunk) if before else chunk
    if len(free) > 1:
        placed.spans = {**(placed.spans or {}), column: free[-1]}
