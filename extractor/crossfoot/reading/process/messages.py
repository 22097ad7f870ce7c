"""What a document and its worker processes say to each other, as MessagePack over pipes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import IO, Literal

from msgspec import Struct, msgpack

from crossfoot.model import Box, Page

_LENGTH_BYTES = 4


class Settings(Struct, frozen=True):
    """The part of a recipe that changes what is read from a page."""

    word_gap: float  # in average character widths
    ocr: Literal["auto", "always", "never"]


class Pose(Struct, frozen=True):
    """How a page is turned to stand upright."""

    turns: int = 0  # clockwise quarter turns, the page's /Rotate included
    skew: float = 0.0  # further degrees clockwise


class Open(Struct, tag=True):
    source: bytes | None  # a path, or None for `content`
    content: bytes
    password: str | None


class Close(Struct, tag=True):
    pass


class Read(Struct, tag=True):
    """Answered by one `Reading` for each page."""

    numbers: list[int]
    settings: Settings


class Draw(Struct, tag=True):
    number: int
    scale: float
    grey: bool
    pose: Pose | None  # None where the page has not been read yet


class LookAgain(Struct, tag=True):
    page: Page
    pose: Pose
    boxes: list[Box]


class Opened(Struct, tag=True):
    page_count: int


class PageResult(Struct, tag=True):
    page: Page
    pose: Pose


class Picture(Struct, tag=True):
    """An upright page with no padding between its rows: three bytes to a pixel, or one if grey."""

    width: int
    height: int
    scale: float  # pixels to a point
    pixels: bytes


class Busy(Struct, tag=True):
    """Slow work is going on, and has not hung."""


class Failure(Struct, tag=True):
    cause: Literal["password", "encryption", "damaged"]


Request = Open | Close | Read | Draw | LookAgain
Reply = Opened | Close | PageResult | Picture | Busy | Failure


def send(pipe: IO[bytes], message: Request | Reply) -> None:
    body = msgpack.encode(message)
    pipe.write(len(body).to_bytes(_LENGTH_BYTES))
    pipe.write(body)
    pipe.flush()


def bodies(pipe: IO[bytes]) -> Iterator[bytes]:
    """Each whole message, still encoded, until the other side closes the pipe."""
    while length := int.from_bytes(pipe.read(_LENGTH_BYTES)):
        body = pipe.read(length)
        if len(body) < length:
            return
        yield body
