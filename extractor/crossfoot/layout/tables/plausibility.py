"""Whether lines that stand in columns are a table, and not an address, a list or a chart."""

from __future__ import annotations

from enum import IntEnum

from crossfoot.boxes import shared_area
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.text.chunks import INTEGER, WORDS
from crossfoot.layout.text.prose import prose_in
from crossfoot.model import Table

FEWEST_UNHEADED = 6  # records; fewer labels with figures are a summary box
FEWEST_TEXT_RECORDS = 3
LEAST_FILLED = 0.3
SAMPLE = 60  # rows
FULL_WIDTH_RULE = 0.8
BACKDROP = 0.9  # of a table's area; a picture this large is its stationery
PICTURED = 0.15  # of a chart's area is curves and pictures


class Plausibility(IntEnum):
    NONE = 0
    FAINT = 1  # will do where the document has nothing better
    CLEAR = 2


def may_be_table(parts: list[Part]) -> bool:
    """A quick look, before the work of making cells."""
    lines = [line for part in parts for line in part.body]
    chosen = any(part.chosen for part in parts)
    return bool(lines) and (chosen or len(lines) + len(parts[0].head) > 1)


def plausibility(parts: list[Part], table: Table) -> Plausibility:
    first = parts[0]
    if any(part.chosen for part in parts):
        return Plausibility.CLEAR
    columns = len(table.columns)
    sample = table.rows[:SAMPLE]
    filled = [sum(bool(cell.text) for cell in row.cells) for row in sample]
    records = sum(count > 1 for count in filled)
    if columns < 2 or not records or _is_chart(first):
        return Plausibility.NONE
    # Labels that end in a colon are a form's, with their values beside them.
    is_form = any(column.name.endswith(":") for column in table.columns[1:])
    headed = 0 if is_form else sum(bool(column.name) for column in table.columns)
    dense = sum(count for count in filled if count > 1) >= LEAST_FILLED * records * columns
    if first.body and _is_muddle(first, filled, columns):
        return Plausibility.FAINT
    if first.frame and _is_grid(first):
        return Plausibility.CLEAR if records + bool(headed) > 1 else Plausibility.FAINT
    if not dense:
        return Plausibility.FAINT
    numeric = max(part.tracks.numeric for part in parts)
    if not numeric:
        if _is_text_table(first, records, headed, columns):
            return Plausibility.CLEAR
        amounts_first = first.tracks.tracks[0].amounts >= FEWEST_UNHEADED
        return Plausibility.FAINT if amounts_first else Plausibility.NONE
    if _is_contents(first):
        return Plausibility.NONE
    if 2 * headed >= columns and not _is_summary_box(first):
        clear = records > 1 or (headed > 2 and any(line.has_amount for line in first.body))
    else:
        clear = records >= FEWEST_UNHEADED or (records > 2 and numeric > 1)
        clear &= 2 * records > sum(row.kind == "data" for row in sample)
    return Plausibility.CLEAR if clear else Plausibility.FAINT


def _is_grid(part: Part) -> bool:
    top, bottom = part.lines[0].middle, part.lines[-1].middle
    return bool(part.canvas.ruling.across.between(top, bottom))


def _is_muddle(part: Part, filled: list[int], columns: int) -> bool:
    """What is read from the picture of a chart: specks and labels, scattered thinly."""
    words = [word for line in part.body for word in line.words]
    if words[0].run >= 0:
        return False
    sound = sum(len(word.text) > 2 and not word.doubt for word in words)
    return 2 * sound < len(words) or (not part.head and 2 * sum(filled) < len(filled) * columns)


def _is_chart(part: Part) -> bool:
    box = part.frame.box if part.frame else part.box
    area = (box.x1 - box.x0) * (box.bottom - box.top)
    inside = [
        shared
        for figure in part.canvas.page.figures
        if 0 < (shared := shared_area(box, figure)) < BACKDROP * area
        and shared > (figure.x1 - figure.x0) * (figure.bottom - figure.top) / 2
    ]
    written = (
        sum((c.x1 - c.x0) * line.size for line in part.lines for c in line.chunks)
        if inside
        else area
    )
    return sum(inside) > PICTURED * area and written < PICTURED * area


def _is_summary_box(part: Part) -> bool:
    """Labels with a value each, the first of which is a date or code and looks like a heading."""
    if not part.head or not part.body:
        return False
    upper, lower = part.head[-1], part.body[0]
    set_off = upper.bold > lower.bold or part.canvas.ruling.dividers.between(
        upper.middle, lower.middle
    )
    valued = upper.chunks[-1].shape is not WORDS and upper.chunks[-2:][0].shape is WORDS
    return part.tracks.numeric == 1 and valued and not set_off


def _is_contents(part: Part) -> bool:
    """Titles with page numbers that never fall."""
    ends = [line.chunks[-1] for line in part.body if line.chunks[-1].figure]
    if part.tracks.numeric > 1 or not all(c.shape is INTEGER and c.text.isdecimal() for c in ends):
        return False
    numbers = [int(chunk.text) for chunk in ends]
    headed = any(len(line.chunks) > 1 for line in part.head)
    return len(numbers) > 2 and numbers == sorted(numbers) and not headed


def _is_running_text(part: Part, side: int) -> bool:
    return 2 * sum(map(len, prose_in(part.body, side))) > len(part.body)


def _is_text_table(part: Part, records: int, headed: int, columns: int) -> bool:
    if records < FEWEST_TEXT_RECORDS or headed < columns - 1 or not part.head:
        return False
    if columns == 2 and all(_is_running_text(part, side) for side in (0, -1)):
        return False
    box, upper, lower = part.box, part.head[-1], part.body[0]
    ruled = (
        part.canvas.ruling.dividers.share(upper.middle, lower.middle, box.x0, box.x1)
        > FULL_WIDTH_RULE
    )
    bold = upper.bold and not any(line.bold for line in part.body if len(line.chunks) > 1)
    return (
        ruled
        or (bold and (columns > 2 or records >= FEWEST_UNHEADED))
        or (columns > 2 and records >= 2 * FEWEST_UNHEADED)
    )
