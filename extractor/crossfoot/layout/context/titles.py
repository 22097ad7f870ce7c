"""A table's title."""

from __future__ import annotations

from crossfoot.layout.distances import (
    BLANK_LINE,
    CLOSE_STEP,
    FAR,
    FULL_LINE,
    LARGER_PRINT,
    TITLE_REACH,
)
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.text.chunks import WORDS, Chunk
from crossfoot.layout.text.furniture import is_stamp
from crossfoot.layout.text.lines import Line, step
from crossfoot.layout.text.wording import caption_number, is_sentence
from crossfoot.values import vocabulary

CAPTION, LARGE, BOLD = 4.0, 2.0, 1.0


def find_title(part: Part, others: set[Line]) -> str | None:
    """The most prominent phrase near the top of a table. `others` are the last lines of tables."""
    box = part.box
    above = [
        line
        for line in part.canvas.lines_between(0, box.top)
        if line.x0 < box.x1 and line.x1 > box.x0 - TITLE_REACH * part.size
    ]
    start = max((index + 1 for index, line in enumerate(above) if line in others), default=0)
    labels = {label.top for label in part.label}
    paragraphs = _paragraphs([line for line in above[start:] if line.top not in labels])
    scored = [
        (_prominence(lines, chunk, part), lines, chunk)
        for lines in paragraphs
        for chunk in lines[0].chunks
        if chunk.shape is WORDS and any(map(str.isalpha, chunk.text)) and not is_stamp(chunk)
    ]
    score, lines, chunk = max(scored, key=lambda found: found[0], default=(0.0, [], None))
    if chunk is None or score <= 0:
        return None
    if heading := _heading_over(lines[0], above, part):
        return vocabulary.without_continued(f"{heading.text}, {chunk.text}")
    whole = caption_number(lines[0]) or len(lines) > 1
    return vocabulary.without_continued(" ".join(x.text for x in lines) if whole else chunk.text)


def _heading_over(line: Line, above: list[Line], part: Part) -> Line | None:
    """The title of which a bold line is only the subtitle."""
    before = above[: above.index(line)][-1:]
    for upper in before if line.bold and line.size > LARGER_PRINT * part.size else ():
        if upper.bold and upper.size > line.size and step(upper, line) < CLOSE_STEP:
            return upper if len(upper.chunks) == 1 and len(upper.words) >= len(line.words) else None
    return None


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    """Each line with those that it wraps onto."""
    found: list[list[Line]] = []
    for line in lines:
        last = found[-1][-1] if found else None
        if (
            last
            and step(last, line) < BLANK_LINE
            and (last.bold, round(last.size)) == (line.bold, round(line.size))
            and line.text[0] not in "(["
            and (caption_number(found[-1][0]) or _is_long(last))
        ):
            found[-1].append(line)
        else:
            found.append([line])
    return found


def _is_long(line: Line) -> bool:
    return len(line.chunks) <= 2 and line.chunks[-1].x1 - line.chunks[-1].x0 > FULL_LINE * line.size


def _prominence(lines: list[Line], chunk: Chunk, part: Part) -> float:
    line, word = lines[0], chunk.words[0]
    distance = (part.top - lines[-1].bottom) / part.size
    if caption_number(line) and distance < TITLE_REACH:
        return CAPTION + LARGE + BOLD - distance / TITLE_REACH
    sentence = is_sentence(line) or (len(line.words) > 4 and lines[-1].text.endswith((".", ":")))
    if (sentence and not line.bold) or chunk.text[0] in "([" or chunk.text[0].islower():
        return 0.0
    large = word.size > LARGER_PRINT * part.size
    box = part.box
    centred = abs(chunk.x0 + chunk.x1 - box.x0 - box.x1) < FAR * part.size
    plain = 0.5 * (len(line.chunks) == 1 and (centred or distance < FAR))
    dated = sum(map(str.isdigit, chunk.text)) > len("2026")
    score = LARGE * large + BOLD * word.bold + plain
    return score * (0.7 if dated else 1) * (1.5 if distance < FAR else 1) / (1 + distance / 100)
