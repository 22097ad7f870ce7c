"""The looks of cells, whose colours a file may give by their place in its theme or palette."""

from __future__ import annotations

import colorsys
from functools import cache, lru_cache
from itertools import product
from typing import Any

from openpyxl.writer.theme import theme_xml
from openpyxl.xml.functions import fromstring

from crossfoot.sheets.books.book import Rect, Style

THEME_ORDER = (
    "lt1",
    "dk1",
    "lt2",
    "dk2",
    *(f"accent{n}" for n in range(1, 7)),
    "hlink",
    "folHlink",
)


def looks(ws: Any, area: Rect) -> dict[tuple[int, int], Style]:
    workbook = ws.parent

    @cache
    def look(fill_number: int, font_number: int) -> Style | None:
        fill, font = workbook._fills[fill_number], workbook._fonts[font_number]
        solid = getattr(fill, "patternType", None) == "solid"
        ink = font.color and _rgb(workbook, font.color)
        style = Style(
            bold=font.b or None,
            italic=font.i or None,
            color=ink if ink != "000000" else None,
            fill=_rgb(workbook, fill.fgColor) if solid else None,
            struck=font.strike or None,
            underlined=bool(font.u) or None,
        )
        return style if style != Style() else None

    return {
        at: found
        for at in product(area.rows, area.columns)
        if (cell := ws._cells.get(at))
        and cell._style
        and (found := look(cell._style.fillId, cell._style.fontId))
    }


def _rgb(workbook: Any, color: Any) -> str | None:
    if color.type == "theme" and color.theme < len(THEME_ORDER):
        code = _of_theme(workbook.loaded_theme, THEME_ORDER[color.theme])
    elif color.type == "indexed":
        code = dict(enumerate(workbook._colors)).get(color.indexed)
    else:
        code = color.rgb if color.type == "rgb" else None
    return _tinted(code[-6:], color.tint) if code else None


@lru_cache(maxsize=len(THEME_ORDER))
def _of_theme(theme: bytes | None, name: str) -> Any:
    entry = fromstring(theme or theme_xml.encode()).find(f".//{{*}}clrScheme/{{*}}{name}/*")
    return None if entry is None else entry.get("lastClr") or entry.get("val")


def _tinted(code: str, tint: float) -> str:
    """A tint moves the lightness that share of the way to white or, if negative, to black."""
    hue, light, saturation = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(code)))
    light += tint * (light if tint < 0 else 1 - light)
    parts = colorsys.hls_to_rgb(hue, light, saturation)
    return bytes(round(part * 255) for part in parts).hex().upper()
