"""Which of a table's first lines are its header."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile

from crossfoot.layout.decisions import LayoutQuestion
from crossfoot.layout.distances import BLANK_LINE, CLOSE_STEP, SAME_STEP
from crossfoot.layout.header.lower_line import LowerLine
from crossfoot.layout.tables.rough_columns import RoughColumns, Verdict
from crossfoot.layout.text.canvas import Canvas
from crossfoot.layout.text.chunks import AMOUNT, cut_at
from crossfoot.layout.text.lines import Line, step
from crossfoot.layout.text.ruling import Ruling
from crossfoot.layout.text.wording import numbers_columns
from crossfoot.values import Shape
from crossfoot.values.figures import mask_of

MOST_HEADER_LINES = 14
FULL_WIDTH = 0.85
SHORTEST_HEADING = 4  # characters; "n/a" and "(X)" stand in for figures

MORE_HEADER = LayoutQuestion(
    "header-foot", yes='Read "{0}" as part of the header', no='Start the rows at "{0}"'
)


def names_columns(texts: Iterable[str]) -> bool:
    return len({text for text in texts if len(text) >= SHORTEST_HEADING}) > 1


def starts_table(lines: list[Line], index: int, tracks: RoughColumns) -> bool:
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


def header_height(lines: list[Line], tracks: RoughColumns, canvas: Canvas) -> int:
    """How many of a table's first lines are its header."""
    ruling = canvas.ruling
    top = lines[: MOST_HEADER_LINES + 1]
    divided = [
        count
        for count, (upper, lower) in enumerate(pairwise(top), 1)
        if is_ruled_off(upper, lower, tracks, ruling)
    ]
    if not tracks.numeric:
        return _head_of_text(top, divided)
    later = _verdicts(top, tracks)
    verdicts = list(takewhile(_is_no_record, later))
    first = len(verdicts)
    if first == len(top):
        return divided[0] if divided else 0
    headings = [i + 1 for i in range(first) if verdicts[i] is Verdict.HEADING]
    if _numbers_as_headings(lines, first, divided, headings):
        verdicts += [Verdict.HEADING, *takewhile(_is_no_record, later)]
        first = len(verdicts) if len(verdicts) < len(top) else first + 1
        headings = [i + 1 for i in range(first) if verdicts[i] is Verdict.HEADING]
    if not headings:
        return 0
    # The header reaches at least as far as it takes to name the figures.
    named = (count for count in headings if _covers_columns(lines[:count], tracks))
    count = next(named, headings[-1])
    for line in lines[count:first]:
        lower = LowerLine(lines[: first + 1], count, headings, divided, tracks)
        if not canvas.decide(MORE_HEADER, [line], [line], lower.evidence(ruling)):
            break
        count += 1
    return count


def _verdicts(top: list[Line], tracks: RoughColumns) -> Iterator[Verdict]:
    """One at a time, since few below the first record are asked for."""
    for index, (verdict, following) in enumerate(pairwise(map(tracks.judge, top))):
        line = top[index]
        # The "31" of "31 December", wrapped.
        wrapped = following is Verdict.HEADING and line.x0 > tracks.label_end
        if (wrapped and not line.has_amount) or numbers_columns(line):
            yield Verdict.HEADING
        else:
            yield Verdict.RECORD if is_dated_like(line, top[index + 1 :]) else verdict
    yield from map(tracks.judge, top[-1:])


def _is_no_record(verdict: Verdict) -> bool:
    return verdict is not Verdict.RECORD


def _covers_columns(lines: list[Line], tracks: RoughColumns) -> bool:
    named = {under[0] for x in lines for c in x.chunks if len(under := tracks.under(c)) == 1}
    stacked = sum(tracks.tracks[index].numeric for index in named)
    return max(stacked, *(len(tracks.over_figures(line)) for line in lines)) >= tracks.numeric


def _head_of_text(lines: list[Line], divided: list[int]) -> int:
    """With no figures to go by: down to the first rule, or the bold lines, or else one line."""
    values = [{c.shape for c in line.chunks} & {AMOUNT, Shape.DATE} for line in lines[:2]]
    if AMOUNT in values[0] or (values[0] & values[-1] and lines[0].bold <= lines[-1].bold):
        return 0  # a record, like the next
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


def is_dated_like(line: Line, below: list[Line]) -> bool:
    """Whether the line opens with a date, in the place and the form of one on a line below."""
    date = line.chunks[0]
    firsts = (other.chunks[0] for other in below[:MOST_HEADER_LINES])
    return (
        date.shape is Shape.DATE
        and len(line.chunks) > 1
        and line.chunks[1].shape is not Shape.DATE
        and any(c.is_in_line_with(date) and mask_of(c.text) == mask_of(date.text) for c in firsts)
    )


def is_ruled_off(upper: Line, lower: Line, tracks: RoughColumns, ruling: Ruling) -> bool:
    share = ruling.dividers.share(upper.middle, lower.middle, tracks.starts[0], tracks.ends[-1])
    return share > FULL_WIDTH
