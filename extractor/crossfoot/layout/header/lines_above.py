"""Which lines above a table's records are its header, and not a title."""

from __future__ import annotations

from crossfoot.layout.distances import (
    BLANK_LINE,
    CLOSE_STEP,
    FAR,
    HALF_LINE,
    HEADING_STEP,
    LARGER_PRINT,
    SAME_STEP,
    TOO_FAR,
    WIDE_GUTTER,
)
from crossfoot.layout.header.height import FULL_WIDTH, MOST_HEADER_LINES, head_within, is_ruled_off
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.tables.rough_columns import Verdict
from crossfoot.layout.text.chunks import Chunk
from crossfoot.layout.text.lines import Line, step
from crossfoot.layout.text.wording import caption_number, is_sentence
from crossfoot.model import Rule

MOST_OPENING_LINES = 8  # between the header and the first record
FEWEST_IN_TIER = 4  # headings on a line that is ruled off from the rest of the header


def head_above(above: list[Line], part: Part) -> tuple[list[Line], list[Line]]:
    """The header and body of a part whose records are known, given the lines above them."""
    tracks, body = part.tracks, part.body
    lines = [*above[-MOST_HEADER_LINES - MOST_OPENING_LINES :], *body]
    first = len(lines) - len(body)
    start = first
    if tracks.numeric:
        for index in range(first - 1, max(first - MOST_OPENING_LINES, 0) - 1, -1):
            line = lines[index]
            verdict = tracks.judge(line)
            if (
                step(line, lines[index + 1]) > TOO_FAR
                or verdict is Verdict.RECORD
                or (verdict is Verdict.CROSSING and is_sentence(line))
                or caption_number(line)
                or (verdict is Verdict.CROSSING and line.size > LARGER_PRINT * part.size)
            ):
                break
            if verdict is Verdict.HEADING and _heads_columns(line, lines[index + 1], part):
                start = index
                break
    elif first and _heads_text(lines[first - 1], body[0], part):
        start -= 1
    if start < first or head_within(body, tracks, part.canvas.ruling):
        while start > 0 and _carries_header(lines[start - 1], lines[start], part):
            start -= 1
    lines = lines[start:]
    count = head_within(lines, tracks, part.canvas.ruling)
    return (lines[:count], lines[count:]) if count else ([], body)


def head_over_frame(above: list[Line], part: Part) -> list[Line]:
    """A framed header, with any lines of it that stand out over the top of the frame."""
    head = part.head
    for line in reversed(above[-MOST_HEADER_LINES:]):
        spanners = len(line.chunks) > 1 and line.x0 > part.tracks.label_end
        outside = is_ruled_off(line, head[0], part.tracks, part.canvas.ruling) and not spanners
        if outside or not _carries_header(line, head[0], part):
            break
        head = [line, *head]
    return head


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


def _carries_header(line: Line, below: Line, part: Part) -> bool:
    """Whether a line is more of the header below it, and not a title."""
    tracks, ruling, distance = part.tracks, part.canvas.ruling, step(line, below)
    too_large = line.size > LARGER_PRINT * max(below.size, part.size)
    if distance > FAR or too_large or caption_number(line) or is_sentence(line) or line.has_amount:
        return False
    first = line.chunks[0]
    ruled_off = is_ruled_off(line, below, tracks, ruling)
    underlines = ruling.across.between(line.middle, min(line.bottom + line.size, below.middle))
    if distance <= HALF_LINE or (not ruled_off and any(_spans(rule, first) for rule in underlines)):
        return True
    if distance > HEADING_STEP:
        return False
    if first.x0 >= tracks.ends[0]:
        return len(line.chunks) > 1 or _heads_figures(line, below, part, ruled_off=ruled_off)
    if len(line.chunks) == 1:
        return not ruled_off and _wraps_first_heading(line, below, part)
    underscored = ruled_off and ruling.dividers.part(line.middle, below.middle, first.centre)
    names_all = len(line.chunks) >= max(len(below.chunks), FEWEST_IN_TIER) and not line.has_figure
    return len(tracks.under(first)) <= 1 and (names_all or not underscored)


def _spans(rule: Rule, chunk: Chunk) -> bool:
    """Whether a rule under a heading is wider than it, and so shows the columns that it spans."""
    spare = rule.end - rule.start - (chunk.x1 - chunk.x0)
    return (
        rule.start < chunk.x0 and chunk.x1 < rule.end and spare > WIDE_GUTTER * chunk.words[0].size
    )


def _wraps_first_heading(line: Line, below: Line, part: Part) -> bool:
    tracks, (own,), under = part.tracks, line.chunks, below.chunks[0]
    stacked = under.x0 < tracks.ends[0] and abs(own.centre - under.centre) < under.x1 - under.x0
    alike = step(line, below) < CLOSE_STEP and line.bold == below.bold
    narrow = own.x1 < max(tracks.ends[0], under.x1) + line.size and not own.text[0].isdigit()
    boxed = part.canvas.ruling.dividers.part(line.top - line.size, line.middle, tracks.ends[-1] - 1)
    return stacked and alike and narrow and (boxed or len(own.words) <= 2)


def _heads_figures(line: Line, below: Line, part: Part, *, ruled_off: bool) -> bool:
    """A phrase alone over the figures may span some, or be a title or the units of them all."""
    tracks, ruling, (own,) = part.tracks, part.canvas.ruling, line.chunks
    if own.text[0] in "([" and len(tracks.under(own)) != 1:
        return False
    middle = (min(tracks.starts[0], below.x0) + max(tracks.ends[-1], below.x1)) / 2
    centred = abs(own.centre - middle) < WIDE_GUTTER * line.size
    close = step(line, below) < BLANK_LINE - SAME_STEP
    if ruled_off:
        enclosed = ruling.dividers.part(line.top - line.size, line.middle, own.centre)
        return not centred and (enclosed or (line.bold and below.bold and line.size == below.size))
    underlined = ruling.across.part(line.middle, below.middle, own.centre)
    stacked = any(c.x0 - line.size < own.x0 and own.x1 < c.x1 + line.size for c in below.chunks)
    alike = line.bold == below.bold and (close or line.bold)
    return underlined or (close and stacked and len(below.chunks) > 1) or (alike and not centred)
