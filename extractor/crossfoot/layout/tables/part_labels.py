"""What stands above a part: a title that starts another table, or a label that starts a section."""

from __future__ import annotations

import re
from itertools import pairwise

from crossfoot.layout.distances import ALIGNED, FAR, LARGER_PRINT, SAME_PLACE
from crossfoot.layout.tables.parts import Chain, Part
from crossfoot.layout.text.chunks import AMOUNT
from crossfoot.layout.text.furniture import is_stamp
from crossfoot.layout.text.lines import Line, line_of
from crossfoot.layout.text.wording import caption_number, is_sentence
from crossfoot.values import shape, vocabulary

MOST_LABEL_LINES = 4
LABEL_WORDS = 6
_NUMBER = re.compile(r"\d+")


def take_label(chain: Chain, part: Part) -> bool:
    """Whether a part with the same header is the same table, and if so what section it opens."""
    first, last = chain[0], chain[-1]
    fresh = fresh_lines(chain, part)
    if not fresh:
        return True
    numbers = {caption_number(line) for line in fresh} - {
        caption_number(x) for x in lines_above(last)
    }
    if numbers - {None}:
        return False
    if part.canvas is last.canvas:
        if len(fresh) > MOST_LABEL_LINES or any(map(_is_prose, fresh)):
            return False
        label = fresh
    else:
        label = [x for x in fresh if _counterpart(x, part, last) or _counterpart(x, part, first)]
        label = label or [x for x in fresh[-1:] if _like_a_label(x, chain) and not x.running]
        if any(_is_prose(line) or _retitles(line, part, chain) for line in label):
            return False
        introduced = any(not x.running and (_is_prose(x) or is_title(x, part)) for x in fresh)
        if not label:
            return not (introduced and prose_after(last))
    if not any(each.label for each in chain):
        first.label = [found for line in label if (found := _counterpart(line, part, first))]
    part.label = label
    return True


def lines_above(part: Part, after: Part | None = None) -> list[Line]:
    """The lines above a part, without the page numbers and times that always change."""
    start = after.bottom if after and after.canvas is part.canvas else 0.0
    found = []
    for line in part.canvas.lines_between(start, part.top):
        # A number that a label leads up to is the label's: "Account:  1200".
        chunks = line.chunks[:1] if not is_stamp(line.chunks[0]) else []
        for before, chunk in pairwise(line.chunks):
            labelled = chunk.figure and before in chunks and before.text.endswith(":")
            near = chunk.figure and before in chunks and chunk.x0 - before.x1 < FAR * line.size
            if labelled or near or not is_stamp(chunk):
                chunks.append(chunk)
        if chunks:
            found.append(line if chunks == line.chunks else line_of(chunks))
    return found


def fresh_lines(chain: Chain, part: Part) -> list[Line]:
    """The lines above a part that did not stand above the one before."""
    last = chain[-1]
    lines = lines_above(part, last)
    if part.canvas is last.canvas:
        return lines
    seen = {line.text for line in lines_above(last)}
    lines = [line for line in lines if line.text not in seen]
    seen = {vocabulary.without_continued(text) for text in seen} if lines else seen
    return [
        line
        for line in lines
        if not vocabulary.is_continued(line.text)
        and line.text not in seen
        and not any(shape(word.text) is AMOUNT for word in line.words)
    ]


def prose_after(part: Part) -> bool:
    below = part.canvas.lines_between(part.bottom, part.canvas.page.height)
    return any(is_sentence(line) and not line.running for line in below)


def prose_between(chain: Chain, part: Part) -> bool:
    """Whether a paragraph that is no page's small print comes before the part."""
    return sum(is_sentence(x) and not x.running for x in fresh_lines(chain, part)) > 1


def _is_prose(line: Line) -> bool:
    return is_sentence(line) or (len(line.words) > LABEL_WORDS and line.text.endswith((":", ".")))


def _like_a_label(line: Line, chain: Chain) -> bool:
    known = next((label for part in chain for label in part.label), None)
    return known is not None and (known.bold, known.size) == (line.bold, line.size)


def is_title(line: Line, part: Part) -> bool:
    return line.size > LARGER_PRINT * part.size


def _retitles(line: Line, part: Part, chain: Chain) -> bool:
    """Whether a line that changes from one page to the next names another table, not a section."""
    last = chain[-1]
    before = _counterpart(line, part, last) or _counterpart(line, part, chain[0])
    if before is None or _numbered_alike(before, line):
        return False
    others = [x for x in lines_above(part) if x.top != line.top]
    outdone = any((x.size, x.bold) >= (line.size, line.bold) for x in others)
    return not outdone or (is_title(line, part) and prose_after(last))


def _numbered_alike(one: Line, other: Line) -> bool:
    """As "FUND - 101" and "FUND - 102" are, or "1200 Debtors" and "1235 Wages"."""
    numbers = [_NUMBER.findall(line.text) for line in (one, other)]
    starts = {_NUMBER.sub("9", _first_word(line)) for line in (one, other)}
    is_chapter = _first_word(one).endswith(".")  # "3.7. Fees"
    return not is_chapter and all(numbers) and numbers[0] != numbers[1] and len(starts) == 1


def _first_word(line: Line) -> str:
    return line.chunks[0].words[0].text


def _counterpart(line: Line, part: Part, other: Part) -> Line | None:
    """The line that does for another part what `line` does for `part`."""
    rise = part.top - line.top
    alike = [
        each
        for each in lines_above(other)
        if (each.bold, round(each.size)) == (line.bold, round(line.size))
        and min(
            abs(each.x0 - line.x0),
            abs(each.x0 - line.x0 - other.lines[0].x0 + part.lines[0].x0),
            abs(each.x0 + each.x1 - line.x0 - line.x1),
        )
        < ALIGNED * line.size
        and (
            abs(other.top - each.top - rise) < SAME_PLACE
            or (_first_word(each) == _first_word(line) and not _one_shortens_other(each, line))
        )
    ]
    return alike[-1] if alike and alike[-1].text != line.text else None


def _one_shortens_other(one: Line, other: Line) -> bool:
    return one.text.startswith(other.text) or other.text.startswith(one.text)
