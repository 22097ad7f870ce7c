"""The ruled core of a table: lines through which the same upright rules run."""

from __future__ import annotations

from crossfoot.layout.distances import LARGER_PRINT, SAME_PLACE
from crossfoot.layout.text.lines import Line
from crossfoot.layout.text.ruling import Frame, Ruling
from crossfoot.layout.text.wording import caption_number

MOST_UNWALLED_LINES = 4  # in a row, within one ruled table


def cores_of(lines: list[Line], frame: Frame) -> list[range]:
    if not frame.walls:
        return []
    box = frame.box
    cores: list[range] = []
    changes = {y for wall in frame.walls for y in (wall.start, wall.end)}
    next_change = box.top
    known: set[int] = set()
    walls: set[int] = set()
    for index, line in enumerate(lines):
        middle = line.middle
        if not box.top < middle < box.bottom or line.x1 < box.x0 or line.x0 > box.x1:
            continue
        if middle > next_change:
            walls = {round(w.at / SAME_PLACE) for w in frame.walls if w.start < middle < w.end}
            next_change = min((y for y in changes if y > middle), default=box.bottom)
        if not walls:
            continue
        shared = len(walls) if walls <= known else _shared(walls, known)
        if (
            cores
            and 2 * shared >= min(len(walls), len(known))
            and _only_sections(lines[cores[-1].stop : index])
        ):
            cores[-1] = range(cores[-1].start, index + 1)
            known |= walls
        else:
            cores.append(range(index, index + 1))
            known = walls
    return [core for core in cores if any(len(lines[i].chunks) > 1 for i in core)]


def without_titles(core: range, lines: list[Line], frame: Frame, ruling: Ruling) -> range:
    """A sheet that is printed with its grid lines has its titles within the grid."""
    top = lines[core.start : core.stop]
    count = next(index for index, line in enumerate(top) if len(line.chunks) > 1)
    header = top[count]
    walls = [wall.at for wall in frame.walls if wall.start < header.middle < wall.end]
    first_wall = min(walls, default=frame.box.x0)
    if not count or header.has_amount or any(line.x0 > first_wall for line in top[:count]):
        return core
    last = top[count - 1]
    rules = [rule.at for rule in ruling.across.between(last.middle, header.middle)]
    empty_row = bool(rules) and rules[-1] - rules[0] > header.size
    stands_out = last.size > LARGER_PRINT * header.size or last.x1 > first_wall
    return core[count:] if empty_row or (rules and stands_out and header.x0 < first_wall) else core


def _shared(walls: set[int], known: set[int]) -> int:
    return sum(not known.isdisjoint((wall - 1, wall, wall + 1)) for wall in walls)


def _only_sections(lines: list[Line]) -> bool:
    return len(lines) <= MOST_UNWALLED_LINES and not any(map(caption_number, lines))
