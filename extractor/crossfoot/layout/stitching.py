"""Which parts are one table."""

from __future__ import annotations

import re
from collections import Counter
from itertools import pairwise

from crossfoot.boxes import touch
from crossfoot.layout.chunks import AMOUNT, Chunk
from crossfoot.layout.distances import ALIGNED, FAR, LARGER_PRINT, SAME_PLACE
from crossfoot.layout.furniture import is_stamp
from crossfoot.layout.lines import Line, line_of
from crossfoot.layout.parts import Part
from crossfoot.layout.pools import alike_in_kind, shift_between
from crossfoot.layout.wording import caption_number, is_sentence
from crossfoot.recipe import Recipe, Region
from crossfoot.values import shape, vocabulary

SAME_WORDING = 0.8
SMALL_PART = 6  # lines; a box this small may stand between the parts of a table
MOST_LABEL_LINES = 4
FEWEST_TELLING_COLUMNS = 3
LABEL_WORDS = 6
PAGE_FILLED = 0.7  # a table that ends higher up the page had room to go on


_NUMBER = re.compile(r"\d+")

Chain = list[Part]


def stitch(pages: list[list[Part]], recipe: Recipe) -> list[Chain]:
    """The parts of each table, given those on each page."""
    chains: list[Chain] = []
    open_chains: list[Chain] = []
    for parts in pages:
        carried = len(open_chains)
        for part in parts:
            if _touched(part, recipe.joins) and chains:
                chain = max(open_chains or chains[-1:], key=lambda c: len(c[-1].body))
            elif _touched(part, recipe.partings):
                chain = None
            else:
                chain = next((c for c in _likeliest_first(open_chains) if _goes_on(c, part)), None)
            if chain is None:
                chains.append(chain := [])
            chain.append(part)
            if len(chain) > 1 or _is_large(part):
                open_chains, carried = [], 0
            open_chains.append(chain)
        del open_chains[:carried]
    return chains


def _touched(part: Part, regions: tuple[Region, ...]) -> bool:
    return any(region.page == part.number and touch(region.box, part.box) for region in regions)


def _likeliest_first(chains: list[Chain]) -> list[Chain]:
    return sorted(chains, key=lambda chain: -len(chain[0].body) - len(chain[0].head))


def _is_large(part: Part) -> bool:
    return sum(not line.running for line in part.body) > SMALL_PART and part.tracks.numeric > 0


def _goes_on(chain: Chain, part: Part) -> bool:
    first, last = chain[0], chain[-1]
    if all(line.running for line in part.lines) and not part.tracks.numeric:
        return False
    if part.head and first.head:
        _shed_labels(first, part)
        if _same_wording(first.head, part.head):
            return _take_label(chain, part)
        return _named_blocks(chain, part)
    if part.head:
        return False
    if part.number == last.number:
        return _resumes(last, part)
    model = max(chain[:SMALL_PART], key=lambda each: len(each.tracks))
    if bool(model.tracks.numeric) != bool(part.tracks.numeric):
        return False
    if shift_between(model, part) is None and not alike_in_kind(model.tracks, part.tracks):
        return False
    fresh = [line for line in _fresh_lines(chain, part) if line not in part.lead]
    if any(map(vocabulary.is_continued, (line.text for line in _above(part)))):
        return True
    ended = last.bottom < PAGE_FILLED * last.canvas.page.height or _prose_after(last)
    return not any(map(caption_number, fresh)) and not (ended and fresh)


def _resumes(last: Part, part: Part) -> bool:
    """More records in the very same columns, after a gap or a remark."""
    between = _above(part, last)
    return (
        part.top > last.bottom
        and len(part.tracks) >= max(len(last.tracks) - 1, FEWEST_TELLING_COLUMNS)
        and part.tracks.numeric > 0
        and (last.frame is None) == (part.frame is None)
        and shift_between(last, part) == 0
        and len(between) <= MOST_LABEL_LINES
        and not any(caption_number(line) or _is_title(line, part) for line in between)
    )


def _shed_labels(one: Part, other: Part) -> None:
    """A short name set just above a header looks like part of it, until it is seen to change."""
    if one.head[-1].text != other.head[-1].text:
        return
    texts = [{line.text for line in part.head} for part in (other, one)]
    for part, theirs in zip((one, other), texts, strict=True):
        top = part.head[0]
        if top.text not in theirs and len(top.chunks) == 1 and top.x0 < part.tracks.ends[0]:
            part.head = part.head[1:]


def _wording(chunks: list[Chunk]) -> Counter[str]:
    texts = (vocabulary.plain(vocabulary.without_continued(chunk.text)) for chunk in chunks)
    return Counter(word for text in texts for word in text.split())


