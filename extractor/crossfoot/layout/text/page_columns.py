"""Parts of a page that run down side by side without regard to one another."""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from itertools import groupby, pairwise

from msgspec.structs import replace

from crossfoot.boxes import box_around
from crossfoot.layout.decisions import LayoutQuestion
from crossfoot.layout.distances import ALIGNED, BLANK_LINE, LEVEL, PLAIN_SPACE, PROSE_WIDTH, TOUCH
from crossfoot.layout.text.canvas import Canvas
from crossfoot.layout.text.chunks import WORDS
from crossfoot.layout.text.lines import Line, line_of, step
from crossfoot.layout.text.prose import prose_in
from crossfoot.layout.text.ruling import Ruling
from crossfoot.layout.text.wording import wording
from crossfoot.model import Box, Page, Word
from crossfoot.values.vocabulary import page_number, role

NARROWEST = 0.28  # of the text's width
MARGINS_TRIED = 3
FEWEST_RECORDS = 3
FEWEST_RULES = 3
SHORTEST_TITLE = 20  # characters
LEFT, RIGHT = 0, 1
OUT_OF_STEP = 0.4  # of a column's lines are level with nothing in the other

IN_COLUMNS = LayoutQuestion(
    "page columns", 'Start a second column of the page at "{0}"', 'Read straight across to "{0}"'
)


def split_at_columns(canvas: Canvas) -> list[Page]:
    """Two pages in reading order: up to the foot of the left column, and the rest. Or none."""
    page, lines = canvas.page, canvas.zones[0]
    if _is_two_pages(page, lines):
        return _divided(page, page.width / 2, 0, page.height)
    found = [
        (own, x, stretch)
        for x in _margins(lines)
        for stretch in _stretches(lines, x, canvas.ruling)
        if (own := _independent_sides(*_sides(stretch, x)))
    ]
    for own, x, stretch in sorted(found, key=lambda f: (f[0], len(f[2]), f[1]), reverse=True):
        left, right = _sides(stretch, x)
        evidence = {
            "each side has records that are out of step with the other": 1.5 * (own > 1),
            "one side has records and the other running text": 0.9 * (own == 1),
            "figures on the right have their labels on the left": -3.0 * _continues(left, right),
        }
        if canvas.decide(IN_COLUMNS, right[:1], right, evidence):
            return _divided(page, x, stretch[0].top, stretch[-1].bottom)
    return []


def sidebars(lines: list[Line], ruling: Ruling) -> list[Box]:
    """Charts and notes that stand beyond the ends of a table's rules."""
    for x, side in _ends_of_rules(lines, ruling):
        pairs = [
            _sides(stretch, x)
            for stretch in _stretches(lines, x, ruling)
            if side == RIGHT or not _is_ruled_off(stretch, x, ruling)
        ]
        if found := [
            box_around(word for line in pair[side] for word in line.words)
            for pair in pairs
            if _out_of_step(pair[side], pair[1 - side]) and _is_ruled_table(pair[1 - side], ruling)
        ]:
            return found
    return []


def _is_two_pages(page: Page, lines: list[Line]) -> bool:
    """Printed two to a sheet: the halves are clear of each other, and are headed alike."""
    x = page.width / 2
    if page.width < page.height or any(rule.start < x < rule.end for rule in page.across):
        return False
    if any(chunk.x0 < x < chunk.x1 for line in lines for chunk in line.chunks):
        return False
    left, right = _sides(lines, x)
    starts = {wording(line): line.x0 + x for line in left if not line.has_figure}
    repeated = any(
        len(line.text) > SHORTEST_TITLE and abs(starts.get(wording(line), 0) - line.x0) < line.size
        for line in right
    )
    numbers = [{page_number(line.text) for line in side} - {None} for side in (left, right)]
    return repeated or (all(numbers) and numbers[0] != numbers[1] and any(map(_is_record, right)))


def _margins(lines: list[Line]) -> list[float]:
    """Just left of where text most often starts, on lines that are not level from end to end."""
    x0, x1 = min((x.x0 for x in lines), default=0), max((x.x1 for x in lines), default=0)
    low, high = x0 + NARROWEST * (x1 - x0), x1 - NARROWEST * (x1 - x0)
    starts = Counter(
        round(start - PLAIN_SPACE * line.size)
        for line in lines
        if low < line.x0 or not _level(line.chunks[0].words[0], line.chunks[-1].words[0])
        for start in [chunk.x0 for chunk in line.chunks if low < chunk.x0 < high][:3]
    )
    return [x for x, count in starts.most_common(MARGINS_TRIED) if count >= FEWEST_RECORDS]


