"""What stands above a part: a title that starts another table, or a label that starts a section."""

from __future__ import annotations

import re
from itertools import pairwise

from crossfoot.layout.distances import ALIGNED, FAR, LARGER_PRINT, SAME_PLACE
from crossfoot.layout.tables.parts import Chain, Part
from crossfoot.layout.tables.repeated_headers import take_out_labels
from crossfoot.layout.text.chunks import AMOUNT
from crossfoot.layout.text.furniture import without_stamps
from crossfoot.layout.text.lines import Line, step
from crossfoot.layout.text.wording import is_sentence
from crossfoot.values import shape, vocabulary

MOST_LABEL_LINES = 4
LABEL_WORDS = 6
LONGEST_FIGURE = 40  # characters
LIST_NAMES = ("money_in", "money_out", "money_either_way")
_NUMBER = re.compile(r"\d+")


def names_a_list(text: str) -> bool:
    """As "Deposits", "Checks paid" and "Payments" do."""
    return any(vocabulary.says(topic, text) for topic in LIST_NAMES)


def leave_name_above(part: Part) -> None:
    """The name of an account's list, set close over its header at the left, is no heading.

    "Purchase" over "Date" is one.
    """
    if len(part.head) > 1 and len(part.head[0].chunks) < min(len(part.head[1].chunks), 3):
        name = part.head[0].chunks[0]
        is_whole = len(name.words) > 1 or name.text.lower().endswith("s")
        if is_whole and name.x0 < part.tracks.ends[0] and names_a_list(name.text):
            part.head = part.head[1:]


def label_parts(chain: Chain) -> None:
    """Gives each part the headings that it opens, the outermost first."""
    first, headed = chain[0], [part for part in chain if part.head]
    if len(headed) < 2 - bool(first.header_from):
        return
    within = dict(zip(headed, take_out_labels(headed), strict=True))
    known: dict[str, Line] = {}
    openers: dict[float, Line] = {}  # the first part's label, by height
    open_names = [line.text for line in within.get(first, ())]
    for last, part in pairwise(chain):
        if not part.head:
            continue
        part.label = _label_above(first, last, part, known)
        peers = [peer for line in part.label for peer in _peers(line, part, first)]
        openers |= {line.top: line for line in peers}
        known |= {line.text: line for line in (*peers, *part.label)}
        names = [vocabulary.without_continued(line.text) for line in within[part]]
        if part.label or names != open_names or part.canvas is last.canvas:
            part.label = part.label + within[part]
        open_names = names
    first.label = [openers[top] for top in sorted(openers)] + within.get(first, [])


def label_levels(chain: Chain) -> dict[Line, int]:
    """The fullest label shows how the headings nest; the others' lines take the level of the line
    in it that they are set most like."""
    fullest = max((part.label for part in chain), key=len)
    levels = {}
    for label in (part.label for part in chain):
        deepest = len(fullest)
        for above, line in reversed(list(enumerate(label))):
            free = range(deepest, above, -1)
            levels[line] = min(free, key=lambda level: _unlikeness(line, fullest[level - 1]))
            deepest = levels[line] - 1
    return levels


def lines_above(part: Part, after: Part | None = None) -> list[Line]:
    """The lines above a part, without the page numbers and times that always change."""
    start = after.bottom if after and after.canvas is part.canvas else 0.0
    return list(filter(None, map(without_stamps, part.canvas.lines_between(start, part.top))))


def fresh_lines(last: Part, part: Part) -> list[Line]:
    """The lines above a part that did not stand above the one before."""
    lines = lines_above(part, last)
    if part.canvas is last.canvas or not lines:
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


def digits_of(text: str) -> str:
    """Enough to know a figure again, whatever its marks and sign."""
    return "".join(filter(str.isdecimal, text[-LONGEST_FIGURE:])).lstrip("0")


def prose_after(part: Part) -> bool:
    below = part.canvas.lines_between(part.bottom, part.canvas.page.height)
    return any(is_sentence(line) and not line.running for line in below)


def is_prose(line: Line) -> bool:
    return is_sentence(line) or (len(line.words) > LABEL_WORDS and line.text.endswith((":", ".")))


def is_title(line: Line, part: Part) -> bool:
    return line.size > LARGER_PRINT * part.size


def retitles(line: Line, part: Part, first: Part, last: Part) -> bool:
    """Whether a new line is the most prominent above the table, in another's place or in words
    and a size that did not head the table."""
    before = _counterpart(line, part, last) or _counterpart(line, part, first)
    if before is None:
        return is_title(line, part) and not line.running and has_new_words(line, first)
    rivals = [x for x in lines_above(part) if x.top != line.top]
    is_outdone = any((x.size, x.bold) >= (line.size, line.bold) for x in rivals)
    return not is_outdone and not _numbered_alike(before, line)


def has_new_words(line: Line, first: Part) -> bool:
    """Later pages may shorten or rearrange what heads the first, but add nothing."""
    seen = {word for other in lines_above(first) for word in vocabulary.plain(other.text).split()}
    return any(w.isalpha() and w not in seen for w in vocabulary.plain(line.text).split())


def _label_above(first: Part, last: Part, part: Part, known: dict[str, Line]) -> list[Line]:
    """On the same page, what is between two parts. On a new one, what has changed in a heading's
    place, with the headings under it, or else a heading just above the header."""
    fresh = [line for line in fresh_lines(last, part) if not _is_remark(line)]
    if part.canvas is last.canvas or not fresh:
        return fresh[-MOST_LABEL_LINES:]
    label = [x for x in fresh if _counterpart(x, part, last) or _counterpart(x, part, first)]
    nearest = fresh[-1]
    if nearest not in label and not nearest.running:
        like_a_label = any(_look_alike(nearest, other) for other in known.values())
        label += [nearest] if like_a_label or _heads(nearest, part, first) else []
    tops = {line.top for line in label}
    outermost = min(tops, default=part.top)
    return [
        line
        for line in lines_above(part)
        if line.top in tops or (line.top > outermost and line.text in known)
    ]


def _heads(line: Line, part: Part, first: Part) -> bool:
    """Whether the line is a bold phrase just over the header, in words that are new."""
    is_near = step(line, part.lines[0]) <= FAR
    return line.bold and len(line.chunks) == 1 and is_near and has_new_words(line, first)


def _is_remark(line: Line) -> bool:
    is_plain_sentence = line.text.endswith(".") and line.words[-1].text.islower() and not line.bold
    return is_plain_sentence or is_sentence(line)


def _peers(line: Line, part: Part, first: Part) -> list[Line]:
    """The heading, if any, that opens the first part as `line` opens a later one."""
    if found := _counterpart(line, part, first):
        return [found]
    nearest = lines_above(first)[-1:] if line is part.label[-1] else []
    return [
        other
        for other in nearest
        if _look_alike(line, other) and _apart(line, other) < line.size and other.text != line.text
    ]


def _look_alike(one: Line, other: Line) -> bool:
    return (one.bold, round(one.size)) == (other.bold, round(other.size))


def _unlikeness(one: Line, other: Line) -> tuple[bool, bool, int]:
    is_other_word = _first_word(one) != _first_word(other)
    return not _look_alike(one, other), is_other_word, round(_apart(one, other))


def _apart(one: Line, other: Line) -> float:
    """How far from being in line they are, at the left or in the middle."""
    return min(abs(one.x0 - other.x0), abs(one.x0 + one.x1 - other.x0 - other.x1))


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
        if _look_alike(each, line)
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
