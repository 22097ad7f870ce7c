"""Which lines above a table's records are its header, and not a title."""

from __future__ import annotations

from itertools import zip_longest

from crossfoot.layout.decisions import LayoutQuestion
from crossfoot.layout.distances import (
    FAR,
    HEADING_STEP,
    LARGER_PRINT,
    TOO_FAR,
)
from crossfoot.layout.header.height import (
    FULL_WIDTH,
    MOST_HEADER_LINES,
    header_height,
    is_ruled_off,
)
from crossfoot.layout.header.upper_line import UpperLine
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.tables.rough_columns import Verdict
from crossfoot.layout.text.lines import Line, step
from crossfoot.layout.text.wording import caption_number, is_sentence

MOST_OPENING_LINES = 8  # between the header and the first record

MORE_HEADER = LayoutQuestion(
    "header-top", yes='Read "{0}" as part of the header', no='Leave "{0}" out of the header'
)


def head_above(above: list[Line], part: Part) -> tuple[list[Line], list[Line]]:
    """The header and body of a part whose records are known, given the lines above them."""
    tracks, body = part.tracks, part.body
    lines = [*above[-MOST_HEADER_LINES - MOST_OPENING_LINES :], *body]
    first = start = len(lines) - len(body)
    if tracks.numeric:
        start = _lowest_heading(lines, first, part)
    elif first and _heads_text(lines[first - 1], body[0], part):
        start -= 1
    if start == first and not header_height(body, tracks, part.canvas):
        return [], body
    start -= _more_header(lines[:start], lines[start : max(first, start + 1)], part)
    lines = lines[start:]
    count = header_height(lines, tracks, part.canvas)
    return (lines[:count], lines[count:]) if count else ([], body)


def _lowest_heading(lines: list[Line], first: int, part: Part) -> int:
    """The nearest line above the first record that heads its columns, or else that record."""
    past_prose = False
    for index in range(first - 1, max(first - MOST_OPENING_LINES, 0) - 1, -1):
        line, below = lines[index : index + 2]
        verdict = part.tracks.judge(line)
        crosses = verdict is Verdict.CROSSING
        is_title = caption_number(line) or (crosses and line.size > LARGER_PRINT * part.size)
        if is_title or verdict is Verdict.RECORD or step(line, below) > TOO_FAR:
            break
        if verdict is Verdict.HEADING and _heads_columns(line, below, part):
            # An invoice may open with a sentence under its header, which is then a full one.
            full = len(line.chunks) > max(2, len(part.tracks) / 2) and not line.has_figure
            return index if full or not past_prose else first
        past_prose = past_prose or (crosses and is_sentence(line))
    return first


def head_over_frame(above: list[Line], part: Part) -> list[Line]:
    """A framed header, with any lines of it that stand out over the top of the frame."""
    return [*above[len(above) - _more_header(above, part.head, part) :], *part.head]


def _heads_text(line: Line, first: Line, part: Part) -> bool:
    """Headings that are centred over columns of text line up with nothing, but stand out."""
    set_off = line.bold > first.bold or is_ruled_off(line, first, part.tracks, part.canvas.ruling)
    close = step(line, first) < HEADING_STEP and not first.bold
    return len(line.chunks) > 1 and set_off and close and not caption_number(line)


def _heads_columns(line: Line, below: Line, part: Part) -> bool:
    """A page header too has words over the figures, but few, and it stands well clear."""
    if line.size > LARGER_PRINT**2 * below.size:
        return False
    placed = sum(len(part.tracks.under(chunk)) <= 1 for chunk in line.chunks)
    if step(line, below) >= 2 * HEADING_STEP:
        return 2 * placed >= len(part.tracks)
    underline = part.canvas.ruling.across.share(line.middle, below.middle, line.x0, line.x1)
    return placed > 0 or underline > FULL_WIDTH


def _more_header(above: list[Line], head: list[Line], part: Part) -> int:
    """How many of the lines above the known headings are more of the header, and not its title."""
    taken = 0
    upwards = above[-MOST_HEADER_LINES:][::-1]
    for line, higher in zip_longest(upwards, upwards[1:]):
        if step(line, head[0]) > 2 * FAR or caption_number(line) or line.has_amount:
            break
        upper = UpperLine(line, head, part)
        evidence = upper.evidence()
        if higher and not upper.over and not higher.has_amount:
            spanning = UpperLine(higher, [line, *head], part).spans_columns()
            evidence["headings that span columns stand above it"] = 2.0 * spanning
        if not part.canvas.decide(MORE_HEADER, [line], [line], evidence):
            break
        head = [line, *head]
        taken += 1
    return taken
