"""How one page was read, drawn over its picture."""

from __future__ import annotations

from PIL import Image, ImageDraw

from crossfoot.boxes import box_around
from crossfoot.judging.explanation import Explanation
from crossfoot.model import Box, Table
from crossfoot.reading import Picture

Colour = tuple[int, int, int]

TABLE = (0, 90, 200)
DROPPED = (120, 120, 120)
LEFT_OVER = (220, 0, 0)
CLOSE_CALL = (235, 120, 0)
ROWS = {"data": (0, 160, 70), "section": (150, 60, 200)}
OTHER_ROWS = (220, 180, 0)  # totals, balances and notes
TINT = 45  # of 255
LABEL_SIZE = 14  # pixels


def drawn_over(picture: Picture, explanation: Explanation) -> Image.Image:
    image = Image.frombytes("RGB", (picture.width, picture.height), picture.pixels)
    pen = _Pen(image, picture.scale)
    for number, table in explanation.tables.items():
        _draw_table(pen, table, number, explanation.page)
    for number, decision in enumerate(explanation.close_calls, 1):
        pen.frame(decision.box, CLOSE_CALL, str(number))
    return image


def _draw_table(pen: _Pen, table: Table, number: int, page: int) -> None:
    for area in table.areas:
        if area.page == page:
            pen.frame(area.box, TABLE, f"Table {number}")
            for x in area.column_lines:
                pen.frame(Box(x, area.box.top, x, area.box.bottom), TABLE)
    for cells in table.header if page == table.pages[0] else ():
        for cell in cells:
            pen.tint(cell.box, TABLE)
    for row in table.rows:
        if row.page == page and (boxes := [cell.box for cell in row.cells if cell.box]):
            pen.tint(box_around(boxes), ROWS.get(row.kind, OTHER_ROWS))
    for marks, colour in ((table.dropped, DROPPED), (table.left_over, LEFT_OVER)):
        for mark in marks:
            if mark.page == page:
                pen.tint(mark.box, colour)


class _Pen:
    def __init__(self, image: Image.Image, scale: float) -> None:
        self._draw = ImageDraw.Draw(image, "RGBA")
        self._scale = scale

    def tint(self, box: Box | None, colour: Colour) -> None:
        if box:
            self._draw.rectangle(self._pixels(box), (*colour, TINT), (*colour, 3 * TINT))

    def frame(self, box: Box, colour: Colour, label: str = "") -> None:
        corners = self._pixels(box)
        self._draw.rectangle(corners, outline=colour)
        self._draw.text((corners[0], corners[1]), label, colour, anchor="ld", font_size=LABEL_SIZE)

    def _pixels(self, box: Box) -> list[float]:
        (x0, x1), (top, bottom) = sorted((box.x0, box.x1)), sorted((box.top, box.bottom))
        return [self._scale * value for value in (x0, top, x1, bottom)]
