"""Gathers lines into rows. Each line with figures anchors one; the others go with their bonds."""

from __future__ import annotations

from itertools import pairwise

from crossfoot.layout.bonds import DECISIVE, FAIR, SLIGHT, Habits, Wrap, divided
from crossfoot.layout.cells import completes
from crossfoot.layout.chunks import INTEGER, Chunk
from crossfoot.layout.distances import ALIGNED, HALF_LINE, SAME_STEP
from crossfoot.layout.lines import step
from crossfoot.layout.placing import Placed
from crossfoot.values import vocabulary

EDGE_LINES = 3  # at either end of a page, among which carried figures are looked for

_CARRIED = (vocabulary.Role.FORWARD, vocabulary.Role.PAGE_TOTAL)

Group = list[Placed]


def mark_anchors(lines: list[Placed], numeric: list[int], key_column: int | None) -> None:
    if key_column is not None:
        for placed in lines:
            placed.anchor = placed.cells[key_column] is not None
    elif numeric:
        _mark_figures(lines, numeric)
    else:
        _mark_text(lines)


def _mark_figures(lines: list[Placed], numeric: list[int]) -> None:
    above = None
    for placed in lines:
        cells = placed.cells
        for column in numeric:
            cell = cells[column]
            if cell is not None and cell.figure:
                placed.anchor = True
                if above is not None and None in cells:
                    placed.anchor = not _joins(above, placed, cell, column)
                break
        else:
            # "n/a" and the like, where the figures should be.
            filled = sum(cells[column] is not None for column in numeric)
            placed.anchor = cells[0] is not None and 2 * filled >= len(numeric) and not placed.spans
        above = placed


def _joins(above: Placed, placed: Placed, figure: Chunk, column: int) -> bool:
    """Whether a line's figure belongs to the record above, and so starts none."""
    start = above.cells[column]
    pairs = zip(above.cells, placed.cells, strict=True)
    if start is None:
        near = placed.line.middle - above.line.middle < HALF_LINE * above.line.size
        if above.anchor and near and above.slots is placed.slots:
            # Set a little lower than its neighbours.
            return not any(a and b for a, b in pairs)
    elif (not start.figure or figure.shape is INTEGER or not placed.cells[0]) and completes(
        start.text, figure.text
    ):
        return above.anchor and all(
            a and (not b.figure or completes(a.text, b.text)) for a, b in pairs if b
        )
    return figure.shape is INTEGER and not _is_flush(placed, column)


def _is_flush(placed: Placed, column: int) -> bool:
    """A small number in a remark may stray under a column of amounts."""
    strip, cell = placed.slots.strips[column], placed.cells[column]
    if (
        cell is None
        or 2 * strip.amounts < strip.entries
        or not all(c.figure for c in placed.line.chunks)
    ):
        return True
    return abs(cell.x1 - placed.slots.part.shift - strip.x1) < ALIGNED * placed.line.size


def _mark_text(lines: list[Placed]) -> None:
    """With no figures, rules tell the rows; with no rules either, the first column does."""

    def opens(placed: Placed) -> bool:
        first = placed.cells[0]
        return first is not None and not first.text[0].islower() and any(placed.cells[1:])

    ruled = [True, *(a.slots is not b.slots or divided(a, b) for a, b in pairwise(lines))]
    opening = [opens(placed) for placed in lines]
    by_rules = sum(ruled) > 1 and 3 * sum(ruled) >= sum(opening)
    for placed, anchor in zip(lines, ruled if by_rules else opening, strict=True):
        placed.anchor = anchor


def group_rows(lines: list[Placed], label: int, key: int | None, *, keyed: bool) -> list[Group]:
    """Where the user has named a `keyed` column, every other line joins a record."""
    if all(placed.anchor for placed in lines):
        return [[placed] for placed in lines]
    carried = _carried_lines(lines)
    flow = [placed for placed in lines if placed not in carried]
    habits = Habits(flow, label, key)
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
    shares_cell = (carried.cells[0] and other.cells[0]) or other.line.has_figure
    return not other.anchor and other.slots is carried.slots and bool(shares_cell)


def _share_out(run: list[Placed], groups: list[Group], habits: Habits, keyed: bool) -> None:
    """Shares the lines up to an anchor between it, the row before, and rows of their own."""
    before = groups[-1] if groups else []
    lines = [*before[-1:], *run]
    pairs = list(pairwise(lines))
    between_anchors = bool(before) and run[-1].anchor
    lean = SLIGHT if habits.key is not None else -SLIGHT
    bonds = [habits.bond(*pair) + lean + (DECISIVE if keyed else 0) for pair in pairs]

    usual_cut = {Wrap.UP: 0, Wrap.AROUND: len(before) - 1}.get(habits.wrap, len(run) - 1)
    usual_cut -= not before
    if 0 <= usual_cut < len(bonds) and (run[-1].anchor or habits.wrap is not Wrap.DOWN):
        bonds[usual_cut] -= FAIR + SLIGHT / 2 if lean > 0 else SLIGHT / 4
    steps = [step(a.line, b.line) if a.slots is b.slots else None for a, b in pairs]
    known = [distance for distance in steps if distance is not None]
    if known and not habits.row_step and max(known) - min(known) > SAME_STEP:
        for index, distance in enumerate(steps):
            if distance is not None:
                bonds[index] += FAIR if distance < min(known) + SAME_STEP else -SLIGHT
    if between_anchors and min(bonds) > 0:
        bonds[bonds.index(min(bonds))] = 0
    if not before:
        groups.append([run[0]])
    for (_, placed), bond in zip(pairs, bonds, strict=True):
        if bond > 0:
            groups[-1].append(placed)
        else:
            groups.append([placed])