def _ends_of_rules(lines: list[Line], ruling: Ruling) -> list[tuple[float, int]]:
    """Just outside a stack of equally long rules, with the side on which text stands beyond it."""
    stacks = Counter((round(rule.start), round(rule.end)) for rule in ruling.across.all)
    found = []
    for (start, end), count in stacks.most_common(MARGINS_TRIED):
        if lines and count >= FEWEST_RULES and end - start > PROSE_WIDTH * lines[-1].size:
            if sum(line.x0 < start - TOUCH for line in lines) > FEWEST_RECORDS:
                found.append((start - TOUCH, LEFT))
            if sum(line.x1 > end + TOUCH for line in lines) > FEWEST_RECORDS:
                found.append((end + TOUCH, RIGHT))
    return found


def _stretches(lines: list[Line], x: float, ruling: Ruling) -> list[list[Line]]:
    """The runs of lines down which no text or rule crosses `x`."""
    found: list[list[Line]] = [[]]
    for above, line in pairwise([lines[0], *lines]):
        crossed = any(chunk.x0 < x < chunk.x1 for chunk in line.chunks)
        if crossed or ruling.dividers.part(above.middle, line.middle, x):
            found.append([])
        if not crossed:
            found[-1].append(line)
    for stretch in found:
        # The page's own header and footer.
        if len(stretch) > 1 and stretch[0] is lines[0] and step(*stretch[:2]) > BLANK_LINE:
            del stretch[0]
        if len(stretch) > 1 and stretch[-1] is lines[-1] and step(*stretch[-2:]) > BLANK_LINE:
            del stretch[-1]
    return [stretch for stretch in found if len(stretch) > FEWEST_RECORDS]


def _sides(lines: list[Line], x: float) -> tuple[list[Line], list[Line]]:
    left: list[Line] = []
    right: list[Line] = []
    for line in lines:
        for on_right, chunks in groupby(line.chunks, key=lambda chunk: chunk.x0 >= x):
            (right if on_right else left).append(line_of(list(chunks)))
    return left, right


def _independent_sides(left: list[Line], right: list[Line]) -> int:
    """2 where each has records of its own, 1 where one has and the other has prose."""
    on_left, on_right = _has_own_records(left, right), _has_own_records(right, left)
    if on_left == on_right:
        return 2 * on_left
    return bool(prose_in(right if on_left else left, 0))


def _continues(left: list[Line], right: list[Line]) -> bool:
    """Whether most of the amounts on the right stand alone, level with a line on the left."""
    amounts = [line for line in right if line.has_amount]
    bare = [line for line in amounts if line.chunks[0].figure]
    return 2 * (len(bare) - _count_alone(bare, left)) > max(len(amounts), FEWEST_RECORDS)


def _has_own_records(side: list[Line], other: list[Line]) -> bool:
    return _out_of_step(list(filter(_is_record, side)), other)


def _out_of_step(lines: list[Line], others: list[Line]) -> bool:
    return _count_alone(lines, others) >= max(FEWEST_RECORDS, OUT_OF_STEP * len(lines))


def _count_alone(lines: list[Line], others: list[Line]) -> int:
    """How many of the lines are level with none of the others."""
    levels = sorted(line.chunks[end].words[0].bottom for line in others for end in (0, -1))
    return sum(
        bisect(levels, word.bottom - slack) == bisect(levels, word.bottom + slack)
        for word in [line.chunks[-1].words[0] for line in lines]
        for slack in [LEVEL * word.size]
    )


def _is_ruled_table(side: list[Line], ruling: Ruling) -> bool:
    """Whether rules run under its records from their labels to their figures."""
    records = list(filter(_is_record, side))
    if len(records) < FEWEST_RECORDS:
        return False
    box, slack = box_around(records), ALIGNED * records[0].size
    rules = ruling.across.between(side[0].top - slack, side[-1].bottom + slack)
    return sum(r.start < box.x0 + slack and box.x1 - slack < r.end for r in rules) >= FEWEST_RULES


def _is_ruled_off(stretch: list[Line], x: float, ruling: Ruling) -> bool:
    """Between two rules that cross `x`, text on the left names a group of rows."""
    top, bottom, reach = stretch[0].middle, stretch[-1].middle, BLANK_LINE * stretch[0].size
    return ruling.across.part(top - reach, top, x) and ruling.across.part(bottom, bottom + reach, x)


def _is_record(line: Line) -> bool:
    """A label and then a figure. Totals do not count: those of a wide table stand on the right."""
    label = next((chunk for chunk in line.chunks[:2] if chunk.shape is WORDS), None)
    return label is not None and line.chunks[-1].figure and not role(label.text)


def _level(one: Word, other: Word) -> bool:
    return abs(one.bottom - other.bottom) < LEVEL * one.size


def _divided(page: Page, x: float, top: float, bottom: float) -> list[Page]:
    def comes_first(word: Word) -> bool:
        middle = (word.top + word.bottom) / 2
        return middle < top or (middle < bottom and word.x0 < x)

    first = [word for word in page.words if comes_first(word)]
    second = [word for word in page.words if not comes_first(word)]
    return [replace(page, words=first), replace(page, words=second)]
