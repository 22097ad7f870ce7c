"""Which lines are a table's header."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise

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
from crossfoot.layout.regions.parts import Part
from crossfoot.layout.regions.tracks import Tracks, Verdict
from crossfoot.layout.text.chunks import WORDS, Chunk, cut_at
from crossfoot.layout.text.lines import Line, step
from crossfoot.layout.text.ruling import Ruling
from crossfoot.layout.text.wording import (
    caption_number,
    is_enumerator,
    is_sentence,
    numbers_columns,
)
from crossfoot.model import Rule
from crossfoot.values.vocabulary import Heading, heading

MOST_HEADER_LINES = 14
MOST_OPENING_LINES = 8  # between the header and the first record
FEWEST_IN_TIER = 4  # headings on a line that is ruled off from the rest of the header
FULL_WIDTH = 0.85
SHORTEST_HEADING = 4  # characters; "n/a" and "(X)" stand in for figures


def names_columns(texts: Iterable[str]) -> bool:
    return len({text for text in texts if len(text) >= SHORTEST_HEADING}) > 1


def starts_table(lines: list[Line], index: int, tracks: Tracks) -> bool:
    """Whether a line with words over the figures is a header, and not a record with no figures."""
    line = lines[index]
    over = tracks.over_figures(line)
    headings = [chunk.text for chunk in over]
    if line.x0 < tracks.ends[0] and len(line.chunks) > 2:
        # Headings that are a space apart come as one chunk, over several columns.
        headings = [piece.text for chunk in over for piece in cut_at(chunk, tracks.ends)]
    if tracks.ends[0] < line.x0 < tracks.label_end and not line.bold:
        return False  # more of a record's text: a header names the first column too
    if not any(map(str.isalnum, "".join(headings))):
        return False
    named = names_columns(headings)
    most = 2 * len(headings) >= tracks.numeric
    if most and named:
        return True
    varied = len({chunk.text for chunk in line.chunks}) > 1 or line.bold > lines[index - 1].bold
    if not (named or (most and varied)):
        return False
    if index == 0 or index + 1 == len(lines):
        return True
    above, below = lines[index - 1], lines[index + 1]
    if line.text[0].islower() and not (most or line.bold) and step(above, line) < CLOSE_STEP:
        return False  # a record wraps, and has words for some of its figures
    set_off = step(above, line) > max(BLANK_LINE, step(line, below) + SAME_STEP)
    opens = not above.has_figure and (most or tracks.judge(below) is Verdict.RECORD)
    return (
        (set_off and (most or line.x0 < tracks.ends[0])) or opens or (line.bold and not below.bold)
    )


def head_within(lines: list[Line], tracks: Tracks, ruling: Ruling) -> int:
    """How many of a table's first lines are its header."""
    top = lines[: MOST_HEADER_LINES + 1]
    divided = [
        count
        for count, (upper, lower) in enumerate(pairwise(top), 1)
        if _divided(upper, lower, tracks, ruling)
    ]
    if not tracks.numeric:
        return _head_of_text(top, divided)
    verdicts = [tracks.judge(line) for line in top]
    for index, line in enumerate(top[:-1]):
        # The "31" of "31 December", wrapped.
        if (
            verdicts[index + 1] is Verdict.HEADING
            and line.x0 > tracks.label_end
            and not line.has_amount
        ) or numbers_columns(line):
            verdicts[index] = Verdict.HEADING
    first = next((i for i, verdict in enumerate(verdicts) if verdict is Verdict.RECORD), None)
    if first is None:
        return divided[0] if divided else 0
    headings = [i + 1 for i in range(first) if verdicts[i] is Verdict.HEADING]
    if _numbers_as_headings(lines, first, divided, headings):
        headings.append(first + 1)
    if not headings:
        return 0
    ruled = [count for count in divided if count <= max(first, headings[-1])]
    # Once every column is named and ruled off, only more tiers of headings belong: not a
    # record whose figures are all missing, nor a section centred over the figures.
    ends = [c for c in ruled if c >= headings[0] and _covers_columns(lines[:c], tracks)]
    for index in range(ends[0], headings[-1]) if ends else ():
        line = lines[index]
        if numbers_columns(line):
            break
        stub_named = any(above.x0 < tracks.ends[0] for above in lines[: ends[0]])
        lone = len(line.chunks) == 1 < tracks.numeric and index + 1 == headings[-1]
        if (stub_named and line.x0 < tracks.label_end) or (lone and index in ruled):
            headings = [count for count in headings if count <= index]
            break
    count = _to_rule(lines, headings[-1], ruled, ruling)
    while (
        count < first
        and count not in divided
        and _wraps_headings(lines[count - 1], lines[count], tracks)
    ):
        count += 1
    return count


