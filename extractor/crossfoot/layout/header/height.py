"""Which of a table's first lines are its header."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise

from crossfoot.layout.distances import BLANK_LINE, CLOSE_STEP, HALF_LINE, SAME_STEP
from crossfoot.layout.tables.rough_columns import RoughColumns, Verdict
from crossfoot.layout.text.chunks import AMOUNT, WORDS, cut_at
from crossfoot.layout.text.lines import Line, step
from crossfoot.layout.text.ruling import Ruling
from crossfoot.layout.text.wording import is_enumerator, numbers_columns
from crossfoot.values.vocabulary import ColumnMeaning, heading

MOST_HEADER_LINES = 14
FULL_WIDTH = 0.85
SHORTEST_HEADING = 4  # characters; "n/a" and "(X)" stand in for figures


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


def head_within(lines: list[Line], tracks: RoughColumns, ruling: Ruling) -> int:
    """How many of a table's first lines are its header."""
    top = lines[: MOST_HEADER_LINES + 1]
    divided = [
        count
        for count, (upper, lower) in enumerate(pairwise(top), 1)
        if is_ruled_off(upper, lower, tracks, ruling)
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
    if count < first and _names_stub(lines[count], lines[:count], tracks):
        return count + 1
    while (
        count < first
        and count not in divided
        and _wraps_headings(lines[count - 1], lines[count], tracks)
    ):
        count += 1
    return count


def _names_stub(line: Line, head: list[Line], tracks: RoughColumns) -> bool:
    """A pivot table names its columns of labels on a line of their own, under the others."""
    worded = len(line.chunks) > 1 and all(chunk.shape is WORDS for chunk in line.chunks)
    unnamed = line.x0 < tracks.ends[0] < min(above.x0 for above in head)
    return worded and unnamed and line.bold and not is_enumerator(line.chunks[0].text)


def _wraps_headings(upper: Line, line: Line, tracks: RoughColumns) -> bool:
    """More of the headings of the text columns. A section is one phrase, with a capital."""
    if line.bold != upper.bold or step(upper, line) >= CLOSE_STEP:
        return False
    stacked = all(any(map(c.is_in_line_with, upper.chunks)) for c in line.chunks)
    over_codes = line.x0 < tracks.ends[0] < tracks.label_end and line.chunks[0].shape is WORDS
    numbered = is_enumerator(line.chunks[0].text)
    several = len(line.chunks) > 1 and (line.bold or over_codes) and not numbered
    reads_on = line.text[0].islower() or (over_codes and heading(line.text) is ColumnMeaning.DATE)
    return step(upper, line) < HALF_LINE or (stacked and (several or reads_on))


def _covers_columns(lines: list[Line], tracks: RoughColumns) -> bool:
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
    return ruled or bold or min(len(lines) - 1, int(lines[0].chunks[0].shape is not AMOUNT))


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


def is_ruled_off(upper: Line, lower: Line, tracks: RoughColumns, ruling: Ruling) -> bool:
    share = ruling.dividers.share(upper.middle, lower.middle, tracks.starts[0], tracks.ends[-1])
    return share > FULL_WIDTH
