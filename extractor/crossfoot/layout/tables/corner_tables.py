"""A short table, such as a list of rates, that stands to the right of a long one."""

from __future__ import annotations

from crossfoot.boxes import box_around
from crossfoot.layout.decisions import LayoutQuestion
from crossfoot.layout.distances import WIDE_GUTTER
from crossfoot.layout.tables.parts import Part
from crossfoot.layout.text.chunks import AMOUNT
from crossfoot.model import Box

FEWEST_ROWS = 3
SHORT = 0.5  # of the long table's lines
MOST_COLUMNS = 3

CORNER = LayoutQuestion(
    "corner", 'Read the rows from "{0}" apart', 'Read "{0}" as part of a long row'
)


def corner_table(part: Part) -> Box | None:
    """Labels with amounts, on a few lines that follow one another, beyond a wide gap."""
    tracks = part.tracks
    for index in range(max(len(tracks) - MOST_COLUMNS, 2), len(tracks) - 1):
        start, label = tracks.starts[index], tracks.tracks[index]
        if label.figures or start - tracks.ends[index - 1] < WIDE_GUTTER * part.size:
            continue
        reaching = [i for i, line in enumerate(part.body) if line.x1 > start]
        if not FEWEST_ROWS <= len(reaching) <= SHORT * len(part.body):
            continue
        lines = [part.body[i] for i in reaching]
        rows = [[chunk for chunk in line.chunks if chunk.x1 > start] for line in lines]
        if any(row[0].x0 < start - part.size for row in rows):
            continue
        if sum(len(row) > 1 and row[-1].shape is AMOUNT for row in rows) < FEWEST_ROWS:
            continue
        # An invoice's totals stand under its last columns, and have no rows beside them.
        if 2 * sum(line.x0 < start for line in lines) <= len(lines):
            continue
        at_top, unbroken = reaching[0] == 0, reaching[-1] - reaching[0] < 1.5 * len(reaching)
        evidence = {
            "a table's last columns are often sparse": -1.25,
            "they fill only a few lines, one after another": 0.5 * unbroken,
            "they start at the top": 0.25 * at_top,
            "some are level with no row": 1.0 * (unbroken and any(x.x0 >= start for x in lines)),
        }
        around = box_around([*part.head, *lines] if at_top else lines)
        box = Box(start - part.size, around.top, around.x1, around.bottom)
        if part.canvas.decide(CORNER, rows[0][:1], [box], evidence):
            return box
    return None
