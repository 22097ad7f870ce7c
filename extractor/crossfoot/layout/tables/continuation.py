"""The evidence that a part continues a table, and does not start another."""

from __future__ import annotations

import re

from msgspec import Struct

from crossfoot.layout.columns.aligned_parts import alike_in_kind, shift_between
from crossfoot.layout.tables.part_labels import (
    MOST_LABEL_LINES,
    digits_of,
    fresh_lines,
    has_new_words,
    is_prose,
    is_title,
    lines_above,
    names_a_list,
    prose_after,
    retitles,
)
from crossfoot.layout.tables.parts import Chain, Part
from crossfoot.layout.tables.repeated_headers import (
    Repeat,
    ends_in_named_total,
    is_telling,
    repeat_of,
    shares_most_headings,
)
from crossfoot.layout.text.chunks import AMOUNT, DATE
from crossfoot.layout.text.lines import Line
from crossfoot.layout.text.wording import caption_number, is_total
from crossfoot.values import vocabulary
from crossfoot.values.vocabulary import Role

SMALL_PART = 6  # lines; a box this small may stand between the parts of a table
FEWEST_TELLING_COLUMNS = 3
BOX_COLUMNS = 4  # a summary box has fewer
PAGE_FILLED = 0.7  # a table that ends higher up the page had room to go on

OTHER_TITLE = "it has another title"

_NOTE_NUMBER = re.compile(r"\d\d?\. ?[^\W\d]")

Evidence = dict[str, float]


class Between(Struct):
    """What has come since a table's last part."""

    pages: int = -1  # whole ones, once the part's own has ended
    table: Part | None = None  # the last large one
    boxes: list[Part] = []  # small ones


def is_large(part: Part) -> bool:
    return part.tracks.numeric > 0 and sum(not line.running for line in part.body) > SMALL_PART


def is_named_list(part: Part) -> bool:
    """One of an account's lists is a table however short it is."""
    if not any(line.has_amount for line in part.body):
        return False
    is_dated = any(chunk.shape is DATE for line in part.body for chunk in line.chunks)
    return is_dated and any(names_a_list(line.text) for line in lines_above(part)[-1:])


def weigh(chain: Chain, part: Part, between: Between, *, join_lists: bool) -> Evidence | None:
    """None where the question does not arise. Without `join_lists` only a plain repeat goes on."""
    first, last = chain[0].header_from or chain[0], chain[-1]
    if not part.tracks.numeric and all(line.running for line in part.lines):
        return None
    ours, theirs = ({word.text for word in each.turned_headings} for each in (first, part))
    if min(len(ours), len(theirs)) > 1 and not (ours <= theirs or theirs <= ours):
        return None
    if between.table and (between.table.canvas is part.canvas or not (part.head and join_lists)):
        return None
    if part.head:
        form = _header_evidence(chain, part, join_lists=join_lists) if first.head else None
    elif part.canvas is last.canvas:
        return _resumption(last, part)
    else:
        form = _column_evidence(chain, part, between)
    return form and form | {
        "another table stands between": -2.75
        * bool(between.table or _has_box_above(part, last, between)),
        "a new summary opens another account": -3 * _opens_other_account(last, part, between),
        "other pages stand between": -0.4 * max(between.pages, 0),
    }


def _header_evidence(chain: Chain, part: Part, *, join_lists: bool) -> Evidence | None:
    first = chain[0].header_from or chain[0]
    repeat = repeat_of(first, part)
    if repeat is None or (repeat is Repeat.VARIED and not join_lists):
        return None
    is_listing = is_telling(first) and is_telling(part)
    are_groups = any(map(ends_in_named_total, chain[:SMALL_PART]))
    if repeat is not Repeat.VARIED:
        form = {
            "the header is repeated": 1.25,
            "the headings are a listing's own": 1.25 * is_listing,
        }
    elif are_groups or (is_listing and shares_most_headings(first, part)):
        form = {"the header is repeated in part": 1.25}
    else:
        return None
    form["the groups end in totals under their own names"] = 1.25 * (
        are_groups and repeat is not Repeat.WHOLE
    )
    evidence = form | _wording_evidence(chain, part)
    return evidence if join_lists or not evidence.get(OTHER_TITLE) else None


def _wording_evidence(chain: Chain, part: Part) -> Evidence:
    """What is printed between a table and a part that repeats its header."""
    first, last = chain[0], chain[-1]
    fresh, moved_on = fresh_lines(last, part), part.canvas is not last.canvas
    if not fresh:
        return {"nothing new stands above it": 1.0 * moved_on}
    own = [line for line in fresh if not line.running]
    prose = sum(map(is_prose, own))
    return {
        "it says that it is continued": 1.5 * _says_continued(part, last),
        "it has another caption": -6 * _has_other_caption(fresh, last),
        "it has another report's name": -3 * _has_other_name(fresh, first),
        OTHER_TITLE: -1.5 * (moved_on and any(retitles(x, part, first, last) for x in fresh)),
        "it is another numbered note": -1.5 * any(_NOTE_NUMBER.match(x.text) for x in own),
        "it is not yet posted": -3 * any(vocabulary.says("pending", x.text) for x in own[-1:]),
        "prose leads up to it": -1.5 * min(prose, 1) - 0.25 * (prose > 1),
        "prose follows the table": -1.0 * (moved_on and prose_after(last)),
        "much stands between": -1.5 * (not moved_on and len(fresh) > MOST_LABEL_LINES),
    }


