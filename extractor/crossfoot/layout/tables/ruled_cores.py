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


def without_captions(core: range, lines: list[Line], frame: Frame, ruling: Ruling) -> range:
    """A sheet that is printed with its grid lines has its titles and notes within the grid."""
    own = lines[core.start : core.stop]
    full = [index for index, line in enumerate(own) if len(line.chunks) > 1]
    start, stop = full[0], full[-1] + 1
    header = own[start]
    walls = [wall.at for wall in frame.walls if wall.start < header.middle < wall.end]
    first_wall = min(walls, default=frame.box.x0)

    def rules_between(upper: Line, lower: Line) -> list[float]:
        return [rule.at for rule in ruling.across.between(upper.middle, lower.middle)]

    def has_empty_row(upper: Line, lower: Line) -> bool:
        rules = rules_between(upper, lower)
        return bool(rules) and rules[-1] - rules[0] > header.size

    def are_titles(above: list[Line]) -> bool:
        if not above or header.has_amount or any(line.x0 > first_wall for line in above):
            return False
        last = above[-1]
        stands_out = last.size > LARGER_PRINT * header.size or last.x1 > first_wall
        ruled_off = bool(rules_between(last, header)) and header.x0 < first_wall
        return has_empty_row(last, header) or (ruled_off and stands_out)

    def are_notes(below: list[Line]) -> bool:
        worded = bool(below) and not any(line.has_figure for line in below)
        return worded and below[0].x0 < first_wall and has_empty_row(own[stop - 1], below[0])

    return core[start if are_titles(own[:start]) else 0 : stop if are_notes(own[stop:]) else None]


def _shared(walls: set[int], known: set[int]) -> int:
    return sum(not known.isdisjoint((wall - 1, wall, wall + 1)) for wall in walls)


def _only_sections(lines: list[Line]) -> bool:
    return len(lines) <= MOST_UNWALLED_LINES and not any(map(caption_number, lines))
