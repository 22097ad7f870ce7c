"""Small sums on boxes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol

from crossfoot.model import Box, Cell


class Boxed(Protocol):
    @property
    def x0(self) -> float: ...
    @property
    def top(self) -> float: ...
    @property
    def x1(self) -> float: ...
    @property
    def bottom(self) -> float: ...


def box_around(things: Iterable[Boxed]) -> Box:
    first, *others = things
    x0, top, x1, bottom = first.x0, first.top, first.x1, first.bottom
    for thing in others:  # in half the time that `min` and `max` take
        x0 = thing.x0 if thing.x0 < x0 else x0
        top = thing.top if thing.top < top else top
        x1 = thing.x1 if thing.x1 > x1 else x1
        bottom = thing.bottom if thing.bottom > bottom else bottom
    return Box(x0, top, x1, bottom)


def box_of_cells(cells: Iterable[Cell]) -> Box | None:
    boxes = [cell.box for cell in cells if cell.box]
    return box_around(boxes) if boxes else None


def holds(box: Boxed, thing: Boxed) -> bool:
    """Whether the centre of `thing` is in the box."""
    return (
        2 * box.top <= thing.top + thing.bottom <= 2 * box.bottom
        and 2 * box.x0 <= thing.x0 + thing.x1 <= 2 * box.x1
    )


def shared_area(one: Boxed, other: Boxed) -> float:
    width = min(one.x1, other.x1) - max(one.x0, other.x0)
    height = min(one.bottom, other.bottom) - max(one.top, other.top)
    return max(width, 0) * max(height, 0)


def touch(one: Boxed, other: Boxed) -> bool:
    return (
        one.x0 <= other.x1
        and other.x0 <= one.x1
        and one.top <= other.bottom
        and other.top <= one.bottom
    )
