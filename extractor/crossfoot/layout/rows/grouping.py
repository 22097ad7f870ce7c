"""Gathers lines into rows. Each line with figures anchors one; the others go with their bonds."""

from __future__ import annotations

from itertools import pairwise
from math import inf

from crossfoot.layout.distances import HALF_LINE, SAME_STEP
from crossfoot.layout.rows.placed_lines import Placed
from crossfoot.layout.rows.row_style import RowStyle, Wrap
from crossfoot.layout.rows.same_row import DECISIVE, FAINT, FAIR, SLIGHT, STRONG, bond, by_drawing
from crossfoot.layout.text.lines import step
from crossfoot.values import vocabulary

EDGE_LINES = 3  # at either end of a page, among which carried figures are looked for

_CARRIED = (vocabulary.Role.FORWARD, vocabulary.Role.PAGE_TOTAL)

Group = list[Placed]


def group_rows(lines: list[Placed], label: int, key: int | None, *, keyed: bool) -> list[Group]:
    """Where the user has named a `keyed` column, every other line joins a record."""
    if all(placed.anchor for placed in lines):
        return [[placed] for placed in lines]
    carried = _carried_lines(lines)
    flow = [placed for placed in lines if placed not in carried]
    habits = RowStyle(flow, label, key)
    groups: list[Group] = []
    run: list[Placed] = []
    for placed in flow:
        if placed.anchor and not run:
            groups.append([placed])
            continue
        run.append(placed)
        if placed.anchor:
            _share_out(run, groups, habits, keyed)
            run = []
    if run:
        _share_out(run, groups, habits, keyed)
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


def _share_out(run: list[Placed], groups: list[Group], habits: RowStyle, keyed: bool) -> None:
    """Shares the lines up to an anchor between it, the row before, and rows of their own."""
    before = groups[-1] if groups else []
    pairs = list(pairwise([*before[-1:], *run]))
    bonds = [
        DECISIVE + by_drawing(*pair, habits) if keyed else bond(*pair, habits) for pair in pairs
    ]

    # Where the table's way of wrapping would part the rows. A centred record ends as far below
    # its figures as it began above them.
    usual = {Wrap.UP: 0, Wrap.AROUND: len(before) - 1, Wrap.DOWN: len(run) - 1}[habits.wrap]
    usual -= not before
    settled = min(bonds, default=0) <= -FAIR
    if not settled and 0 <= usual < len(bonds) and (run[-1].anchor or habits.wrap is not Wrap.DOWN):
        bonds[usual] -= FAIR + FAINT if habits.listing else FAINT / 2

    # Where no two anchors are neighbours the step between rows is unknown, so compare these.
    steps = {i: step(a.line, b.line) for i, (a, b) in enumerate(pairs) if a.slots is b.slots}
    least = min((each for each in steps.values() if each > HALF_LINE), default=0.0)
    if habits.row_step == inf and any(each > least + SAME_STEP for each in steps.values()):
        for index, each in steps.items():
            bonds[index] += -SLIGHT if each > least + SAME_STEP else FAIR

    if habits.wrap is Wrap.UP and run[-1].anchor and not habits.opens_record(run[-1]):
        # The figures belong to the last date or code before them.
        opening = [i for i, (upper, _) in enumerate(pairs) if habits.opens_record(upper)]
        if opening and not pairs[opening[-1]][0].anchor:
            bonds[opening[-1] :] = [strength + STRONG for strength in bonds[opening[-1] :]]

    if before and run[-1].anchor and min(bonds) > 0:
        bonds[bonds.index(min(bonds))] = 0
    if not before:
        groups.append([run[0]])
    for (_, placed), strength in zip(pairs, bonds, strict=True):
        if strength > 0:
            groups[-1].append(placed)
        else:
            groups.append([placed])
