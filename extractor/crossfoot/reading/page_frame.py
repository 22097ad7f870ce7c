"""From the PDF's own coordinates to those of the upright page."""

from __future__ import annotations

import math
from collections.abc import Iterable

from crossfoot.reading.process.messages import Pose

Matrix = tuple[float, float, float, float, float, float]  # a b c d e f, as in ISO 32000, 8.3.4
Point = tuple[float, float]
Rect = tuple[float, float, float, float]  # least x, least y, greatest x, greatest y

IDENTITY: Matrix = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)


def multiply(first: Matrix, then: Matrix) -> Matrix:
    a, b, c, d, e, f = first
    g, h, i, j, k, m = then
    return (
        *(a * g + b * i, a * h + b * j),
        *(c * g + d * i, c * h + d * j),
        *(e * g + f * i + k, e * h + f * j + m),
    )


def invert(matrix: Matrix) -> Matrix:
    a, b, c, d, e, f = matrix
    det = a * d - b * c
    return (d / det, -b / det, -c / det, a / det, (c * f - d * e) / det, (b * e - a * f) / det)


def transform(rect: Rect, matrix: Matrix) -> Rect:
    """The least rectangle around the transformed one."""
    x0, y0, x1, y1 = rect
    a, b, c, d, e, f = matrix
    left, right = (a * x0, a * x1) if a > 0 else (a * x1, a * x0)
    low, high = (d * y0, d * y1) if d > 0 else (d * y1, d * y0)
    if b or c:
        left, right = left + min(c * y0, c * y1), right + max(c * y0, c * y1)
        low, high = low + min(b * x0, b * x1), high + max(b * x0, b * x1)
    return (left + e, low + f, right + e, high + f)


def intersect(one: Rect, other: Rect) -> Rect:
    """Inside out where the two do not meet."""
    a, b, c, d = one
    e, f, g, h = other
    return (a if a > e else e, b if b > f else f, c if c < g else g, d if d < h else h)


def around(points: Iterable[Point]) -> Rect:
    xs, ys = zip(*points, strict=True)
    return (min(xs), min(ys), max(xs), max(ys))


def union(rects: Iterable[Rect]) -> Rect:
    lefts, lows, rights, highs = zip(*rects, strict=True)
    return (min(lefts), min(lows), max(rights), max(highs))


def contains(outer: Rect, inner: Rect, slack: float = 0.0) -> bool:
    return (
        outer[0] - slack <= inner[0]
        and outer[1] - slack <= inner[1]
        and inner[2] <= outer[2] + slack
        and inner[3] <= outer[3] + slack
    )


def area(rect: Rect) -> float:
    return max(rect[2] - rect[0], 0) * max(rect[3] - rect[1], 0)


class PageFrame:
    """The page as it stands in one pose, measured in points from its top left corner."""

    def __init__(self, rect: Rect, pose: Pose) -> None:
        self.rect, self.pose = rect, pose
        left, bottom, right, top = rect
        self.width, self.height = right - left, top - bottom
        if pose.turns % 2:
            self.width, self.height = self.height, self.width
        self.matrix: Matrix = (
            (1.0, 0.0, 0.0, -1.0, -left, top),
            (0.0, 1.0, 1.0, 0.0, -bottom, -left),
            (-1.0, 0.0, 0.0, 1.0, right, -bottom),
            (0.0, -1.0, -1.0, 0.0, top, right),
        )[pose.turns]
        if pose.skew:
            cos, sin = math.cos(math.radians(pose.skew)), math.sin(math.radians(pose.skew))
            x, y = self.width / 2, self.height / 2
            about_centre = (cos, sin, -sin, cos, x - x * cos + y * sin, y - x * sin - y * cos)
            self.matrix = multiply(self.matrix, about_centre)

    def place(self, rect: Rect) -> Rect:
        return transform(rect, self.matrix)

    def to(self, other: PageFrame) -> Matrix:
        return multiply(invert(self.matrix), other.matrix)
