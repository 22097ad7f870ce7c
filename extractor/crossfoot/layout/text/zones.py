"""Sorts a page's text into the canvases and zones that are searched for tables apart."""

from __future__ import annotations

from crossfoot.boxes import holds
from crossfoot.layout.decisions import Decisions, LayoutQuestion
from crossfoot.layout.text.canvas import Canvas, canvas_of, set_apart
from crossfoot.layout.text.islands import islands
from crossfoot.layout.text.page_columns import sidebars, split_at_columns
from crossfoot.layout.text.prose import prose_columns
from crossfoot.model import Box, Page
from crossfoot.recipe import Recipe

MOST_SPLITS = 4  # one within another, which bounds the time that a page can take

ASIDE = LayoutQuestion(
    "aside", 'Read the text from "{0}" apart', 'Read "{0}" with what is beside it'
)


def prepare(
    page: Page, recipe: Recipe, decisions: Decisions, splits: int = MOST_SPLITS
) -> list[Canvas]:
    """One canvas, or for a page that is set in columns, one for each."""
    canvas = canvas_of(page, recipe)
    canvas.decisions = decisions
    if splits and (columns := split_at_columns(canvas)):
        canvases = [
            each for column in columns for each in prepare(column, recipe, decisions, splits - 1)
        ]
        for side, each in enumerate(canvases):
            each.side = side
        return canvases
    frames = canvas.ruling.frames
    for frame in frames:
        for box in islands(frame, canvas):
            set_apart(canvas, box, recipe)
    for box in sidebars(canvas.zones[0], canvas.ruling):
        _set_aside(canvas, box, "it stands beyond the ends of a table's rules", recipe)
    for box in prose_columns(canvas.zones[0]):
        if not any(frame.walls and holds(frame.box, box) for frame in frames):
            _set_aside(canvas, box, "it is running text", recipe)
    return [canvas]


def _set_aside(canvas: Canvas, box: Box, reason: str, recipe: Recipe) -> None:
    first = next((word for word in canvas.page.words if holds(box, word)), "")
    if canvas.decide(ASIDE, [first], [box], {reason: 0.9}):
        set_apart(canvas, box, recipe)
