"""Whether one colour shows against another."""

from __future__ import annotations

from ctypes import byref, c_uint
from typing import Any

from crossfoot.reading.pdfium import Handle

Colour = tuple[int, int, int, int]  # red, green, blue and opacity, each up to 255

WHITE: Colour = (255, 255, 255, 255)
OPAQUE = 255
LEAST_CONTRAST = 6  # the palest zebra stripes differ from the paper by a little more

_channels = (c_uint * 4)()
_CHANNELS = [byref(_channels, 4 * index) for index in range(4)]


def colour_of(getter: Any, handle: Handle) -> Colour:
    red, green, blue, opacity = _channels if getter(handle, *_CHANNELS) else (0, 0, 0, OPAQUE)
    return (red, green, blue, opacity)


def contrast(ink: Colour, ground: Colour = WHITE) -> float:
    """The most that the ink changes any channel of the ground."""
    change = max(abs(ink[0] - ground[0]), abs(ink[1] - ground[1]), abs(ink[2] - ground[2]))
    return change * ink[3] / OPAQUE