def _column_evidence(chain: Chain, part: Part, between: Between) -> Evidence | None:
    """For a part without a header, on a later page."""
    last, model = chain[-1], max(chain[:SMALL_PART], key=lambda each: len(each.tracks))
    if bool(model.tracks.numeric) != bool(part.tracks.numeric):
        return None
    in_line = shift_between(model, part) is not None
    if not in_line and (between.pages > 0 or not alike_in_kind(model.tracks, part.tracks)):
        return None
    fresh = [line for line in fresh_lines(last, part) if line not in part.lead]
    begun = [box for box in between.boxes if box.head and box.canvas is last.canvas]
    ended = last.bottom < PAGE_FILLED * last.canvas.page.height or prose_after(last)
    return {
        "its columns are of the same kinds": 0.75,
        "its columns are in line": 0.5 * in_line,
        "the table is more than a line or two": 0.25 * (bool(chain[0].head) + is_large(model)),
        "it lacks the table's amounts": -2
        * (_has_amounts(model) and not _has_amounts(part) and len(part.tracks) < len(model.tracks)),
        "a small table had begun under the table": -0.5 * any(map(_has_amounts, begun)),
        "it is a summary box": -2 * _is_summary_box(part, model),
        "it says that it is continued": 3 * _says_continued(part, last),
        "it has another caption": -4 * any(map(caption_number, fresh)),
        "it has another report's name": -2 * _has_other_name(fresh, chain[0]),
        "the table had ended, and something new begins": -2.25 * (ended and bool(fresh)),
        "the table had ended pages before": -2 * (ended and between.pages > 0),
    }


def _resumption(last: Part, part: Part) -> Evidence | None:
    """More records, or their total, in the very same columns after a gap or a remark."""
    if part.top < last.bottom or not part.tracks.numeric or shift_between(last, part) != 0:
        return None
    lines = lines_above(part, last)
    is_full = len(part.tracks) >= max(len(last.tracks) - 1, FEWEST_TELLING_COLUMNS)
    is_sum = len(part.body) == 1 and not lines and is_total(part.body[0].chunks[0].text)
    return {
        "it has no header of its own": -1,
        "it fills the same columns": 2 * is_full,
        "it is the table's total": 2 * (is_sum and not is_full and bool(last.head)),
        "only one of them is framed": -2 * ((last.frame is None) != (part.frame is None)),
        "much stands between": -2 * (len(lines) > MOST_LABEL_LINES),
        "it is not yet posted": -3 * any(vocabulary.says("pending", x.text) for x in lines),
        "it has a title": -3 * any(caption_number(x) or is_title(x, part) for x in lines),
    }


def _is_summary_box(part: Part, model: Part) -> bool:
    """It has few columns and starts with an opening balance; or it has fewer than the table, and
    starts with a form's label that names no total."""
    label = part.body[0].chunks[0].text
    role = vocabulary.role(label)
    is_form = role is None and label.endswith(":") and len(part.tracks) < len(model.tracks)
    return len(part.tracks) < BOX_COLUMNS and (role is Role.OPENING or is_form)


def _has_amounts(part: Part) -> bool:
    return any(track.amounts for track in part.tracks.tracks)


def _says_continued(part: Part, last: Part) -> bool:
    return any(vocabulary.is_continued(x.text) and not is_prose(x) for x in lines_above(part, last))


def _has_other_caption(fresh: list[Line], last: Part) -> bool:
    numbers = set(map(caption_number, fresh)) - {None}
    return bool(numbers) and not numbers <= set(map(caption_number, lines_above(last)))


def _has_other_name(fresh: list[Line], first: Part) -> bool:
    """Whether a new line names a financial statement, in words that did not head the table."""
    named = (x for x in fresh if vocabulary.says("statement_name", x.text) and not is_prose(x))
    return any(has_new_words(line, first) for line in named)


def _has_box_above(part: Part, last: Part, between: Between) -> bool:
    """A small table between them, but for one that a new page may repeat above its header."""
    if part.head and part.canvas is not last.canvas:
        return False
    return any(
        box.canvas is part.canvas
        and any(line.chunks[1:] and not line.running for line in box.head)
        and any(line.has_amount for line in box.body)
        for box in between.boxes
    )


def _opens_other_account(last: Part, part: Part, between: Between) -> bool:
    """Whether an opening and a closing balance are newly stated before the part, and not the one
    at which the table left off. A ledger's accounts are sections of one report."""
    earlier = (x for box in between.boxes if box.canvas is not part.canvas for x in box.lines)
    lines = [*earlier, *lines_above(part, last)]
    stated = {vocabulary.role(c.text): i for i, line in enumerate(lines) for c in line.chunks}
    if Role.OPENING not in stated or Role.CLOSING not in stated:
        return False
    opening = next((x for x in lines[stated[Role.OPENING] :][:2] if x.has_amount), None)
    before = lines_above(last)
    if opening is None or any(vocabulary.says("ledger", line.text) for line in before):
        return False
    figure = next(chunk.text for chunk in opening.chunks if chunk.shape is AMOUNT)
    is_repeated = last.canvas is not part.canvas and any(x.text == opening.text for x in before)
    left_off = {digits_of(chunk.text) for line in last.body for chunk in line.chunks}
    return not is_repeated and digits_of(figure) not in left_off
