"""The headings that stand over one another in a column: one that wraps, or one for each field."""

from __future__ import annotations

from itertools import pairwise

from msgspec.structs import replace

from crossfoot.layout.header.coverage import HeaderPiece
from crossfoot.layout.text.chunks import WORDS, chunk_of
from crossfoot.layout.text.wording import ends_open
from crossfoot.values.vocabulary import says

Stack = list[HeaderPiece]  # from the top down


def stacks_of(pieces: list[HeaderPiece], count: int) -> list[Stack]:
    """For each column, the pieces that head it alone."""
    stacks: list[Stack] = [[] for _ in range(count)]
    for piece in pieces:
        if piece.first == piece.last:
            stacks[piece.first].append(piece)
    # Two pieces on one line are words of justified text.
    return [x if len({piece.line for piece in x}) == len(x) else x[:1] for x in stacks]


def at_slashes(stack: Stack) -> Stack:
    """A piece for each of the fields that "Booked / Value date" names on one line."""
    texts = [text.strip() for text in stack[0].chunk.text.split("/")] if len(stack) == 1 else []
    if len(texts) < 2 or min(map(len, texts)) < 2:
        return stack
    return [replace(stack[0], chunk=chunk_of(stack[0].chunk.words, text)) for text in texts]


def reads_as_one(stack: Stack) -> bool:
    """Whether some line is no heading: it ends open, starts small, or is a unit or a year."""
    return any(
        ends_open(upper.chunk.text.rstrip("/"))
        or {upper.chunk.shape, lower.chunk.shape} != {WORDS}
        or not lower.chunk.text[0].isalpha()
        or lower.chunk.text[0].islower() > upper.chunk.text[0].islower()
        for upper, lower in pairwise(stack)
    )


def ends_in_its_noun(stack: Stack) -> bool:
    """As "Posting" over "Date" does, unlike "Trade date" over "Value date"."""
    *upper, last = (piece.chunk.text for piece in stack)
    noun = " " not in last and says("heading_noun", last) and not says("heading_noun", upper[-1])
    return noun or says("heading_qualifier", upper[-1])


def side_by_side(pieces: list[HeaderPiece], split: dict[int, Stack]) -> list[HeaderPiece]:
    """The header once each of these columns has become one for each piece of its stack."""

    def start(column: int) -> int:
        return column + sum(len(stack) - 1 for at, stack in split.items() if at < column)

    taken = {id(piece.chunk.words) for stack in split.values() for piece in stack}
    kept = [
        replace(piece, first=start(piece.first), last=start(piece.last + 1) - 1)
        for piece in pieces
        if id(piece.chunk.words) not in taken
    ]
    for column, stack in split.items():
        for at, piece in enumerate(stack, start(column)):
            chunk = chunk_of(piece.chunk.words, piece.chunk.text.strip("/ "))
            kept.append(HeaderPiece(chunk, piece.line, at, at))
    return kept
