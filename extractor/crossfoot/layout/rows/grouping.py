"""Gathers lines into rows. Each line with figures anchors one; the others join one, or none."""

from __future__ import annotations

from itertools import pairwise
from math import inf

from crossfoot.layout.decisions import LayoutQuestion
from crossfoot.layout.distances import HALF_LINE, SAME_STEP
from crossfoot.layout.rows.placed_lines import Placed
from crossfoot.layout.rows.row_style import RowStyle, Wrap
from crossfoot.layout.rows.same_row import by_drawing, signs_between
from crossfoot.layout.rows.wrap_signs import Sign
from crossfoot.layout.text.lines import step
from crossfoot.values import vocabulary

EDGE_LINES = 3  # at either end of a page, among which carried figures are looked for

_CARRIED = (vocabulary.Role.FORWARD, vocabulary.Role.PAGE_TOTAL)

Group = list[Placed]

FAIR_SIGN = 2.0  # the weight of one, which decisions count as 1
WRAPS = LayoutQuestion("wrap", yes='Read "{0}" and "{1}" as one row', no='Start a row at "{1}"')


def group_rows(lines: list[Placed], label: int, key: int | None, *, keyed: bool) -> list[Group]:
    """Where the user has named a `keyed` column, every other line joins a record."""
    if all(placed.anchor for placed in lines):
        return [[placed] for placed in lines]
    carried = _carried_lines(lines)
    flow = [placed for placed in lines if placed not in carried]
    style = RowStyle(flow, label, key)
    groups: list[Group] = []
    run: list[Placed] = []
    for placed in flow:
        if placed.anchor and not run:
            groups.append([placed])
            continue
        run.append(placed)
        if placed.anchor:
            _share_out(run, groups, style, keyed)
            run = []
    if run:
        _share_out(run, groups, style, keyed)
    if carried:
        order = {placed: index for index, placed in enumerate(lines)}
        groups = sorted(groups + [[placed] for placed in carried], key=lambda g: order[g[0]])
    return groups


def _carried_lines(lines: list[Placed]) -> set[Placed]:
    """Figures carried over a page break, which may stand in the middle of a record."""
    breaks = [index for index, (a, b) in enumerate(pairwise(lines), 1) if a.slots is not b.slots]
    found = set()
    for index in (i for at in breaks for i in range(max(at - EDGE_LINES, 0), at + EDGE_LINES)):
        if index < len(lines) and (placed := lines[index]).anchor:
            words = " ".join(chunk.text for chunk in placed.line.chunks if not chunk.figure)
            near = lines[max(index - 1, 0) : index + 2]
            if vocabulary.role(words) in _CARRIED and not any(_wraps(placed, x) for x in near):
                found.add(placed)
    return found


def _wraps(carried: Placed, other: Placed) -> bool:
    """Whether a neighbour is more of a carried line, and not the end of a record's text."""
    pairs = enumerate(zip(carried.cells, other.cells, strict=True))
    shares_cell = any(own and cell and (own.figure or index == 0) for index, (own, cell) in pairs)
    return not other.anchor and other.slots is carried.slots and shares_cell


def _share_out(run: list[Placed], groups: list[Group], style: RowStyle, keyed: bool) -> None:
    """Shares the lines up to an anchor between it, the row before, and rows of their own."""
    before = groups[-1] if groups else []
    pairs = list(pairwise([*before[-1:], *run]))
    signs = [
        [Sign.KEYED, *by_drawing(*pair, style)] if keyed else signs_between(*pair, style)
        for pair in pairs
    ]
    if all(_score(each, style) > -FAIR_SIGN for each in signs):
        _mark_usual_end(signs, before, run, style)
    _compare_steps(signs, pairs, style)
    if style.wrap is Wrap.UP and run[-1].anchor and not style.opens_record(run[-1]):
        opening = [i for i, (upper, _) in enumerate(pairs) if style.opens_record(upper)]
        for each in signs[opening[-1] :] if opening and not pairs[opening[-1]][0].anchor else ():
            each.append(Sign.AFTER_KEY)
    joins = [_joins(*pair, each, style) for pair, each in zip(pairs, signs, strict=True)]
    if before and run[-1].anchor and all(joins):
        joins[signs.index(min(signs, key=lambda each: _score(each, style)))] = False
    if not before:
        groups.append([run[0]])
    for (_, placed), joined in zip(pairs, joins, strict=True):
        if joined:
            groups[-1].append(placed)
        else:
            groups.append([placed])


def _mark_usual_end(signs: list[list[Sign]], before: Group, run: Group, style: RowStyle) -> None:
    """A centred record ends as far below its figures as it began above them."""
    usual = {Wrap.UP: 0, Wrap.AROUND: len(before) - 1, Wrap.DOWN: len(run) - 1}[style.wrap]
    usual -= not before
    if 0 <= usual < len(signs) and (run[-1].anchor or style.wrap is not Wrap.DOWN):
        signs[usual].append(Sign.USUAL_END)


def _compare_steps(
    signs: list[list[Sign]], pairs: list[tuple[Placed, Placed]], style: RowStyle
) -> None:
    """Where no two anchors are neighbours the step between rows is unknown, so compare these."""
    if style.row_step < inf:
        return
    steps = {i: step(a.line, b.line) for i, (a, b) in enumerate(pairs) if a.slots is b.slots}
    least = min((each for each in steps.values() if each > HALF_LINE), default=0.0) + SAME_STEP
    for index, each in steps.items() if max(steps.values(), default=0.0) > least else ():
        signs[index].append(Sign.WIDER if each > least else Sign.CLOSER)


def _score(signs: list[Sign], style: RowStyle) -> float:
    return sum([sign.weights[style.listing] for sign in signs])


def _joins(upper: Placed, lower: Placed, signs: list[Sign], style: RowStyle) -> bool:
    """Only the close calls are recorded, and none of a listing's, which may have thousands."""
    score = _score(signs, style)
    if style.listing or abs(score) >= FAIR_SIGN:
        return score > 0
    evidence = {sign.reason: sign.weights[0] / FAIR_SIGN for sign in signs}
    lines = [upper.line, lower.line]
    return lower.slots.part.canvas.decide(WRAPS, lines, lines[1:], evidence)
