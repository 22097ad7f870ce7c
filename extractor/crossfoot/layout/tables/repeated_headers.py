"""How the header of a part compares with that of the table which it may continue."""

from __future__ import annotations

from collections import Counter
from enum import Enum, auto
from functools import lru_cache
from operator import eq

from crossfoot.layout.distances import ALIGNED
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.text.chunks import DATE, Chunk
from crossfoot.layout.text.lines import Line, line_of
from crossfoot.values import vocabulary
from crossfoot.values.figures import has_digit

SAME_WORDING = 0.8  # the share of words that a scan must have read alike
MOST_HEADINGS = 0.8
FEWEST_OWN_HEADINGS = 3
LAST_LINES = 3  # a group's total may be followed by those of the groups that it is in


class Repeat(Enum):
    WHOLE = auto()
    NAMED = auto()  # but for the group's name, which stands in place of the first heading
    VARIED = auto()  # the last heading is the same and in the same place; others come and go


def repeat_of(model: Part, part: Part) -> Repeat | None:
    """Lines that only name a group are left out of the comparison."""
    ours, theirs = _without_labels(model, part), _without_labels(part, model)
    if same_wording(ours, theirs):
        return Repeat.WHOLE
    if not part.tracks.numeric or not model.tracks.numeric or _are_reordered(ours, theirs):
        return None
    (names, headings), (own_names, own_headings) = (
        _name_and_headings(model),
        _name_and_headings(part),
    )
    if headings and len(own_names) == 1 >= len(names) and _words(headings) == _words(own_headings):
        return Repeat.NAMED
    last, own = _widest(ours)[-1], _widest(theirs)[-1]
    in_place = last.text == own.text and abs(last.x1 - own.x1) < ALIGNED * part.size
    periods = any(map(has_digit, _words(headings).keys() ^ _words(own_headings).keys()))
    return Repeat.VARIED if in_place and not periods else None


def same_wording(one: list[Line], other: list[Line]) -> bool:
    if [line.text for line in one] == [line.text for line in other]:
        return True
    if _are_reordered(one, other):
        return False
    ours, theirs = _words(_chunks(one)), _words(_chunks(other))
    lacking, extra = ours - theirs, theirs - ours
    if not lacking or not extra:
        # A tier or a note may be printed once only.
        return _words(_widest(one)) == _words(_widest(other)) or not (lacking or extra)
    # Misread words are forgiven; another year or period makes another table.
    numbers_differ = any(word.isdigit() for word in lacking + extra)
    scanned = any(word.run < 0 for word in other[0].words)
    return scanned and not numbers_differ and (ours & theirs).total() >= SAME_WORDING * ours.total()


def shares_most_headings(model: Part, part: Part) -> bool:
    """Whether the headers have as many headings, nearly all of them the same."""
    ours, theirs = ([chunk.text for chunk in _widest(each.head)] for each in (model, part))
    tiers = [
        [x.text for x in each.head if x.chunks is not _widest(each.head)] for each in (model, part)
    ]
    alike = len(ours) == len(theirs) and sum(map(eq, ours, theirs)) >= MOST_HEADINGS * len(ours)
    return alike and tiers[0] == tiers[1]


def is_telling(part: Part) -> bool:
    """Whether the header is a listing's own. Any statement may be headed "2026  2025"."""
    headings = _widest(part.head)
    words = [word.text for line in part.head for word in line.words]
    names_periods = any(word[-4:].isdecimal() for word in words) or any(
        chunk.shape is DATE for chunk in headings
    )
    own = {chunk.text for chunk in headings if any(map(str.isalpha, chunk.text))}
    return len(own) >= FEWEST_OWN_HEADINGS and not names_periods


def ends_in_named_total(part: Part) -> bool:
    """Whether one of the part's last lines repeats the name that stands in its header."""
    names, _ = _name_and_headings(part)
    ends = [line.chunks[0].text for line in part.body[1:][-LAST_LINES:] if line.has_figure]
    return len(names) == 1 and vocabulary.subject(names[0].text) in set(
        map(vocabulary.subject, ends)
    ) - {""}


def take_out_labels(parts: list[Part]) -> list[list[Line]]:
    """Takes from each header the lines and names that change from group to group, and returns
    those that do not now stand above it."""
    model, *others = parts
    heads = [part.head for part in parts]
    for part in others:
        model.head = _without_labels(model, part)
    for part in others:
        part.head = _without_labels(part, model)
    labels = [
        [line for line in head if line.top > part.head[-1].top]
        for part, head in zip(parts, heads, strict=True)
    ]
    names = [_name_and_headings(part)[0] for part in parts]
    texts = {vocabulary.without_continued(own[0].text) for own in names if len(own) == 1}
    named = len(texts) > 1 or (texts and not all(names))
    repeats = {repeat_of(model, part) for part in others} if named else set()
    if Repeat.NAMED in repeats or (
        Repeat.VARIED in repeats and any(map(ends_in_named_total, parts))
    ):
        for part, own, label in zip(parts, names, labels, strict=True):
            if len(own) == 1 < len(_chunks(part.head)):
                label.insert(0, _cut_from_header(part, own[0]))
    return labels


def _cut_from_header(part: Part, name: Chunk) -> Line:
    kept = ([chunk for chunk in line.chunks if chunk is not name] for line in part.head)
    head, label = [line_of(chunks) for chunks in kept if chunks], line_of([name])
    part.canvas.replace(part.head, [label, *head])
    part.head = head
    return label


def _are_reordered(one: list[Line], other: list[Line]) -> bool:
    ours, theirs = ([chunk.text for chunk in _widest(head)] for head in (one, other))
    return ours != theirs and sorted(ours) == sorted(theirs)


def _without_labels(part: Part, other: Part) -> list[Line]:
    """A name just above or below a header looks like part of it, until it is seen to change.

    It is one phrase at the left, or starts with a label and a colon.
    """
    theirs = {line.text for line in other.head}
    if len(part.head) == 1 or all(line.text in theirs for line in part.head):
        return part.head
    if _words(_widest(part.head)) != _words(_widest(other.head)):
        return part.head

    def is_label(line: Line) -> bool:
        first = line.chunks[0]
        names = ":" in first.text or (len(line.chunks) == 1 and line is part.head[0])
        return names and line.text not in theirs and first.x0 < part.tracks.ends[0]

    return [line for line in part.head if not is_label(line)] or part.head


def _name_and_headings(part: Part) -> tuple[list[Chunk], list[Chunk]]:
    chunks = _chunks(part.head)
    names = [chunk for chunk in chunks if chunk.x0 < part.tracks.label_end]
    return names, [chunk for chunk in chunks if chunk not in names]


def _chunks(head: list[Line]) -> list[Chunk]:
    return [chunk for line in head for chunk in line.chunks]


def _widest(head: list[Line]) -> list[Chunk]:
    return max((line.chunks for line in head), key=len)


def _words(chunks: list[Chunk]) -> Counter[str]:
    return _counted(tuple([chunk.text for chunk in chunks]))


@lru_cache(maxsize=1024)
def _counted(texts: tuple[str, ...]) -> Counter[str]:
    plain = (vocabulary.plain(vocabulary.without_continued(text)) for text in texts)
    return Counter(word for text in plain for word in text.split())
