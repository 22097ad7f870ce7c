"""What is put on a page, in points from its top left corner."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Text:
    x: float
    y: float  # of the baseline
    text: str
    size: float
    bold: bool = False
    grey: float = 0
    angle: int = 0
    clipped: bool = False  # wholly outside its clipping path
    cell: tuple | None = None  # its row and column on the page, for the tag tree


@dataclass(slots=True)
class Line:
    x0: float
    y0: float
    x1: float
    y1: float


@dataclass(slots=True)
class Fill:
    x0: float
    y0: float
    x1: float
    y1: float
    grey: float
    covers: bool = False  # painted after the text


@dataclass
class Page:
    width: float
    height: float
    marks: list = field(default_factory=list)


def frame(x0, y0, x1, y1):
    return [Line(x0, y0, x1, y0), Line(x0, y1, x1, y1), Line(x0, y0, x0, y1), Line(x1, y0, x1, y1)]


def wrapped(text, room, measure):
    """The text in lines no wider than `room`, but for a word that is wider by itself."""
    lines = []
    for paragraph in text.splitlines():
        first, *rest = paragraph.split(" ")
        lines.append(first)
        for word in rest:
            if measure(f"{lines[-1]} {word}") <= room + 0.01:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
    return lines
