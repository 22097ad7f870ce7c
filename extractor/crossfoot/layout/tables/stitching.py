"""Which parts are one table."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise

from msgspec.structs import replace

from crossfoot.boxes import touch
from crossfoot.layout.columns.aligned_parts import alike_in_kind, shift_between
from crossfoot.layout.tables.part_labels import (
    MOST_LABEL_LINES,
    fresh_lines,
    is_title,
    lines_above,
    prose_after,
    prose_between,
    take_label,
)
from crossfoot.layout.tables.parts import Chain, Part
from crossfoot.layout.text.chunks import Chunk
from crossfoot.layout.text.lines import Line, line_of
from crossfoot.layout.text.wording import caption_number
from crossfoot.recipe import Recipe, Region
from crossfoot.values import vocabulary

SAME_WORDING = 0.8
SMALL_PART = 6  # lines; a box this small may stand between the parts of a table
FEWEST_TELLING_COLUMNS = 3
PAGE_FILLED = 0.7  # a table that ends higher up the page had room to go on


def stitch(pages: list[list[Part]], recipe: Recipe) -> list[Chain]:
    """The parts of each table, given those on each page."""
    chains: list[Chain] = []
    open_chains: list[Chain] = []
    for parts in pages:
        carried = len(open_chains)
        for part in (piece for whole in parts for piece in _parted(whole, recipe.partings)):
            chain: Chain | None
            if part.parted:
                chain = None
                before = _likeliest_first(open_chains)
                part.header_from = (
                    None if part.head or not before else before[0][0].header_from or before[0][0]
                )
            elif _touched(part, recipe.joins) and chains:
                chain = max(open_chains or chains[-1:], key=lambda c: len(c[-1].body))
            else:
                chain = next((c for c in _likeliest_first(open_chains) if _goes_on(c, part)), None)
            if chain is None:
                chains.append(chain := [])
            chain.append(part)
            if len(chain) > 1 or part.parted or _is_large(part):
                open_chains, carried = [], 0
            open_chains.append(chain)
        del open_chains[:carried]
    return chains


def _touched(part: Part, regions: tuple[Region, ...]) -> bool:
    return any(region.page == part.number and touch(region.box, part.box) for region in regions)


def _parted(part: Part, partings: tuple[Region, ...]) -> list[Part]:
    """The part, cut above each row at which the user starts a new table."""
    tops = [region.box.top for region in partings if _touched(part, (region,))]
    starts = {sum(line.middle < top for line in part.body) for top in tops} - {len(part.body)}
    if not starts:
        return [part]
    return [
        replace(
            part,
            head=[] if start else part.head,
            body=part.body[start:stop],
            lead=[] if start else part.lead,
            tail=part.tail if stop == len(part.body) else [],
            parted=start in starts,
            chosen=True,
        )
        for start, stop in pairwise(sorted({0, *starts, len(part.body)}))
    ]


def _likeliest_first(chains: list[Chain]) -> list[Chain]:
    return sorted(chains, key=lambda chain: -len(chain[0].body) - len(chain[0].head))


def _is_large(part: Part) -> bool:
    return sum(not line.running for line in part.body) > SMALL_PART and part.tracks.numeric > 0


def _goes_on(chain: Chain, part: Part) -> bool:
    first, last = chain[0].header_from or chain[0], chain[-1]
    moved_on = part.canvas is not last.canvas
    if all(line.running for line in part.lines) and not part.tracks.numeric:
        return False
    ours, theirs = ({word.text for word in each.turned_headings} for each in (first, part))
    if min(len(ours), len(theirs)) > 1 and not (ours <= theirs or theirs <= ours):
        return False
    if part.head and first.head and moved_on and _is_false_head(part, first, chain):
        part.head, part.body = [], part.head + part.body
    if part.head and first.head:
        _shed_labels(first, part)
        if _same_wording(first.head, part.head):
            return take_label(chain, part)
        return _named_blocks(chain, part)
    if part.head:
        return False
    if not moved_on:
        return _resumes(last, part)
    model = max(chain[:SMALL_PART], key=lambda each: len(each.tracks))
    if bool(model.tracks.numeric) != bool(part.tracks.numeric):
        return False
    if shift_between(model, part) is None and not alike_in_kind(model.tracks, part.tracks):
        return False
    fresh = [line for line in fresh_lines(chain, part) if line not in part.lead]
    if any(map(vocabulary.is_continued, (line.text for line in lines_above(part)))):
        return True
    ended = last.bottom < PAGE_FILLED * last.canvas.page.height or prose_after(last)
    return not any(map(caption_number, fresh)) and not (ended and fresh)


def _is_false_head(part: Part, first: Part, chain: Chain) -> bool:
    """A page may open with a record that has no figures, or with a line of a record's text."""
    own, real = (max(each.head, key=lambda line: len(line.chunks)) for each in (part, first))
    if own.running or own.bold:
        return False
    if not part.tracks.numeric and not first.tracks.numeric:
        unlike_headings = real.bold or own.chunks[0].shape is not real.chunks[0].shape
        return unlike_headings and not fresh_lines(chain, part)
    wrapped = part.tracks.starts[0] < own.x0 < part.tracks.label_end
    return wrapped and 2 * len(own.chunks) < len(real.chunks) and real.bold


def _resumes(last: Part, part: Part) -> bool:
    """More records in the very same columns, after a gap or a remark."""
    between = lines_above(part, last)
    return (
        part.top > last.bottom
        and len(part.tracks) >= max(len(last.tracks) - 1, FEWEST_TELLING_COLUMNS)
        and part.tracks.numeric > 0
        and (last.frame is None) == (part.frame is None)
        and shift_between(last, part) == 0
        and len(between) <= MOST_LABEL_LINES
        and not any(caption_number(line) or is_title(line, part) for line in between)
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
    if len(first_names) > 1 or prose_between(chain, part) or not take_label(chain, part):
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