def _same_wording(one: list[Line], other: list[Line]) -> bool:
    if [line.text for line in one] == [line.text for line in other]:
        return True
    ours, theirs = (_wording([c for line in head for c in line.chunks]) for head in (one, other))
    lacking, extra = ours - theirs, theirs - ours
    if not lacking or not extra:
        # A tier or a note may be printed once only.
        widest = (max((line.chunks for line in head), key=len) for head in (one, other))
        return _wording(next(widest)) == _wording(next(widest)) or not (lacking or extra)
    # Misread words are forgiven; another year or period makes another table.
    numbers_differ = any(word.isdigit() for word in lacking + extra)
    scanned = any(word.run < 0 for word in other[0].words)
    return scanned and not numbers_differ and (ours & theirs).total() >= SAME_WORDING * ours.total()


def _named_blocks(chain: Chain, part: Part) -> bool:
    """Blocks that repeat the headings of the figures, each with its own name before them."""
    first = chain[0]
    names, headings = _name_and_headings(part)
    first_names, first_headings = _name_and_headings(first)
    if not headings or _wording(headings) != _wording(first_headings) or len(names) != 1:
        return False
    if len(first_names) > 1 or not _take_label(chain, part):
        return False
    for each, name in ((first, first_names), (part, names)):
        if name:
            each.label = [*each.label, line_of(name)]
            kept = ([c for c in line.chunks if c not in name] for line in each.head)
            head = [line_of(chunks) for chunks in kept if chunks]
            each.canvas.replace(each.head, [each.label[-1], *head])
            each.head = head
    return True


def _name_and_headings(part: Part) -> tuple[list[Chunk], list[Chunk]]:
    chunks = [chunk for line in part.head for chunk in line.chunks]
    names = [chunk for chunk in chunks if chunk.x0 < part.tracks.label_end]
    return names, [chunk for chunk in chunks if chunk not in names]


def _above(part: Part, after: Part | None = None) -> list[Line]:
    """The lines above a part, without the page numbers and times that always change."""
    start = after.bottom if after and after.number == part.number else 0.0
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


def _fresh_lines(chain: Chain, part: Part) -> list[Line]:
    """The lines above a part that did not stand above the one before."""
    last = chain[-1]
    lines = _above(part, last)
    if part.number == last.number:
        return lines
    seen = {line.text for line in _above(last)}
    lines = [line for line in lines if line.text not in seen]
    seen = {vocabulary.without_continued(text) for text in seen} if lines else seen
    return [
        line
        for line in lines
        if not vocabulary.is_continued(line.text)
        and line.text not in seen
        and not any(shape(word.text) is AMOUNT for word in line.words)
    ]


def _prose_after(part: Part) -> bool:
    below = part.canvas.lines_between(part.bottom, part.canvas.page.height)
    return any(is_sentence(line) and not line.running for line in below)


def _take_label(chain: Chain, part: Part) -> bool:
    """Whether a part with the same header is the same table, and if so what section it opens."""
    first, last = chain[0], chain[-1]
    fresh = _fresh_lines(chain, part)
    if not fresh:
        return True
    numbers = {caption_number(line) for line in fresh} - {caption_number(x) for x in _above(last)}
    if numbers - {None}:
        return False
    if part.number == last.number:
        if len(fresh) > MOST_LABEL_LINES or any(map(_is_prose, fresh)):
            return False
        label = fresh
    else:
        label = [x for x in fresh if _counterpart(x, part, last) or _counterpart(x, part, first)]
        label = label or [x for x in fresh[-1:] if _like_a_label(x, chain) and not x.running]
        if any(_is_prose(line) or _retitles(line, part, chain) for line in label):
            return False
        introduced = any(not x.running and (_is_prose(x) or _is_title(x, part)) for x in fresh)
        if not label:
            return not (introduced and _prose_after(last))
    if not any(each.label for each in chain):
        first.label = [found for line in label if (found := _counterpart(line, part, first))]
    part.label = label
    return True


def _is_prose(line: Line) -> bool:
    return is_sentence(line) or (len(line.words) > LABEL_WORDS and line.text.endswith((":", ".")))


def _like_a_label(line: Line, chain: Chain) -> bool:
    labels = [label for part in chain for label in part.label]
    return any((label.bold, label.size) == (line.bold, line.size) for label in labels[:1])


def _is_title(line: Line, part: Part) -> bool:
    return line.size > LARGER_PRINT * part.size


def _retitles(line: Line, part: Part, chain: Chain) -> bool:
    """Whether a line that changes from one page to the next names another table, not a section."""
    last = chain[-1]
    before = _counterpart(line, part, last) or _counterpart(line, part, chain[0])
    if before is None or _numbered_alike(before, line):
        return False
    others = [x for x in _above(part) if x.top != line.top]
    outdone = any((x.size, x.bold) >= (line.size, line.bold) for x in others)
    return not outdone or (_is_title(line, part) and _prose_after(last))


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
        for each in _above(other)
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
