"""Words with a line through them, which their author has cancelled."""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from itertools import groupby, pairwise
from operator import attrgetter
from statistics import median

from crossfoot.model import Box, Dropped, Page, Rule, Word
from crossfoot.reading.page_frame import union
from crossfoot.reading.text.characters import DESCENT
from crossfoot.reading.text.words import make_phrases, rect_of

STRUCK_OUT = "struck out"

# In font sizes.
LOWEST, HIGHEST = DESCENT + 0.16, DESCENT + 0.48  # a stroke, above the foot of its words
OVERRUN = 0.6  # how far a line that fits its words may reach past them
SHORT = 0.3  # or stop short
NEXT_LINE = 1.6

FEWEST_RULED = 4  # lines of one length that make a form's ruling
SAME_END = 1.0  # points


def drop_struck_out(page: Page) -> None:
    """Move the struck words to `dropped`, and take their lines out of the rules."""
    lines: dict[float, list[Word]] = defaultdict(list)
    for bottom, run in groupby(page.words if page.across else (), attrgetter("bottom")):
        lines[bottom] += run
    rules = sorted(page.across, key=attrgetter("at"))
    heights = [rule.at for rule in rules]
    crossed: dict[Rule, list[Word]] = defaultdict(list)
    for bottom, words in lines.items():
        size = words[0].size
        highest, lowest = bottom - HIGHEST * size, bottom - LOWEST * size
        for rule in rules[bisect(heights, highest) : bisect(heights, lowest)]:
            start, end = rule.start - SHORT * size, rule.end + SHORT * size
            crossed[rule] += (word for word in words if start < word.x0 and word.x1 < end)
    strokes = {rule for rule, words in crossed.items() if words and _strikes(rule, words, page)}
    if not strokes:
        return
    gone = {id(word) for rule in strokes for word in crossed[rule]}
    page.dropped += [
        Dropped(page.number, phrase.text, STRUCK_OUT, Box(*rect_of(phrase)))
        for phrase in make_phrases([word for word in page.words if id(word) in gone])
    ]
    page.words = [word for word in page.words if id(word) not in gone]
    for rule in strokes:
        _put_in_correction(crossed[rule], list(lines.values()), gone)
    page.across = [rule for rule in page.across if rule not in strokes]


def _put_in_correction(struck: list[Word], lines: list[list[Word]], gone: set[int]) -> None:
    """A figure that stands by itself just over or under a cancelled one takes its place."""
    x0, top, x1, bottom = union(map(rect_of, struck))
    if len(make_phrases(struck)) > 1 or not any(word.text[-1].isdigit() for word in struck):
        return
    for line in lines:
        is_near = 0 < abs(line[0].bottom - bottom) < NEXT_LINE * struck[0].size
        if is_near and id(line[0]) not in gone and len(phrases := make_phrases(line)) == 1:
            (phrase,) = phrases
            is_figure = sum(map(str.isalpha, phrase.text)) < sum(map(str.isdigit, phrase.text))
            if is_figure and phrase.x0 < x1 and x0 < phrase.x1:
                for word in line:
                    word.top, word.bottom = top, bottom
                return


def _strikes(rule: Rule, words: list[Word], page: Page) -> bool:
    """A stroke is as long as its words, or runs through a whole record with its figures."""
    text = "".join(word.text for word in words)
    if sum(map(str.isalnum, text)) < 2:
        return False
    slack = OVERRUN * words[0].size
    x0, x1 = min(word.x0 for word in words), max(word.x1 for word in words)
    fits = x0 - slack < rule.start and rule.end < x1 + slack
    is_record = len(make_phrases(words)) > 1 and any(map(str.isdigit, text))
    return (fits and len(make_phrases(words)) == 1) or (is_record and not _is_ruling(rule, page))


def _is_ruling(rule: Rule, page: Page) -> bool:
    """Whether it is one of a form's evenly spaced lines, over which the print has slipped."""
    heights = sorted(
        other.at
        for other in page.across
        if abs(other.start - rule.start) < SAME_END and abs(other.end - rule.end) < SAME_END
    )
    if len(heights) < FEWEST_RULED:
        return False
    steps = [lower - upper for upper, lower in pairwise(heights)]
    at, usual = heights.index(rule.at), median(steps)
    beside = steps[max(at - 1, 0) : at + 1]
    is_even = 3 * sum(abs(step - usual) < SAME_END for step in steps) >= 2 * len(steps)
    return is_even and any(abs(step - usual) < SAME_END for step in beside)