def _wraps_headings(upper: Line, line: Line, tracks: Tracks) -> bool:
    """More of the headings of the text columns. A section is one phrase, with a capital."""
    if line.bold != upper.bold or step(upper, line) >= CLOSE_STEP:
        return False
    stacked = all(any(c.x0 < u.x1 and u.x0 < c.x1 for u in upper.chunks) for c in line.chunks)
    over_codes = line.x0 < tracks.ends[0] < tracks.label_end and line.chunks[0].shape is WORDS
    numbered = is_enumerator(line.chunks[0].text)
    several = len(line.chunks) > 1 and (line.bold or over_codes) and not numbered
    reads_on = line.text[0].islower() or (over_codes and heading(line.text) is Heading.DATE)
    return step(upper, line) < HALF_LINE or (stacked and (several or reads_on))


def _covers_columns(lines: list[Line], tracks: Tracks) -> bool:
    named = {under[0] for x in lines for c in x.chunks if len(under := tracks.under(c)) == 1}
    stacked = sum(tracks.tracks[index].numeric for index in named)
    return max(stacked, *(len(line.chunks) for line in lines)) >= tracks.numeric


def _to_rule(lines: list[Line], count: int, divided: list[int], ruling: Ruling) -> int:
    """A heading may run on below the others, down to the header's rule."""
    end = next((end for end in divided if end >= count), count)
    if end == count or ruling.dividers.between(lines[count - 1].middle, lines[count].middle):
        return count
    close = all(step(a, b) < BLANK_LINE for a, b in pairwise(lines[count - 1 : end]))
    return end if close and not lines[end - 1].text.endswith(":") else count


def _head_of_text(lines: list[Line], divided: list[int]) -> int:
    bold = next((index for index, line in enumerate(lines) if not line.bold), 0)
    ruled = next((c for c in divided if any(len(line.chunks) > 1 for line in lines[:c])), 0)
    return ruled or bold or min(len(lines) - 1, 1)


def _numbers_as_headings(
    lines: list[Line], first: int, divided: list[int], headings: list[int]
) -> bool:
    """Headings such as "30 60 90" look like a record, but are set off as a header is."""
    line, rest = lines[first], lines[first + 1 : first + 4]
    if len(rest) < 2 or line.has_amount:
        return False
    worded = sum(not chunk.figure for chunk in line.chunks[1:]) > sum(
        not chunk.figure for chunk in rest[-1].chunks[1:]
    )
    stands_out = line.bold and not rest[-1].bold
    ruled_off = first + 1 in divided and first not in divided
    wraps = first in headings and step(lines[first - 1], line) < step(line, rest[0]) - SAME_STEP
    years = [chunk.text for chunk in line.chunks if chunk.figure]
    if wraps and len(years) > 2 and len(set(years)) == 1 < len(years[0]):
        return True  # "25" under each month
    if ruled_off and first + 2 in divided:
        return wraps or (first > 0 and line.x0 > rest[0].chunks[0].x1)
    numbers = [int(chunk.text) for chunk in line.chunks if chunk.text.isdecimal()]
    counts_up = (
        len(numbers) > 2 and all(a < b for a, b in pairwise(numbers)) and rest[-1].has_amount
    )
    if ruled_off:
        return first > 0 or worded or stands_out or counts_up
    return stands_out and (worded or counts_up)


def _divided(upper: Line, lower: Line, tracks: Tracks, ruling: Ruling) -> bool:
    share = ruling.dividers.share(upper.middle, lower.middle, tracks.starts[0], tracks.ends[-1])
    return share > FULL_WIDTH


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
        outside = _divided(line, head[0], part.tracks, part.canvas.ruling) and not spanners
        if outside or not _carries_header(line, head[0], part):
            break
        head = [line, *head]
    return head


def _heads_text(line: Line, first: Line, part: Part) -> bool:
    """Headings that are centred over columns of text line up with nothing, but stand out."""
    set_off = line.bold > first.bold or _divided(line, first, part.tracks, part.canvas.ruling)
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
    ruled_off = _divided(line, below, tracks, ruling)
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
