"""A table's title."""

from __future__ import annotations

from crossfoot.layout.captions import caption_number, is_sentence
from crossfoot.layout.chunks import WORDS, Chunk
from crossfoot.layout.distances import BLANK_LINE, FAR, LARGER_PRINT, TITLE_REACH
from crossfoot.layout.lines import Line, step
from crossfoot.layout.parts import Part
from crossfoot.values import vocabulary

CAPTION, LARGE, BOLD = 4.0, 2.0, 1.0


def find_title(part: Part, others: set[Line]) -> str | None:
    """The most prominent phrase near the top of a table. `others` are the lines of tables."""
    box = part.box
    above = [
        line
        for line in part.canvas.lines_between(0, box.top)
        if line.x0 < box.x1 and line.x1 > box.x0 - TITLE_REACH * part.size
    ]
    start = max((index + 1 for index, line in enumerate(above) if line in others), default=0)
    labels = {label.top for label in part.label}
    lines = [line for line in above[start:] if line.top not in labels]
    scored = [
        (_prominence(line, chunk, part), index, chunk)
        for index, line in enumerate(lines)
        for chunk in line.chunks
        if chunk.shape is WORDS and any(map(str.isalpha, chunk.text))
        if not vocabulary.page_number(chunk.text)
    ]
    score, index, chunk = max(scored, key=lambda found: found[0], default=(0.0, 0, None))
    if chunk is None or score <= 0:
        return None
    line = lines[index]
    if not caption_number(line):
        return vocabulary.without_continued(chunk.text)
    texts = [line.text]
    for following in lines[index + 1 :]:
        if step(line, following) > BLANK_LINE or following.size * LARGER_PRINT < line.size:
            break
        if following.text[0] in "([" or following.bold != line.bold:
            break
        texts.append(following.text)
        line = following
    return vocabulary.without_continued(" ".join(texts))


def _prominence(line: Line, chunk: Chunk, part: Part) -> float:
    word, distance = chunk.words[0], (part.top - line.bottom) / part.size
    if caption_number(line) and distance < TITLE_REACH:
        return CAPTION + LARGE + BOLD - distance / TITLE_REACH
    if is_sentence(line) or chunk.text[0] in "([":
        return 0.0
    large = word.size > LARGER_PRINT * part.size
    box = part.box
    centred = abs(chunk.x0 + chunk.x1 - box.x0 - box.x1) < FAR * part.size
    plain = 0.5 * (len(line.chunks) == 1 and (centred or distance < FAR))
    dated = sum(map(str.isdigit, chunk.text)) > len("2026")
    score = LARGE * large + BOLD * word.bold + plain
    return score * (0.7 if dated else 1) * (1.5 if distance < FAR else 1) / (1 + distance / 100)
