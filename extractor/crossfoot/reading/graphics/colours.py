"""Whether one colour shows against another."""

from __future__ import annotations

from ctypes import byref, c_uint
from functools import lru_cache
from struct import Struct as Layout
from typing import Any

from crossfoot.reading.pdfium import Handle

Colour = tuple[int, int, int, int]  # red, green, blue and opacity, each up to 255

WHITE: Colour = (255, 255, 255, 255)
PATTERNED: Colour = (191, 191, 191, 255)  # stands for any pattern or gradient, as in PDFium
OPAQUE = 255
LEAST_CONTRAST = 6  # the palest zebra stripes differ from the paper by a little more

_channels = (c_uint * 4)()
_RED, _GREEN, _BLUE, _OPACITY = (byref(_channels, 4 * index) for index in range(4))
_unpack = Layout("4I").unpack_from


def colour_of(getter: Any, handle: Handle) -> Colour:
    return _unpack(_channels) if getter(handle, _RED, _GREEN, _BLUE, _OPACITY) else PATTERNED


@lru_cache(maxsize=1024)
def contrast(ink: Colour, ground: Colour = WHITE) -> float:
    """The most that the ink changes any channel of the ground."""
    change = max(abs(ink[0] - ground[0]), abs(ink[1] - ground[1]), abs(ink[2] - ground[2]))
    return change * ink[3] / OPAQUE


def is_red(ink: Colour) -> bool:
    """From scarlet to maroon, and neither orange nor purple."""
    return ink[0] >= 120 and max(ink[1], ink[2]) < 0.42 * ink[0]


def over(ink: Colour, ground: Colour) -> Colour:
    """How the ink appears on an opaque ground."""
    if ink[3] == OPAQUE:
        return ink
    red, green, blue = (ground[at] + (ink[at] - ground[at]) * ink[3] // OPAQUE for at in range(3))
    return (red, green, blue, OPAQUE)
